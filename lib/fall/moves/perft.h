/* Counting the ways to place a queue of pieces ("perft"). No position is cached. */
#ifndef GF_FALL_MOVES_PERFT_H
#define GF_FALL_MOVES_PERFT_H

#include "fall/moves/placements.h"

enum { GF_FALL_MAX_DEPTH = 12 };

/* The ways to place the setup's queue from piece `depth` on, one board at a time. This is the
 * definition. */
int64_t gf_fall_perft_scalar(const gf_fall_setup *setup, const gf_fall_board *board, int depth);

/* The same for many boards at once; -1 if memory ran out. See perft_kernel.h. */
int64_t gf_fall_perft_sse2(const gf_fall_setup *setup, const gf_fall_board *board, int depth);
int64_t gf_fall_perft_avx2(const gf_fall_setup *setup, const gf_fall_board *board, int depth);
int64_t gf_fall_perft_avx512(const gf_fall_setup *setup, const gf_fall_board *board, int depth);

/* A placement of the queue's first piece, and the sequences that start with it. */
typedef struct {
    gf_fall_pose pose;
    int lines;
    int64_t nodes;
} gf_fall_branch;

typedef GF_ARRAY(gf_fall_branch) gf_fall_branches;

/* The count for each first placement ("divide"). The caller frees `branches`, even after a failure.
 */
bool gf_fall_perft_divide(const gf_fall_setup *setup, const gf_fall_board *board, const gf_run *run,
                          gf_fall_branches *branches, gf_error *error);

#endif
