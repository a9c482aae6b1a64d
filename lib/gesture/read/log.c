/* Opening a log of any format, and handing out its events. */
#include "gesture/read/log.h"
#include "core/common_findings.h"
#include "core/text/number.h"
#include "gesture/config.h"
#include "gesture/findings.h"
#include "gesture/read/dialects.h"
#include "gesture/read/touch_columns.h"

#include <inttypes.h>
#include <stdlib.h>

#define HEAD_BYTES ((size_t)256 << 10)
#define ASSUMED_RATE 60.0

static bool start_named(gf_gesture_log *log, gf_span head, gf_error *error)
{
    const gf_span name = gf_span_of(log->config.format);
    const gf_gesture_dialect *dialect = gf_gesture_dialect_named(name);
    if (dialect)
        return gf_gesture_start_evdev(log, dialect, error);
    if (gf_name_is(name, "motionevent|godot"))
        return gf_gesture_start_printed(log, gf_name_is(name, "godot") ? "godot" : "motionevent",
                                        head, error);
    if (gf_name_is(name, "flutter") ||
        (gf_name_is(name, "json|jsonl") && gf_gesture_looks_like_flutter(head)))
        return gf_gesture_start_flutter(log, error);
    if (gf_name_is(name, "browser|browser-json") ||
        (gf_name_is(name, "json|jsonl") && gf_gesture_looks_like_browser(head)))
        return gf_gesture_start_browser(log, error);
    if (gf_name_is(name, "json|jsonl|csv|tsv|table|keyed"))
        return gf_gesture_start_records(log, gf_name_is(name, "json|jsonl"), error);
    return gf_fail(
        error,
        "input_format cannot be '%.*s'; it takes one of json, jsonl, csv, tsv, keyed, "
        "browser, flutter, godot, motionevent, getevent, evemu, evtest, libinput, or auto",
        GF_QUOTE(name));
}

static bool start(gf_gesture_log *log, gf_error *error)
{
    gf_span head;
    if (!gf_text_peek(log->text, HEAD_BYTES, &head, error))
        return false;
    head.size = gf_min_size(head.size, HEAD_BYTES);
    if (head.size < HEAD_BYTES && gf_span_trim(head).size == 0)
        return gf_fail(error, "%s: is empty", log->name);
    if (log->config.format)
        return start_named(log, head, error);

    const bool json = gf_looks_like_json(head);
    const gf_gesture_dialect *dialect = gf_gesture_detect_dialect(head, json);
    if (dialect)
        return gf_gesture_start_evdev(log, dialect, error);
    const char *printer = json ? NULL : gf_gesture_printer_of(head);
    if (printer)
        return gf_gesture_start_printed(log, printer, head, error);
    if (json && gf_gesture_looks_like_flutter(head))
        return gf_gesture_start_flutter(log, error);
    return json && gf_gesture_looks_like_browser(head) ? gf_gesture_start_browser(log, error)
                                                       : gf_gesture_start_records(log, json, error);
}

/* What a program has not said, the user's options may. */
static gf_gesture_log_config with_options(gf_gesture_log_config config,
                                          const gf_read_options *options)
{
    config.sample_rate = gf_or_default(config.sample_rate, options->sample_rate);
    for (gf_gesture_clock unit = GF_TIME_S; unit <= GF_TIME_NS; unit++)
        if (config.time_unit == GF_TIME_AUTO && options->time_unit &&
            gf_seconds_per(gf_span_of(options->time_unit)) == gf_gesture_seconds_in(unit))
            config.time_unit = unit;
    return config;
}

/* A reader that has not taken the text over has no column reader to see to these. */
static bool choose_stretch(gf_gesture_log *log, gf_error *error)
{
    const gf_read_options *options = gf_source_options(&log->source);
    if (!log->text)
        return true;
    if (options->group_by)
        return gf_fail(error, "%s: is no table, so it has no column for `group_by`", log->name);
    if (options->time_unit && log->config.time_unit == GF_TIME_AUTO)
        return gf_fail(error, "%s: `time_unit` must be s, ms, us or ns for a log of this kind",
                       log->name);
    gf_timeline_open(&log->timeline, &log->source, &gf_gesture_log_type);
    log->stretch.timeline = &log->timeline;
    return true;
}

gf_gesture_log *gf_gesture_log_open_untimed(const gf_source *source,
                                            const gf_gesture_log_config *config,
                                            gf_findings *findings, gf_error *error)
{
    gf_gesture_log *log = gf_gesture_log_open(source, config, findings, error);
    if (log)
        log->may_be_untimed = true;
    return log;
}

gf_gesture_log *gf_gesture_log_open(const gf_source *source, const gf_gesture_log_config *config,
                                    gf_findings *findings, gf_error *error)
{
    const gf_gesture_log_config whole = with_options(*config, gf_source_options(source));
    if (!gf_gesture_log_config_check(&whole, error))
        return NULL;
    gf_gesture_log *log = calloc(1, sizeof *log);
    if (!log) {
        (void)gf_fail_memory(error);
        return NULL;
    }
    log->config = whole;
    log->source = *source;
    log->findings = findings;
    log->text = gf_text_open(source, error);
    if (log->text) {
        log->name = gf_text_place(log->text).name;
        if (start(log, error) && choose_stretch(log, error))
            return log;
    }
    gf_gesture_log_close(log);
    return NULL;
}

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
