/* Cutting a log into windows, and into the stretches in which the controller acts alone. */
#include "pd/fit/motion.h"

#include <gsl/gsl_statistics_double.h>
#include <stdlib.h>

enum { MOST_SPLITS = 5, SHORTEST_HALF = 6 };

/* The windows' usual variance is taken at this quantile, so that most of them may be spoilt. One is
 * spoilt if it has several times that, and more than a trace of its own bend. */
#define USUAL_QUANTILE 0.3
#define SPOILT_RATIO 4
#define TRACE 1e-5

#define MOST_AMPLIFICATION 30

static double bend_of(const gf_pd_rows *rows, size_t first, size_t count)
{
    const double n = (double)count;
    double squares = 0;
    for (int axis = 0; axis < 3; axis++) {
        double sum = 0, moment = 0;
        for (size_t i = 0; rows->moves[axis] && i < count; i++) {
            const double x =
                rows->at[first + i].sample.position[axis] - rows->at[first].sample.position[axis];
            sum += x;
            moment += x * ((double)i - (n - 1) / 2);
            squares += x * x;
        }
        squares -= sum * sum / n + moment * moment * 12 / (n * (n * n - 1));
    }
    return fmax(0, squares) / (n * rows->axes);
}

bool gf_pd_add_segments(const gf_pd_fit_problem *problem, size_t first, size_t count,
                        size_t longest, gf_pd_fit_segments *segments)
{
    const size_t pieces = (count + longest - 1) / longest;
    for (size_t i = 0; i < pieces; i++) {
        const size_t from = first + count * i / pieces,
                     length = first + count * (i + 1) / pieces - from;
        if (!GF_PUSH(segments,
                     (gf_pd_fit_segment){from, length, bend_of(&problem->rows, from, length)}))
            return false;
    }
    return true;
}

static bool moves_in(const gf_pd_rows *rows, const gf_pd_fit_segment *segment)
{
    for (int axis = 0; axis < 3; axis++)
        if (rows->moves[axis] && gf_pd_rows_move(rows, segment->first, segment->count, axis))
            return true;
    return false;
}

/* The last window ends with the log. */
static bool all_windows(const gf_pd_fit_problem *problem, size_t stride,
                        gf_pd_fit_segments *windows)
{
    const size_t length = gf_pd_fit_window(problem), last = problem->rows.count - length;
    windows->count = 0;
    for (size_t first = 0; first < last + stride; first += stride)
        if (!gf_pd_add_segments(problem, gf_min_size(first, last), length, length, windows))
            return false;
    return true;
}

bool gf_pd_moving_windows(const gf_pd_fit_problem *problem, size_t stride,
                          gf_pd_fit_segments *windows)
{
    if (!all_windows(problem, stride, windows))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < windows->count; i++)
        if (moves_in(&problem->rows, &windows->items[i]))
            windows->items[kept++] = windows->items[i];
    windows->count = kept;
    return true;
}

static bool usual_variance(const gf_pd_fit_problem *problem, const gf_pd_fit_segments *windows,
                           double *variance)
{
    double *variances = calloc(windows->count, sizeof *variances);
    if (!variances)
        return false;
    size_t count = 0;
    for (size_t i = 0; i < windows->count; i++)
        if (moves_in(&problem->rows, &windows->items[i]))
            variances[count++] = windows->items[i].variance;
    *variance = fmax(pow(problem->resolution, 2),
                     gsl_stats_select(variances, 1, count > 0 ? count : 1,
                                      (size_t)(USUAL_QUANTILE * (double)count)));
    free(variances);
    return true;
}

/* A window speaks for its middle half, since a fit bends to what happens near its ends. A row is
 * free if any window says so. */
static void judge_rows(const gf_pd_fit_problem *problem, const gf_pd_fit_segments *windows,
                       double variance, gf_pd_motion_fit *fit)
{
    const size_t count = problem->rows.count;
    double moving = 0, spoilt = 0;
    for (size_t row = 0; row < count; row++)
        fit->states[row] = GF_PD_ROW_EXCLUDED;
    for (const gf_pd_fit_segment *window = windows->items; window < windows->items + windows->count;
         window++) {
        const bool moves = moves_in(&problem->rows, window),
                   bad = window->variance > fmax(SPOILT_RATIO * variance, TRACE * window->bend);
        moving += moves;
        spoilt += moves && bad;
        const size_t margin = window->count / 4, end = window->first + window->count;
        for (size_t row = window->first > 0 ? window->first + margin : 0;
             !bad && row < (end < count ? end - margin : end); row++)
            if (fit->states[row] != GF_PD_ROW_FREE)
                fit->states[row] = moves ? GF_PD_ROW_FREE : GF_PD_ROW_STILL;
    }
    fit->excluded_motion = spoilt / moving;
}

/* Noise hides the end of a move, and the rests on either side pin down its start and its sag. Where
 * rounding is the only noise, a rest would merely repeat one error. */
static void take_in_rests(const gf_pd_fit_problem *problem, gf_pd_row_state *states)
{
    const size_t count = problem->rows.count, reach = 2 * gf_pd_fit_window(problem);
    if (problem->rows.noise < 2 * problem->resolution)
        return;
    for (int backward = 0; backward < 2; backward++) {
        for (size_t i = 0, left = 0; i < count; i++) {
            gf_pd_row_state *state = &states[backward ? count - 1 - i : i];
            if (*state != GF_PD_ROW_STILL) {
                left = *state == GF_PD_ROW_FREE ? reach : 0;
            } else if (left > 0) {
                *state = GF_PD_ROW_FREE;
                left--;
            }
        }
    }
}

bool gf_pd_find_stretches(const gf_pd_fit_problem *problem, gf_pd_motion_fit *fit, double *variance)
{
    const size_t count = problem->rows.count, length = gf_pd_fit_window(problem);
    gf_pd_fit_segments windows = {0};
    bool ok = all_windows(problem, length / 4, &windows) &&
              gf_pd_score_segments(problem, &fit->candidates.at[0], &windows) &&
              usual_variance(problem, &windows, variance);
    if (ok) {
        judge_rows(problem, &windows, *variance, fit);
        take_in_rests(problem, fit->states);
    }
    free(windows.items);
    fit->stretches.count = 0;
    for (size_t first = 0, end; ok && first < count; first = end) {
        for (end = first; end < count && fit->states[end] == fit->states[first];)
            end++;
        if (fit->states[first] == GF_PD_ROW_FREE && end - first >= SHORTEST_HALF)
            ok = gf_pd_add_segments(problem, first, end - first, GF_PD_LONGEST_SEGMENT,
                                    &fit->stretches);
    }
    return ok;
}

static bool add_halves(const gf_pd_fit_problem *problem, const gf_pd_hypothesis *best,
                       const gf_pd_fit_segment *whole, gf_pd_fit_segments *pieces)
{
    return gf_pd_add_segments(problem, whole->first, whole->count, (whole->count + 1) / 2,
                              pieces) &&
           gf_pd_score_segments(problem, best,
                                &(gf_pd_fit_segments){pieces->items + pieces->count - 2, 2});
}

bool gf_pd_split_stretches(const gf_pd_fit_problem *problem, gf_pd_motion_fit *fit,
                           double most_variance)
{
    const size_t window = gf_pd_fit_window(problem);
    const gf_pd_hypothesis *best = &fit->candidates.at[0];
    if (!gf_pd_score_segments(problem, best, &fit->stretches))
        return false;
    for (int round = 0; round < MOST_SPLITS; round++) {
        gf_pd_fit_segments pieces = {0};
        bool ok = true;
        for (size_t i = 0; ok && i < fit->stretches.count; i++) {
            const gf_pd_fit_segment *whole = &fit->stretches.items[i];
            const bool unstable =
                whole->amplification > MOST_AMPLIFICATION && whole->count / 2 >= SHORTEST_HALF;
            const bool spoilt = whole->variance > fmax(most_variance, TRACE / 100 * whole->bend) &&
                                whole->count >= 2 * window;
            ok = unstable || spoilt ? add_halves(problem, best, whole, &pieces)
                                    : GF_PUSH(&pieces, *whole);
        }
        const bool done = pieces.count == fit->stretches.count;
        free(fit->stretches.items);
        fit->stretches = pieces;
        if (!ok || done)
            return ok;
    }
    return true;
}

static int by_bend(const void *a, const void *b)
{
    const gf_pd_fit_segment *x = a, *y = b;
    return x->bend != y->bend ? (x->bend < y->bend ? 1 : -1) : (x->first > y->first ? 1 : -1);
}

double gf_pd_lively_bend(gf_pd_fit_segments *segments)
{
    qsort(segments->items, segments->count, sizeof *segments->items, by_bend);
    return sqrt(segments->items[segments->count / 10].bend);
}

bool gf_pd_choose_segments(const gf_pd_fit_segments *all, size_t most_rows,
                           gf_pd_fit_segments *chosen)
{
    size_t rows = 0;
    chosen->count = 0;
    for (size_t i = 0; i < all->count; i++) {
        rows += all->items[i].count;
        if (!GF_PUSH(chosen, all->items[i]))
            return false;
    }
    if (rows <= most_rows)
        return true;
    /* Ranks that rise as a square: dense among the liveliest, and sparse among the rest. */
    qsort(chosen->items, chosen->count, sizeof *chosen->items, by_bend);
    const size_t wanted = 1 + all->count * most_rows / rows, spare = all->count - wanted;
    for (size_t i = 0; i < wanted; i++)
        chosen->items[i] = chosen->items[i + spare * i * i / (wanted * wanted)];
    chosen->count = wanted;
    return true;
}
