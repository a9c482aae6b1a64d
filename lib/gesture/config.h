/* The field tables of the configs, and the words for their enums. */
#ifndef GF_GESTURE_CONFIG_H
#define GF_GESTURE_CONFIG_H

#include "core/field.h"
#include "input/config/load.h"

#include <gamefeel/gesture.h>

/* Four tables share gf_gesture_config, so that the help can give each a heading. */
extern const gf_field gf_gesture_one_finger_fields[], gf_gesture_double_tap_fields[],
    gf_gesture_two_finger_fields[], gf_gesture_rule_fields[];
extern const gf_config_type gf_gesture_config_type; /* those four */
extern const gf_field gf_gesture_log_fields[];

extern const char *const gf_gesture_clock_names[];
extern const char *const gf_gesture_phase_names[];
extern const char *const gf_gesture_button_names[];
extern const char *const gf_gesture_direction_names[];
extern const char *const gf_gesture_reason_names[];

bool gf_gesture_config_check(const gf_gesture_config *config, gf_error *error);
bool gf_gesture_log_config_check(const gf_gesture_log_config *config, gf_error *error);

/* A copy in which what was automatic has its number. */
gf_gesture_config gf_gesture_resolve(const gf_gesture_config *config);

/* The field of gf_gesture_config with this name, or NULL. */
const gf_field *gf_gesture_field(gf_span name);

/* Reads one gesture's name, or several joined by '+' or ',', as a mask of 1 << kind. */
bool gf_gesture_parse_kinds(gf_span text, uint32_t *kinds, gf_error *error);

typedef struct {
    uint32_t kinds;
    uint16_t directions; /* 1 << direction; 0 for any */
} gf_gesture_meaning;

/* The same, where each may have a direction, as in "swipe:left". `direction` may give one too. */
bool gf_gesture_parse_label(gf_span text, gf_span direction, gf_gesture_meaning *meant,
                            gf_error *error);

#endif
