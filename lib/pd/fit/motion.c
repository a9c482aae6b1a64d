#include "pd/fit/motion.h"

#include <stdlib.h>

/* The choices are made on this many rows, and the unknowns are then fitted to all. */
enum { WINDOWED_ROWS = 600, SEARCHED_ROWS = 1600, MOST_ROUNDS = 3, FEW_WINDOWS = 8 };

/* A stretch with this many times the windows' variance holds something that they missed. */
#define SPOILT_RATIO 3
#define AS_CLOSE 1.4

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
    *settled = memcmp(before.choices, best->choices, sizeof before.choices) == 0;
    for (size_t i = 0; first_round && i < fit->stretches.count; i++)
        *settled &= fit->stretches.items[i].variance <= SPOILT_RATIO * variance;
    return true;
}

static double pooled_variance(const gf_pd_fit_segments *segments)
{
    double sum = 0, rows = 0;
    for (size_t i = 0; i < segments->count; i++) {
        sum += segments->items[i].variance * (double)segments->items[i].count;
        rows += (double)segments->items[i].count;
    }
    return sum / rows;
}

/* A short and noisy log has too few windows to tell a contact from wrong gains. So it is also
 * fitted whole, and that fit is taken if it is as close. */
static bool try_whole(const gf_pd_fit_problem *problem, gf_pd_candidates *guesses,
                      gf_pd_motion_fit *fit)
{
    const gf_pd_rows *rows = &problem->rows;
    if (rows->count > FEW_WINDOWS * gf_pd_fit_window(problem) ||
        rows->count > GF_PD_LONGEST_SEGMENT || rows->noise < 2 * problem->resolution)
        return true;
    gf_pd_fit_segments whole = {0};
    add(guesses, fit->candidates.at[0]);
    const bool ok = gf_pd_add_segments(problem, 0, rows->count, rows->count, &whole) &&
                    gf_pd_search_fit(problem, &whole, true, guesses) &&
                    gf_pd_score_segments(problem, &guesses->at[0], &whole);
    if (!ok || !(pooled_variance(&whole) < AS_CLOSE * pooled_variance(&fit->stretches))) {
        free(whole.items);
        return ok;
    }
    free(fit->stretches.items);
    *fit = (gf_pd_motion_fit){*guesses, .stretches = whole, .states = fit->states};
    for (size_t row = 0; row < rows->count; row++)
        fit->states[row] = GF_PD_ROW_FREE;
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

bool gf_pd_fit_motion(gf_pd_fit_problem *problem, gf_pd_motion_fit *fit)
{
    *fit = (gf_pd_motion_fit){.states = calloc(problem->rows.count, sizeof *fit->states)};
    gf_pd_fit_segments chosen = {0};
    if (!fit->states || problem->rows.axes == 0)
        return fit->states != NULL;
    bool ok = gf_pd_first_guesses(problem, &fit->candidates);
    gf_pd_candidates guesses = fit->candidates;
    ok = ok && search_windows(problem, fit, &chosen);
    bool settled = chosen.count == 0;
    for (int round = 0; ok && !settled && round < MOST_ROUNDS; round++)
        ok = search_stretches(problem, round == 0, fit, &chosen, &settled);
    if (chosen.count == 0)
        fit->candidates.count = 0;
    else
        ok = ok &&
             (chosen.count == fit->stretches.count ||
              gf_pd_rank_candidates(problem, &fit->stretches, &fit->candidates)) &&
             gf_pd_score_segments(problem, &fit->candidates.at[0], &fit->stretches) &&
             try_whole(problem, &guesses, fit) && solve_in_windows(problem, fit, &chosen);
    free(chosen.items);
    return ok;
}

void gf_pd_motion_fit_free(gf_pd_motion_fit *fit)
{
    free(fit->stretches.items);
    free(fit->states);
}
