#ifndef GF_CORRIDOR_VERIFY_BISECT_H
#define GF_CORRIDOR_VERIFY_BISECT_H

#include "core/basics.h"

/* The fewest whole centimetres, in metres from `least` to `most`, for which `suffices` is true;
 * null if there are none. More must never be worse. */
double gf_corridor_shortest(double least, double most, bool (*suffices)(void *, double length),
                            void *context);

/* Up to a whole centimetre. */
static inline double gf_corridor_round_up(double length)
{
    return ceil(length * 100 - 1e-6) / 100 + 0.0;
}

#endif
