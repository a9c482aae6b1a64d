/* The step kernel: many stable, regular loops at once, in the form of loop.h, with the step scaled
 * to 1 and time counted in periods. kernel_body.h is the code; each kernel_*.c gives it a vector
 * type. They do the same arithmetic in the same order, so all give the same bits. */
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
    gf_pd_lanes rise_started, rise_ended, entered_band, peak, peak_time;
    gf_pd_lanes iae, ise, itae, saturated, top_speed;

    int64_t periods; /* the longest run */
    int count;       /* the lanes up to the next GF_PD_LANE_MULTIPLE are run too */
    int delay;
    bool integrates, watches_speed;
} gf_pd_kernel_job;

void gf_pd_kernel_scalar(gf_pd_kernel_job *job);
void gf_pd_kernel_sse2(gf_pd_kernel_job *job);
void gf_pd_kernel_avx2(gf_pd_kernel_job *job);
void gf_pd_kernel_avx512(gf_pd_kernel_job *job);

#endif
