/* Pole matching. */
#include "pd/response/convert.h"
#include "unit/pd/support.h"

TEST(converted_gains_keep_the_continuous_poles)
{
    static const double known[][3] = {
        {60, 81.5937, 20.4456}, {30, 67.2294, 16.9621}, {15, 46.9681, 12.1669}};
    gf_pd_config config = robot();
    config.engine = GF_PD_CONTINUOUS;
    const gf_run run = gf_default_run();
    for (size_t i = 0; i < GF_COUNT(known); i++) {
        gf_pd_conversion result;
        gf_error error;
        const resolved_loop one = resolve_loop(&config);
        ASSERT_OK(gf_pd_convert(&one.model, &one.loop, one.gains,
                                &(gf_pd_convert_options){known[i][0]}, &run, &result, &error));
        ASSERT_NEAR(result.matched.kp, known[i][1], 1e-4);
        ASSERT_NEAR(result.matched.kd, known[i][2], 1e-4);
        ASSERT_NEAR(stability_of(result.config).poles[0].decay_rate, 5, 1e-4);
    }
}
