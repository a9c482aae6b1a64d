/* `step`: the step response. */
#include "pd/response/step.h"
#include "pd/kernel/metrics.h"
#include "recordings.h"

const gf_field step_results[] = {
    {GF_FIELD(gf_pd_step_result, verdict), .choices = gf_pd_verdict_names},
    {GF_FIELD(gf_pd_step_result, stable),
     .help = "whether it comes to rest; if not, the metrics are null"},
    {GF_FIELD(gf_pd_step_result, feel), .choices = gf_pd_feel_names},
    STEP_METRICS(gf_pd_step_result),
    {GF_FIELD(gf_pd_step_result, saturated_percent), .unit = "%",
     .help = "time at the limit, out of the duration or the settling time"},
    ERROR_INTEGRALS(gf_pd_step_result),
    {GF_FIELD(gf_pd_step_result, natural_frequency), .unit = "rad/s"},
    GAINS_AND_RATES(gf_pd_step_result),
    METRIC(gf_pd_step_result, undershoot_percent, "%", "behind the start"),
    TRACK_RESULTS(gf_pd_step_result),
    {0},
};

static void put_verdict(gf_report *report, const gf_pd_model *model, const gf_pd_loop *loop,
                        const gf_pd_step_result *result)
{
    static const char *const outcomes[] = {
        [GF_PD_SETTLES] = "Is stable, but has not settled by the end of the run",
        [GF_PD_OSCILLATES] = "Oscillates for ever",
        [GF_PD_CHATTERS] = "Chatters",
        [GF_PD_DIVERGES] = "Diverges",
        [GF_PD_SHAKES] = "Shakes, held only by its limit,",
        [GF_PD_FALLS] = "Falls, too weak to lift itself,",
    };
    const gf_pd_metrics *metrics = &result->metrics;
    if (isnan(metrics->settling_time)) {
        gf_report_verdict(report, "%s %s.", outcomes[result->verdict], describe_timing(model).text);
        return;
    }
    const double error = metrics->steady_state_error;
    const gf_short_text miss =
        gf_format_short("%.4g %s %s", fabs(error), gf_pd_unit_of(model, loop->kind),
                        error * loop->step > 0 ? "short of" : "past");
    gf_report_verdict(report, "%s in %.3g s, %s the target, %s. It feels %s.%s",
                      result->verdict == GF_PD_CHATTERS ? "Chatters, but settles" : "Settles",
                      metrics->settling_time, error == 0 ? "on" : miss.text,
                      describe_timing(model).text, gf_pd_feel_names[result->feel],
                      describe_tracking(model, result->tracking).text);
}

static void mark_metrics(gf_panel *panel, const gf_pd_loop *loop, const gf_pd_metrics *metrics,
                         const char *unit)
{
    const double step = loop->step * loop->display_scale,
                 error = gf_or_default(metrics->steady_state_error, 0);
    gf_panel_band(panel, GF_Y_AXIS, step * (1 - GF_PD_BAND), step * (1 + GF_PD_BAND), GF_GREEN);
    gf_panel_rule(
        panel, GF_Y_AXIS, step + error, GF_GREY,
        error == 0
            ? "target"
            : gf_format_short("target, %.3g %s beyond the rest position", fabs(error), unit).text);
    gf_panel_rule(panel, GF_X_AXIS, metrics->settling_time, GF_GREEN,
                  gf_format_short("settled at %.3g s (rise %.3g s)", metrics->settling_time,
                                  metrics->rise_time)
                      .text);
    if (metrics->undershoot_percent > 100 + metrics->overshoot_percent)
        gf_panel_mark(panel, (gf_vec2){metrics->peak_time, -copysign(metrics->peak, step)}, GF_RED,
                      gf_format_short("undershoot %.3g %%", metrics->undershoot_percent).text);
    else if (metrics->overshoot_percent >= 0.1)
        gf_panel_mark(panel, (gf_vec2){metrics->peak_time, copysign(metrics->peak, step)}, GF_RED,
                      gf_format_short("overshoot %.3g %%", metrics->overshoot_percent).text);
}

static void plot(gf_report *report, const gf_pd_model *model, const gf_pd_loop *loop,
                 gf_pd_gains gains, const gf_pd_step_result *result)
{
    const bool turning = loop->kind == GF_PD_ROTATION;
    const char *length = gf_pd_unit_of(model, GF_PD_POSITION);
    gf_panel *motion = response_panel(report, "Step response");
    gf_panel *effort = gf_report_panel(
        report, turning ? "Torque" : "Force", "time (s)",
        gf_format_short(turning ? "torque (kg %s^2/s^2)" : "force (kg %s/s^2)", length).text);
    const double until = response_window(loop, result);
    const bool few = !loop->continuous && until < 80 * loop->timing.frame;
    draw_response(model, loop, gains, until,
                  gf_panel_series(motion, few ? GF_LINE_AND_POINTS : GF_LINE, GF_BLUE, NULL),
                  gf_panel_series(effort, loop->continuous ? GF_LINE : GF_STEPS, GF_ORANGE, NULL));

    gf_pd_metrics metrics = result->metrics;
    metrics.steady_state_error = gf_pd_sag(loop, gains) * loop->display_scale;
    mark_metrics(motion, loop, &metrics, gf_pd_unit_of(model, loop->kind));
    if (!(result->saturated_percent == 0))
        gf_panel_rule(effort, GF_Y_AXIS, copysign(loop->limit * loop->inertia, loop->step), GF_RED,
                      "limit");
    if (loop->least > -loop->limit)
        gf_panel_rule(effort, GF_Y_AXIS, loop->least * loop->inertia, GF_RED, "least force");
    if (loop->gravity > 0)
        gf_panel_rule(effort, GF_Y_AXIS, loop->gravity * loop->inertia, GF_GREY, "weight");
}

static bool report_step(gf_call *call, const gf_pd_config *config, gf_error *error)
{
    gf_pd_model model;
    gf_pd_loop loop;
    gf_pd_gains gains;
    gf_pd_step_result result;
    if (!gf_pd_loop_from_config(config, call->run.seed, &model, &loop, &gains, error) ||
        !gf_pd_analyze_step(&model, &loop, gains, call->run.findings, &result, error))
        return false;
    report_model(call, &model, loop.kind, NULL);
    put_verdict(call->report, &model, &loop, &result);
    gf_report_results(call->report, &result);
    plot(call->report, &model, &loop, gains, &result);
    animate_step(call, config, NULL);
    return true;
}

bool run_step(gf_call *call, gf_error *error)
{
    return run_with_recordings(call, report_step, error);
}

const gf_command step_command = {
    .name = "step",
    .summary = "How the body answers a jump of its target.",
    .description = "The body hovers at rest, and its target jumps. Metrics are relative to where "
                   "it starts and where it comes to rest, with crossings interpolated between "
                   "frames. They are null for an unstable loop, so that no check passes by luck.",
    .example = "--preset hover-robot --vary fps=30,60,144",
    .sections = LOOP_SECTIONS | GF_SECTION(DURATION) | GF_SECTION(TRACK),
    .essentials =
        "engine|mass|kp|kd|force_limit|controller|fps|step|loop|gravity_feedforward|hitch",
    FRAME_AND_TRACK_LOGS,
    .animates = true,
    .results = step_results,
    .run = run_step,
    .plotted = "settling_time|overshoot_percent",
    .tabulated = "verdict|feel|rise_time|settling_time|overshoot_percent|steady_state_error",
    .overlays = true,
    .batch = &step_batch,
};
