/* What the two halves of play share: play.c lets a bot play, and replay.c follows a log. */
#ifndef FALLSIM_PLAY_H
#define FALLSIM_PLAY_H

#include "core/math/stats.h"
#include "fall/game/game.h"
#include "fallsim.h"

typedef struct {
    double mean_lines;
    gf_interval lines_interval;
    double median_lines, mean_score;
    gf_interval score_interval;
    double mean_pieces, mean_end_level;
    int median_end_level, unplayable_level;
    double denied_percent, longest_stall;
    int64_t games_played, capped_games;

    /* Of a replay. */
    int64_t lines, score, pieces, frames;
    int end_level;
    const char *ending, *fumen;
} play_summary;

extern const gf_field play_results[], lock_columns[];
extern const char *const ending_names[];

bool run_replay(gf_call *call, const gf_fall_setup *setup, const gf_fall_board *board,
                gf_error *error);

/* How the games of a batch ended. */
typedef struct {
    gf_sample *lines;
    int64_t capped;
    int64_t stopped_at[GF_FALL_MAX_LEVEL + 1], topped_out_at[GF_FALL_MAX_LEVEL + 1]; /* by level */
} endings;

/* Lists and plots the share of games that survive. Returns the level by which half have topped out,
 * or null. */
int report_survival(gf_call *call, const gf_fall_setup *setup, const endings *games);

#endif
