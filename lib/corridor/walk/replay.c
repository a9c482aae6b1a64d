/* A recorded player, who is taken to move in a straight line from each sample to the next. */
#include "corridor/findings.h"
#include "corridor/walk/script.h"
#include "corridor/walk/trace.h"
#include "corridor/walk/world.h"

#define WALL_SLACK GF_CORRIDOR_WALL_SLACK

typedef struct {
    gf_corridor_world world;
    gf_corridor_trace *trace;
    gf_corridor_sample last;
    gf_corridor_spot spot;
    bool entering; /* nothing has been touched since the reset */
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

static void advance(trace_replay *replay, gf_corridor_sample next, double from, double to)
{
    const gf_corridor_sample last = replay->last;
    const line move = {replay, gf_vec2_lerp(last.at, next.at, from),
                       gf_vec2_lerp(last.at, next.at, to)};
    replay->spot = gf_corridor_world_advance(&replay->world, last.t + (next.t - last.t) * from,
                                             last.t + (next.t - last.t) * to, along_line, &move);
}

static void sweep(trace_replay *replay, gf_corridor_sample next)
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

static void start_again(trace_replay *replay, gf_corridor_sample next)
{
    gf_corridor_world_reset(&replay->world, next.t);
    replay->spot = (gf_corridor_spot){next.t};
    replay->entering = true;
    replay->last = next;
}

static void take_sample(trace_replay *replay, gf_corridor_sample next)
{
    const bool first = replay->trace->samples == 1;
    const bool jumps =
        !first && gf_corridor_is_teleport(replay->world.config->player, replay->last, next);
    const bool jumps_home =
        jumps && gf_corridor_polygon_contains(&replay->world.config->layout->main.outline, next.at);
    if (jumps && !next.is_reset && !(jumps_home && replay->entering))
        gf_findings_add(
            replay->world.findings,
            gf_with_severity(GF_CORRIDOR_FINDING(TELEPORT), jumps_home ? GF_NOTE : GF_WARNING),
            GF_EVIDENCE(GF_FIGURE("t", next.t), GF_FIGURE("line", next.line)),
            "At %.3f s the player jumps %.1f m, %s.", next.t,
            gf_vec2_distance(replay->last.at, next.at),
            jumps_home ? "into the first main, which is taken as a reset"
                       : "touching no trigger on the way");
    if (first || next.is_reset || (jumps_home && !replay->entering))
        start_again(replay, next);
    else if (jumps)
        replay->last.at = next.at;

    gf_corridor_trace_pace(replay->trace, next, !first && !next.is_reset && !jumps);
    sweep(replay, next);
    replay->last = next;
    gf_corridor_spot spot;
    if (!gf_corridor_world_ended(&replay->world) && !find_spot(replay, next.at, &spot))
        gf_corridor_trace_stray(replay->trace, next);
}

static bool replay_streamed(gf_corridor_trace *trace, const gf_run *run,
                            gf_corridor_walk_result *result, gf_error *error)
{
    trace_replay replay = {.trace = trace};
    gf_corridor_sample next;
    gf_read read = gf_corridor_world_open(&replay.world, trace->config, run, result, error)
                       ? GF_READ_OK
                       : GF_READ_FAILED;
    while (read == GF_READ_OK && !gf_corridor_world_ended(&replay.world) &&
           (read = gf_corridor_trace_next(trace, &next, error)) == GF_READ_OK)
        take_sample(&replay, next);
    gf_corridor_world_close(&replay.world);
    return read != GF_READ_FAILED;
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
    gf_corridor_trace trace;
    const bool ok = gf_corridor_trace_open(&trace, text, format, config, run->findings, error) &&
                    replay_streamed(&trace, run, result, error) &&
                    gf_corridor_trace_finish(&trace, &result->clean, error);
    gf_corridor_trace_close(&trace);
    return ok;
}
