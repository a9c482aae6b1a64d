/* How the player's time is cut into frames, and frames into physics steps by a fixed-timestep
 * accumulator. */
#ifndef GF_PD_MODEL_FRAME_CLOCK_H
#define GF_PD_MODEL_FRAME_CLOCK_H

#include "core/math/random.h"

typedef struct {
    double frame;          /* its usual length */
    double tick;           /* the engine's fixed step, or 0 if it steps once a frame */
    double max_dt;         /* the most physics time in a frame */
    int substeps;          /* in each tick or frame, at least */
    double max_substep_dt; /* more are added to stay under this */
    bool per_step;         /* the controller runs in every substep, rather than once a frame */
    bool averages;         /* a tick gets the mean of the frames' forces, rather than their sum */
    double jitter, hitch, hitch_time;
    int64_t seed;
    const double *recorded; /* frame lengths to repeat; `frame` is then their mean */
    size_t recorded_count;
    double longest_frame; /* but for the hitch */
} gf_pd_timing;

/* One frame: `ticks` times `substeps` steps of `h`. */
typedef struct {
    double length, physics_time, h;
    int64_t ticks;
    int substeps;
} gf_pd_frame;

typedef struct {
    const gf_pd_timing *timing;
    double now; /* when the next frame starts */
    int64_t frames;
    double drift;       /* of `now` from a whole number of usual frames */
    double accumulator; /* time that no tick has covered yet */
    bool hitched;
    gf_random random;
} gf_pd_frame_clock;

gf_pd_frame_clock gf_pd_frame_clock_start(const gf_pd_timing *timing);

/* The next frame, with the timing's jitter and hitch. */
gf_pd_frame gf_pd_frame_clock_next(gf_pd_frame_clock *clock);

/* The next frame, when its length is known from a recording. */
gf_pd_frame gf_pd_frame_clock_replay(gf_pd_frame_clock *clock, double length);

/* Whether the added force is spent after this step of the frame, counted from 0. Most engines apply
 * the sum of the forces added since their last tick, and then clear it. A controller that runs once
 * a frame therefore pushes twice as hard in a tick that follows two frames, and not at all in a
 * frame's second tick. Unreal holds their mean through all of the frame's ticks. */
static inline bool gf_pd_clears_force(const gf_pd_timing *timing, const gf_pd_frame *frame,
                                      int64_t step)
{
    return timing->per_step || frame->ticks * frame->substeps == 1 ||
           (step + 1) % (frame->substeps * (timing->averages ? frame->ticks : 1)) == 0;
}

/* The substeps in a tick or frame that covers `physics_time`. */
int gf_pd_substeps_in(const gf_pd_timing *timing, double physics_time);

/* Refuses a run of this length that would take more than the limit of steps. */
bool gf_pd_check_duration(const gf_pd_timing *timing, double duration, gf_error *error);

#endif
