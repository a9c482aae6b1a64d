/* Erodes a view by subtracting the floor's half of a capsule round each wall. The capsule's arcs
 * are inscribed polygons, which take away up to 1.3 % too little at a corner, and never too much.
 */
#include "corridor/sight/clearance.h"

#include <stdlib.h>

enum { ARC_POINTS = GF_CORRIDOR_CONVEX_POINTS / 2, MOST_CORNERS = 8 };

/* Its first edge is the long one on the floor, which parts off most of any piece whole. */
static gf_corridor_convex half_capsule(const gf_corridor_convex *wall, double radius)
{
    const gf_vec2 along = gf_corridor_normalized(gf_vec2_sub(wall->points[1], wall->points[0]));
    gf_corridor_convex capsule = {.count = GF_CORRIDOR_CONVEX_POINTS};
    for (size_t i = 0; i < ARC_POINTS; i++) {
        const double angle = M_PI / 2 * (double)i / (ARC_POINTS - 1);
        const double out = radius * sin(angle), aside = radius * cos(angle);
        capsule.points[1 + i] = gf_corridor_transform((gf_corridor_pose){wall->points[0], along},
                                                      (gf_vec2){-out, aside});
        capsule.points[(capsule.count - i) % capsule.count] = gf_corridor_transform(
            (gf_corridor_pose){wall->points[1], along}, (gf_vec2){out, aside});
    }
    return capsule;
}

typedef struct {
    const gf_corridor_convex *capsule;
    int cell;
    gf_corridor_piece seen;
    gf_corridor_visibility *left;
} subtraction;

static bool keep(const subtraction *cut, const gf_corridor_convex *shape)
{
    return gf_corridor_area(shape) <= 0 ||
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

static bool erode(const gf_corridor_visibility *view, const gf_corridor_convex *wall,
                  double clearance, gf_corridor_visibility *left)
{
    const gf_corridor_convex capsule = half_capsule(wall, clearance);
    left->floor.count = left->seen.count = 0;
    for (size_t i = 0; i < view->floor.count; i++) {
        const gf_corridor_piece *piece = &view->floor.items[i];
        const subtraction cut = {&capsule, piece->cell, view->seen.items[i], left};
        gf_vec2 on_piece, on_wall;
        const bool is_near = gf_corridor_convex_distance(&piece->shape, wall, &on_piece, &on_wall) <
                             clearance - GF_CORRIDOR_EPSILON;
        if (!(is_near ? subtract(&cut, piece->shape, 0) : keep(&cut, &piece->shape)))
            return false;
    }
    return true;
}

bool gf_corridor_visibility_clear_of_walls(const gf_corridor_navmesh *navmesh,
                                           const gf_corridor_piece *target, size_t count,
                                           double clearance, gf_corridor_visibility *view)
{
    if (!gf_corridor_visibility_of(navmesh, target, count, view))
        return false;
    if (clearance <= GF_CORRIDOR_EPSILON)
        return true;
    gf_corridor_region walls = {0};
    gf_corridor_visibility turns[2] = {0}, *latest = view;
    bool ok = gf_corridor_find_walls(navmesh, &walls);
    for (size_t i = 0; ok && i < walls.count; i++) {
        ok = erode(latest, &walls.items[i].shape, clearance, &turns[i % 2]);
        latest = &turns[i % 2];
    }
    if (ok && latest->floor.count > 0) {
        const gf_corridor_visibility whole = *view;
        *view = *latest;
        *latest = whole;
    }
    gf_corridor_visibility_free(&turns[0]);
    gf_corridor_visibility_free(&turns[1]);
    free(walls.items);
    return ok;
}
