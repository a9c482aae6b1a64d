/* Finding room for the labels on a panel, so that none is drawn over another, and few over the
 * data. Places and sizes are in characters across and lines up, from the panel's lower left corner.
 */
#ifndef GF_REPORT_PLOT_PLOT_LABELS_H
#define GF_REPORT_PLOT_PLOT_LABELS_H

#include "core/basics.h"

enum { GF_MOST_LABELS = 128, GF_INK_CELLS = 96 };

/* Fill in `size`, and zero the rest. */
typedef struct {
    gf_vec2 size;
    struct {
        gf_vec2 low, high;
    } taken[GF_MOST_LABELS];
    size_t count;
    bool ink[GF_INK_CELLS][GF_INK_CELLS];
} gf_label_room;

/* Notes that a line is drawn there. */
void gf_label_avoid(gf_label_room *room, gf_vec2 from, gf_vec2 to);

typedef struct {
    gf_vec2 anchor;
    gf_vec2 offset; /* from the anchor to the label's nearer end */
} gf_label_spot;

/* Takes the free place beside one of the anchors that covers the least ink; of equals, the first.
 * The label is `width` characters long. False if no place is free. */
bool gf_label_place(gf_label_room *room, const gf_vec2 *anchors, size_t count, double width,
                    gf_label_spot *spot);

#endif
