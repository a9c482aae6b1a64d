/* Logs of button presses. Each record has a `frame` (from 0 or 1) or a `time`, and one of:
 *
 *   buttons            all that are down from then on: "left+cw", ["left", "cw"] or "none"
 *   button             a tap that lasts one frame
 *   button and action  "press" or "release"
 *   a column for each button, holding 0 or 1
 *
 * Without a header, the columns are frame, button and perhaps action. */
#ifndef GF_FALL_GAME_REPLAY_H
#define GF_FALL_GAME_REPLAY_H

#include "fall/game/game.h"

extern const gf_log_type gf_fall_input_log_type;

/* Told of each piece as it locks, which is then game->last. Returns false to stop. */
typedef bool gf_fall_lock_sink(void *context, const gf_fall_game *game);

/* Plays the log into `game`, up to its last record or the end of the game. `format` and `sink` may
 * be NULL. */
bool gf_fall_replay(const gf_source *source, const char *format, gf_fall_game *game,
                    gf_findings *findings, gf_fall_lock_sink *sink, void *context, gf_error *error);

/* Writes "left+cw", or "none". */
void gf_fall_put_buttons(gf_buffer *out, unsigned buttons);

#endif
