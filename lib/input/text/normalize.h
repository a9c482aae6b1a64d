/* UTF-8 as people save it, made plain: '\n' line ends, ordinary spaces, and no byte order marks or
 * terminal colour codes. */
#ifndef GF_INPUT_TEXT_NORMALIZE_H
#define GF_INPUT_TEXT_NORMALIZE_H

#include "core/text/span.h"

/* Starts as {0}. */
typedef struct {
    size_t held_returns; /* carriage returns that may yet be followed by a line feed */
    enum { GF_OUTSIDE_ESCAPE, GF_AFTER_ESCAPE, GF_INSIDE_ESCAPE } escape; /* of a terminal */
    bool binary; /* a NUL was met: this is not text */
} gf_normalizer;

/* The most that a piece can grow to, since a malformed byte becomes U+FFFD. */
#define GF_NORMALIZED_SIZE(size) (3 * (size) + 4)

/* Takes the next piece, of whole characters, and returns the size written. */
size_t gf_normalize(gf_normalizer *normalizer, gf_span text, bool last, char *out);

#endif
