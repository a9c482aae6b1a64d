/* The controller behind a closed-loop log. */
#ifndef GF_PD_FIT_FIT_H
#define GF_PD_FIT_FIT_H

#include "pd/log/log.h"

/* Start from gf_pd_default_fit_options(). Whatever is automatic is found from the log. */
typedef struct {
    gf_pd_log_options log;
    int log_every; /* the steps from row to row */
    gf_maybe has_integral, has_limit, has_force_min, has_lag;
    bool trust_config; /* its gravity, feed-forward and derivative are not to be questioned */
} gf_pd_fit_options;

extern const gf_field gf_pd_fit_fields[];
gf_pd_fit_options gf_pd_default_fit_options(void);

/* Along the log's main axis, in its unit. */
typedef struct {
    double t, logged, target;
    double fitted; /* null where the body is at rest, or the row is left out */
    bool excluded; /* something other than the controller acted here */
} gf_pd_fitted_sample;

/* Gains and forces are in the config's units. What the log does not determine is null. */
typedef struct {
    bool accepted; /* the model explains the log, and the log determines both gains */
    gf_estimate kp, kd, ki, limit;
    double force_min, actuator_lag, integral_limit; /* null if the log shows none */
    int delay_frames;
    double frequency, damping_ratio, log_rate;

    /* The gains in the unit of a logged output, and the force that one such unit gives. */
    double output_kp, output_kd, output_ki, output_scale;
    bool from_output; /* kp, kd and ki come from those, and not from the motion */

    const char *unit; /* of the samples and of rms_error: "m", "cm", "deg"... */
    double rms_error, unexplained_percent, excluded_percent;
    gf_pd_config config; /* the one given, with all that was found */
    gf_pd_fitted_sample *samples;
    size_t sample_count;
} gf_pd_fitting;

/* The config's own gains and limit play no part. Its delay_frames, force_min, actuator_lag and
 * integral_limit are held where it gives them. `options` and `run` may be NULL. Free the result
 * even if this fails. */
bool gf_pd_fit(const gf_source *source, const gf_pd_config *config,
               const gf_pd_fit_options *options, const gf_run *run, gf_pd_fitting *result,
               gf_error *error);
void gf_pd_fitting_free(gf_pd_fitting *result);

#endif
