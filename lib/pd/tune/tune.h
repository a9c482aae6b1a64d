/* Finding the gains that meet a spec in its worst case. */
#ifndef GF_PD_TUNE_TUNE_H
#define GF_PD_TUNE_TUNE_H

#include "pd/linear/loop.h"

typedef enum {
    GF_PD_ANY_FEEL = -1,
    GF_PD_WANT_SNAPPY,
    GF_PD_WANT_FLOATY,
    GF_PD_WANT_BOUNCY
} gf_pd_wanted_feel;

typedef struct {
    double max_overshoot_percent, max_settling_time, max_error;
    double min_phase_margin_deg, min_gain_margin;
    gf_pd_wanted_feel feel;
    bool allow_chatter;
    gf_list rates, masses;
    double integral_time;
    double max_lag, max_rms_error;
} gf_pd_spec;

extern const gf_field gf_pd_spec_fields[];

/* One rate, mass and direction. */
typedef struct {
    double fps, mass, step;
    gf_pd_step_result before, after; /* `before` is all null if the config had no gains */
} gf_pd_tuned_case;

/* The worst of each over all cases; null if any case has none. */
typedef struct {
    double rise_time, settling_time, overshoot_percent, steady_state_error;
    double phase_margin_deg, gain_margin;
    double rms_error, worst_error, lag;
} gf_pd_worst;

/* The least worst settling time (y) that each bound on another metric (x) allows. */
enum { GF_PD_FRONT_POINTS = 120 };
typedef struct {
    size_t count;
    gf_vec2 points[GF_PD_FRONT_POINTS];
} gf_pd_pareto_front;

typedef struct {
    bool feasible;
    const char *conflicts; /* the names of demands that cannot all be met, or NULL */
    gf_pd_gains gains;     /* the nearest, if the spec cannot be met; null if none is even stable */
    double frequency, damping_ratio;
    gf_pd_worst before, after;
    gf_pd_tuned_case *cases;
    size_t case_count;
    gf_pd_pareto_front overshoot_front, error_front;
    gf_arena arena;
} gf_pd_tuning;

/* Free the result's arena even if this fails. */
bool gf_pd_tune(const gf_pd_model *model, const gf_pd_spec *spec, const gf_run *run,
                gf_pd_tuning *result, gf_error *error);

#endif
