/* One finger: its long press, its swipe and its flick. */
#include "gesture/recognize/explain.h"
#include "gesture/recognize/recognizer.h"

/* Two contacts that are farther apart than this, in dp, are not one finger with two ids. */
#define HANDOVER_DISTANCE 100.0

static void restart_history(gf_gesture_recognizer *r)
{
    r->stroke.at = r->fingers[0].at;
    r->stroke.history.added = 0;
    gf_gesture_history_add(&r->stroke.history, r->now_ns, r->stroke.at);
}

void gf_gesture_stroke_begin(gf_gesture_recognizer *r)
{
    gf_gesture_stroke *stroke = &r->stroke;
    stroke->start_ns = r->now_ns;
    stroke->origin = r->fingers[0].at;
    stroke->max_distance = 0;
    stroke->may_flick = r->touch.max_fingers == 1;
    restart_history(r);
}

void gf_gesture_stroke_follow(gf_gesture_recognizer *r)
{
    gf_gesture_stroke *stroke = &r->stroke;
    const gf_gesture_finger *finger = &r->fingers[0];
    stroke->at = finger->at;
    stroke->origin = gf_gesture_fill_unknown(stroke->origin, finger->at);
    const double distance = gf_gesture_distance(stroke->origin, stroke->at);
    if (distance > stroke->max_distance)
        stroke->max_distance = distance;
    if (finger->moved) /* where a finger is as it lifts says nothing about its speed */
        gf_gesture_history_add(&stroke->history, r->now_ns, stroke->at);
    if (stroke->max_distance >
        r->config.long_press_slop +
            (r->config.strict_limits ? -GF_GESTURE_EPSILON : GF_GESTURE_EPSILON))
        r->hold_due_ns = GF_NEVER;
}

bool gf_gesture_stroke_hand_over(gf_gesture_recognizer *r)
{
    if (!r->group.interrupts_swipe ||
        gf_gesture_seconds_since(r, r->group.formed_ns) >= r->config.handover_time ||
        gf_gesture_distance(r->lifted.at, r->fingers[0].at) > HANDOVER_DISTANCE)
        return false;
    gf_gesture_count_fault(r, GF_FAULT_SPLIT_ID);
    r->group.interrupts_swipe = false;
    r->fingers[0].credited = true;
    restart_history(r);
    return true;
}

bool gf_gesture_stroke_is_swipe(const gf_gesture_recognizer *r, gf_gesture_stroke_end end)
{
    if (end == GF_RELEASED && isinf(r->config.swipe_slop))
        return gf_gesture_distance(r->stroke.origin, r->stroke.at) >
               r->config.tap_slop + GF_GESTURE_EPSILON;
    return r->stroke.max_distance > r->config.swipe_slop + GF_GESTURE_EPSILON;
}

/* ---- Long press */

void gf_gesture_stroke_arm_hold(gf_gesture_recognizer *r)
{
    const double *edges = r->config.long_press_region.values;
    const gf_vec2 at = r->stroke.origin;
    if (r->config.long_press_region.count == 0 ||
        (at.x >= edges[0] && at.y >= edges[1] && at.x <= edges[2] && at.y <= edges[3]))
        r->hold_due_ns = gf_gesture_deadline(r, r->now_ns, r->config.long_press_time);
    else
        r->touch.reason = GF_REASON_OUTSIDE_REGION;
}

static gf_gesture long_press(const gf_gesture_recognizer *r)
{
    gf_gesture press =
        gf_gesture_make(r, GF_GESTURE_LONG_PRESS, r->stroke.start_ns, 1, r->stroke.held_at);
    press.t = gf_gesture_seconds(r->stroke.held_since_ns);
    press.decided_by =
        (gf_gesture_test){"long_press_time", gf_gesture_seconds_since(r, r->stroke.start_ns),
                          r->config.long_press_time};
    return press;
}

void gf_gesture_stroke_fire_hold(gf_gesture_recognizer *r)
{
    if (r->now_ns - gf_gesture_history_at(&r->stroke.history, 0)->time_ns > r->gap_ns)
        gf_gesture_count_fault(r, GF_FAULT_SILENT_HOLD);
    r->stroke.held_since_ns = r->now_ns;
    r->stroke.held_at = r->stroke.at;
    r->touch.recognized = true;
    const gf_gesture press = long_press(r);
    gf_gesture_dispatch_gesture(r, &press);
}

/* The game hears of a long press when it fires. The row waits until the hold is over, since only
 * then is it known how nearly it was something shorter. */
void gf_gesture_stroke_report_hold(gf_gesture_recognizer *r)
{
    const gf_gesture press = long_press(r);
    gf_gesture_emit(r, &press);
}

/* ---- Swipe and flick */

static double speed_of(const gf_gesture_recognizer *r, gf_vec2 velocity)
{
    return r->config.flick_per_axis ? fmax(fabs(velocity.x), fabs(velocity.y))
                                    : gf_vec2_length(velocity);
}

static gf_vec2 capped(const gf_gesture_recognizer *r, gf_vec2 velocity)
{
    const double cap = r->config.max_flick_speed, speed = gf_vec2_length(velocity);
    if (r->config.flick_per_axis)
        return (gf_vec2){gf_clamp(velocity.x, -cap, cap), gf_clamp(velocity.y, -cap, cap)};
    return speed > cap ? gf_vec2_scale(velocity, cap / speed) : velocity;
}

static gf_gesture_release measure_release(gf_gesture_recognizer *r)
{
    const gf_gesture_stroke *stroke = &r->stroke;
    if (r->config.velocity == GF_VELOCITY_OVERALL) {
        const gf_vec2 travel = gf_gesture_offset(stroke->origin, stroke->at);
        const double duration = gf_gesture_seconds_since(r, stroke->start_ns);
        return (gf_gesture_release){gf_vec2_scale(travel, duration > 0 ? 1 / duration : 0), travel,
                                    travel};
    }
    const gf_gesture_release release =
        gf_gesture_estimate_velocity(&stroke->history, r->config.velocity, r->gap_ns);
    if (r->now_ns - gf_gesture_history_at(&stroke->history, 0)->time_ns <= r->gap_ns)
        return release;
    if (speed_of(r, release.velocity) > r->config.flick_speed)
        gf_gesture_count_fault(r, GF_FAULT_STALE_VELOCITY);
    return (gf_gesture_release){0};
}

/* A velocity that opposes its window is a real turn if the last move was fast too. Otherwise the
 * finger stopped, and the parabola through its samples overshot, so the last move is believed. */
static gf_gesture_test test_speed(const gf_gesture_recognizer *r, gf_gesture_release release)
{
    gf_gesture_test speed = {"flick_speed", speed_of(r, release.velocity), r->config.flick_speed};
    if (!r->config.overshoot_flick && gf_vec2_dot(release.velocity, release.travel) <= 0)
        speed.measured = fmin(speed.measured, speed_of(r, release.last_move));
    return speed;
}

/* A last sample that slips sideways swings a fitted velocity a long way, so unless the finger
 * turned back, the direction is that of the whole window. */
static gf_gesture_direction flick_direction(const gf_gesture_recognizer *r,
                                            gf_gesture_release release)
{
    if (gf_vec2_dot(release.velocity, release.travel) > 0)
        return gf_gesture_direction_of(release.travel);
    return gf_gesture_direction_of(r->config.overshoot_flick ? release.velocity
                                                             : release.last_move);
}

static gf_gesture swipe_so_far(const gf_gesture_recognizer *r)
{
    const gf_gesture_config *config = &r->config;
    gf_gesture swipe = gf_gesture_make(r, GF_GESTURE_SWIPE, r->stroke.start_ns, 1, r->stroke.at);
    swipe.travel = gf_gesture_offset(r->stroke.origin, r->stroke.at);
    swipe.direction = gf_gesture_direction_of(swipe.travel);
    swipe.decided_by =
        isinf(config->swipe_slop)
            ? (gf_gesture_test){"tap_slop", gf_vec2_length(swipe.travel), config->tap_slop}
            : (gf_gesture_test){r->swipe_threshold, r->stroke.max_distance, config->swipe_slop};
    return swipe;
}

void gf_gesture_stroke_report_swipe(gf_gesture_recognizer *r, gf_gesture_stroke_end end)
{
    const gf_gesture_config *config = &r->config;
    gf_gesture swipe = swipe_so_far(r);
    r->touch.recognized = true;
    if (end == GF_NOT_RELEASED || !r->stroke.may_flick) {
        gf_gesture_emit(r, &swipe);
        return;
    }

    const gf_gesture_release release = measure_release(r);
    const gf_gesture_test speed = test_speed(r, release);
    const gf_gesture_test span = {"flick_distance", gf_vec2_length(release.travel),
                                  config->flick_distance};
    swipe.velocity = capped(r, release.velocity);
    /* A swipe that was half way to being a flick is explained by what it lacked. */
    if (!gf_gesture_exceeds(speed) && speed_of(r, release.velocity) > speed.limit)
        swipe.decided_by = speed;
    else if (!gf_gesture_exceeds(speed) && speed.measured > speed.limit / 2)
        swipe.decided_by = gf_gesture_narrower(swipe.decided_by, speed);
    else if (gf_gesture_exceeds(speed) && !gf_gesture_exceeds(span))
        swipe.decided_by = gf_gesture_narrower(swipe.decided_by, span);
    gf_gesture_emit(r, &swipe);

    gf_gesture flick = swipe;
    flick.kind = GF_GESTURE_FLICK;
    flick.direction = flick_direction(r, release);
    flick.decided_by = speed;
    if (gf_gesture_exceeds(speed) && gf_gesture_exceeds(span) &&
        (config->diagonal_flick || swipe.travel.x != swipe.travel.y))
        gf_gesture_emit_and_dispatch(r, &flick);
}
