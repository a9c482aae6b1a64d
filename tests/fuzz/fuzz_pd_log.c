/* Traces of a body: whatever is read can be analysed, and a short one fitted. */
#include "fuzz/support.h"
#include "pd/fit/fit.h"
#include "pd/log/analyze.h"

#include <gsl/gsl_errno.h>

static bool check_step(void *context, const gf_pd_logged_step *step)
{
    REQUIRE(step->end >= step->t && !(step->metrics.settling_time < 0));
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gf_pd_config config = gf_pd_default_config();
    config.delay_frames = 1;
    gf_pd_log_options options;
    gf_fields_init(gf_pd_log_fields, &options);
    const gf_run run = {.seed = 1, .threads = 1};
    gf_pd_log log;
    gf_pd_analysis analysis;
    gf_pd_fitting fitting = {0};
    gf_error error;
    gsl_set_error_handler_off();
    if (!gf_pd_log_read(&(gf_source){"fuzz", data, size}, NULL, &options, &config, NULL, &log,
                        &error)) {
        REQUIRE_LOCATED(error);
    } else {
        REQUIRE(gf_pd_analyze(&log, NULL, check_step, NULL, &analysis, &error));
        if (log.count == 12 &&
            gf_pd_fit(&log, &config, &(gf_pd_fit_options){1}, &run, &fitting, &error))
            REQUIRE(fitting.accepted == isfinite(fitting.kp.value + fitting.kd.value));
    }
    gf_arena_free(&fitting.arena);
    gf_pd_log_close(&log);
    return 0;
}
