/* The metrics of logs from a naive game loop. */
#include "pd/log/analyze.h"
#include "pd/log/tracking.h"
#include "unit/pd/support.h"

static gf_pd_analysis analysis_of(gf_pd_log log)
{
    gf_pd_analysis seen;
    gf_error error;
    ASSERT_OK(gf_pd_analyze_log(&log, NULL, &seen, &error));
    gf_pd_analysis_free(&seen);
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

/* Of a naive game whose target wanders. */
static gf_pd_analysis analysis_of_play(const gf_pd_config *config, double noise, gf_random *random)
{
    const double dt = 1 / config->fps, pace = gf_random_between(random, 0.7, 1.3);
    double x = 0, v = 0, sum = 0, forces[GF_PD_MAX_DELAY + 1] = {0};
    gf_buffer text = {0};
    gf_buffer_add(&text, "t,position,target\n");
    for (int i = 0; i < 1800; i++) {
        const double t = i * dt * pace,
                     target = 60 * sin(t) + 30 * sin(3.7 * t) + 15 * sin(9.1 * t);
        gf_buffer_printf(&text, "%.6f,%.4f,%.4f\n", i * dt, x + gf_random_normal(random, noise),
                         target);
        memmove(forces, forces + 1, GF_PD_MAX_DELAY * sizeof *forces);
        sum += config->ki * (target - x) * dt;
        forces[config->delay_frames] = config->kp * (target - x) - config->kd * v + sum;
        v += (forces[0] / config->mass - config->gravity) * dt;
        x += v * dt;
    }
    const gf_source source = text_source(text.data);
    gf_pd_analysis seen;
    gf_error error;
    ASSERT_OK(gf_pd_analyze(&source, config, NULL, NULL, &seen, &error));
    gf_pd_analysis_free(&seen);
    gf_buffer_free(&text);
    return seen;
}

TEST(the_response_recovered_from_play_is_that_of_a_step)
{
    for (int trial = 0; trial < 16; trial++) {
        gf_random random = gf_random_stream(9, trial);
        gf_pd_config config = random_robot(&random);
        config.force_limit = GF_NONE;
        config.delay_frames = trial % 3 == 2;
        config.ki = trial % 4 == 1 ? config.kp : 0;
        const gf_pd_analysis seen = analysis_of_play(&config, trial < 8 ? 0 : 0.1, &random);
        ASSERT(seen.recovered.found, "trial %d", trial);
        double truth[2000];
        naive_step(&config, truth, GF_COUNT(truth));
        for (int i = 0; i < GF_PD_RESPONSE_POINTS; i++) {
            const gf_pd_response_point *point = &seen.recovered.points[i];
            const double moved = (truth[lround(point->t * config.fps)] - truth[0]) / config.step;
            const double miss = trial < 8 ? fabs(point->position - moved)
                                          : fmax(point->low - moved, moved - point->high);
            ASSERT(miss < 0.03, "trial %d at %g s: %g for %g", trial, point->t, point->position,
                   moved);
        }
    }
}

TEST(the_lag_of_a_delayed_copy_is_its_delay)
{
    gf_pd_path_point path[500];
    for (int trial = 0; trial < 7; trial++) {
        const double delay = 0.137 * trial - 0.05;
        for (size_t i = 0; i < GF_COUNT(path); i++) {
            const double t = (double)i / 50;
            path[i] =
                (gf_pd_path_point){t, {sin(2 * gf_clamp(t - delay, 0, 9.98)) - 0.3}, {sin(2 * t)}};
        }
        ASSERT_NEAR(gf_pd_lag_of(path, GF_COUNT(path)), delay, 1e-3);
    }
}

TEST(a_ringing_step_has_the_period_and_damping_of_its_closed_form)
{
    const gf_pd_config config = robot();
    for (int trial = 0; trial < 5; trial++) {
        const double ratio = 0.07 * trial - 0.02;
        const double swing = 2 * M_PI / 0.8, decay = ratio * swing / sqrt(1 - ratio * ratio);
        gf_buffer text = {0};
        gf_buffer_add(&text, "t,position,target\n");
        for (int i = 0; i < 102; i++) {
            const double t = i / 60.0;
            gf_buffer_printf(&text, "%.6f,%.6f,1\n", t,
                             1 - exp(-decay * t) *
                                     (cos(swing * t) + decay / swing * sin(swing * t)));
        }
        const gf_pd_analysis seen = analysis_of(log_from(text_source(text.data), &config));
        ASSERT_NEAR(seen.ringing.period, 0.8, 0.002);
        ASSERT_NEAR(seen.ringing.damping_ratio, ratio, 0.002);
        ASSERT_NEAR(seen.ringing.target_overshoot_percent,
                    100 * exp(-decay * (ratio < 0 ? 1.2 : 0.4)), 0.2);
        gf_buffer_free(&text);
    }
}
