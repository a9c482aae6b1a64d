/* Findings about the engine, its timing and the gains. */
#include "pd/response/advice.h"
#include "core/text/short_text.h"
#include "pd/findings.h"
#include "pd/kernel/axis_sim.h"
#include "pd/response/step.h"

#define ABSURD_PERIOD 30     /* s */
#define ABSURD_FREQUENCY 100 /* Hz */
enum { SHAKE_FRAMES = 2000 };

const char *gf_pd_unit_of(const gf_pd_model *model, gf_pd_loop_kind loop)
{
    return loop == GF_PD_ROTATION ? "deg" : gf_length_unit_names[model->config.units];
}

static const char *prefix_of(const gf_pd_loop *loop)
{
    return loop->kind == GF_PD_ROTATION ? "rotation_" : "";
}

static void advise_timing(const gf_pd_model *model, gf_findings *findings)
{
    const gf_pd_timing *timing = &model->timing;
    const double speed = fmin(1, timing->max_dt / timing->frame);
    if (speed < 1 - 1e-6)
        gf_findings_add(
            findings, GF_PD_FINDING(SLOW_MOTION),
            GF_EVIDENCE(GF_FIGURE("speed_percent", 100 * speed),
                        GF_FIGURE("max_dt", timing->max_dt)),
            "At %.4g fps a frame is longer than max_dt (%.4g ms), so physics runs at %.0f %% "
            "of real time. Times here are on the player's clock.\nStay above %.4g fps. Raising "
            "max_dt keeps real time, but makes the step longer.",
            model->config.fps, 1000 * timing->max_dt, 100 * speed, 1 / timing->max_dt);
    if (timing->tick > 0 && !timing->per_step && timing->averages) {
        gf_findings_add(findings, gf_with_severity(GF_PD_FINDING(FORCE_OUTSIDE_PHYSICS), GF_NOTE),
                        NULL,
                        "Unreal gives each physics step the mean of the forces from Tick, and "
                        "holds it through a slow frame. "
                        "Tick may also see an older position, which is not modelled.\nCompute the "
                        "force in the async physics tick (`control=physics`).");
    } else if (timing->tick > 0 && !timing->per_step) {
        const double per_tick = timing->tick / fmin(timing->frame, timing->max_dt);
        gf_findings_add(
            findings, GF_PD_FINDING(FORCE_OUTSIDE_PHYSICS),
            GF_EVIDENCE(GF_FIGURE("forces_per_step", per_tick)),
            "A force added every frame reaches each physics step %.3g times on average, so "
            "every gain scales with the frame rate. Poles and margins are of the mean "
            "step.\nCompute the force in FixedUpdate or _physics_process (control physics).",
            per_tick);
    }
}

static void advise_drive(const gf_pd_model *model, bool turning, gf_findings *findings)
{
    const gf_pd_engine_row *engine = model->engine;
    const char *name = gf_pd_engine_names[model->config.engine];
    if (!engine->drive_measured && model->config.engine != GF_PD_GENERIC)
        gf_findings_add(findings, GF_PD_FINDING(DRIVE_NOT_MEASURED),
                        GF_EVIDENCE(GF_WORD("engine", name)),
                        "No joint drive was measured in %s. It is taken to be %s.", name,
                        engine->drive_error == GF_PD_DRIVE_SLERP
                            ? "PhysX's, with its limit as a force and a slerp drive for turns"
                            : "the backward Euler step that the measured engines take");
    if (engine->drive_unlimited &&
        (isfinite(model->given.force_limit) || isfinite(model->given.torque_limit)))
        gf_findings_add(findings, GF_PD_FINDING(DRIVE_HAS_NO_LIMIT), NULL,
                        "A joint's springs have no limit in Godot, so the one given has no "
                        "effect.\nTo keep it, use `controller=stable`.");
    if (turning && engine->drive_error == GF_PD_DRIVE_SLERP)
        gf_findings_add(findings, GF_PD_FINDING(SLERP_DRIVE), NULL,
                        "Near its target PhysX's slerp drive gives half its torque limit%s. That "
                        "is in these results, "
                        "so the settings here are the joint's own.",
                        model->config.rotation_mode == GF_PD_FORCE ? " and a quarter of its gains"
                                                                   : "");
}

void gf_pd_advise_model(const gf_pd_model *model, bool turning, gf_findings *findings)
{
    const gf_pd_config *config = &model->config;
    const char *name = gf_pd_engine_names[config->engine];
    const char *basis = model->engine->unmeasured || !turning ? model->engine->unmeasured
                                                              : model->engine->rotation_unmeasured;
    if (basis)
        gf_findings_add(
            findings, GF_PD_FINDING(NOT_MEASURED), GF_EVIDENCE(GF_WORD("engine", name)),
            "The %s model%s was not measured against the running engine; it follows %s.\nTo "
            "check it, log a move in your game and run pdtune fit on the log.",
            name, model->engine->unmeasured ? "" : " of rotation", basis);
    if (config->controller == GF_PD_DRIVE)
        advise_drive(model, turning, findings);
    if (turning && config->engine == GF_PD_UNITY && isnan(model->given.max_angular_velocity))
        gf_findings_add(findings, GF_PD_FINDING(SPIN_CAP_ASSUMED), NULL,
                        "Unity projects cap spin at 7 or at 50 rad/s; 7 is assumed.\nSet "
                        "max_angular_velocity to your project's.");

    const double metres = config->gravity / model->metre;
    if (!turning && ((metres > 900 && metres < 1100) || (metres > 0.09 && metres < 0.11)))
        gf_findings_add(
            findings, GF_PD_FINDING(SUSPECT_UNITS),
            GF_EVIDENCE(GF_FIGURE("gravity", config->gravity)),
            "Gravity is %g %s/s^2, which looks like Earth's in the other unit.\nSet units to "
            "%s if that is what the other lengths are in.",
            config->gravity, gf_length_unit_names[config->units], metres > 1 ? "cm" : "m");
}

void gf_pd_advise_engine(const gf_pd_model *model, bool turning, gf_findings *findings)
{
    gf_pd_advise_model(model, turning, findings);
    if (model->config.engine != GF_PD_CONTINUOUS)
        advise_timing(model, findings);
}

static void advise_scale(const gf_pd_loop *loop, gf_pd_gains gains, gf_findings *findings)
{
    const double frequency = gf_pd_natural_frequency(gains, loop->scale) / (2 * M_PI);
    const char *cure =
        loop->kind == GF_PD_ROTATION
            ? "Check the units of the inertia (1 kg m^2 is 10000 kg cm^2), and whether your game "
              "applies these gains as accelerations (rotation_mode)."
            : "Check the mass, and whether your game applies these gains as accelerations (mode).";
    const char *name = loop->kind == GF_PD_ROTATION ? "rotation" : "position";
    if (frequency * ABSURD_PERIOD < 1)
        gf_findings_add(
            findings, GF_PD_FINDING(ABSURDLY_SLOW), GF_EVIDENCE(GF_FIGURE("period", 1 / frequency)),
            "The %s loop is absurdly slow: one swing takes %.3g s.\n%s", name, 1 / frequency, cure);
    else if (frequency > ABSURD_FREQUENCY)
        gf_findings_add(findings, GF_PD_FINDING(ABSURDLY_STIFF),
                        GF_EVIDENCE(GF_FIGURE("frequency", frequency)),
                        "The %s loop is absurdly stiff: its natural frequency is %.4g Hz.\n%s",
                        name, frequency, cure);
}

/* The likeliest cure for an unstable loop, by which term is too large. */
static const char *cure_for(const gf_pd_loop *loop, gf_pd_gains gains)
{
    const gf_pd_gains without_sum = {gains.kp, gains.kd, 0};
    const gf_pd_gains scaled = gf_pd_loop_gains(loop, gains);
    if (gains.ki > 0 && gf_pd_test_roots(loop, without_sum).trend == GF_PD_DECAYS)
        return "The integral gain is too high: lower it";
    gf_pd_loop prompt = *loop;
    prompt.lag = 0;
    if (loop->lag > 0 && gf_pd_test_roots(&prompt, gains).trend == GF_PD_DECAYS)
        return "The actuator lags too much for these gains: lower the proportional gain, or "
               "shorten the lag";
    if (scaled.kd > scaled.kp && scaled.kd * (1 + loop->delay) > 0.9)
        return "The derivative gain is too high for this step: lower it, or shorten the step";
    return "The loop is too stiff for its damping and step: lower the proportional gain, or "
           "shorten the step";
}

/* What stable PD would make of the same gains and step, if it would cure them. */
static gf_short_text offer_stable(const gf_pd_model *model, const gf_pd_loop *loop,
                                  gf_pd_gains gains)
{
    const gf_short_text nothing = {""};
    gf_error ignored;
    if (loop->continuous || loop->controller != GF_PD_EXPLICIT || loop->kd_per_step ||
        !gf_pd_check_step(loop, &ignored))
        return nothing;
    gf_pd_model other = *model;
    other.config.controller = GF_PD_STABLE;
    other.config.duration = GF_AUTO;
    const gf_pd_loop implicit = gf_pd_loop_of(&other, loop->kind);
    const gf_pd_metrics step = gf_pd_step_of(&other, &implicit, gains).metrics;
    if (isnan(step.settling_time))
        return nothing;
    return gf_format_short(" Or use `controller=stable`: it settles in %.3g s, with %.3g %% "
                           "overshoot and %.3g %s of sag.",
                           step.settling_time, step.overshoot_percent, step.steady_state_error,
                           gf_pd_unit_of(model, loop->kind));
}

static void advise_shaking(const gf_pd_model *model, const gf_pd_loop *loop, gf_pd_gains gains,
                           gf_findings *findings)
{
    gf_pd_axis_sim sim;
    gf_pd_axis_sim_start(&sim, model, loop, gains);
    gf_pd_axis_sim_move_target(&sim, loop->step);
    const int frames = loop->continuous ? 20 * SHAKE_FRAMES : SHAKE_FRAMES;
    double low = GF_NONE, high = -GF_NONE, sum = 0;
    for (int frame = -frames; frame < frames; frame++) {
        gf_pd_axis_sim_advance(&sim);
        if (frame >= 0) {
            low = fmin(low, sim.position);
            high = fmax(high, sim.position);
            sum += sim.position;
        }
    }
    const double swing = (high - low) * loop->display_scale,
                 sag = (sim.target - sum / frames) * loop->display_scale;
    const char *unit = gf_pd_unit_of(model, loop->kind);
    gf_findings_add(
        findings, GF_PD_FINDING(SHAKES),
        GF_EVIDENCE(GF_FIGURE("swing", swing), GF_FIGURE("mean_error", sag)),
        "The loop is unstable, and only the limit holds it: the body shakes by %.3g %s peak to "
        "peak, and sits %.3g %s from its target on average.\n%s. pdtune tune finds gains that "
        "hold.%s",
        swing, unit, fabs(sag), unit, cure_for(loop, gains), offer_stable(model, loop, gains).text);
}

static void advise_chatter(const gf_pd_loop *loop, gf_findings *findings)
{
    const gf_pd_gains unit = gf_pd_per_period(loop, (gf_pd_gains){1, gf_pd_kd_unit(loop)});
    const double most_kd = 1 / unit.kd;
    if (loop->delay > 0)
        gf_findings_add(
            findings, GF_PD_FINDING(CHATTERS), NULL,
            "The loop has a negative real pole, so part of its motion reverses every frame. A "
            "delay of an even number of frames always gives one.\nShorten the delay, or lower "
            "%skd to make that part smaller.",
            prefix_of(loop));
    else
        gf_findings_add(
            findings, GF_PD_FINDING(CHATTERS), GF_EVIDENCE(GF_FIGURE("most_kd", most_kd)),
            "The controller corrects too much in one step, so the force reverses every "
            "frame.\nKeep %skd under about %.4g and %skp under about %.4g, or shorten the step.",
            prefix_of(loop), most_kd, prefix_of(loop), 1 / unit.kp);
}

static void advise_undamped(const gf_pd_loop *loop, gf_pd_gains gains, gf_findings *findings)
{
    const double omega = gf_pd_natural_frequency(gains, loop->scale),
                 critical = 2 * loop->scale * omega / gf_pd_kd_unit(loop);
    if (loop->per_acceleration == 0)
        gf_findings_add(findings, GF_PD_FINDING(FROZEN), NULL,
                        "The damping wipes out all the velocity in every step, so the body never "
                        "moves.\nKeep it under %.4g, the rate of the steps.",
                        loop->physics_rate);
    else
        gf_findings_add(
            findings, GF_PD_FINDING(UNDAMPED),
            GF_EVIDENCE(GF_FIGURE("period", 2 * M_PI / omega), GF_FIGURE("critical_kd", critical)),
            "The loop is undamped: it bobs for ever, with a natural period of %.4g s.\nA %skd of "
            "%.3g would be critical damping.",
            2 * M_PI / omega, prefix_of(loop), critical);
}

void gf_pd_advise_fall(const gf_pd_model *model, const gf_pd_loop *loop, gf_findings *findings)
{
    const double weight = gf_pd_hover(loop) * loop->inertia;
    gf_findings_add(
        findings, GF_PD_FINDING(FALLS),
        GF_EVIDENCE(GF_FIGURE("weight", weight),
                    GF_FIGURE("force_limit", model->config.force_limit)),
        "The force limit, %.6g, cannot lift the body's weight, %.6g.\nRaise force_limit well "
        "above the weight; no gains can help.",
        model->config.force_limit, weight);
}

void gf_pd_advise_recording(const gf_pd_model *model, const gf_pd_loop *loop, gf_pd_gains gains,
                            gf_findings *findings)
{
    const gf_pd_timing *timing = &model->timing;
    if (timing->recorded_count == 0 || !loop->uneven || loop->kind != model->config.loop)
        return;
    const double lowest = gf_pd_lowest_rate(model, gains, timing, GF_PD_UNSTABLE);
    size_t slow = 0;
    for (size_t i = 0; i < timing->recorded_count; i++)
        slow += timing->recorded[i] * lowest > 1;
    if (slow > 0)
        gf_findings_add(
            findings, GF_PD_FINDING(UNSAFE_FRAMES),
            GF_EVIDENCE(GF_FIGURE("frames", (double)slow), GF_FIGURE("lowest_stable_fps", lowest)),
            "The loop is unstable below %.4g fps, and %zu of the %zu recorded frames are slower. A "
            "step is run from the "
            "start of the recording, and may be over before they come.\nCap the step (`max_dt`), "
            "or use `controller=stable`.",
            lowest, slow, timing->recorded_count);
}

static void advise_gains(const gf_pd_model *model, const gf_pd_loop *loop, gf_pd_gains gains,
                         gf_pd_verdict verdict, gf_findings *findings)
{
    if (!findings)
        return;
    advise_scale(loop, gains, findings);
    gf_pd_advise_recording(model, loop, gains, findings);
    if (verdict == GF_PD_FALLS)
        gf_pd_advise_fall(model, loop, findings);
    else if (verdict == GF_PD_SHAKES)
        advise_shaking(model, loop, gains, findings);
    else if (verdict == GF_PD_DIVERGES)
        gf_findings_add(
            findings, GF_PD_FINDING(DIVERGES), NULL,
            "The loop is unstable: every swing is larger than the last.\n%s. pdtune tune finds "
            "gains that hold.%s",
            cure_for(loop, gains), offer_stable(model, loop, gains).text);
    else if (verdict == GF_PD_CHATTERS)
        advise_chatter(loop, findings);
    else if (verdict == GF_PD_OSCILLATES)
        advise_undamped(loop, gains, findings);
}

void gf_pd_advise_loop(const gf_pd_model *model, const gf_pd_loop *loop, gf_pd_gains gains,
                       gf_pd_verdict verdict, gf_findings *findings)
{
    advise_gains(model, loop, gains, verdict, findings);
    gf_pd_advise_engine(model, loop->kind == GF_PD_ROTATION, findings);
}

void gf_pd_advise_body(const gf_pd_model *model, gf_findings *findings)
{
    for (int kind = GF_PD_POSITION; kind <= GF_PD_ROTATION; kind++) {
        const gf_pd_loop loop = gf_pd_loop_of(model, (gf_pd_loop_kind)kind);
        const gf_pd_gains gains = gf_pd_gains_of(&model->config, loop.kind, loop.scale);
        if (gains.kp > 0)
            advise_gains(model, &loop, gains,
                         gf_pd_verdict_of(&loop, gf_pd_modes_of(model, &loop, gains).test),
                         findings);
    }
    gf_pd_advise_engine(model, model->has_rotation, findings);
}
