#include "pd/fit/search.h"
#include "core/parallel.h"

#include <stdlib.h>

enum { MOST_MOVES = 10 };

/* The fall in cost for each observation that the rounding of a log could bring about, by shifting a
 * steady target or a resting body. A steady force explains such a shift best. */
#define ROUNDING_AS_LOAD 0.8
#define ROUNDING_AS_LEAD 0.4
#define ROUNDING_AS_OTHER 0.04

#define LEAST_LAG 0.3        /* of a row */
#define MOST_LAG 3           /* of its usual size; a longer one would explain any steady swing */
#define LEAST_INTEGRAL 0.003 /* of its usual size */

typedef struct {
    const gf_pd_fit_problem *problem;
    const gf_pd_fit_segments *segments;
    const gf_pd_hypothesis *leader;
    gf_pd_candidates *candidates;
} contest;

static void solve_one(void *context, int64_t index, int worker)
{
    (void)worker;
    const contest *all = context;
    gf_pd_hypothesis *hypothesis = &all->candidates->at[index];
    if (!gf_pd_solve_hypothesis(all->problem, all->segments, all->leader, hypothesis))
        hypothesis->observations = -1;
}

static bool solve_all(contest all)
{
    gf_parallel_for(all.candidates->count, all.problem->threads, solve_one, &all);
    for (int i = 0; i < all.candidates->count; i++)
        if (all.candidates->at[i].observations < 0)
            return false;
    return true;
}

static int steady_forces(const gf_pd_hypothesis *hypothesis)
{
    return hypothesis->choices[GF_PD_FIT_SUMS] +
           (hypothesis->choices[GF_PD_FIT_LOAD] == GF_PD_LOAD_UNKNOWN);
}

static int other_additions(const gf_pd_hypothesis *hypothesis)
{
    int count = 0;
    for (int choice = GF_PD_FIT_LIMITED; choice < GF_PD_FIT_CHOICES; choice++)
        count += hypothesis->choices[choice];
    return count;
}

/* The evidence that `a` must bring beyond its price, before what it adds to `b` is believed. It
 * counts only where noise does not drown the rounding, and not for one addition in place of
 * another. */
static double reluctance(const gf_pd_fit_problem *problem, const gf_pd_hypothesis *a,
                         const gf_pd_hypothesis *b)
{
    const double rounding = pow(problem->rows.quantum / problem->rows.noise, 2) / 12;
    const int loads = steady_forces(a) - steady_forces(b),
              others = other_additions(a) - other_additions(b);
    const int leads = (a->choices[GF_PD_FIT_LEAD] != 0) - (b->choices[GF_PD_FIT_LEAD] != 0);
    const double additions =
        loads * others < 0 ? 0 : ROUNDING_AS_LOAD * loads + ROUNDING_AS_OTHER * others;
    /* An integral term sums the rounding of a target, which then does as much as a load. */
    const double as_lead = a->choices[GF_PD_FIT_SUMS] ? ROUNDING_AS_LOAD : ROUNDING_AS_LEAD;
    return rounding * (additions + as_lead * leads) * a->observations;
}

/* A gain that may be 0 explains too much: without kp a body stays on a wall, and an integral term
 * without ki, or a lag of no length, is a free force in every segment. */
static bool is_sound(const gf_pd_fit_problem *problem, const gf_pd_hypothesis *hypothesis)
{
    const bool sums =
        hypothesis->choices[GF_PD_FIT_SUMS] && problem->options.has_integral != GF_YES;
    const double least = fmax(LEAST_INTEGRAL * gf_pd_usual_size(problem, hypothesis, GF_PD_FIT_KI),
                              GF_PD_DEVIATIONS_AT_95 * hypothesis->deviations[GF_PD_FIT_KI]);
    const double lag = fabs(hypothesis->values[GF_PD_FIT_LAG]);
    if (hypothesis->choices[GF_PD_FIT_LAGS] && problem->options.has_lag != GF_YES &&
        (lag < LEAST_LAG * problem->rows.interval ||
         lag > MOST_LAG * gf_pd_usual_size(problem, hypothesis, GF_PD_FIT_LAG)))
        return false;
    const double stiffness = GF_PD_DEVIATIONS_AT_95 * hypothesis->deviations[GF_PD_FIT_KP];
    return hypothesis->values[GF_PD_FIT_KP] > (isinf(stiffness) ? 0 : stiffness) &&
           (!sums || hypothesis->values[GF_PD_FIT_KI] > least);
}

static bool is_better(const gf_pd_fit_problem *problem, const gf_pd_hypothesis *a,
                      const gf_pd_hypothesis *b)
{
    if (is_sound(problem, a) != is_sound(problem, b))
        return is_sound(problem, a);
    const double inflation = (a->cost < b->cost ? a : b)->inflation;
    return gf_pd_evidence_for(problem, a, b) > 0.05 + reluctance(problem, a, b) / inflation;
}

static gf_pd_hypothesis best_of(const gf_pd_fit_problem *problem,
                                const gf_pd_candidates *candidates, gf_pd_hypothesis best)
{
    for (int i = 0; i < candidates->count; i++)
        if (is_better(problem, &candidates->at[i], &best))
            best = candidates->at[i];
    return best;
}

static void keep_rivals(const gf_pd_fit_problem *problem, gf_pd_hypothesis best,
                        gf_pd_candidates *candidates)
{
    int kept = 0;
    for (int i = 0; i < candidates->count && kept < GF_PD_MOST_CANDIDATES - 1; i++) {
        const gf_pd_hypothesis *rival = &candidates->at[i];
        if (is_sound(problem, rival) && !same_choices(rival, &best) &&
            gf_pd_evidence_for(problem, &best, rival) < GF_PD_FIT_DOUBT)
            candidates->at[kept++] = *rival;
    }
    candidates->at[kept] = candidates->at[0];
    candidates->at[0] = best;
    candidates->count = kept + 1;
}

bool gf_pd_rank_candidates(const gf_pd_fit_problem *problem, const gf_pd_fit_segments *segments,
                           gf_pd_candidates *candidates)
{
    gf_pd_hypothesis leader = candidates->at[0];
    candidates->at[0] = candidates->at[--candidates->count];
    if (!gf_pd_solve_hypothesis(problem, segments, NULL, &leader) ||
        !solve_all(
            (contest){problem, segments, is_sound(problem, &leader) ? &leader : NULL, candidates}))
        return false;
    add(candidates, leader);
    keep_rivals(problem, best_of(problem, candidates, leader), candidates);
    return true;
}

bool gf_pd_search_fit(const gf_pd_fit_problem *problem, const gf_pd_fit_segments *segments,
                      bool with_start, gf_pd_candidates *candidates)
{
    if (!gf_pd_rank_candidates(problem, segments, candidates))
        return false;
    gf_pd_hypothesis best = candidates->at[0];
    for (int moves = 0; moves < MOST_MOVES; moves++) {
        const gf_pd_hypothesis leader = best;
        gf_pd_neighbours_of(problem, &leader, with_start, candidates);
        if (!solve_all((contest){problem, segments, &leader, candidates}))
            return false;
        best = best_of(problem, candidates, leader);
        if (same_choices(&best, &leader) && leader.cost - best.cost < GF_PD_FIT_DOUBT)
            break;
    }
    keep_rivals(problem, best, candidates);
    return true;
}
