/* Builds a layout from the dimensions of two Z shapes. */
#include "corridor/layout/shape.h"
#include "corridor/layout/fields.h"
#include "corridor/layout/layout.h"

/* A Z that heads +x, steps `offset` to the left (`side` 1) or right (-1), and heads +x again. */
static gf_corridor_segment z_shape(double width, double leg, double offset, double side)
{
    const double half = width / 2, far = leg + width, end = far + leg;
    gf_corridor_segment segment = {.outline = {8,
                                               {{0, -half},
                                                {far, -half},
                                                {far, offset - half},
                                                {end, offset - half},
                                                {end, offset + half},
                                                {leg, offset + half},
                                                {leg, half},
                                                {0, half}}}};
    gf_vec2 *points = segment.outline.points;
    for (size_t i = 0; i < segment.outline.count; i++)
        points[i] = gf_corridor_rounded_point((gf_vec2){points[i].x, side * points[i].y});
    segment.entry = (gf_corridor_portal){points[7], points[0]};
    segment.exit = (gf_corridor_portal){points[4], points[3]};
    return segment;
}

static double side_of(gf_corridor_turn turn)
{
    return turn == GF_CORRIDOR_RIGHT ? -1 : 1;
}

static gf_corridor_box trigger_at(const gf_corridor_shape *shape, gf_vec2 centre, double facing)
{
    return (gf_corridor_box){
        gf_corridor_rounded_point(centre), {shape->trigger_thickness, shape->width}, {facing, 0}};
}

bool gf_corridor_check_stage(const gf_corridor_shape *shape, gf_error *error)
{
    const double room = shape->hall_length + shape->width;
    return shape->stage_length <= room ||
           gf_fail(error, "stage_length is %g m; it must fit in the hall, which holds %g m",
                   shape->stage_length, room);
}

static bool check_shape(const gf_corridor_shape *shape, gf_error *error)
{
    for (const gf_field *field = gf_corridor_shape_fields; field->name; field++)
        if (field->type == GF_REAL && gf_field_get(field, shape).kind == GF_VALUE_NULL)
            return gf_fail(error, "%s is open; solve the shape first", field->name);
    const double needed = shape->trigger_inset + shape->start_gap + shape->trigger_thickness / 2;
    if (needed > shape->leg_length + GF_CORRIDOR_EPSILON)
        return gf_fail(error,
                       "leg_length is %g m; it must be at least %g m to hold Back and Start "
                       "(trigger_inset + start_gap + half of trigger_thickness)",
                       shape->leg_length, needed);
    return gf_corridor_check_stage(shape, error) &&
           gf_fields_check(gf_corridor_shape_fields, shape, error);
}

bool gf_corridor_build(const gf_corridor_shape *shape, gf_corridor_layout *layout, gf_error *error)
{
    if (!check_shape(shape, error))
        return false;
    const double side = side_of(shape->hall_turn), inset = shape->trigger_inset;
    layout->main = z_shape(shape->width, shape->leg_length, shape->hall_length, side);
    layout->sub =
        z_shape(shape->width, shape->sub_leg_length, shape->jog, side_of(shape->jog_turn));

    const gf_vec2 exit = gf_corridor_stride(&layout->main);
    layout->triggers[GF_CORRIDOR_BACK] = trigger_at(shape, (gf_vec2){inset, 0}, -1);
    layout->triggers[GF_CORRIDOR_START] =
        trigger_at(shape, (gf_vec2){inset + shape->start_gap, 0}, 1);
    layout->triggers[GF_CORRIDOR_FRONT] = trigger_at(shape, (gf_vec2){exit.x - inset, exit.y}, 1);

    const gf_corridor_box zone = {
        gf_vec2_scale(exit, 0.5), {shape->width, shape->stage_length}, {1, 0}};
    const gf_corridor_convex corners = gf_corridor_box_corners(&zone);
    layout->stage_zone.count = corners.count;
    for (size_t i = 0; i < corners.count; i++)
        layout->stage_zone.points[i] = gf_corridor_rounded_point(corners.points[i]);
    return gf_corridor_prepare(layout, error);
}
