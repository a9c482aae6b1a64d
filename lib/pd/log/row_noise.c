/* How noisy a log's rows are, and how much they must be smoothed to show accelerations. */
#include "core/math/stats.h"
#include "pd/log/rows.h"

#include <gsl/gsl_statistics_double.h>

enum { SAMPLES = 1001 };

#define LEAST_NOISE 1e-7 /* as a share of the range: an engine's own single precision */
#define MOST_NOISE 0.05

/* The liveliest fifth of the filtered accelerations should be this far above their noise. */
#define LIVELY 0.8
#define WANTED_CONTRAST 15

/* The second difference of the position, over one row or two, by the rows' own clock. */
static double bend_at(const gf_pd_rows *rows, size_t row, size_t stride)
{
    double sum = gf_pd_row_acceleration(rows, row, rows->main);
    if (stride == 2)
        sum += 2 * gf_pd_row_acceleration(rows, row + 1, rows->main) +
               gf_pd_row_acceleration(rows, row + 2, rows->main);
    return sum * rows->interval * rows->interval;
}

/* From the median of the sixth differences of the position, where it changes at all. */
static double roughness_at(const gf_pd_rows *rows, size_t stride)
{
    static const double binomial[] = {1, -4, 6, -4, 1}, median_of_sixth = 0.6745 * 30.397;
    double sizes[SAMPLES];
    size_t count = 0;
    for (size_t i = 1; i + 6 * stride <= rows->count; i += 1 + rows->count / SAMPLES) {
        double sum = 0;
        for (size_t k = 0; k < GF_COUNT(binomial); k++)
            sum += binomial[k] * bend_at(rows, i + k * stride, stride);
        if (sum != 0 && isfinite(sum))
            sizes[count++] = fabs(sum);
    }
    return gf_median(sizes, count) / median_of_sixth;
}

/* Noise is as rough at either stride, but a loop's chatter vanishes at the second. */
static double roughness(const gf_pd_rows *rows)
{
    return gf_or_default(fmin(roughness_at(rows, 1), 1.5 * roughness_at(rows, 2)), 0);
}

gf_pd_filter gf_pd_filter_of(const gf_pd_rows *rows, int width)
{
    gf_pd_filter filter = {3 * (size_t)width - 2};
    for (int i = 0; i < width; i++)
        for (int j = 0; j < width; j++)
            for (int k = 0; k < width; k++)
                filter.weights[i + j + k] += 1.0 / (width * width * width);
    double squares = 0;
    for (size_t i = 0; i < filter.size + 2; i++) {
        const double bend = filter.weights[i] - (i > 0 ? 2 * filter.weights[i - 1] : 0) +
                            (i > 1 ? filter.weights[i - 2] : 0);
        squares += bend * bend;
    }
    filter.acceleration_noise = sqrt(squares) / (rows->interval * rows->interval);
    return filter;
}

static double contrast(const gf_pd_rows *rows, int width)
{
    const gf_pd_filter filter = gf_pd_filter_of(rows, width);
    double sizes[SAMPLES];
    size_t count = 0;
    for (size_t i = 1; i + filter.size < rows->count; i += 1 + rows->count / SAMPLES) {
        double sum = 0;
        for (size_t k = 0; k < filter.size; k++)
            sum += filter.weights[k] * gf_pd_row_acceleration(rows, i + k, rows->main);
        if (isfinite(sum) && gf_pd_rows_move(rows, i - 1, filter.size + 2, rows->main))
            sizes[count++] = fabs(sum);
    }
    return count == 0 ? 0
                      : gsl_stats_select(sizes, 1, count, (size_t)(LIVELY * (double)count)) /
                            (filter.acceleration_noise * rows->noise);
}

static void set_noise(gf_pd_rows *rows, double noise)
{
    const double rounding = rows->quantum / sqrt(12);
    rows->noise = fmax(fmax(noise, rounding), fmax(LEAST_NOISE * rows->range, 1e-100));
    rows->stillness = fmax(rows->noise > 1.3 * rounding ? 6 * rows->noise : 1.5 * rows->quantum,
                           1e-4 * rows->range);
    rows->smoothing = 1;
    double best = contrast(rows, 1);
    for (int width = 2; best < WANTED_CONTRAST && width <= GF_PD_MOST_SMOOTHING &&
                        12 * (size_t)width <= rows->count;
         width += 1 + width / 4) {
        const double found = contrast(rows, width);
        rows->smoothing = found > best ? width : rows->smoothing;
        best = fmax(best, found);
    }
}

void gf_pd_measure_noise(gf_pd_rows *rows)
{
    const double even = roughness(rows);
    rows->stamped = rows->uneven;
    const double by_stamps = roughness(rows);
    rows->stamped = by_stamps < 0.9 * even;
    set_noise(rows, fmin(fmin(even, by_stamps), MOST_NOISE * rows->range));
}

void gf_pd_bound_noise(gf_pd_rows *rows, double noise)
{
    if (noise < rows->noise)
        set_noise(rows, noise);
}
