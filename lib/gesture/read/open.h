/* Opening a log: its format is detected, and one of five readers is started.
 *
 *   read_records.c   our JSON, and tables, by way of touch_columns.c
 *   read_browser.c   Touch, Pointer and Mouse Events
 *   read_flutter.c   pointer packets
 *   read_printed.c   the events that Android and Godot print
 *   ../evdev/        getevent, evemu, evtest and libinput */
#ifndef GF_GESTURE_READ_OPEN_H
#define GF_GESTURE_READ_OPEN_H

#include "gesture/log/log.h"

/* As gf_gesture_log_open, but a log with no times is given some instead of being refused. */
gf_gesture_log *gf_gesture_log_open_untimed(const gf_source *source,
                                            const gf_gesture_log_config *config,
                                            gf_findings *findings, gf_error *error);

/* ---- The readers */

bool gf_gesture_start_records(gf_gesture_log *log, bool json, gf_error *error);
bool gf_gesture_start_browser(gf_gesture_log *log, gf_error *error);
bool gf_gesture_looks_like_browser(gf_span head);
bool gf_gesture_start_flutter(gf_gesture_log *log, gf_error *error);
bool gf_gesture_looks_like_flutter(gf_span head);
/* "motionevent" or "godot", if `head` holds such lines; else NULL. */
const char *gf_gesture_printer_of(gf_span head);
bool gf_gesture_start_printed(gf_gesture_log *log, const char *printer, gf_span head,
                              gf_error *error);

#endif
