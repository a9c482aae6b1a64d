/* Exact visibility from a region: all the floor from which some part of it can be seen. */
#ifndef GF_CORRIDOR_SIGHT_VISIBILITY_H
#define GF_CORRIDOR_SIGHT_VISIBILITY_H

#include "corridor/sight/navmesh.h"

typedef struct {
    gf_corridor_region floor;
    gf_corridor_region seen; /* for each piece of `floor`, the line segment that it sees */
} gf_corridor_visibility;

/* Any sliver counts, but not a line of no width that grazes a corner on each side. False if memory
 * ran out; free the view even then. */
bool gf_corridor_visibility_of(const gf_corridor_navmesh *navmesh, const gf_corridor_piece *target,
                               size_t count, gf_corridor_visibility *view);
void gf_corridor_visibility_free(gf_corridor_visibility *view);

/* A point of the target that is seen from `eye`, which is in that piece of the view's floor. */
gf_vec2 gf_corridor_visible_point(const gf_corridor_navmesh *navmesh,
                                  const gf_corridor_visibility *view, size_t piece, gf_vec2 eye);

#endif
