/* Drawing on the panels of a plot. Every function accepts a NULL panel or series and does nothing,
 * so a command draws without asking whether a plot is wanted. Labels are plain text, and copied. */
#ifndef GF_REPORT_PLOT_PLOT_H
#define GF_REPORT_PLOT_PLOT_H

#include "core/text/short_text.h"

typedef struct gf_plot gf_plot;
typedef struct gf_panel gf_panel;
typedef struct gf_series gf_series;

/* The first seven can be told apart with any colour vision; gf_nth_colour cycles through them. */
typedef enum {
    GF_BLUE,
    GF_ORANGE,
    GF_GREEN,
    GF_RED,
    GF_PURPLE,
    GF_SKY,
    GF_BLACK,
    GF_GREY /* for references; it stays grey when runs are overlaid */
} gf_colour;

static inline gf_colour gf_nth_colour(size_t index)
{
    return (gf_colour)(index % GF_GREY);
}

typedef enum {
    GF_LINE,
    GF_THIN_LINE,
    GF_DASHES,
    GF_STEPS,
    GF_LINE_AND_POINTS,
    GF_POINTS,
    GF_DOTS,
    GF_CROSSES,
    GF_BARS,
    GF_AREA, /* each stroke is a filled polygon; never decimated */
    GF_BALLS,
    GF_THICK_LINE
} gf_style;

enum {
    GF_LOG_X = 1 << 0,
    GF_LOG_Y = 1 << 1,
    GF_LOG_COLOUR = 1 << 2,
    GF_EQUAL_AXES = 1 << 3, /* a plan: one unit is as long on both axes */
    GF_Y_DOWN = 1 << 4,
    GF_ANIMATED = 1 << 5 /* an animation shows only such panels, and a still picture the others */
};

typedef enum { GF_X_AXIS, GF_Y_AXIS, GF_COLOUR_AXIS } gf_axis;

void gf_panel_options(gf_panel *panel, unsigned options);
/* Either end may be GF_AUTO. By default an axis spans the series and rules, with a margin. */
void gf_panel_range(gf_panel *panel, gf_axis axis, double low, double high);
/* Replaces the axis's numbers with these labels. On the colour axis they make categories 0, 1, ...
 */
void gf_panel_tick(gf_panel *panel, gf_axis axis, double at, const char *label);
/* The place of the tick with that label, which is made at 0, 1, ... if need be. Overlays share
 * them. */
int gf_panel_category(gf_panel *panel, gf_axis axis, const char *label);

/* Series are drawn in the order made. A `label` of NULL stays out of the key. */
gf_series *gf_panel_series(gf_panel *panel, gf_style style, gf_colour colour, const char *label);
/* Any number of points may be added: a long series is thinned, and keeps its extremes. A point
 * that is not finite ends the stroke. */
void gf_series_add(gf_series *series, double x, double y);
void gf_series_end_stroke(gf_series *series);
/* A whole stroke, closed back to its first point. */
void gf_series_add_polygon(gf_series *series, const gf_vec2 *points, size_t count);

/* Annotations. A `label` may be NULL, and one at a place that is not finite is left out. So is the
 * label of a rule or mark if earlier ones leave it no room. */
void gf_panel_rule(gf_panel *panel, gf_axis axis, double at, gf_colour colour, const char *label);
void gf_panel_band(gf_panel *panel, gf_axis axis, double low, double high, gf_colour colour);
void gf_panel_mark(gf_panel *panel, gf_vec2 at, gf_colour colour, const char *label);
void gf_panel_text(gf_panel *panel, gf_vec2 centre, gf_colour colour, const char *label);

/* A heat map of at least 2 x 2 cells, with `first` and `last` the centres of opposite corners.
 * Returns the cells to fill, row by row; they start as null, which is drawn blank. */
double *gf_panel_heat_map(gf_panel *panel, int columns, int rows, gf_vec2 first, gf_vec2 last,
                          const char *label);

/* A rectangle coloured by `value`, on a colour scale that `label` names. */
void gf_panel_cell(gf_panel *panel, gf_vec2 low, gf_vec2 high, double value, const char *label);

/* ---- Animation, which plays in real time */

#define GF_LONGEST_ANIMATION 30 /* s */

/* Makes the series move: from time `t` until its next pose, it is these points. Times rise, and
 * `count` stays the same. False once later poses would not be shown. */
bool gf_series_pose(gf_series *series, double t, const gf_vec2 *points, size_t count);

/* The animation lasts as long as the longest of these. */
void gf_panel_play_for(gf_panel *panel, double seconds);

/* For runs side by side: takes the next of x = 0, 1, ... and labels it. An overlaid run has its own
 * label. */
int gf_panel_lane(gf_panel *panel, const char *label);

/* ---- For the owner of the plot */

gf_plot *gf_plot_new(void);
void gf_plot_free(gf_plot *plot);

/* The panel with this title, which is made if there is none. */
gf_panel *gf_plot_panel(gf_plot *plot, const char *title, const char *x_label, const char *y_label);

/* Starts another run in the same panels: its series take one colour and this label, and
 * annotations are left out. */
void gf_plot_overlay(gf_plot *plot, const char *label);

#endif
