#ifndef GF_TESTS_FALL_FIXTURES_H
#define GF_TESTS_FALL_FIXTURES_H

#include "core/math/random.h"
#include "fall/game/setup.h"

/* The setup for settings such as "rules=nes level=19". It lasts until the next call. */
const gf_fall_setup *setup_with(const char *settings);

/* From rows that are separated by '/', the top one first. */
gf_fall_board board_of(const char *rows);

/* A ragged stack with caves and overhangs, and no full row. */
gf_fall_board random_board(gf_random *random, int width, int tallest);

#endif
