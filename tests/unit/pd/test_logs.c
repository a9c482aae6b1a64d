/* `analyze` and `fit` on logs from a naive game loop. */
#include "pd/fit/fit.h"
#include "pd/log/analyze.h"
#include "unit/pd/support.h"

enum { FRAMES = 400 };

static gf_pd_config random_robot(gf_random *random)
{
    gf_pd_config config = robot();
    config.mass = exp(gf_random_between(random, -1, 3));
    config.kp = config.mass * gf_random_between(random, 30, 200);
    config.kd = 2 * sqrt(config.kp * config.mass) * gf_random_between(random, 0.5, 1.1);
    config.force_limit = config.mass * gf_random_between(random, 2000, 4000);
    config.step = gf_random_between(random, 170, 300) * (gf_random_chance(random, 0.5) ? 1 : -1);
    config.fps = gf_random_chance(random, 0.5) ? 60 : 90;
    return config;
}

/* Half a second of hover and then the step, at an offset in time and space. */
static gf_pd_log log_of(const gf_pd_config *config, int frames, double noise, gf_random *random)
{
    double positions[FRAMES];
    naive_step(config, positions, frames);
    const double start = gf_random_between(random, 0, 5000),
                 offset = gf_random_between(random, -1e3, 1e3);
    gf_buffer text = {0};
    gf_buffer_add(&text, "t,position,target\n");
    for (int i = -30; i < frames; i++)
        gf_buffer_printf(&text, "%.6f,%.6f,%.6f\n", start + i / config->fps,
                         offset + positions[i < 0 ? 0 : i] + gf_random_normal(random, noise),
                         offset + (i < 0 ? 0 : config->step));
    gf_pd_log log = log_from(text_source(text.data), config);
    gf_buffer_free(&text);
    return log;
}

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
        ASSERT(seen.verdict == GF_PD_SEEN_OSCILLATES, "period %d: verdict %d", period,
               seen.verdict);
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

static gf_pd_fitting fit(gf_pd_log log, gf_pd_config config)
{
    const gf_run run = gf_default_run();
    config.kp = config.kd = GF_AUTO;
    config.force_limit = GF_NONE;
    config.delay_frames = GF_AUTO_INT;
    config.fps = 60;
    gf_pd_fitting result;
    gf_error error;
    ASSERT_OK(gf_pd_fit(&log, &config, &(gf_pd_fit_options){GF_AUTO_INT}, &run, &result, &error));
    gf_arena_free(&result.arena);
    gf_pd_log_close(&log);
    return result;
}

TEST(fit_finds_the_gains_the_limit_and_the_delay)
{
    for (int trial = 0; trial < 24; trial++) {
        gf_random random = gf_random_stream(2, trial);
        gf_pd_config config = random_robot(&random);
        config.delay_frames = trial % 4; /* some of these shake */
        const gf_pd_fitting found = fit(log_of(&config, 120, 0, &random), config);
        ASSERT(found.delay_frames == config.delay_frames, "trial %d: delay %d", trial,
               found.delay_frames);
        ASSERT_NEAR(found.kp.value / config.kp, 1, 1e-3);
        ASSERT_NEAR(found.kd.value / config.kd, 1, 1e-3);
        ASSERT_NEAR(found.limit.value / config.force_limit, 1, 1e-3);
        ASSERT_NEAR(found.config.fps, config.fps, 0);
    }
}

/* A first frame in which nothing moves can be mimicked by a limit, a load and other gains. */
TEST(fit_finds_a_delay_in_a_log_that_opens_with_the_step)
{
    for (int trial = 0; trial < 8; trial++) {
        gf_random random = gf_random_stream(7, trial);
        gf_pd_config config = random_robot(&random);
        config.kd *= 0.4;
        config.force_limit = trial < 4 ? GF_NONE : 3 * config.force_limit;
        config.delay_frames = 1;
        gf_pd_config game = config;
        game.gravity = trial % 2 ? 0 : game.gravity;
        double positions[100];
        naive_step(&game, positions, GF_COUNT(positions));
        gf_buffer text = {0};
        for (size_t i = 0; i < GF_COUNT(positions); i++)
            gf_buffer_printf(&text, "%.6f %.6f %.6f\n", (double)i / game.fps, positions[i],
                             game.step);
        const gf_pd_fitting found = fit(log_from(text_source(text.data), &config), config);
        ASSERT(found.delay_frames == 1, "trial %d: delay %d", trial, found.delay_frames);
        ASSERT_NEAR(found.kp.value / config.kp, 1, 1e-3);
        ASSERT_NEAR(found.kd.value / config.kd, 1, 1e-3);
        gf_buffer_free(&text);
    }
}

TEST(fit_finds_an_integral_term_behind_a_limit_and_a_delay)
{
    gf_pd_config config = robot();
    config.ki = 80;
    config.kd = 20;
    config.step = 200;
    config.delay_frames = 1;
    gf_random random = gf_random_stream(8, 0);
    const gf_pd_fitting found = fit(log_of(&config, 120, 0, &random), robot());
    ck_assert_int_eq(found.delay_frames, 1);
    ASSERT_NEAR(found.kp.value, config.kp, 0.1);
    ASSERT_NEAR(found.ki.value, config.ki, 0.1);
    ASSERT_NEAR(found.limit.value, config.force_limit, 5);
}

TEST(the_intervals_hold_the_truth_and_are_not_idle)
{
    enum { TRIALS = 40 };
    int held = 0, held_by_a_quarter = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        gf_random random = gf_random_stream(3, trial);
        gf_pd_config config = random_robot(&random);
        config.delay_frames = trial % 2;
        const gf_pd_fitting found =
            fit(log_of(&config, 90, 1e-3 * fabs(config.step), &random), config);
        const gf_pd_estimate estimates[] = {found.kp, found.kd};
        const double truths[] = {config.kp, config.kd};
        for (int i = 0; i < 2; i++) {
            const double miss = fabs(estimates[i].value - truths[i]),
                         reach = fabs((truths[i] > estimates[i].value ? estimates[i].interval.high
                                                                      : estimates[i].interval.low) -
                                      estimates[i].value);
            ASSERT(miss < 0.05 * truths[i], "trial %d: %g for %g", trial, estimates[i].value,
                   truths[i]);
            held += miss <= reach;
            held_by_a_quarter += miss <= reach / 4;
        }
    }
    ck_assert_int_ge(held, 2 * TRIALS * 85 / 100);
    ck_assert_int_le(held_by_a_quarter, 2 * TRIALS * 60 / 100);
}

TEST(what_is_no_pd_loop_is_refused)
{
    const gf_pd_config config = robot();
    for (int kind = 0; kind < 4; kind++) {
        gf_random random = gf_random_stream(4, kind);
        gf_buffer text = {0};
        gf_buffer_add(&text, "t,position,target\n");
        double walk = 0;
        for (int i = 0; i < 200; i++) {
            const double t = i / 60.0, bounce = 100 * fabs(cos(4 * t)) * exp(-t / 3),
                         noise = gf_random_normal(&random, 10);
            walk += noise;
            gf_buffer_printf(&text, "%g,%g,100\n", t, (double[]){bounce, noise, walk, 5}[kind]);
        }
        const gf_pd_fitting found = fit(log_from(text_source(text.data), &config), config);
        ASSERT(!found.accepted && isnan(found.kp.value), "kind %d gives kp %g", kind,
               found.kp.value);
        gf_buffer_free(&text);
    }
}
