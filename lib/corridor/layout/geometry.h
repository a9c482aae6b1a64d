/* Plane geometry: poses, line segments, convex pieces and simple polygons. */
#ifndef GF_CORRIDOR_LAYOUT_GEOMETRY_H
#define GF_CORRIDOR_LAYOUT_GEOMETRY_H

#include "core/math/vector.h"

#include <gamefeel/corridor.h>
#include <string.h>

/* Things closer than this, in metres, touch. It is far above rounding, and far below a sliver. */
#define GF_CORRIDOR_EPSILON 1e-7

/* To the nearest millionth, so that 8.9 is not reported as 8.900000002; never -0. */
static inline double gf_corridor_rounded(double value)
{
    return nearbyint(value * 1e6) / 1e6 + 0.0;
}

static inline gf_vec2 gf_corridor_rounded_point(gf_vec2 point)
{
    return (gf_vec2){gf_corridor_rounded(point.x), gf_corridor_rounded(point.y)};
}

static inline gf_vec2 gf_corridor_left_of(gf_vec2 direction)
{
    return (gf_vec2){-direction.y, direction.x};
}

static inline gf_vec2 gf_corridor_normalized(gf_vec2 direction)
{
    const double length = gf_vec2_length(direction);
    return (gf_vec2){direction.x / length, direction.y / length};
}

/* A turn about the origin that takes +x to `axis`, then a move. */
typedef struct {
    gf_vec2 origin, axis;
} gf_corridor_pose;

static inline gf_vec2 gf_corridor_transform(gf_corridor_pose pose, gf_vec2 point)
{
    return (gf_vec2){pose.origin.x + (pose.axis.x * point.x - pose.axis.y * point.y),
                     pose.origin.y + (pose.axis.y * point.x + pose.axis.x * point.y)};
}

static inline gf_corridor_pose gf_corridor_inverse(gf_corridor_pose pose)
{
    const gf_corridor_pose turn = {.axis = {pose.axis.x, -pose.axis.y}};
    return (gf_corridor_pose){gf_vec2_scale(gf_corridor_transform(turn, pose.origin), -1),
                              turn.axis};
}

/* The point of the line segment from `a` to `b` that is nearest to `point`. */
gf_vec2 gf_corridor_nearest_on(gf_vec2 a, gf_vec2 b, gf_vec2 point);
bool gf_corridor_segments_touch(gf_vec2 a, gf_vec2 b, gf_vec2 c, gf_vec2 d);

/* A directed line. Its value at a point is positive on its left. */
typedef struct {
    gf_vec2 normal;
    double offset;
} gf_corridor_line;

static inline double gf_corridor_side(gf_corridor_line line, gf_vec2 point)
{
    return gf_vec2_dot(line.normal, point) + line.offset;
}

static inline gf_corridor_line gf_corridor_line_along(gf_vec2 from, gf_vec2 direction)
{
    const gf_vec2 normal = gf_corridor_left_of(direction);
    return (gf_corridor_line){normal, -gf_vec2_dot(normal, from)};
}

static inline gf_corridor_line gf_corridor_reversed(gf_corridor_line line)
{
    return (gf_corridor_line){gf_vec2_scale(line.normal, -1), -line.offset};
}

/* An axis-aligned bounding box. */
typedef struct {
    gf_vec2 low, high;
} gf_corridor_bounds;

/* Of one point or more. It compares, since fmin and fmax are calls, and this is in inner loops. */
static inline gf_corridor_bounds gf_corridor_bounds_of(const gf_vec2 *points, size_t count)
{
    gf_corridor_bounds box = {points[0], points[0]};
    for (const gf_vec2 *at = points + 1; at < points + count; at++) {
        box.low =
            (gf_vec2){at->x < box.low.x ? at->x : box.low.x, at->y < box.low.y ? at->y : box.low.y};
        box.high = (gf_vec2){at->x > box.high.x ? at->x : box.high.x,
                             at->y > box.high.y ? at->y : box.high.y};
    }
    return box;
}

/* Whether they are over `gap` apart along x or y, and so is all that is in them. */
static inline bool gf_corridor_bounds_apart(gf_corridor_bounds a, gf_corridor_bounds b, double gap)
{
    return a.low.x - b.high.x > gap || b.low.x - a.high.x > gap || a.low.y - b.high.y > gap ||
           b.low.y - a.high.y > gap;
}

/* ---- Convex pieces: anticlockwise polygons, or a line segment, or a point */

enum { GF_CORRIDOR_CONVEX_POINTS = 12 };

typedef struct {
    size_t count;
    gf_vec2 points[GF_CORRIDOR_CONVEX_POINTS];
} gf_corridor_convex;

static inline gf_corridor_bounds gf_corridor_convex_bounds(const gf_corridor_convex *convex)
{
    return gf_corridor_bounds_of(convex->points, convex->count);
}

gf_corridor_convex gf_corridor_moved(gf_corridor_convex shape, gf_corridor_pose pose);

/* Keeps the part on the left of `line`. */
void gf_corridor_clip(gf_corridor_convex *convex, gf_corridor_line line);
gf_corridor_convex gf_corridor_intersection(const gf_corridor_convex *a,
                                            const gf_corridor_convex *b);
gf_vec2 gf_corridor_vertex_centroid(const gf_corridor_convex *convex);
bool gf_corridor_convex_contains(const gf_corridor_convex *convex, gf_vec2 point);

/* The distance between the borders of two pieces, and the point on each that gives it. */
double gf_corridor_convex_distance(const gf_corridor_convex *a, const gf_corridor_convex *b,
                                   gf_vec2 *on_a, gf_vec2 *on_b);

/* The fractions of the way from `from` to `to` between which their line is within the box, grown by
 * `margin` along and across its facing. They may lie beyond 0 and 1. False if the line misses. */
bool gf_corridor_sweep_box(const gf_corridor_box *box, gf_vec2 margin, gf_vec2 from, gf_vec2 to,
                           double span[2]);

/* ---- Simple polygons */

/* Positive if the points run anticlockwise. */
double gf_corridor_signed_area(const gf_vec2 *points, size_t count);

static inline double gf_corridor_area(const gf_corridor_convex *convex)
{
    return gf_corridor_signed_area(convex->points, convex->count);
}

static inline gf_vec2 gf_corridor_vertex(const gf_corridor_polygon *polygon, size_t index)
{
    return polygon->points[index % polygon->count];
}

static inline void gf_corridor_remove_point(gf_corridor_polygon *polygon, size_t index)
{
    polygon->count--;
    memmove(&polygon->points[index], &polygon->points[index + 1],
            (polygon->count - index) * sizeof(gf_vec2));
}

/* Edge i runs from point i to the next. */
size_t gf_corridor_nearest_edge(const gf_corridor_polygon *polygon, gf_vec2 point,
                                double *distance);
bool gf_corridor_polygon_contains(const gf_corridor_polygon *polygon, gf_vec2 point);
double gf_corridor_distance_outside(const gf_corridor_polygon *polygon, gf_vec2 point); /* or 0 */

/* How far a ray with a unit `direction` goes before it meets an edge, and which. */
double gf_corridor_raycast(const gf_corridor_polygon *polygon, gf_vec2 from, gf_vec2 direction,
                           size_t *edge);

/* Finds two edges that cross, touch or double back on each other. */
bool gf_corridor_crosses_itself(const gf_corridor_polygon *polygon, size_t *first, size_t *second);

typedef struct {
    size_t corners[3];
    int neighbours[3]; /* the triangle across the edge from each corner to the next, or -1 */
} gf_corridor_triangle;

typedef struct {
    size_t count;
    gf_corridor_triangle triangles[GF_CORRIDOR_MAX_POINTS];
} gf_corridor_triangulation;

/* False if the anticlockwise polygon is too thin somewhere to be cut up. */
bool gf_corridor_triangulate(const gf_corridor_polygon *polygon,
                             gf_corridor_triangulation *triangulation);

gf_corridor_convex gf_corridor_placed_triangle(const gf_corridor_polygon *polygon,
                                               const gf_corridor_triangle *triangle,
                                               gf_corridor_pose pose);

#endif
