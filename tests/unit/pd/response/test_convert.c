/* Pole matching. */
#include "unit/pd/support.h"

TEST(converted_gains_keep_the_continuous_poles)
{
    static const double known[][3] = {
        {60, 81.5937, 20.4456}, {30, 67.2294, 16.9621}, {15, 46.9681, 12.1669}};
    gf_pd_config config = robot();
    config.engine = GF_PD_CONTINUOUS;
    for (size_t i = 0; i < GF_COUNT(known); i++) {
        gf_pd_conversion result;
        gf_error error;
        gf_pd_convert_options options = gf_pd_default_convert_options();
        options.to_fps = known[i][0];
        ASSERT_OK(gf_pd_convert(&config, &options, NULL, &result, &error));
        ASSERT_NEAR(result.matched.kp, known[i][1], 1e-4);
        ASSERT_NEAR(result.matched.kd, known[i][2], 1e-4);
        ASSERT_NEAR(stability_of(result.config).poles[0].decay_rate, 5, 1e-4);
    }
}
