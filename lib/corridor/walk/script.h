/* Scripts of choices. Each move is one character: F, B or R in either case, or +, - or !. */
#ifndef GF_CORRIDOR_WALK_SCRIPT_H
#define GF_CORRIDOR_WALK_SCRIPT_H

#include "core/memory.h"
#include "input/text/text.h"

/* Adds the moves of a script that begins at `start`. */
bool gf_corridor_read_script(gf_span script, gf_place start, gf_buffer *moves, gf_error *error);

/* Whether a text that begins so is a script: it starts with a move, and has no numbers. */
bool gf_corridor_is_script(gf_span head);

#endif
