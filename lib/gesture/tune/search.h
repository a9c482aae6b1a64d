/* The search along one threshold, with the others held. */
#ifndef GF_GESTURE_TUNE_SEARCH_H
#define GF_GESTURE_TUNE_SEARCH_H

#include "gesture/tune/objective.h"
#include "gesture/tune/thresholds.h"

/* Sets it in `config` and describes it in `tuned`. `labels` counts those of its kinds. True if it
 * has moved since the last search. */
bool gf_gesture_search(gf_gesture_objective *objective, gf_gesture_config *config,
                       const gf_gesture_threshold *threshold, int64_t labels,
                       gf_gesture_tuned_threshold *tuned);

#endif
