/* What leaves the recogniser: gestures, and the events that a game would get. */
#include "gesture/recognize/explain.h"
#include "gesture/recognize/machine.h"

#define TAN_22_5_DEG 0.41421356237309503

gf_gesture gf_gesture_make(const gf_gesture_machine *m, gf_gesture_kind kind, int64_t start_ns,
                           int fingers, gf_vec2 at)
{
    const double now = gf_gesture_seconds(m->clock->now_ns);
    return (gf_gesture){
        .kind = kind,
        .fingers = fingers,
        .start = gf_gesture_seconds(start_ns),
        .t = now,
        .end = now,
        .at = at,
        .travel = GF_NOWHERE,
        .velocity = GF_NOWHERE,
        .direction = GF_GESTURE_NO_DIRECTION,
        .scale = GF_NULL,
        .angle_deg = GF_NULL,
        .reason = GF_REASON_NONE,
        .decided_by = {NULL, GF_NULL, GF_NULL},
        .region = m->region,
    };
}

gf_gesture_direction gf_gesture_direction_of(const gf_gesture_machine *m, gf_vec2 travel)
{
    const double across = fabs(travel.x), along = fabs(travel.y);
    if (travel.x == 0 && travel.y == 0)
        return GF_GESTURE_NO_DIRECTION;
    if (m->config.directions == 8 && fmin(across, along) > TAN_22_5_DEG * fmax(across, along)) {
        if (travel.y < 0)
            return travel.x < 0 ? GF_GESTURE_UP_LEFT : GF_GESTURE_UP_RIGHT;
        return travel.x < 0 ? GF_GESTURE_DOWN_LEFT : GF_GESTURE_DOWN_RIGHT;
    }
    if (across >= along)
        return travel.x < 0 ? GF_GESTURE_LEFT : GF_GESTURE_RIGHT;
    return travel.y < 0 ? GF_GESTURE_UP : GF_GESTURE_DOWN;
}

void gf_gesture_emit(gf_gesture_machine *m, const gf_gesture *gesture)
{
    gf_gesture_report_near_miss(m->findings, gesture, gesture->decided_by);
    if (m->sink.gesture)
        m->sink.gesture(m->sink.context, gesture);
}

void gf_gesture_emit_unrecognized(gf_gesture_machine *m, gf_gesture_reason reason, int64_t start_ns,
                                  gf_vec2 at)
{
    gf_gesture lost = gf_gesture_make(m, GF_GESTURE_UNRECOGNIZED, start_ns, 1, at);
    lost.reason = reason;
    gf_gesture_emit(m, &lost);
}

static gf_gesture_dispatch event_at(const gf_gesture_machine *m, const char *name, int fingers,
                                    gf_vec2 at)
{
    return (gf_gesture_dispatch){
        .t = gf_gesture_seconds(m->clock->now_ns),
        .frame = m->clock->frame,
        .name = name,
        .fingers = fingers,
        .id = GF_NULL_INT64,
        .at = at,
        .step = GF_NOWHERE,
        .total = GF_NOWHERE,
        .velocity = GF_NOWHERE,
        .scale = GF_NULL,
        .region = m->region,
    };
}

void gf_gesture_dispatch_gesture(gf_gesture_machine *m, const gf_gesture *gesture)
{
    if (!m->sink.dispatch)
        return;
    gf_gesture_dispatch event =
        event_at(m, gf_gesture_kind_names[gesture->kind], gesture->fingers, gesture->at);
    event.total = gesture->travel;
    event.velocity = gesture->velocity;
    event.scale = gesture->scale;
    m->sink.dispatch(m->sink.context, &event);
}

void gf_gesture_emit_and_dispatch(gf_gesture_machine *m, const gf_gesture *gesture)
{
    gf_gesture_emit(m, gesture);
    gf_gesture_dispatch_gesture(m, gesture);
}

void gf_gesture_dispatch_finger(gf_gesture_machine *m, const char *name,
                                const gf_gesture_finger *finger)
{
    if (!m->sink.dispatch)
        return;
    gf_gesture_dispatch event = event_at(m, name, 1, finger->at);
    event.id = finger->id;
    m->sink.dispatch(m->sink.context, &event);
}

void gf_gesture_dispatch_moves(gf_gesture_machine *m)
{
    const gf_gesture_kind kind = m->count == 1   ? GF_GESTURE_SWIPE
                                 : m->count == 2 ? GF_GESTURE_TWO_FINGER_SWIPE
                                                 : GF_GESTURE_MULTI_FINGER_SWIPE;
    gf_vec2 step = {0, 0}, total = {0, 0};
    for (int i = 0; i < m->count; i++) {
        gf_gesture_finger *finger = &m->fingers[i];
        step = gf_vec2_add(step, gf_gesture_offset(finger->dispatched, finger->at));
        total = gf_vec2_add(total, gf_gesture_offset(finger->origin, finger->at));
        finger->dispatched = finger->at;
    }
    gf_gesture_dispatch event =
        event_at(m, gf_gesture_kind_names[kind], m->count, gf_gesture_group_centre(m));
    if (m->count == 1 && m->config.swipe_at == GF_SWIPE_AT_DISTANCE)
        event.name = "move"; /* so that a swipe is only what has fired */
    event.id = m->count == 1 ? m->fingers[0].id : GF_NULL_INT64;
    event.step = gf_vec2_scale(step, 1.0 / m->count);
    event.total = gf_vec2_scale(total, 1.0 / m->count);
    m->sink.dispatch(m->sink.context, &event);

    if (m->state == GF_STATE_TWO) {
        event = event_at(m, gf_gesture_kind_names[GF_GESTURE_PINCH], 2, event.at);
        event.scale = gf_gesture_group_scale(&m->group);
        m->sink.dispatch(m->sink.context, &event);
    }
}
