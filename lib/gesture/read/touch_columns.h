/* The columns of a table of touches, and what its first rows show: how its phases are numbered, and
 * the unit of its times. */
#ifndef GF_GESTURE_READ_TOUCH_COLUMNS_H
#define GF_GESTURE_READ_TOUCH_COLUMNS_H

#include "gesture/log/log.h"
#include "gesture/log/phases.h"
#include "gesture/log/time_unit.h"
#include "input/columns/columns.h"

enum {
    GF_TOUCH_TIME,
    GF_TOUCH_PHASE,
    GF_TOUCH_ID,
    GF_TOUCH_X,
    GF_TOUCH_Y,
    GF_TOUCH_STROKE,
    GF_TOUCH_FRAME,
    GF_TOUCH_BUTTON,
    GF_TOUCH_DELTA,
    GF_TOUCH_LABEL,
    GF_TOUCH_DIRECTION,
    GF_TOUCH_SCALE_X, /* these and the rest are about the screen */
    GF_TOUCH_SCALE_Y,
    GF_TOUCH_DPI,
    GF_TOUCH_Y_UP,
    GF_TOUCH_ROLES
};

extern const gf_log_type gf_gesture_log_type;

typedef struct {
    double time;
    gf_gesture_event_type type; /* unless it has a code */
    gf_gesture_coded_event coded;
} gf_gesture_first_row;

typedef struct {
    gf_gesture_log *log;
    gf_columns *columns;
    const gf_records *records;
    int at[GF_TOUCH_ROLES]; /* each role's column, or -1 */
    bool json;
    bool has_screen;                      /* some column is about it */
    const char *assumed;                  /* the columns of a table without a header; else NULL */
    bool says_pressed, says_action, ours; /* by the names of its phase and its time */

    gf_gesture_phase_map given, codes;
    const gf_gesture_numbering *numbering; /* of `codes`; NULL if none is known */
    bool numbering_fits, settled;

    gf_gesture_first_row first_rows[GF_TIME_STEP_SAMPLES];
    size_t first_count;
} gf_gesture_table;

/* `table` starts zeroed but for `log` and `json`, and takes the log's text over. */
bool gf_gesture_table_open(gf_gesture_table *table, gf_error *error);

static inline bool gf_gesture_table_has(const gf_gesture_table *table, int role)
{
    return table->at[role] >= 0 && gf_records_has(table->records, table->at[role]);
}

static inline gf_span gf_gesture_table_text(const gf_gesture_table *table, int role)
{
    return gf_records_text(table->records, table->at[role]);
}

/* Fails unless there is a column of phases or of strokes. */
bool gf_gesture_table_require_phase(const gf_gesture_table *table, gf_error *error);
/* Of the present row. */
bool gf_gesture_table_type(const gf_gesture_table *table, gf_gesture_event_type *type,
                           gf_error *error);
/* A number for what the cell holds, the same whenever that is. */
bool gf_gesture_cell_identity(const gf_gesture_table *table, int role, int64_t *identity,
                              gf_error *error);

/* Says what was guessed. */
void gf_gesture_table_findings(const gf_gesture_table *table, gf_findings *findings);

#endif
