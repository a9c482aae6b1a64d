/* Pieces that fall by a timer and find the ground with rays, beside what a plain grid would do. */
#ifndef GF_FALL_DROP_DROP_H
#define GF_FALL_DROP_DROP_H

#include "fall/collision/line_trace.h"
#include "fall/rotation/piece.h"

extern const char *const gf_fall_drop_outcome_names[];

/* The solid box of a cell, without a name or a body. */
gf_fall_box gf_fall_block_at(const gf_fall_blocks *blocks, int column, int row);

/* Adds the landed blocks to `scene`, and a floor if it needs one. The text in `drops` is the
 * scene's. */
bool gf_fall_drop_into(const gf_fall_config *config, gf_fall_scene *scene, gf_findings *findings,
                       gf_fall_drops *drops, gf_error *error);

#endif
