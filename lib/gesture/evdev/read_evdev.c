/* Logs of kernel events: sorts their lines by device, and learns what it can of each device. */
#include "core/common_findings.h"
#include "core/text/number.h"
#include "gesture/evdev/dialects.h"
#include "gesture/findings.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_DEVICES = 256, NAME_SIZE = 96 };

typedef enum { POINTER_AXES, TOUCH_AXES } axis_pair; /* ABS_X and Y, or ABS_MT_POSITION_X and Y */

typedef struct {
    char path[NAME_SIZE], name[NAME_SIZE];
    gf_gesture_evdev_axis pointer_axes[2], touch_axes[2];
    gf_gesture_evdev *decoder; /* made by its first event */
    bool active;               /* one of its frames has been committed */
} device;

/* The devices of a log, or of a file that only describes them. */
typedef struct {
    GF_ARRAY(device) devices;
    size_t current;
    gf_vec2 screen;
    double dpi;
} catalogue;

typedef struct {
    const gf_gesture_dialect *dialect;
    gf_gesture_evdev_line line;
    catalogue own, described;
    int active_count;
    char first_active[2 * NAME_SIZE], last_active[2 * NAME_SIZE];
    bool timed, labelled;
} evdev_reader;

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
    if (known->devices.count == MAX_DEVICES)
        (void)gf_fail(error, "too many devices; the limit is %d", MAX_DEVICES);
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
static void read_display_line(catalogue *known, gf_span text)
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

static bool read_header_line(catalogue *known, gf_gesture_evdev_line_kind kind, gf_span text,
                             const gf_gesture_evdev_line *line, gf_error *error)
{
    if (kind == GF_EVDEV_LINE_HEADER || kind == GF_EVDEV_LINE_FOREIGN) {
        read_display_line(known, text);
        return true;
    }
    device *about = kind == GF_EVDEV_LINE_DEVICE ? device_at(known, line->text, error)
                                                 : current_device(known, error);
    if (!about)
        return false;
    known->current = (size_t)(about - known->devices.items);
    if (kind == GF_EVDEV_LINE_NAME)
        copy_name(about->name, line->text);
    else if (kind == GF_EVDEV_LINE_AXIS &&
             (line->axis_code == GF_ABS_X || line->axis_code == GF_ABS_Y))
        about->pointer_axes[line->axis_code - GF_ABS_X] = line->axis;
    else if (kind == GF_EVDEV_LINE_AXIS &&
             (line->axis_code == GF_ABS_MT_X || line->axis_code == GF_ABS_MT_Y))
        about->touch_axes[line->axis_code - GF_ABS_MT_X] = line->axis;
    return true;
}

/* ---- The scale */

static bool has_range(const gf_gesture_evdev_axis axes[2])
{
    return axes[0].max > axes[0].min && axes[1].max > axes[1].min;
}

/* Events that name no device belong to the first that could have sent them. */
static const gf_gesture_evdev_axis *axes_of(const catalogue *known, const char *path,
                                            axis_pair pair)
{
    for (size_t i = 0; i < known->devices.count; i++) {
        const device *other = &known->devices.items[i];
        const gf_gesture_evdev_axis *axes =
            pair == TOUCH_AXES ? other->touch_axes : other->pointer_axes;
        if (has_range(axes) && (!*path || !*other->path || strcmp(path, other->path) == 0))
            return axes;
    }
    return NULL;
}

static void describe_surface(gf_gesture_log *log, const device *source)
{
    const evdev_reader *reader = log->state;
    const axis_pair pair =
        source->decoder->protocol == GF_PROTOCOL_SINGLE ? POINTER_AXES : TOUCH_AXES;
    const gf_gesture_evdev_axis *axes = axes_of(&reader->described, source->path, pair);
    if (!axes)
        axes = axes_of(&reader->own, source->path, pair);
    if (!axes)
        axes = axes_of(&reader->own, source->path, pair == TOUCH_AXES ? POINTER_AXES : TOUCH_AXES);
    if (!axes)
        axes = axes_of(&reader->described, "", pair); /* the paths change at a reboot */
    if (axes) {
        log->surface.extent =
            (gf_vec2){(double)axes[0].max - axes[0].min + 1, (double)axes[1].max - axes[1].min + 1};
        log->surface.units_per_mm = (gf_vec2){axes[0].resolution, axes[1].resolution};
    }
    log->surface.screen =
        reader->described.screen.x > 0 ? reader->described.screen : reader->own.screen;
    log->surface.dpi = reader->described.dpi > 0 ? reader->described.dpi : reader->own.dpi;
}

static bool read_description(gf_text *text, catalogue *known, gf_error *error)
{
    gf_span head, next;
    if (!gf_text_peek(text, GF_MAX_RECORD_BYTES, &head, error))
        return false;
    const gf_gesture_dialect *dialect = gf_gesture_detect_dialect(head, false);
    gf_gesture_evdev_line line = {0};
    gf_read read = GF_READ_END;
    while (dialect && (read = gf_text_line(text, &next, error)) == GF_READ_OK) {
        next = gf_gesture_bare_line(next);
        if (next.size > 0 &&
            !read_header_line(known, dialect->parse(next, &line), next, &line, error))
            return false;
    }
    return read == GF_READ_END &&
           (axes_of(known, "", TOUCH_AXES) || axes_of(known, "", POINTER_AXES) ||
            gf_fail(error,
                    "%s: gives no ranges for x and y; `axes` takes the "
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

static void register_device(gf_gesture_log *log, device *source)
{
    evdev_reader *reader = log->state;
    source->active = true;
    source->decoder->first_id = (int64_t)reader->active_count * GF_EVDEV_SLOTS;
    snprintf(reader->active_count == 0 ? reader->first_active : reader->last_active,
             sizeof reader->first_active, "%s", *source->name ? source->name : source->path);
    if (reader->active_count++ > 0)
        return;
    log->device = *reader->first_active ? reader->first_active : NULL;
    describe_surface(log, source);
}

static const char *format_of(const evdev_reader *reader)
{
    static const char *const getevent[2][2] = {{"getevent-plain", "getevent-t"},
                                               {"getevent-l", "getevent-lt"}};
    return strcmp(reader->dialect->name, "getevent") == 0
               ? getevent[reader->labelled][reader->timed]
               : reader->dialect->name;
}

static bool commit(gf_gesture_log *log, device *source, gf_error *error)
{
    static const char *const protocols[] = {"single-touch", "B", "A"};
    const evdev_reader *reader = log->state;
    int64_t time_ns = reader->line.event.time_ns;
    if (!reader->timed && !gf_gesture_log_assume_time(log, (double)log->frames, &time_ns, error))
        return false;
    if (!source->active)
        register_device(log, source);
    if (source->decoder->first_id == 0)
        log->protocol = protocols[source->decoder->protocol];
    gf_gesture_evdev_commit(source->decoder, time_ns, log);
    return true;
}

static bool take_event(gf_gesture_log *log, gf_error *error)
{
    evdev_reader *reader = log->state;
    gf_gesture_evdev_line *line = &reader->line;
    /* getevent leaves the path out when it is given one device, whatever its header has listed. */
    const bool listed_last =
        line->text.size == 0 &&
        (strcmp(reader->dialect->name, "getevent") != 0 || reader->own.devices.count == 1);
    device *source = listed_last ? current_device(&reader->own, error)
                                 : device_at(&reader->own, line->text, error);
    if (!source || !is_chosen(source, log->config.device))
        return source != NULL;
    if (!source->decoder) {
        if (!(source->decoder = malloc(sizeof *source->decoder)))
            return gf_fail_memory(error);
        gf_gesture_evdev_init(source->decoder);
    }
    if (!reader->timed)
        line->event.time_ns = log->last_ns;
    return !gf_gesture_evdev_take(source->decoder, &line->event, &log->faults) ||
           !source->decoder->touched || commit(log, source, error);
}

static gf_read read_line(gf_gesture_log *log, gf_error *error)
{
    evdev_reader *reader = log->state;
    gf_span text;
    const gf_read read = gf_text_line(log->text, &text, error);
    if (read != GF_READ_OK || (text = gf_gesture_bare_line(text)).size == 0)
        return read;

    gf_gesture_evdev_line_kind kind = reader->dialect->parse(text, &reader->line);
    if (kind == GF_EVDEV_LINE_EVENT) {
        /* A line that has lost its time is the tail of one that was cut. */
        if (reader->timed && !reader->line.timed)
            kind = GF_EVDEV_LINE_FOREIGN;
        else if (log->frames == 0)
            reader->timed = reader->line.timed;
        reader->labelled |= reader->line.labelled;
    }
    if (kind == GF_EVDEV_LINE_FOREIGN)
        gf_gesture_tally_line(&log->skipped, gf_text_line_place(log->text).line);
    const bool ok = kind == GF_EVDEV_LINE_EVENT
                        ? take_event(log, error)
                        : read_header_line(&reader->own, kind, text, &reader->line, error);
    return ok ? GF_READ_OK : GF_READ_FAILED;
}

static void report_findings(gf_gesture_log *log)
{
    const evdev_reader *reader = log->state;
    log->format = format_of(reader);
    for (size_t i = 0; i < reader->own.devices.count; i++)
        if (reader->own.devices.items[i].active && reader->own.devices.items[i].decoder->in_frame)
            gf_gesture_faults_add(&log->faults, GF_FAULT_UNFINISHED_FRAME, log->last_ns);
    if (reader->active_count > 1)
        gf_findings_add(
            log->findings, GF_GESTURE_FINDING(SEVERAL_DEVICES),
            GF_EVIDENCE(GF_FIGURE("devices", reader->active_count)),
            "%d devices report touches, among them '%s' and '%s'. They were read as one "
            "screen, at the first one's scale.\nChoose one with `device`.",
            reader->active_count, reader->first_active, reader->last_active);
    if (log->skipped.count > 0)
        gf_findings_add(log->findings, GF_FINDING(SKIPPED_LINES),
                        GF_EVIDENCE(GF_FIGURE("count", log->skipped.count),
                                    GF_FIGURE("first_line", log->skipped.first_line)),
                        "Skipped %" PRId64 " %s not %s's, the first at line %" PRId64
                        ".\nPrompts and notes do no harm; a damaged event may.",
                        log->skipped.count,
                        log->skipped.count == 1 ? "line that is" : "lines that are",
                        reader->dialect->name, log->skipped.first_line);
}

static void close_reader(void *state)
{
    evdev_reader *reader = state;
    for (size_t i = 0; i < reader->own.devices.count; i++)
        free(reader->own.devices.items[i].decoder);
    free(reader->own.devices.items);
    free(reader->described.devices.items);
    free(reader);
}

bool gf_gesture_start_evdev(gf_gesture_log *log, const gf_gesture_dialect *dialect, gf_error *error)
{
    static const gf_gesture_log_reader methods = {read_line, report_findings, close_reader};
    evdev_reader *reader = calloc(1, sizeof *reader);
    if (!reader)
        return gf_fail_memory(error);
    reader->dialect = dialect;
    log->reader = &methods;
    log->state = reader;
    log->evdev = true;
    log->surface.reach = GF_NEVER_DP;
    if (!log->config.axes)
        return true;
    const gf_source axes = gf_source_beside(&log->source, log->config.axes);
    gf_text *text = gf_text_open(&axes, error);
    const bool ok = text && read_description(text, &reader->described, error);
    gf_source_describe(&axes, "device description", GF_NULL_INT64);
    gf_text_close(text);
    return ok;
}
