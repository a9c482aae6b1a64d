/* One input device of the Linux kernel: its events in, a frame of finger events out. It speaks
 * multi-touch protocols A and B, and single touch. */
#ifndef GF_GESTURE_EVDEV_EVDEV_H
#define GF_GESTURE_EVDEV_EVDEV_H

#include "gesture/log/log.h"

/* As in linux/input-event-codes.h, which other systems lack. */
enum {
    GF_EV_SYN = 0,
    GF_EV_KEY = 1,
    GF_EV_ABS = 3,

    GF_SYN_REPORT = 0,
    GF_SYN_MT_REPORT = 2,
    GF_SYN_DROPPED = 3,

    GF_BTN_LEFT = 0x110,
    GF_BTN_TOUCH = 0x14a,

    GF_ABS_X = 0x00,
    GF_ABS_Y = 0x01,
    GF_ABS_PRESSURE = 0x18,
    GF_ABS_MT_SLOT = 0x2f,
    GF_ABS_MT_MAJOR = 0x30,
    GF_ABS_MT_X = 0x35,
    GF_ABS_MT_Y = 0x36,
    GF_ABS_MT_ID = 0x39,
    GF_ABS_MT_PRESSURE = 0x3a,
    GF_ABS_MT_DISTANCE = 0x3b,

    GF_EVDEV_OTHER = 0xffff,
    GF_EVDEV_SLOTS = 64
};

typedef struct {
    int64_t time_ns;
    int32_t type, code, value;
} gf_gesture_evdev_event;

typedef struct {
    int32_t min, max, resolution;
} gf_gesture_evdev_axis;

typedef enum { GF_PROTOCOL_SINGLE, GF_PROTOCOL_B, GF_PROTOCOL_A } gf_gesture_evdev_protocol;

typedef struct {
    gf_vec2 at; /* kept after a release, since the next finger sends only what differs */
    int32_t tracking_id;
    bool live;
    bool maybe_released; /* events were dropped while it was live, perhaps its release among them */
    bool unclosed;       /* BTN_TOUCH released it, and no id of -1 has followed */
    bool hovering;       /* its distance is above 0 */
    bool withheld;       /* so the game has been told that it is not down */

    /* In the frame that is being read: */
    bool landed, has_x, has_y;
    bool lifted, abandoned;
    gf_vec2 lifted_at;
} gf_gesture_evdev_slot;

/* A contact of protocol A, which lists them all in every frame. */
typedef struct {
    gf_vec2 at;
    int32_t tracking_id, pressure, size;
    bool hovering;
} gf_gesture_evdev_point;

typedef struct {
    int64_t first_id; /* of slot 0, which keeps the ids of several devices apart */
    gf_gesture_evdev_protocol protocol;
    bool touched;  /* it has reported a position or a contact, so it is not a keyboard */
    bool in_frame; /* something has come since the last SYN_REPORT */
    bool dropping;

    gf_gesture_evdev_slot slots[GF_EVDEV_SLOTS + 1]; /* the last takes what is out of range */
    int slot, slots_used;
    bool id_in_frame; /* one that is news, since some drivers repeat theirs in every frame */

    gf_gesture_evdev_point point, points[GF_EVDEV_SLOTS];
    int point_count;
    bool pressure_seen, size_seen;

    gf_gesture_evdev_slot pointer; /* ABS_X and ABS_Y */
    bool has_touch_key, has_key, key_in_frame, touching;
} gf_gesture_evdev;

void gf_gesture_evdev_init(gf_gesture_evdev *device);

/* True if the event ends a frame, which should then be committed. */
bool gf_gesture_evdev_take(gf_gesture_evdev *device, const gf_gesture_evdev_event *event,
                           gf_gesture_faults *faults);

/* Queues the frame's events in `log`: moves and releases first, then presses. */
void gf_gesture_evdev_commit(gf_gesture_evdev *device, int64_t time_ns, gf_gesture_log *log);

#endif
