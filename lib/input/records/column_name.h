/* What the name of a column says besides: its unit, and which vector it is a component of. */
#ifndef GF_INPUT_RECORDS_COLUMN_NAME_H
#define GF_INPUT_RECORDS_COLUMN_NAME_H

#include "core/text/span.h"

/* Whether a word, perhaps in brackets, is a unit that a header might carry. */
bool gf_is_unit(gf_span word);
gf_span gf_without_brackets(gf_span unit);

/* Takes the unit off "x (cm)", "x [cm]", "time_ms" or "timeMs", and returns it. */
gf_span gf_split_unit(gf_span *name);

/* Whether a word is a usual name for a position or a velocity. */
bool gf_names_a_vector(gf_span word);

/* "x" for position.x or PosX, "vx" for velocity.x, and so on; else NULL. */
const char *gf_short_name(gf_span name);

/* Whether a name is so usual for a column that a line which holds it is likely to be a header. */
bool gf_is_usual_name(gf_span name);

#endif
