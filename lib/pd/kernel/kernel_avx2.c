/* The kernels on AVX2. */
#include "pd/kernel/kernel.h"

#ifdef __AVX2__
#include <immintrin.h>

#define KERNELS gf_pd_kernels_avx2
enum { WIDTH = 4 };
typedef __m256d wide;
typedef __m256d mask;

static inline wide splat(double value)
{
    return _mm256_set1_pd(value);
}

static inline mask below(wide a, wide b)
{
    return _mm256_cmp_pd(a, b, _CMP_LT_OQ);
}

static inline mask differs(wide a, wide b)
{
    return _mm256_cmp_pd(a, b, _CMP_NEQ_UQ);
}

static inline mask both(mask a, mask b)
{
    return _mm256_and_pd(a, b);
}

static inline mask unless(mask a, mask b)
{
    return _mm256_andnot_pd(b, a);
}

static inline bool any(mask a)
{
    return _mm256_movemask_pd(a) != 0;
}

static inline wide choose(mask which, wide yes, wide no)
{
    return _mm256_blendv_pd(no, yes, which);
}

static inline wide larger(wide a, wide b)
{
    return _mm256_max_pd(a, b);
}

static inline wide smaller(wide a, wide b)
{
    return _mm256_min_pd(a, b);
}

static inline wide magnitude(wide a)
{
    return _mm256_andnot_pd(splat(-0.0), a);
}

static inline wide root(wide a)
{
    return _mm256_sqrt_pd(a);
}

#include "pd/kernel/kernel_body.h"
#else
const gf_pd_kernels *gf_pd_kernels_avx2(void)
{
    return gf_pd_kernels_sse2();
}
#endif
