/* What the parts of the column reader share. Private to lib/input/columns. */
#ifndef GF_INPUT_COLUMNS_COLUMNS_STATE_H
#define GF_INPUT_COLUMNS_COLUMNS_STATE_H

#include "input/columns/columns.h"
#include "input/records/log_lines.h"

typedef struct {
    gf_binding binding;
    gf_quantity quantity;
    double factors[4]; /* from each column's unit; 0 if that is unknown, and it is left as it is */
} gf_role;

typedef struct {
    gf_clock_source source;
    int role, duration_role; /* -1 if the type has none */
    double unit;             /* in seconds, for a column that names none */
    bool counts_frames, unit_is_stated;
    double suspect_step; /* the usual step, if that is too long to be in seconds; else 0 */

    gf_log_stamp first_stamp, last_stamp;
    int64_t ticks; /* rows or frames so far; 0 before the first */
    double sum;
} gf_clock;

struct gf_columns {
    gf_source source;
    gf_log_request request;
    const gf_read_options *options; /* automatic, unless they are meant for this log */
    gf_records *records;
    size_t known_columns; /* when the roles were last bound; SIZE_MAX before that */
    int role_count;
    gf_role roles[GF_MAX_ROLES];
    int group_column;
    double length_unit;

    gf_clock clock;
    gf_timeline timeline;
    double time;
    int64_t rows;
};

static inline const gf_column_spec *gf_spec_of(const gf_columns *columns, int role)
{
    return &columns->request.type->columns[role];
}

/* ---- binding.c */

bool gf_bind_roles(gf_columns *columns, gf_error *error);
bool gf_column_is_used(const gf_columns *columns, int column);
/* The first of a role's columns, or -1. */
int gf_first_column(const gf_columns *columns, int role);

/* ---- units.c */

void gf_find_factors(gf_columns *columns);
/* The unit in which the role's columns were read, or NULL. */
const char *gf_role_unit(const gf_columns *columns, int role);

/* ---- clock.c */

/* Chooses where times come from, by the roles and the present row. */
bool gf_clock_choose(gf_columns *columns, gf_error *error);
/* Settles the unit, from the steps between the first rows. */
void gf_clock_settle(gf_columns *columns, double *steps, size_t count);
/* Sets the present row's time. */
bool gf_clock_read(gf_columns *columns, gf_error *error);
const char *gf_clock_unit_name(const gf_clock *clock);

/* ---- account.c */

void gf_account_for(const gf_columns *columns, gf_findings *findings);

#endif
