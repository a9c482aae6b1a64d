/* The recogniser as source code for a game. The templates are in data/gesturereplay/builtin: four
 * ports of lib/gesture/recognize, which tests/engines/gesturereplay.sh holds to its results. */
#ifndef GF_EXPORT_GESTURE_CONTROLLER_H
#define GF_EXPORT_GESTURE_CONTROLLER_H

#include "core/field.h"

#include <gamefeel/gesture.h>

typedef enum {
    GF_GESTURE_TO_AUTO = -1,
    GF_GESTURE_TO_GODOT,
    GF_GESTURE_TO_UNITY,
    GF_GESTURE_TO_UNREAL,
    GF_GESTURE_TO_JS
} gf_gesture_export_target;

typedef struct {
    gf_gesture_export_target to;
} gf_gesture_export_options;

extern const gf_field gf_gesture_export_fields[];

/* By the ending of a file's name; GF_GESTURE_TO_AUTO if that suits none. */
gf_gesture_export_target gf_gesture_target_of(const char *path);

typedef struct {
    const char *file_name;
} gf_gesture_exported;

/* Fails, naming them, if the config has settings that the code does not implement. */
bool gf_gesture_export(const gf_gesture_config *config, const gf_gesture_export_options *options,
                       gf_findings *findings, gf_gesture_exported *exported, gf_buffer *code,
                       gf_error *error);

#endif
