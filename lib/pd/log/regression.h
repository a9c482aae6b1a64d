/* Small linear least-squares problems, plain and robust. */
#ifndef GF_PD_LOG_REGRESSION_H
#define GF_PD_LOG_REGRESSION_H

#include "core/memory.h"

enum { GF_PD_MOST_TERMS = 13 };

/* Starts as {size}. */
typedef struct {
    int size;
    double products[GF_PD_MOST_TERMS][GF_PD_MOST_TERMS]; /* the lower triangle */
    double moments[GF_PD_MOST_TERMS];
} gf_pd_normal_equations;

/* Solves them with Marquardt's `damping`. `variances` may be NULL; that of a term which the others
 * can stand in for is infinite. */
void gf_pd_solve_normal(const gf_pd_normal_equations *normal, double damping, double *solution,
                        double *variances);

typedef struct {
    double response, terms[GF_PD_MOST_TERMS];
} gf_pd_equation;

/* In order of time. Release it with free(items). */
typedef struct {
    gf_pd_equation *items;
    size_t count;
    double overlap; /* how many neighbours share one equation's noise */
    double noise;   /* in a response: a residual below this says nothing */
} gf_pd_equations;

typedef struct {
    unsigned terms; /* a bit for each that is used */
    double coefficients[GF_PD_MOST_TERMS], deviations[GF_PD_MOST_TERMS];
    double scale;       /* of the residuals, from their median */
    double unexplained; /* that, over the scale of the livelier responses */
    double cost; /* -2 log likelihood, for Cauchy residuals; infinite with too few equations */
} gf_pd_regression;

/* A Cauchy M-estimate, started from the best least-squares fit to any one stretch of the equations,
 * as in RANSAC. So it follows those that share one law, and ignores the rest. */
gf_pd_regression gf_pd_regress(const gf_pd_equations *equations, unsigned terms);

/* The same, with as many of the `optional` terms as clearly lower the cost. */
gf_pd_regression gf_pd_regress_stepwise(const gf_pd_equations *equations, unsigned terms,
                                        unsigned optional);

/* Whether `a` is clearly likelier than `b`, for these or like equations. */
bool gf_pd_explains_better(const gf_pd_equations *equations, const gf_pd_regression *a,
                           const gf_pd_regression *b);

#endif
