#include "corridor/mesh/extract.h"
#include "corridor/layout/layout.h"
#include "corridor/mesh/intruders.h"
#include "corridor/mesh/plan/floor_plan.h"
#include "corridor/mesh/plan/polygon.h"

#include <stdlib.h>

enum { MAIN = GF_CORRIDOR_PART_MAIN, SUB = GF_CORRIDOR_PART_SUB };

/* Rounding to a tenth of a millimetre drops the noise of 32-bit positions. */
#define STEPS_PER_METRE 1e4
#define JOINED 0.01        /* the sub's entry, in metres from the main's exit */
#define SUSPECT_WIDTH 50.0 /* of an entry that is more likely to be in centimetres */

typedef struct {
    const gf_corridor_scene *scene;
    const gf_corridor_mesh_options *options;
    gf_shapes *shapes;
    gf_corridor_layout *layout;
    gf_corridor_remarks *remarks;
    gf_corridor_pose frames[2]; /* of the main and the sub, in the scene */
    double levels[2];           /* the heights of their floors */
} extractor;

static const gf_corridor_node *node_for(const gf_corridor_scene *scene, int part)
{
    return scene->named[part] < 0 ? NULL : &scene->nodes.items[scene->named[part]];
}

static gf_corridor_node_list nodes_in(const gf_corridor_scene *scene, int part)
{
    gf_corridor_node_list list = {0};
    for (size_t i = 0; i < scene->faces.count; i++)
        if (gf_corridor_node_of(scene, &scene->faces.items[i])->part == part)
            gf_corridor_list_node(&list, scene, scene->faces.items[i].node);
    return list;
}

/* The convex hull of a part, seen from above. */
static gf_shape hull_of(const extractor *work, int part)
{
    gf_shape_list corners = {0};
    for (size_t i = 0; i < 3 * work->scene->faces.count; i++) {
        const gf_corridor_face *face = &work->scene->faces.items[i / 3];
        if (gf_corridor_node_of(work->scene, face)->part == part)
            gf_shapes_need(
                work->shapes,
                GF_PUSH(&corners, gf_shape_of_point(work->shapes,
                                                    gf_corridor_from_above(face->corners[i % 3]))));
    }
    const gf_shape all = gf_shape_union(work->shapes, corners.items, corners.count);
    free(corners.items);
    return GF_SHAPE(work->shapes, ConvexHull, all);
}

/* ---- Segments */

typedef struct {
    gf_vec3 low, high;
} bounding_box;

static bounding_box bounds_of(const gf_corridor_scene *scene, int part)
{
    gf_vec3 low = {INFINITY, INFINITY, INFINITY}, high = gf_vec3_scale(low, -1);
    for (size_t i = 0; i < 3 * scene->faces.count; i++) {
        const gf_corridor_face *face = &scene->faces.items[i / 3];
        const gf_vec3 at = face->corners[i % 3];
        if (gf_corridor_node_of(scene, face)->part != part)
            continue;
        low = (gf_vec3){fmin(low.x, at.x), fmin(low.y, at.y), fmin(low.z, at.z)};
        high = (gf_vec3){fmax(high.x, at.x), fmax(high.y, at.y), fmax(high.z, at.z)};
    }
    return (bounding_box){low, high};
}

/* Its origin, or where there are none the middle of its bounding box. */
static gf_vec3 position_of(const gf_corridor_scene *scene, int part)
{
    if (scene->convention.has_transforms)
        return node_for(scene, part)->origin;
    const bounding_box box = bounds_of(scene, part);
    return gf_vec3_lerp(box.low, box.high, 0.5);
}

static gf_corridor_marker marker_for(const gf_corridor_scene *scene, int part)
{
    return (gf_corridor_marker){node_for(scene, part)->name, gf_corridor_mesh_fields[part].name,
                                position_of(scene, part)};
}

/* Its own node; else the segment's origin; else the scene's for the main, and for the sub the
 * main's exit. */
static gf_corridor_marker entry_of(const gf_corridor_scene *scene, int segment)
{
    const int part = GF_CORRIDOR_PART_ENTRY + segment;
    gf_corridor_marker entry = {"the origin"};
    if (node_for(scene, part))
        entry = marker_for(scene, part);
    else if (node_for(scene, segment) && scene->convention.has_transforms)
        entry = marker_for(scene, segment);
    else if (segment == SUB)
        entry = marker_for(scene, GF_CORRIDOR_PART_EXIT);
    entry.parameter = gf_corridor_mesh_fields[part].name;
    return entry;
}

/* A sub that stands at the main's exit is taken as it stands; one that is elsewhere, as a prefab.
 */
static gf_corridor_pose frame_of(const gf_corridor_scene *scene, int segment, gf_vec3 entry)
{
    const bool joined =
        gf_vec3_distance(entry, position_of(scene, GF_CORRIDOR_PART_EXIT)) <= JOINED;
    const gf_corridor_node *node = node_for(scene, joined ? MAIN : segment);
    return (gf_corridor_pose){gf_corridor_from_above(entry), node ? node->x_axis : (gf_vec2){1, 0}};
}

static double rounded(double metres)
{
    return nearbyint(metres * STEPS_PER_METRE) / STEPS_PER_METRE + 0.0;
}

static gf_vec2 turned_into(gf_corridor_pose frame, gf_vec2 direction)
{
    return (gf_vec2){gf_vec2_dot(frame.axis, direction), gf_vec2_cross(frame.axis, direction)};
}

static void bring_into(gf_corridor_pose frame, gf_vec2 *points, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const gf_vec2 within = turned_into(frame, gf_vec2_sub(points[i], frame.origin));
        points[i] = (gf_vec2){rounded(within.x), rounded(within.y)};
    }
}

/* A segment with no faces of its own is cut out of the whole level. */
static bool extract_segment(extractor *work, int part, gf_corridor_segment *segment,
                            gf_error *error)
{
    const gf_corridor_scene *scene = work->scene;
    const unsigned everything = 1U << MAIN | 1U << SUB | 1U << GF_CORRIDOR_LOOSE;
    const gf_corridor_outline_request request = {
        {scene, work->shapes, nodes_in(scene, part).count > 0 ? 1U << part : everything},
        .title = part == MAIN ? "main" : "sub",
        .is_walked_backwards = part == SUB,
        .markers = {entry_of(scene, part), marker_for(scene, GF_CORRIDOR_PART_EXIT + part)},
        .options = work->options,
        .remarks = work->remarks};
    if (!gf_corridor_find_outline(&request, segment, &work->levels[part], error))
        return false;
    const gf_corridor_pose frame = work->frames[part] =
        frame_of(scene, part, request.markers[0].at);
    gf_vec2 *const ends[] = {&segment->entry.left, &segment->entry.right, &segment->exit.left,
                             &segment->exit.right};
    for (size_t i = 0; i < GF_COUNT(ends); i++)
        bring_into(frame, ends[i], 1);
    bring_into(frame, segment->outline.points, segment->outline.count);
    return true;
}

/* ---- The main's contents */

/* The free length, in the main, of the line through a point. */
static double chord(const gf_corridor_polygon *outline, gf_vec2 point, gf_vec2 direction)
{
    size_t edge;
    return gf_corridor_raycast(outline, point, direction, &edge) +
           gf_corridor_raycast(outline, point, gf_vec2_scale(direction, -1), &edge);
}

/* A box faces along its shorter side, unless that is the one that reaches from wall to wall. */
static gf_corridor_box box_from(const gf_corridor_polygon *outline, gf_vec2 centre, gf_vec2 a,
                                gf_vec2 b)
{
    const bool a_is_shorter = gf_vec2_length(a) < gf_vec2_length(b);
    const gf_vec2 shorter = a_is_shorter ? a : b, longer = a_is_shorter ? b : a;
    const bool spans =
        gf_vec2_length(shorter) + JOINED >= chord(outline, centre, gf_corridor_normalized(shorter));
    const gf_vec2 along = spans ? longer : shorter, across = spans ? shorter : longer;
    const gf_vec2 facing = gf_corridor_normalized(gf_corridor_left_of(across));
    return (gf_corridor_box){centre,
                             {rounded(gf_vec2_length(along)), rounded(gf_vec2_length(across))},
                             {rounded(10 * facing.x) / 10, rounded(10 * facing.y) / 10}};
}

/* Designers do not turn their triggers, so each is taken to face the way that it should. */
static gf_vec2 way_of(const extractor *work, gf_corridor_trigger trigger, gf_vec2 facing)
{
    const gf_corridor_convention convention = work->scene->convention;
    if (convention.is_grey_box && convention.has_transforms)
        return turned_into(work->frames[MAIN],
                           node_for(work->scene, GF_CORRIDOR_PART_TRIGGER + (int)trigger)->x_axis);
    const gf_corridor_segment *main = &work->layout->main;
    gf_vec2 forward = gf_corridor_portal_heading(main->entry);
    const gf_vec2 inside =
        gf_vec2_add(gf_corridor_portal_centre(main->entry), gf_vec2_scale(forward, JOINED));
    if (!gf_corridor_polygon_contains(&main->outline, inside))
        forward = gf_vec2_scale(forward, -1);
    if (fabs(gf_vec2_dot(forward, facing)) < 0.1)
        forward = gf_corridor_stride(main);
    return gf_vec2_scale(forward, trigger == GF_CORRIDOR_BACK ? -1 : 1);
}

/* The plan has no heights, so it would take a trigger that no body touches for one that fires. */
static bool check_height(const extractor *work, int part, gf_error *error)
{
    const bounding_box box = bounds_of(work->scene, part);
    const double low = box.low.z - work->levels[MAIN], high = box.high.z - work->levels[MAIN];
    return (high >= -JOINED && low <= work->options->eye_height) ||
           gf_fail(error,
                   "the trigger '%s' reaches from %.2f to %.2f m above the floor, so the player "
                   "passes %s it; stand it on the floor",
                   node_for(work->scene, part)->name, low, high, high < 0 ? "over" : "under");
}

static bool extract_trigger(const extractor *work, gf_corridor_trigger trigger, gf_error *error)
{
    const int part = GF_CORRIDOR_PART_TRIGGER + (int)trigger;
    const char *name = node_for(work->scene, part)->name;
    const gf_shape hull = hull_of(work, part);
    gf_corridor_polygon corners;
    gf_corridor_polygon_of(work->shapes, GF_SHAPE(work->shapes, MinimumRotatedRectangle, hull),
                           &corners);
    if (corners.count != 4 ||
        gf_shape_area(work->shapes, hull) < 0.99 * fabs(gf_corridor_signed_area(corners.points, 4)))
        return gf_fail(
            error,
            "the trigger '%s' %s; give it a box mesh of its size, since collision shapes are not "
            "exported",
            name, gf_shape_is_empty(work->shapes, hull) ? "has no mesh" : "is not an upright box");
    const gf_corridor_pose frame = work->frames[MAIN];
    const gf_vec2 *points = corners.points;
    gf_vec2 centre = gf_vec2_lerp(points[0], points[2], 0.5);
    bring_into(frame, &centre, 1);
    gf_corridor_box *box = &work->layout->triggers[trigger];
    *box = box_from(&work->layout->main.outline, centre,
                    turned_into(frame, gf_vec2_sub(points[1], points[0])),
                    turned_into(frame, gf_vec2_sub(points[2], points[1])));
    if (gf_vec2_dot(box->facing, way_of(work, trigger, box->facing)) < 0)
        box->facing = gf_vec2_scale(box->facing, -1);
    return check_height(work, part, error);
}

static bool extract_zone(const extractor *work, gf_error *error)
{
    const gf_corridor_node *node = node_for(work->scene, GF_CORRIDOR_PART_ZONE);
    if (!node)
        return true;
    const gf_corridor_section zone = {work->scene, work->shapes, 1U << GF_CORRIDOR_PART_ZONE};
    gf_corridor_polygon *polygon = &work->layout->stage_zone;
    gf_corridor_polygon_of(
        work->shapes,
        gf_corridor_footprint(&zone, (gf_corridor_deck){-INFINITY, INFINITY, INFINITY}), polygon);
    bring_into(work->frames[MAIN], polygon->points, polygon->count);
    return polygon->count > 0 ||
           gf_fail(error, "the anomaly zone '%s' covers no floor; give it a box or a flat mesh",
                   node->name);
}

/* ---- The whole */

static void remark_on_the_rest(const extractor *work)
{
    const gf_corridor_scene *scene = work->scene;
    const gf_corridor_node_list loose = nodes_in(scene, GF_CORRIDOR_LOOSE);
    const gf_short_text names = gf_corridor_listed(&loose);
    if (loose.count > 0 && nodes_in(scene, MAIN).count > 0 && nodes_in(scene, SUB).count > 0)
        gf_corridor_remark(work->remarks, GF_CORRIDOR_FINDING(MESH_SIMPLIFIED), names.text,
                           "Part of neither the main nor the sub, and so left out: %s.",
                           names.text);
    if (scene->lacks_materials)
        gf_corridor_remark(work->remarks, GF_CORRIDOR_FINDING(WALL_ASSUMED), "",
                           "The file of materials that the mesh names is missing, so any glass was "
                           "taken for a wall.\n"
                           "Put the .mtl file beside the mesh, or export it without materials.");
    const gf_corridor_portal entry = work->layout->main.entry;
    const double width = gf_vec2_distance(entry.left, entry.right);
    if (width >= SUSPECT_WIDTH && work->options->mesh_units == GF_ENGINE_UNITS &&
        !scene->convention.is_grey_box)
        gf_corridor_remark(work->remarks, GF_CORRIDOR_FINDING(UNITS_SUSPECT), "main",
                           "The mesh was read in metres, and is %g m wide.\n"
                           "Say `mesh_units=cm`, or `mesh_units=m` if that is right.",
                           width);
}

static void mark_invisible(gf_corridor_scene *scene)
{
    bool invisible = false;
    for (size_t i = 0; i < scene->faces.count; i++) {
        gf_corridor_face *face = &scene->faces.items[i];
        if (i == 0 || face->node != face[-1].node)
            invisible = gf_corridor_is_invisible(gf_corridor_node_of(scene, face)->name);
        face->is_clear |= invisible;
    }
}

bool gf_corridor_extract(gf_corridor_scene *scene, const gf_corridor_mesh_options *options,
                         gf_corridor_extraction *extraction, gf_error *error)
{
    gf_shapes shapes;
    gf_corridor_layout *layout = &extraction->layout;
    extractor work = {scene, options, &shapes, layout, &extraction->remarks};
    *layout = (gf_corridor_layout){0};
    extraction->remarks.count = 0;
    mark_invisible(scene);
    if (!gf_corridor_find_parts(scene, options, error) || !gf_shapes_open(&shapes, error))
        return false;
    bool ok = extract_segment(&work, MAIN, &layout->main, error) &&
              extract_segment(&work, SUB, &layout->sub, error) && extract_zone(&work, error);
    for (gf_corridor_trigger trigger = 0; ok && trigger < GF_CORRIDOR_TRIGGERS; trigger++)
        ok = extract_trigger(&work, trigger, error);
    if (!gf_shapes_close(&shapes, error) || !ok)
        return false;
    remark_on_the_rest(&work);
    if (!gf_corridor_prepare(layout, error))
        return false;
    for (int part = MAIN; part <= SUB; part++)
        gf_corridor_find_intruders(
            &(gf_corridor_standing){scene, part, work.frames[part], work.levels[part]}, layout,
            work.remarks);
    return true;
}
