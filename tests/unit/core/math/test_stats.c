/* Statistics and random streams, against GSL, published values and their own promises. */
#include "core/math/random.h"
#include "core/math/stats.h"
#include "unit/harness.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>

enum { COUNT = 10000 };
static double values[COUNT];

TEST(moments_agree_with_gsl_far_from_zero)
{
    gf_random random = gf_random_stream(1, 0);
    gf_moments moments = {0};
    ck_assert(isnan(gf_moments_mean(&moments)) && isnan(gf_moments_interval(&moments).low));
    for (int i = 0; i < COUNT; i++) {
        values[i] = 1e9 + gf_random_normal(&random, 3);
        gf_moments_add(&moments, values[i]);
    }
    ASSERT_NEAR(gf_moments_mean(&moments), gsl_stats_mean(values, 1, COUNT), 1e-4);
    ASSERT_NEAR(gf_moments_deviation(&moments), gsl_stats_sd(values, 1, COUNT), 1e-5);
    ck_assert(moments.least == gsl_stats_min(values, 1, COUNT));
    ck_assert(moments.greatest == gsl_stats_max(values, 1, COUNT));
}

TEST(quantiles_keep_their_promise_against_a_sort)
{
    gf_random random = gf_random_stream(2, 0);
    for (int whole = 0; whole < 2; whole++) {
        gf_sample *sample = gf_sample_new();
        ck_assert(isnan(gf_sample_quantile(sample, 0.5)));
        for (int i = 0; i < COUNT; i++) {
            values[i] =
                whole ? gf_random_below(&random, 2049) : exp(gf_random_between(&random, -9, 25));
            gf_sample_add(sample, values[i]);
        }
        const double median = gf_median(values, COUNT);
        gsl_sort(values, 1, COUNT);
        ck_assert(median == gsl_stats_median_from_sorted_data(values, 1, COUNT));
        for (int percent = 0; percent <= 100; percent++) {
            const double truth = values[percent ? percent * (COUNT / 100) - 1 : 0];
            const double quantile = gf_sample_quantile(sample, percent / 100.0);
            ASSERT(quantile <= truth && quantile >= truth * (whole ? 1 : 0.999), "%d %%", percent);
        }
        gf_sample_free(sample);
    }
}

static bool covers(gf_interval interval, double truth)
{
    return interval.low <= truth && truth <= interval.high;
}

TEST(intervals_cover_the_truth_nineteen_times_in_twenty)
{
    enum { TRIALS = 1000 };
    int means = 0, proportions = 0, medians = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        gf_random random = gf_random_stream(3, trial);
        gf_moments few = {0};
        gf_sample *sample = gf_sample_new();
        int successes = 0;
        for (int i = 0; i < 200; i++) {
            if (i < 4)
                gf_moments_add(&few, gf_random_normal(&random, 2));
            successes += gf_random_chance(&random, 0.2);
            gf_sample_add(sample, gf_random_unit(&random));
        }
        means += covers(gf_moments_interval(&few), 0);
        proportions += covers(gf_proportion_interval(successes, 200), 0.2);
        medians += covers(gf_sample_quantile_interval(sample, 0.5), 0.5);
        gf_sample_free(sample);
    }
    ASSERT_NEAR(means, 0.95 * TRIALS, 21); /* three standard deviations */
    ASSERT_NEAR(proportions, 0.95 * TRIALS, 21);
    ASSERT_NEAR(medians, 0.95 * TRIALS, 21);
}

TEST(with_no_successes_the_interval_has_its_closed_form)
{
    const double z = 1.959963984540054;
    ck_assert(gf_proportion_interval(0, 10).low == 0 && gf_proportion_interval(10, 10).high == 1);
    ASSERT_NEAR(gf_proportion_interval(0, 10).high, z * z / (10 + z * z), 1e-12);
    ck_assert(isnan(gf_proportion_interval(0, 0).low));
}

TEST(streams_are_splitmix64)
{
    gf_random random = {1234567};
    ck_assert_uint_eq(gf_random_bits(&random), UINT64_C(6457827717110365317));
    ck_assert_uint_eq(gf_random_bits(&random), UINT64_C(3203168211198807973));
}

TEST(first_draws_of_neighbouring_streams_are_normal_and_unrelated)
{
    for (int i = 0; i < COUNT; i++) {
        gf_random random = gf_random_stream(i / 100, i % 100);
        values[i] = gf_random_normal(&random, 2);
    }
    ASSERT_NEAR(gsl_stats_lag1_autocorrelation(values, 1, COUNT), 0, 3 / sqrt(COUNT));
    gsl_sort(values, 1, COUNT);
    for (int i = 0; i < COUNT; i++) /* Kolmogorov and Smirnov's test, at 1 % */
        ASSERT_NEAR(gsl_cdf_gaussian_P(values[i], 2), (i + 0.5) / COUNT, 1.63 / sqrt(COUNT));
}
