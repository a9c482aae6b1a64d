/* What the player meant: from a file of labels, from the log itself, or from what they were asked
 * to do. */
#ifndef GF_GESTURE_TUNE_LABELS_H
#define GF_GESTURE_TUNE_LABELS_H

#include "core/memory.h"
#include "input/columns/log_type.h"

#include <gamefeel/gesture.h>

typedef GF_ARRAY(gf_gesture_label) gf_gesture_labels;

typedef struct {
    const char *file; /* the log that it is for; NULL if the row does not say */
    gf_gesture_label label;
    bool placed; /* that log has been found */
} gf_gesture_label_row;

/* The rows of one file of labels. Starts as {0}; names are kept in the arena. */
typedef struct {
    const char *name;
    GF_ARRAY(gf_gesture_label_row) rows;
} gf_gesture_label_file;

extern const gf_log_type gf_gesture_label_type;

/* Whether a file is labels rather than a log. False for a pipe, which can be read only once. */
bool gf_gesture_holds_labels(const gf_source *source);

bool gf_gesture_read_labels(const gf_source *source, gf_gesture_label_file *file, gf_arena *arena,
                            gf_findings *findings, gf_error *error);

/* ---- touch_labels.c */

bool gf_gesture_inline_labels(const gf_gesture_recording *recording, gf_gesture_labels *labels,
                              gf_error *error);

/* Labels every touch as `label`, such as "swipe:left", and as whatever else `config` makes of that
 * gesture: a flick is a swipe too. */
bool gf_gesture_label_every_touch(const gf_gesture_recording *recording, const char *label,
                                  const gf_gesture_config *config, gf_gesture_labels *labels,
                                  gf_error *error);

#endif
