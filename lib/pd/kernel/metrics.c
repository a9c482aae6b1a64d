#include "pd/kernel/metrics.h"

const gf_pd_metrics gf_pd_no_metrics = {GF_NULL, GF_NULL, GF_NULL, GF_NULL, GF_NULL,
                                        GF_NULL, GF_NULL, GF_NULL, GF_NULL, GF_NULL};

gf_pd_tracker gf_pd_tracker_start(void)
{
    return (gf_pd_tracker){.error = -1,
                           .rise_started = GF_NULL,
                           .rise_ended = GF_NULL,
                           .entered_band = GF_NULL,
                           .peak = -1,
                           .trough = -1};
}

/* When the line from the last sample to this one passes `level`. */
static double passing(const gf_pd_tracker *tracker, double t, double error, double level)
{
    return tracker->t + (t - tracker->t) * (level - tracker->error) / (error - tracker->error);
}

void gf_pd_track(gf_pd_tracker *tracker, double t, double error)
{
    if (tracker->peak < GF_PD_RISE_START && error >= GF_PD_RISE_START)
        tracker->rise_started = passing(tracker, t, error, GF_PD_RISE_START);
    if (tracker->peak < GF_PD_RISE_END && error >= GF_PD_RISE_END)
        tracker->rise_ended = passing(tracker, t, error, GF_PD_RISE_END);
    if (error > tracker->peak) {
        tracker->peak = error;
        tracker->peak_time = t;
    }
    if (error < tracker->trough) {
        tracker->trough = error;
        tracker->trough_time = t;
    }
    if (!(fabs(error) <= GF_PD_BAND))
        tracker->entered_band = GF_NULL;
    else if (fabs(tracker->error) > GF_PD_BAND)
        tracker->entered_band = passing(tracker, t, error, copysign(GF_PD_BAND, tracker->error));

    const double half = (t - tracker->t) / 2, before = fabs(tracker->error), now = fabs(error);
    tracker->iae += half * (before + now);
    tracker->ise += half * (before * before + now * now);
    tracker->itae += half * (tracker->t * before + t * now);
    tracker->t = t;
    tracker->error = error;
}
