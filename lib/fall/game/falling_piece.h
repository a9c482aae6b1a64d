/* The falling piece, a frame at a time. The order within a frame is: shift, turn, drop, lock. */
#ifndef GF_FALL_GAME_FALLING_PIECE_H
#define GF_FALL_GAME_FALLING_PIECE_H

#include "fall/game/setup.h"

enum {
    GF_FALL_LEFT = 1 << 0,
    GF_FALL_RIGHT = 1 << 1,
    GF_FALL_CW = 1 << 2,
    GF_FALL_CCW = 1 << 3,
    GF_FALL_DOWN = 1 << 4,
    GF_FALL_HARD_DROP = 1 << 5,
    GF_FALL_HOLD = 1 << 6,
    GF_FALL_HALF_TURN = 1 << 7,
    GF_FALL_BUTTONS = 8
};

/* What stays the same while one piece falls. */
typedef struct {
    const gf_fall_setup *setup;
    gf_fall_board board;
    gf_fall_timer timer;
    gf_fall_delays frames;
    float dt;
    bool instant; /* 20G: a piece appears on the stack */
} gf_fall_playfield;

void gf_fall_playfield_set_level(gf_fall_playfield *playfield, int level);

typedef struct {
    int letter;
    gf_fall_pose pose;
    float fall;           /* the fall timer's sum */
    int hang;             /* frames before gravity starts */
    int altitude, lowest; /* in rows from the spawn; a turn without a kick changes neither */
    int rest;             /* frames of lock delay used */
    int resets, climbs;
    bool touched;  /* it has lain on something since it reached its lowest row */
    unsigned held; /* the buttons of the last frame */
    int charge;    /* frames towards the next delayed auto-shift (DAS) */
    int soft;      /* frames towards the next soft drop */
} gf_fall_falling_piece;

/* Replaces the piece, keeping the state of the buttons. False if there is no room for it. */
bool gf_fall_spawn(const gf_fall_playfield *playfield, int letter, gf_fall_falling_piece *piece);

/* One frame with these buttons down. True if the piece locks. */
bool gf_fall_step_piece(const gf_fall_playfield *playfield, gf_fall_falling_piece *piece,
                        unsigned buttons);

static inline const gf_fall_shape *gf_fall_shape_of(const gf_fall_playfield *playfield,
                                                    const gf_fall_falling_piece *piece)
{
    return &playfield->setup->pieces[piece->letter].shapes[piece->pose.state];
}

/* Whether it can move by this much without turning. */
static inline bool gf_fall_can_move(const gf_fall_playfield *playfield,
                                    const gf_fall_falling_piece *piece, int dx, int dy)
{
    return gf_fall_fits(&playfield->board, playfield->setup->width,
                        gf_fall_shape_of(playfield, piece), piece->pose.x + dx, piece->pose.y + dy);
}

#endif
