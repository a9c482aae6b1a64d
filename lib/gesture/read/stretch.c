/* Keeping to the run and the stretch that the user chose. A touch is kept whole if it lands there,
 * and only a press can start a run: any other event that is stamped too early is a device's fault.
 */
#include "gesture/read/log.h"

#include <sys/stat.h>

#define LONGEST_GLITCH 0.25 /* seconds by which a press may be early */

static bool is_read_once(const gf_source *source)
{
    struct stat status;
    return !source->name || stat(source->name, &status) != 0 || !S_ISREG(status.st_mode);
}

/* The timeline is left idle, so that a column reader does not choose rows by it too. */
void gf_gesture_stretch_open(gf_gesture_log *log, gf_timeline *timeline)
{
    log->stretch = (gf_gesture_stretch){timeline, timeline->idle,
                                        timeline->surveying || timeline->wanted.run > 0 ||
                                            !is_read_once(&log->source)};
    timeline->idle = true;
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
        if (press && stretch->splits && stretch->new_session)
            track->latest = INFINITY; /* however little the time has fallen */
        if (!press || !stretch->splits || track->latest - seconds <= LONGEST_GLITCH)
            seconds = track->latest;
    }
    stretch->new_session &= !press;
    timeline->idle = stretch->idle;
    const gf_row_fate fate = gf_timeline_take(timeline, seconds, error);
    timeline->idle = true;
    return fate;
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

bool gf_gesture_stretch_finish(gf_gesture_log *log, gf_error *error)
{
    log->stretch.timeline->idle = log->stretch.idle;
    return gf_timeline_finish(log->stretch.timeline, error);
}
