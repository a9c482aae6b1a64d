/* libunistring's UTF-8 calls, on spans. */
#ifndef GF_CORE_TEXT_UTF8_H
#define GF_CORE_TEXT_UTF8_H

#include "core/memory.h"
#include "core/text/span.h"

enum { GF_REPLACEMENT_CHARACTER = 0xFFFD };

/* The size of the character that starts `text`, or 0 if it is malformed or cut short. */
size_t gf_utf8_decode(gf_span text, uint32_t *code);

/* Takes one character off a text that is not empty; a malformed byte gives U+FFFD. */
uint32_t gf_utf8_next(gf_span *text);

size_t gf_utf8_encode(uint32_t code, char bytes[4]);

/* Columns on a terminal, where East Asian characters take two and accents none. */
size_t gf_utf8_width(gf_span text);

/* The size of the leading run of ASCII. */
size_t gf_ascii_run(gf_span text);

/* The text in NFKC, where full-width digits, brackets and spaces are their plain forms. It is
 * `text` itself if that is ASCII, and otherwise lies in `scratch`, which is emptied first. */
gf_span gf_utf8_fold(gf_span text, gf_buffer *scratch);

static inline bool gf_is_control(uint32_t code)
{
    return code < 0x20 || (code >= 0x7F && code < 0xA0);
}

#endif
