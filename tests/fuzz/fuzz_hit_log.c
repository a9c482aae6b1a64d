/* Logs of paddle hits: whatever is read can be fitted, to a law with a finite error, unless the
 * mirror law is only assumed. */
#include "fuzz/support.h"

#include <gamefeel/bounce.h>
#include <gsl/gsl_errno.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static gf_bounce_ranking ranking;
    const gf_bounce_config config = gf_bounce_defaults();
    gf_bounce_log log;
    gf_error error;
    gsl_set_error_handler_off();
    if (!gf_bounce_log_read(&(gf_source){"fuzz", data, size}, NULL, NULL, &log, &error))
        REQUIRE_LOCATED(error);
    else if (gf_bounce_fit(&config, log, NULL, &ranking, &error))
        REQUIRE(isfinite(ranking.candidates->rms_error_deg) ||
                ranking.candidates->config.law == GF_BOUNCE_MIRROR);
    free(log.samples);
    return 0;
}
