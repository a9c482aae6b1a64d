/* The forms in which a report leaves the program. */
#ifndef GF_REPORT_WRITE_WRITERS_H
#define GF_REPORT_WRITE_WRITERS_H

#include "core/findings.h"
#include "report/excerpt.h"
#include "report/output.h"

/* ---- Rows as they come */

typedef enum {
    GF_ROWS_CSV,
    GF_ROWS_JSONL,
    GF_ROWS_LOG, /* JSON Lines without the nulls of GF_SPARSE columns */
    GF_ROWS_JSON_ARRAY
} gf_row_syntax;

/* Fill in the first three; with no `output`, the rows stay in `pending`, up to the size of a JSON
 * document that can be held whole. */
typedef struct {
    gf_row_syntax syntax;
    const gf_field *columns;
    gf_output *output;
    int64_t written;
    gf_buffer pending;
    gf_buffer keys; /* of a JSON row, made once: ,"name": and a NUL for each column */
} gf_row_writer;

gf_row_sink gf_row_writer_sink(gf_row_writer *writer);
/* Writes what is pending, and the header of an empty CSV table. */
bool gf_row_writer_finish(gf_row_writer *writer, gf_error *error);
void gf_row_writer_free(gf_row_writer *writer);

/* ---- For programs */

enum { GF_REPORT_SCHEMA = 1 };

/* `rows` is a spool of GF_ROWS_JSON_ARRAY rows, or NULL. */
bool gf_write_json(const gf_report *report, gf_output *rows, gf_output *output, gf_error *error);
/* The same, in memory. */
void gf_put_json_report(gf_buffer *out, const gf_report *report, const char *rows);

/* An object with a line for each entry, its closing brace at `indent`. */
void gf_put_json_entries(gf_buffer *out, const gf_entries *entries, const char *null_word,
                         int indent);

#define GF_JUNIT_OPENING "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites"

/* A case for each check, for the baseline, and for each finding that is an error. */
void gf_put_junit(gf_buffer *out, const gf_report *report);

/* One case, for a run that ended with that error and has no report. */
void gf_put_junit_error(gf_buffer *out, const char *tool, const char *command, const char *message);

/* ---- For people. `rows` is NULL if there is no main table. */

enum { GF_PAGE_ROWS = 500 }; /* of a table on the HTML page */

void gf_put_text_report(gf_buffer *out, const gf_report *report, const gf_excerpt *rows,
                        bool colour);
void gf_put_markdown(gf_buffer *out, const gf_report *report, const gf_excerpt *rows);
/* `svg` is the plot, or NULL. */
void gf_put_html(gf_buffer *out, const gf_report *report, const gf_excerpt *rows, const char *svg);

/* Guesses, findings, checks and the baseline alone, for standard error beside a table. */
void gf_put_text_findings(gf_buffer *out, const gf_report *report, bool colour);

/* Aligned columns, with their units under their names. `fuller` is the option that gives the rows
 * which were left out. */
void gf_put_text_table(gf_buffer *out, const gf_report *report, const gf_excerpt *rows,
                       const char *fuller);

/* Text is 100 columns wide, unless it has been fitted to a narrower terminal. */
size_t gf_page_width(void);
void gf_fit_page_to(FILE *stream);

/* Printable `text`, wrapped to the page; the line so far has `column` characters. */
void gf_put_wrapped(gf_buffer *out, const char *text, size_t column, size_t indent);

/* ---- What those for people share */

/* "yes" and "no" for a boolean, and "-" for a null. */
void gf_put_human_value(gf_buffer *out, gf_value value, int digits);

/* Whether a report has it among its inputs: a config is not. */
bool gf_input_is_listed(const gf_ledger_entry *entry);

typedef enum { GF_ALL_INPUTS, GF_INPUTS_WITH_GUESSES } gf_input_choice;

/* A sentence for each of the first few files. */
void gf_list_inputs(const gf_ledger *ledger, gf_input_choice choice,
                    void (*visit)(void *context, const char *sentence), void *context);

/* A scalar result, with its unit. */
bool gf_figure_is_shown(const gf_report *report, const gf_field *field);
void gf_put_figure(gf_buffer *out, const gf_report *report, const gf_field *field);

typedef struct {
    const gf_finding *finding;
    const char *remedy;  /* NULL if the one before said the same */
    int64_t in_all;      /* on the last of a kind of which some are left out; else 0 */
    bool is_consequence; /* of the last one that was not; see GF_CONSEQUENCE_OF */
} gf_listed_finding;

typedef void gf_finding_visitor(void *context, const gf_listed_finding *listed);

/* Up to `most` examples of each kind, with the gravest kinds first. */
void gf_list_findings(const gf_findings *findings, int most, gf_finding_visitor *visit,
                      void *context);

#endif
