/* A segment's walls at every height from its floor to its ceiling. */
#ifndef GF_CORRIDOR_MESH_PLAN_HEIGHTS_H
#define GF_CORRIDOR_MESH_PLAN_HEIGHTS_H

#include "corridor/mesh/plan/floor_plan.h"

/* Widens the outline and the portals, which are those at eye height, to all that is open at any
 * height. False if a wall has a gap to the outside. */
bool gf_corridor_sweep_heights(gf_corridor_floor_plan *plan, gf_error *error);

#endif
