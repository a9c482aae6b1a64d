/* Taps, and pairing them. Each tap belongs to at most one double tap. */
#include "gesture/recognize/explain.h"
#include "gesture/recognize/machine.h"

static bool passes(const gf_gesture_machine *m, gf_gesture_test test)
{
    const double tolerance = GF_GESTURE_EPSILON / 2; /* under the nanosecond that times differ by */
    return test.measured <= test.limit + (m->config.strict_limits ? -tolerance : tolerance);
}

/* Of two tests that must both pass: one that failed, else the narrower. */
static gf_gesture_test decisive(const gf_gesture_machine *m, gf_gesture_test a, gf_gesture_test b)
{
    if (passes(m, a) != passes(m, b))
        return passes(m, a) ? b : a;
    if (passes(m, a))
        return gf_gesture_narrower(a, b);
    return gf_gesture_relative_margin(b) > gf_gesture_relative_margin(a) ? b : a;
}

void gf_gesture_taps_release_held(gf_gesture_machine *m)
{
    gf_gesture_first_tap *first = &m->first_tap;
    first->due_ns = GF_NEVER;
    if (!first->held_back)
        return;
    first->held_back = false;
    first->followed = false;
    first->tap.t = gf_gesture_seconds(m->clock->now_ns);
    gf_gesture_emit_and_dispatch(m, &first->tap);
}

void gf_gesture_taps_give_up(gf_gesture_machine *m)
{
    gf_gesture_taps_release_held(m);
    m->first_tap.present = false;
}

static gf_gesture_test test_pairing(const gf_gesture_machine *m, int64_t from_ns, gf_vec2 from,
                                    gf_vec2 to)
{
    return decisive(m,
                    (gf_gesture_test){"double_tap_time", gf_gesture_seconds_since(m, from_ns),
                                      m->config.double_tap_time},
                    (gf_gesture_test){"double_tap_distance", gf_gesture_distance(from, to),
                                      m->config.double_tap_distance});
}

static void announce_double_tap(gf_gesture_machine *m, gf_vec2 at)
{
    gf_gesture_first_tap *first = &m->first_tap;
    gf_gesture pair = gf_gesture_make(m, GF_GESTURE_DOUBLE_TAP, first->down_ns, 1, at);
    pair.decided_by = first->pairing;
    first->held_back = false;
    gf_gesture_taps_give_up(m);
    m->touch.recognized = true;
    gf_gesture_emit_and_dispatch(m, &pair);
}

void gf_gesture_taps_press(gf_gesture_machine *m)
{
    const gf_gesture_config *config = &m->config;
    gf_gesture_first_tap *first = &m->first_tap;
    first->consumed = first->followed = false;
    if (!first->present)
        return;
    if (gf_gesture_seconds_since(m, first->up_ns) < config->double_tap_min_gap ||
        gf_gesture_seconds_since(m, first->down_ns) < config->double_tap_min_period) {
        gf_gesture_taps_give_up(m);
        return;
    }
    if (config->double_tap_interval == GF_UP_TO_UP) { /* nothing is known until it lifts */
        first->followed = true;
        return;
    }

    const int64_t from_ns =
        config->double_tap_interval == GF_UP_TO_DOWN ? first->up_ns : first->down_ns;
    first->pairing = test_pairing(m, from_ns, first->down_at, m->touch.origin);
    first->followed = passes(m, first->pairing);
    if (!first->followed) {
        gf_gesture_taps_release_held(m);
    } else if (config->double_tap_on_down) {
        announce_double_tap(m, m->touch.origin);
        first->consumed = true;
    } else if (first->held_back) {
        first->due_ns = gf_gesture_deadline(m->clock, m->clock->now_ns, config->tap_time);
    }
}

bool gf_gesture_taps_own_touch(const gf_gesture_machine *m)
{
    return m->first_tap.consumed && m->config.double_tap_takes_touch && m->touch.max_fingers == 1;
}

static void await_partner(gf_gesture_machine *m, const gf_gesture *tap)
{
    const gf_gesture_config *config = &m->config;
    gf_gesture_first_tap *first = &m->first_tap;
    *first = (gf_gesture_first_tap){
        .present = true,
        .held_back = config->double_tap == GF_DOUBLE_TAP_EXCLUSIVE,
        .down_ns = m->touch.start_ns,
        .up_ns = m->clock->now_ns,
        .due_ns = GF_NEVER,
        .down_at = m->touch.origin,
        .tap = *tap,
    };
    if (first->held_back) {
        const int64_t from_ns =
            config->double_tap_interval == GF_DOWN_TO_DOWN ? first->down_ns : first->up_ns;
        const int64_t due_ns = gf_gesture_deadline(m->clock, from_ns, config->double_tap_time);
        first->due_ns = due_ns > m->clock->now_ns ? due_ns : m->clock->now_ns;
    }
}

static void pair_or_keep(gf_gesture_machine *m, const gf_gesture *tap)
{
    gf_gesture_first_tap *first = &m->first_tap;
    if (first->present && m->config.double_tap_interval == GF_UP_TO_UP)
        first->pairing = test_pairing(m, first->up_ns, first->tap.at, tap->at);
    const bool paired = first->present && first->followed && passes(m, first->pairing);
    if (first->present && !passes(m, first->pairing))
        gf_gesture_report_near_miss(m->findings, tap, first->pairing);
    if (!paired)
        gf_gesture_taps_give_up(m);

    if (m->config.double_tap != GF_DOUBLE_TAP_EXCLUSIVE)
        gf_gesture_emit_and_dispatch(m, tap);
    if (paired)
        announce_double_tap(m, tap->at);
    else if (!first->consumed && m->config.double_tap != GF_DOUBLE_TAP_OFF)
        await_partner(m, tap);
}

/* A hold that was too long for a tap may be nearer to having been a long press. */
static void explain_failure(gf_gesture_machine *m, gf_gesture_test failed, bool in_time)
{
    gf_gesture_touch *touch = &m->touch;
    const gf_gesture_test hold = {"long_press_time", failed.measured, m->config.long_press_time};
    touch->failed = failed;
    if (in_time)
        touch->reason = GF_REASON_MOVED_TOO_FAR;
    else if (touch->reason != GF_REASON_OUTSIDE_REGION || hold.measured < hold.limit)
        touch->reason = GF_REASON_HELD_TOO_LONG;
    if (!in_time && touch->max_fingers == 1 && hold.measured < hold.limit && m->findings) {
        const gf_gesture lost =
            gf_gesture_make(m, GF_GESTURE_UNRECOGNIZED, touch->start_ns, 1, m->lifted.at);
        gf_gesture_report_near_miss(m->findings, &lost, hold);
    }
}

void gf_gesture_taps_classify(gf_gesture_machine *m, gf_gesture_kind kind, double max_distance)
{
    const gf_gesture_test time = {"tap_time", gf_gesture_seconds_since(m, m->touch.start_ns),
                                  m->config.tap_time};
    const gf_gesture_test slop = {"tap_slop", max_distance, m->config.tap_slop};
    if (!passes(m, time) || !passes(m, slop)) {
        explain_failure(m, passes(m, time) ? slop : time, passes(m, time));
        gf_gesture_taps_give_up(m);
        return;
    }

    const bool alone = kind == GF_GESTURE_TAP;
    gf_gesture tap = gf_gesture_make(m, kind, m->touch.start_ns, alone ? 1 : 2,
                                     alone ? m->lifted.at : m->group.centre);
    tap.decided_by = gf_gesture_narrower(slop, time);
    m->touch.recognized = true;
    if (alone)
        pair_or_keep(m, &tap);
    else
        gf_gesture_emit_and_dispatch(m, &tap);
}
