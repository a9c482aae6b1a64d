/* Touch events as rows, which convert and generate write. */
#include "gesture/units.h"
#include "tool.h"

typedef struct {
    double t;
    gf_gesture_phase phase;
    int64_t id;
    const char *button;
    double x, y, delta;
    const char *label;
    double units_per_dp, units_per_dp_y;
} event_row;

const gf_field event_columns[] = {
    {GF_FIELD(event_row, t), .unit = "s"},
    {GF_FIELD(event_row, phase), .choices = gf_gesture_phase_names},
    {GF_FIELD(event_row, id), .flags = GF_SPARSE, .help = "of the finger"},
    {GF_FIELD(event_row, button), .flags = GF_SPARSE, .help = "of a mouse"},
    {GF_FIELD(event_row, x), .help = "in the log's units"},
    {GF_FIELD(event_row, y), .help = "downwards"},
    {GF_FIELD(event_row, delta), .flags = GF_SPARSE, .help = "of a wheel; positive zooms in"},
    {GF_FIELD(event_row, label), .flags = GF_SPARSE, .help = "what the player meant"},
    {GF_FIELD(event_row, units_per_dp), .flags = GF_SPARSE,
     .help = "in the first row, unless it is 1"},
    {GF_FIELD(event_row, units_per_dp_y), .flags = GF_SPARSE,
     .help = "if y has a scale of its own"},
    {0},
};

bool report_event(gf_report *report, const gf_gesture_event *event, gf_vec2 units_per_dp)
{
    char label[400]; /* enough for every name */
    int size = 0;
    for (int kind = 0; event->labels >> kind; kind++)
        if (event->labels >> kind & 1)
            size += snprintf(label + size, sizeof label - (size_t)size, "%s%s", size ? "+" : "",
                             gf_gesture_kind_names[kind]);

    for (int way = 0; size > 0 && event->label_directions >> way; way++)
        if (event->label_directions >> way & 1)
            size += snprintf(label + size, sizeof label - (size_t)size, "%s:%s",
                             memchr(label, ':', (size_t)size) ? "+none" : "",
                             gf_gesture_direction_names[way]);

    const bool wheel = event->phase == GF_PHASE_WHEEL, mouse = event->button != GF_BUTTON_NONE;
    return gf_report_row(
        report, &(event_row){
                    .t = gf_gesture_seconds(event->time_ns),
                    .phase = event->phase,
                    .id = wheel || mouse ? GF_NULL_INT64 : event->id,
                    .button = mouse ? gf_gesture_button_names[event->button] : NULL,
                    .x = event->at.x,
                    .y = event->at.y,
                    .delta = wheel ? event->delta : GF_NULL,
                    .label = size ? label : NULL,
                    .units_per_dp = units_per_dp.x,
                    .units_per_dp_y = units_per_dp.y != units_per_dp.x ? units_per_dp.y : GF_NULL,
                });
}
