/* What a log shows of a body: the metrics of its steps, and how it follows a moving target. */
#ifndef GF_PD_LOG_ANALYZE_H
#define GF_PD_LOG_ANALYZE_H

#include "pd/log/rows.h"

extern const char *const gf_pd_log_verdict_names[];

/* gf_pd_analyze, for a log that is already read. */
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
