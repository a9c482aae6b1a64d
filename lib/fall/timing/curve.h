/* Gravity curves: how fast pieces fall at each level. */
#ifndef GF_FALL_TIMING_CURVE_H
#define GF_FALL_TIMING_CURVE_H

#include "fall/timing/timer.h"
#include "input/records/records.h"

enum { GF_FALL_MAX_STEPS = 1000 };

/* Each step holds from its level until the next step's. */
typedef struct {
    int count;
    struct {
        int level;
        double interval;
    } steps[GF_FALL_MAX_STEPS];
    bool counts_pieces; /* every piece and every line is a level, as in TGM */
} gf_fall_curve;

/* The curve that `gravity` gives, or guideline's. A table in frames or G is meant for `fps`, unless
 * it has a column of that name. */
bool gf_fall_curve_of(const gf_fall_gravity *gravity, double fps, gf_findings *findings,
                      gf_fall_curve *curve, gf_error *error);
bool gf_fall_curve_read(const gf_source *source, gf_records_form form, double fps,
                        gf_findings *findings, gf_fall_curve *curve, gf_error *error);
double gf_fall_curve_interval(const gf_fall_curve *curve, int level);

/* Whether every step takes a whole number of frames per row. */
bool gf_fall_curve_counts_frames(const gf_fall_curve *curve, double fps);

/* One step, as intended and as it will run. */
typedef struct {
    int level;
    double intended_seconds_per_row, intended_rows_per_frame;
    gf_fall_timing real;
    bool collapsed; /* it was meant to differ from the step before, and does not */
} gf_fall_level;

typedef struct {
    int levels, intended_speeds, real_speeds, collapsed_levels;
    int first_collapsed_level, first_capped_level;
    double worst_drift_percent, speed_ratio;
} gf_fall_curve_summary;

/* Fills one of `levels` for each step. The clock must be resolved. */
gf_fall_curve_summary gf_fall_curve_run(const gf_fall_curve *curve, gf_fall_clock clock,
                                        gf_findings *findings, gf_fall_level *levels);

#endif
