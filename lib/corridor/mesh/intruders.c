#include "corridor/mesh/intruders.h"

/* In metres. */
#define LOWEST 0.05   /* above the floor; a slab lies lower */
#define HIGHEST 2.0   /* a roof lies higher */
#define DOORFRAME 0.3 /* how far a mesh may reach into the next segment */

static bool is_at_body_height(const gf_corridor_face *face, double level)
{
    const gf_vec3 *corners = face->corners;
    return fmax(corners[0].z, fmax(corners[1].z, corners[2].z)) > level + LOWEST &&
           fmin(corners[0].z, fmin(corners[1].z, corners[2].z)) < level + HIGHEST;
}

/* How far inside an outline a point is; negative if it is outside. */
static double depth_in(const gf_corridor_polygon *outline, gf_vec2 point)
{
    double distance;
    gf_corridor_nearest_edge(outline, point, &distance);
    return gf_corridor_polygon_contains(outline, point) ? distance : -distance;
}

static bool is_well_inside(const gf_corridor_layout *layout, gf_corridor_instance instance,
                           gf_vec2 point)
{
    const gf_corridor_pose to_segment = gf_corridor_inverse(gf_corridor_pose_of(layout, instance));
    return depth_in(&gf_corridor_segment_at(layout, instance.place)->outline,
                    gf_corridor_transform(to_segment, point)) > DOORFRAME;
}

/* `point` is in the frame of the segment at `place`. If its own walls intrude, verify finds an
 * overlap. A main nearby may face either way. */
static bool intrudes(const gf_corridor_layout *layout, int place, gf_vec2 point)
{
    if (depth_in(&gf_corridor_segment_at(layout, place)->outline, point) >= -DOORFRAME)
        return false;
    point =
        gf_corridor_transform(gf_corridor_pose_of(layout, (gf_corridor_instance){place, 1}), point);
    for (int other = place - 2; other <= place + 2; other++)
        if (other != place && (is_well_inside(layout, (gf_corridor_instance){other, 1}, point) ||
                               (gf_corridor_is_main(other) &&
                                is_well_inside(layout, (gf_corridor_instance){other, -1}, point))))
            return true;
    return false;
}

void gf_corridor_find_intruders(const gf_corridor_standing *segment,
                                const gf_corridor_layout *layout, gf_corridor_remarks *remarks)
{
    const gf_corridor_scene *scene = segment->scene;
    const gf_corridor_pose to_segment = gf_corridor_inverse(segment->frame);
    const bool is_main = segment->part == GF_CORRIDOR_PART_MAIN;
    gf_corridor_node_list found = {0};
    for (size_t i = 0; i < 3 * scene->faces.count; i++) {
        const gf_corridor_face *face = &scene->faces.items[i / 3];
        if (gf_corridor_node_of(scene, face)->part == segment->part && !face->is_clear &&
            is_at_body_height(face, segment->level) &&
            intrudes(
                layout, is_main ? 0 : 1,
                gf_corridor_transform(to_segment, gf_corridor_from_above(face->corners[i % 3]))))
            gf_corridor_list_node(&found, scene, face->node);
    }
    const gf_short_text names = gf_corridor_listed(&found);
    if (found.count > 0)
        gf_corridor_remark(remarks, GF_CORRIDOR_FINDING(DRESSING_INTRUDES), names.text,
                           "Part of the %s stands in another segment, where the proof does not "
                           "see it come and go: %s.\n"
                           "Make it part of the segment that it stands in.",
                           is_main ? "main" : "sub", names.text);
}
