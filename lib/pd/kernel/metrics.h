/* Step metrics, gathered from a response as it goes by.
 *
 * A response is normalised to an error that starts at -1 and comes to rest at 0. */
#ifndef GF_PD_KERNEL_METRICS_H
#define GF_PD_KERNEL_METRICS_H

#include "pd/model/config.h"

#define GF_PD_RISE_START (-0.9)
#define GF_PD_RISE_END (-0.1)
#define GF_PD_BAND 0.02
#define GF_PD_LEAST_OVERSHOOT 1e-9 /* less is rounding */

/* The bounds of the words for a feel. */
#define GF_PD_SPRINGY_FROM_PERCENT 5
#define GF_PD_BOUNCY_FROM_PERCENT 15
#define GF_PD_SNAPPY_UP_TO 0.5
#define GF_PD_FLOATY_FROM 1.5

typedef struct {
    double t, error;                               /* of the last sample */
    double rise_started, rise_ended, entered_band; /* null until they happen, and while outside */
    double peak, peak_time, trough, trough_time;
    double iae, ise, itae;
} gf_pd_tracker;

gf_pd_tracker gf_pd_tracker_start(void);
void gf_pd_track(gf_pd_tracker *tracker, double t, double error);

/* For a step of `size`. Without `settled`, what cannot yet be known is null. */
static inline gf_pd_metrics gf_pd_metrics_of(const gf_pd_tracker *tracker, double size,
                                             bool settled)
{
    const bool overshoots = tracker->peak > GF_PD_LEAST_OVERSHOOT;
    const double overshoot = overshoots ? tracker->peak : settled ? 0 : GF_NULL;
    const double behind = -1 - tracker->trough;
    const double undershoot = behind > GF_PD_LEAST_OVERSHOOT ? behind : settled ? 0 : GF_NULL;
    const bool flung = behind > 1 + (overshoots ? overshoot : 0);
    return (gf_pd_metrics){
        .rise_time = tracker->rise_ended - tracker->rise_started,
        .settling_time = settled ? tracker->entered_band : GF_NULL,
        .overshoot_percent = 100 * overshoot,
        .peak = size * (flung ? behind : 1 + overshoot),
        .peak_time = flung        ? tracker->trough_time
                     : overshoots ? tracker->peak_time
                                  : GF_NULL,
        .steady_state_error = GF_NULL,
        .iae = size * tracker->iae,
        .ise = size * size * tracker->ise,
        .itae = size * tracker->itae,
        .undershoot_percent = 100 * undershoot,
    };
}

extern const gf_pd_metrics gf_pd_no_metrics;

/* The furthest that the body leaves the stretch from its start to its rest, at either end. */
static inline double gf_pd_swing_percent(const gf_pd_metrics *metrics)
{
    const double under = metrics->undershoot_percent, over = metrics->overshoot_percent;
    return under > over || isnan(over) ? under : over;
}

static inline gf_pd_feel gf_pd_feel_of(const gf_pd_metrics *metrics)
{
    const double swing = gf_pd_swing_percent(metrics);
    if (swing > GF_PD_SPRINGY_FROM_PERCENT)
        return swing >= GF_PD_BOUNCY_FROM_PERCENT ? GF_PD_BOUNCY : GF_PD_SPRINGY;
    if (isnan(metrics->settling_time))
        return GF_PD_NO_FEEL;
    return metrics->settling_time <= GF_PD_SNAPPY_UP_TO ? GF_PD_SNAPPY
           : metrics->settling_time < GF_PD_FLOATY_FROM ? GF_PD_SMOOTH
                                                        : GF_PD_FLOATY;
}

#endif
