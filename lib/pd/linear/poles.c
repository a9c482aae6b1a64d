/* The characteristic polynomial of a loop. Its stability comes from Jury's test, or Routh-Hurwitz
 * after a bilinear transform; negative real roots from Descartes' rule; and the poles from the
 * companion matrix. */
#include "pd/linear/loop.h"

#include <complex.h>
#include <gsl/gsl_errno.h>
#include <gsl/gsl_poly.h>
#include <stdlib.h>

/* Closer than this to a boundary, relative to the terms that decide it, counts as on it. */
#define ON_BOUNDARY 1e-11

/* p times (constant + slope x) */
static gf_pd_polynomial times_line(gf_pd_polynomial p, double constant, double slope)
{
    p.c[++p.degree] = 0;
    for (int i = p.degree; i >= 0; i--)
        p.c[i] = p.c[i] * constant + (i > 0 ? p.c[i - 1] * slope : 0);
    return p;
}

void gf_pd_open_loop_terms(const gf_pd_loop *loop, gf_pd_gains gains, gf_pd_polynomial *numerator,
                           gf_pd_polynomial *denominator)
{
    const gf_pd_gains g = gf_pd_loop_gains(loop, gains);
    const gf_pd_polynomial position = {1, {loop->coast + loop->push * loop->drag, loop->push}};
    if (gains.ki > 0) { /* the sum is updated before the force */
        *numerator = times_line(position, g.ki, g.kp + (loop->continuous ? 0 : g.ki));
        numerator->c[2] += g.kd;
        *denominator = (gf_pd_polynomial){3, {0, 0, loop->drag, 1}};
    } else {
        *numerator = (gf_pd_polynomial){1, {g.kp * position.c[0], g.kp * position.c[1] + g.kd}};
        *denominator = (gf_pd_polynomial){2, {0, loop->drag, 1}};
    }
    if (loop->lag > 0) {
        *denominator = times_line(*denominator, loop->lag, 1);
        if (!loop->continuous && loop->delay == 0)
            *numerator = times_line(*numerator, 1, 1);
        for (int i = 0; i <= numerator->degree; i++)
            numerator->c[i] *= loop->lag;
    }
}

static gf_pd_polynomial characteristic(const gf_pd_loop *loop, gf_pd_gains gains)
{
    gf_pd_polynomial numerator, p;
    gf_pd_open_loop_terms(loop, gains, &numerator, &p);
    for (int i = 0; i < gf_pd_pure_delay(loop); i++)
        p = times_line(p, 1, 1);
    for (int i = 0; i <= numerator.degree; i++)
        p.c[i] += numerator.c[i];
    return p;
}

/* p(x + by) */
static gf_pd_polynomial taylor_shift(gf_pd_polynomial p, double by)
{
    for (int i = 0; i < p.degree; i++)
        for (int j = p.degree - 1; j >= i; j--)
            p.c[j] += by * p.c[j + 1];
    return p;
}

/* Maps the inside of the unit circle to the left half plane, by w = 2s / (1 - s). */
static gf_pd_polynomial bilinear_transform(const gf_pd_polynomial *p)
{
    gf_pd_polynomial q = {0, {p->c[0]}};
    for (int i = 1; i <= p->degree; i++) {
        q = times_line(q, 1, -1);
        q.c[i] += ldexp(p->c[i], i);
    }
    return q;
}

/* Routh's test: whether every root has a negative real part. */
static bool is_hurwitz(gf_pd_polynomial p)
{
    for (int top = p.degree; top > 0; top--) {
        if (!(p.c[top] > 0 && p.c[top - 1] > 0))
            return false;
        const double ratio = p.c[top] / p.c[top - 1];
        for (int i = top - 2; i > 0; i -= 2)
            p.c[i] -= ratio * p.c[i - 1];
    }
    return true;
}

static int find_roots(const gf_pd_polynomial *p, double complex roots[GF_PD_MAX_POLES])
{
    for (int i = 0; i <= p->degree; i++)
        if (!isfinite(p->c[i]))
            return 0;
    double matrix[GF_PD_MAX_POLES * GF_PD_MAX_POLES];
    gsl_poly_complex_workspace workspace = {(size_t)p->degree, matrix};
    const int status =
        gsl_poly_complex_solve(p->c, (size_t)p->degree + 1, &workspace, (double *)roots);
    return status == GSL_SUCCESS ? p->degree : 0;
}

/* Descartes' rule settles it unless it allows an even number of negative roots. */
static bool has_negative_root(const gf_pd_loop *loop, gf_pd_gains gains)
{
    gf_pd_polynomial numerator, p;
    gf_pd_open_loop_terms(loop, gains, &numerator, &p);
    p = taylor_shift(p, -1);
    numerator = taylor_shift(numerator, -1);
    for (int i = 0; i < gf_pd_pure_delay(loop); i++)
        p = times_line(p, 0, 1);

    int changes = 0;
    double last = 0;
    for (int i = 0; i <= p.degree; i++) {
        p.c[i] += i <= numerator.degree ? numerator.c[i] : 0;
        const double mirrored = i % 2 ? -p.c[i] : p.c[i];
        if (fabs(mirrored) > (loop->delay > 0 ? 0 : ON_BOUNDARY)) {
            changes += mirrored * last < 0;
            last = mirrored;
        }
    }
    double complex roots[GF_PD_MAX_POLES];
    for (int i = changes == 0 || changes % 2 ? 0 : find_roots(&p, roots); i-- > 0;)
        if (cimag(roots[i]) == 0 && creal(roots[i]) < -ON_BOUNDARY)
            return true;
    return changes % 2;
}

static gf_pd_root_test routh_hurwitz_test(const gf_pd_loop *loop, gf_pd_gains gains)
{
    gf_pd_polynomial p = characteristic(loop, gains);
    if (!loop->continuous)
        p = bilinear_transform(&p);
    const double margin = ON_BOUNDARY * sqrt(gf_pd_loop_gains(loop, gains).kp);
    gf_pd_root_test test = {GF_PD_GROWS, !loop->continuous && has_negative_root(loop, gains)};
    if (loop->per_acceleration == 0)
        test.trend = GF_PD_MARGINAL;
    else if (is_hurwitz(taylor_shift(p, margin)))
        test.trend = is_hurwitz(taylor_shift(p, -fmin(margin, p.c[0] / p.c[1] / 2)))
                         ? GF_PD_DECAYS
                         : GF_PD_MARGINAL;
    return test;
}

gf_pd_root_test gf_pd_test_roots(const gf_pd_loop *loop, gf_pd_gains gains)
{
    if (gains.ki > 0 || loop->delay > 0 || loop->lag > 0 || loop->continuous)
        return routh_hurwitz_test(loop, gains);

    /* Jury's test for w^2 + p1 w + p0, written out: this is a sweep's inner loop. */
    const gf_pd_gains g = gf_pd_loop_gains(loop, gains);
    const double p0 = g.kp * (loop->coast + loop->push * loop->drag);
    const double p1 = g.kp * loop->push + g.kd + loop->drag;
    const double damped = p1 - p0, at_nyquist = 4 - 2 * p1 + p0;
    const double near = ON_BOUNDARY * p1;
    return (gf_pd_root_test){
        damped < -near || at_nyquist < -near           ? GF_PD_GROWS
        : damped > near && at_nyquist > near && p0 > 0 ? GF_PD_DECAYS
                                                       : GF_PD_MARGINAL,
        damped > 1 + ON_BOUNDARY || (p1 > 2 + ON_BOUNDARY && p1 * p1 >= 4 * p0),
    };
}

gf_pd_verdict gf_pd_verdict_of(const gf_pd_loop *loop, gf_pd_root_test test)
{
    if (gf_pd_falls(loop))
        return GF_PD_FALLS;
    if (test.trend == GF_PD_GROWS)
        return isinf(loop->limit) ? GF_PD_DIVERGES : GF_PD_SHAKES;
    if (test.chatters)
        return GF_PD_CHATTERS;
    return test.trend == GF_PD_MARGINAL ? GF_PD_OSCILLATES : GF_PD_SETTLES;
}

static gf_pd_pole pole_at(const gf_pd_loop *loop, double complex root)
{
    const double complex place = loop->continuous ? root : 1 + root;
    /* The logarithm of 1 + w, without losing a small w. */
    const double grown = 2 * creal(root) + creal(root) * creal(root) + cimag(root) * cimag(root);
    const double decay =
        loop->continuous ? -creal(root) : -log1p(fmax(grown, -1)) / 2 / loop->wall_period;
    const double omega = fabs(loop->continuous ? cimag(root) : carg(place) / loop->wall_period);
    return (gf_pd_pole){creal(place),
                        cimag(place),
                        cabs(place),
                        omega / (2 * M_PI),
                        isinf(decay) ? 1 : decay / hypot(decay, omega),
                        decay};
}

static int slowest_first(const void *first, const void *second)
{
    const gf_pd_pole *a = first, *b = second;
    if (a->decay_rate != b->decay_rate)
        return a->decay_rate < b->decay_rate ? -1 : 1;
    return (a->imaginary < b->imaginary) - (a->imaginary > b->imaginary);
}

int gf_pd_poles_of(const gf_pd_loop *loop, gf_pd_gains gains, gf_pd_pole poles[GF_PD_MAX_POLES])
{
    const gf_pd_polynomial p = characteristic(loop, gains);
    double complex roots[GF_PD_MAX_POLES];
    const int count = find_roots(&p, roots);
    for (int i = 0; i < count; i++)
        poles[i] = pole_at(loop, roots[i]);
    qsort(poles, (size_t)count, sizeof *poles, slowest_first);
    return count;
}
