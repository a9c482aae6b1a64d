/* `analyze`: the step metrics of a log. */
#include "pd/log/analyze.h"
#include "pdtune.h"

#include <inttypes.h>

enum { MOST_STEPS_MARKED = 12 };

static const gf_field results[] = {
    {GF_FIELD(gf_pd_analysis, verdict), .choices = gf_pd_log_verdict_names,
     .help = "of the worst step, as are the metrics"},
    {GF_FIELD(gf_pd_analysis, stable), .help = "whether every step comes to rest"},
    {GF_FIELD(gf_pd_analysis, feel), .choices = gf_pd_feel_names},
    STEP_METRICS(gf_pd_analysis),
    ERROR_INTEGRALS(gf_pd_analysis),
    {GF_FIELD(gf_pd_analysis, steps), .flags = GF_SUM},
    {GF_FIELD(gf_pd_analysis, samples), .flags = GF_SUM},
    {GF_FIELD(gf_pd_analysis, sample_rate), .unit = "Hz", .flags = GF_SMALLEST,
     .help = "on average"},
    {GF_FIELD_AS("measured_axis", gf_pd_analysis, axis), .choices = gf_pd_axis_names,
     .flags = GF_SPARSE},
    {0},
};

#define COLUMN(name) GF_FIELD_AS(#name, gf_pd_logged_step, metrics.name)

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
    {0},
};

typedef struct {
    gf_report *report;
    gf_panel *panel;
    double origin; /* the log's first time, which may be a date */
} step_recorder;

static bool record(void *context, const gf_pd_logged_step *step)
{
    const step_recorder *recorder = context;
    const gf_pd_metrics *metrics = &step->metrics;
    const double began = step->t - recorder->origin;
    if (step->number <= MOST_STEPS_MARKED) {
        gf_panel_band(recorder->panel, GF_X_AXIS, began, began + metrics->settling_time, GF_GREEN);
        gf_panel_mark(recorder->panel, (gf_vec2){began + metrics->settling_time, step->rest},
                      GF_GREEN, gf_format_short("settled in %.3g s", metrics->settling_time).text);
        if (metrics->overshoot_percent >= 2)
            gf_panel_mark(recorder->panel,
                          (gf_vec2){began + metrics->peak_time,
                                    step->from + copysign(metrics->peak, step->rest - step->from)},
                          GF_RED, gf_format_short("%.3g %%", metrics->overshoot_percent).text);
    }
    return gf_report_row(recorder->report, step);
}

static void draw_log(const step_recorder *recorder, const gf_pd_log *log)
{
    gf_series *target =
        log->has_target ? gf_panel_series(recorder->panel, GF_DASHES, GF_GREY, "target") : NULL;
    gf_series *position = gf_panel_series(recorder->panel, GF_LINE, GF_BLUE, "logged");
    for (int64_t i = 0; position && i < log->count; i++) {
        const gf_pd_sample *sample = gf_pd_log_at(log, i);
        gf_series_add(position, sample->t - recorder->origin, sample->position[log->main]);
        gf_series_add(target, sample->t - recorder->origin, sample->target[log->main]);
    }
}

static void put_verdict(gf_report *report, const gf_pd_analysis *analysis)
{
    const gf_short_text subject =
        analysis->steps == 1 ? gf_format_short("The step")
                             : gf_format_short("The worst of %" PRId64 " steps", analysis->steps);
    if (analysis->steps == 0)
        gf_report_verdict(report, "The log holds no step.");
    else if (analysis->stable && analysis->feel != GF_PD_NO_FEEL)
        gf_report_verdict(report, "%s settles in %.3g s, with %.3g %% overshoot. It feels %s.",
                          subject.text, analysis->metrics.settling_time,
                          analysis->metrics.overshoot_percent, gf_pd_feel_names[analysis->feel]);
    else
        gf_report_verdict(report, "%s %s.", subject.text,
                          analysis->verdict == GF_PD_LOG_UNSETTLED
                              ? "ends before the body has come to rest"
                              : gf_pd_log_verdict_names[analysis->verdict]);
}

static bool run_analyze(gf_call *call, gf_error *error)
{
    gf_pd_log log;
    gf_pd_analysis analysis;
    bool ok = read_log(call, &log, error);
    if (ok) {
        step_recorder recorder = {
            call->report,
            gf_report_panel(call->report, "Logged steps", "time from the start of the log (s)",
                            log.angles ? "angle (deg)" : "position ({length})"),
            gf_pd_log_at(&log, 0)->t};
        draw_log(&recorder, &log);
        ok = gf_pd_analyze(&log, call->run.findings, record, &recorder, &analysis, error);
    }
    if (ok) {
        put_verdict(call->report, &analysis);
        gf_report_results(call->report, &analysis);
    }
    gf_pd_log_close(&log);
    return ok;
}

const gf_command analyze_command = {
    .name = "analyze",
    .summary = "The step metrics of a trace logged in a game.",
    .description = "Reads JSON, JSON Lines, a delimited table, or name=value lines in an engine's "
                   "log. A step begins where the target changes or, if it never does, where the "
                   "body leaves a rest. Each step has a row, and the scalar results are the worst.",
    .example = "data/pdtune/examples/godot3-flight.log --units m",
    .sections = GF_SECTION(LOG) | GF_SECTION(LOOP) | GF_SECTION(BODY) | GF_SECTION(TIMING) |
                GF_SECTION(PATH),
    .files = GF_EACH_FILE,
    .file_word = "LOG",
    .log = &gf_pd_body_log,
    .results = results,
    .columns = columns,
    .run = run_analyze,
    .plotted = "settling_time|overshoot_percent",
};
