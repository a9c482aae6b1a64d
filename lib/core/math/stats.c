#include "core/math/stats.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_statistics_double.h>
#include <stdlib.h>

#define UPPER_TAIL 0.975

static const gf_interval no_interval = {GF_NULL, GF_NULL};

void gf_moments_add(gf_moments *moments, double value)
{
    if (moments->count == 0 || value < moments->least)
        moments->least = value;
    if (moments->count == 0 || value > moments->greatest)
        moments->greatest = value;
    const double before = value - moments->mean;
    moments->mean += before / (double)++moments->count;
    moments->squares += before * (value - moments->mean);
}

double gf_moments_mean(const gf_moments *moments)
{
    return moments->count > 0 ? moments->mean : GF_NULL;
}

double gf_moments_deviation(const gf_moments *moments)
{
    return moments->count > 1 ? sqrt(moments->squares / (double)(moments->count - 1)) : GF_NULL;
}

gf_interval gf_moments_interval(const gf_moments *moments)
{
    if (moments->count < 2)
        return no_interval;
    const double count = (double)moments->count;
    const double half =
        gsl_cdf_tdist_Pinv(UPPER_TAIL, count - 1) * gf_moments_deviation(moments) / sqrt(count);
    return (gf_interval){moments->mean - half, moments->mean + half};
}

gf_interval gf_proportion_interval(int64_t successes, int64_t trials)
{
    if (trials < 1)
        return no_interval;
    const double z = gsl_cdf_ugaussian_Pinv(UPPER_TAIL);
    const double n = (double)trials, p = (double)successes / n;
    const double centre = (p + z * z / (2 * n)) / (1 + z * z / n);
    const double half = z * sqrt(p * (1 - p) / n + z * z / (4 * n * n)) / (1 + z * z / n);
    return (gf_interval){successes == 0 ? 0 : centre - half,
                         successes == trials ? 1 : centre + half};
}

/* Bin 0 holds zero; the others split each octave from 2^-20 to 2^44 evenly. */
enum { BINS_PER_OCTAVE = 1024, LOWEST_OCTAVE = -20, OCTAVES = 64 };
enum { BINS = 1 + OCTAVES * BINS_PER_OCTAVE };

struct gf_sample {
    gf_moments moments;
    int64_t bins[BINS];
};

static int bin_of(double value)
{
    if (!(value >= ldexp(1, LOWEST_OCTAVE)))
        return 0;
    if (value >= ldexp(1, LOWEST_OCTAVE + OCTAVES))
        return BINS - 1;
    int exponent;
    const double within = 2 * frexp(value, &exponent) - 1;
    return 1 + (exponent - 1 - LOWEST_OCTAVE) * BINS_PER_OCTAVE + (int)(within * BINS_PER_OCTAVE);
}

static double floor_of(int bin)
{
    if (bin == 0)
        return 0;
    const div_t place = div(bin - 1, BINS_PER_OCTAVE);
    return ldexp(1 + (double)place.rem / BINS_PER_OCTAVE, LOWEST_OCTAVE + place.quot);
}

gf_sample *gf_sample_new(void)
{
    return calloc(1, sizeof(gf_sample));
}

void gf_sample_free(gf_sample *sample)
{
    free(sample);
}

void gf_sample_add(gf_sample *sample, double value)
{
    gf_moments_add(&sample->moments, value);
    sample->bins[bin_of(value)]++;
}

const gf_moments *gf_sample_moments(const gf_sample *sample)
{
    return &sample->moments;
}

double gf_sample_quantile(const gf_sample *sample, double fraction)
{
    const gf_moments *moments = &sample->moments;
    if (moments->count == 0)
        return GF_NULL;
    const double rank = ceil(fraction * (double)moments->count - 1e-9);
    int64_t seen = 0;
    for (int bin = bin_of(moments->least); bin < BINS && rank < (double)moments->count; bin++) {
        seen += sample->bins[bin];
        if ((double)seen >= rank)
            return gf_clamp(floor_of(bin), moments->least, moments->greatest);
    }
    return moments->greatest;
}

gf_interval gf_sample_quantile_interval(const gf_sample *sample, double fraction)
{
    if (sample->moments.count < 2)
        return no_interval;
    const double half = gsl_cdf_ugaussian_Pinv(UPPER_TAIL) *
                        sqrt(fraction * (1 - fraction) / (double)sample->moments.count);
    return (gf_interval){gf_sample_quantile(sample, fraction - half),
                         gf_sample_quantile(sample, fraction + half)};
}

double gf_median(double *values, size_t count)
{
    return count > 0 ? gsl_stats_median(values, 1, count) : GF_NULL;
}
