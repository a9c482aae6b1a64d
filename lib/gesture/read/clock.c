#include "gesture/read/clock.h"
#include "core/math/stats.h"
#include "gesture/findings.h"
#include "gesture/units.h"

enum { ENOUGH_MOVES = 8 };

static const char *const names[] = {"seconds", "milliseconds", "microseconds", "nanoseconds"};
static const double per_second[] = {1, 1e3, 1e6, 1e9};

bool gf_gesture_survey_clock(gf_clock_survey *survey, double time, gf_gesture_phase phase)
{
    if (survey->seen == GF_CLOCK_SAMPLES)
        return false;
    if (phase == GF_PHASE_DOWN) {
        survey->pressed = true;
        survey->pressed_at = time;
    } else if (phase == GF_PHASE_MOVE && survey->seen > 0 && time > survey->previous) {
        survey->move_steps[survey->moves++] = time - survey->previous;
    } else if (phase == GF_PHASE_UP && survey->pressed && time > survey->pressed_at) {
        survey->touch_durations[survey->touches++] = time - survey->pressed_at;
    }
    survey->previous = time;
    return ++survey->seen < GF_CLOCK_SAMPLES;
}

/* The coarsest unit in which `span` is under `longest` seconds. */
static gf_gesture_clock unit_for(double span, double longest)
{
    gf_gesture_clock clock = GF_TIME_S;
    while (clock < GF_TIME_NS && span >= longest * per_second[clock])
        clock++;
    return clock;
}

/* With few moves, whole touches are the better guide: a tap lasts tens of milliseconds, a stroke
 * may be quicker, and neither a hold nor a drag lasts tens of seconds. */
static gf_gesture_clock likeliest(gf_clock_survey *survey)
{
    if (survey->moves >= ENOUGH_MOVES || survey->touches == 0)
        return unit_for(gf_median(survey->move_steps, survey->moves), 0.9);
    return unit_for(gf_median(survey->touch_durations, survey->touches),
                    survey->moves > 0 ? 10 : 20);
}

gf_gesture_clock gf_gesture_guess_clock(gf_clock_survey *survey, gf_findings *findings)
{
    const gf_gesture_clock guess = likeliest(survey);
    if (guess != GF_TIME_S)
        gf_findings_add(
            findings, gf_with_severity(GF_GESTURE_FINDING(TIME_UNIT), GF_NOTE),
            GF_EVIDENCE(GF_WORD("unit", names[guess])),
            "The times name no unit; from their steps they were read as %s.\nIf that is wrong, "
            "give --time-unit.",
            names[guess]);
    return guess;
}

void gf_gesture_doubt_clock(gf_clock_survey *survey, gf_gesture_clock assumed,
                            gf_findings *findings)
{
    const gf_gesture_clock guess = likeliest(survey);
    /* Without many moves, a touch may well be very brief, but hardly very long. */
    if (survey->moves >= ENOUGH_MOVES ? guess != assumed : guess > assumed && survey->touches > 0)
        gf_findings_add(
            findings, GF_GESTURE_FINDING(TIME_UNIT), GF_EVIDENCE(GF_WORD("unit", names[guess])),
            "The times were read as %s, but their steps look like %s.\nIf they are, say so "
            "with --time-unit.",
            names[assumed], names[guess]);
}

bool gf_gesture_clock_ns(gf_gesture_clock clock, double time, int64_t *time_ns, gf_error *error)
{
    const double seconds = time / per_second[clock];
    if (!(fabs(seconds) <= GF_GESTURE_MAX_SECONDS))
        return gf_fail(error,
                       "the time %g is too large to be in %s; give the unit with --time-unit", time,
                       names[clock]);
    *time_ns = gf_gesture_ns(seconds);
    return true;
}
