/* `error`: steady-state error and its remedies. */
#include "recordings.h"

enum { CURVE_POINTS = 40 };

#define FIELD(member) GF_FIELD(gf_pd_steady_result, member)
#define CAUSE(name, cause, text)                                                                  \
    {GF_FIELD_AS(name, gf_pd_steady_result, errors[cause]), .unit = "{length}", .help = (text)},  \
    {                                                                                             \
        GF_FIELD_AS(name "_simulated", gf_pd_steady_result, simulated[cause]), .unit = "{length}" \
    }

static const gf_field results[] = {
    CAUSE("gravity_error", GF_PD_GRAVITY, "the sag: weight / kp, or more with stable PD"),
    CAUSE("wind_error", GF_PD_WIND, "wind / kp"),
    CAUSE("ramp_error", GF_PD_RAMP, "the lag behind a moving target: speed (kd + drag) / kp"),
    {FIELD(total_error), .unit = "{length}", .help = "their sizes added, which is the worst case"},
    {FIELD(within_tolerance)},
    {FIELD(kp_required), .help = "the least kp that meets the tolerance by itself"},
    {FIELD(kp_required_stable), .choices = gf_maybe_choices,
     .help = "whether that is stable, with the present kd"},
    {FIELD(ki_suggested), .help = "the integral gain that removes the error soonest"},
    {FIELD(verdict), .choices = gf_pd_verdict_names, .help = "of the loop as it is"},
    {FIELD(stable)},
    {0},
};

static const char *const remedy_names[] = {"none",     "raise-kp", "feed-forward",
                                           "integral", "damping",  NULL};

static const gf_field remedy_fields[] = {
    {GF_FIELD(gf_pd_remedy, remedy), .choices = remedy_names},
    {GF_FIELD_AS("kp", gf_pd_remedy, gains.kp)},
    {GF_FIELD_AS("kd", gf_pd_remedy, gains.kd)},
    {GF_FIELD_AS("ki", gf_pd_remedy, gains.ki)},
    {GF_FIELD(gf_pd_remedy, total_error), .unit = "{length}"},
    {GF_FIELD(gf_pd_remedy, meets_tolerance)},
    {GF_FIELD_AS("verdict", gf_pd_remedy, step.verdict), .choices = gf_pd_verdict_names},
    {GF_FIELD_AS("settling_time", gf_pd_remedy, step.metrics.settling_time), .unit = "s"},
    {GF_FIELD_AS("overshoot_percent", gf_pd_remedy, step.metrics.overshoot_percent), .unit = "%"},
    {0},
};

static const gf_detail remedies = {"remedies", "Remedies, and what each does to a step",
                                   remedy_fields};

typedef struct {
    gf_panel *panel;
    gf_series *series[GF_PD_CAUSES];
} curves;

static const char *const cause_names[] = {"gravity", "wind", "moving target"};

static void draw_error(void *context, gf_pd_cause cause, double t, double error)
{
    curves *drawn = context;
    if (!drawn->series[cause])
        drawn->series[cause] =
            gf_panel_series(drawn->panel, GF_LINE, gf_nth_colour(cause), cause_names[cause]);
    gf_series_add(drawn->series[cause], t, error);
}

static void plot_against_kp(gf_report *report, gf_pd_gains gains, const gf_pd_steady_result *result)
{
    const double product = result->kp_required * (result->tolerance - result->error_floor);
    if (!(product > 0))
        return;
    gf_panel *panel =
        gf_report_panel(report, "The error without an integral term falls as kp rises", "kp",
                        "total error ({length})");
    gf_panel_options(panel, GF_LOG_X | GF_LOG_Y);
    gf_series *curve = gf_panel_series(panel, GF_LINE, GF_BLUE, NULL);
    const double low = fmin(gains.kp, result->kp_required) / 3,
                 high = fmax(gains.kp, result->kp_required) * 3;
    for (int i = 0; i <= CURVE_POINTS; i++) {
        const double kp = low * pow(high / low, (double)i / CURVE_POINTS);
        gf_series_add(curve, kp, product / kp + result->error_floor);
    }
    gf_panel_rule(panel, GF_Y_AXIS, result->tolerance, GF_GREEN, "tolerance");
    gf_panel_mark(panel, (gf_vec2){gains.kp, product / gains.kp + result->error_floor}, GF_BLUE,
                  gf_format_short("now: kp %.4g", gains.kp).text);
    gf_panel_mark(
        panel, (gf_vec2){result->kp_required, result->tolerance}, GF_RED,
        gf_format_short("kp %.4g: %s", result->kp_required,
                        gf_pd_verdict_names[result->remedies[GF_PD_RAISE_KP].step.verdict])
            .text);
}

static void put_verdict(gf_report *report, const gf_pd_model *model,
                        const gf_pd_steady_result *result)
{
    const char *unit = gf_pd_unit_of(model, model->config.loop);
    if (!result->stable && !isnan(result->errors[GF_PD_GRAVITY]))
        gf_report_verdict(
            report, "The body is undamped, and bobs about a point %.4g %s below its target %s.",
            result->errors[GF_PD_GRAVITY], unit, describe_timing(model).text);
    else if (!result->stable)
        gf_report_verdict(report, "There is no steady state: the body %s %s.",
                          gf_pd_verdict_names[result->verdict], describe_timing(model).text);
    else if (isnan(result->total_error))
        gf_report_verdict(report,
                          "There is no steady state: the load is more than the limit can hold.");
    else
        gf_report_verdict(report, "The steady error is %.4g %s, %s the tolerance of %.4g %s.",
                          result->total_error, unit, result->within_tolerance ? "within" : "over",
                          result->tolerance, unit);
}

static bool report_error(gf_call *call, const gf_pd_config *config, gf_error *error)
{
    settings resolved = *(const settings *)call->settings;
    gf_pd_model model;
    gf_pd_loop loop;
    gf_pd_gains gains;
    if (!gf_pd_loop_from_config(config, call->run.seed, &model, &loop, &gains, error))
        return false;
    gf_report_unit(call->report, "length", gf_pd_unit_of(&model, loop.kind));

    curves drawn = {gf_report_panel(call->report, "The error as each load begins, simulated",
                                    "time (s)", "error ({length})")};
    gf_pd_steady_result result;
    if (!gf_pd_analyze_steady_state(&model, &loop, gains, &resolved.loads, call->run.findings,
                                    drawn.panel ? draw_error : NULL, &drawn, &result, error))
        return false;
    for (int cause = 0; cause < GF_PD_CAUSES; cause++)
        if (drawn.series[cause])
            gf_panel_rule(
                drawn.panel, GF_Y_AXIS, result.errors[cause], gf_nth_colour((size_t)cause),
                gf_format_short("%s, closed form: %.4g", cause_names[cause], result.errors[cause])
                    .text);
    plot_against_kp(call->report, gains, &result);

    resolved.loads.tolerance = result.tolerance;
    report_model(call, &model, loop.kind, &resolved);
    put_verdict(call->report, &model, &result);
    gf_report_results(call->report, &result);
    for (int i = 0; i < GF_PD_REMEDIES; i++)
        if (result.remedies[i].gains.kp > 0)
            gf_report_detail(call->report, &remedies, &result.remedies[i]);
    return true;
}

static bool run_error(gf_call *call, gf_error *error)
{
    return run_with_frame_times(call, report_error, error);
}

const gf_command error_command = {
    .name = "error",
    .summary = "Why the body never quite reaches its target, and the remedies.",
    .description = "The steady-state error from gravity, from a constant wind and from a moving "
                   "target, each in closed form and simulated. For the tolerance, it compares a "
                   "higher kp, feed-forward and an integral term.",
    .example = "--preset hover-robot --wind 200 --target-speed 300 --tolerance 5",
    .sections = LOOP_SECTIONS | GF_SECTION(LOADS) | GF_SECTION(TRACK),
    .ignores = "track",
    .essentials = "engine|mass|kp|kd|force_limit|controller|fps|ki|wind|target_speed|tolerance",
    FRAME_LOG,
    .results = results,
    .run = run_error,
    .plotted = "total_error",
    .tabulated =
        "gravity_error|wind_error|ramp_error|total_error|kp_required|kp_required_stable|verdict",
};
