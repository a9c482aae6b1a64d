/* Pieces that fall by a timer and find the ground with rays, beside what a plain grid would do.
 *
 * The field stands in the x-z plane. Cell (column, row) has its centre at
 * origin + ((column + 1/2) S, 0, (row + 1/2) S) for the block size S. */
#ifndef GF_FALL_DROP_DROP_H
#define GF_FALL_DROP_DROP_H

#include "fall/collision/line_trace.h"
#include "fall/game/piece.h"

typedef struct {
    double ray_length;
    double block_size;
    gf_vec3 origin;
    gf_list columns;
    const char *floor_profile, *block_profile, *piece_profile;
    gf_maybe piece_collision;
} gf_fall_blocks;

/* Both with offsets into gf_fall_blocks. */
extern const gf_field gf_fall_ray_fields[], gf_fall_blocks_fields[];

/* The solid box of a cell, without a name or a body. */
gf_fall_box gf_fall_block_at(const gf_fall_blocks *blocks, int column, int row);

typedef enum {
    GF_FALL_NOT_DROPPED = -1,
    GF_FALL_LANDS,
    GF_FALL_FALLS_THROUGH,
    GF_FALL_STOPS_EARLY,
    GF_FALL_SELF_HIT
} gf_fall_drop_outcome;

extern const char *const gf_fall_drop_outcome_names[];

/* Rows are those of the lowest block. `row`, `frame` and `time` are null if it never stops. */
typedef struct {
    int number, letter, column;
    int spawn_row, grid_row, row;
    int64_t first_frame, frame; /* it stops on the frame of the first fall that is refused */
    double time, grid_time;
    gf_fall_drop_outcome outcome;
    const char *stopped_by;
} gf_fall_landing;

enum { GF_FALL_MAX_DROPPED = 256 };

typedef struct {
    int count;
    gf_fall_landing landings[GF_FALL_MAX_DROPPED];
    gf_fall_drop_outcome outcome; /* the first fault, if there is one */
    int landed_right;
    /* Lengths strictly between these land every piece as the grid does, if every solid box blocks
     * the ray. Null if no length does. */
    double ray_length_min, ray_length_max;
    bool ambiguous; /* some piece was stopped by a mere touch */
    gf_fall_timing timing;
    int last_row; /* a piece that goes below it has left the scene */
    gf_fall_filter filter;
} gf_fall_drops;

/* Adds the landed blocks to `scene`, and a floor if it needs one. */
bool gf_fall_drop(const gf_fall_config *config, const gf_fall_blocks *blocks,
                  const gf_fall_query *query, const gf_fall_project *project, gf_fall_scene *scene,
                  gf_findings *findings, gf_fall_drops *drops, gf_error *error);

#endif
