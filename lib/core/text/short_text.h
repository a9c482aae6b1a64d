/* A short text made on the spot, and returned by value so that it can be an argument:
 * gf_panel_mark(panel, at, GF_RED, gf_format_short("peak %g", peak).text). A longer one is cut. */
#ifndef GF_CORE_TEXT_SHORT_TEXT_H
#define GF_CORE_TEXT_SHORT_TEXT_H

#include "core/basics.h"

typedef struct {
    char text[240];
} gf_short_text;

gf_short_text gf_format_short(const char *format, ...) GF_PRINTF(1, 2);

#endif
