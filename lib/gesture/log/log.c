#include "gesture/log/log.h"
#include "core/common_findings.h"
#include "gesture/findings.h"

#include <inttypes.h>
#include <stdlib.h>

#define ASSUMED_RATE 60.0

void gf_gesture_log_close(gf_gesture_log *log)
{
    if (!log)
        return;
    if (log->state)
        log->reader->close(log->state);
    gf_timeline_close(&log->timeline);
    gf_text_close(log->text);
    free(log->queue.items);
    free(log);
}

bool gf_gesture_log_assume_time(gf_gesture_log *log, double frame, int64_t *time_ns,
                                gf_error *error)
{
    log->untimed = true;
    *time_ns = llrint(frame * 1e9 / gf_or_default(log->config.sample_rate, ASSUMED_RATE));
    return log->may_be_untimed || !isnan(log->config.sample_rate) ||
           gf_fail(error,
                   "%s: has no times; give sample_rate, the device's frames per second "
                   "(`sample_rate=60`), "
                   "or %s",
                   log->name,
                   log->evdev  ? "record with 'getevent -lt'"
                   : log->text ? "print a time before each event"
                               : "name their column with `time_column`");
}

static const char *hint_for_no_events(const gf_gesture_log *log)
{
    if (log->config.device)
        return " from that device; leave out `device` to see which it has";
    if (log->evdev)
        return "; record the touch screen while touching it. The output of 'getevent -lp' goes "
               "in `axes`";
    return "";
}

static bool check_events(const gf_gesture_log *log, gf_error *error)
{
    if (log->pressed)
        return true;
    if (log->stretch.passed)
        return gf_fail(error, "%s: no finger lands between `from` and `until`",
                       gf_source_label(&log->source));
    if (log->events == 0)
        return gf_fail(error, "%s: holds no touch events%s", log->name, hint_for_no_events(log));
    return gf_fail(error, "%s: holds no press; %s", gf_source_label(&log->source),
                   log->text ? "start recording before the first finger lands"
                             : "say which phase is one with `phase_map`, or check `phase_column`");
}

/* After a column reader's own account, which counts every row. */
static void enter_in_ledger(const gf_gesture_log *log)
{
    gf_ledger_entry *entry = gf_source_entry(&log->source);
    if (entry && log->text) {
        gf_source_describe(&log->source, log->format, log->events);
        entry->skipped_rows = log->skipped.count;
    } else if (entry && log->stretch.passed) {
        entry->rows = log->events;
    }
}

static gf_read finish_log(gf_gesture_log *log, gf_error *error)
{
    if (!gf_timeline_finish(log->stretch.timeline, error) || !check_events(log, error))
        return GF_READ_FAILED;
    log->ended = true;
    gf_gesture_scale_findings(&log->config, &log->surface, log->farthest, log->findings);
    if (log->untimed && !log->numbered)
        gf_findings_add(
            log->findings, GF_GESTURE_FINDING(NO_TIMES), NULL,
            "The log has no times, and a still finger sends no frames, so holds and pauses "
            "will seem shorter than they were.\nRecord with times%s.",
            log->evdev ? ": 'getevent -lt'" : "");
    log->reader->report_findings(log);
    enter_in_ledger(log);
    gf_gesture_faults_report(&log->faults, log->findings);
    return GF_READ_END;
}

static gf_row_fate next_event(gf_gesture_log *log, gf_gesture_event *event, gf_error *error)
{
    while (log->taken == log->queue.count) {
        log->taken = log->queue.count = 0;
        const gf_read read = log->reader->read(log, error);
        if (read == GF_READ_FAILED || (log->out_of_memory && !gf_fail_memory(error)))
            return GF_ROW_FAILED;
        if (read == GF_READ_END && log->queue.count == 0)
            return GF_ROWS_OVER;
    }
    *event = log->queue.items[log->taken++];
    return gf_gesture_stretch_take(log, event, error);
}

gf_read gf_gesture_log_next(gf_gesture_log *log, gf_gesture_event *event, gf_error *error)
{
    if (log->ended)
        return GF_READ_END;
    gf_row_fate fate;
    while ((fate = next_event(log, event, error)) == GF_ROW_PASSED) {
    }
    if (fate != GF_ROW_KEPT)
        return fate == GF_ROWS_OVER ? finish_log(log, error) : GF_READ_FAILED;

    if (event->at.x > log->farthest || event->at.y > log->farthest)
        log->farthest = fmax(event->at.x, event->at.y);
    event->time_assumed = log->untimed && !log->numbered;
    if (log->config.y_up || log->surface.y_up)
        event->at.y = 0 - event->at.y;
    if (log->surface_changed || log->events == 0)
        log->scale = gf_gesture_scale_of(&log->config, &log->surface);
    log->surface_changed = false;
    log->pressed |= event->phase == GF_PHASE_DOWN || event->phase == GF_PHASE_WHEEL;
    log->events += event->phase != GF_PHASE_TICK;
    return GF_READ_OK;
}

gf_vec2 gf_gesture_log_scale(const gf_gesture_log *log)
{
    return log->scale.units_per_dp;
}

gf_vec2 gf_gesture_log_to_dp(const gf_gesture_log *log, gf_vec2 at)
{
    return (gf_vec2){at.x / log->scale.units_per_dp.x, at.y / log->scale.units_per_dp.y};
}

/* ---- For the readers of JSON */

bool gf_gesture_read_member(const gf_json_stream *stream, const cJSON *object, const char *names,
                            double limit, double *number, gf_error *error)
{
    const gf_json *json = &stream->record;
    const cJSON *member = gf_json_member(object, names);
    return !member ||
           (gf_json_number(json, member, number, error) &&
            (fabs(*number) <= limit ||
             gf_json_fail(json, member, error, "%.60s is %g; it must be within %g of zero",
                          member->string, *number, limit)));
}

void gf_gesture_warn_if_cut(const gf_json_stream *stream, gf_findings *findings)
{
    if (stream->cut_at_line > 0)
        gf_findings_add(
            findings, GF_FINDING(CUT_SHORT), GF_EVIDENCE(GF_FIGURE("line", stream->cut_at_line)),
            "The log is cut short at line %" PRId64
            "; the whole events before that were used.\nCheck that all of it was saved.",
            stream->cut_at_line);
}
