#include "corridor/mesh/plan/inspect.h"
#include "corridor/layout/geometry.h"

#include <stdlib.h>

/* In metres. */
#define OVERHANG 0.5   /* of the floor past a portal, that is taken for a slab's lip */
#define MISPLACED 0.01 /* a node from its portal's middle, or a wall from its twin */

gf_short_text gf_corridor_clear_walls(const gf_corridor_floor_plan *plan, double height)
{
    gf_edges cut = {0};
    gf_corridor_node_list clear = {0};
    gf_corridor_slice(plan->section, height, GF_CORRIDOR_CLEAR_FACES, &cut);
    for (size_t i = 0; i < cut.count; i++)
        gf_corridor_list_node(&clear, plan->section->scene, cut.items[i].face->node);
    free(cut.items);
    return gf_corridor_listed(&clear);
}

/* Those that stand inside the outline at eye height, and of them those with no turned twin. */
static void list_left_out(const gf_corridor_floor_plan *plan, gf_corridor_node_list *left_out,
                          gf_corridor_node_list *lopsided)
{
    gf_shapes *shapes = plan->shapes;
    const gf_vec2 twice_the_middle =
        gf_vec2_add(gf_edge_middle(plan->portals[0]), gf_edge_middle(plan->portals[1]));
    const gf_shape_index inside =
                             gf_shape_indexed(shapes, gf_shape_grown(shapes, plan->outline,
                                                                     -4 * GF_CORRIDOR_HAIRLINE)),
                         walls = gf_shape_indexed(shapes, plan->wall_lines);
    for (size_t i = 0; i < plan->walls.count; i++) {
        const gf_edge wall = plan->walls.items[i];
        if (!gf_shape_holds(shapes, inside, gf_edge_middle(wall)))
            continue;
        gf_corridor_list_node(left_out, plan->section->scene, wall.face->node);
        const gf_shape twin =
            gf_shape_of_point(shapes, gf_vec2_sub(twice_the_middle, gf_edge_middle(wall)));
        if (plan->request->is_walked_backwards && !gf_shape_is_near(shapes, walls, twin, MISPLACED))
            gf_corridor_list_node(lopsided, plan->section->scene, wall.face->node);
    }
}

static void name_what_is_left_out(const gf_corridor_floor_plan *plan)
{
    const gf_corridor_outline_request *request = plan->request;
    gf_corridor_node_list left_out = {0}, lopsided = {0};
    list_left_out(plan, &left_out, &lopsided);
    const gf_short_text names = gf_corridor_listed(&left_out), odd = gf_corridor_listed(&lopsided),
                        clear = gf_corridor_clear_walls(plan, plan->eye);
    if (left_out.count > 0)
        gf_corridor_remark(
            request->remarks, GF_CORRIDOR_FINDING(MESH_SIMPLIFIED), names.text,
            "Left out of the %s, which only makes the proof stricter: %s. What "
            "stands free, has no thickness, or can be seen over or under hides nothing.",
            request->title, names.text);
    if (*clear.text)
        gf_corridor_remark(request->remarks, GF_CORRIDOR_FINDING(MESH_SIMPLIFIED), clear.text,
                           "See-through or invisible, and so no wall of the %s: %s.",
                           request->title, clear.text);
    if (lopsided.count > 0)
        gf_corridor_remark(request->remarks, GF_CORRIDOR_FINDING(DRESSING_ASYMMETRIC), odd.text,
                           "The way back through the sub looks different, because of: %s.\n"
                           "Give each a twin, turned 180 degrees about the sub's middle.",
                           odd.text);
}

static bool check_floor(const gf_corridor_floor_plan *plan, gf_error *error)
{
    const gf_corridor_outline_request *request = plan->request;
    gf_vec2 gap;
    if (!gf_corridor_find_gap(plan->section, plan->room, plan->level - GF_CORRIDOR_DEEPEST_FLOOR,
                              &gap))
        return true;
    const gf_short_text place = gf_corridor_place_of(plan, gap);
    if (!request->options->assume_floor)
        return gf_fail(error,
                       "the %s has no floor at %s, so the player can fall through; close the gap, "
                       "or say `assume_floor` if the game keeps the player out of it",
                       request->title, place.text);
    gf_corridor_remark(request->remarks, GF_CORRIDOR_FINDING(FLOOR_GAP), request->title,
                       "The %s has no floor at %s, and one was assumed.\n"
                       "Export the whole floor, for a proof that rests on it.",
                       request->title, place.text);
    return true;
}

static bool has_floor(const gf_corridor_floor_plan *plan, gf_vec2 point)
{
    return gf_corridor_floor_at(plan->section, point, plan->level + GF_CORRIDOR_STEP) >=
           plan->level - GF_CORRIDOR_DEEPEST_FLOOR;
}

static void check_portal(const gf_corridor_floor_plan *plan, gf_edge portal,
                         const gf_corridor_marker *marker)
{
    const gf_corridor_outline_request *request = plan->request;
    const gf_vec2 middle = gf_edge_middle(portal);
    const double off = gf_vec2_distance(middle, gf_corridor_from_above(marker->at));
    if (off > MISPLACED)
        gf_corridor_remark(request->remarks, GF_CORRIDOR_FINDING(PORTAL_MISPLACED), marker->name,
                           "The %s's opening has its middle at %s, which is %.2f m from %s. The "
                           "proof joins segments middle to middle.\n"
                           "Move the node there, or name one that is with `%s`.",
                           request->title, gf_corridor_place_of(plan, middle).text, off,
                           marker->name, marker->parameter);

    const gf_vec2 normal =
        gf_corridor_left_of(gf_corridor_normalized(gf_vec2_sub(portal.to, portal.from)));
    const gf_vec2 step = gf_vec2_scale(normal, OVERHANG);
    const bool shares_faces = plan->section->parts >> GF_CORRIDOR_LOOSE & 1;
    if (!shares_faces && has_floor(plan, gf_vec2_add(middle, step)) &&
        has_floor(plan, gf_vec2_sub(middle, step)))
        gf_corridor_remark(request->remarks, GF_CORRIDOR_FINDING(PORTAL_MISPLACED), marker->name,
                           "The %s's floor runs on past %s, at %s. It was cut there, so what lies "
                           "beyond was not checked.\n"
                           "End the %s there, or name a node at its end with `%s`.",
                           request->title, marker->name, gf_corridor_place_of(plan, middle).text,
                           request->title, marker->parameter);
}

bool gf_corridor_inspect(const gf_corridor_floor_plan *plan, gf_error *error)
{
    name_what_is_left_out(plan);
    for (int i = 0; i < GF_CORRIDOR_PORTALS; i++)
        check_portal(plan, plan->portals[i], &plan->request->markers[i]);
    return check_floor(plan, error);
}
