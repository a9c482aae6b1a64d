/* The four ways in which programs print the kernel's input events. Each is read a line at a time,
 * libinput's YAML too, because real logs are cut short and pasted among other text. */
#ifndef GF_GESTURE_EVDEV_DIALECTS_H
#define GF_GESTURE_EVDEV_DIALECTS_H

#include "core/text/span.h"
#include "gesture/evdev/evdev.h"

typedef enum {
    GF_EVDEV_LINE_FOREIGN, /* a prompt, a note, or damage */
    GF_EVDEV_LINE_HEADER,  /* the program's own, but of no use here */
    GF_EVDEV_LINE_EVENT,
    GF_EVDEV_LINE_DEVICE, /* what follows is about the device at `text` */
    GF_EVDEV_LINE_NAME,
    GF_EVDEV_LINE_AXIS
} gf_gesture_evdev_line_kind;

/* Starts zeroed, and is kept from line to line, since evtest takes several for one axis. */
typedef struct {
    gf_gesture_evdev_event event;
    bool timed, labelled, in_axes;
    gf_span text; /* a device's path or name; for an event, empty unless the line gives its path */
    gf_gesture_evdev_axis axis;
    int axis_code;
} gf_gesture_evdev_line;

typedef struct {
    const char *name;
    gf_gesture_evdev_line_kind (*parse)(
        gf_span text, gf_gesture_evdev_line *line); /* of a bare line, not empty */
} gf_gesture_dialect;

/* A line without its blanks, or the quote marks that it gained in a mail or a bug report. */
gf_span gf_gesture_bare_line(gf_span text);

const gf_gesture_dialect *gf_gesture_dialect_named(gf_span name);

/* The dialect of the first event in `head`, else of its first axis, else NULL. In what may be JSON
 * only the first line counts. */
const gf_gesture_dialect *gf_gesture_detect_dialect(gf_span head, bool json);

bool gf_gesture_start_evdev(gf_gesture_log *log, const gf_gesture_dialect *dialect,
                            gf_error *error);

#endif
