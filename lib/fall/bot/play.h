/* Games played by a bot. In a timed game it presses buttons like anyone else. */
#ifndef GF_FALL_BOT_PLAY_H
#define GF_FALL_BOT_PLAY_H

#include "fall/bot/bot.h"
#include "fall/bot/statistics.h"
#include "fall/game/game.h"

/* Told of every frame, from 1, on which the buttons change, and of the last one. */
typedef void gf_fall_button_sink(void *context, int64_t frame, unsigned buttons);

typedef struct {
    const gf_fall_setup *setup;
    gf_fall_board board;
    gf_fall_bot bot;
} gf_fall_match;

bool gf_fall_match_of(const gf_fall_setup *setup, const gf_fall_board *board, gf_fall_match *match,
                      gf_error *error);

/* Plays game `index`, from 0, to its end. `sink` may be NULL. False if memory ran out. */
bool gf_fall_play_one(const gf_fall_match *match, const gf_run *run, int64_t index,
                      gf_fall_button_sink *sink, void *context, gf_fall_game *game);

bool gf_fall_play_all(const gf_fall_match *match, const gf_run *run, gf_fall_tally *tally,
                      gf_fall_outcome_sink *sink, void *context, gf_error *error);

#endif
