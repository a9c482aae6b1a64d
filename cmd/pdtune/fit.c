/* `fit`: the gains behind a log. */
#include "pdtune.h"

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
    {RESULT("delay_frames", delay_frames)},
    {RESULT("frequency", frequency), .unit = "Hz"},
    {RESULT("damping_ratio", damping_ratio)},
    {RESULT("rms_error", rms_error), .unit = "{length}", .help = "of the fit against the log"},
    {RESULT("unexplained_percent", unexplained_percent), .unit = "%",
     .help = "the part of that with a pattern, against the log's spread"},
    {RESULT("samples", sample_count), .help = "those fitted"},
    {RESULT("sample_rate", log_rate), .unit = "Hz"},
    {0},
};

static void plot(gf_report *report, const gf_pd_log *log, const gf_pd_fitting *result)
{
    const char *time = "time from the first sample fitted (s)";
    gf_panel *both = gf_report_panel(report, "The fit over the log", time,
                                     log->angles ? "angle (deg)" : "position ({length})");
    gf_panel *rest =
        gf_report_panel(report, "What the fit misses", time, "logged minus fitted ({length})");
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

static void put_verdict(gf_report *report, const gf_pd_fitting *result)
{
    const gf_short_text integral = gf_format_short(", ki %.4g", result->ki.value),
                        limit = gf_format_short("a limit of %.4g", result->limit.value);
    if (result->accepted)
        gf_report_verdict(
            report, "The log fits kp %.4g, kd %.4g%s, with %s and %d frame%s of delay.",
            result->kp.value, result->kd.value, result->ki.value > 0 ? integral.text : "",
            isnan(result->limit.value) ? "no limit in sight" : limit.text, result->delay_frames,
            gf_plural(result->delay_frames));
    else
        gf_report_verdict(report, "No gains can be fitted to this log.");
}

static bool run_fit(gf_call *call, gf_error *error)
{
    settings saved = *(const settings *)call->settings;
    gf_pd_log log;
    gf_pd_fitting result = {0};
    bool ok = read_log(call, &log, error) &&
              gf_pd_fit(&log, &saved.model, &saved.fit, &call->run, &result, error);
    if (ok) {
        put_verdict(call->report, &result);
        gf_report_results(call->report, &result);
        if (result.sample_count > 0)
            plot(call->report, &log, &result);
        saved.model = result.config;
        ok = result.accepted || !call->save_path
                 ? gf_call_save_config(call, &saved, error)
                 : gf_fail(error,
                           "%s: no gains can be fitted to it, so there is nothing to save; run "
                           "without --save to see why",
                           log.name);
    }
    gf_arena_free(&result.arena);
    gf_pd_log_close(&log);
    return ok;
}

const gf_command fit_command = {
    .name = "fit",
    .summary = "The gains, limit and delay behind a trace logged in a game.",
    .description = "Replays your engine's body against the log's targets, and finds the controller "
                   "that reproduces the log. Give the engine and the mass; the rate comes from the "
                   "log, and any gains or limit in the config play no part. It says what the log "
                   "cannot determine, and gives no gains if the fit is poor.",
    .example = "data/pdtune/examples/godot3-flight.log --engine godot",
    .sections =
        GF_SECTION(LOG) | GF_SECTION(FIT) | GF_SECTION(LOOP) | MODEL_SECTIONS | GF_SECTION(PATH),
    .files = GF_EACH_FILE,
    .file_word = "LOG",
    .log = &gf_pd_body_log,
    .results = results,
    .run = run_fit,
    .saves = "a config with the fitted gains",
    .plotted = "kp|kd|rms_error",
    .tabulated = "accepted|kp|kd|force_limit|delay_frames|rms_error",
};
