/* The run command: a log's gestures, or the events that a game would get. */
#include "gesture/recognize/explain.h"
#include "gesture/regions.h"
#include "logs.h"
#include "touch_plot.h"

#include <inttypes.h>

typedef struct {
    int64_t counts[GF_GESTURE_KINDS];
    int64_t gesture_count, contacts, near_miss_count, fault_count;
    double added_latency, units_per_dp;
} results;

#define COUNT(name, kind) \
    GF_FIELD_AS(name "_count", results, counts[kind]), .flags = GF_SUM | GF_HIDE_ZERO

static const gf_field result_fields[] = {
    {COUNT("tap", GF_GESTURE_TAP)},
    {COUNT("double_tap", GF_GESTURE_DOUBLE_TAP)},
    {COUNT("long_press", GF_GESTURE_LONG_PRESS)},
    {COUNT("swipe", GF_GESTURE_SWIPE), .help = "flicks included"},
    {COUNT("flick", GF_GESTURE_FLICK)},
    {COUNT("two_finger_tap", GF_GESTURE_TWO_FINGER_TAP)},
    {COUNT("two_finger_swipe", GF_GESTURE_TWO_FINGER_SWIPE)},
    {COUNT("pinch", GF_GESTURE_PINCH)},
    {COUNT("rotate", GF_GESTURE_ROTATE)},
    {COUNT("multi_finger_swipe", GF_GESTURE_MULTI_FINGER_SWIPE)},
    {COUNT("unrecognized", GF_GESTURE_UNRECOGNIZED), .help = "touches that made no gesture"},
    {GF_FIELD(results, gesture_count), .flags = GF_SUM | GF_QUIET,
     .help = "all but the unrecognized"},
    {GF_FIELD(results, contacts), .flags = GF_SUM | GF_QUIET, .help = "times that a finger landed"},
    {GF_FIELD(results, near_miss_count), .flags = GF_SUM | GF_HIDE_ZERO,
     .help = "decisions within 15 % of a threshold"},
    {GF_FIELD(results, fault_count), .flags = GF_SUM | GF_HIDE_ZERO,
     .help = "times that the device misbehaved"},
    {GF_FIELD(results, added_latency), .unit = "s", .flags = GF_LARGEST | GF_HIDE_ZERO,
     .help = "the longest that a tap was held back for a double tap"},
    {GF_FIELD(results, units_per_dp), .help = "the log's units in one dp"},
    {0},
};

typedef struct {
    const char *file;
    gf_gesture gesture;
    const char *region;
    double margin;
    const char *explanation;
} gesture_row;

#define COLUMN(name, member) GF_FIELD_AS(name, gesture_row, gesture.member)

/* clang-format off */
#define GESTURE_COLUMNS(detail) \
    {GF_FIELD(gesture_row, region), .help = "with --regions: where its finger landed"}, \
    {GF_FIELD(gesture_row, file), .flags = GF_QUIET}, \
    {COLUMN("t", t), .unit = "s", .help = "when it was decided, on the log's clock"}, \
    {COLUMN("start", start), .unit = "s", .help = "when its first finger landed"}, \
    {COLUMN("gesture", kind), .choices = gf_gesture_kind_names}, \
    {COLUMN("fingers", fingers), .flags = (detail)}, \
    {COLUMN("x", at.x), .unit = "dp", .flags = (detail), .help = "where the fingers' centre was then"}, \
    {COLUMN("y", at.y), .unit = "dp", .flags = (detail), .help = "downwards"}, \
    {COLUMN("dx", travel.x), .unit = "dp", .flags = GF_SPARSE | (detail), .help = "a swipe's travel"}, \
    {COLUMN("dy", travel.y), .unit = "dp", .flags = GF_SPARSE | (detail)}, \
    {COLUMN("direction", direction), .choices = gf_gesture_direction_names, .flags = GF_SPARSE | (detail)}, \
    {COLUMN("scale", scale), .flags = GF_SPARSE | (detail), .help = "of a pinch; above 1 is outwards"}, \
    {COLUMN("vx", velocity.x), .unit = "dp/s", .flags = GF_SPARSE | (detail), .help = "at release"}, \
    {COLUMN("vy", velocity.y), .unit = "dp/s", .flags = GF_SPARSE | (detail)}, \
    {COLUMN("angle_deg", angle_deg), .flags = GF_SPARSE | (detail), .help = "of a rotation, clockwise"}, \
    {COLUMN("reason", reason), .choices = gf_gesture_reason_names, .flags = GF_SPARSE, \
     .help = "why a touch was unrecognized"}
/* clang-format on */

static const gf_field gesture_columns[] = {GESTURE_COLUMNS(0), {0}};

/* As text, the sentence takes the place of the geometry. */
static const gf_field explained_columns[] = {
    GESTURE_COLUMNS(GF_QUIET),
    {COLUMN("threshold", decided_by.threshold), .flags = GF_QUIET,
     .help = "with --explain: the one that decided"},
    {COLUMN("measured", decided_by.measured), .flags = GF_QUIET, .help = "in the threshold's unit"},
    {COLUMN("limit", decided_by.limit), .flags = GF_QUIET},
    {GF_FIELD(gesture_row, margin), .flags = GF_QUIET, .help = "measured minus limit"},
    {GF_FIELD(gesture_row, explanation)},
    {0},
};

typedef struct {
    const char *file;
    gf_gesture_dispatch event;
    const char *region;
} dispatch_row;

#define EVENT(name, member) GF_FIELD_AS(name, dispatch_row, event.member)

static const gf_field dispatch_columns[] = {
    {GF_FIELD(dispatch_row, region)},
    {GF_FIELD(dispatch_row, file), .flags = GF_QUIET},
    {EVENT("t", t), .unit = "s"},
    {EVENT("frame", frame)},
    {EVENT("event", name)},
    {EVENT("fingers", fingers)},
    {EVENT("id", id), .flags = GF_SPARSE},
    {EVENT("x", at.x), .unit = "dp"},
    {EVENT("y", at.y), .unit = "dp"},
    {EVENT("dx", step.x), .unit = "dp", .flags = GF_SPARSE},
    {EVENT("dy", step.y), .unit = "dp", .flags = GF_SPARSE},
    {EVENT("total_dx", total.x), .unit = "dp", .flags = GF_SPARSE},
    {EVENT("total_dy", total.y), .unit = "dp", .flags = GF_SPARSE},
    {EVENT("scale", scale), .flags = GF_SPARSE},
    {EVENT("vx", velocity.x), .unit = "dp/s", .flags = GF_SPARSE},
    {EVENT("vy", velocity.y), .unit = "dp/s", .flags = GF_SPARSE},
    {0},
};

static const gf_field *columns_for(const void *given)
{
    const view_settings *view = &((const settings *)given)->view;
    const gf_field *columns = view->dispatch  ? dispatch_columns
                              : view->explain ? explained_columns
                                              : gesture_columns;
    return ((const settings *)given)->rules.regions ? columns : columns + 1;
}

typedef struct {
    const settings *given;
    gf_report *report;
    results results;
    touch_plot plot;
    gf_gesture_regions regions;
    bool closed; /* the output has gone away */
} replay;

static bool watch(void *context, const gf_gesture_log *log, const gf_gesture_event *event)
{
    replay *run = context;
    if (run->plot.paths || !run->plot.begun)
        touch_plot_event(&run->plot, run->report, event, gf_gesture_log_to_dp(log, event->at));
    return !run->closed;
}

static const char *region_name(const replay *run, int region)
{
    return region > 0 ? run->regions.items[region - 1].name : NULL;
}

static void take_gesture(void *context, const gf_gesture *gesture)
{
    replay *run = context;
    run->results.counts[gesture->kind]++;
    run->results.gesture_count += gesture->kind != GF_GESTURE_UNRECOGNIZED;
    if (gesture->kind == GF_GESTURE_TAP)
        run->results.added_latency =
            fmax(run->results.added_latency, round((gesture->t - gesture->end) * 1e6) / 1e6);
    touch_plot_gesture(&run->plot, gesture);
    if (run->given->view.dispatch)
        return;

    const gf_short_text why =
        run->given->view.explain ? gf_gesture_explain(gesture) : (gf_short_text){0};
    const gesture_row row = {run->given->common.file, *gesture, region_name(run, gesture->region),
                             gf_gesture_margin(gesture->decided_by), why.text};
    run->closed |= !gf_report_row(run->report, &row);
}

static void take_dispatch(void *context, const gf_gesture_dispatch *event)
{
    replay *run = context;
    run->closed |= !gf_report_row(run->report, &(dispatch_row){run->given->common.file, *event,
                                                               region_name(run, event->region)});
}

static void give_verdict(const replay *run)
{
    const results *found = &run->results;
    const int64_t lost = found->counts[GF_GESTURE_UNRECOGNIZED];
    gf_buffer text = {0};
    for (int kind = 0; kind < GF_GESTURE_UNRECOGNIZED; kind++)
        if (found->counts[kind] > 0)
            gf_buffer_printf(&text, "%s%" PRId64 " %s", text.size ? ", " : "Recognised ",
                             found->counts[kind], gf_gesture_kind_names[kind]);
    gf_buffer_add(&text, text.size ? "." : "Recognised no gesture.");
    if (lost > 0)
        gf_buffer_printf(&text, " %" PRId64 " touch%s made none%s.", lost, lost == 1 ? "" : "es",
                         run->given->view.explain ? "" : "; --explain says why");
    gf_report_verdict(run->report, "%s", gf_buffer_text(&text));
    gf_buffer_free(&text);
}

static bool run_log(gf_call *call, gf_error *error)
{
    const settings *given = call->settings;
    if (given->view.dispatch && given->view.explain)
        return gf_fail(error, "dispatch and explain ask for different tables; give only one");
    replay run = {.given = given, .report = call->report};
    if (!gf_gesture_parse_regions(given->rules.regions, &run.regions, error))
        return false;
    const bool dispatching = given->view.dispatch && gf_report_wants_rows(call->report);
    const gf_gesture_replay_plan plan = {
        &given->rules, {take_gesture, dispatching ? take_dispatch : NULL, &run}, watch};
    const gf_gesture_log_config config = log_config_of(call);
    gf_gesture_log_facts facts;
    gf_gesture_log *log = gf_gesture_log_open(call->files, &config, call->run.findings, error);
    const bool ok = log && gf_gesture_replay(log, &plan, &facts, error);
    gf_gesture_log_close(log);
    if (!ok)
        return false;

    run.results.contacts = facts.contacts;
    run.results.fault_count = facts.fault_count;
    run.results.near_miss_count =
        gf_findings_count(call->run.findings, GF_GESTURE_FINDING(NEAR_MISS).code);
    run.results.units_per_dp = facts.scale.units_per_dp.x;
    touch_plot_finish(&run.plot);
    report_resolved(call, run.results.units_per_dp);
    gf_report_results(call->report, &run.results);
    give_verdict(&run);
    return true;
}

const gf_command run_command = {
    .name = "run",
    .summary = "List the gestures in touch logs.",
    .description = "Replays each log on its own clock and gives a row for every gesture. A touch "
                   "that makes none gets an unrecognized row with the reason. Logs may be JSON, "
                   "CSV, browser, Flutter, Android or Godot events, getevent, evemu, evtest or "
                   "libinput record.",
    .example = "data/gesturereplay/examples/session.jsonl --explain",
    .sections = GF_SECTION(VIEW) | RECOGNIZING | READING,
    .essentials = "explain|tap_time|tap_slop|long_press_time|flick_speed|independent_"
                  "fingers|regions|swipe_at|" SCALE_ESSENTIALS,
    .files = GF_EACH_FILE,
    .file_word = "LOG",
    .log = &gf_gesture_log_type,
    .results = result_fields,
    .columns = explained_columns,
    .columns_for = columns_for,
    .run = run_log,
    .saves = "the rows, which score takes as labels once they are corrected",
    .saves_rows = true,
    .plotted = "tap_count|long_press_count|swipe_count|unrecognized_count",
    .tabulated = "tap_count|double_tap_count|long_press_count|swipe_count|flick_count|pinch_count|"
                 "unrecognized_count",
};
