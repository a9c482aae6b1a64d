#include "cli/session/vary_plot.h"
#include "report/plot/plot_model.h"

enum { MOST_CELLS = 200, MOST_TICKS = 8, PLOTTED_BY_DEFAULT = 2, FEW_POINTS = 60 };

static bool can_be_plotted(const gf_field *field)
{
    return field->type == GF_REAL || field->type == GF_INTEGER || field->type == GF_BOOLEAN;
}

static bool choose_named(gf_vary_plot *plot, const char *names, char separator, gf_error *error)
{
    const gf_field *results = plot->session->command->results;
    gf_span rest = gf_span_of(names), name;
    while (gf_span_split(&rest, separator, &name)) {
        const gf_field *result = gf_fields_find(results, name);
        if (!result) {
            gf_refuse_name(name, results, NULL, error);
            gf_error_prefix(error, "--plot-result");
            return false;
        }
        if (!can_be_plotted(result) || plot->count == GF_MOST_PLOTTED)
            return gf_fail(error, "--plot-result takes up to %d numbers, booleans or verdicts",
                           GF_MOST_PLOTTED);
        plot->plotted[plot->count++].result = result;
    }
    return true;
}

static bool choose_results(gf_vary_plot *plot, gf_error *error)
{
    const gf_command *command = plot->session->command;
    if (plot->session->options.plot_result)
        return choose_named(plot, plot->session->options.plot_result, ',', error);
    if (command->plotted)
        return choose_named(plot, command->plotted, '|', error);
    for (const gf_field *field = command->results; field->name; field++)
        if (can_be_plotted(field) && plot->count < PLOTTED_BY_DEFAULT)
            plot->plotted[plot->count++].result = field;
    return true;
}

static const gf_grid_axis *axis_at(const gf_vary_plot *plot, int which)
{
    return &plot->session->grid.axes[plot->axes[which]];
}

/* A curve needs numbers for its axis, and a heat map evenly spaced ones; otherwise values are
 * placed by their index, and labelled. */
static bool is_placed_by_value(const gf_vary_plot *plot, const gf_grid_axis *axis)
{
    if (axis->is_range)
        return plot->axis_count == 1 || (!axis->logarithmic && axis->first != axis->last);
    for (int64_t i = 0; i < axis->count; i++)
        if (axis->values[i].kind != GF_VALUE_REAL && axis->values[i].kind != GF_VALUE_INTEGER)
            return false;
    return plot->axis_count == 1;
}

static double place_of(const gf_vary_plot *plot, const gf_grid_axis *axis, int64_t index)
{
    return is_placed_by_value(plot, axis) ? gf_value_number(gf_grid_value(axis, index))
                                          : (double)index;
}

static int cells_along(const gf_grid_axis *axis)
{
    return axis->count < MOST_CELLS ? (int)axis->count : MOST_CELLS;
}

static void put_index_ticks(gf_panel *panel, gf_axis side, const gf_grid_axis *axis)
{
    const int64_t most = axis->is_range ? MOST_TICKS : 2 * MOST_TICKS;
    const int64_t ticks = axis->count < most ? axis->count : most;
    for (int64_t tick = 0; tick < ticks; tick++) {
        const int64_t index = ticks > 1 ? tick * (axis->count - 1) / (ticks - 1) : 0;
        gf_buffer label = {0};
        gf_value_format(&label, gf_grid_value(axis, index), 3);
        gf_panel_tick(panel, side, (double)index, label.size ? label.data : "auto");
        gf_buffer_free(&label);
    }
}

static void put_word_ticks(gf_panel *panel, gf_axis side, const gf_field *result)
{
    const char *const *words = result->type == GF_BOOLEAN ? gf_maybe_choices : result->choices;
    for (int i = 0; words && words[i]; i++)
        gf_panel_tick(panel, side, i, words[i]);
}

static void start_panel(gf_vary_plot *plot, struct gf_plotted *plotted, const char *title)
{
    const gf_grid_axis *across = axis_at(plot, 0), *up = axis_at(plot, plot->axis_count - 1);
    plotted->panel = gf_plot_panel(plot->session->plot, title, "", "");
    for (int which = 0; which < plot->axis_count; which++)
        if (!is_placed_by_value(plot, axis_at(plot, which)))
            put_index_ticks(plotted->panel, (gf_axis)which, axis_at(plot, which));
    put_word_ticks(plotted->panel, plot->axis_count == 1 ? GF_Y_AXIS : GF_COLOUR_AXIS,
                   plotted->result);

    if (plot->axis_count == 1)
        gf_panel_options(plotted->panel, across->logarithmic ? GF_LOG_X : 0);
    else
        plotted->cells = gf_panel_heat_map(
            plotted->panel, cells_along(across), cells_along(up),
            (gf_vec2){place_of(plot, across, 0), place_of(plot, up, 0)},
            (gf_vec2){place_of(plot, across, across->count - 1), place_of(plot, up, up->count - 1)},
            "");
}

bool gf_vary_plot_start(gf_vary_plot *plot, gf_session *session, gf_error *error)
{
    *plot = (gf_vary_plot){.session = session};
    if (!session->plot)
        return true;
    if (!choose_results(plot, error))
        return false;

    const gf_grid *grid = &session->grid;
    gf_buffer fixed = {0};
    for (int which = 0; which < grid->axis_count; which++) {
        if (grid->axes[which].count > 1 && plot->axis_count == 2) {
            gf_buffer_printf(&fixed, ", at %s=", axis_at(plot, 0)->field.name);
            gf_value_format(&fixed, gf_grid_value(axis_at(plot, 0), 0), 6);
            plot->axes[0] = plot->axes[--plot->axis_count];
        }
        if (grid->axes[which].count > 1)
            plot->axes[plot->axis_count++] = which;
    }
    plot->axis_count += plot->axis_count == 0;
    for (size_t i = 0; i < plot->count; i++)
        start_panel(
            plot, &plot->plotted[i],
            gf_format_short("%s%s", plot->plotted[i].result->name, gf_buffer_text(&fixed)).text);
    gf_buffer_free(&fixed);
    return true;
}

static double height_of(const gf_field *result, const void *results)
{
    const gf_value value = results ? gf_field_get(result, results) : (gf_value){GF_VALUE_NULL};
    for (int i = 0; value.kind == GF_VALUE_TEXT && result->choices[i]; i++)
        if (result->choices[i] == value.text)
            return i;
    return gf_value_number(value);
}

static void add_to_curve(gf_vary_plot *plot, struct gf_plotted *plotted, int64_t index,
                         double height)
{
    const gf_grid_axis *axis = axis_at(plot, 0);
    const bool joined = is_placed_by_value(plot, axis) && !plotted->result->choices;
    if (index == 0 || !plotted->curve) { /* each file has a curve of its own */
        const gf_session *session = plot->session;
        const gf_common *common = session->settings.record;
        plotted->curve = gf_panel_series(plotted->panel,
                                         !joined                    ? GF_POINTS
                                         : axis->count > FEW_POINTS ? GF_LINE
                                                                    : GF_LINE_AND_POINTS,
                                         gf_nth_colour(session->selected_file),
                                         gf_session_splits_files(session) ? common->file : NULL);
    }
    gf_series_add(plotted->curve, place_of(plot, axis, index), height);
}

void gf_vary_plot_add(gf_vary_plot *plot, const gf_cursor *cursor, const void *results)
{
    for (int which = 0; which < plot->axes[0]; which++)
        if (cursor->indices[which] != 0)
            return;
    const int64_t x = cursor->indices[plot->axes[0]], y = cursor->indices[plot->axes[1]];
    for (struct gf_plotted *plotted = plot->plotted; plotted < plot->plotted + plot->count;
         plotted++) {
        const double height = height_of(plotted->result, results);
        if (plot->axis_count == 1) {
            add_to_curve(plot, plotted, x, height);
        } else if (plotted->cells && plot->session->selected_file == 0) {
            const gf_grid_axis *across = axis_at(plot, 0), *up = axis_at(plot, 1);
            plotted->cells[y * cells_along(up) / up->count * cells_along(across) +
                           x * cells_along(across) / across->count] = height;
        }
    }
}

static void label_axis(gf_vary_plot *plot, gf_panel *panel, gf_axis side, const gf_field *field)
{
    gf_buffer label = {0};
    gf_buffer_add(&label, field->name);
    if (field->unit)
        gf_report_expand_units(&plot->session->report, gf_format_short(" (%s)", field->unit).text,
                               &label);
    panel->labels[side] = gf_arena_text(&panel->plot->arena, gf_buffer_text(&label));
    gf_buffer_free(&label);
}

/* A few huge values would leave the rest of a heat map one colour. */
static void spread_colours(gf_panel *panel)
{
    double least = GF_NONE, greatest = 0;
    for (int i = 0; i < panel->heat.columns * panel->heat.rows; i++) {
        least = fmin(least, panel->heat.values[i]);
        greatest = fmax(greatest, panel->heat.values[i]);
    }
    if (least > 0 && greatest > 30 * least)
        gf_panel_options(panel, GF_LOG_COLOUR);
}

static void mark_settings(const gf_vary_plot *plot, gf_panel *panel)
{
    const gf_session *session = plot->session;
    double at[2];
    for (int which = 0; which < 2; which++) {
        const gf_grid_axis *axis = axis_at(plot, which);
        if (!is_placed_by_value(plot, axis))
            return;
        at[which] = gf_value_number(gf_field_get(&axis->field, session->marked));
        if (!(at[which] >= fmin(axis->first, axis->last) &&
              at[which] <= fmax(axis->first, axis->last)))
            return;
    }
    gf_panel_mark(panel, (gf_vec2){at[0], at[1]}, GF_RED, session->mark_label);
}

void gf_vary_plot_finish(gf_vary_plot *plot)
{
    for (struct gf_plotted *plotted = plot->plotted; plotted < plot->plotted + plot->count;
         plotted++) {
        if (!plotted->panel)
            continue;
        for (int which = 0; which < plot->axis_count; which++)
            label_axis(plot, plotted->panel, (gf_axis)which, &axis_at(plot, which)->field);
        label_axis(plot, plotted->panel, (gf_axis)plot->axis_count, plotted->result);
        if (plotted->cells && !plotted->result->choices)
            spread_colours(plotted->panel);
        if (plotted->cells && plot->session->marked)
            mark_settings(plot, plotted->panel);
    }
}
