/* The kernels on the compiler's own 128-bit vectors: SSE2 on x86-64, NEON on ARM. */
#include "core/basics.h"

#define KERNELS gf_pd_kernels_sse2
enum { WIDTH = 2 };
typedef double wide __attribute__((vector_size(16)));
typedef int64_t mask __attribute__((vector_size(16)));

static inline wide splat(double value)
{
    return (wide){value, value};
}

static inline mask below(wide a, wide b)
{
    return (mask)(a < b);
}

static inline mask differs(wide a, wide b)
{
    return (mask)(a != b);
}

static inline mask both(mask a, mask b)
{
    return a & b;
}

static inline mask unless(mask a, mask b)
{
    return a & ~b;
}

static inline bool any(mask a)
{
    return (a[0] | a[1]) != 0;
}

static inline wide choose(mask which, wide yes, wide no)
{
    return (wide)((which & (mask)yes) | (~which & (mask)no));
}

static inline wide larger(wide a, wide b)
{
    return choose(below(b, a), a, b);
}

static inline wide smaller(wide a, wide b)
{
    return choose(below(a, b), a, b);
}

static inline wide magnitude(wide a)
{
    return (wide)((mask)a & INT64_MAX);
}

static inline wide root(wide a)
{
    return (wide){sqrt(a[0]), sqrt(a[1])};
}

#include "pd/kernel/kernel_body.h"
