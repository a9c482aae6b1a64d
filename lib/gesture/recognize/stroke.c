/* One finger: its long press, its swipe and its flick. */
#include "gesture/recognize/explain.h"
#include "gesture/recognize/machine.h"
#include "gesture/regions.h"

/* Two contacts that are farther apart than this, in dp, are not one finger with two ids. */
#define HANDOVER_DISTANCE 100.0

static void restart_history(gf_gesture_machine *m)
{
    m->stroke.at = m->fingers[0].at;
    m->stroke.history.added = 0;
    gf_gesture_history_add(&m->stroke.history, m->clock->now_ns, m->stroke.at);
}

void gf_gesture_stroke_begin(gf_gesture_machine *m)
{
    gf_gesture_stroke *stroke = &m->stroke;
    stroke->start_ns = stroke->corner_ns = m->clock->now_ns;
    stroke->heading = GF_GESTURE_NO_DIRECTION;
    stroke->origin = stroke->corner = m->fingers[0].at;
    stroke->max_distance = 0;
    stroke->may_flick = m->touch.max_fingers == 1;
    restart_history(m);
}

void gf_gesture_stroke_follow(gf_gesture_machine *m)
{
    gf_gesture_stroke *stroke = &m->stroke;
    const gf_gesture_finger *finger = &m->fingers[0];
    stroke->at = finger->at;
    stroke->origin = gf_gesture_fill_unknown(stroke->origin, finger->at);
    stroke->corner = gf_gesture_fill_unknown(stroke->corner, finger->at);
    const double distance = gf_gesture_distance(stroke->origin, stroke->at);
    if (distance > stroke->max_distance)
        stroke->max_distance = distance;
    if (finger->moved) /* where a finger is as it lifts says nothing about its speed */
        gf_gesture_history_add(&stroke->history, m->clock->now_ns, stroke->at);
    if (stroke->max_distance >
        m->config.long_press_slop +
            (m->config.strict_limits ? -GF_GESTURE_EPSILON : GF_GESTURE_EPSILON))
        m->hold_due_ns = GF_NEVER;
}

static bool overlapped_briefly(const gf_gesture_machine *m)
{
    return m->group.interrupts_swipe &&
           gf_gesture_seconds_since(m, m->group.formed_ns) < m->config.handover_time &&
           gf_gesture_distance(m->lifted.at, m->fingers[0].at) <= HANDOVER_DISTANCE;
}

/* Some panels give a fast finger a second contact, which is always where the first was a frame ago.
 */
static bool trailed_a_ghost(const gf_gesture_machine *m)
{
    const gf_gesture_group *group = &m->group;
    return group->follows_stroke && m->config.handover_time > 0 && group->echoes >= 2 &&
           group->echoes == group->moves && group->peak_travel > m->config.tap_slop;
}

bool gf_gesture_stroke_hand_over(gf_gesture_machine *m)
{
    if (!overlapped_briefly(m) && !trailed_a_ghost(m))
        return false;
    gf_gesture_count_fault(m, GF_FAULT_SPLIT_ID);
    gf_gesture_taps_give_up(m);
    m->group.interrupts_swipe = m->touch.may_tap = false;
    m->fingers[0].credited = true;
    restart_history(m);
    gf_gesture_stroke_follow(m);
    gf_gesture_stroke_steer(m);
    return true;
}

static bool fires_on_the_way(const gf_gesture_machine *m)
{
    return m->config.swipe_at == GF_SWIPE_AT_DISTANCE;
}

static gf_gesture_test test_leg(const gf_gesture_machine *m)
{
    return (gf_gesture_test){"swipe_distance", gf_gesture_distance(m->stroke.corner, m->stroke.at),
                             m->config.swipe_distance};
}

static bool reaches(gf_gesture_test leg)
{
    return leg.measured > 0 && leg.measured >= leg.limit - GF_GESTURE_EPSILON;
}

bool gf_gesture_stroke_is_swipe(const gf_gesture_machine *m, gf_gesture_stroke_end end)
{
    if (gf_gesture_taps_own_touch(m))
        return false;
    if (fires_on_the_way(m))
        return reaches(test_leg(m));
    if (end == GF_RELEASED && isinf(m->config.swipe_slop))
        return gf_gesture_distance(m->stroke.origin, m->stroke.at) >
               m->config.tap_slop + GF_GESTURE_EPSILON;
    return m->stroke.max_distance > m->config.swipe_slop + GF_GESTURE_EPSILON;
}

double gf_gesture_stroke_drift(const gf_gesture_machine *m)
{
    return m->config.slop_at_release ? gf_gesture_distance(m->stroke.origin, m->stroke.at)
                                     : m->stroke.max_distance;
}

/* ---- Long press */

void gf_gesture_stroke_arm_hold(gf_gesture_machine *m)
{
    if (m->config.long_press_region.count == 0 ||
        gf_gesture_is_within(m->config.long_press_region.values, m->stroke.origin))
        m->hold_due_ns = gf_gesture_deadline(m->clock, m->clock->now_ns, m->config.long_press_time);
    else
        m->touch.reason = GF_REASON_OUTSIDE_REGION;
}

static gf_gesture long_press(const gf_gesture_machine *m)
{
    gf_gesture press =
        gf_gesture_make(m, GF_GESTURE_LONG_PRESS, m->stroke.start_ns, 1, m->stroke.held_at);
    press.t = gf_gesture_seconds(m->stroke.held_since_ns);
    press.decided_by =
        (gf_gesture_test){"long_press_time", gf_gesture_seconds_since(m, m->stroke.start_ns),
                          m->config.long_press_time};
    return press;
}

void gf_gesture_stroke_fire_hold(gf_gesture_machine *m)
{
    if (m->clock->now_ns - gf_gesture_history_at(&m->stroke.history, 0)->time_ns > m->gap_ns)
        gf_gesture_count_fault(m, GF_FAULT_SILENT_HOLD);
    m->stroke.held_since_ns = m->clock->now_ns;
    m->stroke.held_at = m->stroke.at;
    m->touch.recognized = true;
    const gf_gesture press = long_press(m);
    gf_gesture_dispatch_gesture(m, &press);
}

/* The game hears of a long press when it fires. The row waits until the hold is over, since only
 * then is it known how nearly it was something shorter. */
void gf_gesture_stroke_report_hold(gf_gesture_machine *m)
{
    const gf_gesture press = long_press(m);
    gf_gesture_emit(m, &press);
}

/* ---- Swipe and flick */

static double speed_of(const gf_gesture_machine *m, gf_vec2 velocity)
{
    return m->config.flick_per_axis ? fmax(fabs(velocity.x), fabs(velocity.y))
                                    : gf_vec2_length(velocity);
}

static gf_vec2 capped(const gf_gesture_machine *m, gf_vec2 velocity)
{
    const double cap = m->config.max_flick_speed, speed = gf_vec2_length(velocity);
    if (m->config.flick_per_axis)
        return (gf_vec2){gf_clamp(velocity.x, -cap, cap), gf_clamp(velocity.y, -cap, cap)};
    return speed > cap ? gf_vec2_scale(velocity, cap / speed) : velocity;
}

static gf_gesture_release measure_release(gf_gesture_machine *m)
{
    const gf_gesture_stroke *stroke = &m->stroke;
    if (m->config.velocity == GF_VELOCITY_OVERALL) {
        const gf_vec2 travel = gf_gesture_offset(stroke->origin, stroke->at);
        const double duration = gf_gesture_seconds_since(m, stroke->start_ns);
        return (gf_gesture_release){gf_vec2_scale(travel, duration > 0 ? 1 / duration : 0), travel,
                                    travel};
    }
    const gf_gesture_release release =
        gf_gesture_estimate_velocity(&stroke->history, m->config.velocity, m->gap_ns);
    if (m->clock->now_ns - gf_gesture_history_at(&stroke->history, 0)->time_ns <= m->gap_ns)
        return release;
    if (!m->gauge && speed_of(m, release.velocity) > m->config.flick_speed)
        gf_gesture_count_fault(m, GF_FAULT_STALE_VELOCITY);
    return (gf_gesture_release){0};
}

/* A velocity that opposes its window is a real turn if the last move was fast too. Otherwise the
 * finger stopped, and the parabola through its samples overshot, so the last move is believed. */
static gf_gesture_test test_speed(const gf_gesture_machine *m, gf_gesture_release release)
{
    gf_gesture_test speed = {"flick_speed", speed_of(m, release.velocity), m->config.flick_speed};
    if (!m->config.overshoot_flick && gf_vec2_dot(release.velocity, release.travel) <= 0)
        speed.measured = fmin(speed.measured, speed_of(m, release.last_move));
    return speed;
}

double gf_gesture_stroke_release_speed(gf_gesture_machine *m)
{
    return test_speed(m, measure_release(m)).measured;
}

/* A last sample that slips sideways swings a fitted velocity a long way, so unless the finger
 * turned back, the direction is that of the whole window. */
static gf_gesture_direction flick_direction(const gf_gesture_machine *m, gf_gesture_release release)
{
    if (gf_vec2_dot(release.velocity, release.travel) > 0)
        return gf_gesture_direction_of(m, release.travel);
    return gf_gesture_direction_of(m, m->config.overshoot_flick ? release.velocity
                                                                : release.last_move);
}

static gf_gesture swipe_so_far(const gf_gesture_machine *m)
{
    const gf_gesture_config *config = &m->config;
    gf_gesture swipe = gf_gesture_make(m, GF_GESTURE_SWIPE, m->stroke.start_ns, 1, m->stroke.at);
    swipe.travel = gf_gesture_offset(m->stroke.origin, m->stroke.at);
    swipe.direction = gf_gesture_direction_of(m, swipe.travel);
    swipe.decided_by =
        isinf(config->swipe_slop)
            ? (gf_gesture_test){"tap_slop", gf_vec2_length(swipe.travel), config->tap_slop}
            : (gf_gesture_test){m->swipe_threshold, m->stroke.max_distance, config->swipe_slop};
    return swipe;
}

/* The corner follows a finger that keeps its heading, so a turn is measured from where it began. */
void gf_gesture_stroke_steer(gf_gesture_machine *m)
{
    gf_gesture_stroke *stroke = &m->stroke;
    if (!fires_on_the_way(m))
        return;
    const gf_vec2 leg = gf_gesture_offset(stroke->corner, stroke->at);
    const gf_gesture_direction heading = gf_gesture_direction_of(m, leg);
    if (heading != stroke->heading) {
        if (!reaches(test_leg(m)))
            return;
        gf_gesture swipe = gf_gesture_make(m, GF_GESTURE_SWIPE, stroke->corner_ns, 1, stroke->at);
        swipe.travel = leg;
        swipe.direction = stroke->heading = heading;
        swipe.decided_by = test_leg(m);
        m->touch.recognized = true;
        gf_gesture_emit_and_dispatch(m, &swipe);
    }
    stroke->corner = stroke->at;
    stroke->corner_ns = m->clock->now_ns;
}

static void emit_at_release(gf_gesture_machine *m, const gf_gesture *swipe)
{
    if (fires_on_the_way(m))
        return;
    m->touch.recognized = true;
    gf_gesture_emit(m, swipe);
}

void gf_gesture_stroke_report_swipe(gf_gesture_machine *m, gf_gesture_stroke_end end)
{
    const gf_gesture_config *config = &m->config;
    gf_gesture swipe = swipe_so_far(m);
    if (end == GF_NOT_RELEASED || !m->stroke.may_flick) {
        emit_at_release(m, &swipe);
        return;
    }

    const gf_gesture_release release = measure_release(m);
    const gf_gesture_test speed = test_speed(m, release);
    const gf_gesture_test span = {"flick_distance", gf_vec2_length(release.travel),
                                  config->flick_distance};
    swipe.velocity = capped(m, release.velocity);
    /* A swipe that was half way to being a flick is explained by what it lacked. */
    if (!gf_gesture_exceeds(speed) && speed_of(m, release.velocity) > speed.limit)
        swipe.decided_by = speed;
    else if (!gf_gesture_exceeds(speed) && speed.measured > speed.limit / 2)
        swipe.decided_by = gf_gesture_narrower(swipe.decided_by, speed);
    else if (gf_gesture_exceeds(speed) && !gf_gesture_exceeds(span))
        swipe.decided_by = gf_gesture_narrower(swipe.decided_by, span);
    emit_at_release(m, &swipe);

    gf_gesture flick = swipe;
    flick.kind = GF_GESTURE_FLICK;
    flick.direction = flick_direction(m, release);
    flick.decided_by = speed;
    if (gf_gesture_exceeds(speed) && gf_gesture_exceeds(span) &&
        (config->diagonal_flick || swipe.travel.x != swipe.travel.y))
        gf_gesture_emit_and_dispatch(m, &flick);
}
