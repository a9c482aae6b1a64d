/* `stability`: poles, margins and frame-rate limits. */
#include "pd/response/stability.h"
#include "recordings.h"

#define FIELD(member) GF_FIELD(gf_pd_stability_result, member)
#define MARGIN(member) GF_FIELD_AS(#member, gf_pd_stability_result, margins.member)

static const gf_field results[] = {
    {FIELD(verdict), .choices = gf_pd_verdict_names},
    {FIELD(stable)},
    {MARGIN(gain_margin), .help = "the factor on all gains that reaches the edge of stability"},
    {MARGIN(phase_margin_deg), .unit = "deg"},
    {MARGIN(crossover_frequency), .unit = "Hz", .help = "where the open loop's gain is 1"},
    {MARGIN(delay_margin), .unit = "s", .help = "how much more delay it can take"},
    {FIELD(chatter_below_fps), .unit = "Hz", .help = "null if no frame rate makes the difference"},
    {FIELD(diverge_below_fps), .unit = "Hz", .help = "likewise"},
    {FIELD(diverge_above_fps), .unit = "Hz", .flags = GF_SPARSE,
     .help = "where forces from several frames add up"},
    {FIELD(lowest_stable_fps), .unit = "Hz",
     .help = "for checks: 0 if any rate is stable, null if none is"},
    {FIELD(longest_safe_frame), .unit = "s",
     .help = "null if the engine's own limit keeps every frame safe"},
    {FIELD(longest_safe_step), .unit = "s",
     .help = "the longest stable time between runs of the controller"},
    {FIELD(least_mass), .unit = "kg", .flags = GF_SPARSE,
     .help = "the mass at the edge of stability"},
    {FIELD(least_inertia), .flags = GF_SPARSE, .help = "the inertia at the edge of stability"},
    {FIELD(substepping_helps), .choices = gf_maybe_choices,
     .help = "whether it lowers the lowest stable frame rate"},
    {FIELD(lowest_fps_one_step), .unit = "Hz", .flags = GF_QUIET,
     .help = "lowest_stable_fps without substeps"},
    {FIELD(lowest_fps_substepped), .unit = "Hz", .flags = GF_QUIET, .help = "and with them"},
    GAINS_AND_RATES(gf_pd_stability_result),
    {FIELD(lowest_physics_rate), .unit = "Hz", .flags = GF_SPARSE,
     .help = "at which a fixed step is stable"},
    {0},
};

static const gf_field pole_fields[] = {
    {GF_FIELD(gf_pd_pole, real)},
    {GF_FIELD(gf_pd_pole, imaginary)},
    {GF_FIELD(gf_pd_pole, modulus)},
    {GF_FIELD(gf_pd_pole, decay_rate), .unit = "1/s"},
    {GF_FIELD(gf_pd_pole, frequency), .unit = "Hz"},
    {GF_FIELD(gf_pd_pole, damping_ratio)},
    {0},
};

static const gf_detail poles = {"poles", "Poles, slowest first", pole_fields};

static gf_short_text describe_rates(const gf_pd_stability_result *result)
{
    const gf_short_text chatter =
        gf_format_short("chatters below %.4g fps and ", result->chatter_below_fps);
    const char *first = isnan(result->chatter_below_fps) ? "" : chatter.text;
    if (result->substepping_helps == GF_UNKNOWN || result->verdict == GF_PD_FALLS ||
        result->verdict == GF_PD_OSCILLATES)
        return gf_format_short("%s", "");
    if (!result->stable && isnan(result->lowest_stable_fps) && !isnan(result->lowest_physics_rate))
        return gf_format_short(" No frame rate helps: raise the physics rate above %.3g Hz.",
                               result->lowest_physics_rate);
    if (isnan(result->lowest_stable_fps))
        return gf_format_short(" No higher frame rate makes it stable.");
    if (result->lowest_stable_fps == 0)
        return gf_format_short(" It %sstays stable however low the frame rate falls.", first);
    return gf_format_short(" It %sis unstable below %.4g fps.", first, result->diverge_below_fps);
}

static bool report_stability(gf_call *call, const gf_pd_config *config, gf_error *error)
{
    gf_pd_model model;
    gf_pd_loop loop;
    gf_pd_gains gains;
    gf_pd_stability_result result;
    if (!gf_pd_loop_from_config(config, call->run.seed, &model, &loop, &gains, error))
        return false;
    gf_pd_analyze_stability(&model, &loop, gains, call->run.findings, &result);
    report_model(call, &model, loop.kind, NULL);
    gf_report_verdict(call->report, "%s %s: the body %s.%s",
                      result.stable ? "Stable" : "Not stable", describe_timing(&model).text,
                      gf_pd_verdict_names[result.verdict], describe_rates(&result).text);
    gf_report_results(call->report, &result);
    for (int i = 0; i < result.pole_count; i++)
        gf_report_detail(call->report, &poles, &result.poles[i]);
    plot_stability(call->report, &model, &loop, gains, &result);
    return true;
}

static bool run_stability(gf_call *call, gf_error *error)
{
    return run_with_frame_times(call, report_stability, error);
}

const gf_command stability_command = {
    .name = "stability",
    .summary = "Poles, margins, and the frame rates at which the loop goes wrong.",
    .description = "Analyses the loop as the engine samples it, for moves too small to reach the "
                   "limit, and says whether substepping or a higher physics rate would help. Poles "
                   "are in the z plane, or "
                   "the s plane for the continuous engine.",
    .example = "--preset hover-robot --engine generic",
    .sections = LOOP_SECTIONS | GF_SECTION(TRACK),
    .ignores = "track|step|step_deg",
    .essentials =
        "engine|mass|kp|kd|force_limit|controller|fps|loop|physics_rate|delay_frames|actuator_lag",
    FRAME_LOG,
    .results = results,
    .run = run_stability,
    .plotted = "gain_margin|phase_margin_deg",
    .tabulated =
        "verdict|gain_margin|phase_margin_deg|delay_margin|chatter_below_fps|diverge_below_fps",
};
