/* The kernels one candidate at a time: the definition of the others. */
#include "core/basics.h"

#define KERNELS gf_pd_kernels_scalar
enum { WIDTH = 1 };
typedef double wide;
typedef bool mask;

static inline wide splat(double value)
{
    return value;
}

static inline mask below(wide a, wide b)
{
    return a < b;
}

static inline mask differs(wide a, wide b)
{
    return a != b;
}

static inline mask both(mask a, mask b)
{
    return a && b;
}

static inline mask unless(mask a, mask b)
{
    return a && !b;
}

static inline bool any(mask a)
{
    return a;
}

static inline wide choose(mask which, wide yes, wide no)
{
    return which ? yes : no;
}

static inline wide larger(wide a, wide b)
{
    return a > b ? a : b;
}

static inline wide smaller(wide a, wide b)
{
    return a < b ? a : b;
}

static inline wide magnitude(wide a)
{
    return fabs(a);
}

static inline wide root(wide a)
{
    return sqrt(a);
}

#include "pd/kernel/kernel_body.h"
