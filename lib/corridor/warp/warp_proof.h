/* The parts of gf_corridor_verify_warps that a walk shares. */
#ifndef GF_CORRIDOR_WARP_WARP_PROOF_H
#define GF_CORRIDOR_WARP_WARP_PROOF_H

#include "core/text/short_text.h"
#include "corridor/warp/views.h"

/* "from (25.1, 18.6), the wall at (30, 23.9) is not there after the warp" */
gf_short_text gf_corridor_describe_difference(const gf_corridor_difference *difference);

#endif
