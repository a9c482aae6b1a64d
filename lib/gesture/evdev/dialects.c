#include "gesture/evdev/dialects.h"
#include "gesture/units.h"

/* ---- Scanning. Each `take` skips blanks, and moves on only if it succeeds. */

static void skip_blanks(gf_span *text)
{
    while (text->size > 0 && gf_is_space(text->data[0]))
        *text = gf_span_from(*text, 1);
}

static bool take(gf_span *text, const char *literal)
{
    skip_blanks(text);
    const size_t size = strlen(literal);
    if (text->size < size || memcmp(text->data, literal, size) != 0)
        return false;
    *text = gf_span_from(*text, size);
    return true;
}

static bool take_past(gf_span *text, const char *literal)
{
    const char *found = memmem(text->data, text->size, literal, strlen(literal));
    if (found)
        *text = gf_span_from(*text, (size_t)(found - text->data) + strlen(literal));
    return found != NULL;
}

static int digit_of(char c)
{
    const int lower = c | 0x20;
    return gf_is_digit(c) ? c - '0' : lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : 16;
}

/* The number of digits taken; 0 if there are none, or more than any field has. */
static size_t take_digits(gf_span *text, int base, int64_t *value)
{
    skip_blanks(text);
    size_t count = 0;
    for (*value = 0; count < text->size && digit_of(text->data[count]) < base; count++) {
        if (count == 12)
            return 0;
        *value = *value * base + digit_of(text->data[count]);
    }
    *text = gf_span_from(*text, count);
    return count;
}

/* Always decimal: evemu pads with zeros, which must not be read as octal. */
static bool take_int(gf_span *text, int32_t *value)
{
    const bool negative = take(text, "-");
    int64_t digits;
    if (!take_digits(text, 10, &digits) || digits > UINT32_MAX)
        return false;
    *value = (int32_t)(uint32_t)(negative ? -digits : digits);
    return true;
}

/* Unsigned, then wrapped, so that ffffffff is -1. */
static bool take_hex(gf_span *text, size_t width, int32_t *value)
{
    gf_span rest = *text;
    int64_t digits;
    if (take_digits(&rest, 16, &digits) != width || (rest.size > 0 && gf_is_letter(rest.data[0])))
        return false;
    *value = (int32_t)(uint32_t)digits;
    *text = rest;
    return true;
}

/* "12.5"; or with another separator, seconds and a count of microseconds. */
static bool take_time(gf_span *text, const char *separator, gf_gesture_evdev_line *line)
{
    int64_t seconds, fraction;
    if (!take_digits(text, 10, &seconds) || (double)seconds > GF_GESTURE_MAX_SECONDS ||
        !take(text, separator))
        return false;
    size_t places = take_digits(text, 10, &fraction);
    if (places == 0 || places > 9)
        return false;
    for (places = *separator == '.' ? places : 6; places < 9; places++)
        fraction *= 10;
    line->event.time_ns = seconds * GF_SECOND_NS + fraction;
    return line->timed = true;
}

static bool starts_with_any(gf_span text, const char *prefixes)
{
    gf_span rest = gf_span_of(prefixes);
    for (gf_span prefix; gf_span_split(&rest, '|', &prefix);)
        if (text.size >= prefix.size && memcmp(text.data, prefix.data, prefix.size) == 0)
            return true;
    return false;
}

static gf_gesture_evdev_line_kind text_line(gf_gesture_evdev_line_kind kind, gf_span text,
                                            gf_gesture_evdev_line *line)
{
    line->text = gf_span_unquoted(gf_span_trim(text));
    return kind;
}

/* ---- getevent: "[ 12.345678] /dev/input/event2: EV_ABS ABS_MT_POSITION_X 0000016b", in which the
 * time and the path are optional, and the labels may be hexadecimal. */

static const struct {
    const char *label;
    int32_t value;
} labels[] = {
    {"EV_ABS", GF_EV_ABS},
    {"EV_SYN", GF_EV_SYN},
    {"EV_KEY", GF_EV_KEY},
    {"SYN_REPORT", GF_SYN_REPORT},
    {"ABS_MT_POSITION_X", GF_ABS_MT_X},
    {"ABS_MT_POSITION_Y", GF_ABS_MT_Y},
    {"ABS_MT_SLOT", GF_ABS_MT_SLOT},
    {"ABS_MT_TRACKING_ID", GF_ABS_MT_ID},
    {"ABS_MT_PRESSURE", GF_ABS_MT_PRESSURE},
    {"ABS_MT_DISTANCE", GF_ABS_MT_DISTANCE},
    {"ABS_MT_TOUCH_MAJOR", GF_ABS_MT_MAJOR},
    {"SYN_MT_REPORT", GF_SYN_MT_REPORT},
    {"SYN_DROPPED", GF_SYN_DROPPED},
    {"ABS_X", GF_ABS_X},
    {"ABS_Y", GF_ABS_Y},
    {"ABS_PRESSURE", GF_ABS_PRESSURE},
    {"BTN_TOUCH", GF_BTN_TOUCH},
    {"BTN_LEFT", GF_BTN_LEFT},
    {"BTN_MOUSE", GF_BTN_LEFT},
    {"UP", 0},
    {"DOWN", 1},
    {"REPEAT", 2},
};

/* A label that is not listed stands for something that touches do not depend on. */
static bool take_field(gf_span *text, size_t width, gf_gesture_evdev_line *line, int32_t *value)
{
    gf_span word;
    if (take_hex(text, width, value))
        return true;
    if (!gf_span_word(text, &word))
        return false;
    line->labelled = true;
    for (size_t i = 0; i < GF_COUNT(labels); i++) {
        *value = labels[i].value;
        if (gf_span_is(word, labels[i].label))
            return true;
    }
    *value = GF_EVDEV_OTHER;
    return word.data[0] >= 'A' && word.data[0] <= 'Z' && gf_span_has(word, '_');
}

/* "ABS (0003): ABS_MT_POSITION_X : value 0, min 0, max 1079, fuzz 0, flat 0, resolution 0" */
static bool getevent_axis(gf_span text, gf_gesture_evdev_line *line)
{
    int32_t code;
    (void)take(&text, "ABS (0003):");
    line->axis = (gf_gesture_evdev_axis){0};
    if (!take_field(&text, 4, line, &code) || !take_past(&text, "min") ||
        !take_int(&text, &line->axis.min) || !take_past(&text, "max") ||
        !take_int(&text, &line->axis.max))
        return false;
    line->axis_code = code;
    return !take_past(&text, "resolution") || take_int(&text, &line->axis.resolution);
}

static bool getevent_event(gf_span text, gf_gesture_evdev_line *line)
{
    gf_gesture_evdev_event *event = &line->event;
    gf_span old = text; /* before Android 4, "12-345678:" */
    line->timed = line->labelled = false;
    line->text = (gf_span){"", 0};
    if (take(&text, "[") && !(take_time(&text, ".", line) && take(&text, "]")))
        return false;
    if (take_time(&old, "-", line) && take(&old, ":"))
        text = old;
    skip_blanks(&text);
    if (gf_span_starts(text, "/") && (!gf_span_split(&text, ':', &line->text) || !text.data))
        return false;
    skip_blanks(&text);
    return (gf_span_starts(text, "EV_") || gf_span_starts(text, "00")) &&
           take_field(&text, 4, line, &event->type) && take_field(&text, 4, line, &event->code) &&
           take_field(&text, 8, line, &event->value);
}

static gf_gesture_evdev_line_kind parse_getevent(gf_span text, gf_gesture_evdev_line *line)
{
    if (getevent_event(text, line))
        return GF_EVDEV_LINE_EVENT;
    if (getevent_axis(text, line))
        return GF_EVDEV_LINE_AXIS;
    if (take(&text, "add device") && take_past(&text, ":"))
        return text_line(GF_EVDEV_LINE_DEVICE, text, line);
    if (take(&text, "name:"))
        return text_line(GF_EVDEV_LINE_NAME, text, line);
    return starts_with_any(text, "events:|input props:|<none>|INPUT_PROP_|KEY|BTN_|REL|SW|MSC|LED|"
                                 "FF|bus:|vendor|product|version|location:|id:|Physical |Override ")
               ? GF_EVDEV_LINE_HEADER
               : GF_EVDEV_LINE_FOREIGN;
}

/* ---- evemu: "E: 0.000001 0003 0035 0340", after axes such as "A: 35 0 799 0 0 11" */

static gf_gesture_evdev_line_kind parse_evemu(gf_span text, gf_gesture_evdev_line *line)
{
    gf_gesture_evdev_event *event = &line->event;
    int32_t code, fuzz, flat;
    line->text = (gf_span){"", 0};
    if (take(&text, "E:"))
        return take_time(&text, ".", line) && take_hex(&text, 4, &event->type) &&
                       take_hex(&text, 4, &event->code) && take_int(&text, &event->value)
                   ? GF_EVDEV_LINE_EVENT
                   : GF_EVDEV_LINE_FOREIGN;
    if (take(&text, "A:") && take_hex(&text, 2, &code) && take_int(&text, &line->axis.min) &&
        take_int(&text, &line->axis.max)) {
        if (!take_int(&text, &fuzz) || !take_int(&text, &flat) ||
            !take_int(&text, &line->axis.resolution))
            line->axis.resolution = 0;
        line->axis_code = code;
        return GF_EVDEV_LINE_AXIS;
    }
    if (take(&text, "N:"))
        return text_line(GF_EVDEV_LINE_NAME, text, line);
    return starts_with_any(text, "#|I:|P:|B:|L:|S:") ? GF_EVDEV_LINE_HEADER : GF_EVDEV_LINE_FOREIGN;
}

/* ---- evtest: "Event: time 1.5, type 3 (EV_ABS), code 53 (ABS_MT_POSITION_X), value 308" */

static bool evtest_event(gf_span text, gf_gesture_evdev_line *line)
{
    /* Older versions have other words, and call SYN_MT_REPORT a "Config Sync". */
    static const struct {
        const char *words;
        int32_t code;
    } syncs[] = {{"SYN_REPORT", GF_SYN_REPORT},     {"SYN_MT_REPORT", GF_SYN_MT_REPORT},
                 {"SYN_DROPPED", GF_SYN_DROPPED},   {"Report Sync", GF_SYN_REPORT},
                 {"Config Sync", GF_SYN_MT_REPORT}, {"EV_SYN", GF_SYN_REPORT},
                 {"SYN_CONFIG", GF_EVDEV_OTHER}};
    gf_gesture_evdev_event *event = &line->event;
    if (!take_time(&text, ".", line))
        return false;
    (void)take(&text, ",");  /* python-evdev's version has none, and no "Event:" */
    if (take(&text, "type")) /* the values of other types may be hexadecimal, and are not needed */
        return take_int(&text, &event->type) && take_past(&text, "code") &&
               take_int(&text, &event->code) && take_past(&text, "value") &&
               (event->type > GF_EV_ABS || take_int(&text, &event->value));
    for (size_t i = 0; i < GF_COUNT(syncs); i++) {
        *event = (gf_gesture_evdev_event){event->time_ns, GF_EV_SYN, syncs[i].code, 0};
        if (take_past(&text, syncs[i].words))
            return true;
    }
    return false;
}

static gf_gesture_evdev_line_kind parse_evtest(gf_span text, gf_gesture_evdev_line *line)
{
    int32_t code;
    line->text = (gf_span){"", 0};
    if (take_past(&text, "Event: time") || take(&text, "time "))
        return evtest_event(text, line) ? GF_EVDEV_LINE_EVENT : GF_EVDEV_LINE_FOREIGN;
    if (take(&text, "Input device name:"))
        return text_line(GF_EVDEV_LINE_NAME, text, line);
    if (take(&text, "Event code") && take_int(&text, &code)) {
        line->axis = (gf_gesture_evdev_axis){0};
        line->axis_code = code;
        return GF_EVDEV_LINE_HEADER;
    }
    if ((take(&text, "Min") && take_int(&text, &line->axis.min)) ||
        (take(&text, "Max") && take_int(&text, &line->axis.max)) ||
        (take(&text, "Resolution") && take_int(&text, &line->axis.resolution)))
        return GF_EVDEV_LINE_AXIS;
    return starts_with_any(text,
                           "Input d|Supported events|Event type|Value|Fuzz|Flat|Propert|Testing")
               ? GF_EVDEV_LINE_HEADER
               : GF_EVDEV_LINE_FOREIGN;
}

/* ---- libinput record: "- [0, 7514, 3, 53, 929]", after axes such as "53: [0, 799, 0, 0, 11]" */

static bool take_row(gf_span *text, int32_t *values, int count)
{
    for (int i = 0; i < count; i++)
        if (!take_int(text, &values[i]) || !take(text, i + 1 < count ? "," : "]"))
            return false;
    return true;
}

static gf_gesture_evdev_line_kind parse_libinput(gf_span text, gf_gesture_evdev_line *line)
{
    int32_t code, row[5];
    gf_span rest = text;
    line->text = (gf_span){"", 0};
    if (take(&rest, "-") && take(&rest, "[")) {
        if (!take_time(&rest, ",", line) || !take(&rest, ",") || !take_row(&rest, row, 3))
            return GF_EVDEV_LINE_FOREIGN;
        line->event = (gf_gesture_evdev_event){line->event.time_ns, row[0], row[1], row[2]};
        return GF_EVDEV_LINE_EVENT;
    }
    if (take(&rest, "node:"))
        return text_line(GF_EVDEV_LINE_DEVICE, rest, line);
    if (take(&rest, "name:"))
        return text_line(GF_EVDEV_LINE_NAME, rest, line);
    if (take(&rest, "absinfo:") || take(&rest, "codes:"))
        line->in_axes = gf_span_starts(text, "absinfo");
    /* A list of event codes may have five numbers too. */
    if (line->in_axes && take_int(&rest, &code) && take(&rest, ":") && take(&rest, "[") &&
        take_row(&rest, row, 5)) {
        line->axis = (gf_gesture_evdev_axis){row[0], row[1], row[4]};
        line->axis_code = code;
        return GF_EVDEV_LINE_AXIS;
    }
    return gf_span_has(text, ':') || starts_with_any(text, "#|-|0x|]") ? GF_EVDEV_LINE_HEADER
                                                                       : GF_EVDEV_LINE_FOREIGN;
}

static const gf_gesture_dialect dialects[] = {{"getevent", parse_getevent},
                                              {"evemu", parse_evemu},
                                              {"evtest", parse_evtest},
                                              {"libinput", parse_libinput}};

gf_span gf_gesture_bare_line(gf_span text)
{
    while (take(&text, ">")) {
    }
    return gf_span_trim(text);
}

const gf_gesture_dialect *gf_gesture_dialect_named(gf_span name)
{
    for (size_t i = 0; i < GF_COUNT(dialects); i++)
        if (gf_span_starts(name, dialects[i].name)) /* so getevent-lt and evemu-record too */
            return &dialects[i];
    return NULL;
}

const gf_gesture_dialect *gf_gesture_detect_dialect(gf_span head, bool json)
{
    gf_gesture_evdev_line lines[GF_COUNT(dialects)] = {0};
    const gf_gesture_dialect *described = NULL;
    for (gf_span text; gf_span_split(&head, '\n', &text);) {
        text = gf_gesture_bare_line(text);
        for (size_t i = 0; text.size > 0 && i < GF_COUNT(dialects); i++) {
            const gf_gesture_evdev_line_kind kind = dialects[i].parse(text, &lines[i]);
            if (kind == GF_EVDEV_LINE_EVENT)
                return &dialects[i];
            if (!described && (kind == GF_EVDEV_LINE_AXIS || kind == GF_EVDEV_LINE_DEVICE))
                described = &dialects[i];
        }
        if (json && text.size > 0)
            break;
    }
    return described;
}
