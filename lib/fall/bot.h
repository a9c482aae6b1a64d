/* One-piece players: a placement is worth a weighted sum of features of the board it leaves. */
#ifndef GF_FALL_BOT_H
#define GF_FALL_BOT_H

#include "fall/moves.h"

typedef struct {
    double landing_height, eroded_cells, row_transitions, column_transitions, holes, wells;
    double hole_depth, rows_with_holes, diversity;
    bool whole_wells; /* a well reaches from its highest walled-in cell to its bottom */
} gf_fall_bot;

bool gf_fall_bot_of(const gf_fall_player *player, gf_fall_bot *bot, gf_error *error);
bool gf_fall_bot_read(const gf_source *source, gf_fall_bot *bot, gf_error *error);

/* A placement and its worth, which is minus infinity if it sticks out of the top. */
typedef struct {
    gf_fall_pose pose;
    double worth;
} gf_fall_option;

enum { GF_FALL_MAX_DROPS = 4 * GF_FALL_MAX_WIDTH };

/* Lists the straight drops of a piece, and returns how many there are. */
size_t gf_fall_list_drops(const gf_fall_setup *setup, const gf_fall_board *board, int letter,
                          gf_fall_option options[GF_FALL_MAX_DROPS]);

/* Fills in the worth of each option. */
typedef void gf_fall_weigher(const gf_fall_setup *setup, const gf_fall_bot *bot,
                             const gf_fall_board *board, int letter, gf_fall_option *options,
                             size_t count);

gf_fall_weigher gf_fall_weigh_scalar, gf_fall_weigh_avx2;
gf_fall_weigher *gf_fall_weigher_for(gf_simd simd);

/* The first of the options that are worth most. There must be one. */
static inline gf_fall_option *gf_fall_best(gf_fall_option *options, size_t count)
{
    double most = options[0].worth;
    for (size_t i = 1; i < count; i++)
        most = options[i].worth > most ? options[i].worth : most;
    while (options->worth < most)
        options++;
    return options;
}

#endif
