/* The plot of a --vary grid: curves for one parameter, heat maps for two. */
#ifndef GF_CLI_SESSION_VARY_PLOT_H
#define GF_CLI_SESSION_VARY_PLOT_H

#include "cli/session/session.h"

enum { GF_MOST_PLOTTED = 6 };

typedef struct {
    gf_session *session;
    int axes[2], axis_count; /* the fastest axes with more than one value */
    size_t count;
    struct gf_plotted {
        const gf_field *result;
        gf_panel *panel;
        gf_series *curve;
        double *cells;
    } plotted[GF_MOST_PLOTTED];
} gf_vary_plot;

/* Chooses the results; a `count` of 0 means that no plot is wanted. */
bool gf_vary_plot_start(gf_vary_plot *plot, gf_session *session, gf_error *error);

/* `results` is NULL for a combination that is invalid or filtered out. */
void gf_vary_plot_add(gf_vary_plot *plot, const gf_cursor *cursor, const void *results);

/* Labels the axes, now that the runs have named their units. */
void gf_vary_plot_finish(gf_vary_plot *plot);

#endif
