#include "input/columns/frame_log.h"
#include "core/common_findings.h"

#define LONGEST_FRAME 60.0

enum { LENGTH, STAMP };

static const gf_column_spec columns[] = {
    [LENGTH] = {"dt", "frame lengths", GF_DURATION,
                "dt|delta_time|delta_seconds|delta|frame_time|ms_between_presents|frame_length|"
                "duration|ms",
                .adds_up_to_time = true},
    [STAMP] = {"time", "times", GF_TIME},
    {0},
};

const gf_log_type gf_frame_log_type = {columns, .every_frame = true, .counts_own_frames = true};

/* Lengths come before stamps, unless stamps were chosen. A lone column with some other name may
 * hold frame numbers, or rates. */
static bool choose_column(void *context, gf_columns *log, gf_error *error)
{
    (void)context;
    (void)error;
    const gf_records *records = gf_columns_records(log);
    const gf_binding stamps = gf_columns_binding(log, STAMP);
    if (stamps.count > 0 && stamps.how == GF_GIVEN)
        gf_columns_bind(log, LENGTH, GF_UNBOUND);
    else if (gf_columns_found(log, LENGTH))
        gf_columns_bind(log, STAMP, GF_UNBOUND);
    else if (stamps.count == 0 && gf_records_column_count(records) == 1 &&
             (!gf_records_have_names(records) || gf_records_has_time_unit(records, 0)))
        gf_columns_bind(log, LENGTH, gf_binding_of(0, GF_GUESSED));
    return true;
}

static double guess_unit(void *context, double step)
{
    gf_frame_log *log = context;
    log->guessed_milliseconds = step >= 1;
    return log->guessed_milliseconds ? 1e-3 : 1;
}

bool gf_frame_log_open(gf_frame_log *log, const gf_source *source, const gf_frame_columns *chosen,
                       gf_error *error)
{
    *log = (gf_frame_log){*source, .previous = GF_NULL};
    const gf_log_request request = {&gf_frame_log_type,
                                    chosen->format,
                                    .chosen = {chosen->dt_column, chosen->time_column},
                                    .time_unit = chosen->time_unit,
                                    .bind = choose_column,
                                    .guess_time_unit = guess_unit,
                                    .context = log};
    log->columns = gf_columns_open(source, &request, error);
    return log->columns && (gf_columns_clock(log->columns) != GF_NO_CLOCK ||
                            gf_columns_require(log->columns, LENGTH, error));
}

/* The row's frame length; null for the first time stamp, and for a row of something else. */
static bool read_length(gf_frame_log *log, double *length, gf_error *error)
{
    const double time = gf_columns_time(log->columns);
    if (isnan(time) && gf_records_form_of(gf_columns_records(log->columns)) == GF_RECORDS_TABLE)
        gf_columns_drop(log->columns);
    else if (isnan(time))
        gf_columns_skip(log->columns);
    else if (gf_columns_found(log->columns, LENGTH))
        return gf_columns_number(log->columns, LENGTH, length, error);
    *length = time - log->previous;
    log->previous = gf_or_default(time, log->previous);
    return true;
}

gf_read gf_frame_log_next(gf_frame_log *log, double *dt, gf_error *error)
{
    for (*dt = GF_NULL; isnan(*dt);) {
        const gf_read read = gf_columns_next(log->columns, error);
        if (read == GF_READ_END && !log->time_has_passed) {
            (void)gf_fail(error, "%s: holds no frame times", gf_source_name(&log->source));
            return GF_READ_FAILED;
        }
        if (read != GF_READ_OK)
            return read;
        if (!read_length(log, dt, error))
            return GF_READ_FAILED;
    }
    log->time_has_passed |= *dt > 0;
    if (*dt >= 0 && *dt <= LONGEST_FRAME)
        return GF_READ_OK;
    (void)gf_fail_at(
        error,
        gf_columns_place(log->columns, gf_columns_found(log->columns, LENGTH) ? LENGTH : STAMP),
        "this frame lasts %g s; a frame lasts from 0 to %g s (is the unit right?)", *dt,
        LONGEST_FRAME);
    return GF_READ_FAILED;
}

void gf_frame_log_close(gf_frame_log *log, gf_findings *findings)
{
    if (log->guessed_milliseconds)
        gf_findings_add(findings, GF_FINDING(UNIT_ASSUMED), GF_EVIDENCE(GF_WORD("unit", "ms")),
                        "The log gives no unit and its frames last 1 or more, so it was read as "
                        "milliseconds.\nIf that is wrong, put the unit in the header, as in dt_s.");
    gf_columns_close(log->columns, findings);
}
