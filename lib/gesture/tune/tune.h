/* Finding the thresholds that score best. */
#ifndef GF_GESTURE_TUNE_TUNE_H
#define GF_GESTURE_TUNE_TUNE_H

#include "core/field.h"
#include "gesture/tune/corpus.h"
#include "gesture/tune/thresholds.h"

typedef struct {
    const char *labels;
    double tolerance;
} gf_gesture_score_config;

typedef struct {
    const char *thresholds; /* NULL for all that can be tuned */
    int folds;
} gf_gesture_tune_config;

extern const gf_field gf_gesture_score_fields[], gf_gesture_tune_fields[];

enum { GF_TUNE_SAMPLES = 64 };

typedef struct {
    double value, f1;
} gf_gesture_tune_sample;

typedef struct {
    const gf_field *field;
    double before, value;
    double low, high; /* of the values that score as well; null where the logs set no bound */
    gf_gesture_tune_sample
        samples[GF_TUNE_SAMPLES]; /* in order of value, with the others as tuned */
    int sample_count;
} gf_gesture_tuned_threshold;

typedef struct {
    gf_gesture_config config;
    gf_gesture_accuracy before, after;
    gf_gesture_accuracy held_out; /* each part of the logs, under thresholds tuned on the rest */
    int folds;                    /* 0 if there was too little to divide */
    gf_gesture_tuned_threshold thresholds[GF_TUNABLE_THRESHOLDS];
    int threshold_count;
} gf_gesture_tuning;

bool gf_gesture_tune(const gf_gesture_corpus *corpus, const gf_gesture_config *start,
                     double tolerance, const gf_gesture_tune_config *config, const gf_run *run,
                     gf_gesture_tuning *tuning, gf_error *error);

/* Tells of thresholds that the logs leave free, and of a result that may not carry over. */
void gf_gesture_tuning_findings(const gf_gesture_tuning *tuning,
                                const gf_gesture_tune_config *config, gf_findings *findings);

/* Warns if there are both labels and gestures, but none match. */
void gf_gesture_accuracy_findings(const gf_gesture_accuracy *accuracy, gf_findings *findings);

/* Scores every recording, and tells `judge` of each pair; `*current` is the one being scored. */
bool gf_gesture_score_corpus(const gf_gesture_corpus *corpus, const gf_gesture_config *config,
                             double tolerance, gf_gesture_judge judge, size_t *current,
                             gf_gesture_score *score, gf_findings *findings, gf_error *error);

#endif
