/* The outline is the space that the walls and the two portals enclose, first at eye height. It is
 * found from the walls and not from the floor, because the floor's edge hides nothing. Every
 * simplification enlarges it, which can only open views and shorten walks. */
#include "corridor/mesh/plan/floor_plan.h"
#include "corridor/mesh/plan/heights.h"
#include "corridor/mesh/plan/inspect.h"
#include "corridor/mesh/plan/polygon.h"

#include <stdlib.h>

#define HAIRLINE GF_CORRIDOR_HAIRLINE

#define RIM_REACH 0.5 /* how far from a portal's node the floor's edge is traced, in metres */

/* The edges of the floor near a point. The caller frees them. */
static gf_edges rim_near(const gf_corridor_floor_plan *plan, gf_vec2 point, double reach)
{
    const gf_corridor_deck floor = {plan->level - GF_CORRIDOR_DEEPEST_FLOOR,
                                    plan->level + GF_CORRIDOR_STEP, reach, point};
    gf_edges rim = {0};
    gf_shape_edges(plan->shapes, gf_corridor_footprint(plan->section, floor), &rim);
    return rim;
}

static bool find_level(gf_corridor_floor_plan *plan, gf_error *error)
{
    const gf_corridor_outline_request *request = plan->request;
    double levels[GF_CORRIDOR_PORTALS];
    for (int i = 0; i < GF_CORRIDOR_PORTALS; i++) {
        const gf_corridor_marker *marker = &request->markers[i];
        const gf_vec2 point = gf_corridor_from_above(marker->at);
        levels[i] = gf_corridor_floor_at(plan->section, point, marker->at.z + GF_CORRIDOR_STEP);
        if (isinf(levels[i]))
            return gf_fail(error,
                           "the %s has no floor at %s, %s, which should be the middle of its %s; "
                           "mark that with a node named by `%s`, or check `mesh_up`",
                           request->title, marker->name,
                           gf_corridor_in_file(plan->section->scene, point, marker->at.z).text,
                           i == 0 ? "entry" : "exit", marker->parameter);
    }
    plan->level = levels[0];
    plan->eye = plan->level + request->options->eye_height;
    return fabs(levels[1] - levels[0]) <= GF_CORRIDOR_STEP ||
           gf_fail(error,
                   "the %s's floor is %.2f m %s at its exit than at its entry; only a level "
                   "corridor can be proved; check `mesh_up`",
                   request->title, fabs(levels[1] - levels[0]),
                   levels[1] > levels[0] ? "higher" : "lower");
}

/* The floor is looked at in full only if walls do not bound the opening. */
static bool find_opening(const gf_corridor_floor_plan *plan, gf_vec2 point, gf_edge *opening)
{
    gf_edges rim = rim_near(plan, point, RIM_REACH), all = {0};
    bool found = gf_corridor_opening_at(point, &rim, &plan->walls, &all, opening);
    if (!found) {
        all = rim_near(plan, point, INFINITY);
        found = gf_corridor_opening_at(point, &rim, &plan->walls, &all, opening);
    }
    free(rim.items);
    free(all.items);
    return found;
}

static bool find_portals(gf_corridor_floor_plan *plan, gf_error *error)
{
    for (int i = 0; i < GF_CORRIDOR_PORTALS; i++) {
        const gf_corridor_marker *marker = &plan->request->markers[i];
        const gf_vec2 point = gf_corridor_from_above(marker->at);
        if (!find_opening(plan, point, &plan->portals[i]))
            return gf_fail(error,
                           "the %s has no opening at %s, %s; mark its middle with a node named by "
                           "`%s`, or give a door that stands in it to `ignore_nodes`",
                           plan->request->title, marker->name,
                           gf_corridor_place_of(plan, point).text, marker->parameter);
    }
    return true;
}

/* Leaving out what stands free spares GEOS most of a furnished level. */
gf_shape gf_corridor_barriers(gf_shapes *shapes, gf_shape lines,
                              const gf_edge portals[GF_CORRIDOR_PORTALS])
{
    const gf_shape seed = gf_shape_of_edges(shapes, portals, GF_CORRIDOR_PORTALS);
    return gf_shape_grown(shapes, gf_shape_joined_to(shapes, lines, seed, 3 * HAIRLINE), HAIRLINE);
}

static bool joins_portals(const gf_corridor_floor_plan *plan, gf_shape ring)
{
    return gf_shape_distance(plan->shapes, ring, gf_edge_middle(plan->portals[0])) < 2 * HAIRLINE &&
           gf_shape_distance(plan->shapes, ring, gf_edge_middle(plan->portals[1])) < 2 * HAIRLINE;
}

/* A little more than a hairline is added, which swallows a wall of no thickness. */
gf_shape gf_corridor_up_to_the_walls(gf_shapes *shapes, gf_shape space)
{
    return gf_shape_grown(shapes,
                          gf_shape_filled(shapes, GEOSGetExteriorRing_r(shapes->geos, space)),
                          1.002 * HAIRLINE);
}

/* The smallest hole among the lines that both portals open on. */
static gf_shape enclosed_by(const gf_corridor_floor_plan *plan, gf_shape lines)
{
    gf_shapes *shapes = plan->shapes;
    const gf_shape barriers = gf_corridor_barriers(shapes, lines, plan->portals);
    gf_shape smallest = NULL;
    for (int i = 0; i < gf_shape_part_count(shapes, barriers); i++) {
        const gf_shape part = gf_shape_part(shapes, barriers, i);
        for (int j = 0; j < GEOSGetNumInteriorRings_r(shapes->geos, part); j++) {
            const gf_shape ring = GEOSGetInteriorRingN_r(shapes->geos, part, j);
            const gf_shape hole = joins_portals(plan, ring) ? gf_shape_filled(shapes, ring) : NULL;
            if (hole &&
                (!smallest || gf_shape_area(shapes, hole) < gf_shape_area(shapes, smallest)))
                smallest = hole;
        }
    }
    return smallest ? gf_corridor_up_to_the_walls(shapes, smallest) : shapes->empty;
}

bool gf_corridor_open_at(const gf_corridor_floor_plan *plan, gf_vec2 point, double height,
                         const char *detail, gf_error *error)
{
    const gf_corridor_outline_request *request = plan->request;
    const gf_short_text place = gf_corridor_place_of(plan, point),
                        clear = gf_corridor_clear_walls(plan, height);
    if (!request->options->assume_walls)
        return gf_fail(
            error,
            "the %s is open at %s: no wall stands %.3g m above the floor there%s%s%s, so the "
            "player can see out; close the gap, or say `assume_walls` if it hides all in the game",
            request->title, place.text, height - plan->level,
            *clear.text ? ", apart from the see-through " : "", clear.text, detail);
    gf_corridor_remark(request->remarks, GF_CORRIDOR_FINDING(WALL_ASSUMED), request->title,
                       "The %s is open at %s, %.3g m above the floor, and a wall was assumed "
                       "there and in any other gap.\n"
                       "Export the whole of its walls, for a proof that rests on them.",
                       request->title, place.text, height - plan->level);
    return true;
}

/* The walls enclose nothing, so the floor's edge has to stand in for some of them. */
static bool enclose_by_floor(gf_corridor_floor_plan *plan, gf_error *error)
{
    gf_shapes *shapes = plan->shapes;
    const gf_corridor_outline_request *request = plan->request;
    gf_edges edges = rim_near(plan, (gf_vec2){0}, INFINITY);
    const gf_shape rim = gf_shape_of_edges(shapes, edges.items, edges.count);
    free(edges.items);
    plan->outline = enclosed_by(plan, GF_SHAPE(shapes, Union, plan->wall_lines, rim));
    if (gf_shape_is_empty(shapes, plan->outline))
        return gf_fail(
            error,
            "no way leads from the %s's entry to its exit, %g m above the floor; give "
            "a door or a volume that stands in it to `ignore_nodes`, or check `eye_height`",
            request->title, request->options->eye_height);
    const gf_shape walled = GF_SHAPE(shapes, Union, plan->wall_lines,
                                     gf_shape_of_edges(shapes, plan->portals, GF_CORRIDOR_PORTALS));
    const gf_shape open = GF_SHAPE(shapes, Difference, GF_SHAPE(shapes, Boundary, plan->outline),
                                   gf_shape_grown(shapes, walled, 1.1 * HAIRLINE));
    return gf_corridor_open_at(plan, gf_shape_spot(shapes, open), plan->eye, "", error);
}

static bool enclose(gf_corridor_floor_plan *plan, gf_error *error)
{
    plan->wall_lines = gf_shape_of_edges(plan->shapes, plan->walls.items, plan->walls.count);
    plan->outline = enclosed_by(plan, plan->wall_lines);
    const bool walled = !gf_shape_is_empty(plan->shapes, plan->outline);
    if (!walled && !enclose_by_floor(plan, error))
        return false;
    const gf_shape pillars = gf_shape_loops_in(
        plan->shapes, plan->wall_lines, gf_shape_grown(plan->shapes, plan->outline, -HAIRLINE));
    plan->room =
        (gf_corridor_room){plan->eye, plan->outline, gf_shape_indexed(plan->shapes, pillars)};
    return !walled || gf_corridor_sweep_heights(plan, error);
}

static bool fill_segment(gf_corridor_floor_plan *plan, gf_corridor_segment *segment,
                         gf_error *error)
{
    const gf_corridor_outline_request *request = plan->request;
    const double added = gf_corridor_polygon_of(plan->shapes, plan->outline, &segment->outline);
    if (segment->outline.count == 0)
        return gf_fail(error,
                       "the %s's walls have too many corners for an outline of %d points; export "
                       "them with less detail",
                       request->title, GF_CORRIDOR_MAX_POINTS);
    if (added > 0)
        gf_corridor_remark(
            request->remarks, GF_CORRIDOR_FINDING(MESH_SIMPLIFIED), request->title,
            "The %s's outline was cut to %zu points by shaving its walls, which adds %.3g m2 "
            "of floor and only makes the proof stricter.",
            request->title, segment->outline.count, added);
    segment->entry = (gf_corridor_portal){plan->portals[0].from, plan->portals[0].to};
    segment->exit = (gf_corridor_portal){plan->portals[1].from, plan->portals[1].to};
    return gf_corridor_inspect(plan, error);
}

bool gf_corridor_find_outline(const gf_corridor_outline_request *request,
                              gf_corridor_segment *segment, double *level, gf_error *error)
{
    gf_corridor_floor_plan plan = {request, &request->section, request->section.shapes};
    if (!find_level(&plan, error))
        return false;
    *level = plan.level;
    gf_corridor_slice(plan.section, plan.eye, GF_CORRIDOR_OPAQUE, &plan.walls);
    const bool ok =
        find_portals(&plan, error) && enclose(&plan, error) && fill_segment(&plan, segment, error);
    free(plan.walls.items);
    return ok;
}
