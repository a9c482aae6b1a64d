/* Logs with one event to a record: our JSON and JSON Lines, and tables. */
#include "core/math/random.h"
#include "core/text/number.h"
#include "gesture/config.h"
#include "gesture/findings.h"
#include "gesture/read/log.h"
#include "gesture/read/phases.h"
#include "gesture/read/time_unit.h"
#include "input/records/records.h"

#include <stdlib.h>

enum { TIME, PHASE, ID, X, Y, FRAME, BUTTON, DELTA, LABEL, SCALE_X, SCALE_Y, ROLES };

#define PRESSED_NAMES "pressed|is_pressed|touching|is_touching|is_down|down"

static const char *const usual_names[ROLES] = {
    [TIME] = "t|time|event_time|timestamp|ts|elapsed|seconds|secs|sec|ms|millis|us|micros|ns|nanos|"
             "systime",
    [PHASE] = "phase|action|action_id|action_masked|action_type|touch_phase|touch_action|"
              "touch_type|touch_event|touch_state|event_type|event_name|event|type|state|"
              "status|" PRESSED_NAMES,
    [ID] = "pointer_id|finger_id|touch_id|contact_id|id|identifier|finger|pointer|contact|"
           "tracking_id|slot|finger_index|touch_index|pointer_index|index",
    [X] = "x|pos_x|position_x|x_pos|x_position|touch_x|client_x|page_x|screen_x|raw_x|x_coordinate|"
          "x_coord",
    [Y] = "y|pos_y|position_y|y_pos|y_position|touch_y|client_y|page_y|screen_y|raw_y|y_coordinate|"
          "y_coord",
    [FRAME] = "frame|frame_count|frame_number|frame_index|tick",
    [BUTTON] = "button",
    [DELTA] = "delta|wheel_delta|wheel",
    [LABEL] = "label|gesture",
    [SCALE_X] = "units_per_dp",
    [SCALE_Y] = "units_per_dp_y",
};

/* Tables without a header are known by their width: ours, and the HMOG data set's. */
typedef struct {
    size_t width;
    int columns[Y + 1];
    const char *names;
} layout;

static const layout headerless[] = {
    {5, {0, 1, 2, 3, 4}, "t, phase, id, x, y"},
    {4, {0, 1, -1, 2, 3}, "t, phase, x, y"},
    {11, {1, 5, 4, 6, 7}, "those of HMOG's TouchEvent.csv"},
};

typedef struct {
    gf_records *records;
    bool json, exhausted;
    size_t known_columns;
    int columns[ROLES];
    const layout *assumed; /* NULL if the columns have names */
    gf_gesture_clock time_unit;
    int64_t foreign_labels;

    gf_gesture_event_family family;
    bool has_fingers, pressed[GF_BUTTON_RIGHT + 1];
    uint64_t ids_down;
    uint64_t ids_in_frame; /* of a log with no times */
} record_reader;

typedef struct {
    gf_gesture_event event;
    double time, frame; /* as written; null if there is no such column */
} record;

static uint64_t bit_of(const gf_gesture_event *event)
{
    return UINT64_C(1) << (((uint64_t)event->id + event->button) % 64);
}

/* ---- Columns and cells */

/* In JSON any record may bring new columns, so this is done again whenever one does. */
static bool find_columns(record_reader *reader, const gf_gesture_log_config *config,
                         gf_error *error)
{
    const char *const chosen[ROLES] = {config->time_column, config->phase_column, config->id_column,
                                       config->x_column, config->y_column};
    reader->known_columns = gf_records_column_count(reader->records);
    reader->assumed = NULL;
    for (size_t i = 0; !gf_records_have_names(reader->records) && i < GF_COUNT(headerless); i++)
        if (headerless[i].width == reader->known_columns && !config->phase_column)
            reader->assumed = &headerless[i];
    for (int role = 0; role < ROLES; role++) {
        int *column = &reader->columns[role];
        *column = reader->assumed && role <= Y
                      ? reader->assumed->columns[role]
                      : gf_records_find(reader->records, usual_names[role]);
        if (chosen[role] &&
            !gf_records_require(reader->records, chosen[role], NULL, NULL, column, error))
            return false;
    }
    return true;
}

static bool require(const record_reader *reader, int role, const char *option, gf_error *error)
{
    int column;
    return reader->columns[role] >= 0 ||
           gf_records_require(reader->records, NULL, usual_names[role], option, &column, error);
}

static bool has(const record_reader *reader, int role)
{
    return reader->columns[role] >= 0 && gf_records_has(reader->records, reader->columns[role]);
}

static gf_span text_of(const record_reader *reader, int role)
{
    return gf_records_text(reader->records, reader->columns[role]);
}

static gf_place place_of(const record_reader *reader, int role)
{
    return gf_records_place(reader->records, reader->columns[role]);
}

/* `number` is left alone if the cell is empty. */
static bool read_number(const record_reader *reader, int role, double *number, gf_error *error)
{
    return !has(reader, role) ||
           (gf_records_number(reader->records, reader->columns[role], number, error) &&
            (fabs(*number) <= GF_GESTURE_MAX_COORDINATE ||
             gf_fail_at(error, place_of(reader, role), "%s is %g; it must be within %g of zero",
                        gf_records_name(reader->records, reader->columns[role]), *number,
                        GF_GESTURE_MAX_COORDINATE)));
}

/* ---- Events */

/* A column such as Godot's `pressed`, which says whether the finger is down. */
static bool read_pressed(const record_reader *reader, gf_gesture_event_type *type, gf_error *error)
{
    const gf_span word = text_of(reader, PHASE);
    double pressed = gf_name_is(word, "true");
    if (!gf_name_is(word, "true|false") && !read_number(reader, PHASE, &pressed, error))
        return false;
    *type =
        (gf_gesture_event_type){pressed != 0 ? GF_PHASE_DOWN : GF_PHASE_UP, GF_FAMILY_PLAIN, true};
    return true;
}

/* Platforms number their phases differently, so a number is read only if it must be Android's. */
static bool read_type(const record_reader *reader, gf_gesture_event_type *type, gf_error *error)
{
    const gf_span word = text_of(reader, PHASE);
    if (gf_gesture_parse_type(word, type))
        return true;
    const int column = reader->columns[PHASE];
    const char *name = gf_records_name(reader->records, column);
    if (gf_name_is(gf_span_of(name), PRESSED_NAMES))
        return read_pressed(reader, type, error);
    const bool android = !gf_records_have_names(reader->records) || strcasestr(name, "action");
    double number;
    if (!gf_records_number(reader->records, column, &number, error))
        return gf_fail_at(error, place_of(reader, PHASE),
                          "'%.*s' is no phase; use down, move, up, cancel or wheel",
                          GF_QUOTE(word));
    return (android && gf_gesture_android_type(number, type)) ||
           gf_fail_at(error, place_of(reader, PHASE),
                      "the phase is the number %g; use down, move, up, cancel or wheel, or "
                      "Android's codes in a column named action",
                      number);
}

static int64_t hash_of(gf_span text)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < text.size; i++)
        hash = gf_mix(hash + (unsigned char)text.data[i]);
    return (int64_t)(hash >> 12); /* few enough bits to pass through a double */
}

static bool read_id(const record_reader *reader, gf_gesture_event *event, gf_error *error)
{
    const gf_span text = text_of(reader, ID);
    double number;
    if (!has(reader, ID) || (text.size > 0 && gf_parse_integer(text, &event->id)))
        return true;
    if (gf_name_is(text, "left|right"))
        event->button = gf_name_is(text, "left") ? GF_BUTTON_LEFT : GF_BUTTON_RIGHT;
    else if (gf_records_number(reader->records, reader->columns[ID], &number, error))
        event->id = fabs(number) < 9e18 && number == floor(number)
                        ? (int64_t)number
                        : hash_of(gf_span_of(gf_format_exact(number).text));
    else if (text.size > 0)
        event->id = hash_of(text);
    else
        return false;
    return true;
}

/* Numbers are a browser's, which also gives touches a button of 0 or -1 beside their id. */
static bool read_button(const record_reader *reader, gf_gesture_event *event, gf_error *error)
{
    const gf_span word = text_of(reader, BUTTON);
    double number;
    if (!gf_records_number(reader->records, reader->columns[BUTTON], &number, error))
        number = GF_NULL;
    if (!isnan(number) && has(reader, ID))
        return true;
    if (number == 0 || gf_name_is(word, "left|primary"))
        event->button = GF_BUTTON_LEFT;
    else if (number == 2 || gf_name_is(word, "right|secondary"))
        event->button = GF_BUTTON_RIGHT;
    else if (number == 1 || gf_name_is(word, "middle"))
        event->phase = event->phase == GF_PHASE_WHEEL ? GF_PHASE_WHEEL : GF_PHASE_TICK;
    else if (number != -1 && !gf_name_is(word, "none"))
        return gf_fail_at(error, place_of(reader, BUTTON), "the button must be left or right");
    return true;
}

/* A move that names neither a finger nor a button is the mouse's, if this log has one. */
static void follow_mouse(record_reader *reader, gf_gesture_event *event)
{
    if (event->button != GF_BUTTON_NONE && event->phase != GF_PHASE_MOVE &&
        event->phase != GF_PHASE_WHEEL)
        reader->pressed[event->button] = event->phase == GF_PHASE_DOWN;
    if (event->button == GF_BUTTON_NONE && event->phase == GF_PHASE_MOVE && !has(reader, ID) &&
        !reader->has_fingers) {
        event->button = reader->pressed[GF_BUTTON_LEFT]    ? GF_BUTTON_LEFT
                        : reader->pressed[GF_BUTTON_RIGHT] ? GF_BUTTON_RIGHT
                                                           : GF_BUTTON_NONE;
        if (event->button == GF_BUTTON_NONE)
            event->phase = GF_PHASE_TICK;
    }
    reader->has_fingers |= event->button == GF_BUTTON_NONE && event->phase == GF_PHASE_DOWN;
}

static bool read_scale(const record_reader *reader, gf_gesture_surface *surface, gf_error *error)
{
    gf_vec2 *scale = &surface->units_per_dp;
    if (!read_number(reader, SCALE_X, &scale->x, error))
        return false;
    scale->y = scale->x;
    return read_number(reader, SCALE_Y, &scale->y, error);
}

/* A finger that is said to be down, and was already, has only moved. */
static void follow_fingers(record_reader *reader, gf_gesture_event_type type,
                           gf_gesture_event *event)
{
    const bool was_down = reader->ids_down & bit_of(event);
    if (type.is_state && was_down == (event->phase == GF_PHASE_DOWN))
        event->phase = was_down ? GF_PHASE_MOVE : GF_PHASE_TICK;
    else if (event->phase == GF_PHASE_DOWN)
        reader->ids_down |= bit_of(event);
    else if (event->phase == GF_PHASE_UP || event->phase == GF_PHASE_CANCEL)
        reader->ids_down &= ~bit_of(event);
}

static bool read_event(record_reader *reader, gf_gesture_event_type type, gf_gesture_event *event,
                       gf_error *error)
{
    *event = (gf_gesture_event){.phase = type.phase, .at = GF_NOWHERE};
    if (!read_id(reader, event, error) ||
        (has(reader, BUTTON) && !read_button(reader, event, error)) ||
        !read_number(reader, X, &event->at.x, error) ||
        !read_number(reader, Y, &event->at.y, error))
        return false;
    follow_fingers(reader, type, event);
    follow_mouse(reader, event);
    if (has(reader, LABEL) &&
        !gf_gesture_parse_kinds(text_of(reader, LABEL), &event->labels, error)) {
        event->labels = 0; /* other people's tables label other things */
        reader->foreign_labels++;
    }
    if (event->phase == GF_PHASE_DOWN)
        return require(reader, X, "--x-column", error) && require(reader, Y, "--y-column", error);
    return event->phase != GF_PHASE_WHEEL ||
           (has(reader, DELTA) ? read_number(reader, DELTA, &event->delta, error)
                               : gf_fail_at(error, gf_records_place(reader->records, -1),
                                            "a wheel record needs a delta"));
}

static bool read_when(const record_reader *reader, record *next, gf_error *error)
{
    next->time = next->frame = GF_NULL;
    return reader->columns[TIME] >= 0
               ? gf_records_seconds(reader->records, reader->columns[TIME], 1, &next->time, error)
               : read_number(reader, FRAME, &next->frame, error);
}

/* The next record that is an event. */
static gf_read read_record(gf_gesture_log *log, record *next, gf_error *error)
{
    record_reader *reader = log->state;
    gf_read read;
    while ((read = gf_records_next(reader->records, error)) == GF_READ_OK) {
        gf_gesture_event_type type;
        if ((reader->known_columns != gf_records_column_count(reader->records) &&
             !find_columns(reader, &log->config, error)) ||
            (has(reader, SCALE_X) && !read_scale(reader, &log->surface, error)))
            return GF_READ_FAILED;
        const bool typed = has(reader, PHASE);
        if (typed && !read_type(reader, &type, error))
            return GF_READ_FAILED;
        if (typed && !gf_gesture_is_duplicate_event(type, &reader->family))
            return read_event(reader, type, &next->event, error) && read_when(reader, next, error)
                       ? GF_READ_OK
                       : GF_READ_FAILED;
        if (!has(reader, SCALE_X))
            gf_records_skip(reader->records);
    }
    return read == GF_READ_END && require(reader, PHASE, "--phase-column", error) ? GF_READ_END
                                                                                  : GF_READ_FAILED;
}

/* ---- Times */

/* Without times or frame numbers, a frame lasts until some finger reports again. */
static bool assume_time(gf_gesture_log *log, record *next, gf_error *error)
{
    record_reader *reader = log->state;
    gf_gesture_event *event = &next->event;
    log->numbered = !isnan(next->frame);
    if (log->numbered)
        return gf_gesture_log_assume_time(log, next->frame, &event->time_ns, error);
    if (log->frames > 0 && !(reader->ids_in_frame & bit_of(event))) {
        reader->ids_in_frame |= bit_of(event);
        event->time_ns = log->last_ns;
        return true;
    }
    reader->ids_in_frame = bit_of(event);
    return gf_gesture_log_assume_time(log, (double)log->frames, &event->time_ns, error);
}

static bool queue_record(gf_gesture_log *log, record *next, gf_error *error)
{
    const record_reader *reader = log->state;
    gf_gesture_event *event = &next->event;
    if (isnan(next->time) && !assume_time(log, next, error))
        return false;
    if (!isnan(next->time) &&
        !gf_gesture_time_to_ns(reader->time_unit, next->time, &event->time_ns, error)) {
        gf_error_locate(error, (gf_place){.name = log->name});
        return false;
    }
    if (log->frames == 0 || event->time_ns != log->last_ns)
        gf_gesture_log_frame(log, event->time_ns);
    gf_gesture_log_push(log, event);
    return true;
}

/* A unit in the header, or on the value, has been applied already. */
static bool has_own_unit(const record_reader *reader)
{
    const gf_span text = text_of(reader, TIME);
    return reader->columns[TIME] < 0 || gf_span_has(text, ':') || gf_span_ends_nocase(text, "s") ||
           gf_records_has_time_unit(reader->records, reader->columns[TIME]);
}

static gf_gesture_clock choose_time_unit(gf_gesture_log *log, gf_gesture_time_steps *steps)
{
    static const char *const unit_names[] = {"seconds|secs|sec", "ms|millis", "us|micros",
                                             "ns|nanos"};
    const record_reader *reader = log->state;
    const gf_span name = gf_span_of(gf_records_name(reader->records, reader->columns[TIME]));
    for (gf_gesture_clock time_unit = GF_TIME_S; time_unit <= GF_TIME_NS; time_unit++)
        if (gf_name_is(name, unit_names[time_unit]))
            return time_unit;

    const bool ours = reader->json && gf_span_is(name, "t") && reader->family == GF_FAMILY_UNKNOWN;
    if (!ours)
        return gf_gesture_guess_time_unit(steps, log->findings);
    gf_gesture_check_time_unit(steps, GF_TIME_S, log->findings);
    return GF_TIME_S;
}

/* The first records are held back until they have shown what unit their times are in. */
static gf_read read_opening(gf_gesture_log *log, gf_error *error)
{
    record_reader *reader = log->state;
    record opening[GF_TIME_STEP_SAMPLES];
    gf_gesture_time_steps steps = {0};
    gf_read read = read_record(log, &opening[0], error);
    if (read != GF_READ_OK)
        return read;
    const bool own_unit = has_own_unit(reader);
    while (read == GF_READ_OK && gf_gesture_time_steps_add(&steps, opening[steps.seen].time,
                                                           opening[steps.seen].event.phase))
        read = read_record(log, &opening[steps.seen], error);
    if (read == GF_READ_FAILED)
        return read;

    reader->exhausted = read == GF_READ_END;
    reader->time_unit = own_unit ? GF_TIME_S : log->config.time_unit;
    if (reader->time_unit == GF_TIME_AUTO)
        reader->time_unit = choose_time_unit(log, &steps);
    for (size_t i = 0; i < steps.seen; i++)
        if (!queue_record(log, &opening[i], error))
            return GF_READ_FAILED;
    return GF_READ_OK;
}

/* ---- The reader */

static gf_read read_some(gf_gesture_log *log, gf_error *error)
{
    const record_reader *reader = log->state;
    if (reader->exhausted)
        return GF_READ_END;
    if (reader->time_unit == GF_TIME_AUTO)
        return read_opening(log, error);
    record next;
    const gf_read read = read_record(log, &next, error);
    return read != GF_READ_OK || queue_record(log, &next, error) ? read : GF_READ_FAILED;
}

static void report_findings(gf_gesture_log *log)
{
    const record_reader *reader = log->state;
    gf_records_findings(reader->records, log->findings);
    if (reader->assumed)
        gf_findings_add(
            log->findings, GF_GESTURE_FINDING(NO_HEADER), NULL,
            "The table has no header, so its columns were taken to be %s.\nIf they are not, "
            "number them with --time-column, --phase-column, --x-column and --y-column.",
            reader->assumed->names);
    if (reader->foreign_labels > 0)
        gf_findings_add(
            log->findings, GF_GESTURE_FINDING(UNKNOWN_LABEL),
            GF_EVIDENCE(GF_FIGURE("count", reader->foreign_labels)),
            "Some labels name no gesture, and were ignored.\nTo score against them, use the "
            "names that run prints.");
}

static void close_reader(void *state)
{
    gf_records_close(((record_reader *)state)->records);
    free(state);
}

static const char *json_form(gf_span head)
{
    gf_span line;
    gf_span_split(&head, '\n', &line);
    const bool whole_record =
        gf_span_starts(line, "{") && gf_span_ends_nocase(gf_span_trim(line), "}");
    return whole_record && !gf_span_has(line, '[') ? "jsonl" : "json";
}

/* Any text passes for a table, so one with none of the usual columns is probably not one. */
static bool check_table(const gf_gesture_log *log, gf_error *error)
{
    const record_reader *reader = log->state;
    if (reader->columns[TIME] >= 0 || reader->columns[PHASE] >= 0 || reader->columns[X] >= 0)
        return require(reader, PHASE, "--phase-column", error);
    return gf_fail(error,
                   "%s: is not JSON, getevent, evemu, evtest or libinput record, nor a table of t, "
                   "phase, x and y; for another table give --time-column, --phase-column, "
                   "--x-column and --y-column",
                   log->name);
}

bool gf_gesture_start_records(gf_gesture_log *log, gf_span head, bool json, gf_error *error)
{
    static const gf_gesture_log_reader methods = {read_some, report_findings, close_reader};
    gf_records_form form;
    if (!gf_records_form_named(log->config.format, &form, error))
        return false;
    record_reader *reader = calloc(1, sizeof *reader);
    if (!reader)
        return gf_fail_memory(error);
    *reader = (record_reader){.json = json, .time_unit = GF_TIME_AUTO};
    log->reader = &methods;
    log->state = reader;
    log->format = json ? json_form(gf_span_trim(head)) : "csv";
    reader->records = gf_records_adopt(log->text, form, error);
    log->text = NULL;
    return reader->records && find_columns(reader, &log->config, error) &&
           (json || check_table(log, error));
}
