/* What the forms of gf_records share. Private to lib/input. */
#ifndef GF_INPUT_RECORDS_STATE_H
#define GF_INPUT_RECORDS_STATE_H

#include "input/json_stream.h"
#include "input/records.h"
#include "input/table_layout.h"

enum { GF_MAX_COLUMNS = 4096 };

typedef struct {
    const char *name, *bare_name, *unit; /* "time (ms)", "time", "ms" */
    double seconds_per_unit;             /* 0 unless that is a unit of time */

    /* Its cell in the current record: text from a line, or a JSON value, or neither. */
    gf_span text;
    size_t offset; /* in the line */
    const cJSON *node;
    const cJSON *upcoming; /* in an object of arrays, its next value */
} gf_column;

struct gf_records {
    gf_text *text;
    gf_read (*read)(gf_records *records, gf_error *error);
    bool primed; /* the first record has been read, but not yet given */
    bool named;
    GF_ARRAY(gf_column) columns;
    gf_arena names;
    int64_t skipped, first_skipped_line, cut_at_line;

    gf_json_stream json;
    gf_table_layout layout;
    uint64_t keyed_signature; /* of the keys that a line must have */
};

/* Adds a column and returns it, or NULL. A name that is empty becomes the column's number. */
gf_column *gf_records_add_column(gf_records *records, gf_span name, gf_error *error);
void gf_records_skip_line(gf_records *records, int64_t line);

/* Each prepares `records` to read one form. */
bool gf_records_start_json(gf_records *records, gf_span head, gf_error *error);
bool gf_records_start_table(gf_records *records, gf_span head, gf_error *error);
bool gf_records_start_keyed(gf_records *records, gf_span head, gf_error *error);

bool gf_looks_keyed(gf_span head);

#endif
