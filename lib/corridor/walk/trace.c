#include "corridor/walk/trace.h"
#include "core/common_findings.h"
#include "core/math/stats.h"
#include "corridor/findings.h"

#include <inttypes.h>

/* A move that is this long, in metres, and this many times too fast is no walk. */
#define TELEPORT_LENGTH 5.0
#define TELEPORT_FACTOR 10.0

/* Speed is judged over this many seconds or more, which evens out jitter, and with this leeway. */
#define PACE_TIME 0.5
#define PACE_LEEWAY 1.05

/* A player who is this many times slower than assumed is nearer to it in the next smaller unit. */
#define CRAWL_FACTOR 32.0

enum { TIME, POSITION, EVENT };
static const gf_column_spec trace_columns[] = {
    [TIME] = {"time", "times", GF_TIME, "t|time|timestamp|seconds", .field = 1, .required = true},
    [POSITION] = {"position", "positions", GF_LENGTH, .stems = GF_CORRIDOR_POSITION_STEMS,
                  .field = 2, .width = 3, .required = true, .limit = 1e15},
    [EVENT] = {"event", "events, of which reset and caught are read", GF_WORDS,
               GF_CORRIDOR_EVENT_NAMES},
    {0},
};
const gf_log_type gf_corridor_trace_log = {trace_columns};

static int height_axis(const gf_corridor_trace *trace)
{
    return gf_corridor_y_is_up(trace->config->axes) ? 1 : 2;
}

static bool leave_out_height(void *context, gf_columns *table, gf_error *error)
{
    (void)error;
    gf_binding position = gf_columns_binding(table, POSITION);
    position.count -= position.at[height_axis(context)] >= 0;
    position.at[height_axis(context)] = -1;
    gf_columns_bind(table, POSITION, position);
    return true;
}

static bool read_position(const gf_corridor_trace *trace, const gf_columns *table, gf_vec2 *at,
                          gf_error *error)
{
    const gf_corridor_walk_config *config = trace->config;
    double read[4] = {GF_NULL, GF_NULL, GF_NULL};
    if (!gf_columns_vector(table, POSITION, read, error))
        return false;
    *at = gf_corridor_from_engine(
        config->axes, gf_vec3_sub((gf_vec3){read[0], read[1], read[2]}, config->origin));
    return !isnan(at->x + at->y) ||
           gf_fail_at(
               error, gf_columns_place(table, -1),
               "in %s axes a position needs x and %s, and only %s was found; check `engine`, "
               "or name the columns with `position_column`",
               gf_corridor_engine_names[config->axes.engine], height_axis(trace) == 1 ? "z" : "y",
               gf_columns_name(table, POSITION).text);
}

static bool preview_speed(void *context, const gf_columns *table)
{
    gf_corridor_trace *trace = context;
    gf_corridor_sample now = {gf_columns_time(table)};
    gf_error ignored;
    if (!read_position(trace, table, &now.at, &ignored))
        return true;
    const double speed =
        gf_vec2_distance(trace->pace_mark.at, now.at) / (now.t - trace->pace_mark.t);
    if (speed > 0 && isfinite(speed))
        trace->first_speeds[trace->first_speed_count++] = speed;
    trace->pace_mark = now;
    return trace->first_speed_count < GF_COUNT(trace->first_speeds);
}

/* A trace may be a few waypoints, so its steps alone do not tell seconds from milliseconds. The
 * player's speed does. One who stands still at first is judged by the steps after all. */
static double guess_time_unit(void *context, double step)
{
    enum { LONGEST_STEP_AT_REST = 5 };
    gf_corridor_trace *trace = context;
    const double speed = gf_median(trace->first_speeds, trace->first_speed_count);
    const double crawl = trace->config->player->player_speed / CRAWL_FACTOR;
    double unit = 1;
    while (unit > 2e-9 && step * unit >= 1 &&
           (isnan(speed) ? step * unit >= LONGEST_STEP_AT_REST : speed / unit < crawl))
        unit /= 1000;
    return trace->guessed_unit = unit;
}

bool gf_corridor_trace_open(gf_corridor_trace *trace, gf_text *text, const char *format,
                            const gf_corridor_walk_config *config, gf_findings *findings,
                            gf_error *error)
{
    *trace = (gf_corridor_trace){config, findings, .pace_mark = {GF_NULL}, .guessed_unit = 1};
    const gf_log_request request = {&gf_corridor_trace_log,
                                    format,
                                    .length_unit = 1 / gf_corridor_per_metre(config->axes),
                                    .bind = leave_out_height,
                                    .preview = preview_speed,
                                    .guess_time_unit = guess_time_unit,
                                    .context = trace};
    trace->table = gf_columns_adopt(text, &request, error);
    return trace->table != NULL;
}

void gf_corridor_trace_close(gf_corridor_trace *trace)
{
    gf_columns_close(trace->table, trace->findings);
}

static bool is_reset(const gf_columns *table)
{
    return gf_corridor_cell_is(table, EVENT, "reset|caught");
}

static bool read_sample(gf_corridor_trace *trace, gf_corridor_sample *sample, gf_error *error)
{
    const gf_place place = gf_columns_place(trace->table, -1);
    *sample = (gf_corridor_sample){.is_reset = is_reset(trace->table), .line = place.line};
    if (!gf_columns_seconds(trace->table, &sample->t, error) ||
        !read_position(trace, trace->table, &sample->at, error))
        return false;
    if (fabs(sample->t) > 1e12)
        return gf_fail_at(error, place, "a time of %g s is out of range; the most is 1e12",
                          sample->t);
    if (trace->samples++ > 0 && sample->t < trace->last_time)
        return gf_fail_at(error, place, "time goes back from %.9g s to %.9g s; sort the samples",
                          trace->last_time, sample->t);
    trace->last_time = sample->t;
    return true;
}

gf_read gf_corridor_trace_next(gf_corridor_trace *trace, gf_corridor_sample *sample,
                               gf_error *error)
{
    gf_read read;
    while ((read = gf_columns_next(trace->table, error)) == GF_READ_OK) {
        if (is_reset(trace->table) || !gf_columns_is_other_event(trace->table, POSITION))
            return read_sample(trace, sample, error) ? GF_READ_OK : GF_READ_FAILED;
        gf_columns_skip(trace->table);
    }
    return read;
}

bool gf_corridor_is_teleport(const gf_corridor_player *player, gf_corridor_sample from,
                             gf_corridor_sample to)
{
    const double length = gf_vec2_distance(from.at, to.at);
    return length > TELEPORT_LENGTH &&
           length > TELEPORT_FACTOR * player->player_speed * (to.t - from.t);
}

void gf_corridor_report_teleport(const gf_corridor_trace *trace, gf_corridor_sample from,
                                 gf_corridor_sample to, bool as_reset)
{
    gf_findings_add(
        trace->findings,
        gf_with_severity(GF_CORRIDOR_FINDING(TELEPORT), as_reset ? GF_NOTE : GF_WARNING),
        GF_EVIDENCE(GF_FIGURE("t", to.t), GF_FIGURE("line", to.line)),
        "At %.3f s the player jumps %.1f m, %s.", to.t, gf_vec2_distance(from.at, to.at),
        as_reset ? "into the first main, which is taken as a reset" : "which no trigger explains");
}

void gf_corridor_trace_pace(gf_corridor_trace *trace, gf_corridor_sample sample, bool on_foot)
{
    const double seconds = sample.t - trace->pace_mark.t;
    if (on_foot && seconds < PACE_TIME)
        return;
    if (on_foot)
        trace->top_speed =
            fmax(trace->top_speed, gf_vec2_distance(trace->pace_mark.at, sample.at) / seconds);
    trace->pace_mark = sample;
}

void gf_corridor_trace_stray(gf_corridor_trace *trace, gf_corridor_sample sample)
{
    if (trace->strays++ == 0)
        trace->first_stray_line = sample.line;
}

static void report_timing(const gf_corridor_trace *trace)
{
    const double assumed = trace->config->player->player_speed;
    const char *unit = trace->guessed_unit > 1e-4 ? "ms" : trace->guessed_unit > 1e-7 ? "us" : "ns";
    if (trace->guessed_unit < 1)
        gf_findings_add(
            trace->findings, GF_FINDING(SUSPECT_TIME_UNIT), GF_EVIDENCE(GF_WORD("unit", unit)),
            "The trace's times name no unit, and in seconds the player would hardly "
            "move. They were read as %s.\nSay which unit they are in, as in `time_unit=%s`.",
            unit, unit);
    if (trace->top_speed > PACE_LEEWAY * assumed)
        gf_findings_add(trace->findings, GF_CORRIDOR_FINDING(FASTER_THAN_ASSUMED),
                        GF_EVIDENCE(GF_FIGURE("speed", gf_corridor_rounded(trace->top_speed))),
                        "The recorded player reaches %.3g m/s, and player_speed is %.3g m/s.\n"
                        "Verify the layout at the higher speed.",
                        trace->top_speed, assumed);
    if (trace->samples == 1)
        gf_findings_add(trace->findings, GF_CORRIDOR_FINDING(TRACE_TOO_SHORT), NULL,
                        "The trace has one sample, so nothing was walked.\n"
                        "Check that the game wrote the whole file.");
}

bool gf_corridor_trace_finish(const gf_corridor_trace *trace, bool *clean, gf_error *error)
{
    const gf_corridor_axes axes = trace->config->axes;
    const char *engine = gf_corridor_engine_names[axes.engine];
    const char *unit = gf_length_unit_names[gf_corridor_length_unit(axes)];
    const gf_place file = {gf_columns_place(trace->table, -1).name};
    if (trace->samples == 0)
        return gf_fail_at(error, file, "has no samples; a trace has the columns t, x, y and z");
    if (trace->strays == trace->samples)
        return gf_fail_at(error, file,
                          "no position is in the corridor, read in %s axes and %s; check `engine`, "
                          "`units`, `origin` and `layout`",
                          engine, unit);
    report_timing(trace);
    if (trace->strays > 0)
        gf_findings_add(
            trace->findings, GF_CORRIDOR_FINDING(OFF_CORRIDOR),
            GF_EVIDENCE(GF_FIGURE("samples", trace->strays),
                        GF_FIGURE("line", trace->first_stray_line)),
            "%" PRId64 " of %" PRId64 " positions are outside the live corridor, the first on "
            "line %" PRId64 ", so what was seen from them is not known.\n"
            "They were read in %s axes and %s; check `engine`, `units`, `origin` and `layout`.",
            trace->strays, trace->samples, trace->first_stray_line, engine, unit);
    *clean &= trace->strays == 0 && trace->samples > 1;
    return true;
}
