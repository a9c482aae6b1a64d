#include "input/columns/frame_log.h"
#include "core/common_findings.h"

#include "core/text/number.h"

#define LENGTHS \
    "dt|delta_time|delta_seconds|delta|frame_time|ms_between_presents|frame_length|duration|ms"
#define STAMPS "t|time|timestamp|seconds|elapsed"
#define LONGEST_FRAME 60.0

bool gf_frame_log_open(gf_frame_log *log, const gf_source *source, const gf_frame_columns *chosen,
                       gf_error *error)
{
    *log = (gf_frame_log){source->name, .previous = GF_NULL};
    if (chosen->time_unit) {
        log->unit = gf_seconds_per(gf_span_of(chosen->time_unit));
        if (log->unit == 0)
            return gf_fail(error, "time_unit cannot be '%.60s'; it takes s, ms, us or ns",
                           chosen->time_unit);
    }
    gf_records_form form;
    if (!gf_records_form_named(chosen->format, &form, error))
        return false;
    gf_records *records = log->records = gf_records_open(source, form, error);
    if (!records)
        return false;

    const bool has_lengths = chosen->dt_column || gf_records_find(records, LENGTHS) >= 0;
    log->stamps = chosen->time_column || (!has_lengths && gf_records_find(records, STAMPS) >= 0);
    const char *name = log->stamps ? chosen->time_column : chosen->dt_column;
    /* A lone column with some other name may hold frame numbers, or rates. */
    if (!name && gf_records_column_count(records) == 1 &&
        (!gf_records_have_names(records) || gf_records_has_time_unit(records, 0)))
        name = "1";
    if (!gf_records_require(records, name, log->stamps ? STAMPS : LENGTHS,
                            log->stamps ? "--time-column" : "--dt-column", &log->column, error))
        return false;
    if (gf_records_has_time_unit(records, log->column))
        log->unit = 1; /* the reader converts */
    return true;
}

/* The next frame's length in the log's own unit; null for the first time stamp. */
static bool read_length(gf_frame_log *log, double *length, gf_error *error)
{
    double bare, value;
    if (!gf_records_seconds(log->records, log->column, 1, &value, error))
        return false;
    if (!gf_records_number(log->records, log->column, &bare, error))
        log->unit = 1; /* "16.7ms" and clock times say their own unit */
    *length = log->stamps ? value - log->previous : value;
    log->previous = value;
    return true;
}

gf_read gf_frame_log_next(gf_frame_log *log, double *dt, gf_error *error)
{
    double length = GF_NULL;
    while (isnan(length)) {
        const gf_read read = gf_records_next(log->records, error);
        if (read == GF_READ_END && !log->time_has_passed) {
            (void)gf_fail(error, "%s: holds no frame times", log->name);
            return GF_READ_FAILED;
        }
        if (read != GF_READ_OK)
            return read;
        if (!gf_records_has(log->records, log->column))
            gf_records_skip(log->records);
        else if (!read_length(log, &length, error))
            return GF_READ_FAILED;
    }
    if (log->unit == 0 && length > 0) {
        log->guessed_milliseconds = length >= 1;
        log->unit = log->guessed_milliseconds ? 1e-3 : 1;
    }
    *dt = length < 0 ? length : length * log->unit;
    log->time_has_passed |= *dt > 0;
    if (*dt >= 0 && *dt <= LONGEST_FRAME)
        return GF_READ_OK;
    (void)gf_fail_at(error, gf_records_place(log->records, log->column),
                     "this frame lasts %g s; a frame lasts from 0 to %g s (is the unit right?)",
                     *dt, LONGEST_FRAME);
    return GF_READ_FAILED;
}

void gf_frame_log_close(gf_frame_log *log, gf_findings *findings)
{
    if (log->guessed_milliseconds)
        gf_findings_add(
            findings, GF_FINDING(UNIT_ASSUMED), GF_EVIDENCE(GF_WORD("unit", "ms")),
            "The log gives no unit and its first frame lasts 1 or more, so it was read as "
            "milliseconds.\nIf that is wrong, put the unit in the header, as in dt_s.");
    if (log->records)
        gf_records_findings(log->records, findings);
    gf_records_close(log->records);
}
