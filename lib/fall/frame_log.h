/* Recorded frame times: a column of frame lengths, or one of time stamps. */
#ifndef GF_FALL_FRAME_LOG_H
#define GF_FALL_FRAME_LOG_H

#include "fall/config.h"
#include "input/records.h"

typedef struct {
    gf_records *records;
    int column;
    bool stamps;
    double previous; /* the last stamp, in the log's unit; null at first */
    double unit;     /* in seconds; 0 until it is known */
    bool guessed_milliseconds;
} gf_fall_frame_log;

/* Close the log even if this fails. */
bool gf_fall_frame_log_open(gf_fall_frame_log *log, const gf_source *source,
                            const gf_fall_frames *frames, gf_error *error);
gf_read gf_fall_frame_log_next(gf_fall_frame_log *log, double *dt, gf_error *error);
void gf_fall_frame_log_close(gf_fall_frame_log *log, gf_findings *findings);

#endif
