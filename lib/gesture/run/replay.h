/* A whole log through a recogniser, and what is learnt about the log on the way. */
#ifndef GF_GESTURE_RUN_REPLAY_H
#define GF_GESTURE_RUN_REPLAY_H

#include "gesture/log/scale.h"
#include "gesture/recognize/machine.h"

typedef struct {
    const char *format, *protocol, *device; /* they last as long as the log is open */
    int64_t contacts, releases, events, frames, fault_count;
    int max_fingers;
    double duration;
    gf_gesture_scale scale;
} gf_gesture_log_facts;

/* Shown each event, in the log's units, before the recogniser is. False stops the replay. */
typedef bool gf_gesture_event_watcher(void *context, const gf_gesture_log *log,
                                      const gf_gesture_event *event);

typedef struct {
    const gf_gesture_config *config;
    gf_gesture_sink sink;
    gf_gesture_event_watcher *watch; /* may be NULL; gets the sink's context */
    bool faults_only;                /* leave near misses out of the findings */
    gf_gesture_gauge *gauge;         /* may be NULL; gets the sink's context */
} gf_gesture_replay_plan;

/* Findings go where the log's do. `facts` is complete unless the watcher stopped the replay. */
bool gf_gesture_replay(gf_gesture_log *log, const gf_gesture_replay_plan *replay,
                       gf_gesture_log_facts *facts, gf_error *error);

#endif
