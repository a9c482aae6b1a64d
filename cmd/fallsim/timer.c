/* timer: how fast a fall timer really runs. */
#include "fallsim.h"
#include "input/columns/frame_log.h"

#define RESULT(name) GF_FIELD(gf_fall_timing, name)

static const gf_field results[] = {
    {RESULT(frames_per_row), .help = "as it really runs, on average"},
    {RESULT(nominal_frames_per_row), .help = "interval x fps"},
    {RESULT(seconds_per_row), .unit = "s", .help = "as it really runs"},
    {RESULT(drift_percent), .unit = "%", .flags = GF_LARGEST,
     .help = "positive is slower than meant"},
    {RESULT(worst_drift_percent), .unit = "%", .flags = GF_LARGEST,
     .help = "if the least jitter tips the rounding"},
    {RESULT(rounding_decides), .help = "whether a row is due exactly as a frame ends"},
    {RESULT(capped), .help = "whether the limit of one row per frame holds it back"},
    {RESULT(max_rows_per_second), .unit = "1/s", .flags = GF_SPARSE, .help = "one row per frame"},
    {RESULT(min_frames_per_row), .flags = GF_SMALLEST, .help = "the shortest wait"},
    {RESULT(max_frames_per_row), .flags = GF_LARGEST, .help = "the longest wait"},
    {RESULT(late_after_20_rows), .unit = "s", .flags = GF_LARGEST, .help = "over a field's height"},
    {RESULT(rows_fallen), .flags = GF_SUM, .help = "in the whole run"},
    {RESULT(intended_rows), .flags = GF_SUM, .help = "the run's length / interval"},
    {RESULT(mean_fps), .help = "over the run"},
    {0},
};

static const gf_field columns[] = {
    {GF_FIELD(gf_fall_tick, row), .help = "rows fallen so far"},
    {GF_FIELD(gf_fall_tick, frame), .help = "from 1"},
    {GF_FIELD(gf_fall_tick, time), .unit = "s", .help = "at the end of that frame"},
    {GF_FIELD(gf_fall_tick, late), .unit = "s", .help = "behind row x interval"},
    {0},
};

typedef struct {
    gf_report *report;
    gf_series *lateness;
} tick_collector;

static bool add_tick(void *context, const gf_fall_tick *tick)
{
    const tick_collector *collector = context;
    gf_series_add(collector->lateness, tick->time, tick->late);
    return gf_report_row(collector->report, tick);
}

static void plot_speeds(gf_panel *panel, gf_fall_clock clock, double interval,
                        const gf_fall_timing *timing)
{
    enum { POINTS = 400 };
    const double slowest = fmin(1, 1 / interval), fastest = fmax(2 * clock.fps, 1 / interval);
    gf_panel_options(panel, GF_LOG_X | GF_LOG_Y);
    gf_series *meant = gf_panel_series(panel, GF_DASHES, GF_GREY, "as intended");
    gf_series *real = gf_panel_series(
        panel, GF_LINE, GF_BLUE,
        gf_format_short("%s timer, steady %.4g fps", gf_fall_timer_names[clock.timer], clock.fps)
            .text);
    for (int i = 0; panel && i <= POINTS; i++) {
        const double speed = slowest * pow(fastest / slowest, (double)i / POINTS);
        gf_series_add(meant, speed, speed);
        gf_series_add(real, speed, 1 / gf_fall_steady_timing(clock, 1 / speed).seconds_per_row);
    }
    gf_panel_rule(panel, GF_Y_AXIS, timing->max_rows_per_second, GF_RED, "one row per frame");
    gf_panel_mark(panel, (gf_vec2){1 / interval, 1 / timing->seconds_per_row}, GF_ORANGE,
                  gf_format_short("%.4g s: %+.1f %%", interval, timing->drift_percent).text);
}

static void report_drift_verdict(gf_report *report, double interval, const gf_fall_timing *timing)
{
    if (timing->rows_fallen == 0) {
        gf_report_verdict(report, "No row falls.");
        return;
    }
    const double drift = timing->drift_percent;
    const gf_short_text against =
        fabs(drift) < 0.05 ? gf_format_short("as intended")
                           : gf_format_short("%.1f %% %s than the %.4g s intended", fabs(drift),
                                             drift > 0 ? "longer" : "shorter", interval);
    const gf_short_text tipped = gf_format_short(" The least jitter can make it %.1f %% longer.",
                                                 timing->worst_drift_percent);
    gf_report_verdict(report, "At %.4g fps a row takes %.4g frame%s (%.4g s), %s.%s",
                      timing->mean_fps, timing->frames_per_row, gf_plural(timing->frames_per_row),
                      timing->seconds_per_row, against.text,
                      timing->worst_drift_percent > drift + 0.05 ? tipped.text : "");
}

static bool run(gf_call *call, gf_error *error)
{
    const settings *given = call->settings;
    gf_fall_config config = given->fall;
    config.frames.log_format = given->common.input_format;
    gf_panel *speeds = gf_report_panel(call->report, "Real against intended speed",
                                       "intended (rows/s)", "real (rows/s)");
    gf_panel *lateness = gf_report_panel(call->report, "Falling behind", "time (s)", "late by (s)");
    tick_collector collector = {call->report, gf_panel_series(lateness, GF_LINE, GF_BLUE, NULL)};
    gf_fall_timing timing;
    if (!gf_fall_time(&config, call->file_count > 0 ? &call->files[0] : NULL, &call->run, add_tick,
                      &collector, &timing, error))
        return false;

    report_resolved(call, &config);
    gf_fall_clock clock = gf_fall_clock_resolved(config.clock);
    if (call->file_count > 0 && clock.timer != GF_FALL_TIMER_FRAMES) {
        clock.fps = gf_clamp(timing.mean_fps, 1, 2000);
        clock.dt = 1 / clock.fps;
    }
    plot_speeds(speeds, clock, config.speed.interval, &timing);
    report_drift_verdict(call->report, config.speed.interval, &timing);
    gf_report_results(call->report, &timing);
    return true;
}

const gf_command timer_command = {
    .name = "timer",
    .summary = "Find how fast a fall timer really runs.",
    .description = "Runs the timer in float32, frame by frame: at a steady rate, under jitter, or "
                   "over a LOG with a column of frame lengths or time stamps.",
    .example = "--interval 0.1 --fps 60",
    .sections = GF_SECTION(SPEED) | GF_SECTION(CLOCK) | GF_SECTION(FRAMES),
    .essentials =
        "interval|fps|timer|jitter_percent|drift_limit_percent|dt_column|time_column|time_unit",
    .log = &gf_frame_log_type,
    .files = GF_EACH_FILE,
    .file_word = "LOG",
    .file_optional = true,
    .results = results,
    .columns = columns,
    .run = run,
    .plotted = "drift_percent|worst_drift_percent",
    .tabulated = "frames_per_row|nominal_frames_per_row|drift_percent|worst_drift_percent|capped",
};
