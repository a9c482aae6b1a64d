/* A segment's outline and portals, from its floors and walls. */
#ifndef GF_CORRIDOR_MESH_OUTLINE_H
#define GF_CORRIDOR_MESH_OUTLINE_H

#include "corridor/mesh/floor_plan.h"

/* The segment is in the scene's frame, and is not yet prepared. `*level` is the height of its
 * floor. */
bool gf_corridor_find_outline(const gf_corridor_outline_request *request,
                              gf_corridor_segment *segment, double *level, gf_error *error);

#endif
