/* Gravity curves: how fast pieces fall at each level, and how long the game waits. */
#ifndef GF_FALL_TIMING_CURVE_H
#define GF_FALL_TIMING_CURVE_H

#include "fall/timing/timer.h"
#include "input/columns/log_type.h"

enum { GF_FALL_MAX_STEPS = 1000 };

/* The rules that a curve may set for each level. */
enum {
    GF_FALL_LOCK_DELAY,
    GF_FALL_DAS,
    GF_FALL_ARR,
    GF_FALL_ENTRY_DELAY,
    GF_FALL_CLEAR_DELAY,
    GF_FALL_CURVE_DELAYS
};

/* It holds from its level until the next step's. */
typedef struct {
    int level;
    double interval;
    double delays[GF_FALL_CURVE_DELAYS]; /* null where the rules decide */
} gf_fall_step;

typedef struct {
    int count;
    gf_fall_step steps[GF_FALL_MAX_STEPS];
    bool counts_pieces; /* every piece and every line is a level, as in TGM */
} gf_fall_curve;

extern const gf_log_type gf_fall_curve_log_type;

typedef struct {
    const gf_fall_gravity *gravity;
    double fps; /* what frames and G are meant for, unless a table has a column of that name */
    const gf_source *table;    /* if not NULL, it comes before the curve that `gravity` gives */
    const char *format;        /* of that table; NULL to detect it */
    const gf_reading *reading; /* for a file that `gravity` names; may be NULL */
} gf_fall_curve_request;

/* A request that gives no curve gets guideline's. */
bool gf_fall_curve_of(const gf_fall_curve_request *request, gf_findings *findings,
                      gf_fall_curve *curve, gf_error *error);

const gf_fall_step *gf_fall_curve_at(const gf_fall_curve *curve, int level);

/* Whether every step takes a whole number of frames per row. */
bool gf_fall_curve_counts_frames(const gf_fall_curve *curve, double fps);

bool gf_fall_curve_run(const gf_fall_config *config, const gf_fall_curve *curve,
                       gf_findings *findings, gf_fall_curve_timing *timing, gf_error *error);

#endif
