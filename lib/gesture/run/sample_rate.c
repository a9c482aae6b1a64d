#include "gesture/run/sample_rate.h"
#include "core/text/number.h"
#include "gesture/units.h"

bool gf_gesture_rate_meter_init(gf_gesture_rate_meter *meter, gf_error *error)
{
    for (int i = 0; i < GF_TIMED_IDS; i++)
        meter->reported_ns[i] = GF_NEVER;
    meter->intervals_us = gf_sample_new();
    return meter->intervals_us || gf_fail_memory(error);
}

void gf_gesture_rate_meter_free(gf_gesture_rate_meter *meter)
{
    gf_sample_free(meter->intervals_us);
}

void gf_gesture_rate_meter_add(gf_gesture_rate_meter *meter, const gf_gesture_event *event)
{
    int64_t *reported_ns = &meter->reported_ns[(uint64_t)event->id % GF_TIMED_IDS];
    if (event->phase == GF_PHASE_MOVE && event->time_ns > *reported_ns)
        gf_sample_add(meter->intervals_us, (double)(event->time_ns - *reported_ns) / 1e3);
    if (event->phase == GF_PHASE_DOWN || event->phase == GF_PHASE_MOVE)
        *reported_ns = event->time_ns;
}

double gf_gesture_rate_meter_hz(gf_gesture_rate_meter *meter)
{
    if (gf_sample_moments(meter->intervals_us)->count == 0)
        return GF_NULL;
    const double interval_us = gf_sample_quantile(meter->intervals_us, 0.5);
    return interval_us > 0 ? gf_round_to(1e6 / interval_us, 3) : GF_NULL;
}
