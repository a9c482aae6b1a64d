#include "core/text/utf8.h"

#include <stdlib.h>
#include <uninorm.h>
#include <unistr.h>
#include <uniwidth.h>

size_t gf_utf8_decode(gf_span text, uint32_t *code)
{
    const int size = text.size > 0 ? u8_mbtoucr(code, (const uint8_t *)text.data, text.size) : 0;
    return size > 0 ? (size_t)size : 0;
}

uint32_t gf_utf8_next(gf_span *text)
{
    uint32_t code = (unsigned char)text->data[0];
    const size_t size = code < 0x80 ? 1 : gf_utf8_decode(*text, &code);
    *text = gf_span_from(*text, size ? size : 1);
    return size ? code : GF_REPLACEMENT_CHARACTER;
}

size_t gf_utf8_encode(uint32_t code, char bytes[4])
{
    const int size = u8_uctomb((uint8_t *)bytes, code, 4);
    return size > 0 ? (size_t)size : gf_utf8_encode(GF_REPLACEMENT_CHARACTER, bytes);
}

size_t gf_utf8_width(gf_span text)
{
    return (size_t)u8_width((const uint8_t *)text.data, text.size, "UTF-8");
}

/* Eight bytes at a time, since every byte of a log passes through here. */
size_t gf_ascii_run(gf_span text)
{
    size_t size = 0;
    for (uint64_t word; size + 8 <= text.size; size += 8) {
        memcpy(&word, text.data + size, 8);
        if (word & UINT64_C(0x8080808080808080))
            break;
    }
    while (size < text.size && (signed char)text.data[size] >= 0)
        size++;
    return size;
}

gf_span gf_utf8_fold(gf_span text, gf_buffer *scratch)
{
    if (gf_ascii_run(text) == text.size)
        return text;
    size_t size = 0;
    uint8_t *folded =
        u8_normalize(UNINORM_NFKC, (const uint8_t *)text.data, text.size, NULL, &size);
    gf_buffer_clear(scratch);
    scratch->failed |= !folded;
    if (folded)
        gf_buffer_append(scratch, folded, size);
    free(folded);
    return scratch->failed ? text : (gf_span){gf_buffer_text(scratch), scratch->size};
}
