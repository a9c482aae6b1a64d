/* A level that is drawn as rows of cells. Bare text, source code and JSON all become a sheet, and a
 * legend then turns its symbols into bricks. */
#ifndef GF_BOUNCE_LEVEL_SHEET_H
#define GF_BOUNCE_LEVEL_SHEET_H

#include "bounce/level/reader.h"

/* Some text, and where it was written. */
typedef struct {
    gf_span text;
    gf_place place;
} gf_bounce_piece;

typedef GF_ARRAY(gf_bounce_piece) gf_bounce_pieces;

typedef struct {
    gf_bounce_piece symbol; /* empty for a blank cell */
    uint32_t column, row;
} gf_bounce_cell;

/* Starts as {0}. Release it with free(sheet.cells.items). */
typedef struct {
    GF_ARRAY(gf_bounce_cell) cells; /* in reading order */
    uint32_t columns, rows;
    gf_bounce_format format; /* GF_BOUNCE_ROWS if they were drawn as text, or GF_BOUNCE_GRID */
} gf_bounce_sheet;

bool gf_bounce_sheet_add(gf_bounce_reader *reader, gf_bounce_sheet *sheet, gf_bounce_piece symbol,
                         bool starts_row);

/* Adds the sheet's bricks to the level. A `field` that is automatic gets the usual one. */
bool gf_bounce_add_sheet(gf_bounce_reader *reader, const gf_bounce_sheet *sheet, gf_vec2 *field);
/* The same for a sheet that is a whole level. */
bool gf_bounce_end_sheet(gf_bounce_reader *reader, const gf_bounce_sheet *sheet, gf_span name);

/* Whether it is a mark for nothing, such as "." or "--". */
bool gf_bounce_is_empty_mark(gf_span symbol);
bool gf_bounce_is_solid_mark(const gf_bounce_reader *reader, gf_span symbol);

/* Cuts lines into characters or tokens. `format` is rows, grid, or GF_BOUNCE_DETECT. */
bool gf_bounce_split(gf_bounce_reader *reader, gf_bounce_pieces lines, gf_bounce_format format,
                     gf_bounce_sheet *sheet);
bool gf_bounce_looks_like_rows(const gf_bounce_reader *reader, gf_bounce_pieces lines);

#endif
