#include "support.h"

gf_corridor_layout default_layout(void)
{
    gf_corridor_layout layout;
    gf_error error;
    ASSERT_OK(gf_corridor_read(NULL, &layout, NULL, &error));
    return layout;
}

gf_corridor_shape default_dimensions(void)
{
    return (gf_corridor_shape){.width = 3,
                               .hall_length = 24,
                               .leg_length = 8,
                               .stage_length = 14,
                               .jog = 9,
                               .sub_leg_length = 3,
                               .trigger_inset = 3,
                               .start_gap = 1.5,
                               .trigger_thickness = 0.2};
}

gf_corridor_distances distances_of(const gf_corridor_layout *layout)
{
    gf_corridor_distances distances;
    gf_error error;
    ASSERT_OK(gf_corridor_measure_distances(layout, 0, &distances, &error));
    return distances;
}

gf_corridor_proof proof_of(const gf_corridor_layout *layout, const gf_corridor_player *player,
                           gf_findings *findings)
{
    const gf_corridor_logic logic = gf_corridor_default_logic();
    gf_corridor_proof proof;
    gf_error error;
    ASSERT_OK(gf_corridor_verify(layout, player, &logic, &(gf_run){.findings = findings}, &proof,
                                 &error));
    return proof;
}

static void turn_points(gf_vec2 *points, size_t count, double angle)
{
    for (size_t i = 0; i < count; i++)
        points[i] =
            gf_corridor_transform((gf_corridor_pose){.axis = {cos(angle), sin(angle)}}, points[i]);
}

static void turn_segment(gf_corridor_segment *segment, double angle)
{
    turn_points(segment->outline.points, segment->outline.count, angle);
    turn_points(&segment->entry.left, 1, angle);
    turn_points(&segment->entry.right, 1, angle);
    turn_points(&segment->exit.left, 1, angle);
    turn_points(&segment->exit.right, 1, angle);
}

void turn_layout(gf_corridor_layout *layout, double angle)
{
    turn_segment(&layout->main, angle);
    turn_segment(&layout->sub, angle);
    turn_points(layout->stage_zone.points, layout->stage_zone.count, angle);
    for (int i = 0; i < GF_CORRIDOR_TRIGGERS; i++) {
        turn_points(&layout->triggers[i].center, 1, angle);
        turn_points(&layout->triggers[i].facing, 1, angle);
    }
    gf_error error;
    ASSERT_OK(gf_corridor_prepare(layout, &error));
}
