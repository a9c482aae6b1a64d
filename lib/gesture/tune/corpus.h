/* Labelled logs, held in memory for scoring and tuning. */
#ifndef GF_GESTURE_TUNE_CORPUS_H
#define GF_GESTURE_TUNE_CORPUS_H

#include "core/memory.h"

#include <gamefeel/gesture.h>

/* Starts as {0}. */
typedef struct {
    GF_ARRAY(gf_gesture_recording) recordings;
    gf_arena arena;
    double units_per_dp; /* null unless all the logs agree */
} gf_gesture_corpus;

/* Labels come from `labels_path` (which may be NULL) and from those `files` that hold
 * labels; a log that gets none from there must carry its own, or have NAME.labels.csv beside
 * it. */
bool gf_gesture_corpus_load(gf_gesture_corpus *corpus, const gf_source *files, size_t count,
                            const char *labels_path, const gf_gesture_log_config *config,
                            gf_findings *findings, gf_error *error);
void gf_gesture_corpus_free(gf_gesture_corpus *corpus);

/* ---- labels.c */

typedef struct {
    const char *file; /* the log that it is for; NULL if the row does not say */
    gf_gesture_label label;
} gf_gesture_label_row;

/* The rows of one file of labels. Starts as {0}; names are kept in the arena. */
typedef struct {
    const char *name;
    GF_ARRAY(gf_gesture_label_row) rows;
} gf_gesture_label_file;

/* Whether a file is labels rather than a log. False for a pipe, which can be read only once. */
bool gf_gesture_holds_labels(const gf_source *source);

bool gf_gesture_read_labels(const gf_source *source, gf_gesture_label_file *file, gf_arena *arena,
                            gf_findings *findings, gf_error *error);

#endif
