#include "input/text/decode.h"
#include "core/text/utf8.h"

enum { BYTE_ORDER_MARK = 0xFEFF, DOS_END_OF_FILE = 0x1A, ESCAPE = 0x1B, NO_BREAK_SPACE = 0xA0 };

gf_decoder gf_decoder_for(gf_span first_bytes)
{
    unsigned char b[4] = {1, 1, 1, 1};
    memcpy(b, first_bytes.data, gf_min_size(first_bytes.size, 4));
    if (memcmp(b, "\xFF\xFE\0\0", 4) == 0 || memcmp(b, "\0\0\xFE\xFF", 4) == 0)
        return (gf_decoder){.unit = 4, .big_endian = b[0] == 0};
    /* Without a mark, UTF-16 shows by the zero half of its ASCII characters. */
    if (memcmp(b, "\xFF\xFE", 2) == 0 || (b[0] && !b[1] && b[2] && !b[3]))
        return (gf_decoder){.unit = 2};
    if (memcmp(b, "\xFE\xFF", 2) == 0 || (!b[0] && b[1] && !b[2] && b[3]))
        return (gf_decoder){.unit = 2, .big_endian = true};
    return (gf_decoder){.unit = 1};
}

static uint32_t take_unit(const gf_decoder *decoder, gf_span *raw)
{
    uint32_t code = 0;
    if (raw->size < decoder->unit) {
        *raw = gf_span_from(*raw, raw->size);
        return GF_REPLACEMENT_CHARACTER;
    }
    for (size_t i = 0; i < decoder->unit; i++)
        code =
            code << 8 | (unsigned char)raw->data[decoder->big_endian ? i : decoder->unit - 1 - i];
    *raw = gf_span_from(*raw, decoder->unit);
    return code;
}

static uint32_t take_character(const gf_decoder *decoder, gf_span *raw)
{
    uint32_t code;
    if (decoder->unit == 1) {
        const size_t size = gf_utf8_decode(*raw, &code);
        if (size == 0)
            code = (unsigned char)raw->data[0]; /* not UTF-8, so most likely Latin-1 */
        *raw = gf_span_from(*raw, size ? size : 1);
        return code;
    }
    code = take_unit(decoder, raw);
    if (code >= 0xD800 && code < 0xDC00 && decoder->unit == 2) {
        gf_span after = *raw;
        const uint32_t low = take_unit(decoder, &after);
        if (low >= 0xDC00 && low < 0xE000) {
            *raw = after;
            return 0x10000 + ((code - 0xD800) << 10) + (low - 0xDC00);
        }
    }
    return (code >= 0xD800 && code < 0xE000) || code > 0x10FFFF ? GF_REPLACEMENT_CHARACTER : code;
}

static bool is_plain(char c)
{
    return (signed char)c > 0 && c != '\r' && c != DOS_END_OF_FILE && c != ESCAPE;
}

/* The length of the leading run that needs no decoding, found eight bytes at a time: subtracting 1
 * from a zero byte sets its top bit. */
static size_t plain_run(gf_span raw)
{
    const uint64_t ones = UINT64_C(0x0101010101010101);
    size_t size = 0;
    for (uint64_t word; size + 8 <= raw.size; size += 8) {
        memcpy(&word, raw.data + size, 8);
        const uint64_t returns = word ^ ones * '\r';
        const uint64_t escapes = (word | ones) ^ ones * ESCAPE; /* and DOS_END_OF_FILE, one less */
        if ((word | (word - ones) | (returns - ones) | (escapes - ones)) & ones * 0x80)
            break;
    }
    while (size < raw.size && is_plain(raw.data[size]))
        size++;
    return size;
}

/* Whether `code` is part of a colour code, such as a log copied from a terminal holds. */
static bool is_colour_code(gf_decoder *decoder, uint32_t code)
{
    const bool inside = decoder->escape == GF_INSIDE_ESCAPE;
    const bool goes_on = inside ? code >= '0' && code <= '?' : decoder->escape && code == '[';
    decoder->escape = code == ESCAPE ? GF_AFTER_ESCAPE
                      : goes_on      ? GF_INSIDE_ESCAPE
                                     : GF_OUTSIDE_ESCAPE;
    return decoder->escape || (inside && code >= '@' && code <= '~');
}

/* CR, CR LF and CR CR LF each end one line; adb on Windows writes the last. */
static size_t put_character(gf_decoder *decoder, uint32_t code, char *out)
{
    size_t size = 0;
    if (is_colour_code(decoder, code))
        return 0;
    if (code == '\r' && decoder->held_returns < 2) {
        decoder->held_returns++;
        return 0;
    }
    if (code == '\r') {
        *out = '\n';
        return 1;
    }
    for (; decoder->held_returns > 0; decoder->held_returns--)
        if (code != '\n')
            out[size++] = '\n';
    decoder->binary |= code == 0;
    if (code == BYTE_ORDER_MARK || code == DOS_END_OF_FILE || code == 0)
        return size;
    return size + gf_utf8_encode(code == NO_BREAK_SPACE ? ' ' : code, out + size);
}

size_t gf_decode(gf_decoder *decoder, gf_span *raw, bool last, char *out)
{
    size_t size = 0;
    while (raw->size > 0 && !decoder->binary) {
        const bool at_rest = decoder->unit == 1 && !decoder->held_returns && !decoder->escape;
        const size_t run = at_rest ? plain_run(*raw) : 0;
        if (run > 0) {
            memcpy(out + size, raw->data, run);
            size += run;
            *raw = gf_span_from(*raw, run);
        } else if (last || raw->size >= 4 || (decoder->unit == 1 && (signed char)*raw->data >= 0)) {
            size += put_character(decoder, take_character(decoder, raw), out + size);
        } else {
            break;
        }
    }
    return last ? size + put_character(decoder, BYTE_ORDER_MARK, out + size) : size;
}
