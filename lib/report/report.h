/* What a command tells its report. The writers do the rest. Nothing here can fail on the spot: the
 * report remembers a failure, and the run ends with it. Everything passed in is copied. */
#ifndef GF_REPORT_REPORT_H
#define GF_REPORT_REPORT_H

#include "core/field.h"
#include "report/plot/plot.h"

typedef struct gf_report gf_report;

/* The sentence that a person reads first. */
void gf_report_verdict(gf_report *report, const char *format, ...) GF_PRINTF(2, 3);

/* The scalar results: a struct that the command's `results` table describes. */
void gf_report_results(gf_report *report, const void *results);

/* Where those results pool several files or levels: the same struct for one of them, by name. It is
 * what --check-each tests. */
void gf_report_member(gf_report *report, const char *name, const void *results);

/* One row of the main table: a struct that the command's `columns` describe. False once the output
 * has failed or closed; the command should then stop, and may return true or false. */
bool gf_report_row(gf_report *report, const void *row);

/* False under --vary, where rows are dropped, so that a command can save the work of making them.
 */
bool gf_report_wants_rows(const gf_report *report);

/* A short table beside the main one: an array under `name` in the JSON results. */
typedef struct {
    const char *name, *title;
    const gf_field *columns;
    bool json_only;
} gf_detail;

void gf_report_detail(gf_report *report, const gf_detail *detail, const void *row);

/* Lines shown as they are (a board, a matrix, code): a string under `name` in the JSON results. */
void gf_report_block(gf_report *report, const char *name, const char *title, const char *text);
/* Says that the blocks show the main table, which a person then need not be shown again. */
void gf_report_table_shown(gf_report *report);

/* Says which unit "{placeholder}" stands for in field tables. */
void gf_report_unit(gf_report *report, const char *placeholder, const char *unit);

/* A panel of the plot, or NULL if no plot is wanted; every function in plot.h accepts that NULL.
 * Labels may hold "{placeholder}" units. */
gf_panel *gf_report_panel(gf_report *report, const char *title, const char *x_label,
                          const char *y_label);

#endif
