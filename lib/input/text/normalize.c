#include "input/text/normalize.h"
#include "core/text/utf8.h"

enum { BYTE_ORDER_MARK = 0xFEFF, DOS_END_OF_FILE = 0x1A, ESCAPE = 0x1B, NO_BREAK_SPACE = 0xA0 };

static bool is_plain(char c)
{
    return (signed char)c > 0 && c != '\r' && c != DOS_END_OF_FILE && c != ESCAPE;
}

/* The length of the leading run that needs no change, found eight bytes at a time: subtracting 1
 * from a zero byte sets its top bit. */
static size_t plain_run(gf_span text)
{
    const uint64_t ones = UINT64_C(0x0101010101010101);
    size_t size = 0;
    for (uint64_t word; size + 8 <= text.size; size += 8) {
        memcpy(&word, text.data + size, 8);
        const uint64_t returns = word ^ ones * '\r';
        const uint64_t escapes = (word | ones) ^ ones * ESCAPE; /* and DOS_END_OF_FILE, one less */
        if ((word | (word - ones) | (returns - ones) | (escapes - ones)) & ones * 0x80)
            break;
    }
    while (size < text.size && is_plain(text.data[size]))
        size++;
    return size;
}

/* Whether `code` is part of a colour code, such as a log copied from a terminal holds. */
static bool is_colour_code(gf_normalizer *normalizer, uint32_t code)
{
    const bool inside = normalizer->escape == GF_INSIDE_ESCAPE;
    const bool goes_on = inside ? code >= '0' && code <= '?' : normalizer->escape && code == '[';
    normalizer->escape = code == ESCAPE ? GF_AFTER_ESCAPE
                         : goes_on      ? GF_INSIDE_ESCAPE
                                        : GF_OUTSIDE_ESCAPE;
    return normalizer->escape || (inside && code >= '@' && code <= '~');
}

/* CR, CR LF and CR CR LF each end one line; adb on Windows writes the last. */
static size_t put_character(gf_normalizer *normalizer, uint32_t code, char *out)
{
    size_t size = 0;
    if (is_colour_code(normalizer, code))
        return 0;
    if (code == '\r' && normalizer->held_returns < 2) {
        normalizer->held_returns++;
        return 0;
    }
    if (code == '\r') {
        *out = '\n';
        return 1;
    }
    for (; normalizer->held_returns > 0; normalizer->held_returns--)
        if (code != '\n')
            out[size++] = '\n';
    normalizer->binary |= code == 0;
    if (code == BYTE_ORDER_MARK || code == DOS_END_OF_FILE || code == 0)
        return size;
    return size + gf_utf8_encode(code == NO_BREAK_SPACE ? ' ' : code, out + size);
}

size_t gf_normalize(gf_normalizer *normalizer, gf_span text, bool last, char *out)
{
    size_t size = 0;
    while (text.size > 0 && !normalizer->binary) {
        const size_t run = normalizer->held_returns || normalizer->escape ? 0 : plain_run(text);
        memcpy(out + size, text.data, run);
        text = gf_span_from(text, run);
        size += run > 0 ? run : put_character(normalizer, gf_utf8_next(&text), out + size);
    }
    return last ? size + put_character(normalizer, BYTE_ORDER_MARK, out + size) : size;
}
