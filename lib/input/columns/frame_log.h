/* Recorded frame times: a column of frame lengths, or one of time stamps. */
#ifndef GF_INPUT_COLUMNS_FRAME_LOG_H
#define GF_INPUT_COLUMNS_FRAME_LOG_H

#include "input/records/records.h"

/* What the user chose; each may be NULL. */
typedef struct {
    const char *dt_column, *time_column, *time_unit;
    const char *format; /* a word for gf_records_form_named */
} gf_frame_columns;

typedef struct {
    const char *name;
    gf_records *records;
    int column;
    bool stamps;
    double previous; /* the last stamp, in the log's unit; null at first */
    double unit;     /* in seconds; 0 until it is known */
    bool guessed_milliseconds, time_has_passed;
} gf_frame_log;

/* Close the log even if this fails. */
bool gf_frame_log_open(gf_frame_log *log, const gf_source *source, const gf_frame_columns *chosen,
                       gf_error *error);
/* A log that ends before any time has passed is an error. */
gf_read gf_frame_log_next(gf_frame_log *log, double *dt, gf_error *error);
void gf_frame_log_close(gf_frame_log *log, gf_findings *findings);

#endif
