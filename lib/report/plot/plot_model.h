/* The inside of a plot, for the code that turns it into a picture. */
#ifndef GF_REPORT_PLOT_PLOT_MODEL_H
#define GF_REPORT_PLOT_PLOT_MODEL_H

#include "core/memory.h"
#include "report/plot/plot.h"

typedef struct {
    double x, y;
    int64_t order, stroke;
} gf_plot_point;

/* A run of points, kept as those with the least and greatest x and y. */
typedef struct {
    gf_plot_point extremes[4];
} gf_bucket;

struct gf_series {
    gf_plot *plot;
    gf_style style;
    gf_colour colour;
    const char *label;
    GF_ARRAY(gf_bucket) buckets;
    int64_t points, per_bucket, stroke;
    GF_ARRAY(gf_vec2) poses; /* `pose_size` points for each frame of an animation */
    size_t pose_size;
    gf_series *next;
};

/* Browsers slow down a GIF that has more frames a second. */
enum { GF_ANIMATION_RATE = 50 };

/* The points of a series that moves, which keeps its last pose. */
const gf_vec2 *gf_series_pose_at(const gf_series *series, int frame);

/* The distinct points of a bucket, in the order added. */
size_t gf_bucket_points(const gf_bucket *bucket, gf_plot_point points[4]);

typedef enum { GF_RULE, GF_BAND, GF_MARK, GF_CAPTION, GF_TICK } gf_annotation_kind;

/* A rule, band or tick has its places along `axis` in from.x and to.x. */
typedef struct {
    gf_annotation_kind kind;
    gf_axis axis;
    gf_vec2 from, to;
    gf_colour colour;
    const char *label;
} gf_annotation;

typedef struct {
    gf_vec2 low, high;
    double value;
} gf_plot_cell;

typedef struct {
    double low, high;
} gf_extent;

struct gf_panel {
    gf_plot *plot;
    const char *title, *labels[3]; /* by gf_axis */
    unsigned options;
    gf_extent ranges[3];
    gf_series *series;
    GF_ARRAY(gf_annotation) annotations;
    GF_ARRAY(gf_plot_cell) cells;
    struct {
        int columns, rows;
        gf_vec2 first, last;
        double *values;
    } heat;
    int labelled_overlay; /* the last overlaid run that has its entry in the key */
    int lanes;
    gf_panel *next;
};

struct gf_plot {
    gf_panel *panels;
    int overlay; /* counted from 1; 0 for a single run */
    const char *overlay_label;
    double seconds; /* of animation, as asked for */
    gf_arena arena;
};

int gf_plot_last_frame(const gf_plot *plot);

/* The stretch of an axis that the panel shows. */
gf_extent gf_panel_extent(const gf_panel *panel, gf_axis axis);

/* Whether a value can be placed on an axis: finite, and positive on a logarithmic one. */
bool gf_panel_accepts(const gf_panel *panel, gf_axis axis, double value);

static inline bool gf_panel_is_log(const gf_panel *panel, gf_axis axis)
{
    return panel->options & ((unsigned)GF_LOG_X << axis);
}

#endif
