/* The rows of a kick table, as it stands in JSON, on a wiki or in a game's source, in any language
 * that writes a pair of numbers in brackets. Only brackets and names matter:
 *
 *     pair    (-1, 2)   [-1, 2]   {x: -1, y: 2}   new Vector2Int(-1, 2)
 *     row     pairs that follow one another
 *     label   the words before a row, or before any bracket that holds it
 *
 * A label may name pieces (JLSTZ, I_KICKS), states (0R, "0->1", (North, East)) and a way (cw). */
#ifndef GF_FALL_GAME_KICK_TEXT_H
#define GF_FALL_GAME_KICK_TEXT_H

#include "fall/game/piece.h"
#include "input/text/text.h"

typedef struct {
    unsigned pieces; /* a bit for each that is named */
    int states[2], state_count;
    int way; /* -1 if none is named */
    bool says_kick;
} gf_fall_kick_label;

typedef struct {
    gf_fall_kick_label label; /* with those of the brackets around it */
    int table;                /* the same for rows that stand side by side */
    gf_place place;
    bool malformed; /* it holds something other than pairs of whole numbers, or too many */
    int count;
    gf_fall_cell tests[GF_FALL_MAX_KICKS];
} gf_fall_kick_row;

typedef GF_ARRAY(gf_fall_kick_row) gf_fall_kick_rows;

/* `text` begins at `start`. The caller frees rows->items, even after a failure. */
bool gf_fall_scan_kicks(gf_span text, gf_place start, gf_fall_kick_rows *rows, gf_error *error);

#endif
