/* A recorded player in a warp layout. */
#ifndef GF_CORRIDOR_WALK_REPLAY_WARPS_H
#define GF_CORRIDOR_WALK_REPLAY_WARPS_H

#include "corridor/walk/trace.h"

bool gf_corridor_replay_warps(gf_corridor_trace *trace, gf_corridor_walk_result *result,
                              gf_error *error);

#endif
