/* Keeping to the run and the stretch that the user chose. A touch is kept whole if it lands there,
 * and only a press can start a run: any other event that is stamped too early is a device's fault.
 */
#include "gesture/log/log.h"

#define LONGEST_GLITCH 0.25 /* seconds by which a press may be early */

/* Where runs cannot be read apart, as from a pipe, the recogniser repairs the clock instead. */
static bool may_start_run(const gf_timeline *timeline)
{
    return timeline->surveying || timeline->wanted.run > 0 ||
           gf_source_can_start_over(&timeline->source);
}

static gf_row_fate consult_timeline(gf_gesture_stretch *stretch, const gf_gesture_event *event,
                                    gf_error *error)
{
    gf_timeline *timeline = stretch->timeline;
    gf_track *track =
        timeline->tracks.count > 0 ? &timeline->tracks.items[timeline->current] : NULL;
    const bool press = event->phase == GF_PHASE_DOWN;
    double seconds = (double)event->time_ns / 1e9;
    if (track && seconds < track->latest) {
        const bool restarts = press &&
                              (stretch->new_session || track->latest - seconds > LONGEST_GLITCH) &&
                              may_start_run(timeline);
        if (restarts && stretch->new_session)
            track->latest = INFINITY; /* however little the time has fallen */
        if (!restarts)
            seconds = track->latest;
    }
    stretch->new_session &= !press;
    return gf_timeline_take(timeline, seconds, error);
}

static gf_row_fate follow_touch(gf_gesture_stretch *stretch, const gf_gesture_event *event,
                                gf_row_fate fate)
{
    const uint64_t bit = event->phase <= GF_PHASE_CANCEL ? gf_gesture_finger_bit(event) : 0;
    if (event->phase == GF_PHASE_DOWN) {
        stretch->inside = fate == GF_ROW_KEPT ? stretch->inside | bit : stretch->inside & ~bit;
        stretch->outside = fate == GF_ROW_KEPT ? stretch->outside & ~bit : stretch->outside | bit;
    }
    if (stretch->inside & bit) {
        if (event->phase >= GF_PHASE_UP)
            stretch->inside &= ~bit;
        return GF_ROW_KEPT;
    }
    if (fate == GF_ROWS_OVER)
        return stretch->inside ? GF_ROW_PASSED : fate;
    return stretch->outside & bit ? GF_ROW_PASSED : fate;
}

gf_row_fate gf_gesture_stretch_take(gf_gesture_log *log, const gf_gesture_event *event,
                                    gf_error *error)
{
    gf_gesture_stretch *stretch = &log->stretch;
    gf_row_fate fate = consult_timeline(stretch, event, error);
    if (fate == GF_ROW_FAILED) {
        gf_error_locate(error, (gf_place){.name = log->name});
        return fate;
    }
    fate = follow_touch(stretch, event, fate);
    if (fate == GF_ROW_KEPT) {
        if (stretch->frames == 0)
            stretch->first_ns = stretch->latest_ns = event->time_ns;
        if (event->time_ns > stretch->latest_ns)
            stretch->latest_ns = event->time_ns;
        stretch->frames += log->frames - stretch->frames_seen;
        if (log->evdev)
            stretch->faults = log->faults;
    } else {
        stretch->passed = true;
        log->faults = stretch->faults;
    }
    stretch->frames_seen = log->frames;
    return fate;
}
