/* The search among hypotheses: a start from one-step regression, and then stepwise selection. */
#ifndef GF_PD_FIT_SEARCH_H
#define GF_PD_FIT_SEARCH_H

#include "pd/fit/candidates.h"
#include "pd/fit/shooting.h"

/* First guesses, by robust regression. It sets the problem's plateaus, and lowers the rows' noise
 * if they prove to have less. False if memory ran out. */
bool gf_pd_first_guesses(gf_pd_fit_problem *problem, gf_pd_candidates *guesses);

/* Those that differ from a solved hypothesis by one choice, or by a few that can stand in for each
 * other. How the log opens is in question only `with_start`. */
void gf_pd_neighbours_of(const gf_pd_fit_problem *problem, const gf_pd_hypothesis *hypothesis,
                         bool with_start, gf_pd_candidates *neighbours);

/* The hypothesis, and its twin with a lag and an integral term swapped, under each kind of limit.
 */
void gf_pd_guesses_with_limits(const gf_pd_fit_problem *problem, const gf_pd_hypothesis *hypothesis,
                               gf_pd_candidates *guesses);

/* Solves the candidates, and moves from the best of them to a better neighbour for as long as there
 * is one. It leaves those that cannot be ruled out, the best first. False if memory ran out. */
bool gf_pd_search_fit(const gf_pd_fit_problem *problem, const gf_pd_fit_segments *segments,
                      bool with_start, gf_pd_candidates *candidates);

/* The same, without looking at any neighbours. */
bool gf_pd_rank_candidates(const gf_pd_fit_problem *problem, const gf_pd_fit_segments *segments,
                           gf_pd_candidates *candidates);

/* The hypothesis with a start from rest, and the force of the body's first move as its limit. */
gf_pd_hypothesis gf_pd_limited_from_rest(const gf_pd_fit_problem *problem, gf_pd_hypothesis from);

/* Adds each guess again for a log that starts at rest, and others that only such a log suggests. */
void gf_pd_add_guesses_from_rest(const gf_pd_fit_problem *problem, gf_pd_candidates *guesses);

#endif
