/* Where a player can get a piece in time. Routes are found by running the game's own frames, so
 * every one of them can be played. */
#ifndef GF_FALL_MOVES_REACH_H
#define GF_FALL_MOVES_REACH_H

#include "fall/game/active.h"

/* A piece, and the hand that steers it. */
typedef struct {
    gf_fall_active piece;
    double busy; /* frames until the hand can press again */
    bool locked;
} gf_fall_mover;

static inline bool gf_fall_hand_ready(double busy)
{
    return busy < 0.5;
}

/* What `busy` becomes after a frame in which these buttons went down. */
double gf_fall_hand_after(const gf_fall_setup *setup, double busy, unsigned pressed);

/* Lets the player's reaction time pass. */
void gf_fall_react(const gf_fall_stage *stage, gf_fall_mover *mover);

/* `first` is down for one frame, and `rest` for the remaining ones. */
typedef struct {
    unsigned first, rest;
    int frames;
} gf_fall_gesture;

/* After these gestures the piece needs only to fall. */
typedef GF_ARRAY(gf_fall_gesture) gf_fall_route;

typedef struct gf_fall_reach gf_fall_reach;

gf_fall_reach *gf_fall_reach_new(void);
void gf_fall_reach_free(gf_fall_reach *reach);
bool gf_fall_reach_failed(const gf_fall_reach *reach); /* memory ran out at some point */

/* Starts on a new piece. The stage must stay as it is while routes are asked for. */
void gf_fall_reach_begin(gf_fall_reach *reach, const gf_fall_stage *stage, gf_fall_mover start);

/* Finds a way to the cells of `target`, if there is time. It tries the obvious one before it
 * searches. */
bool gf_fall_reach_route(gf_fall_reach *reach, gf_fall_pose target, gf_fall_route *route);

#endif
