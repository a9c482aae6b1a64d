/* The gains, limit and delay that best explain a closed-loop log. */
#ifndef GF_PD_FIT_FIT_H
#define GF_PD_FIT_FIT_H

#include "core/math/stats.h"
#include "pd/log/log.h"
#include "pd/model/model.h"

typedef struct {
    int log_every;
} gf_pd_fit_options;

extern const gf_field gf_pd_fit_fields[];

/* Along the log's main axis, in its units. */
typedef struct {
    double t, logged, fitted, target;
} gf_pd_fitted_sample;

typedef struct {
    bool accepted; /* the model explains the log, and the log determines both gains */
    gf_estimate kp, kd, ki, limit; /* null if the log does not determine it */
    int delay_frames;
    double frequency, damping_ratio, log_rate;
    double rms_error, unexplained_percent;
    gf_pd_config config; /* the one given, with all that was found */
    gf_pd_fitted_sample *samples;
    size_t sample_count;
    gf_arena arena;
} gf_pd_fitting;

/* The config's own gains and limit play no part. Free the result's arena even if this fails. */
bool gf_pd_fit(const gf_pd_log *log, const gf_pd_config *config, const gf_pd_fit_options *options,
               const gf_run *run, gf_pd_fitting *result, gf_error *error);

#endif
