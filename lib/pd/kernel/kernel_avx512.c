/* The kernels on AVX-512. */
#include "pd/kernel/kernel.h"

#ifdef __AVX512F__
#include <immintrin.h>

#define KERNELS gf_pd_kernels_avx512
enum { WIDTH = 8 };
typedef __m512d wide;
typedef __mmask8 mask;

static inline wide splat(double value)
{
    return _mm512_set1_pd(value);
}

static inline mask below(wide a, wide b)
{
    return _mm512_cmp_pd_mask(a, b, _CMP_LT_OQ);
}

static inline mask differs(wide a, wide b)
{
    return _mm512_cmp_pd_mask(a, b, _CMP_NEQ_UQ);
}

static inline mask both(mask a, mask b)
{
    return a & b;
}

static inline mask unless(mask a, mask b)
{
    return (mask)(a & ~b);
}

static inline bool any(mask a)
{
    return a != 0;
}

static inline wide choose(mask which, wide yes, wide no)
{
    return _mm512_mask_blend_pd(which, no, yes);
}

static inline wide larger(wide a, wide b)
{
    return _mm512_max_pd(a, b);
}

static inline wide smaller(wide a, wide b)
{
    return _mm512_min_pd(a, b);
}

static inline wide magnitude(wide a)
{
    return _mm512_abs_pd(a);
}

static inline wide root(wide a)
{
    return _mm512_sqrt_pd(a);
}

#include "pd/kernel/kernel_body.h"
#else
const gf_pd_kernels *gf_pd_kernels_avx512(void)
{
    return gf_pd_kernels_sse2();
}
#endif
