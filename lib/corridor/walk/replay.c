/* A recorded player, who is taken to move in a straight line from each sample to the next. */
#include "corridor/findings.h"
#include "corridor/layout/columns.h"
#include "corridor/walk/script.h"
#include "corridor/walk/world.h"

#include <inttypes.h>

#define WALL_SLACK 0.05 /* how far outside a wall a sample may be, in metres */

/* A move that is this long, in metres, and this many times too fast is no walk. */
#define TELEPORT_LENGTH 5.0
#define TELEPORT_FACTOR 10.0

/* Speed is judged over this many seconds or more, which evens out jitter, and with this leeway. */
#define PACE_TIME 0.5
#define PACE_LEEWAY 1.05

typedef struct {
    double t;
    gf_vec2 at;
    bool is_reset;
} sample;

typedef struct {
    gf_corridor_world world;
    gf_records *records;
    int time_column, x_column, side_column;
    sample last;
    sample pace_mark; /* from which speed is being measured */
    double top_speed;
    gf_corridor_spot spot;
    bool entering; /* nothing has been touched since the reset */
    int64_t samples, strays, first_stray_line;
} trace_replay;

static gf_vec2 own_frame(const gf_corridor_layout *layout, gf_corridor_instance instance,
                         gf_vec2 point)
{
    return gf_vec2_scale(gf_vec2_sub(point, gf_corridor_pose_of(layout, instance).origin),
                         instance.heading);
}

/* Where segments overlap, the one nearest along the chain to the last spot wins. */
static bool find_spot(const trace_replay *replay, gf_vec2 point, gf_corridor_spot *spot)
{
    const gf_corridor_layout *layout = replay->world.config->layout;
    double least = WALL_SLACK;
    for (int i = 0; i <= 8 && least > 0; i++) {
        const int place =
            replay->spot.place + (i % 2 ? i + 1 : -i) / 2; /* + 0, 1, -1, 2, -2, ... */
        const gf_corridor_streamed *streamed =
            gf_corridor_streamed_at(&replay->world.monitor, place);
        if (!streamed)
            continue;
        const gf_corridor_polygon *outline = &gf_corridor_segment_at(layout, place)->outline;
        const gf_vec2 within = own_frame(layout, streamed->instance, point);
        double distance = 0;
        if (!gf_corridor_polygon_contains(outline, within))
            gf_corridor_nearest_edge(outline, within, &distance);
        if (distance < least) {
            least = distance;
            *spot =
                (gf_corridor_spot){0, place, gf_vec2_sub(point, gf_corridor_seam(layout, place))};
        }
    }
    return least < WALL_SLACK;
}

typedef struct {
    const trace_replay *replay;
    gf_vec2 from, to;
} line;

/* Where the line cuts a corner, the player is left at the last spot on the floor. */
static gf_corridor_spot along_line(const void *context, double fraction)
{
    const line *move = context;
    gf_corridor_spot spot = move->replay->spot;
    find_spot(move->replay, gf_vec2_lerp(move->from, move->to, fraction), &spot);
    return spot;
}

/* The slab test: narrows `span`, fractions of a move, to those at which a coordinate is within
 * `half` of 0. */
static void clip_to_slab(double from, double to, double half, double span[2])
{
    if (from == to) {
        span[1] = fabs(from) <= half ? span[1] : -INFINITY;
        return;
    }
    const double first = (-half - from) / (to - from), second = (half - from) / (to - from);
    span[0] = fmax(span[0], fmin(first, second));
    span[1] = fmin(span[1], fmax(first, second));
}

typedef struct {
    double fraction; /* of the move, at which the body first touches the trigger */
    int place;
    gf_corridor_trigger trigger;
    bool against_facing;
} contact;

static contact first_contact(const trace_replay *replay, gf_corridor_instance instance,
                             gf_corridor_trigger trigger, gf_vec2 end)
{
    const gf_corridor_walk_config *config = replay->world.config;
    const gf_corridor_box *box = &config->layout->triggers[trigger];
    const gf_vec2 from =
        gf_vec2_sub(own_frame(config->layout, instance, replay->last.at), box->center);
    const gf_vec2 to = gf_vec2_sub(own_frame(config->layout, instance, end), box->center);
    const double radius = config->player->player_radius;
    double span[] = {-INFINITY, INFINITY};
    clip_to_slab(gf_vec2_dot(box->facing, from), gf_vec2_dot(box->facing, to),
                 box->size.x / 2 + radius, span);
    clip_to_slab(gf_vec2_cross(box->facing, from), gf_vec2_cross(box->facing, to),
                 box->size.y / 2 + fmax(radius, WALL_SLACK), span);
    return (contact){span[0] <= span[1] ? span[0] : INFINITY, instance.place, trigger,
                     gf_vec2_dot(box->facing, gf_vec2_sub(to, from)) < 0};
}

/* The first after `fraction` of the move to `end`. */
static bool next_contact(const trace_replay *replay, gf_vec2 end, double fraction, contact *first)
{
    const gf_corridor_segment_set *live = &replay->world.machine.live;
    *first = (contact){.fraction = INFINITY};
    for (const gf_corridor_instance *one = live->items; one < live->items + live->count; one++) {
        for (gf_corridor_trigger trigger = 0;
             trigger < GF_CORRIDOR_TRIGGERS && gf_corridor_is_main(one->place); trigger++) {
            const contact found = first_contact(replay, *one, trigger, end);
            if (found.fraction > fraction && found.fraction < first->fraction)
                *first = found;
        }
    }
    return first->fraction <= 1;
}

static void advance(trace_replay *replay, sample next, double from, double to)
{
    const sample last = replay->last;
    const line move = {replay, gf_vec2_lerp(last.at, next.at, from),
                       gf_vec2_lerp(last.at, next.at, to)};
    replay->spot = gf_corridor_world_advance(&replay->world, last.t + (next.t - last.t) * from,
                                             last.t + (next.t - last.t) * to, along_line, &move);
}

static void sweep(trace_replay *replay, sample next)
{
    double done = 0;
    for (contact touch;
         !gf_corridor_world_ended(&replay->world) && next_contact(replay, next.at, done, &touch);
         done = touch.fraction) {
        advance(replay, next, done, touch.fraction);
        /* A player who starts outside Back, and comes in, is not answering anything. */
        const bool coming_in =
            replay->entering && touch.trigger == GF_CORRIDOR_BACK && touch.against_facing;
        replay->entering = coming_in;
        if (!coming_in && !gf_corridor_world_ended(&replay->world))
            gf_corridor_world_touch(&replay->world, replay->spot, touch.place, touch.trigger);
    }
    if (!gf_corridor_world_ended(&replay->world))
        advance(replay, next, done, 1);
}

static bool is_teleport(const trace_replay *replay, sample next)
{
    const double length = gf_vec2_distance(replay->last.at, next.at);
    const double walkable = replay->world.config->player->player_speed * (next.t - replay->last.t);
    return length > TELEPORT_LENGTH && length > TELEPORT_FACTOR * walkable;
}

static void start_again(trace_replay *replay, sample next)
{
    gf_corridor_world_reset(&replay->world, next.t);
    replay->spot = (gf_corridor_spot){next.t};
    replay->entering = true;
    replay->last = next;
}

/* `on_foot` is false if the player was put there: at the start, by a reset or by a jump. */
static void measure_pace(trace_replay *replay, sample next, bool on_foot)
{
    const double seconds = next.t - replay->pace_mark.t;
    if (on_foot && seconds < PACE_TIME)
        return;
    if (on_foot)
        replay->top_speed =
            fmax(replay->top_speed, gf_vec2_distance(replay->pace_mark.at, next.at) / seconds);
    replay->pace_mark = next;
}

static void take_sample(trace_replay *replay, sample next)
{
    const int64_t line_number = gf_records_place(replay->records, -1).line;
    const bool first = replay->samples++ == 0, jumps = !first && is_teleport(replay, next);
    const bool jumps_home =
        jumps && gf_corridor_polygon_contains(&replay->world.config->layout->main.outline, next.at);
    if (jumps && !next.is_reset && !(jumps_home && replay->entering))
        gf_findings_add(
            replay->world.findings,
            gf_with_severity(GF_CORRIDOR_FINDING(TELEPORT), jumps_home ? GF_NOTE : GF_WARNING),
            GF_EVIDENCE(GF_FIGURE("t", next.t), GF_FIGURE("line", line_number)),
            "At %.3f s the player jumps %.1f m, %s.", next.t,
            gf_vec2_distance(replay->last.at, next.at),
            jumps_home ? "into the first main, which is taken as a reset"
                       : "touching no trigger on the way");
    if (first || next.is_reset || (jumps_home && !replay->entering))
        start_again(replay, next);
    else if (jumps)
        replay->last.at = next.at;

    measure_pace(replay, next, !first && !next.is_reset && !jumps);
    sweep(replay, next);
    replay->last = next;
    gf_corridor_spot spot;
    if (!gf_corridor_world_ended(&replay->world) && !find_spot(replay, next.at, &spot) &&
        replay->strays++ == 0)
        replay->first_stray_line = line_number;
}

static bool find_columns(trace_replay *replay, gf_error *error)
{
    const bool named = gf_records_have_names(replay->records);
    const bool y_is_up = gf_corridor_y_is_up(replay->world.config->axes);
    const char *side_number = y_is_up ? "4" : "3";
    return gf_records_require(replay->records, named ? NULL : "1", GF_CORRIDOR_TIME_COLUMN, NULL,
                              &replay->time_column, error) &&
           gf_records_require(replay->records, named ? NULL : "2", gf_corridor_axis_columns[0],
                              NULL, &replay->x_column, error) &&
           gf_records_require(replay->records, named ? NULL : side_number,
                              gf_corridor_axis_columns[1 + y_is_up], NULL, &replay->side_column,
                              error);
}

static bool read_sample(const trace_replay *replay, int event_column, sample *next, gf_error *error)
{
    const gf_corridor_axes axes = replay->world.config->axes;
    double x, side;
    if (!gf_records_seconds(replay->records, replay->time_column, 1, &next->t, error) ||
        !gf_corridor_read_coordinate(replay->records, replay->x_column, axes, &x, error) ||
        !gf_corridor_read_coordinate(replay->records, replay->side_column, axes, &side, error))
        return false;
    next->at = gf_corridor_from_engine(
        axes, gf_vec3_sub((gf_vec3){x, side, side}, replay->world.config->origin));
    next->is_reset = gf_records_has(replay->records, event_column) &&
                     gf_name_is(gf_records_text(replay->records, event_column), "reset|caught");
    const gf_place place = gf_records_place(replay->records, -1);
    if (fabs(next->t) > 1e12)
        return gf_fail_at(error, place, "a time of %g s is out of range; the most is 1e12",
                          next->t);
    return replay->samples == 0 || next->t >= replay->last.t ||
           gf_fail_at(error, place, "time goes back from %.9g s to %.9g s; sort the samples",
                      replay->last.t, next->t);
}

static bool report_strays(const trace_replay *replay, gf_error *error)
{
    const gf_corridor_axes axes = replay->world.config->axes;
    const char *engine = gf_corridor_engine_names[axes.engine];
    const char *unit = gf_length_unit_names[gf_corridor_length_unit(axes)];
    const gf_place file = {gf_records_place(replay->records, -1).name};
    if (replay->samples == 0)
        return gf_fail_at(error, file, "has no samples; a trace has the columns t, x, y and z");
    if (replay->strays == replay->samples)
        return gf_fail_at(error, file,
                          "no position is in the corridor, read in %s axes and %s; check --engine, "
                          "--units, --origin and --layout",
                          engine, unit);
    if (replay->strays > 0)
        gf_findings_add(
            replay->world.findings, GF_CORRIDOR_FINDING(OFF_CORRIDOR),
            GF_EVIDENCE(GF_FIGURE("samples", replay->strays),
                        GF_FIGURE("line", replay->first_stray_line)),
            "%" PRId64 " of %" PRId64 " positions are outside the live corridor, the first on "
            "line %" PRId64 ", so what was seen from them is not known.\n"
            "They were read in %s axes and %s; check --engine, --units, --origin and --layout.",
            replay->strays, replay->samples, replay->first_stray_line, engine, unit);
    return true;
}

static void report_pace(const trace_replay *replay)
{
    const double assumed = replay->world.config->player->player_speed;
    if (replay->top_speed > PACE_LEEWAY * assumed)
        gf_findings_add(replay->world.findings, GF_CORRIDOR_FINDING(FASTER_THAN_ASSUMED),
                        GF_EVIDENCE(GF_FIGURE("speed", gf_corridor_rounded(replay->top_speed))),
                        "The recorded player reaches %.3g m/s, and player_speed is %.3g m/s.\n"
                        "Verify the layout at the higher speed.",
                        replay->top_speed, assumed);
}

static bool replay_samples(trace_replay *replay, gf_error *error)
{
    gf_read read = GF_READ_END;
    while (!gf_corridor_world_ended(&replay->world) &&
           (read = gf_records_next(replay->records, error)) == GF_READ_OK) {
        sample next;
        if (!read_sample(replay, gf_records_find(replay->records, GF_CORRIDOR_EVENT_COLUMN), &next,
                         error))
            return false;
        take_sample(replay, next);
    }
    gf_records_findings(replay->records, replay->world.findings);
    report_pace(replay);
    return read != GF_READ_FAILED && report_strays(replay, error);
}

static bool replay_trace(const gf_corridor_walk_config *config, gf_records *records,
                         const gf_run *run, gf_corridor_walk_result *result, gf_error *error)
{
    trace_replay replay = {.records = records};
    const bool ok = gf_corridor_world_open(&replay.world, config, run, result, error) &&
                    find_columns(&replay, error) && replay_samples(&replay, error);
    gf_corridor_world_close(&replay.world);
    result->clean &= replay.strays == 0;
    return ok;
}

static bool replay_script(const gf_corridor_walk_config *config, gf_corridor_walker walker,
                          gf_text *text, const gf_run *run, gf_corridor_walk_result *result,
                          gf_error *error)
{
    gf_span script;
    gf_buffer moves = {0};
    bool ok = gf_text_rest(text, &script, error) &&
              gf_corridor_read_script(script, gf_text_place(text), &moves, error);
    walker.script = gf_buffer_text(&moves);
    ok = ok && gf_corridor_walk(config, &walker, run, result, error);
    gf_buffer_free(&moves);
    return ok;
}

bool gf_corridor_replay(const gf_corridor_walk_config *config, const gf_corridor_walker *walker,
                        const gf_source *source, const char *format, const gf_run *run,
                        gf_corridor_walk_result *result, gf_error *error)
{
    *result = (gf_corridor_walk_result){0};
    gf_records_form form;
    gf_span head;
    gf_text *text = gf_records_form_named(format, &form, error)
                        ? gf_corridor_open_table(source, "a trace", &head, error)
                        : NULL;
    if (!text)
        return false;
    if (form == GF_RECORDS_DETECT && gf_corridor_is_script(head)) {
        const bool ok = replay_script(config, *walker, text, run, result, error);
        gf_text_close(text);
        return ok;
    }
    gf_records *records = gf_records_adopt(text, form, error);
    const bool ok = records && replay_trace(config, records, run, result, error);
    gf_records_close(records);
    return ok;
}
