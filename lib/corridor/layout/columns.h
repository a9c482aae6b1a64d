/* What the readers of traces, spawn logs and pools share. */
#ifndef GF_CORRIDOR_LAYOUT_COLUMNS_H
#define GF_CORRIDOR_LAYOUT_COLUMNS_H

#include "corridor/layout/axes.h"
#include "input/records/records.h"

extern const char *const gf_corridor_axis_columns[3];
#define GF_CORRIDOR_TIME_COLUMN "t|time|timestamp|seconds"
#define GF_CORRIDOR_EVENT_COLUMN "event|action|type"

/* Opens a file that should hold `what`, and peeks at its head. A layout is refused as such. */
gf_text *gf_corridor_open_table(const gf_source *source, const char *what, gf_span *head,
                                gf_error *error);

/* A coordinate in the unit of `axes`, whichever unit its header names. */
bool gf_corridor_read_coordinate(const gf_records *records, int column, gf_corridor_axes axes,
                                 double *coordinate, gf_error *error);

#endif
