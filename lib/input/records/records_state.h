/* What the forms of gf_records share. Private to lib/input. */
#ifndef GF_INPUT_RECORDS_RECORDS_STATE_H
#define GF_INPUT_RECORDS_RECORDS_STATE_H

#include "input/records/column_name.h"
#include "input/records/json_stream.h"
#include "input/records/keyed_line.h"
#include "input/records/log_lines.h"
#include "input/records/records.h"
#include "input/records/table_layout.h"

enum { GF_MAX_COLUMNS = 4096 };

typedef struct {
    gf_span name;                  /* "pos.x (cm)"; followed by a NUL */
    const char *bare_name, *unit;  /* "pos.x", "cm" */
    const char *short_name;        /* "x", or NULL */
    const char *alias;             /* a longer name that it also answers to, or NULL */
    size_t first_part, part_count; /* of a vector in a table: the columns of its components */
    bool is_part;
    double seconds_per_unit; /* 0 unless the unit is one of time */

    /* Its cell in the current record: text from a line, or a JSON value, or neither. */
    bool claimed;
    gf_span text;
    size_t offset; /* in the line */
    const cJSON *node;
} gf_column;

typedef struct {
    uint64_t opening, required_key, usual_keys[GF_MAX_PAIRS]; /* as hashes */
    size_t usual_count;
} gf_keyed_state;

/* One array in an object of arrays. */
typedef struct {
    const char *name;
    const cJSON *first, *upcoming;
} gf_json_column;

/* The lines that were left out so far. */
typedef struct {
    int64_t skipped, first_skipped_line; /* that hold no record */
    int64_t dropped, first_dropped_line; /* that look as if they did */
    int64_t cut_at_line, other_header_line;
} gf_line_tally;

struct gf_records {
    gf_text *text;
    gf_records_options options;
    gf_records_form form;
    gf_read (*read)(gf_records *records, gf_error *error);
    bool primed; /* the first record has been read, but not yet given */
    bool named;
    GF_ARRAY(gf_column) columns;
    size_t next_claim;
    gf_arena names;
    gf_span line; /* of the current record, with its logger's prefix; empty in a JSON file */
    gf_buffer folded;
    gf_line_tally tally, tally_at_start;

    gf_json_stream json, json_at_start;
    bool json_started;
    GF_ARRAY(gf_json_column) arrays;
    const char *logged_key; /* in quotes; every JSON record among a log's messages has it */
    gf_table_layout layout;
    size_t width;     /* the cells in a row */
    gf_buffer joined; /* a row that spans lines */
    gf_keyed_state keyed;
};

/* Adds a column and returns it, or NULL. A name that is empty becomes the column's number. */
gf_column *gf_records_add_column(gf_records *records, gf_span name, gf_error *error);
void gf_records_set_unit(gf_records *records, gf_column *column, gf_span unit);
void gf_records_set_alias(gf_records *records, gf_column *column, gf_span alias);

/* Where each record names its own values: empty the cells, then claim a column for each value. */
void gf_records_clear(gf_records *records);
gf_column *gf_records_claim(gf_records *records, gf_span name, gf_error *error);

void gf_records_skip_line(gf_records *records, int64_t line);

/* The line with full-width characters as their plain forms. It lasts until the next call. */
gf_span gf_records_fold(gf_records *records, gf_span line);

/* Reads the lines above a table's rows, and makes its columns. */
bool gf_records_read_header(gf_records *records, gf_error *error);

/* Whether the file stops in this line from gf_text_line, so that it may have been cut short. */
static inline bool gf_line_is_unended(gf_span line)
{
    return line.data[line.size] != '\n';
}

/* Each prepares `records` to read one form. An `example` is a typical line that holds a record. */
bool gf_records_start_json(gf_records *records, gf_span head, gf_error *error);
bool gf_records_start_logged_json(gf_records *records, gf_span example, gf_error *error);
bool gf_records_start_keyed(gf_records *records, gf_span example, gf_error *error);
bool gf_records_start_table(gf_records *records, gf_table_layout layout, gf_error *error);

gf_line_signature gf_json_line_signature(gf_span line);
gf_line_signature gf_keyed_line_signature(gf_span line);
/* A keyed line with one number is a record only if its prefix has the time. */
gf_line_signature gf_stamped_line_signature(gf_span line);

#endif
