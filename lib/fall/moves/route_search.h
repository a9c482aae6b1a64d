/* Where a player can get a piece in time: a breadth-first search over button actions, with
 * dominance pruning. It runs the game's own frames, so every route can be played. */
#ifndef GF_FALL_MOVES_ROUTE_SEARCH_H
#define GF_FALL_MOVES_ROUTE_SEARCH_H

#include "fall/game/falling_piece.h"

/* A piece, and the hand that steers it. */
typedef struct {
    gf_fall_falling_piece piece;
    double busy; /* frames until the hand can press again */
    bool locked;
} gf_fall_steered_piece;

static inline bool gf_fall_hand_ready(double busy)
{
    return busy < 0.5;
}

/* What `busy` becomes after a frame in which these buttons went down. */
double gf_fall_hand_after(const gf_fall_setup *setup, double busy, unsigned pressed);

/* Lets the player's reaction time pass. */
void gf_fall_react(const gf_fall_playfield *playfield, gf_fall_steered_piece *steered);

/* `first` is down for one frame, and `rest` for the remaining ones. */
typedef struct {
    unsigned first, rest;
    int frames;
} gf_fall_action;

/* After these actions the piece needs only to fall. */
typedef GF_ARRAY(gf_fall_action) gf_fall_route;

typedef struct gf_fall_route_search gf_fall_route_search;

gf_fall_route_search *gf_fall_route_search_new(void);
void gf_fall_route_search_free(gf_fall_route_search *search);
bool gf_fall_route_search_failed(
    const gf_fall_route_search *search); /* memory ran out at some point */

/* Starts on a new piece. The playfield must stay as it is while routes are asked for. */
void gf_fall_route_search_begin(gf_fall_route_search *search, const gf_fall_playfield *playfield,
                                gf_fall_steered_piece start);

/* Finds a way to the cells of `target`, if there is time. It tries the obvious one before it
 * searches. */
bool gf_fall_find_route(gf_fall_route_search *search, gf_fall_pose target, gf_fall_route *route);

#endif
