/* The words and numbers that programs have for the phase of a touch. */
#ifndef GF_GESTURE_READ_PHASES_H
#define GF_GESTURE_READ_PHASES_H

#include "core/text/span.h"

#include <gamefeel/gesture.h>

typedef enum {
    GF_FAMILY_UNKNOWN,
    GF_FAMILY_PLAIN, /* "down", "ACTION_DOWN" */
    GF_FAMILY_TOUCH,
    GF_FAMILY_POINTER,
    GF_FAMILY_MOUSE
} gf_gesture_event_family;

typedef struct {
    gf_gesture_phase phase; /* a tick if it concerns no finger that is down, such as "hover" */
    gf_gesture_event_family family;
    bool is_state; /* "is down" or "is up", which need not be news */
} gf_gesture_event_type;

bool gf_gesture_parse_type(gf_span word, gf_gesture_event_type *type);
/* From MotionEvent.getAction(). */
bool gf_gesture_android_type(double action, gf_gesture_event_type *type);

/* A browser tells of one finger up to three times over, so only the family that is the first to
 * press is read. `first` starts as unknown. */
bool gf_gesture_is_duplicate_event(gf_gesture_event_type type, gf_gesture_event_family *first);

#endif
