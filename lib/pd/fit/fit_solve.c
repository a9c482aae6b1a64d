/* The Levenberg-Marquardt fit of one hypothesis, and the likelihood-ratio comparison of two. */
#include "pd/fit/fit_problem.h"

#include <gsl/gsl_blas.h>
#include <gsl/gsl_multifit_nlinear.h>

enum { MOST_ITERATIONS = 40 };

/* A residual is cut off at this many times the log's range. */
#define GREATEST_RESIDUAL 100

/* The evidence that one more unknown or choice must bring: about three standard deviations. */
#define PARAMETER_PENALTY 10

static double share_of(const gf_pd_fit_problem *problem, gf_vec3 whole, int axis)
{
    const double residual = gf_pd_component(whole, (gf_pd_axis)axis) / problem->range;
    return gf_clamp(gf_or_default(residual, GREATEST_RESIDUAL), -GREATEST_RESIDUAL,
                    GREATEST_RESIDUAL);
}

typedef struct {
    const gf_pd_fit_problem *problem;
    double squares, products, last[3];
} tally;

static void add_residuals(void *context, size_t row, gf_vec3 whole, gf_vec3 force)
{
    (void)row, (void)force;
    tally *so_far = context;
    for (int axis = GF_PD_X; axis <= GF_PD_Z; axis++) {
        const double residual = share_of(so_far->problem, whole, axis);
        so_far->squares += residual * residual;
        so_far->products += residual * so_far->last[axis];
        so_far->last[axis] = residual;
    }
}

static double observations(const gf_pd_fit_problem *problem)
{
    return (double)problem->count * problem->axes;
}

void gf_pd_score_hypothesis(const gf_pd_fit_problem *problem, gf_pd_hypothesis *hypothesis)
{
    tally all = {problem};
    gf_pd_replay(problem, hypothesis, add_residuals, &all);
    hypothesis->variance = all.squares / observations(problem) * problem->range * problem->range;
    hypothesis->correlation = all.squares > 0 ? all.products / all.squares : 0;
}

/* Of AR(1) residuals: the count of observations over this is the effective sample size. */
static double variance_inflation(const gf_pd_fit_problem *problem,
                                 const gf_pd_hypothesis *hypothesis)
{
    return gf_clamp((1 + hypothesis->correlation) / (1 - hypothesis->correlation), 1,
                    fmax(1, observations(problem) / 20));
}

static double floored_variance(const gf_pd_fit_problem *problem, const gf_pd_hypothesis *hypothesis)
{
    const double least = GF_PD_LEAST_RESIDUAL * problem->range;
    return hypothesis->variance + least * least;
}

static bool is_free(const gf_pd_fit_problem *problem, const gf_pd_hypothesis *hypothesis,
                    int unknown)
{
    const int *choices = hypothesis->choices;
    if (unknown < GF_PD_FIT_START)
        return unknown == GF_PD_FIT_KI ? choices[GF_PD_FIT_SUMS]
                                       : unknown != GF_PD_FIT_LIMIT || choices[GF_PD_FIT_LIMITED];
    const int axis = (unknown - GF_PD_FIT_START) % 3;
    if (!problem->moves[axis])
        return false;
    switch (unknown - axis) {
    case GF_PD_FIT_SPEED:
        return choices[GF_PD_FIT_MOVING];
    case GF_PD_FIT_HELD:
        return choices[GF_PD_FIT_QUEUE] == GF_PD_QUEUE_UNKNOWN;
    case GF_PD_FIT_PUSH:
        return choices[GF_PD_FIT_LOAD] == GF_PD_LOAD_UNKNOWN;
    case GF_PD_FIT_SUM:
        return choices[GF_PD_FIT_SUMS];
    case GF_PD_FIT_TARGET:
        return !problem->log->has_target ||
               (problem->log->target_along_main && axis != (int)problem->main);
    default:
        return true;
    }
}

static double cost_of(const gf_pd_fit_problem *problem, const gf_pd_hypothesis *hypothesis)
{
    double cost = hypothesis->delay > 0 ? 0.5 : 0;
    for (int i = 0; i < GF_PD_FIT_UNKNOWNS; i++)
        cost += is_free(problem, hypothesis, i);
    for (int i = 0; i < GF_PD_FIT_CHOICES; i++)
        cost +=
            hypothesis->choices[i] != 0 && i != GF_PD_FIT_LIMITED && i != GF_PD_FIT_QUEUE ? 0.5 : 0;
    return cost;
}

double gf_pd_evidence_for(const gf_pd_fit_problem *problem, const gf_pd_hypothesis *a,
                          const gf_pd_hypothesis *b)
{
    const double independent =
        observations(problem) / variance_inflation(problem, a->variance < b->variance ? a : b);
    return independent * log(floored_variance(problem, b) / floored_variance(problem, a)) -
           PARAMETER_PENALTY * (cost_of(problem, a) - cost_of(problem, b));
}

/* The solver sees each free unknown as 1 + its change over its usual size, which suits GSL's
 * differences whatever the units. */
typedef struct {
    const gf_pd_fit_problem *problem;
    gf_pd_hypothesis start;
    size_t count;
    int unknowns[GF_PD_FIT_UNKNOWNS];
    double sizes[GF_PD_FIT_UNKNOWNS];
    gsl_vector *residuals;
} solving;

static double usual_size(const gf_pd_fit_problem *problem, const gf_pd_hypothesis *hypothesis,
                         int unknown)
{
    const double scale = gf_pd_gain_scale(&problem->model, GF_PD_POSITION),
                 mass = problem->model.config.mass;
    const double omega =
        gf_clamp(sqrt(fabs(hypothesis->values[GF_PD_FIT_KP]) / scale),
                 1 / (problem->interval * (double)problem->count), 2 / problem->interval);
    const double acceleration = problem->range * omega * omega;
    switch (unknown < GF_PD_FIT_START ? unknown : unknown - (unknown - GF_PD_FIT_START) % 3) {
    case GF_PD_FIT_KP:
        return scale * omega * omega;
    case GF_PD_FIT_KD:
        return scale * omega;
    case GF_PD_FIT_KI:
        return scale * omega * omega * omega;
    case GF_PD_FIT_SPEED:
        return problem->range * omega;
    case GF_PD_FIT_SUM:
        return scale * acceleration;
    case GF_PD_FIT_START:
    case GF_PD_FIT_TARGET:
        return problem->range;
    default:
        return mass * acceleration;
    }
}

static gf_pd_hypothesis hypothesis_at(const solving *task, const gsl_vector *point)
{
    gf_pd_hypothesis hypothesis = task->start;
    for (size_t i = 0; i < task->count; i++)
        hypothesis.values[task->unknowns[i]] += (gsl_vector_get(point, i) - 1) * task->sizes[i];
    return hypothesis;
}

static void put_residuals(void *context, size_t row, gf_vec3 residual, gf_vec3 force)
{
    (void)force;
    const solving *task = context;
    size_t at = row * (size_t)task->problem->axes;
    for (int axis = GF_PD_X; axis <= GF_PD_Z; axis++)
        if (task->problem->moves[axis])
            gsl_vector_set(task->residuals, at++, share_of(task->problem, residual, axis));
}

static int evaluate(const gsl_vector *point, void *context, gsl_vector *residuals)
{
    solving *task = context;
    const gf_pd_hypothesis hypothesis = hypothesis_at(task, point);
    task->residuals = residuals;
    gf_pd_replay(task->problem, &hypothesis, put_residuals, task);
    return GSL_SUCCESS;
}

/* GSL gives a variance of 0 to an unknown that the residuals do not depend on. */
static void set_deviations(const solving *task, const gsl_matrix *jacobian,
                           gf_pd_hypothesis *hypothesis)
{
    const gf_pd_fit_problem *problem = task->problem;
    double cells[GF_PD_FIT_UNKNOWNS * GF_PD_FIT_UNKNOWNS];
    gsl_matrix_view covariance = gsl_matrix_view_array(cells, task->count, task->count);
    const bool found =
        gsl_multifit_nlinear_covar(jacobian, 1e-9, &covariance.matrix) == GSL_SUCCESS;
    const double variance = floored_variance(problem, hypothesis) *
                            variance_inflation(problem, hypothesis) /
                            (1 - (double)task->count / observations(problem));
    for (size_t i = 0; i < task->count && task->unknowns[i] <= GF_PD_FIT_LIMIT; i++) {
        const double share = found ? gsl_matrix_get(&covariance.matrix, i, i) : 0;
        hypothesis->deviations[task->unknowns[i]] =
            share > 0 ? sqrt(share * variance) / problem->range * task->sizes[i] : GF_NONE;
    }
}

bool gf_pd_solve_hypothesis(const gf_pd_fit_problem *problem, gf_pd_hypothesis *hypothesis)
{
    solving task = {problem, *hypothesis};
    double ones[GF_PD_FIT_UNKNOWNS];
    for (int i = 0; i < GF_PD_FIT_UNKNOWNS; i++) {
        if (is_free(problem, hypothesis, i)) {
            ones[task.count] = 1;
            task.sizes[task.count] = usual_size(problem, hypothesis, i);
            task.unknowns[task.count++] = i;
        }
    }
    gsl_multifit_nlinear_fdf function = {
        .f = evaluate, .n = (size_t)observations(problem), .p = task.count, .params = &task};
    gsl_multifit_nlinear_parameters parameters = gsl_multifit_nlinear_default_parameters();
    parameters.scale = gsl_multifit_nlinear_scale_levenberg;
    gsl_multifit_nlinear_workspace *solver =
        gsl_multifit_nlinear_alloc(gsl_multifit_nlinear_trust, &parameters, function.n, function.p);
    if (!solver)
        return false;

    const gsl_vector_view point = gsl_vector_view_array(ones, task.count);
    gsl_multifit_nlinear_init(&point.vector, &function, solver);
    double before = GF_NONE;
    for (int i = 0; i < MOST_ITERATIONS && gsl_multifit_nlinear_iterate(solver) == GSL_SUCCESS;
         i++) {
        const double now = gsl_blas_dnrm2(gsl_multifit_nlinear_residual(solver));
        if (now > 0.9999 * before || now < 0.01 * GF_PD_LEAST_RESIDUAL)
            break;
        before = now;
    }
    *hypothesis = hypothesis_at(&task, gsl_multifit_nlinear_position(solver));
    gf_pd_score_hypothesis(problem, hypothesis);
    set_deviations(&task, gsl_multifit_nlinear_jac(solver), hypothesis);
    gsl_multifit_nlinear_free(solver);
    return true;
}
