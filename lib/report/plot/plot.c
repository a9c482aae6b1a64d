/* Collecting what a plot shows. */
#include "report/plot/plot_model.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_BUCKETS = 4096, MOST_ANNOTATIONS = 2000 };

gf_plot *gf_plot_new(void)
{
    return calloc(1, sizeof(gf_plot));
}

void gf_plot_free(gf_plot *plot)
{
    if (!plot)
        return;
    for (gf_panel *panel = plot->panels; panel; panel = panel->next) {
        for (gf_series *series = panel->series; series; series = series->next) {
            free(series->buckets.items);
            free(series->poses.items);
        }
        free(panel->annotations.items);
        free(panel->cells.items);
    }
    gf_arena_free(&plot->arena);
    free(plot);
}

gf_panel *gf_plot_panel(gf_plot *plot, const char *title, const char *x_label, const char *y_label)
{
    gf_panel **link = &plot->panels;
    for (; *link; link = &(*link)->next)
        if (strcmp((*link)->title, title) == 0)
            return *link;

    const gf_panel panel = {
        .plot = plot,
        .title = gf_arena_text(&plot->arena, title),
        .labels = {gf_arena_text(&plot->arena, x_label), gf_arena_text(&plot->arena, y_label)},
        .ranges = {{GF_AUTO, GF_AUTO}, {GF_AUTO, GF_AUTO}, {GF_AUTO, GF_AUTO}},
    };
    if (!plot->arena.failed && (*link = gf_arena_alloc(&plot->arena, sizeof panel)))
        **link = panel;
    return *link;
}

void gf_plot_overlay(gf_plot *plot, const char *label)
{
    plot->overlay++;
    plot->overlay_label = gf_arena_text(&plot->arena, label);
}

void gf_panel_options(gf_panel *panel, unsigned options)
{
    if (panel)
        panel->options |= options;
}

void gf_panel_range(gf_panel *panel, gf_axis axis, double low, double high)
{
    if (!panel)
        return;
    gf_extent *range = &panel->ranges[axis];
    *range = panel->plot->overlay ? (gf_extent){fmin(range->low, low), fmax(range->high, high)}
                                  : (gf_extent){low, high};
}

gf_series *gf_panel_series(gf_panel *panel, gf_style style, gf_colour colour, const char *label)
{
    if (!panel)
        return NULL;
    gf_plot *plot = panel->plot;
    if (plot->overlay && colour != GF_GREY) {
        colour = gf_nth_colour((size_t)plot->overlay - 1);
        label = panel->labelled_overlay < plot->overlay ? plot->overlay_label : NULL;
        panel->labelled_overlay = plot->overlay;
    } else if (plot->overlay > 1) {
        label = NULL;
    }
    gf_series **link = &panel->series;
    while (*link)
        link = &(*link)->next;
    if ((*link = gf_arena_alloc(&plot->arena, sizeof **link)))
        **link =
            (gf_series){plot, style, colour, gf_arena_text(&plot->arena, label), .per_bucket = 1};
    return *link;
}

static gf_bucket merged(gf_bucket a, const gf_bucket *b)
{
    if (b->extremes[0].x < a.extremes[0].x)
        a.extremes[0] = b->extremes[0];
    if (b->extremes[1].x > a.extremes[1].x)
        a.extremes[1] = b->extremes[1];
    if (b->extremes[2].y < a.extremes[2].y)
        a.extremes[2] = b->extremes[2];
    if (b->extremes[3].y > a.extremes[3].y)
        a.extremes[3] = b->extremes[3];
    return a;
}

static void halve(gf_series *series)
{
    gf_bucket *buckets = series->buckets.items;
    series->buckets.count /= 2;
    series->per_bucket *= 2;
    for (size_t i = 0; i < series->buckets.count; i++)
        buckets[i] = merged(buckets[2 * i], &buckets[2 * i + 1]);
}

void gf_series_add(gf_series *series, double x, double y)
{
    if (!series || series->plot->arena.failed)
        return;
    if (!isfinite(x) || !isfinite(y)) {
        series->stroke++;
        return;
    }
    const gf_plot_point point = {x, y, series->points, series->stroke};
    const gf_bucket alone = {{point, point, point, point}};
    if (series->points++ % series->per_bucket != 0) {
        gf_bucket *last = &series->buckets.items[series->buckets.count - 1];
        *last = merged(*last, &alone);
        return;
    }
    if (series->buckets.count == MOST_BUCKETS && series->style != GF_AREA)
        halve(series);
    if (!GF_PUSH(&series->buckets, alone))
        series->plot->arena.failed = true;
}

void gf_series_end_stroke(gf_series *series)
{
    if (series)
        series->stroke++;
}

void gf_series_add_polygon(gf_series *series, const gf_vec2 *points, size_t count)
{
    gf_series_end_stroke(series);
    for (size_t i = 0; count > 0 && i <= count; i++)
        gf_series_add(series, points[i % count].x, points[i % count].y);
    gf_series_end_stroke(series);
}

size_t gf_bucket_points(const gf_bucket *bucket, gf_plot_point points[4])
{
    size_t count = 0;
    for (int64_t after = -1; count < 4; after = points[count++].order) {
        const gf_plot_point *next = NULL;
        for (const gf_plot_point *point = bucket->extremes; point < bucket->extremes + 4; point++)
            if (point->order > after && (!next || point->order < next->order))
                next = point;
        if (!next)
            break;
        points[count] = *next;
    }
    return count;
}

static void add_annotation(gf_panel *panel, gf_annotation note)
{
    note.label = gf_arena_text(&panel->plot->arena, note.label);
    if (panel->plot->arena.failed || !GF_PUSH(&panel->annotations, note))
        panel->plot->arena.failed = true;
}

static void annotate(gf_panel *panel, gf_annotation note)
{
    if (panel && panel->annotations.count < MOST_ANNOTATIONS &&
        panel->plot->overlay <= (note.kind == GF_TICK) &&
        isfinite(note.from.x + note.from.y + note.to.x + note.to.y))
        add_annotation(panel, note);
}

void gf_panel_tick(gf_panel *panel, gf_axis axis, double at, const char *label)
{
    annotate(panel, (gf_annotation){GF_TICK, axis, {at, 0}, .label = label});
}

int gf_panel_category(gf_panel *panel, gf_axis axis, const char *label)
{
    int place = 0;
    for (size_t i = 0; panel && i < panel->annotations.count; i++) {
        const gf_annotation *note = &panel->annotations.items[i];
        if (note->kind != GF_TICK || note->axis != axis)
            continue;
        if (strcmp(note->label, label) == 0)
            return (int)note->from.x;
        place++;
    }
    if (panel)
        add_annotation(panel, (gf_annotation){GF_TICK, axis, {place, 0}, .label = label});
    return place;
}

void gf_panel_rule(gf_panel *panel, gf_axis axis, double at, gf_colour colour, const char *label)
{
    annotate(panel, (gf_annotation){GF_RULE, axis, {at, 0}, {at, 0}, colour, label});
}

void gf_panel_band(gf_panel *panel, gf_axis axis, double low, double high, gf_colour colour)
{
    annotate(panel, (gf_annotation){GF_BAND, axis, {low, 0}, {high, 0}, colour, NULL});
}

void gf_panel_mark(gf_panel *panel, gf_vec2 at, gf_colour colour, const char *label)
{
    annotate(panel, (gf_annotation){GF_MARK, .from = at, .colour = colour, label});
}

void gf_panel_text(gf_panel *panel, gf_vec2 centre, gf_colour colour, const char *label)
{
    annotate(panel, (gf_annotation){GF_CAPTION, .from = centre, .to = centre, colour, label});
}

double *gf_panel_heat_map(gf_panel *panel, int columns, int rows, gf_vec2 first, gf_vec2 last,
                          const char *label)
{
    if (!panel || columns < 2 || rows < 2)
        return NULL;
    const size_t count = (size_t)columns * (size_t)rows;
    double *values = gf_arena_alloc(&panel->plot->arena, count * sizeof *values);
    for (size_t i = 0; values && i < count; i++)
        values[i] = GF_NULL;
    panel->labels[GF_COLOUR_AXIS] = gf_arena_text(&panel->plot->arena, label);
    panel->heat.columns = columns;
    panel->heat.rows = rows;
    panel->heat.first = first;
    panel->heat.last = last;
    return panel->heat.values = values;
}

void gf_panel_cell(gf_panel *panel, gf_vec2 low, gf_vec2 high, double value, const char *label)
{
    if (!panel || !isfinite(value + low.x + low.y + high.x + high.y))
        return;
    if (!panel->labels[GF_COLOUR_AXIS])
        panel->labels[GF_COLOUR_AXIS] = gf_arena_text(&panel->plot->arena, label);
    if (!GF_PUSH(&panel->cells, (gf_plot_cell){low, high, value}))
        panel->plot->arena.failed = true;
}
