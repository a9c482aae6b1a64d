/* The plot of `hover`: curves of its height and tilt, and an animation from two sides. */
#ifndef PDTUNE_HOVER_PLOT_H
#define PDTUNE_HOVER_PLOT_H

#include "pd/hover/rig.h"
#include "report/report.h"

typedef struct {
    gf_pd_axis across;
    gf_series *ground, *rays, *body;
} hover_view;

typedef struct {
    const gf_pd_rig *rig;
    gf_panel *heights;
    gf_series *height, *ground, *roll, *pitch;
    gf_vec3 half_size; /* of the box that is drawn for the body */
    double reach;      /* how far to each side of it the views see */
    hover_view views[2];
} hover_plot;

void hover_plot_start(hover_plot *plot, gf_report *report, const gf_pd_rig *rig);
void hover_plot_add(hover_plot *plot, const gf_pd_state *state);
void hover_plot_finish(const hover_plot *plot, const gf_pd_hover_result *result);

#endif
