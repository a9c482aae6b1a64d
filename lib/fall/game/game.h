/* A whole game, driven by buttons. A game is a plain value, so a copy can try something out. */
#ifndef GF_FALL_GAME_GAME_H
#define GF_FALL_GAME_GAME_H

#include "fall/game/falling_piece.h"
#include "fall/game/randomizer.h"

/* A piece as it locked. */
typedef struct {
    int letter, lines;
    gf_fall_pose pose;
} gf_fall_lock;

typedef struct {
    gf_fall_playfield playfield;
    gf_fall_falling_piece piece;
    gf_fall_randomizer_state randomizer;
    int next, hold_piece; /* pieces, or -1 */
    bool may_hold;
    int wait; /* frames until the next piece appears */
    int level;
    int64_t frames;
    gf_fall_lock last;
    gf_fall_outcome outcome;
} gf_fall_game;

gf_fall_game gf_fall_game_of(const gf_fall_setup *setup, const gf_fall_board *board,
                             gf_random random);

/* One frame of a timed game that has not ended. */
void gf_fall_game_step(gf_fall_game *game, unsigned buttons);

/* Locks the current piece at `pose`, scores it, and moves on to the next. */
void gf_fall_game_lock(gf_fall_game *game, gf_fall_pose pose);

gf_fall_outcome gf_fall_game_outcome(const gf_fall_game *game);

#endif
