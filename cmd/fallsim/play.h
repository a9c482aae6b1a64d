/* What the two halves of play share: play.c lets a bot play, and replay.c follows a log. */
#ifndef FALLSIM_PLAY_H
#define FALLSIM_PLAY_H

#include "fall/bot/statistics.h"
#include "fall/game/game.h"
#include "fallsim.h"

typedef struct {
    gf_fall_statistics games;
    double longest_stall;

    /* Of a replay. */
    int64_t lines, score, pieces, frames;
    int end_level;
    const char *ending, *fumen;
} play_summary;

extern const gf_field play_results[], lock_columns[];
extern const char *const ending_names[];

bool run_replay(gf_call *call, const gf_fall_setup *setup, const gf_fall_board *board,
                gf_error *error);

/* Lists and plots the share of games that survive. */
void report_survival(gf_call *call, const gf_fall_setup *setup, const gf_fall_tally *tally,
                     const gf_fall_statistics *games);

#endif
