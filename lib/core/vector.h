/* Arithmetic on the vectors of gamefeel.h. */
#ifndef GF_CORE_VECTOR_H
#define GF_CORE_VECTOR_H

#include "core/basics.h"

static inline double gf_radians(double degrees)
{
    return degrees * (M_PI / 180);
}

static inline double gf_degrees(double radians)
{
    return radians * (180 / M_PI);
}

static inline gf_vec2 gf_add2(gf_vec2 a, gf_vec2 b)
{
    return (gf_vec2){a.x + b.x, a.y + b.y};
}

static inline gf_vec2 gf_sub2(gf_vec2 a, gf_vec2 b)
{
    return (gf_vec2){a.x - b.x, a.y - b.y};
}

static inline gf_vec2 gf_scale2(gf_vec2 a, double factor)
{
    return (gf_vec2){a.x * factor, a.y * factor};
}

static inline gf_vec2 gf_lerp2(gf_vec2 a, gf_vec2 b, double fraction)
{
    return gf_add2(a, gf_scale2(gf_sub2(b, a), fraction));
}

static inline double gf_dot2(gf_vec2 a, gf_vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

/* Positive if `b` is anticlockwise from `a`, with y up. */
static inline double gf_cross2(gf_vec2 a, gf_vec2 b)
{
    return a.x * b.y - a.y * b.x;
}

static inline double gf_length2(gf_vec2 a)
{
    return sqrt(gf_dot2(a, a));
}

static inline double gf_distance2(gf_vec2 a, gf_vec2 b)
{
    return gf_length2(gf_sub2(a, b));
}

static inline gf_vec3 gf_add3(gf_vec3 a, gf_vec3 b)
{
    return (gf_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline gf_vec3 gf_sub3(gf_vec3 a, gf_vec3 b)
{
    return (gf_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline gf_vec3 gf_scale3(gf_vec3 a, double factor)
{
    return (gf_vec3){a.x * factor, a.y * factor, a.z * factor};
}

static inline gf_vec3 gf_lerp3(gf_vec3 a, gf_vec3 b, double fraction)
{
    return gf_add3(a, gf_scale3(gf_sub3(b, a), fraction));
}

static inline double gf_dot3(gf_vec3 a, gf_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline gf_vec3 gf_cross3(gf_vec3 a, gf_vec3 b)
{
    return (gf_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double gf_length3(gf_vec3 a)
{
    return sqrt(gf_dot3(a, a));
}

static inline double gf_distance3(gf_vec3 a, gf_vec3 b)
{
    return gf_length3(gf_sub3(a, b));
}

/* `a`, shortened to `limit` if it is longer. */
static inline gf_vec3 gf_limit3(gf_vec3 a, double limit)
{
    const double length = gf_length3(a);
    return length > limit ? gf_scale3(a, limit / length) : a;
}

#endif
