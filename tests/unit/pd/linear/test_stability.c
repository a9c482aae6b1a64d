/* Poles, margins and rate limits, against known values and one another. */
#include "unit/pd/support.h"

TEST(margins_and_poles_match_the_known_ones)
{
    static const struct {
        double fps;
        int substeps, delay;
        double modulus, gain_margin, phase_margin_deg, delay_margin_ms;
    } known[] = {
        {144, 1, 0, 0.966793, 11.362192, 76.1795, 51.7809},
        {60, 1, 0, 0.924764, 4.645161, 69.2003, 45.9004},
        {30, 1, 0, 0.862267, 2.25, 56.2799, 35.2520},
        {20, 1, 0, 0.809017, 1.454545, 40.8834, 23.4003},
        {15, 1, 0, 0.873940, 1.058824, 16.7253, 7.8580},
        {12, 1, 0, 1.5, 0.822857, GF_NULL, GF_NULL},
        {60, 4, 0, 0.921973, 4.760331, 69.0878, 46.9299},
        {15, 4, 0, 0.735430, 1.161290, 25.9733, 14.4978},
        {144, 1, 1, 0.967110, 5.6, 65.9629, 44.8364},
        {60, 1, 1, 0.926129, 2.24, 44.0733, 29.2337},
        {30, 1, 1, 0.981040, 1.04, 3.0631, 1.9186},
        {20, 1, 1, 1.238686, 0.64, -46.4733, GF_NULL},
    };
    for (size_t i = 0; i < GF_COUNT(known); i++) {
        gf_pd_config config = robot();
        config.fps = known[i].fps;
        config.substeps = known[i].substeps;
        config.delay_frames = known[i].delay;
        const gf_pd_stability_result result = stability_of(config);
        ASSERT_NEAR(result.poles[0].modulus, known[i].modulus, 1e-6);
        ASSERT_NEAR(result.margins.gain_margin, known[i].gain_margin, 1e-6);
        ASSERT_NEAR(gf_or_default(result.margins.phase_margin_deg, -1),
                    gf_or_default(known[i].phase_margin_deg, -1), 1e-4);
        ASSERT_NEAR(gf_or_default(1000 * result.margins.delay_margin, -1),
                    gf_or_default(known[i].delay_margin_ms, -1), 1e-4);
    }
}

TEST(the_continuous_loop_has_no_gain_margin)
{
    gf_pd_config config = robot();
    config.engine = GF_PD_CONTINUOUS;
    const gf_pd_stability_result result = stability_of(config);
    ASSERT_NEAR(result.poles[0].real, -5, 1e-9);
    ASSERT_NEAR(result.poles[1].real, -20, 1e-9);
    ASSERT_NEAR(result.margins.phase_margin_deg, 81.0193, 1e-4);
    ck_assert(!isfinite(result.margins.gain_margin));
}

TEST(thresholds_match_the_known_ones)
{
    static const struct {
        int substeps;
        double chatters, diverges, delayed;
    } known[] = {{1, 25, 14.253905297, 29},
                 {2, 23.956439237, 13.430703308, 28.262148218},
                 {8, 23.106601718, 12.745190528, 27.689853915}};
    for (size_t i = 0; i < GF_COUNT(known); i++) {
        gf_pd_config config = robot();
        config.substeps = known[i].substeps;
        ASSERT_NEAR(stability_of(config).chatter_below_fps, known[i].chatters, 1e-6);
        ASSERT_NEAR(stability_of(config).diverge_below_fps, known[i].diverges, 1e-6);
        config.delay_frames = 1;
        ASSERT_NEAR(stability_of(config).diverge_below_fps, known[i].delayed, 1e-6);
    }
}

TEST(stability_follows_jurys_conditions)
{
    for (int trial = 0; trial < 5000; trial++) {
        gf_random random = gf_random_stream(1, trial);
        const double a = gf_random_between(&random, 0.001, 2),
                     b = gf_random_between(&random, 0.001, 2.2);
        const int kind = trial % 3, n = kind == 2 ? 1 : 1 + gf_random_below(&random, 8);
        const double i = kind == 2 ? gf_random_unit(&random) : 0, q = b - a * (n - 1) / (2 * n);
        gf_pd_config config = gf_pd_default_config();
        config.fps = 10;
        config.substeps = n;
        config.delay_frames = kind == 1;
        gf_pd_set_gains(&config, GF_PD_POSITION, (gf_pd_gains){100 * a, 10 * b, 1000 * i});
        gf_pd_model model;
        gf_pd_loop loop;
        gf_pd_gains gains;
        gf_error error;
        ASSERT_OK(gf_pd_loop_from_config(&config, 1, &model, &loop, &gains, &error));
        const bool stable = kind == 0   ? q > 0 && 2 * b + a / n < 4
                            : kind == 1 ? a < q * (1 - q)
                                        : b < 2 && 2 * a + 4 * b + i < 8 && i * (1 - b) < a * b;
        ASSERT((gf_pd_test_roots(&loop, gains).trend == GF_PD_DECAYS) == stable, "trial %d", trial);
    }
}

TEST(sign_tests_agree_with_the_poles_and_the_gain_margin)
{
    for (int trial = 0; trial < 3000; trial++) {
        gf_random random = gf_random_stream(2, trial);
        const gf_pd_config config = random_loop(&random);
        gf_pd_model model;
        gf_pd_loop loop;
        gf_pd_gains gains;
        gf_error error;
        ASSERT_OK(gf_pd_loop_from_config(&config, 1, &model, &loop, &gains, &error));
        gf_pd_pole poles[GF_PD_MAX_POLES];
        bool negative = false;
        for (int i = gf_pd_poles_of(&loop, gains, poles); i-- > 0;)
            negative |= poles[i].imaginary == 0 && poles[i].real < 0;
        const gf_pd_root_test test = gf_pd_test_roots(&loop, gains);
        ASSERT((test.trend == GF_PD_DECAYS) == (poles[0].modulus < 1), "trial %d", trial);
        if (test.trend != GF_PD_DECAYS)
            continue;
        ASSERT(test.chatters == negative, "trial %d", trial);
        const double margin = gf_pd_margins_of(&loop, gains).gain_margin;
        for (int side = -1; side <= 1; side += 2) {
            const double factor = margin * (1 + side * 1e-4);
            const gf_pd_gains raised = {gains.kp * factor, gains.kd * factor, gains.ki * factor};
            ASSERT((gf_pd_test_roots(&loop, raised).trend == GF_PD_DECAYS) == (side < 0),
                   "trial %d: margin %g", trial, margin);
        }
    }
}

TEST(substepping_helps_a_damped_loop_and_harms_a_lively_one)
{
    gf_pd_config config = robot();
    ck_assert_int_eq(stability_of(config).substepping_helps, GF_YES);
    config.kd = 1;
    ck_assert_int_eq(stability_of(config).substepping_helps, GF_NO);
    config.fps = 20;
    ck_assert(stability_of(config).stable);
    config.substeps = 3;
    ck_assert(!stability_of(config).stable);
}
