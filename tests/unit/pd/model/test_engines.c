/* The model against what the engines really did. */
#include "input/records/records.h"
#include "unit/pd/support.h"

#include <glob.h>

/* Of the pose, and of its rate. */
typedef struct {
    gf_records *records;
    bool turning;
    double largest[2], worst[2];
} comparison;

static double recorded(gf_records *records, const char *name)
{
    double value = 0;
    gf_error error;
    ASSERT_OK(gf_records_number(records, gf_records_find(records, name), &value, &error));
    return value;
}

static bool compare(void *context, const gf_pd_state *state)
{
    static const char *const names[2][2][4] = {{{"x", "y", "z"}, {"vx", "vy", "vz"}},
                                               {{"qx", "qy", "qz", "qw"}, {"wx", "wy", "wz"}}};
    comparison *so_far = context;
    gf_error error;
    ASSERT(gf_records_next(so_far->records, &error) == GF_READ_OK, "too many rows");
    ASSERT_NEAR(state->t, recorded(so_far->records, "t"), 1e-6);
    const gf_vec3 rate = so_far->turning ? state->angular_velocity : state->velocity;
    const gf_quat pose = so_far->turning ? state->rotation : gf_pd_quat_from(state->position, 0);
    const double ours[2][4] = {{pose.x, pose.y, pose.z, pose.w}, {rate.x, rate.y, rate.z}};
    for (int group = 0; group < 2; group++) {
        double same = 0, opposite = 0; /* a quaternion and its negative are one rotation */
        for (int i = 0; i < 4 && names[so_far->turning][group][i]; i++) {
            const double theirs = recorded(so_far->records, names[so_far->turning][group][i]);
            ASSERT(isfinite(ours[group][i]), "not a number");
            so_far->largest[group] = fmax(so_far->largest[group], fabs(theirs));
            same = fmax(same, fabs(ours[group][i] - theirs));
            opposite = fmax(opposite, fabs(ours[group][i] + theirs));
        }
        so_far->worst[group] =
            fmax(so_far->worst[group], so_far->turning && group == 0 ? fmin(same, opposite) : same);
    }
    return true;
}

TEST(a_run_and_an_observer_are_optional)
{
    const gf_pd_config config = robot();
    gf_pd_step_result step;
    gf_pd_stability_result stability;
    gf_error error;
    ASSERT_OK(gf_pd_step(&config, NULL, &step, &error) &&
              gf_pd_stability(&config, NULL, &stability, &error) &&
              gf_pd_simulate(&config, NULL, NULL, NULL, &error));
    ck_assert(step.stable && stability.stable);
}

TEST(every_recorded_run_is_reproduced)
{
    glob_t found;
    ck_assert_int_eq(glob(RUNS "*.json", 0, NULL, &found), 0);
    ck_assert_int_eq(glob(RUNS "*/*.json", GLOB_APPEND, NULL, &found), 0);
    ck_assert_uint_eq(found.gl_pathc, 118 + 41 + 40);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const gf_pd_config config = config_from(found.gl_pathv[i]);
        const gf_run run = gf_default_run();
        const file_name recording = recording_of(found.gl_pathv[i]);
        gf_error error;
        comparison seen = {gf_records_open(&(gf_source){recording.path}, GF_RECORDS_DETECT, &error),
                           isnan(config.kp)};
        ASSERT_OK(seen.records && gf_pd_simulate(&config, &run, compare, &seen, &error));
        ASSERT(gf_records_next(seen.records, &error) == GF_READ_END, "too few rows");
        for (int group = 0; group < 2; group++)
            ASSERT(seen.worst[group] <=
                       (seen.turning || config.controller == GF_PD_DRIVE ? 1e-3 : 1e-4) *
                           seen.largest[group],
                   "%s is off by %g", recording.path, seen.worst[group]);
        gf_records_close(seen.records);
    }
    globfree(&found);
}
