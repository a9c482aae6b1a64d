/* Logs with one event to a record: our JSON and JSON Lines, and tables. */
#include "core/common_findings.h"
#include "gesture/config.h"
#include "gesture/findings.h"
#include "gesture/read/open.h"
#include "gesture/read/strokes.h"

#include <stdlib.h>

#define USER_NAMES                                                                                 \
    "user|user_id|player|player_id|participant|participant_id|subject|subject_id|session|session_" \
    "id"

typedef struct {
    gf_gesture_table table;
    bool exhausted, states_y;
    gf_gesture_event_family family;
    bool has_fingers, pressed[GF_BUTTON_RIGHT + 1];
    uint64_t ids_down;
    uint64_t ids_in_frame; /* of a log with no times */
    int64_t presses;
    bool pressed_twice, released_twice;
    bool joined_without_id, after_pointer_up, lifted_all;
    bool moved, android;
    gf_gesture_point_stroke stroke;
} record_reader;

static bool has(const record_reader *reader, int role)
{
    return gf_gesture_table_has(&reader->table, role);
}

/* `number` is left alone if the cell is empty. */
static inline bool read_number(const record_reader *reader, int role, double *number,
                               gf_error *error)
{
    return !has(reader, role) || gf_columns_number(reader->table.columns, role, number, error);
}

/* ---- The screen */

static bool read_y_up(record_reader *reader, bool *y_up, gf_error *error)
{
    const gf_span word = gf_gesture_table_text(&reader->table, GF_TOUCH_Y_UP);
    double number = gf_name_is(word, "true|yes");
    reader->states_y = true;
    if (!gf_name_is(word, "true|yes|false|no") &&
        !read_number(reader, GF_TOUCH_Y_UP, &number, error))
        return false;
    *y_up = number != 0;
    return true;
}

static bool describes_screen(const record_reader *reader)
{
    return reader->table.has_screen && (has(reader, GF_TOUCH_SCALE_X) ||
                                        has(reader, GF_TOUCH_DPI) || has(reader, GF_TOUCH_Y_UP));
}

static bool read_screen(gf_gesture_log *log, gf_error *error)
{
    record_reader *reader = log->state;
    gf_gesture_surface *surface = &log->surface;
    log->surface_changed = true;
    if (has(reader, GF_TOUCH_SCALE_X)) {
        if (!read_number(reader, GF_TOUCH_SCALE_X, &surface->units_per_dp.x, error))
            return false;
        surface->units_per_dp.y = surface->units_per_dp.x;
    }
    return read_number(reader, GF_TOUCH_SCALE_Y, &surface->units_per_dp.y, error) &&
           read_number(reader, GF_TOUCH_DPI, &surface->dpi, error) &&
           (!has(reader, GF_TOUCH_Y_UP) || read_y_up(reader, &surface->y_up, error));
}

static bool is_unitys(const record_reader *reader)
{
    return strstr(gf_columns_name(reader->table.columns, GF_TOUCH_ID).text, "fingerId") != NULL;
}

/* At the first press, the columns show what the positions are likely to be in. */
static bool meet_positions(gf_gesture_log *log, gf_gesture_event_type type,
                           const gf_gesture_event *event, gf_error *error)
{
    const record_reader *reader = log->state;
    const gf_columns *columns = reader->table.columns;
    if (!gf_columns_require(columns, GF_TOUCH_X, error) ||
        !gf_columns_require(columns, GF_TOUCH_Y, error))
        return false;
    const gf_span unit = gf_span_of(gf_records_unit(gf_columns_records(columns),
                                                    gf_columns_binding(columns, GF_TOUCH_X).at[0]));
    if (gf_name_is(unit, "mm"))
        log->surface.units_per_mm = (gf_vec2){1, 1};
    if (gf_name_is(unit, "dp|pt") || type.family > GF_FAMILY_PLAIN ||
        event->button != GF_BUTTON_NONE)
        log->surface.reach = GF_ALWAYS_DP;
    else if (gf_name_is(unit, "px|pixels") || is_unitys(reader))
        log->surface.reach = GF_PIXELS;
    else
        log->surface.reach = type.is_android ? GF_DP_ON_PHONE : GF_DP_ON_TABLET;
    log->surface_changed = true;
    return true;
}

/* ---- Events */

static bool read_id(const record_reader *reader, gf_gesture_event *event, gf_error *error)
{
    if (!has(reader, GF_TOUCH_ID))
        return true;
    const gf_span text = gf_gesture_table_text(&reader->table, GF_TOUCH_ID);
    if (text.size == 0 || !gf_is_letter(text.data[0]) || !gf_name_is(text, "left|right"))
        return gf_gesture_cell_identity(&reader->table, GF_TOUCH_ID, &event->id, error);
    event->button = gf_name_is(text, "left") ? GF_BUTTON_LEFT : GF_BUTTON_RIGHT;
    return true;
}

/* Numbers are a browser's, which also gives touches a button of 0 or -1 beside their id. */
static bool read_button(const record_reader *reader, gf_gesture_event *event, gf_error *error)
{
    const gf_columns *columns = reader->table.columns;
    const gf_span word = gf_columns_text(columns, GF_TOUCH_BUTTON);
    double number;
    if (!gf_columns_number(columns, GF_TOUCH_BUTTON, &number, error))
        number = GF_NULL;
    if (!isnan(number) && has(reader, GF_TOUCH_ID))
        return true;
    if (number == 0 || gf_name_is(word, "left|primary"))
        event->button = GF_BUTTON_LEFT;
    else if (number == 2 || gf_name_is(word, "right|secondary"))
        event->button = GF_BUTTON_RIGHT;
    else if (number == 1 || gf_name_is(word, "middle"))
        event->phase = event->phase == GF_PHASE_WHEEL ? GF_PHASE_WHEEL : GF_PHASE_TICK;
    else if (number != -1 && !gf_name_is(word, "none"))
        return gf_fail_at(error, gf_columns_place(columns, GF_TOUCH_BUTTON),
                          "the button must be left or right");
    return true;
}

/* A move that names neither a finger nor a button is the mouse's, if this log has one. */
static void follow_mouse(record_reader *reader, gf_gesture_event *event)
{
    if (event->button != GF_BUTTON_NONE && event->phase != GF_PHASE_MOVE &&
        event->phase != GF_PHASE_WHEEL)
        reader->pressed[event->button] = event->phase == GF_PHASE_DOWN;
    if (event->button == GF_BUTTON_NONE && event->phase == GF_PHASE_MOVE &&
        !has(reader, GF_TOUCH_ID) && !reader->has_fingers) {
        event->button = reader->pressed[GF_BUTTON_LEFT]    ? GF_BUTTON_LEFT
                        : reader->pressed[GF_BUTTON_RIGHT] ? GF_BUTTON_RIGHT
                                                           : GF_BUTTON_NONE;
        if (event->button == GF_BUTTON_NONE)
            event->phase = GF_PHASE_TICK;
    }
    reader->has_fingers |= event->button == GF_BUTTON_NONE && event->phase == GF_PHASE_DOWN;
}

/* Other people's tables label other things, so only scoring refuses a label that is no gesture. */
static void read_labels(gf_gesture_log *log, gf_gesture_event *event)
{
    const gf_columns *columns = ((const record_reader *)log->state)->table.columns;
    gf_gesture_meaning meant;
    gf_error error;
    if (gf_gesture_parse_label(gf_columns_text(columns, GF_TOUCH_LABEL),
                               gf_columns_text(columns, GF_TOUCH_DIRECTION), &meant, &error)) {
        event->labels = meant.kinds;
        event->label_directions = meant.directions;
    } else if (log->unknown_labels++ == 0) {
        gf_error_locate(&error, gf_columns_place(columns, GF_TOUCH_LABEL));
        log->label_error = error;
    }
}

/* Without times or frame numbers, a frame lasts until some finger reports again. */
static bool assume_time(gf_gesture_log *log, gf_gesture_event *event, gf_error *error)
{
    record_reader *reader = log->state;
    const uint64_t finger = gf_gesture_finger_bit(event);
    double frame = (double)log->frames;
    log->numbered = has(reader, GF_TOUCH_FRAME);
    if (!log->numbered && log->frames > 0 && !(reader->ids_in_frame & finger)) {
        reader->ids_in_frame |= finger;
        event->time_ns = log->last_ns;
        return true;
    }
    reader->ids_in_frame = finger;
    return read_number(reader, GF_TOUCH_FRAME, &frame, error) &&
           gf_gesture_log_assume_time(log, frame, &event->time_ns, error);
}

static bool read_time(gf_gesture_log *log, gf_gesture_event *event, gf_error *error)
{
    const gf_columns *columns = ((const record_reader *)log->state)->table.columns;
    double seconds;
    if (gf_columns_clock(columns) == GF_NO_CLOCK)
        return assume_time(log, event, error);
    if (!gf_columns_seconds(columns, &seconds, error))
        return false;
    if (gf_gesture_time_to_ns(GF_TIME_S, seconds, &event->time_ns, error))
        return true;
    gf_error_locate(error, gf_columns_place(columns, GF_TOUCH_TIME));
    return false;
}

/* ---- Rows */

/* Android's POINTER_DOWN and POINTER_UP tell of several fingers. A table fails to tell those apart
 * if it has no ids, or if it repeats POINTER_UP for each, so that none is left down. */
static void follow_android(record_reader *reader, gf_gesture_event_type type, bool was_down)
{
    const bool is_pointer_down = type.is_state && was_down,
               is_pointer_up = type.others_stay && was_down;
    reader->joined_without_id |= is_pointer_down && !has(reader, GF_TOUCH_ID);
    reader->pressed_twice |= reader->joined_without_id;
    reader->lifted_all |= is_pointer_up && reader->after_pointer_up && reader->ids_down == 0;
    reader->after_pointer_up = is_pointer_up;
}

static bool follow_finger(gf_gesture_log *log, gf_gesture_event_type type, gf_gesture_event *event,
                          gf_error *error)
{
    record_reader *reader = log->state;
    const uint64_t finger = gf_gesture_finger_bit(event);
    const bool was_down = reader->ids_down & finger;
    type.phase = event->phase;
    event->phase = reader->stroke.number > 0
                       ? gf_gesture_phase_of_point(&reader->stroke, event)
                       : gf_gesture_follow_state(type, finger, &reader->ids_down);
    reader->released_twice |= event->phase == GF_PHASE_UP && !was_down && reader->pressed_twice;
    if (type.is_android)
        follow_android(reader, type, was_down);
    follow_mouse(reader, event);
    reader->moved |= event->phase == GF_PHASE_MOVE;
    if (event->phase == GF_PHASE_WHEEL)
        return has(reader, GF_TOUCH_DELTA)
                   ? read_number(reader, GF_TOUCH_DELTA, &event->delta, error)
                   : gf_fail_at(error, gf_columns_place(reader->table.columns, -1),
                                "a wheel record needs a delta");
    if (event->phase != GF_PHASE_DOWN)
        return true;
    reader->pressed_twice |= was_down;
    return reader->presses++ > 0 || meet_positions(log, type, event, error);
}

static bool queue_event(gf_gesture_log *log, gf_gesture_event_type type, gf_error *error)
{
    const record_reader *reader = log->state;
    gf_gesture_event event = {.phase = type.phase, .at = GF_NOWHERE};
    if (!read_id(reader, &event, error) ||
        (has(reader, GF_TOUCH_BUTTON) && !read_button(reader, &event, error)) ||
        !read_number(reader, GF_TOUCH_X, &event.at.x, error) ||
        !read_number(reader, GF_TOUCH_Y, &event.at.y, error) ||
        !follow_finger(log, type, &event, error) || !read_time(log, &event, error))
        return false;
    if (has(reader, GF_TOUCH_LABEL))
        read_labels(log, &event);
    gf_gesture_log_reach(log, event.time_ns);
    gf_gesture_log_push(log, &event);
    return true;
}

static bool read_row(gf_gesture_log *log, gf_error *error)
{
    record_reader *reader = log->state;
    gf_columns *columns = reader->table.columns;
    gf_gesture_event_type type = {GF_PHASE_MOVE, GF_FAMILY_PLAIN};
    const bool screen = describes_screen(reader);
    if (screen && !read_screen(log, error))
        return false;
    if (has(reader, GF_TOUCH_PHASE)) {
        if (!gf_gesture_table_type(&reader->table, &type, error))
            return false;
        if (!gf_gesture_is_duplicate_event(type, &reader->family))
            return queue_event(log, type, error);
        gf_columns_skip(columns);
    } else if (has(reader, GF_TOUCH_STROKE)) {
        return gf_gesture_enter_stroke(&reader->stroke, &reader->table, error) &&
               queue_event(log, type, error);
    } else if (screen) {
        log->stretch.new_session = true;
    } else if (has(reader, GF_TOUCH_X) && has(reader, GF_TOUCH_Y)) {
        gf_columns_drop(columns);
    } else {
        gf_columns_skip(columns);
    }
    return true;
}

static gf_read read_some(gf_gesture_log *log, gf_error *error)
{
    record_reader *reader = log->state;
    const gf_read read =
        reader->exhausted ? GF_READ_END : gf_columns_next(reader->table.columns, error);
    if (read != GF_READ_END)
        return read == GF_READ_OK && read_row(log, error) ? GF_READ_OK : GF_READ_FAILED;
    reader->exhausted = true;
    gf_gesture_end_stroke(&reader->stroke, log);
    return gf_gesture_table_require_phase(&reader->table, error) ? GF_READ_END : GF_READ_FAILED;
}

/* ---- Findings */

/* A finger that lands twice and then lifts twice is another finger, or another person's. */
static void explain_collisions(gf_gesture_log *log)
{
    const record_reader *reader = log->state;
    const gf_columns *columns = reader->table.columns;
    const gf_records *records = gf_columns_records(columns);
    const int user =
        gf_source_options(&log->source)->group_by ? -1 : gf_records_find(records, USER_NAMES);
    if (user >= 0) {
        gf_findings_add(log->findings, GF_GESTURE_FINDING(MIXED_USERS), NULL,
                        "Fingers land while they are already down, as if the rows of several "
                        "people were mixed.\n"
                        "Read each apart with `group_by=%s`.",
                        gf_records_name(records, user));
        log->misread = true;
        return;
    }
    gf_columns_doubt(columns, GF_TOUCH_ID, log->findings,
                     "fingers land while they are already down");
    gf_columns_miss(columns, GF_TOUCH_ID, log->findings,
                    "a second finger ends the touch of the first");
    log->misread =
        log->findings && gf_findings_count(log->findings, GF_FINDING(MISSING_COLUMN).code) > 0;
}

static void explain_android_fingers(gf_gesture_log *log)
{
    const record_reader *reader = log->state;
    if (reader->lifted_all)
        gf_findings_add(log->findings, GF_GESTURE_FINDING(AMBIGUOUS_FINGER), NULL,
                        "POINTER_UP is logged for every finger that is down, so all were taken to "
                        "lift, and what the others did next is lost.\n"
                        "Log it only for the finger at getActionIndex(), or log event.toString().");
    else if (reader->joined_without_id && reader->released_twice && !log->misread)
        gf_findings_add(log->findings, GF_GESTURE_FINDING(AMBIGUOUS_FINGER), NULL,
                        "POINTER_DOWN adds a second finger, but the log has no ids, so both were "
                        "taken for one and their gestures are wrong.\n"
                        "Log getPointerId() too, or log event.toString().");
    else
        return;
    log->misread = true;
}

static void check_y_direction(const gf_gesture_log *log)
{
    const record_reader *reader = log->state;
    if (is_unitys(reader) && reader->moved && !reader->states_y && !log->config.y_up &&
        !gf_columns_was_chosen(reader->table.columns, GF_TOUCH_Y_UP))
        gf_findings_add(log->findings, GF_GESTURE_FINDING(Y_DIRECTION), NULL,
                        "The log has Unity's fingerId, and Unity's y points up, so up and down may "
                        "be swapped.\n"
                        "Give `y_up`; or if its y does point down, `y_up_column=none`.");
    if (reader->states_y && !log->surface.y_up && log->config.y_up)
        gf_findings_add(log->findings, GF_GESTURE_FINDING(Y_DIRECTION), NULL,
                        "The log states that its y points down, but the settings say up, which was "
                        "used.\nIf they "
                        "are another log's, as in a saved config, give `y_up=false`.");
}

static void report_findings(gf_gesture_log *log)
{
    record_reader *reader = log->state;
    gf_gesture_table_findings(&reader->table, log->findings);
    if (reader->released_twice)
        explain_collisions(log);
    explain_android_fingers(log);
    check_y_direction(log);
    if (log->unknown_labels > 0)
        gf_findings_add(log->findings, GF_GESTURE_FINDING(UNKNOWN_LABEL),
                        GF_EVIDENCE(GF_FIGURE("count", log->unknown_labels)),
                        "Some labels were ignored, the first at %s.\nTo score against them, use "
                        "the names that run prints.",
                        log->label_error.message);
    gf_columns_close(reader->table.columns, log->findings);
    reader->table.columns = NULL;
}

static void close_reader(void *state)
{
    gf_columns_close(((record_reader *)state)->table.columns, NULL);
    free(state);
}

bool gf_gesture_start_records(gf_gesture_log *log, bool json, gf_error *error)
{
    static const gf_gesture_log_reader methods = {read_some, report_findings, close_reader};
    record_reader *reader = calloc(1, sizeof *reader);
    if (!reader)
        return gf_fail_memory(error);
    reader->table.log = log;
    reader->table.json = json;
    log->reader = &methods;
    log->state = reader;
    if (!gf_gesture_table_open(&reader->table, error))
        return false;
    log->format = json ? gf_records_format(gf_columns_records(reader->table.columns)) : "csv";
    return true;
}
