/* Labels that come from the touches themselves. */
#include "gesture/config.h"
#include "gesture/recognize/tracker.h"
#include "gesture/tune/labels.h"
#include "gesture/units.h"

#include <stdlib.h>

#define KIND(name) (UINT32_C(1) << GF_GESTURE_##name)
#define OF_ONE_CONTACT (KIND(TAP) | KIND(LONG_PRESS) | KIND(SWIPE) | KIND(FLICK))

static bool add(gf_gesture_labels *labels, int64_t start_ns, int64_t end_ns, uint32_t kinds,
                uint16_t directions)
{
    for (gf_gesture_kind kind = 0; kinds >> kind; kind++)
        if (kinds >> kind & 1 &&
            !GF_PUSH(labels, (gf_gesture_label){gf_gesture_seconds(start_ns),
                                                gf_gesture_seconds(end_ns), kind, directions}))
            return false;
    return true;
}

/* Some logs repeat a label on every event of its touch. */
static bool continues_touch(const gf_gesture_event *previous, const gf_gesture_event *event)
{
    const bool was_down = previous->phase == GF_PHASE_DOWN || previous->phase == GF_PHASE_MOVE;
    return event->phase == GF_PHASE_DOWN ? was_down && previous->id != event->id
                                         : event->phase != GF_PHASE_WHEEL;
}

bool gf_gesture_inline_labels(const gf_gesture_recording *recording, gf_gesture_labels *labels,
                              gf_error *error)
{
    for (size_t i = 0; i < recording->event_count; i++) {
        const gf_gesture_event *event = &recording->events[i];
        const uint32_t repeated = i > 0 && continues_touch(event - 1, event) ? event[-1].labels : 0;
        if (!add(labels, event->time_ns, event->time_ns, event->labels & ~repeated,
                 event->label_directions))
            return gf_fail_memory(error);
    }
    return true;
}

/* The touches of a prompted recording, once the device's faults are repaired. */
typedef struct {
    gf_gesture_tracker tracker;
    gf_gesture_meaning meant;
    gf_gesture_labels *labels;
    struct {
        int64_t contact, landed_ns;
    } down[GF_TRACKED_CONTACTS];
    int count;
    int64_t touches, touch_ns, previous_touch_ns;
} prompted;

/* A touch that was cancelled, or whose release was lost, shows nothing about the thresholds. */
static bool take_step(prompted *log, const gf_gesture_step *step)
{
    if (step->kind == GF_STEP_PRESS) {
        if (log->count == 0) {
            log->previous_touch_ns = log->touch_ns;
            log->touch_ns = step->time_ns;
            log->touches++;
        }
        log->down[log->count].contact = step->contact;
        log->down[log->count++].landed_ns = step->time_ns;
    }
    if (step->kind != GF_STEP_RELEASE && step->kind != GF_STEP_CANCEL && step->kind != GF_STEP_LOST)
        return true;
    int i = 0;
    while (log->down[i].contact != step->contact)
        i++;
    const int64_t landed_ns = log->down[i].landed_ns;
    log->down[i] = log->down[--log->count];
    const uint32_t kinds = step->kind == GF_STEP_RELEASE ? log->meant.kinds : 0,
                   whole = log->count == 0 ? kinds : 0;
    return add(log->labels, landed_ns, step->time_ns, kinds & OF_ONE_CONTACT,
               log->meant.directions) &&
           add(log->labels, log->touch_ns, step->time_ns,
               whole & ~OF_ONE_CONTACT & ~KIND(DOUBLE_TAP), log->meant.directions) &&
           (log->touches % 2 ||
            add(log->labels, log->previous_touch_ns, step->time_ns, whole & KIND(DOUBLE_TAP), 0));
}

bool gf_gesture_label_every_touch(const gf_gesture_recording *recording, const char *label,
                                  const gf_gesture_config *config, gf_gesture_labels *labels,
                                  gf_error *error)
{
    gf_gesture_meaning meant;
    if (!gf_gesture_parse_label(gf_span_of(label), gf_span_of(""), &meant, error))
        return false;
    if (meant.kinds & KIND(FLICK))
        meant.kinds |= KIND(SWIPE);
    if (meant.kinds & KIND(DOUBLE_TAP) && config->double_tap == GF_DOUBLE_TAP_IMMEDIATE)
        meant.kinds |= KIND(TAP);
    prompted *log = calloc(1, sizeof *log);
    bool ok = log != NULL;
    if (ok)
        *log = (prompted){{gf_gesture_ns(config->dropout_time), config->tap_slop}, meant, labels};
    for (size_t i = 0; ok && i <= recording->event_count; i++) {
        if (i < recording->event_count)
            gf_gesture_track(&log->tracker, &recording->events[i]);
        else
            gf_gesture_track_end(&log->tracker);
        for (const gf_gesture_step *step; ok && (step = gf_gesture_next_step(&log->tracker));)
            ok = take_step(log, step);
    }
    free(log);
    return ok || gf_fail_memory(error);
}
