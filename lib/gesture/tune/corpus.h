/* Labelled logs, held in memory for scoring and tuning. */
#ifndef GF_GESTURE_TUNE_CORPUS_H
#define GF_GESTURE_TUNE_CORPUS_H

#include "core/field.h"
#include "gesture/tune/labels.h"

typedef struct {
    const char *labels, *label_all;
    double tolerance;
} gf_gesture_score_config;

extern const gf_field gf_gesture_score_fields[];

/* Starts as {0}. */
typedef struct {
    GF_ARRAY(gf_gesture_recording) recordings;
    double units_per_dp; /* null unless all the logs agree */
} gf_gesture_corpus;

typedef struct {
    const gf_source
        *files; /* logs, and perhaps files of labels; their names must outlive the corpus */
    size_t count;
    const gf_source *labels; /* may be NULL */
    const gf_gesture_log_config *log;
    double tolerance;
    const char *label_all;          /* may be NULL */
    const gf_gesture_config *rules; /* for that */
} gf_gesture_corpus_request;

/* A log that gets no labels from the request must carry its own, or have NAME.labels.csv beside it.
 */
bool gf_gesture_corpus_load(gf_gesture_corpus *corpus, const gf_gesture_corpus_request *request,
                            gf_findings *findings, gf_error *error);
void gf_gesture_corpus_free(gf_gesture_corpus *corpus);

#endif
