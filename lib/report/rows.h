/* The main table on its way out: where, check, sort, top, and then the writers.
 *
 * A row comes as two structs. The lead holds the columns that say which run it was (the file, the
 * varied parameters); the body holds the command's own. Cells are read only when needed, so a row
 * that is filtered out or misses the top costs one comparison. */
#ifndef GF_REPORT_ROWS_H
#define GF_REPORT_ROWS_H

#include "report/condition.h"

typedef struct gf_rows gf_rows;

/* Receives each finished row, with a value for every column. */
typedef struct {
    bool (*write)(void *context, const gf_value *cells, gf_error *error);
    void *context;
} gf_row_sink;

/* A body column that has the name of a lead column is left out. */
gf_rows *gf_rows_new(const gf_field *lead, const gf_field *body, gf_checks *checks,
                     gf_error *error);
void gf_rows_free(gf_rows *rows);

/* All the columns, as a field table. Its offsets are of no use outside. */
const gf_field *gf_rows_columns(const gf_rows *rows);
size_t gf_rows_lead_count(const gf_rows *rows);

/* The text of `where` must outlive the table. `order` is "NAME", "-NAME", or a list of those. */
bool gf_rows_add_filter(gf_rows *rows, const char *where, gf_error *error);
bool gf_rows_set_order(gf_rows *rows, const char *order, gf_error *error);
void gf_rows_set_top(gf_rows *rows, int64_t top);
bool gf_rows_add_sink(gf_rows *rows, gf_row_sink sink, gf_error *error);

/* Whether a row passes the filters. A `body` of NULL is all nulls. */
bool gf_rows_match(const gf_rows *rows, const void *lead, const void *body);

/* False if this or an earlier row could not be written; gf_rows_finish says why. */
bool gf_rows_push(gf_rows *rows, const void *lead, const void *body);
bool gf_rows_failed(const gf_rows *rows);
/* How many rows have passed the filters. */
int64_t gf_rows_matched(const gf_rows *rows);

/* Ends the rows of one file among several: a check that met none of them fails. */
void gf_rows_end_part(gf_rows *rows, const char *file);

/* Writes the rows that were held for sorting. */
bool gf_rows_finish(gf_rows *rows, gf_error *error);

/* Sets an error for a `name` that is in neither table (the second may be NULL). */
void gf_refuse_name(gf_span name, const gf_field *fields, const gf_field *more, gf_error *error);

/* A copy of `count` cells and their text, in one block to free(). */
gf_value *gf_cells_copy(const gf_value *cells, size_t count);

#endif
