#ifndef GF_TESTS_FALL_FIXTURES_H
#define GF_TESTS_FALL_FIXTURES_H

#include "core/math/random.h"
#include "fall/game/game.h"

#define TRIPLE_SLOT "XX......../X........./X.XXXXXXXX/X..XXXXXXX/X.XXXXXXXX"

/* The setup for settings such as "rules=nes level=19". It lasts until the next call. */
const gf_fall_setup *setup_with(const char *settings);

/* From rows that are separated by '/', the top one first. */
gf_fall_board board_of(const char *rows);

/* A ragged stack with caves and overhangs, and no full row. */
gf_fall_board random_board(gf_random *random, int width, int tallest);

gf_fall_game game_with(const char *settings, const char *rows);
void hold_for(gf_fall_game *game, unsigned buttons, int frames);

/* Frames until the piece locks, while these two sets of buttons take turns every `period`. */
int frames_until_lock(gf_fall_game *game, unsigned a, unsigned b, int period);

#endif
