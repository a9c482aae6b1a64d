/* How many of a log's units make one dp. */
#ifndef GF_GESTURE_LOG_SCALE_H
#define GF_GESTURE_LOG_SCALE_H

#include "core/basics.h"

#include <gamefeel/gesture.h>

/* How far a log that states no scale may reach, and still be taken to be in dp. */
typedef enum {
    GF_ALWAYS_DP,    /* a browser's */
    GF_DP_ON_TABLET, /* any table */
    GF_DP_ON_PHONE,  /* one with Android's phases, which is more often in pixels */
    GF_PIXELS,
    GF_NEVER_DP /* a panel's own units */
} gf_gesture_reach;

/* What a log, or the file beside it, says about the device. What it does not say is 0. */
typedef struct {
    gf_vec2 extent;       /* of the axes, in the log's units */
    gf_vec2 units_per_mm; /* their resolution */
    gf_vec2 screen;
    double dpi;
    gf_vec2 units_per_dp; /* as a converted log states it */
    bool y_up;
    gf_gesture_reach reach;
} gf_gesture_surface;

typedef enum {
    GF_SCALE_GIVEN,
    GF_SCALE_DPI,
    GF_SCALE_RESOLUTION,
    GF_SCALE_STATED,
    GF_SCALE_ESTIMATED,
    GF_SCALE_UNKNOWN
} gf_gesture_scale_source;

extern const char *const gf_gesture_scale_source_names[];

typedef struct {
    gf_vec2 units_per_dp;
    gf_gesture_scale_source source;
} gf_gesture_scale;

gf_gesture_scale gf_gesture_scale_of(const gf_gesture_log_config *config,
                                     const gf_gesture_surface *surface);

/* Warns of a scale that is a guess, that the log contradicts, or for which the log's `farthest`
 * coordinate is too large or too small. */
void gf_gesture_scale_findings(const gf_gesture_log_config *config,
                               const gf_gesture_surface *surface, double farthest,
                               gf_findings *findings);

#endif
