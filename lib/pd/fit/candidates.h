/* Lists of hypotheses, and the small changes by which one is made from another. */
#ifndef GF_PD_FIT_CANDIDATES_H
#define GF_PD_FIT_CANDIDATES_H

#include "pd/fit/hypothesis.h"

enum { GF_PD_MOST_CANDIDATES = 80 };

typedef struct {
    int count;
    gf_pd_hypothesis at[GF_PD_MOST_CANDIDATES];
} gf_pd_candidates;

static inline void add(gf_pd_candidates *list, gf_pd_hypothesis hypothesis)
{
    if (list->count < GF_PD_MOST_CANDIDATES)
        list->at[list->count++] = hypothesis;
}

static inline gf_pd_hypothesis with(gf_pd_hypothesis hypothesis, gf_pd_fit_choice choice, int value)
{
    hypothesis.choices[choice] = value;
    return hypothesis;
}

/* With the choice that brings this unknown, and a value for it to start from. */
static inline gf_pd_hypothesis with_unknown(gf_pd_hypothesis hypothesis, int unknown, double value)
{
    hypothesis.choices[GF_PD_FIT_SUMS + unknown - GF_PD_FIT_KI] = 1;
    hypothesis.values[unknown] = value;
    return hypothesis;
}

static inline gf_pd_hypothesis stiffer(gf_pd_hypothesis hypothesis, double factor)
{
    hypothesis.values[GF_PD_FIT_KP] *= factor;
    hypothesis.values[GF_PD_FIT_KD] *= factor;
    return hypothesis;
}

static inline bool same_choices(const gf_pd_hypothesis *a, const gf_pd_hypothesis *b)
{
    return memcmp(a->choices, b->choices, sizeof a->choices) == 0;
}

static inline int possible_delay(const gf_pd_fit_problem *problem, double frames)
{
    return (int)gf_clamp(round(frames), problem->least_delay, problem->most_delay);
}

/* Whether a body at rest could have its weight in a delay line, a lag or an integral. */
static inline bool may_hold_weight(const gf_pd_fit_problem *problem,
                                   const gf_pd_hypothesis *hypothesis)
{
    const int *choices = hypothesis->choices;
    return choices[GF_PD_FIT_DELAY] > 0 || choices[GF_PD_FIT_LAGS] || choices[GF_PD_FIT_SUMS] ||
           problem->model.config.actuator_lag > 0;
}

static inline bool load_is_open(const gf_pd_fit_problem *problem)
{
    return !problem->options.trust_config && problem->log->has_target;
}

#endif
