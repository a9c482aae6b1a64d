/* The unit of times that name none. A finger reports every 1 to 100 ms, and units are a thousand
 * apart, so the usual step between its events gives the unit away. */
#ifndef GF_GESTURE_LOG_TIME_UNIT_H
#define GF_GESTURE_LOG_TIME_UNIT_H

#include <gamefeel/gesture.h>

enum { GF_TIME_STEP_SAMPLES = 256 };

/* Starts as {0}, and is shown the first events of a log. */
typedef struct {
    size_t seen, moves, touches;
    double previous, pressed_at;
    bool pressed;
    double move_steps[GF_TIME_STEP_SAMPLES], touch_durations[GF_TIME_STEP_SAMPLES];
} gf_gesture_time_steps;

/* False once it has seen enough; later events are not looked at. */
bool gf_gesture_time_steps_add(gf_gesture_time_steps *steps, double time, gf_gesture_phase phase);

/* Adds the finding `time-unit` if the guess is anything but seconds. */
gf_gesture_clock gf_gesture_guess_time_unit(gf_gesture_time_steps *steps, gf_findings *findings);
/* For a format that fixes the unit: warns if the times plainly have another. */
void gf_gesture_check_time_unit(gf_gesture_time_steps *steps, gf_gesture_clock assumed,
                                gf_findings *findings);

double gf_gesture_seconds_in(gf_gesture_clock unit);

/* The error for a time that is out of range has no place yet. */
bool gf_gesture_time_to_ns(gf_gesture_clock unit, double time, int64_t *time_ns, gf_error *error);

#endif
