/* Opening a log of any format, and handing out its events. */
#include "gesture/read/log.h"
#include "gesture/config.h"
#include "gesture/findings.h"
#include "gesture/read/dialects.h"
#include "input/json/json.h"

#include <stdlib.h>

#define HEAD_BYTES ((size_t)256 << 10)
#define ASSUMED_RATE 60.0

static bool start_named(gf_gesture_log *log, gf_span head, gf_error *error)
{
    const gf_span name = gf_span_of(log->config.format);
    const gf_gesture_dialect *dialect = gf_gesture_dialect_named(name);
    if (dialect)
        return gf_gesture_start_evdev(log, dialect, error);
    if (gf_name_is(name, "browser|browser-json") ||
        (gf_name_is(name, "json|jsonl") && gf_gesture_looks_like_browser(head)))
        return gf_gesture_start_browser(log, error);
    if (gf_name_is(name, "json|jsonl|csv|tsv|table|keyed"))
        return gf_gesture_start_records(log, head, gf_name_is(name, "json|jsonl"), error);
    return gf_fail(error,
                   "input_format cannot be '%.*s'; it takes one of json, jsonl, csv, tsv, keyed, "
                   "browser, getevent, evemu, evtest, libinput, or auto",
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
    return json && gf_gesture_looks_like_browser(head)
               ? gf_gesture_start_browser(log, error)
               : gf_gesture_start_records(log, head, json, error);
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
    if (!gf_gesture_log_config_check(config, error))
        return NULL;
    gf_gesture_log *log = calloc(1, sizeof *log);
    if (!log) {
        (void)gf_fail_memory(error);
        return NULL;
    }
    log->config = *config;
    log->findings = findings;
    log->text = gf_text_open(source, error);
    if (log->text) {
        log->name = gf_text_place(log->text).name;
        if (start(log, error))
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
                   "(--sample-rate 60), or %s",
                   log->name,
                   log->evdev ? "record with 'getevent -lt'"
                              : "name their column with --time-column");
}

static const char *hint_for_no_events(const gf_gesture_log *log)
{
    if (log->config.device)
        return " from that device; leave out --device to see which it has";
    if (log->evdev)
        return "; record the touch screen while touching it. The output of 'getevent -lp' goes "
               "after --axes";
    return "";
}

static gf_read finish_log(gf_gesture_log *log, gf_error *error)
{
    if (log->events == 0) {
        (void)gf_fail(error, "%s: holds no touch events%s", log->name, hint_for_no_events(log));
        return GF_READ_FAILED;
    }
    log->ended = true;
    gf_gesture_scale_findings(log->scale, log->evdev, log->findings);
    gf_gesture_check_extent(&log->config, &log->surface, log->farthest, log->findings);
    if (log->untimed && !log->numbered)
        gf_findings_add(
            log->findings, GF_GESTURE_FINDING(NO_TIMES), NULL,
            "The log has no times, and a still finger sends no frames, so holds and pauses "
            "will seem shorter than they were.\nRecord with times: 'getevent -lt'.");
    log->reader->report_findings(log);
    gf_gesture_faults_report(&log->faults, log->findings);
    return GF_READ_END;
}

gf_read gf_gesture_log_next(gf_gesture_log *log, gf_gesture_event *event, gf_error *error)
{
    while (log->taken == log->queue.count) {
        if (log->ended)
            return GF_READ_END;
        log->taken = log->queue.count = 0;
        const gf_read read = log->reader->read(log, error);
        if (log->out_of_memory) {
            (void)gf_fail_memory(error);
            return GF_READ_FAILED;
        }
        if (read != GF_READ_OK)
            return read == GF_READ_END ? finish_log(log, error) : read;
    }
    *event = log->queue.items[log->taken++];
    if (event->at.x > log->farthest || event->at.y > log->farthest)
        log->farthest = fmax(event->at.x, event->at.y);
    event->time_assumed = log->untimed && !log->numbered;
    if (log->config.y_up)
        event->at.y = 0 - event->at.y;
    if (log->events == 0)
        log->scale = gf_gesture_scale_of(&log->config, &log->surface);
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
