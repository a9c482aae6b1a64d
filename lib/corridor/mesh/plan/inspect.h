/* What a segment's mesh has that its outline does not show. */
#ifndef GF_CORRIDOR_MESH_PLAN_INSPECT_H
#define GF_CORRIDOR_MESH_PLAN_INSPECT_H

#include "corridor/mesh/plan/floor_plan.h"

/* Remarks on what was left out and on misplaced portals, and refuses a gap in the floor. */
bool gf_corridor_inspect(const gf_corridor_floor_plan *plan, gf_error *error);

/* The names of the see-through nodes at a height; "" if there are none. */
gf_short_text gf_corridor_clear_walls(const gf_corridor_floor_plan *plan, double height);

#endif
