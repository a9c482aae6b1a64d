/* The recogniser's clock: the device's frames, or a game's if it runs at `fps`. */
#ifndef GF_GESTURE_RECOGNIZE_FRAME_CLOCK_H
#define GF_GESTURE_RECOGNIZE_FRAME_CLOCK_H

#include "gesture/units.h"

/* Logs round their times, so an event that is this late still belongs to the game frame. */
#define GF_FRAME_TOLERANCE_NS 1000

typedef struct {
    double fps; /* none for the device's frames */
    bool started;
    int64_t origin_ns, now_ns, frame;
} gf_gesture_frame_clock;

static inline int64_t gf_gesture_game_frame(const gf_gesture_frame_clock *clock, int64_t time_ns)
{
    return (int64_t)ceil((double)(time_ns - clock->origin_ns - GF_FRAME_TOLERANCE_NS) * clock->fps /
                         1e9);
}

/* When the game sees what happened at this time. */
static inline int64_t gf_gesture_seen_at(const gf_gesture_frame_clock *clock, int64_t time_ns)
{
    if (isinf(clock->fps))
        return time_ns;
    return clock->origin_ns +
           llrint((double)gf_gesture_game_frame(clock, time_ns) * 1e9 / clock->fps);
}

/* When it would notice something that happens `seconds` after `from_ns`; none is never. */
static inline int64_t gf_gesture_deadline(const gf_gesture_frame_clock *clock, int64_t from_ns,
                                          double seconds)
{
    return isinf(seconds) ? GF_NEVER : gf_gesture_seen_at(clock, from_ns + gf_gesture_ns(seconds));
}

static inline void gf_gesture_clock_start(gf_gesture_frame_clock *clock, int64_t time_ns)
{
    clock->started = true;
    clock->origin_ns = time_ns - time_ns % GF_SECOND_NS;
    clock->now_ns = gf_gesture_seen_at(clock, time_ns);
    clock->frame = isinf(clock->fps) ? 0 : gf_gesture_game_frame(clock, time_ns);
}

static inline void gf_gesture_clock_set(gf_gesture_frame_clock *clock, int64_t time_ns)
{
    if (time_ns == clock->now_ns)
        return;
    clock->now_ns = time_ns;
    clock->frame = isinf(clock->fps) ? clock->frame + 1 : gf_gesture_game_frame(clock, time_ns);
}

#endif
