/* Findings about a step response, and about shortening the step. */
#include "core/text/short_text.h"
#include "pd/findings.h"
#include "pd/kernel/metrics.h"
#include "pd/response/advice.h"
#include "pd/response/step.h"

/* An overshoot this many points above the linear loop's is blamed on the limit or the hitch. */
#define NOTABLE_PERCENT 2

static gf_short_text stable_range(double lowest_fps)
{
    if (lowest_fps > 0)
        return gf_format_short("stable down to %.4g fps", lowest_fps);
    return gf_format_short("%s at any frame rate", isnan(lowest_fps) ? "unstable" : "stable");
}

static void advise_substeps(const gf_pd_model *model, const gf_pd_substep_rates *rates,
                            gf_findings *findings)
{
    const gf_evidence *evidence =
        GF_EVIDENCE(GF_FIGURE("lowest_fps_one_step", rates->one_step),
                    GF_FIGURE("lowest_fps_substepped", rates->substepped));
    const gf_short_text one = stable_range(rates->one_step), many = stable_range(rates->substepped);
    const gf_short_text controlled = stable_range(rates->controlled);
    const bool held = !model->timing.per_step;
    const bool in_use = model->timing.substeps > 1 || isfinite(model->timing.max_substep_dt);

    if (rates->effect == GF_PD_SUBSTEPS_HARM)
        gf_findings_add(
            findings,
            gf_with_severity(GF_PD_FINDING(SUBSTEPPING_HARMS), in_use ? GF_WARNING : GF_NOTE),
            evidence,
            "Substepping harms this loop: with one step a frame it is %s, and with the force "
            "held over substeps it is %s.\nLeave substepping off, or run the controller in "
            "every substep (control physics), where it is %s.",
            one.text, many.text, controlled.text);
    else if (rates->effect == GF_PD_SUBSTEPS_HELP && held)
        gf_findings_add(
            findings, GF_PD_FINDING(SUBSTEPPING_HELPS), evidence,
            "Substepping helps only a little while the force is computed once a frame: the "
            "loop is %s with one step, and %s with substeps, which cost every body in the "
            "game.\nWith the controller in every substep (control physics) it is %s.",
            one.text, many.text, controlled.text);
    else if (rates->effect == GF_PD_SUBSTEPS_HELP)
        gf_findings_add(
            findings, GF_PD_FINDING(SUBSTEPPING_HELPS), evidence,
            "Substepping helps, since the controller runs in every substep: the loop is %s "
            "with one step, and %s with substeps.",
            one.text, many.text);
    else
        gf_findings_add(findings, GF_PD_FINDING(SUBSTEPPING_NO_EFFECT), evidence,
                        "Substepping makes no difference to stability: the loop is %s either way.",
                        one.text);
}

static void advise_physics_rate(const gf_pd_model *model, gf_pd_gains gains, gf_findings *findings)
{
    const double least = 1 / gf_pd_longest_period(model, gains);
    if (least * model->config.dt > 1)
        gf_findings_add(findings, GF_PD_FINDING(PHYSICS_RATE_TOO_LOW),
                        GF_EVIDENCE(GF_FIGURE("lowest_physics_rate", least)),
                        "These gains need physics to run above %.4g Hz, whatever the frame "
                        "rate.\nRaise the project's "
                        "physics rate: `physics_rate=%.0f` is just stable, and `physics_rate=%.0f` "
                        "leaves room.",
                        least, floor(least) + 1, ceil(2 * least));
}

void gf_pd_advise_rate(const gf_pd_model *model, gf_pd_gains gains,
                       const gf_pd_substep_rates *rates, gf_findings *findings)
{
    if (model->config.controller == GF_PD_DRIVE)
        return;
    if (gf_pd_can_substep(model))
        advise_substeps(model, rates, findings);
    else if (model->engine->physics_rate > 0 && (model->timing.per_step || model->timing.tick == 0))
        advise_physics_rate(model, gains, findings);
}

static void advise_sag(const gf_pd_model *model, const gf_pd_loop *loop, double sag,
                       gf_findings *findings)
{
    if (sag != 0)
        gf_findings_add(
            findings,
            gf_with_severity(GF_PD_FINDING(GRAVITY_SAG),
                             fabs(sag) > GF_PD_BAND * fabs(loop->step) ? GF_WARNING : GF_NOTE),
            GF_EVIDENCE(GF_FIGURE("steady_state_error", sag)),
            "The body rests %.4g %s %s its target, because only an error makes the force that "
            "holds it up."
            "\nAdd its weight to the force (gravity_feedforward), which costs nothing; pdtune "
            "error compares the other remedies.",
            fabs(sag), gf_pd_unit_of(model, loop->kind), sag > 0 ? "below" : "above");
}

static void advise_limit(const gf_pd_model *model, const gf_pd_loop *loop, gf_pd_gains gains,
                         const gf_pd_step_result *result, gf_findings *findings)
{
    if (!(result->saturated_percent > 0 && result->metrics.overshoot_percent > NOTABLE_PERCENT) ||
        loop->timing.hitch > 0)
        return;
    gf_pd_loop small = *loop;
    small.step *= 1e-6;
    const double linear = gf_pd_step_of(model, &small, gains).metrics.overshoot_percent;
    if (result->metrics.overshoot_percent > linear + NOTABLE_PERCENT)
        gf_findings_add(
            findings, GF_PD_FINDING(LIMIT_OVERSHOOT),
            GF_EVIDENCE(GF_FIGURE("overshoot_percent", result->metrics.overshoot_percent),
                        GF_FIGURE("small_step_overshoot_percent", linear)),
            "The limit leaves too little to brake with: this move overshoots by %.3g %%, and a "
            "small one by %.3g %%.\nRaise the limit or the damping, or run pdtune tune with "
            "this step.",
            result->metrics.overshoot_percent, linear);
}

static void advise_hitch(const gf_pd_model *model, const gf_pd_loop *loop, gf_pd_gains gains,
                         const gf_pd_step_result *result, gf_findings *findings)
{
    if (loop->timing.hitch == 0)
        return;
    gf_pd_timing timing = model->timing;
    timing.hitch = 0;
    const gf_pd_loop smooth = gf_pd_loop_timed(model, loop->kind, &timing);
    const gf_pd_metrics usual = gf_pd_step_of(model, &smooth, gains).metrics,
                        *hit = &result->metrics;
    const double safe = gf_pd_longest_period(model, gains);
    const gf_short_text cure =
        isnan(safe) ? gf_format_short("Cap the step (`max_dt`).")
                    : gf_format_short(
                          "Cap the step (`max_dt`) below %.3g s, the longest that is safe.", safe);
    if (hit->overshoot_percent > usual.overshoot_percent + NOTABLE_PERCENT)
        gf_findings_add(
            findings, GF_PD_FINDING(HITCH_OVERSHOOT),
            GF_EVIDENCE(GF_FIGURE("overshoot_percent", hit->overshoot_percent),
                        GF_FIGURE("longest_safe_step", safe)),
            "One frame of %.4g s throws the body: it overshoots by %.4g %%, against %.3g %% "
            "without it.\n%s",
            loop->timing.hitch, hit->overshoot_percent, usual.overshoot_percent, cure.text);
    if (hit->undershoot_percent > usual.undershoot_percent + NOTABLE_PERCENT)
        gf_findings_add(findings, GF_PD_FINDING(HITCH_UNDERSHOOT),
                        GF_EVIDENCE(GF_FIGURE("undershoot_percent", hit->undershoot_percent),
                                    GF_FIGURE("longest_safe_step", safe)),
                        "One frame of %.4g s flings the body backwards, to %.4g %% of the move "
                        "behind its start.\n%s",
                        loop->timing.hitch, hit->undershoot_percent, cure.text);
}

void gf_pd_advise_step(const gf_pd_model *model, const gf_pd_loop *loop, gf_pd_gains gains,
                       const gf_pd_step_result *result, gf_findings *findings)
{
    if (!findings)
        return;
    gf_pd_advise_loop(model, loop, gains, result->verdict, findings);
    if (loop->kind == GF_PD_ROTATION && !isnan(model->given.step) &&
        model->given.step != model->metre && isnan(model->given.step_deg))
        gf_findings_add(
            findings, GF_PD_FINDING(STEP_IS_A_LENGTH), NULL,
            "step is for the position loop; this turn is %.4g degrees.\nSet step_deg to change it.",
            loop->step * loop->display_scale);
    const bool timing_matters =
        result->verdict == GF_PD_SHAKES || result->verdict == GF_PD_DIVERGES;
    if (timing_matters && !loop->continuous) {
        const gf_pd_substep_rates rates = gf_pd_substep_rates_of(model, gains);
        gf_pd_advise_rate(model, gains, &rates, findings);
    }
    if (!result->stable)
        return;
    if (isnan(result->metrics.settling_time))
        gf_findings_add(
            findings, GF_PD_FINDING(NOT_SETTLED), NULL,
            "Small moves die away, but this one had not settled when the run ended.\n%s",
            isnan(loop->duration) ? "Add damping, or raise the limit."
                                  : "Lengthen duration, or leave it out.");
    advise_sag(model, loop, result->metrics.steady_state_error, findings);
    advise_limit(model, loop, gains, result, findings);
    advise_hitch(model, loop, gains, result, findings);
}
