/* What fallsim's commands share. */
#ifndef FALLSIM_H
#define FALLSIM_H

#include "cli/cli.h"
#include "fall/drop/drop.h"
#include "fall/findings.h"
#include "fall/game/board_text.h"
#include "fall/game/setup.h"

typedef struct {
    gf_common common;
    gf_fall_config fall;
    gf_fall_segment segment;
    const char *board, *inputs, *piece;
    int page;
} settings;

enum {
    SPEED,
    GRAVITY,
    CLOCK,
    FRAMES,
    PROJECT,
    QUERY,
    SEGMENT,
    RAY,
    BLOCKS,
    WELL,
    PIECE,
    BOARD,
    PLAYER,
    REPLAY,
    HANDS,
    RULES
};

extern const gf_command timer_command, curve_command, collision_command, trace_command,
    drop_command, verify_command, play_command, moves_command;

extern const char *const state_names[], *const spin_names[], *const letter_names[];

/* Reports the numbers that the call's automatic parameters came to. */
void report_resolved(gf_call *call, const gf_fall_config *resolved);

/* Makes `piece`, if it is given, the queue of `config`. */
bool load_piece(const gf_call *call, gf_fall_config *config, gf_error *error);

/* ---- For trace, drop and verify */

/* Reads the project, and the boxes if the call has a file. Free it, even after a failure. */
bool load_scene(const gf_call *call, gf_fall_scene *scene, gf_error *error);

/* The plane of a view from the side. */
typedef enum { XZ_PLANE, YZ_PLANE } side_view;

gf_vec2 project_onto(side_view view, gf_vec3 point);
void draw_box(gf_series *series, const gf_fall_box *box, side_view view);

/* ---- For play and moves */

/* Reads the board from the call's file or `board`, and gives its width to `config`. */
bool load_board(const gf_call *call, gf_fall_config *config, gf_fall_board_text *diagram,
                gf_error *error);

/* Whether the call itself, not its rule set, says how fast pieces fall or buttons are pressed. */
bool gives_timing(const gf_call *call);
void note_unused_timing(const gf_call *call, const gf_fall_setup *setup);

/* A panel that shows the board's cells; NULL if no plot is wanted. */
gf_panel *draw_board(gf_call *call, const char *title, const gf_fall_board *board, int width);

#endif
