/* The inspect command: what a log holds, and its device's faults. */
#include "gesture/read/open.h"
#include "gesture/run/sample_rate.h"
#include "logs.h"
#include "touch_plot.h"

#include <inttypes.h>

typedef struct {
    gf_gesture_log_facts facts;
    double sample_rate;
    gf_vec2 first;
} results;

#define FACT(name) GF_FIELD_AS(#name, results, facts.name)

static const gf_field result_fields[] = {
    {FACT(format)},
    {FACT(protocol), .flags = GF_SPARSE, .help = "of evdev: A, B or single-touch"},
    {FACT(device), .flags = GF_SPARSE},
    {FACT(contacts), .flags = GF_SUM, .help = "times that a finger landed"},
    {FACT(releases), .flags = GF_SUM, .help = "times that one lifted"},
    {FACT(max_fingers), .flags = GF_LARGEST, .help = "the most that were down at once"},
    {FACT(duration), .unit = "s", .flags = GF_SUM, .help = "from the first frame to the last"},
    {GF_FIELD(results, sample_rate), .unit = "Hz", .help = "from the median time between moves"},
    {FACT(frames), .flags = GF_SUM, .help = "of the device"},
    {FACT(events), .flags = GF_SUM, .help = "presses, moves and releases"},
    {GF_FIELD_AS("first_x", results, first.x), .help = "of the first press, in the log's units"},
    {GF_FIELD_AS("first_y", results, first.y)},
    {GF_FIELD_AS("units_per_dp", results, facts.scale.units_per_dp.x),
     .help = "the log's units in one dp"},
    {GF_FIELD_AS("scale_source", results, facts.scale.source),
     .choices = gf_gesture_scale_source_names, .help = "where that came from"},
    {FACT(fault_count), .flags = GF_SUM | GF_HIDE_ZERO, .help = "times that the device misbehaved"},
    {0},
};

typedef struct {
    gf_report *report;
    results results;
    touch_plot plot;
    gf_gesture_rate_meter rate;
    bool pressed;
} inspection;

static bool watch(void *context, const gf_gesture_log *log, const gf_gesture_event *event)
{
    inspection *seen = context;
    touch_plot_event(&seen->plot, seen->report, event, gf_gesture_log_to_dp(log, event->at));
    gf_gesture_rate_meter_add(&seen->rate, event);
    if (event->phase == GF_PHASE_DOWN && !seen->pressed) {
        seen->results.first = event->at;
        seen->pressed = true;
    }
    return true;
}

static void take_gesture(void *context, const gf_gesture *gesture)
{
    touch_plot_gesture(&((inspection *)context)->plot, gesture);
}

static void report_inspection(gf_call *call, inspection *seen)
{
    results *found = &seen->results;
    const gf_gesture_log_facts *facts = &found->facts;
    found->sample_rate = isnan(facts->duration) ? GF_NULL : gf_gesture_rate_meter_hz(&seen->rate);
    touch_plot_finish(&seen->plot);
    report_resolved(call, facts->scale.units_per_dp.x);
    gf_report_results(call->report, found);
    const gf_short_text faults = facts->fault_count == 0
                                     ? gf_format_short("no fault")
                                     : gf_format_short("%" PRId64 " fault%s", facts->fault_count,
                                                       gf_plural(facts->fault_count));
    gf_report_verdict(call->report,
                      "This %s log holds %" PRId64 " contact%s, at most %d at once. It shows %s.",
                      facts->format, facts->contacts, gf_plural(facts->contacts),
                      facts->max_fingers, faults.text);
}

static bool inspect(gf_call *call, gf_error *error)
{
    inspection seen = {.report = call->report, .results.first = GF_NOWHERE};
    if (!gf_gesture_rate_meter_init(&seen.rate, error))
        return false;
    const gf_gesture_config rules = gf_gesture_default_config();
    const gf_gesture_replay_plan plan = {
        &rules, {.gesture = take_gesture, .context = &seen}, watch, .faults_only = true};
    const gf_gesture_log_config config = log_config_of(call);
    gf_gesture_log *log =
        gf_gesture_log_open_untimed(call->files, &config, call->run.findings, error);
    const bool ok = log && gf_gesture_replay(log, &plan, &seen.results.facts, error);
    if (ok)
        report_inspection(call, &seen);
    gf_gesture_log_close(log);
    gf_gesture_rate_meter_free(&seen.rate);
    return ok;
}

const gf_command inspect_command = {
    .name = "inspect",
    .summary = "Say what a log holds, and how its device misbehaves.",
    .description = "Gives the log's format, contacts, duration, sample rate and scale. Each kind "
                   "of misbehaviour is a finding, with a count. This is the one command that reads "
                   "a log with no times as it is.",
    .example = "data/gesturereplay/examples/phone.txt",
    .sections = READING,
    .essentials = "screen|axes|device|phase_map|time_unit|" SCALE_ESSENTIALS,
    .files = GF_EACH_FILE,
    .file_word = "LOG",
    .log = &gf_gesture_log_type,
    .results = result_fields,
    .run = inspect,
    .plotted = "duration",
    .tabulated = "format|contacts|max_fingers|duration|sample_rate|fault_count",
};
