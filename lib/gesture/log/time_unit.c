#include "gesture/log/time_unit.h"
#include "core/math/stats.h"
#include "gesture/findings.h"
#include "gesture/units.h"

enum { ENOUGH_MOVES = 8 };

static const char *const names[] = {"seconds", "milliseconds", "microseconds", "nanoseconds"};
static const double per_second[] = {1, 1e3, 1e6, 1e9};

bool gf_gesture_time_steps_add(gf_gesture_time_steps *steps, double time, gf_gesture_phase phase)
{
    if (steps->seen == GF_TIME_STEP_SAMPLES)
        return false;
    if (phase == GF_PHASE_DOWN) {
        steps->pressed = true;
        steps->pressed_at = time;
    } else if (phase == GF_PHASE_MOVE && steps->seen > 0 && time > steps->previous) {
        steps->move_steps[steps->moves++] = time - steps->previous;
    } else if (phase == GF_PHASE_UP && steps->pressed && time > steps->pressed_at) {
        steps->touch_durations[steps->touches++] = time - steps->pressed_at;
    }
    steps->previous = time;
    return ++steps->seen < GF_TIME_STEP_SAMPLES;
}

/* The coarsest unit in which `span` is under `longest` seconds. */
static gf_gesture_clock unit_for(double span, double longest)
{
    gf_gesture_clock unit = GF_TIME_S;
    while (unit < GF_TIME_NS && span >= longest * per_second[unit])
        unit++;
    return unit;
}

/* With few moves, whole touches are the better guide: a tap lasts tens of milliseconds, a stroke
 * may be quicker, and neither a hold nor a drag lasts tens of seconds. */
static gf_gesture_clock likeliest_unit(gf_gesture_time_steps *steps)
{
    if (steps->moves >= ENOUGH_MOVES || steps->touches == 0)
        return unit_for(gf_median(steps->move_steps, steps->moves), 0.9);
    return unit_for(gf_median(steps->touch_durations, steps->touches), steps->moves > 0 ? 10 : 20);
}

gf_gesture_clock gf_gesture_guess_time_unit(gf_gesture_time_steps *steps, gf_findings *findings)
{
    const gf_gesture_clock guess = likeliest_unit(steps);
    if (guess != GF_TIME_S)
        gf_findings_add(
            findings, gf_with_severity(GF_GESTURE_FINDING(TIME_UNIT), GF_NOTE),
            GF_EVIDENCE(GF_WORD("unit", names[guess])),
            "The times name no unit; from their steps they were read as %s.\nIf that is wrong, "
            "give `time_unit`.",
            names[guess]);
    return guess;
}

void gf_gesture_check_time_unit(gf_gesture_time_steps *steps, gf_gesture_clock assumed,
                                gf_findings *findings)
{
    const gf_gesture_clock guess = likeliest_unit(steps);
    /* Without many moves, a touch may well be very brief, but hardly very long. */
    if (steps->moves >= ENOUGH_MOVES ? guess != assumed : guess > assumed && steps->touches > 0)
        gf_findings_add(
            findings, GF_GESTURE_FINDING(TIME_UNIT), GF_EVIDENCE(GF_WORD("unit", names[guess])),
            "The times were read as %s, but their steps look like %s.\nIf they are, say so "
            "with `time_unit`.",
            names[assumed], names[guess]);
}

double gf_gesture_seconds_in(gf_gesture_clock unit)
{
    return 1 / per_second[unit];
}

bool gf_gesture_time_to_ns(gf_gesture_clock unit, double time, int64_t *time_ns, gf_error *error)
{
    const double seconds = time / per_second[unit];
    if (!(fabs(seconds) <= GF_GESTURE_MAX_SECONDS))
        return gf_fail(error,
                       "the time %g is too large to be in %s; give the unit with `time_unit`", time,
                       names[unit]);
    *time_ns = gf_gesture_ns(seconds);
    return true;
}
