/* The objective function of tuning: the F1 score of labelled logs with one fold held out, as a
 * function of one threshold. */
#ifndef GF_GESTURE_TUNE_OBJECTIVE_H
#define GF_GESTURE_TUNE_OBJECTIVE_H

#include "gesture/tune/segments.h"

enum { GF_NO_FOLD = -1 };
enum { GF_TRAINING_SET, GF_HELD_OUT_SET, GF_SETS };

/* What one segment gave, outside the fold. */
typedef struct {
    uint64_t digest; /* of its gestures, and which of them were meant */
    int32_t matched, labels_and_gestures;
} gf_gesture_segment_score;

typedef struct {
    double value;
    gf_gesture_segment_score *scores; /* for each segment */
} gf_gesture_probe;

typedef GF_ARRAY(gf_gesture_probe) gf_gesture_probes;

/* Starts zeroed, but for the first six members. After a failure, scores mean nothing. */
typedef struct {
    const gf_gesture_recording *recordings;
    size_t recording_count;
    double tolerance;
    int folds, held_out;
    uint32_t kinds; /* that count in a probe: a gesture that nobody labelled is no mistake */

    gf_gesture_segments segments;
    gf_gesture_probes probes;
    bool failed;
    gf_error error;
} gf_gesture_objective;

/* Replays everything. `parts` gets the score of each set. */
void gf_gesture_objective_score(gf_gesture_objective *objective, const gf_gesture_config *config,
                                gf_gesture_score parts[GF_SETS]);

/* Begins a series of probes. `widest` has the longest double_tap_time that any will have. */
void gf_gesture_objective_begin(gf_gesture_objective *objective, const gf_gesture_config *widest);
/* The score outside the fold. Within a series, configs differ only in one threshold, at `value`.
 * A probe between two earlier ones is much the cheapest. */
gf_gesture_tune_sample gf_gesture_objective_probe(gf_gesture_objective *objective,
                                                  const gf_gesture_config *config, double value);
void gf_gesture_objective_end(gf_gesture_objective *objective);

#endif
