/* The step metrics of a logged trace. */
#ifndef GF_PD_LOG_ANALYZE_H
#define GF_PD_LOG_ANALYZE_H

#include "pd/log/log.h"

/* What a log shows, from best to worst. It may end before a verdict can be reached. */
typedef enum {
    GF_PD_LOG_SETTLES,
    GF_PD_LOG_UNSETTLED,
    GF_PD_LOG_OSCILLATES,
    GF_PD_LOG_DIVERGES,
    GF_PD_LOG_FALLS
} gf_pd_log_verdict;

extern const char *const gf_pd_log_verdict_names[];

typedef struct {
    int64_t number;
    double t, end; /* when the step began, and its last sample, on the log's clock */
    double from, rest, target;
    gf_pd_log_verdict verdict;
    gf_pd_feel feel;
    gf_pd_metrics metrics; /* its times are since `t` */
} gf_pd_logged_step;

typedef struct {
    int64_t steps, samples;
    double sample_rate;
    gf_pd_axis axis; /* automatic if the column has no axis */
    gf_pd_log_verdict verdict;
    bool stable;
    gf_pd_feel feel;
    gf_pd_metrics metrics; /* the worst of each */
} gf_pd_analysis;

/* Returns false to stop early. */
typedef bool gf_pd_step_observer(void *context, const gf_pd_logged_step *step);

bool gf_pd_analyze(const gf_pd_log *log, gf_findings *findings, gf_pd_step_observer *observe,
                   void *context, gf_pd_analysis *analysis, gf_error *error);

/* Samples `first` to `last` hold one step; the body moves off after `first`. */
typedef struct {
    int64_t first, last;
    double from;
} gf_pd_segment;

/* Finds the steps one after another. Start it as {log, noise}. */
typedef struct {
    const gf_pd_log *log;
    double noise; /* the standard deviation of the position */
    int64_t next, too_short;
    bool started, target_moves;
} gf_pd_segmenter;

bool gf_pd_next_segment(gf_pd_segmenter *segmenter, gf_pd_segment *segment);

/* Where a step that is still closing in will come to rest, if it will stay within the band from
 * now on; or else null. */
double gf_pd_extrapolate_rest(const gf_pd_log *log, const gf_pd_segment *segment, double noise);

/* The standard deviation of the noise along the main axis. */
double gf_pd_log_noise(const gf_pd_log *log);

/* A copy with the main axis smoothed. Close it even if this fails. */
bool gf_pd_log_denoise(const gf_pd_log *log, double noise, gf_pd_log *smooth, gf_error *error);

#endif
