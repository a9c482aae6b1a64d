/* Dijkstra's algorithm on the visibility graph of the bends (the reflex corners and door jambs).
 *
 * A shortest walk is straight but for the bends that it wraps round. It leaves and meets a convex
 * piece at the nearest point: were it otherwise, its end could slide until it met another bend. */
#include "corridor/sight/shortest_path.h"

#include <stdlib.h>

static gf_corridor_shortest_path no_path(const gf_corridor_path_tree *paths)
{
    return (gf_corridor_shortest_path){.distance = paths->horizon, .last_bend = -1};
}

/* Replaces `best` if it is shorter to go on from the end of `so_far`, which is `from`, to `to`. */
static bool try_straight(const gf_corridor_navmesh *navmesh,
                         const gf_corridor_shortest_path *so_far, const gf_corridor_piece *from,
                         const gf_corridor_piece *to, gf_corridor_shortest_path *best)
{
    if (so_far->distance >= best->distance)
        return false;
    gf_vec2 start, end;
    const double distance =
        so_far->distance + gf_corridor_convex_distance(&from->shape, &to->shape, &start, &end);
    if (distance >= best->distance ||
        !gf_corridor_is_straight_walk(navmesh, from->cell, start, to->cell, end))
        return false;
    *best = *so_far;
    best->distance = distance;
    best->from = so_far->last_bend < 0 ? start : so_far->from;
    best->to = end;
    return true;
}

/* A point well inside both, if there is one. */
static bool share_floor(const gf_corridor_piece *a, const gf_corridor_piece *b, gf_vec2 *point)
{
    if (a->cell != b->cell || a->shape.count < 3 || b->shape.count == 2)
        return false;
    if (b->shape.count == 1) {
        *point = b->shape.points[0];
        return gf_corridor_convex_contains(&a->shape, *point);
    }
    const gf_corridor_convex common = gf_corridor_intersection(&b->shape, &a->shape);
    if (gf_corridor_area(&common) <= GF_CORRIDOR_EPSILON * GF_CORRIDOR_EPSILON)
        return false;
    *point = gf_corridor_vertex_centroid(&common);
    return true;
}

static bool try_from_source(const gf_corridor_path_tree *paths, const gf_corridor_piece *target,
                            gf_corridor_shortest_path *best)
{
    bool better = false;
    for (size_t i = 0; i < paths->source_count; i++) {
        gf_corridor_shortest_path start = {.from_piece = i, .last_bend = -1};
        if (share_floor(&paths->source[i], target, &start.from)) {
            *best = start;
            best->to = start.from;
            best->overlap = true;
            return true;
        }
        better |= try_straight(paths->navmesh, &start, &paths->source[i], target, best);
    }
    return better;
}

static bool try_from_bend(const gf_corridor_path_tree *paths, size_t bend,
                          const gf_corridor_piece *target, gf_corridor_bounds box,
                          gf_corridor_shortest_path *best)
{
    const gf_corridor_piece *from = &paths->navmesh->bends.items[bend];
    if (gf_corridor_bounds_apart(gf_corridor_bounds_of(from->shape.points, 1), box,
                                 best->distance - paths->to_bends[bend].distance))
        return false;
    gf_corridor_shortest_path so_far = paths->to_bends[bend];
    so_far.last_bend = (int)bend;
    so_far.overlap = false;
    return try_straight(paths->navmesh, &so_far, from, target, best);
}

static gf_corridor_bounds bounds_around(const gf_corridor_piece *pieces, size_t count)
{
    gf_corridor_bounds all = {0};
    for (size_t i = 0; i < count; i++) {
        const gf_corridor_bounds box = gf_corridor_convex_bounds(&pieces[i].shape);
        all =
            gf_corridor_bounds_of((gf_vec2[]){box.low, box.high, all.low, all.high}, i > 0 ? 4 : 2);
    }
    return all;
}

bool gf_corridor_path_tree_init(const gf_corridor_navmesh *navmesh, const gf_corridor_piece *source,
                                size_t count, double horizon, gf_corridor_path_tree *paths)
{
    const size_t bends = navmesh->bends.count;
    gf_corridor_shortest_path *to_bends = calloc(bends + 1, sizeof *to_bends); /* never of size 0 */
    *paths = (gf_corridor_path_tree){navmesh, source,   count,
                                     horizon, to_bends, bounds_around(source, count)};
    if (!to_bends)
        return false;
    for (size_t i = 0; i < bends; i++) {
        to_bends[i] = no_path(paths);
        try_from_source(paths, &navmesh->bends.items[i], &to_bends[i]);
    }

    bool settled[3 * GF_CORRIDOR_MAX_POINTS] = {0};
    for (size_t round = 0; round < bends; round++) {
        size_t nearest = bends;
        for (size_t i = 0; i < bends; i++)
            if (!settled[i] &&
                (nearest == bends || to_bends[i].distance < to_bends[nearest].distance))
                nearest = i;
        if (to_bends[nearest].distance >= horizon)
            break;
        settled[nearest] = true;
        for (size_t i = 0; i < bends; i++)
            if (!settled[i])
                try_from_bend(paths, nearest, &navmesh->bends.items[i],
                              gf_corridor_bounds_of(navmesh->bends.items[i].shape.points, 1),
                              &to_bends[i]);
    }
    return true;
}

void gf_corridor_path_tree_free(gf_corridor_path_tree *paths)
{
    free(paths->to_bends);
}

bool gf_corridor_shorten(const gf_corridor_path_tree *paths, const gf_corridor_piece *target,
                         gf_corridor_shortest_path *best)
{
    const gf_corridor_bounds box = gf_corridor_convex_bounds(&target->shape);
    if (best->overlap || gf_corridor_bounds_apart(paths->source_bounds, box, best->distance))
        return false;
    bool better = try_from_source(paths, target, best);
    for (size_t bend = 0; bend < paths->navmesh->bends.count; bend++)
        better |= paths->to_bends[bend].distance < best->distance &&
                  try_from_bend(paths, bend, target, box, best);
    return better;
}

gf_corridor_shortest_path gf_corridor_path_to(const gf_corridor_path_tree *paths,
                                              const gf_corridor_piece *target, size_t count)
{
    gf_corridor_shortest_path best = no_path(paths);
    for (size_t i = 0; i < count; i++)
        if (gf_corridor_shorten(paths, &target[i], &best))
            best.to_piece = i;
    return best;
}
