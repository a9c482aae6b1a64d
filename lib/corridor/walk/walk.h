/* What every kind of walk shares, beside its public structs in corridor.h. */
#ifndef GF_CORRIDOR_WALK_WALK_H
#define GF_CORRIDOR_WALK_WALK_H

#include "corridor/layout/axes.h"
#include "corridor/layout/layout.h"

extern const gf_field gf_corridor_walker_fields[];
extern const gf_field gf_corridor_event_fields[];

/* A point of the plan, in the engine's axes and about the config's origin. */
gf_vec3 gf_corridor_in_world(const gf_corridor_walk_config *config, gf_vec2 point);

/* Adds a warning if the layout's proof has errors. */
void gf_corridor_warn_unsound(int errors, gf_findings *findings);

#endif
