#include "gesture/read/open.h"
#include "core/text/number.h"
#include "gesture/config.h"
#include "gesture/evdev/dialects.h"
#include "gesture/read/touch_columns.h"

#include <stdlib.h>

#define HEAD_BYTES ((size_t)256 << 10)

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
