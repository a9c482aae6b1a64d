/* Several fingers. The motion of two is split into the travel of their centre, the stretch of the
 * line between them, and the arc through which that line turns. */
#include "gesture/recognize/explain.h"
#include "gesture/recognize/recognizer.h"

static void raise_to(double *peak, double value)
{
    if (value > *peak)
        *peak = value;
}

gf_vec2 gf_gesture_group_centre(const gf_gesture_recognizer *r)
{
    gf_vec2 sum = {0, 0};
    for (int i = 0; i < r->count; i++)
        sum = gf_vec2_add(sum, r->fingers[i].at);
    return (gf_vec2){sum.x / r->count, sum.y / r->count};
}

static void measure_from_here(gf_gesture_group *group, gf_vec2 axis)
{
    group->first_axis = group->axis = axis;
    group->first_span = group->span = gf_vec2_length(axis);
}

void gf_gesture_group_begin(gf_gesture_recognizer *r, int64_t start_ns)
{
    r->group = (gf_gesture_group){.start_ns = start_ns, .formed_ns = r->now_ns};
    gf_gesture_group_regroup(r);
    measure_from_here(&r->group, gf_vec2_sub(r->fingers[1].at, r->fingers[0].at));
}

void gf_gesture_group_regroup(gf_gesture_recognizer *r)
{
    r->group.centre = gf_gesture_group_centre(r);
    if (r->count > r->group.fingers)
        r->group.fingers = r->count;
}

/* Fingers that pass through each other flip the line between them; that is no turn. */
static double turn_between(gf_vec2 from, gf_vec2 to)
{
    const double across = gf_vec2_cross(from, to);
    return across == 0 ? 0 : atan2(across, gf_vec2_dot(from, to));
}

static void follow_pair(gf_gesture_recognizer *r)
{
    gf_gesture_group *group = &r->group;
    const gf_vec2 axis = gf_vec2_sub(r->fingers[1].at, r->fingers[0].at);
    if (!(group->first_span > 0)) /* unknown, or two mouse buttons at one pointer */
        measure_from_here(group, axis);
    if (!(group->first_span > 0))
        return;
    group->angle += turn_between(group->axis, axis);
    group->axis = axis;
    group->span = gf_vec2_length(axis);
    if (group->span >= r->config.pinch_min_span)
        raise_to(&group->peak_stretch, fabs(group->span - group->first_span));
    raise_to(&group->peak_angle, fabs(group->angle));
    raise_to(&group->peak_arc, fabs(group->angle) * fmin(group->span, group->first_span));
}

void gf_gesture_group_follow(gf_gesture_recognizer *r)
{
    gf_gesture_group *group = &r->group;
    const gf_vec2 centre = gf_gesture_group_centre(r);
    group->travel = gf_vec2_add(group->travel, gf_gesture_offset(group->centre, centre));
    group->centre = centre;
    const double travel = gf_vec2_length(group->travel);
    raise_to(&group->peak_travel, travel);
    if (r->count > 2) {
        raise_to(&group->peak_shared_travel, travel);
        return;
    }

    follow_pair(r);
    /* A pinch or a turn about one resting finger shifts the centre by half of what the other finger
     * does. Only travel beyond that is shared by both. */
    const double apart = gf_gesture_distance(group->first_axis, group->axis);
    raise_to(&group->peak_shared_travel, travel - apart / 2);
    for (int i = 0; i < 2; i++)
        raise_to(&group->peak_distance,
                 gf_gesture_distance(r->fingers[i].origin, r->fingers[i].at));
}

double gf_gesture_group_scale(const gf_gesture_group *group)
{
    return group->first_span > 0 ? group->span / group->first_span : 1;
}

static gf_gesture gesture_of(const gf_gesture_recognizer *r, gf_gesture_kind kind,
                             gf_gesture_test test)
{
    gf_gesture gesture =
        gf_gesture_make(r, kind, r->group.start_ns, r->group.fingers, r->group.centre);
    gesture.decided_by = test;
    return gesture;
}

static void report_swipe(gf_gesture_recognizer *r, gf_gesture_test test)
{
    gf_gesture swipe = gesture_of(
        r, r->group.fingers == 2 ? GF_GESTURE_TWO_FINGER_SWIPE : GF_GESTURE_MULTI_FINGER_SWIPE,
        test);
    swipe.travel = r->group.travel;
    swipe.direction = gf_gesture_direction_of(swipe.travel);
    gf_gesture_emit(r, &swipe);
}

static void report_pinch(gf_gesture_recognizer *r, gf_gesture_test test)
{
    gf_gesture pinch = gesture_of(r, GF_GESTURE_PINCH, test);
    pinch.scale = gf_gesture_group_scale(&r->group);
    if (pinch.scale != 1)
        pinch.direction = pinch.scale < 1 ? GF_GESTURE_IN : GF_GESTURE_OUT;
    gf_gesture_emit(r, &pinch);
}

static void report_rotation(gf_gesture_recognizer *r, gf_gesture_test test)
{
    gf_gesture rotation = gesture_of(r, GF_GESTURE_ROTATE, test);
    rotation.angle_deg = gf_degrees(r->group.angle);
    if (rotation.angle_deg != 0)
        rotation.direction =
            rotation.angle_deg > 0 ? GF_GESTURE_CLOCKWISE : GF_GESTURE_ANTICLOCKWISE;
    gf_gesture_emit(r, &rotation);
}

void gf_gesture_group_report_interrupted_swipe(gf_gesture_recognizer *r)
{
    if (r->group.interrupts_swipe)
        gf_gesture_stroke_report_swipe(r, GF_NOT_RELEASED);
    r->group.interrupts_swipe = false;
}

/* A first finger that slid as the second was landing was part of the same gesture. */
static void settle_interrupted_swipe(gf_gesture_recognizer *r)
{
    if ((double)(r->group.formed_ns - r->stroke.swiping_since_ns) / 1e9 < r->config.chord_time)
        r->group.interrupts_swipe = false;
    gf_gesture_group_report_interrupted_swipe(r);
}

bool gf_gesture_group_classify(gf_gesture_recognizer *r)
{
    const gf_gesture_config *config = &r->config;
    const gf_gesture_group *group = &r->group;
    const double slop = isinf(config->swipe_slop) ? config->tap_slop : config->swipe_slop;
    const double wobble = config->pinch_ratio * group->peak_travel;
    const gf_gesture_test swipe = {r->swipe_threshold, group->peak_shared_travel, slop};
    const gf_gesture_test pinch = {"pinch_slop", group->peak_stretch, config->pinch_slop};
    const gf_gesture_test turn = {"rotate_slop_deg", gf_degrees(group->peak_angle),
                                  config->rotate_slop_deg};
    const bool pair = group->fingers == 2;
    const bool pinched = pair && gf_gesture_exceeds(pinch) && group->peak_stretch > wobble;
    const bool turned = pair && gf_gesture_exceeds(turn) && group->peak_arc > fmax(wobble, slop);

    if (!gf_gesture_exceeds(swipe) && !pinched && !turned) {
        r->touch.failed =
            pair ? gf_gesture_narrower(gf_gesture_narrower(swipe, pinch), turn) : swipe;
        if (pair && group->span < config->pinch_min_span &&
            fabs(group->span - group->first_span) > config->pinch_slop)
            r->touch.failed =
                (gf_gesture_test){"pinch_min_span", group->span, config->pinch_min_span};
        return false;
    }
    settle_interrupted_swipe(r);
    r->touch.recognized = true;
    if (gf_gesture_exceeds(swipe))
        report_swipe(r, swipe);
    if (pinched)
        report_pinch(r, pinch);
    if (turned)
        report_rotation(r, turn);
    return true;
}
