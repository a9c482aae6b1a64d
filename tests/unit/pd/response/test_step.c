/* Step responses, against exact solutions and a naive game loop. */
#include "input/json/json.h"
#include "pd/response/step.h"
#include "unit/pd/support.h"

static double number_in(const cJSON *object, const char *name)
{
    return cJSON_GetNumberValue(gf_json_member(object, name));
}

TEST(the_continuous_engine_matches_exact_solutions)
{
    gf_json json = {0};
    gf_error error;
    ASSERT_OK(gf_json_load(&(gf_source){"tests/data/pdtune/step_cases.json"}, &json, &error));
    const cJSON *cases = gf_json_member(json.root, "cases");
    ck_assert_int_eq(cJSON_GetArraySize(cases), 16);
    for (const cJSON *one = cases->child; one; one = one->next) {
        gf_pd_config config = gf_pd_default_config();
        config.engine = GF_PD_CONTINUOUS;
        config.gravity = 0;
        config.mass = number_in(one, "mass");
        config.damping = number_in(one, "damping");
        gf_pd_set_gains(
            &config, GF_PD_POSITION,
            (gf_pd_gains){number_in(one, "kp"), number_in(one, "kd"), number_in(one, "ki")});
        const gf_pd_metrics metrics = step_of(config).metrics;
        const char *name = cJSON_GetStringValue(gf_json_member(one, "name"));
        check_close(name, metrics.rise_time, number_in(one, "rise_time"), 1e-3);
        check_close(name, metrics.settling_time, number_in(one, "settling_time"), 1e-3);
        check_close(name, metrics.overshoot_percent, number_in(one, "overshoot_percent"), 1e-3);
        check_close(name, metrics.peak, number_in(one, "peak"), 1e-3);
        check_close(name, metrics.peak_time, number_in(one, "peak_time"), 1e-3);
    }
    gf_json_free(&json);
}

TEST(the_integrals_match_their_closed_forms)
{
    /* The error is (4 exp(-5t) - exp(-20t)) / 3. */
    gf_pd_config config = robot();
    config.engine = GF_PD_CONTINUOUS;
    config.step = 1;
    const gf_pd_metrics metrics = step_of(config).metrics;
    check_close("iae", metrics.iae, (4.0 / 5 - 1.0 / 20) / 3, 1e-4);
    check_close("ise", metrics.ise, (16.0 / 10 - 8.0 / 25 + 1.0 / 40) / 9, 1e-4);
    check_close("itae", metrics.itae, (4.0 / 25 - 1.0 / 400) / 3, 1e-4);
}

TEST(a_derivative_on_the_error_overshoots)
{
    gf_pd_config config = robot();
    config.engine = GF_PD_CONTINUOUS;
    config.force_limit = GF_NONE;
    config.derivative = GF_PD_ON_ERROR;
    const gf_pd_metrics metrics = step_of(config).metrics;
    ASSERT_NEAR(metrics.rise_time, 0.0647, 1e-4);
    ASSERT_NEAR(metrics.overshoot_percent, 9.921, 1e-3);
    ASSERT_NEAR(metrics.settling_time, 0.5625, 1e-4);
}

TEST(the_robot_takes_the_known_numbers_of_frames)
{
    static const struct {
        double fps, settling, overshoot, saturated;
    } known[] = {
        {144, 126, 0, 8}, {60, 54, 0, 4}, {30, 28, 0, 2}, {20, 19, 0, 2}, {15, 16, 0.0367, 1}};
    for (size_t i = 0; i < GF_COUNT(known); i++) {
        gf_pd_config config = robot();
        config.fps = known[i].fps;
        const gf_pd_step_result result = step_of(config);
        const double frames = result.metrics.settling_time * config.fps;
        ASSERT_NEAR(ceil(frames), known[i].settling, 0);
        ASSERT_NEAR(result.metrics.overshoot_percent, known[i].overshoot, 1e-4);
        ASSERT_NEAR(result.saturated_percent / 100 * frames, known[i].saturated, 1e-9);
        ASSERT_NEAR(result.metrics.steady_state_error, 9.8, 1e-12);
    }
}

TEST(verdicts_are_the_first_that_fits)
{
    static const struct {
        double fps, kd, limit;
        gf_pd_verdict verdict;
    } known[] = {{12, 25, 900, GF_PD_FALLS},        {12, 25, 4900, GF_PD_SHAKES},
                 {12, 25, GF_NONE, GF_PD_DIVERGES}, {20, 25, 4900, GF_PD_CHATTERS},
                 {60, 0, 4900, GF_PD_OSCILLATES},   {26, 25, 4900, GF_PD_SETTLES}};
    for (size_t i = 0; i < GF_COUNT(known); i++) {
        gf_pd_config config = robot();
        config.fps = known[i].fps;
        config.kd = known[i].kd;
        config.force_limit = known[i].limit;
        config.step = 1000; /* so large that shaking fits inside the band */
        const gf_pd_step_result result = step_of(config);
        ck_assert_int_eq(result.verdict, known[i].verdict);
        ck_assert(result.stable ==
                  (result.verdict == GF_PD_SETTLES || result.verdict == GF_PD_CHATTERS));
        ck_assert(isnan(result.metrics.settling_time) == !result.stable &&
                  isnan(result.metrics.rise_time) == !result.stable);
    }
}

static double crossing(const double *errors, int before, double level)
{
    return before + (level - errors[before]) / (errors[before + 1] - errors[before]);
}

TEST(metrics_match_a_naive_game_loop)
{
    enum { FRAMES = 20000 };
    static double errors[FRAMES];
    int stable = 0;
    for (int trial = 0; trial < 300; trial++) {
        gf_random random = gf_random_stream(1, trial);
        gf_pd_config config = robot();
        config.kp = gf_random_between(&random, 20, 400);
        config.kd = gf_random_between(&random, 2, 50);
        config.fps = gf_random_between(&random, 20, 144);
        config.step = gf_random_between(&random, -2000, 2000);
        config.delay_frames = gf_random_below(&random, 2);
        const gf_pd_step_result result = step_of(config);
        naive_step(&config, errors, FRAMES);
        int started = 0, risen = 0, outside = 0;
        double peak = -1;
        for (int i = 0; i < FRAMES; i++) {
            errors[i] = (errors[i] + 980 / config.kp) / config.step - 1;
            peak = fmax(peak, errors[i]);
            started = peak < -0.9 ? i : started;
            risen = peak < -0.1 ? i : risen;
            outside = fabs(errors[i]) > 0.02 ? i : outside;
        }
        ASSERT(result.stable || fabs(errors[FRAMES - 1]) + fabs(errors[FRAMES - 2]) > 1e-6,
               "trial %d comes to rest", trial);
        if (!result.stable || outside > FRAMES / 10)
            continue;
        stable++;
        ASSERT_NEAR(result.metrics.rise_time * config.fps,
                    crossing(errors, risen, -0.1) - crossing(errors, started, -0.9), 1e-6);
        ASSERT_NEAR(result.metrics.settling_time * config.fps,
                    crossing(errors, outside, copysign(0.02, errors[outside])), 1e-4);
        ASSERT_NEAR(result.metrics.overshoot_percent, 100 * fmax(0, peak), 1e-4);
    }
    ck_assert_int_gt(stable, 200);
}

TEST(a_step_too_short_to_settle_has_no_settling_time)
{
    gf_pd_config config = robot();
    config.duration = 0.3;
    const gf_pd_step_result result = step_of(config);
    ck_assert(result.stable && isnan(result.metrics.rise_time) &&
              isnan(result.metrics.settling_time));
}

TEST(the_rotation_loop_is_the_textbook_one)
{
    gf_pd_config config = gf_pd_default_config();
    config.engine = GF_PD_CONTINUOUS;
    config.loop = GF_PD_ROTATION;
    config.rotation_kp = 5;
    config.rotation_kd = 1;
    ASSERT_NEAR(step_of(config).metrics.overshoot_percent, 100 * exp(-M_PI),
                1e-3); /* inertia 0.1 */
    config.rotation_mode = GF_PD_ACCELERATION;
    ASSERT_NEAR(step_of(config).metrics.overshoot_percent, 48.64, 0.01);
    ASSERT_NEAR(step_of(config).metrics.settling_time, 7.561, 0.001);
}
