#include "corridor/mesh/plan/section.h"
#include "corridor/layout/geometry.h"

#include <stdlib.h>

/* In metres. */
#define FLOOR_JOINT 0.04 /* the widest between two tiles that is closed */
#define NEAR 0.1         /* to a node, for a face to be its floor */
#define ON_EDGE 0.01     /* of the floor, for a portal's node */
#define NARROWEST_PORTAL 0.05
#define GAP_PITCH 0.107 /* of the samples in which a gap shows; no tile is this size */

enum { MOST_SAMPLES_A_SIDE = 1000, AIR_COLUMNS = 1000 };

/* Gives its corners anticlockwise, seen from above, and whether it slopes by under 45 degrees. */
static bool level_triangle(const gf_corridor_face *face, gf_corridor_convex *triangle)
{
    const gf_vec3 *corners = face->corners, normal = gf_corridor_normal_of(face);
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

double gf_corridor_floor_at(const gf_corridor_section *section, gf_vec2 point, double height)
{
    double highest = -INFINITY;
    for (size_t i = 0; i < section->scene->faces.count; i++) {
        const gf_corridor_face *face = &section->scene->faces.items[i];
        gf_corridor_convex triangle;
        if (gf_corridor_in_section(section, face) && middle_height(face) <= height &&
            level_triangle(face, &triangle) && is_near(&triangle, point, NEAR))
            highest = fmax(highest, middle_height(face));
    }
    return highest;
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

/* ---- Floors and ceilings, by a depth buffer: the footprint of a floor of tiles takes seconds. */

/* The nearest faces below and above the eye. */
typedef struct {
    double floor, ceiling;
} depths;

typedef struct {
    gf_vec2 corner;
    double pitch, eye;
    int columns, rows;
    depths *samples;
} raster;

/* It has no rows if memory ran out. The caller frees its samples. */
static raster raster_over(gf_shapes *shapes, gf_shape shape, double least_pitch, double eye)
{
    gf_corridor_bounds box = {0};
    GEOSGeom_getExtent_r(shapes->geos, shape, &box.low.x, &box.low.y, &box.high.x, &box.high.y);
    const gf_vec2 size = gf_vec2_sub(box.high, box.low);
    const double pitch = fmax(least_pitch, fmax(size.x, size.y) / MOST_SAMPLES_A_SIDE);
    raster grid = {box.low, pitch, eye, (int)(size.x / pitch) + 1, (int)(size.y / pitch) + 1};
    grid.samples = calloc((size_t)grid.columns * (size_t)grid.rows, sizeof *grid.samples);
    gf_shapes_need(shapes, grid.samples);
    if (!grid.samples)
        return (raster){0};
    for (int i = 0; i < grid.columns * grid.rows; i++)
        grid.samples[i] = (depths){-INFINITY, INFINITY};
    return grid;
}

static gf_vec2 sample_at(const raster *grid, double column, double row)
{
    return gf_vec2_add(grid->corner, gf_vec2_scale((gf_vec2){column, row}, grid->pitch));
}

static void draw(raster *grid, const gf_corridor_face *face)
{
    gf_corridor_convex triangle;
    level_triangle(face, &triangle);
    if (gf_corridor_area(&triangle) < GF_CORRIDOR_EPSILON * GF_CORRIDOR_EPSILON)
        return;
    const gf_vec3 normal = gf_corridor_normal_of(face), start = face->corners[0];
    const gf_vec2 slope = gf_vec2_scale(gf_corridor_from_above(normal), -1 / normal.z);
    const gf_corridor_bounds box = gf_corridor_convex_bounds(&triangle);
    const gf_vec2 first = gf_vec2_scale(gf_vec2_sub(box.low, grid->corner), 1 / grid->pitch),
                  last = gf_vec2_scale(gf_vec2_sub(box.high, grid->corner), 1 / grid->pitch);
    for (int row = (int)gf_clamp(first.y, 0, grid->rows); row < grid->rows && row <= last.y;
         row++) {
        for (int column = (int)gf_clamp(first.x, 0, grid->columns);
             column < grid->columns && column <= last.x; column++) {
            const gf_vec2 at = sample_at(grid, column, row);
            if (!gf_corridor_convex_contains(&triangle, at))
                continue;
            depths *sample = &grid->samples[row * grid->columns + column];
            const double height =
                start.z + gf_vec2_dot(slope, gf_vec2_sub(at, gf_corridor_from_above(start)));
            if (height <= grid->eye)
                sample->floor = fmax(sample->floor, height);
            else
                sample->ceiling = fmin(sample->ceiling, height);
        }
    }
}

static void draw_all(raster *grid, const gf_corridor_section *section, bool clear_too)
{
    for (size_t i = 0; grid->samples && i < section->scene->faces.count; i++) {
        const gf_corridor_face *face = &section->scene->faces.items[i];
        if (gf_corridor_in_section(section, face) && (clear_too || !face->is_clear))
            draw(grid, face);
    }
}

/* Whether all four samples at the corners of a cell have no floor at `lowest` or above. */
static bool is_bare(const raster *grid, double lowest, int column, int row)
{
    for (int down = row; down <= row + 1; down++)
        for (int across = column; across <= column + 1; across++)
            if (grid->samples[down * grid->columns + across].floor >= lowest)
                return false;
    return true;
}

bool gf_corridor_find_gap(const gf_corridor_section *section, gf_corridor_room room, double lowest,
                          gf_vec2 *gap)
{
    gf_shapes *shapes = section->shapes;
    raster grid = raster_over(shapes, room.outline, GAP_PITCH, room.eye);
    draw_all(&grid, section, true);
    const gf_shape_index inside =
        gf_shape_indexed(shapes, gf_shape_grown(shapes, room.outline, -grid.pitch / 2));
    bool found = false;
    for (int row = 0; !found && row + 1 < grid.rows; row++) {
        for (int column = 0; !found && column + 1 < grid.columns; column++) {
            *gap = sample_at(&grid, column + 0.5, row + 0.5);
            found = is_bare(&grid, lowest, column, row) && gf_shape_holds(shapes, inside, *gap) &&
                    !gf_shape_holds(shapes, room.pillars, *gap);
        }
    }
    free(grid.samples);
    return found;
}

void gf_corridor_find_air(const gf_corridor_section *section, gf_corridor_room room,
                          gf_corridor_air_columns *air)
{
    gf_shapes *shapes = section->shapes;
    raster grid = raster_over(shapes, room.outline,
                              sqrt(gf_shape_area(shapes, room.outline) / AIR_COLUMNS), room.eye);
    draw_all(&grid, section, false);
    const gf_shape_index inside =
        gf_shape_indexed(shapes, gf_shape_grown(shapes, room.outline, -2 * GF_CORRIDOR_HAIRLINE));
    for (int row = 0; row < grid.rows; row++) {
        for (int column = 0; column < grid.columns; column++) {
            const depths sample = grid.samples[row * grid.columns + column];
            const gf_vec2 place = sample_at(&grid, column, row);
            if (gf_shape_holds(shapes, inside, place) &&
                !gf_shape_holds(shapes, room.pillars, place))
                gf_shapes_need(shapes, GF_PUSH(air, (gf_corridor_air_column){place, sample.floor,
                                                                             sample.ceiling}));
        }
    }
    free(grid.samples);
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
            gf_shapes_need(section->shapes, GF_PUSH(cut, (gf_edge){ends[0], ends[1], face}));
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

static gf_vec2 drawn_out(gf_vec2 middle, gf_vec2 end, const gf_edges *walls)
{
    const gf_vec2 half = gf_vec2_sub(end, middle), direction = gf_corridor_normalized(half);
    const double distance = reach(middle, direction, walls);
    return isfinite(distance) && distance > gf_vec2_length(half) + GF_CORRIDOR_HAIRLINE / 5
               ? gf_vec2_add(middle, gf_vec2_scale(direction, distance))
               : end;
}

gf_edge gf_corridor_widened(gf_edge opening, const gf_edges *walls)
{
    return (gf_edge){drawn_out(gf_edge_middle(opening), opening.from, walls),
                     drawn_out(gf_edge_middle(opening), opening.to, walls)};
}
