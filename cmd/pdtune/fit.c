/* `fit`: the gains behind a log. */
#include "pd/findings.h"
#include "pd/model/engine.h"
#include "pdtune.h"

/* Logs share their gains if those differ by less than this share, or their intervals meet. */
#define ALIKE 0.02

#define RESULT(name, member) GF_FIELD_AS(name, gf_pd_fitting, member)
/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): `member` is a path in a struct */
#define ESTIMATE(name, member, text, sparse) \
    {RESULT(name, member.value), .help = (text)}, \
    {RESULT(name "_low", member.low), .flags = (sparse), .help = "95 % confidence interval"}, \
    {RESULT(name "_high", member.high), .flags = (sparse)}
/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */

static const gf_field results[] = {
    {RESULT("accepted", accepted), .help = "whether the fit is good; if not, the gains are null"},
    ESTIMATE("kp", kp, "of the loop logged", 0),
    ESTIMATE("kd", kd, NULL, 0),
    ESTIMATE("ki", ki, "0 unless the log clearly needs it", GF_SPARSE),
    ESTIMATE("force_limit", limit, "or the torque's; null if it is never reached", GF_SPARSE),
    {RESULT("force_min", force_min), .flags = GF_SPARSE,
     .help = "the least force along the up axis"},
    {RESULT("integral_limit", integral_limit), .flags = GF_SPARSE},
    {RESULT("actuator_lag", actuator_lag), .unit = "s", .flags = GF_SPARSE},
    {RESULT("delay_frames", delay_frames)},
    {RESULT("frequency", frequency), .unit = "Hz"},
    {RESULT("damping_ratio", damping_ratio)},
    {RESULT("output_kp", output_kp), .flags = GF_SPARSE,
     .help = "in the unit of the logged output"},
    {RESULT("output_kd", output_kd), .flags = GF_SPARSE},
    {RESULT("output_ki", output_ki), .flags = GF_SPARSE},
    {RESULT("output_scale", output_scale), .flags = GF_SPARSE,
     .help = "the force that one unit of it gives"},
    {RESULT("rms_error", rms_error), .unit = "{length}", .help = "of the fit against the log"},
    {RESULT("unexplained_percent", unexplained_percent), .unit = "%",
     .help = "the part of that with a pattern, against the motion"},
    {RESULT("excluded_percent", excluded_percent), .unit = "%",
     .help = "of the rows, in which something else acted"},
    {RESULT("samples", sample_count), .help = "one for each step"},
    {RESULT("sample_rate", log_rate), .unit = "Hz"},
    {0},
};

typedef struct {
    const char *file;
    gf_pd_fitting fit;
} one_log;

#define OF_LOG(name, member) GF_FIELD_AS(name, one_log, fit.member)

static const gf_field log_columns[] = {
    {GF_FIELD(one_log, file)},
    {OF_LOG("accepted", accepted)},
    {OF_LOG("kp", kp.value)},
    {OF_LOG("kd", kd.value)},
    {OF_LOG("ki", ki.value)},
    {OF_LOG("force_limit", limit.value), .flags = GF_SPARSE},
    {OF_LOG("delay_frames", delay_frames)},
    {OF_LOG("excluded_percent", excluded_percent), .unit = "%"},
    {0},
};

static void shade_excluded(gf_panel *panel, const gf_pd_fitting *result)
{
    const gf_pd_fitted_sample *samples = result->samples;
    for (size_t first = 0, last = 0; last < result->sample_count; last++) {
        first = last > 0 && samples[last - 1].excluded ? first : last;
        if (samples[last].excluded &&
            (last + 1 == result->sample_count || !samples[last + 1].excluded))
            gf_panel_band(panel, GF_X_AXIS, samples[first].t - samples[0].t,
                          samples[last].t - samples[0].t, GF_GREY);
    }
}

static void plot(gf_report *report, const gf_pd_fitting *result)
{
    const char *time = "time from the first sample (s)";
    gf_panel *both = gf_report_panel(
        report,
        result->excluded_percent > 0 ? "The fit over the log; shaded rows are left out"
                                     : "The fit over the log",
        time, result->config.loop == GF_PD_ROTATION ? "angle (deg)" : "position ({length})");
    gf_panel *rest =
        gf_report_panel(report, "What the fit misses", time, "logged minus fitted ({length})");
    shade_excluded(both, result);
    shade_excluded(rest, result);
    gf_series *target = gf_panel_series(both, GF_DASHES, GF_GREY, "target");
    gf_series *logged =
        gf_panel_series(both, result->sample_count > 400 ? GF_DOTS : GF_POINTS, GF_BLUE, "logged");
    gf_series *fitted = gf_panel_series(
        both, GF_LINE, GF_ORANGE,
        result->accepted
            ? gf_format_short("kp %.4g, kd %.4g", result->kp.value, result->kd.value).text
            : "the best fit, refused");
    gf_series *residuals = gf_panel_series(rest, GF_THIN_LINE, GF_RED, NULL);
    gf_panel_rule(rest, GF_Y_AXIS, 0, GF_GREY, NULL);
    for (size_t i = 0; i < result->sample_count; i++) {
        const gf_pd_fitted_sample *sample = &result->samples[i];
        const double t = sample->t - result->samples[0].t;
        gf_series_add(target, t, sample->target);
        gf_series_add(logged, t, sample->logged);
        gf_series_add(fitted, t, sample->fitted);
        gf_series_add(residuals, t, sample->logged - sample->fitted);
    }
}

static gf_short_text describe(const gf_pd_fitting *result)
{
    const gf_short_text integral = gf_format_short(", ki %.4g", result->ki.value),
                        limit = gf_format_short("a limit of %.4g", result->limit.value),
                        least = gf_format_short(", a least force of %.4g", result->force_min),
                        lag = gf_format_short(", a lag of %.3g s", result->actuator_lag);
    return gf_format_short(
        "kp %.4g, kd %.4g%s, with %s%s%s and %d frame%s of delay", result->kp.value,
        result->kd.value, result->ki.value > 0 ? integral.text : "",
        isnan(result->limit.value) ? "no limit in sight" : limit.text,
        isnan(result->force_min) ? "" : least.text, isnan(result->actuator_lag) ? "" : lag.text,
        result->delay_frames, gf_plural(result->delay_frames));
}

static bool alike(gf_estimate a, gf_estimate b)
{
    return fabs(a.value - b.value) <= ALIKE * a.value || (a.low <= b.high && b.low <= a.high);
}

/* What the logs so far come to: the surest of their fits. */
typedef struct {
    gf_pd_fitting surest;
    size_t accepted;
    bool differ;
} summary;

static void add_fit(summary *all, bool first, gf_pd_fitting *fit)
{
    const gf_pd_fitting *kept = &all->surest;
    all->accepted += fit->accepted;
    all->differ |=
        fit->accepted && kept->accepted && !(alike(fit->kp, kept->kp) && alike(fit->kd, kept->kd));
    if (first || (fit->accepted && !(kept->kp.high - kept->kp.low < fit->kp.high - fit->kp.low))) {
        gf_pd_fitting_free(&all->surest);
        all->surest = *fit;
    } else {
        gf_pd_fitting_free(fit);
    }
}

static bool fit_file(gf_call *call, size_t index, summary *all, gf_error *error)
{
    static const gf_detail table = {"logs", "Each log", log_columns};
    const settings *given = call->settings;
    const bool several = call->file_count > 1;
    gf_pd_fit_options options = given->fit;
    options.log = (gf_pd_log_options){given->log.target_value, given->common.input_format};
    gf_run run = call->run;
    if (!(run.findings = gf_findings_new()))
        return gf_fail_memory(error);
    one_log log = {gf_source_label(&call->files[index])};
    const bool ok = gf_pd_fit(&call->files[index], &given->model, &options, &run, &log.fit, error);
    gf_findings_merge(call->run.findings, run.findings, several ? log.file : NULL);
    gf_findings_free(run.findings);
    if (ok && several) {
        gf_report_detail(call->report, &table, &log);
        gf_report_member(call->report, log.file, &log.fit);
    }
    add_fit(all, index == 0, &log.fit);
    return ok;
}

static bool in_doubt(const gf_findings *findings)
{
    return gf_findings_count(findings, GF_PD_FINDING(ROUGH_FIT).code) > 0 ||
           gf_findings_count(findings, GF_PD_FINDING(GAINS_UNCERTAIN).code) > 0;
}

static void put_summary(gf_call *call, const summary *all)
{
    gf_pd_fitting shown = all->surest;
    const gf_short_text gains = describe(&shown);
    const char *doubts =
        in_doubt(call->run.findings) ? " That is not certain: see the warnings." : "";
    gf_report_unit(call->report, "length", shown.unit);
    gf_report_unit(call->report, "distance",
                   gf_length_unit_names[gf_pd_length_unit(&shown.config)]);
    if (all->differ) {
        gf_fields_clear(results, &shown);
        shown.accepted = false;
        gf_report_verdict(call->report, "The %zu logs fit different gains.", call->file_count);
        gf_findings_add(call->run.findings, GF_PD_FINDING(LOGS_DIFFER), NULL,
                        "The logs do not share their gains, so there are none for all together."
                        "\nFit one file, and choose one of its runs with `run`.");
    } else if (!shown.accepted) {
        gf_report_verdict(call->report, "No gains can be fitted to %s.",
                          call->file_count > 1 ? "these logs" : "this log");
    } else if (call->file_count > 1) {
        gf_report_verdict(call->report, "%zu of %zu logs fit %s.%s", all->accepted,
                          call->file_count, gains.text, doubts);
    } else {
        gf_report_verdict(call->report, "The log fits %s.%s", gains.text, doubts);
    }
    gf_report_results(call->report, &shown);
    plot(call->report, &all->surest);
}

static bool save(gf_call *call, const summary *all, gf_error *error)
{
    settings saved = *(const settings *)call->settings;
    saved.model = all->surest.config;
    return (all->surest.accepted && !all->differ) || !call->save_path
               ? gf_call_save_config(call, &saved, error)
               : gf_fail(error,
                         "%s: no %s can be fitted to it, so there is nothing to save; run without "
                         "--save to see why",
                         gf_source_name(&call->files[0]),
                         all->differ ? "one set of gains" : "gains");
}

static bool run_fit(gf_call *call, gf_error *error)
{
    summary all = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < call->file_count; i++)
        ok = fit_file(call, i, &all, error);
    if (ok)
        put_summary(call, &all);
    ok = ok && save(call, &all, error);
    gf_pd_fitting_free(&all.surest);
    return ok;
}

const gf_command fit_command = {
    .name = "fit",
    .summary = "The gains, limit and delay behind a trace logged in a game.",
    .description = "Finds the controller that reproduces the log, and leaves out the rows in which "
                   "a floor, a wall or a knock acted too. Give the engine and the mass; the rate "
                   "comes from the log, and any gains or limit in the config play no part. It says "
                   "what the log cannot determine, and gives no gains if the fit is poor.",
    .example = "data/pdtune/examples/godot3-flight.log --engine godot",
    .sections =
        GF_SECTION(LOG) | GF_SECTION(FIT) | GF_SECTION(LOOP) | MODEL_SECTIONS | GF_SECTION(PATH),
    .essentials = "engine|mass|gravity|controller|loop|position_column|target_column|"
                  "output_column|from|until|run|delay_frames",
    .files = GF_ALL_FILES,
    .file_word = "LOG",
    .log = &gf_pd_body_log,
    .results = results,
    .run = run_fit,
    .saves = "a config with the fitted gains",
    .plotted = "kp|kd|rms_error",
    .tabulated = "accepted|kp|kd|force_limit|delay_frames|rms_error",
};
