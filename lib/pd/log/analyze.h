/* What a log shows of a body: the metrics of its steps, and how it follows a moving target. */
#ifndef GF_PD_LOG_ANALYZE_H
#define GF_PD_LOG_ANALYZE_H

#include "pd/log/rows.h"

/* What a log shows, from best to worst. It may end before a verdict can be reached. */
typedef enum {
    GF_PD_LOG_SETTLES,
    GF_PD_LOG_UNSETTLED,
    GF_PD_LOG_OSCILLATES,
    GF_PD_LOG_DIVERGES,
    GF_PD_LOG_FALLS
} gf_pd_log_verdict;

extern const char *const gf_pd_log_verdict_names[];

/* Figures that a step has even if it never comes to rest. */
typedef struct {
    double target_overshoot_percent; /* past the target, as a share of the way to it */
    double period, damping_ratio;    /* of its swings; the ratio is negative if they grow */
} gf_pd_ringing;

typedef struct {
    int64_t number;
    double t, end; /* when the step began, and its last sample, on the log's clock */
    double from, rest, target;
    gf_pd_log_verdict verdict;
    gf_pd_feel feel;
    gf_pd_metrics metrics; /* its times are since `t` */
    gf_pd_ringing ringing;
} gf_pd_logged_step;

enum { GF_PD_RESPONSE_POINTS = 100 };

/* For a move of 1, with a 95 % band. */
typedef struct {
    double t, position, low, high;
} gf_pd_response_point;

/* The step response that ordinary play implies. */
typedef struct {
    bool found;
    gf_pd_metrics metrics;
    double spread_percent; /* the band at its furthest from the response, as a share of the move */
    gf_pd_response_point points[GF_PD_RESPONSE_POINTS];
} gf_pd_recovered_step;

/* Lengths are in the log's own unit, and times in seconds. */
typedef struct {
    gf_pd_logged_step *each_step;
    int64_t steps, samples;
    double sample_rate;
    gf_pd_axis axis; /* automatic if the column has no axis */
    gf_pd_log_verdict verdict;
    bool stable;
    gf_pd_feel feel;
    gf_pd_metrics metrics; /* the worst of each */
    gf_pd_ringing ringing;

    /* Null unless the target moves other than by steps. */
    double rms_error, worst_error; /* of the distance to the target */
    double lag;                    /* the delay that best lines the body up with the target */
    gf_pd_recovered_step recovered;
} gf_pd_analysis;

/* `options` may be NULL. Free the analysis even if this fails. */
bool gf_pd_analyze(const gf_source *source, const gf_pd_config *config,
                   const gf_pd_log_options *options, const gf_run *run, gf_pd_analysis *analysis,
                   gf_error *error);
void gf_pd_analysis_free(gf_pd_analysis *analysis);

/* ---- The inside */

/* The same, for a log that is already read. */
bool gf_pd_analyze_log(const gf_pd_log *log, gf_findings *findings, gf_pd_analysis *analysis,
                       gf_error *error);

/* Sets the analysis's figures for a moving target. */
bool gf_pd_analyze_play(const gf_pd_log *log, gf_findings *findings, gf_pd_analysis *analysis,
                        gf_error *error);

/* Leaves the step as it is unless the rows determine it. */
bool gf_pd_deconvolve(const gf_pd_rows *rows, gf_pd_recovered_step *step, gf_error *error);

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

/* `target` may be null. */
gf_pd_ringing gf_pd_ringing_of(const gf_pd_log *trace, const gf_pd_segment *segment, double target,
                               double noise);

/* The standard deviation of the noise along the main axis. */
double gf_pd_log_noise(const gf_pd_log *log);

/* A copy with the main axis smoothed. Close it even if this fails. */
bool gf_pd_log_denoise(const gf_pd_log *log, double noise, gf_pd_log *smooth, gf_error *error);

#endif
