/* Recorded frame times: a column of frame lengths, or one of time stamps. */
#ifndef GF_INPUT_COLUMNS_FRAME_LOG_H
#define GF_INPUT_COLUMNS_FRAME_LOG_H

#include "input/columns/columns.h"

extern const gf_log_type gf_frame_log_type;

/* What a program chose; each may be NULL. */
typedef struct {
    const char *dt_column, *time_column, *time_unit;
    const char *format; /* a word for gf_records_form_named */
} gf_frame_columns;

/* Must not move while it is open. */
typedef struct {
    gf_source source;
    gf_columns *columns;
    double previous; /* the last stamp; null at first */
    bool guessed_milliseconds, time_has_passed;
} gf_frame_log;

/* Close the log even if this fails. */
bool gf_frame_log_open(gf_frame_log *log, const gf_source *source, const gf_frame_columns *chosen,
                       gf_error *error);
/* A log that ends before any time has passed is an error. */
gf_read gf_frame_log_next(gf_frame_log *log, double *dt, gf_error *error);
void gf_frame_log_close(gf_frame_log *log, gf_findings *findings);

#endif
