/* A body keeps the eye off the walls, so some of the floor is no place to see from. */
#ifndef GF_CORRIDOR_SIGHT_CLEARANCE_H
#define GF_CORRIDOR_SIGHT_CLEARANCE_H

#include "corridor/sight/shortest_path.h"
#include "corridor/sight/visibility.h"

/* The nearest that the camera comes to a wall, in metres. A boom may swing right up to one. */
static inline double gf_corridor_eye_clearance(const gf_corridor_player *player)
{
    return fmax(0, player->player_radius - player->camera_distance);
}

/* gf_corridor_visibility_of, less the floor within `clearance` of a wall. If that leaves nothing,
 * the body does not fit, and nothing is taken away. False if memory ran out. */
bool gf_corridor_visibility_clear_of_walls(const gf_corridor_navmesh *navmesh,
                                           const gf_corridor_piece *target, size_t count,
                                           double clearance, gf_corridor_visibility *view);

typedef struct {
    gf_corridor_shortest_path path; /* its `to_piece` is of the whole view */
    gf_corridor_convex floor;       /* the part of that piece on which it ends */
} gf_corridor_approach;

/* The shortest walk to what that would leave of a whole view, at a fraction of the cost. */
bool gf_corridor_approach_view(const gf_corridor_path_tree *paths,
                               const gf_corridor_visibility *view, double clearance,
                               gf_corridor_approach *approach);

#endif
