/* The fall timer, in the float32 arithmetic of a game engine. */
#ifndef GF_FALL_TIMING_TIMER_H
#define GF_FALL_TIMING_TIMER_H

#include "fall/config.h"

typedef struct {
    gf_fall_timer_kind kind;
    float interval;
    float frames; /* per row, for GF_FALL_TIMER_FRAMES; a whole number */
} gf_fall_timer;

static inline gf_fall_timer gf_fall_timer_of(gf_fall_clock clock, double interval)
{
    return (gf_fall_timer){clock.timer, (float)interval,
                           (float)fmax(1, round(interval * clock.fps))};
}

/* One frame: adds it to `sum`, which starts at 0, and returns the rows to fall. */
static inline int gf_fall_timer_step(const gf_fall_timer *timer, float *sum, float dt)
{
    int rows = 0;
    if (timer->kind == GF_FALL_TIMER_CARRY) {
        for (*sum += dt; *sum >= timer->interval; rows++)
            *sum -= timer->interval;
        return rows;
    }
    const bool counts = timer->kind == GF_FALL_TIMER_FRAMES;
    *sum += counts ? 1 : dt;
    rows = counts ? *sum >= timer->frames : *sum > timer->interval;
    if (rows)
        *sum = 0;
    return rows;
}

/* The timing of `interval` when every frame is equally long. The clock must be resolved. */
gf_fall_timing gf_fall_steady_timing(gf_fall_clock clock, double interval);

/* Adds timer-drift and timer-capped, where they apply. `level` is null outside a curve. */
void gf_fall_diagnose_timing(gf_fall_clock clock, gf_fall_speed speed, const gf_fall_timing *timing,
                             int level, gf_findings *findings);

#endif
