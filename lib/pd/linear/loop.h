/* One loop along one axis, as a linear system that advances once per run of the controller.
 *
 * With e the position, v the velocity times the period, and u the commanded acceleration, scaled so
 * that it adds straight to v:
 *
 *     e' = e + coast v + push u        v' = (1 - drag) v + u        u = -k e - d v - i sum(e)
 *
 * Every engine's rule and any number of held substeps reduce to those three numbers. The continuous
 * engine uses the same form in seconds, with derivatives for differences. */
#ifndef GF_PD_LINEAR_LOOP_H
#define GF_PD_LINEAR_LOOP_H

#include "pd/model/model.h"

typedef struct {
    gf_pd_loop_kind kind;
    bool continuous;
    /* Whether the periods are all alike. If not, the coefficients are of the mean period. */
    bool regular;
    gf_pd_timing timing; /* for a regular loop, one frame per period */
    double period;       /* in physics time */
    double wall_period;  /* on the player's clock, which is longer in slow motion */
    double fps, physics_rate;
    int delay;

    double coast, push, drag;
    double per_acceleration; /* u for a commanded acceleration of 1 */
    double duty;             /* the mean applied force over the computed one */

    double scale, inertia;              /* see gf_pd_gain_scale; the mass or moment itself */
    double limit, gravity, feedforward; /* as accelerations */
    double linear_speed;                /* above this, a cap or the turn rule may come into play */
    bool kicks;                         /* the derivative is on the error */

    double step;          /* a length, or radians */
    double display_scale; /* results per unit of `step`: 1, or degrees per radian */
    double duration;      /* or automatic */
} gf_pd_loop;

gf_pd_loop gf_pd_loop_of(const gf_pd_model *model, gf_pd_loop_kind kind);

/* The same with another timing. */
gf_pd_loop gf_pd_loop_timed(const gf_pd_model *model, gf_pd_loop_kind kind,
                            const gf_pd_timing *timing);

/* Resolves the config and builds its `loop`, which must have gains, with kp above 0. */
bool gf_pd_loop_from_config(const gf_pd_config *config, int64_t seed, gf_pd_model *model,
                            gf_pd_loop *loop, gf_pd_gains *gains, gf_error *error);

/* The gains as the k, d and i above. */
static inline gf_pd_gains gf_pd_loop_gains(const gf_pd_loop *loop, gf_pd_gains gains)
{
    const double unit = loop->per_acceleration / loop->scale;
    return (gf_pd_gains){gains.kp * unit, gains.kd * (unit / loop->period),
                         gains.ki * (unit * loop->period)};
}

/* The commanded acceleration that holds the body up. */
static inline double gf_pd_hover(const gf_pd_loop *loop)
{
    return loop->gravity / loop->duty;
}

static inline bool gf_pd_falls(const gf_pd_loop *loop)
{
    return loop->limit <= gf_pd_hover(loop) && loop->gravity > 0;
}

/* The target minus the rest position. */
static inline double gf_pd_sag(const gf_pd_loop *loop, gf_pd_gains gains)
{
    return gains.ki > 0 ? 0 : (gf_pd_hover(loop) - loop->feedforward) * loop->scale / gains.kp;
}

/* ---- Poles (poles.c) */

/* In w = z - 1, which keeps slow poles accurate at high rates; or in s. Lowest power first. */
typedef struct {
    int degree;
    double c[GF_PD_MAX_POLES + 1];
} gf_pd_polynomial;

/* The open loop is numerator / (denominator z^delay). */
void gf_pd_open_loop_terms(const gf_pd_loop *loop, gf_pd_gains gains, gf_pd_polynomial *numerator,
                           gf_pd_polynomial *denominator);

typedef struct {
    enum { GF_PD_DECAYS, GF_PD_MARGINAL, GF_PD_GROWS } trend;
    bool chatters; /* there is a negative real pole */
} gf_pd_root_test;

/* By the Jury or Routh-Hurwitz test, without finding the poles. */
gf_pd_root_test gf_pd_test_roots(const gf_pd_loop *loop, gf_pd_gains gains);
gf_pd_verdict gf_pd_verdict_of(const gf_pd_loop *loop, gf_pd_root_test test);

static inline bool gf_pd_is_stable(const gf_pd_loop *loop, gf_pd_root_test test)
{
    return test.trend == GF_PD_DECAYS && !gf_pd_falls(loop);
}

/* Slowest first. Returns how many, or 0 if they could not be found. */
int gf_pd_poles_of(const gf_pd_loop *loop, gf_pd_gains gains, gf_pd_pole poles[GF_PD_MAX_POLES]);

/* ---- Frequency response (margins.c) */

typedef struct {
    double gain, phase_deg;
} gf_pd_response;

/* Of the open loop, at `omega` radians a second, up to half the sampling rate. */
gf_pd_response gf_pd_response_at(const gf_pd_loop *loop, gf_pd_gains gains, double omega);
gf_pd_margins gf_pd_margins_of(const gf_pd_loop *loop, gf_pd_gains gains);
/* The phase margin alone, which is much cheaper; `crossover` may be NULL. */
double gf_pd_phase_margin_deg(const gf_pd_loop *loop, gf_pd_gains gains, double *crossover);

#endif
