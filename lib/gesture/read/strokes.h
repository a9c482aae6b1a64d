/* Presses and releases for a table that has only points, each with the name of its stroke. */
#ifndef GF_GESTURE_READ_STROKES_H
#define GF_GESTURE_READ_STROKES_H

#include "gesture/read/touch_columns.h"

/* Starts as {0}. */
typedef struct {
    int64_t name, previous_name, rows;
    int64_t number; /* from 1 */
    gf_gesture_event fingers[GF_GESTURE_MAX_FINGERS];
    int count;
} gf_gesture_point_stroke;

/* Takes the stroke of the table's present row, and lifts the fingers of the last if it is another.
 */
bool gf_gesture_enter_stroke(gf_gesture_point_stroke *stroke, const gf_gesture_table *table,
                             gf_error *error);
gf_gesture_phase gf_gesture_phase_of_point(gf_gesture_point_stroke *stroke,
                                           const gf_gesture_event *point);
void gf_gesture_end_stroke(gf_gesture_point_stroke *stroke, gf_gesture_log *log);

#endif
