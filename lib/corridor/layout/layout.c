#include "corridor/layout/layout.h"
#include "core/text/short_text.h"

#include <stdio.h>

/* A portal's end may miss the outline by this much, in metres, as when figures were rounded. */
#define SNAP 2e-3

const char *const gf_corridor_trigger_names[] = {"back", "start", "front", NULL};
const char *const gf_corridor_trigger_titles[] = {"Back", "Start", "Front", NULL};

static bool same_point(gf_vec2 a, gf_vec2 b)
{
    return a.x == b.x && a.y == b.y;
}

static size_t index_of(const gf_corridor_polygon *polygon, gf_vec2 point)
{
    size_t index = 0;
    while (index < polygon->count && !same_point(polygon->points[index], point))
        index++;
    return index;
}

size_t gf_corridor_entry_edge(const gf_corridor_segment *segment)
{
    return index_of(&segment->outline, segment->entry.left);
}

size_t gf_corridor_exit_edge(const gf_corridor_segment *segment)
{
    return index_of(&segment->outline, segment->exit.right);
}

gf_corridor_convex gf_corridor_box_corners(const gf_corridor_box *box)
{
    const gf_corridor_pose pose = {box->center, box->facing};
    const double x = box->size.x / 2, y = box->size.y / 2;
    return gf_corridor_moved((gf_corridor_convex){4, {{-x, -y}, {x, -y}, {x, y}, {-x, y}}}, pose);
}

gf_vec2 gf_corridor_seam(const gf_corridor_layout *layout, int place)
{
    const gf_vec2 main_stride = gf_corridor_stride(&layout->main);
    const gf_vec2 period = gf_vec2_add(main_stride, gf_corridor_stride(&layout->sub));
    const gf_vec2 entry = gf_vec2_scale(period, gf_corridor_segment_number(place));
    return gf_corridor_is_main(place) ? entry : gf_vec2_add(entry, main_stride);
}

gf_corridor_pose gf_corridor_pose_of(const gf_corridor_layout *layout,
                                     gf_corridor_instance instance)
{
    return (gf_corridor_pose){gf_corridor_seam(layout, instance.place + (instance.heading < 0)),
                              {instance.heading, 0}};
}

gf_vec2 gf_corridor_pivot(const gf_corridor_layout *layout, int place)
{
    return gf_vec2_sub(layout->triggers[GF_CORRIDOR_FRONT].center, gf_corridor_seam(layout, place));
}

gf_corridor_name gf_corridor_name_of(int place)
{
    gf_corridor_name name;
    snprintf(name.text, sizeof name.text, "%c%d", gf_corridor_is_main(place) ? 'M' : 'S',
             gf_corridor_segment_number(place));
    return name;
}

/* ---- Preparing */

static void reverse(gf_corridor_polygon *polygon)
{
    for (size_t i = 0, j = polygon->count - 1; i < j; i++, j--) {
        const gf_vec2 point = polygon->points[i];
        polygon->points[i] = polygon->points[j];
        polygon->points[j] = point;
    }
}

static bool prepare_polygon(gf_corridor_polygon *polygon, gf_vec2 entry, const char *name,
                            gf_error *error)
{
    if (polygon->count > GF_CORRIDOR_MAX_POINTS)
        return gf_fail(error, "%s has %zu points; the most is %d", name, polygon->count,
                       GF_CORRIDOR_MAX_POINTS);
    for (size_t i = polygon->count; i-- > 0;) {
        const gf_vec2 point = polygon->points[i];
        if (!(gf_vec2_distance(point, entry) <= GF_CORRIDOR_MAX_EXTENT) ||
            !(gf_vec2_length(point) <= 100 * GF_CORRIDOR_MAX_EXTENT))
            return gf_fail(error,
                           "%s has a point at (%g, %g) m; it must be within %g km of the entry, "
                           "and %g km of the origin",
                           name, point.x, point.y, GF_CORRIDOR_MAX_EXTENT / 1000,
                           GF_CORRIDOR_MAX_EXTENT / 10);
        if (gf_vec2_distance(point, gf_corridor_vertex(polygon, i + 1)) <= 10 * GF_CORRIDOR_EPSILON)
            gf_corridor_remove_point(polygon, i);
    }
    if (polygon->count < 3)
        return gf_fail(error, "%s needs at least 3 different points", name);

    size_t first, second;
    if (gf_corridor_crosses_itself(polygon, &first, &second)) {
        const gf_vec2 a = polygon->points[first], b = gf_corridor_vertex(polygon, first + 1);
        const gf_vec2 c = polygon->points[second], d = gf_corridor_vertex(polygon, second + 1);
        return gf_fail(error,
                       "%s crosses itself: the edge (%g, %g)-(%g, %g) meets the edge "
                       "(%g, %g)-(%g, %g); a self-crossing polygon has no inside",
                       name, a.x, a.y, b.x, b.y, c.x, c.y, d.x, d.y);
    }
    if (gf_corridor_signed_area(polygon->points, polygon->count) < 0)
        reverse(polygon);
    return true;
}

/* Makes `end` one of the outline's points. */
static bool pin(gf_corridor_polygon *outline, gf_vec2 *end, gf_error *error)
{
    double distance;
    const size_t edge = gf_corridor_nearest_edge(outline, *end, &distance);
    const gf_vec2 a = outline->points[edge], b = gf_corridor_vertex(outline, edge + 1);
    if (!(distance <= SNAP))
        return gf_fail(error, "its end (%g, %g) is %.3g m off the polygon; a portal lies on a wall",
                       end->x, end->y, distance);
    if (fmin(gf_vec2_distance(*end, a), gf_vec2_distance(*end, b)) <= SNAP) {
        *end = gf_vec2_distance(*end, a) < gf_vec2_distance(*end, b) ? a : b;
        return true;
    }
    if (outline->count >= GF_CORRIDOR_MAX_POINTS)
        return gf_fail(error, "its ends take the polygon past %d points", GF_CORRIDOR_MAX_POINTS);
    *end = gf_corridor_nearest_on(a, b, *end);
    memmove(&outline->points[edge + 2], &outline->points[edge + 1],
            (outline->count++ - edge - 1) * sizeof(gf_vec2));
    outline->points[edge + 1] = *end;
    return true;
}

/* If the outline runs straight from `from` to `to`, makes that one edge. */
static bool join(gf_corridor_polygon *outline, gf_vec2 from, gf_vec2 to)
{
    for (size_t i = index_of(outline, from); !same_point(gf_corridor_vertex(outline, i), to); i++) {
        const gf_vec2 point = gf_corridor_vertex(outline, i);
        if (gf_vec2_distance(point, gf_corridor_nearest_on(from, to, point)) > SNAP)
            return false;
    }
    while (!same_point(gf_corridor_vertex(outline, index_of(outline, from) + 1), to))
        gf_corridor_remove_point(outline, (index_of(outline, from) + 1) % outline->count);
    return true;
}

/* Makes the portal an edge of the outline, with its ends in the outline's order. */
static bool open_portal(gf_corridor_polygon *outline, gf_vec2 *first, gf_vec2 *second,
                        gf_error *error)
{
    if (!pin(outline, first, error) || !pin(outline, second, error))
        return false;
    const gf_vec2 a = *first, b = *second;
    if (gf_vec2_distance(a, b) <= 2 * SNAP)
        return gf_fail(error, "it has no width; give its two ends");
    if (join(outline, a, b))
        return true;
    *first = b;
    *second = a;
    return join(outline, b, a) ||
           gf_fail(error, "the polygon does not run straight from (%g, %g) to (%g, %g)", a.x, a.y,
                   b.x, b.y);
}

static bool is_edge(const gf_corridor_polygon *outline, gf_vec2 from, gf_vec2 to)
{
    const size_t index = index_of(outline, from);
    return index < outline->count && same_point(gf_corridor_vertex(outline, index + 1), to);
}

static bool prepare_segment(gf_corridor_segment *segment, const char *name, gf_error *error)
{
    gf_corridor_polygon *outline = &segment->outline;
    const gf_short_text title = gf_format_short("%s.polygon", name);
    if (!prepare_polygon(outline, gf_corridor_portal_centre(segment->entry), title.text, error))
        return false;
    if (!open_portal(outline, &segment->entry.left, &segment->entry.right, error)) {
        gf_error_prefix(error, "%s.entry", name);
        return false;
    }
    if (!open_portal(outline, &segment->exit.right, &segment->exit.left, error)) {
        gf_error_prefix(error, "%s.exit", name);
        return false;
    }
    if (!is_edge(outline, segment->entry.left, segment->entry.right) ||
        gf_corridor_entry_edge(segment) == gf_corridor_exit_edge(segment))
        return gf_fail(error, "%s.entry and %s.exit overlap; they must be separate openings", name,
                       name);
    return true;
}

static bool prepare_box(gf_corridor_box *box, const char *name, const gf_corridor_polygon *floor,
                        const char *floor_name, gf_vec2 usual_facing, gf_error *error)
{
    if (!(box->size.x >= 1e-4 && box->size.y >= 1e-4 &&
          gf_vec2_length(box->size) <= GF_CORRIDOR_MAX_EXTENT))
        return gf_fail(error, "trigger '%s' measures %g by %g m; each side must be 0.1 mm to %g km",
                       name, box->size.x, box->size.y, GF_CORRIDOR_MAX_EXTENT / 1000);
    if (!gf_corridor_polygon_contains(floor, box->center))
        return gf_fail(error,
                       "trigger '%s' is outside the corridor: its center (%g, %g) must be inside "
                       "%s",
                       name, box->center.x, box->center.y, floor_name);
    if (!isfinite(gf_vec2_length(box->facing)))
        return gf_fail(error, "trigger '%s' has a facing that is too long to be a direction", name);
    if (gf_vec2_length(box->facing) < 1e-9)
        box->facing = usual_facing;
    box->facing = gf_corridor_normalized(box->facing);
    return true;
}

static bool prepare_trigger(gf_corridor_layout *layout, gf_corridor_trigger trigger,
                            gf_error *error)
{
    const gf_vec2 facing = gf_vec2_scale(gf_corridor_portal_heading(layout->main.entry),
                                         trigger == GF_CORRIDOR_BACK ? -1 : 1);
    return prepare_box(&layout->triggers[trigger], gf_corridor_trigger_names[trigger],
                       &layout->main.outline, "main.polygon", facing, error);
}

static bool prepare_zone(gf_corridor_layout *layout, gf_error *error)
{
    gf_corridor_polygon *zone = &layout->stage_zone;
    return zone->count == 0 || prepare_polygon(zone, gf_corridor_portal_centre(layout->main.entry),
                                               "main.stage_zone", error);
}

static void move_points(gf_vec2 *points, size_t count, gf_vec2 origin)
{
    for (size_t i = 0; i < count; i++)
        points[i] = gf_vec2_sub(points[i], origin);
}

/* Moves a segment so that its entry's centre is the origin; returns where that was. */
static gf_vec2 centre_on_entry(gf_corridor_segment *segment)
{
    const gf_vec2 origin = gf_corridor_portal_centre(segment->entry);
    gf_vec2 *const ends[] = {&segment->entry.left, &segment->entry.right, &segment->exit.left,
                             &segment->exit.right};
    move_points(segment->outline.points, segment->outline.count, origin);
    for (size_t i = 0; i < GF_COUNT(ends); i++)
        move_points(ends[i], 1, origin);
    return origin;
}

static bool check_triangulation(const gf_corridor_polygon *polygon, const char *name,
                                gf_error *error)
{
    gf_corridor_triangulation triangulation;
    return gf_corridor_triangulate(polygon, &triangulation) ||
           gf_fail(error, "%s has a part with no width", name);
}

bool gf_corridor_prepare(gf_corridor_layout *layout, gf_error *error)
{
    if (!prepare_segment(&layout->main, "main", error) ||
        !prepare_segment(&layout->sub, "sub", error) || !prepare_zone(layout, error))
        return false;
    for (gf_corridor_trigger trigger = 0; trigger < GF_CORRIDOR_TRIGGERS; trigger++)
        if (!prepare_trigger(layout, trigger, error))
            return false;

    centre_on_entry(&layout->sub);
    const gf_vec2 origin = centre_on_entry(&layout->main);
    move_points(layout->stage_zone.points, layout->stage_zone.count, origin);
    for (gf_corridor_trigger trigger = 0; trigger < GF_CORRIDOR_TRIGGERS; trigger++)
        move_points(&layout->triggers[trigger].center, 1, origin);

    return check_triangulation(&layout->main.outline, "main.polygon", error) &&
           check_triangulation(&layout->sub.outline, "sub.polygon", error) &&
           check_triangulation(&layout->stage_zone, "main.stage_zone", error);
}

/* ---- Warp layouts */

gf_corridor_pose gf_corridor_warp_pose(const gf_corridor_warp *warp)
{
    /* Whole quarter turns are exact. */
    static const gf_vec2 quarters[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    int quarter;
    const double rest = gf_radians(remquo(warp->turn_deg, 90, &quarter));
    const gf_vec2 axis = gf_corridor_transform((gf_corridor_pose){.axis = quarters[quarter & 3]},
                                               (gf_vec2){cos(rest), sin(rest)});
    return (gf_corridor_pose){warp->shift, axis};
}

gf_corridor_name gf_corridor_warp_name(size_t index)
{
    gf_corridor_name name;
    snprintf(name.text, sizeof name.text, "warp %d", (int)(index % GF_CORRIDOR_MAX_WARPS) + 1);
    return name;
}

static bool prepare_warp(gf_corridor_warp_layout *layout, size_t index, gf_error *error)
{
    gf_corridor_warp *warp = &layout->warps[index];
    const gf_corridor_name name = gf_corridor_warp_name(index);
    if (!(gf_vec2_length(warp->shift) <= 200 * GF_CORRIDOR_MAX_EXTENT &&
          fabs(warp->turn_deg) <= 360))
        return gf_fail(
            error,
            "%s shifts by (%g, %g) m and turns by %g degrees; the most is %g km and 360 degrees",
            name.text, warp->shift.x, warp->shift.y, warp->turn_deg, GF_CORRIDOR_MAX_EXTENT / 5);
    return prepare_box(&warp->trigger, name.text, &layout->floor, "floor.polygon", (gf_vec2){1, 0},
                       error);
}

bool gf_corridor_prepare_warps(gf_corridor_warp_layout *layout, gf_error *error)
{
    const gf_vec2 corner = layout->floor.points[0];
    gf_corridor_polygon *zone = &layout->stage_zone;
    if (layout->warp_count < 1 || layout->warp_count > GF_CORRIDOR_MAX_WARPS)
        return gf_fail(error, "the layout has %zu warps; it needs 1 to %d", layout->warp_count,
                       GF_CORRIDOR_MAX_WARPS);
    if (!prepare_polygon(&layout->floor, corner, "floor.polygon", error) ||
        (zone->count > 0 && !prepare_polygon(zone, corner, "floor.stage_zone", error)))
        return false;
    for (size_t i = 0; i < layout->warp_count; i++)
        if (!prepare_warp(layout, i, error))
            return false;
    return check_triangulation(&layout->floor, "floor.polygon", error) &&
           check_triangulation(zone, "floor.stage_zone", error);
}
