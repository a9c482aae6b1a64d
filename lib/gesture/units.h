/* Times in whole nanoseconds, so that "exactly 40 ms" means it; positions that may be unknown. */
#ifndef GF_GESTURE_UNITS_H
#define GF_GESTURE_UNITS_H

#include "core/math/vector.h"

#define GF_SECOND_NS INT64_C(1000000000)
#define GF_MILLISECOND_NS INT64_C(1000000)
#define GF_NEVER INT64_MAX

/* What a log may hold: the difference of any two times must fit 64 bits. */
#define GF_GESTURE_MAX_SECONDS 4e9
#define GF_GESTURE_MAX_COORDINATE 1e9

#define GF_NOWHERE ((gf_vec2){GF_NULL, GF_NULL})

/* Past about twelve days a double no longer holds nanoseconds, and its last digits are noise. */
static inline int64_t gf_gesture_ns(double seconds)
{
    return fabs(seconds) < 1e6 ? llrint(seconds * 1e9) : llrint(seconds * 1e6) * 1000;
}

/* Microseconds since 1970 are exact in a double, where nanoseconds would be rounded twice. */
static inline double gf_gesture_seconds(int64_t ns)
{
    const int64_t us = ns / 1000;
    return us * 1000 == ns ? (double)us / 1e6 : (double)ns / 1e9;
}

static inline bool gf_gesture_is_placed(gf_vec2 at)
{
    return !isnan(at.x) && !isnan(at.y);
}

static inline bool gf_gesture_is_nowhere(gf_vec2 at)
{
    return isnan(at.x) && isnan(at.y);
}

/* `at`, with any unknown coordinate taken from `fallback`. */
static inline gf_vec2 gf_gesture_fill_unknown(gf_vec2 at, gf_vec2 fallback)
{
    return (gf_vec2){gf_or_default(at.x, fallback.x), gf_or_default(at.y, fallback.y)};
}

/* Along an axis that is unknown at either end, nothing is taken to have moved. */
static inline gf_vec2 gf_gesture_offset(gf_vec2 from, gf_vec2 to)
{
    return gf_gesture_fill_unknown(gf_vec2_sub(to, from), (gf_vec2){0, 0});
}

static inline double gf_gesture_distance(gf_vec2 from, gf_vec2 to)
{
    return gf_vec2_length(gf_gesture_offset(from, to));
}

#endif
