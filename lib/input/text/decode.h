/* From bytes to UTF-8, by iconv and libunistring. */
#ifndef GF_INPUT_TEXT_DECODE_H
#define GF_INPUT_TEXT_DECODE_H

#include "core/memory.h"
#include "core/text/span.h"

#include <iconv.h>

typedef struct {
    const char *encoding; /* NULL for UTF-8, in which stray bytes are Latin-1 */
    size_t unit;          /* bytes in a code unit; 0 until the decoder is open */
    iconv_t converter;
    bool named; /* by the user, so that a byte which does not fit is a mistake in the name */
    bool met_latin1, misfit;
    gf_buffer converted;
} gf_decoder;

/* Unless an `encoding` is named, the first bytes of the file choose (four, if it has that many). */
bool gf_decoder_open(gf_decoder *decoder, const char *encoding, gf_span first_bytes,
                     gf_error *error);
void gf_decoder_close(gf_decoder *decoder);

/* Takes what it can off the front of `raw`. Unless this is the `last` piece, a character that is
 * cut short stays there. The text lasts until the next call, or until the bytes change. */
bool gf_decode(gf_decoder *decoder, gf_span *raw, bool last, gf_span *text, gf_error *error);

#endif
