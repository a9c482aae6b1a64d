/* Tallying what was recognised against what was meant. */
#ifndef GF_GESTURE_TUNE_SCORE_H
#define GF_GESTURE_TUNE_SCORE_H

#include <gamefeel/gesture.h>

/* Whether it is of the label's kind, and goes the label's way. Either may be NULL. */
bool gf_gesture_meets(const gf_gesture *gesture, const gf_gesture_label *label);

/* Adds one pair, of which either may be NULL. The right gesture the wrong way is a miss and an
 * extra. */
void gf_gesture_score_pair(gf_gesture_score *score, const gf_gesture_label *label,
                           const gf_gesture *gesture);
void gf_gesture_score_merge(gf_gesture_score *into, const gf_gesture_score *from);

#endif
