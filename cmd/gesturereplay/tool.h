/* What the commands of gesturereplay share. */
#ifndef GESTUREREPLAY_TOOL_H
#define GESTUREREPLAY_TOOL_H

#include "cli/cli.h"
#include "export/gesture/controller.h"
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
    gf_gesture_export_options exported;
} settings;

enum {
    VIEW,
    SCORING,
    TUNING,
    GENERATING,
    LABEL_OUTPUT,
    EXPORT,
    ONE_FINGER,
    DOUBLE_TAPS,
    TWO_FINGERS,
    LOG,
    PLATFORM_RULES
};

#define RECOGNIZING                                                               \
    (GF_SECTION(ONE_FINGER) | GF_SECTION(DOUBLE_TAPS) | GF_SECTION(TWO_FINGERS) | \
     GF_SECTION(PLATFORM_RULES))

extern const gf_command run_command, inspect_command, stats_command, convert_command, score_command,
    tune_command, generate_command, export_command;

/* ---- event_rows.c: our JSON Lines, as convert and generate write them */

extern const gf_field event_columns[];

/* `units_per_dp` is for the first row of a log that is not in dp; else null. */
bool report_event(gf_report *report, const gf_gesture_event *event, gf_vec2 units_per_dp);

#endif
