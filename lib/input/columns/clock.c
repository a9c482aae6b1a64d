/* The time of each row: from a column, from a logger's prefix, or by counting. */
#include "core/math/stats.h"
#include "core/text/number.h"
#include "input/columns/columns_state.h"

#define FRAME_NAMES "frame|frames|tick|ticks|step|steps"

/* Steps of this many "seconds" between rows are too long to believe: of a row in every frame, of a
 * route's few waypoints, and of very many. */
#define LONGEST_FRAME 1.0
#define LONGEST_LEG 15.0
#define LONGEST_SAMPLE 2.0
enum { MANY_STEPS = 50 };

#define LONGEST_PAUSE 5.0 /* of a wall clock, within one run of a log of every frame */

static const struct {
    const char *name;
    double seconds;
} units[] = {{"s", 1}, {"ms", 1e-3}, {"us", 1e-6}, {"ns", 1e-9}, {"min", 60}};

const char *gf_clock_unit_name(const gf_clock *clock)
{
    for (size_t i = 0; i < GF_COUNT(units) && !clock->counts_frames; i++)
        if (units[i].seconds == clock->unit)
            return units[i].name;
    return "frames";
}

gf_clock_source gf_columns_clock(const gf_columns *columns)
{
    return columns->clock.source;
}

static bool count_frames(gf_columns *columns, gf_error *error)
{
    gf_clock *clock = &columns->clock;
    clock->counts_frames = clock->unit_is_stated = true;
    clock->unit = gf_or_default(1 / columns->options->sample_rate, columns->request.frame_seconds);
    return clock->unit > 0 ||
           gf_fail(error,
                   "%s: its times are in frames; say how many make a second with `sample_rate`",
                   gf_source_name(&columns->source));
}

/* The column's own unit comes first, then the user's, then one that is its whole name. */
static bool take_unit(gf_columns *columns, int column, const char *given, gf_error *error)
{
    gf_clock *clock = &columns->clock;
    const gf_span own = gf_span_of(gf_records_unit(columns->records, column)),
                  cell = gf_records_text(columns->records, column);
    const gf_span word = gf_span_of(given ? given : gf_records_name(columns->records, column));
    const bool is_time = clock->source == GF_CLOCK_OF_COLUMN;
    if (gf_seconds_per(own) > 0 || gf_span_has(cell, ':') || gf_span_ends_nocase(cell, "s")) {
        clock->unit_is_stated = true;
        return true;
    }
    if (gf_name_is(word, FRAME_NAMES) || (is_time && gf_name_is(own, FRAME_NAMES)))
        return count_frames(columns, error);
    if (gf_seconds_per(word) > 0) {
        clock->unit_is_stated = true;
        clock->unit = gf_seconds_per(word);
    }
    return true;
}

static bool choose_without_column(gf_columns *columns, bool in_frames, gf_error *error)
{
    gf_clock *clock = &columns->clock;
    gf_log_stamp stamp;
    const bool stamped = gf_log_stamp_of(gf_records_line(columns->records), &stamp);
    if (!in_frames && isnan(columns->options->sample_rate)) {
        clock->source = stamped ? GF_CLOCK_OF_PREFIX : clock->source;
        clock->unit_is_stated = true;
        return true;
    }
    if (columns->request.type->counts_own_frames)
        return true;
    if (stamped || clock->source == GF_NO_CLOCK)
        clock->source =
            stamped && stamp.frame >= 0 && in_frames ? GF_CLOCK_OF_COUNTER : GF_CLOCK_OF_ROWS;
    return count_frames(columns, error);
}

bool gf_clock_choose(gf_columns *columns, gf_error *error)
{
    gf_clock *clock = &columns->clock;
    const char *given =
        columns->request.time_unit ? columns->request.time_unit : columns->options->time_unit;
    const bool in_frames = given && gf_name_is(gf_span_of(given), FRAME_NAMES);
    if (given && !in_frames && gf_seconds_per(gf_span_of(given)) == 0)
        return gf_fail(error, "time_unit cannot be '%.60s'; it takes s, ms, us, ns, min or frames",
                       given);
    const int time = clock->role < 0 ? -1 : gf_first_column(columns, clock->role);
    const int duration =
        clock->duration_role < 0 ? -1 : gf_first_column(columns, clock->duration_role);
    if (time >= 0 || duration >= 0) {
        if (clock->source != GF_CLOCK_OF_COLUMN && clock->source != GF_CLOCK_OF_DURATIONS)
            *clock =
                (gf_clock){.role = clock->role, .duration_role = clock->duration_role, .unit = 1};
        clock->source = time >= 0 ? GF_CLOCK_OF_COLUMN : GF_CLOCK_OF_DURATIONS;
        return take_unit(columns, time >= 0 ? time : duration, given, error);
    }
    return clock->role < 0 || choose_without_column(columns, in_frames, error);
}

void gf_clock_settle(gf_columns *columns, double *steps, size_t count)
{
    gf_clock *clock = &columns->clock;
    const gf_log_type *type = columns->request.type;
    clock->ticks = 0;
    clock->sum = 0;
    if (type->every_frame &&
        (clock->source == GF_CLOCK_OF_PREFIX || clock->source == GF_CLOCK_OF_COUNTER))
        columns->timeline.longest_pause = LONGEST_PAUSE;
    if (clock->unit_is_stated || clock->source == GF_NO_CLOCK)
        return;
    const double step = gf_median(steps, count);
    if (columns->request.guess_time_unit) {
        clock->unit = columns->request.guess_time_unit(columns->request.context, step);
        return;
    }
    const double longest = type->every_frame     ? LONGEST_FRAME
                           : count >= MANY_STEPS ? LONGEST_SAMPLE
                                                 : LONGEST_LEG;
    if (!(step >= longest))
        return;
    clock->suspect_step = step;
    for (size_t i = 1; !type->keeps_seconds && i <= 3 && step * clock->unit >= longest; i++)
        clock->unit = units[i].seconds;
}

/* A pause in the wall clock is added to the counter's time, so that it ends the run. */
static double read_prefix(gf_columns *columns)
{
    gf_clock *clock = &columns->clock;
    gf_log_stamp stamp;
    if (!gf_log_stamp_of(gf_records_line(columns->records), &stamp))
        return GF_NULL;
    if (clock->ticks == 0) {
        clock->first_stamp = clock->last_stamp = stamp;
        clock->ticks = 1;
    }
    const gf_log_stamp first = clock->first_stamp, last = clock->last_stamp;
    clock->last_stamp = stamp;
    if (clock->source == GF_CLOCK_OF_PREFIX)
        return (stamp.seconds - first.seconds) + (stamp.fraction - first.fraction);
    clock->ticks += (stamp.frame - last.frame + GF_STAMP_FRAMES) % GF_STAMP_FRAMES;
    if (stamp.seconds - last.seconds > LONGEST_PAUSE)
        clock->sum += stamp.seconds - last.seconds;
    return clock->sum + gf_in_seconds((double)(clock->ticks - 1), clock->unit);
}

bool gf_clock_read(gf_columns *columns, gf_error *error)
{
    gf_clock *clock = &columns->clock;
    columns->time = GF_NULL;
    if (clock->source == GF_CLOCK_OF_COLUMN)
        return !gf_columns_has(columns, clock->role) ||
               gf_columns_number(columns, clock->role, &columns->time, error);
    if (clock->source == GF_CLOCK_OF_ROWS)
        columns->time = gf_in_seconds((double)clock->ticks++, clock->unit);
    if (clock->source == GF_CLOCK_OF_PREFIX || clock->source == GF_CLOCK_OF_COUNTER)
        columns->time = read_prefix(columns);
    if (clock->source != GF_CLOCK_OF_DURATIONS || !gf_columns_has(columns, clock->duration_role))
        return true;
    double duration;
    if (!gf_columns_number(columns, clock->duration_role, &duration, error))
        return false;
    columns->time = clock->sum;
    clock->sum += fmax(duration, 0);
    return true;
}

double gf_columns_time(const gf_columns *columns)
{
    return columns->time;
}

bool gf_columns_seconds(const gf_columns *columns, double *seconds, gf_error *error)
{
    const int role = columns->clock.role;
    *seconds = columns->time;
    if (!isnan(*seconds))
        return true;
    if (columns->clock.source == GF_CLOCK_OF_COLUMN)
        return gf_columns_number(columns, role, seconds, error);
    return gf_columns_require(columns, role, error) &&
           gf_fail_at(error, gf_columns_place(columns, -1), "this row has no time");
}
