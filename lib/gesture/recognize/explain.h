/* Which threshold decided a gesture, and by how much. */
#ifndef GF_GESTURE_RECOGNIZE_EXPLAIN_H
#define GF_GESTURE_RECOGNIZE_EXPLAIN_H

#include "core/text/short_text.h"

#include <gamefeel/gesture.h>

/* How near a measurement was to its limit, as a share of the limit; infinite if there was none. */
static inline double gf_gesture_relative_margin(gf_gesture_test test)
{
    return test.threshold && test.limit > 0 && isfinite(test.limit)
               ? fabs(test.measured - test.limit) / test.limit
               : GF_NONE;
}

static inline bool gf_gesture_is_near_miss(gf_gesture_test test)
{
    return gf_gesture_relative_margin(test) <= 0.15;
}

static inline gf_gesture_test gf_gesture_narrower(gf_gesture_test a, gf_gesture_test b)
{
    return gf_gesture_relative_margin(b) < gf_gesture_relative_margin(a) ? b : a;
}

/* Measured minus limit, without the noise that subtraction leaves in the last digits. */
static inline double gf_gesture_margin(gf_gesture_test test)
{
    return round((test.measured - test.limit) * 1e9) / 1e9 + 0.0;
}

/* "0.32 s is 0.02 s over tap_time (0.3 s)". */
gf_short_text gf_gesture_describe_test(gf_gesture_test test);
gf_short_text gf_gesture_explain(const gf_gesture *gesture);

/* Adds the finding `near-miss` if a small change of the threshold would have changed `gesture`. */
void gf_gesture_report_near_miss(gf_findings *findings, const gf_gesture *gesture,
                                 gf_gesture_test test);

#endif
