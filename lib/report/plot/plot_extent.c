/* How much of each axis a panel shows. gnuplot is never left to guess, since it fails on an empty
 * or flat range. */
#include "report/plot/plot_model.h"

#define MARGIN 0.04
#define LARGEST_DRAWN 1e100

bool gf_panel_accepts(const gf_panel *panel, gf_axis axis, double value)
{
    return fabs(value) < LARGEST_DRAWN &&
           (value > 1 / LARGEST_DRAWN || !gf_panel_is_log(panel, axis));
}

typedef struct {
    const gf_panel *panel;
    gf_axis axis;
    gf_extent seen;
} axis_scan;

static void see(axis_scan *scan, double value)
{
    if (gf_panel_accepts(scan->panel, scan->axis, value))
        scan->seen = (gf_extent){fmin(scan->seen.low, value), fmax(scan->seen.high, value)};
}

static void see_point(axis_scan *scan, gf_vec2 point)
{
    see(scan, scan->axis == GF_X_AXIS ? point.x : point.y);
}

static void see_series(axis_scan *scan, const gf_series *series)
{
    for (size_t i = 0; i < series->buckets.count; i++)
        for (const gf_plot_point *point = series->buckets.items[i].extremes;
             point < series->buckets.items[i].extremes + 4; point++)
            see_point(scan, (gf_vec2){point->x, point->y});
    const size_t shown = (size_t)(gf_plot_last_frame(series->plot) + 1) * series->pose_size;
    for (size_t i = 0; i < gf_min_size(series->poses.count, shown); i++)
        see_point(scan, series->poses.items[i]);
    if (series->style == GF_BARS && scan->axis == GF_Y_AXIS)
        see(scan, 0);
}

static void see_drawing(axis_scan *scan)
{
    const gf_panel *panel = scan->panel;
    for (const gf_series *series = panel->series; series; series = series->next)
        see_series(scan, series);
    for (size_t i = 0; i < panel->cells.count; i++) {
        see_point(scan, panel->cells.items[i].low);
        see_point(scan, panel->cells.items[i].high);
    }
    for (size_t i = 0; i < panel->annotations.count; i++) {
        const gf_annotation *note = &panel->annotations.items[i];
        if (note->kind == GF_MARK)
            see_point(scan, note->from);
        else if ((note->kind == GF_RULE || note->kind == GF_TICK) && note->axis == scan->axis)
            see(scan, note->from.x);
    }
}

static void see_colours(axis_scan *scan)
{
    const gf_panel *panel = scan->panel;
    for (int i = 0; panel->heat.values && i < panel->heat.columns * panel->heat.rows; i++)
        see(scan, panel->heat.values[i]);
    for (size_t i = 0; i < panel->cells.count; i++)
        see(scan, panel->cells.items[i].value);
}

static gf_extent heat_extent(const gf_panel *panel, gf_axis axis)
{
    const bool across = axis == GF_X_AXIS;
    const double first = across ? panel->heat.first.x : panel->heat.first.y;
    const double last = across ? panel->heat.last.x : panel->heat.last.y;
    const double half =
        fabs(last - first) / ((across ? panel->heat.columns : panel->heat.rows) - 1) / 2;
    return (gf_extent){fmin(first, last) - half, fmax(first, last) + half};
}

static gf_extent widened(gf_extent extent, double fraction, bool logarithmic)
{
    if (logarithmic) {
        const double factor = pow(extent.high / extent.low, fraction);
        return (gf_extent){extent.low / factor, extent.high * factor};
    }
    const double margin = (extent.high - extent.low) * fraction;
    return (gf_extent){extent.low - margin, extent.high + margin};
}

/* Whether a labelled rule is the highest thing drawn; its label then needs room above it. */
static bool is_topped_by_label(const gf_panel *panel, double top)
{
    for (size_t i = 0; i < panel->annotations.count; i++) {
        const gf_annotation *note = &panel->annotations.items[i];
        if (note->kind == GF_RULE && note->axis == GF_Y_AXIS && note->label && note->from.x == top)
            return true;
    }
    return false;
}

gf_extent gf_panel_extent(const gf_panel *panel, gf_axis axis)
{
    const bool logarithmic = gf_panel_is_log(panel, axis);
    axis_scan scan = {panel, axis, {GF_NULL, GF_NULL}};
    if (axis == GF_COLOUR_AXIS) {
        see_colours(&scan);
    } else if (panel->heat.values) {
        scan.seen = heat_extent(panel, axis);
    } else {
        see_drawing(&scan);
        const gf_extent drawn = scan.seen;
        scan.seen = widened(drawn, axis == GF_Y_AXIS ? 2 * MARGIN : MARGIN, logarithmic);
        if (axis == GF_Y_AXIS && is_topped_by_label(panel, drawn.high))
            scan.seen.high = widened(drawn, 4 * MARGIN, logarithmic).high;
    }

    const gf_extent asked = panel->ranges[axis];
    gf_extent extent = {gf_panel_accepts(panel, axis, asked.low) ? asked.low : scan.seen.low,
                        gf_panel_accepts(panel, axis, asked.high) ? asked.high : scan.seen.high};
    if (extent.high - extent.low > 1e-9 * fmax(fabs(extent.low), 1 / LARGEST_DRAWN))
        return extent;
    const double middle = gf_or_default(extent.low, gf_or_default(extent.high, 1));
    const double half = fabs(middle) < 1 / LARGEST_DRAWN ? 1 : fabs(middle) / 10;
    return (gf_extent){middle - half, middle + half};
}
