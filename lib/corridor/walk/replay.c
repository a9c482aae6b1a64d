/* A recorded player, who is taken to move in a straight line from each sample to the next. */
#include "corridor/findings.h"
#include "corridor/walk/replay_warps.h"
#include "corridor/walk/script.h"
#include "corridor/walk/world.h"

#define WALL_SLACK GF_CORRIDOR_WALL_SLACK

/* Why a recorded player sees a fault in a layout that passes. */
static const char bad_respawn[] =
    "Start and respawn the player in the first main, between its Back and Front.";
static const char jumped[] =
    "The player jumped past a trigger. If the game teleports on purpose, describe it as a warp "
    "layout.";
static const char beyond_assumptions[] =
    "The layout passes verify, so this player was faster than `player_speed`, or nearer a wall "
    "than `player_radius`. Verify it with this player's figures.";

typedef struct {
    gf_corridor_world world;
    gf_corridor_trace *trace;
    gf_corridor_sample last;
    gf_corridor_spot spot;
    gf_corridor_sample respawn; /* at the last reset; its time is null for the start of the trace */
    gf_vec2 shift; /* from the trace to the plan, after the game has moved all by whole periods */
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
        const double distance =
            gf_corridor_distance_outside(outline, own_frame(layout, streamed->instance, point));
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
    const gf_vec2 from = own_frame(config->layout, instance, replay->last.at);
    const gf_vec2 to = own_frame(config->layout, instance, end);
    double span[2];
    const bool meets =
        gf_corridor_sweep_box(box, gf_corridor_body_margin(config->player), from, to, span);
    return (contact){meets ? span[0] : INFINITY, instance.place, trigger,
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
        if (coming_in || gf_corridor_world_ended(&replay->world))
            continue;
        const gf_corridor_effect effect =
            gf_corridor_world_touch(&replay->world, replay->spot, touch.place, touch.trigger);
        if (effect.new_stage || replay->world.monitor.remedy == bad_respawn)
            gf_corridor_world_advise(&replay->world, beyond_assumptions);
        replay->entering = false;
    }
    if (!gf_corridor_world_ended(&replay->world))
        advance(replay, next, done, 1);
}

static void start_again(trace_replay *replay, gf_corridor_sample next)
{
    gf_corridor_world *world = &replay->world;
    gf_corridor_world_reset(world, next.t);
    gf_corridor_world_advise(world, bad_respawn);
    replay->spot = (gf_corridor_spot){next.t};
    replay->entering = true;
    replay->last = replay->respawn = next;
    replay->shift = (gf_vec2){0, 0};
    if (world->result->resets == 0)
        replay->respawn.t = GF_NULL;
}

/* A reset removes every segment, and the new ones take as long to load as any. */
static void check_respawn(trace_replay *replay, gf_corridor_sample next)
{
    const double loaded = replay->respawn.t + replay->world.config->player->load_time;
    if (!(next.t < loaded - 1e-9) || gf_vec2_distance(replay->respawn.at, next.at) <= WALL_SLACK)
        return;
    gf_findings_add(
        replay->world.findings, GF_CORRIDOR_FINDING(FLOOR_MISSING),
        GF_EVIDENCE(GF_FIGURE("t", next.t), GF_WORD("segment", "M0"), GF_FIGURE("line", next.line)),
        "At %.3f s the player is already walking, but the corridor that was reset at %.3f s "
        "is not there until %.3f s.\nHold the player still after a reset, until it has loaded.",
        next.t, replay->respawn.t, loaded);
    replay->world.monitor.sightings++;
    replay->world.monitor.fell = true;
}

/* A game may keep its numbers small by moving the player and the corridor by whole periods. */
static bool follow_shift(trace_replay *replay, gf_corridor_sample next)
{
    const gf_corridor_walk_config *config = replay->world.config;
    const gf_vec2 period = gf_corridor_seam(config->layout, 2),
                  jump = gf_vec2_sub(next.at, replay->last.at);
    const double periods = nearbyint(gf_vec2_dot(jump, period) / gf_vec2_dot(period, period));
    const gf_vec2 whole = gf_vec2_scale(period, periods);
    const double walkable = config->player->player_speed * (next.t - replay->last.t) + WALL_SLACK;
    if (!(gf_vec2_distance(jump, whole) <= walkable))
        return false;
    replay->shift = gf_vec2_sub(replay->shift, whole);
    gf_findings_add(
        replay->world.findings, gf_with_severity(GF_CORRIDOR_FINDING(TELEPORT), GF_NOTE),
        GF_EVIDENCE(GF_FIGURE("t", next.t), GF_FIGURE("line", next.line),
                    GF_FIGURE("periods", periods)),
        "At %.3f s the player is warped by exactly %.0f period%s of the corridor, which is "
        "taken to move with them.\nIf the level stands still, describe it as a warp layout, and "
        "verify that.",
        next.t, fabs(periods), fabs(periods) == 1 ? "" : "s");
    return true;
}

static void take_jump(trace_replay *replay, gf_corridor_sample next, gf_corridor_sample as_logged)
{
    const bool is_home =
        gf_corridor_polygon_contains(&replay->world.config->layout->main.outline, as_logged.at);
    if (!is_home || !replay->entering)
        gf_corridor_report_teleport(replay->trace, replay->last, next, is_home);
    if (is_home && !replay->entering) {
        start_again(replay, as_logged);
        return;
    }
    replay->last.at = next.at;
    if (!is_home)
        gf_corridor_world_advise(&replay->world, jumped);
}

static gf_corridor_sample on_plan(const trace_replay *replay, gf_corridor_sample as_logged)
{
    as_logged.at = gf_vec2_add(as_logged.at, replay->shift);
    return as_logged;
}

static void take_sample(trace_replay *replay, gf_corridor_sample as_logged)
{
    gf_corridor_world *world = &replay->world;
    const bool starts = replay->trace->samples == 1 || as_logged.is_reset;
    gf_corridor_sample next = on_plan(replay, as_logged);
    const bool jumps = !starts &&
                       gf_corridor_is_teleport(world->config->player, replay->last, next) &&
                       !follow_shift(replay, next);
    if (starts)
        start_again(replay, as_logged);
    else if (jumps)
        take_jump(replay, next, as_logged);
    next = on_plan(replay, as_logged);

    if (jumps) /* a game may log its reset first, and move the player on a later frame */
        replay->respawn.at = next.at;
    check_respawn(replay, next);
    gf_corridor_trace_pace(replay->trace, next, !starts && !jumps);
    sweep(replay, next);
    replay->last = next;
    gf_corridor_spot spot;
    if (!gf_corridor_world_ended(world) && !find_spot(replay, next.at, &spot))
        gf_corridor_trace_stray(replay->trace, next);
}

static bool replay_streamed(gf_corridor_trace *trace, const gf_run *run,
                            gf_corridor_walk_result *result, gf_error *error)
{
    trace_replay replay = {.trace = trace};
    gf_corridor_sample next;
    gf_read read = gf_corridor_world_open(&replay.world, trace->config, 0, run, result, error)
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
    if (config->warps)
        return gf_fail_at(error, (gf_place){gf_text_place(text).name},
                          "is a script, and a warp layout is walked only with a trace");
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
    const gf_run usual = gf_default_run();
    run = run ? run : &usual;
    *result = (gf_corridor_walk_result){0};
    gf_records_form form;
    gf_span head;
    gf_text *text = gf_records_form_named(format, &form, error)
                        ? gf_corridor_open_table(source, "a trace", &head, error)
                        : NULL;
    if (!text)
        return false;
    if (form == GF_RECORDS_DETECT && gf_corridor_is_script(head)) {
        const bool ok = replay_script(config, walker ? *walker : gf_corridor_default_walker(), text,
                                      run, result, error);
        gf_text_close(text);
        return ok;
    }
    gf_corridor_trace trace;
    const bool ok = gf_corridor_trace_open(&trace, text, format, config, run->findings, error) &&
                    (config->warps ? gf_corridor_replay_warps(&trace, result, error)
                                   : replay_streamed(&trace, run, result, error)) &&
                    gf_corridor_trace_finish(&trace, &result->clean, error);
    gf_corridor_trace_close(&trace);
    return ok;
}
