/* Step responses, one or millions. */
#ifndef GF_PD_RESPONSE_STEP_H
#define GF_PD_RESPONSE_STEP_H

#include "pd/kernel/kernel.h"
#include "pd/linear/loop.h"

/* Gathers candidates until the kernel's lanes are full. A result is complete only after a flush.
 * Every step result comes through here, so a sweep and a single step cannot differ. */
typedef struct {
    gf_pd_kernel_job job;
    gf_simd simd;
    struct gf_pd_passenger {
        gf_pd_step_result *result;
        const gf_pd_model *model;
        const gf_pd_loop *loop;
        gf_pd_gains gains;
    } passengers[GF_PD_LANES];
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

/* The same by moving the full body, as the stepper does where the kernel does not apply. */
gf_pd_step_result gf_pd_step_in_full(const gf_pd_model *model, const gf_pd_loop *loop,
                                     gf_pd_gains gains);

#endif
