/* Events as an engine prints them, anywhere in the lines of its log:
 *
 *   MotionEvent { action=ACTION_POINTER_UP(1), id[0]=0, x[0]=30.0, y[0]=80.0, ..., eventTime=5001 }
 *   InputEventScreenTouch: index=0, pressed=true, canceled=false, position=((120.0, 300.0))
 *   InputEventScreenDrag : index=0, position=(360, 800), relative=(60, 0), speed=(0, 0)
 *   InputEventMouseButton: button_index=1, mods=none, pressed=true, position=((100.0, 200.0)) */
#include "core/common_findings.h"
#include "core/text/number.h"
#include "core/text/short_text.h"
#include "gesture/log/phases.h"
#include "gesture/log/time_unit.h"
#include "gesture/read/open.h"
#include "input/records/log_lines.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_POINTERS = 32, REMEMBERED_LINES = 8 };

typedef enum { OTHER_MESSAGE, DAMAGED, EVENT } line_kind;

typedef struct {
    double time; /* in the log's own unit; null if the line gives none */
    gf_gesture_event events[MOST_POINTERS];
    int count;
} printed_line;

typedef line_kind line_parser(gf_span text, printed_line *line);

typedef struct {
    line_parser *parse;
    gf_gesture_clock unit;
    bool stamped;
    gf_log_stamp first_stamp;
    gf_gesture_line_tally damaged;
    gf_gesture_event recent[REMEMBERED_LINES]; /* the first event of each */
    size_t lines;
} printed_reader;

/* ---- Pieces of a line */

/* The text from `mark` on; its data is NULL if there is no such mark. */
static gf_span from_mark(gf_span text, const char *mark)
{
    const char *at = memmem(text.data, text.size, mark, strlen(mark));
    return at ? gf_span_from(text, (size_t)(at - text.data)) : (gf_span){0};
}

/* What follows a whole word and its '=' or ':'; its data is NULL if there is no such key. */
static gf_span after_key(gf_span text, const char *key)
{
    const char *start = text.data;
    while ((text = from_mark(text, key)).data) {
        const bool whole =
            text.data == start || !(gf_is_letter(text.data[-1]) || text.data[-1] == '_');
        text = gf_span_from(text, strlen(key));
        if (whole && (gf_span_starts(text, "=") || gf_span_starts(text, ":")))
            return gf_span_from(text, 1);
    }
    return text;
}

/* Takes the next number off `text`, past any brackets. */
static bool take_number(gf_span *text, double limit, double *number)
{
    gf_span word;
    double value;
    if (!text->data || !gf_span_token(text, ",()}", &word) || !gf_parse_real(word, &value) ||
        fabs(value) > limit)
        return false;
    *number = value;
    return true;
}

static bool number_of(gf_span text, const char *key, double limit, double *number)
{
    text = after_key(text, key);
    return take_number(&text, limit, number);
}

static bool value_is(gf_span text, const char *key, const char *words)
{
    gf_span word;
    text = after_key(text, key);
    return text.data && gf_span_token(&text, ",()", &word) && gf_name_is(word, words);
}

/* ---- Android. Every line lists all the pointers, and an absent id is the pointer's index. */

static bool read_pointer(gf_span text, int index, gf_gesture_event *event)
{
    double id = index;
    number_of(text, gf_format_short("id[%d]", index).text, INT32_MAX, &id);
    event->id = (int64_t)id;
    return number_of(text, gf_format_short("x[%d]", index).text, GF_GESTURE_MAX_COORDINATE,
                     &event->at.x) &&
           number_of(text, gf_format_short("y[%d]", index).text, GF_GESTURE_MAX_COORDINATE,
                     &event->at.y);
}

static line_kind parse_motion_event(gf_span text, printed_line *line)
{
    gf_span action, word;
    gf_gesture_event_type type;
    if (!(text = from_mark(text, "MotionEvent {")).data)
        return OTHER_MESSAGE;
    if (!gf_span_has(text, '}') || !(action = after_key(text, "action")).data ||
        !gf_span_token(&action, ",", &word))
        return DAMAGED;
    if (!gf_gesture_parse_type(word, &type) || type.phase > GF_PHASE_CANCEL)
        return OTHER_MESSAGE;
    number_of(text, "eventTime", INFINITY, &line->time);

    double actor = 0; /* the index of the one pointer that lands or lifts */
    gf_span index = from_mark(word, "(");
    take_number(&index, MOST_POINTERS, &actor);
    gf_gesture_event event = {.phase = type.phase};
    for (int i = 0; i < MOST_POINTERS && read_pointer(text, i, &event); i++)
        if (type.phase == GF_PHASE_MOVE || type.phase == GF_PHASE_CANCEL || i == actor)
            line->events[line->count++] = event;
    return line->count > 0 ? EVENT : DAMAGED;
}

/* ---- Godot. Its events hold no time, so one may be printed with a key, or alone before them. */

static void find_godot_time(gf_span text, gf_span before, double *time)
{
    static const char *const keys[] = {"t",    "time", "time_ms", "t_ms",     "ms",
                                       "msec", "usec", "ticks",   "timestamp"};
    for (size_t i = 0; i < GF_COUNT(keys); i++)
        if (number_of(text, keys[i], INFINITY, time))
            return;
    gf_span last = {0};
    for (gf_span word; gf_span_token(&before, "[],;|", &word);)
        last = gf_span_is(word, ":") || gf_span_is(word, "-") ? last : word;
    last.size -= last.data && gf_span_ends_nocase(last, ":");
    last.size -= last.data && gf_span_ends_nocase(last, "ms") ? strlen("ms") : 0;
    take_number(&(gf_span){last.data, last.data && gf_span_has(last, ')') ? 0 : last.size},
                INFINITY, time);
}

static bool read_position(gf_span printed, gf_vec2 *at)
{
    gf_span position = after_key(printed, "position");
    return position.data && gf_span_has(position, ')') &&
           take_number(&position, GF_GESTURE_MAX_COORDINATE, &at->x) &&
           take_number(&position, GF_GESTURE_MAX_COORDINATE, &at->y);
}

static gf_gesture_phase phase_of_press(gf_span printed)
{
    return value_is(printed, "canceled", "true")  ? GF_PHASE_CANCEL
           : value_is(printed, "pressed", "true") ? GF_PHASE_DOWN
                                                  : GF_PHASE_UP;
}

static line_kind parse_godot(gf_span text, printed_line *line)
{
    const gf_span printed = from_mark(text, "InputEventScreen");
    if (!printed.data || !after_key(printed, "index").data)
        return OTHER_MESSAGE;
    gf_gesture_event *event = &line->events[line->count++];
    double id;
    if (!number_of(printed, "index", INT32_MAX, &id) || !read_position(printed, &event->at))
        return DAMAGED;
    event->id = (int64_t)id;
    event->phase =
        gf_span_starts(printed, "InputEventScreenDrag") ? GF_PHASE_MOVE : phase_of_press(printed);
    find_godot_time(text, (gf_span){text.data, text.size - printed.size}, &line->time);
    return EVENT;
}

/* Godot 4 numbers the buttons, and Godot 3 names them. False for what no finger stands in for. */
static bool read_mouse_action(gf_span printed, gf_gesture_event *event)
{
    if (gf_span_starts(printed, "InputEventMouseMotion")) {
        event->phase = GF_PHASE_MOVE;
        event->button = value_is(printed, "button_mask", "1|3|button_mask_left")  ? GF_BUTTON_LEFT
                        : value_is(printed, "button_mask", "2|button_mask_right") ? GF_BUTTON_RIGHT
                                                                                  : GF_BUTTON_NONE;
        return event->button != GF_BUTTON_NONE;
    }
    event->phase = phase_of_press(printed);
    event->button = value_is(printed, "button_index", "1|button_left")    ? GF_BUTTON_LEFT
                    : value_is(printed, "button_index", "2|button_right") ? GF_BUTTON_RIGHT
                                                                          : GF_BUTTON_NONE;
    event->delta = value_is(printed, "button_index", "4|button_wheel_up") -
                   value_is(printed, "button_index", "5|button_wheel_down");
    if (event->delta != 0 && event->phase == GF_PHASE_DOWN)
        event->phase = GF_PHASE_WHEEL;
    return event->button != GF_BUTTON_NONE || event->phase == GF_PHASE_WHEEL;
}

static line_kind parse_godot_mouse(gf_span text, printed_line *line)
{
    const gf_span printed = from_mark(text, "InputEventMouse");
    gf_gesture_event *event = &line->events[line->count++];
    if (!printed.data || !read_mouse_action(printed, event))
        return OTHER_MESSAGE;
    find_godot_time(text, (gf_span){text.data, text.size - printed.size}, &line->time);
    return read_position(printed, &event->at) ? EVENT : DAMAGED;
}

/* ---- The reader */

static line_kind parse_with(line_parser *parse, gf_span text, printed_line *line)
{
    *line = (printed_line){.time = GF_NULL};
    return parse(text, line);
}

/* How many events `head` holds, up to the number that `steps` takes. */
static size_t sample_events(line_parser *parse, gf_span head, gf_gesture_time_steps *steps)
{
    printed_line line;
    for (gf_span text; gf_span_split(&head, '\n', &text);)
        if (parse_with(parse, text, &line) == EVENT &&
            !gf_gesture_time_steps_add(steps, line.time, line.events[0].phase))
            break;
    return steps->seen;
}

static bool holds_events(gf_span head, const char *mark, line_parser *parse)
{
    return gf_span_contains(head, mark) &&
           sample_events(parse, head, &(gf_gesture_time_steps){0}) > 0;
}

/* Godot repeats a touch as a click, so the mouse is read only where there are no touches. */
static line_parser *godot_parser_for(gf_span head)
{
    if (holds_events(head, "InputEventScreen", parse_godot))
        return parse_godot;
    return holds_events(head, "InputEventMouse", parse_godot_mouse) ? parse_godot_mouse : NULL;
}

const char *gf_gesture_printer_of(gf_span head)
{
    if (godot_parser_for(head))
        return "godot";
    return holds_events(head, "MotionEvent {", parse_motion_event) ? "motionevent" : NULL;
}

static bool read_time(gf_gesture_log *log, gf_span text, double time, int64_t *time_ns,
                      gf_error *error)
{
    printed_reader *reader = log->state;
    gf_gesture_clock unit = reader->unit;
    gf_log_stamp stamp;
    if (isnan(time) && gf_log_stamp_of(text, &stamp)) {
        if (!reader->stamped)
            reader->first_stamp = stamp;
        reader->stamped = true;
        unit = GF_TIME_S;
        time = (stamp.seconds - reader->first_stamp.seconds) +
               (stamp.fraction - reader->first_stamp.fraction);
    }
    if (isnan(time) && (log->frames == 0 || log->untimed))
        return gf_gesture_log_assume_time(log, (double)log->frames, time_ns, error);
    if (isnan(time) ? gf_fail(error, "this event has no time")
                    : gf_gesture_time_to_ns(unit, time, time_ns, error))
        return true;
    gf_error_locate(error, gf_text_line_place(log->text));
    return false;
}

/* Each layer that an event passes through may print it. */
static bool is_repeat(printed_reader *reader, const gf_gesture_event *event)
{
    for (size_t i = 0; i < gf_min_size(reader->lines, REMEMBERED_LINES); i++) {
        const gf_gesture_event *seen = &reader->recent[i];
        if (seen->time_ns == event->time_ns && seen->phase == event->phase && seen->id == event->id)
            return true;
    }
    reader->recent[reader->lines++ % REMEMBERED_LINES] = *event;
    return false;
}

static gf_read read_line(gf_gesture_log *log, gf_error *error)
{
    printed_reader *reader = log->state;
    gf_span text;
    printed_line line;
    const gf_read read = gf_text_line(log->text, &text, error);
    if (read != GF_READ_OK || gf_span_trim(text).size == 0)
        return read;
    const line_kind kind = parse_with(reader->parse, text, &line);
    if (kind == EVENT && !read_time(log, text, line.time, &line.events[0].time_ns, error))
        return GF_READ_FAILED;
    if (kind != EVENT || (reader->parse == parse_motion_event && is_repeat(reader, line.events))) {
        gf_gesture_tally_line(kind == DAMAGED ? &reader->damaged : &log->skipped,
                              gf_text_line_place(log->text).line);
        return GF_READ_OK;
    }
    gf_gesture_log_reach(log, line.events[0].time_ns);
    for (int i = 0; i < line.count; i++) {
        line.events[i].time_ns = log->last_ns;
        gf_gesture_log_push(log, &line.events[i]);
    }
    return GF_READ_OK;
}

static void report_lines(gf_findings *findings, gf_finding_type type, gf_gesture_line_tally lines,
                         const char *what, const char *remedy)
{
    if (lines.count > 0)
        gf_findings_add(
            findings, type,
            GF_EVIDENCE(GF_FIGURE("count", lines.count), GF_FIGURE("first_line", lines.first_line)),
            "Left out %" PRId64 " line%s with %s, the first at line %" PRId64 ".\n%s", lines.count,
            gf_plural(lines.count), what, lines.first_line, remedy);
}

static void report_findings(gf_gesture_log *log)
{
    const printed_reader *reader = log->state;
    report_lines(log->findings, GF_FINDING(SKIPPED_LINES), log->skipped,
                 "another message or a repeated event", "Only touch events are read.");
    report_lines(log->findings, GF_FINDING(DROPPED_ROWS), reader->damaged, "only part of an event",
                 "Print each event whole, with its position, on one line.");
    log->skipped.count += reader->damaged.count;
}

/* Android's times are milliseconds, except where a vendor prints finer ones. */
static gf_gesture_clock choose_time_unit(const gf_gesture_log *log, line_parser *parse,
                                         gf_span head)
{
    gf_gesture_time_steps steps = {0};
    if (log->config.time_unit != GF_TIME_AUTO)
        return log->config.time_unit;
    sample_events(parse, head, &steps);
    if (parse == parse_motion_event && gf_gesture_guess_time_unit(&steps, NULL) <= GF_TIME_MS)
        return GF_TIME_MS;
    return gf_gesture_guess_time_unit(&steps, log->findings);
}

bool gf_gesture_start_printed(gf_gesture_log *log, const char *printer, gf_span head,
                              gf_error *error)
{
    static const gf_gesture_log_reader methods = {read_line, report_findings, free};
    printed_reader *reader = calloc(1, sizeof *reader);
    if (!reader)
        return gf_fail_memory(error);
    reader->parse = parse_motion_event;
    if (strcmp(printer, "godot") == 0)
        reader->parse =
            godot_parser_for(head) == parse_godot_mouse ? parse_godot_mouse : parse_godot;
    reader->unit = choose_time_unit(log, reader->parse, head);
    log->reader = &methods;
    log->state = reader;
    log->format = printer;
    log->surface.reach = GF_PIXELS;
    return true;
}
