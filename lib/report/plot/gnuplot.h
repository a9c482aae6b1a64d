/* From a plot to a picture, through gnuplot. It gets no file names and no shell: the script goes in
 * by one pipe, and the picture comes back by another. */
#ifndef GF_REPORT_PLOT_GNUPLOT_H
#define GF_REPORT_PLOT_GNUPLOT_H

#include "core/memory.h"
#include "report/plot/plot.h"

typedef enum { GF_SVG, GF_PNG, GF_PDF, GF_TERMINAL, GF_GIF } gf_picture_format;

/* By the extension of `path`, or "term". */
bool gf_picture_format_of(const char *path, gf_picture_format *format, gf_error *error);

bool gf_plot_is_empty(const gf_plot *plot);

/* With `latin_only`, other characters in labels are written as '?'. Returns the highest character
 * code in any label. */
uint32_t gf_gnuplot_script(const gf_plot *plot, gf_picture_format format, bool latin_only,
                           gf_buffer *out);

/* Fills `picture`, which starts empty. A label that no installed font can draw is a finding. */
bool gf_plot_render(const gf_plot *plot, gf_picture_format format, gf_findings *findings,
                    gf_buffer *picture, gf_error *error);

enum { GF_FIRST_NON_LATIN = 0x250 };

#endif
