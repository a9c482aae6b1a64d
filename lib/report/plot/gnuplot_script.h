/* A gnuplot script as it is being written. Private to gnuplot_script.c and gnuplot_notes.c. */
#ifndef GF_REPORT_PLOT_GNUPLOT_SCRIPT_H
#define GF_REPORT_PLOT_GNUPLOT_SCRIPT_H

#include "core/text/number.h"
#include "core/text/utf8.h"
#include "report/plot/gnuplot.h"
#include "report/plot/plot_labels.h"
#include "report/plot/plot_model.h"

/* In pixels: the width of a character, the height of a line, and the margins round a panel. */
enum { CHARACTER = 8, LINE = 20, MARGINS = 150 };

typedef struct {
    gf_buffer *out;
    gf_picture_format format;
    bool latin_only;
    uint32_t highest_code;
    gf_vec2 panel_size; /* inside the axes, roughly, in characters and lines */
    int rows, columns;  /* of panels */
    int frame;          /* of an animation */
    const gf_panel *panel;
    gf_extent extents[3];
    gf_label_room room;
} script;

extern const char *const gf_script_colours[]; /* Okabe and Ito's, by gf_colour */

void gf_script_quote(script *to, const char *text);

/* The rules, bands, marks and labels of the panel in hand, once its extents are known. */
void gf_script_annotate(script *to);

static inline gf_digits number(double value)
{
    return isfinite(value) ? gf_format_rounded(value, 14) : (gf_digits){"NaN"};
}

static inline double width_of(const char *label)
{
    return (double)gf_utf8_width(gf_span_of(label ? label : ""));
}

#endif
