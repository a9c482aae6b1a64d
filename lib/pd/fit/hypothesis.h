/* A hypothesis is a set of choices about how the game works, and numbers for the unknowns that
 * those choices leave. */
#ifndef GF_PD_FIT_HYPOTHESIS_H
#define GF_PD_FIT_HYPOTHESIS_H

#include "pd/fit/problem.h"

/* For each, 0 is the plain answer, and any other must earn its place by a clearly better fit. */
typedef enum {
    GF_PD_FIT_DELAY,      /* in frames */
    GF_PD_FIT_START,      /* a gf_pd_fit_start */
    GF_PD_FIT_LOAD,       /* a gf_pd_fit_load */
    GF_PD_FIT_LEAD,       /* a gf_pd_fit_lead */
    GF_PD_FIT_STAMPED,    /* frames are as long as their time stamps say, rather than all alike */
    GF_PD_FIT_SPARSE,     /* the other number of frames to a row */
    GF_PD_FIT_DERIVATIVE, /* the other kind of derivative */
    GF_PD_FIT_SUMS,       /* there is an integral term */
    GF_PD_FIT_LIMITED,    /* the force reaches a limit */
    GF_PD_FIT_FLOORED,    /* or a least value */
    GF_PD_FIT_LAGS,
    GF_PD_FIT_SUM_LIMITED,
    GF_PD_FIT_CHOICES
} gf_pd_fit_choice;

/* How the log opens: at rest with nothing yet in the delay line or the integral, at rest with the
 * weight in them, or anyhow. */
typedef enum { GF_PD_START_IDLE, GF_PD_START_HOVERING, GF_PD_START_MOVING } gf_pd_fit_start;

/* How far ahead of its row a logged target acts. */
typedef enum {
    GF_PD_LEAD_NONE,    /* the row was logged before the step */
    GF_PD_LEAD_ONE_ROW, /* it was logged after the step */
    GF_PD_LEAD_DELAY    /* the target is not delayed */
} gf_pd_fit_lead;

typedef enum {
    GF_PD_LOAD_AS_GIVEN,
    GF_PD_LOAD_NONE,
    GF_PD_LOAD_FEEDFORWARD,
    GF_PD_LOAD_OTHER_UP,
    GF_PD_LOAD_UNKNOWN
} gf_pd_fit_load;

/* The unknowns. From KI to SUM_LIMIT they go with the choices from SUMS on, in the same order. Of
 * the last two there are three each, one for every axis. */
enum {
    GF_PD_FIT_KP,
    GF_PD_FIT_KD,
    GF_PD_FIT_KI,
    GF_PD_FIT_LIMIT,
    GF_PD_FIT_FORCE_MIN,
    GF_PD_FIT_LAG,
    GF_PD_FIT_SUM_LIMIT,
    GF_PD_FIT_PUSH,
    GF_PD_FIT_TARGET = GF_PD_FIT_PUSH + 3,
    GF_PD_FIT_UNKNOWNS = GF_PD_FIT_TARGET + 3
};

/* What the controller did in a replay. */
typedef struct {
    double peak_force, least_lift, peak_sum;
} gf_pd_fit_efforts;

typedef struct {
    int choices[GF_PD_FIT_CHOICES];
    double values[GF_PD_FIT_UNKNOWNS];

    /* From its last solution. */
    double deviations[GF_PD_FIT_UNKNOWNS];
    double cost;         /* -2 log likelihood, were the residuals independent */
    double observations; /* how many residuals there are */
    double inflation;    /* and how many of them are worth one independent one */
    int segment_unknowns;
    gf_pd_fit_efforts efforts;
} gf_pd_hypothesis;

gf_pd_model gf_pd_model_of_hypothesis(const gf_pd_fit_problem *problem,
                                      const gf_pd_hypothesis *hypothesis);

bool gf_pd_is_unknown(const gf_pd_fit_problem *problem, const gf_pd_hypothesis *hypothesis,
                      int unknown);

/* The natural frequency in rad/s, kept to what the log could show. */
double gf_pd_pace_of(const gf_pd_fit_problem *problem, const gf_pd_hypothesis *hypothesis);

/* A change in an unknown that would change the motion altogether. */
double gf_pd_usual_size(const gf_pd_fit_problem *problem, const gf_pd_hypothesis *hypothesis,
                        int unknown);

/* The config's gains for a controller that gives these accelerations in every `step`. */
gf_pd_gains gf_pd_gains_for(const gf_pd_fit_problem *problem, gf_pd_gains felt, double step);

/* Twice the log of the odds on `a` against `b`, once both are solved on the same segments: the
 * likelihood ratio, less a price for each choice and unknown. */
double gf_pd_evidence_for(const gf_pd_fit_problem *problem, const gf_pd_hypothesis *a,
                          const gf_pd_hypothesis *b);

/* A hypothesis that is beaten by less than this cannot be ruled out. */
#define GF_PD_FIT_DOUBT 6

#define GF_PD_DEVIATIONS_AT_95 1.96

#endif
