/* The frames kernel: many gains for one loop, through one sequence of frames. It moves each lane as
 * body.c moves a body, and so serves uneven frames, a lagging actuator, caps and a recorded target.
 * lanes_body.h is the motion, and frames_body.h what is measured along it. */
#ifndef GF_PD_KERNEL_FRAMES_H
#define GF_PD_KERNEL_FRAMES_H

#include "pd/kernel/kernel.h"
#include "pd/kernel/metrics.h"
#include "pd/linear/loop.h"

enum { GF_PD_FRAME_LANES = 128, GF_PD_TRIAL_LAGS = 28 };

/* With no duration, a run that has not settled is given up after this many periods. */
enum { GF_PD_LONGEST_RUN = 1 << 21 };

/* The slowest mode falls to a millionth in this many of its time constants. */
#define GF_PD_TIME_CONSTANTS_TO_REST 14

/* How small motions behave. */
typedef struct {
    gf_pd_root_test test;
    double decay_rate, frequency; /* of the slowest mode, in 1/s and Hz */
} gf_pd_modes;

typedef struct {
    gf_pd_gains gains;
    gf_pd_modes modes; /* a step is run only if these are stable */

    double measured_decay; /* GF_PD_GROWTH: the largest Lyapunov exponent, negated; null if too near
                              0 to tell */
    gf_pd_tracker tracker; /* GF_PD_STEP */
    double saturated_time, top_speed;
    gf_pd_track_result tracking; /* GF_PD_TRACK */
} gf_pd_frames_lane;

typedef struct gf_pd_frames_job {
    enum { GF_PD_GROWTH, GF_PD_STEP, GF_PD_TRACK } task;
    const gf_pd_model *model;
    const gf_pd_loop *loop;
    int count; /* up to GF_PD_FRAME_LANES */
    gf_pd_frames_lane *lanes;
} gf_pd_frames_job;

/* Fills in each lane's modes. Where the loop is uneven its mean period can mislead, so the decay is
 * measured along the frames themselves. */
void gf_pd_find_modes(gf_pd_frames_job *job, gf_simd simd);

/* The same for one candidate. */
gf_pd_modes gf_pd_modes_of(const gf_pd_model *model, const gf_pd_loop *loop, gf_pd_gains gains);

static inline double gf_pd_time_constant(const gf_pd_loop *loop, const gf_pd_modes *modes)
{
    return 1 / fabs(modes->decay_rate) + (loop->delay + 1) * loop->timing.frame;
}

/* The delays at which a track is compared with the body: 0, and then from 5 ms to 4.6 s. */
double gf_pd_trial_lag(int index);

/* The first minimum of the squared distances at those delays, by a parabola through its neighbours;
 * null if there is none. */
double gf_pd_best_lag(const double squares[GF_PD_TRIAL_LAGS]);

#endif
