/* bouncecalc fit: which law a game uses, from its log. */
#include "bounce/fit/log.h"
#include "bounce/law.h"
#include "bouncecalc.h"

#include <stdlib.h>

typedef struct {
    gf_bounce_candidate best;
    size_t hits;
} results;

#define FITTED(member) GF_FIELD_AS(#member, results, best.config.member)

static const gf_field result_fields[] = {
    {FITTED(law), .choices = gf_bounce_law_names, .help = "the one that fits best"},
    {FITTED(speed), .unit = "units/s", .help = "the median in the log"},
    {FITTED(keep_speed), .help = "whether `speed` is the ball's, and not just its climb"},
    {FITTED(max_offset), .unit = "units", .flags = GF_SPARSE},
    {FITTED(min_angle_deg), .unit = "deg", .flags = GF_SPARSE},
    {FITTED(max_angle_deg), .unit = "deg", .flags = GF_SPARSE},
    {FITTED(zone_angles_deg), .unit = "deg", .flags = GF_SPARSE},
    {FITTED(table), .flags = GF_SPARSE},
    {FITTED(steer), .unit = "units/s", .flags = GF_SPARSE},
    {FITTED(paddle_friction), .flags = GF_SPARSE},
    {GF_FIELD_AS("rms_error_deg", results, best.rms_error_deg), .unit = "deg",
     .help = "between the law and the log"},
    {GF_FIELD_AS("worst_error_deg", results, best.worst_error_deg), .unit = "deg"},
    {GF_FIELD(results, hits), .help = "in the log"},
    {0},
};

static const gf_field columns[] = {
    {GF_FIELD_AS("law", gf_bounce_candidate, config.law), .choices = gf_bounce_law_names,
     .help = "each that the log can test, best first"},
    {GF_FIELD(gf_bounce_candidate, parameters), .help = "how many were fitted"},
    {GF_FIELD(gf_bounce_candidate, rms_error_deg), .unit = "deg"},
    {GF_FIELD(gf_bounce_candidate, worst_error_deg), .unit = "deg"},
    {0},
};

/* Makes null what the law does not use. */
static results results_of(const gf_bounce_candidate *best, size_t hits)
{
    results out = {*best, hits};
    gf_bounce_config *law = &out.best.config;
    law->max_offset = law->law == GF_BOUNCE_MIRROR ? GF_NULL : law->max_offset;
    law->min_angle_deg = law->min_angle_deg > 0 ? law->min_angle_deg : GF_NULL;
    law->max_angle_deg = isfinite(law->max_angle_deg) ? law->max_angle_deg : GF_NULL;
    law->paddle_friction = law->paddle_friction > 0 ? law->paddle_friction : GF_NULL;
    if (law->law != GF_BOUNCE_ZONES)
        law->zone_angles_deg.count = 0;
    return out;
}

static void plot(gf_call *call, const gf_bounce_candidate *best, gf_bounce_log log)
{
    const char *law = gf_bounce_law_names[best->config.law];
    gf_panel *angles = gf_report_panel(call->report, "The log and the law", "offset (units)",
                                       "angle from straight up (deg)");
    const bool tested = !isnan(best->rms_error_deg);
    gf_panel *errors = tested ? gf_report_panel(call->report, "What is left", "offset (units)",
                                                "log minus law (deg)")
                              : NULL;
    gf_series *fitted = tested ? gf_panel_series(angles, GF_CROSSES, GF_ORANGE, law) : NULL;
    gf_series *logged = gf_panel_series(angles, GF_POINTS, GF_BLUE, "logged");
    gf_series *left = gf_panel_series(errors, GF_POINTS, GF_BLUE, NULL);
    gf_panel_rule(errors, GF_Y_AXIS, 0, GF_GREY,
                  gf_format_short("rms %.3g deg", best->rms_error_deg).text);
    for (size_t i = 0; angles && i < log.count; i += 1 + log.count / 1000) {
        const double offset = log.samples[i].impact.offset;
        const double angle_deg = gf_bounce_angle_deg(log.samples[i].outgoing);
        const double law_deg = gf_bounce_fitted_angle_deg(best, log, i);
        gf_series_add(logged, offset, angle_deg);
        gf_series_add(fitted, offset, law_deg);
        gf_series_add(left, offset, angle_deg - law_deg);
    }
}

static bool report(gf_call *call, const gf_bounce_ranking *ranking, gf_bounce_log log,
                   gf_error *error)
{
    const gf_bounce_candidate *best = ranking->candidates;
    const results out = results_of(best, log.count);
    if (isnan(best->rms_error_deg))
        gf_report_verdict(call->report, "In %zu hits the offset does not steer the ball.",
                          log.count);
    else
        gf_report_verdict(call->report,
                          "The %s law fits best, with an error of %s degrees (rms) over %zu hits.",
                          gf_bounce_law_names[best->config.law],
                          gf_format_rounded(best->rms_error_deg, 2).text, log.count);
    gf_report_results(call->report, &out);
    for (size_t i = 0; i < ranking->count; i++)
        gf_report_row(call->report, &ranking->candidates[i]);
    plot(call, best, log);

    settings fitted = *(const settings *)call->settings;
    fitted.game = best->config;
    fitted.common.input_format = NULL; /* the next command reads a level, not a log */
    fitted.common.read = gf_automatic_reading;
    if (isinf(fitted.game.max_angle_deg))
        fitted.game.max_angle_deg = GF_AUTO;
    return gf_call_save_config(call, &fitted, error);
}

static bool run(gf_call *call, gf_error *error)
{
    const settings *given = call->settings;
    gf_bounce_log log;
    gf_bounce_ranking ranking;
    if (!gf_bounce_logs_read(call->files, call->file_count, given->common.input_format,
                             call->run.findings, &log, error))
        return false;
    bool ok = gf_bounce_fit(&given->game, log, call->run.findings, &ranking, error);
    if (!ok)
        gf_error_prefix(error, "%s", gf_source_name(call->files));
    ok = ok && report(call, &ranking, log, error);
    free(log.samples);
    return ok;
}

const gf_command fit_command = {
    .name = "fit",
    .summary = "Find which law a game uses, from its recorded paddle hits.",
    .description =
        "Reads a log with the columns offset, vx and vy, fits every law with and without "
        "limits on the angle, and ranks them. With vx_in, vy_in and paddle_vx it can "
        "also tell the mirror law, and friction. Several logs, or runs in one, are pooled.",
    .example = "data/bouncecalc/examples/hits.csv --paddle-width 100",
    .sections = GF_SECTION(LAW) | GF_SECTION(BALL),
    .ignores = "seed|law|min_angle_deg|max_angle_deg|zone_angles_deg|table|steer|paddle_friction|"
               "keep_speed|snap|speed|velocity|serve_angle_deg",
    .essentials = "paddle_width|max_offset|offset_column|vx_column|vy_column",
    .files = GF_ALL_FILES,
    .file_word = "LOG",
    .log = &gf_bounce_hit_log,
    .results = result_fields,
    .columns = columns,
    .run = run,
    .saves = "a config with the fitted law",
};
