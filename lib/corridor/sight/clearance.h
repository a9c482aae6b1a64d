/* A body keeps the eye off the walls, so some of the floor is no place to see from. */
#ifndef GF_CORRIDOR_SIGHT_CLEARANCE_H
#define GF_CORRIDOR_SIGHT_CLEARANCE_H

#include "corridor/sight/visibility.h"

/* The nearest that the camera comes to a wall, in metres. A boom may swing right up to one. */
static inline double gf_corridor_eye_clearance(const gf_corridor_player *player)
{
    return fmax(0, player->player_radius - player->camera_distance);
}

/* Takes from a view the floor within `clearance` of a wall. False if memory ran out. */
bool gf_corridor_erode(const gf_corridor_navmesh *navmesh, double clearance,
                       gf_corridor_visibility *view);

/* gf_corridor_visibility_of, eroded. If that leaves nothing, the body does not fit, and nothing is
 * taken away. */
bool gf_corridor_visibility_clear_of_walls(const gf_corridor_navmesh *navmesh,
                                           const gf_corridor_piece *target, size_t count,
                                           double clearance, gf_corridor_visibility *view);

#endif
