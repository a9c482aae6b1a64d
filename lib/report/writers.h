/* The forms in which a report leaves the program. */
#ifndef GF_REPORT_WRITERS_H
#define GF_REPORT_WRITERS_H

#include "report/model.h"
#include "report/output.h"

/* ---- Rows as they come */

typedef enum { GF_ROWS_CSV, GF_ROWS_JSONL, GF_ROWS_JSON_ARRAY } gf_row_syntax;

/* Fill in the first three. Release it with gf_row_writer_finish. */
typedef struct {
    gf_row_syntax syntax;
    const gf_field *columns;
    gf_output *output;
    int64_t written;
    gf_buffer pending;
} gf_row_writer;

gf_row_sink gf_row_writer_sink(gf_row_writer *writer);
/* Writes what is pending, and the header of an empty CSV table. */
bool gf_row_writer_finish(gf_row_writer *writer, gf_error *error);

/* ---- The first and last rows, for a person */

enum { GF_EXCERPT_TAIL = 5 };

/* Fill in the first two. */
typedef struct {
    const gf_field *columns;
    int64_t head_room;
    int64_t count;
    GF_ARRAY(gf_value *) head;
    gf_value *tail[GF_EXCERPT_TAIL]; /* a ring */
} gf_excerpt;

gf_row_sink gf_excerpt_sink(gf_excerpt *excerpt);
size_t gf_excerpt_size(const gf_excerpt *excerpt);
const gf_value *gf_excerpt_row(const gf_excerpt *excerpt, size_t index);
void gf_excerpt_free(gf_excerpt *excerpt);

/* ---- Whole reports */

/* `rows` is a spool of GF_ROWS_JSON_ARRAY rows, or NULL. */
bool gf_write_json(const gf_report *report, gf_output *rows, gf_output *output, gf_error *error);

/* An object with a line for each entry, its closing brace at `indent`. */
void gf_put_json_entries(gf_buffer *out, const gf_entries *entries, const char *null_word,
                         int indent);

/* `excerpt` is NULL if there is no main table. */
void gf_put_text_report(gf_buffer *out, const gf_report *report, const gf_excerpt *excerpt,
                        bool colour);

/* Findings and checks alone, for standard error beside a table. */
void gf_put_text_findings(gf_buffer *out, const gf_report *report, bool colour);

/* Aligned columns, with their units under their names. */
void gf_put_text_table(gf_buffer *out, const gf_report *report, const gf_excerpt *excerpt);

/* Printable `text`, wrapped at 100 columns; the line so far has `column` characters. */
void gf_put_wrapped(gf_buffer *out, const char *text, size_t column, size_t indent);

/* A value as a person reads it: four digits or more, "yes" and "no", "-" for a null. */
void gf_put_for_people(gf_buffer *out, gf_value value);

extern const char *const gf_severity_names[];

#endif
