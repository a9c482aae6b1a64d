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
    drop_command, verify_command, play_command, moves_command, kicks_command;

extern const char *const spin_names[], *const letter_names[];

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

/* ---- For play, moves and kicks */

gf_fall_config game_config(const gf_call *call);

/* Adds the findings of `kicks`, if the rules have kicks of their own. */
bool check_own_kicks(const gf_call *call, const gf_fall_setup *setup, gf_error *error);

/* Reads the board from the call's file or `board`, and gives its width to `config`. */
bool load_board(const gf_call *call, gf_fall_config *config, gf_fall_board_text *diagram,
                gf_error *error);

/* Whether the call itself, not its rule set, says how fast pieces fall or buttons are pressed. */
bool gives_timing(const gf_call *call);
void note_unused_timing(const gf_call *call, const gf_fall_setup *setup);

/* A panel of boards of one size, in rows from the top left. */
typedef struct {
    gf_panel *panel; /* NULL if no plot is wanted */
    gf_series *walls, *stacks;
    int across, width, height;
    gf_vec2 pitch;
} board_sheet;

board_sheet start_sheet(gf_call *call, const char *title, int count, int width, int height);
/* Returns where its cell (0, 0) is. */
gf_vec2 draw_board(const board_sheet *sheet, int index, const gf_fall_board *board);
void draw_cells(gf_series *series, gf_vec2 origin, const gf_fall_cell *cells, size_t count);

#endif
