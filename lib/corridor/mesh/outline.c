/* The outline is the space that the walls and the two portals enclose at eye height. It is found
 * from the walls and not from the floor, because the floor's edge hides nothing. Every
 * simplification enlarges it, which can only open views and shorten walks. */
#include "corridor/mesh/outline.h"
#include "corridor/mesh/inspect.h"
#include "corridor/mesh/polygon.h"

#include <stdlib.h>

#define HAIRLINE GF_CORRIDOR_HAIRLINE

/* What can be seen under or over at these multiples of the eye's height is no wall. */
#define LOW_LOOK 0.25
#define HIGH_LOOK 1.35

#define RIM_REACH 0.5 /* how far from a portal's node the floor's edge is traced, in metres */

/* The edges of the floor near a point. The caller frees them. */
static gf_edges rim_near(const gf_corridor_floor_plan *plan, gf_vec2 point, double reach)
{
    gf_edges rim = {0};
    gf_shape_edges(plan->shapes,
                   gf_corridor_footprint(plan->section, gf_corridor_floor_near(plan, point, reach)),
                   &rim);
    return rim;
}

static bool find_level(gf_corridor_floor_plan *plan, gf_error *error)
{
    const gf_corridor_outline_request *request = plan->request;
    double levels[GF_CORRIDOR_PORTALS];
    for (int i = 0; i < GF_CORRIDOR_PORTALS; i++) {
        const gf_corridor_marker *marker = &request->markers[i];
        const gf_vec2 point = gf_corridor_from_above(marker->at);
        levels[i] =
            gf_corridor_storey_at(plan->section, point, marker->at.z + GF_CORRIDOR_STEP).below;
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

/* The portals and the lines that are joined to them, two hairlines thick. Leaving out what stands
 * free spares GEOS most of a furnished level. */
static gf_shape barriers_of(const gf_corridor_floor_plan *plan, gf_shape lines)
{
    gf_shapes *shapes = plan->shapes;
    const gf_shape portals = gf_shape_of_edges(shapes, plan->portals, GF_CORRIDOR_PORTALS);
    return gf_shape_grown(shapes, gf_shape_joined_to(shapes, lines, portals, 3 * HAIRLINE),
                          HAIRLINE);
}

static bool joins_portals(const gf_corridor_floor_plan *plan, gf_shape ring)
{
    return gf_shape_distance(plan->shapes, ring, gf_edge_middle(plan->portals[0])) < 2 * HAIRLINE &&
           gf_shape_distance(plan->shapes, ring, gf_edge_middle(plan->portals[1])) < 2 * HAIRLINE;
}

/* A space between barriers, grown back to the walls' faces. What stands free in it is dropped, and
 * so is a wall of no thickness that juts into it, for which a little more is added. */
static gf_shape up_to_the_walls(gf_shapes *shapes, gf_shape space)
{
    return gf_shape_grown(shapes,
                          gf_shape_filled(shapes, GEOSGetExteriorRing_r(shapes->geos, space)),
                          1.002 * HAIRLINE);
}

/* The smallest hole in the barriers that both portals open on. */
static gf_shape enclosed_by(const gf_corridor_floor_plan *plan, gf_shape barriers)
{
    gf_shapes *shapes = plan->shapes;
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
    return smallest ? up_to_the_walls(shapes, smallest) : shapes->empty;
}

/* The walls enclose nothing, so the floor's edge has to stand in for some of them. */
static bool enclose_by_floor(gf_corridor_floor_plan *plan, gf_error *error)
{
    gf_shapes *shapes = plan->shapes;
    const gf_corridor_outline_request *request = plan->request;
    gf_edges edges = rim_near(plan, (gf_vec2){0}, INFINITY);
    const gf_shape rim = gf_shape_of_edges(shapes, edges.items, edges.count);
    free(edges.items);
    plan->outline =
        enclosed_by(plan, barriers_of(plan, GF_SHAPE(shapes, Union, plan->wall_lines, rim)));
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
    const gf_short_text place = gf_corridor_place_of(plan, gf_shape_spot(shapes, open)),
                        clear = gf_corridor_clear_walls(plan);
    if (!request->options->assume_walls)
        return gf_fail(
            error,
            "the %s is open at %s: no wall stands %g m above the floor's edge%s%s, so the "
            "player can see out; close the gap, or say `assume_walls` if it hides all in the game",
            request->title, place.text, request->options->eye_height,
            *clear.text ? ", apart from the see-through " : "", clear.text);
    gf_corridor_remark(request->remarks, GF_CORRIDOR_FINDING(WALL_ASSUMED), request->title,
                       "The %s is open at %s, and a wall was assumed wherever its floor ends.\n"
                       "Export the walls too, for a proof that rests on them.",
                       request->title, place.text);
    return true;
}

/* Whether a place that is free at eye height is free all the way to another, or is inside a solid.
 */
static bool is_in_the_open(const gf_corridor_floor_plan *plan, gf_vec2 point, double height)
{
    const gf_corridor_storey storey = gf_corridor_storey_at(plan->section, point, plan->eye);
    return storey.below < height && height < storey.above;
}

/* Adds each enclosed space at that height that reaches out of the outline. False if one that is not
 * enclosed does. */
static bool add_view_at(gf_corridor_floor_plan *plan, double height)
{
    gf_shapes *shapes = plan->shapes;
    gf_edges walls = {0};
    gf_corridor_slice(plan->section, height, GF_CORRIDOR_OPAQUE, &walls);
    const gf_shape barriers =
        barriers_of(plan, gf_shape_of_edges(shapes, walls.items, walls.count));
    free(walls.items);
    const gf_shape world = gf_shape_grown(shapes, GF_SHAPE(shapes, Envelope, barriers), 1);
    const gf_shape spaces = GF_SHAPE(shapes, Difference, world, barriers),
                   horizon = GF_SHAPE(shapes, Boundary, world);
    const gf_shape within = gf_shape_grown(shapes, plan->outline, -HAIRLINE);
    const gf_shape_index inner = gf_shape_indexed(shapes, within),
                         outer = gf_shape_indexed(shapes,
                                                  gf_shape_grown(shapes, plan->outline, HAIRLINE));
    bool enclosed = true;
    for (int i = 0; i < gf_shape_part_count(shapes, spaces); i++) {
        const gf_shape space = gf_shape_part(shapes, spaces, i);
        if (!gf_shape_meets(shapes, inner, space) || gf_shape_covers(shapes, outer, space) ||
            !is_in_the_open(
                plan, gf_shape_spot(shapes, GF_SHAPE(shapes, Intersection, space, within)), height))
            continue;
        if (GEOSIntersects_r(shapes->geos, horizon, space) == 1)
            enclosed = false;
        else
            plan->outline = GF_SHAPE(shapes, Union, plan->outline, up_to_the_walls(shapes, space));
    }
    return enclosed;
}

static bool enclose(gf_corridor_floor_plan *plan, gf_error *error)
{
    const gf_corridor_outline_request *request = plan->request;
    plan->wall_lines = gf_shape_of_edges(plan->shapes, plan->walls.items, plan->walls.count);
    plan->outline = enclosed_by(plan, barriers_of(plan, plan->wall_lines));
    if (gf_shape_is_empty(plan->shapes, plan->outline))
        return enclose_by_floor(plan, error);
    const double ceiling =
        gf_corridor_storey_at(plan->section, gf_edge_middle(plan->portals[0]), plan->eye).above;
    const double looks[] = {
        LOW_LOOK * request->options->eye_height,
        fmin(HIGH_LOOK * request->options->eye_height, ceiling - plan->level - 10 * HAIRLINE)};
    for (size_t i = 0; i < GF_COUNT(looks); i++)
        if (!add_view_at(plan, plan->level + looks[i]))
            gf_corridor_remark(request->remarks,
                               gf_with_severity(GF_CORRIDOR_FINDING(WALL_ASSUMED), GF_NOTE),
                               request->title,
                               "The %s is open to the outside %.2f m above its floor. Its walls at "
                               "eye height were taken to be of full height.",
                               request->title, looks[i]);
    return true;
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
    return gf_corridor_inspect(plan, &segment->outline, error);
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
