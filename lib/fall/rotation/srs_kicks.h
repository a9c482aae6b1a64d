/* SRS's kicks. They are in a header so that the counting kernel can fold them into its code. */
#ifndef GF_FALL_ROTATION_SRS_KICKS_H
#define GF_FALL_ROTATION_SRS_KICKS_H

#include "fall/rotation/piece.h"

/* Moves of the pivot for a clockwise turn out of states 0, R, 2 and L, with y up. The turn back
 * negates them. The I's include the step that keeps it inside its 4 x 4 box. */
static const gf_fall_cell gf_fall_kicks[4][GF_FALL_SRS_KICKS] = {
    {{0, 0}, {-1, 0}, {-1, 1}, {0, -2}, {-1, -2}},
    {{0, 0}, {1, 0}, {1, -1}, {0, 2}, {1, 2}},
    {{0, 0}, {1, 0}, {1, 1}, {0, -2}, {1, -2}},
    {{0, 0}, {-1, 0}, {-1, -1}, {0, 2}, {-1, 2}},
};
static const gf_fall_cell gf_fall_i_kicks[4][GF_FALL_SRS_KICKS] = {
    {{1, 0}, {-1, 0}, {2, 0}, {-1, -1}, {2, 2}},
    {{0, -1}, {-1, -1}, {2, -1}, {-1, 1}, {2, -2}},
    {{-1, 0}, {1, 0}, {-2, 0}, {1, 1}, {-2, -2}},
    {{0, 1}, {1, 1}, {-2, 1}, {1, -1}, {-2, 2}},
};

/* Kick `k` of a turn out of state `from`, as a move of the corner of the piece's tight box. */
static inline gf_fall_cell gf_fall_srs_kick(bool is_i, int from, int way, int k)
{
    static const gf_fall_cell pivots[2][4] = {{{1, 0}, {0, 1}, {1, 1}, {1, 1}},
                                              {{1, 0}, {0, 2}, {2, 0}, {0, 1}}};
    const int sign = way == GF_FALL_CLOCKWISE ? 1 : -1, to = (from + sign + 4) % 4;
    const gf_fall_cell kick = (is_i ? gf_fall_i_kicks : gf_fall_kicks)[sign > 0 ? from : to][k];
    return (gf_fall_cell){sign * kick.x + pivots[is_i][from].x - pivots[is_i][to].x,
                          sign * kick.y + pivots[is_i][from].y - pivots[is_i][to].y};
}

#endif
