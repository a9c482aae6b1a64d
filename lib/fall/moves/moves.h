/* Every placement that a piece can reach when time is no object. */
#ifndef GF_FALL_MOVES_MOVES_H
#define GF_FALL_MOVES_MOVES_H

#include "fall/game/setup.h"

/* Bit y of at[spin][state][x] is a placement. States that cover the same cells are listed under
 * their twin. */
typedef struct {
    int spins, states, width;
    uint64_t at[3][4][GF_FALL_MAX_WIDTH];
} gf_fall_moves;

/* From `start`, by shifts, turns and steps down; or straight from above if the rules have no
 * timing. With `spins`, a T is listed once under each label that it can earn. */
void gf_fall_find_moves(const gf_fall_setup *setup, const gf_fall_board *board, int letter,
                        gf_fall_pose start, bool spins, gf_fall_moves *moves);

int gf_fall_moves_count(const gf_fall_moves *moves);

/* Takes the next placement out of `moves`. `pose` starts as {0}, and is the cursor. */
bool gf_fall_moves_take(gf_fall_moves *moves, gf_fall_pose *pose);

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
