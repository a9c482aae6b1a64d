/* Step responses, one or millions. */
#ifndef GF_PD_RESPONSE_STEP_H
#define GF_PD_RESPONSE_STEP_H

#include "pd/kernel/frames.h"

/* Gathers candidates until a kernel's lanes are full. A result is complete only after a flush.
 * Every step result comes through here, so a sweep and a single step cannot differ. */
typedef struct {
    gf_pd_kernel_job job;
    gf_simd simd;
    struct gf_pd_pending_step {
        gf_pd_step_result *result;
        const gf_pd_model *model;
        const gf_pd_loop *loop;
        gf_pd_gains gains;
    } pending[GF_PD_LANES];

    gf_pd_frames_job frames; /* those that wait for the frames kernel, which share one loop */
    gf_pd_frames_lane lanes[GF_PD_FRAME_LANES];
    gf_pd_step_result *lane_results[GF_PD_FRAME_LANES];
} gf_pd_stepper;

void gf_pd_stepper_start(gf_pd_stepper *stepper, gf_simd simd);

/* The model and the loop must stay as they are until the next flush, and have passed
 * gf_pd_check_step; kp must be above 0. */
void gf_pd_stepper_add(gf_pd_stepper *stepper, const gf_pd_model *model, const gf_pd_loop *loop,
                       gf_pd_gains gains, gf_pd_step_result *result);
void gf_pd_stepper_flush(gf_pd_stepper *stepper);

bool gf_pd_check_step(const gf_pd_loop *loop, gf_error *error);

/* A single candidate. */
gf_pd_step_result gf_pd_step_of(const gf_pd_model *model, const gf_pd_loop *loop,
                                gf_pd_gains gains);

/* The same by moving the full body, as the stepper does where no kernel applies. */
gf_pd_step_result gf_pd_step_in_full(const gf_pd_model *model, const gf_pd_loop *loop,
                                     gf_pd_gains gains);

/* gf_pd_step, for a loop that is already resolved. */
bool gf_pd_analyze_step(const gf_pd_model *model, const gf_pd_loop *loop, gf_pd_gains gains,
                        gf_findings *findings, gf_pd_step_result *result, gf_error *error);

/* Starts as {0}. */
typedef struct {
    int64_t candidates, stable_count, verdicts[GF_PD_FALLS + 1];
    double best_settling_time, best_kp, best_kd; /* the quickest without chatter; 0 for none */
    double least_rms_error;                      /* likewise along a track, and its gains */
    gf_pd_gains closest;
} gf_pd_sweep_summary;

/* `result` is NULL for a candidate that could not be run. */
void gf_pd_sweep_add(gf_pd_sweep_summary *summary, const gf_pd_step_result *result);

#endif
