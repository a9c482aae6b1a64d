/* The inside of tuning: the cases, the demands, and candidates judged against them. */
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
    GF_PD_DEMANDS
} gf_pd_demand;

/* A set of demands is a bit for each. */
#define GF_PD_DEMAND(demand) (1u << (demand))

static inline bool gf_pd_is_upper_bound(gf_pd_demand demand)
{
    return demand == GF_PD_NO_CHATTER || demand == GF_PD_MOST_OVERSHOOT ||
           demand == GF_PD_MOST_SETTLING || demand == GF_PD_MOST_ERROR;
}

typedef struct {
    gf_pd_model model;
    gf_pd_loop loop;
} gf_pd_case;

typedef struct {
    gf_pd_case *cases;
    size_t case_count;
    unsigned demands;
    double bounds[GF_PD_DEMANDS];
    double scale;           /* of the gains, at the middle mass */
    double preferred_ratio; /* of damping, among gains that settle alike; null for none */
    double ki, integral_time;
} gf_pd_problem;

typedef struct {
    gf_pd_gains gains;
    bool settles;                /* in every case; if not, the rest is not filled in */
    double worst[GF_PD_DEMANDS]; /* of what each demand bounds; margins only if demanded */
} gf_pd_candidate;

/* The cases live in `arena`. */
bool gf_pd_pose_problem(const gf_pd_config *config, const gf_pd_spec *spec, int64_t seed,
                        gf_arena *arena, gf_pd_problem *problem, gf_error *error);

/* Fills in candidates whose gains are set. */
void gf_pd_judge(const gf_pd_problem *problem, gf_pd_candidate *candidates, size_t count,
                 const gf_run *run);

/* How far a candidate is from meeting a set of demands: the sum of its relative misses. */
double gf_pd_miss(const gf_pd_problem *problem, const gf_pd_candidate *candidate, unsigned demands);

/* ---- The search (tune_search.c) */

/* Judged candidates across the whole plane of gains. */
typedef struct {
    gf_pd_problem *problem;
    gf_pd_candidate *cells;
    int side;
    gf_vec2 spacing; /* in the logarithms of frequency and damping ratio */
    int seeds;       /* how many cells a refinement starts from */
} gf_pd_survey;

enum { GF_PD_SURVEY_DEPTHS = 3 };

/* Each depth waits longer for a response to settle, and so reaches slower gains. False if memory
 * ran out. */
bool gf_pd_survey_gains(gf_pd_problem *problem, int depth, const gf_run *run, gf_arena *arena,
                        gf_pd_survey *survey);

/* The candidate that misses the `firm` demands least; of those, the `soft` ones; and of those, the
 * quickest. */
gf_pd_candidate gf_pd_refine(const gf_pd_survey *survey, unsigned firm, unsigned soft,
                             const gf_run *run);

/* How what `demand` bounds trades against settling time, among gains that do not chatter unless
 * they may. */
gf_pd_front gf_pd_front_of(const gf_pd_survey *survey, gf_pd_demand demand, double from, double to);

#endif
