#include "corridor/sight/distances.h"
#include "corridor/sight/shortest_path.h"

#include <stdlib.h>

#define BEYOND 0.01 /* how much further than it matters a search looks, in metres */

enum { BACK = GF_CORRIDOR_BACK, START = GF_CORRIDOR_START, FRONT = GF_CORRIDOR_FRONT };
enum { END_BEHIND, ENTRY, EXIT, END_AHEAD };

typedef enum { SUB_BEHIND, SUB_AHEAD, STAGE, TARGETS } target;

static const struct {
    int trigger;
    target seen;
} queries[GF_CORRIDOR_SIGHT_QUERIES] = {
    [GF_CORRIDOR_PAST_BACK] = {BACK, SUB_BEHIND},
    [GF_CORRIDOR_PAST_FRONT] = {FRONT, SUB_AHEAD},
    [GF_CORRIDOR_START_BEHIND] = {START, SUB_BEHIND},
    [GF_CORRIDOR_START_AHEAD] = {START, SUB_AHEAD},
    [GF_CORRIDOR_START_STAGE] = {START, STAGE},
};

/* The floor, and as much as has been found out about walking and seeing on it. */
typedef struct {
    const gf_corridor_layout *layout;
    double clearance;
    gf_corridor_navmesh navmesh;
    gf_corridor_piece through_wall[GF_CORRIDOR_TRIGGERS];
    gf_corridor_region triggers[GF_CORRIDOR_TRIGGERS], zone;
    gf_corridor_path_tree from[GF_CORRIDOR_TRIGGERS];
    gf_corridor_visibility views[TARGETS];
} workspace;

static bool find_paths(workspace *work, int trigger, double horizon)
{
    gf_corridor_region *floor = &work->triggers[trigger];
    return gf_corridor_cover_trigger(&work->navmesh, &work->layout->triggers[trigger], floor,
                                     &work->through_wall[trigger]) &&
           gf_corridor_path_tree_init(&work->navmesh, floor->items, floor->count, horizon,
                                      &work->from[trigger]);
}

static bool find_view(workspace *work, target seen)
{
    const gf_corridor_navmesh *navmesh = &work->navmesh;
    if (seen == STAGE)
        return gf_corridor_cover_zone(navmesh, &work->layout->stage_zone, &work->zone) &&
               gf_corridor_visibility_of(navmesh, work->zone.items, work->zone.count,
                                         &work->views[seen]);
    return gf_corridor_visibility_of(navmesh,
                                     &navmesh->portals[seen == SUB_BEHIND ? END_BEHIND : END_AHEAD],
                                     1, &work->views[seen]);
}

static void workspace_free(workspace *work)
{
    for (int i = 0; i < GF_CORRIDOR_TRIGGERS; i++) {
        gf_corridor_path_tree_free(&work->from[i]);
        free(work->triggers[i].items);
    }
    for (int i = 0; i < TARGETS; i++)
        gf_corridor_visibility_free(&work->views[i]);
    free(work->zone.items);
    gf_corridor_navmesh_free(&work->navmesh);
}

static bool find_first_sight(const workspace *work, gf_corridor_sight_query query,
                             gf_corridor_first_sight *sight)
{
    const gf_corridor_path_tree *paths = &work->from[queries[query].trigger];
    const gf_corridor_visibility *view = &work->views[queries[query].seen];
    gf_corridor_approach approach;
    const bool ok = gf_corridor_approach_view(paths, view, work->clearance, &approach);
    const gf_corridor_shortest_path path = approach.path;
    *sight = (gf_corridor_first_sight){false, INFINITY, {GF_NULL, GF_NULL}, {GF_NULL, GF_NULL}};
    if (path.distance < paths->horizon)
        *sight = (gf_corridor_first_sight){path.overlap, gf_corridor_rounded(path.distance),
                                           gf_corridor_rounded_point(path.to),
                                           gf_corridor_rounded_point(gf_corridor_visible_point(
                                               &work->navmesh, view, path.to_piece, path.to))};
    return ok;
}

static double walk_to(const workspace *work, int trigger, const gf_corridor_piece *goal,
                      size_t count)
{
    return gf_corridor_rounded(gf_corridor_path_to(&work->from[trigger], goal, count).distance);
}

static void measure(const workspace *work, gf_corridor_distances *distances)
{
    const gf_corridor_piece *portals = work->navmesh.portals;
    *distances = (gf_corridor_distances){
        .front_to_exit = walk_to(work, FRONT, &portals[EXIT], 1),
        .to_next_main = {[BACK] = walk_to(work, BACK, &portals[END_BEHIND], 1),
                         [FRONT] = walk_to(work, FRONT, &portals[END_AHEAD], 1)},
    };
    for (int i = 0; i < GF_CORRIDOR_TRIGGERS; i++) {
        distances->from_entry[i] = walk_to(work, i, &portals[ENTRY], 1);
        distances->through_wall[i] = work->through_wall[i].shape;
        distances->from_start[i] =
            walk_to(work, START, work->triggers[i].items, work->triggers[i].count);
    }
}

/* A walk to a point beyond Start is at least as long as one to Start and one from it. */
static bool find_early_stage(const workspace *work, gf_corridor_distances *distances)
{
    gf_corridor_path_tree from_entry;
    const bool ok = gf_corridor_path_tree_init(&work->navmesh, &work->navmesh.portals[ENTRY], 1,
                                               INFINITY, &from_entry);
    distances->stage_before_start = (gf_vec2){GF_NULL, GF_NULL};
    for (size_t i = 0; ok && i < work->zone.count; i++) {
        const gf_corridor_piece *piece = &work->zone.items[i];
        if (gf_corridor_path_to(&from_entry, piece, 1).distance + 4 * GF_CORRIDOR_SLACK <
            distances->from_entry[START] + walk_to(work, START, piece, 1))
            distances->stage_before_start =
                gf_corridor_rounded_point(gf_corridor_vertex_centroid(&piece->shape));
    }
    gf_corridor_path_tree_free(&from_entry);
    return ok;
}

bool gf_corridor_measure_distances(const gf_corridor_layout *layout, double clearance,
                                   gf_corridor_distances *distances, gf_error *error)
{
    workspace work = {layout, clearance};
    bool ok = gf_corridor_navmesh_init(&work.navmesh, layout);
    for (int i = 0; ok && i < GF_CORRIDOR_TRIGGERS; i++)
        ok = find_paths(&work, i, INFINITY);
    for (target i = 0; ok && i < TARGETS; i++)
        ok = find_view(&work, i);
    if (ok)
        measure(&work, distances);
    for (gf_corridor_sight_query i = 0; ok && i < GF_CORRIDOR_SIGHT_QUERIES; i++)
        ok = find_first_sight(&work, i, &distances->sights[i]);
    ok = ok && find_early_stage(&work, distances);
    workspace_free(&work);
    return ok || gf_fail_memory(error);
}

bool gf_corridor_stays_hidden(const gf_corridor_layout *layout, gf_corridor_sight_query query,
                              double clearance, double walk)
{
    const int trigger = queries[query].trigger;
    const target seen = queries[query].seen;
    workspace work = {layout, clearance};
    gf_corridor_first_sight sight;
    const bool hidden = gf_corridor_navmesh_init(&work.navmesh, layout) &&
                        find_paths(&work, trigger, walk + BEYOND) && find_view(&work, seen) &&
                        find_first_sight(&work, query, &sight) &&
                        gf_corridor_hidden_within(&sight, walk);
    workspace_free(&work);
    return hidden;
}

bool gf_corridor_loads_before_exit(const gf_corridor_layout *layout,
                                   const gf_corridor_player *player)
{
    workspace work = {layout};
    const bool loads =
        gf_corridor_navmesh_init(&work.navmesh, layout) &&
        find_paths(&work, FRONT, gf_corridor_reach(player, player->load_time) + BEYOND) &&
        gf_corridor_takes_at_least(walk_to(&work, FRONT, &work.navmesh.portals[EXIT], 1) -
                                       player->player_radius,
                                   player, player->load_time);
    workspace_free(&work);
    return loads;
}
