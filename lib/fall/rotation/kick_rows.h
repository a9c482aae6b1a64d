/* The rows of a kick table, as it stands in JSON, on a wiki or in a game's source, in any language
 * that writes a pair of numbers in brackets. Only brackets and names matter:
 *
 *     pair    (-1, 2)   [-1, 2]   {x: -1, y: 2}   new Vector2Int(-1, 2)   Vector2i.ZERO
 *     row     pairs that follow one another
 *     label   the words before a row, or before any bracket that holds it */
#ifndef GF_FALL_ROTATION_KICK_ROWS_H
#define GF_FALL_ROTATION_KICK_ROWS_H

#include "fall/rotation/kick_label.h"
#include "input/text/text.h"

typedef struct {
    gf_fall_kick_label label; /* with those of the brackets around it */
    int table;                /* the same for rows that stand side by side */
    gf_place place;
    bool malformed; /* it holds something other than pairs of whole numbers, or too many */
    int count;
    gf_fall_cell tests[GF_FALL_MAX_KICKS];
    bool from_offsets; /* it was worked out from the table of offsets at `place` */
} gf_fall_kick_row;

typedef GF_ARRAY(gf_fall_kick_row) gf_fall_kick_rows;

/* `text` begins at `start`. The caller frees rows->items, even after a failure. */
bool gf_fall_scan_kicks(gf_span text, gf_place start, gf_fall_kick_rows *rows, gf_error *error);

#endif
