/* `analyze`: the steps of a log, and how it follows a moving target. */
#include "pd/log/analyze.h"
#include "pdtune.h"

#include <inttypes.h>

enum { MOST_STEPS_MARKED = 12, POINTS_TO_A_ROW = 5 };

#define RESULT(name, member) GF_FIELD_AS(name, gf_pd_analysis, member)
#define WORST (GF_SPARSE | GF_LARGEST)

static const gf_field results[] = {
    {RESULT("rms_error", rms_error), .unit = "{length}", .flags = WORST,
     .help = "of the distance to a moving target"},
    {RESULT("worst_error", worst_error), .unit = "{length}", .flags = WORST},
    {RESULT("lag", lag), .unit = "s", .flags = WORST,
     .help = "the delay that best lines the body up with it"},
    {RESULT("recovered_rise_time", recovered.metrics.rise_time), .unit = "s", .flags = WORST,
     .help = "of the step response that the play implies"},
    {RESULT("recovered_settling_time", recovered.metrics.settling_time), .unit = "s",
     .flags = WORST},
    {RESULT("recovered_overshoot_percent", recovered.metrics.overshoot_percent), .unit = "%",
     .flags = WORST},
    {RESULT("recovered_spread_percent", recovered.spread_percent), .unit = "%", .flags = WORST,
     .help = "how far that response may be off, as a share of the move"},
    {GF_FIELD(gf_pd_analysis, verdict), .choices = gf_pd_log_verdict_names,
     .help = "of the worst step, as are the metrics"},
    {GF_FIELD(gf_pd_analysis, stable), .help = "whether every step comes to rest"},
    {GF_FIELD(gf_pd_analysis, feel), .choices = gf_pd_feel_names},
    STEP_METRICS(gf_pd_analysis),
    ERROR_INTEGRALS(gf_pd_analysis),
    METRIC(gf_pd_analysis, undershoot_percent, "%", "the wrong way, behind the start"),
    {RESULT("target_overshoot_percent", ringing.target_overshoot_percent), .unit = "%",
     .flags = WORST, .help = "past the target, even if the body never rests"},
    {RESULT("ring_period", ringing.period), .unit = "s", .flags = WORST,
     .help = "of the step that rings most"},
    {RESULT("ring_damping_ratio", ringing.damping_ratio), .flags = GF_SPARSE | GF_SMALLEST,
     .help = "negative if the swings grow"},
    {GF_FIELD(gf_pd_analysis, steps), .flags = GF_SUM},
    {GF_FIELD(gf_pd_analysis, samples), .flags = GF_SUM},
    {GF_FIELD(gf_pd_analysis, sample_rate), .unit = "Hz", .flags = GF_SMALLEST,
     .help = "on average"},
    {GF_FIELD_AS("measured_axis", gf_pd_analysis, axis), .choices = gf_pd_axis_names,
     .flags = GF_SPARSE},
    {0},
};

#define COLUMN(name) GF_FIELD_AS(#name, gf_pd_logged_step, metrics.name)
#define RINGING(name, member) \
    GF_FIELD_AS(name, gf_pd_logged_step, ringing.member), .flags = GF_QUIET

static const gf_field columns[] = {
    {GF_FIELD(gf_pd_logged_step, t), .unit = "s",
     .help = "when the step began; its other times are since then"},
    {GF_FIELD(gf_pd_logged_step, from), .unit = "{length}", .help = "where the body was then"},
    {GF_FIELD(gf_pd_logged_step, rest), .unit = "{length}", .help = "where it came to rest"},
    {GF_FIELD_AS("target_value", gf_pd_logged_step, target), .unit = "{length}", .flags = GF_QUIET},
    {GF_FIELD(gf_pd_logged_step, verdict), .choices = gf_pd_log_verdict_names},
    {GF_FIELD(gf_pd_logged_step, feel), .choices = gf_pd_feel_names, .flags = GF_QUIET},
    {COLUMN(rise_time), .unit = "s"},
    {COLUMN(settling_time), .unit = "s"},
    {COLUMN(overshoot_percent), .unit = "%"},
    {COLUMN(peak), .unit = "{length}", .flags = GF_QUIET},
    {COLUMN(peak_time), .unit = "s", .flags = GF_QUIET},
    {COLUMN(steady_state_error), .unit = "{length}"},
    {COLUMN(iae), .unit = "{length} s", .flags = GF_QUIET},
    {COLUMN(ise), .unit = "{length}^2 s", .flags = GF_QUIET},
    {COLUMN(itae), .unit = "{length} s^2", .flags = GF_QUIET},
    {RINGING("target_overshoot_percent", target_overshoot_percent), .unit = "%"},
    {RINGING("ring_period", period), .unit = "s"},
    {RINGING("ring_damping_ratio", damping_ratio)},
    {0},
};

static const gf_field response_columns[] = {
    {GF_FIELD(gf_pd_response_point, t), .unit = "s"},
    {GF_FIELD(gf_pd_response_point, position), .help = "for a move of 1"},
    {GF_FIELD(gf_pd_response_point, low), .help = "95 % band"},
    {GF_FIELD(gf_pd_response_point, high)},
    {0},
};

static void mark_step(gf_panel *panel, const gf_pd_logged_step *step, double began)
{
    const gf_pd_metrics *metrics = &step->metrics;
    gf_panel_band(panel, GF_X_AXIS, began, began + metrics->settling_time, GF_GREEN);
    gf_panel_mark(panel, (gf_vec2){began + metrics->settling_time, step->rest}, GF_GREEN,
                  gf_format_short("settled in %.3g s", metrics->settling_time).text);
    const double size = step->rest - step->from;
    if (metrics->overshoot_percent >= 2)
        gf_panel_mark(panel,
                      (gf_vec2){began + metrics->peak_time,
                                step->rest + size * metrics->overshoot_percent / 100},
                      GF_RED, gf_format_short("%.3g %%", metrics->overshoot_percent).text);
}

static void plot_log(gf_report *report, const gf_pd_log *log, const gf_pd_analysis *analysis)
{
    gf_panel *panel = gf_report_panel(report, analysis->steps > 0 ? "Logged steps" : "The log",
                                      "time from the start of the log (s)",
                                      log->angles ? "angle (deg)" : "position ({length})");
    const double origin = gf_pd_log_at(log, 0)->t; /* which may be a date */
    gf_series *target =
        log->has_target ? gf_panel_series(panel, GF_DASHES, GF_GREY, "target") : NULL;
    gf_series *position = gf_panel_series(panel, GF_LINE, GF_BLUE, "logged");
    for (int64_t i = 0; position && i < log->count; i++) {
        const gf_pd_sample *sample = gf_pd_log_at(log, i);
        gf_series_add(position, sample->t - origin, sample->position[log->main]);
        gf_series_add(target, sample->t - origin, sample->target[log->main]);
    }
    for (int64_t i = 0; i < analysis->steps && i < MOST_STEPS_MARKED; i++)
        mark_step(panel, &analysis->each_step[i], analysis->each_step[i].t - origin);
}

static void put_recovered(gf_report *report, const gf_pd_recovered_step *step)
{
    static const gf_detail table = {"recovered_response", "The recovered step response",
                                    response_columns};
    gf_panel *panel = gf_report_panel(report, "The step response, recovered by deconvolution",
                                      "time (s)", "share of the move");
    gf_series *band = gf_panel_series(panel, GF_AREA, GF_SKY, "95 % band");
    gf_series *curve = gf_panel_series(panel, GF_LINE, GF_BLUE, "response");
    gf_panel_rule(panel, GF_Y_AXIS, 1, GF_GREY, NULL);
    for (int i = 0; i < GF_PD_RESPONSE_POINTS; i++) {
        if (i % POINTS_TO_A_ROW == 0)
            gf_report_detail(report, &table, &step->points[i]);
        gf_series_add(curve, step->points[i].t, step->points[i].position);
        gf_series_add(band, step->points[i].t, step->points[i].high);
    }
    for (int i = GF_PD_RESPONSE_POINTS - 1; i >= 0; i--)
        gf_series_add(band, step->points[i].t, step->points[i].low);
}

static gf_short_text describe_steps(const gf_pd_analysis *analysis)
{
    const gf_short_text subject =
        analysis->steps == 1 ? gf_format_short("The step")
                             : gf_format_short("The worst of %" PRId64 " steps", analysis->steps);
    if (analysis->steps == 0)
        return gf_format_short("The log holds no step.");
    if (analysis->stable && analysis->feel != GF_PD_NO_FEEL)
        return gf_format_short("%s settles in %.3g s, with %.3g %% overshoot. It feels %s.",
                               subject.text, analysis->metrics.settling_time,
                               analysis->metrics.overshoot_percent,
                               gf_pd_feel_names[analysis->feel]);
    const gf_short_text ringing =
        gf_format_short(" It rings every %.3g s, with a damping ratio of %.2g.",
                        analysis->ringing.period, analysis->ringing.damping_ratio);
    return gf_format_short("%s %s.%s", subject.text,
                           analysis->verdict == GF_PD_LOG_UNSETTLED
                               ? "ends before the body has come to rest"
                               : gf_pd_log_verdict_names[analysis->verdict],
                           isnan(analysis->ringing.period) ? "" : ringing.text);
}

static void put_verdict(gf_report *report, const gf_pd_log *log, const gf_pd_analysis *analysis,
                        const char *unit)
{
    const gf_short_text steps = describe_steps(analysis),
                        lag = gf_format_short(", %.3g s behind it", analysis->lag);
    if (log->doubtful)
        gf_report_verdict(
            report,
            "The motion belies the columns that were guessed, so these figures may mean nothing.");
    else if (isnan(analysis->rms_error))
        gf_report_verdict(report, "%s", steps.text);
    else
        gf_report_verdict(
            report, "The body follows its target%s, off by %.3g %s RMS and %.3g at worst.%s%s",
            isnan(analysis->lag) ? "" : lag.text, analysis->rms_error, unit, analysis->worst_error,
            analysis->steps > 0 ? " " : "", analysis->steps > 0 ? steps.text : "");
}

static bool run_analyze(gf_call *call, gf_error *error)
{
    const settings *given = call->settings;
    const gf_pd_log_options options = {given->log.target_value, given->common.input_format};
    gf_pd_log log;
    gf_pd_analysis analysis = {0};
    bool ok =
        gf_pd_log_read(&call->files[0], &options, &given->model, call->run.findings, &log, error) &&
        gf_pd_analyze_log(&log, call->run.findings, &analysis, error);
    if (ok) {
        const char *unit = gf_pd_log_unit(&log, &given->model);
        gf_report_unit(call->report, "length", unit);
        put_verdict(call->report, &log, &analysis, unit);
        gf_report_results(call->report, &analysis);
        plot_log(call->report, &log, &analysis);
        if (analysis.recovered.found)
            put_recovered(call->report, &analysis.recovered);
    }
    for (int64_t i = 0; ok && i < analysis.steps; i++)
        if (!gf_report_row(call->report, &analysis.each_step[i]))
            break;
    gf_pd_analysis_free(&analysis);
    gf_pd_log_close(&log);
    return ok;
}

const gf_command analyze_command = {
    .name = "analyze",
    .summary = "The step metrics, or the tracking error and lag, of a trace logged in a game.",
    .description = "A step begins where the target changes or, if it never does, where the body "
                   "leaves a rest. Each step has a row, and the scalar results are the worst. For "
                   "a target that keeps moving it gives the error and the lag, and recovers the "
                   "step response.",
    .example = "data/pdtune/examples/godot3-flight.log --units m",
    .sections = GF_SECTION(LOG) | GF_SECTION(LOOP) | GF_SECTION(BODY) | GF_SECTION(TIMING) |
                GF_SECTION(PATH),
    .ignores = "up|gravity|mass|damping|max_speed|axis|physics_rate|max_dt|substeps|substepping|"
               "max_substep_dt|max_substeps|control|delay_frames|jitter_percent|hitch|hitch_time|"
               "start|start_velocity|start_rotation|start_rotation_deg|start_angular_velocity|seed",
    .essentials = "time_column|position_column|target_column|target_value|time_unit|from|until|"
                  "run|loop|units",
    .files = GF_EACH_FILE,
    .file_word = "LOG",
    .log = &gf_pd_body_log,
    .results = results,
    .columns = columns,
    .run = run_analyze,
    .plotted = "settling_time|overshoot_percent",
};
