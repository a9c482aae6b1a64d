/* A file of labels: a table or JSON with a time and a gesture in each record, as run writes. */
#include "gesture/config.h"
#include "gesture/tune/corpus.h"
#include "gesture/units.h"
#include "input/records/records.h"

#include <sys/stat.h>

#define TIME_NAMES "t|time|timestamp"
#define GESTURE_NAMES "gesture|label|expected"

typedef struct {
    int time, gesture, start, file;
} columns;

static bool find_columns(const gf_records *records, columns *found, gf_error *error)
{
    const bool named = gf_records_have_names(records);
    found->start = gf_records_find(records, "start");
    found->file = gf_records_find(records, "file|log");
    return gf_records_require(records, named ? NULL : "1", TIME_NAMES "|start", NULL, &found->time,
                              error) &&
           gf_records_require(records, named ? NULL : "2", GESTURE_NAMES, NULL, &found->gesture,
                              error);
}

static bool read_time(const gf_records *records, int column, double *seconds, gf_error *error)
{
    return gf_records_seconds(records, column, 1, seconds, error) &&
           (fabs(*seconds) <= GF_GESTURE_MAX_SECONDS ||
            gf_fail_at(error, gf_records_place(records, column),
                       "the time %g is too large; labels are in seconds, unless the header is t_ms",
                       *seconds));
}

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

static bool read_row(const gf_records *records, const columns *column, gf_gesture_label_file *file,
                     gf_arena *arena, gf_error *error)
{
    gf_gesture_label_row row = {.file =
                                    log_name(file, gf_records_text(records, column->file), arena)};
    uint32_t kinds;
    if (!gf_gesture_parse_kinds(gf_records_text(records, column->gesture), &kinds, error)) {
        gf_error_locate(error, gf_records_place(records, column->gesture));
        return false;
    }
    if (!read_time(records, column->time, &row.label.t, error))
        return false;
    row.label.start = row.label.t;
    if (gf_records_has(records, column->start) &&
        !read_time(records, column->start, &row.label.start, error))
        return false;
    row.label.start = fmin(row.label.start, row.label.t);

    /* A row that says "nothing was meant" still shows that its log has been labelled. */
    if (kinds == 0)
        kinds = UINT32_C(1) << GF_GESTURE_UNRECOGNIZED;
    for (row.label.kind = 0; row.label.kind <= GF_GESTURE_UNRECOGNIZED; row.label.kind++)
        if (kinds >> row.label.kind & 1 && !GF_PUSH(&file->rows, row))
            return gf_fail_memory(error);
    return !arena->failed || gf_fail_memory(error);
}

/* A log may have a column of labels too, but then has more of others, and no start. */
static bool has_label_columns(const gf_records *records)
{
    const size_t count = gf_records_column_count(records);
    if (!gf_records_have_names(records)) {
        uint32_t kinds;
        gf_error ignored;
        return count == 2 &&
               gf_gesture_parse_kinds(gf_records_text(records, 1), &kinds, &ignored) && kinds != 0;
    }
    return gf_records_find(records, GESTURE_NAMES) >= 0 &&
           (count <= 3 || gf_records_find(records, "start") >= 0);
}

bool gf_gesture_holds_labels(const gf_source *source)
{
    struct stat status;
    if (!source->data && (stat(source->name, &status) != 0 || !S_ISREG(status.st_mode)))
        return false;
    gf_error ignored; /* it comes again when the file is read as a log */
    gf_records *records = gf_records_open(source, GF_RECORDS_DETECT, &ignored);
    const bool labels =
        records && gf_records_next(records, &ignored) == GF_READ_OK && has_label_columns(records);
    gf_records_close(records);
    return labels;
}

bool gf_gesture_read_labels(const gf_source *source, gf_gesture_label_file *file, gf_arena *arena,
                            gf_findings *findings, gf_error *error)
{
    file->name = source->name;
    gf_records *records = gf_records_open(source, GF_RECORDS_DETECT, error);
    if (!records)
        return false;
    columns found;
    size_t known = 0;
    gf_read read;
    bool ok = true;
    while (ok && (read = gf_records_next(records, error)) == GF_READ_OK) {
        if (known == 0 || known != gf_records_column_count(records))
            ok = find_columns(records, &found, error);
        known = gf_records_column_count(records);
        ok = ok && read_row(records, &found, file, arena, error);
    }
    gf_records_findings(records, findings);
    gf_records_close(records);
    return ok && read == GF_READ_END;
}
