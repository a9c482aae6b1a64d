/* From bytes as people save them to UTF-8 with '\n' line ends. */
#ifndef GF_INPUT_TEXT_DECODE_H
#define GF_INPUT_TEXT_DECODE_H

#include "core/text/span.h"

typedef struct {
    size_t unit; /* bytes in a code unit: 1, 2 or 4 */
    bool big_endian;
    size_t held_returns; /* carriage returns that may yet be followed by a line feed */
    enum { GF_OUTSIDE_ESCAPE, GF_AFTER_ESCAPE, GF_INSIDE_ESCAPE } escape; /* of a terminal */
    bool binary; /* a NUL was met: this is not text */
} gf_decoder;

/* The most bytes that decoding `size` bytes can give. */
#define GF_DECODED_SIZE(size) (3 * (size) + 4)

/* Chooses the encoding from the first bytes of a file (four, if it has that many). */
gf_decoder gf_decoder_for(gf_span first_bytes);

/* Decodes what it can from the front of `raw` and returns the size written. Unless this is the
 * `last` piece, a character that is cut short stays in `raw`. */
size_t gf_decode(gf_decoder *decoder, gf_span *raw, bool last, char *out);

#endif
