#include "pd/response/stability.h"
#include "pd/kernel/axis_sim.h"
#include "pd/linear/rate_limits.h"
#include "pd/response/advice.h"

static double unless_zero(double rate)
{
    return rate > 0 ? rate : GF_NULL;
}

static void find_rates(const gf_pd_model *model, gf_pd_gains gains, gf_pd_stability_result *result,
                       gf_findings *findings)
{
    result->lowest_stable_fps = gf_pd_lowest_rate(model, gains, &model->timing, GF_PD_UNSTABLE);
    result->diverge_below_fps = unless_zero(result->lowest_stable_fps);
    result->chatter_below_fps =
        unless_zero(gf_pd_lowest_rate(model, gains, &model->timing, GF_PD_CHATTERING));
    result->diverge_above_fps = gf_pd_highest_rate(model, gains);
    result->longest_safe_frame = 1 / result->diverge_below_fps;
    result->longest_safe_step = gf_pd_longest_period(model, gains);

    if (model->timing.tick > 0 && model->timing.per_step)
        result->lowest_physics_rate =
            1 / (result->longest_safe_step * gf_pd_substeps_in(&model->timing, model->timing.tick));

    const gf_pd_substep_rates rates = gf_pd_substep_rates_of(model, gains);
    result->substepping_helps =
        rates.effect == GF_PD_SUBSTEPS_HELP && gf_pd_can_substep(model) ? GF_YES : GF_NO;
    result->lowest_fps_one_step = rates.one_step;
    result->lowest_fps_substepped = rates.substepped;
    gf_pd_advise_rate(model, gains, &rates, findings);
}

void gf_pd_analyze_stability(const gf_pd_model *model, const gf_pd_loop *loop, gf_pd_gains gains,
                             gf_findings *findings, gf_pd_stability_result *result)
{
    const gf_pd_root_test test = gf_pd_modes_of(model, loop, gains).test;
    *result = (gf_pd_stability_result){
        .verdict = gf_pd_verdict_of(loop, test),
        .stable = gf_pd_is_stable(loop, test),
        .margins = gf_pd_margins_of(loop, gains),
        .chatter_below_fps = GF_NULL,
        .diverge_below_fps = GF_NULL,
        .diverge_above_fps = GF_NULL,
        .lowest_stable_fps = GF_NULL,
        .longest_safe_frame = GF_NULL,
        .longest_safe_step = GF_NULL,
        .substepping_helps = GF_UNKNOWN,
        .lowest_fps_one_step = GF_NULL,
        .lowest_fps_substepped = GF_NULL,
        .lowest_physics_rate = GF_NULL,
        .kp = gains.kp,
        .kd = gains.kd,
        .frequency = gf_pd_natural_frequency(gains, loop->scale) / (2 * M_PI),
        .damping_ratio = gf_pd_loop_damping_ratio(loop, gains),
        .fps = loop->fps,
        .physics_rate = loop->physics_rate,
    };
    /* A force's gains act through the mass, so a lighter body is the same as higher gains; but
     * not where the controller itself reckons with the mass. */
    const bool turning = loop->kind == GF_PD_ROTATION;
    const double least =
        (turning ? model->config.rotation_mode : model->config.mode) == GF_PD_FORCE &&
                loop->controller == GF_PD_EXPLICIT && !loop->kd_per_step
            ? loop->inertia / result->margins.gain_margin
            : GF_NULL;
    result->least_mass = turning ? GF_NULL : least;
    result->least_inertia = turning ? least : GF_NULL;
    result->pole_count = gf_pd_poles_of(loop, gains, result->poles);
    gf_pd_advise_loop(model, loop, gains, result->verdict, findings);
    if (!loop->continuous)
        find_rates(model, gains, result, findings);
}

bool gf_pd_stability(const gf_pd_config *config, const gf_run *run, gf_pd_stability_result *result,
                     gf_error *error)
{
    gf_pd_model model;
    gf_pd_loop loop;
    gf_pd_gains gains;
    const gf_run used = run ? *run : gf_default_run();
    if (!gf_pd_loop_from_config(config, used.seed, &model, &loop, &gains, error))
        return false;
    gf_pd_analyze_stability(&model, &loop, gains, used.findings, result);
    return true;
}
