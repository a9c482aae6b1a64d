/* What the symbols in a level stand for: the user's legend, and an account of those that were met.
 */
#ifndef GF_BOUNCE_LEVEL_LEGEND_H
#define GF_BOUNCE_LEVEL_LEGEND_H

#include "bounce/level/level.h"
#include "core/memory.h"
#include "core/text/span.h"

typedef struct {
    gf_span symbol;
    int hits; /* as in gf_bounce_symbol */
} gf_bounce_legend_entry;

/* Starts as {0}, and points into its text. Release it with free(legend.items). */
typedef GF_ARRAY(gf_bounce_legend_entry) gf_bounce_legend;

/* "-1=empty,9=solid,H=2" */
bool gf_bounce_legend_parse(gf_span text, gf_bounce_legend *legend, gf_error *error);

/* NULL if the legend does not have it. Numbers match by value, so 01 is 1. */
const gf_bounce_legend_entry *gf_bounce_legend_find(const gf_bounce_legend *legend, gf_span symbol);

typedef GF_ARRAY(gf_bounce_symbol) gf_bounce_symbol_list;

/* Counts one more cell. False if memory ran out. */
bool gf_bounce_count_symbol(gf_bounce_symbol_list *symbols, gf_arena *arena, gf_span symbol,
                            int hits, bool given);

#endif
