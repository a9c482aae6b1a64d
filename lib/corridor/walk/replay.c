/* A recorded player, who is taken to move in a straight line from each sample to the next. */
#include "core/findings.h"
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
} replay;

static gf_vec2 own_frame(const gf_corridor_layout *layout, gf_corridor_instance of, gf_vec2 point)
{
    return gf_vec2_scale(gf_vec2_sub(point, gf_corridor_pose_of(layout, of).origin), of.heading);
}

/* Where segments overlap, the one nearest along the chain to the last spot wins. */
static bool find_spot(const replay *of, gf_vec2 point, gf_corridor_spot *spot)
{
    const gf_corridor_layout *layout = of->world.outing->layout;
    double least = WALL_SLACK;
    for (int i = 0; i <= 8 && least > 0; i++) {
        const int place = of->spot.place + (i % 2 ? i + 1 : -i) / 2;
        const gf_corridor_body *body = gf_corridor_body_at(&of->world.watch, place);
        if (!body)
            continue;
        const gf_corridor_polygon *outline = &gf_corridor_segment_at(layout, place)->outline;
        const gf_vec2 within = own_frame(layout, body->instance, point);
        double distance = 0;
        if (!gf_corridor_contains(outline, within))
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
    const replay *of;
    gf_vec2 from, to;
} line;

/* Where the line cuts a corner, the player is left at the last spot on the floor. */
static gf_corridor_spot along_line(const void *context, double fraction)
{
    const line *move = context;
    gf_corridor_spot spot = move->of->spot;
    find_spot(move->of, gf_vec2_lerp(move->from, move->to, fraction), &spot);
    return spot;
}

/* Narrows `span`, fractions of a move, to those at which a coordinate is within `half` of 0. */
static void keep_within(double from, double to, double half, double span[2])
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

static contact meet(const replay *of, gf_corridor_instance instance, gf_corridor_trigger trigger,
                    gf_vec2 end)
{
    const gf_corridor_outing *outing = of->world.outing;
    const gf_corridor_box *box = &outing->layout->triggers[trigger];
    const gf_vec2 from = gf_vec2_sub(own_frame(outing->layout, instance, of->last.at), box->center);
    const gf_vec2 to = gf_vec2_sub(own_frame(outing->layout, instance, end), box->center);
    const double radius = outing->player->player_radius;
    double span[] = {-INFINITY, INFINITY};
    keep_within(gf_vec2_dot(box->facing, from), gf_vec2_dot(box->facing, to),
                box->size.x / 2 + radius, span);
    keep_within(gf_vec2_cross(box->facing, from), gf_vec2_cross(box->facing, to),
                box->size.y / 2 + fmax(radius, WALL_SLACK), span);
    return (contact){span[0] <= span[1] ? span[0] : INFINITY, instance.place, trigger,
                     gf_vec2_dot(box->facing, gf_vec2_sub(to, from)) < 0};
}

/* The first after `fraction` of the move to `end`. */
static bool next_contact(const replay *of, gf_vec2 end, double fraction, contact *first)
{
    const gf_corridor_set *live = &of->world.machine.live;
    *first = (contact){.fraction = INFINITY};
    for (const gf_corridor_instance *one = live->items; one < live->items + live->count; one++) {
        for (gf_corridor_trigger trigger = 0;
             trigger < GF_CORRIDOR_TRIGGERS && gf_corridor_is_main(one->place); trigger++) {
            const contact found = meet(of, *one, trigger, end);
            if (found.fraction > fraction && found.fraction < first->fraction)
                *first = found;
        }
    }
    return first->fraction <= 1;
}

static void advance(replay *of, sample next, double from, double to)
{
    const sample last = of->last;
    const line move = {of, gf_vec2_lerp(last.at, next.at, from),
                       gf_vec2_lerp(last.at, next.at, to)};
    of->spot = gf_corridor_world_advance(&of->world, last.t + (next.t - last.t) * from,
                                         last.t + (next.t - last.t) * to, along_line, &move);
}

static void sweep(replay *of, sample next)
{
    double done = 0;
    for (contact touch;
         !gf_corridor_world_ended(&of->world) && next_contact(of, next.at, done, &touch);
         done = touch.fraction) {
        advance(of, next, done, touch.fraction);
        /* A player who starts outside Back, and comes in, is not answering anything. */
        const bool coming_in =
            of->entering && touch.trigger == GF_CORRIDOR_BACK && touch.against_facing;
        of->entering = coming_in;
        if (!coming_in && !gf_corridor_world_ended(&of->world))
            gf_corridor_world_touch(&of->world, of->spot, touch.place, touch.trigger);
    }
    if (!gf_corridor_world_ended(&of->world))
        advance(of, next, done, 1);
}

static bool is_teleport(const replay *of, sample next)
{
    const double length = gf_vec2_distance(of->last.at, next.at);
    const double walkable = of->world.outing->player->player_speed * (next.t - of->last.t);
    return length > TELEPORT_LENGTH && length > TELEPORT_FACTOR * walkable;
}

static void start_again(replay *of, sample next)
{
    gf_corridor_world_reset(&of->world, next.t);
    of->spot = (gf_corridor_spot){next.t};
    of->entering = true;
    of->last = next;
}

static void measure_pace(replay *of, sample next, bool walked)
{
    const double seconds = next.t - of->pace_mark.t;
    if (walked && seconds < PACE_TIME)
        return;
    if (walked)
        of->top_speed = fmax(of->top_speed, gf_vec2_distance(of->pace_mark.at, next.at) / seconds);
    of->pace_mark = next;
}

static void take_sample(replay *of, sample next)
{
    const int64_t line_number = gf_records_place(of->records, -1).line;
    const bool first = of->samples++ == 0, jumps = !first && is_teleport(of, next);
    const bool jumps_home =
        jumps && gf_corridor_contains(&of->world.outing->layout->main.outline, next.at);
    if (jumps && !next.is_reset && !(jumps_home && of->entering))
        gf_find(of->world.findings, jumps_home ? GF_NOTE : GF_WARNING, "teleport",
                GF_EVIDENCE(GF_FIGURE("t", next.t), GF_FIGURE("line", line_number)),
                "At %.3f s the player jumps %.1f m, %s.", next.t,
                gf_vec2_distance(of->last.at, next.at),
                jumps_home ? "into the first main, which is taken as a reset"
                           : "touching no trigger on the way");
    if (first || next.is_reset || (jumps_home && !of->entering))
        start_again(of, next);
    else if (jumps)
        of->last.at = next.at;

    measure_pace(of, next, !first && !next.is_reset && !jumps);
    sweep(of, next);
    of->last = next;
    gf_corridor_spot spot;
    if (!gf_corridor_world_ended(&of->world) && !find_spot(of, next.at, &spot) && of->strays++ == 0)
        of->first_stray_line = line_number;
}

static bool find_columns(replay *of, gf_error *error)
{
    const bool named = gf_records_have_names(of->records);
    const bool y_is_up = gf_corridor_y_is_up(of->world.outing->axes);
    const char *side_number = y_is_up ? "4" : "3";
    return gf_records_require(of->records, named ? NULL : "1", GF_CORRIDOR_TIME_COLUMN, NULL,
                              &of->time_column, error) &&
           gf_records_require(of->records, named ? NULL : "2", gf_corridor_axis_columns[0], NULL,
                              &of->x_column, error) &&
           gf_records_require(of->records, named ? NULL : side_number,
                              gf_corridor_axis_columns[1 + y_is_up], NULL, &of->side_column, error);
}

static bool read_sample(const replay *of, int event_column, sample *next, gf_error *error)
{
    const gf_corridor_axes axes = of->world.outing->axes;
    double x, side;
    if (!gf_records_seconds(of->records, of->time_column, 1, &next->t, error) ||
        !gf_corridor_read_coordinate(of->records, of->x_column, axes, &x, error) ||
        !gf_corridor_read_coordinate(of->records, of->side_column, axes, &side, error))
        return false;
    next->at = gf_corridor_from_engine(
        axes, gf_vec3_sub((gf_vec3){x, side, side}, of->world.outing->origin));
    next->is_reset = gf_records_has(of->records, event_column) &&
                     gf_name_is(gf_records_text(of->records, event_column), "reset|caught");
    const gf_place place = gf_records_place(of->records, -1);
    if (fabs(next->t) > 1e12)
        return gf_fail_at(error, place, "a time of %g s is out of range; the most is 1e12",
                          next->t);
    return of->samples == 0 || next->t >= of->last.t ||
           gf_fail_at(error, place, "time goes back from %.9g s to %.9g s; sort the samples",
                      of->last.t, next->t);
}

static bool report_strays(const replay *of, gf_error *error)
{
    const gf_corridor_axes axes = of->world.outing->axes;
    const char *engine = gf_corridor_engine_names[axes.engine];
    const char *unit = gf_corridor_unit_names[gf_corridor_units_of(axes)];
    const gf_place file = {gf_records_place(of->records, -1).name};
    if (of->samples == 0)
        return gf_fail_at(error, file, "has no samples; a trace has the columns t, x, y and z");
    if (of->strays == of->samples)
        return gf_fail_at(error, file,
                          "no position is in the corridor, read in %s axes and %s; check --engine, "
                          "--units, --origin and --layout",
                          engine, unit);
    if (of->strays > 0)
        gf_find(
            of->world.findings, GF_WARNING, "off-corridor",
            GF_EVIDENCE(GF_FIGURE("samples", of->strays), GF_FIGURE("line", of->first_stray_line)),
            "%" PRId64 " of %" PRId64 " positions are outside the live corridor, the first on "
            "line %" PRId64 ", so what was seen from them is not known.\n"
            "They were read in %s axes and %s; check --engine, --units, --origin and --layout.",
            of->strays, of->samples, of->first_stray_line, engine, unit);
    return true;
}

static void report_pace(const replay *of)
{
    const double assumed = of->world.outing->player->player_speed;
    if (of->top_speed > PACE_LEEWAY * assumed)
        gf_find(of->world.findings, GF_NOTE, "faster-than-assumed",
                GF_EVIDENCE(GF_FIGURE("speed", gf_corridor_tidy(of->top_speed))),
                "The recorded player reaches %.3g m/s, and player_speed is %.3g m/s.\n"
                "Verify the layout at the higher speed.",
                of->top_speed, assumed);
}

static bool replay_samples(replay *of, gf_error *error)
{
    gf_read read = GF_READ_END;
    while (!gf_corridor_world_ended(&of->world) &&
           (read = gf_records_next(of->records, error)) == GF_READ_OK) {
        sample next;
        if (!read_sample(of, gf_records_find(of->records, GF_CORRIDOR_EVENT_COLUMN), &next, error))
            return false;
        take_sample(of, next);
    }
    gf_records_findings(of->records, of->world.findings);
    report_pace(of);
    return read != GF_READ_FAILED && report_strays(of, error);
}

static bool replay_trace(const gf_corridor_outing *outing, gf_records *records, const gf_run *run,
                         gf_corridor_walked *walked, gf_error *error)
{
    replay of = {.records = records};
    const bool ok = gf_corridor_world_open(&of.world, outing, run, walked, error) &&
                    find_columns(&of, error) && replay_samples(&of, error);
    gf_corridor_world_close(&of.world);
    walked->clean &= of.strays == 0;
    return ok;
}

static bool replay_script(const gf_corridor_outing *outing, gf_corridor_walker walker,
                          gf_text *text, const gf_run *run, gf_corridor_walked *walked,
                          gf_error *error)
{
    gf_span script;
    gf_buffer moves = {0};
    bool ok = gf_text_rest(text, &script, error) &&
              gf_corridor_read_script(script, gf_text_place(text), &moves, error);
    walker.script = gf_buffer_text(&moves);
    ok = ok && gf_corridor_walk(outing, &walker, run, walked, error);
    gf_buffer_free(&moves);
    return ok;
}

bool gf_corridor_replay(const gf_corridor_outing *outing, const gf_corridor_walker *walker,
                        const gf_source *source, const char *format, const gf_run *run,
                        gf_corridor_walked *walked, gf_error *error)
{
    *walked = (gf_corridor_walked){0};
    gf_records_form form;
    gf_span head;
    gf_text *text = gf_records_form_named(format, &form, error)
                        ? gf_corridor_open_table(source, "a trace", &head, error)
                        : NULL;
    if (!text)
        return false;
    if (form == GF_RECORDS_DETECT && gf_corridor_is_script(head)) {
        const bool ok = replay_script(outing, *walker, text, run, walked, error);
        gf_text_close(text);
        return ok;
    }
    gf_records *records = gf_records_adopt(text, form, error);
    const bool ok = records && replay_trace(outing, records, run, walked, error);
    gf_records_close(records);
    return ok;
}
