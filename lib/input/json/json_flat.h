/* A short cut for the usual record of a log: an object of numbers, literals and strings without
 * escapes. It fills nodes that are used again for the next record, and leaves everything else,
 * every error included, to cJSON. Without it, 488,000 touch events take 0.67 s in place of 0.19 s.
 */
#ifndef GF_INPUT_JSON_JSON_FLAT_H
#define GF_INPUT_JSON_JSON_FLAT_H

#include "core/text/span.h"

#include <cJSON.h>

enum { GF_FLAT_MEMBERS = 32, GF_FLAT_BYTES = 4096 };

typedef struct gf_flat_record {
    cJSON root, members[GF_FLAT_MEMBERS];
    char strings[GF_FLAT_BYTES];
} gf_flat_record;

/* Parses the object that starts `text`, which must be followed by a NUL, into a record that began
 * zeroed. Returns the object's size, or 0 if it is not of the usual kind. */
size_t gf_json_flat(gf_span text, gf_flat_record *record);

#endif
