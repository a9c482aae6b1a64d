/* The inside of tuning, a constrained minimax problem: its cases, constraints and candidates. */
#ifndef GF_PD_TUNE_TUNE_PROBLEM_H
#define GF_PD_TUNE_TUNE_PROBLEM_H

#include "pd/tune/tune.h"

typedef enum {
    GF_PD_NO_CHATTER,
    GF_PD_MOST_OVERSHOOT,
    GF_PD_LEAST_BOUNCE,
    GF_PD_MOST_SETTLING,
    GF_PD_LEAST_SETTLING,
    GF_PD_MOST_ERROR,
    GF_PD_LEAST_PHASE_MARGIN,
    GF_PD_LEAST_GAIN_MARGIN,
    GF_PD_MOST_LAG,
    GF_PD_MOST_RMS_ERROR,
    GF_PD_CONSTRAINTS
} gf_pd_constraint;

/* The gain margin that is kept unless the spec says otherwise. */
#define GF_PD_USUAL_GAIN_MARGIN 2

/* A set of constraints is a bit for each. */
#define GF_PD_CONSTRAINT(constraint) (1u << (constraint))

static inline bool gf_pd_is_upper_bound(gf_pd_constraint constraint)
{
    return constraint == GF_PD_NO_CHATTER || constraint == GF_PD_MOST_OVERSHOOT ||
           constraint == GF_PD_MOST_SETTLING || constraint == GF_PD_MOST_ERROR ||
           constraint == GF_PD_MOST_LAG || constraint == GF_PD_MOST_RMS_ERROR;
}

typedef struct {
    gf_pd_model model;
    gf_pd_loop loop;
} gf_pd_case;

typedef struct {
    gf_pd_case *cases;
    size_t case_count;
    unsigned constraints;
    unsigned wishes; /* are met as nearly as the constraints allow, before the objective */
    gf_pd_constraint objective; /* the metric to make least */
    double quick_enough;        /* a settling time below which gains are only harsher */
    double bounds[GF_PD_CONSTRAINTS];
    double scale, kd_unit;  /* of the gains, at the middle mass */
    double preferred_ratio; /* of damping, among gains that settle alike; null for none */
    double ki, integral_time;
} gf_pd_tune_problem;

typedef struct {
    gf_pd_gains gains;
    bool settles;                    /* in every case; if not, the rest is not filled in */
    double worst[GF_PD_CONSTRAINTS]; /* of what each bounds; margins only if constrained */
} gf_pd_candidate;

/* The cases live in `arena`. */
bool gf_pd_tune_problem_init(const gf_pd_config *config, const gf_pd_spec *spec, int64_t seed,
                             gf_arena *arena, gf_pd_tune_problem *problem, gf_error *error);

/* Fills in candidates whose gains are set. */
void gf_pd_evaluate_candidates(const gf_pd_tune_problem *problem, gf_pd_candidate *candidates,
                               size_t count, const gf_run *run);

/* How far a candidate is from meeting a set of constraints: the sum of its relative violations. */
double gf_pd_violation(const gf_pd_tune_problem *problem, const gf_pd_candidate *candidate,
                       unsigned constraints);

/* ---- The search (tune_search.c) */

/* Evaluated candidates across the whole plane of gains. */
typedef struct {
    gf_pd_tune_problem *problem;
    gf_pd_candidate *cells;
    int side;
    gf_vec2 spacing; /* in the logarithms of frequency and damping ratio */
    int seeds;       /* how many cells a refinement starts from */
    unsigned wishes; /* those of the problem's that a refinement heeds */
} gf_pd_gain_grid;

enum { GF_PD_GRID_DEPTHS = 3 };

/* Each depth waits longer for a response to settle, and so reaches slower gains. False if memory
 * ran out. */
bool gf_pd_evaluate_grid(gf_pd_tune_problem *problem, int depth, const gf_run *run, gf_arena *arena,
                         gf_pd_gain_grid *grid);

/* The candidate that violates the `hard` constraints least; of those, the `soft` ones; then the
 * grid's wishes; and of those, the best by its objective. */
gf_pd_candidate gf_pd_refine(const gf_pd_gain_grid *grid, unsigned hard, unsigned soft,
                             const gf_run *run);

/* How what `constraint` bounds trades against settling time, among gains that do not chatter unless
 * they may. */
gf_pd_pareto_front gf_pd_pareto_front_of(const gf_pd_gain_grid *grid, gf_pd_constraint constraint,
                                         double from, double to);

#endif
