/* SRS in its "true rotation" form has no table of kicks. Each state has offsets instead, and test k
 * of a turn is offset k of the state that is left, minus that of the state that is entered. */
#ifndef GF_FALL_ROTATION_KICK_OFFSETS_H
#define GF_FALL_ROTATION_KICK_OFFSETS_H

#include "fall/rotation/kick_rows.h"

/* Adds a row for each quarter turn of every table of offsets, and empties the table's own rows. A
 * table has a row for each state, or for each of five tests. False if memory ran out. */
bool gf_fall_expand_offsets(gf_fall_kick_rows *rows);

/* Offset `k` of a state in SRS's published table, with y up. */
gf_fall_cell gf_fall_srs_offset(bool is_i, int state, int k);

#endif
