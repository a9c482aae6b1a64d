#include "pd/fit/motion.h"

#include <stdlib.h>

/* The choices are made on this many rows, and the unknowns are then fitted to all. */
enum {
    WINDOWED_ROWS = 600,
    SEARCHED_ROWS = 1600,
    MOST_ROUNDS = 3,
    FEW_WINDOWS = 8,
    FEW_RIVALS = 4
};

/* A stretch with this many times the windows' variance holds something that they missed. */
#define SPOILT_RATIO 3

#define WELL_ANSWERED 0.6 /* of the target's travel, that falls in free rows */

/* Ratios of two fits' variances. */
#define AS_CLOSE 1.4
#define ALL_BUT_EQUAL 1.02

/* The first search overlooks misses under this share of a lively window's bend. Otherwise the many
 * windows of a dying response, which almost any gains can match, would outvote the few that count.
 */
#define COARSENESS 0.01

static bool search_windows(const gf_pd_fit_problem *problem, gf_pd_motion_fit *fit,
                           gf_pd_fit_segments *chosen)
{
    if (!gf_pd_moving_windows(problem, gf_pd_fit_window(problem), &fit->stretches) ||
        !gf_pd_choose_segments(&fit->stretches, WINDOWED_ROWS, chosen))
        return false;
    if (chosen->count == 0)
        return true;
    gf_pd_fit_problem coarse = *problem;
    coarse.resolution = fmax(problem->resolution, COARSENESS * gf_pd_lively_bend(chosen));

    return gf_pd_search_fit(&coarse, chosen, false, &fit->candidates) &&
           (coarse.resolution < 2 * problem->rows.noise ||
            gf_pd_search_fit(problem, chosen, false, &fit->candidates));
}

static bool opens_the_log(const gf_pd_fit_segments *segments)
{
    for (size_t i = 0; i < segments->count; i++)
        if (segments->items[i].first == 0)
            return true;
    return false;
}

/* One search over the stretches that the best hypothesis so far leaves free. Until that has been
 * fitted to long stretches, its misses along them are no reason to split them. */
static bool search_stretches(const gf_pd_fit_problem *problem, bool first_round,
                             gf_pd_motion_fit *fit, gf_pd_fit_segments *chosen, bool *settled)
{
    gf_pd_hypothesis *best = &fit->candidates.at[0];
    best->choices[GF_PD_FIT_START] = GF_PD_START_MOVING;
    gf_pd_hypothesis before = *best;
    double variance;
    if (!gf_pd_find_stretches(problem, fit, &variance) ||
        !gf_pd_split_stretches(problem, fit, first_round ? GF_NONE : SPOILT_RATIO * variance) ||
        !gf_pd_choose_segments(&fit->stretches, SEARCHED_ROWS, chosen))
        return false;

    *settled = chosen->count == 0;
    if (*settled)
        return true;
    fit->candidates.count = 1;
    if (!gf_pd_search_fit(problem, chosen, opens_the_log(chosen), &fit->candidates) ||
        !gf_pd_score_segments(problem, best, &fit->stretches))
        return false;
    before.choices[GF_PD_FIT_START] = best->choices[GF_PD_FIT_START];
    *settled = same_choices(&before, best);
    for (size_t i = 0; first_round && i < fit->stretches.count; i++)
        *settled &= fit->stretches.items[i].variance <= SPOILT_RATIO * variance;
    return true;
}

/* It is never below what the log can resolve. */
static double pooled_variance(const gf_pd_fit_problem *problem, const gf_pd_fit_segments *segments)
{
    double sum = 0, rows = 0;
    for (size_t i = 0; i < segments->count; i++) {
        sum += segments->items[i].variance * (double)segments->items[i].count;
        rows += (double)segments->items[i].count;
    }
    return fmax(sum / rows, pow(problem->resolution, 2));
}

static void measure_travel(const gf_pd_rows *rows, gf_pd_motion_fit *fit)
{
    double all = 0;
    fit->free_travel = 0;
    for (size_t i = 1; i + 1 < rows->count; i++) {
        double move = 0;
        for (int axis = 0; axis < 3; axis++)
            move += fabs(rows->at[i].sample.target[axis] - rows->at[i - 1].sample.target[axis]);
        all += move;
        if (fit->states[i - 1] == GF_PD_ROW_FREE && fit->states[i + 1] == GF_PD_ROW_FREE)
            fit->free_travel += move;
    }
    fit->answered = all > 0 ? fit->free_travel / all : 1;
}

static bool is_one_step(const gf_pd_rows *rows)
{
    int changes = 0;
    for (size_t i = 1; i < rows->count; i++)
        changes +=
            rows->at[i].sample.target[rows->main] != rows->at[i - 1].sample.target[rows->main];
    return changes <= 1;
}

/* The rows up to the body's last rest. */
static size_t rows_in_motion(const gf_pd_fit_problem *problem, const gf_pd_motion_fit *fit)
{
    size_t count = problem->rows.count;
    while (count > gf_pd_fit_window(problem) && fit->states[count - 1] == GF_PD_ROW_STILL)
        count--;
    return count;
}

/* A single step, or a short and noisy log, has too few telling windows to tell a contact from wrong
 * gains: a fast mode shows only in the first. So it is also fitted whole, from rest, and that fit
 * is taken if it is as close. */
static bool try_whole(const gf_pd_fit_problem *problem, gf_pd_candidates *guesses,
                      gf_pd_motion_fit *fit)
{
    const gf_pd_rows *rows = &problem->rows;
    const bool short_and_noisy = rows->count <= FEW_WINDOWS * gf_pd_fit_window(problem) &&
                                 rows->noise >= 2 * problem->resolution;
    const size_t count = short_and_noisy ? rows->count : rows_in_motion(problem, fit);
    if (count > SEARCHED_ROWS || !(short_and_noisy || is_one_step(rows)))
        return true;
    gf_pd_fit_segments whole = {0};
    for (int i = 0; i < fit->candidates.count && i < FEW_RIVALS; i++)
        add(guesses, fit->candidates.at[i]);
    gf_pd_add_guesses_from_rest(problem, guesses);
    const bool ok = gf_pd_add_segments(problem, 0, count, GF_PD_LONGEST_SEGMENT, &whole) &&
                    gf_pd_search_fit(problem, &whole, true, guesses) &&
                    gf_pd_score_segments(problem, &guesses->at[0], &whole);
    const double so_far = pooled_variance(problem, &fit->stretches);
    if (!ok || !(pooled_variance(problem, &whole) < AS_CLOSE * so_far)) {
        free(whole.items);
        return ok;
    }
    free(fit->stretches.items);
    *fit = (gf_pd_motion_fit){*guesses, .stretches = whole, .states = fit->states};
    for (size_t row = 0; row < count; row++)
        fit->states[row] = GF_PD_ROW_FREE;
    measure_travel(rows, fit);
    return true;
}

/* At its limit a force shows the ratio of the gains, but not their size. */
static bool try_stiffer(const gf_pd_fit_problem *problem, gf_pd_motion_fit *fit,
                        gf_pd_fit_segments *chosen)
{
    const gf_pd_hypothesis doubled = stiffer(fit->candidates.at[0], 2);
    if (!doubled.choices[GF_PD_FIT_LIMITED])
        return true;
    if (!gf_pd_choose_segments(&fit->stretches, SEARCHED_ROWS, chosen))
        return false;
    const double so_far = pooled_variance(problem, chosen);
    if (!gf_pd_score_segments(problem, &doubled, chosen))
        return false;
    fit->stays_at_limit = pooled_variance(problem, chosen) < ALL_BUT_EQUAL * so_far;
    return true;
}

/* A second opinion, which slow drifts and other misses along a stretch do not reach. */
static bool solve_in_windows(const gf_pd_fit_problem *problem, gf_pd_motion_fit *fit,
                             gf_pd_fit_segments *chosen)
{
    gf_pd_fit_segments pieces = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < fit->stretches.count; i++)
        ok = gf_pd_add_segments(problem, fit->stretches.items[i].first,
                                fit->stretches.items[i].count, 2 * gf_pd_fit_window(problem),
                                &pieces);
    fit->in_windows = fit->candidates.at[0];
    ok = ok && gf_pd_choose_segments(&pieces, SEARCHED_ROWS, chosen) &&
         gf_pd_solve_hypothesis(problem, chosen, NULL, &fit->in_windows);
    free(pieces.items);
    return ok;
}

/* From the windows' best candidate to the stretches. It leaves no candidates if the body never
 * moves. */
static bool refine(const gf_pd_fit_problem *problem, gf_pd_motion_fit *fit,
                   gf_pd_fit_segments *chosen)
{
    bool ok = (fit->states = calloc(problem->rows.count, sizeof *fit->states)) != NULL;
    bool settled = chosen->count == 0;
    for (int round = 0; ok && !settled && round < MOST_ROUNDS; round++)
        ok = search_stretches(problem, round == 0, fit, chosen, &settled);
    if (!ok || chosen->count == 0) {
        fit->candidates.count = 0;
        return ok;
    }
    measure_travel(&problem->rows, fit);
    return (chosen->count == fit->stretches.count ||
            gf_pd_rank_candidates(problem, &fit->stretches, &fit->candidates)) &&
           gf_pd_score_segments(problem, &fit->candidates.at[0], &fit->stretches);
}

/* A limit acts just after the target moves. If those rows were taken for contacts, the stretches
 * cannot show it; so the windows are searched again, from what the stretches did show. If they
 * give the choices of `windowed` once more, the rest of the way is known. */
static bool try_limits(const gf_pd_fit_problem *problem, const gf_pd_hypothesis *windowed,
                       gf_pd_motion_fit *fit, gf_pd_fit_segments *chosen)
{
    if (fit->answered >= WELL_ANSWERED)
        return true;
    gf_pd_motion_fit other = {0};
    gf_pd_guesses_with_limits(problem, &fit->candidates.at[0], &other.candidates);
    bool ok = search_windows(problem, &other, chosen);
    gf_pd_hypothesis found = other.candidates.at[0];
    const bool repeats = same_choices(&found, windowed);
    found.choices[GF_PD_FIT_START] = fit->candidates.at[0].choices[GF_PD_FIT_START];
    if (ok && !repeats && !same_choices(&found, &fit->candidates.at[0]))
        ok = refine(problem, &other, chosen);
    const double so_far = pooled_variance(problem, &fit->stretches);
    const bool better = ok && other.answered > fit->answered &&
                        pooled_variance(problem, &other.stretches) < AS_CLOSE * so_far;
    if (better) {
        const gf_pd_motion_fit worse = *fit;
        *fit = other;
        other = worse;
    }
    gf_pd_motion_fit_free(&other);
    return ok;
}

bool gf_pd_fit_motion(gf_pd_fit_problem *problem, gf_pd_motion_fit *fit)
{
    *fit = (gf_pd_motion_fit){0};
    if (problem->rows.axes == 0)
        return (fit->states = calloc(problem->rows.count, sizeof *fit->states)) != NULL;
    gf_pd_fit_segments chosen = {0};
    bool ok = gf_pd_first_guesses(problem, &fit->candidates);
    gf_pd_candidates guesses = fit->candidates;
    ok = ok && search_windows(problem, fit, &chosen);
    const gf_pd_hypothesis windowed = fit->candidates.at[0];
    ok = ok && refine(problem, fit, &chosen);
    if (ok && fit->candidates.count > 0)
        ok = try_limits(problem, &windowed, fit, &chosen) && try_whole(problem, &guesses, fit) &&
             try_stiffer(problem, fit, &chosen) && solve_in_windows(problem, fit, &chosen);
    free(chosen.items);
    return ok;
}

void gf_pd_motion_fit_free(gf_pd_motion_fit *fit)
{
    free(fit->stretches.items);
    free(fit->states);
}
