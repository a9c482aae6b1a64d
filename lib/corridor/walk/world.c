#include "corridor/walk/world.h"
#include "core/text/number.h"
#include "corridor/findings.h"
#include "corridor/layout/fields.h"

#include <float.h>
#include <stdlib.h>

static const char *const event_names[] = {"trigger", "verdict", "spawn", "remove",
                                          "reset",   "warp",    NULL};

#define EVENT(member) GF_FIELD(gf_corridor_event, member)
#define AXIS(name) GF_FIELD_AS(#name, gf_corridor_event, position.name), .unit = "{length}"
const gf_field gf_corridor_event_fields[] = {
    {EVENT(t), .unit = "s"},
    {EVENT(event), .choices = event_names,
     .help = "trigger, verdict, spawn, remove, reset or warp"},
    {EVENT(trigger), .help = "the trigger that was touched"},
    {EVENT(segment), .help = "main k is Mk, and the sub after it Sk"},
    {AXIS(x), .help = "the trigger's centre, or the centre of the segment's entry"},
    {AXIS(y)},
    {AXIS(z)},
    {EVENT(yaw_deg), .help = "about the up axis"},
    {EVENT(verdict), .help = "right, wrong or won"},
    {EVENT(anomaly), .help = "in that main's stage"},
    {EVENT(count), .help = "right answers in a row"},
    {EVENT(window), .help = "the live segments; /180 marks a turned main"},
    {EVENT(removal_list), .help = "what the next main's Start will remove"},
    {0},
};

void gf_corridor_warn_unsound(int errors, gf_findings *findings)
{
    if (errors > 0)
        gf_findings_add(
            findings, GF_CORRIDOR_FINDING(LAYOUT_UNSOUND), GF_EVIDENCE(GF_FIGURE("errors", errors)),
            "The layout fails verify, so another player may see what this one did not.\n"
            "Run verify with the same options.");
}

/* A walk shows only what one player met, and lays segments exactly at their portals. */
static bool verify_layout(gf_corridor_world *world, gf_error *error)
{
    const gf_corridor_walk_config *config = world->config;
    gf_corridor_logic logic = gf_corridor_default_logic();
    gf_corridor_proof proof;
    logic.pivot = config->logic->pivot;
    if (!gf_corridor_verify(config->layout, config->player, &logic, NULL, &proof, error))
        return false;
    world->is_sound = proof.passed;
    gf_corridor_warn_unsound(proof.errors, world->findings);
    return true;
}

void gf_corridor_world_advise(gf_corridor_world *world, const char *remedy)
{
    world->monitor.remedy =
        world->is_sound ? remedy : "Run verify on the layout for the smallest repair.";
}

bool gf_corridor_world_open(gf_corridor_world *world, const gf_corridor_walk_config *config,
                            double clearance, const gf_run *run, gf_corridor_walk_result *result,
                            gf_error *error)
{
    *result = (gf_corridor_walk_result){0};
    *world = (gf_corridor_world){.config = config,
                                 .findings = run->findings,
                                 .result = result,
                                 .machine = gf_corridor_idle_machine(),
                                 .trailing = config->on_step != NULL};
    if (!gf_corridor_check_logic(config->logic, error) || !verify_layout(world, error))
        return false;
    world->pool = gf_corridor_resolve_pool(config->rules, config->pool, error);
    world->game = (gf_corridor_game){config->rules, world->pool, gf_random_stream(run->seed, 0)};
    if (!world->pool)
        return false;
    if (!gf_corridor_monitor_init(&world->monitor, config->layout, config->player, clearance,
                                  run->findings))
        return gf_fail_memory(error);
    gf_corridor_world_advise(world, "Use the safe machine, with which this layout passes.");
    return true;
}

gf_vec3 gf_corridor_in_world(const gf_corridor_walk_config *config, gf_vec2 point)
{
    const gf_corridor_axes axes = config->axes;
    const gf_vec2 level = gf_corridor_from_engine(axes, config->origin);
    const double height = gf_corridor_y_is_up(axes) ? config->origin.y : config->origin.z;
    return gf_corridor_to_engine(axes, gf_vec2_add(level, point),
                                 height / gf_corridor_per_metre(axes));
}

static double largest_coordinate(gf_vec2 point)
{
    return fmax(fabs(point.x), fabs(point.y));
}

/* The power of two from which neighbouring floats are further apart than a seam may be wide. */
static double float32_limit(const gf_corridor_walk_config *config)
{
    const double per_metre = gf_corridor_per_metre(config->axes);
    const int exponent = ilogb(config->player->seam_tolerance * per_metre) + FLT_MANT_DIG;
    return ldexp(1, exponent) / per_metre;
}

static void finish_result(const gf_corridor_world *world)
{
    const gf_corridor_walk_config *config = world->config;
    gf_corridor_walk_result *result = world->result;
    const int stage = world->machine.stage;
    const gf_corridor_streamed *streamed = gf_corridor_streamed_at(&world->monitor, stage);
    const gf_corridor_instance last =
        streamed ? streamed->instance : (gf_corridor_instance){stage, 1};
    const double limit = float32_limit(config);
    const double corridors = ceil(limit / largest_coordinate(gf_corridor_seam(config->layout, 2)));

    result->sightings = world->monitor.sightings;
    result->clean = result->sightings == 0 && !gf_corridor_world_ended(world);
    result->last_main =
        gf_corridor_in_world(config, gf_corridor_pose_of(config->layout, last).origin);
    result->furthest = gf_corridor_rounded(result->furthest);
    result->duration = gf_corridor_rounded(result->duration);
    result->float32_corridors = isfinite(corridors) ? corridors : GF_NULL;
    if (result->furthest >= limit)
        gf_findings_add(
            world->findings, GF_CORRIDOR_FINDING(FLOAT32_SEAMS),
            GF_EVIDENCE(GF_FIGURE("distance", limit), GF_FIGURE("corridors", corridors)),
            "The walk goes beyond %s m from the origin, %s corridors out, where 32-bit "
            "positions can open seams wider than %s m.\n"
            "Shift the world's origin before then, or keep positions in 64 bits.",
            gf_format_rounded(limit, 6).text, gf_format_rounded(corridors, 9).text,
            gf_format_rounded(config->player->seam_tolerance, 3).text);
}

void gf_corridor_world_close(gf_corridor_world *world)
{
    if (world->pool)
        finish_result(world);
    gf_corridor_monitor_free(&world->monitor);
    gf_buffer_free(&world->window);
    gf_buffer_free(&world->removal_list);
    free(world->pool);
}

static void describe(gf_buffer *text, const gf_corridor_segment_set *set)
{
    gf_buffer_clear(text);
    for (int i = 0; i < set->count; i++) {
        if (i > 0)
            gf_buffer_put(text, ' ');
        gf_buffer_add(text, gf_corridor_name_of(set->items[i].place).text);
        if (gf_corridor_is_main(set->items[i].place) && set->items[i].heading < 0)
            gf_buffer_add(text, "/180");
    }
}

static void describe_window(gf_corridor_world *world)
{
    if (!world->config->on_event)
        return;
    describe(&world->window, &world->machine.live);
    describe(&world->removal_list, &world->machine.listed);
}

static const char *anomaly_name(const gf_corridor_world *world, int anomaly)
{
    return anomaly == GF_CORRIDOR_CLEAN ? NULL : world->pool->anomalies[anomaly].name;
}

/* `within` is where the event happens in its segment's own frame. */
static void emit(gf_corridor_world *world, gf_corridor_event event, gf_corridor_pose within)
{
    const gf_corridor_walk_config *config = world->config;
    if (!config->on_event || world->stopped)
        return;
    const gf_corridor_pose pose = gf_corridor_pose_of(config->layout, event.instance);
    const gf_corridor_name name = gf_corridor_name_of(event.instance.place);
    event.t = gf_corridor_rounded(event.t);
    event.segment = name.text;
    event.position = gf_corridor_in_world(config, gf_corridor_transform(pose, within.origin));
    event.yaw_deg = gf_corridor_yaw_deg(config->axes, gf_vec2_scale(within.axis, pose.axis.x));
    event.count = world->game.count;
    event.window = gf_buffer_text(&world->window);
    event.removal_list = gf_buffer_text(&world->removal_list);
    world->stopped = !config->on_event(config->context, &event);
}

static const gf_corridor_pose at_origin = {.axis = {1, 0}};

/* Mains come first, as the machines spawn and list them. */
static gf_corridor_segment_set mains_first(const gf_corridor_segment_set *set)
{
    gf_corridor_segment_set ordered = {0};
    for (int mains = 1; mains >= 0; mains--)
        for (int i = 0; i < set->count; i++)
            if (gf_corridor_is_main(set->items[i].place) == mains)
                ordered.items[ordered.count++] = set->items[i];
    return ordered;
}

static void carry_out_removals(gf_corridor_world *world, const gf_corridor_segment_set *set,
                               gf_corridor_event event)
{
    const gf_corridor_segment_set removed = mains_first(set);
    event.event = GF_CORRIDOR_REMOVED;
    for (int i = 0; i < removed.count; i++) {
        event.instance = removed.items[i];
        const gf_corridor_streamed *streamed =
            gf_corridor_streamed_at(&world->monitor, event.instance.place);
        event.anomaly = streamed ? anomaly_name(world, streamed->anomaly) : NULL;
        emit(world, event, at_origin);
        gf_corridor_monitor_remove(&world->monitor, event.instance.place, event.t);
    }
    world->result->removals += removed.count;
}

static void carry_out_spawns(gf_corridor_world *world, const gf_corridor_segment_set *set,
                             gf_corridor_event event, gf_corridor_streamed model)
{
    const gf_corridor_layout *layout = world->config->layout;
    const gf_corridor_segment_set spawned = mains_first(set);
    gf_corridor_walk_result *result = world->result;
    event.event = GF_CORRIDOR_SPAWNED;
    for (int i = 0; i < spawned.count; i++) {
        const int place = spawned.items[i].place;
        model.instance = event.instance = spawned.items[i];
        model.anomaly = gf_corridor_is_main(place) ? world->game.anomaly : GF_CORRIDOR_CLEAN;
        event.anomaly = anomaly_name(world, model.anomaly);
        emit(world, event, at_origin);
        gf_corridor_monitor_spawn(&world->monitor, model, event.t);
        result->furthest = fmax(result->furthest,
                                largest_coordinate(gf_corridor_seam(layout, place + (place >= 0))));
    }
    result->spawns += spawned.count;
    if (world->machine.live.count > result->max_live)
        result->max_live = world->machine.live.count;
}

static void check_machine(gf_corridor_world *world, const gf_corridor_effect *effect, double t)
{
    if (effect->failure == GF_CORRIDOR_NO_FAILURE)
        return;
    const gf_corridor_failure_text *failure = &gf_corridor_failures[effect->failure];
    const gf_corridor_name culprit = gf_corridor_name_of(effect->culprit);
    gf_findings_add(
        world->findings, *failure->finding,
        GF_EVIDENCE(GF_FIGURE("t", gf_corridor_rounded(t)), GF_WORD("segment", culprit.text)),
        "At %.3f s, %s %s. The walk ends there.\n%s", t, culprit.text, failure->problem,
        world->config->logic->machine == GF_CORRIDOR_SAFE ? world->monitor.remedy
                                                          : "Use the safe machine.");
    world->stopped = true;
}

void gf_corridor_world_reset(gf_corridor_world *world, double t)
{
    const gf_corridor_effect effect = gf_corridor_machine_reset(&world->machine);
    const gf_corridor_event event = {t, GF_CORRIDOR_WAS_RESET, .instance = {0, 1}};
    world->game.count = 0;
    describe_window(world);
    if (effect.removed.count > 0) {
        world->result->resets++;
        emit(world, event, at_origin);
    }
    carry_out_removals(world, &effect.removed, event);
    world->monitor.segment_count = 0; /* behind a black screen, nothing is left to unload */
    gf_corridor_draw_stage(&world->game);
    carry_out_spawns(world, &effect.spawned, event, (gf_corridor_streamed){.shown = true});
    check_machine(world, &effect, t);
    if (world->trailing)
        world->trailing = world->config->on_step(world->config->context, (gf_vec2){NAN, NAN});
}

static void give_verdict(gf_corridor_world *world, gf_corridor_event event, bool turned_back,
                         gf_corridor_pose box)
{
    static const char *const answers[] = {"wrong", "right", "won"};
    event.event = GF_CORRIDOR_JUDGED;
    event.anomaly = anomaly_name(world, world->game.anomaly);
    event.verdict = answers[gf_corridor_judge(&world->game, turned_back)];
    emit(world, event, box);
    gf_corridor_draw_stage(&world->game);
    world->result->verdicts++;
}

gf_corridor_effect gf_corridor_world_touch(gf_corridor_world *world, gf_corridor_spot player,
                                           int place, gf_corridor_trigger trigger)
{
    const gf_corridor_box *box = &world->config->layout->triggers[trigger];
    const gf_corridor_pose within = {box->center, box->facing};
    const gf_corridor_event event = {
        player.t, GF_CORRIDOR_TOUCHED, gf_corridor_trigger_names[trigger],
        .instance = {place, gf_corridor_heading_at(&world->machine, place)}};
    const gf_corridor_effect effect =
        gf_corridor_machine_touch(&world->machine, world->config->logic, place, trigger);
    if (effect.spawned.count > 0 || effect.removed.count > 0)
        describe_window(world);

    emit(world, event, within);
    if (effect.verdict)
        give_verdict(world, event, trigger == GF_CORRIDOR_BACK, within);
    carry_out_removals(world, &effect.removed, event);
    carry_out_spawns(world, &effect.spawned, event,
                     (gf_corridor_streamed){.by_front = trigger == GF_CORRIDOR_FRONT});
    world->result->corridors += effect.new_stage;
    check_machine(world, &effect, player.t);
    if (!world->stopped && gf_corridor_monitor_due(&world->monitor) <= player.t)
        gf_corridor_monitor_look(&world->monitor, player, world->machine.stage);
    return effect;
}

static void leave_trail(gf_corridor_world *world, gf_corridor_stretch *stretch, const void *context,
                        double seconds)
{
    const gf_corridor_walk_config *config = world->config;
    const int points = (int)gf_clamp(seconds * config->player->player_speed * 4, 1, 64);
    for (int i = 1; i <= points && world->trailing; i++) {
        const gf_corridor_spot spot = stretch(context, (double)i / points);
        world->trailing = config->on_step(
            config->context, gf_vec2_add(gf_corridor_seam(config->layout, spot.place), spot.at));
    }
}

gf_corridor_spot gf_corridor_world_advance(gf_corridor_world *world, double from, double to,
                                           gf_corridor_stretch *stretch, const void *context)
{
    if (world->trailing)
        leave_trail(world, stretch, context, to - from);
    gf_corridor_spot spot;
    do {
        const double t = gf_clamp(gf_corridor_monitor_due(&world->monitor), from, to);
        spot = stretch(context, t < to ? (t - from) / (to - from) : 1);
        spot.t = t;
        gf_corridor_monitor_look(&world->monitor, spot, world->machine.stage);
    } while (spot.t < to && !world->monitor.fell);
    world->result->duration += spot.t - from;
    return spot;
}
