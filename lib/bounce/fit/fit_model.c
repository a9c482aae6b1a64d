/* First guesses at each law's parameters, and least squares from there. */
#include "bounce/fit/fit.h"
#include "core/math/stats.h"

#include <gsl/gsl_multifit_nlinear.h>

/* ---- Smooth laws: each point gives the one parameter by itself, and the median is taken */

static double implied_gain(gf_bounce_law law, const gf_bounce_config *config,
                           const gf_bounce_point *point)
{
    const double angle = gf_radians(point->angle_deg), offset = point->impact.offset;
    const double climb = config->keep_speed ? fabs(point->impact.incoming.y) : point->speed;
    return (law == GF_BOUNCE_ACOS     ? sin(angle)
            : law == GF_BOUNCE_LINEAR ? point->angle_deg
            : law == GF_BOUNCE_CONVEX ? tan(angle)
                                      : tan(angle) * climb) /
           offset;
}

/* Points at the least or greatest angle may have been clamped, and say nothing about the gain. */
static double median_gain(const gf_bounce_config *config, const gf_bounce_evidence *evidence)
{
    double gains[GF_BOUNCE_MOST_POINTS];
    size_t count = 0;
    for (int pass = 0; pass < 2 && count == 0; pass++)
        for (size_t i = 0; i < evidence->count; i++) {
            const gf_bounce_point *point = &evidence->points[i];
            const double size = fabs(point->angle_deg);
            const double gain = implied_gain(config->law, config, point);
            if (isfinite(gain) && (pass > 0 || (size > 1.05 * evidence->least_angle_deg &&
                                                size < 0.95 * evidence->greatest_angle_deg)))
                gains[count++] = gain;
        }
    return gf_median(gains, count);
}

static bool guess_smooth(gf_bounce_model *model, const gf_bounce_evidence *evidence)
{
    gf_bounce_config *config = &model->config;
    const double gain = median_gain(config, evidence);
    if (!(gain > 0))
        return false;
    if (config->law == GF_BOUNCE_LINEAR) {
        config->max_offset = fmax(config->max_offset, evidence->widest_offset);
        gf_bounce_model_free_up(model, &config->max_angle_deg, gain * config->max_offset);
    } else if (config->law == GF_BOUNCE_BLEND) {
        gf_bounce_model_free_up(model, &config->steer, gain * config->max_offset);
    } else {
        gf_bounce_model_free_up(model, &config->max_offset, 1 / gain);
    }
    return true;
}

/* ---- Zones: their borders make the error a staircase, so count and width are searched for */

/* Sets the zones' mean angles, and returns the sum of squared errors; infinite if one is empty. */
static double zone_error(const gf_bounce_evidence *evidence, size_t zones, double max_offset,
                         double *angles)
{
    double error = 0;
    size_t next = 0;
    for (size_t zone = 0; zone < zones; zone++) {
        const double border = max_offset * (2 * ((double)zone + 1 - 1e-12) / (double)zones - 1);
        double sum = 0, squares = 0, count = 0;
        for (; next < evidence->count &&
               (zone + 1 == zones || evidence->points[next].impact.offset < border);
             next++) {
            const double angle_deg = evidence->points[next].steady_deg;
            sum += angle_deg;
            squares += angle_deg * angle_deg;
            count++;
        }
        if (count == 0)
            return INFINITY;
        angles[zone] = sum / count;
        error += fmax(squares - sum * sum / count, 0);
    }
    return error;
}

/* The middle of the widths that fit best, or the stated one if it is as good. */
static double best_width(const gf_bounce_evidence *evidence, size_t zones, double *least)
{
    enum { STEPS = 2000 };
    double angles[GF_BOUNCE_MOST_ZONES], first = GF_NULL, last = GF_NULL;
    *least = INFINITY;
    for (int step = 0; step <= STEPS; step++) {
        const double width = evidence->widest_offset * (0.5 + (double)step / STEPS);
        const double error = zone_error(evidence, zones, width, angles);
        if (error < *least)
            first = width;
        if (error <= *least)
            last = width;
        *least = fmin(*least, error);
    }
    const double stated = evidence->stated_max_offset;
    const double error = isnan(stated) ? INFINITY : zone_error(evidence, zones, stated, angles);
    if (error > *least || isinf(error))
        return (first + last) / 2;
    *least = error;
    return stated;
}

static bool guess_zones(gf_bounce_model *model, const gf_bounce_evidence *evidence)
{
    const double n = (double)evidence->count, rounding = 1e-4 * n;
    gf_list *angles = &model->config.zone_angles_deg;
    double best = INFINITY;
    for (size_t zones = 2; zones <= gf_min_size(GF_BOUNCE_MOST_ZONES, evidence->count / 2);
         zones++) {
        double error;
        const double width = best_width(evidence, zones, &error);
        const double score = log(error + rounding) + (double)zones * (0.05 + 2 * log(n) / n);
        if (score < best) {
            best = score;
            angles->count = zones;
            model->config.max_offset = width;
        }
    }
    if (isinf(best))
        return false;
    zone_error(evidence, angles->count, model->config.max_offset, angles->values);
    for (size_t i = 0; i < angles->count; i++)
        gf_bounce_model_free_up(model, &angles->values[i], angles->values[i]);
    model->chosen = 1;
    return true;
}

/* ---- A table, with as many points between each pair of knots */

static bool guess_table(gf_bounce_model *model, const gf_bounce_evidence *evidence)
{
    const size_t knots = gf_min_size(model->knots, (evidence->count + 1) / 2);
    gf_list *table = &model->config.table;
    model->config.max_offset = fmax(model->config.max_offset, evidence->widest_offset);
    table->count = 0;
    for (size_t knot = 0; knots > 1 && knot < knots; knot++) {
        const gf_bounce_point *point =
            &evidence->points[knot * (evidence->count - 1) / (knots - 1)];
        const double d = point->impact.offset / model->config.max_offset;
        if (table->count > 0 && d == table->values[table->count - 2])
            continue;
        table->values[table->count++] = d;
        gf_bounce_model_free_up(model, &table->values[table->count++], point->angle_deg);
    }
    return table->count > 0;
}

bool gf_bounce_guess(gf_bounce_model *model, const gf_bounce_evidence *evidence)
{
    model->config.max_offset = gf_or_default(evidence->stated_max_offset, evidence->widest_offset);
    switch (model->config.law) {
    case GF_BOUNCE_ZONES:
        return guess_zones(model, evidence);
    case GF_BOUNCE_TABLE:
        return guess_table(model, evidence);
    case GF_BOUNCE_MIRROR:
        return evidence->has_incoming;
    case GF_BOUNCE_CONVEX: /* at a fixed climb, it is the blend law */
        return model->config.keep_speed && guess_smooth(model, evidence);
    default:
        return guess_smooth(model, evidence);
    }
}

/* ---- Refinement */

typedef struct {
    gf_bounce_model *model;
    const gf_bounce_evidence *evidence;
} problem;

static double error_deg(const gf_bounce_config *config, const gf_bounce_point *point)
{
    return gf_or_default(gf_bounce_predict(config, point) - point->angle_deg, 180);
}

/* Cauchy's loss, as a residual: errors well beyond a few degrees hardly pull. */
static double residual(const gf_bounce_config *config, const gf_bounce_point *point)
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
    for (size_t i = 0; i < fitting->evidence->count; i++)
        gsl_vector_set(out, i, residual(&fitting->model->config, &fitting->evidence->points[i]));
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
        .f = residuals, .n = fitting->evidence->count, .p = model->count, .params = fitting};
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

bool gf_bounce_refine(gf_bounce_model *model, const gf_bounce_evidence *evidence, double *misfit)
{
    if (model->count > 0 && !minimise(&(problem){model, evidence}))
        return false;
    const double wild_deg = 20;
    double total = 0;
    for (size_t i = 0; i < evidence->count; i++)
        total += fmin(fabs(error_deg(&model->config, &evidence->points[i])), wild_deg);
    *misfit = total / (double)evidence->count;
    return true;
}
