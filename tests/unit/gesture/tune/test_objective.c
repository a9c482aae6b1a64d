/* Probes, which skip most of the log, against whole replays. */
#include "core/math/random.h"
#include "gesture/run/generate.h"
#include "gesture/tune/objective.h"
#include "gesture/units.h"
#include "unit/gesture/script.h"

#include <stdlib.h>

typedef struct {
    GF_ARRAY(gf_gesture_event) events;
    GF_ARRAY(gf_gesture_label) labels;
    gf_random random;
    int64_t hurry_ns; /* taken out of the pauses so far */
    int64_t last_ns;
} session;

/* Shortens the pauses at random, so that neighbouring touches interfere. */
static bool take(void *context, const gf_gesture_event *given)
{
    session *log = context;
    gf_gesture_event event = *given;
    if (event.phase == GF_PHASE_DOWN && gf_random_chance(&log->random, 0.5))
        log->hurry_ns += (event.time_ns - log->last_ns) / 10 * gf_random_below(&log->random, 10);
    log->last_ns = event.time_ns;
    event.time_ns -= log->hurry_ns;
    const double t =
        gf_gesture_seconds(event.time_ns) + gf_random_between(&log->random, -0.01, 0.01);
    for (gf_gesture_kind kind = 0; event.labels >> kind; kind++)
        if (event.labels >> kind & 1 && !GF_PUSH(&log->labels, (gf_gesture_label){t, t, kind}))
            return false;
    return GF_PUSH(&log->events, event);
}

static void compare_probes(gf_gesture_objective *objective, gf_gesture_config *config,
                           double *threshold, gf_random *random)
{
    const double usual = *threshold;
    *threshold = 5 * usual;
    gf_gesture_objective_begin(objective, config);
    for (int i = 0; i < 8; i++) {
        gf_gesture_score parts[GF_SETS];
        *threshold = usual * pow(5, i < 2 ? 1 - 2 * i : gf_random_between(random, -1, 1));
        gf_gesture_objective_score(objective, config, parts);
        ASSERT_NEAR(gf_gesture_objective_probe(objective, config, *threshold).f1,
                    gf_gesture_accuracy_of(&parts[GF_TRAINING_SET], GF_GESTURE_ALL_KINDS).f1, 0);
    }
    ASSERT(!objective->failed, "%s", objective->error.message);
    ASSERT(objective->segments.count > 5 || config->last_finger_taps || config->independent_fingers,
           "the log was hardly cut");
    gf_gesture_objective_end(objective);
    *threshold = usual;
}

TEST(a_probe_scores_as_a_whole_replay_does)
{
    for (int seed = 0; seed < 12; seed++) {
        session log = {.random = gf_random_stream(2, seed)};
        gf_gesture_config config = gf_gesture_defaults();
        config.double_tap = seed % 2 ? GF_DOUBLE_TAP_EXCLUSIVE : GF_DOUBLE_TAP_IMMEDIATE;
        config.fps = seed % 3 ? GF_NONE : 30;
        config.independent_fingers = seed % 4 == 3;
        config.last_finger_taps = seed % 5 == 4;
        const gf_gesture_generator player = {
            {120, NULL, 1, 2, 0.1}, 60, config.double_tap, seed, take, &log};
        gf_error error;
        int64_t faults;
        ASSERT_OK(gf_gesture_generate(&player, &faults, &error));

        gf_gesture_recording recording = {"log", log.events.items, log.events.count,
                                          log.labels.items, log.labels.count};
        gf_gesture_objective objective = {&recording,          1, 0.1, 3, seed % 4 - 1,
                                          GF_GESTURE_ALL_KINDS};
        double *const thresholds[] = {
            &config.tap_slop,        &config.long_press_time,     &config.tap_time,
            &config.double_tap_time, &config.double_tap_distance, &config.flick_speed,
            &config.pinch_slop,      &config.rotate_slop_deg};
        for (size_t i = 0; i < GF_COUNT(thresholds); i++)
            compare_probes(&objective, &config, thresholds[i], &log.random);
        free(log.events.items);
        free(log.labels.items);
    }
}
