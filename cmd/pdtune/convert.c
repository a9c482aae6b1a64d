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
    {GAIN("matched_kp", matched.kp), .flags = GF_SPARSE,
     .help = "with the same poles at to_fps, in to_controller"},
    {GAIN("matched_kd", matched.kd), .flags = GF_SPARSE},
    {GAIN("matched_ki", matched.ki), .flags = GF_SPARSE},
    {0},
};

static gf_short_text describe_match(const gf_pd_convert_options *options)
{
    if ((int)options->to_controller < 0)
        return gf_format_short("At %.4g fps", options->to_fps);
    const gf_short_text rate = gf_format_short(" at %.4g fps", options->to_fps);
    return gf_format_short("With the %s controller%s",
                           gf_pd_controller_names[options->to_controller],
                           isinf(options->to_fps) ? "" : rate.text);
}

static bool run_convert(gf_call *call, gf_error *error)
{
    settings saved = *(const settings *)call->settings;
    gf_pd_model model;
    gf_pd_loop loop;
    gf_pd_gains gains;
    gf_pd_conversion result;
    if (!gf_pd_loop_from_config(&saved.model, call->run.seed, &model, &loop, &gains, error) ||
        !gf_pd_convert_loop(&model, &loop, gains, &saved.convert, &call->run, &result, error))
        return false;
    report_model(call, &model, saved.model.loop, NULL);
    gf_report_results(call->report, &result);

    const gf_short_text given =
        gf_format_short("kp %.6g and kd %.6g", result.gains.kp, result.gains.kd);
    const bool matched = !isnan(result.matched.kp);
    const gf_short_text other = describe_match(&saved.convert);
    if (matched)
        gf_report_verdict(call->report, "%s, kp %.6g and kd %.6g have the poles that %s have %s.",
                          other.text, result.matched.kp, result.matched.kd, given.text,
                          describe_timing(&model).text);
    else
        gf_report_verdict(call->report,
                          "The gains %s are a frequency of %.6g Hz and a damping ratio of %.6g.",
                          given.text, result.frequency, result.damping_ratio);

    gf_panel *panel = response_panel(call->report, "Step response");
    const double until =
        draw_loop(panel, &model, &loop, gains, GF_AUTO, GF_BLUE, describe_timing(&model).text);
    if (matched)
        draw_config(panel, &result.config, call->run.seed, until, GF_ORANGE, other.text);

    if (call->save_path && !matched && gf_pd_wants_match(&saved.convert))
        return gf_fail(error, "no gains have the same poles there, so there is nothing to save");
    saved.model = result.config;
    gf_fields_init(gf_pd_convert_fields, &saved.convert);
    return gf_call_save_config(call, &saved, error);
}

const gf_command convert_command = {
    .name = "convert",
    .summary = "Gains in their other forms, at another frame rate, or for another controller.",
    .description = "Give kp and kd, frequency and damping_ratio, half_life or smooth_time, and get "
                   "them all. With to_fps or to_controller it also finds the gains with the same "
                   "poles there; from the continuous engine, they are for generic.",
    .example = "--preset hover-robot --to-fps 30",
    .sections = LOOP_SECTIONS | GF_SECTION(CONVERT),
    .essentials = "engine|mass|kp|kd|frequency|damping_ratio|half_life|smooth_time|fps|controller|"
                  "to_fps|to_controller",
    .results = results,
    .run = run_convert,
    .saves = "a config with the converted gains",
    .plotted = "kp|kd|matched_kp|matched_kd",
};
