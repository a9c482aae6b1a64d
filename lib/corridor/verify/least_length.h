/* The least length that will do, by exponential search and then bisection. */
#ifndef GF_CORRIDOR_VERIFY_LEAST_LENGTH_H
#define GF_CORRIDOR_VERIFY_LEAST_LENGTH_H

#include "core/math/bisect.h"

/* The fewest whole centimetres, in metres from `least` to `most`, for which `suffices` is true;
 * null if there are none. More must never be worse. */
double gf_corridor_least_length(double least, double most, gf_predicate *suffices, void *context);

/* Up to a whole centimetre. */
static inline double gf_corridor_ceil_cm(double length)
{
    return ceil(length * 100 - 1e-6) / 100 + 0.0;
}

#endif
