#include "corridor/mesh/section.h"
#include "corridor/layout/geometry.h"

#include <stdlib.h>

/* In metres. */
#define FLOOR_JOINT 0.04 /* the widest between two tiles that is closed */
#define NEAR 0.1         /* to a node, for a face to be its floor */
#define ON_EDGE 0.01     /* of the floor, for a portal's node */
#define NARROWEST_PORTAL 0.05
#define GAP_PITCH 0.107 /* of the samples in which a gap shows; no tile is this size */

enum { MOST_SAMPLES_A_SIDE = 1000 };

/* Its corners anticlockwise, if it slopes by under 45 degrees. Which way it faces is not trusted,
 * since a mirrored node turns that round. */
static bool level_triangle(const gf_corridor_face *face, gf_corridor_convex *triangle)
{
    const gf_vec3 *corners = face->corners;
    const gf_vec3 normal =
        gf_vec3_cross(gf_vec3_sub(corners[1], corners[0]), gf_vec3_sub(corners[2], corners[0]));
    const int first = normal.z > 0 ? 0 : 2;
    triangle->count = 3;
    triangle->points[0] = gf_corridor_from_above(corners[first]);
    triangle->points[1] = gf_corridor_from_above(corners[1]);
    triangle->points[2] = gf_corridor_from_above(corners[2 - first]);
    return fabs(normal.z) > gf_vec2_length(gf_corridor_from_above(normal));
}

static double middle_height(const gf_corridor_face *face)
{
    return (face->corners[0].z + face->corners[1].z + face->corners[2].z) / 3;
}

static double distance_to_edge(gf_vec2 from, gf_vec2 to, gf_vec2 point)
{
    return gf_vec2_distance(point, gf_corridor_nearest_on(from, to, point));
}

static bool is_near(const gf_corridor_convex *triangle, gf_vec2 point, double reach)
{
    for (int i = 0; i < 3; i++)
        if (distance_to_edge(triangle->points[i], triangle->points[(i + 1) % 3], point) <= reach)
            return true;
    return gf_corridor_convex_contains(triangle, point);
}

gf_corridor_storey gf_corridor_storey_at(const gf_corridor_section *section, gf_vec2 point,
                                         double height)
{
    gf_corridor_storey storey = {-INFINITY, INFINITY};
    for (size_t i = 0; i < section->scene->faces.count; i++) {
        const gf_corridor_face *face = &section->scene->faces.items[i];
        gf_corridor_convex triangle;
        if (!gf_corridor_in_section(section, face) || !level_triangle(face, &triangle) ||
            !is_near(&triangle, point, NEAR))
            continue;
        if (middle_height(face) <= height)
            storey.below = fmax(storey.below, middle_height(face));
        else
            storey.above = fmin(storey.above, middle_height(face));
    }
    return storey;
}

static bool is_on_deck(const gf_corridor_section *section, gf_corridor_deck deck, size_t index,
                       gf_corridor_convex *triangle)
{
    const gf_corridor_face *face = &section->scene->faces.items[index];
    return gf_corridor_in_section(section, face) && middle_height(face) >= deck.low &&
           middle_height(face) <= deck.high && level_triangle(face, triangle) &&
           (isinf(deck.reach) || is_near(triangle, deck.point, deck.reach));
}

gf_shape gf_corridor_footprint(const gf_corridor_section *section, gf_corridor_deck deck)
{
    gf_shapes *shapes = section->shapes;
    gf_edges loops = {0};
    for (size_t i = 0; i < section->scene->faces.count; i++) {
        gf_corridor_convex triangle;
        if (!is_on_deck(section, deck, i, &triangle))
            continue;
        for (int j = 0; j < 3; j++)
            gf_shapes_need(shapes, GF_PUSH(&loops, (gf_edge){triangle.points[j],
                                                             triangle.points[(j + 1) % 3]}));
    }
    const gf_shape covered = gf_shape_within(shapes, &loops);
    free(loops.items);
    return gf_shape_grown(shapes, gf_shape_grown(shapes, covered, FLOOR_JOINT / 2),
                          -FLOOR_JOINT / 2);
}

/* ---- Gaps, by rasterising: the footprint of a whole floor of tiles would take seconds. */

typedef struct {
    gf_vec2 low, high;
} bounds;

static bounds bounds_of(const gf_vec2 *points, size_t count)
{
    bounds all = {points[0], points[0]};
    for (size_t i = 1; i < count; i++)
        all = (bounds){{fmin(all.low.x, points[i].x), fmin(all.low.y, points[i].y)},
                       {fmax(all.high.x, points[i].x), fmax(all.high.y, points[i].y)}};
    return all;
}

typedef struct {
    gf_vec2 corner;
    double pitch;
    int columns, rows;
    bool *covered;
} raster;

static gf_vec2 sample_at(const raster *grid, double column, double row)
{
    return gf_vec2_add(grid->corner, gf_vec2_scale((gf_vec2){column, row}, grid->pitch));
}

static void cover(raster *grid, const gf_corridor_convex *triangle)
{
    const bounds box = bounds_of(triangle->points, 3);
    const gf_vec2 first = gf_vec2_scale(gf_vec2_sub(box.low, grid->corner), 1 / grid->pitch),
                  last = gf_vec2_scale(gf_vec2_sub(box.high, grid->corner), 1 / grid->pitch);
    for (int row = (int)fmax(first.y, 0); row < grid->rows && row <= last.y; row++)
        for (int column = (int)fmax(first.x, 0); column < grid->columns && column <= last.x;
             column++)
            grid->covered[row * grid->columns + column] |=
                gf_corridor_convex_contains(triangle, sample_at(grid, column, row));
}

/* Whether all four samples at the corners of a cell are inside the outline, and bare. */
static bool is_bare(const raster *grid, const gf_corridor_polygon *outline, int column, int row)
{
    for (int i = 0; i < 4; i++)
        if (grid->covered[(row + i / 2) * grid->columns + column + i % 2] ||
            !gf_corridor_polygon_contains(outline, sample_at(grid, column + i % 2, row + (i >= 2))))
            return false;
    return true;
}

bool gf_corridor_find_gap(const gf_corridor_section *section, gf_corridor_deck deck,
                          const gf_corridor_polygon *outline, gf_vec2 *gap)
{
    const bounds box = bounds_of(outline->points, outline->count);
    const gf_vec2 size = gf_vec2_sub(box.high, box.low);
    const double pitch = fmax(GAP_PITCH, fmax(size.x, size.y) / MOST_SAMPLES_A_SIDE);
    raster grid = {box.low, pitch, (int)(size.x / pitch) + 1, (int)(size.y / pitch) + 1};
    grid.covered = calloc((size_t)grid.columns * (size_t)grid.rows, sizeof(bool));
    gf_shapes_need(section->shapes, grid.covered);
    if (!grid.covered)
        return false;
    gf_corridor_convex triangle;
    for (size_t i = 0; i < section->scene->faces.count; i++)
        if (is_on_deck(section, deck, i, &triangle))
            cover(&grid, &triangle);
    bool found = false;
    for (int row = 0; !found && row + 1 < grid.rows; row++) {
        for (int column = 0; !found && column + 1 < grid.columns; column++) {
            found = is_bare(&grid, outline, column, row);
            *gap = sample_at(&grid, column + 0.5, row + 0.5);
        }
    }
    free(grid.covered);
    return found;
}

/* ---- Walls */

/* Always from the lower end, so that two faces that share an edge get the very same point. */
static gf_vec2 crossing(gf_vec3 a, gf_vec3 b, double height)
{
    const gf_vec3 low = a.z < b.z ? a : b, high = a.z < b.z ? b : a;
    return gf_corridor_from_above(gf_vec3_lerp(low, high, (height - low.z) / (high.z - low.z)));
}

void gf_corridor_slice(const gf_corridor_section *section, double height,
                       gf_corridor_opacity opacity, gf_edges *cut)
{
    for (size_t i = 0; i < section->scene->faces.count; i++) {
        const gf_corridor_face *face = &section->scene->faces.items[i];
        if (!gf_corridor_in_section(section, face) ||
            face->is_clear != (opacity != GF_CORRIDOR_OPAQUE))
            continue;
        gf_vec2 ends[2];
        int found = 0;
        for (int j = 0; j < 3; j++) {
            const gf_vec3 a = face->corners[j], b = face->corners[(j + 1) % 3];
            if ((a.z > height) != (b.z > height))
                ends[found++] = crossing(a, b, height);
        }
        if (found == 2 && gf_vec2_distance(ends[0], ends[1]) > 0)
            gf_shapes_need(section->shapes, GF_PUSH(cut, (gf_edge){ends[0], ends[1], face->node}));
    }
}

/* ---- Portals */

static const gf_edge *nearest_edge(const gf_edges *edges, gf_vec2 point, double within)
{
    const gf_edge *nearest = NULL;
    for (size_t i = 0; i < edges->count; i++) {
        const double distance = distance_to_edge(edges->items[i].from, edges->items[i].to, point);
        if (distance < within) {
            within = distance;
            nearest = &edges->items[i];
        }
    }
    return nearest;
}

/* How far a ray goes before it comes within a hairline of an edge. */
static double reach(gf_vec2 start, gf_vec2 direction, const gf_edges *edges)
{
    double least = INFINITY;
    for (size_t i = 0; i < edges->count; i++) {
        const gf_vec2 a = gf_vec2_sub(edges->items[i].from, start),
                      b = gf_vec2_sub(edges->items[i].to, start);
        const double a_off = gf_vec2_cross(direction, a), b_off = gf_vec2_cross(direction, b);
        const bool a_on = fabs(a_off) <= GF_CORRIDOR_HAIRLINE,
                   b_on = fabs(b_off) <= GF_CORRIDOR_HAIRLINE;
        if (!a_on && !b_on && a_off * b_off > 0)
            continue;
        const double fraction = a_on && b_on ? gf_vec2_dot(direction, gf_vec2_sub(b, a)) < 0
                                             : gf_clamp(a_off / (a_off - b_off), 0, 1);
        const double distance = gf_vec2_dot(direction, gf_vec2_lerp(a, b, fraction));
        if (distance > 0)
            least = fmin(least, distance);
    }
    return least;
}

static gf_vec2 jamb(gf_vec2 start, gf_vec2 direction, const gf_edges *walls,
                    const gf_edges *floor_edges)
{
    const double to_wall = reach(start, direction, walls);
    const double distance = isfinite(to_wall) ? to_wall : reach(start, direction, floor_edges);
    return gf_vec2_add(start, gf_vec2_scale(direction, distance));
}

/* It lies along the floor's edge. Where the floor runs on, it points at the nearest wall. */
bool gf_corridor_opening_at(gf_vec2 point, const gf_edges *near_rim, const gf_edges *walls,
                            const gf_edges *floor_edges, gf_edge *opening)
{
    const gf_edge *rim = nearest_edge(near_rim, point, ON_EDGE);
    const gf_edge *wall = nearest_edge(walls->count > 0 ? walls : floor_edges, point, INFINITY);
    if (!wall || nearest_edge(walls, point, NARROWEST_PORTAL / 2))
        return false;
    if (rim)
        point = gf_corridor_nearest_on(rim->from, rim->to, point);
    const gf_vec2 across = gf_corridor_normalized(
        rim ? gf_vec2_sub(rim->to, rim->from)
            : gf_vec2_sub(gf_corridor_nearest_on(wall->from, wall->to, point), point));
    *opening = (gf_edge){jamb(point, across, walls, floor_edges),
                         jamb(point, gf_vec2_scale(across, -1), walls, floor_edges)};
    return isfinite(gf_vec2_distance(opening->from, opening->to));
}
