/* One-piece players: a placement is valued by a weighted sum of features of the board it leaves. */
#ifndef GF_FALL_BOT_BOT_H
#define GF_FALL_BOT_BOT_H

#include "fall/moves/placements.h"

/* In the order of the `weights` parameter. All but the first two are measured after clearing. */
enum {
    GF_FALL_LANDING_HEIGHT,     /* of the middle of the piece */
    GF_FALL_ERODED_CELLS,       /* rows cleared, times the piece's cells in them */
    GF_FALL_ROW_TRANSITIONS,    /* between filled and empty, with solid walls */
    GF_FALL_COLUMN_TRANSITIONS, /* the same, from a solid floor */
    GF_FALL_HOLES,              /* empty cells with a filled one anywhere above */
    GF_FALL_WELLS,
    GF_FALL_HOLE_DEPTH, /* filled cells with a hole anywhere below */
    GF_FALL_ROWS_WITH_HOLES,
    GF_FALL_DIVERSITY, /* different steps in height between neighbours, up to the largest */
    GF_FALL_FEATURES
};
enum { GF_FALL_LARGEST_STEP = 2 };

static inline double gf_fall_landing_height(const gf_fall_shape *shape, int y)
{
    return (2 * y + shape->height - 1) * 0.5;
}

typedef struct {
    double weights[GF_FALL_FEATURES];
    bool whole_wells; /* a well reaches from its highest walled-in cell to its bottom */
} gf_fall_bot;

bool gf_fall_bot_of(const gf_fall_player *player, const gf_reading *reading, gf_fall_bot *bot,
                    gf_error *error);
bool gf_fall_bot_read(const gf_source *source, gf_fall_bot *bot, gf_error *error);

/* A placement and its value, which is minus infinity if it sticks out of the top. */
typedef struct {
    gf_fall_pose pose;
    double value;
} gf_fall_candidate;

enum { GF_FALL_MAX_DROPS = 4 * GF_FALL_MAX_WIDTH };

/* Lists the straight drops of a piece, and returns how many there are. */
size_t gf_fall_list_drops(const gf_fall_setup *setup, const gf_fall_board *board, int letter,
                          gf_fall_candidate candidates[GF_FALL_MAX_DROPS]);

/* Fills in the value of each candidate. */
typedef void gf_fall_evaluator(const gf_fall_setup *setup, const gf_fall_bot *bot,
                               const gf_fall_board *board, int letter,
                               gf_fall_candidate *candidates, size_t count);

gf_fall_evaluator gf_fall_evaluate_scalar, gf_fall_evaluate_sse2, gf_fall_evaluate_avx2;
gf_fall_evaluator *gf_fall_evaluator_for(gf_simd simd);

/* The first of the candidates with the highest value. There must be one. */
static inline gf_fall_candidate *gf_fall_best_candidate(gf_fall_candidate *candidates, size_t count)
{
    double most = candidates[0].value;
    for (size_t i = 1; i < count; i++)
        most = candidates[i].value > most ? candidates[i].value : most;
    while (candidates->value < most)
        candidates++;
    return candidates;
}

#endif
