/* curve: a gravity curve, level by level. */
#include "fallsim.h"

#include <stdlib.h>

#define RESULT(name) GF_FIELD(gf_fall_curve_summary, name)
#define REAL(name) GF_FIELD_AS(#name, gf_fall_level, real.name)

static const gf_field results[] = {
    {RESULT(levels), .help = "rows in the table"},
    {RESULT(intended_speeds), .help = "different speeds in it"},
    {RESULT(real_speeds), .help = "different speeds as it runs"},
    {RESULT(collapsed_levels), .help = "meant to differ from the level before, but do not"},
    {RESULT(first_collapsed_level), .flags = GF_SPARSE, .help = "the first of those"},
    {RESULT(first_capped_level), .flags = GF_SPARSE, .help = "the first held to one row per frame"},
    {RESULT(worst_drift_percent), .unit = "%", .help = "over all levels"},
    {RESULT(speed_ratio), .help = "fastest to slowest, as it runs"},
    {0},
};

static const gf_field columns[] = {
    {GF_FIELD(gf_fall_level, level)},
    {GF_FIELD(gf_fall_level, intended_seconds_per_row), .unit = "s"},
    {GF_FIELD(gf_fall_level, intended_rows_per_frame), .flags = GF_QUIET},
    {REAL(nominal_frames_per_row), .flags = GF_QUIET},
    {REAL(frames_per_row), .help = "as it runs"},
    {REAL(seconds_per_row), .unit = "s", .help = "as it runs"},
    {REAL(drift_percent), .unit = "%"},
    {REAL(worst_drift_percent), .unit = "%", .flags = GF_QUIET},
    {REAL(capped), .flags = GF_QUIET},
    {GF_FIELD(gf_fall_level, collapsed)},
    {0},
};

static void plot(gf_call *call, gf_fall_clock clock, const gf_fall_level *levels, int count)
{
    gf_panel *panel = gf_report_panel(call->report, "Gravity by level", "level", "speed (rows/s)");
    gf_panel_options(panel, GF_LOG_Y);
    gf_series *meant = gf_panel_series(panel, GF_DASHES, GF_GREY, "as intended");
    gf_series *real = gf_panel_series(
        panel, GF_LINE_AND_POINTS, GF_BLUE,
        gf_format_short("%s timer at %.4g fps", gf_fall_timer_names[clock.timer], clock.fps).text);
    gf_series *collapsed = NULL;
    for (const gf_fall_level *level = levels; level < levels + count; level++) {
        gf_series_add(meant, level->level, 1 / level->intended_seconds_per_row);
        gf_series_add(real, level->level, 1 / level->real.seconds_per_row);
        if (level->collapsed && !collapsed)
            collapsed = gf_panel_series(panel, GF_POINTS, GF_RED, "same as the level before");
        if (level->collapsed)
            gf_series_add(collapsed, level->level, 1 / level->real.seconds_per_row);
    }
    gf_panel_rule(panel, GF_Y_AXIS, clock.fps, GF_GREY, "one row per frame");
}

static bool load_curve(const gf_call *call, double fps, gf_fall_curve *curve, gf_error *error)
{
    const settings *given = call->settings;
    if (call->file_count == 0)
        return gf_fall_curve_of(&given->fall.gravity, fps, call->run.findings, curve, error);
    gf_records_form form;
    return gf_records_form_named(given->common.input_format, &form, error) &&
           gf_fall_curve_read(&call->files[0], form, fps, call->run.findings, curve, error);
}

static bool run(gf_call *call, gf_error *error)
{
    const gf_fall_config *config = &((const settings *)call->settings)->fall;
    const gf_fall_clock clock = gf_fall_clock_resolved(config->clock);
    gf_fall_curve curve;
    if (!load_curve(call, clock.fps, &curve, error))
        return false;
    gf_fall_level *levels = calloc((size_t)curve.count, sizeof *levels);
    if (!levels)
        return gf_fail_memory(error);

    const gf_fall_curve_summary summary =
        gf_fall_curve_run(&curve, clock, call->run.findings, levels);
    for (int i = 0; i < curve.count && gf_report_row(call->report, &levels[i]); i++)
        continue;
    plot(call, clock, levels, curve.count);
    free(levels);
    report_resolved(call, config);
    gf_report_verdict(call->report,
                      "With the %s timer at %.4g fps, the curve's %d speed%s run%s as %d.",
                      gf_fall_timer_names[clock.timer], clock.fps, summary.intended_speeds,
                      gf_plural(summary.intended_speeds), summary.intended_speeds == 1 ? "s" : "",
                      summary.real_speeds);
    gf_report_results(call->report, &summary);
    return true;
}

const gf_command curve_command = {
    .name = "curve",
    .summary = "Show a gravity curve level by level, as intended and as it will run.",
    .description = "Runs the timer at each level of a curve, and flags levels that collapse to one "
                   "speed. A TABLE, which overrides any other curve, has a level "
                   "column and one of seconds_per_row, frames_per_row, rows_per_frame and "
                   "rows_per_second.",
    .example = "--curve guideline --fps 60",
    .sections = GF_SECTION(GRAVITY) | GF_SECTION(CLOCK),
    .files = GF_ONE_FILE,
    .file_word = "TABLE",
    .file_optional = true,
    .results = results,
    .columns = columns,
    .run = run,
    .plotted = "real_speeds|collapsed_levels",
    .tabulated = "intended_speeds|real_speeds|collapsed_levels|first_capped_level",
    .overlays = true,
};
