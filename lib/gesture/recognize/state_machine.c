/* The state machine. A handler does what its input calls for, and returns the next state. */
#include "gesture/recognize/explain.h"
#include "gesture/recognize/machine.h"

#include <assert.h>

typedef gf_gesture_state handler(gf_gesture_machine *m);

static gf_gesture_state spent(gf_gesture_machine *m)
{
    return m->count > 0 ? GF_STATE_SPENT : GF_STATE_IDLE;
}

static gf_gesture_state abandon(gf_gesture_machine *m, gf_gesture_reason reason)
{
    gf_gesture_taps_give_up(m);
    m->touch.reason = reason;
    m->touch.failed = (gf_gesture_test){NULL, GF_NULL, GF_NULL};
    m->touch.may_tap = false;
    return spent(m);
}

static gf_gesture_state cancel(gf_gesture_machine *m)
{
    return abandon(m, GF_REASON_CANCELLED);
}

static gf_gesture_state lose(gf_gesture_machine *m)
{
    return abandon(m, GF_REASON_NEVER_RELEASED);
}

static gf_gesture_state start_swiping(gf_gesture_machine *m)
{
    gf_gesture_taps_give_up(m);
    m->touch.may_tap = false;
    m->fingers[0].credited = true;
    m->stroke.swiping_since_ns = m->clock->now_ns;
    gf_gesture_stroke_steer(m);
    return GF_STATE_SWIPING;
}

static gf_gesture_state form_group(gf_gesture_machine *m, int64_t start_ns)
{
    gf_gesture_group_begin(m, start_ns);
    return m->count == 2 ? GF_STATE_TWO : GF_STATE_MANY;
}

/* When a group begins: with its first finger, unless that has been down for some time. */
static int64_t chord_start(const gf_gesture_machine *m, int64_t first_ns)
{
    return gf_gesture_seconds_since(m, first_ns) < m->config.chord_time ? first_ns
                                                                        : m->clock->now_ns;
}

/* ---- Idle */

static gf_gesture_state idle_press(gf_gesture_machine *m)
{
    m->touch = (gf_gesture_touch){
        .start_ns = m->clock->now_ns,
        .origin = m->fingers[0].at,
        .max_fingers = 1,
        .may_tap = true,
        .reason = GF_REASON_TOO_MANY_FINGERS,
        .failed = {NULL, GF_NULL, GF_NULL},
    };
    gf_gesture_stroke_begin(m);
    gf_gesture_stroke_arm_hold(m);
    gf_gesture_taps_press(m);
    return GF_STATE_PRESSED;
}

/* ---- Pressed */

static gf_gesture_state pressed_press(gf_gesture_machine *m)
{
    if (!m->config.last_finger_taps)
        gf_gesture_taps_give_up(m);
    const gf_gesture_state next = form_group(m, chord_start(m, m->stroke.start_ns));
    m->group.follows_stroke = true;
    return next;
}

static gf_gesture_state pressed_move(gf_gesture_machine *m)
{
    gf_gesture_stroke_follow(m);
    return gf_gesture_stroke_is_swipe(m, GF_NOT_RELEASED) ? start_swiping(m) : GF_STATE_PRESSED;
}

static gf_gesture_state pressed_release(gf_gesture_machine *m)
{
    if (gf_gesture_stroke_is_swipe(m, GF_RELEASED)) {
        gf_gesture_taps_give_up(m);
        gf_gesture_stroke_report_swipe(m, GF_RELEASED);
    } else if (!gf_gesture_taps_own_touch(m)) {
        gf_gesture_taps_classify(m, GF_GESTURE_TAP, gf_gesture_stroke_drift(m));
    }
    return GF_STATE_IDLE;
}

static gf_gesture_state pressed_hold(gf_gesture_machine *m)
{
    gf_gesture_taps_give_up(m);
    m->touch.may_tap = false;
    m->fingers[0].credited = true;
    gf_gesture_stroke_fire_hold(m);
    return GF_STATE_HELD;
}

/* ---- Held */

static gf_gesture_state held_press(gf_gesture_machine *m)
{
    gf_gesture_stroke_report_hold(m);
    return form_group(m, m->clock->now_ns);
}

static gf_gesture_state held_move(gf_gesture_machine *m)
{
    gf_gesture_stroke_follow(m);
    if (!m->config.swipe_after_long_press || !gf_gesture_stroke_is_swipe(m, GF_NOT_RELEASED))
        return GF_STATE_HELD;
    gf_gesture_stroke_report_hold(m);
    return start_swiping(m);
}

static gf_gesture_state held_release(gf_gesture_machine *m)
{
    gf_gesture_stroke_report_hold(m);
    if (m->config.swipe_after_long_press && gf_gesture_stroke_is_swipe(m, GF_RELEASED))
        gf_gesture_stroke_report_swipe(m, GF_RELEASED);
    return GF_STATE_IDLE;
}

static gf_gesture_state held_end(gf_gesture_machine *m)
{
    gf_gesture_stroke_report_hold(m);
    return GF_STATE_IDLE;
}

/* ---- Swiping */

static gf_gesture_state swiping_press(gf_gesture_machine *m)
{
    const gf_gesture_state next = form_group(m, chord_start(m, m->stroke.start_ns));
    m->group.follows_stroke = m->group.interrupts_swipe = true;
    return next;
}

static gf_gesture_state swiping_move(gf_gesture_machine *m)
{
    gf_gesture_stroke_follow(m);
    gf_gesture_stroke_steer(m);
    return GF_STATE_SWIPING;
}

static gf_gesture_state swiping_release(gf_gesture_machine *m)
{
    gf_gesture_stroke_report_swipe(m, GF_RELEASED);
    return GF_STATE_IDLE;
}

static gf_gesture_state swiping_lose(gf_gesture_machine *m)
{
    gf_gesture_stroke_report_swipe(m, GF_NOT_RELEASED);
    return GF_STATE_IDLE;
}

/* ---- Two fingers, and more */

/* True if the group made a gesture. If not, a swipe that it interrupted stands. */
static bool dissolve_group(gf_gesture_machine *m)
{
    const bool recognized = gf_gesture_group_classify(m);
    gf_gesture_group_report_interrupted_swipe(m);
    for (int i = 0; i < m->count; i++)
        m->fingers[i].credited |= recognized;
    return recognized;
}

static gf_gesture_state group_move(gf_gesture_machine *m)
{
    gf_gesture_group_follow(m);
    return m->state;
}

static gf_gesture_state group_lose(gf_gesture_machine *m)
{
    dissolve_group(m);
    return lose(m);
}

static gf_gesture_state two_press(gf_gesture_machine *m)
{
    if (gf_gesture_seconds_since(m, m->group.formed_ns) < m->config.chord_time) {
        gf_gesture_group_regroup(m);
        return GF_STATE_MANY;
    }
    dissolve_group(m);
    return form_group(m, m->clock->now_ns);
}

/* A finger came and went beside another, as on a fire button while a thumb steers. */
static void report_lifted_unrecognized(gf_gesture_machine *m)
{
    if (!m->lifted.credited)
        gf_gesture_emit_unrecognized(m, GF_REASON_OTHER_FINGER_DOWN, m->lifted.landed_ns,
                                     m->lifted.at);
}

static gf_gesture_state two_release(gf_gesture_machine *m)
{
    if (gf_gesture_stroke_hand_over(m))
        return GF_STATE_SWIPING;
    if (dissolve_group(m))
        return GF_STATE_SPENT;
    if (m->touch.recognized) /* otherwise the two may yet be a tap */
        report_lifted_unrecognized(m);
    gf_gesture_stroke_begin(m);
    return GF_STATE_ONE_LEFT;
}

static gf_gesture_state many_press(gf_gesture_machine *m)
{
    gf_gesture_group_regroup(m);
    return GF_STATE_MANY;
}

static gf_gesture_state many_release(gf_gesture_machine *m)
{
    if (dissolve_group(m))
        return GF_STATE_SPENT;
    return m->count > 2 ? many_press(m) : form_group(m, m->clock->now_ns);
}

/* ---- The fingers that outlast a group */

static gf_gesture_state rejoin(gf_gesture_machine *m)
{
    return form_group(m, m->clock->now_ns);
}

static gf_gesture_state one_left_press(gf_gesture_machine *m)
{
    if (!m->touch.recognized)
        report_lifted_unrecognized(m);
    return rejoin(m);
}

static gf_gesture_state one_left_move(gf_gesture_machine *m)
{
    gf_gesture_stroke_follow(m);
    if (!gf_gesture_stroke_is_swipe(m, GF_NOT_RELEASED))
        return GF_STATE_ONE_LEFT;
    if (!m->touch.recognized)
        report_lifted_unrecognized(m);
    return start_swiping(m);
}

static gf_gesture_state spent_release(gf_gesture_machine *m)
{
    if (m->count == 0 && m->touch.may_tap && m->config.last_finger_taps)
        gf_gesture_taps_classify(m, GF_GESTURE_TAP,
                                 gf_gesture_distance(m->touch.origin, m->lifted.at));
    return spent(m);
}

static gf_gesture_state one_left_release(gf_gesture_machine *m)
{
    gf_gesture_touch *touch = &m->touch;
    if (touch->recognized)
        report_lifted_unrecognized(m);
    if (touch->max_fingers > 2 || !m->config.two_finger_tap || touch->recognized)
        return spent_release(m);
    /* Fingers that nearly pinched are better explained by that than by how long they stayed. */
    const gf_gesture_test nearest = touch->failed;
    const double last_distance = gf_gesture_distance(m->lifted.origin, m->lifted.at);
    gf_gesture_taps_classify(m, GF_GESTURE_TWO_FINGER_TAP,
                             fmax(m->group.peak_distance, last_distance));
    if (gf_gesture_is_near_miss(nearest))
        touch->failed = gf_gesture_narrower(touch->failed, nearest);
    return GF_STATE_IDLE;
}

/* ---- The transitions. The diagram in docs/gesturereplay.md is drawn from this table. */

#define ON(state, input) [GF_STATE_##state][GF_INPUT_##input]
#define TO(state) (1U << GF_STATE_##state)

/* clang-format off */
static const struct {
    handler *handle;
    unsigned next; /* the states that it may return */
} transitions[GF_STATES][GF_INPUTS] = {
    ON(IDLE, PRESS)       = {idle_press,       TO(PRESSED)},

    ON(PRESSED, PRESS)    = {pressed_press,    TO(TWO)},
    ON(PRESSED, MOVE)     = {pressed_move,     TO(PRESSED) | TO(SWIPING)},
    ON(PRESSED, RELEASE)  = {pressed_release,  TO(IDLE)},
    ON(PRESSED, HOLD)     = {pressed_hold,     TO(HELD)},
    ON(PRESSED, CANCEL)   = {cancel,           TO(IDLE)},
    ON(PRESSED, LOSE)     = {lose,             TO(IDLE)},

    ON(HELD, PRESS)       = {held_press,       TO(TWO)},
    ON(HELD, MOVE)        = {held_move,        TO(HELD) | TO(SWIPING)},
    ON(HELD, RELEASE)     = {held_release,     TO(IDLE)},
    ON(HELD, CANCEL)      = {held_end,         TO(IDLE)},
    ON(HELD, LOSE)        = {held_end,         TO(IDLE)},

    ON(SWIPING, PRESS)    = {swiping_press,    TO(TWO)},
    ON(SWIPING, MOVE)     = {swiping_move,     TO(SWIPING)},
    ON(SWIPING, RELEASE)  = {swiping_release,  TO(IDLE)},
    ON(SWIPING, CANCEL)   = {cancel,           TO(IDLE)},
    ON(SWIPING, LOSE)     = {swiping_lose,     TO(IDLE)},

    ON(TWO, PRESS)        = {two_press,        TO(MANY)},
    ON(TWO, MOVE)         = {group_move,       TO(TWO)},
    ON(TWO, RELEASE)      = {two_release,      TO(ONE_LEFT) | TO(SWIPING) | TO(SPENT)},
    ON(TWO, CANCEL)       = {cancel,           TO(SPENT)},
    ON(TWO, LOSE)         = {group_lose,       TO(SPENT)},

    ON(ONE_LEFT, PRESS)   = {one_left_press,   TO(TWO)},
    ON(ONE_LEFT, MOVE)    = {one_left_move,    TO(ONE_LEFT) | TO(SWIPING)},
    ON(ONE_LEFT, RELEASE) = {one_left_release, TO(IDLE)},
    ON(ONE_LEFT, CANCEL)  = {cancel,           TO(IDLE)},
    ON(ONE_LEFT, LOSE)    = {lose,             TO(IDLE)},

    ON(MANY, PRESS)       = {many_press,       TO(MANY)},
    ON(MANY, MOVE)        = {group_move,       TO(MANY)},
    ON(MANY, RELEASE)     = {many_release,     TO(MANY) | TO(TWO) | TO(SPENT)},
    ON(MANY, CANCEL)      = {cancel,           TO(SPENT)},
    ON(MANY, LOSE)        = {group_lose,       TO(SPENT)},

    ON(SPENT, PRESS)      = {rejoin,           TO(TWO) | TO(MANY)},
    ON(SPENT, MOVE)       = {spent,            TO(SPENT)},
    ON(SPENT, RELEASE)    = {spent_release,    TO(SPENT) | TO(IDLE)},
    ON(SPENT, CANCEL)     = {spent,            TO(SPENT) | TO(IDLE)},
    ON(SPENT, LOSE)       = {spent,            TO(SPENT) | TO(IDLE)},
};
/* clang-format on */

bool gf_gesture_has_edge(gf_gesture_state from, gf_gesture_input input, gf_gesture_state to)
{
    return transitions[from][input].next >> to & 1;
}

static void report_unrecognized(gf_gesture_machine *m)
{
    const gf_gesture_touch *touch = &m->touch;
    gf_gesture lost =
        gf_gesture_make(m, GF_GESTURE_UNRECOGNIZED, touch->start_ns, touch->max_fingers,
                        touch->max_fingers == 2 ? m->group.centre : m->lifted.at);
    lost.reason = touch->reason;
    lost.decided_by = touch->failed;
    gf_gesture_emit(m, &lost);
}

void gf_gesture_transition(gf_gesture_machine *m, gf_gesture_input input)
{
    const gf_gesture_state from = m->state;
    assert(transitions[from][input].handle);
    if (m->count > m->touch.max_fingers)
        m->touch.max_fingers = m->count;
    m->state = transitions[from][input].handle(m);
    assert(gf_gesture_has_edge(from, input, m->state));
    m->edges_taken[from][input] |= (uint8_t)(1 << m->state);

    if (m->state != GF_STATE_PRESSED)
        m->hold_due_ns = GF_NEVER;
    if (m->state == GF_STATE_IDLE && !m->touch.recognized)
        report_unrecognized(m);
}
