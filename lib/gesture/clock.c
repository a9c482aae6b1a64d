/* Guessing the unit of a log's times. A finger reports every 1 to 100 ms, and units are a thousand
 * apart, so the usual step between its events gives the unit away. */
#include "core/stats.h"
#include "gesture/log.h"

enum { ENOUGH_MOVES = 8 };

bool gf_gesture_survey_clock(gf_clock_survey *survey, double time, gf_gesture_phase phase)
{
    const double step = time - survey->previous;
    if (survey->seen > 0 && step > 0 && phase == GF_PHASE_MOVE)
        survey->move_steps[survey->moves++] = step;
    else if (survey->seen > 0 && step > 0 && phase != GF_PHASE_DOWN)
        survey->other_steps[survey->others++] = step;
    survey->previous = time;
    return ++survey->seen < GF_CLOCK_SAMPLES;
}

gf_gesture_clock gf_gesture_guess_clock(gf_clock_survey *survey, bool *sure)
{
    *sure = survey->moves >= ENOUGH_MOVES;
    /* With few moves the steps are whole touches, which may last seconds. */
    const double step = *sure || survey->others == 0
                            ? gf_median(survey->move_steps, survey->moves)
                            : gf_median(survey->other_steps, survey->others);
    const double longest = *sure ? 0.9 : 7;
    return !(step >= longest)     ? GF_TIME_S
           : step < 1e3 * longest ? GF_TIME_MS
           : step < 1e6 * longest ? GF_TIME_US
                                  : GF_TIME_NS;
}

const char *gf_gesture_clock_name(gf_gesture_clock clock)
{
    static const char *const names[] = {"seconds", "milliseconds", "microseconds", "nanoseconds"};
    return names[clock];
}

bool gf_gesture_clock_ns(gf_gesture_clock clock, double time, int64_t *time_ns)
{
    static const double per_second[] = {1, 1e3, 1e6, 1e9};
    const double seconds = time / per_second[clock];
    if (!(fabs(seconds) <= GF_GESTURE_MAX_SECONDS))
        return false;
    *time_ns = gf_gesture_ns(seconds);
    return true;
}
