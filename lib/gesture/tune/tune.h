/* Finding the thresholds that score best. */
#ifndef GF_GESTURE_TUNE_TUNE_H
#define GF_GESTURE_TUNE_TUNE_H

#include "gesture/tune/corpus.h"

extern const gf_field gf_gesture_tune_fields[];

/* ---- warnings.c */

/* Tells of thresholds that were left alone, and of a result that may not carry over. `score` is
 * that of the tuned config. */
void gf_gesture_tuning_findings(const gf_gesture_tuning *tuning,
                                const gf_gesture_tune_config *config, const gf_gesture_score *score,
                                gf_findings *findings);

/* Warns if there are both labels and gestures, but none match. */
void gf_gesture_accuracy_findings(const gf_gesture_accuracy *accuracy, gf_findings *findings);

#endif
