/* A log as a model of its motion needs it: in memory, one row to a physics step, with its clock and
 * its noise measured. */
#ifndef GF_PD_LOG_ROWS_H
#define GF_PD_LOG_ROWS_H

#include "pd/log/log.h"

enum { GF_PD_MOST_ROWS = 100000, GF_PD_MOST_FRAMES_PER_ROW = 64 };

typedef struct {
    gf_pd_sample sample;
    double position_sum[3], target_sum[3]; /* their integrals, to the end of this row */
    bool limited;  /* its acceleration may be a limit's, and so is no part of a linear law */
    double length; /* until the next row, by the stamps */
    int frames;    /* the same in usual intervals: more than 1 where rows were lost */
} gf_pd_row;

typedef struct {
    gf_pd_row *at;
    size_t count;
    int main, axes; /* the axis that moves most, and how many move enough to be modelled */
    bool moves[3], target_moves;
    double origin[3]; /* taken from every position and target */
    double range;     /* along the main axis */

    double interval; /* the usual one between rows */
    bool uneven;     /* the stamps depart from it */
    bool stamped;    /* and the motion is smoother by them, so the frames did too */
    int64_t repeats; /* rows left out, since physics had not stepped */

    double quantum;   /* the last decimal of a position, or 0 */
    double noise;     /* its standard deviation; never 0 */
    double stillness; /* a body that stays within this has not been seen to move */
    int smoothing;    /* the width of a filter that lifts accelerations clear of the noise */
} gf_pd_rows;

typedef struct {
    gf_pd_axis axis;     /* along which to lay a single column */
    double scale;        /* the log's units in one of the rows' */
    double physics_rate; /* the likeliest, for rows that repeat; infinite if there is none */
} gf_pd_row_layout;

/* Of a longer log, the GF_PD_MOST_ROWS with the most movement. Without a target, the last position
 * stands in. Release them with free(rows->at). */
bool gf_pd_rows_of(const gf_pd_log *log, gf_pd_row_layout layout, gf_pd_rows *rows,
                   gf_error *error);

/* The time from a row to the next. */
static inline double gf_pd_row_span(const gf_pd_rows *rows, size_t row)
{
    return rows->stamped ? rows->at[row].length : rows->at[row].frames * rows->interval;
}

/* The backward difference, which is the engine's own velocity under semi-implicit Euler. */
static inline double gf_pd_row_speed(const gf_pd_rows *rows, size_t row, int axis)
{
    return (rows->at[row].sample.position[axis] - rows->at[row - 1].sample.position[axis]) /
           gf_pd_row_span(rows, row - 1);
}

static inline double gf_pd_row_acceleration(const gf_pd_rows *rows, size_t row, int axis)
{
    return (gf_pd_row_speed(rows, row + 1, axis) - gf_pd_row_speed(rows, row, axis)) /
           gf_pd_row_span(rows, row);
}

/* Whether the body is seen to move along the axis in those rows. */
bool gf_pd_rows_move(const gf_pd_rows *rows, size_t first, size_t count, int axis);

/* ---- row_noise.c */

/* Sets `stamped`, and all from `noise` on. */
void gf_pd_measure_noise(gf_pd_rows *rows);

/* Lowers the noise to this, which a model has shown to be enough. */
void gf_pd_bound_noise(gf_pd_rows *rows, double noise);

enum { GF_PD_MOST_SMOOTHING = 32 };

/* A quadratic B-spline: three moving averages of one width. */
typedef struct {
    size_t size;
    double weights[3 * GF_PD_MOST_SMOOTHING];
    double acceleration_noise; /* that it leaves of a unit of noise in the positions */
} gf_pd_filter;

gf_pd_filter gf_pd_filter_of(const gf_pd_rows *rows, int width);

/* ---- row_repeats.c */

/* Where rows were logged faster than physics ran, keeps one for each step, at that step's time. */
void gf_pd_drop_repeats(gf_pd_rows *rows, double likeliest_rate);

#endif
