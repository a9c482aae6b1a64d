#include "gesture/run/replay.h"
#include "gesture/log/log.h"
#include "gesture/recognize/recognizer.h"

static gf_gesture_log_facts facts_of(const gf_gesture_log *log, const gf_gesture_tracker *tracker)
{
    const bool timed = !log->untimed || !isnan(log->config.sample_rate);
    return (gf_gesture_log_facts){
        .format = log->format,
        .protocol = log->protocol,
        .device = log->device,
        .contacts = tracker->presses,
        .releases = tracker->releases,
        .events = log->events,
        .frames = log->stretch.frames,
        .fault_count =
            gf_gesture_faults_total(&log->faults) + gf_gesture_faults_total(&tracker->faults),
        .max_fingers = tracker->max_contacts,
        .duration =
            timed ? gf_gesture_seconds(log->stretch.latest_ns - log->stretch.first_ns) : GF_NULL,
        .scale = log->scale,
    };
}

bool gf_gesture_replay(gf_gesture_log *log, const gf_gesture_replay_plan *replay,
                       gf_gesture_log_facts *facts, gf_error *error)
{
    gf_gesture_recognizer *recognizer = gf_gesture_recognizer_new(
        replay->config, replay->sink, replay->faults_only ? NULL : log->findings, error);
    if (!recognizer)
        return false;
    recognizer->machines->gauge = replay->gauge;
    gf_gesture_event event;
    gf_read read;
    while ((read = gf_gesture_log_next(log, &event, error)) == GF_READ_OK &&
           (!replay->watch || replay->watch(replay->sink.context, log, &event))) {
        event.at = gf_gesture_log_to_dp(log, event.at);
        gf_gesture_feed(recognizer, &event);
    }
    if (log->misread) {
        int64_t *counts = recognizer->tracker.faults.count;
        counts[GF_FAULT_MISSING_RELEASE] = counts[GF_FAULT_REPEATED_RELEASE] =
            counts[GF_FAULT_MOVE_AFTER_RELEASE] = 0;
    }
    if (read == GF_READ_END)
        gf_gesture_finish(recognizer);
    if (read == GF_READ_END && replay->faults_only)
        gf_gesture_faults_report(&recognizer->tracker.faults, log->findings);
    *facts = facts_of(log, &recognizer->tracker);
    gf_gesture_recognizer_free(recognizer);
    return read != GF_READ_FAILED;
}
