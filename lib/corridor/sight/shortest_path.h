/* Shortest walks between regions, for a player who is a point and cuts every corner. */
#ifndef GF_CORRIDOR_SIGHT_SHORTEST_PATH_H
#define GF_CORRIDOR_SIGHT_SHORTEST_PATH_H

#include "corridor/sight/navmesh.h"

typedef struct {
    double distance; /* the horizon, if no walk is shorter */
    bool overlap;    /* the two regions share some floor, and do not merely touch */
    gf_vec2 from, to;
    size_t from_piece, to_piece;
    int last_bend; /* -1 if the walk is straight */
} gf_corridor_shortest_path;

/* A shortest-path tree, from one region to each bend of the navmesh. */
typedef struct {
    const gf_corridor_navmesh *navmesh;
    const gf_corridor_piece *source; /* not owned */
    size_t source_count;
    double horizon;
    gf_corridor_shortest_path *to_bends;
    gf_corridor_bounds source_bounds;
} gf_corridor_path_tree;

/* Looks no further than `horizon`, which may be infinite. False if memory ran out; free it even
 * then. */
bool gf_corridor_path_tree_init(const gf_corridor_navmesh *navmesh, const gf_corridor_piece *source,
                                size_t count, double horizon, gf_corridor_path_tree *paths);
void gf_corridor_path_tree_free(gf_corridor_path_tree *paths);

gf_corridor_shortest_path gf_corridor_path_to(const gf_corridor_path_tree *paths,
                                              const gf_corridor_piece *target, size_t count);

/* Replaces `best`, but for its `to_piece`, if the walk to `target` is shorter. */
bool gf_corridor_shorten(const gf_corridor_path_tree *paths, const gf_corridor_piece *target,
                         gf_corridor_shortest_path *best);

#endif
