/* Reading a game's log: how the body moved, and the controller that moved it. */
#ifndef GAMEFEEL_PD_LOG_H
#define GAMEFEEL_PD_LOG_H

#include <gamefeel/pd/response.h>

GF_BEGIN_DECLS

/* ---- What a game's log shows. Lengths are in the log's own unit, and angles are degrees. */

typedef struct {
    double target_value; /* length: for a log that holds no target; else GF_AUTO */
    const char *format;  /* a word such as "csv", or NULL to detect it */
} gf_pd_log_options;

gf_pd_log_options gf_pd_default_log_options(void);

/* From best to worst. A log may end before a verdict can be reached. */
typedef enum {
    GF_PD_LOG_SETTLES,
    GF_PD_LOG_UNSETTLED,
    GF_PD_LOG_OSCILLATES,
    GF_PD_LOG_DIVERGES,
    GF_PD_LOG_FALLS
} gf_pd_log_verdict;

/* Figures that a step has even if it never comes to rest. */
typedef struct {
    double target_overshoot_percent; /* past the target, as a share of the way to it */
    double period;                   /* s: of its swings */
    double damping_ratio;            /* negative if they grow */
} gf_pd_ringing;

typedef struct {
    int64_t number;
    double t, end;             /* s: when the step began, and its last sample, on the log's clock */
    double from, rest, target; /* length */
    gf_pd_log_verdict verdict;
    gf_pd_feel feel;
    gf_pd_metrics metrics; /* its times are since `t` */
    gf_pd_ringing ringing;
} gf_pd_logged_step;

enum { GF_PD_RESPONSE_POINTS = 100 };

typedef struct {
    double t;                   /* s */
    double position, low, high; /* for a move of 1, with a 95 % band */
} gf_pd_response_point;

/* The step response that ordinary play implies, by deconvolution. */
typedef struct {
    bool found;
    gf_pd_metrics metrics;
    double spread_percent; /* the band at its furthest from the response, as a share of the move */
    gf_pd_response_point points[GF_PD_RESPONSE_POINTS];
} gf_pd_recovered_step;

typedef struct {
    gf_pd_logged_step *each_step;
    int64_t steps, samples;
    double sample_rate; /* Hz */
    gf_pd_axis axis;    /* which moves most; automatic if the column has no axis */
    gf_pd_log_verdict verdict;
    bool stable;
    gf_pd_feel feel;
    gf_pd_metrics metrics; /* the worst of each */
    gf_pd_ringing ringing;

    /* Null unless the target moves other than by steps. */
    double rms_error, worst_error; /* length: of the distance to the target */
    double lag;                    /* s: the delay that best lines the body up with the target */
    gf_pd_recovered_step recovered;
} gf_pd_analysis;

/* From `config` come the loop, a target that is given, and the frame rate for times in frames. Free
 * the analysis even if this fails. */
bool gf_pd_analyze(const gf_source *source, const gf_pd_config *config,
                   const gf_pd_log_options *options, const gf_run *run, gf_pd_analysis *analysis,
                   gf_error *error);
void gf_pd_analysis_free(gf_pd_analysis *analysis);

/* ---- The controller behind a log */

/* Whatever is automatic is found from the log. */
typedef struct {
    gf_pd_log_options log;
    int log_every; /* the steps from row to row, or GF_AUTO_INT */
    gf_maybe has_integral, has_limit, has_force_min, has_lag;
    bool trust_config; /* its gravity, feed-forward and derivative are not to be questioned */
} gf_pd_fit_options;

gf_pd_fit_options gf_pd_default_fit_options(void);

/* Along the axis that moves most, in the fit's `unit`. */
typedef struct {
    double t; /* s */
    double logged, target;
    double fitted; /* null where the body is at rest, or the row is left out */
    bool excluded; /* something other than the controller acted here */
} gf_pd_fitted_sample;

/* What the log does not determine is null. Read the run's findings too: a fit that is accepted
 * may still have a warning. */
typedef struct {
    bool accepted; /* the model explains the log, and the log determines both gains */
    gf_estimate kp, kd, ki, limit;                  /* as in the config, for the loop logged */
    double force_min, actuator_lag, integral_limit; /* likewise; null if the log shows none */
    int delay_frames;
    double frequency; /* Hz */
    double damping_ratio;
    double log_rate; /* Hz */

    /* The gains in the unit of a logged output, and the force that one such unit gives. */
    double output_kp, output_kd, output_ki, output_scale;
    bool from_output; /* kp, kd and ki come from those, and not from the motion */

    const char *unit;           /* of the samples and of rms_error: "m", "cm", "deg"... */
    double rms_error;           /* of the fit against the log */
    double unexplained_percent; /* the part of that with a pattern, against the motion */
    double excluded_percent;    /* of the rows */
    gf_pd_config config;        /* the one given, with all that was found */
    gf_pd_fitted_sample *samples;
    size_t sample_count;
} gf_pd_fitting;

/* The config's own gains and limit play no part. Its delay_frames, force_min, actuator_lag and
 * integral_limit are held where it gives them. Free the result even if this fails. */
bool gf_pd_fit(const gf_source *source, const gf_pd_config *config,
               const gf_pd_fit_options *options, const gf_run *run, gf_pd_fitting *result,
               gf_error *error);
void gf_pd_fitting_free(gf_pd_fitting *result);

GF_END_DECLS

#endif
