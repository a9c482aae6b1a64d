/* Erodes a view by subtracting the floor's half of a capsule round each wall. The capsule's arcs
 * are inscribed polygons, which take away up to 1.3 % too little at a corner, and never too much.
 */
#include "corridor/sight/clearance.h"

enum { ARC_POINTS = GF_CORRIDOR_CONVEX_POINTS / 2, MOST_CORNERS = 8 };

/* Of a wall that runs from the origin along +x. Its first edge is the long one on the floor, which
 * parts off most of any piece whole. */
static gf_corridor_convex half_capsule(double length, double radius)
{
    gf_corridor_convex capsule = {.count = GF_CORRIDOR_CONVEX_POINTS};
    for (size_t i = 0; i < ARC_POINTS; i++) {
        const double angle = M_PI / 2 * (double)i / (ARC_POINTS - 1);
        const double out = radius * sin(angle), aside = radius * cos(angle);
        capsule.points[1 + i] = (gf_vec2){-out, aside};
        capsule.points[(capsule.count - i) % capsule.count] = (gf_vec2){length + out, aside};
    }
    return capsule;
}

typedef struct {
    const gf_corridor_convex *capsule;
    int cell;
    gf_corridor_piece seen;
    gf_corridor_visibility *left;
} subtraction;

/* A speck that clipping left has edges with no direction, and would seem to contain everything. */
static bool keep(const subtraction *cut, const gf_corridor_convex *shape)
{
    return gf_corridor_area(shape) <= GF_CORRIDOR_EPSILON * GF_CORRIDOR_EPSILON ||
           (GF_PUSH(&cut->left->floor, (gf_corridor_piece){*shape, cut->cell}) &&
            GF_PUSH(&cut->left->seen, cut->seen));
}

/* Keeps what lies outside any of the capsule's edges from `edge` on. */
static bool subtract(const subtraction *cut, gf_corridor_convex shape, size_t edge)
{
    const gf_corridor_convex *capsule = cut->capsule;
    for (; edge < capsule->count && shape.count >= 3; edge++) {
        if (shape.count > MOST_CORNERS) { /* each clip may add a corner, so cut one off */
            const gf_vec2 *last = &shape.points[--shape.count];
            if (!subtract(cut, (gf_corridor_convex){3, {last[-1], last[0], shape.points[0]}}, edge))
                return false;
        }
        const gf_vec2 from = capsule->points[edge],
                      to = capsule->points[(edge + 1) % capsule->count];
        const gf_corridor_line line = gf_corridor_line_along(from, gf_vec2_sub(to, from));
        gf_corridor_convex outside = shape;
        gf_corridor_clip(&outside, gf_corridor_reversed(line));
        gf_corridor_clip(&shape, line);
        if (!keep(cut, &outside))
            return false;
    }
    return true;
}

/* A quick test: false if the shape is wholly to one side of the capsule's bounding rectangle. */
static bool may_meet(const gf_corridor_convex *shape, gf_corridor_pose to_wall, double length,
                     double clearance)
{
    unsigned all_beyond = ~0U;
    for (size_t i = 0; i < shape->count && all_beyond; i++) {
        const gf_vec2 at = gf_corridor_transform(to_wall, shape->points[i]);
        all_beyond &= (at.x <= -clearance ? 1U : 0) | (at.x >= length + clearance ? 2U : 0) |
                      (at.y <= 0 ? 4U : 0) | (at.y >= clearance ? 8U : 0);
    }
    return !all_beyond;
}

/* What is left of a piece goes to the end of the view, so the pieces are taken from last to first.
 */
static bool erode_by(gf_corridor_visibility *view, const gf_corridor_convex *wall, double clearance)
{
    const gf_vec2 run = gf_vec2_sub(wall->points[1], wall->points[0]);
    const gf_corridor_pose from_wall = {wall->points[0], gf_corridor_normalized(run)};
    const gf_corridor_pose to_wall = gf_corridor_inverse(from_wall);
    const double length = gf_vec2_length(run), within = clearance - GF_CORRIDOR_EPSILON;
    gf_corridor_convex capsule = {0};
    for (size_t i = view->floor.count; i-- > 0;) {
        gf_vec2 on_piece, on_wall;
        if (!may_meet(&view->floor.items[i].shape, to_wall, length, within) ||
            gf_corridor_convex_distance(&view->floor.items[i].shape, wall, &on_piece, &on_wall) >=
                within)
            continue;
        if (capsule.count == 0)
            capsule = gf_corridor_moved(half_capsule(length, clearance), from_wall);
        const gf_corridor_piece piece = view->floor.items[i];
        const subtraction cut = {&capsule, piece.cell, view->seen.items[i], view};
        view->floor.items[i] = view->floor.items[--view->floor.count];
        view->seen.items[i] = view->seen.items[--view->seen.count];
        if (!subtract(&cut, piece.shape, 0))
            return false;
    }
    return true;
}

static bool erode(const gf_corridor_navmesh *navmesh, double clearance, gf_corridor_bounds around,
                  gf_corridor_visibility *view)
{
    bool ok = true;
    for (size_t i = 0; ok && clearance > GF_CORRIDOR_EPSILON && i < navmesh->walls.count; i++) {
        const gf_corridor_convex *wall = &navmesh->walls.items[i].shape;
        ok = gf_corridor_bounds_apart(gf_corridor_bounds_of(wall->points, 2), around, clearance) ||
             erode_by(view, wall, clearance);
    }
    return ok;
}

bool gf_corridor_visibility_clear_of_walls(const gf_corridor_navmesh *navmesh,
                                           const gf_corridor_piece *target, size_t count,
                                           double clearance, gf_corridor_visibility *view)
{
    const gf_corridor_bounds everywhere = {{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
    if (!gf_corridor_visibility_of(navmesh, target, count, view) ||
        !erode(navmesh, clearance, everywhere, view))
        return false;
    if (view->floor.count > 0)
        return true;
    gf_corridor_visibility_free(view);
    return gf_corridor_visibility_of(navmesh, target, count, view);
}

/* Branch and bound. Erosion only takes floor away, so a piece that is no nearer than the best so
 * far needs none, once it is plain that the body fits. The nearest piece goes first, for a good
 * bound. */
bool gf_corridor_approach_view(const gf_corridor_path_tree *paths,
                               const gf_corridor_visibility *view, double clearance,
                               gf_corridor_approach *approach)
{
    const size_t count = view->floor.count;
    const gf_corridor_shortest_path whole = gf_corridor_path_to(paths, view->floor.items, count);
    *approach = (gf_corridor_approach){whole};
    if (whole.distance >= paths->horizon)
        return true;
    approach->floor = view->floor.items[whole.to_piece].shape;
    if (clearance <= GF_CORRIDOR_EPSILON)
        return true;

    gf_corridor_approach best = {gf_corridor_path_to(paths, NULL, 0)};
    gf_corridor_visibility left = {0};
    bool ok = true, body_fits = false;
    for (size_t i = 0; ok && i < count; i++) {
        const size_t index = (whole.to_piece + i) % count;
        const gf_corridor_piece *piece = &view->floor.items[index];
        gf_corridor_shortest_path bound = best.path;
        if (body_fits && !gf_corridor_shorten(paths, piece, &bound))
            continue;
        left.floor.count = left.seen.count = 0;
        ok = GF_PUSH(&left.floor, *piece) && GF_PUSH(&left.seen, view->seen.items[index]) &&
             erode(paths->navmesh, clearance, gf_corridor_convex_bounds(&piece->shape), &left);
        body_fits |= left.floor.count > 0;
        for (size_t j = 0; j < left.floor.count; j++) {
            if (gf_corridor_shorten(paths, &left.floor.items[j], &best.path)) {
                best.path.to_piece = index;
                best.floor = left.floor.items[j].shape;
            }
        }
    }
    if (body_fits)
        *approach = best;
    gf_corridor_visibility_free(&left);
    return ok;
}
