/* Choosing gains: tuned to a spec, or converted from others. */
#ifndef GAMEFEEL_PD_GAINS_H
#define GAMEFEEL_PD_GAINS_H

#include <gamefeel/pd/response.h>

GF_BEGIN_DECLS

/* ---- The gains that meet a spec in its worst case */

typedef enum {
    GF_PD_ANY_FEEL = -1,
    GF_PD_WANT_SNAPPY,
    GF_PD_WANT_FLOATY,
    GF_PD_WANT_BOUNCY
} gf_pd_wanted_feel;

/* Start from gf_pd_default_spec(). A bound of GF_NONE asks nothing. */
typedef struct {
    double max_overshoot_percent;
    double max_settling_time; /* s */
    double max_error;         /* length */
    double min_phase_margin_deg;
    double min_gain_margin; /* a ratio; GF_AUTO keeps 2 as far as the rest allows */
    gf_pd_wanted_feel feel;
    bool allow_chatter;
    gf_list rates;        /* Hz: the frame rates to hold at; empty for the config's */
    gf_list masses;       /* kg: likewise */
    double integral_time; /* s: adds ki = kp / integral_time */
    double max_lag;       /* s, along the config's track */
    double max_rms_error; /* length, likewise */
} gf_pd_spec;

gf_pd_spec gf_pd_default_spec(void);

/* One rate, mass and direction. */
typedef struct {
    double fps;                      /* Hz */
    double mass;                     /* kg */
    double step;                     /* length */
    gf_pd_step_result before, after; /* `before` is all null if the config had no gains */
} gf_pd_tuned_case;

/* The worst of each over all cases; null if any case has none. */
typedef struct {
    double rise_time, settling_time; /* s */
    double overshoot_percent;
    double steady_state_error; /* length */
    double phase_margin_deg, gain_margin;
    double rms_error, worst_error; /* length */
    double lag;                    /* s */
} gf_pd_worst;

/* The least worst settling time (y, in s) that each bound on another metric (x) allows. */
enum { GF_PD_FRONT_POINTS = 120 };
typedef struct {
    size_t count;
    gf_vec2 points[GF_PD_FRONT_POINTS];
} gf_pd_pareto_front;

typedef struct {
    bool feasible;
    const char *conflicts; /* the names of demands that cannot all be met, or NULL */
    gf_pd_gains gains;     /* the nearest, if the spec cannot be met; null if none is even stable */
    double frequency;      /* Hz */
    double damping_ratio;
    gf_pd_worst before, after;
    gf_pd_tuned_case *cases;
    size_t case_count;
    gf_pd_pareto_front overshoot_front, error_front;
    void *memory; /* private */
} gf_pd_tuning;

/* Free the result even if this fails. */
bool gf_pd_tune(const gf_pd_config *config, const gf_pd_spec *spec, const gf_run *run,
                gf_pd_tuning *result, gf_error *error);
void gf_pd_tuning_free(gf_pd_tuning *result);

/* ---- Gains in their other forms, at another rate, or for another controller */

typedef struct {
    double to_fps;                       /* Hz, or GF_NONE */
    gf_pd_controller_kind to_controller; /* by default, the config's own */
} gf_pd_convert_options;

gf_pd_convert_options gf_pd_default_convert_options(void);

typedef struct {
    gf_pd_gains gains;        /* of the config's `loop` */
    double frequency;         /* Hz */
    double natural_frequency; /* rad/s */
    double damping_ratio;
    double half_life, smooth_time; /* s */
    gf_pd_gains matched; /* with the same poles; null if none are asked for, or none exist */
    gf_pd_config config; /* with the matched gains and their setting if there are any, else these */
} gf_pd_conversion;

bool gf_pd_convert(const gf_pd_config *config, const gf_pd_convert_options *options,
                   const gf_run *run, gf_pd_conversion *result, gf_error *error);

GF_END_DECLS

#endif
