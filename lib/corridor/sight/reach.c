/* A shortest walk is straight but for the bends that it wraps round. It leaves and meets a convex
 * piece at the nearest point: were it otherwise, its end could slide until it met another bend. */
#include "corridor/sight/reach.h"

#include <stdlib.h>

static gf_corridor_way no_way(const gf_corridor_reach *reach)
{
    return (gf_corridor_way){.distance = reach->horizon, .last_bend = -1};
}

/* Replaces `best` if it is shorter to go on from the end of `so_far`, which is `from`, to `to`. */
static bool try_straight(const gf_corridor_space *space, const gf_corridor_way *so_far,
                         const gf_corridor_piece *from, const gf_corridor_piece *to,
                         gf_corridor_way *best)
{
    if (so_far->distance >= best->distance)
        return false;
    gf_vec2 start, end;
    const double distance =
        so_far->distance + gf_corridor_gap(&from->shape, &to->shape, &start, &end);
    if (distance >= best->distance || !gf_corridor_clear(space, from->cell, start, to->cell, end))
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
        return gf_corridor_covers(&a->shape, *point);
    }
    const gf_corridor_convex common = gf_corridor_common(&b->shape, &a->shape);
    if (gf_corridor_area(common.points, common.count) <= GF_CORRIDOR_TOUCH * GF_CORRIDOR_TOUCH)
        return false;
    *point = gf_corridor_middle(&common);
    return true;
}

static bool try_from_source(const gf_corridor_reach *reach, const gf_corridor_piece *target,
                            gf_corridor_way *best)
{
    bool better = false;
    for (size_t i = 0; i < reach->source_count; i++) {
        gf_corridor_way start = {.from_piece = i, .last_bend = -1};
        if (share_floor(&reach->source[i], target, &start.from)) {
            *best = start;
            best->to = start.from;
            best->overlap = true;
            return true;
        }
        better |= try_straight(reach->space, &start, &reach->source[i], target, best);
    }
    return better;
}

static bool try_from_bend(const gf_corridor_reach *reach, size_t bend,
                          const gf_corridor_piece *target, gf_corridor_way *best)
{
    gf_corridor_way so_far = reach->to_bends[bend];
    so_far.last_bend = (int)bend;
    so_far.overlap = false;
    return try_straight(reach->space, &so_far, &reach->space->bends.items[bend], target, best);
}

/* Dijkstra's search, on the lines between bends. */
bool gf_corridor_reach_from(const gf_corridor_space *space, const gf_corridor_piece *source,
                            size_t count, double horizon, gf_corridor_reach *reach)
{
    const size_t bends = space->bends.count;
    gf_corridor_way *ways = calloc(bends, sizeof *ways);
    *reach = (gf_corridor_reach){space, source, count, horizon, ways};
    if (!ways)
        return false;
    for (size_t i = 0; i < bends; i++) {
        ways[i] = no_way(reach);
        try_from_source(reach, &space->bends.items[i], &ways[i]);
    }

    bool settled[3 * GF_CORRIDOR_MAX_POINTS] = {0};
    for (size_t round = 0; round < bends; round++) {
        size_t nearest = bends;
        for (size_t i = 0; i < bends; i++)
            if (!settled[i] && (nearest == bends || ways[i].distance < ways[nearest].distance))
                nearest = i;
        if (ways[nearest].distance >= horizon)
            break;
        settled[nearest] = true;
        for (size_t i = 0; i < bends; i++)
            if (!settled[i])
                try_from_bend(reach, nearest, &space->bends.items[i], &ways[i]);
    }
    return true;
}

void gf_corridor_reach_free(gf_corridor_reach *reach)
{
    free(reach->to_bends);
}

gf_corridor_way gf_corridor_way_to(const gf_corridor_reach *reach, const gf_corridor_piece *target,
                                   size_t count)
{
    gf_corridor_way best = no_way(reach);
    for (size_t i = 0; i < count && !best.overlap; i++) {
        bool better = try_from_source(reach, &target[i], &best);
        for (size_t bend = 0; bend < reach->space->bends.count; bend++)
            better |= reach->to_bends[bend].distance < best.distance &&
                      try_from_bend(reach, bend, &target[i], &best);
        if (better)
            best.to_piece = i;
    }
    return best;
}
