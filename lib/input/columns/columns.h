/* The one reader of logs. It finds the columns that a gf_log_type declares, in any form of records,
 * gives their values in the units that the mechanic wants, keeps to the rows that the user chose,
 * and accounts for all of that in the ledger.
 *
 *     gf_columns *log = gf_columns_open(source, &(gf_log_request){&trace_log}, error);
 *     while (log && (read = gf_columns_next(log, error)) == GF_READ_OK && ...)
 *         gf_columns_number(log, YAW, &yaw_deg, error);
 *     gf_columns_close(log, findings); */
#ifndef GF_INPUT_COLUMNS_COLUMNS_H
#define GF_INPUT_COLUMNS_COLUMNS_H

#include "input/columns/log_type.h"
#include "input/columns/timeline.h"
#include "input/records/records.h"

typedef struct gf_columns gf_columns;

/* All but `type` may be left out. */
typedef struct {
    const gf_log_type *type;
    const char *format;   /* a word for gf_records_form_named */
    double length_unit;   /* in metres, also of columns that name none; 0 for the log's own */
    double frame_seconds; /* for times in frames, unless sample_rate is given */

    /* A program's choices, which come before those of the source's options. */
    const char *chosen[GF_MAX_ROLES];
    const char *time_unit;

    /* Corrects what the table's rules found, with gf_columns_bind. It is called again whenever new
     * columns appear. */
    bool (*bind)(void *context, gf_columns *columns, gf_error *error);
    /* Sees each of the first rows before the reading starts, with times in the log's own unit, for
     * as long as it returns true. */
    bool (*preview)(void *context, const gf_columns *columns);
    /* For times that name no unit, in place of the usual test: the seconds in one of them, given
     * the median step between the first rows (null if there is none). */
    double (*guess_time_unit)(void *context, double step);
    void *context;
} gf_log_request;

gf_columns *gf_columns_open(const gf_source *source, const gf_log_request *request,
                            gf_error *error);
/* For a caller that has peeked at the text first. The reader closes it, even on failure. */
gf_columns *gf_columns_adopt(gf_text *text, const gf_log_request *request, gf_error *error);

/* Adds the reader's findings, and its account to the ledger. `columns` may be NULL. */
void gf_columns_close(gf_columns *columns, gf_findings *findings);

/* ---- Roles */

typedef struct {
    int at[4]; /* one column in [0], or a vector's components; -1 where there is none */
    int count;
    bool is_vector;
    gf_provenance how;
} gf_binding;

#define GF_UNBOUND ((gf_binding){{-1, -1, -1, -1}})

static inline gf_binding gf_binding_of(int column, gf_provenance how)
{
    return (gf_binding){{column, -1, -1, -1}, column >= 0, false, how};
}

gf_binding gf_columns_binding(const gf_columns *columns, int role);
bool gf_columns_found(const gf_columns *columns, int role);
/* Whether the user named its column, or said that there is none. */
bool gf_columns_was_chosen(const gf_columns *columns, int role);
/* Fails as for a required role, unless it was found. */
bool gf_columns_require(const gf_columns *columns, int role, gf_error *error);
/* Its column's name, or its components': "pos.x, pos.y". */
gf_short_text gf_columns_name(const gf_columns *columns, int role);

/* For the `bind` of a request. */
const gf_records *gf_columns_records(const gf_columns *columns);
gf_binding gf_columns_find_vector(const gf_columns *columns, const char *stems,
                                  const char *components);
void gf_columns_bind(gf_columns *columns, int role, gf_binding binding);
void gf_columns_set_quantity(gf_columns *columns, int role, gf_quantity quantity);

/* The metres in one unit of the lengths that are given; 0 if neither the request nor the log says.
 */
double gf_columns_length_unit(const gf_columns *columns);

typedef enum {
    GF_NO_CLOCK,
    GF_CLOCK_OF_COLUMN,
    GF_CLOCK_OF_DURATIONS, /* added up */
    GF_CLOCK_OF_PREFIX,    /* the logger's wall clock, often only to the millisecond */
    GF_CLOCK_OF_COUNTER,   /* the frame number in Unreal's prefix */
    GF_CLOCK_OF_ROWS
} gf_clock_source;

gf_clock_source gf_columns_clock(const gf_columns *columns);
/* For a reader that chooses among the rows itself. */
gf_timeline *gf_columns_timeline(gf_columns *columns);

/* ---- Rows */

gf_read gf_columns_next(gf_columns *columns, gf_error *error);

/* The row's time in seconds. The first is null where it has none, and the second then fails. */
double gf_columns_time(const gf_columns *columns);
bool gf_columns_seconds(const gf_columns *columns, double *seconds, gf_error *error);

bool gf_columns_has(const gf_columns *columns, int role);
gf_span gf_columns_text(const gf_columns *columns, int role); /* empty for a JSON number */
bool gf_columns_number(const gf_columns *columns, int role, double *number, gf_error *error);
/* Reads the components that the role has, and leaves the rest. One column goes to [0]. */
bool gf_columns_vector(const gf_columns *columns, int role, double *components, gf_error *error);

gf_place gf_columns_place(const gf_columns *columns, int role); /* -1 for the row itself */

/* Whether the row is some other event of the game's, for lacking the role's key. In a table an
 * empty cell is no such sign, unless the row's other required cells are empty too. */
bool gf_columns_is_other_event(const gf_columns *columns, int role);
/* Leaves the row out, with a note; or with a warning, if it looks like data. */
void gf_columns_skip(gf_columns *columns);
void gf_columns_drop(gf_columns *columns);

/* ---- Warnings that only the mechanic can judge */

/* If the role's column was guessed: `why` its values do not bear that out, as a clause. */
void gf_columns_doubt(const gf_columns *columns, int role, gf_findings *findings, const char *why);

/* If the role has no column, and some column goes unused: what follows from its lack, as a clause.
 */
void gf_columns_miss(const gf_columns *columns, int role, gf_findings *findings,
                     const char *consequence);

#endif
