/* Logs of kernel events: sorts their lines by device, and learns what it can of each device. */
#include "core/common_findings.h"
#include "core/text/number.h"
#include "gesture/findings.h"
#include "gesture/read/dialects.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_DEVICES = 256, NAME_SIZE = 96 };

typedef struct {
    char path[NAME_SIZE], name[NAME_SIZE];
    gf_evdev_axis pointer_axes[2], touch_axes[2];
    gf_evdev *decoder; /* made by its first event */
    bool heard;        /* one of its frames has been committed */
} device;

/* The devices of a log, or of a file that only describes them. */
typedef struct {
    GF_ARRAY(device) devices;
    size_t current;
    gf_vec2 screen;
    double dpi;
} catalogue;

typedef struct {
    const gf_dialect *dialect;
    gf_evdev_line line;
    catalogue own, described;
    int heard_count;
    char first_heard[2 * NAME_SIZE], last_heard[2 * NAME_SIZE];
    bool timed, labelled;
    int64_t skipped, first_skipped_line;
} reader;

static void copy_name(char name[NAME_SIZE], gf_span text)
{
    snprintf(name, NAME_SIZE, "%.*s", (int)gf_min_size(text.size, NAME_SIZE - 1), text.data);
}

static device *device_at(catalogue *known, gf_span path, gf_error *error)
{
    path.size = gf_min_size(path.size, NAME_SIZE - 1);
    for (size_t i = 0; i < known->devices.count; i++)
        if (gf_span_is(path, known->devices.items[i].path))
            return &known->devices.items[i];
    device added = {0};
    copy_name(added.path, path);
    if (known->devices.count == MOST_DEVICES)
        (void)gf_fail(error, "too many devices; the limit is %d", MOST_DEVICES);
    else if (!GF_PUSH(&known->devices, added))
        (void)gf_fail_memory(error);
    else
        return &known->devices.items[known->devices.count - 1];
    return NULL;
}

static device *current_device(catalogue *known, gf_error *error)
{
    return known->devices.count > 0 ? &known->devices.items[known->current]
                                    : device_at(known, gf_span_of(""), error);
}

/* "Physical size: 1080x1920" and "Physical density: 420", from adb shell wm. An override follows
 * what it replaces. */
static void learn_display(catalogue *known, gf_span text)
{
    gf_span key, width;
    gf_vec2 size;
    double dpi;
    if (!gf_span_split(&text, ':', &key) || !text.data)
        return;
    if (gf_name_is(key, "physical_density|override_density") && gf_parse_real(text, &dpi))
        known->dpi = dpi;
    else if (gf_name_is(key, "physical_size|override_size") && gf_span_split(&text, 'x', &width) &&
             text.data && gf_parse_real(width, &size.x) && gf_parse_real(text, &size.y))
        known->screen = size;
}

static bool learn(catalogue *known, gf_evdev_line_kind kind, gf_span text,
                  const gf_evdev_line *line, gf_error *error)
{
    if (kind == GF_LINE_HEADER || kind == GF_LINE_FOREIGN) {
        learn_display(known, text);
        return true;
    }
    device *about =
        kind == GF_LINE_DEVICE ? device_at(known, line->text, error) : current_device(known, error);
    if (!about)
        return false;
    known->current = (size_t)(about - known->devices.items);
    if (kind == GF_LINE_NAME)
        copy_name(about->name, line->text);
    else if (kind == GF_LINE_AXIS && (line->axis_code == GF_ABS_X || line->axis_code == GF_ABS_Y))
        about->pointer_axes[line->axis_code - GF_ABS_X] = line->axis;
    else if (kind == GF_LINE_AXIS &&
             (line->axis_code == GF_ABS_MT_X || line->axis_code == GF_ABS_MT_Y))
        about->touch_axes[line->axis_code - GF_ABS_MT_X] = line->axis;
    return true;
}

/* ---- The scale */

static bool spans(const gf_evdev_axis axes[2])
{
    return axes[0].max > axes[0].min && axes[1].max > axes[1].min;
}

/* Events that name no device belong to the first that could have sent them. */
static const gf_evdev_axis *axes_of(const catalogue *known, const char *path, bool multi_touch)
{
    for (size_t i = 0; i < known->devices.count; i++) {
        const device *other = &known->devices.items[i];
        const gf_evdev_axis *axes = multi_touch ? other->touch_axes : other->pointer_axes;
        if (spans(axes) && (!*path || !*other->path || strcmp(path, other->path) == 0))
            return axes;
    }
    return NULL;
}

static void describe_surface(gf_gesture_log *log, const device *source)
{
    const reader *in = log->state;
    const bool multi_touch = source->decoder->protocol != GF_PROTOCOL_SINGLE;
    const gf_evdev_axis *axes = axes_of(&in->described, source->path, multi_touch);
    if (!axes)
        axes = axes_of(&in->own, source->path, multi_touch);
    if (!axes)
        axes = axes_of(&in->own, source->path, !multi_touch);
    if (!axes)
        axes = axes_of(&in->described, "", multi_touch); /* the paths change at a reboot */
    if (axes) {
        log->surface.extent =
            (gf_vec2){(double)axes[0].max - axes[0].min + 1, (double)axes[1].max - axes[1].min + 1};
        log->surface.units_per_mm = (gf_vec2){axes[0].resolution, axes[1].resolution};
    }
    log->surface.screen = in->described.screen.x > 0 ? in->described.screen : in->own.screen;
    log->surface.dpi = in->described.dpi > 0 ? in->described.dpi : in->own.dpi;
}

static bool read_description(gf_text *text, catalogue *known, gf_error *error)
{
    gf_span head, next;
    if (!gf_text_peek(text, GF_MAX_RECORD_BYTES, &head, error))
        return false;
    const gf_dialect *dialect = gf_gesture_detect_dialect(head, false);
    gf_evdev_line line = {0};
    gf_read read = GF_READ_END;
    while (dialect && (read = gf_text_line(text, &next, error)) == GF_READ_OK) {
        next = gf_gesture_bare_line(next);
        if (next.size > 0 && !learn(known, dialect->parse(next, &line), next, &line, error))
            return false;
    }
    return read == GF_READ_END && (axes_of(known, "", true) || axes_of(known, "", false) ||
                                   gf_fail(error,
                                           "%s: gives no ranges for x and y; --axes takes the "
                                           "output of 'getevent -lp' or evemu-describe",
                                           gf_text_place(text).name));
}

/* ---- Events */

static bool is_chosen(const device *source, const char *choice)
{
    const char *node = strrchr(source->path, '/');
    return !choice || strcmp(choice, source->path) == 0 ||
           (node && strcmp(choice, node + 1) == 0) || strcasecmp(choice, source->name) == 0;
}

static void first_hear(gf_gesture_log *log, device *source)
{
    reader *in = log->state;
    source->heard = true;
    source->decoder->first_id = (int64_t)in->heard_count * GF_EVDEV_SLOTS;
    snprintf(in->heard_count == 0 ? in->first_heard : in->last_heard, sizeof in->first_heard, "%s",
             *source->name ? source->name : source->path);
    if (in->heard_count++ > 0)
        return;
    log->device = *in->first_heard ? in->first_heard : NULL;
    describe_surface(log, source);
}

static const char *format_of(const reader *in)
{
    static const char *const getevent[2][2] = {{"getevent-plain", "getevent-t"},
                                               {"getevent-l", "getevent-lt"}};
    return strcmp(in->dialect->name, "getevent") == 0 ? getevent[in->labelled][in->timed]
                                                      : in->dialect->name;
}

static bool commit(gf_gesture_log *log, device *source, gf_error *error)
{
    static const char *const protocols[] = {"single-touch", "B", "A"};
    const reader *in = log->state;
    int64_t time_ns = in->line.event.time_ns;
    if (!in->timed && !gf_gesture_log_assume_time(log, (double)log->frames, &time_ns, error))
        return false;
    if (!source->heard)
        first_hear(log, source);
    if (source->decoder->first_id == 0)
        log->protocol = protocols[source->decoder->protocol];
    gf_gesture_evdev_commit(source->decoder, time_ns, log);
    return true;
}

static bool take_event(gf_gesture_log *log, gf_error *error)
{
    reader *in = log->state;
    gf_evdev_line *line = &in->line;
    /* getevent leaves the path out when it is given one device, whatever its header has listed. */
    const bool listed_last = line->text.size == 0 && (strcmp(in->dialect->name, "getevent") != 0 ||
                                                      in->own.devices.count == 1);
    device *source =
        listed_last ? current_device(&in->own, error) : device_at(&in->own, line->text, error);
    if (!source || !is_chosen(source, log->config.device))
        return source != NULL;
    if (!source->decoder) {
        if (!(source->decoder = malloc(sizeof *source->decoder)))
            return gf_fail_memory(error);
        gf_gesture_evdev_init(source->decoder);
    }
    if (!in->timed)
        line->event.time_ns = log->last_ns;
    return !gf_gesture_evdev_take(source->decoder, &line->event, &log->faults) ||
           !source->decoder->touched || commit(log, source, error);
}

static gf_read read_line(gf_gesture_log *log, gf_error *error)
{
    reader *in = log->state;
    gf_span text;
    const gf_read read = gf_text_line(log->text, &text, error);
    if (read != GF_READ_OK || (text = gf_gesture_bare_line(text)).size == 0)
        return read;

    gf_evdev_line_kind kind = in->dialect->parse(text, &in->line);
    if (kind == GF_LINE_EVENT) {
        /* A line that has lost its time is the tail of one that was cut. */
        if (in->timed && !in->line.timed)
            kind = GF_LINE_FOREIGN;
        else if (log->frames == 0)
            in->timed = in->line.timed;
        in->labelled |= in->line.labelled;
    }
    if (kind == GF_LINE_FOREIGN && in->skipped++ == 0)
        in->first_skipped_line = gf_text_line_place(log->text).line;
    const bool ok = kind == GF_LINE_EVENT ? take_event(log, error)
                                          : learn(&in->own, kind, text, &in->line, error);
    return ok ? GF_READ_OK : GF_READ_FAILED;
}

static void conclude(gf_gesture_log *log)
{
    const reader *in = log->state;
    log->format = format_of(in);
    for (size_t i = 0; i < in->own.devices.count; i++)
        if (in->own.devices.items[i].heard && in->own.devices.items[i].decoder->in_frame)
            gf_gesture_count(&log->faults, GF_FAULT_UNFINISHED_FRAME, log->last_ns);
    if (in->heard_count > 1)
        gf_findings_add(
            log->findings, GF_GESTURE_FINDING(SEVERAL_DEVICES),
            GF_EVIDENCE(GF_FIGURE("devices", in->heard_count)),
            "%d devices report touches, among them '%s' and '%s'. They were read as one "
            "screen, at the first one's scale.\nChoose one with --device.",
            in->heard_count, in->first_heard, in->last_heard);
    if (in->skipped > 0)
        gf_findings_add(log->findings, GF_FINDING(SKIPPED_LINES),
                        GF_EVIDENCE(GF_FIGURE("count", in->skipped),
                                    GF_FIGURE("first_line", in->first_skipped_line)),
                        "Skipped %" PRId64 " %s not %s's, the first at line %" PRId64
                        ".\nPrompts and notes do no harm; a damaged event may.",
                        in->skipped, in->skipped == 1 ? "line that is" : "lines that are",
                        in->dialect->name, in->first_skipped_line);
}

static void close_reader(void *state)
{
    reader *in = state;
    for (size_t i = 0; i < in->own.devices.count; i++)
        free(in->own.devices.items[i].decoder);
    free(in->own.devices.items);
    free(in->described.devices.items);
    free(in);
}

bool gf_gesture_start_evdev(gf_gesture_log *log, const gf_dialect *dialect, gf_error *error)
{
    static const gf_log_reader methods = {read_line, conclude, close_reader};
    reader *in = calloc(1, sizeof *in);
    if (!in)
        return gf_fail_memory(error);
    in->dialect = dialect;
    log->reader = &methods;
    log->state = in;
    log->evdev = true;
    if (!log->config.axes)
        return true;
    gf_text *text = gf_text_open(&(gf_source){.name = log->config.axes}, error);
    const bool ok = text && read_description(text, &in->described, error);
    gf_text_close(text);
    return ok;
}
