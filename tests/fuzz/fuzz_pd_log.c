/* Traces of a body: whatever is read can be analysed, and a short one fitted. */
#include "fuzz/support.h"
#include "pd/fit/fit.h"
#include "pd/log/analyze.h"

#include <gsl/gsl_errno.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gf_pd_config config = gf_pd_default_config();
    config.delay_frames = 1;
    const gf_source source = {"fuzz", data, size};
    const gf_run run = {.seed = 1, .threads = 1};
    gf_pd_analysis analysis;
    gf_pd_fitting fitting = {0};
    gf_error error;
    gsl_set_error_handler_off();
    if (!gf_pd_analyze(&source, &config, NULL, &run, &analysis, &error)) {
        REQUIRE_LOCATED(error);
    } else {
        for (const gf_pd_logged_step *step = analysis.each_step;
             step && step < analysis.each_step + analysis.steps; step++)
            REQUIRE(step->end >= step->t && !(step->metrics.settling_time < 0));
        if (analysis.samples <= 16 && gf_pd_fit(&source, &config, NULL, &run, &fitting, &error))
            REQUIRE(fitting.accepted == isfinite(fitting.kp.value + fitting.kd.value));
    }
    gf_pd_fitting_free(&fitting);
    gf_pd_analysis_free(&analysis);
    return 0;
}
