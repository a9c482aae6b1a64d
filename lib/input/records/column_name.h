/* What the name of a column says besides: its unit, and which vector it is a component of. */
#ifndef GF_INPUT_RECORDS_COLUMN_NAME_H
#define GF_INPUT_RECORDS_COLUMN_NAME_H

#include "core/text/span.h"

enum { GF_LONGEST_PATH = 128 };

/* Whether a word, perhaps in brackets, is a unit that a header might carry. */
bool gf_is_unit(gf_span word);
gf_span gf_without_brackets(gf_span unit);

/* Takes the unit off "x (cm)", "x [cm]", "time_ms" or "timeMs", and returns it. */
gf_span gf_split_unit(gf_span *name);

/* The 2 of "[2]"; else -1. */
int gf_index_in(gf_span suffix);

/* Whether a word is a usual name for a position, a velocity or the like. */
bool gf_names_a_vector(gf_span word);

/* "pos.x", or whichever of the two is not empty. It may lie in `path`. */
gf_span gf_component_name(gf_span vector, gf_span component, char path[GF_LONGEST_PATH]);

/* "x" for position.x or PosX, "vx" for velocity.x, "yaw" for rotation.yaw, and so on; else NULL. */
const char *gf_short_name(gf_span name);

/* Whether a name is so usual for a column that a line which holds it is likely to be a header. */
bool gf_is_usual_name(gf_span name);

#endif
