/* Statistics over any number of trials, in constant memory. */
#ifndef GF_CORE_MATH_STATS_H
#define GF_CORE_MATH_STATS_H

#include "core/basics.h"

/* A 95 % confidence interval; null where there are too few values. */
typedef struct {
    double low, high;
} gf_interval;

/* Starts as {0}. Add in a fixed order, since rounding depends on it. */
typedef struct {
    int64_t count;
    double mean, squares, least, greatest;
} gf_moments;

void gf_moments_add(gf_moments *moments, double value);
double gf_moments_mean(const gf_moments *moments);          /* null if empty */
double gf_moments_deviation(const gf_moments *moments);     /* of the sample */
gf_interval gf_moments_interval(const gf_moments *moments); /* of the mean, by Student's t */

/* Of a proportion between 0 and 1, by Wilson's score. */
gf_interval gf_proportion_interval(int64_t successes, int64_t trials);

/* Moments and quantiles of values that are not negative. Quantiles are exact for whole numbers up
 * to 2048, and otherwise low by less than 0.1 %. */
typedef struct gf_sample gf_sample;

gf_sample *gf_sample_new(void);
void gf_sample_free(gf_sample *sample);
void gf_sample_add(gf_sample *sample, double value);
const gf_moments *gf_sample_moments(const gf_sample *sample);
/* The least value that at least `fraction` of the sample does not exceed. */
double gf_sample_quantile(const gf_sample *sample, double fraction);
gf_interval gf_sample_quantile_interval(const gf_sample *sample, double fraction);

/* The exact median, or null if there are no values. Reorders them. */
double gf_median(double *values, size_t count);

#endif
