/* What the commands of gesturereplay share. */
#ifndef GESTUREREPLAY_TOOL_H
#define GESTUREREPLAY_TOOL_H

#include "cli/cli.h"
#include "gesture/config.h"
#include "gesture/findings.h"
#include "gesture/run/generate.h"
#include "gesture/run/replay.h"
#include "gesture/tune/tune.h"

typedef struct {
    bool dispatch, explain;
    const char *save_labels;
} view_settings;

typedef struct {
    gf_common common;
    view_settings view;
    gf_gesture_config rules;
    gf_gesture_log_config log;
    gf_gesture_score_config score;
    gf_gesture_tune_config tune;
    gf_gesture_generate_config generate;
} settings;

enum {
    VIEW,
    SCORING,
    TUNING,
    GENERATING,
    LABEL_OUTPUT,
    ONE_FINGER,
    DOUBLE_TAPS,
    TWO_FINGERS,
    LOG,
    RATE,
    PLATFORM_RULES
};

#define READING (GF_SECTION(LOG) | GF_SECTION(RATE))
#define RECOGNIZING                                                               \
    (GF_SECTION(ONE_FINGER) | GF_SECTION(DOUBLE_TAPS) | GF_SECTION(TWO_FINGERS) | \
     GF_SECTION(PLATFORM_RULES))

extern const gf_command run_command, inspect_command, convert_command, score_command, tune_command,
    generate_command;

/* ---- logs.c */

gf_gesture_log_config log_config_of(const gf_call *call);
void report_resolved(gf_call *call, double units_per_dp);
bool load_corpus(gf_call *call, gf_gesture_corpus *corpus, gf_error *error);

/* ---- event_rows.c: our JSON Lines, as convert and generate write them */

extern const gf_field event_columns[];

/* `units_per_dp` is for the first row of a log that is not in dp; else null. */
bool report_event(gf_report *report, const gf_gesture_event *event, gf_vec2 units_per_dp);

/* ---- touch_plot.c: finger paths, and a timeline. Without --plot, nothing here does anything. */

enum { MAX_CAPTIONS = 16 }; /* with more gestures than this, the paths get none */

typedef struct {
    bool down;
    int64_t id;
    gf_gesture_button button;
    gf_series *path;
} drawn_finger;

/* Starts as {0}. */
typedef struct {
    bool begun;
    gf_panel *paths, *timeline;
    gf_series *presses, *contact, *spans, *decisions, *lost;
    double origin; /* of the time axis */
    drawn_finger fingers[GF_GESTURE_MAX_FINGERS];
    gf_gesture captioned[MAX_CAPTIONS];
    int down, captions;
} touch_plot;

void touch_plot_event(touch_plot *plot, gf_report *report, const gf_gesture_event *event,
                      gf_vec2 at_dp);
void touch_plot_gesture(touch_plot *plot, const gf_gesture *gesture);
void touch_plot_finish(const touch_plot *plot);

#endif
