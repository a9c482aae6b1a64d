/* What the readers of traces, spawn logs and pools share. */
#ifndef GF_CORRIDOR_LAYOUT_COLUMNS_H
#define GF_CORRIDOR_LAYOUT_COLUMNS_H

#include "input/columns/columns.h"

#define GF_CORRIDOR_POSITION_STEMS "|" GF_POSITION_STEMS /* a plain x comes first */
#define GF_CORRIDOR_EVENT_NAMES "event|action|type"

/* Opens a file that should hold `what`, and peeks at its head. A layout is refused as such. */
gf_text *gf_corridor_open_table(const gf_source *source, const char *what, gf_span *head,
                                gf_error *error);

/* Whether the row has one of `words` in that role, in its plain or its full-width form. */
bool gf_corridor_cell_is(const gf_columns *table, int role, const char *words);

#endif
