#ifndef GF_TESTS_CORRIDOR_SUPPORT_H
#define GF_TESTS_CORRIDOR_SUPPORT_H

#include "core/math/random.h"
#include "corridor/sight/distances.h"
#include "unit/harness.h"

gf_corridor_layout default_layout(void);

/* The built-in layout's dimensions. */
gf_corridor_shape default_dimensions(void);

gf_corridor_distances distances_of(const gf_corridor_layout *layout);

/* With the safe machine. `findings` may be NULL. */
gf_corridor_proof proof_of(const gf_corridor_layout *layout, const gf_corridor_player *player,
                           gf_findings *findings);

/* Turns every point of a layout about the origin, and prepares it again. */
void turn_layout(gf_corridor_layout *layout, double angle);

#endif
