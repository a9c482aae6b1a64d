#include "pd/response/steady.h"
#include "core/text/number.h"
#include "pd/response/advice.h"
#include "pd/response/step.h"

#define TIME_CONSTANTS_TO_REST 24

const gf_field gf_pd_load_fields[] = {
    {GF_FIELD(gf_pd_loads, wind), .unit = "kg {length}/s^2", .initial = "0", GF_RANGE(-1e15, 1e15),
     .help = "A constant force (or torque) against the body, counted in the direction of gravity."},
    {GF_FIELD(gf_pd_loads, target_speed), .unit = "{length}/s", .initial = "0",
     GF_RANGE(-GF_PD_LONGEST, GF_PD_LONGEST),
     .help = "How fast the target moves, counted upwards; degrees a second for rotation."},
    {GF_FIELD(gf_pd_loads, tolerance), .unit = "{length}", .initial = "auto",
     GF_RANGE(1e-9, GF_PD_LONGEST),
     .help = "The error that you can accept; auto is a centimetre, or a degree."},
    {0},
};

typedef struct {
    const gf_pd_model *model;
    gf_pd_loop loop;
    gf_pd_gains gains;
    double wind, speed, tolerance; /* in the loop's own units */
} design;

/* For one cause: the acceleration that the motor must give beyond holding the body up, and the part
 * of all that it gives which the proportional term has to ask for. */
typedef struct {
    double extra, proportional;
} demand;

static demand demand_of(const design *of, gf_pd_cause cause)
{
    const gf_pd_loop *loop = &of->loop;
    if (cause == GF_PD_GRAVITY)
        return (demand){0, gf_pd_hover(loop) - loop->feedforward};
    if (cause == GF_PD_WIND) {
        const double against = of->wind / loop->inertia / loop->duty;
        return (demand){against, against};
    }
    /* In a steady chase, u makes up for the drag, and e grows by the target's move each period. */
    const double v = of->speed * loop->wall_period / (loop->coast + loop->push * loop->drag);
    const double extra = loop->drag * v / loop->per_acceleration;
    const double braked = (v - (loop->kicks ? of->speed * loop->wall_period : 0)) / loop->period;
    return (demand){extra, extra + of->gains.kd / loop->scale * braked};
}

static bool can_hold(const design *of, gf_pd_cause cause)
{
    return fabs(gf_pd_hover(&of->loop) + demand_of(of, cause).extra) < of->loop.limit &&
           (cause != GF_PD_RAMP ||
            fabs(of->speed) * of->loop.wall_period <= of->loop.linear_speed * of->loop.period);
}

static double error_of(const design *of, gf_pd_cause cause)
{
    if (!can_hold(of, cause))
        return GF_NULL;
    return of->gains.ki > 0 ? 0 : demand_of(of, cause).proportional * of->loop.scale / of->gains.kp;
}

/* The causes may point any way, so the worst case is the sum of their sizes. */
static double total_error(const design *of)
{
    double total = 0;
    for (int cause = 0; cause < GF_PD_CAUSES; cause++)
        total += fabs(error_of(of, (gf_pd_cause)cause));
    return total;
}

/* Switches one cause on, and averages the error once it has stopped changing. For gravity the body
 * is let go at the target, so that the simulation is not handed the answer. */
static double simulate(const design *of, gf_pd_cause cause, double decay_rate,
                       gf_pd_error_observer *observe, void *context)
{
    if (cause != GF_PD_GRAVITY && (cause == GF_PD_WIND ? of->wind : of->speed) == 0)
        return 0;
    gf_pd_trial trial;
    gf_pd_trial_start(&trial, of->model, &of->loop, of->gains);
    const double hovering = cause == GF_PD_GRAVITY ? 0 : -trial.position;
    if (cause == GF_PD_GRAVITY) {
        trial.body.state.position = trial.body.mover.integral = (gf_vec3){0, 0, 0};
        trial.position = 0;
    }
    gf_pd_trial_push(&trial, cause == GF_PD_WIND ? -of->wind : 0);
    trial.target_speed = cause == GF_PD_RAMP ? of->speed : 0;

    const double length =
        TIME_CONSTANTS_TO_REST * (1 / decay_rate + (of->loop.delay + 1) * of->loop.timing.frame);
    double calm_since = 0, sum = 0, time = 0;
    while (trial.t < calm_since + length && trial.clock.frames < GF_PD_LONGEST_RUN) {
        const double error = trial.target - trial.position - hovering, t = trial.t;
        if (observe && t < calm_since + length / 3)
            observe(context, cause, t, error * of->loop.shown);
        gf_pd_trial_advance(&trial);
        if (gf_pd_trial_disturbed(&trial)) {
            calm_since = trial.t;
            sum = time = 0;
        } else if (t > calm_since + 0.75 * length) {
            sum += error * (trial.t - t);
            time += trial.t - t;
        }
    }
    return trial.t >= calm_since + length ? sum / time : GF_NULL;
}

static gf_pd_remedy assess(const design *of, gf_pd_remedy_kind kind)
{
    gf_pd_remedy remedy = {kind, of->gains, GF_NULL, false,
                           gf_pd_step_of(of->model, &of->loop, of->gains)};
    if (remedy.step.stable) {
        remedy.total_error = total_error(of) * of->loop.shown;
        remedy.meets_tolerance = total_error(of) <= of->tolerance * (1 + 1e-12);
    }
    return remedy;
}

static gf_pd_remedy raise_kp(design of)
{
    of.gains.ki = 0;
    const double least = total_error(&of) * of.gains.kp / of.tolerance;
    of.gains.kp = fmax(least, of.gains.kp);
    gf_pd_remedy remedy = assess(&of, GF_PD_RAISE_KP);
    remedy.gains.kp = least;
    return remedy;
}

/* The weight is added to the force, and the target's velocity to the derivative term. */
static gf_pd_remedy feed_forward(design of)
{
    gf_pd_model model = *of.model;
    model.config.gravity_feedforward = true;
    if (of.speed != 0)
        model.config.derivative = GF_PD_ON_ERROR;
    of.model = &model;
    of.loop = gf_pd_loop_of(&model, of.loop.kind);
    return assess(&of, GF_PD_FEED_FORWARD);
}

/* The integral gain that makes the slowest pole fastest, and so removes the error soonest. */
static gf_pd_remedy integrate(design of)
{
    const double unit = of.gains.kp * gf_pd_natural_frequency(of.gains, of.loop.scale);
    double best = unit / 1024, best_rate = 0;
    for (int eighth = -80; eighth <= 0; eighth++) {
        gf_pd_pole poles[GF_PD_MAX_POLES];
        of.gains.ki = gf_round_to(unit * exp2(eighth / 8.0), 3);
        if (gf_pd_poles_of(&of.loop, of.gains, poles) > 0 &&
            poles[0].decay_rate > best_rate * 1.001) {
            best = of.gains.ki;
            best_rate = poles[0].decay_rate;
        }
    }
    of.gains.ki = best;
    return assess(&of, GF_PD_INTEGRATE);
}

static void advise(const design *of, const gf_pd_steady_result *result, gf_findings *findings)
{
    const char *unit = gf_pd_unit_of(of->model, of->loop.kind);
    gf_pd_advise_loop(of->model, &of->loop, of->gains, result->verdict, findings);
    if (!result->stable || result->within_tolerance)
        return;
    if (isnan(result->total_error)) {
        gf_find(findings, GF_ERROR, "cannot-hold", NULL,
                "Within its limit and the engine's cap, the body cannot %s, so the error grows for "
                "ever.\nRaise the limit; no gains can help.",
                can_hold(of, GF_PD_WIND) ? "keep up with the target" : "hold against the wind");
        return;
    }
    const char *remedy =
        result->remedies[GF_PD_FEED_FORWARD].meets_tolerance
            ? (of->speed != 0 ? "Use feed-forward: gravity_feedforward, and derivative error."
                              : "Use gravity_feedforward, which leaves the response as it is.")
        : result->remedies[GF_PD_RAISE_KP].step.verdict == GF_PD_SETTLES
            ? "Raise kp to kp_required, or add an integral term; the remedies show what each costs."
            : "Add an integral term (ki_suggested); a kp high enough would not settle cleanly.";
    gf_find(findings, GF_WARNING, "over-tolerance",
            GF_EVIDENCE(GF_FIGURE("total_error", result->total_error),
                        GF_FIGURE("tolerance", result->tolerance)),
            "The steady error, %.4g %s, is over the tolerance of %.4g %s.\n%s", result->total_error,
            unit, result->tolerance, unit, remedy);
}

bool gf_pd_steady_state(const gf_pd_config *config, const gf_pd_loads *loads, const gf_run *run,
                        gf_pd_error_observer *observe, void *context, gf_pd_steady_result *result,
                        gf_error *error)
{
    gf_pd_model model;
    design of = {.model = &model, .wind = loads->wind};
    if (!gf_fields_check(gf_pd_load_fields, loads, error) ||
        !gf_pd_open_loop(config, run->seed, &model, &of.loop, &of.gains, error) ||
        !gf_pd_check_step(&of.loop, error))
        return false;
    of.loop.duration = model.config.duration = GF_AUTO;
    const double shown = of.loop.shown;
    const double tolerance =
        gf_or_default(loads->tolerance, config->loop == GF_PD_ROTATION ? 1 : model.metre / 100);
    of.speed = loads->target_speed / shown;
    of.tolerance = tolerance / shown;

    *result = (gf_pd_steady_result){
        .tolerance = tolerance,
        .remedies = {assess(&of, GF_PD_AS_IT_IS), raise_kp(of), feed_forward(of), integrate(of)},
    };
    const gf_pd_remedy *now = &result->remedies[GF_PD_AS_IT_IS],
                       *stiffer = &result->remedies[GF_PD_RAISE_KP];
    result->verdict = now->step.verdict;
    result->stable = now->step.stable;
    result->total_error = now->total_error;
    result->within_tolerance = now->meets_tolerance;
    result->kp_required = stiffer->gains.kp;
    result->kp_required_stable = isnan(stiffer->gains.kp) ? GF_UNKNOWN
                                 : stiffer->step.stable   ? GF_YES
                                                          : GF_NO;
    result->remedies[GF_PD_RAISE_KP].gains.kp = stiffer->step.kp;
    result->ki_suggested = result->remedies[GF_PD_INTEGRATE].step.stable
                               ? result->remedies[GF_PD_INTEGRATE].gains.ki
                               : GF_NULL;

    const double decay_rate = gf_pd_modes_of(&model, &of.loop, of.gains).decay_rate;
    for (int i = 0; i < GF_PD_CAUSES; i++) {
        const gf_pd_cause cause = (gf_pd_cause)i;
        result->errors[i] = result->stable ? error_of(&of, cause) * shown : GF_NULL;
        result->simulated[i] = isnan(result->errors[i])
                                   ? GF_NULL
                                   : simulate(&of, cause, decay_rate, observe, context) * shown;
    }
    advise(&of, result, run->findings);
    return true;
}
