/* A short text made on the spot, and returned by value so that it can be an argument:
 * gf_panel_mark(panel, at, GF_RED, gf_label("peak %g", peak).text). A longer one is cut. */
#ifndef GF_CORE_LABEL_H
#define GF_CORE_LABEL_H

#include "core/basics.h"

typedef struct {
    char text[240];
} gf_label_text;

gf_label_text gf_label(const char *format, ...) GF_PRINTF(1, 2);

#endif
