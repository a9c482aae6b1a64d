/* A machine's fingers: from the tracker's steps to the machine's inputs, a frame at a time. */
#include "gesture/recognize/machine.h"

#include <string.h>

/* Shows the machine where the fingers are now. */
static void flush_moves(gf_gesture_machine *m)
{
    if (!m->unsettled)
        return;
    if (m->count != 2 || !m->frame_compared || m->config.two_finger_update != GF_FIRST_MOVE) {
        gf_gesture_transition(m, GF_INPUT_MOVE);
        bool moved = false;
        for (int i = 0; m->sink.dispatch && i < m->count; i++)
            moved |= m->fingers[i].moved;
        if (moved)
            gf_gesture_dispatch_moves(m);
    }
    m->frame_compared = m->count == 2;
    m->unsettled = false;
    for (int i = 0; i < m->count; i++)
        m->fingers[i].moved = false;
}

static double gap_after(const gf_gesture_machine *m, const gf_gesture_still_touch *last)
{
    const gf_gesture_interval interval = m->config.double_tap_interval;
    if (!last->present ||
        gf_gesture_distance(last->at, m->touch.origin) > m->config.double_tap_distance)
        return GF_NULL;
    return gf_gesture_seconds((interval == GF_UP_TO_UP ? m->clock->now_ns : m->touch.start_ns) -
                              (interval == GF_DOWN_TO_DOWN ? last->down_ns : last->up_ns));
}

static void gauge_touch(gf_gesture_machine *m)
{
    const gf_gesture_measures touch = {m->touch.max_fingers == 1,
                                       gf_gesture_seconds_since(m, m->touch.start_ns),
                                       gf_gesture_stroke_drift(m), gap_after(m, &m->last_still),
                                       gf_gesture_stroke_release_speed(m)};
    m->last_still = (gf_gesture_still_touch){m->touch.start_ns, m->clock->now_ns, m->touch.origin,
                                             touch.alone && touch.drift <= m->config.tap_slop};
    m->gauge(m->sink.context, &touch);
}

static void remove_finger(gf_gesture_machine *m, gf_gesture_finger *finger, gf_gesture_input how)
{
    if (m->gauge && how == GF_INPUT_RELEASE)
        gauge_touch(m);
    m->lifted = *finger;
    m->count--;
    memmove(finger, finger + 1, (size_t)(m->fingers + m->count - finger) * sizeof *finger);
    gf_gesture_dispatch_finger(m, how == GF_INPUT_RELEASE ? "release" : "cancel", &m->lifted);
    gf_gesture_transition(m, how);
}

/* Releases wait for this, so that fingers which lift together are measured together. */
static void flush_releases(gf_gesture_machine *m)
{
    flush_moves(m);
    for (int i = 0; m->lifting > 0;) {
        if (m->fingers[i].lifting) {
            m->lifting--;
            remove_finger(m, &m->fingers[i], GF_INPUT_RELEASE);
        } else {
            i++;
        }
    }
}

void gf_gesture_end_frame(gf_gesture_machine *m)
{
    flush_releases(m);
    if (m->frame_movers > 1)
        gf_gesture_count_fault(m, GF_FAULT_SHARED_FRAME);
    m->frame_movers = 0;
    m->frame_compared = false;
}

/* ---- Steps */

gf_gesture_finger *gf_gesture_finger_of(gf_gesture_machine *m, int64_t contact)
{
    for (int i = 0; i < m->count; i++)
        if (m->fingers[i].contact == contact)
            return &m->fingers[i];
    return NULL;
}

static gf_vec2 position_of(const gf_gesture_machine *m, const gf_gesture_step *step)
{
    return m->config.round_positions ? (gf_vec2){floor(step->at.x + 0.5), floor(step->at.y + 0.5)}
                                     : step->at;
}

static void press(gf_gesture_machine *m, const gf_gesture_step *step)
{
    flush_releases(m);
    const gf_vec2 at = position_of(m, step);
    m->fingers[m->count++] =
        (gf_gesture_finger){step->contact, step->id, m->clock->now_ns, GF_NEVER, at, at, at};
    gf_gesture_dispatch_finger(m, "press", &m->fingers[m->count - 1]);
    gf_gesture_transition(m, GF_INPUT_PRESS);
}

static void set_position(gf_gesture_machine *m, gf_gesture_finger *finger,
                         const gf_gesture_step *step)
{
    finger->at = position_of(m, step);
    finger->origin = gf_gesture_fill_unknown(finger->origin, finger->at);
    m->unsettled = true;
}

static void move(gf_gesture_machine *m, gf_gesture_finger *finger, const gf_gesture_step *step)
{
    set_position(m, finger, step);
    finger->moved = true;
    m->frame_movers += finger->moved_ns != m->clock->now_ns && !step->mouse;
    finger->moved_ns = m->clock->now_ns;
    /* Two mouse buttons are moved by one event, so they are never seen half way. */
    if (m->config.two_finger_update != GF_EACH_FRAME && m->count == 2 && !step->mouse)
        flush_moves(m);
}

static void release(gf_gesture_machine *m, gf_gesture_finger *finger, const gf_gesture_step *step)
{
    set_position(m, finger, step);
    finger->lifting = true;
    m->lifting++;
    if (m->config.two_finger_update == GF_EACH_MOVE)
        flush_releases(m);
}

static void abort_finger(gf_gesture_machine *m, const gf_gesture_step *step)
{
    flush_releases(m);
    gf_gesture_finger *finger = gf_gesture_finger_of(m, step->contact);
    if (finger)
        remove_finger(m, finger, step->kind == GF_STEP_CANCEL ? GF_INPUT_CANCEL : GF_INPUT_LOSE);
}

static void turn_wheel(gf_gesture_machine *m, const gf_gesture_step *step)
{
    if (step->delta == 0)
        return;
    flush_releases(m);
    gf_gesture pinch = gf_gesture_make(m, GF_GESTURE_PINCH, m->clock->now_ns, 2, step->at);
    pinch.scale = step->delta > 0 ? m->config.wheel_scale : 1 / m->config.wheel_scale;
    pinch.direction = step->delta > 0 ? GF_GESTURE_OUT : GF_GESTURE_IN;
    gf_gesture_emit_and_dispatch(m, &pinch);
}

void gf_gesture_take_step(gf_gesture_machine *m, const gf_gesture_step *step)
{
    gf_gesture_finger *finger = gf_gesture_finger_of(m, step->contact);
    switch (step->kind) {
    case GF_STEP_PRESS:
        press(m, step);
        break;
    case GF_STEP_MOVE:
        move(m, finger, step);
        break;
    case GF_STEP_RELEASE:
        release(m, finger, step);
        break;
    case GF_STEP_CANCEL:
    case GF_STEP_LOST:
        abort_finger(m, step);
        break;
    case GF_STEP_STRAY:
        flush_releases(m);
        gf_gesture_emit_unrecognized(m, GF_REASON_NEVER_PRESSED, m->clock->now_ns, step->at);
        break;
    case GF_STEP_WHEEL:
        turn_wheel(m, step);
        break;
    case GF_STEP_TICK:
    case GF_STEP_RESTART:
        break;
    }
}
