/* The kernels, which run many candidates at once. The steady one (steady_body.h) takes stable,
 * regular loops in the form of loop.h, with the step scaled to 1 and time counted in periods. The
 * frames kernel (frames.h) takes the rest. Each kernel_*.c gives them a vector type; they do the
 * same arithmetic in the same order, so all give the same bits. */
#ifndef GF_PD_KERNEL_KERNEL_H
#define GF_PD_KERNEL_KERNEL_H

#include "core/basics.h"

#include <stdalign.h>

enum { GF_PD_LANES = 64, GF_PD_LANE_MULTIPLE = 16 };

typedef struct {
    alignas(64) double at[GF_PD_LANES];
} gf_pd_lanes;

typedef struct {
    /* In */
    gf_pd_lanes k, d, i, coast, push, drag;
    gf_pd_lanes least, most; /* the limits of u, about its value in hover */
    gf_pd_lanes kick;        /* added to the first u */

    /* Out. A crossing that did not happen is NaN. */
    gf_pd_lanes rise_started, rise_ended, entered_band, peak, peak_time, trough, trough_time;
    gf_pd_lanes iae, ise, itae, saturated, top_speed;

    int64_t periods; /* the longest run */
    int count;       /* the lanes up to the next GF_PD_LANE_MULTIPLE are run too */
    int delay;
    bool integrates, watches_speed;
} gf_pd_kernel_job;

struct gf_pd_frames_job; /* frames.h */

typedef struct {
    void (*steady)(gf_pd_kernel_job *job);
    void (*frames)(struct gf_pd_frames_job *job);
} gf_pd_kernels;

const gf_pd_kernels *gf_pd_kernels_scalar(void);
const gf_pd_kernels *gf_pd_kernels_sse2(void);
const gf_pd_kernels *gf_pd_kernels_avx2(void);
const gf_pd_kernels *gf_pd_kernels_avx512(void);

/* `simd` must be available. */
static inline const gf_pd_kernels *gf_pd_kernels_for(gf_simd simd)
{
    return simd == GF_SIMD_AVX512 ? gf_pd_kernels_avx512()
           : simd == GF_SIMD_AVX2 ? gf_pd_kernels_avx2()
           : simd == GF_SIMD_SSE2 ? gf_pd_kernels_sse2()
                                  : gf_pd_kernels_scalar();
}

#endif
