/* Finger paths, and a timeline. Without --plot, nothing here does anything. */
#ifndef GESTUREREPLAY_TOUCH_PLOT_H
#define GESTUREREPLAY_TOUCH_PLOT_H

#include "report/report.h"

#include <gamefeel/gesture.h>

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
    gf_series *presses, *later_presses, *contact, *spans, *decisions, *lost;
    double origin, first_t; /* of the time axis, and on it */
    gf_vec2 least, most;
    int64_t touches;
    int last_lane;
    drawn_finger fingers[GF_GESTURE_MAX_FINGERS];
    gf_gesture captioned[MAX_CAPTIONS];
    int down, captions;
} touch_plot;

void touch_plot_event(touch_plot *plot, gf_report *report, const gf_gesture_event *event,
                      gf_vec2 at_dp);
void touch_plot_gesture(touch_plot *plot, const gf_gesture *gesture);
void touch_plot_finish(const touch_plot *plot);

#endif
