/* Several fingers. The motion of two is split into the travel of their centre, the stretch of the
 * line between them, and the arc through which that line turns. */
#include "gesture/recognize/explain.h"
#include "gesture/recognize/machine.h"

static void raise_to(double *peak, double value)
{
    if (value > *peak)
        *peak = value;
}

gf_vec2 gf_gesture_group_centre(const gf_gesture_machine *m)
{
    gf_vec2 sum = {0, 0};
    for (int i = 0; i < m->count; i++)
        sum = gf_vec2_add(sum, m->fingers[i].at);
    return (gf_vec2){sum.x / m->count, sum.y / m->count};
}

static void measure_from_here(gf_gesture_group *group, gf_vec2 axis)
{
    group->first_axis = group->axis = axis;
    group->first_span = group->span = gf_vec2_length(axis);
}

void gf_gesture_group_begin(gf_gesture_machine *m, int64_t start_ns)
{
    m->group = (gf_gesture_group){.start_ns = start_ns, .formed_ns = m->clock->now_ns};
    for (int i = 0; i < 2; i++)
        m->group.last[i] = m->fingers[i].at;
    gf_gesture_group_regroup(m);
    measure_from_here(&m->group, gf_vec2_sub(m->fingers[1].at, m->fingers[0].at));
}

void gf_gesture_group_regroup(gf_gesture_machine *m)
{
    m->group.centre = gf_gesture_group_centre(m);
    if (m->count > m->group.fingers)
        m->group.fingers = m->count;
}

/* Fingers that pass through each other flip the line between them; that is no turn. */
static double turn_between(gf_vec2 from, gf_vec2 to)
{
    const double across = gf_vec2_cross(from, to);
    return across == 0 ? 0 : atan2(across, gf_vec2_dot(from, to));
}

static bool is_at(gf_vec2 at, gf_vec2 place)
{
    return at.x == place.x && at.y == place.y;
}

static void count_echoes(gf_gesture_machine *m)
{
    gf_gesture_group *group = &m->group;
    const gf_vec2 first = m->fingers[0].at, second = m->fingers[1].at;
    if (is_at(first, group->last[0]) && is_at(second, group->last[1]))
        return;
    group->moves++;
    group->echoes += is_at(first, group->last[1]) || is_at(second, group->last[0]);
    group->last[0] = first;
    group->last[1] = second;
}

static void follow_pair(gf_gesture_machine *m)
{
    gf_gesture_group *group = &m->group;
    const gf_vec2 axis = gf_vec2_sub(m->fingers[1].at, m->fingers[0].at);
    if (!(group->first_span > 0)) /* unknown, or two mouse buttons at one pointer */
        measure_from_here(group, axis);
    if (!(group->first_span > 0))
        return;
    group->angle += turn_between(group->axis, axis);
    group->axis = axis;
    group->span = gf_vec2_length(axis);
    if (group->span >= m->config.pinch_min_span)
        raise_to(&group->peak_stretch, fabs(group->span - group->first_span));
    raise_to(&group->peak_angle, fabs(group->angle));
    raise_to(&group->peak_arc, fabs(group->angle) * fmin(group->span, group->first_span));
}

void gf_gesture_group_follow(gf_gesture_machine *m)
{
    gf_gesture_group *group = &m->group;
    const gf_vec2 centre = gf_gesture_group_centre(m);
    group->travel = gf_vec2_add(group->travel, gf_gesture_offset(group->centre, centre));
    group->centre = centre;
    const double travel = gf_vec2_length(group->travel);
    raise_to(&group->peak_travel, travel);
    if (m->count > 2) {
        raise_to(&group->peak_shared_travel, travel);
        return;
    }

    count_echoes(m);
    follow_pair(m);
    /* A pinch or a turn about one resting finger shifts the centre by half of what the other finger
     * does. Only travel beyond that is shared by both. */
    const double apart = gf_gesture_distance(group->first_axis, group->axis);
    raise_to(&group->peak_shared_travel, travel - apart / 2);
    for (int i = 0; i < 2; i++)
        raise_to(&group->peak_distance,
                 gf_gesture_distance(m->fingers[i].origin, m->fingers[i].at));
}

double gf_gesture_group_scale(const gf_gesture_group *group)
{
    return group->first_span > 0 ? group->span / group->first_span : 1;
}

static gf_gesture gesture_of(const gf_gesture_machine *m, gf_gesture_kind kind,
                             gf_gesture_test test)
{
    gf_gesture gesture =
        gf_gesture_make(m, kind, m->group.start_ns, m->group.fingers, m->group.centre);
    gesture.decided_by = test;
    return gesture;
}

static void report_swipe(gf_gesture_machine *m, gf_gesture_test test)
{
    gf_gesture swipe = gesture_of(
        m, m->group.fingers == 2 ? GF_GESTURE_TWO_FINGER_SWIPE : GF_GESTURE_MULTI_FINGER_SWIPE,
        test);
    swipe.travel = m->group.travel;
    swipe.direction = gf_gesture_direction_of(m, swipe.travel);
    gf_gesture_emit(m, &swipe);
}

static void report_pinch(gf_gesture_machine *m, gf_gesture_test test)
{
    gf_gesture pinch = gesture_of(m, GF_GESTURE_PINCH, test);
    pinch.scale = gf_gesture_group_scale(&m->group);
    if (pinch.scale != 1)
        pinch.direction = pinch.scale < 1 ? GF_GESTURE_IN : GF_GESTURE_OUT;
    gf_gesture_emit(m, &pinch);
}

static void report_rotation(gf_gesture_machine *m, gf_gesture_test test)
{
    gf_gesture rotation = gesture_of(m, GF_GESTURE_ROTATE, test);
    rotation.angle_deg = gf_degrees(m->group.angle);
    if (rotation.angle_deg != 0)
        rotation.direction =
            rotation.angle_deg > 0 ? GF_GESTURE_CLOCKWISE : GF_GESTURE_ANTICLOCKWISE;
    gf_gesture_emit(m, &rotation);
}

void gf_gesture_group_report_interrupted_swipe(gf_gesture_machine *m)
{
    if (m->group.interrupts_swipe)
        gf_gesture_stroke_report_swipe(m, GF_NOT_RELEASED);
    m->group.interrupts_swipe = false;
}

/* A first finger that slid as the second was landing was part of the same gesture. */
static void settle_interrupted_swipe(gf_gesture_machine *m)
{
    if ((double)(m->group.formed_ns - m->stroke.swiping_since_ns) / 1e9 < m->config.chord_time)
        m->group.interrupts_swipe = false;
    gf_gesture_group_report_interrupted_swipe(m);
}

bool gf_gesture_group_classify(gf_gesture_machine *m)
{
    const gf_gesture_config *config = &m->config;
    const gf_gesture_group *group = &m->group;
    const double slop = isinf(config->swipe_slop) ? config->tap_slop : config->swipe_slop;
    const double wobble = config->pinch_ratio * group->peak_travel;
    const gf_gesture_test swipe = {m->swipe_threshold, group->peak_shared_travel, slop};
    const gf_gesture_test pinch = {"pinch_slop", group->peak_stretch, config->pinch_slop};
    const gf_gesture_test turn = {"rotate_slop_deg", gf_degrees(group->peak_angle),
                                  config->rotate_slop_deg};
    const bool pair = group->fingers == 2;
    const bool pinched = pair && gf_gesture_exceeds(pinch) && group->peak_stretch > wobble;
    const bool turned = pair && gf_gesture_exceeds(turn) && group->peak_arc > fmax(wobble, slop);

    if (!gf_gesture_exceeds(swipe) && !pinched && !turned) {
        m->touch.failed =
            pair ? gf_gesture_narrower(gf_gesture_narrower(swipe, pinch), turn) : swipe;
        if (pair && group->span < config->pinch_min_span &&
            fabs(group->span - group->first_span) > config->pinch_slop)
            m->touch.failed =
                (gf_gesture_test){"pinch_min_span", group->span, config->pinch_min_span};
        return false;
    }
    settle_interrupted_swipe(m);
    m->touch.recognized = true;
    if (gf_gesture_exceeds(swipe))
        report_swipe(m, swipe);
    if (pinched)
        report_pinch(m, pinch);
    if (turned)
        report_rotation(m, turn);
    return true;
}
