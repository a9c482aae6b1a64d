/* Cutting a labelled log, at its pauses, into segments that score the same apart as together. */
#ifndef GF_GESTURE_TUNE_SEGMENTS_H
#define GF_GESTURE_TUNE_SEGMENTS_H

#include "core/memory.h"

#include <gamefeel/gesture.h>

typedef struct {
    gf_gesture_recording part; /* points into the recording */
    size_t recording;
} gf_gesture_segment;

typedef GF_ARRAY(gf_gesture_segment) gf_gesture_segments;

/* Fills `segments` anew. They hold for any config that differs from this one only in its tunable
 * thresholds, and has no longer a double_tap_time. */
bool gf_gesture_split_at_pauses(const gf_gesture_recording *recordings, size_t count,
                                const gf_gesture_config *config, double tolerance,
                                gf_gesture_segments *segments, gf_error *error);

#endif
