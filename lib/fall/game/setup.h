/* A config with its rule set applied: the constant model that every game and search shares. */
#ifndef GF_FALL_GAME_SETUP_H
#define GF_FALL_GAME_SETUP_H

#include "fall/rotation/kick_table.h"
#include "fall/timing/curve.h"

/* Times as whole frames. */
typedef struct {
    int lock, soft_drop, das, arr, entry, clear, reaction;
    double tap; /* need not be whole: the remainder carries over a run of taps */
} gf_fall_delays;

typedef struct {
    gf_fall_config config; /* with the clock, well, rules and hands resolved */
    int width, height;
    gf_fall_piece pieces[GF_FALL_PIECES];
    gf_fall_kick_table kicks; /* zeroed unless the user gave some */
    bool has_own_kicks;       /* which differ from SRS */
    gf_fall_queue queue;
    gf_fall_curve curve;
    gf_fall_delays frames; /* at the first level; a playfield has those of its own */
    const gf_reading *reading;
    gf_arena arena;
} gf_fall_setup;

/* `reading` is for the files that the config names, and may be NULL. */
gf_fall_setup *gf_fall_setup_new(const gf_fall_config *config, const gf_reading *reading,
                                 gf_findings *findings, gf_error *error);
void gf_fall_setup_free(gf_fall_setup *setup);

/* Refuses a board with cells beyond the setup's width, or above the greatest height. */
bool gf_fall_check_board(const gf_fall_setup *setup, const gf_fall_board *board, gf_error *error);

gf_fall_delays gf_fall_delays_at(const gf_fall_setup *setup, int level);

gf_fall_pose gf_fall_spawn_pose(const gf_fall_setup *setup, int letter);

/* The longest that a player can keep a piece lying on one row of the first level, in seconds: null
 * if for ever. */
double gf_fall_longest_stall(const gf_fall_setup *setup);

#endif
