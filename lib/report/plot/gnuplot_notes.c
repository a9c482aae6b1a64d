/* The annotations of a panel, as gnuplot commands. */
#include "report/plot/gnuplot_script.h"

/* How far along its axis a value lies, from 0 to 1. */
static double fraction_along(const script *to, gf_axis axis, double value)
{
    const gf_extent extent = to->extents[axis];
    const double fraction = gf_panel_is_log(to->panel, axis)
                                ? log(value / extent.low) / log(extent.high / extent.low)
                                : (value - extent.low) / (extent.high - extent.low);
    return axis == GF_Y_AXIS && (to->panel->options & GF_Y_DOWN) ? 1 - fraction : fraction;
}

static bool is_visible(const script *to, gf_axis axis, double value)
{
    return value >= to->extents[axis].low && value <= to->extents[axis].high;
}

/* There a label needs a white box to be read, and a dot a white ring. */
static bool lies_on_colours(const script *to)
{
    return to->panel->heat.values && to->format != GF_TERMINAL;
}

/* `at` is a fraction of each axis. */
static void put_label(script *to, const char *text, gf_colour colour, gf_vec2 at,
                      const char *options)
{
    gf_buffer_add(to->out, "set label ");
    gf_script_quote(to, text);
    gf_buffer_printf(to->out, " at graph %s, graph %s %s front tc rgb '%s'\n", number(at.x).text,
                     number(at.y).text, options, gf_script_colours[colour]);
}

/* From fractions of the axes to characters and lines. */
static gf_vec2 in_room(const script *to, gf_vec2 at)
{
    return (gf_vec2){at.x * to->room.size.x, at.y * to->room.size.y};
}

/* The note's label, wherever there is most room for it beside one of the anchors. */
static void put_label_beside(script *to, const gf_annotation *note, const gf_vec2 *anchors,
                             size_t count)
{
    gf_label_spot spot;
    if (!note->label || !gf_label_place(&to->room, anchors, count, width_of(note->label), &spot))
        return;
    put_label(to, note->label, note->colour,
              (gf_vec2){spot.anchor.x / to->room.size.x, spot.anchor.y / to->room.size.y},
              gf_format_short("%s offset %s,%s%s", spot.offset.x > 0 ? "left" : "right",
                              number(spot.offset.x).text, number(spot.offset.y).text,
                              lies_on_colours(to) ? " boxed" : "")
                  .text);
}

/* The point at a fraction of a rule's length, from the bottom or from the right. */
static gf_vec2 on_rule(const script *to, const gf_annotation *rule, double fraction)
{
    const double along = fraction_along(to, rule->axis, rule->from.x);
    return in_room(to, rule->axis == GF_X_AXIS ? (gf_vec2){along, fraction}
                                               : (gf_vec2){1 - fraction, along});
}

static void put_rule(script *to, const gf_annotation *rule)
{
    if (!is_visible(to, rule->axis, rule->from.x))
        return;
    const gf_digits at = number(fraction_along(to, rule->axis, rule->from.x));
    const bool upright = rule->axis == GF_X_AXIS;
    gf_buffer_printf(to->out,
                     "set arrow from graph %s,%s to graph %s,%s nohead front dt 2 lc rgb '%s'\n",
                     upright ? at.text : "0", upright ? "0" : at.text, upright ? at.text : "1",
                     upright ? "1" : at.text, gf_script_colours[rule->colour]);

    const gf_vec2 anchors[] = {on_rule(to, rule, 0), on_rule(to, rule, 1), on_rule(to, rule, 0.3),
                               on_rule(to, rule, 0.6)};
    put_label_beside(to, rule, anchors, GF_COUNT(anchors));
}

static void put_band(script *to, const gf_annotation *band)
{
    const gf_digits low =
        number(gf_clamp(gf_or_default(fraction_along(to, band->axis, band->from.x), 0), 0, 1));
    const gf_digits high =
        number(gf_clamp(gf_or_default(fraction_along(to, band->axis, band->to.x), 0), 0, 1));
    const bool upright = band->axis == GF_X_AXIS;
    gf_buffer_printf(to->out,
                     "set object rectangle from graph %s,%s to graph %s,%s back "
                     "fs transparent solid 0.15 noborder fc rgb '%s'\n",
                     upright ? low.text : "0", upright ? "0" : low.text, upright ? high.text : "1",
                     upright ? "1" : high.text, gf_script_colours[band->colour]);
}

static void put_placed(script *to, const gf_annotation *note)
{
    if (!is_visible(to, GF_X_AXIS, note->from.x) || !is_visible(to, GF_Y_AXIS, note->from.y))
        return;
    const gf_vec2 at = {fraction_along(to, GF_X_AXIS, note->from.x),
                        fraction_along(to, GF_Y_AXIS, note->from.y)};
    if (note->kind == GF_CAPTION) {
        put_label(to, note->label, note->colour, at, "center");
    } else {
        if (lies_on_colours(to))
            put_label(to, "", note->colour, at, "point pt 7 ps 1.6 lc rgb 'white'");
        put_label(
            to, "", note->colour, at,
            gf_format_short("point pt 7 ps 1 lc rgb '%s'", gf_script_colours[note->colour]).text);
        const gf_vec2 anchor = in_room(to, at);
        put_label_beside(to, note, &anchor, 1);
    }
}

/* A plan keeps its proportions, so it fills the panel in only one direction. */
static gf_vec2 drawn_size(const script *to)
{
    const gf_vec2 size = to->panel_size;
    const gf_extent x = to->extents[GF_X_AXIS], y = to->extents[GF_Y_AXIS];
    const double lines_per_character = (y.high - y.low) / (x.high - x.low) * CHARACTER / LINE;
    return to->panel->options & GF_EQUAL_AXES
               ? (gf_vec2){fmin(size.x, size.y / lines_per_character),
                           fmax(4, fmin(size.y, size.x * lines_per_character))}
               : size;
}

static void avoid_series(script *to, const gf_series *series)
{
    const gf_style style = series->style;
    const bool joined = style != GF_POINTS && style != GF_DOTS && style != GF_CROSSES;
    gf_vec2 last = {0};
    int64_t stroke = -1;
    for (size_t i = 0; i < series->buckets.count; i++) {
        gf_plot_point points[4];
        const size_t count = gf_bucket_points(&series->buckets.items[i], points);
        for (const gf_plot_point *point = points; point < points + count; point++) {
            const gf_vec2 at = in_room(to, (gf_vec2){fraction_along(to, GF_X_AXIS, point->x),
                                                     fraction_along(to, GF_Y_AXIS, point->y)});
            gf_label_avoid(&to->room, joined && point->stroke == stroke ? last : at, at);
            last = at;
            stroke = point->stroke;
        }
    }
}

void gf_script_annotate(script *to)
{
    if (to->panel->annotations.count == 0)
        return;
    if (lies_on_colours(to))
        gf_buffer_add(to->out, "set style textbox opaque noborder\n");
    to->room = (gf_label_room){drawn_size(to)};
    for (const gf_series *series = to->panel->series; series; series = series->next)
        avoid_series(to, series);
    for (size_t i = 0; i < to->panel->annotations.count; i++) {
        const gf_annotation *note = &to->panel->annotations.items[i];
        if (note->kind == GF_RULE)
            gf_label_avoid(&to->room, on_rule(to, note, 0), on_rule(to, note, 1));
    }
    for (size_t i = 0; i < to->panel->annotations.count; i++) {
        const gf_annotation *note = &to->panel->annotations.items[i];
        if (note->kind == GF_RULE)
            put_rule(to, note);
        else if (note->kind == GF_BAND && to->format != GF_TERMINAL)
            put_band(to, note);
        else if (note->kind != GF_TICK && note->kind != GF_BAND)
            put_placed(to, note);
    }
}
