/* Arithmetic on the vectors of gamefeel.h. */
#ifndef GF_CORE_MATH_VECTOR_H
#define GF_CORE_MATH_VECTOR_H

#include "core/basics.h"

static inline double gf_radians(double degrees)
{
    return degrees * (M_PI / 180);
}

static inline double gf_degrees(double radians)
{
    return radians * (180 / M_PI);
}

static inline gf_vec2 gf_vec2_add(gf_vec2 a, gf_vec2 b)
{
    return (gf_vec2){a.x + b.x, a.y + b.y};
}

static inline gf_vec2 gf_vec2_sub(gf_vec2 a, gf_vec2 b)
{
    return (gf_vec2){a.x - b.x, a.y - b.y};
}

static inline gf_vec2 gf_vec2_scale(gf_vec2 a, double factor)
{
    return (gf_vec2){a.x * factor, a.y * factor};
}

static inline gf_vec2 gf_vec2_lerp(gf_vec2 a, gf_vec2 b, double fraction)
{
    return gf_vec2_add(a, gf_vec2_scale(gf_vec2_sub(b, a), fraction));
}

static inline double gf_vec2_dot(gf_vec2 a, gf_vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

/* Positive if `b` is anticlockwise from `a`, with y up. */
static inline double gf_vec2_cross(gf_vec2 a, gf_vec2 b)
{
    return a.x * b.y - a.y * b.x;
}

static inline double gf_vec2_length(gf_vec2 a)
{
    return sqrt(gf_vec2_dot(a, a));
}

static inline double gf_vec2_distance(gf_vec2 a, gf_vec2 b)
{
    return gf_vec2_length(gf_vec2_sub(a, b));
}

static inline gf_vec3 gf_vec3_add(gf_vec3 a, gf_vec3 b)
{
    return (gf_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline gf_vec3 gf_vec3_sub(gf_vec3 a, gf_vec3 b)
{
    return (gf_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline gf_vec3 gf_vec3_scale(gf_vec3 a, double factor)
{
    return (gf_vec3){a.x * factor, a.y * factor, a.z * factor};
}

static inline gf_vec3 gf_vec3_lerp(gf_vec3 a, gf_vec3 b, double fraction)
{
    return gf_vec3_add(a, gf_vec3_scale(gf_vec3_sub(b, a), fraction));
}

static inline double gf_vec3_dot(gf_vec3 a, gf_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline gf_vec3 gf_vec3_cross(gf_vec3 a, gf_vec3 b)
{
    return (gf_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double gf_vec3_length(gf_vec3 a)
{
    return sqrt(gf_vec3_dot(a, a));
}

static inline double gf_vec3_distance(gf_vec3 a, gf_vec3 b)
{
    return gf_vec3_length(gf_vec3_sub(a, b));
}

/* `a`, shortened to `limit` if it is longer. */
static inline gf_vec3 gf_vec3_limit(gf_vec3 a, double limit)
{
    const double length = gf_vec3_length(a);
    return length > limit ? gf_vec3_scale(a, limit / length) : a;
}

#endif
