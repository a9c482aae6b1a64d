/* Fits of logs from a naive game loop. */
#include "pd/fit/fit.h"
#include "unit/pd/support.h"

static bool other_load; /* whether the last fit warned of one */

static gf_pd_fitting fit_text(const char *text, gf_pd_config config)
{
    config.kp = config.kd = GF_AUTO;
    config.force_limit = GF_NONE;
    config.delay_frames = GF_AUTO_INT;
    config.fps = 60;
    const gf_source source = text_source(text);
    gf_pd_fitting result;
    gf_error error;
    gf_run run = gf_default_run();
    run.findings = gf_findings_new();
    ASSERT_OK(gf_pd_fit(&source, &config, NULL, &run, &result, &error));
    other_load = gf_findings_count(run.findings, "other-load") > 0;
    gf_findings_free(run.findings);
    gf_pd_fitting_free(&result);
    return result;
}

static gf_pd_fitting fit(gf_pd_log log, gf_pd_config config)
{
    gf_buffer text = {0};
    for (int64_t i = 0; i < log.count; i++) {
        const gf_pd_sample *sample = gf_pd_log_at(&log, i);
        gf_buffer_printf(&text, "%.6f %.6f %.6f\n", sample->t, sample->position[0],
                         sample->target[0]);
    }
    const gf_pd_fitting result = fit_text(gf_buffer_text(&text), config);
    gf_buffer_free(&text);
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
        const gf_pd_fitting found = fit_text(gf_buffer_text(&text), config);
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
    int held = 0, held_by_a_quarter = 0, refused = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        gf_random random = gf_random_stream(3, trial);
        gf_pd_config config = random_robot(&random);
        config.delay_frames = trial % 2;
        const gf_pd_fitting found =
            fit(log_of(&config, 90, 1e-3 * fabs(config.step), &random), config);
        const gf_estimate estimates[] = {found.kp, found.kd};
        const double truths[] = {config.kp, config.kd};
        const bool stands = found.accepted && !other_load; /* some hardly leave their limit */
        refused += !stands;
        for (int i = 0; stands && i < 2; i++) {
            const double miss = fabs(estimates[i].value - truths[i]),
                         reach = fabs((truths[i] > estimates[i].value ? estimates[i].high
                                                                      : estimates[i].low) -
                                      estimates[i].value);
            ASSERT(miss < fmax(0.05 * truths[i], 1.5 * reach), "trial %d: %g for %g", trial,
                   estimates[i].value, truths[i]);
            held += miss <= reach;
            held_by_a_quarter += miss <= reach / 4;
        }
    }
    ck_assert_int_le(refused, TRIALS / 10);
    ck_assert_int_ge(held, 2 * (TRIALS - refused) * 90 / 100);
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
            const double t = i / 60.0, bounce = 490 * fmod(t, 0.9) * (0.9 - fmod(t, 0.9)),
                         noise = gf_random_normal(&random, 10);
            walk += noise;
            gf_buffer_printf(&text, "%g,%g,100\n", t, (double[]){bounce, noise, walk, 5}[kind]);
        }
        const gf_pd_fitting found = fit_text(gf_buffer_text(&text), config);
        ASSERT(!found.accepted && isnan(found.kp.value), "kind %d gives kp %g", kind,
               found.kp.value);
        gf_buffer_free(&text);
    }
}
