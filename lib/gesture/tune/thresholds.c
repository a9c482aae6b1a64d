#include "gesture/tune/thresholds.h"

#define MEMBER(name, unit) #name, (unit), offsetof(gf_gesture_config, name)
#define KIND(name) (UINT32_C(1) << GF_GESTURE_##name)
#define TAPS (KIND(TAP) | KIND(DOUBLE_TAP) | KIND(TWO_FINGER_TAP))

const gf_gesture_threshold gf_gesture_thresholds[GF_TUNABLE_THRESHOLDS] = {
    [GF_TAP_SLOP] = {MEMBER(tap_slop, "dp"), 1, 100, 4, 25, TAPS | KIND(LONG_PRESS) | KIND(SWIPE)},
    [GF_LONG_PRESS_TIME] = {MEMBER(long_press_time, "s"), 0.1, 3, 0.25, 1, KIND(LONG_PRESS)},
    [GF_TAP_TIME] = {MEMBER(tap_time, "s"), 0.03, 2, 0.15, 0.5, TAPS},
    [GF_DOUBLE_TAP_TIME] = {MEMBER(double_tap_time, "s"), 0.04, 1.5, 0.2, 0.75, KIND(DOUBLE_TAP)},
    [GF_DOUBLE_TAP_DISTANCE] = {MEMBER(double_tap_distance, "dp"), 2, 500, 10, 120,
                                KIND(DOUBLE_TAP)},
    [GF_FLICK_SPEED] = {MEMBER(flick_speed, "dp/s"), 20, 8000, 50, 1000, KIND(FLICK)},
    [GF_PINCH_SLOP] = {MEMBER(pinch_slop, "dp"), 1, 200, 0, 40, KIND(PINCH)},
    [GF_ROTATE_SLOP] = {MEMBER(rotate_slop_deg, "deg"), 1, 90, 0, 30, KIND(ROTATE)},
};
