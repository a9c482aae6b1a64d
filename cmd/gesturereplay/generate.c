/* The generate command: a labelled synthetic log. */
#include "gesture/units.h"
#include "logs.h"
#include "touch_plot.h"

#include <inttypes.h>

typedef struct {
    int64_t events, label_count, fault_count;
    double duration;
} results;

static const gf_field result_fields[] = {
    {GF_FIELD(results, events), .help = "records written"},
    {GF_FIELD(results, label_count), .help = "a flick has two, and a double tap three"},
    {GF_FIELD(results, fault_count), .help = "faults put in"},
    {GF_FIELD(results, duration), .unit = "s"},
    {0},
};

typedef struct {
    gf_report *report;
    FILE *labels;
    results results;
    touch_plot plot;
} generation;

static void take_label(generation *work, const gf_gesture_event *event, gf_gesture_kind kind)
{
    const double t = gf_gesture_seconds(event->time_ns);
    work->results.label_count++;
    touch_plot_gesture(&work->plot,
                       &(gf_gesture){kind, .start = t, .t = t, .end = t, .at = event->at});
    if (work->labels)
        fprintf(work->labels, "%s,%s\n", gf_format_exact(t).text, gf_gesture_kind_names[kind]);
}

static bool take_event(void *context, const gf_gesture_event *event)
{
    generation *work = context;
    work->results.events++;
    work->results.duration = gf_gesture_seconds(event->time_ns);
    touch_plot_event(&work->plot, work->report, event, event->at);
    for (gf_gesture_kind kind = 0; event->labels >> kind; kind++)
        if (event->labels >> kind & 1)
            take_label(work, event, kind);
    return report_event(work->report, event, GF_NOWHERE);
}

static bool generate(gf_call *call, gf_error *error)
{
    settings resolved = *(const settings *)call->settings;
    resolved.common.read.sample_rate =
        gf_or_default(resolved.common.read.sample_rate, GF_GENERATED_RATE);
    gf_call_resolved(call, &resolved);

    generation work = {.report = call->report};
    if (resolved.view.save_labels) {
        if (!gf_report_wants_rows(call->report))
            return gf_fail(error, "save_labels needs a single run, without --vary");
        if (!(work.labels = gf_call_save(call, resolved.view.save_labels, error)))
            return false;
        fputs("t,gesture\n", work.labels);
    }
    const gf_gesture_generator generator = {resolved.generate,
                                            resolved.common.read.sample_rate,
                                            resolved.rules.double_tap,
                                            call->run.seed,
                                            take_event,
                                            &work};
    if (!gf_gesture_generate(&generator, &work.results.fault_count, error))
        return false;
    touch_plot_finish(&work.plot);
    gf_report_results(call->report, &work.results);
    gf_report_verdict(call->report, "Generated %" PRId64 " gesture%s in %" PRId64 " events.",
                      resolved.generate.count, gf_plural(resolved.generate.count),
                      work.results.events);
    return true;
}

/* Declared for its sample_rate, which every command shares. */
static const gf_column_spec made_columns[] = {{"time", "times", GF_TIME}, {0}};
static const gf_log_type made_log = {made_columns};

const gf_command generate_command = {
    .name = "generate",
    .summary = "Make a labelled synthetic log.",
    .description = "Plays random gestures on a noisy, faulty device, and writes them as JSON "
                   "Lines. Each press carries the label of what was meant, so score and tune take "
                   "the log as it is; --save-labels also writes the labels as a table. The device "
                   "reports at --sample-rate, by default 60.",
    .example = "--count 5 --seed 3",
    .sections = GF_SECTION(GENERATING) | GF_SECTION(LABEL_OUTPUT) | GF_SECTION(DOUBLE_TAPS),
    .other_logs = {&made_log},
    .ignores = "time_column|time_unit|from|until|run|separator|header_line|group_by|double_tap_"
               "time|double_tap_distance",
    .essentials = "count|gestures|seed|sloppiness|jitter|fault_rate|sample_rate|save_labels",
    .results = result_fields,
    .columns = event_columns,
    .run = generate,
    .saves = "the log",
    .saves_rows = true,
    .default_format = GF_FORMAT_JSONL,
    .plotted = "events",
};
