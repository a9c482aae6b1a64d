/* Any log of named values, a record at a time:
 *
 *   json    JSON or JSON Lines (see json_stream.h), or an object with an array per column. Nested
 *           values become columns such as position.x; the items of an array are x, y, z and w.
 *   table   comma, semicolon, tab, bar or space separated, with or without a header
 *   keyed   lines such as "t=0.1 x=2"
 *
 * Each may lie among the other messages of an engine's log, behind its prefix. The form is detected
 * from the content, and every form streams but the object of arrays. */
#ifndef GF_INPUT_RECORDS_RECORDS_H
#define GF_INPUT_RECORDS_RECORDS_H

#include "input/text/text.h"

typedef struct gf_records gf_records;

typedef enum {
    GF_RECORDS_DETECT = -1,
    GF_RECORDS_JSON,
    GF_RECORDS_TABLE,
    GF_RECORDS_KEYED
} gf_records_form;

/* The form for an --input-format word: json, jsonl, csv, tsv, table or keyed. NULL detects. */
bool gf_records_form_named(const char *name, gf_records_form *form, gf_error *error);

gf_records *gf_records_open(const gf_source *source, gf_records_form form, gf_error *error);

typedef struct {
    gf_records_form form;
    char separator;  /* of a table; 0 to find it */
    int header_line; /* of a table; 0 if it has none, or automatic */
    bool sparse;     /* a row of a table may hold only its first cell, a word */
    bool rewinds;    /* gf_records_rewind will be called */
} gf_records_options;

/* For a caller that has peeked at the text first. The reader closes it, even on failure. */
gf_records *gf_records_start(gf_text *text, gf_records_options options, gf_error *error);

/* Goes back to the first record, after a first look. The columns that were met stay. */
void gf_records_rewind(gf_records *records);

gf_records_form gf_records_form_of(const gf_records *records);
/* "csv", "tsv", "table", "json", "jsonl" or "keyed" */
const char *gf_records_format(const gf_records *records);

void gf_records_close(gf_records *records);

/* ---- Columns. Except in a table, a later record may bring new ones. Unnamed, they are "1", "2"...
 */

size_t gf_records_column_count(const gf_records *records);
bool gf_records_have_names(const gf_records *records);
const char *gf_records_name(const gf_records *records, int column);
/* The unit in a header such as "x (cm)" or "time_ms", or in a row of units; else "". */
const char *gf_records_unit(const gf_records *records, int column);
bool gf_records_has_time_unit(const gf_records *records, int column);

/* The column with the first of `names` ("t|time") that is there, whatever its unit; else -1.
 * "x" also finds position.x, and "vx" velocity.x. */
int gf_records_find(const gf_records *records, const char *names);

/* The column that has a number from 1, if `text` is one; else -1. */
int gf_records_numbered(const gf_records *records, const char *text);

/* If a table's `column` is a vector, or the first piece of one: how many components it has, and the
 * column of the first. Else 0. */
int gf_records_vector(const gf_records *records, int column, int *first);
/* Whether it is a later piece or a component of such a vector. */
bool gf_records_is_part(const gf_records *records, int column);

/* The column that the user `chose`, by name or by number from 1; if that is NULL, the first of
 * `usual`. A failure lists the columns, and names `option` ("--time-column"), if there is one. */
bool gf_records_require(const gf_records *records, const char *chosen, const char *usual,
                        const char *option, int *column, gf_error *error);

/* Fails if a later column has the same name. */
bool gf_records_refuse_twin(const gf_records *records, int column, const char *option,
                            gf_error *error);

/* ---- Records */

gf_read gf_records_next(gf_records *records, gf_error *error);

/* Whether the cell holds anything. Column -1 never does. */
bool gf_records_has(const gf_records *records, int column);
gf_span gf_records_text(const gf_records *records, int column); /* empty for a JSON number */
bool gf_records_number(const gf_records *records, int column, double *number, gf_error *error);

/* A time in seconds: a number in the column's unit (else in `seconds_per_unit`), a number with its
 * own unit, or a clock time such as 12:30:01.250, with or without an ISO date. */
bool gf_records_seconds(const gf_records *records, int column, double seconds_per_unit,
                        double *seconds, gf_error *error);

/* The record's whole line, with its logger's prefix; empty in a JSON file. */
gf_span gf_records_line(const gf_records *records);

gf_place gf_records_place(const gf_records *records, int column); /* -1 for the record itself */

/* Each counts the current record as left out: as something else that was logged, which gets a note,
 * or as one that looks like data, which gets a warning. */
void gf_records_skip(gf_records *records);
void gf_records_drop(gf_records *records);
int64_t gf_records_left_out(const gf_records *records);

/* Adds the findings `skipped-lines`, `dropped-rows` and `cut-short`, if they apply, after the last
 * record. */
void gf_records_findings(const gf_records *records, gf_findings *findings);

#endif
