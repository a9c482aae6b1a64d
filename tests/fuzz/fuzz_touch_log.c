/* Touch logs of every format, through the recogniser: gestures, or an error that names the file. */
#include "fuzz/support.h"
#include "gesture/read/open.h"
#include "gesture/run/replay.h"

static void check_gesture(void *context, const gf_gesture *gesture)
{
    (void)context;
    REQUIRE(isfinite(gesture->t) && gesture->start <= gesture->t);
    REQUIRE(gesture->fingers >= 1 && gesture->fingers <= GF_GESTURE_MAX_FINGERS);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static gf_gesture_config rules;
    static gf_gesture_log_config config;
    if (rules.tap_time == 0) {
        rules = gf_gesture_defaults();
        config = gf_gesture_log_defaults();
    }
    rules.fps = size % 4 == 0 ? 30 : GF_NONE;
    rules.double_tap = (gf_gesture_double_tap)(size % 3);
    rules.independent_fingers = size % 5 == 0;
    rules.regions = size % 7 == 0 ? "a=0,0,100,100" : NULL;
    rules.swipe_at = (gf_gesture_swipe_at)(size / 2 % 2);

    gf_error error;
    gf_gesture_log_facts facts;
    gf_findings *findings = gf_findings_new();
    gf_gesture_log *log =
        gf_gesture_log_open_untimed(&(gf_source){"fuzz", data, size}, &config, findings, &error);
    if (!log ||
        !gf_gesture_replay(log, &(gf_gesture_replay_plan){&rules, {check_gesture}}, &facts, &error))
        REQUIRE_LOCATED(error);
    gf_gesture_log_close(log);
    gf_findings_free(findings);
    return 0;
}
