/* Gravity curves from a table, a JSON map of levels, a list of intervals or one speed. */
#include "core/common_findings.h"
#include "core/text/number.h"
#include "fall/timing/curve.h"
#include "input/columns/columns.h"
#include "input/json/json.h"

/* Of the four ways to give a speed, the first that the table has is read. */
enum { SECONDS, FRAMES, GRAVITY, SPEED, LEVEL, FPS, DELAYS };

#define MILLISECONDS "ms|milliseconds|ms_per_row"
#define DELAY(role, names)                                      \
    {                                                           \
        role, "each level's " role, GF_DURATION, role "|" names \
    }

static const gf_column_spec columns[] = {
    [SECONDS] = {"interval", "times per row", GF_DURATION,
                 "seconds_per_row|interval|seconds|fall_interval|time_per_row|time|" MILLISECONDS},
    [FRAMES] = {"frames_per_row", "frames per row", .names = "frames_per_row|frames"},
    [GRAVITY] = {"gravity", "rows per frame", .names = "rows_per_frame|gravity|g"},
    [SPEED] = {"speed", "rows per second", .names = "rows_per_second|speed"},
    [LEVEL] = {"level", "levels", .names = "level|lvl"},
    [FPS] = {"fps", "the frame rates that a curve is meant for", .names = "fps"},
    [DELAYS + GF_FALL_LOCK_DELAY] = DELAY("lock_delay", "lock|lock_time"),
    [DELAYS + GF_FALL_DAS] = DELAY("das", "das_delay"),
    [DELAYS + GF_FALL_ARR] = DELAY("arr", "auto_repeat"),
    [DELAYS + GF_FALL_ENTRY_DELAY] = DELAY("entry_delay", "are|spawn_delay"),
    [DELAYS + GF_FALL_CLEAR_DELAY] = DELAY("clear_delay", "line_clear_delay|line_clear"),
    {0},
};

const gf_log_type gf_fall_curve_log_type = {columns};

/* The first four are those of the roles. */
typedef enum {
    UNKNOWN_UNIT = -1,
    IN_SECONDS,
    IN_FRAMES,
    IN_G,
    IN_ROWS_PER_SECOND,
    IN_MS
} speed_unit;
static const char *const unit_names[] = {"s|seconds",        "frames|frames_per_row",
                                         "G|rows_per_frame", "rows/s|rows_per_second",
                                         MILLISECONDS,       NULL};

typedef struct {
    const char *name;
    gf_columns *table;
    int speed_role;
    speed_unit unit;
    double fps;
    gf_fall_curve *curve;
    gf_findings *findings;
    gf_error *error;
} curve_reader;

static gf_fall_step step_of(int level, double interval)
{
    return (gf_fall_step){level, interval, {GF_NULL, GF_NULL, GF_NULL, GF_NULL, GF_NULL}};
}

/* Games start at about a row a second. */
static void guess_unit(curve_reader *reader, double first)
{
    reader->unit = first > GF_FALL_MAX_INTERVAL ? IN_MS : first >= 10 ? IN_FRAMES : IN_SECONDS;
    const char *unit = reader->unit == IN_MS ? "ms" : reader->unit == IN_FRAMES ? "frames" : "s";
    gf_findings_add(reader->findings, GF_FINDING(UNIT_ASSUMED), GF_EVIDENCE(GF_WORD("unit", unit)),
                    "%s names no unit, so its first speed was read as %g %s per row.\nSay which it "
                    "is, as in `curve_unit=%s`: s, ms, frames, G or rows/s.",
                    reader->name, first, unit, unit);
}

static double interval_of(double value, speed_unit unit, double fps)
{
    switch (unit) {
    case IN_MS:
        return gf_in_seconds(value, 1e-3);
    case IN_FRAMES:
        return value / fps;
    case IN_G:
        return 1 / (value * fps);
    case IN_ROWS_PER_SECOND:
        return 1 / value;
    default:
        return value;
    }
}

/* The caller says where a failure happened. */
static bool add_step(curve_reader *reader, double level, double speed, double fps)
{
    gf_fall_curve *curve = reader->curve;
    if (reader->unit == UNKNOWN_UNIT)
        guess_unit(reader, speed);
    const double interval = interval_of(speed, reader->unit, fps);
    const int least = curve->count > 0 ? curve->steps[curve->count - 1].level + 1 : 0;
    if (level != floor(level) || level < least || level > GF_FALL_MAX_LEVEL)
        return gf_fail(reader->error, "level %g; levels are whole numbers that rise, from 0 to %d",
                       level, GF_FALL_MAX_LEVEL);
    if (!(interval >= GF_FALL_MIN_INTERVAL && interval <= GF_FALL_MAX_INTERVAL))
        return gf_fail(reader->error,
                       "a row takes %g s; it may take from %g to %d s. If the unit is wrong, name "
                       "it, as in `curve_unit=ms`",
                       interval, GF_FALL_MIN_INTERVAL, GF_FALL_MAX_INTERVAL);
    if (curve->count == GF_FALL_MAX_STEPS)
        return gf_fail(reader->error, "a curve has at most %d rows", GF_FALL_MAX_STEPS);
    curve->steps[curve->count++] = step_of((int)level, interval);
    return true;
}

/* ---- A table */

/* That of a time: the second in rows_per_second is none. */
static bool has_time_unit(const gf_columns *table, int role)
{
    const int column = gf_columns_binding(table, role).at[0];
    return gf_records_has_time_unit(gf_columns_records(table), column) &&
           (role != SPEED || !strcasestr(gf_columns_name(table, role).text, "per"));
}

static bool counts_frames(const gf_columns *table, int role)
{
    const gf_records *records = gf_columns_records(table);
    const int column = gf_columns_binding(table, role).at[0];
    return gf_name_is(gf_span_of(gf_records_unit(records, column)), "frames|frame|f") ||
           gf_span_ends_nocase(gf_span_of(gf_records_name(records, column)), "frames");
}

static int speed_role_of(const gf_columns *table)
{
    for (int role = SECONDS; role <= SPEED; role++)
        if (gf_columns_found(table, role) && gf_columns_was_chosen(table, role))
            return role;
    for (int role = SECONDS; role <= SPEED; role++)
        if (gf_columns_found(table, role))
            return role;
    return SECONDS;
}

static bool bind_roles(void *context, gf_columns *table, gf_error *error)
{
    (void)error;
    curve_reader *reader = context;
    const gf_records *records = gf_columns_records(table);
    const int count = (int)gf_records_column_count(records);
    if (!gf_records_have_names(records) && !gf_columns_found(table, speed_role_of(table)) &&
        (count == 1 || count == 2)) {
        gf_columns_bind(table, SECONDS, gf_binding_of(count - 1, GF_GUESSED));
        if (!gf_columns_was_chosen(table, LEVEL))
            gf_columns_bind(table, LEVEL, gf_binding_of(count - 2, GF_GUESSED));
    }
    reader->speed_role = speed_role_of(table);
    for (int role = SECONDS; role <= SPEED; role++)
        if (role != reader->speed_role)
            gf_columns_bind(table, role, GF_UNBOUND);
    if (gf_columns_found(table, reader->speed_role) && has_time_unit(table, reader->speed_role))
        gf_columns_set_quantity(table, reader->speed_role, GF_DURATION);
    for (int i = 0; i < GF_FALL_CURVE_DELAYS; i++) {
        const int in_frames =
            gf_records_find(records, gf_format_short("%s_frames", columns[DELAYS + i].role).text);
        if (!gf_columns_found(table, DELAYS + i) && !gf_columns_was_chosen(table, DELAYS + i))
            gf_columns_bind(table, DELAYS + i, gf_binding_of(in_frames, GF_NAMED));
    }
    for (int role = 0; columns[role].role; role++)
        if (gf_columns_found(table, role) && counts_frames(table, role))
            gf_columns_set_quantity(table, role, GF_NUMBER_OF_ANY_UNIT);
    return true;
}

/* A unit in the header comes first, then the user's, then what the column's name implies. */
static speed_unit unit_of_speeds(const curve_reader *reader)
{
    const gf_columns *table = reader->table;
    const int role = reader->speed_role;
    if (has_time_unit(table, role))
        return IN_SECONDS; /* by now */
    if (reader->unit != UNKNOWN_UNIT)
        return reader->unit;
    if (counts_frames(table, role))
        return IN_FRAMES;
    if (gf_name_is(gf_span_of(gf_columns_name(table, role).text), MILLISECONDS))
        return IN_MS;
    return gf_columns_binding(table, role).how == GF_GUESSED ? UNKNOWN_UNIT : (speed_unit)role;
}

/* Whether a delay of so many seconds is more likely a count of frames. */
static bool is_implausible(int role, double delay)
{
    return delay >= (role == DELAYS + GF_FALL_DAS || role == DELAYS + GF_FALL_ARR ? 1 : 2);
}

/* An empty cell leaves the delay as it was. */
static bool read_delay(const curve_reader *reader, int role, double fps, double *delay)
{
    const gf_columns *table = reader->table;
    const char *name = columns[role].role;
    if (!gf_columns_has(table, role))
        return true;
    const bool is_first = isnan(*delay);
    if (!gf_columns_number(table, role, delay, reader->error))
        return false;
    if (counts_frames(table, role))
        *delay /= fps;
    if (*delay < 0 || *delay > GF_FALL_MAX_DELAY)
        return gf_fail_at(reader->error, gf_columns_place(table, role),
                          "%s is %g s; it may be from 0 to %d s. For another unit, call the column "
                          "%s_frames or %s_ms",
                          name, *delay, GF_FALL_MAX_DELAY, name, name);
    if (is_first && is_implausible(role, *delay) && !has_time_unit(table, role) &&
        !counts_frames(table, role))
        gf_findings_add(reader->findings, gf_with_severity(GF_FINDING(UNIT_ASSUMED), GF_WARNING),
                        GF_EVIDENCE(GF_WORD("unit", "s")),
                        "The %s in %s names no unit, and was read as %g s, which is very "
                        "long.\nCall the column %s_frames, or %s_s.",
                        name, reader->name, *delay, name, name);
    return true;
}

static bool read_row(curve_reader *reader)
{
    const gf_columns *table = reader->table;
    gf_fall_curve *curve = reader->curve;
    gf_error *error = reader->error;
    double level = curve->count + 1, speed, fps = reader->fps;
    if ((gf_columns_found(table, LEVEL) && !gf_columns_number(table, LEVEL, &level, error)) ||
        (gf_columns_has(table, FPS) && !gf_columns_number(table, FPS, &fps, error)) ||
        !gf_columns_number(table, reader->speed_role, &speed, error))
        return false;
    reader->unit = unit_of_speeds(reader);
    if (!add_step(reader, level, speed, fps)) {
        gf_error_locate(error, gf_columns_place(table, -1));
        return false;
    }
    gf_fall_step *step = &curve->steps[curve->count - 1];
    if (curve->count > 1)
        memcpy(step->delays, step[-1].delays, sizeof step->delays);
    for (int i = 0; i < GF_FALL_CURVE_DELAYS; i++)
        if (!read_delay(reader, DELAYS + i, fps, &step->delays[i]))
            return false;
    return true;
}

static bool read_table(curve_reader *reader, gf_text *text, const char *format)
{
    const gf_log_request request = {&gf_fall_curve_log_type, format, .bind = bind_roles,
                                    .context = reader};
    gf_columns *table = reader->table = gf_columns_adopt(text, &request, reader->error);
    bool ok = table && gf_columns_require(table, reader->speed_role, reader->error);
    gf_read read = GF_READ_FAILED;
    while (ok && (read = gf_columns_next(table, reader->error)) == GF_READ_OK)
        ok = read_row(reader);
    if (ok)
        gf_columns_miss(table, LEVEL, reader->findings, "its rows were numbered from 1");
    gf_columns_close(table, reader->findings);
    return ok && read == GF_READ_END;
}

/* ---- A map, such as {"0": 48, "1": 43} */

static bool is_level_map(gf_span head)
{
    gf_span key;
    int64_t level;
    return gf_span_starts(gf_span_trim(head), "{") && gf_span_token(&head, "{\"':", &key) &&
           gf_parse_integer(key, &level);
}

static bool read_map_entry(curve_reader *reader, const gf_json *json, const cJSON *entry)
{
    double level, speed;
    if (!gf_parse_real(gf_span_of(entry->string), &level))
        return gf_json_fail(json, entry, reader->error, "'%.60s' is no level", entry->string);
    if (!gf_json_number(json, entry, &speed, reader->error))
        return false;
    if (add_step(reader, level, speed, reader->fps))
        return true;
    gf_error_locate(reader->error, gf_json_place(json, entry));
    return false;
}

static bool read_map(curve_reader *reader, gf_text *text)
{
    gf_json json = {0};
    bool ok = gf_json_read(text, &json, reader->error);
    for (const cJSON *entry = ok ? json.root->child : NULL; ok && entry; entry = entry->next)
        ok = read_map_entry(reader, &json, entry);
    gf_source_describe(gf_text_source(text), "json", reader->curve->count);
    gf_json_free(&json);
    gf_text_close(text);
    return ok;
}

static bool read_file(const gf_source *source, const char *format, curve_reader *reader)
{
    reader->name = gf_source_name(source);
    gf_text *text = gf_text_open(source, reader->error);
    gf_span head;
    if (!text || !gf_text_peek(text, 256, &head, reader->error)) {
        gf_text_close(text);
        return false;
    }
    return (is_level_map(head) ? read_map(reader, text) : read_table(reader, text, format)) &&
           (reader->curve->count > 0 ||
            gf_fail(reader->error, "%s: holds no levels", reader->name));
}

bool gf_fall_curve_of(const gf_fall_curve_request *request, gf_findings *findings,
                      gf_fall_curve *curve, gf_error *error)
{
    const gf_fall_gravity *gravity = request->gravity;
    curve_reader reader = {.unit = UNKNOWN_UNIT,
                           .fps = request->fps,
                           .curve = curve,
                           .findings = findings,
                           .error = error};
    curve->count = 0;
    curve->counts_pieces = false;
    if (gravity->curve_unit &&
        (reader.unit = gf_name_index(gf_span_of(gravity->curve_unit), unit_names)) < 0)
        return gf_fail(error, "`curve_unit` cannot be '%.60s'; it takes s, ms, frames, G or rows/s",
                       gravity->curve_unit);
    if (request->table)
        return read_file(request->table, request->format, &reader);

    if (!isnan(gravity->gravity)) {
        const double interval = interval_of(gravity->gravity, IN_G, request->fps);
        curve->steps[curve->count++] = step_of(1, interval);
        return interval <= GF_FALL_MAX_INTERVAL ||
               gf_fail(error, "at this gravity a row takes %g s; it may take up to %d s", interval,
                       GF_FALL_MAX_INTERVAL);
    }
    for (; curve->count < (int)gravity->intervals.count; curve->count++)
        curve->steps[curve->count] =
            step_of(curve->count + 1, gravity->intervals.values[curve->count]);
    if (curve->count > 0)
        return true;

    const char *name = gravity->curve ? gravity->curve : "guideline";
    gf_source source;
    if (!gf_fall_source_named("curve", name, request->reading, &source, error))
        return false;
    if (gf_source_plain(&source).data) /* built in, and in units of its own */
        reader.unit = UNKNOWN_UNIT;
    curve->counts_pieces = gf_name_is(gf_span_of(name), "tgm");
    return read_file(&source, NULL, &reader);
}
