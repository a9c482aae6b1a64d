/* Synthetic logs, labelled with what the imaginary player meant. */
#ifndef GF_GESTURE_RUN_GENERATE_H
#define GF_GESTURE_RUN_GENERATE_H

#include "core/field.h"

#include <gamefeel/gesture.h>

typedef struct {
    int64_t count;
    const char *gestures; /* NULL for every kind */
    double jitter, sloppiness, fault_rate;
} gf_gesture_generate_config;

extern const gf_field gf_gesture_generate_fields[];

#define GF_GENERATED_RATE 60.0

typedef struct {
    gf_gesture_generate_config config;
    double sample_rate;
    gf_gesture_double_tap double_tap; /* decides how a pair of taps is labelled */
    int64_t seed;
    /* Takes each event, in dp; false stops the generator. */
    bool (*take)(void *context, const gf_gesture_event *event);
    void *context;
} gf_gesture_generator;

/* `faults` is set to the number that were injected. */
bool gf_gesture_generate(const gf_gesture_generator *generator, int64_t *faults, gf_error *error);

#endif
