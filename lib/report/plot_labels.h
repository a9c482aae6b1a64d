/* Finding room for the labels on a panel, so that none is drawn over another. Places and sizes are
 * in characters across and lines up, from the panel's lower left corner. */
#ifndef GF_REPORT_PLOT_LABELS_H
#define GF_REPORT_PLOT_LABELS_H

#include "core/basics.h"

enum { GF_MOST_LABELS = 128 };

/* Fill in `size`, and zero the rest. */
typedef struct {
    gf_vec2 size;
    struct {
        gf_vec2 low, high;
    } taken[GF_MOST_LABELS];
    size_t count;
} gf_label_room;

/* Takes the first free place beside `at` for a label that is `width` characters long. `offset`
 * leads from `at` to the label's nearer end. False if there is no such place. */
bool gf_label_place(gf_label_room *room, gf_vec2 at, double width, gf_vec2 *offset);

#endif
