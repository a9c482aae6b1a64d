/* Gravity curves from a table, a list of intervals or one speed. */
#include "core/common_findings.h"
#include "fall/timing/curve.h"

#define SECONDS "seconds_per_row|interval|seconds|fall_interval|time_per_row|time"
#define MILLISECONDS "ms|milliseconds|ms_per_row"
#define FRAMES "frames_per_row|frames"
#define GRAVITY "rows_per_frame|gravity|g"
#define SPEED "rows_per_second|speed"

/* Of the four ways to give a speed, the first that the table has is read. */
typedef struct {
    int level, fps, seconds, frames, gravity, speed;
    double unit; /* of the `seconds` column, unless its header gives one */
} curve_columns;

static bool find_columns(const gf_records *table, curve_columns *columns, gf_error *error)
{
    *columns = (curve_columns){gf_records_find(table, "level|lvl"),
                               gf_records_find(table, "fps"),
                               gf_records_find(table, SECONDS),
                               gf_records_find(table, FRAMES),
                               gf_records_find(table, GRAVITY),
                               gf_records_find(table, SPEED),
                               .unit = 1};
    if (columns->seconds < 0) {
        columns->seconds = gf_records_find(table, MILLISECONDS);
        columns->unit = columns->seconds < 0 ? 1 : 1e-3;
    }
    const size_t count = gf_records_column_count(table);
    if (!gf_records_have_names(table) && (count == 1 || count == 2)) {
        columns->level = (int)count - 2;
        columns->seconds = (int)count - 1;
    }
    return columns->seconds >= 0 || columns->frames >= 0 || columns->gravity >= 0 ||
           columns->speed >= 0 ||
           gf_records_require(table, NULL,
                              "seconds_per_row|frames_per_row|rows_per_frame|rows_per_second", NULL,
                              &columns->seconds, error);
}

static bool read_interval(const gf_records *table, const curve_columns *columns, double fps,
                          double *interval, gf_error *error)
{
    if (columns->seconds >= 0)
        return gf_records_seconds(table, columns->seconds, columns->unit, interval, error);
    const int column = columns->frames >= 0    ? columns->frames
                       : columns->gravity >= 0 ? columns->gravity
                                               : columns->speed;
    double value;
    if (!gf_records_number(table, column, &value, error) ||
        (gf_records_has(table, columns->fps) &&
         !gf_records_number(table, columns->fps, &fps, error)))
        return false;
    *interval = column == columns->frames    ? value / fps
                : column == columns->gravity ? 1 / (value * fps)
                                             : 1 / value;
    return true;
}

static bool add_step(const gf_records *table, const curve_columns *columns, double fps,
                     gf_fall_curve *curve, gf_error *error)
{
    const gf_place place = gf_records_place(table, -1);
    const int least = curve->count > 0 ? curve->steps[curve->count - 1].level + 1 : 0;
    double level = curve->count + 1, interval;
    if ((columns->level >= 0 && !gf_records_number(table, columns->level, &level, error)) ||
        !read_interval(table, columns, fps, &interval, error))
        return false;
    if (level != floor(level) || level < least || level > GF_FALL_MAX_LEVEL)
        return gf_fail_at(error, place,
                          "level %g; levels are whole numbers that rise, from 0 to %d", level,
                          GF_FALL_MAX_LEVEL);
    if (!(interval >= GF_FALL_MIN_INTERVAL && interval <= GF_FALL_MAX_INTERVAL))
        return gf_fail_at(error, place, "a row takes %g s; it may take from %g to %d s", interval,
                          GF_FALL_MIN_INTERVAL, GF_FALL_MAX_INTERVAL);
    if (curve->count == GF_FALL_MAX_STEPS)
        return gf_fail_at(error, place, "a curve has at most %d rows", GF_FALL_MAX_STEPS);
    curve->steps[curve->count].level = (int)level;
    curve->steps[curve->count++].interval = interval;
    return true;
}

bool gf_fall_curve_read(const gf_source *source, gf_records_form form, double fps,
                        gf_findings *findings, gf_fall_curve *curve, gf_error *error)
{
    curve->count = 0;
    curve->counts_pieces = false;
    gf_records *table = gf_records_open(source, form, error);
    curve_columns columns;
    bool ok = table && find_columns(table, &columns, error);
    gf_read read = GF_READ_FAILED;
    while (ok && (read = gf_records_next(table, error)) == GF_READ_OK)
        ok = add_step(table, &columns, fps, curve, error);
    if (ok && !gf_records_have_names(table))
        gf_findings_add(
            findings, GF_FINDING(UNIT_ASSUMED), GF_EVIDENCE(GF_WORD("unit", "s")),
            "%s has no header, so its speeds were read as seconds per row.\nIf they are not, "
            "name the columns, as in level,frames_per_row.",
            source->name);
    if (table)
        gf_records_findings(table, findings);
    gf_records_close(table);
    return ok && read == GF_READ_END &&
           (curve->count > 0 || gf_fail(error, "%s: holds no levels", source->name));
}

bool gf_fall_curve_of(const gf_fall_gravity *gravity, double fps, gf_findings *findings,
                      gf_fall_curve *curve, gf_error *error)
{
    if (!isnan(gravity->gravity)) {
        const double interval = 1 / (gravity->gravity * fps);
        *curve = (gf_fall_curve){.count = 1, .steps = {{1, interval}}};
        return interval <= GF_FALL_MAX_INTERVAL ||
               gf_fail(error, "at this gravity a row takes %g s; it may take up to %d s", interval,
                       GF_FALL_MAX_INTERVAL);
    }
    if (gravity->intervals.count > 0) {
        *curve = (gf_fall_curve){.count = (int)gravity->intervals.count};
        for (int i = 0; i < curve->count; i++) {
            curve->steps[i].level = i + 1;
            curve->steps[i].interval = gravity->intervals.values[i];
        }
        return true;
    }
    const char *name = gravity->curve ? gravity->curve : "guideline";
    gf_source source;
    if (!gf_fall_source_named("curve", name, &source, error) ||
        !gf_fall_curve_read(&source, GF_RECORDS_DETECT, fps, findings, curve, error))
        return false;
    curve->counts_pieces = gf_name_is(gf_span_of(name), "tgm");
    return true;
}
