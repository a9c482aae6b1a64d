/* The inside of a log. A reader fills its queue, stretch.c keeps the events that the user chose,
 * and log.c hands them out. */
#ifndef GF_GESTURE_LOG_LOG_H
#define GF_GESTURE_LOG_LOG_H

#include "core/memory.h"
#include "gesture/faults.h"
#include "gesture/log/scale.h"
#include "gesture/units.h"
#include "input/columns/timeline.h"
#include "input/records/json_stream.h"

typedef struct {
    /* Queues the events of one record or frame, if it has any. */
    gf_read (*read)(gf_gesture_log *log, gf_error *error);
    /* Adds the reader's findings, after the last record. */
    void (*report_findings)(gf_gesture_log *log);
    void (*close)(void *state);
} gf_gesture_log_reader;

typedef struct {
    int64_t count, first_line;
} gf_gesture_line_tally;

/* The part of a log that is wanted, and what has been met of it. */
typedef struct {
    gf_timeline *timeline; /* the column reader's, if there is one */
    bool new_session,
        passed; /* the log has begun anew since the last press; it has left events out */
    uint64_t inside, outside; /* the fingers that landed there */
    int64_t frames, frames_seen, first_ns, latest_ns;
    gf_gesture_faults faults;
} gf_gesture_stretch;

struct gf_gesture_log {
    gf_gesture_log_config config;
    gf_findings *findings;
    gf_source source;
    const char *name;
    gf_text *text; /* NULL once a reader has taken it over */
    const gf_gesture_log_reader *reader;
    void *state;
    bool ended;
    gf_timeline timeline;
    gf_gesture_stretch stretch;

    GF_ARRAY(gf_gesture_event) queue;
    size_t taken;
    bool out_of_memory;

    /* What is known so far. */
    const char *format, *protocol, *device;
    bool evdev;
    bool untimed, may_be_untimed;
    bool numbered; /* its frames, so that even without times its pauses are known */
    bool pressed;
    bool misread; /* its table fails to tell fingers apart, so the device is not to blame */
    int64_t events, frames, last_ns;
    gf_gesture_line_tally skipped;
    int64_t unknown_labels;
    gf_error label_error; /* about the first of those */
    double farthest;      /* the largest coordinate */
    gf_gesture_surface surface;
    bool surface_changed;
    gf_gesture_scale scale;
    gf_gesture_faults faults;
};

/* ---- stretch.c */

gf_row_fate gf_gesture_stretch_take(gf_gesture_log *log, const gf_gesture_event *event,
                                    gf_error *error);

/* ---- For the readers */

/* `number` is left alone if `object`, in the stream's record, has no such member. */
bool gf_gesture_read_member(const gf_json_stream *stream, const cJSON *object, const char *names,
                            double limit, double *number, gf_error *error);
void gf_gesture_warn_if_cut(const gf_json_stream *stream, gf_findings *findings);

static inline void gf_gesture_tally_line(gf_gesture_line_tally *tally, int64_t line)
{
    if (tally->count++ == 0)
        tally->first_line = line;
}

/* A finger's place in a set of 64. */
static inline uint64_t gf_gesture_finger_bit(const gf_gesture_event *event)
{
    return UINT64_C(1) << (((uint64_t)event->id + event->button) % 64);
}

static inline void gf_gesture_log_push(gf_gesture_log *log, const gf_gesture_event *event)
{
    if (!GF_PUSH(&log->queue, *event))
        log->out_of_memory = true;
}

/* Counts a frame of the device. */
static inline void gf_gesture_log_frame(gf_gesture_log *log, int64_t time_ns)
{
    log->frames++;
    log->last_ns = time_ns;
}

/* For a format in which the events of a frame have only their time in common. */
static inline void gf_gesture_log_reach(gf_gesture_log *log, int64_t time_ns)
{
    if (log->frames == 0 || time_ns != log->last_ns)
        gf_gesture_log_frame(log, time_ns);
}

/* For a record that has no time: that of this frame, at sample_rate. */
bool gf_gesture_log_assume_time(gf_gesture_log *log, double frame, int64_t *time_ns,
                                gf_error *error);

#endif
