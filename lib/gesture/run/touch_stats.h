/* How unlabelled touches are distributed, and where the thresholds fall among them. */
#ifndef GF_GESTURE_RUN_TOUCH_STATS_H
#define GF_GESTURE_RUN_TOUCH_STATS_H

#include "core/math/stats.h"
#include "gesture/recognize/machine.h"
#include "gesture/tune/thresholds.h"

typedef enum {
    GF_HOLD_TIME,     /* of touches that stay within tap_slop */
    GF_DRIFT,         /* of all */
    GF_TAP_GAP,       /* between two still touches */
    GF_RELEASE_SPEED, /* of those that leave tap_slop */
    GF_MEASURES
} gf_gesture_measure;

extern const char *const gf_gesture_measure_names[];

/* Bins are equal in the logarithm. The first and last also hold all that lies beyond them. */
enum { GF_BINS_PER_DECADE = 18, GF_HISTOGRAM_BINS = 4 * GF_BINS_PER_DECADE };

typedef struct {
    gf_sample *sample;
    int64_t bins[GF_HISTOGRAM_BINS];
} gf_gesture_distribution;

typedef struct {
    gf_gesture_tunable threshold;
    gf_gesture_measure measure;
} gf_gesture_cut;

enum {
    GF_CUT_TAP_TIME,
    GF_CUT_LONG_PRESS_TIME,
    GF_CUT_TAP_SLOP,
    GF_CUT_DOUBLE_TAP_TIME,
    GF_CUT_FLICK_SPEED,
    GF_CUTS
};
extern const gf_gesture_cut gf_gesture_cuts[GF_CUTS];

typedef struct {
    gf_gesture_distribution of[GF_MEASURES];
    double tap_slop, limits[GF_CUTS];
    int64_t over[GF_CUTS];
    int64_t overlapping; /* contacts that were left out, as another finger was down */
} gf_gesture_stats;

/* Free `stats` even if this fails. */
bool gf_gesture_stats_init(gf_gesture_stats *stats, const gf_gesture_config *config,
                           gf_error *error);
void gf_gesture_stats_free(gf_gesture_stats *stats);
void gf_gesture_stats_add(gf_gesture_stats *stats, const gf_gesture_measures *touch);

int64_t gf_gesture_stats_count(const gf_gesture_stats *stats, gf_gesture_measure measure);
/* To three digits; null if there are no values. */
double gf_gesture_stats_quantile(const gf_gesture_stats *stats, gf_gesture_measure measure,
                                 double fraction);
/* The lower edge of a bin; a fraction lies inside it. */
double gf_gesture_bin_edge(gf_gesture_measure measure, double bin);

/* Where, near the values that platforms use, the fewest touches lie between two clear peaks; null
 * if there is no such place. */
double gf_gesture_stats_valley(const gf_gesture_stats *stats, gf_gesture_cut cut);

#endif
