/* Logs with one event to a record: our JSON and JSON Lines, and tables. */
#include "core/math/random.h"
#include "core/text/number.h"
#include "gesture/config.h"
#include "gesture/findings.h"
#include "gesture/read/clock.h"
#include "gesture/read/log.h"
#include "gesture/read/phases.h"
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

static const layout headless[] = {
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
    gf_gesture_clock clock;
    int64_t foreign_labels;

    gf_event_family family;
    bool has_fingers, pressed[GF_BUTTON_RIGHT + 1];
    uint64_t ids_down;
    uint64_t ids_in_frame; /* of a log with no times */
} reader;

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
static bool find_columns(reader *in, const gf_gesture_log_config *config, gf_error *error)
{
    const char *const chosen[ROLES] = {config->time_column, config->phase_column, config->id_column,
                                       config->x_column, config->y_column};
    in->known_columns = gf_records_column_count(in->records);
    in->assumed = NULL;
    for (size_t i = 0; !gf_records_have_names(in->records) && i < GF_COUNT(headless); i++)
        if (headless[i].width == in->known_columns && !config->phase_column)
            in->assumed = &headless[i];
    for (int role = 0; role < ROLES; role++) {
        int *column = &in->columns[role];
        *column = in->assumed && role <= Y ? in->assumed->columns[role]
                                           : gf_records_find(in->records, usual_names[role]);
        if (chosen[role] &&
            !gf_records_require(in->records, chosen[role], NULL, NULL, column, error))
            return false;
    }
    return true;
}

static bool require(const reader *in, int role, const char *option, gf_error *error)
{
    int column;
    return in->columns[role] >= 0 ||
           gf_records_require(in->records, NULL, usual_names[role], option, &column, error);
}

static bool has(const reader *in, int role)
{
    return in->columns[role] >= 0 && gf_records_has(in->records, in->columns[role]);
}

static gf_span text_of(const reader *in, int role)
{
    return gf_records_text(in->records, in->columns[role]);
}

static gf_place place_of(const reader *in, int role)
{
    return gf_records_place(in->records, in->columns[role]);
}

/* `number` is left alone if the cell is empty. */
static bool read_number(const reader *in, int role, double *number, gf_error *error)
{
    return !has(in, role) ||
           (gf_records_number(in->records, in->columns[role], number, error) &&
            (fabs(*number) <= GF_GESTURE_MAX_COORDINATE ||
             gf_fail_at(error, place_of(in, role), "%s is %g; it must be within %g of zero",
                        gf_records_name(in->records, in->columns[role]), *number,
                        GF_GESTURE_MAX_COORDINATE)));
}

/* ---- Events */

/* A column such as Godot's `pressed`, which says whether the finger is down. */
static bool read_pressed(const reader *in, gf_event_type *type, gf_error *error)
{
    const gf_span word = text_of(in, PHASE);
    double pressed = gf_name_is(word, "true");
    if (!gf_name_is(word, "true|false") && !read_number(in, PHASE, &pressed, error))
        return false;
    *type = (gf_event_type){pressed != 0 ? GF_PHASE_DOWN : GF_PHASE_UP, GF_FAMILY_PLAIN, true};
    return true;
}

/* Platforms number their phases differently, so a number is read only if it must be Android's. */
static bool read_type(const reader *in, gf_event_type *type, gf_error *error)
{
    const gf_span word = text_of(in, PHASE);
    if (gf_gesture_parse_type(word, type))
        return true;
    const int column = in->columns[PHASE];
    const char *name = gf_records_name(in->records, column);
    if (gf_name_is(gf_span_of(name), PRESSED_NAMES))
        return read_pressed(in, type, error);
    const bool android = !gf_records_have_names(in->records) || strcasestr(name, "action");
    double number;
    if (!gf_records_number(in->records, column, &number, error))
        return gf_fail_at(error, place_of(in, PHASE),
                          "'%.*s' is no phase; use down, move, up, cancel or wheel",
                          GF_QUOTE(word));
    return (android && gf_gesture_android_type(number, type)) ||
           gf_fail_at(error, place_of(in, PHASE),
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

static bool read_id(const reader *in, gf_gesture_event *event, gf_error *error)
{
    const gf_span text = text_of(in, ID);
    double number;
    if (!has(in, ID) || (text.size > 0 && gf_parse_integer(text, &event->id)))
        return true;
    if (gf_name_is(text, "left|right"))
        event->button = gf_name_is(text, "left") ? GF_BUTTON_LEFT : GF_BUTTON_RIGHT;
    else if (gf_records_number(in->records, in->columns[ID], &number, error))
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
static bool read_button(const reader *in, gf_gesture_event *event, gf_error *error)
{
    const gf_span word = text_of(in, BUTTON);
    double number;
    if (!gf_records_number(in->records, in->columns[BUTTON], &number, error))
        number = GF_NULL;
    if (!isnan(number) && has(in, ID))
        return true;
    if (number == 0 || gf_name_is(word, "left|primary"))
        event->button = GF_BUTTON_LEFT;
    else if (number == 2 || gf_name_is(word, "right|secondary"))
        event->button = GF_BUTTON_RIGHT;
    else if (number == 1 || gf_name_is(word, "middle"))
        event->phase = event->phase == GF_PHASE_WHEEL ? GF_PHASE_WHEEL : GF_PHASE_TICK;
    else if (number != -1 && !gf_name_is(word, "none"))
        return gf_fail_at(error, place_of(in, BUTTON), "the button must be left or right");
    return true;
}

/* A move that names neither a finger nor a button is the mouse's, if this log has one. */
static void follow_mouse(reader *in, gf_gesture_event *event)
{
    if (event->button != GF_BUTTON_NONE && event->phase != GF_PHASE_MOVE &&
        event->phase != GF_PHASE_WHEEL)
        in->pressed[event->button] = event->phase == GF_PHASE_DOWN;
    if (event->button == GF_BUTTON_NONE && event->phase == GF_PHASE_MOVE && !has(in, ID) &&
        !in->has_fingers) {
        event->button = in->pressed[GF_BUTTON_LEFT]    ? GF_BUTTON_LEFT
                        : in->pressed[GF_BUTTON_RIGHT] ? GF_BUTTON_RIGHT
                                                       : GF_BUTTON_NONE;
        if (event->button == GF_BUTTON_NONE)
            event->phase = GF_PHASE_TICK;
    }
    in->has_fingers |= event->button == GF_BUTTON_NONE && event->phase == GF_PHASE_DOWN;
}

static bool read_scale(const reader *in, gf_touch_surface *surface, gf_error *error)
{
    gf_vec2 *scale = &surface->units_per_dp;
    if (!read_number(in, SCALE_X, &scale->x, error))
        return false;
    scale->y = scale->x;
    return read_number(in, SCALE_Y, &scale->y, error);
}

/* A finger that is said to be down, and was already, has only moved. */
static void follow_fingers(reader *in, gf_event_type type, gf_gesture_event *event)
{
    const bool was_down = in->ids_down & bit_of(event);
    if (type.is_state && was_down == (event->phase == GF_PHASE_DOWN))
        event->phase = was_down ? GF_PHASE_MOVE : GF_PHASE_TICK;
    else if (event->phase == GF_PHASE_DOWN)
        in->ids_down |= bit_of(event);
    else if (event->phase == GF_PHASE_UP || event->phase == GF_PHASE_CANCEL)
        in->ids_down &= ~bit_of(event);
}

static bool read_event(reader *in, gf_event_type type, gf_gesture_event *event, gf_error *error)
{
    *event = (gf_gesture_event){.phase = type.phase, .at = GF_NOWHERE};
    if (!read_id(in, event, error) || (has(in, BUTTON) && !read_button(in, event, error)) ||
        !read_number(in, X, &event->at.x, error) || !read_number(in, Y, &event->at.y, error))
        return false;
    follow_fingers(in, type, event);
    follow_mouse(in, event);
    if (has(in, LABEL) && !gf_gesture_parse_kinds(text_of(in, LABEL), &event->labels, error)) {
        event->labels = 0; /* other people's tables label other things */
        in->foreign_labels++;
    }
    if (event->phase == GF_PHASE_DOWN)
        return require(in, X, "--x-column", error) && require(in, Y, "--y-column", error);
    return event->phase != GF_PHASE_WHEEL ||
           (has(in, DELTA) ? read_number(in, DELTA, &event->delta, error)
                           : gf_fail_at(error, gf_records_place(in->records, -1),
                                        "a wheel record needs a delta"));
}

static bool read_when(const reader *in, record *next, gf_error *error)
{
    next->time = next->frame = GF_NULL;
    return in->columns[TIME] >= 0
               ? gf_records_seconds(in->records, in->columns[TIME], 1, &next->time, error)
               : read_number(in, FRAME, &next->frame, error);
}

/* The next record that is an event. */
static gf_read read_record(gf_gesture_log *log, record *next, gf_error *error)
{
    reader *in = log->state;
    gf_read read;
    while ((read = gf_records_next(in->records, error)) == GF_READ_OK) {
        gf_event_type type;
        if ((in->known_columns != gf_records_column_count(in->records) &&
             !find_columns(in, &log->config, error)) ||
            (has(in, SCALE_X) && !read_scale(in, &log->surface, error)))
            return GF_READ_FAILED;
        const bool typed = has(in, PHASE);
        if (typed && !read_type(in, &type, error))
            return GF_READ_FAILED;
        if (typed && !gf_gesture_is_echo(type, &in->family))
            return read_event(in, type, &next->event, error) && read_when(in, next, error)
                       ? GF_READ_OK
                       : GF_READ_FAILED;
        if (!has(in, SCALE_X))
            gf_records_skip(in->records);
    }
    return read == GF_READ_END && require(in, PHASE, "--phase-column", error) ? GF_READ_END
                                                                              : GF_READ_FAILED;
}

/* ---- Times */

/* Without times or frame numbers, a frame lasts until some finger reports again. */
static bool assume_time(gf_gesture_log *log, record *next, gf_error *error)
{
    reader *in = log->state;
    gf_gesture_event *event = &next->event;
    log->numbered = !isnan(next->frame);
    if (log->numbered)
        return gf_gesture_log_assume_time(log, next->frame, &event->time_ns, error);
    if (log->frames > 0 && !(in->ids_in_frame & bit_of(event))) {
        in->ids_in_frame |= bit_of(event);
        event->time_ns = log->last_ns;
        return true;
    }
    in->ids_in_frame = bit_of(event);
    return gf_gesture_log_assume_time(log, (double)log->frames, &event->time_ns, error);
}

static bool queue_record(gf_gesture_log *log, record *next, gf_error *error)
{
    const reader *in = log->state;
    gf_gesture_event *event = &next->event;
    if (isnan(next->time) && !assume_time(log, next, error))
        return false;
    if (!isnan(next->time) && !gf_gesture_clock_ns(in->clock, next->time, &event->time_ns, error)) {
        gf_error_locate(error, (gf_place){.name = log->name});
        return false;
    }
    if (log->frames == 0 || event->time_ns != log->last_ns)
        gf_gesture_log_frame(log, event->time_ns);
    gf_gesture_log_push(log, event);
    return true;
}

/* A unit in the header, or on the value, has been applied already. */
static bool has_own_unit(const reader *in)
{
    const gf_span text = text_of(in, TIME);
    return in->columns[TIME] < 0 || gf_span_has(text, ':') || gf_span_ends_nocase(text, "s") ||
           gf_records_has_time_unit(in->records, in->columns[TIME]);
}

static gf_gesture_clock choose_clock(gf_gesture_log *log, gf_clock_survey *survey)
{
    static const char *const unit_names[] = {"seconds|secs|sec", "ms|millis", "us|micros",
                                             "ns|nanos"};
    const reader *in = log->state;
    const gf_span name = gf_span_of(gf_records_name(in->records, in->columns[TIME]));
    for (gf_gesture_clock clock = GF_TIME_S; clock <= GF_TIME_NS; clock++)
        if (gf_name_is(name, unit_names[clock]))
            return clock;

    const bool ours = in->json && gf_span_is(name, "t") && in->family == GF_FAMILY_UNKNOWN;
    if (!ours)
        return gf_gesture_guess_clock(survey, log->findings);
    gf_gesture_doubt_clock(survey, GF_TIME_S, log->findings);
    return GF_TIME_S;
}

/* The first records are held back until they have shown what unit their times are in. */
static gf_read read_opening(gf_gesture_log *log, gf_error *error)
{
    reader *in = log->state;
    record opening[GF_CLOCK_SAMPLES];
    gf_clock_survey survey = {0};
    gf_read read = read_record(log, &opening[0], error);
    if (read != GF_READ_OK)
        return read;
    const bool own_unit = has_own_unit(in);
    while (read == GF_READ_OK && gf_gesture_survey_clock(&survey, opening[survey.seen].time,
                                                         opening[survey.seen].event.phase))
        read = read_record(log, &opening[survey.seen], error);
    if (read == GF_READ_FAILED)
        return read;

    in->exhausted = read == GF_READ_END;
    in->clock = own_unit ? GF_TIME_S : log->config.time_unit;
    if (in->clock == GF_TIME_AUTO)
        in->clock = choose_clock(log, &survey);
    for (size_t i = 0; i < survey.seen; i++)
        if (!queue_record(log, &opening[i], error))
            return GF_READ_FAILED;
    return GF_READ_OK;
}

/* ---- The reader */

static gf_read read_some(gf_gesture_log *log, gf_error *error)
{
    const reader *in = log->state;
    if (in->exhausted)
        return GF_READ_END;
    if (in->clock == GF_TIME_AUTO)
        return read_opening(log, error);
    record next;
    const gf_read read = read_record(log, &next, error);
    return read != GF_READ_OK || queue_record(log, &next, error) ? read : GF_READ_FAILED;
}

static void conclude(gf_gesture_log *log)
{
    const reader *in = log->state;
    gf_records_findings(in->records, log->findings);
    if (in->assumed)
        gf_findings_add(
            log->findings, GF_GESTURE_FINDING(NO_HEADER), NULL,
            "The table has no header, so its columns were taken to be %s.\nIf they are not, "
            "number them with --time-column, --phase-column, --x-column and --y-column.",
            in->assumed->names);
    if (in->foreign_labels > 0)
        gf_findings_add(
            log->findings, GF_GESTURE_FINDING(UNKNOWN_LABEL),
            GF_EVIDENCE(GF_FIGURE("count", in->foreign_labels)),
            "Some labels name no gesture, and were ignored.\nTo score against them, use the "
            "names that run prints.");
}

static void close_reader(void *state)
{
    gf_records_close(((reader *)state)->records);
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
    const reader *in = log->state;
    if (in->columns[TIME] >= 0 || in->columns[PHASE] >= 0 || in->columns[X] >= 0)
        return require(in, PHASE, "--phase-column", error);
    return gf_fail(error,
                   "%s: is not JSON, getevent, evemu, evtest or libinput record, nor a table of t, "
                   "phase, x and y; for another table give --time-column, --phase-column, "
                   "--x-column and --y-column",
                   log->name);
}

bool gf_gesture_start_records(gf_gesture_log *log, gf_span head, bool json, gf_error *error)
{
    static const gf_log_reader methods = {read_some, conclude, close_reader};
    gf_records_form form;
    if (!gf_records_form_named(log->config.format, &form, error))
        return false;
    reader *in = calloc(1, sizeof *in);
    if (!in)
        return gf_fail_memory(error);
    *in = (reader){.json = json, .clock = GF_TIME_AUTO};
    log->reader = &methods;
    log->state = in;
    log->format = json ? json_form(gf_span_trim(head)) : "csv";
    in->records = gf_records_adopt(log->text, form, error);
    log->text = NULL;
    return in->records && find_columns(in, &log->config, error) &&
           (json || check_table(log, error));
}
