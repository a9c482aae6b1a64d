/* A controlled body in three dimensions, moved frame by frame by its engine's own rules. This is
 * the definition of the model; the step kernel is a faster way to the same numbers. */
#ifndef GF_PD_MODEL_BODY_H
#define GF_PD_MODEL_BODY_H

#include "pd/model/model.h"

/* The memory of one controller, of position or of rotation. */
typedef struct {
    bool active;
    gf_pd_gains gains;
    double limit;
    gf_vec3 integral;               /* the integral term itself, in the units of the command */
    gf_vec3 queue[GF_PD_MAX_DELAY]; /* efforts computed but not yet acting; a ring */
    int oldest;
    gf_vec3 output; /* of the actuator, which lags behind the queue */
    gf_vec3 added;  /* the sum of the efforts that the next tick will apply */
    bool saturated;
} gf_pd_controller;

typedef struct {
    gf_vec3 position;
    gf_quat rotation;
    /* The continuous engine moves the target on at these rates. The others, like a game, see only
     * where it is each frame. */
    gf_vec3 velocity, angular_velocity;
} gf_pd_goal;

typedef struct {
    const gf_pd_model *model;
    gf_pd_state state; /* its force and torque are those of the last frame's first step */
    gf_pd_controller linear, angular;
    gf_pd_goal last_goal; /* as the controllers last saw it; with its rates if they use them */
    int added_count;      /* the runs of the controllers in `added` */
    gf_vec3 external_force, external_torque; /* wind */
    double saturated_time;                   /* that a controller has spent at its limit */
    bool capped;                             /* the last frame met a cap on speed or spin */

    /* Each is kept for the last length of time that it was needed for. */
    double lag_period, lag_share;
    double move_time, speed_cap;
    gf_pd_step_rule move_rule;
    double flow_time, flow[4][4]; /* the continuous engine's exact step */
} gf_pd_body;

/* At the config's start, with the controllers that have gains, and already aiming at `goal`. */
void gf_pd_body_start(gf_pd_body *body, const gf_pd_model *model, const gf_pd_goal *goal);

/* Fills a controller's queue and actuator, as if it had long been giving this effort. */
void gf_pd_controller_hold(gf_pd_controller *controller, gf_vec3 effort);

void gf_pd_body_advance(gf_pd_body *body, const gf_pd_frame *frame, const gf_pd_goal *goal);

/* A jump of the goal. Only the continuous engine must be told, since it has no frame in which to
 * see it: a derivative on the error gives an impulse. */
void gf_pd_body_jump(gf_pd_body *body, const gf_pd_goal *goal);

/* ---- The parts, for the files that make up the body */

/* What a script asks for, before the limits, at a given error, velocity and integral term, when it
 * runs every `period`. */
gf_vec3 gf_pd_force_command(const gf_pd_body *body, gf_vec3 error, gf_vec3 velocity,
                            gf_vec3 integral, double period);
gf_vec3 gf_pd_torque_command(const gf_pd_body *body, gf_quat rotation, gf_vec3 error, gf_vec3 spin,
                             gf_vec3 integral, double period);

/* What the limits leave of that. `controller` is one of the body's two. */
gf_vec3 gf_pd_limited(const gf_pd_body *body, const gf_pd_controller *controller, gf_vec3 wanted);
gf_vec3 gf_pd_limited_integral(const gf_pd_body *body, const gf_pd_controller *controller,
                               gf_vec3 integral);

static inline bool gf_pd_is_cut(gf_vec3 wanted, gf_vec3 limited)
{
    const gf_vec3 cut = gf_vec3_sub(wanted, limited);
    return gf_vec3_dot(cut, cut) > 0;
}

/* Anti-windup by conditional integration: the sum pauses while the effort is at a limit and the
 * error would add to what is cut off. */
static inline bool gf_pd_winds_up(gf_vec3 wanted, gf_vec3 limited, gf_vec3 error)
{
    return gf_vec3_dot(gf_vec3_sub(wanted, limited), error) > 0;
}

/* The change that a joint drive makes in `time` to the body's velocity, or to its spin at a given
 * rotation (drive.c). */
gf_vec3 gf_pd_drive_velocity(gf_pd_body *body, gf_vec3 velocity, double time);
gf_vec3 gf_pd_drive_spin(gf_pd_body *body, gf_quat rotation, gf_vec3 spin, double time);

/* Multiplies by the inertia in world axes, or by its inverse. */
gf_vec3 gf_pd_apply_inertia(gf_vec3 inertia, gf_quat rotation, gf_vec3 vector);
gf_vec3 gf_pd_apply_inverse_inertia(gf_vec3 inertia, gf_quat rotation, gf_vec3 vector);

/* One physics step under a force, or under a torque, and under the drive if the body has one. They
 * return the force or torque with the drive's own added. */
gf_vec3 gf_pd_body_move(gf_pd_body *body, gf_vec3 force, double h);
gf_vec3 gf_pd_body_turn(gf_pd_body *body, gf_vec3 torque, double h);

/* The continuous engine's way through `time`. */
void gf_pd_body_flow(gf_pd_body *body, double time, const gf_pd_goal *goal);

/* The fastest rate, in 1/s, at which either continuous loop can change. */
double gf_pd_fastest_rate(const gf_pd_body *body);

#endif
