/* Cutting a labelled log, at its pauses, into passages that score the same apart as together. */
#ifndef GF_GESTURE_TUNE_PASSAGES_H
#define GF_GESTURE_TUNE_PASSAGES_H

#include "gesture/tune/corpus.h"

typedef struct {
    gf_gesture_recording part; /* points into the recording */
    size_t recording;
} gf_passage;

typedef GF_ARRAY(gf_passage) gf_passages;

/* Fills `passages` anew. They hold for any config that differs from this one only in its tunable
 * thresholds, and has no longer a double_tap_time. */
bool gf_gesture_cut_passages(const gf_corpus *corpus, const gf_gesture_config *config,
                             double tolerance, gf_passages *passages, gf_error *error);

#endif
