/* The gnuplot script for a plot. */
#include "report/plot/gnuplot_script.h"
#include "report/escape.h"
#include "report/write/writers.h"

const char *const gf_script_colours[] = {"#0072B2", "#E69F00", "#009E73", "#D55E00",
                                         "#CC79A7", "#56B4E9", "#222222", "#8A8A8A"};
static const char *const axis_names[] = {"x", "y", "cb"};
static const char *const styles[] = {
    [GF_LINE] = "lines lw 2",
    [GF_THIN_LINE] = "lines lw 1",
    [GF_DASHES] = "lines lw 1.5 dt 2",
    [GF_STEPS] = "steps lw 2",
    [GF_LINE_AND_POINTS] = "linespoints lw 2 pt 7 ps 0.6",
    [GF_POINTS] = "points pt 7 ps 0.9",
    [GF_DOTS] = "points pt 7 ps 0.35",
    [GF_CROSSES] = "points pt 2 ps 1.5 lw 2",
    [GF_BARS] = "boxes",
    [GF_AREA] = "filledcurves closed",
    [GF_BALLS] = "points pt 7 ps 3",
    [GF_THICK_LINE] = "lines lw 4",
};
static const char *const fills[GF_COUNT(styles)] = {
    [GF_BARS] = "fs solid 0.6",
    [GF_AREA] = "fs transparent solid 0.3 border",
};

/* Inside double quotes gnuplot runs backticks and expands escapes, so every byte but a letter or a
 * space goes as three octal digits. Digits too, since an escape would swallow a fourth. */
void gf_script_quote(script *to, const char *text)
{
    gf_buffer_put(to->out, '"');
    for (gf_span rest = gf_span_of(text ? text : ""); rest.size > 0;) {
        uint32_t code = gf_utf8_next(&rest);
        if (gf_is_unprintable(code) || (to->latin_only && code >= GF_FIRST_NON_LATIN))
            code = '?';
        to->highest_code = code > to->highest_code ? code : to->highest_code;
        char bytes[4];
        for (size_t i = 0, size = gf_utf8_encode(code, bytes); i < size; i++) {
            if (gf_is_letter(bytes[i]) || bytes[i] == ' ')
                gf_buffer_put(to->out, bytes[i]);
            else
                gf_buffer_printf(to->out, "\\%03o", (unsigned char)bytes[i]);
        }
    }
    gf_buffer_put(to->out, '"');
}

static int put_ticks(script *to, gf_axis axis)
{
    int count = 0;
    double widest = 0;
    for (size_t i = 0; i < to->panel->annotations.count; i++) {
        const gf_annotation *tick = &to->panel->annotations.items[i];
        if (tick->kind != GF_TICK || tick->axis != axis)
            continue;
        if (count++ == 0)
            gf_buffer_printf(to->out, "set %stics (", axis_names[axis]);
        else
            gf_buffer_put(to->out, ',');
        gf_buffer label = {0}; /* gnuplot reads a tick's label as a format */
        for (const char *c = tick->label ? tick->label : ""; *c; c++)
            gf_buffer_append(&label, *c == '%' ? "%%" : c, *c == '%' ? 2 : 1);
        gf_script_quote(to, gf_buffer_text(&label));
        gf_buffer_free(&label);
        gf_buffer_printf(to->out, " %s", number(tick->from.x).text);
        widest = fmax(widest, width_of(tick->label));
    }
    gf_buffer_add(to->out, count ? ")\n" : "");
    if (axis == GF_X_AXIS && to->format != GF_TERMINAL && count * (widest + 1) > to->panel_size.x)
        gf_buffer_add(to->out, "set xtics rotate by 45 right\n");
    return count;
}

/* gnuplot marks only the powers of ten, of which a short logarithmic axis may have one or none. */
static void put_log_ticks(script *to, gf_axis axis)
{
    static const double steps[] = {1, 2, 5, 1.5, 3, 7};
    const gf_extent extent = to->extents[axis];
    const double decades = log10(extent.high / extent.low);
    if (!(decades >= 0.3 && decades < 3))
        return;
    gf_buffer_printf(to->out, "set %stics (", axis_names[axis]);
    const size_t count = decades < 1.2 ? GF_COUNT(steps) : 3;
    for (size_t i = 0; i < 4 * count; i++) {
        const size_t decade = i / count;
        const double power = pow(10, floor(log10(extent.low)) + (double)decade);
        gf_buffer_printf(to->out, "%s%s", i ? "," : "", number(steps[i % count] * power).text);
    }
    gf_buffer_add(to->out, ")\n");
}

static void put_palette(script *to, int categories)
{
    if (categories == 0) { /* viridis */
        gf_buffer_add(to->out, "set palette maxcolors 0\nset palette defined (0 '#440154', "
                               "1 '#3B528B', 2 '#21918C', 3 '#5EC962', 4 '#FDE725')\n");
        return;
    }
    const int count = categories < 2 ? 2 : categories;
    gf_buffer_printf(to->out, "set palette maxcolors %d\nset palette defined (", count);
    for (int i = 0; i < count; i++)
        gf_buffer_printf(to->out, "%s%d '%s'", i ? ", " : "", i,
                         gf_script_colours[gf_nth_colour((size_t)i)]);
    gf_buffer_printf(to->out, ")\nset cbrange [-0.5:%d.5]\n", count - 1);
}

static void put_axis(script *to, gf_axis axis)
{
    const char *name = axis_names[axis];
    const gf_extent extent = to->extents[axis] = gf_panel_extent(to->panel, axis);
    const bool flipped = axis == GF_Y_AXIS && (to->panel->options & GF_Y_DOWN);
    gf_buffer_printf(to->out, "set %srange [%s:%s]\nset format %s '%%.10g'\n", name,
                     number(flipped ? extent.high : extent.low).text,
                     number(flipped ? extent.low : extent.high).text, name);
    const bool logarithmic = gf_panel_is_log(to->panel, axis);
    if (logarithmic)
        gf_buffer_printf(to->out, "set logscale %s\n", name);
    const int ticks = put_ticks(to, axis);
    if (logarithmic && ticks == 0)
        put_log_ticks(to, axis);
    if (axis == GF_COLOUR_AXIS)
        put_palette(to, ticks);

    /* The words on a colour bar leave no room for its label, and need none. */
    gf_buffer_printf(to->out, "set %slabel ", name);
    gf_script_quote(to, axis == GF_COLOUR_AXIS && ticks > 0 ? "" : to->panel->labels[axis]);
    const bool roomy = to->format != GF_TERMINAL;
    gf_buffer_add(to->out, roomy && axis == GF_X_AXIS        ? " offset 0,0.3\n"
                           : roomy && axis == GF_COLOUR_AXIS ? " offset 0.8,0\n"
                                                             : "\n");
}

/* Writes the series as data block $s<index>; false if none of it can be drawn. */
static bool put_series_data(script *to, const gf_series *series, int index)
{
    gf_buffer_printf(to->out, "$s%d << END\n", index);
    int64_t stroke = -1;
    for (size_t i = 0; i < series->buckets.count; i++) {
        gf_plot_point points[4];
        const size_t count = gf_bucket_points(&series->buckets.items[i], points);
        for (const gf_plot_point *point = points; point < points + count; point++) {
            if (!gf_panel_accepts(to->panel, GF_X_AXIS, point->x) ||
                !gf_panel_accepts(to->panel, GF_Y_AXIS, point->y))
                continue;
            gf_buffer_printf(to->out, "%s%s %s\n",
                             stroke >= 0 && point->stroke != stroke ? "\n" : "",
                             number(point->x).text, number(point->y).text);
            stroke = point->stroke;
        }
    }
    gf_buffer_add(to->out, "END\n");
    return stroke >= 0;
}

/* The same for a series that moves. It keeps its place in the key while it is out of sight. */
static bool put_pose_data(script *to, const gf_series *series, int index)
{
    const gf_vec2 *pose = gf_series_pose_at(series, to->frame);
    gf_buffer_printf(to->out, "$s%d << END\n", index);
    for (const gf_vec2 *point = pose; point < pose + series->pose_size; point++)
        gf_buffer_printf(to->out, "%s %s\n", number(point->x).text, number(point->y).text);
    gf_buffer_add(to->out, "END\n");
    return true;
}

static void put_heat_map(script *to, gf_buffer *command)
{
    const gf_panel *panel = to->panel;
    gf_buffer_add(to->out, "$heat << END\n");
    for (int row = 0; row < panel->heat.rows; row++) {
        const double down = (double)row / (panel->heat.rows - 1);
        for (int column = 0; column < panel->heat.columns; column++) {
            const double across = (double)column / (panel->heat.columns - 1);
            const double value = panel->heat.values[row * panel->heat.columns + column];
            gf_buffer_printf(
                to->out, "%s %s %s\n",
                number(panel->heat.first.x * (1 - across) + panel->heat.last.x * across).text,
                number(panel->heat.first.y * (1 - down) + panel->heat.last.y * down).text,
                number(gf_panel_accepts(panel, GF_COLOUR_AXIS, value) ? value : GF_NULL).text);
        }
        gf_buffer_put(to->out, '\n');
    }
    gf_buffer_add(to->out, "END\nunset grid\n");
    gf_buffer_add(command, to->format == GF_TERMINAL
                               ? ", $heat using 1:2:($3 == $3 ? sprintf('%d', 9.99 * ($3 - low) / "
                                 "(high - low)) : '') with labels notitle"
                               : ", $heat using 1:2:3 with image notitle");
    gf_buffer_printf(to->out, "low = %s; high = %s + 0.0\n",
                     number(to->extents[GF_COLOUR_AXIS].low).text,
                     number(to->extents[GF_COLOUR_AXIS].high).text);
}

static void put_cells(script *to, gf_buffer *command)
{
    gf_buffer_add(to->out, "$cells << END\n");
    for (size_t i = 0; i < to->panel->cells.count; i++) {
        const gf_plot_cell *cell = &to->panel->cells.items[i];
        gf_buffer_printf(to->out, "%s %s %s %s %s\n", number(cell->low.x).text,
                         number(cell->high.x).text, number(cell->low.y).text,
                         number(cell->high.y).text, number(cell->value).text);
    }
    gf_buffer_add(to->out, "END\n");
    gf_buffer_add(command, ", $cells using 1:3:1:2:3:4:5 with boxxyerror "
                           "fs solid 1 border lc rgb 'white' lc palette notitle");
}

static void put_data(script *to)
{
    /* The first item draws nothing, but lets a panel with no data be drawn too. */
    gf_buffer command = {0};
    gf_buffer_add(&command, "plot NaN notitle");
    if (to->panel->heat.values)
        put_heat_map(to, &command);
    if (to->panel->cells.count > 0)
        put_cells(to, &command);

    int index = 0;
    for (const gf_series *series = to->panel->series; series; series = series->next, index++) {
        if (!(series->poses.count > 0 ? put_pose_data : put_series_data)(to, series, index))
            continue;
        const bool outline = to->format == GF_TERMINAL && series->style == GF_AREA;
        const gf_style style = outline ? GF_LINE : series->style;
        gf_buffer_printf(&command, ", $s%d using 1:2 with %s lc rgb '%s' %s title ", index,
                         styles[style], gf_script_colours[series->colour],
                         fills[style] ? fills[style] : "");
        gf_buffer *out = to->out;
        to->out = &command;
        gf_script_quote(to, series->label);
        to->out = out;
    }
    gf_buffer_printf(to->out, "%s\n", gf_buffer_text(&command));
    to->out->failed |= command.failed;
    gf_buffer_free(&command);
}

/* The clock also makes each frame differ from the last, or the GIF library would leave it out. */
static gf_short_text title_at_frame(const script *to)
{
    const bool cut = to->panel->plot->seconds > GF_LONGEST_ANIMATION;
    return gf_format_short("%s, %.2f s%s", to->panel->title, (double)to->frame / GF_ANIMATION_RATE,
                           cut ? gf_format_short(" of the first %d", GF_LONGEST_ANIMATION).text
                               : "");
}

static void put_panel(script *to)
{
    gf_buffer_add(to->out, "unset label; unset arrow; unset object; unset logscale\n"
                           "unset xtics; unset ytics; unset cbtics\n"
                           "set xtics auto out nomirror norotate autojustify\n"
                           "set ytics auto out nomirror\n"
                           "set cbtics auto scale 0\nset boxwidth 0.9 relative\n"
                           "set key below horizontal Left reverse samplen 2 width 1\n");
    if (to->format != GF_TERMINAL)
        gf_buffer_add(to->out, "set key height 1\n" /* or it touches the axis's label */
                               "set grid back lt 1 lc rgb '#E6E6E6'\n"
                               "set border lc rgb '#555555'\n");
    gf_buffer_printf(to->out, "set size %s\nset title ",
                     to->panel->options & GF_EQUAL_AXES ? "ratio -1" : "noratio");
    gf_script_quote(to, to->format == GF_GIF ? title_at_frame(to).text : to->panel->title);
    gf_buffer_put(to->out, '\n');
    if (to->panel->lanes > 0) /* their ticks name the runs */
        gf_buffer_add(to->out, "unset key\n");
    for (int axis = GF_X_AXIS; axis <= GF_COLOUR_AXIS; axis++)
        put_axis(to, (gf_axis)axis);
    gf_script_annotate(to);
    put_data(to);
}

static bool is_shown(const script *to, const gf_panel *panel)
{
    return ((panel->options & GF_ANIMATED) != 0) == (to->format == GF_GIF);
}

/* Plans and heat maps sit side by side, and curves above each other. Gives the size in pixels. */
static gf_vec2 lay_out(script *to, const gf_plot *plot)
{
    int count = 0;
    bool square = false;
    for (const gf_panel *panel = plot->panels; panel; panel = panel->next) {
        count += is_shown(to, panel);
        square |= is_shown(to, panel) && (panel->heat.values || (panel->options & GF_EQUAL_AXES));
    }
    to->columns = to->format != GF_TERMINAL && count > 1 && (square || count > 3) ? 2 : 1;
    to->rows = (count + to->columns - 1) / to->columns;
    if (to->format == GF_GIF)
        return (gf_vec2){to->columns == 2 ? 960 : 640, 400 * to->rows};
    return (gf_vec2){to->columns == 2 ? 1300 : 960,
                     count == 1 ? (square ? 760 : 580) : (square ? 520 : 370) * to->rows};
}

/* A long animation shows every other frame. */
static int frame_stride(const gf_plot *plot)
{
    return plot->seconds > 6 ? 2 : 1;
}

static void put_terminal(script *to, const gf_plot *plot)
{
    const gf_vec2 size = lay_out(to, plot);
    const int width = (int)size.x, height = (int)size.y;
    to->panel_size = to->format == GF_TERMINAL
                         ? (gf_vec2){(double)gf_page_width() - 15, 20}
                         : (gf_vec2){(size.x / to->columns - MARGINS) / CHARACTER,
                                     (size.y / to->rows - MARGINS) / LINE};

    if (to->format == GF_SVG)
        gf_buffer_printf(to->out, "set terminal svg size %d,%d font 'sans,14' background 'white'",
                         width, height);
    else if (to->format == GF_PNG)
        gf_buffer_printf(to->out, "set terminal pngcairo size %d,%d font 'sans,11'", width, height);
    else if (to->format == GF_PDF)
        gf_buffer_printf(to->out, "set terminal pdfcairo size %d/96.,%d/96. font 'sans,16'", width,
                         height);
    else if (to->format == GF_GIF) /* the delay is in hundredths of a second */
        gf_buffer_printf(to->out,
                         "set terminal gif animate optimize delay %d size %d,%d font 'sans,10'",
                         100 * frame_stride(plot) / GF_ANIMATION_RATE, width, height);
    else
        gf_buffer_printf(to->out, "set terminal dumb nofeed size %zu,%d", gf_page_width(),
                         28 * to->rows);
    gf_buffer_add(to->out, " noenhanced\nset encoding utf8\n");
}

static void put_picture(script *to, const gf_plot *plot)
{
    gf_buffer_printf(to->out, "set multiplot layout %d,%d\n", to->rows, to->columns);
    for (to->panel = plot->panels; to->panel; to->panel = to->panel->next)
        if (is_shown(to, to->panel))
            put_panel(to);
    gf_buffer_add(to->out, "unset multiplot\n");
}

uint32_t gf_gnuplot_script(const gf_plot *plot, gf_picture_format format, bool latin_only,
                           gf_buffer *out)
{
    script to = {.out = out, .format = format, .latin_only = latin_only};
    put_terminal(&to, plot);
    const int last_frame = format == GF_GIF ? gf_plot_last_frame(plot) : 0;
    for (; to.frame <= last_frame; to.frame += frame_stride(plot))
        put_picture(&to, plot);
    out->failed |= plot->arena.failed;
    return to.highest_code;
}
