/* Which rows of a log a run is to read: one group, one run, and a stretch of that. The column
 * reader uses it, and so does a reader of timed events in some other format.
 *
 * A new run starts where the time falls back by over a second, or by over half of the run so far.
 */
#ifndef GF_INPUT_COLUMNS_TIMELINE_H
#define GF_INPUT_COLUMNS_TIMELINE_H

#include "input/reading.h"

typedef struct {
    const char *group;
    int runs;
    double first, latest; /* in its present run */
} gf_track;

typedef struct {
    gf_source source;
    bool idle; /* no option applies, and every row is kept */
    double from, until;
    double longest_pause; /* that does not end a run */
    gf_log_part wanted;
    gf_span group_column; /* empty unless the log is grouped */
    bool surveying;

    GF_ARRAY(gf_track) tracks;
    size_t current;
    int64_t kept;
    gf_arena arena;
} gf_timeline;

typedef enum { GF_ROW_FAILED = -1, GF_ROW_KEPT, GF_ROW_PASSED, GF_ROWS_OVER } gf_row_fate;

/* Whether the options for tables and times are meant for this kind of log. */
bool gf_options_apply_to(const gf_source *source, const struct gf_log_type *type);

void gf_timeline_open(gf_timeline *timeline, const gf_source *source,
                      const struct gf_log_type *type);
void gf_timeline_close(gf_timeline *timeline);

/* Whether rows of that group count. Call it first, for each row of a grouped log. */
gf_row_fate gf_timeline_enter(gf_timeline *timeline, gf_span group, gf_error *error);

/* `seconds` is null for a row without a time. */
gf_row_fate gf_timeline_take(gf_timeline *timeline, double seconds, gf_error *error);

/* At the end of the log: refuses a choice that no row met. A survey always ends in failure here,
 * having listed the parts in the ledger. */
bool gf_timeline_finish(const gf_timeline *timeline, gf_error *error);

#endif
