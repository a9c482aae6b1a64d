/* The metrics of logs from a naive game loop. */
#include "pd/log/analyze.h"
#include "unit/pd/support.h"

static bool ignore(void *context, const gf_pd_logged_step *step)
{
    return true;
}

static gf_pd_analysis analysis_of(gf_pd_log log)
{
    gf_pd_analysis seen;
    gf_error error;
    ASSERT_OK(gf_pd_analyze(&log, NULL, ignore, NULL, &seen, &error));
    gf_pd_log_close(&log);
    return seen;
}

TEST(a_logged_step_has_the_metrics_of_the_simulated_one)
{
    for (int trial = 0; trial < 100; trial++) {
        gf_random random = gf_random_stream(1, trial);
        const gf_pd_config config = random_robot(&random);
        const gf_pd_metrics truth = step_of(config).metrics;
        gf_pd_log log = log_of(&config, FRAMES, 0, &random);
        log.has_target = trial % 2;
        const gf_pd_analysis seen = analysis_of(log);
        ASSERT(seen.steps == 1 && seen.stable, "trial %d has %d steps", trial, (int)seen.steps);
        ASSERT_NEAR(seen.metrics.rise_time, truth.rise_time, 1e-3);
        ASSERT_NEAR(seen.metrics.settling_time, truth.settling_time, 2e-3);
        ASSERT_NEAR(seen.metrics.overshoot_percent, truth.overshoot_percent, 0.01);
        if (log.has_target)
            ASSERT_NEAR(seen.metrics.steady_state_error, truth.steady_state_error, 0.01);
    }
}

TEST(noise_neither_splits_a_step_nor_moves_its_metrics)
{
    for (int trial = 0; trial < 60; trial++) {
        gf_random random = gf_random_stream(5, trial);
        gf_pd_config config = random_robot(&random);
        config.kd *= trial % 3 ? 1 : 0.6;
        config.force_limit *= 2;
        config.fps = 100;
        const gf_pd_metrics truth = step_of(config).metrics;
        gf_pd_log log = log_of(&config, FRAMES, 0.005 * fabs(config.step), &random);
        log.has_target = false;
        const gf_pd_analysis seen = analysis_of(log);
        ASSERT(seen.steps == 1 && seen.stable, "trial %d has %d steps", trial, (int)seen.steps);
        ASSERT_NEAR(seen.metrics.rise_time / truth.rise_time, 1, 0.07);
        ASSERT_NEAR(seen.metrics.overshoot_percent, truth.overshoot_percent, 1.2);
    }
}

TEST(a_small_shake_is_not_smoothed_away_as_noise)
{
    const gf_pd_config config = robot();
    for (int period = 2; period <= 8; period++) {
        gf_buffer text = {0};
        gf_buffer_add(&text, "t,position,target\n");
        for (int i = 0; i < 300; i++)
            gf_buffer_printf(&text, "%g,%g,100\n", i / 60.0,
                             (100 + 3 * cos(2 * M_PI * i / period)) * (1 - exp(-i / 10.0)));
        const gf_pd_analysis seen = analysis_of(log_from(text_source(text.data), &config));
        ASSERT(seen.verdict == GF_PD_LOG_OSCILLATES, "period %d: verdict %d", period, seen.verdict);
        gf_buffer_free(&text);
    }
}

TEST(a_log_that_ends_soon_after_settling_has_the_true_rest_and_one_that_ends_before_has_none)
{
    for (int trial = 0; trial < 60; trial++) {
        gf_random random = gf_random_stream(6, trial);
        gf_pd_config config = random_robot(&random);
        config.force_limit = GF_NONE;
        const gf_pd_metrics truth = step_of(config).metrics;
        const double frames = truth.settling_time * config.fps;
        const gf_pd_analysis seen = analysis_of(log_of(&config, (int)(1.4 * frames), 0, &random));
        ASSERT(seen.stable, "trial %d", trial);
        ASSERT_NEAR(seen.metrics.settling_time / truth.settling_time, 1, 0.01);
        ASSERT_NEAR(seen.metrics.steady_state_error, truth.steady_state_error, 0.2);
        ASSERT(!analysis_of(log_of(&config, (int)(0.7 * frames), 0, &random)).stable, "trial %d",
               trial);
    }
}

TEST(a_log_in_a_temporary_file_reads_back_in_any_order)
{
    enum { SAMPLES = 30000 };
    gf_pd_log log = {.name = "long"};
    gf_error error;
    for (int i = 0; i < SAMPLES; i++)
        if (!gf_pd_log_append(&log, &(gf_pd_sample){.t = i}, &error))
            ck_abort();
    for (int i = 0; i < 200; i++) {
        const int index = SAMPLES - 1 - i * 4999 % SAMPLES;
        ASSERT_NEAR(gf_pd_log_at(&log, index)->t, index, 0);
    }
    ASSERT_OK(gf_pd_log_check(&log, &error));
    gf_pd_log_close(&log);
}
