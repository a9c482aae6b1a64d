/* The inside of a report, for the writers and for lib/cli. */
#ifndef GF_REPORT_MODEL_H
#define GF_REPORT_MODEL_H

#include "input/ledger.h"
#include "report/report.h"
#include "report/rows.h"

/* A setting, or what an automatic one came to. */
typedef struct {
    const char *name;
    gf_value value;
    bool is_json; /* the text is a JSON value */
} gf_entry;

typedef GF_ARRAY(gf_entry) gf_entries;

typedef struct {
    const gf_detail *detail;
    const char *file; /* if there are several */
    const void *row;
} gf_detail_row;

typedef struct {
    const char *name, *title, *text;
} gf_block;

/* The outcome for one of several files. */
typedef struct {
    const char *file, *verdict;
    const void *results;
} gf_part;

typedef struct {
    const char *placeholder, *unit;
} gf_unit;

struct gf_report {
    const char *tool, *command;
    gf_entries settings, resolved;
    const char *verdict;
    const gf_field *result_fields;
    void *results;                    /* NULL until they are given */
    GF_ARRAY(gf_part) parts, members; /* run one by one; pooled by the command */
    gf_ledger ledger;
    GF_ARRAY(gf_detail_row) details;
    GF_ARRAY(gf_block) blocks;
    bool blocks_show_rows;
    GF_ARRAY(gf_unit) units;
    gf_findings *findings;
    gf_arena arena;

    /* Borrowed, and NULL where there is none. */
    gf_rows *rows;
    const void *row_lead; /* the record for the leading columns of `rows` */
    gf_plot *plot;
    gf_checks *checks;
    const struct gf_baseline *baseline; /* once it has been compared */
    const char *invocation;             /* the command line that repeats the run */

    bool verifies;   /* an error finding fails the run */
    bool strict;     /* so does a warning */
    bool incomplete; /* a combination that had to be judged could not be run */
};

bool gf_report_init(gf_report *report, const gf_field *result_fields, gf_error *error);
void gf_report_free(gf_report *report);

/* Whether memory ran out at any point. */
bool gf_report_failed(const gf_report *report);

void gf_report_add_entry(gf_report *report, gf_entries *entries, gf_entry entry);

/* Takes the findings, inputs and units of one run among many; `label` says which run it was. */
void gf_report_absorb(gf_report *report, const gf_report *run, const char *label);

/* Takes all of the run on one of several files, and combines its results with the others'. */
void gf_report_absorb_file(gf_report *report, const gf_report *run, const char *file);

gf_value gf_report_result(const gf_report *report, const gf_field *field);

/* Whether the run was asked for anything that can fail it, and whether all of that held. */
bool gf_report_is_guard(const gf_report *report);
bool gf_report_passed(const gf_report *report);

/* Adds `text` with its "{placeholder}" units filled in. `report` may be NULL, as in help. */
void gf_report_expand_units(const gf_report *report, const char *text, gf_buffer *out);

#endif
