/* Every placement that a piece can reach when time is no object. */
#ifndef GF_FALL_MOVES_PLACEMENTS_H
#define GF_FALL_MOVES_PLACEMENTS_H

#include "fall/game/setup.h"

/* Bit y of at[spin][state][x] is a placement. States that cover the same cells are listed under
 * their twin. */
typedef struct {
    int spins, states, width;
    uint64_t at[3][4][GF_FALL_MAX_WIDTH];
} gf_fall_placements;

/* Whether a T is listed once under each spin label that it can earn. */
typedef enum { GF_FALL_IGNORE_SPINS, GF_FALL_LABEL_SPINS } gf_fall_spin_labels;

/* From `start`, by shifts, turns and steps down; or straight from above if the rules have no
 * timing. */
void gf_fall_find_placements(const gf_fall_setup *setup, const gf_fall_board *board, int letter,
                             gf_fall_pose start, gf_fall_spin_labels labels,
                             gf_fall_placements *placements);

/* The first of those two ways, for any piece. Only a T may have its spins labelled. */
void gf_fall_flood_placements(const gf_fall_piece *piece, const gf_fall_board *board, int width,
                              gf_fall_pose start, gf_fall_spin_labels labels,
                              gf_fall_placements *placements);

int gf_fall_placements_count(const gf_fall_placements *placements);

/* Takes the next placement out of `placements`. `pose` starts as {0}, and is the cursor. */
bool gf_fall_placements_take(gf_fall_placements *placements, gf_fall_pose *pose);

/* The row at which a shape that is dropped from above comes to rest. */
static inline int gf_fall_drop_row(const gf_fall_board *board, const gf_fall_shape *shape, int x)
{
    uint64_t blocked = 0;
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        blocked |= board->columns[x + shape->cells[i].x] >> shape->cells[i].y;
    return gf_fall_column_height(blocked);
}

#endif
