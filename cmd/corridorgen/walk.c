#include "corridorgen.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MAINS_DRAWN = 12 };

typedef struct {
    gf_corridor_walked walked;
    gf_maybe log_matches;
    int64_t log_rows_compared, first_difference_line;
} results;

#define WALKED(name) GF_FIELD_AS(#name, results, walked.name)
static const gf_field result_fields[] = {
    {WALKED(clean), .flags = GF_SMALLEST,
     .help = "whether nothing wrong could be seen, and the machine held"},
    {WALKED(corridors), .flags = GF_SUM, .help = "new mains entered"},
    {WALKED(verdicts), .flags = GF_SUM},
    {WALKED(spawns), .flags = GF_SUM},
    {WALKED(removals), .flags = GF_SUM},
    {WALKED(resets), .flags = GF_SUM},
    {WALKED(sightings), .flags = GF_SUM, .help = "of something coming, going or missing"},
    {WALKED(max_live), .flags = GF_LARGEST, .help = "segments at once"},
    {WALKED(duration), .unit = "s", .flags = GF_SUM},
    {WALKED(last_main), .unit = "{length}", .help = "where the current main stands at the end"},
    {WALKED(furthest), .unit = "m", .flags = GF_LARGEST,
     .help = "the largest coordinate of a seam"},
    {WALKED(float32_corridors), .help = "straight on, before 32-bit positions can show seams"},
    {GF_FIELD(results, log_matches), .choices = gf_maybe_choices, .flags = GF_SPARSE},
    {GF_FIELD(results, log_rows_compared), .flags = GF_SPARSE},
    {GF_FIELD(results, first_difference_line), .flags = GF_SPARSE, .help = "of the spawn log"},
    {0},
};

/* All who follow the walk: the table, the plot and the spawn log. */
typedef struct {
    gf_report *report;
    const gf_corridor_layout *layout;
    gf_panel *plan;
    gf_series *mains, *turned_mains, *subs, *trail, *progress;
    int mains_drawn;
    double drawn_until; /* the time of the last spawn on the plan */
    gf_corridor_log *log;
    gf_error *error;
    bool log_failed;
} audience;

static void draw_event(audience *all, const gf_corridor_event *event)
{
    const gf_corridor_instance instance = event->instance;
    const bool is_main = gf_corridor_is_main(instance.place);
    if (event->event == GF_CORRIDOR_TOUCHED)
        gf_series_add(all->progress, event->t, gf_corridor_number(instance.place));
    if (event->event != GF_CORRIDOR_SPAWNED || all->mains_drawn > MAINS_DRAWN)
        return;
    all->mains_drawn += is_main;
    all->drawn_until = event->t;
    gf_series *mains = instance.heading > 0 ? all->mains : all->turned_mains;
    draw_outline(is_main ? mains : all->subs,
                 &gf_corridor_segment_at(all->layout, instance.place)->outline,
                 gf_corridor_pose_of(all->layout, instance));
}

static bool on_event(void *context, const gf_corridor_event *event)
{
    audience *all = context;
    if (all->trail)
        draw_event(all, event);
    all->log_failed = all->log && !gf_corridor_log_expect(all->log, event, all->error);
    return !all->log_failed && gf_report_row(all->report, event);
}

static bool on_step(void *context, gf_vec2 position)
{
    const audience *all = context;
    gf_series_add(all->trail, position.x, position.y);
    return all->mains_drawn <= MAINS_DRAWN;
}

static void start_plot(audience *all)
{
    gf_panel *plan = all->plan = plan_panel(all->report, "The start of the walk");
    all->mains = gf_panel_series(plan, GF_THIN_LINE, GF_BLACK, "main");
    all->turned_mains = gf_panel_series(plan, GF_THIN_LINE, GF_ORANGE, "turned main");
    all->subs = gf_panel_series(plan, GF_THIN_LINE, GF_BLUE, "sub");
    all->trail = gf_panel_series(plan, GF_LINE, GF_GREEN, "player");
    all->progress = gf_panel_series(
        gf_report_panel(all->report, "Whose trigger was touched", "time (s)", "main number"),
        GF_STEPS, GF_BLUE, NULL);
}

static double figure_in(const gf_finding *finding, const char *name)
{
    for (size_t i = 0; i < finding->evidence_count; i++)
        if (strcmp(finding->evidence[i].name, name) == 0)
            return finding->evidence[i].number;
    return GF_NULL;
}

/* Those that fall within the part of the walk that is on the plan. */
static void draw_sightings(const audience *all, const gf_findings *findings)
{
    gf_series *lines = NULL;
    for (size_t i = 0; all->plan && i < gf_findings_size(findings); i++) {
        const gf_finding *one = gf_findings_at(findings, i);
        const gf_vec2 eye = {figure_in(one, "eye_x"), figure_in(one, "eye_y")};
        if (isnan(eye.x) ||
            (all->mains_drawn > MAINS_DRAWN && figure_in(one, "t") > all->drawn_until))
            continue;
        if (!lines)
            lines = gf_panel_series(all->plan, GF_LINE_AND_POINTS, GF_RED, "something seen");
        draw_line(lines, eye, (gf_vec2){figure_in(one, "target_x"), figure_in(one, "target_y")});
    }
}

/* A walk shows only what one player met, and lays segments exactly at their portals. */
static bool warn_if_unsound(gf_call *call, const gf_corridor_layout *layout, gf_error *error)
{
    const settings *given = call->settings;
    const gf_corridor_logic logic = gf_corridor_default_logic();
    gf_corridor_proof proof;
    if (!gf_corridor_verify(layout, &given->player, &logic, &(gf_run){0}, &proof, error))
        return false;
    if (!proof.passed)
        gf_find(call->run.findings, GF_WARNING, "layout-unsound",
                GF_EVIDENCE(GF_FIGURE("errors", proof.errors)),
                "The layout fails verify, so another player may see what this one did not.\n"
                "Run verify with the same options.");
    return true;
}

static bool take_walk(gf_call *call, audience *all, const gf_corridor_pool *pool,
                      gf_corridor_walked *walked, gf_error *error)
{
    const settings *given = call->settings;
    const bool heard = gf_report_wants_rows(call->report) || all->log || all->trail;
    const gf_corridor_outing outing = {.layout = all->layout,
                                       .player = &given->player,
                                       .logic = &given->logic,
                                       .rules = &given->rules,
                                       .pool = pool,
                                       .axes = given->axes,
                                       .origin = given->origin,
                                       .on_event = heard ? on_event : NULL,
                                       .on_step = all->trail ? on_step : NULL,
                                       .context = all};
    const gf_source *trace = file_argument(call);
    if (trace && given->walker.script)
        return gf_fail(error, "a file and --script cannot both be walked; leave one out");
    return (trace ? gf_corridor_replay(&outing, &given->walker, trace, given->common.input_format,
                                       &call->run, walked, error)
                  : gf_corridor_walk(&outing, &given->walker, &call->run, walked, error)) &&
           !all->log_failed;
}

static bool open_log(gf_call *call, audience *all, gf_error *error)
{
    const settings *given = call->settings;
    const gf_source source = {given->comparison.spawn_log};
    if (source.name)
        all->log = gf_corridor_log_open(&source, &given->comparison, given->axes,
                                        call->run.findings, error);
    return all->log || !source.name;
}

static bool finish_log(gf_corridor_log *log, results *out, gf_error *error)
{
    gf_corridor_log_outcome outcome;
    if (!gf_corridor_log_finish(log, &outcome, error))
        return false;
    out->log_matches = outcome.matches ? GF_YES : GF_NO;
    out->log_rows_compared = outcome.compared;
    out->first_difference_line = outcome.first_difference_line;
    return true;
}

static const char *outcome_of(const gf_corridor_walked *walked)
{
    if (walked->clean)
        return "the player could see nothing wrong";
    return walked->sightings > 0 ? "the player could catch the corridor out"
                                 : "the walk went wrong";
}

static void give_verdict(gf_report *report, const results *out)
{
    const int64_t corridors = out->walked.corridors;
    const char *comparison = out->log_matches == GF_YES ? " The game's spawn log agrees."
                                                        : " The game's spawn log differs.";
    gf_report_verdict(report, "Over %" PRId64 " corridor%s, %s.%s", corridors, gf_plural(corridors),
                      outcome_of(&out->walked), out->log_matches == GF_UNKNOWN ? "" : comparison);
}

static bool run_walk(gf_call *call, gf_error *error)
{
    const settings *given = call->settings;
    gf_corridor_layout layout;
    gf_corridor_pool *pool = NULL;
    audience all = {call->report, &layout, .error = error};
    results out;
    gf_fields_clear(result_fields, &out);
    resolve_settings(call, *given);
    start_plot(&all);

    const bool ok = load_layout(call, NULL, &layout, error) &&
                    load_pool(call, NULL, &pool, error) && warn_if_unsound(call, &layout, error) &&
                    open_log(call, &all, error) &&
                    take_walk(call, &all, pool, &out.walked, error) &&
                    (!all.log || finish_log(all.log, &out, error));
    if (ok) {
        draw_sightings(&all, call->run.findings);
        give_verdict(call->report, &out);
        gf_report_results(call->report, &out);
    }
    gf_corridor_log_close(all.log);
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
        "from a game's --spawn-log.",
    .example = "--script FFB --engine unity",
    .sections = GF_SECTION(LAYOUT) | GF_SECTION(PLAYER) | GF_SECTION(LOGIC) | GF_SECTION(AXES) |
                GF_SECTION(WORLD) | GF_SECTION(WALKER) | GF_SECTION(COMPARISON) |
                GF_SECTION(RULES) | GF_SECTION(POOL),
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
