/* Fits of what six engines really did. */
#include "pd/fit/fit.h"
#include "unit/pd/support.h"

#include <glob.h>

static gf_pd_fitting fit(gf_source source, const gf_pd_config *config)
{
    gf_pd_fitting result;
    gf_error error;
    ASSERT_OK(gf_pd_fit(&source, config, NULL, NULL, &result, &error));
    gf_pd_fitting_free(&result);
    return result;
}

static void check_fit(const char *path, double noise, double tolerance)
{
    const gf_pd_config truth = config_from(path);
    const gf_pd_loop_kind loop = isnan(truth.kp) ? GF_PD_ROTATION : GF_PD_POSITION;
    const gf_pd_gains gains = gf_pd_gains_of(&truth, loop, 1);
    gf_pd_config given = truth;
    gf_pd_set_gains(&given, loop, (gf_pd_gains){GF_AUTO, GF_AUTO, 0});
    given.force_limit = GF_NONE;

    const file_name recording = recording_of(path);
    gf_buffer noisy = {0};
    if (noise > 0) {
        gf_pd_log log = log_from((gf_source){recording.path}, &truth);
        gf_random random = gf_random_stream(1, 0);
        gf_buffer_add(&noisy, "t,position,target\n");
        for (int64_t i = 0; i < log.count; i++) {
            const gf_pd_sample *sample = gf_pd_log_at(&log, i);
            gf_buffer_printf(&noisy, "%.9g,%.9g,%g\n", sample->t,
                             sample->position[2] +
                                 gf_random_normal(&random, noise * truth.target.z),
                             truth.target.z);
        }
        gf_pd_log_close(&log);
    }
    const gf_pd_fitting found = fit((gf_source){recording.path, noisy.data, noisy.size}, &given);
    ASSERT(fabs(found.kp.value / gains.kp - 1) < tolerance &&
               fabs(found.kd.value / gains.kd - 1) < tolerance && found.delay_frames == 0,
           "%s gives kp %g, kd %g, delay %d", path, found.kp.value, found.kd.value,
           found.delay_frames);
    /* Noise can hide a limit that acts in one frame. */
    if (isfinite(truth.force_limit) && !(noise > 0 && isnan(found.limit.value)))
        ASSERT(fabs(found.limit.value / truth.force_limit - 1) <= tolerance,
               "%s gives the limit %g", path, found.limit.value);
    gf_buffer_free(&noisy);
}

static void check_fits(const char *pattern, double noise, double tolerance)
{
    glob_t found;
    ck_assert_int_eq(glob(pattern, GLOB_BRACE, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++)
        check_fit(found.gl_pathv[i], noise, tolerance);
    globfree(&found);
}

TEST(fit_recovers_the_gains_of_recorded_moves)
{
    check_fits(RUNS "*-{pos-01,pos-02,pos-04,pos-05,pos-09,pos-10,pos-14,held-*}.json", 0, 1e-3);
}

TEST(fit_recovers_the_gains_of_recorded_turns)
{
    check_fits(RUNS "{bullet,godot,physx}-rot-{04,07}.json", 0, 1e-3);
}

TEST(fit_recovers_them_through_noise)
{
    check_fits(RUNS "*-pos-{01,02,04,09}.json", 1e-3, 0.05);
}

TEST(a_force_that_never_leaves_its_limit_shows_the_limit_alone)
{
    const gf_pd_config config = config_from(RUNS "bullet-pos-11.json");
    const gf_pd_fitting found = fit((gf_source){RUNS "bullet-pos-11.csv.gz"}, &config);
    ck_assert(!found.accepted && isnan(found.kp.value) && isnan(found.kd.value));
    ASSERT_NEAR(found.limit.value, 20, 0.01);
}
