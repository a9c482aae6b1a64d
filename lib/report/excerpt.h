/* Tables held for a writer that must see the rows before it can lay them out. */
#ifndef GF_REPORT_EXCERPT_H
#define GF_REPORT_EXCERPT_H

#include "report/model.h"

enum { GF_EXCERPT_TAIL = 5 };

/* The first `head_room` rows of a table, and its last few. Fill in the first three members. */
typedef struct {
    const gf_field *columns;
    int64_t head_room;
    size_t lead_count; /* of the columns that say which run a row is from */
    int64_t count;
    GF_ARRAY(gf_value *) head;
    gf_value *tail[GF_EXCERPT_TAIL]; /* a ring */
} gf_excerpt;

gf_row_sink gf_excerpt_sink(gf_excerpt *excerpt);
size_t gf_excerpt_size(const gf_excerpt *excerpt);
const gf_value *gf_excerpt_row(const gf_excerpt *excerpt, size_t index);
/* How many rows were left out just before row `index`. */
int64_t gf_excerpt_gap(const gf_excerpt *excerpt, size_t index);
void gf_excerpt_free(gf_excerpt *excerpt);

/* How a person is shown a column. */
typedef struct {
    bool shown, numeric;
    int digits;
} gf_column_style;

gf_column_style gf_excerpt_style(const gf_excerpt *excerpt, size_t column);

/* A table beside the main one: a command's detail, or the results of each of several files. */
typedef struct {
    const gf_detail *detail;
    gf_field *columns;
    gf_excerpt rows;
} gf_side_table;

typedef GF_ARRAY(gf_side_table) gf_side_tables;

extern const gf_detail gf_per_file;

/* False if memory ran out. Free the tables either way. */
bool gf_side_tables_make(const gf_report *report, int64_t head_room, gf_side_tables *tables);
void gf_side_tables_free(gf_side_tables *tables);

#endif
