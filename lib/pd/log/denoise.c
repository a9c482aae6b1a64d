/* A log's noise, estimated by the median of its fourth divided differences, and removed by an
 * adaptive local quadratic smoother (Savitzky-Golay, with a window chosen for each sample). */
#include "core/math/stats.h"
#include "core/math/vector.h"
#include "pd/log/analyze.h"

enum { NOISE_SAMPLES = 2001, LONGEST_STRIDE = 4, WIDEST_RADIUS = 64 };

/* How far samples stray from a cubic through their neighbours, `stride` rows apart. */
static double roughness(const gf_pd_log *log, int64_t stride)
{
    double residuals[NOISE_SAMPLES];
    size_t count = 0;
    for (int64_t i = 0; i + 4 * stride < log->count && count < NOISE_SAMPLES;
         i += 1 + log->count / NOISE_SAMPLES) {
        double t[5], x[5];
        for (int k = 0; k < 5; k++) {
            t[k] = gf_pd_log_at(log, i + k * stride)->t;
            x[k] = gf_pd_log_at(log, i + k * stride)->position[log->main];
        }
        /* The fourth divided difference is 0 for any cubic; its weights say how it scales noise. */
        double sum = 0, squares = 0;
        for (int k = 0; k < 5; k++) {
            double weight = 1;
            for (int j = 0; j < 5; j++)
                weight /= j == k ? 1 : (t[k] - t[j]) / (t[4] - t[0]);
            sum += weight * (x[k] - x[2]);
            squares += weight * weight;
        }
        residuals[count++] = gf_or_default(fabs(sum) / sqrt(squares), 0);
    }
    const double median_of_normal = 0.6745;
    return gf_median(residuals, count) / median_of_normal;
}

/* Noise is as rough at every stride. A shake vanishes at that of its period, and a quick swing is
 * far rougher at two rows than at one. */
double gf_pd_log_noise(const gf_pd_log *log)
{
    const double rough = gf_or_default(roughness(log, 1), 0);
    if (roughness(log, 2) > 4 * rough)
        return 0;
    double least = rough;
    for (int64_t stride = 2; stride <= LONGEST_STRIDE && 8 * stride < log->count; stride++)
        least = fmin(least, roughness(log, stride));
    return fmin(rough, 1.2 * least); /* the least of several is low by chance */
}

/* Sums for a least-squares parabola. A general solver would start afresh for every width of every
 * sample's window; these grow with it. */
typedef struct {
    double t[5], xt[3], xx; /* by the power of t */
} parabola;

static void add_point(parabola *sums, double t, double x)
{
    double power = 1;
    for (int k = 0; k < 5; k++, power *= t) {
        sums->t[k] += power;
        if (k < 3)
            sums->xt[k] += x * power;
    }
    sums->xx += x * x;
}

/* Its value at t = 0, by Cramer's rule; or null if it fails a chi-squared test. Over the noise's
 * variance, the sum of squares has a mean of `freedom` and a variance of twice that. The bound is
 * three deviations above a mean that is raised by 30 %, since the noise is only an estimate. */
static double value_within(const parabola *sums, double noise)
{
    const double *s = sums->t;
    const gf_vec3 a = {s[0], s[1], s[2]}, b = {s[1], s[2], s[3]}, c = {s[2], s[3], s[4]};
    const gf_vec3 xt = {sums->xt[0], sums->xt[1], sums->xt[2]};
    const gf_vec3 terms = gf_vec3_scale((gf_vec3){gf_vec3_dot(xt, gf_vec3_cross(b, c)),
                                                  gf_vec3_dot(xt, gf_vec3_cross(c, a)),
                                                  gf_vec3_dot(xt, gf_vec3_cross(a, b))},
                                        1 / gf_vec3_dot(a, gf_vec3_cross(b, c)));
    const double freedom = s[0] - 3, residuals = sums->xx - gf_vec3_dot(terms, xt);
    return residuals <= noise * noise * (1.3 * freedom + 3 * sqrt(2 * freedom)) ? terms.x : GF_NULL;
}

/* From the widest parabola that fits, so that a rest is smoothed much and a sharp move little. */
static double smoothed_at(const gf_pd_log *log, int64_t index, double noise)
{
    const gf_pd_sample middle = *gf_pd_log_at(log, index);
    parabola sums = {.t = {1}};
    double shift = 0;
    for (int64_t radius = 1; radius <= WIDEST_RADIUS; radius++) {
        for (int64_t i = index - radius; i <= index + radius; i += 2 * radius) {
            if (i < 0 || i >= log->count)
                continue;
            const gf_pd_sample *near = gf_pd_log_at(log, i);
            add_point(&sums, near->t - middle.t,
                      near->position[log->main] - middle.position[log->main]);
        }
        if (sums.t[0] > 4 && (radius <= 4 || radius % 4 == 0))
            shift = gf_or_default(value_within(&sums, noise), shift);
    }
    return middle.position[log->main] + shift;
}

bool gf_pd_log_denoise(const gf_pd_log *log, double noise, gf_pd_log *smooth, gf_error *error)
{
    *smooth = *log;
    smooth->count = 0;
    smooth->store = NULL;
    for (int64_t i = 0; i < log->count; i++) {
        gf_pd_sample sample = *gf_pd_log_at(log, i);
        sample.position[log->main] = smoothed_at(log, i, noise);
        if (!gf_pd_log_append(smooth, &sample, error))
            return false;
    }
    return true;
}
