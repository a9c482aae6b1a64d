/* Comparing a run with an earlier one. Both are compared as --json reports, so whatever a command
 * puts in its results takes part. */
#ifndef GF_REPORT_BASELINE_BASELINE_H
#define GF_REPORT_BASELINE_BASELINE_H

#include "input/json/json.h"
#include "report/model.h"

typedef enum { GF_CHANGED, GF_ADDED, GF_MISSING, GF_CHANGE_KINDS } gf_change_kind;
extern const char *const gf_change_names[];

enum { GF_CHANGES_KEPT = 100 }; /* of each kind, in tables; the rest are counted */

/* A value that moved, or a whole row that only one side has. */
typedef struct {
    gf_change_kind kind;
    const char *table;    /* NULL for a scalar result */
    const char *name;     /* of the result or column; NULL for a whole row */
    size_t row, old_row;  /* counted from 1; 0 for none */
    const char *old, *is; /* as JSON; NULL for none */
    const char *message;
} gf_change;

/* Starts as {0}. */
typedef struct gf_baseline {
    gf_json old;
    const char *file;
    double tolerance_percent;

    int64_t compared, counts[GF_CHANGE_KINDS];
    GF_ARRAY(gf_change) changes;
    gf_buffer other_settings; /* "kp 100 -> 120, ..." */
    gf_arena arena;
} gf_baseline;

/* Reads the earlier report, which must be of the same tool and command as `report`. */
bool gf_baseline_load(gf_baseline *baseline, const gf_source *source, const gf_report *report,
                      gf_error *error);

/* `rows` holds this run's rows as the items of a JSON array. Two rows are never paired if they
 * differ in their first `key_count` columns. Notes go to the report's findings. */
bool gf_baseline_compare(gf_baseline *baseline, const gf_report *report, const char *rows,
                         size_t key_count, gf_error *error);

bool gf_baseline_passed(const gf_baseline *baseline);

/* "3 values changed and 1 row added, beyond 1 %" */
void gf_baseline_explain(const gf_baseline *baseline, gf_buffer *out);

/* Whether change `index` is among those that a short list shows. */
bool gf_baseline_is_chief(const gf_baseline *baseline, size_t index);
/* How many changes there are, kept or not. */
int64_t gf_baseline_total(const gf_baseline *baseline);

void gf_baseline_free(gf_baseline *baseline);

#endif
