/* The named values in a line of a log: "t=0.1 x=2", "t: 0.1, x: 2", and vectors as engines print
 * them, "pos=(1, 2, 3)" and "pos=X=1 Y=2 Z=3". */
#ifndef GF_INPUT_RECORDS_KEYED_LINE_H
#define GF_INPUT_RECORDS_KEYED_LINE_H

#include "core/text/span.h"

enum { GF_MAX_PAIRS = 256 };

typedef struct {
    gf_span vector; /* the name of the one that this is a component of, or empty */
    gf_span key, value;
} gf_pair;

typedef struct {
    size_t count;
    gf_pair items[GF_MAX_PAIRS];
} gf_pairs;

/* Finds the line's pairs, up to the limit. */
void gf_pairs_of(gf_span line, gf_pairs *pairs);

#endif
