/* corridorgen walk: one player's events, and their comparison with a spawn log. */
#include "corridor/game/game.h"
#include "corridor/verify/causes.h"
#include "corridor/walk/trace.h"
#include "warps.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MAINS_DRAWN = 12 };

typedef struct {
    gf_corridor_walk_result result;
    gf_maybe log_matches;
    int64_t log_rows_compared, first_difference_line;
} results;

#define WALK(name) GF_FIELD_AS(#name, results, result.name)
static const gf_field result_fields[] = {
    {WALK(clean), .flags = GF_SMALLEST,
     .help = "whether nothing wrong could be seen, and the machine held"},
    {WALK(corridors), .flags = GF_SUM, .help = "new mains entered, or warps taken"},
    {WALK(verdicts), .flags = GF_SUM},
    {WALK(spawns), .flags = GF_SUM},
    {WALK(removals), .flags = GF_SUM},
    {WALK(resets), .flags = GF_SUM},
    {WALK(sightings), .flags = GF_SUM, .help = "of something coming, going or missing"},
    {WALK(max_live), .flags = GF_LARGEST, .help = "segments at once"},
    {WALK(duration), .unit = "s", .flags = GF_SUM},
    {WALK(last_main), .unit = "{length}", .help = "where the current main stands at the end"},
    {WALK(furthest), .unit = "m", .flags = GF_LARGEST, .help = "the largest coordinate of a seam"},
    {WALK(float32_corridors), .help = "straight on, before 32-bit positions can show seams"},
    {GF_FIELD(results, log_matches), .choices = gf_maybe_choices, .flags = GF_SPARSE},
    {GF_FIELD(results, log_rows_compared), .flags = GF_SPARSE},
    {GF_FIELD(results, first_difference_line), .flags = GF_SPARSE, .help = "of the spawn log"},
    {0},
};

/* All who follow the walk: the table, the plot and the spawn log. */
typedef struct {
    gf_report *report;
    const gf_corridor_layout *layout;
    const gf_corridor_warp_layout *warps; /* NULL unless it is that which is walked */
    gf_panel *plan;
    gf_series *mains, *turned_mains, *subs, *trail, *progress;
    int mains_drawn;
    double drawn_until; /* the time of the last spawn on the plan */
    gf_corridor_spawn_log *log;
    gf_error *error;
    bool log_failed;
} walk_listeners;

static void draw_event(walk_listeners *listeners, const gf_corridor_event *event)
{
    const gf_corridor_instance instance = event->instance;
    const bool is_main = gf_corridor_is_main(instance.place);
    if (event->event == GF_CORRIDOR_TOUCHED)
        gf_series_add(listeners->progress, event->t, gf_corridor_segment_number(instance.place));
    if (event->event != GF_CORRIDOR_SPAWNED || listeners->mains_drawn > MAINS_DRAWN)
        return;
    listeners->mains_drawn += is_main;
    listeners->drawn_until = event->t;
    gf_series *mains = instance.heading > 0 ? listeners->mains : listeners->turned_mains;
    draw_outline(is_main ? mains : listeners->subs,
                 &gf_corridor_segment_at(listeners->layout, instance.place)->outline,
                 gf_corridor_pose_of(listeners->layout, instance));
}

static bool on_event(void *context, const gf_corridor_event *event)
{
    walk_listeners *listeners = context;
    if (listeners->progress)
        draw_event(listeners, event);
    listeners->log_failed =
        listeners->log && !gf_corridor_spawn_log_expect(listeners->log, event, listeners->error);
    return !listeners->log_failed && gf_report_row(listeners->report, event);
}

static bool on_step(void *context, gf_vec2 position)
{
    const walk_listeners *listeners = context;
    gf_series_add(listeners->trail, position.x, position.y);
    return listeners->mains_drawn <= MAINS_DRAWN;
}

static void start_warp_plot(walk_listeners *listeners)
{
    listeners->plan = plan_panel(listeners->report, "The walk");
    draw_warp_floor(listeners->plan, listeners->warps);
    listeners->trail = gf_panel_series(listeners->plan, GF_THIN_LINE, GF_GREEN, "player");
}

static void start_plot(walk_listeners *listeners)
{
    gf_panel *plan = listeners->plan = plan_panel(listeners->report, "The start of the walk");
    listeners->mains = gf_panel_series(plan, GF_THIN_LINE, GF_BLACK, "main");
    listeners->turned_mains = gf_panel_series(plan, GF_THIN_LINE, GF_ORANGE, "turned main");
    listeners->subs = gf_panel_series(plan, GF_THIN_LINE, GF_BLUE, "sub");
    listeners->trail = gf_panel_series(plan, GF_LINE, GF_GREEN, "player");
    listeners->progress = gf_panel_series(
        gf_report_panel(listeners->report, "Whose trigger was touched", "time (s)", "main number"),
        GF_STEPS, GF_BLUE, NULL);
}

/* Those that fall within the part of the walk that is on the plan. */
static void draw_sightings(const walk_listeners *listeners, const gf_findings *findings)
{
    gf_series *lines = NULL;
    for (size_t i = 0; listeners->plan && i < gf_findings_size(findings); i++) {
        const gf_finding *one = gf_findings_at(findings, i);
        const gf_vec2 eye = {gf_corridor_figure_in(one, "eye_x"),
                             gf_corridor_figure_in(one, "eye_y")};
        if (isnan(eye.x) || (listeners->mains_drawn > MAINS_DRAWN &&
                             gf_corridor_figure_in(one, "t") > listeners->drawn_until))
            continue;
        if (!lines)
            lines = gf_panel_series(listeners->plan, GF_LINE_AND_POINTS, GF_RED, "something seen");
        draw_line(lines, eye,
                  (gf_vec2){gf_corridor_figure_in(one, "target_x"),
                            gf_corridor_figure_in(one, "target_y")});
    }
}

static bool take_walk(gf_call *call, walk_listeners *listeners, const gf_corridor_pool *pool,
                      gf_corridor_walk_result *result, gf_error *error)
{
    const settings *given = call->settings;
    const bool has_listener =
        gf_report_wants_rows(call->report) || listeners->log || listeners->trail;
    const gf_corridor_walk_config config = {.layout = listeners->layout,
                                            .player = &given->player,
                                            .logic = &given->logic,
                                            .rules = &given->rules,
                                            .pool = pool,
                                            .axes = given->axes,
                                            .origin = given->origin,
                                            .on_event = has_listener ? on_event : NULL,
                                            .on_step = listeners->trail ? on_step : NULL,
                                            .context = listeners,
                                            .warps = listeners->warps};
    const gf_source *trace = file_argument(call);
    if (trace && given->walker.script)
        return gf_fail(error, "a file and --script cannot both be walked; leave one out");
    return (trace ? gf_corridor_replay(&config, &given->walker, trace, given->common.input_format,
                                       &call->run, result, error)
                  : gf_corridor_walk(&config, &given->walker, &call->run, result, error)) &&
           !listeners->log_failed;
}

static bool open_log(gf_call *call, walk_listeners *listeners, gf_error *error)
{
    const settings *given = call->settings;
    if (!given->comparison.spawn_log)
        return true;
    if (listeners->warps)
        return gf_fail(error, "a warp layout spawns nothing; leave out --spawn-log");
    const gf_source source = gf_source_via(call->reading, given->comparison.spawn_log);
    listeners->log = gf_corridor_spawn_log_open(&source, &given->comparison, given->axes,
                                                call->run.findings, error);
    return listeners->log != NULL;
}

static bool finish_log(gf_corridor_spawn_log *log, results *out, gf_error *error)
{
    gf_corridor_spawn_log_outcome outcome;
    if (!gf_corridor_spawn_log_finish(log, &outcome, error))
        return false;
    out->log_matches = outcome.matches ? GF_YES : GF_NO;
    out->log_rows_compared = outcome.compared;
    out->first_difference_line = outcome.first_difference_line;
    return true;
}

static const char *outcome_of(const gf_corridor_walk_result *result)
{
    if (result->clean)
        return "the player could see nothing wrong";
    if (result->sightings == 0 && result->duration == 0)
        return "there was no movement to judge";
    return result->sightings > 0 ? "the player could catch the corridor out"
                                 : "the walk went wrong";
}

static void give_verdict(gf_report *report, const results *out, const char *lap)
{
    const int64_t corridors = out->result.corridors;
    const bool is_empty = out->log_rows_compared == 0 &&
                          out->first_difference_line == GF_NULL_INT64 && out->result.verdicts == 0;
    const char *comparison = out->log_matches == GF_YES ? " The game's spawn log agrees."
                             : is_empty ? " The game's spawn log has nothing to compare."
                                        : " The game's spawn log differs.";
    gf_report_verdict(report, "Over %" PRId64 " %s%s, %s.%s", corridors, lap, gf_plural(corridors),
                      outcome_of(&out->result), out->log_matches == GF_UNKNOWN ? "" : comparison);
}

static bool run_walk(gf_call *call, gf_error *error)
{
    const settings *given = call->settings;
    gf_corridor_level level;
    gf_corridor_pool *pool = NULL;
    walk_listeners listeners = {call->report, &level.streamed, .error = error};
    results out;
    gf_fields_clear(result_fields, &out);
    resolve_settings(call, *given);
    if (!load_level(call, NULL, &level, error))
        return false;
    if (level.style == GF_CORRIDOR_WARPED) {
        listeners.warps = &level.warped;
        start_warp_plot(&listeners);
    } else {
        start_plot(&listeners);
    }

    const bool ok = load_pool(call, NULL, &pool, error) && open_log(call, &listeners, error) &&
                    take_walk(call, &listeners, pool, &out.result, error) &&
                    (!listeners.log || finish_log(listeners.log, &out, error));
    if (ok) {
        draw_sightings(&listeners, call->run.findings);
        give_verdict(call->report, &out, listeners.warps ? "warp" : "corridor");
        gf_report_results(call->report, &out);
    }
    gf_corridor_spawn_log_close(listeners.log);
    free(pool);
    return ok;
}

const gf_command walk_command = {
    .name = "walk",
    .summary = "Replay a recorded, scripted or wandering player, event by event.",
    .description =
        "Walks a TRACE of positions (t, x, y, z in the engine's axes), a script of choices (a "
        "file, or --script), or else a seeded wanderer. Lists each trigger, verdict, spawn and "
        "removal, reports all that the player could have seen, and names the first difference "
        "from a game's --spawn-log. In a layout with warps, it follows a trace through them.",
    .example = "--script FFB --engine unity",
    .sections = GF_SECTION(MESH) | GF_SECTION(LAYOUT) | GF_SECTION(PLAYER) | GF_SECTION(LOGIC) |
                GF_SECTION(AXES) | GF_SECTION(WORLD) | GF_SECTION(WALKER) | GF_SECTION(COMPARISON) |
                GF_SECTION(RULES) | GF_SECTION(POOL),
    .essentials = "layout|engine|origin|spawn_log|script|corridors|load_time|player_speed|player_"
                  "radius|camera_distance|machine",
    .ignores = "trigger_repeats",
    .log = &gf_corridor_trace_log,
    .other_logs = {&gf_corridor_spawns_log, &gf_corridor_pool_log},
    .files = GF_EACH_FILE,
    .file_word = "TRACE",
    .file_optional = true,
    .results = result_fields,
    .columns = gf_corridor_event_fields,
    .run = run_walk,
    .saves = "the events, as a spawn log",
    .saves_rows = true,
    .plotted = "sightings",
    .tabulated = "clean|corridors|sightings|max_live|duration",
};
