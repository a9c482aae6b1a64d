#include "gesture/findings.h"

const gf_finding_type gf_gesture_findings[GF_GESTURE_FINDING_COUNT + 1] = {
    [GF_GESTURE_FINDING_AMBIGUOUS_FINGER] =
        {"ambiguous-finger", GF_WARNING,
         "A table of Android's events does not say which finger lands or lifts."},
    [GF_GESTURE_FINDING_BAD_RELEASE_ID] =
        {"bad-release-id", GF_WARNING,
         "A live evdev slot got the tracking id 7fffffff, which was read as a release."},
    [GF_GESTURE_FINDING_BAD_SLOT] =
        {"bad-slot", GF_WARNING,
         "A contact lay outside the 64 evdev slots that are followed, and was ignored."},
    [GF_GESTURE_FINDING_BUTTON_RELEASE] =
        {"button-release", GF_WARNING,
         "A finger lifted through BTN_TOUCH alone, with no tracking id of -1."},
    [GF_GESTURE_FINDING_CLOCK_RESTARTED] =
        {"clock-restarted", GF_WARNING,
         "The log's clock started again, so what follows was replayed afresh."},
    [GF_GESTURE_FINDING_DROPOUT] =
        {"dropout", GF_WARNING,
         "A finger vanished and came straight back, and was taken never to have left."},
    [GF_GESTURE_FINDING_EMPTY_REGION] =
        {"empty-region", GF_WARNING,
         "No finger landed in a region. A note if some landed in another."},
    [GF_GESTURE_FINDING_ESTIMATED_SCALE] =
        {"estimated-scale", GF_WARNING,
         "The device's size is unknown, so it was taken to be as wide as a phone."},
    [GF_GESTURE_FINDING_EVENTS_DROPPED] =
        {"events-dropped", GF_WARNING,
         "The kernel dropped events (SYN_DROPPED), and the rest of that frame was ignored."},
    [GF_GESTURE_FINDING_EXPORT_NOT_RUN] =
        {"export-not-run", GF_NOTE,
         "The exported logic is tested, but its binding to this engine was never run there."},
    [GF_GESTURE_FINDING_GUESSED_PHASES] =
        {"guessed-phases", GF_WARNING,
         "The phases are numbers that do not fit their order. A note where they were read by it."},
    [GF_GESTURE_FINDING_MISSING_PRESS] =
        {"missing-press", GF_WARNING,
         "A finger moved or lifted without having landed, and made no gesture."},
    [GF_GESTURE_FINDING_MISSING_RELEASE] =
        {"missing-release", GF_WARNING,
         "A finger landed while its id was still down, so the earlier touch was ended."},
    [GF_GESTURE_FINDING_MIXED_USERS] =
        {"mixed-users", GF_WARNING,
         "Touches collide in a table that seems to hold several people."},
    [GF_GESTURE_FINDING_MOVE_AFTER_RELEASE] =
        {"move-after-release", GF_WARNING,
         "A move arrived after its finger's release, and was ignored."},
    [GF_GESTURE_FINDING_NEAR_MISS] = {"near-miss", GF_NOTE,
                                      "A gesture was decided within 15 % of a threshold."},
    [GF_GESTURE_FINDING_NO_HEADER] =
        {"no-header", GF_NOTE,
         "A table has no header, so its columns were taken from their number."},
    [GF_GESTURE_FINDING_NO_TIMES] =
        {"no-times", GF_WARNING,
         "The log has no times, so holds and pauses seem shorter than they were."},
    [GF_GESTURE_FINDING_NOT_VALIDATED] =
        {"not-validated", GF_WARNING,
         "There are too few labels to cross-validate the tuned thresholds."},
    [GF_GESTURE_FINDING_NOTHING_MATCHED] =
        {"nothing-matched", GF_WARNING,
         "No label matches a gesture, as when the labels are on another clock."},
    [GF_GESTURE_FINDING_OFF_SCREEN] =
        {"off-screen", GF_WARNING,
         "The log's units were taken to be pixels, but a finger goes off the screen."},
    [GF_GESTURE_FINDING_OVERFIT] =
        {"overfit", GF_WARNING,
         "The tuned thresholds score clearly worse on touches that were held out."},
    [GF_GESTURE_FINDING_REPEATED_RELEASE] =
        {"repeated-release", GF_NOTE,
         "A finger was released twice, and the second release was ignored."},
    [GF_GESTURE_FINDING_REPLACED_ID] =
        {"replaced-id", GF_WARNING,
         "A new tracking id arrived in a live evdev slot, and ended the old contact."},
    [GF_GESTURE_FINDING_REUSED_POSITION] =
        {"reused-position", GF_NOTE,
         "A finger landed without repeating its x or y, so its slot's last value was used."},
    [GF_GESTURE_FINDING_SCALE_CONFLICT] =
        {"scale-conflict", GF_WARNING,
         "The scale that was given is not the one that the log states."},
    [GF_GESTURE_FINDING_SEVERAL_DEVICES] =
        {"several-devices", GF_WARNING,
         "More than one device reports touches, and they were read as one screen."},
    [GF_GESTURE_FINDING_SHARED_FRAME] =
        {"shared-frame", GF_NOTE,
         "Several fingers moved in one frame, so a game must wait for all before comparing them."},
    [GF_GESTURE_FINDING_SILENT_HOLD] =
        {"silent-hold", GF_NOTE,
         "A long press fell due while its finger sent nothing, so a game needs a timer."},
    [GF_GESTURE_FINDING_SKIPPED_EVENTS] =
        {"skipped-events", GF_NOTE,
         "Browser events that are not input, or that repeat it in another form, were passed over."},
    [GF_GESTURE_FINDING_SPLIT_ID] =
        {"split-id", GF_NOTE,
         "A swipe overlapped briefly with a second contact, and was kept as one swipe."},
    [GF_GESTURE_FINDING_STALE_VELOCITY] =
        {"stale-velocity", GF_NOTE,
         "A fast finger stopped dead before it lifted, so it made no flick."},
    [GF_GESTURE_FINDING_STILL_DOWN] =
        {"still-down", GF_WARNING,
         "A finger was still down when the log ended, and made no tap or flick."},
    [GF_GESTURE_FINDING_TIME_REVERSED] =
        {"time-reversed", GF_WARNING,
         "An event is stamped earlier than the one before it, and was given the later time."},
    [GF_GESTURE_FINDING_TIME_UNIT] = {"time-unit", GF_WARNING,
                                      "The times' steps do not suit their format's unit. A note "
                                      "where the unit was taken from the steps."},
    [GF_GESTURE_FINDING_TINY_COORDINATES] =
        {"tiny-coordinates", GF_WARNING,
         "No coordinate reaches 1, as when positions are fractions of the screen."},
    [GF_GESTURE_FINDING_TOO_MANY_FINGERS] =
        {"too-many-fingers", GF_WARNING, "A finger landed while ten were down, and was ignored."},
    [GF_GESTURE_FINDING_UNCONSTRAINED] =
        {"unconstrained", GF_NOTE,
         "The labels say nothing about some thresholds, which were left alone."},
    [GF_GESTURE_FINDING_UNFINISHED_FRAME] =
        {"unfinished-frame", GF_NOTE,
         "An evdev log ends inside a frame, whose events were left out."},
    [GF_GESTURE_FINDING_UNKNOWN_LABEL] =
        {"unknown-label", GF_NOTE, "Some labels in a log name no gesture, and were ignored."},
    [GF_GESTURE_FINDING_UNKNOWN_POSITION] = {"unknown-position", GF_WARNING,
                                             "A finger landed with no known x or y."},
    [GF_GESTURE_FINDING_UNKNOWN_SCALE] = {"unknown-scale", GF_WARNING,
                                          "A log in device units or pixels does not say how large "
                                          "its units are, so each was taken to be 1 dp."},
    [GF_GESTURE_FINDING_UNLABELLED_KIND] =
        {"unlabelled-kind", GF_NOTE,
         "No label names some kind of gesture, so tuning did not try to be rid of it."},
    [GF_GESTURE_FINDING_UNUSUAL_THRESHOLD] =
        {"unusual-threshold", GF_WARNING,
         "A tuned threshold is outside the range that platforms use."},
    [GF_GESTURE_FINDING_VENDOR_SYNC] =
        {"vendor-sync", GF_NOTE, "The device sent an EV_SYN code of its own, which was ignored."},
    [GF_GESTURE_FINDING_WEAK_EVIDENCE] =
        {"weak-evidence", GF_NOTE,
         "Moving a threshold would mend too few touches to be trusted, so it was left alone."},
    [GF_GESTURE_FINDING_Y_DIRECTION] =
        {"y-direction", GF_WARNING,
         "The log's y seems to point the other way than it was read, as Unity's does."},
    [GF_GESTURE_FINDING_ZERO_RELEASE] =
        {"zero-release", GF_WARNING,
         "A release carried the position (0,0), so the last known position was used."},
};
