/* A file of labels: a table or JSON with a time and a gesture in each record, as run writes. */
#include "gesture/tune/labels.h"
#include "gesture/config.h"
#include "gesture/units.h"
#include "input/columns/columns.h"

#include <sys/stat.h>

enum { TIME, GESTURE, START, DIRECTION, LOG };

static const gf_column_spec roles[] = {
    [TIME] = {"time", "the labels' times", GF_TIME, .field = 1, .limit = GF_GESTURE_MAX_SECONDS,
              .parameter = "label_time_column"},
    [GESTURE] = {"gesture", "their gestures", GF_WORDS, "gesture|label|expected", .field = 2},
    [START] = {"start", "when those began", GF_DURATION, "start", .limit = GF_GESTURE_MAX_SECONDS},
    [DIRECTION] = {"direction", "their directions", GF_WORDS, "direction",
                   .parameter = "label_direction_column"},
    [LOG] = {"file", "the logs that they are for", GF_WORDS, "file|log"},
    {0},
};

const gf_log_type gf_gesture_label_type = {roles};

static bool start_serves_as_time(void *context, gf_columns *columns, gf_error *error)
{
    (void)context, (void)error;
    if (!gf_columns_found(columns, TIME))
        gf_columns_bind(columns, TIME, gf_columns_binding(columns, START));
    return true;
}

/* Labels may be any distance apart, so their steps say nothing of their unit. */
static double in_seconds(void *context, double step)
{
    (void)context, (void)step;
    return 1;
}

static const gf_log_request request = {&gf_gesture_label_type, .bind = start_serves_as_time,
                                       .guess_time_unit = in_seconds};

/* Rows come in runs for one log, so they can share its name. */
static const char *log_name(const gf_gesture_label_file *file, gf_span name, gf_arena *arena)
{
    const char *previous =
        file->rows.count > 0 ? file->rows.items[file->rows.count - 1].file : NULL;
    if (name.size == 0)
        return NULL;
    return previous && gf_span_is(name, previous) ? previous
                                                  : gf_arena_copy(arena, name.data, name.size);
}

static bool read_row(const gf_columns *columns, gf_gesture_label_file *file, gf_arena *arena,
                     gf_error *error)
{
    gf_gesture_label_row row = {log_name(file, gf_columns_text(columns, LOG), arena)};
    gf_gesture_meaning meant;
    if (!gf_columns_found(columns, GESTURE))
        return gf_columns_require(columns, GESTURE, error);
    if (!gf_gesture_parse_label(gf_columns_text(columns, GESTURE),
                                gf_columns_text(columns, DIRECTION), &meant, error)) {
        gf_error_locate(error, gf_columns_place(columns, GESTURE));
        return false;
    }
    if (!gf_columns_seconds(columns, &row.label.t, error))
        return false;
    row.label.start = row.label.t;
    if (gf_columns_has(columns, START) &&
        !gf_columns_number(columns, START, &row.label.start, error))
        return false;
    row.label.start = fmin(row.label.start, row.label.t);
    row.label.directions = meant.directions;

    /* A row that says "nothing was meant" still shows that its log has been labelled. */
    const uint32_t kinds = meant.kinds ? meant.kinds : UINT32_C(1) << GF_GESTURE_UNRECOGNIZED;
    for (row.label.kind = 0; row.label.kind <= GF_GESTURE_UNRECOGNIZED; row.label.kind++)
        if (kinds >> row.label.kind & 1 && !GF_PUSH(&file->rows, row))
            return gf_fail_memory(error);
    return !arena->failed || gf_fail_memory(error);
}

/* A log may have a column of labels too, but then has more of others, and no start. */
static bool has_label_columns(const gf_columns *columns)
{
    const gf_records *records = gf_columns_records(columns);
    const size_t count = gf_records_column_count(records);
    gf_gesture_meaning meant;
    gf_error ignored;
    if (!gf_records_have_names(records))
        return count == 2 &&
               gf_gesture_parse_label(gf_columns_text(columns, GESTURE), gf_span_of(""), &meant,
                                      &ignored) &&
               meant.kinds != 0;
    return gf_columns_found(columns, GESTURE) &&
           (count <= 3U + gf_columns_found(columns, DIRECTION) || gf_columns_found(columns, START));
}

bool gf_gesture_holds_labels(const gf_source *source)
{
    const gf_source plain = gf_source_plain(source); /* a look that the ledger is not to see */
    struct stat status;
    if (!plain.data && (stat(plain.name, &status) != 0 || !S_ISREG(status.st_mode)))
        return false;
    gf_error ignored; /* it comes again when the file is read as a log */
    gf_columns *columns = gf_columns_open(&plain, &request, &ignored);
    const bool labels =
        columns && gf_columns_next(columns, &ignored) == GF_READ_OK && has_label_columns(columns);
    gf_columns_close(columns, NULL);
    return labels;
}

bool gf_gesture_read_labels(const gf_source *source, gf_gesture_label_file *file, gf_arena *arena,
                            gf_findings *findings, gf_error *error)
{
    file->name = gf_source_name(source);
    gf_columns *columns = gf_columns_open(source, &request, error);
    gf_read read = GF_READ_FAILED;
    while (columns && (read = gf_columns_next(columns, error)) == GF_READ_OK &&
           read_row(columns, file, arena, error)) {
    }
    gf_columns_close(columns, findings);
    return read == GF_READ_END;
}
