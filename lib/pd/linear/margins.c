/* The open loop's frequency response, and its margins. Frequencies here are radians per period. */
#include "core/math/bisect.h"
#include "pd/linear/loop.h"

#include <complex.h>

enum { SCAN_POINTS = 1200 };

typedef struct {
    const gf_pd_loop *loop;
    gf_pd_polynomial numerator, denominator;
    double lowest, highest; /* every crossing lies between */
} open_loop;

static open_loop open_loop_of(const gf_pd_loop *loop, gf_pd_gains gains)
{
    open_loop open = {.loop = loop};
    gf_pd_open_loop_terms(loop, gains, &open.numerator, &open.denominator);
    const gf_pd_gains g = gf_pd_loop_gains(loop, gains);
    const double natural = sqrt(g.kp), braking = g.kd + loop->drag;
    open.lowest = 1e-4 * fmin(fmin(natural, g.kp / braking), loop->continuous ? GF_NONE : 1);
    open.highest =
        loop->continuous ? 1e4 * fmax(fmax(natural, braking), fmax(cbrt(g.ki), loop->lag)) : M_PI;
    return open;
}

static double complex evaluate(const gf_pd_polynomial *p, double complex x)
{
    double complex sum = 0;
    for (int i = p->degree; i >= 0; i--)
        sum = sum * x + p->c[i];
    return sum;
}

/* Without the delay, which only turns the phase. */
static double complex undelayed(const open_loop *open, double theta)
{
    const double half_sine = sin(theta / 2);
    const double complex x =
        open->loop->continuous ? theta * I : -2 * half_sine * half_sine + sin(theta) * I;
    return evaluate(&open->numerator, x) / evaluate(&open->denominator, x);
}

/* How far the phase is above -180 degrees, in radians, and not wrapped by the delay. */
static double phase_lead(const open_loop *open, double theta)
{
    return carg(-undelayed(open, theta)) - gf_pd_pure_delay(open->loop) * theta;
}

static double excess_gain(const open_loop *open, double theta)
{
    return cabs(undelayed(open, theta)) - 1;
}

static double off_real_axis(const open_loop *open, double theta)
{
    return sin(phase_lead(open, theta));
}

typedef double response_function(const open_loop *open, double theta);

typedef struct {
    const open_loop *open;
    response_function *function;
    bool positive;
} sign_search;

static bool keeps_sign(void *context, double theta)
{
    const sign_search *search = context;
    return (search->function(search->open, theta) > 0) == search->positive;
}

/* Where `function` changes sign. The bracket may span many decades. */
static double crossing(const open_loop *open, response_function *function, double low, double high)
{
    sign_search search = {open, function, function(open, low) > 0};
    const gf_bracket found =
        gf_bisect(keeps_sign, &search, (gf_bracket){low, high}, GF_BISECT_GEOMETRIC, 1e-12);
    return sqrt(found.holds * found.fails);
}

gf_pd_response gf_pd_response_at(const gf_pd_loop *loop, gf_pd_gains gains, double omega)
{
    const open_loop open = open_loop_of(loop, gains);
    const double theta = omega * loop->wall_period;
    return (gf_pd_response){cabs(undelayed(&open, theta)),
                            gf_degrees(phase_lead(&open, theta)) - 180};
}

/* Where the gain is 1, or null. For a sampled loop with no sum, that is a quadratic in
 * u = 1 - cos(theta). */
static double crossover_of(const open_loop *open)
{
    if (!(excess_gain(open, open->lowest) > 0 && excess_gain(open, open->highest) < 0))
        return GF_NULL;
    if (open->loop->continuous || open->denominator.degree > 2)
        return crossing(open, excess_gain, open->lowest, open->highest);
    const double n0 = open->numerator.c[0], n1 = open->numerator.c[1], drag = open->loop->drag;
    const double a = 4 * (1 - drag), half_b = drag * drag + n1 * (n0 - n1);
    const double root = sqrt(half_b * half_b + a * n0 * n0);
    const double u = half_b > 0 ? n0 * n0 / (root + half_b) : (root - half_b) / a;
    return 2 * asin(sqrt(fmin(u / 2, 1)));
}

double gf_pd_phase_margin_deg(const gf_pd_loop *loop, gf_pd_gains gains, double *crossover)
{
    const open_loop open = open_loop_of(loop, gains);
    const double theta = crossover_of(&open);
    if (crossover)
        *crossover = theta / loop->wall_period;
    return gf_degrees(phase_lead(&open, theta));
}

static double margin_at(const open_loop *open, double theta)
{
    return 1 / cabs(undelayed(open, theta));
}

/* Of two frequencies at which the response is real, the one that sets the gain margin. For a stable
 * loop that is the least rise in gain that makes it unstable. For an unstable one, it is the
 * nearest change either way that brings it to the edge. */
static double nearer_edge(double best, const open_loop *open, double theta, bool stable)
{
    const double margin = margin_at(open, theta);
    if (cos(phase_lead(open, theta)) < 0 || (stable && margin < 1))
        return best;
    return isnan(best) || fabs(log(margin)) < fabs(log(margin_at(open, best))) ? theta : best;
}

static double phase_crossover_of(const open_loop *open, bool stable)
{
    double best = GF_NULL, below = open->lowest, before = off_real_axis(open, below);
    for (int i = 1; i <= SCAN_POINTS; i++) {
        const double theta =
            open->lowest * pow(open->highest / open->lowest, (double)i / SCAN_POINTS) * (1 - 1e-6);
        const double now = off_real_axis(open, theta);
        if ((now > 0) != (before > 0) && fabs(now) + fabs(before) > 1e-12)
            best = nearer_edge(best, open, crossing(open, off_real_axis, below, theta), stable);
        below = theta;
        before = now;
    }
    /* At half the sampling rate the response is always real, so no scan can see it cross. */
    return open->loop->continuous ? best : nearer_edge(best, open, M_PI, stable);
}

double gf_pd_phase_crossover(const gf_pd_loop *loop, gf_pd_gains gains)
{
    const open_loop open = open_loop_of(loop, gains);
    const bool stable = gf_pd_test_roots(loop, gains).trend == GF_PD_DECAYS;
    return phase_crossover_of(&open, stable) / (2 * M_PI * loop->wall_period);
}

gf_pd_margins gf_pd_margins_of(const gf_pd_loop *loop, gf_pd_gains gains)
{
    if (loop->controller == GF_PD_DRIVE)
        return (gf_pd_margins){GF_NULL, GF_NULL, GF_NULL, GF_NULL};
    const open_loop open = open_loop_of(loop, gains);
    const gf_pd_root_test test = gf_pd_test_roots(loop, gains);
    const bool stable = test.trend == GF_PD_DECAYS;
    double crossover;
    const double phase = gf_pd_phase_margin_deg(loop, gains, &crossover);
    return (gf_pd_margins){
        .gain_margin =
            test.trend == GF_PD_MARGINAL ? 1 : margin_at(&open, phase_crossover_of(&open, stable)),
        .phase_margin_deg = phase,
        .crossover_frequency = crossover / (2 * M_PI),
        .delay_margin = stable ? gf_radians(phase) / crossover : GF_NULL,
    };
}
