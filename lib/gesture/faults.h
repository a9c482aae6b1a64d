/* The ways in which devices misbehave. Each is repaired where it is met, counted, and reported
 * once, at the end of the log. */
#ifndef GF_GESTURE_FAULTS_H
#define GF_GESTURE_FAULTS_H

#include "core/basics.h"

typedef enum {
    GF_FAULT_MOVE_AFTER_RELEASE,
    GF_FAULT_ZERO_RELEASE,
    GF_FAULT_SHARED_FRAME,
    GF_FAULT_SILENT_HOLD,
    GF_FAULT_STALE_VELOCITY,
    GF_FAULT_DROPOUT,
    GF_FAULT_SPLIT_ID,
    GF_FAULT_REPEATED_RELEASE,
    GF_FAULT_MISSING_PRESS,
    GF_FAULT_MISSING_RELEASE,
    GF_FAULT_STILL_DOWN,
    GF_FAULT_UNKNOWN_POSITION,
    GF_FAULT_TOO_MANY_FINGERS,
    GF_FAULT_TIME_REVERSED,
    GF_FAULT_CLOCK_RESTARTED,
    GF_FAULT_REUSED_POSITION,
    GF_FAULT_REPLACED_ID,
    GF_FAULT_BAD_RELEASE_ID,
    GF_FAULT_BUTTON_RELEASE,
    GF_FAULT_EVENTS_DROPPED,
    GF_FAULT_VENDOR_SYNC,
    GF_FAULT_BAD_SLOT,
    GF_FAULT_UNFINISHED_FRAME,
    GF_FAULT_KINDS
} gf_gesture_fault;

/* Starts as {0}. */
typedef struct {
    int64_t count[GF_FAULT_KINDS], first_ns[GF_FAULT_KINDS];
} gf_gesture_faults;

static inline void gf_gesture_faults_add(gf_gesture_faults *faults, gf_gesture_fault fault,
                                         int64_t time_ns)
{
    if (faults->count[fault]++ == 0)
        faults->first_ns[fault] = time_ns;
}

void gf_gesture_faults_report(const gf_gesture_faults *faults, gf_findings *findings);

/* How many are the device's own doing, rather than the normal way of touch screens. */
int64_t gf_gesture_faults_total(const gf_gesture_faults *faults);

#endif
