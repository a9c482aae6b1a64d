#include "pd/hover/advice.h"
#include "core/text/short_text.h"
#include "pd/findings.h"
#include "pd/response/advice.h"

#define MARGIN 1.25       /* on a figure that a remedy offers */
#define LEAST_SLIDE 0.001 /* rad */

static const char *unit_of(const gf_pd_rig *rig)
{
    return gf_pd_unit_of(&rig->model, GF_PD_POSITION);
}

static void advise_footing(const gf_pd_rig *rig, gf_findings *findings)
{
    const gf_pd_config *config = &rig->model.config;
    const gf_pd_rest *rest = &rig->rest;
    const double weight = config->mass * config->gravity, count = (double)rig->springs.count;
    if (rest->footing == GF_PD_TOO_WEAK)
        gf_findings_add(
            findings, GF_PD_FINDING(CANNOT_CARRY),
            GF_EVIDENCE(GF_FIGURE("weight", weight),
                        GF_FIGURE("lift", count * config->force_limit)),
            "The body weighs %.4g, and all its mounts together can give only %.4g.\nRaise "
            "the limit of each well above %.4g, as in `force_limit=%.3g`.",
            weight, count * config->force_limit, weight / count, 3 * weight / count);
    else if (rest->footing == GF_PD_TOO_SOFT)
        gf_findings_add(
            findings, GF_PD_FINDING(BOTTOMS_OUT),
            GF_EVIDENCE(GF_FIGURE("rest_clearance", rest->clearance)),
            "The springs are too soft for the body's weight: they would sag by %.3g %s, and "
            "`ride_height` is %.3g.\nRaise `kp`, or give `clearance` in place of `ride_height`.",
            rig->config.ride_height - rest->clearance, unit_of(rig), rig->config.ride_height);
    else if (rest->footing == GF_PD_OUT_OF_REACH)
        gf_findings_add(
            findings, GF_PD_FINDING(LEAVES_RAYS),
            GF_EVIDENCE(GF_FIGURE("longest_ray", rest->longest_ray)),
            "The springs lift the body to %.3g %s, where they lose hold of it, so it never "
            "comes to rest.\nGive %s`ray_length=%.3g`.",
            rest->longest_ray, unit_of(rig), weight == 0 ? "`pull=true` and " : "",
            MARGIN * fmax(rest->longest_ray, rig->config.ride_height));
    else if (rest->footing == GF_PD_TIPS_OVER)
        gf_findings_add(
            findings, GF_PD_FINDING(TIPS_OVER), NULL,
            "The springs cannot balance the body, and it tips over.\nPut `mounts` on every "
            "side of the centre of mass, from which they are measured%s.",
            isfinite(config->force_limit) ? ", or raise `force_limit`" : "");
}

/* The setting that makes the springs run well above their lowest stable rate. */
static gf_short_text faster_setting(const gf_pd_model *model, const gf_pd_hover_modes *modes)
{
    const double rate = ceil(MARGIN * modes->lowest_stable_rate / (modes->rate * model->config.dt));
    if (!isnan(model->given.dt))
        return gf_format_short("`dt=%.3g`", 1 / rate);
    return gf_format_short("`%s=%.0f`", model->timing.tick > 0 ? "physics_rate" : "fps", rate);
}

static void advise_divergence(const gf_pd_rig *rig, const gf_pd_hover_modes *modes,
                              gf_findings *findings)
{
    const char *name = gf_pd_hover_mode_names[modes->limiting];
    const bool only_tilt = modes->trend[GF_PD_HEAVE] == GF_PD_MODE_DECAYS;
    const gf_short_text cure =
        isnan(modes->lowest_stable_rate)
            ? gf_format_short("Raise `kd`")
            : gf_format_short("It is stable above %.4g Hz: give %s, or lower both gains%s",
                              modes->lowest_stable_rate, faster_setting(&rig->model, modes).text,
                              only_tilt ? ", or move the mounts inward" : "");
    gf_findings_add(findings, only_tilt ? GF_PD_FINDING(UNSTABLE_TILT) : GF_PD_FINDING(DIVERGES),
                    GF_EVIDENCE(GF_WORD("mode", name),
                                GF_FIGURE("lowest_stable_rate", modes->lowest_stable_rate)),
                    "At %.4g Hz %severy swing in %s is larger than the last.\n%s.", modes->rate,
                    only_tilt ? "the body is stable in heave, but " : "", name, cure.text);
}

static void advise_limiting_mode(const gf_pd_rig *rig, const gf_pd_hover_modes *modes,
                                 gf_findings *findings)
{
    const char *name = gf_pd_hover_mode_names[modes->limiting];
    const gf_pd_mode_trend trend = modes->trend[modes->limiting];
    if (trend == GF_PD_MODE_DIVERGES)
        advise_divergence(rig, modes, findings);
    else if (trend == GF_PD_MODE_SWINGS)
        gf_findings_add(findings, GF_PD_FINDING(UNDAMPED), GF_EVIDENCE(GF_WORD("mode", name)),
                        "Nothing damps the springs, so the body swings for ever.\nRaise `kd`.");
    else if (trend == GF_PD_MODE_TOPPLES)
        gf_findings_add(
            findings, GF_PD_FINDING(TIPS_OVER), GF_EVIDENCE(GF_WORD("mode", name)),
            "The body balances on mounts below its centre of mass, and the least %s tips it "
            "over.\nSpread or raise the `mounts`. If the game locks the rotation, use one at "
            "[[0,0,0]].",
            name);
}

static void advise_balance(const gf_pd_rig *rig, const gf_pd_hover_modes *modes,
                           gf_findings *findings)
{
    const bool rolls = modes->trend[GF_PD_ROLL] == GF_PD_MODE_IS_FREE,
               pitches = modes->trend[GF_PD_PITCH] == GF_PD_MODE_IS_FREE;
    if (rolls || pitches)
        gf_findings_add(
            findings, GF_PD_FINDING(FREE_TILT), NULL,
            "No spring resists %s, and that is not counted as unstable.\nIn the game, lock that "
            "rotation or give it a controller; or spread the `mounts` (here %s is up).",
            rolls && pitches ? "a tilt"
            : rolls          ? "roll"
                             : "pitch",
            gf_pd_axis_names[rig->model.up]);
    const gf_vec3 ray = gf_pd_cast_ray(&rig->springs, 0, &rig->rest.state).up;
    const double slope = hypot(ray.x, gf_pd_component(ray, gf_pd_side_axis(rig->model.up)));
    const double acceleration = rig->model.config.gravity * tan(asin(slope));
    if (slope > LEAST_SLIDE)
        gf_findings_add(
            findings, GF_PD_FINDING(SLIDES), GF_EVIDENCE(GF_FIGURE("acceleration", acceleration)),
            "The body rests tilted by %.3g deg and its springs tilt with it, so they push it "
            "along at %.3g %s/s^2. Figures at rest are for a body that is held against "
            "that.\nCentre the `mounts`, or give `ray_direction=world`.",
            gf_degrees(asin(slope)), acceleration, unit_of(rig));
}

void gf_pd_advise_rig(const gf_pd_rig *rig, const gf_pd_hover_modes *modes, gf_findings *findings)
{
    gf_pd_advise_engine(&rig->model, false, findings);
    advise_footing(rig, findings);
    if (rig->rest.footing != GF_PD_RESTS)
        return;
    advise_limiting_mode(rig, modes, findings);
    advise_balance(rig, modes, findings);
    const bool tilts =
        !isnan(modes->frequency[GF_PD_ROLL]) || !isnan(modes->frequency[GF_PD_PITCH]);
    if (tilts && !gf_pd_has_shape(&rig->model.given))
        gf_findings_add(
            findings, GF_PD_FINDING(SHAPE_ASSUMED), NULL,
            "Roll and pitch depend on the body's inertia, and it was taken for a ball one metre "
            "across.\nGive `box_size` or `inertia`.");
}

void gf_pd_advise_ride(const gf_pd_rig *rig, const gf_pd_ride *ride, gf_findings *findings)
{
    const double duration = rig->model.config.duration;
    if (!isnan(ride->overturned_at)) {
        gf_findings_add(findings, GF_PD_FINDING(TIPS_OVER),
                        GF_EVIDENCE(GF_FIGURE("t", ride->overturned_at)),
                        "The body is stable at rest, but on this path it has turned over by %.3g "
                        "s.\nSpread the `mounts` evenly "
                        "about the centre of mass, or raise `kd`.",
                        ride->overturned_at);
        return;
    }
    if (!isnan(ride->bottomed_at)) {
        gf_findings_add(
            findings, GF_PD_FINDING(BOTTOMS_OUT), GF_EVIDENCE(GF_FIGURE("t", ride->bottomed_at)),
            "A mount reaches the ground at %.3g s, where its ray finds nothing. In the game the "
            "body hits the ground then; here it falls through.\nRide higher, or make the "
            "springs stiffer or more damped%s.",
            ride->bottomed_at,
            isfinite(rig->model.config.force_limit) ? ", or raise `force_limit`" : "");
        return;
    }
    if (!isnan(ride->airborne_at))
        gf_findings_add(
            findings, gf_with_severity(GF_PD_FINDING(LEAVES_RAYS), GF_WARNING),
            GF_EVIDENCE(GF_FIGURE("t", ride->airborne_at)),
            "At %.3g s the body is out of reach of all its rays, and flies free.\nIf it should "
            "keep to the ground, raise `kd`, or give `pull=true` and a longer `ray_length`.",
            ride->airborne_at);
    if (isnan(ride->settling_time))
        gf_findings_add(
            findings, GF_PD_FINDING(NOT_SETTLED), GF_EVIDENCE(GF_FIGURE("duration", duration)),
            "The body has not %s after %.4g s.\nRaise `duration`.",
            isnan(ride->touched_at) ? "come within reach of the ground" : "been seen to settle",
            duration);
}
