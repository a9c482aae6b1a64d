/* Where a logged step will come to rest, by an AR(2) fit with a truncated SVD. Off its limit, a PD
 * loop is linear and of second order, so at any even spacing its distance from rest is AR(2). */
#include "pd/kernel/metrics.h"
#include "pd/log/analyze.h"

#include <gsl/gsl_multifit.h>

enum { POINTS = 14, TERMS = 3, ROWS = POINTS - 2, STEPS_AHEAD = 60 };

#define LATE 0.6            /* the share of the step's time that is fitted */
#define MOST_DEVIATION 1e-3 /* the deviation of a rest that is trusted, as a share of the step */
#define ARRIVED 2e-4        /* a body that moves less than this in the last points has arrived */

/* A whole number of rows apart, so that an even log needs no interpolation. */
static void resample(const gf_pd_log *log, const gf_pd_segment *segment, double x[POINTS])
{
    const double end = gf_pd_log_at(log, segment->last)->t;
    const double rows = (double)(segment->last - segment->first);
    const double interval = (end - gf_pd_log_at(log, segment->first)->t) / rows;
    const double spacing = interval * fmax(1, floor(LATE * rows / (POINTS - 1)));
    int64_t i = segment->first + 1;
    for (int k = 0; k < POINTS; k++) {
        const double t = end - (POINTS - 1 - k) * spacing;
        while (i < segment->last && gf_pd_log_at(log, i)->t < t)
            i++;
        const gf_pd_sample a = *gf_pd_log_at(log, i - 1), b = *gf_pd_log_at(log, i);
        x[k] = a.position[log->main] +
               (b.position[log->main] - a.position[log->main]) * (t - a.t) / (b.t - a.t);
    }
}

/* Fits x = rest + a (the last move) + b (the move before). Returns the deviation of the rest. */
static double fit_ar2(const double x[POINTS], double terms[TERMS])
{
    double moves[ROWS][TERMS], cells[TERMS * TERMS], squares;
    for (int k = 0; k < ROWS; k++) {
        moves[k][0] = 1;
        moves[k][1] = x[k + 2] - x[k + 1];
        moves[k][2] = x[k + 1] - x[k];
    }
    const gsl_matrix_view inputs = gsl_matrix_view_array(moves[0], ROWS, TERMS);
    const gsl_vector_const_view outputs = gsl_vector_const_view_array(x + 2, ROWS);
    gsl_vector_view found = gsl_vector_view_array(terms, TERMS);
    gsl_matrix_view covariance = gsl_matrix_view_array(cells, TERMS, TERMS);
    gsl_multifit_linear_workspace *work = gsl_multifit_linear_alloc(ROWS, TERMS);
    size_t rank;
    const bool ok =
        work && gsl_multifit_linear_tsvd(&inputs.matrix, &outputs.vector, 1e-4, &found.vector,
                                         &covariance.matrix, &squares, &rank, work) == GSL_SUCCESS;
    gsl_multifit_linear_free(work);
    return ok ? sqrt(cells[0]) : GF_NULL;
}

static bool stays_in_band(double before, double now, const double terms[TERMS])
{
    for (int k = 0; k < STEPS_AHEAD && fabs(now) <= GF_PD_BAND; k++) {
        const double next = (terms[2] * (now - before) - terms[1] * now) / (1 - terms[1]);
        before = now;
        now = next;
    }
    return fabs(now) <= GF_PD_BAND;
}

double gf_pd_extrapolate_rest(const gf_pd_log *log, const gf_pd_segment *segment, double noise)
{
    const double last = gf_pd_log_at(log, segment->last)->position[log->main];
    const double size = last - segment->from;
    if (segment->last - segment->first < POINTS || size == 0)
        return GF_NULL;
    double x[POINTS], terms[TERMS], moving = 0;
    resample(log, segment, x);
    for (int k = 0; k < POINTS; k++) {
        x[k] = (x[k] - last) / size;
        moving = k >= POINTS * 2 / 3 ? fmax(moving, fabs(x[k])) : 0;
    }
    if (!(moving > fmax(ARRIVED, 3 * noise / fabs(size)) && moving < 1 &&
          fit_ar2(x, terms) < MOST_DEVIATION &&
          stays_in_band(x[POINTS - 2] - terms[0], x[POINTS - 1] - terms[0], terms)))
        return GF_NULL;
    return last + terms[0] * size;
}
