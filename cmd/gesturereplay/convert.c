/* The convert command: any log, as JSON Lines. */
#include "gesture/units.h"
#include "logs.h"
#include "touch_plot.h"

#include <inttypes.h>

static const gf_field result_fields[] = {
    {GF_FIELD(gf_gesture_log_facts, format), .help = "of the log that was read"},
    {GF_FIELD(gf_gesture_log_facts, events), .help = "records written"},
    {GF_FIELD(gf_gesture_log_facts, contacts), .help = "times that a finger landed"},
    {0},
};

typedef struct {
    gf_report *report;
    touch_plot plot;
    gf_vec2 stated; /* the scale that a reader of the rows so far would use */
} conversion;

static bool watch(void *context, const gf_gesture_log *log, const gf_gesture_event *event)
{
    conversion *work = context;
    if (event->phase == GF_PHASE_TICK)
        return true;
    touch_plot_event(&work->plot, work->report, event, gf_gesture_log_to_dp(log, event->at));
    const gf_vec2 scale = gf_gesture_log_scale(log);
    const bool states_scale = scale.x != work->stated.x || scale.y != work->stated.y;
    work->stated = scale;
    return report_event(work->report, event, states_scale ? scale : GF_NOWHERE);
}

static bool convert(gf_call *call, gf_error *error)
{
    conversion work = {call->report, .stated = {1, 1}};
    if (gf_source_reading(call->files)->part.run > 1) /* it follows the rows of another */
        work.stated = GF_NOWHERE;
    const gf_gesture_config rules = gf_gesture_default_config();
    const gf_gesture_replay_plan plan = {&rules, {.context = &work}, watch, .faults_only = true};
    const gf_gesture_log_config config = log_config_of(call);
    gf_gesture_log_facts facts;
    gf_gesture_log *log = gf_gesture_log_open(call->files, &config, call->run.findings, error);
    const bool ok = log && gf_gesture_replay(log, &plan, &facts, error);
    if (ok) {
        touch_plot_finish(&work.plot);
        report_resolved(call, facts.scale.units_per_dp.x);
        gf_report_results(call->report, &facts);
        gf_report_verdict(call->report, "Converted %" PRId64 " event%s.", facts.events,
                          gf_plural(facts.events));
    }
    gf_gesture_log_close(log);
    return ok;
}

const gf_command convert_command = {
    .name = "convert",
    .summary = "Write any log as JSON Lines.",
    .description = "Gives one record for each press, move and release, in the log's own units and "
                   "on its own clock; the first record carries the scale. Late moves and releases "
                   "at (0,0) are kept, so that the result can test a game's own controller.",
    .example = "data/gesturereplay/examples/phone.txt",
    .sections = READING,
    .essentials = "screen|axes|device|phase_map|time_unit|sample_rate|run|" SCALE_ESSENTIALS,
    .files = GF_ONE_FILE,
    .file_word = "LOG",
    .log = &gf_gesture_log_type,
    .results = result_fields,
    .columns = event_columns,
    .run = convert,
    .saves = "the converted log",
    .saves_rows = true,
    .default_format = GF_FORMAT_JSONL,
};
