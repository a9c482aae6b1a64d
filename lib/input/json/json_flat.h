/* A short cut for the usual record of a log: an object of numbers, literals and strings without
 * escapes. It fills nodes that are used again for the next record, and leaves everything else,
 * every error included, to cJSON. Without it, 488,000 touch events take 0.67 s in place of 0.19 s.
 */
#ifndef GF_INPUT_JSON_JSON_FLAT_H
#define GF_INPUT_JSON_JSON_FLAT_H

#include "core/text/span.h"

#include <cJSON.h>

enum { GF_FLAT_MEMBERS = 32, GF_FLAT_BYTES = 4096 };

/* What led up to a member's value in the last record, as in `, "x": `. */
typedef struct {
    size_t start, size; /* in `leads` */
} gf_flat_lead;

typedef struct gf_flat_record {
    cJSON root, members[GF_FLAT_MEMBERS];
    char strings[GF_FLAT_BYTES];

    /* Records nearly always repeat their keys, which are then matched instead of parsed. */
    gf_flat_lead known[GF_FLAT_MEMBERS];
    size_t known_count;
    char leads[GF_FLAT_BYTES], keys[GF_FLAT_BYTES];
} gf_flat_record;

/* Parses the object that starts `text`, which must be followed by a NUL, into a record that began
 * zeroed. Returns the object's size, or 0 if it is not of the usual kind. */
size_t gf_json_flat(gf_span text, gf_flat_record *record);

#endif
