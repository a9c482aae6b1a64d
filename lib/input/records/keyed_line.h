/* The labelled values in a line of a log, as engines' everyday calls print them:
 *
 *   pair     label "=" value | label ":" value
 *   label    word | word " " word, then perhaps "[0]" or a unit such as "(ms)"
 *   value    number | word | "text" | "(1, 2, 3)" | "X=1 Y=2 Z=3" | "P=1 Y=2 R=3"
 *
 * In a line that has an "=", a ":" marks a pair only before a number or a vector, since a logger's
 * prefix ends in one too. In a line with "Position (1, 2, 3)", a blank marks one as well. */
#ifndef GF_INPUT_RECORDS_KEYED_LINE_H
#define GF_INPUT_RECORDS_KEYED_LINE_H

#include "core/text/span.h"

enum { GF_MAX_PAIRS = 256 };

/* The name of a decimal number that opens the message without a label, as a time often does. */
#define GF_OPENING_NUMBER "1"

/* The word before a label may be part of it, as in "Target Pos", or only a message's last word. So
 * `name` is the least that tells the value from others, and `label` the most that may belong. */
typedef struct {
    gf_span label, name;
    gf_span component; /* "x" or "yaw"; empty unless it is part of a vector */
    gf_span value;
} gf_pair;

typedef struct {
    size_t count;
    gf_pair items[GF_MAX_PAIRS];
} gf_pairs;

/* Finds the line's pairs, up to the limit. */
void gf_pairs_of(gf_span line, gf_pairs *pairs);

/* The components of a text that is one vector and nothing else; how many, or 0 if it is not. */
size_t gf_vector_parts(gf_span text, gf_pair parts[4]);

#endif
