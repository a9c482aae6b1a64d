/* Flutter's recordings: packets of {"events": [...]}, of the engine's PointerData in pixels or of
 * the framework's PointerEvents in dp. Both leave out whatever is zero, and count microseconds. */
#include "gesture/log/time_unit.h"
#include "gesture/read/open.h"

#include <stdlib.h>

enum { FIRST_PACKETS = 32 << 10 }; /* bytes */

bool gf_gesture_looks_like_flutter(gf_span head)
{
    head.size = gf_min_size(head.size, FIRST_PACKETS);
    return (gf_span_contains(head, "\"change\"") && gf_span_contains(head, "\"physicalX\"")) ||
           gf_span_contains(head, "\"PointerDownEvent\"");
}

static bool read_data(gf_gesture_log *log, const cJSON *object, gf_gesture_event *event,
                      gf_error *error)
{
    static const gf_gesture_phase changes[] = {GF_PHASE_CANCEL, GF_PHASE_TICK, GF_PHASE_TICK,
                                               GF_PHASE_TICK,   GF_PHASE_DOWN, GF_PHASE_MOVE,
                                               GF_PHASE_UP};
    const gf_json_stream *stream = log->state;
    const cJSON *node = gf_json_member(object, "change");
    int64_t change = 0;
    if (node && !gf_json_integer(&stream->record, node, 0, INT32_MAX, &change, error))
        return false;
    event->phase = change < (int64_t)GF_COUNT(changes) ? changes[change] : GF_PHASE_TICK;
    log->surface.reach = GF_PIXELS;
    event->at = (gf_vec2){cJSON_IsNull(cJSON_GetObjectItem(object, "physicalX")) ? GF_NULL : 0,
                          cJSON_IsNull(cJSON_GetObjectItem(object, "physicalY")) ? GF_NULL : 0};
    return gf_gesture_read_member(stream, object, "physical_x", GF_GESTURE_MAX_COORDINATE,
                                  &event->at.x, error) &&
           gf_gesture_read_member(stream, object, "physical_y", GF_GESTURE_MAX_COORDINATE,
                                  &event->at.y, error);
}

static bool read_event(const gf_json_stream *stream, const cJSON *object, const char *type,
                       gf_gesture_event *event, gf_error *error)
{
    static const char *const types[] = {"PointerDownEvent", "PointerMoveEvent", "PointerUpEvent",
                                        "PointerCancelEvent", NULL};
    const int phase = gf_name_index(gf_span_of(type), types);
    const cJSON *position = gf_json_member(object, "position");
    double at[2] = {0, 0};
    if (position && !gf_json_numbers(&stream->record, position, at, 2, error))
        return false;
    event->phase = phase < 0 ? GF_PHASE_TICK : (gf_gesture_phase)phase;
    event->at = (gf_vec2){at[0], at[1]};
    return fmax(fabs(at[0]), fabs(at[1])) <= GF_GESTURE_MAX_COORDINATE ||
           gf_json_fail(&stream->record, position, error, "the position must be within %g of zero",
                        GF_GESTURE_MAX_COORDINATE);
}

static bool queue_event(gf_gesture_log *log, const cJSON *object, gf_error *error)
{
    const gf_json_stream *stream = log->state;
    const gf_gesture_clock unit =
        log->config.time_unit == GF_TIME_AUTO ? GF_TIME_US : log->config.time_unit;
    const char *type = cJSON_GetStringValue(gf_json_member(object, "type"));
    gf_gesture_event event = {0};
    double time = 0, id = 0;
    if (!(type ? read_event(stream, object, type, &event, error)
               : read_data(log, object, &event, error)) ||
        !gf_gesture_read_member(stream, object, "device", 9e18, &id, error) ||
        !gf_gesture_read_member(stream, object, "pointer_identifier|pointer", 9e18, &id, error) ||
        !gf_gesture_read_member(stream, object, "time_stamp", INFINITY, &time, error))
        return false;
    if (!gf_gesture_time_to_ns(unit, time, &event.time_ns, error)) {
        gf_error_locate(error, stream->record.start);
        return false;
    }
    event.id = (int64_t)id;
    gf_gesture_log_reach(log, event.time_ns);
    gf_gesture_log_push(log, &event);
    return true;
}

static gf_read read_packet(gf_gesture_log *log, gf_error *error)
{
    gf_json_stream *stream = log->state;
    const gf_read read = gf_json_stream_next(stream, error);
    if (read != GF_READ_OK)
        return read;
    const cJSON *events = gf_json_member(stream->record.root, "events|data");
    if (!events)
        return queue_event(log, stream->record.root, error) ? GF_READ_OK : GF_READ_FAILED;
    for (const cJSON *event = events->child; event; event = event->next)
        if (!queue_event(log, event, error))
            return GF_READ_FAILED;
    return GF_READ_OK;
}

static void report_findings(gf_gesture_log *log)
{
    gf_gesture_warn_if_cut(log->state, log->findings);
}

static void close_reader(void *state)
{
    gf_json_stream_close(state);
    free(state);
}

bool gf_gesture_start_flutter(gf_gesture_log *log, gf_error *error)
{
    static const gf_gesture_log_reader methods = {read_packet, report_findings, close_reader};
    log->reader = &methods;
    log->state = calloc(1, sizeof(gf_json_stream));
    log->format = "flutter";
    return log->state ? gf_json_stream_open(log->state, log->text, error) : gf_fail_memory(error);
}
