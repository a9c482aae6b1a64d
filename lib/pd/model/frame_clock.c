#include "pd/model/frame_clock.h"

/* So that a frame of exactly two steps is not taken for a little more or less. */
#define SLACK 1e-9

gf_pd_frame_clock gf_pd_frame_clock_start(const gf_pd_timing *timing)
{
    return (gf_pd_frame_clock){.timing = timing, .random = gf_random_stream(timing->seed, 0)};
}

int gf_pd_substeps_in(const gf_pd_timing *timing, double physics_time)
{
    if (isinf(timing->max_substep_dt))
        return timing->substeps;
    const double needed = ceil(physics_time / timing->max_substep_dt - 1e-4);
    return (int)gf_clamp(needed, timing->substeps, 1e6);
}

gf_pd_frame gf_pd_frame_clock_replay(gf_pd_frame_clock *clock, double length)
{
    const gf_pd_timing *timing = clock->timing;
    clock->drift += length - timing->frame;
    clock->now = (double)++clock->frames * timing->frame + clock->drift;

    gf_pd_frame frame = {
        .length = length, .physics_time = fmin(length, timing->max_dt), .ticks = 1};
    double tick = frame.physics_time;
    if (timing->tick > 0) {
        tick = timing->tick;
        clock->accumulator += frame.physics_time;
        frame.ticks = (int64_t)floor(clock->accumulator / tick + SLACK);
        clock->accumulator -= (double)frame.ticks * tick;
    }
    frame.substeps = gf_pd_substeps_in(timing, tick);
    frame.h = tick / frame.substeps;
    return frame;
}

gf_pd_frame gf_pd_frame_clock_next(gf_pd_frame_clock *clock)
{
    const gf_pd_timing *timing = clock->timing;
    double length = timing->recorded_count > 0
                        ? timing->recorded[(size_t)clock->frames % timing->recorded_count]
                        : timing->frame;
    if (timing->jitter > 0)
        length *= 1 + gf_random_between(&clock->random, -timing->jitter, timing->jitter);
    if (timing->hitch > 0 && !clock->hitched && clock->now >= timing->hitch_time - SLACK) {
        length = timing->hitch;
        clock->hitched = true;
    }
    return gf_pd_frame_clock_replay(clock, length);
}

bool gf_pd_check_duration(const gf_pd_timing *timing, double duration, gf_error *error)
{
    const double physics_time = fmin(timing->frame, timing->max_dt);
    const double tick = timing->tick > 0 ? timing->tick : physics_time;
    const double per_frame = fmax(1, physics_time / tick * gf_pd_substeps_in(timing, tick));
    const double steps = duration / timing->frame * per_frame;
    return steps <= GF_MAX_FRAMES ||
           gf_fail(error, "a duration of %g s takes %.3g frames or steps; the limit is 10^9",
                   duration, steps);
}
