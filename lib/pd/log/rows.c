#include "pd/log/rows.h"
#include "core/math/stats.h"

#include <stdlib.h>

enum { BLOCKS = 20, BLOCK = GF_PD_MOST_ROWS / BLOCKS, MOST_DECIMALS = 7 };

/* An axis is modelled if it moves by this share of the main one. */
#define LEAST_MOVE 0.02

/* The first row of the stretch with the most movement, and that movement early in it. */
static int64_t liveliest_stretch(const gf_pd_log *log)
{
    double ranges[BLOCKS] = {0}, most = -1;
    int64_t best = 0;
    for (int64_t block = 0; log->count > GF_PD_MOST_ROWS && block * BLOCK < log->count; block++) {
        gf_moments seen = {0};
        for (int64_t i = block * BLOCK; i < (block + 1) * BLOCK && i < log->count; i++)
            gf_moments_add(&seen, gf_pd_log_at(log, i)->position[log->main]);
        ranges[block % BLOCKS] = seen.greatest - seen.least;

        const int64_t first = block + 1 - BLOCKS;
        double movement = 0;
        for (int i = 0; first >= 0 && i < BLOCKS; i++)
            movement += ranges[(first + i) % BLOCKS] * (2 * BLOCKS - i);
        if (movement > most && first >= 0) {
            most = movement;
            best = first * BLOCK;
        }
    }
    return best + GF_PD_MOST_ROWS <= log->count || best == 0 ? best : log->count - GF_PD_MOST_ROWS;
}

static double quantum_of(const gf_pd_log *log, int64_t first, size_t count)
{
    double per_unit = 1;
    for (size_t i = 0; i < count; i++) {
        const double x = gf_pd_log_at(log, first + (int64_t)i)->position[log->main];
        while (fabs(x * per_unit - round(x * per_unit)) > 1e-3) {
            per_unit *= 10;
            if (per_unit > pow(10, MOST_DECIMALS))
                return 0;
        }
    }
    return 1 / per_unit;
}

static void take_rows(const gf_pd_log *log, int64_t first, gf_pd_row_layout layout,
                      gf_pd_rows *rows)
{
    const gf_pd_sample last = *gf_pd_log_at(log, first + (int64_t)rows->count - 1);
    const bool turns = log->angles && log->axes == 3;
    for (size_t i = 0; i < rows->count; i++) {
        const gf_pd_sample *from = gf_pd_log_at(log, first + (int64_t)i);
        gf_pd_sample *to = &rows->at[i].sample;
        to->t = from->t;
        for (int column = 0; column < log->axes; column++) {
            const int axis = log->axes == 1 ? rows->main : column;
            const bool known = log->has_target && (!log->target_along_main || axis == rows->main);
            if (i == 0 && !turns)
                rows->origin[axis] = from->position[column] / layout.scale;
            to->position[axis] = from->position[column] / layout.scale - rows->origin[axis];
            to->target[axis] =
                (known ? from->target : last.position)[column] / layout.scale - rows->origin[axis];
            to->velocity[axis] = from->velocity[column] / layout.scale;
            to->output[axis] = from->output[column];
            rows->target_moves |= to->target[axis] != rows->at[0].sample.target[axis];
        }
    }
}

static double range_of(const gf_pd_rows *rows, size_t first, size_t count, int axis)
{
    double low = GF_NONE, high = -GF_NONE;
    for (const gf_pd_row *row = rows->at + first; row < rows->at + first + count; row++) {
        const double x = row->sample.position[axis];
        low = x < low ? x : low;
        high = x > high ? x : high;
    }
    return high - low;
}

bool gf_pd_rows_move(const gf_pd_rows *rows, size_t first, size_t count, int axis)
{
    return range_of(rows, first, count, axis) > rows->stillness;
}

static double move_in(const gf_pd_rows *rows, size_t row)
{
    return rows->at[row + 1].sample.position[rows->main] -
           rows->at[row].sample.position[rows->main];
}

/* A wall clock stamps fixed steps unevenly, as frames happen to run them. Across its long gaps the
 * body moves no further than across the others, as it would if rows had been lost. */
static bool gaps_are_single_steps(const gf_pd_rows *rows)
{
    double if_single = 0, if_lost = 0;
    for (size_t i = 1; i + 2 < rows->count; i++) {
        const gf_pd_row *row = &rows->at[i];
        if (row->frames == 1 || row->frames == GF_PD_MOST_FRAMES_PER_ROW)
            continue;
        const double move = move_in(rows, i), before = move_in(rows, i - 1),
                     after = move_in(rows, i + 1);
        if_single += fabs(move - (before + after) / 2);
        if_lost += fabs(move - row->frames * (before / row[-1].frames + after / row[1].frames) / 2);
    }
    return if_single < if_lost / 3;
}

/* Stamps are rounded, and rows get lost, so the usual interval is the whole time over the whole
 * count. */
static bool measure_clock(gf_pd_rows *rows, gf_error *error)
{
    gf_pd_row *at = rows->at;
    const size_t gaps = rows->count - 1;
    double *lengths = malloc(gaps * sizeof *lengths);
    if (!lengths)
        return gf_fail_memory(error);
    for (size_t i = 0; i < gaps; i++)
        lengths[i] = at[i].length = at[i + 1].sample.t - at[i].sample.t;
    const double mean = (at[gaps].sample.t - at[0].sample.t) / (double)gaps,
                 median = gf_median(lengths, gaps);
    free(lengths);
    for (size_t i = 0; i < gaps; i++) {
        const double ratio = at[i].length / median;
        at[i].frames = at[i].length < 1.5 * mean && mean > 1.1 * median && ratio < 2.5
                           ? 1
                           : (int)gf_clamp(round(ratio - 0.05), 1, GF_PD_MOST_FRAMES_PER_ROW);
    }
    const bool single = gaps_are_single_steps(rows);
    double frames = 0, time = 0;
    for (size_t i = 0; i < gaps; i++) {
        if (at[i].frames < GF_PD_MOST_FRAMES_PER_ROW) { /* a longer gap is a pause */
            at[i].frames = single ? 1 : at[i].frames;
            frames += at[i].frames;
            time += at[i].length;
        }
    }
    const double rate = frames / time;
    rows->interval = 1 / (fabs(rate - round(rate)) < 1e-3 * rate ? round(rate) : rate);
    for (size_t i = 0; i < gaps; i++)
        rows->uneven |= fabs(at[i].length / (at[i].frames * rows->interval) - 1) > 1e-5;
    at[gaps].length = rows->interval;
    at[gaps].frames = 1;
    return true;
}

static void integrate(gf_pd_rows *rows)
{
    for (size_t i = 0; i < rows->count; i++) {
        gf_pd_row *row = &rows->at[i];
        const double span = gf_pd_row_span(rows, i);
        for (int axis = 0; axis < 3; axis++) {
            row->position_sum[axis] =
                (i > 0 ? row[-1].position_sum[axis] : 0) + row->sample.position[axis] * span;
            row->target_sum[axis] =
                (i > 0 ? row[-1].target_sum[axis] : 0) + row->sample.target[axis] * span;
        }
    }
}

bool gf_pd_rows_of(const gf_pd_log *log, gf_pd_row_layout layout, gf_pd_rows *rows, gf_error *error)
{
    *rows = (gf_pd_rows){.count = gf_min_size((size_t)log->count, GF_PD_MOST_ROWS),
                         .main = log->axes == 1 ? (int)layout.axis : log->main};
    if (!(rows->at = calloc(rows->count, sizeof *rows->at)))
        return gf_fail_memory(error);
    const int64_t first = liveliest_stretch(log);
    take_rows(log, first, layout, rows);
    rows->quantum = quantum_of(log, first, rows->count) / layout.scale;
    rows->range = range_of(rows, 0, rows->count, rows->main);
    for (int axis = 0; axis < 3; axis++) {
        rows->moves[axis] = range_of(rows, 0, rows->count, axis) > LEAST_MOVE * rows->range;
        rows->axes += rows->moves[axis];
    }
    gf_pd_drop_repeats(rows, layout.physics_rate);
    if (!gf_pd_log_check(log, error) || !measure_clock(rows, error))
        return false;
    gf_pd_measure_noise(rows);
    integrate(rows);
    return true;
}
