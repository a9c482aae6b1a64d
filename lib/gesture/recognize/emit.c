/* What leaves the recogniser: gestures, and the events that a game would get. */
#include "gesture/recognize/explain.h"
#include "gesture/recognize/recognizer.h"

gf_gesture gf_gesture_make(const gf_gesture_recognizer *r, gf_gesture_kind kind, int64_t start_ns,
                           int fingers, gf_vec2 at)
{
    const double now = gf_gesture_seconds(r->now_ns);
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
    };
}

gf_gesture_direction gf_gesture_direction_of(gf_vec2 travel)
{
    if (travel.x == 0 && travel.y == 0)
        return GF_GESTURE_NO_DIRECTION;
    if (fabs(travel.x) >= fabs(travel.y))
        return travel.x < 0 ? GF_GESTURE_LEFT : GF_GESTURE_RIGHT;
    return travel.y < 0 ? GF_GESTURE_UP : GF_GESTURE_DOWN;
}

void gf_gesture_emit(gf_gesture_recognizer *r, const gf_gesture *gesture)
{
    gf_gesture_report_near_miss(r->findings, gesture, gesture->decided_by);
    if (r->sink.gesture)
        r->sink.gesture(r->sink.context, gesture);
}

void gf_gesture_emit_unrecognized(gf_gesture_recognizer *r, gf_gesture_reason reason,
                                  int64_t start_ns, gf_vec2 at)
{
    gf_gesture lost = gf_gesture_make(r, GF_GESTURE_UNRECOGNIZED, start_ns, 1, at);
    lost.reason = reason;
    gf_gesture_emit(r, &lost);
}

static gf_gesture_dispatch event_at(const gf_gesture_recognizer *r, const char *name, int fingers,
                                    gf_vec2 at)
{
    return (gf_gesture_dispatch){
        .t = gf_gesture_seconds(r->now_ns),
        .frame = r->frame,
        .name = name,
        .fingers = fingers,
        .id = GF_NULL_INT64,
        .at = at,
        .step = GF_NOWHERE,
        .total = GF_NOWHERE,
        .velocity = GF_NOWHERE,
        .scale = GF_NULL,
    };
}

void gf_gesture_dispatch_gesture(gf_gesture_recognizer *r, const gf_gesture *gesture)
{
    if (!r->sink.dispatch)
        return;
    gf_gesture_dispatch event =
        event_at(r, gf_gesture_kind_names[gesture->kind], gesture->fingers, gesture->at);
    event.total = gesture->travel;
    event.velocity = gesture->velocity;
    event.scale = gesture->scale;
    r->sink.dispatch(r->sink.context, &event);
}

void gf_gesture_emit_and_dispatch(gf_gesture_recognizer *r, const gf_gesture *gesture)
{
    gf_gesture_emit(r, gesture);
    gf_gesture_dispatch_gesture(r, gesture);
}

void gf_gesture_dispatch_finger(gf_gesture_recognizer *r, const char *name,
                                const gf_gesture_finger *finger)
{
    if (!r->sink.dispatch)
        return;
    gf_gesture_dispatch event = event_at(r, name, 1, finger->at);
    event.id = finger->id;
    r->sink.dispatch(r->sink.context, &event);
}

void gf_gesture_dispatch_moves(gf_gesture_recognizer *r)
{
    const gf_gesture_kind kind = r->count == 1   ? GF_GESTURE_SWIPE
                                 : r->count == 2 ? GF_GESTURE_TWO_FINGER_SWIPE
                                                 : GF_GESTURE_MULTI_FINGER_SWIPE;
    gf_vec2 step = {0, 0}, total = {0, 0};
    for (int i = 0; i < r->count; i++) {
        gf_gesture_finger *finger = &r->fingers[i];
        step = gf_vec2_add(step, gf_gesture_offset(finger->dispatched, finger->at));
        total = gf_vec2_add(total, gf_gesture_offset(finger->origin, finger->at));
        finger->dispatched = finger->at;
    }
    gf_gesture_dispatch event =
        event_at(r, gf_gesture_kind_names[kind], r->count, gf_gesture_group_centre(r));
    event.id = r->count == 1 ? r->fingers[0].id : GF_NULL_INT64;
    event.step = gf_vec2_scale(step, 1.0 / r->count);
    event.total = gf_vec2_scale(total, 1.0 / r->count);
    r->sink.dispatch(r->sink.context, &event);

    if (r->state == GF_STATE_TWO) {
        event = event_at(r, gf_gesture_kind_names[GF_GESTURE_PINCH], 2, event.at);
        event.scale = gf_gesture_group_scale(&r->group);
        r->sink.dispatch(r->sink.context, &event);
    }
}
