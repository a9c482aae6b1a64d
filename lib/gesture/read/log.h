/* The inside of a log. log.c detects the format, and one of three readers fills the queue:
 *
 *   read_records.c   our JSON, and tables
 *   read_browser.c   Touch, Pointer and Mouse Events
 *   read_evdev.c     getevent, evemu, evtest and libinput, by way of dialects.c and evdev.c */
#ifndef GF_GESTURE_READ_LOG_H
#define GF_GESTURE_READ_LOG_H

#include "core/memory.h"
#include "gesture/faults.h"
#include "gesture/read/scale.h"
#include "gesture/units.h"
#include "input/text/text.h"

typedef struct {
    /* Queues the events of one record or frame, if it has any. */
    gf_read (*read)(gf_gesture_log *log, gf_error *error);
    /* Adds the reader's findings, after the last record. */
    void (*report_findings)(gf_gesture_log *log);
    void (*close)(void *state);
} gf_gesture_log_reader;

struct gf_gesture_log {
    gf_gesture_log_config config;
    gf_findings *findings;
    const char *name;
    gf_text *text; /* NULL once a reader has taken it over */
    const gf_gesture_log_reader *reader;
    void *state;
    bool ended;

    GF_ARRAY(gf_gesture_event) queue;
    size_t taken;
    bool out_of_memory;

    /* What is known so far. */
    const char *format, *protocol, *device;
    bool evdev;
    bool untimed, may_be_untimed;
    bool numbered; /* its frames, so that even without times its pauses are known */
    int64_t events, frames, first_ns, last_ns, latest_ns;
    double farthest; /* the largest coordinate */
    gf_gesture_surface surface;
    gf_gesture_scale scale; /* settled by the first event */
    gf_gesture_faults faults;
};

/* As gf_gesture_log_open, but a log with no times is given some instead of being refused. */
gf_gesture_log *gf_gesture_log_open_untimed(const gf_source *source,
                                            const gf_gesture_log_config *config,
                                            gf_findings *findings, gf_error *error);

/* ---- For the readers */

bool gf_gesture_start_records(gf_gesture_log *log, gf_span head, bool json, gf_error *error);
bool gf_gesture_start_browser(gf_gesture_log *log, gf_error *error);
bool gf_gesture_looks_like_browser(gf_span head);

static inline void gf_gesture_log_push(gf_gesture_log *log, const gf_gesture_event *event)
{
    if (!GF_PUSH(&log->queue, *event))
        log->out_of_memory = true;
}

/* Counts a frame of the device. */
static inline void gf_gesture_log_frame(gf_gesture_log *log, int64_t time_ns)
{
    if (log->frames++ == 0)
        log->first_ns = log->latest_ns = time_ns;
    if (time_ns > log->latest_ns)
        log->latest_ns = time_ns;
    log->last_ns = time_ns;
}

/* For a record that has no time: that of this frame, at sample_rate. */
bool gf_gesture_log_assume_time(gf_gesture_log *log, double frame, int64_t *time_ns,
                                gf_error *error);

#endif
