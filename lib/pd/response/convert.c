#include "pd/response/convert.h"
#include "pd/findings.h"
#include "pd/response/advice.h"

#include <complex.h>

const gf_field gf_pd_convert_fields[] = {
    {GF_FIELD(gf_pd_convert_options, to_fps), .unit = "Hz", .initial = "none", GF_RANGE(0.1, 1e6),
     .help = "Also find the gains that keep the same poles at this frame rate."},
    {GF_FIELD(gf_pd_convert_options, to_controller), .initial = "auto",
     .choices = gf_pd_controller_names,
     .help = "Also find the gains that keep the same poles in this controller."},
    {0},
};

gf_pd_convert_options gf_pd_default_convert_options(void)
{
    gf_pd_convert_options options = {0};
    gf_fields_init(gf_pd_convert_fields, &options);
    return options;
}

static const gf_pd_gains no_gains = {GF_NULL, GF_NULL, GF_NULL};

/* The characteristic polynomial (see loop.h) of these poles when they are sampled
 * every `period`. */
static void resample(const gf_pd_pole *poles, int count, double period, double c[3])
{
    double complex product[4] = {1};
    for (int i = 0; i < count; i++) {
        const double turn = copysign(2 * M_PI * poles[i].frequency * period, poles[i].imaginary);
        const double complex root = exp(-poles[i].decay_rate * period) * cexp(turn * I) - 1;
        for (int power = i + 1; power >= 0; power--)
            product[power] = (power > 0 ? product[power - 1] : 0) - root * product[power];
    }
    for (int power = 0; power < 3; power++)
        c[power] = creal(product[power]);
}

/* The gains with this characteristic polynomial, for a loop with no delay. */
static gf_pd_gains gains_for(const gf_pd_loop *loop, const double c[3], bool integrates)
{
    const double reach = loop->coast + loop->push * loop->drag;
    const double i = integrates ? c[0] / reach : 0;
    const double stiffness = integrates ? (c[1] - loop->push * i) / reach : c[0] / reach;
    const double d = c[integrates ? 2 : 1] - loop->push * stiffness - loop->drag;
    const gf_pd_gains unit = gf_pd_per_period(loop, (gf_pd_gains){1, 1, 1});
    gf_pd_gains gains = gf_pd_gains_acting_as(
        loop, (gf_pd_gains){(stiffness - i) / unit.kp, d / unit.kd, i / unit.ki});
    if (fabs(gains.kd * gf_pd_kd_unit(loop) * unit.kd) < 1e-12)
        gains.kd = 0;
    return gains;
}

static gf_pd_gains matched_gains(gf_pd_loop from, gf_pd_gains gains, const gf_pd_loop *to,
                                 gf_findings *findings)
{
    if (from.delay > 0 || from.lag > 0)
        gf_findings_add(
            findings, GF_PD_FINDING(DELAY_NOT_MATCHED), NULL,
            "The poles were matched as if there were no delay or lag, which add more of them than "
            "there are gains.\nCheck the result with pdtune step, or use pdtune tune.");
    from.delay = 0;
    from.lag = 0;
    gf_pd_pole poles[GF_PD_MAX_POLES];
    const int count = gf_pd_poles_of(&from, gains, poles);
    bool sampled_well = count > 0 && !gf_pd_test_roots(&from, gains).chatters;
    for (int i = 0; i < count; i++)
        sampled_well &= 2 * poles[i].frequency * to->wall_period < 1;

    double c[3];
    resample(poles, count, to->wall_period, c);
    const gf_pd_gains matched = gains_for(to, c, gains.ki > 0);
    if (sampled_well && matched.kp > 0 && matched.kd >= 0 && matched.ki >= 0 &&
        isfinite(matched.kp + matched.kd))
        return matched;
    gf_findings_add(findings, GF_PD_FINDING(NO_MATCH), NULL,
                    "No %s gains have the same poles with the %s controller at %.4g fps: the loop "
                    "%s.\npdtune tune finds the best gains there.",
                    from.kind == GF_PD_ROTATION ? "rotation" : "position",
                    gf_pd_controller_names[to->controller], to->fps,
                    sampled_well ? "would need a negative gain"
                                 : "chatters, or swings too fast for that rate");
    return no_gains;
}

/* The controller is that of both loops, so a saved config needs both matched. */
static bool match_other_loop(const gf_pd_model *from, const gf_pd_model *to, gf_pd_loop_kind done,
                             gf_pd_config *config, gf_findings *findings)
{
    const gf_pd_loop_kind kind = done == GF_PD_POSITION ? GF_PD_ROTATION : GF_PD_POSITION;
    const gf_pd_loop before = gf_pd_loop_of(from, kind), after = gf_pd_loop_of(to, kind);
    const gf_pd_gains gains = gf_pd_gains_of(&from->config, kind, before.scale);
    if (!(gains.kp > 0))
        return true;
    const gf_pd_gains matched = matched_gains(before, gains, &after, findings);
    gf_pd_set_gains(config, kind, matched);
    return !isnan(matched.kp);
}

static bool match(const gf_pd_model *model, const gf_pd_loop *loop,
                  const gf_pd_convert_options *options, const gf_run *run, gf_pd_conversion *result,
                  gf_error *error)
{
    gf_pd_config config = result->config;
    if (isfinite(options->to_fps))
        gf_pd_set_fps(&config, options->to_fps);
    if ((int)options->to_controller >= 0) {
        config.controller = options->to_controller;
        config.kd_per_step = false;
        config.rotation_mode = model->config.rotation_mode;
    }
    if (loop->continuous)
        config.engine = GF_PD_GENERIC;
    gf_pd_model other;
    if (!gf_pd_resolve(&config, run->seed, &other, error))
        return false;
    const gf_pd_loop to = gf_pd_loop_of(&other, loop->kind);
    result->matched = matched_gains(*loop, result->gains, &to, run->findings);
    gf_pd_advise_engine(&other, loop->kind == GF_PD_ROTATION, run->findings);
    if (isnan(result->matched.kp))
        return true;
    gf_pd_set_gains(&config, loop->kind, result->matched);
    if ((int)options->to_controller >= 0 &&
        !match_other_loop(model, &other, loop->kind, &config, run->findings))
        result->matched = no_gains;
    if (isnan(result->matched.kp))
        return true;
    result->config = config;

    const double sag = gf_pd_sag(loop, result->gains), new_sag = gf_pd_sag(&to, result->matched);
    if (to.wall_period == loop->wall_period && model->timing.tick > 0 &&
        (int)options->to_controller < 0)
        gf_findings_add(
            run->findings, GF_PD_FINDING(FIXED_RATE), NULL,
            "Physics runs at %.4g Hz whatever the frame rate, so the gains need not change.",
            to.physics_rate);
    else if (new_sag > 1.01 * sag)
        gf_findings_add(
            run->findings, GF_PD_FINDING(SAG_GROWS),
            GF_EVIDENCE(GF_FIGURE("steady_state_error", new_sag)),
            "The matched gains sag further: %.4g %s against %.4g.\nAdd the body's weight to the "
            "force (gravity_feedforward).",
            new_sag, gf_pd_unit_of(model, loop->kind), sag);
    return true;
}

bool gf_pd_convert_loop(const gf_pd_model *model, const gf_pd_loop *loop, gf_pd_gains gains,
                        const gf_pd_convert_options *options, const gf_run *run,
                        gf_pd_conversion *result, gf_error *error)
{
    if (!gf_fields_check(gf_pd_convert_fields, options, error))
        return false;
    const double omega = gf_pd_natural_frequency(gains, loop->scale);
    *result = (gf_pd_conversion){
        .gains = gains,
        .frequency = omega / (2 * M_PI),
        .natural_frequency = omega,
        .damping_ratio = gf_pd_loop_damping_ratio(loop, gains),
        .half_life = 4 * M_LN2 * loop->scale / (gains.kd * gf_pd_kd_unit(loop)),
        .smooth_time = 2 / omega,
        .matched = no_gains,
        .config = model->given,
    };
    gf_pd_set_gains(&result->config, loop->kind, gains);
    if (fabs(result->damping_ratio - 1) > 0.01)
        gf_findings_add(
            run->findings, GF_PD_FINDING(NOT_CRITICAL),
            GF_EVIDENCE(GF_FIGURE("damping_ratio", result->damping_ratio)),
            "SmoothDamp is always critically damped, and these gains have a damping ratio of "
            "%.3g, so smooth_time matches their stiffness only.",
            result->damping_ratio);
    return !gf_pd_wants_match(options) || match(model, loop, options, run, result, error);
}

bool gf_pd_convert(const gf_pd_config *config, const gf_pd_convert_options *options,
                   const gf_run *run, gf_pd_conversion *result, gf_error *error)
{
    const gf_pd_convert_options with = options ? *options : gf_pd_default_convert_options();
    const gf_run how = run ? *run : gf_default_run();
    gf_pd_model model;
    gf_pd_loop loop;
    gf_pd_gains gains;
    return gf_pd_loop_from_config(config, how.seed, &model, &loop, &gains, error) &&
           gf_pd_convert_loop(&model, &loop, gains, &with, &how, result, error);
}
