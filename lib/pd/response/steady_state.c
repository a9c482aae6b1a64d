#include "pd/response/steady_state.h"
#include "core/text/number.h"
#include "pd/findings.h"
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

gf_pd_loads gf_pd_default_loads(void)
{
    gf_pd_loads loads;
    gf_fields_init(gf_pd_load_fields, &loads);
    return loads;
}

typedef struct {
    const gf_pd_model *model;
    gf_pd_loop loop;
    gf_pd_gains gains;
    double wind, speed, tolerance; /* in the loop's own units */
} loaded_loop;

/* For one cause: the acceleration that the motor must give beyond holding the body up, and the
 * command that the proportional and integral terms must then add. */
typedef struct {
    double extra, command;
} load_effort;

static load_effort effort_for(const loaded_loop *loaded, gf_pd_cause cause)
{
    const gf_pd_loop *loop = &loaded->loop;
    if (cause == GF_PD_GRAVITY)
        return (load_effort){0, (gf_pd_hover(loop) - loop->feedforward) * loop->scale};
    if (cause == GF_PD_WIND) {
        const double against = loaded->wind * loop->load_share / loop->inertia / loop->duty;
        return (load_effort){against, against * loop->scale};
    }
    /* In a steady chase, u makes up for the drag, and e grows by the target's move each period. */
    const double moved = loaded->speed * loop->wall_period,
                 v = moved / (loop->coast + loop->push * loop->drag);
    const double extra = loop->drag * v / loop->per_acceleration;
    const gf_pd_gains acting = gf_pd_acting_gains(loop, loaded->gains);
    const double braking =
        (acting.kd * v - gf_pd_kick_gain(loop, loaded->gains) * moved) / loop->period;
    const double stale = moved * (loop->parts - 1) / 2; /* the target stands still through a step */
    return (load_effort){extra, ((extra * loop->scale + braking) / acting.kp + stale) *
                                    gf_pd_stiffness(loop, loaded->gains)};
}

static bool can_hold(const loaded_loop *loaded, gf_pd_cause cause)
{
    const gf_pd_loop *loop = &loaded->loop;
    const double effort = gf_pd_hover(loop) + effort_for(loaded, cause).extra;
    return effort > loop->least && effort < loop->limit &&
           (cause != GF_PD_RAMP ||
            fabs(loaded->speed) * loop->wall_period <= loop->linear_speed * loop->period);
}

static double error_of(const loaded_loop *loaded, gf_pd_cause cause)
{
    if (!can_hold(loaded, cause))
        return GF_NULL;
    /* The weight has first call on a limited integral term. */
    const double borne = cause != GF_PD_GRAVITY && loaded->gains.ki > 0
                             ? effort_for(loaded, GF_PD_GRAVITY).command
                             : 0;
    return gf_pd_error_for(&loaded->loop, loaded->gains,
                           borne + effort_for(loaded, cause).command) -
           gf_pd_error_for(&loaded->loop, loaded->gains, borne);
}

/* The causes may point any way, so the worst case is the sum of their sizes. */
static double total_error(const loaded_loop *loaded)
{
    double total = 0;
    for (int cause = 0; cause < GF_PD_CAUSES; cause++)
        total += fabs(error_of(loaded, (gf_pd_cause)cause));
    return total;
}

/* Switches one cause on, and averages the error once it has stopped changing. For gravity the body
 * is let go at the target, so that the simulation is not handed the answer. */
static double simulate(const loaded_loop *loaded, gf_pd_cause cause, double decay_rate,
                       gf_pd_error_observer *observe, void *context)
{
    if (cause != GF_PD_GRAVITY && (cause == GF_PD_WIND ? loaded->wind : loaded->speed) == 0)
        return 0;
    gf_pd_axis_sim sim;
    gf_pd_axis_sim_start(&sim, loaded->model, &loaded->loop, loaded->gains);
    const double hovering = cause == GF_PD_GRAVITY ? 0 : -sim.position;
    if (cause == GF_PD_GRAVITY) {
        sim.body.state.position = sim.body.linear.integral = (gf_vec3){0, 0, 0};
        sim.position = 0;
    }
    gf_pd_axis_sim_push(&sim, cause == GF_PD_WIND ? -loaded->wind : 0);
    sim.target_speed = cause == GF_PD_RAMP ? loaded->speed : 0;

    const double length = TIME_CONSTANTS_TO_REST *
                          (1 / decay_rate + (loaded->loop.delay + 1) * loaded->loop.timing.frame);
    double calm_since = 0, sum = 0, time = 0;
    while (sim.t < calm_since + length && sim.clock.frames < GF_PD_LONGEST_RUN) {
        const double error = sim.target - sim.position - hovering, t = sim.t;
        if (observe && t < calm_since + length / 3)
            observe(context, cause, t, error * loaded->loop.display_scale);
        gf_pd_axis_sim_advance(&sim);
        if (gf_pd_axis_sim_disturbed(&sim)) {
            calm_since = sim.t;
            sum = time = 0;
        } else if (t > calm_since + 0.75 * length) {
            sum += error * (sim.t - t);
            time += sim.t - t;
        }
    }
    return sim.t >= calm_since + length ? sum / time : GF_NULL;
}

static gf_pd_remedy assess(const loaded_loop *loaded, gf_pd_remedy_kind kind)
{
    gf_pd_remedy remedy = {kind, loaded->gains, GF_NULL, false,
                           gf_pd_step_of(loaded->model, &loaded->loop, loaded->gains)};
    if (remedy.step.stable) {
        remedy.total_error = total_error(loaded) * loaded->loop.display_scale;
        remedy.meets_tolerance = total_error(loaded) <= loaded->tolerance * (1 + 1e-12);
    }
    return remedy;
}

/* Without an integral term the error is a / kp + this, which no kp removes. */
static double error_floor(loaded_loop loaded)
{
    loaded.gains.ki = 0;
    const double now = total_error(&loaded);
    loaded.gains.kp *= 2;
    return loaded.loop.controller == GF_PD_EXPLICIT ? 0 : fmax(0, 2 * total_error(&loaded) - now);
}

static gf_pd_remedy raise_kp(loaded_loop loaded)
{
    loaded.gains.ki = 0;
    const double lowest = error_floor(loaded);
    const double least =
        lowest < loaded.tolerance
            ? (total_error(&loaded) - lowest) * loaded.gains.kp / (loaded.tolerance - lowest)
            : GF_NULL;
    loaded.gains.kp = fmax(least, loaded.gains.kp);
    gf_pd_remedy remedy = assess(&loaded, GF_PD_RAISE_KP);
    remedy.gains.kp = least;
    return remedy;
}

/* The weight is added to the force, and the target's velocity to the derivative term. */
static gf_pd_remedy feed_forward(loaded_loop loaded)
{
    gf_pd_model model = *loaded.model;
    model.config.duration = GF_AUTO;
    model.config.gravity_feedforward = true;
    if (loaded.speed != 0)
        model.config.derivative = GF_PD_ON_ERROR;
    loaded.model = &model;
    loaded.loop = gf_pd_loop_of(&model, loaded.loop.kind);
    return assess(&loaded, GF_PD_FEED_FORWARD);
}

/* The integral gain that makes the slowest pole fastest, and so removes the error soonest. */
static gf_pd_remedy integrate(loaded_loop loaded)
{
    if (loaded.loop.controller == GF_PD_DRIVE) /* which has no such term */
        return (gf_pd_remedy){.remedy = GF_PD_INTEGRATE};
    const double unit = loaded.gains.kp * gf_pd_natural_frequency(loaded.gains, loaded.loop.scale);
    double best = unit / 1024, best_rate = 0;
    for (int eighth = -80; eighth <= 0; eighth++) {
        gf_pd_pole poles[GF_PD_MAX_POLES];
        loaded.gains.ki = gf_round_to(unit * exp2(eighth / 8.0), 3);
        if (gf_pd_poles_of(&loaded.loop, loaded.gains, poles) > 0 &&
            poles[0].decay_rate > best_rate * 1.001) {
            best = loaded.gains.ki;
            best_rate = poles[0].decay_rate;
        }
    }
    loaded.gains.ki = best;
    return assess(&loaded, GF_PD_INTEGRATE);
}

static gf_pd_remedy add_damping(loaded_loop loaded)
{
    loaded.gains.kd =
        gf_round_to(2 * sqrt(loaded.gains.kp * loaded.loop.scale) / gf_pd_kd_unit(&loaded.loop), 3);
    return assess(&loaded, GF_PD_ADD_DAMPING);
}

static const char *best_remedy(const loaded_loop *loaded, const gf_pd_steady_result *result)
{
    if (result->remedies[GF_PD_FEED_FORWARD].meets_tolerance)
        return loaded->speed != 0
                   ? "Use feed-forward: `gravity_feedforward`, and `derivative=error`."
                   : "Use `gravity_feedforward`, which leaves the response as it is.";
    const gf_pd_remedy *stiffer = &result->remedies[GF_PD_RAISE_KP];
    const bool sums = result->remedies[GF_PD_INTEGRATE].meets_tolerance;
    if (stiffer->meets_tolerance && stiffer->step.verdict == GF_PD_SETTLES)
        return sums ? "Raise kp to kp_required, or add an integral term; the remedies show what "
                      "each costs."
                    : "Raise kp to kp_required.";
    return sums ? "Add an integral term (ki_suggested); no kp alone would do it and settle cleanly."
                : "No one remedy is enough; the table shows how near each comes.";
}

static void advise(const loaded_loop *loaded, const gf_pd_steady_result *result,
                   gf_findings *findings)
{
    const char *unit = gf_pd_unit_of(loaded->model, loaded->loop.kind);
    gf_pd_advise_loop(loaded->model, &loaded->loop, loaded->gains, result->verdict, findings);
    const double sag = result->errors[GF_PD_GRAVITY];
    const double share = gf_pd_stiffness(&loaded->loop, loaded->gains) / loaded->gains.kp;
    if (loaded->loop.controller == GF_PD_STABLE && sag > 0 && loaded->gains.ki == 0)
        gf_findings_add(findings, GF_PD_FINDING(STABLE_SAGS),
                        GF_EVIDENCE(GF_FIGURE("factor", 1 / share)),
                        "At this step stable PD gives %.3g %% of kp, so it sags by %.4g %s, where "
                        "explicit gains or a drive sag by %.4g %s. "
                        "A longer step sags further.",
                        100 * share, sag, unit, sag * share, unit);
    if (!result->stable || result->within_tolerance)
        return;
    if (isnan(result->total_error)) {
        gf_findings_add(
            findings, GF_PD_FINDING(CANNOT_HOLD), NULL,
            "Within its limit and the engine's cap, the body cannot %s, so the error grows for "
            "ever.\nRaise the limit; no gains can help.",
            can_hold(loaded, GF_PD_WIND) ? "keep up with the target" : "hold against the wind");
        return;
    }
    gf_findings_add(findings, GF_PD_FINDING(OVER_TOLERANCE),
                    GF_EVIDENCE(GF_FIGURE("total_error", result->total_error),
                                GF_FIGURE("tolerance", result->tolerance)),
                    "The steady error, %.4g %s, is over the tolerance of %.4g %s.\n%s",
                    result->total_error, unit, result->tolerance, unit,
                    best_remedy(loaded, result));
}

bool gf_pd_analyze_steady_state(const gf_pd_model *model, const gf_pd_loop *loop, gf_pd_gains gains,
                                const gf_pd_loads *loads, gf_findings *findings,
                                gf_pd_error_observer *observe, void *context,
                                gf_pd_steady_result *result, gf_error *error)
{
    if (!gf_fields_check(gf_pd_load_fields, loads, error) || !gf_pd_check_step(loop, error))
        return false;
    loaded_loop loaded = {model, *loop, gains, .wind = loads->wind};
    loaded.loop.duration = GF_AUTO;
    const double display_scale = loaded.loop.display_scale;
    const double tolerance =
        gf_or_default(loads->tolerance, loop->kind == GF_PD_ROTATION ? 1 : model->metre / 100);
    loaded.speed = loads->target_speed / display_scale;
    loaded.tolerance = tolerance / display_scale;

    *result = (gf_pd_steady_result){
        .tolerance = tolerance,
        .remedies = {assess(&loaded, GF_PD_AS_IT_IS), raise_kp(loaded), feed_forward(loaded),
                     integrate(loaded)},
        .error_floor = error_floor(loaded) * display_scale,
    };
    const gf_pd_remedy *now = &result->remedies[GF_PD_AS_IT_IS],
                       *stiffer = &result->remedies[GF_PD_RAISE_KP];
    result->verdict = now->step.verdict;
    result->stable = now->step.stable;
    const bool bobs = result->verdict == GF_PD_OSCILLATES && loop->per_acceleration > 0;
    if (bobs)
        result->remedies[GF_PD_ADD_DAMPING] = add_damping(loaded);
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

    const double decay_rate = gf_pd_modes_of(model, &loaded.loop, loaded.gains).decay_rate;
    for (int i = 0; i < GF_PD_CAUSES; i++) {
        const gf_pd_cause cause = (gf_pd_cause)i;
        result->errors[i] =
            result->stable || bobs ? error_of(&loaded, cause) * display_scale : GF_NULL;
        result->simulated[i] =
            isnan(result->errors[i]) || bobs
                ? GF_NULL
                : simulate(&loaded, cause, decay_rate, observe, context) * display_scale;
    }
    advise(&loaded, result, findings);
    return true;
}

bool gf_pd_steady_state(const gf_pd_config *config, const gf_pd_loads *loads, const gf_run *run,
                        gf_pd_steady_result *result, gf_error *error)
{
    const gf_run used = run ? *run : gf_default_run();
    gf_pd_model model;
    gf_pd_loop loop;
    gf_pd_gains gains;
    return gf_pd_loop_from_config(config, used.seed, &model, &loop, &gains, error) &&
           gf_pd_analyze_steady_state(&model, &loop, gains, loads, used.findings, NULL, NULL,
                                      result, error);
}
