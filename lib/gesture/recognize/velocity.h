/* A finger's velocity at release, from its recent samples: by a quadratic least-squares fit or the
 * impulse (kinetic energy) method, as in Android's VelocityTracker, or by finite differences. */
#ifndef GF_GESTURE_RECOGNIZE_VELOCITY_H
#define GF_GESTURE_RECOGNIZE_VELOCITY_H

#include "gesture/units.h"

#include <gamefeel/gesture.h>

/* The window that Android and Flutter share. Exactly 100 ms and exactly 40 ms are inside it. */
#define GF_VELOCITY_HORIZON_NS (100 * GF_MILLISECOND_NS)
#define GF_VELOCITY_GAP_NS (40 * GF_MILLISECOND_NS)
enum { GF_VELOCITY_SAMPLES = 20, GF_HISTORY_SIZE = 32 };

typedef struct {
    int64_t time_ns;
    gf_vec2 at;
} gf_gesture_sample;

/* Empty when `added` is 0. */
typedef struct {
    gf_gesture_sample ring[GF_HISTORY_SIZE];
    size_t added;
} gf_gesture_history;

/* Age 0 is the newest. */
static inline const gf_gesture_sample *gf_gesture_history_at(const gf_gesture_history *history,
                                                             size_t age)
{
    return &history->ring[(history->added - 1 - age) % GF_HISTORY_SIZE];
}

/* A sample with the same time as the last one replaces it. */
static inline void gf_gesture_history_add(gf_gesture_history *history, int64_t time_ns, gf_vec2 at)
{
    if (history->added > 0 && gf_gesture_history_at(history, 0)->time_ns == time_ns)
        history->added--;
    history->ring[history->added++ % GF_HISTORY_SIZE] = (gf_gesture_sample){time_ns, at};
}

typedef struct {
    gf_vec2 velocity;
    gf_vec2 travel;    /* across the samples that were used */
    gf_vec2 last_move; /* the velocity between the newest two */
} gf_gesture_release;

/* As of the newest sample, by any method but GF_VELOCITY_OVERALL. Samples that are more than
 * `gap_ns` apart end the window. */
gf_gesture_release gf_gesture_estimate_velocity(const gf_gesture_history *history,
                                                gf_gesture_velocity method, int64_t gap_ns);

#endif
