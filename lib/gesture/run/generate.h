/* Synthetic logs, labelled with what the imaginary player meant. */
#ifndef GF_GESTURE_RUN_GENERATE_H
#define GF_GESTURE_RUN_GENERATE_H

#include "core/field.h"

#include <gamefeel/gesture.h>

extern const gf_field gf_gesture_generate_fields[];

#define GF_GENERATED_RATE 60.0

#endif
