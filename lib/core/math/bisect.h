/* Bisection: where a predicate changes between two points. */
#ifndef GF_CORE_MATH_BISECT_H
#define GF_CORE_MATH_BISECT_H

#include "core/basics.h"

/* Either end may be the lower. */
typedef struct {
    double holds, fails;
} gf_bracket;

typedef enum {
    GF_BISECT_LINEAR,    /* until the ends are within `tolerance` of `holds`, as a share of it */
    GF_BISECT_GEOMETRIC, /* the same, halving the ratio of the ends: for many decades above 0 */
    GF_BISECT_WHOLE      /* until the ends are whole numbers at most `tolerance` apart */
} gf_bisection;

typedef bool gf_predicate(void *context, double at);

gf_bracket gf_bisect(gf_predicate *predicate, void *context, gf_bracket bracket,
                     gf_bisection method, double tolerance);

#endif
