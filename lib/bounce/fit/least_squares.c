/* Robust nonlinear least squares: GSL's Levenberg-Marquardt trust region, under Cauchy's loss. */
#include "bounce/fit/fit.h"

#include <gsl/gsl_multifit_nlinear.h>

typedef struct {
    gf_bounce_model *model;
    const gf_bounce_fit_data *data;
} problem;

static double error_deg(const gf_bounce_config *config, const gf_bounce_fit_point *point)
{
    return gf_or_default(gf_bounce_predict(config, point) - point->angle_deg, 180);
}

/* Cauchy's loss, as a residual: errors well beyond a few degrees hardly pull. */
static double residual(const gf_bounce_config *config, const gf_bounce_fit_point *point)
{
    const double scale = 3;
    const double error = error_deg(config, point) / scale;
    return copysign(scale * sqrt(log1p(error * error)), error);
}

static bool set_unknowns(gf_bounce_model *model, const gsl_vector *values)
{
    for (size_t i = 0; i < model->count; i++)
        if (!isfinite(gsl_vector_get(values, i)))
            return false;
    for (size_t i = 0; i < model->count; i++)
        *model->unknowns[i] = gsl_vector_get(values, i);
    return true;
}

static int residuals(const gsl_vector *values, void *context, gsl_vector *out)
{
    const problem *fitting = context;
    if (!set_unknowns(fitting->model, values))
        return GSL_EDOM;
    for (size_t i = 0; i < fitting->data->count; i++)
        gsl_vector_set(out, i, residual(&fitting->model->config, &fitting->data->points[i]));
    return GSL_SUCCESS;
}

/* A search that stalls leaves its best values, and is judged by how well they fit. */
static bool minimise(problem *fitting)
{
    enum { MOST_ITERATIONS = 50 };
    gf_bounce_model *model = fitting->model;
    double start[GF_COUNT(model->unknowns)];
    for (size_t i = 0; i < model->count; i++)
        start[i] = *model->unknowns[i];
    const gsl_multifit_nlinear_parameters method = gsl_multifit_nlinear_default_parameters();
    gsl_multifit_nlinear_fdf function = {
        .f = residuals, .n = fitting->data->count, .p = model->count, .params = fitting};
    gsl_multifit_nlinear_workspace *solver =
        gsl_multifit_nlinear_alloc(gsl_multifit_nlinear_trust, &method, function.n, function.p);
    if (!solver)
        return false;
    const gsl_vector_view view = gsl_vector_view_array(start, model->count);
    int reason;
    if (gsl_multifit_nlinear_init(&view.vector, &function, solver) == GSL_SUCCESS)
        gsl_multifit_nlinear_driver(MOST_ITERATIONS, 1e-9, 1e-9, 0, NULL, NULL, &reason, solver);
    set_unknowns(model, gsl_multifit_nlinear_position(solver));
    gsl_multifit_nlinear_free(solver);
    return true;
}

bool gf_bounce_refine(gf_bounce_model *model, const gf_bounce_fit_data *data, double *misfit)
{
    if (model->count > 0 && !minimise(&(problem){model, data}))
        return false;
    const double wild_deg = 20;
    double total = 0;
    for (size_t i = 0; i < data->count; i++)
        total += fmin(fabs(error_deg(&model->config, &data->points[i])), wild_deg);
    *misfit = total / (double)data->count;
    return true;
}
