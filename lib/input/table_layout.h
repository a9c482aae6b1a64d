/* Working out how a delimited table was saved, and cutting its lines into cells. */
#ifndef GF_INPUT_TABLE_LAYOUT_H
#define GF_INPUT_TABLE_LAYOUT_H

#include "core/span.h"

typedef struct {
    char separator;                    /* ' ' for runs of blanks */
    bool prefixed;                     /* rows follow an engine's log prefix */
    bool decimal_comma, decimal_point; /* which marks the file has been seen to use */
    size_t width;                      /* cells in a usual row */
    int64_t header_line, units_line;   /* counted from 1; 0 if there is none */
    int64_t first_data_line;
} gf_table_layout;

/* From the first lines of the file. */
gf_table_layout gf_table_layout_of(gf_span head);

/* The part of a line that holds cells: without a log prefix, or the '#' before a header. */
gf_span gf_table_row(const gf_table_layout *layout, gf_span line);

/* Takes the next cell off `row`, without its quotes and surrounding blanks. */
bool gf_table_cell(char separator, gf_span *row, gf_span *cell);

typedef struct {
    size_t cells, filled, numbers, units;
} gf_row_shape;

gf_row_shape gf_table_shape(char separator, gf_span row);

typedef enum { GF_CELL_TEXT, GF_CELL_NUMBER, GF_CELL_AMBIGUOUS } gf_cell_kind;

gf_cell_kind gf_table_number(const gf_table_layout *layout, gf_span cell, double *number);

/* "12:30:01.250", with or without an ISO date before it. */
bool gf_parse_clock(gf_span text, double *seconds);

/* Whether a cell starts as "#DIV/0!" and "#N/A" do, and so is no comment. */
bool gf_is_spreadsheet_error(gf_span cell);

/* Whether a word is a unit that a header might carry. */
bool gf_is_unit(gf_span word);

#endif
