/* Working out how a delimited table was saved, and cutting its lines into cells. */
#ifndef GF_INPUT_RECORDS_TABLE_LAYOUT_H
#define GF_INPUT_RECORDS_TABLE_LAYOUT_H

#include "core/text/short_text.h"
#include "core/text/span.h"

#define GF_SEPARATORS "\t;|, " /* those that are tried, the least ambiguous first */

typedef struct {
    size_t cells, filled, numbers;
    size_t fields; /* where the pieces of a vector count as one */
    bool starts_with_number;
} gf_row_shape;

typedef struct {
    char separator;                    /* ' ' for runs of blanks */
    bool prefixed;                     /* rows follow an engine's log prefix */
    uint64_t tag;                      /* the hash of that prefix */
    bool decimal_comma, decimal_point; /* which marks the file has been seen to use */
    gf_row_shape usual;
    gf_span example;                 /* a row of that shape */
    int64_t header_line, units_line; /* counted from 1; 0 if there is none */
    int64_t first_data_line;

    bool certain; /* a header and rows to match open the file, so it can be nothing else */
    int64_t rows; /* how many of the usual shape were seen */
} gf_table_layout;

/* What the user said of it. */
typedef struct {
    char separator;  /* or 0 */
    int header_line; /* or automatic */
} gf_table_hints;

/* From the start of the file, where the rows may lie among a log's other messages. */
gf_table_layout gf_table_layout_of(gf_span head, gf_table_hints hints);

/* For the parameter `separator`: "tab", "space" or a character. Returns 0 for anything else. */
char gf_separator_named(const char *name);
gf_short_text gf_separator_name(char separator); /* "tabs", or "','" */

/* The part of a line that holds cells: without a log prefix, or the '#' before a header. */
gf_span gf_table_row(const gf_table_layout *layout, gf_span line);

/* The hash of the line's log prefix, to compare with the layout's. */
uint64_t gf_table_tag(const gf_table_layout *layout, gf_span line);

/* Takes the next cell off `row`, without its quotes and surrounding blanks. */
bool gf_table_cell(char separator, gf_span *row, gf_span *cell);

/* The same, but a vector that the separator cuts up is taken whole. Returns how many cells that
 * was, or 0 at the end; `cell` is the first. */
size_t gf_table_field(char separator, gf_span *row, gf_span *cell);

gf_row_shape gf_table_shape(const gf_table_layout *layout, gf_span line);

typedef enum { GF_CELL_TEXT, GF_CELL_NUMBER, GF_CELL_AMBIGUOUS } gf_cell_kind;

gf_cell_kind gf_table_number(const gf_table_layout *layout, gf_span cell, double *number);

/* Whether a cell is a number with either decimal mark, a time, or a vector. */
bool gf_table_is_figure(gf_span cell);

/* Whether the line starts with '#', and not as a spreadsheet's "#DIV/0!" or "#N/A" does. */
bool gf_is_comment(gf_span line);

#endif
