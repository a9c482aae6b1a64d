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
    bool uneven; /* they differ throughout, so the mean period can mislead about stability */
    gf_pd_timing timing; /* for a regular loop, one frame per period */
    double period;       /* in physics time */
    double wall_period;  /* on the player's clock, which is longer in slow motion */
    double fps, physics_rate;
    int delay;

    double coast, push, drag;
    double per_acceleration; /* u for a commanded acceleration of 1 */
    double duty;             /* the mean applied force over the computed one */

    gf_pd_controller_kind controller;
    bool kd_per_step;
    double own_period; /* the time step that the controller reckons with */
    double lag;        /* the actuator's share per period, or its rate if continuous; 0 for none */
    double integral_limit; /* in the command's unit */
    /* Of a drive, and otherwise 1: how many times it acts in a step; the share of its gains that
     * acts near the target; and the shares of the velocity and of a load that the damping leaves
     * it. */
    int parts;
    double joint_share, velocity_share, load_share;

    double scale, inertia;              /* see gf_pd_gain_scale; the mass or moment itself */
    double limit, gravity, feedforward; /* as accelerations */
    double least;                       /* the lowest, by the limit or by force_min */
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

/* Refuses a loop in which the body has nowhere to rest, though it does not fall. */
bool gf_pd_check_rest(const gf_pd_loop *loop, gf_error *error);

/* The plain PD gains that give the same force as these do in the loop's controller. */
static inline gf_pd_gains gf_pd_acting_gains(const gf_pd_loop *loop, gf_pd_gains gains)
{
    const double h = loop->own_period;
    if (loop->controller == GF_PD_EXPLICIT)
        return (gf_pd_gains){gains.kp, loop->kd_per_step ? gains.kd * loop->scale / h : gains.kd,
                             gains.ki};
    const double factor =
        loop->joint_share * gf_pd_implicit_factor(gains, loop->scale / loop->joint_share, h);
    return (gf_pd_gains){gains.kp * factor,
                         (gains.kd + gains.kp * h) * factor * loop->velocity_share,
                         gains.ki * factor};
}

/* Its inverse. A gain is negative if the controller cannot act so. */
gf_pd_gains gf_pd_gains_acting_as(const gf_pd_loop *loop, gf_pd_gains acting);

/* The plain kd that acts on the target's velocity. */
static inline double gf_pd_kick_gain(const gf_pd_loop *loop, gf_pd_gains gains)
{
    if (!loop->kicks)
        return 0;
    const gf_pd_gains acting = gf_pd_acting_gains(loop, gains);
    return loop->controller == GF_PD_DRIVE ? gains.kd * acting.kp / gains.kp : acting.kd;
}

/* Plain PD gains as the k, d and i above. */
static inline gf_pd_gains gf_pd_per_period(const gf_pd_loop *loop, gf_pd_gains acting)
{
    const double unit = loop->per_acceleration / loop->scale;
    return (gf_pd_gains){acting.kp * unit, acting.kd * (unit / loop->period),
                         acting.ki * (unit * loop->period)};
}

static inline gf_pd_gains gf_pd_loop_gains(const gf_pd_loop *loop, gf_pd_gains gains)
{
    return gf_pd_per_period(loop, gf_pd_acting_gains(loop, gains));
}

/* What kd is multiplied by to give a force per speed. */
static inline double gf_pd_kd_unit(const gf_pd_loop *loop)
{
    return loop->kd_per_step ? loop->scale / loop->own_period : 1;
}

static inline double gf_pd_loop_damping_ratio(const gf_pd_loop *loop, gf_pd_gains gains)
{
    return gf_pd_damping_ratio(gains, loop->scale) * gf_pd_kd_unit(loop);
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

/* The command per unit of error, at rest. A drive feels a load before it acts, and so loses none of
 * its kp to backward Euler, as a script does. */
static inline double gf_pd_stiffness(const gf_pd_loop *loop, gf_pd_gains gains)
{
    return loop->controller == GF_PD_STABLE ? gf_pd_acting_gains(loop, gains).kp
                                            : gains.kp * loop->joint_share;
}

/* The steady error at which the controller gives `command`, with what its integral term can bear.
 */
static inline double gf_pd_error_for(const gf_pd_loop *loop, gf_pd_gains gains, double command)
{
    const double stiffness = gf_pd_stiffness(loop, gains);
    if (gains.ki > 0) {
        const double most = loop->integral_limit * stiffness / gains.kp;
        command -= gf_clamp(command, -most, most);
    }
    return command / stiffness;
}

/* The target minus the rest position. */
static inline double gf_pd_sag(const gf_pd_loop *loop, gf_pd_gains gains)
{
    return gf_pd_error_for(loop, gains, (gf_pd_hover(loop) - loop->feedforward) * loop->scale);
}

/* The integral term of a body at rest. */
static inline double gf_pd_resting_integral(const gf_pd_loop *loop, gf_pd_gains gains)
{
    const double needed = (gf_pd_hover(loop) - loop->feedforward) * loop->scale *
                          (gains.kp / gf_pd_stiffness(loop, gains));
    return gains.ki > 0 ? gf_clamp(needed, -loop->integral_limit, loop->integral_limit) : 0;
}

/* ---- Poles (poles.c) */

/* In w = z - 1, which keeps slow poles accurate at high rates; or in s. Lowest power first. */
typedef struct {
    int degree;
    double c[GF_PD_MAX_POLES + 1];
} gf_pd_polynomial;

/* A lagging actuator is lag z / (w + lag), whose z cancels one period of any delay. */
static inline int gf_pd_pure_delay(const gf_pd_loop *loop)
{
    return loop->delay - (loop->lag > 0 && loop->delay > 0);
}

/* The open loop is numerator / (denominator z^pure_delay). */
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
/* Null for a drive, which has no loop to open, and no edge of stability. */
gf_pd_margins gf_pd_margins_of(const gf_pd_loop *loop, gf_pd_gains gains);
/* The frequency in Hz at which the gain margin is read, or null. */
double gf_pd_phase_crossover(const gf_pd_loop *loop, gf_pd_gains gains);
/* The phase margin alone, which is much cheaper; `crossover` may be NULL. */
double gf_pd_phase_margin_deg(const gf_pd_loop *loop, gf_pd_gains gains, double *crossover);

#endif
