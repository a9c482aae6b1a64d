/* Touch, Pointer, Mouse and Wheel Events, as a page serialises them. Times are milliseconds, and
 * CSS pixels are dp. */
#include "gesture/findings.h"
#include "gesture/log/phases.h"
#include "gesture/log/time_unit.h"
#include "gesture/read/open.h"

#include <inttypes.h>
#include <stdlib.h>

#define TYPE_KEYS "type|event_type|event"

typedef struct {
    gf_json_stream stream;
    gf_gesture_event_family family;
    gf_gesture_time_steps steps;
    bool pressed[GF_BUTTON_RIGHT + 1];
    int64_t down[GF_GESTURE_MAX_FINGERS]; /* for a log that lists touches, not changedTouches */
    int down_count;
} browser_reader;

bool gf_gesture_looks_like_browser(gf_span head)
{
    return (gf_span_contains(head, "\"touch") || gf_span_contains(head, "\"pointer") ||
            gf_span_contains(head, "\"mouse") || gf_span_contains(head, "\"wheel")) &&
           !gf_span_contains(head, "\"phase\"") &&
           (gf_span_contains(head, "ouches\"") || gf_span_contains(head, "\"clientX\"") ||
            gf_span_contains(head, "\"pageX\"") || gf_span_contains(head, "\"timeStamp\""));
}

/* A point with no identifier is known by its `place` in its list. */
static bool read_point(const browser_reader *reader, const cJSON *point, int place,
                       gf_gesture_event *event, gf_error *error)
{
    /* pageX shifts as the page scrolls under a finger, so clientX is preferred. */
    const bool client = gf_json_member(point, "client_x") != NULL;
    double id = place;
    event->at = GF_NOWHERE;
    const bool ok = gf_gesture_read_member(&reader->stream, point, "identifier|pointer_id|id", 9e18,
                                           &id, error) &&
                    gf_gesture_read_member(&reader->stream, point,
                                           client ? "client_x" : "page_x|x|screen_x|offset_x",
                                           GF_GESTURE_MAX_COORDINATE, &event->at.x, error) &&
                    gf_gesture_read_member(&reader->stream, point,
                                           client ? "client_y" : "page_y|y|screen_y|offset_y",
                                           GF_GESTURE_MAX_COORDINATE, &event->at.y, error);
    event->id = ok ? (int64_t)id : 0;
    return ok;
}

static bool read_time(gf_gesture_log *log, const cJSON *record, gf_gesture_event *event,
                      gf_error *error)
{
    browser_reader *reader = log->state;
    const gf_gesture_clock time_unit =
        log->config.time_unit == GF_TIME_AUTO ? GF_TIME_MS : log->config.time_unit;
    double time = GF_NULL;
    if (!gf_gesture_read_member(&reader->stream, record, "time_stamp|time|t|ts", INFINITY, &time,
                                error))
        return false;
    if (isnan(time) && log->frames > 0 && !log->untimed)
        return gf_json_fail(&reader->stream.record, record, error, "the event has no timeStamp");
    if (isnan(time))
        return gf_gesture_log_assume_time(log, (double)log->frames, &event->time_ns, error);
    gf_gesture_time_steps_add(&reader->steps, time, event->phase);
    if (gf_gesture_time_to_ns(time_unit, time, &event->time_ns, error))
        return true;
    gf_error_locate(error, reader->stream.record.start);
    return false;
}

/* A TouchList that went through JSON.stringify is an object with numbered keys and a length. */
static bool read_changed(gf_gesture_log *log, const cJSON *list, gf_gesture_event event,
                         gf_error *error)
{
    int count = 0;
    for (const cJSON *touch = list->child; touch; touch = touch->next) {
        if (!cJSON_IsObject(touch))
            continue;
        if (!read_point(log->state, touch, count++, &event, error))
            return false;
        gf_gesture_log_push(log, &event);
    }
    return true;
}

static bool has_id(const int64_t *ids, int count, int64_t id)
{
    for (int i = 0; i < count; i++)
        if (ids[i] == id)
            return true;
    return false;
}

/* `touches` holds the fingers that are down afterwards; the changes follow from the last list. */
static bool read_remaining(gf_gesture_log *log, const cJSON *list, gf_gesture_event event,
                           gf_error *error)
{
    browser_reader *reader = log->state;
    const gf_gesture_phase phase = event.phase;
    int64_t down[GF_GESTURE_MAX_FINGERS];
    int count = 0;
    for (const cJSON *touch = list->child; touch; touch = touch->next) {
        if (!cJSON_IsObject(touch))
            continue;
        if (!read_point(reader, touch, count, &event, error))
            return false;
        if (count == GF_GESTURE_MAX_FINGERS)
            return gf_json_fail(&reader->stream.record, touch, error,
                                "more than ten fingers are listed; log changedTouches instead");
        down[count++] = event.id;
        event.phase = phase == GF_PHASE_DOWN && !has_id(reader->down, reader->down_count, event.id)
                          ? GF_PHASE_DOWN
                          : GF_PHASE_MOVE;
        if (event.phase == phase)
            gf_gesture_log_push(log, &event);
    }
    event.phase = phase == GF_PHASE_CANCEL ? GF_PHASE_CANCEL : GF_PHASE_UP;
    event.at = GF_NOWHERE;
    for (int i = 0; i < reader->down_count; i++) {
        event.id = reader->down[i];
        if (!has_id(down, count, event.id))
            gf_gesture_log_push(log, &event);
    }
    memcpy(reader->down, down, (size_t)count * sizeof *down);
    reader->down_count = count;
    return true;
}

/* A second button arrives in Pointer Events as a move, with a change in the `buttons` mask. */
static bool read_mouse(gf_gesture_log *log, const cJSON *record, gf_gesture_event event,
                       gf_error *error)
{
    browser_reader *reader = log->state;
    const gf_gesture_phase phase = event.phase;
    double changed = 0, mask = GF_NULL;
    if (!gf_gesture_read_member(&reader->stream, record, "button", 255, &changed, error) ||
        !gf_gesture_read_member(&reader->stream, record, "buttons", 255, &mask, error))
        return false;
    const size_t queued = log->queue.count;
    for (event.button = GF_BUTTON_LEFT; event.button <= GF_BUTTON_RIGHT; event.button++) {
        bool *pressed = &reader->pressed[event.button], now = *pressed;
        if (phase == GF_PHASE_CANCEL)
            now = false;
        else if (phase != GF_PHASE_MOVE && changed == (event.button == GF_BUTTON_LEFT ? 0 : 2))
            now = phase == GF_PHASE_DOWN;
        else if (!isnan(mask))
            now = ((int)mask & (int)event.button) != 0;
        event.phase = now                        ? GF_PHASE_DOWN
                      : phase == GF_PHASE_CANCEL ? GF_PHASE_CANCEL
                                                 : GF_PHASE_UP;
        if (now != *pressed)
            gf_gesture_log_push(log, &event);
        *pressed = now;
    }
    event.button = reader->pressed[GF_BUTTON_LEFT] ? GF_BUTTON_LEFT : GF_BUTTON_RIGHT;
    event.phase = reader->pressed[event.button] ? GF_PHASE_MOVE : GF_PHASE_TICK;
    if (log->queue.count == queued)
        gf_gesture_log_push(log, &event);
    return true;
}

static bool read_events(gf_gesture_log *log, const cJSON *record, gf_gesture_event_family family,
                        gf_gesture_event event, gf_error *error)
{
    const browser_reader *reader = log->state;
    const cJSON *list = gf_json_member(record, "changed_touches");
    if (list)
        return read_changed(log, list, event, error);
    if ((list = gf_json_member(record, "touches|target_touches")))
        return read_remaining(log, list, event, error);
    if (!read_point(reader, record, 0, &event, error))
        return false;

    const char *pointer = cJSON_GetStringValue(gf_json_member(record, "pointer_type"));
    double buttons = 1;
    if (event.phase == GF_PHASE_WHEEL) {
        if (!gf_gesture_read_member(&reader->stream, record, "delta_y|delta",
                                    GF_GESTURE_MAX_COORDINATE, &event.delta, error))
            return false;
        event.delta = 0 - event.delta; /* scrolling up zooms in */
    } else if (family == GF_FAMILY_MOUSE || (pointer && strcmp(pointer, "mouse") == 0)) {
        return read_mouse(log, record, event, error);
    } else if (pointer && strcmp(pointer, "pen") == 0 &&
               !gf_gesture_read_member(&reader->stream, record, "buttons", 255, &buttons, error)) {
        return false;
    }
    if (event.phase == GF_PHASE_MOVE && buttons == 0) /* a pen that hovers */
        event.phase = GF_PHASE_TICK;
    gf_gesture_log_push(log, &event);
    return true;
}

/* A page's "scroll" and "drag" are the effects of input, not input. */
static bool is_wanted(browser_reader *reader, const char *name, gf_gesture_event_type *type)
{
    return name && gf_gesture_parse_type(gf_span_of(name), type) && type->phase != GF_PHASE_TICK &&
           !gf_name_is(gf_span_of(name), "scroll|drag") &&
           !gf_gesture_is_duplicate_event(*type, &reader->family);
}

static gf_read read_record(gf_gesture_log *log, gf_error *error)
{
    browser_reader *reader = log->state;
    const gf_read read = gf_json_stream_next(&reader->stream, error);
    if (read != GF_READ_OK)
        return read;
    const cJSON *record = reader->stream.record.root;
    gf_gesture_event_type type;
    if (!is_wanted(reader, cJSON_GetStringValue(gf_json_member(record, TYPE_KEYS)), &type)) {
        gf_gesture_tally_line(&log->skipped, reader->stream.record.start.line);
        return GF_READ_OK;
    }
    gf_gesture_event event = {.phase = type.phase};
    if (!read_time(log, record, &event, error))
        return GF_READ_FAILED;
    gf_gesture_log_reach(log, event.time_ns);
    return read_events(log, record, type.family, event, error) ? GF_READ_OK : GF_READ_FAILED;
}

static void report_findings(gf_gesture_log *log)
{
    browser_reader *reader = log->state;
    if (log->config.time_unit == GF_TIME_AUTO)
        gf_gesture_check_time_unit(&reader->steps, GF_TIME_MS, log->findings);
    if (log->skipped.count > 0)
        gf_findings_add(
            log->findings, GF_GESTURE_FINDING(SKIPPED_EVENTS),
            GF_EVIDENCE(GF_FIGURE("count", log->skipped.count),
                        GF_FIGURE("first_line", log->skipped.first_line)),
            "Skipped %" PRId64 " of the events, the first at line %" PRId64
            ": they are not input, or repeat it in another form.\nLog only one of Touch, "
            "Pointer and Mouse Events.",
            log->skipped.count, log->skipped.first_line);
    gf_gesture_warn_if_cut(&reader->stream, log->findings);
}

static void close_reader(void *state)
{
    gf_json_stream_close(&((browser_reader *)state)->stream);
    free(state);
}

bool gf_gesture_start_browser(gf_gesture_log *log, gf_error *error)
{
    static const gf_gesture_log_reader methods = {read_record, report_findings, close_reader};
    browser_reader *reader = calloc(1, sizeof *reader);
    log->reader = &methods;
    log->state = reader;
    log->format = "browser-json";
    return reader ? gf_json_stream_open(&reader->stream, log->text, error) : gf_fail_memory(error);
}
