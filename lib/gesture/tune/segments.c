#include "gesture/tune/segments.h"
#include "gesture/recognize/tracker.h"
#include "gesture/units.h"

#include <stdlib.h>

enum { FEWEST_EVENTS = 32 }; /* fewer take less time to replay than a recogniser takes to start */
#define SLACK 1e-3           /* seconds; well above the rounding of any time */

/* Moves what comes before `press` from `rest` to `part`, unless a label spans the pause. */
static bool split(gf_gesture_recording *rest, gf_gesture_event *press, double tolerance,
                  gf_gesture_recording *part)
{
    const double border = gf_gesture_seconds(press->time_ns) - tolerance - SLACK;
    size_t labels = 0;
    for (; labels < rest->label_count && rest->labels[labels].start < border; labels++)
        if (rest->labels[labels].t >= border)
            return false;
    const size_t events = (size_t)(press - rest->events);
    *part = (gf_gesture_recording){rest->name, rest->events, events, rest->labels, labels};
    *rest = (gf_gesture_recording){rest->name, press, rest->event_count - events,
                                   rest->labels + labels, rest->label_count - labels};
    return true;
}

/* The time without fingers after which nothing can depend on a touch. */
static double pause_after(int fingers, const gf_gesture_config *config, double tolerance)
{
    /* Game frames count from a whole second, so only at a whole rate do segments keep them. */
    if (config->fps != floor(config->fps))
        return GF_NONE;
    const bool may_tap =
        fingers < 2 || config->last_finger_taps || config->independent_fingers || config->regions;
    return fmax(may_tap ? config->double_tap_time : 0, config->dropout_time) +
           2 * (tolerance + SLACK + 1 / config->fps);
}

static bool cut(const gf_gesture_recording *whole, size_t index, const gf_gesture_config *config,
                double tolerance, gf_gesture_tracker *tracker, gf_gesture_segments *segments)
{
    const size_t first = segments->count;
    gf_gesture_recording rest = *whole, part;
    for (size_t i = 0; i < whole->event_count; i++) {
        gf_gesture_event *event = &whole->events[i];
        if (event->phase == GF_PHASE_DOWN && tracker->count == 0) {
            const double pause = gf_gesture_seconds(event->time_ns - tracker->now_ns);
            if (event - rest.events >= FEWEST_EVENTS &&
                pause > pause_after(tracker->max_contacts, config, tolerance) &&
                split(&rest, event, tolerance, &part) &&
                !GF_PUSH(segments, (gf_gesture_segment){part, index}))
                return false;
            tracker->max_contacts = 0;
        }
        gf_gesture_track(tracker, event);
        while (gf_gesture_next_step(tracker)) {
        }
    }
    /* After a restart, a label's time no longer says which segment it belongs to. */
    if (tracker->faults.count[GF_FAULT_CLOCK_RESTARTED] > 0) {
        segments->count = first;
        rest = *whole;
    }
    return GF_PUSH(segments, (gf_gesture_segment){rest, index});
}

bool gf_gesture_split_at_pauses(const gf_gesture_recording *recordings, size_t count,
                                const gf_gesture_config *config, double tolerance,
                                gf_gesture_segments *segments, gf_error *error)
{
    bool ok = true;
    segments->count = 0;
    for (size_t i = 0; ok && i < count; i++) {
        gf_gesture_tracker *tracker = calloc(1, sizeof *tracker);
        ok = tracker && cut(&recordings[i], i, config, tolerance, tracker, segments);
        free(tracker);
    }
    return ok || gf_fail_memory(error);
}
