/* A device's sample rate, from the median time between one finger's reports. */
#ifndef GF_GESTURE_RUN_SAMPLE_RATE_H
#define GF_GESTURE_RUN_SAMPLE_RATE_H

#include "core/math/stats.h"

#include <gamefeel/gesture.h>

enum { GF_TIMED_IDS = 16 };

typedef struct {
    gf_sample *intervals_us;
    int64_t reported_ns[GF_TIMED_IDS]; /* by id; GF_NEVER until it has reported */
} gf_gesture_rate_meter;

bool gf_gesture_rate_meter_init(gf_gesture_rate_meter *meter, gf_error *error);
void gf_gesture_rate_meter_free(gf_gesture_rate_meter *meter);
void gf_gesture_rate_meter_add(gf_gesture_rate_meter *meter, const gf_gesture_event *event);

/* To three digits; null if no finger has moved. */
double gf_gesture_rate_meter_hz(gf_gesture_rate_meter *meter);

#endif
