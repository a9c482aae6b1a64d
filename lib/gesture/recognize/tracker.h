/* Turns what a device reported into what the fingers did. In its steps time never runs backwards
 * without a restart, and every contact is pressed once, then moves, then ends once. */
#ifndef GF_GESTURE_RECOGNIZE_TRACKER_H
#define GF_GESTURE_RECOGNIZE_TRACKER_H

#include "gesture/faults.h"

#include <gamefeel/gesture.h>

typedef enum {
    GF_STEP_PRESS,
    GF_STEP_MOVE,
    GF_STEP_RELEASE,
    GF_STEP_CANCEL,
    GF_STEP_LOST,  /* the contact is over, but its release was never seen */
    GF_STEP_STRAY, /* a finger lifted whose press was never seen */
    GF_STEP_WHEEL,
    GF_STEP_TICK,
    GF_STEP_RESTART
} gf_gesture_step_kind;

typedef struct {
    gf_gesture_step_kind kind;
    bool mouse;
    int64_t time_ns;
    int64_t contact; /* unlike an id, never used again */
    int64_t id;
    gf_vec2 at;
    double delta;
    bool new_id; /* of a press: none of the last few contacts had it */
} gf_gesture_step;

typedef struct {
    int64_t id, contact;
    gf_gesture_button button;
    gf_vec2 at;
} gf_gesture_contact;

enum { GF_TRACKED_CONTACTS = 64, GF_REMEMBERED_IDS = 16, GF_QUEUED_STEPS = 1024 };

/* The last few ids of some kind, newest over oldest. */
typedef struct {
    int64_t ids[GF_REMEMBERED_IDS];
    size_t added;
} gf_gesture_id_ring;

typedef struct {
    int64_t dropout_ns;
    double dropout_distance;
    gf_gesture_faults faults;
    int64_t presses, releases, now_ns;
    int max_contacts;
    bool started, ended;

    gf_gesture_contact contacts[GF_TRACKED_CONTACTS];
    int count;
    gf_gesture_id_ring released, strays;
    bool buttons_joined; /* both mouse buttons are down at the one pointer */

    /* A release waits here, with all that follows, until it is too late to be a dropout. */
    gf_gesture_step queue[GF_QUEUED_STEPS];
    size_t taken, queued;
} gf_gesture_tracker;

/* `tracker` starts zeroed, but for the two dropout limits. After each call, take every step. */
void gf_gesture_track(gf_gesture_tracker *tracker, const gf_gesture_event *event);
void gf_gesture_track_end(gf_gesture_tracker *tracker);

/* The next step that is certain, or NULL. It lasts until the next event is tracked. */
static inline const gf_gesture_step *gf_gesture_next_step(gf_gesture_tracker *tracker)
{
    const size_t waiting = tracker->queued - tracker->taken;
    const gf_gesture_step *step = &tracker->queue[tracker->taken % GF_QUEUED_STEPS];
    if (waiting == 0 ||
        (step->kind == GF_STEP_RELEASE && !tracker->ended && waiting < GF_QUEUED_STEPS / 2 &&
         tracker->now_ns >= step->time_ns && tracker->now_ns - step->time_ns < tracker->dropout_ns))
        return NULL;
    tracker->taken++;
    return step;
}

#endif
