/* What a fit is given: the rows, the body, and the choices that the user left open. */
#ifndef GF_PD_FIT_PROBLEM_H
#define GF_PD_FIT_PROBLEM_H

#include "pd/fit/fit.h"
#include "pd/log/rows.h"
#include "pd/model/model.h"

typedef struct {
    const gf_pd_log *log;
    gf_pd_fit_options options; /* with what the config and the controller settle */
    gf_pd_loop_kind loop;
    gf_pd_model model; /* straightened, so that angles are lengths in radians */
    double log_scale;  /* the log's units in one of the model's */
    gf_pd_rows rows;

    /* The least residual that means anything: the log's rounding, or the engine's. */
    double resolution;

    int least_delay, most_delay;
    double given_force_min;
    int frames_per_row[2]; /* by the choice GF_PD_FIT_SPARSE */
    double plateaus[2];    /* where a limit would be, if the body has no weight and if it has */
    bool carries_weight;   /* a logged force shows feed-forward */
    int threads;
} gf_pd_fit_problem;

/* Release it with free(problem->rows.at), even if this fails. A target that could be for either of
 * two axes is dropped from the log. */
bool gf_pd_pose_fit(gf_pd_log *log, const gf_pd_config *config, const gf_pd_fit_options *options,
                    const gf_run *run, gf_pd_fit_problem *problem, gf_error *error);

/* A log of whole rotations is replayed by the rotation loop itself, since turns about a moving axis
 * do not add up like lengths. */
static inline bool gf_pd_fit_turns(const gf_pd_fit_problem *problem)
{
    return problem->log->angles && problem->log->axes == 3;
}

static inline double gf_pd_fit_weight(const gf_pd_fit_problem *problem)
{
    return problem->model.config.mass * problem->model.config.gravity;
}

/* Whether the log is of one axis, and names it as one along which gravity does not act. */
static inline bool gf_pd_fit_is_level(const gf_pd_fit_problem *problem)
{
    const gf_pd_config *given = &problem->model.given;
    const bool up_is_known = given->engine != GF_PD_GENERIC || given->up != GF_PD_UP_AUTO;
    const int axis = problem->log->named_axis;
    return axis == GF_PD_X || (axis >= 0 && up_is_known && axis != (int)problem->model.up);
}

/* The rows in a window: enough for the controller's work to show above the noise. */
static inline size_t gf_pd_fit_window(const gf_pd_fit_problem *problem)
{
    const size_t smoothing = (size_t)problem->rows.smoothing;
    return gf_min_size(4 * (2 + smoothing + smoothing / 2), problem->rows.count / 4 * 4);
}

#endif
