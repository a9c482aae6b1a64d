/* `convert`: gains in their other forms. */
#include "pdtune.h"

#define FIELD(member) GF_FIELD(gf_pd_conversion, member)
#define GAIN(name, member) GF_FIELD_AS(name, gf_pd_conversion, member)

static const gf_field results[] = {
    {GAIN("kp", gains.kp), .help = "of the chosen loop"},
    {GAIN("kd", gains.kd)},
    {FIELD(frequency), .unit = "Hz"},
    {FIELD(natural_frequency), .unit = "rad/s"},
    {FIELD(damping_ratio)},
    {FIELD(half_life), .unit = "s", .help = "a spring's: 4 ln 2 mass / kd"},
    {FIELD(smooth_time), .unit = "s", .help = "SmoothDamp's: 2 / natural_frequency"},
    {GAIN("matched_kp", matched.kp), .flags = GF_SPARSE, .help = "with the same poles at to_fps"},
    {GAIN("matched_kd", matched.kd), .flags = GF_SPARSE},
    {GAIN("matched_ki", matched.ki), .flags = GF_SPARSE},
    {0},
};

static bool run_convert(gf_call *call, gf_error *error)
{
    settings saved = *(const settings *)call->settings;
    gf_pd_model model;
    gf_pd_loop loop;
    gf_pd_gains gains;
    gf_pd_conversion result;
    if (!gf_pd_loop_from_config(&saved.model, call->run.seed, &model, &loop, &gains, error) ||
        !gf_pd_convert(&model, &loop, gains, &saved.convert, &call->run, &result, error))
        return false;
    report_model(call, &model, saved.model.loop, NULL);
    gf_report_results(call->report, &result);

    const gf_short_text given =
        gf_format_short("kp %.6g and kd %.6g", result.gains.kp, result.gains.kd);
    const bool matched = !isnan(result.matched.kp);
    if (matched)
        gf_report_verdict(call->report,
                          "At %.4g fps, kp %.6g and kd %.6g have the poles that %s have %s.",
                          saved.convert.to_fps, result.matched.kp, result.matched.kd, given.text,
                          describe_timing(&model).text);
    else
        gf_report_verdict(call->report,
                          "The gains %s are a frequency of %.6g Hz and a damping ratio of %.6g.",
                          given.text, result.frequency, result.damping_ratio);

    gf_panel *panel = response_panel(call->report, "Step response");
    const double until =
        draw_loop(panel, &model, &loop, gains, GF_AUTO, GF_BLUE, describe_timing(&model).text);
    if (matched)
        draw_config(panel, &result.config, call->run.seed, until, GF_ORANGE,
                    gf_format_short("matched at %.4g fps", saved.convert.to_fps).text);

    if (call->save_path && !matched && isfinite(saved.convert.to_fps))
        return gf_fail(error, "no gains have the same poles at %g fps, so there is nothing to save",
                       saved.convert.to_fps);
    saved.model = result.config;
    saved.convert.to_fps = GF_NONE;
    return gf_call_save_config(call, &saved, error);
}

const gf_command convert_command = {
    .name = "convert",
    .summary = "Gains in their other forms, and at another frame rate.",
    .description = "Give kp and kd, frequency and damping_ratio, half_life or smooth_time, and get "
                   "them all. With to_fps it also finds the gains with the same poles at that "
                   "rate; from the continuous engine, they are for generic.",
    .example = "--preset hover-robot --to-fps 30",
    .sections = LOOP_SECTIONS | GF_SECTION(CONVERT),
    .results = results,
    .run = run_convert,
    .saves = "a config with the converted gains",
    .plotted = "kp|kd|matched_kp|matched_kd",
};
