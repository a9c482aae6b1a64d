/* Exact visibility from a region: all the floor from which some part of it can be seen. */
#ifndef GF_CORRIDOR_SIGHT_SIGHT_H
#define GF_CORRIDOR_SIGHT_SIGHT_H

#include "corridor/sight/space.h"

typedef struct {
    gf_corridor_region floor;
    gf_corridor_region seen; /* for each piece of `floor`, the line segment that it sees */
} gf_corridor_view;

/* Any sliver counts, but not a line of no width that grazes a corner on each side. False if memory
 * ran out; free the view even then. */
bool gf_corridor_view_of(const gf_corridor_space *space, const gf_corridor_piece *target,
                         size_t count, gf_corridor_view *view);
void gf_corridor_view_free(gf_corridor_view *view);

/* A point of the target that is seen from `eye`, which is in that piece of the view's floor. */
gf_vec2 gf_corridor_sighted(const gf_corridor_space *space, const gf_corridor_view *view,
                            size_t piece, gf_vec2 eye);

#endif
