#include "fall/timing/timer.h"

#include "core/math/random.h"
#include "core/text/number.h"
#include "core/text/short_text.h"
#include "fall/findings.h"
#include "input/columns/frame_log.h"

/* A change in the frame time that no real clock stays within, yet well above float32's rounding. */
#define LEAST_JITTER 2e-6

/* A timer being watched. */
typedef struct {
    gf_fall_timer timer;
    double interval;
    float sum;
    int64_t frames, least_gap, greatest_gap;
    double time;
    gf_fall_tick last;
    gf_fall_tick_sink *sink;
    void *context;
} timer_run;

static timer_run start_timer(gf_fall_clock clock, double interval)
{
    return (timer_run){gf_fall_timer_of(clock, interval), interval, .least_gap = INT64_MAX};
}

/* A frame that ends at `time`. False if the sink wants no more. */
static bool advance(timer_run *measured, double dt, double time)
{
    measured->frames++;
    measured->time = time;
    const int rows = gf_fall_timer_step(&measured->timer, &measured->sum, (float)dt);
    if (rows == 0)
        return true;

    const int64_t gap = measured->frames - measured->last.frame;
    if (gap > measured->greatest_gap)
        measured->greatest_gap = gap;
    if (rows > 1 || gap < measured->least_gap)
        measured->least_gap = rows > 1 ? 0 : gap;
    const int64_t row = measured->last.row + rows;
    const double late = time - (double)row * measured->interval;
    measured->last = (gf_fall_tick){row, measured->frames, time, round(late * 1e9) / 1e9 + 0.0};
    return !measured->sink || measured->sink(measured->context, &measured->last);
}

static void run_synthetic(timer_run *measured, gf_fall_clock clock, gf_fall_frames frames,
                          int64_t seed)
{
    gf_random random = gf_random_stream(seed, 0);
    const int64_t count = llround(frames.duration * clock.fps);
    const double amplitude = clock.dt * frames.jitter_percent / 100;
    double offset = 0;
    while (measured->frames < count || measured->last.row == 0) {
        const double jitter = amplitude > 0 ? gf_random_between(&random, -amplitude, amplitude) : 0;
        offset += jitter;
        if (!advance(measured, clock.dt + jitter,
                     (double)(measured->frames + 1) / clock.fps + offset))
            return;
    }
}

static bool run_recorded(timer_run *measured, const gf_source *source, const gf_fall_frames *frames,
                         gf_findings *findings, gf_error *error)
{
    const gf_frame_columns chosen = {frames->dt_column, frames->time_column, frames->time_unit,
                                     frames->log_format};
    gf_frame_log log;
    gf_read read = gf_frame_log_open(&log, source, &chosen, error) ? GF_READ_OK : GF_READ_FAILED;
    for (double dt; read == GF_READ_OK;) {
        read = gf_frame_log_next(&log, &dt, error);
        if (read == GF_READ_OK && !advance(measured, dt, measured->time + dt))
            break;
    }
    gf_frame_log_close(&log, findings);
    return read != GF_READ_FAILED;
}

static double percent_over(double value, double nominal)
{
    return round((value / nominal - 1) * 1e11) / 1e9 + 0.0;
}

/* Where a row is due exactly at the end of a frame, rounding alone decides whether the classic
 * timer fires on that frame or the next. */
static void add_worst_case(gf_fall_timing *timing, const timer_run *measured)
{
    const double nominal = timing->nominal_frames_per_row;
    timing->worst_drift_percent = timing->drift_percent;
    if (measured->timer.kind != GF_FALL_TIMER_CLASSIC)
        return;
    const double most = floor(nominal * (1 + LEAST_JITTER)) + 1;
    timing->rounding_decides = most != floor(nominal * (1 - LEAST_JITTER)) + 1;
    timing->worst_drift_percent = fmax(timing->drift_percent, percent_over(most, nominal));
}

static gf_fall_timing summarise(const timer_run *measured, double fps)
{
    const bool fell = measured->last.row > 0, limited = measured->timer.kind != GF_FALL_TIMER_CARRY;
    const double rows = fell ? (double)measured->last.row : GF_NULL;
    gf_fall_timing timing = {
        .frames_per_row = (double)measured->last.frame / rows,
        .nominal_frames_per_row = gf_round_to(measured->interval * fps, 12),
        .seconds_per_row = measured->last.time / rows,
        .drift_percent = percent_over(measured->last.time / rows, measured->interval),
        .capped = limited && measured->interval * fps < 1 - LEAST_JITTER,
        .max_rows_per_second = limited ? fps : GF_NULL,
        .mean_fps = gf_round_to((double)measured->frames / measured->time, 12),
        .min_frames_per_row = fell ? measured->least_gap : GF_NULL_INT64,
        .max_frames_per_row = fell ? measured->greatest_gap : GF_NULL_INT64,
        .rows_fallen = measured->last.row,
        .intended_rows = gf_round_to(measured->time / measured->interval, 12),
        .late_after_20_rows = 20 * measured->last.late / rows,
    };
    add_worst_case(&timing, measured);
    return timing;
}

gf_fall_timing gf_fall_steady_timing(gf_fall_clock clock, double interval)
{
    /* Only a timer that carries differs from one row to the next. */
    const double duration = clock.timer == GF_FALL_TIMER_CARRY ? 600 : 0;
    timer_run measured = start_timer(clock, interval);
    run_synthetic(&measured, clock, (gf_fall_frames){.duration = duration}, 0);
    return summarise(&measured, clock.fps);
}

void gf_fall_diagnose_timing(gf_fall_clock clock, gf_fall_speed speed, const gf_fall_timing *timing,
                             int level, gf_findings *findings)
{
    const gf_short_text where = level == GF_NULL_INT ? gf_format_short("a row")
                                                     : gf_format_short("a row of level %d", level);
    const gf_short_text worst =
        gf_format_short(", and %+.1f %% at worst", timing->worst_drift_percent);
    const bool may_worsen = fabs(timing->worst_drift_percent - timing->drift_percent) >= 0.05;
    if (fabs(timing->worst_drift_percent) > speed.drift_limit_percent)
        gf_findings_add(
            findings, GF_FALL_FINDING(TIMER_DRIFT),
            GF_EVIDENCE(GF_FIGURE("frames_per_row", timing->frames_per_row),
                        GF_FIGURE("drift_percent", timing->drift_percent),
                        GF_FIGURE("worst_drift_percent", timing->worst_drift_percent)),
            "At %.4g fps %s takes %.4g frame%s instead of %.4g: a drift of %+.1f %%%s.\n%s",
            timing->mean_fps, where.text, timing->frames_per_row, gf_plural(timing->frames_per_row),
            timing->nominal_frames_per_row, timing->drift_percent, may_worsen ? worst.text : "",
            clock.timer == GF_FALL_TIMER_CARRY
                ? "Measure over a longer time: a timer that carries is never a frame late."
                : "Sum the frame times and subtract the interval for each row, instead of "
                  "starting again from zero (`timer=carry`).");
    if (timing->capped)
        gf_findings_add(
            findings, GF_FALL_FINDING(TIMER_CAPPED),
            GF_EVIDENCE(GF_FIGURE("intended_rows_per_second", 1 / speed.interval),
                        GF_FIGURE("max_rows_per_second", timing->max_rows_per_second)),
            "The timer gives at most one row per frame, so %.4g rows a second become %.4g%s.\n"
            "Fall in a loop for as long as the sum holds a whole interval (`timer=carry`).",
            1 / speed.interval, timing->max_rows_per_second,
            level == GF_NULL_INT ? "" : gf_format_short(" at level %d", level).text);
}

bool gf_fall_time(const gf_fall_config *config, const gf_source *log, const gf_run *run,
                  gf_fall_tick_sink *sink, void *context, gf_fall_timing *timing, gf_error *error)
{
    if (!gf_fall_check_config(config, error))
        return false;
    if (log && config->frames.jitter_percent > 0)
        return gf_fail(error, "`jitter_percent` makes up frame times; give it or a log, not both");
    const gf_run how = gf_fall_run_or_default(run);
    const gf_fall_clock clock = gf_fall_clock_resolved(config->clock);
    timer_run measured = start_timer(clock, config->speed.interval);
    measured.sink = sink;
    measured.context = context;
    if (!log)
        run_synthetic(&measured, clock, config->frames, how.seed);
    else if (!run_recorded(&measured, log, &config->frames, how.findings, error))
        return false;

    *timing = summarise(&measured, log ? (double)measured.frames / measured.time : clock.fps);
    if (timing->rows_fallen > 0)
        gf_fall_diagnose_timing(clock, config->speed, timing, GF_NULL_INT, how.findings);
    else
        gf_findings_add(how.findings, GF_FALL_FINDING(LOG_TOO_SHORT),
                        GF_EVIDENCE(GF_FIGURE("seconds", measured.time)),
                        "No row falls in the log's %.4g s.\nRecord for several intervals.",
                        measured.time);
    return true;
}
