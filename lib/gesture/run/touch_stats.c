#include "gesture/run/touch_stats.h"
#include "core/text/number.h"

#define SAMPLE_SCALE 1e6  /* a gf_sample counts in whole numbers */
#define SEARCH_MARGIN 2.0 /* how far outside the usual range a valley may lie */
enum { SMOOTHING = 2 };   /* bins each way: enough to hide the steps that whole frames make */

const char *const gf_gesture_measure_names[] = {"hold_time", "drift", "tap_gap", "release_speed",
                                                NULL};

const gf_gesture_cut gf_gesture_cuts[GF_CUTS] = {
    [GF_CUT_TAP_TIME] = {GF_TAP_TIME, GF_HOLD_TIME},
    [GF_CUT_LONG_PRESS_TIME] = {GF_LONG_PRESS_TIME, GF_HOLD_TIME},
    [GF_CUT_TAP_SLOP] = {GF_TAP_SLOP, GF_DRIFT},
    [GF_CUT_DOUBLE_TAP_TIME] = {GF_DOUBLE_TAP_TIME, GF_TAP_GAP},
    [GF_CUT_FLICK_SPEED] = {GF_FLICK_SPEED, GF_RELEASE_SPEED},
};

static const double first_edges[GF_MEASURES] = {0.01, 1, 0.01, 10};

bool gf_gesture_stats_init(gf_gesture_stats *stats, const gf_gesture_config *config,
                           gf_error *error)
{
    gf_gesture_config rules = *config;
    *stats = (gf_gesture_stats){.tap_slop = config->tap_slop};
    for (int i = 0; i < GF_CUTS; i++)
        stats->limits[i] =
            *gf_gesture_threshold_in(&rules, &gf_gesture_thresholds[gf_gesture_cuts[i].threshold]);
    for (int i = 0; i < GF_MEASURES; i++)
        if (!(stats->of[i].sample = gf_sample_new()))
            return gf_fail_memory(error);
    return true;
}

void gf_gesture_stats_free(gf_gesture_stats *stats)
{
    for (int i = 0; i < GF_MEASURES; i++)
        gf_sample_free(stats->of[i].sample);
}

double gf_gesture_bin_edge(gf_gesture_measure measure, double bin)
{
    return first_edges[measure] * pow(10, bin / GF_BINS_PER_DECADE);
}

static int bin_of(gf_gesture_measure measure, double value)
{
    const double decades = log10(fmax(value / first_edges[measure], 1));
    return (int)fmin(decades * GF_BINS_PER_DECADE + GF_GESTURE_EPSILON, GF_HISTOGRAM_BINS - 1);
}

static void add(gf_gesture_stats *stats, gf_gesture_measure measure, double value)
{
    if (!(value >= 0))
        return;
    gf_sample_add(stats->of[measure].sample, value * SAMPLE_SCALE);
    stats->of[measure].bins[bin_of(measure, value)]++;
    for (int i = 0; i < GF_CUTS; i++)
        stats->over[i] += gf_gesture_cuts[i].measure == measure &&
                          value > stats->limits[i] + GF_GESTURE_EPSILON / 2;
}

void gf_gesture_stats_add(gf_gesture_stats *stats, const gf_gesture_measures *touch)
{
    stats->overlapping += !touch->alone;
    if (!touch->alone)
        return;
    add(stats, GF_DRIFT, touch->drift);
    if (touch->drift > stats->tap_slop + GF_GESTURE_EPSILON) {
        add(stats, GF_RELEASE_SPEED, touch->release_speed);
    } else {
        add(stats, GF_HOLD_TIME, touch->hold_time);
        add(stats, GF_TAP_GAP, touch->tap_gap);
    }
}

int64_t gf_gesture_stats_count(const gf_gesture_stats *stats, gf_gesture_measure measure)
{
    return gf_sample_moments(stats->of[measure].sample)->count;
}

double gf_gesture_stats_quantile(const gf_gesture_stats *stats, gf_gesture_measure measure,
                                 double fraction)
{
    if (gf_gesture_stats_count(stats, measure) == 0)
        return GF_NULL;
    /* A gf_sample is low by under 0.1 %, so this is the middle of what it may be. */
    return gf_round_to(
        1.0004 * gf_sample_quantile(stats->of[measure].sample, fraction) / SAMPLE_SCALE, 3);
}

static double smoothed(const int64_t *bins, int bin)
{
    int64_t sum = 0;
    for (int i = bin - SMOOTHING; i <= bin + SMOOTHING; i++)
        sum += i >= 0 && i < GF_HISTOGRAM_BINS ? bins[i] : 0;
    return (double)sum;
}

/* Whether a bin is under half of the peak to each side, and by more than chance: three standard
 * deviations of the difference between two Poisson counts. */
static bool is_dip(const int64_t *bins, int bin)
{
    double peaks[2] = {0, 0};
    for (int i = 0; i < GF_HISTOGRAM_BINS; i++)
        peaks[i > bin] = fmax(peaks[i > bin], smoothed(bins, i));
    const double peak = fmin(peaks[0], peaks[1]), here = smoothed(bins, bin);
    return 2 * here < peak && peak - here > 3 * sqrt(peak + here);
}

/* The middle of the lowest stretch; of equal ones, the nearest to the usual values. Many screens
 * hide small movements, which leaves a gap between the taps that never moved and those that did;
 * that is no place for a slop. */
double gf_gesture_stats_valley(const gf_gesture_stats *stats, gf_gesture_cut cut)
{
    const gf_gesture_threshold *threshold = &gf_gesture_thresholds[cut.threshold];
    const int64_t *bins = stats->of[cut.measure].bins;
    const double least = threshold->usual_low / (cut.measure == GF_DRIFT ? 1 : SEARCH_MARGIN);
    const int end = bin_of(cut.measure, threshold->usual_high * SEARCH_MARGIN) + 1;
    const int usual = bin_of(cut.measure, sqrt(threshold->usual_low * threshold->usual_high));
    double lowest = INFINITY, best = GF_NULL;
    for (int first = bin_of(cut.measure, least), next; first < end; first = next) {
        const double height = smoothed(bins, first);
        for (next = first + 1; next < end && smoothed(bins, next) == height;)
            next++;
        const double middle = (first + next) / 2.0;
        if (is_dip(bins, first) &&
            (height < lowest || (height == lowest && fabs(middle - usual) < fabs(best - usual)))) {
            lowest = height;
            best = middle;
        }
    }
    return isnan(best) ? GF_NULL : gf_round_to(gf_gesture_bin_edge(cut.measure, best), 2);
}
