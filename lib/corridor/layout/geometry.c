/* Sutherland-Hodgman clipping, the crossing-number test for a point in a polygon, and
 * triangulation by ear clipping. */
#include "corridor/layout/geometry.h"

gf_vec2 gf_corridor_nearest_on(gf_vec2 a, gf_vec2 b, gf_vec2 point)
{
    const gf_vec2 along = gf_vec2_sub(b, a);
    const double progress = gf_vec2_dot(gf_vec2_sub(point, a), along),
                 whole = gf_vec2_dot(along, along);
    return progress <= 0 ? a : progress >= whole ? b : gf_vec2_lerp(a, b, progress / whole);
}

static double squared_distance(gf_vec2 a, gf_vec2 b)
{
    return gf_vec2_dot(gf_vec2_sub(a, b), gf_vec2_sub(a, b));
}

static bool lies_on(gf_vec2 a, gf_vec2 b, gf_vec2 point)
{
    return squared_distance(gf_corridor_nearest_on(a, b, point), point) <=
           GF_CORRIDOR_EPSILON * GF_CORRIDOR_EPSILON;
}

/* Whether `c` and `d` are on opposite sides of the line through `a` and `b`, beyond rounding. */
static bool straddles(gf_vec2 a, gf_vec2 b, gf_vec2 c, gf_vec2 d)
{
    const gf_vec2 along = gf_vec2_sub(b, a);
    const double first = gf_vec2_cross(along, gf_vec2_sub(c, a)),
                 second = gf_vec2_cross(along, gf_vec2_sub(d, a));
    const double noise = 1e-10 * (fabs(along.x) + fabs(along.y));
    return (first > noise && second < -noise) || (first < -noise && second > noise);
}

bool gf_corridor_segments_touch(gf_vec2 a, gf_vec2 b, gf_vec2 c, gf_vec2 d)
{
    if (gf_corridor_bounds_apart(gf_corridor_bounds_of((gf_vec2[]){a, b}, 2),
                                 gf_corridor_bounds_of((gf_vec2[]){c, d}, 2), GF_CORRIDOR_EPSILON))
        return false;
    return (straddles(a, b, c, d) && straddles(c, d, a, b)) || lies_on(a, b, c) ||
           lies_on(a, b, d) || lies_on(c, d, a) || lies_on(c, d, b);
}

gf_corridor_convex gf_corridor_moved(gf_corridor_convex shape, gf_corridor_pose pose)
{
    for (size_t i = 0; i < shape.count; i++)
        shape.points[i] = gf_corridor_transform(pose, shape.points[i]);
    return shape;
}

void gf_corridor_clip(gf_corridor_convex *convex, gf_corridor_line line)
{
    gf_corridor_convex kept;
    kept.count = 0;
    for (size_t i = 0; i < convex->count && kept.count + 2 <= GF_CORRIDOR_CONVEX_POINTS; i++) {
        const gf_vec2 from = convex->points[i],
                      to = convex->points[i + 1 < convex->count ? i + 1 : 0];
        const double here = gf_corridor_side(line, from), there = gf_corridor_side(line, to);
        if (here >= 0)
            kept.points[kept.count++] = from;
        if ((here > 0 && there < 0) || (here < 0 && there > 0))
            kept.points[kept.count++] = gf_vec2_lerp(from, to, here / (here - there));
    }
    *convex = kept;
}

static gf_corridor_line edge_line(const gf_corridor_convex *convex, size_t edge)
{
    const gf_vec2 from = convex->points[edge], to = convex->points[(edge + 1) % convex->count];
    return gf_corridor_line_along(from, gf_vec2_sub(to, from));
}

/* Clipping can leave two points all but on top of each other, whose direction is only noise. */
static bool has_direction(gf_corridor_line line)
{
    return fabs(line.normal.x) + fabs(line.normal.y) > 1e-10;
}

gf_corridor_convex gf_corridor_intersection(const gf_corridor_convex *a,
                                            const gf_corridor_convex *b)
{
    gf_corridor_convex common = *a;
    for (size_t i = 0; i < b->count && common.count > 0; i++)
        if (has_direction(edge_line(b, i)))
            gf_corridor_clip(&common, edge_line(b, i));
    return common;
}

gf_vec2 gf_corridor_vertex_centroid(const gf_corridor_convex *convex)
{
    gf_vec2 sum = {0, 0};
    for (size_t i = 0; i < convex->count; i++)
        sum = gf_vec2_add(sum, convex->points[i]);
    return gf_vec2_scale(sum, 1 / (double)convex->count);
}

bool gf_corridor_convex_contains(const gf_corridor_convex *convex, gf_vec2 point)
{
    for (size_t i = 0; i < convex->count; i++)
        if (has_direction(edge_line(convex, i)) &&
            gf_corridor_side(edge_line(convex, i), point) < 0)
            return false;
    return convex->count >= 3;
}

/* Lowers `least`, a squared distance, to that from any corner of `a` to any edge of `b`. */
static void corners_to_edges(const gf_corridor_convex *a, const gf_corridor_convex *b,
                             double *least, gf_vec2 *on_a, gf_vec2 *on_b)
{
    for (size_t i = 0; i < a->count; i++) {
        for (size_t j = 0, before = b->count - 1; j < b->count; before = j++) {
            const gf_vec2 nearest =
                gf_corridor_nearest_on(b->points[before], b->points[j], a->points[i]);
            const double squared = squared_distance(nearest, a->points[i]);
            if (squared < *least) {
                *least = squared;
                *on_a = a->points[i];
                *on_b = nearest;
            }
        }
    }
}

double gf_corridor_convex_distance(const gf_corridor_convex *a, const gf_corridor_convex *b,
                                   gf_vec2 *on_a, gf_vec2 *on_b)
{
    double least = INFINITY;
    *on_a = *on_b = (gf_vec2){0, 0};
    if (b->count > 1 || a->count == 1)
        corners_to_edges(a, b, &least, on_a, on_b);
    if (a->count > 1)
        corners_to_edges(b, a, &least, on_b, on_a);
    return sqrt(least);
}

/* The slab test: narrows `span`, fractions of a move, to those at which a coordinate is within
 * `half` of 0. */
static void clip_to_slab(double from, double to, double half, double span[2])
{
    if (from == to) {
        span[1] = fabs(from) <= half ? span[1] : -INFINITY;
        return;
    }
    const double first = (-half - from) / (to - from), second = (half - from) / (to - from);
    span[0] = fmax(span[0], fmin(first, second));
    span[1] = fmin(span[1], fmax(first, second));
}

bool gf_corridor_sweep_box(const gf_corridor_box *box, gf_vec2 margin, gf_vec2 from, gf_vec2 to,
                           double span[2])
{
    from = gf_vec2_sub(from, box->center);
    to = gf_vec2_sub(to, box->center);
    span[0] = -INFINITY;
    span[1] = INFINITY;
    clip_to_slab(gf_vec2_dot(box->facing, from), gf_vec2_dot(box->facing, to),
                 box->size.x / 2 + margin.x, span);
    clip_to_slab(gf_vec2_cross(box->facing, from), gf_vec2_cross(box->facing, to),
                 box->size.y / 2 + margin.y, span);
    return span[0] <= span[1] && span[1] > -INFINITY;
}

double gf_corridor_signed_area(const gf_vec2 *points, size_t count)
{
    double twice = 0;
    for (size_t i = 2; i < count; i++)
        twice +=
            gf_vec2_cross(gf_vec2_sub(points[i - 1], points[0]), gf_vec2_sub(points[i], points[0]));
    return twice / 2;
}

size_t gf_corridor_nearest_edge(const gf_corridor_polygon *polygon, gf_vec2 point, double *distance)
{
    size_t nearest = 0;
    double least = INFINITY;
    for (size_t i = 0; i < polygon->count; i++) {
        const double squared = squared_distance(
            point,
            gf_corridor_nearest_on(polygon->points[i], gf_corridor_vertex(polygon, i + 1), point));
        if (squared < least) {
            least = squared;
            nearest = i;
        }
    }
    *distance = sqrt(least);
    return nearest;
}

bool gf_corridor_polygon_contains(const gf_corridor_polygon *polygon, gf_vec2 point)
{
    bool inside = false;
    for (size_t i = 0, before = polygon->count - 1; i < polygon->count; before = i++) {
        const gf_vec2 a = polygon->points[before], b = polygon->points[i];
        if ((a.y > point.y) != (b.y > point.y) &&
            point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x))
            inside = !inside;
    }
    return inside;
}

double gf_corridor_distance_outside(const gf_corridor_polygon *polygon, gf_vec2 point)
{
    double distance = 0;
    if (!gf_corridor_polygon_contains(polygon, point))
        gf_corridor_nearest_edge(polygon, point, &distance);
    return distance;
}

double gf_corridor_raycast(const gf_corridor_polygon *polygon, gf_vec2 from, gf_vec2 direction,
                           size_t *edge)
{
    double least = INFINITY;
    *edge = 0;
    for (size_t i = 0; i < polygon->count; i++) {
        const gf_vec2 a = gf_vec2_sub(polygon->points[i], from);
        const gf_vec2 b = gf_vec2_sub(gf_corridor_vertex(polygon, i + 1), from);
        const double side_a = gf_vec2_cross(direction, a), side_b = gf_vec2_cross(direction, b);
        /* From inside, an edge that stops the ray runs from its right to its left. */
        if (side_a > GF_CORRIDOR_EPSILON || side_b < -GF_CORRIDOR_EPSILON || side_a >= side_b)
            continue;
        const double fraction = gf_clamp(side_a / (side_a - side_b), 0, 1);
        const double distance = gf_vec2_dot(direction, gf_vec2_lerp(a, b, fraction));
        if (distance >= -GF_CORRIDOR_EPSILON && distance < least) {
            least = distance;
            *edge = i;
        }
    }
    return least;
}

static bool edges_meet(const gf_corridor_polygon *polygon, size_t i, size_t j)
{
    const gf_vec2 a = polygon->points[i], b = gf_corridor_vertex(polygon, i + 1);
    const gf_vec2 c = polygon->points[j], d = gf_corridor_vertex(polygon, j + 1);
    if (j == i + 1)
        return lies_on(a, b, d) || lies_on(c, d, a);
    if (i == 0 && j + 1 == polygon->count)
        return lies_on(a, b, c) || lies_on(c, d, b);
    return gf_corridor_segments_touch(a, b, c, d);
}

bool gf_corridor_crosses_itself(const gf_corridor_polygon *polygon, size_t *first, size_t *second)
{
    for (*first = 0; *first < polygon->count; ++*first)
        for (*second = *first + 1; *second < polygon->count; ++*second)
            if (edges_meet(polygon, *first, *second))
                return true;
    return false;
}

/* What is left of a polygon while its ears are cut off. */
typedef struct {
    const gf_vec2 *points;
    size_t next[GF_CORRIDOR_MAX_POINTS];
    int beyond[GF_CORRIDOR_MAX_POINTS]; /* the triangle outside the edge that starts here */
} ring;

static bool is_ear(const ring *remaining, size_t a)
{
    const size_t b = remaining->next[a], c = remaining->next[b];
    const gf_vec2 corners[] = {remaining->points[a], remaining->points[b], remaining->points[c]};
    const double flat = 1e-10 * gf_vec2_distance(corners[0], corners[2]);
    if (gf_corridor_signed_area(corners, 3) <= flat)
        return false;
    const gf_corridor_bounds box = gf_corridor_bounds_of(corners, 3);
    for (size_t other = remaining->next[c]; other != a; other = remaining->next[other]) {
        if (gf_corridor_bounds_apart(box, gf_corridor_bounds_of(&remaining->points[other], 1),
                                     GF_CORRIDOR_EPSILON))
            continue;
        int sides = 0;
        while (sides < 3 &&
               gf_vec2_cross(gf_vec2_sub(corners[(sides + 1) % 3], corners[sides]),
                             gf_vec2_sub(remaining->points[other], corners[sides])) >= -4 * flat)
            sides++;
        if (sides == 3)
            return false;
    }
    return true;
}

/* The corner before the ear with the shortest cut, which keeps the triangles plump. */
static bool best_ear(const ring *remaining, size_t *corner)
{
    const size_t first = *corner;
    double least = INFINITY;
    size_t a = first;
    do {
        const double cut = squared_distance(remaining->points[a],
                                            remaining->points[remaining->next[remaining->next[a]]]);
        if (cut < least && is_ear(remaining, a)) {
            least = cut;
            *corner = a;
        }
        a = remaining->next[a];
    } while (a != first);
    return least < INFINITY;
}

bool gf_corridor_triangulate(const gf_corridor_polygon *polygon,
                             gf_corridor_triangulation *triangulation)
{
    ring remaining = {.points = polygon->points};
    for (size_t i = 0; i < polygon->count; i++) {
        remaining.next[i] = (i + 1) % polygon->count;
        remaining.beyond[i] = -1;
    }
    size_t a = 0;
    for (triangulation->count = 0; triangulation->count + 2 < polygon->count;
         triangulation->count++) {
        if (!best_ear(&remaining, &a))
            return false;
        const size_t b = remaining.next[a], c = remaining.next[b];
        const gf_corridor_triangle ear = {{a, b, c},
                                          {remaining.beyond[a], remaining.beyond[b],
                                           remaining.next[c] == a ? remaining.beyond[c] : -1}};
        for (int side = 0; side < 3; side++) /* an earlier ear's cut is always its last edge */
            if (ear.neighbours[side] >= 0)
                triangulation->triangles[ear.neighbours[side]].neighbours[2] =
                    (int)triangulation->count;
        triangulation->triangles[triangulation->count] = ear;
        remaining.next[a] = c;
        remaining.beyond[a] = (int)triangulation->count;
    }
    return true;
}

gf_corridor_convex gf_corridor_placed_triangle(const gf_corridor_polygon *polygon,
                                               const gf_corridor_triangle *triangle,
                                               gf_corridor_pose pose)
{
    gf_corridor_convex placed = {.count = 3};
    for (size_t i = 0; i < 3; i++)
        placed.points[i] = gf_corridor_transform(pose, polygon->points[triangle->corners[i]]);
    return placed;
}
