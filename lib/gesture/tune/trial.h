/* The score of labelled logs with one fold held out, as a function of one threshold. */
#ifndef GF_GESTURE_TUNE_TRIAL_H
#define GF_GESTURE_TUNE_TRIAL_H

#include "gesture/tune/passages.h"

enum { GF_NO_FOLD = -1 };

/* What one passage gave, outside the fold. */
typedef struct {
    uint64_t digest;           /* of its gestures, and which of them were meant */
    int32_t matched, mentions; /* the second counts both labels and gestures */
} gf_verdict;

typedef struct {
    double value;
    gf_verdict *verdicts; /* for each passage */
} gf_probe;

typedef GF_ARRAY(gf_probe) gf_probes;

/* Starts zeroed, but for the first four members. After a failure, scores mean nothing. */
typedef struct {
    const gf_corpus *corpus;
    double tolerance;
    int folds, held_out;

    gf_passages passages;
    gf_probes probes;
    bool failed;
    gf_error error;
} gf_tuning_trial;

/* Replays everything. `parts` are the scores of the rest, and of the fold. */
void gf_gesture_trial_score(gf_tuning_trial *trial, const gf_gesture_config *config,
                            gf_gesture_score parts[2]);

/* Begins a series of probes. `widest` has the longest double_tap_time that any will have. */
void gf_gesture_trial_begin(gf_tuning_trial *trial, const gf_gesture_config *widest);
/* The F1 score outside the fold. Within a series, configs differ only in one threshold, at `value`.
 * A probe between two earlier ones is much the cheapest. */
double gf_gesture_trial_probe(gf_tuning_trial *trial, const gf_gesture_config *config,
                              double value);
void gf_gesture_trial_end(gf_tuning_trial *trial);

#endif
