/* curve: a gravity curve, level by level. */
#include "fallsim.h"

#define RESULT(name) GF_FIELD(gf_fall_curve_timing, name)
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

#define DELAY(name) GF_FIELD(gf_fall_level, name), .unit = "s"

static const gf_field delay_columns[] = {
    {GF_FIELD(gf_fall_level, level)},
    {DELAY(lock_delay), .flags = GF_SPARSE},
    {DELAY(das), .flags = GF_SPARSE},
    {DELAY(arr), .flags = GF_SPARSE},
    {DELAY(entry_delay), .flags = GF_SPARSE},
    {DELAY(clear_delay), .flags = GF_SPARSE},
    {0},
};

/* Lists and plots the delays, if the curve has any. The last level has all that any has. */
static void report_delays(gf_call *call, const gf_fall_level *levels, int count)
{
    static const gf_detail table = {"delays", "Delays by level", delay_columns};
    size_t shown = 0;
    for (const gf_field *delay = delay_columns + 1; delay->name; delay++) {
        if (gf_field_get(delay, &levels[count - 1]).kind == GF_VALUE_NULL)
            continue;
        gf_panel *panel = gf_report_panel(call->report, table.title, "level", "delay (s)");
        gf_series *series =
            gf_panel_series(panel, GF_LINE_AND_POINTS, gf_nth_colour(shown++), delay->name);
        for (int i = 0; i < count; i++)
            gf_series_add(series, levels[i].level,
                          gf_value_number(gf_field_get(delay, &levels[i])));
    }
    for (int i = 0; shown > 0 && i < count; i++)
        gf_report_detail(call->report, &table, &levels[i]);
}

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

static bool run(gf_call *call, gf_error *error)
{
    const settings *given = call->settings;
    const gf_fall_config *config = &given->fall;
    const gf_fall_clock clock = gf_fall_clock_resolved(config->clock);
    const gf_fall_curve_request request = {&config->gravity, clock.fps,
                                           call->file_count > 0 ? &call->files[0] : NULL,
                                           given->common.input_format, call->reading};
    gf_fall_curve curve;
    gf_fall_curve_timing summary;
    if (!gf_fall_curve_of(&request, call->run.findings, &curve, error) ||
        !gf_fall_curve_run(config, &curve, call->run.findings, &summary, error))
        return false;

    for (int i = 0; i < summary.levels && gf_report_row(call->report, &summary.rows[i]); i++)
        continue;
    plot(call, clock, summary.rows, summary.levels);
    report_delays(call, summary.rows, summary.levels);
    report_resolved(call, config);
    gf_report_verdict(call->report,
                      "With the %s timer at %.4g fps, the curve's %d speed%s run%s as %d.",
                      gf_fall_timer_names[clock.timer], clock.fps, summary.intended_speeds,
                      gf_plural(summary.intended_speeds), summary.intended_speeds == 1 ? "s" : "",
                      summary.real_speeds);
    gf_report_results(call->report, &summary);
    gf_fall_curve_timing_free(&summary);
    return true;
}

const gf_command curve_command = {
    .name = "curve",
    .summary = "Show a gravity curve level by level, as intended and as it will run.",
    .description =
        "Runs the timer at each level of a curve, and flags levels that collapse to one "
        "speed. A TABLE, which overrides any other curve, has a level "
        "column and one of seconds_per_row, frames_per_row, rows_per_frame and "
        "rows_per_second, and may have lock_delay, das, arr, entry_delay and clear_delay.",
    .example = "--curve guideline --fps 60",
    .sections = GF_SECTION(SPEED) | GF_SECTION(GRAVITY) | GF_SECTION(CLOCK),
    .ignores = "interval",
    .essentials = "curve|intervals|curve_unit|fps|timer|drift_limit_percent",
    .log = &gf_fall_curve_log_type,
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
