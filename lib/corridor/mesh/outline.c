/* The outline is the space that the walls and the two portals enclose at eye height. It is found
 * from the walls and not from the floor, because the floor's edge hides nothing. Every
 * simplification enlarges it, which can only open views and shorten walks. */
#include "corridor/mesh/outline.h"
#include "corridor/layout/layout.h"

#include <stdlib.h>

#define HAIRLINE GF_CORRIDOR_HAIRLINE

/* What can be seen under or over at these multiples of the eye's height is no wall. */
#define LOW_LOOK 0.25
#define HIGH_LOOK 1.35

/* In metres. */
#define DEEPEST_FLOOR 1.0 /* below the entry's */
#define WIDEST_GAP 0.2    /* in the floor, that a player does not fall through */
#define OVERHANG 0.5      /* of the floor past a portal, that is taken for a slab's lip */
#define MISPLACED 0.01

enum { PORTALS = 2, SPARE_POINTS = 16 /* for the portals' ends, and for repairs */ };

typedef struct {
    const gf_corridor_outline_request *request;
    const gf_corridor_section *section;
    gf_shapes *shapes;
    double level, eye; /* the heights of the floor and the eye */
    gf_shape floor, outline;
    gf_edges walls, floor_edges;
    gf_edge portals[PORTALS];
} floor_plan;

static gf_vec2 middle_of(gf_edge edge)
{
    return gf_vec2_lerp(edge.from, edge.to, 0.5);
}

static gf_short_text place_of(const floor_plan *plan, gf_vec2 point)
{
    return gf_corridor_in_file(plan->section->scene, point, plan->level);
}

static bool find_level(floor_plan *plan, gf_error *error)
{
    const gf_corridor_outline_request *request = plan->request;
    double levels[PORTALS];
    for (int i = 0; i < PORTALS; i++) {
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
                   "corridor can be proved",
                   request->title, fabs(levels[1] - levels[0]),
                   levels[1] > levels[0] ? "higher" : "lower");
}

static bool find_portals(floor_plan *plan, gf_error *error)
{
    for (int i = 0; i < PORTALS; i++) {
        const gf_corridor_marker *marker = &plan->request->markers[i];
        const gf_vec2 point = gf_corridor_from_above(marker->at);
        if (!gf_corridor_opening_at(point, &plan->walls, &plan->floor_edges, &plan->portals[i]))
            return gf_fail(error,
                           "the %s has no opening at %s, %s; mark its middle with a node named by "
                           "`%s`, or give a door that stands in it to `ignore_nodes`",
                           plan->request->title, marker->name, place_of(plan, point).text,
                           marker->parameter);
    }
    return true;
}

/* The walls and portals, as lines two hairlines thick. */
static gf_shape barriers_of(const floor_plan *plan, const gf_edges *walls)
{
    gf_shapes *shapes = plan->shapes;
    const gf_shape lines[] = {gf_shape_of_edges(shapes, walls->items, walls->count),
                              gf_shape_of_edges(shapes, plan->portals, PORTALS)};
    return GF_SHAPE(shapes, Union, gf_shape_grown(shapes, lines[0], HAIRLINE),
                    gf_shape_grown(shapes, lines[1], HAIRLINE));
}

static bool joins_portals(const floor_plan *plan, gf_shape ring)
{
    return gf_shape_distance(plan->shapes, ring, middle_of(plan->portals[0])) < 2 * HAIRLINE &&
           gf_shape_distance(plan->shapes, ring, middle_of(plan->portals[1])) < 2 * HAIRLINE;
}

/* The smallest hole in the barriers that both portals open on, grown back to the walls' faces. What
 * stands free in it is dropped. A little more is added, so that a wall of no thickness is too. */
static gf_shape enclosed_by(const floor_plan *plan, gf_shape barriers)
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
    return smallest ? gf_shape_grown(shapes, smallest, 1.002 * HAIRLINE) : shapes->empty;
}

static gf_short_text clear_walls(const floor_plan *plan)
{
    gf_edges cut = {0};
    gf_corridor_node_list clear = {0};
    gf_corridor_slice(plan->section, plan->eye, GF_CORRIDOR_CLEAR_FACES, &cut);
    for (size_t i = 0; i < cut.count; i++)
        gf_corridor_list_node(&clear, plan->section->scene, cut.items[i].node);
    free(cut.items);
    return gf_corridor_listed(&clear);
}

/* The walls enclose nothing, so the floor's edge has to stand in for some of them. */
static bool enclose_by_floor(floor_plan *plan, gf_shape barriers, gf_error *error)
{
    gf_shapes *shapes = plan->shapes;
    const gf_corridor_outline_request *request = plan->request;
    const gf_shape rim =
        gf_shape_of_edges(shapes, plan->floor_edges.items, plan->floor_edges.count);
    plan->outline =
        enclosed_by(plan, GF_SHAPE(shapes, Union, barriers, gf_shape_grown(shapes, rim, HAIRLINE)));
    if (gf_shape_is_empty(shapes, plan->outline))
        return gf_fail(
            error,
            "no way leads from the %s's entry to its exit, %g m above the floor; give "
            "a door or a volume that stands in it to `ignore_nodes`, or check `eye_height`",
            request->title, request->options->eye_height);
    const gf_shape open = GF_SHAPE(shapes, Difference, GF_SHAPE(shapes, Boundary, plan->outline),
                                   gf_shape_grown(shapes, barriers, HAIRLINE / 10));
    const gf_short_text place = place_of(plan, gf_shape_spot(shapes, open)),
                        clear = clear_walls(plan);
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

/* A height at which the walls enclose nothing, such as one above them, adds nothing. */
static void add_view_at(floor_plan *plan, double height)
{
    gf_edges walls = {0};
    gf_corridor_slice(plan->section, height, GF_CORRIDOR_OPAQUE, &walls);
    const gf_shape space = enclosed_by(plan, barriers_of(plan, &walls));
    free(walls.items);
    const gf_shape gained = GF_SHAPE(plan->shapes, Difference, space,
                                     gf_shape_grown(plan->shapes, plan->outline, HAIRLINE));
    if (!gf_shape_is_empty(plan->shapes, gained))
        plan->outline = GF_SHAPE(plan->shapes, Union, plan->outline, space);
}

static bool enclose(floor_plan *plan, gf_error *error)
{
    const gf_shape barriers = barriers_of(plan, &plan->walls);
    plan->outline = enclosed_by(plan, barriers);
    if (gf_shape_is_empty(plan->shapes, plan->outline) && !enclose_by_floor(plan, barriers, error))
        return false;
    const double eye_height = plan->request->options->eye_height;
    const double ceiling =
        gf_corridor_storey_at(plan->section, middle_of(plan->portals[0]), plan->eye).above;
    add_view_at(plan, plan->level + LOW_LOOK * eye_height);
    add_view_at(plan, fmin(plan->level + HIGH_LOOK * eye_height, ceiling - 10 * HAIRLINE));
    return true;
}

/* ---- As a polygon of ours */

static void add_corners(const gf_edges *ring, gf_corridor_polygon *polygon)
{
    polygon->count = 0;
    for (size_t i = 0; i < ring->count && polygon->count < GF_CORRIDOR_MAX_POINTS; i++) {
        const gf_vec2 before = polygon->count > 0 ? polygon->points[polygon->count - 1]
                                                  : ring->items[ring->count - 1].from;
        const gf_edge next = ring->items[i];
        if (gf_vec2_distance(next.from, gf_corridor_nearest_on(before, next.to, next.from)) >
            HAIRLINE / 5)
            polygon->points[polygon->count++] = next.from;
    }
}

double gf_corridor_polygon_of(gf_shapes *shapes, gf_shape shape, gf_corridor_polygon *polygon)
{
    const int most = GF_CORRIDOR_MAX_POINTS - SPARE_POINTS;
    if (GEOSGeomTypeId_r(shapes->geos, shape) != GEOS_POLYGON)
        shape = GF_SHAPE(shapes, ConvexHull, shape);
    polygon->count = 0;
    if (gf_shape_area(shapes, shape) <= 0)
        return 0;
    const gf_shape exact =
        GF_SHAPE(shapes, TopologyPreserveSimplify,
                 gf_shape_filled(shapes, GEOSGetExteriorRing_r(shapes->geos, shape)), HAIRLINE / 2);
    const int points = GEOSGetNumCoordinates_r(shapes->geos, exact);
    const gf_shape kept =
        points <= most ? exact
                       : GF_SHAPE(shapes, PolygonHullSimplify, exact, true, (double)most / points);
    gf_edges ring = {0};
    gf_shape_edges(shapes, kept, &ring);
    if (ring.count <= GF_CORRIDOR_MAX_POINTS)
        add_corners(&ring, polygon);
    free(ring.items);
    return gf_shape_area(shapes, kept) - gf_shape_area(shapes, exact);
}

/* ---- What the outline does not show */

static bool has_twin(const floor_plan *plan, const GEOSPreparedGeometry *walls, gf_vec2 point)
{
    const gf_vec2 twin =
        gf_vec2_sub(gf_vec2_add(middle_of(plan->portals[0]), middle_of(plan->portals[1])), point);
    return GEOSPreparedDistanceWithin_r(plan->shapes->geos, walls,
                                        gf_shape_of_point(plan->shapes, twin), MISPLACED) == 1;
}

/* Those that stand inside the outline at eye height, and of them those with no turned twin. */
static void list_left_out(const floor_plan *plan, gf_corridor_node_list *left_out,
                          gf_corridor_node_list *lopsided)
{
    gf_shapes *shapes = plan->shapes;
    const bool turns = plan->request->is_walked_backwards;
    const GEOSPreparedGeometry *inside =
        GEOSPrepare_r(shapes->geos, gf_shape_grown(shapes, plan->outline, -4 * HAIRLINE));
    const GEOSPreparedGeometry *walls = GEOSPrepare_r(
        shapes->geos, gf_shape_of_edges(shapes, plan->walls.items, turns ? plan->walls.count : 0));
    gf_shapes_need(shapes, inside && walls);
    for (size_t i = 0; inside && walls && i < plan->walls.count; i++) {
        const gf_edge wall = plan->walls.items[i];
        if (GEOSPreparedIntersects_r(shapes->geos, inside,
                                     gf_shape_of_point(shapes, middle_of(wall))) != 1)
            continue;
        gf_corridor_list_node(left_out, plan->section->scene, wall.node);
        if (turns && !has_twin(plan, walls, middle_of(wall)))
            gf_corridor_list_node(lopsided, plan->section->scene, wall.node);
    }
    GEOSPreparedGeom_destroy_r(shapes->geos, inside);
    GEOSPreparedGeom_destroy_r(shapes->geos, walls);
}

static void name_what_is_left_out(const floor_plan *plan)
{
    const gf_corridor_outline_request *request = plan->request;
    gf_corridor_node_list left_out = {0}, lopsided = {0};
    list_left_out(plan, &left_out, &lopsided);
    const gf_short_text names = gf_corridor_listed(&left_out), odd = gf_corridor_listed(&lopsided),
                        clear = clear_walls(plan);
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

static void check_floor(const floor_plan *plan)
{
    gf_shapes *shapes = plan->shapes;
    const gf_shape gaps = gf_shape_grown(
        shapes, GF_SHAPE(shapes, Difference, plan->outline, plan->floor), -WIDEST_GAP / 2);
    if (!gf_shape_is_empty(shapes, gaps))
        gf_corridor_remark(
            plan->request->remarks, GF_CORRIDOR_FINDING(FLOOR_GAP), plan->request->title,
            "The %s has no floor at %s. The proof takes it as floor, but a player may fall there.\n"
            "Close the gap, unless it is meant.",
            plan->request->title, place_of(plan, gf_shape_spot(shapes, gaps)).text);
}

static void check_portal(const floor_plan *plan, gf_edge portal, const gf_corridor_marker *marker)
{
    const gf_corridor_outline_request *request = plan->request;
    const gf_vec2 middle = middle_of(portal);
    const double off = gf_vec2_distance(middle, gf_corridor_from_above(marker->at));
    if (off > MISPLACED)
        gf_corridor_remark(request->remarks, GF_CORRIDOR_FINDING(PORTAL_MISPLACED), marker->name,
                           "The %s's opening has its middle at %s, which is %.2f m from %s. The "
                           "proof joins segments middle to middle.\n"
                           "Move the node there, or name one that is with `%s`.",
                           request->title, place_of(plan, middle).text, off, marker->name,
                           marker->parameter);

    const gf_vec2 normal =
        gf_corridor_left_of(gf_corridor_normalized(gf_vec2_sub(portal.to, portal.from)));
    const gf_vec2 step = gf_vec2_scale(normal, OVERHANG);
    const bool shares_faces = plan->section->parts >> GF_CORRIDOR_LOOSE & 1;
    if (!shares_faces &&
        gf_shape_distance(plan->shapes, plan->floor, gf_vec2_add(middle, step)) == 0 &&
        gf_shape_distance(plan->shapes, plan->floor, gf_vec2_sub(middle, step)) == 0)
        gf_corridor_remark(request->remarks, GF_CORRIDOR_FINDING(PORTAL_MISPLACED), marker->name,
                           "The %s's floor runs on past %s, at %s. It was cut there, so what lies "
                           "beyond was not checked.\n"
                           "End the %s there, or name a node at its end with `%s`.",
                           request->title, marker->name, place_of(plan, middle).text,
                           request->title, marker->parameter);
}

static bool fill_segment(floor_plan *plan, gf_corridor_segment *segment, gf_error *error)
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
    name_what_is_left_out(plan);
    check_floor(plan);
    for (int i = 0; i < PORTALS; i++)
        check_portal(plan, plan->portals[i], &request->markers[i]);
    return true;
}

bool gf_corridor_find_outline(const gf_corridor_outline_request *request,
                              gf_corridor_segment *segment, gf_error *error)
{
    floor_plan plan = {request, &request->section, request->section.shapes};
    if (!find_level(&plan, error))
        return false;
    plan.floor = gf_corridor_footprint(plan.section, plan.level - DEEPEST_FLOOR,
                                       plan.level + GF_CORRIDOR_STEP);
    gf_shape_edges(plan.shapes, plan.floor, &plan.floor_edges);
    gf_corridor_slice(plan.section, plan.eye, GF_CORRIDOR_OPAQUE, &plan.walls);
    const bool ok =
        find_portals(&plan, error) && enclose(&plan, error) && fill_segment(&plan, segment, error);
    free(plan.walls.items);
    free(plan.floor_edges.items);
    return ok;
}
