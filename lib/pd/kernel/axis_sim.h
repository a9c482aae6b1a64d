/* One loop of the full body, started from rest in hover and watched along one axis. It serves what
 * the kernels cannot: large turns, the continuous engine, steady loads, and plots. */
#ifndef GF_PD_KERNEL_AXIS_SIM_H
#define GF_PD_KERNEL_AXIS_SIM_H

#include "pd/kernel/frames.h"
#include "pd/model/body.h"

/* Not to be copied, since its parts point at each other. */
typedef struct {
    const gf_pd_loop *loop;
    gf_pd_body body;
    gf_pd_frame_clock clock;
    gf_pd_axis axis;
    double interval, longest_interval; /* between samples of the continuous engine */

    double t, position, velocity; /* the position is measured from the first target */
    double effort;                /* the force or torque in the last frame */
    double target, target_speed;  /* the caller may set the speed */
} gf_pd_axis_sim;

void gf_pd_axis_sim_start(gf_pd_axis_sim *sim, const gf_pd_model *model, const gf_pd_loop *loop,
                          gf_pd_gains gains);
void gf_pd_axis_sim_move_target(gf_pd_axis_sim *sim, double distance);
/* A constant outside force or torque, from now on. */
void gf_pd_axis_sim_push(gf_pd_axis_sim *sim, double effort);
void gf_pd_axis_sim_advance(gf_pd_axis_sim *sim);

/* Whether the body is at a limit or a cap, or a hitch is yet to come. */
bool gf_pd_axis_sim_disturbed(const gf_pd_axis_sim *sim);

#endif
