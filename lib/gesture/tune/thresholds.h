/* The thresholds that can be tuned. */
#ifndef GF_GESTURE_TUNE_THRESHOLDS_H
#define GF_GESTURE_TUNE_THRESHOLDS_H

#include "core/basics.h"

#include <gamefeel/gesture.h>

/* In the order of tuning. A long press cuts a tap short, so it goes before tap_time. */
typedef enum {
    GF_TAP_SLOP,
    GF_LONG_PRESS_TIME,
    GF_TAP_TIME,
    GF_DOUBLE_TAP_TIME,
    GF_DOUBLE_TAP_DISTANCE,
    GF_FLICK_SPEED,
    GF_PINCH_SLOP,
    GF_ROTATE_SLOP,
    GF_TUNABLE_THRESHOLDS
} gf_gesture_tunable;

typedef struct {
    const char *name, *unit;
    size_t offset;                /* in gf_gesture_config */
    double lowest, highest;       /* of the search */
    double usual_low, usual_high; /* what platforms use, with a little room */
    uint32_t kinds; /* 1 << kind for the gestures that it admits; without their labels it stays */
} gf_gesture_threshold;

extern const gf_gesture_threshold gf_gesture_thresholds[GF_TUNABLE_THRESHOLDS];

static inline double *gf_gesture_threshold_in(gf_gesture_config *config,
                                              const gf_gesture_threshold *threshold)
{
    return (double *)(void *)((char *)config + threshold->offset);
}

#endif
