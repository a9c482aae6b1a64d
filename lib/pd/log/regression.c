#include "pd/log/regression.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_linalg.h>
#include <gsl/gsl_statistics_double.h>

enum { STRETCHES = 10, REWEIGHTINGS = 8, MEDIAN_SAMPLES = 512, SPARE_EQUATIONS = 3 };

#define RIDGE 1e-14
#define MOST_INFLATION 1e12 /* of a variance by the other terms, before rounding decides it */
#define FAR_CLOSER 5        /* a ratio of scales that tells two laws apart even below the noise */
#define CAUCHY_WIDTH 2.385  /* in deviations, for 95 % efficiency */

void gf_pd_solve_normal(const gf_pd_normal_equations *normal, double damping, double *solution,
                        double *variances)
{
    const size_t n = (size_t)normal->size;
    double cells[GF_PD_MOST_TERMS * GF_PD_MOST_TERMS], inverse[GF_COUNT(cells)];
    double units[GF_PD_MOST_TERMS];
    size_t order[GF_PD_MOST_TERMS];
    for (size_t i = 0; i < n; i++) {
        units[i] = normal->products[i][i] > 0 ? 1 / sqrt(normal->products[i][i]) : 0;
        solution[i] = normal->moments[i] * units[i];
        for (size_t j = 0; j < i; j++)
            cells[i * n + j] = cells[j * n + i] = normal->products[i][j] * units[i] * units[j];
        cells[i * n + i] = 1 + RIDGE + damping;
    }
    gsl_matrix_view factors = gsl_matrix_view_array(cells, n, n),
                    inverted = gsl_matrix_view_array(inverse, n, n);
    gsl_vector_view unknowns = gsl_vector_view_array(solution, n);
    gsl_permutation pivots = {n, order};
    gsl_linalg_pcholesky_decomp(&factors.matrix, &pivots);
    gsl_linalg_pcholesky_svx(&factors.matrix, &pivots, &unknowns.vector);
    if (variances)
        gsl_linalg_pcholesky_invert(&factors.matrix, &pivots, &inverted.matrix);
    for (size_t i = 0; i < n; i++) {
        solution[i] = isfinite(solution[i]) ? solution[i] * units[i] : 0;
        if (!variances)
            continue;
        const double inflation = inverse[i * n + i];
        variances[i] = units[i] > 0 && inflation > 0 && inflation < MOST_INFLATION
                           ? inflation * units[i] * units[i]
                           : GF_NONE;
    }
}

static double residual_of(const gf_pd_equation *equation, const gf_pd_regression *fit)
{
    double residual = equation->response;
    for (unsigned left = fit->terms; left; left &= left - 1)
        residual -= fit->coefficients[__builtin_ctz(left)] * equation->terms[__builtin_ctz(left)];
    return residual;
}

/* The standard deviation that normal residuals would have, given this quantile of their sizes. */
static double scale_of(const gf_pd_equations *equations, const gf_pd_regression *fit,
                       double quantile)
{
    double sizes[MEDIAN_SAMPLES];
    size_t count = 0;
    for (size_t i = 0; i < equations->count; i += 1 + equations->count / MEDIAN_SAMPLES)
        sizes[count++] = gf_or_default(fabs(residual_of(&equations->items[i], fit)), GF_NONE);
    return gsl_stats_select(sizes, 1, count, (size_t)(quantile * (double)count)) /
           gsl_cdf_ugaussian_Pinv((1 + quantile) / 2);
}

static double cost_of(const gf_pd_equations *equations, const gf_pd_regression *fit)
{
    const double width = CAUCHY_WIDTH * equations->noise;
    double sum = 0;
    for (size_t i = 0; i < equations->count; i++) {
        const double ratio = residual_of(&equations->items[i], fit) / width;
        sum += log(1 + ratio * ratio);
    }
    return gf_or_default(CAUCHY_WIDTH * CAUCHY_WIDTH * sum / equations->overlap, GF_NONE);
}

/* Least squares over some equations, each weighted by its residual under `fit`. */
static gf_pd_regression reweighted(const gf_pd_equations *equations, size_t first, size_t end,
                                   gf_pd_regression fit, double width)
{
    gf_pd_normal_equations normal = {0};
    int used[GF_PD_MOST_TERMS];
    for (int term = 0; term < GF_PD_MOST_TERMS; term++)
        if (fit.terms >> term & 1)
            used[normal.size++] = term;
    for (size_t k = first; k < end; k++) {
        const gf_pd_equation *equation = &equations->items[k];
        const double ratio = residual_of(equation, &fit) / width, weight = 1 / (1 + ratio * ratio);
        for (int i = 0; i < normal.size; i++) {
            const double weighted = weight * equation->terms[used[i]];
            normal.moments[i] += weighted * equation->response;
            for (int j = 0; j <= i; j++)
                normal.products[i][j] += weighted * equation->terms[used[j]];
        }
    }
    double solution[GF_PD_MOST_TERMS], variances[GF_PD_MOST_TERMS];
    gf_pd_solve_normal(&normal, 0, solution, variances);
    for (int i = 0; i < normal.size; i++) {
        fit.coefficients[used[i]] = solution[i];
        fit.deviations[used[i]] = sqrt(variances[i] * equations->overlap);
    }
    return fit;
}

gf_pd_regression gf_pd_regress(const gf_pd_equations *equations, unsigned terms)
{
    const gf_pd_regression blank = {terms, .scale = GF_NONE, .unexplained = 1, .cost = GF_NONE};
    const size_t count = equations->count,
                 fewest = (size_t)__builtin_popcount(terms) + SPARE_EQUATIONS;
    if (count < fewest)
        return blank;
    gf_pd_regression best = reweighted(equations, 0, count, blank, GF_NONE);
    best.cost = cost_of(equations, &best);
    const size_t length = count / STRETCHES > fewest ? count / STRETCHES : fewest;
    for (size_t first = 0; first + length <= count; first += length) {
        gf_pd_regression fit = reweighted(equations, first, first + length, blank, GF_NONE);
        fit.cost = cost_of(equations, &fit);
        best = fit.cost < best.cost ? fit : best;
    }
    for (int i = 0; i < REWEIGHTINGS; i++) {
        const double scale = i < REWEIGHTINGS / 2 ? scale_of(equations, &best, 0.5) : 0;
        best = reweighted(equations, 0, count, best, CAUCHY_WIDTH * fmax(scale, equations->noise));
    }
    best.cost = cost_of(equations, &best);
    best.scale = scale_of(equations, &best, 0.5);
    best.unexplained = best.scale / scale_of(equations, &blank, 0.9);
    for (int term = 0; term < GF_PD_MOST_TERMS; term++)
        best.deviations[term] *= fmax(best.scale, equations->noise);
    return best;
}

bool gf_pd_explains_better(const gf_pd_equations *equations, const gf_pd_regression *a,
                           const gf_pd_regression *b)
{
    const double independent = (double)equations->count / equations->overlap;
    return a->cost < b->cost - fmax(fmax(12, 0.05 * independent), 0.1 * a->cost) ||
           (a->cost < b->cost && FAR_CLOSER * a->scale < b->scale);
}

gf_pd_regression gf_pd_regress_stepwise(const gf_pd_equations *equations, unsigned terms,
                                        unsigned optional)
{
    gf_pd_regression kept = gf_pd_regress(equations, terms);
    for (;;) {
        gf_pd_regression best = kept;
        for (unsigned left = optional & ~kept.terms; left; left &= left - 1) {
            const gf_pd_regression fit = gf_pd_regress(equations, kept.terms | (left & -left));
            best = fit.cost < best.cost ? fit : best;
        }
        if (!gf_pd_explains_better(equations, &best, &kept) &&
            __builtin_popcount(optional & ~kept.terms) > 1) /* two may help only together */
            best = gf_pd_regress(equations, kept.terms | optional);
        if (!gf_pd_explains_better(equations, &best, &kept))
            return kept;
        kept = best;
    }
}
