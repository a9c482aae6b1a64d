/* Steady-state error. */
#include "unit/pd/support.h"

TEST(steady_errors_in_closed_form_match_their_simulations)
{
    int compared = 0;
    for (int trial = 0; trial < 150; trial++) {
        gf_random random = gf_random_stream(3, trial);
        const gf_pd_config config = random_loop(&random);
        gf_pd_loads loads = gf_pd_default_loads();
        loads.wind = config.mass * gf_random_between(&random, 0, 3);
        loads.target_speed = gf_random_between(&random, 0, 1);
        gf_pd_steady_result result;
        gf_error error;
        ASSERT_OK(gf_pd_steady_state(&config, &loads, NULL, &result, &error));
        for (int cause = 0; result.stable && cause < GF_PD_CAUSES; cause++, compared++)
            ASSERT(fabs(result.errors[cause] - result.simulated[cause]) <
                       1e-4 + 2e-3 * fabs(result.errors[cause]),
                   "trial %d, cause %d: %g against %g", trial, cause, result.errors[cause],
                   result.simulated[cause]);
    }
    ck_assert_int_gt(compared, 250);
}
