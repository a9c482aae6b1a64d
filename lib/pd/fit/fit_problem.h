/* The inside of fitting. A hypothesis is a set of choices about how the game works, and numbers
 * for the unknowns that those choices leave. It is scored by replaying the body against the log's
 * targets. */
#ifndef GF_PD_FIT_FIT_PROBLEM_H
#define GF_PD_FIT_FIT_PROBLEM_H

#include "pd/fit/fit.h"
#include "pd/model/body.h"

/* For each, 0 is the plain answer, and any other must earn its place by a clearly better fit. */
typedef enum {
    GF_PD_FIT_QUEUE,      /* a gf_pd_fit_queue */
    GF_PD_FIT_LIMITED,    /* the force reaches a limit */
    GF_PD_FIT_LOAD,       /* a gf_pd_fit_load */
    GF_PD_FIT_LEAD,       /* a gf_pd_fit_lead */
    GF_PD_FIT_STAMPED,    /* frames are as long as their time stamps say, rather than all alike */
    GF_PD_FIT_SPARSE,     /* the other number of frames to a row */
    GF_PD_FIT_DERIVATIVE, /* the other kind of derivative */
    GF_PD_FIT_MOVING,     /* the starting speed is neither the logged one nor 0 */
    GF_PD_FIT_SUMS,       /* there is an integral term */
    GF_PD_FIT_CHOICES
} gf_pd_fit_choice;

/* What the delay line holds when the log starts. */
typedef enum { GF_PD_QUEUE_EMPTY, GF_PD_QUEUE_WEIGHT, GF_PD_QUEUE_UNKNOWN } gf_pd_fit_queue;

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

/* The unknowns. From the start on there are three of each, one for every axis. */
enum {
    GF_PD_FIT_KP,
    GF_PD_FIT_KD,
    GF_PD_FIT_KI,
    GF_PD_FIT_LIMIT,
    GF_PD_FIT_START,
    GF_PD_FIT_SPEED = GF_PD_FIT_START + 3,
    GF_PD_FIT_HELD = GF_PD_FIT_SPEED + 3,
    GF_PD_FIT_PUSH = GF_PD_FIT_HELD + 3,
    GF_PD_FIT_SUM = GF_PD_FIT_PUSH + 3,
    GF_PD_FIT_TARGET = GF_PD_FIT_SUM + 3,
    GF_PD_FIT_UNKNOWNS = GF_PD_FIT_TARGET + 3
};

typedef struct {
    double t, length; /* until the next row, by the stamps */
    int frames;       /* the same in usual intervals: more than 1 where rows were lost */
    gf_vec3 position, target, force;
} gf_pd_fit_row;

typedef struct {
    const gf_pd_log *log;
    gf_pd_loop_kind loop;
    gf_pd_model model;    /* straightened, so that angles are lengths in radians */
    double display_scale; /* the log's units in one of the model's */

    gf_pd_fit_row *rows;
    size_t count;
    gf_pd_axis main;
    bool moves[3];
    int axes; /* how many move */
    double range, spread;
    gf_vec3 first_velocity;

    double interval; /* the usual one between rows */
    bool uneven;     /* the stamps depart from it */
    bool target_moves;
    int frames_per_row[2]; /* by the choice GF_PD_FIT_SPARSE */
} gf_pd_fit_problem;

typedef struct {
    int delay;
    int choices[GF_PD_FIT_CHOICES];
    double values[GF_PD_FIT_UNKNOWNS];
    /* A guided replay is pulled toward the log after every row. That makes its errors nearly linear
     * in the gains, so it finds them from afar; and it can follow a loop that is unstable. */
    bool guided;
    double variance, correlation; /* of the residuals, and of each with the next */
    double deviations[GF_PD_FIT_LIMIT + 1];
} gf_pd_hypothesis;

/* ---- fit_problem.c. The rows live in `arena`. */

bool gf_pd_fit_problem_init(const gf_pd_log *log, const gf_pd_config *config,
                            const gf_pd_fit_options *options, const gf_run *run, gf_arena *arena,
                            gf_pd_fit_problem *problem, gf_error *error);

/* ---- fit_replay.c */

/* The model that a hypothesis stands for. */
gf_pd_model gf_pd_model_of_hypothesis(const gf_pd_fit_problem *problem,
                                      const gf_pd_hypothesis *hypothesis);

/* Receives a row's residual (the log minus the model), and the force that then acts. */
typedef void gf_pd_replay_observer(void *context, size_t row, gf_vec3 residual, gf_vec3 force);
void gf_pd_replay(const gf_pd_fit_problem *problem, const gf_pd_hypothesis *hypothesis,
                  gf_pd_replay_observer *observe, void *context);

/* ---- fit_solve.c */

/* Below this share of the log's range, the engine's own rounding decides a residual. */
#define GF_PD_LEAST_RESIDUAL 2e-6

/* Sets the variance and the correlation. */
void gf_pd_score_hypothesis(const gf_pd_fit_problem *problem, gf_pd_hypothesis *hypothesis);

/* Moves the unknowns to the nearest best fit, and scores it. False if memory ran out. */
bool gf_pd_solve_hypothesis(const gf_pd_fit_problem *problem, gf_pd_hypothesis *hypothesis);

/* The penalised log-likelihood ratio of `a` against `b`, doubled, for Gaussian residuals. The
 * sample size is the AR(1) effective one, and each unknown or choice costs a fixed penalty. */
double gf_pd_evidence_for(const gf_pd_fit_problem *problem, const gf_pd_hypothesis *a,
                          const gf_pd_hypothesis *b);

#define GF_PD_DEVIATIONS_AT_95 1.96

/* A hypothesis that is beaten by less than this cannot be ruled out. */
#define GF_PD_FIT_DOUBT 6

/* ---- fit_search.c */

typedef struct {
    gf_pd_hypothesis best;
    int least_delay, most_delay;         /* of those that fit about as well */
    gf_interval gains[GF_PD_FIT_KD + 1]; /* what their 95 % intervals cover between them */
} gf_pd_fit_outcome;

bool gf_pd_search_fit(const gf_pd_fit_problem *problem, const gf_run *run,
                      gf_pd_fit_outcome *outcome);

#endif
