#include "gesture/faults.h"
#include "gesture/findings.h"
#include "gesture/units.h"

#include <inttypes.h>

static const struct {
    const gf_finding_type *finding;
    const char *what, *remedy;
    bool normal; /* the way of all touch screens, and so not counted as misbehaviour */
} kinds[GF_FAULT_KINDS] = {
    [GF_FAULT_MOVE_AFTER_RELEASE] =
        {&GF_GESTURE_FINDING(MOVE_AFTER_RELEASE), "A move arrived after its release",
         "It was ignored. Have the game drop moves of a finger that is not down."},
    [GF_FAULT_ZERO_RELEASE] = {&GF_GESTURE_FINDING(ZERO_RELEASE),
                               "A release carried the position (0,0)",
                               "The last known position was used. Have the game do the same."},
    [GF_FAULT_SHARED_FRAME] =
        {&GF_GESTURE_FINDING(SHARED_FRAME), "Several fingers moved in one frame",
         "Have the game compare two fingers once per frame, after both have reported.", true},
    [GF_FAULT_SILENT_HOLD] =
        {&GF_GESTURE_FINDING(SILENT_HOLD),
         "A long press fell due while its finger was sending nothing",
         "It fired on the log's clock. Have the game use a timer, and not wait for a move.", true},
    [GF_FAULT_STALE_VELOCITY] =
        {&GF_GESTURE_FINDING(STALE_VELOCITY), "A fast finger stopped dead before it lifted",
         "Its stale samples made no flick. Have the game drop them after 40 ms of silence.", true},
    [GF_FAULT_DROPOUT] =
        {&GF_GESTURE_FINDING(DROPOUT), "A finger vanished and came straight back",
         "It was taken never to have left. If those were separate taps, lower `dropout_time`."},
    [GF_FAULT_SPLIT_ID] =
        {&GF_GESTURE_FINDING(SPLIT_ID), "A swipe overlapped briefly with a second contact",
         "It was kept as one swipe. If those were two fingers, lower `handover_time`."},
    [GF_FAULT_REPEATED_RELEASE] = {&GF_GESTURE_FINDING(REPEATED_RELEASE),
                                   "A finger was released twice",
                                   "The second release was ignored."},
    [GF_FAULT_MISSING_PRESS] =
        {&GF_GESTURE_FINDING(MISSING_PRESS), "A finger moved or lifted without having landed",
         "That touch made no gesture. Start recording before the first finger lands."},
    [GF_FAULT_MISSING_RELEASE] =
        {&GF_GESTURE_FINDING(MISSING_RELEASE), "A finger landed while its id was still down",
         "The earlier touch was ended where it was last seen, and made no tap or flick."},
    [GF_FAULT_STILL_DOWN] =
        {&GF_GESTURE_FINDING(STILL_DOWN), "A finger was still down when the log ended",
         "It made no tap or flick. Stop recording after the last finger lifts."},
    [GF_FAULT_UNKNOWN_POSITION] =
        {&GF_GESTURE_FINDING(UNKNOWN_POSITION), "A finger landed with no known x or y",
         "The coordinate is null until the log gives it. Begin a recording with a spare swipe."},
    [GF_FAULT_TOO_MANY_FINGERS] =
        {&GF_GESTURE_FINDING(TOO_MANY_FINGERS), "A finger landed while ten were down",
         "It was ignored. Check that the log holds the releases, and that the ids are fingers."},
    [GF_FAULT_TIME_REVERSED] =
        {&GF_GESTURE_FINDING(TIME_REVERSED), "An event was stamped earlier than the one before it",
         "It was given the later time. Log the events in order, from one clock."},
    [GF_FAULT_CLOCK_RESTARTED] = {&GF_GESTURE_FINDING(CLOCK_RESTARTED), "The clock started again",
                                  "What follows was replayed afresh. If these are separate "
                                  "recordings, read one at a time, as with `run=1`."},
    [GF_FAULT_REUSED_POSITION] = {&GF_GESTURE_FINDING(REUSED_POSITION),
                                  "A finger landed without repeating its x or y",
                                  "The slot's last value was used, since evdev sends only changes.",
                                  true},
    [GF_FAULT_REPLACED_ID] = {&GF_GESTURE_FINDING(REPLACED_ID),
                              "A new tracking id arrived in a live slot",
                              "The old contact was ended and a new one started."},
    [GF_FAULT_BAD_RELEASE_ID] =
        {&GF_GESTURE_FINDING(BAD_RELEASE_ID), "A live slot was given the tracking id 7fffffff",
         "It was read as a release. Have the replay script send -1, which is ffffffff."},
    [GF_FAULT_BUTTON_RELEASE] =
        {&GF_GESTURE_FINDING(BUTTON_RELEASE),
         "A finger lifted through BTN_TOUCH alone, with no tracking id of -1",
         "It was released at its last position. A reader that waits for -1 will see it stick."},
    [GF_FAULT_EVENTS_DROPPED] =
        {&GF_GESTURE_FINDING(EVENTS_DROPPED), "The kernel dropped events (SYN_DROPPED)",
         "The rest of that frame was ignored. Record to a file on the device, which is faster."},
    [GF_FAULT_VENDOR_SYNC] = {&GF_GESTURE_FINDING(VENDOR_SYNC),
                              "The device sent an EV_SYN code of its own",
                              "It was ignored; only code 0 ends a frame."},
    [GF_FAULT_BAD_SLOT] = {&GF_GESTURE_FINDING(BAD_SLOT),
                           "A contact was outside the 64 slots that are followed",
                           "It was ignored. Check that the log is not damaged."},
    [GF_FAULT_UNFINISHED_FRAME] = {&GF_GESTURE_FINDING(UNFINISHED_FRAME),
                                   "The log ended inside a frame",
                                   "The events after the last SYN_REPORT were left out."},
};

void gf_gesture_faults_report(const gf_gesture_faults *faults, gf_findings *findings)
{
    for (int i = 0; findings && i < GF_FAULT_KINDS; i++) {
        const int64_t count = faults->count[i];
        const double t = gf_gesture_seconds(faults->first_ns[i]);
        const gf_evidence *evidence =
            GF_EVIDENCE(GF_FIGURE("count", count), GF_FIGURE("first_t", t));
        if (count == 1)
            gf_findings_add(findings, *kinds[i].finding, evidence, "%s, once, at %.3f s.\n%s",
                            kinds[i].what, t, kinds[i].remedy);
        else if (count > 1)
            gf_findings_add(findings, *kinds[i].finding, evidence,
                            "%s, %" PRId64 " times from %.3f s.\n%s", kinds[i].what, count, t,
                            kinds[i].remedy);
    }
}

int64_t gf_gesture_faults_total(const gf_gesture_faults *faults)
{
    int64_t total = 0;
    for (int i = 0; i < GF_FAULT_KINDS; i++)
        total += kinds[i].normal ? 0 : faults->count[i];
    return total;
}
