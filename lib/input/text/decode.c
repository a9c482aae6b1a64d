#include "input/text/decode.h"
#include "core/text/utf8.h"

#include <errno.h>
#include <stdlib.h>
#include <uniconv.h>
#include <unistr.h>

/* Frozen: the released tools read such files, and that is the only reason to detect anything. In a
 * pattern, ? is any byte but 0, which is how UTF-16 without a mark shows its ASCII. */
static const struct {
    char pattern[4];
    size_t size, unit;
    const char *encoding;
} signatures[] = {
    {"\xFF\xFE\0\0", 4, 4, "UTF-32LE"}, {"\0\0\xFE\xFF", 4, 4, "UTF-32BE"},
    {"\xFF\xFE", 2, 2, "UTF-16LE"},     {"\xFE\xFF", 2, 2, "UTF-16BE"},
    {"?\0?\0", 4, 2, "UTF-16LE"},       {"\0?\0?", 4, 2, "UTF-16BE"},
};

static bool starts_like(gf_span bytes, const char *pattern, size_t size)
{
    for (size_t i = 0; i < size; i++)
        if (i == bytes.size || (pattern[i] == '?' ? !bytes.data[i] : bytes.data[i] != pattern[i]))
            return false;
    return true;
}

bool gf_decoder_open(gf_decoder *decoder, const char *encoding, gf_span first_bytes,
                     gf_error *error)
{
    *decoder = (gf_decoder){encoding, .unit = 1, .named = encoding != NULL};
    for (size_t i = 0; i < GF_COUNT(signatures) && !decoder->encoding; i++)
        if (starts_like(first_bytes, signatures[i].pattern, signatures[i].size))
            *decoder = (gf_decoder){signatures[i].encoding, signatures[i].unit};
    if (!decoder->encoding)
        return true;
    decoder->converter = iconv_open("UTF-8", decoder->encoding);
    if ((intptr_t)decoder->converter != -1)
        return true;
    gf_error_set(error, decoder->named ? GF_BAD_INPUT : GF_ENVIRONMENT,
                 "no encoding is called '%.60s' here; 'iconv -l' lists those that are",
                 decoder->encoding);
    decoder->encoding = NULL;
    return false;
}

void gf_decoder_close(gf_decoder *decoder)
{
    if (decoder->encoding)
        iconv_close(decoder->converter);
    gf_buffer_free(&decoder->converted);
}

/* Where a signature vouches for the encoding, a damaged character becomes U+FFFD. */
static void convert(gf_decoder *decoder, gf_span *raw, bool last)
{
    while (raw->size > 0) {
        char block[1 << 12], *out = block, *in;
        size_t room = sizeof block;
        memcpy(&in, &raw->data, sizeof in); /* iconv does not write there, but lacks the const */
        const int fault =
            iconv(decoder->converter, &in, &raw->size, &out, &room) == (size_t)-1 ? errno : 0;
        raw->data = in;
        gf_buffer_append(&decoder->converted, block, sizeof block - room);
        decoder->misfit = decoder->named && (fault == EILSEQ || (fault == EINVAL && last));
        if (decoder->misfit || (fault == EINVAL && !last))
            return;
        if (fault == EINVAL || fault == EILSEQ) {
            gf_buffer_add(&decoder->converted, "\xEF\xBF\xBD");
            *raw = gf_span_from(*raw, gf_min_size(decoder->unit, raw->size));
        }
    }
}

/* How many bytes at the end are the start of a UTF-8 character. */
static size_t unfinished_tail(gf_span raw)
{
    ucs4_t code;
    for (size_t size = 1; size <= gf_min_size(raw.size, 3); size++)
        if (u8_mbtoucr(&code, (const uint8_t *)raw.data + raw.size - size, size) == -2)
            return size;
    return 0;
}

/* A run of bytes above ASCII, which the release reads as Latin-1 if it is not UTF-8. */
static void convert_run(gf_decoder *decoder, gf_span run)
{
    if (!u8_check((const uint8_t *)run.data, run.size)) {
        gf_buffer_append(&decoder->converted, run.data, run.size);
        return;
    }
    size_t size = 0;
    uint8_t *text =
        u8_conv_from_encoding("ISO-8859-1", iconveh_error, run.data, run.size, NULL, NULL, &size);
    decoder->met_latin1 = true;
    decoder->converted.failed |= !text;
    if (text)
        gf_buffer_append(&decoder->converted, text, size);
    free(text);
}

static void convert_runs(gf_decoder *decoder, gf_span *raw, bool last)
{
    gf_span rest = {raw->data, raw->size - (last ? 0 : unfinished_tail(*raw))};
    *raw = gf_span_from(*raw, rest.size);
    while (rest.size > 0) {
        const size_t start = gf_ascii_run(rest);
        size_t end = start;
        while (end < rest.size && (signed char)rest.data[end] < 0)
            end++;
        gf_buffer_append(&decoder->converted, rest.data, start);
        if (end > start)
            convert_run(decoder, (gf_span){rest.data + start, end - start});
        rest = gf_span_from(rest, end);
    }
}

bool gf_decode(gf_decoder *decoder, gf_span *raw, bool last, gf_span *text, gf_error *error)
{
    if (!decoder->encoding && gf_ascii_run(*raw) == raw->size) {
        *text = *raw;
        *raw = gf_span_from(*raw, raw->size);
        return true;
    }
    gf_buffer_clear(&decoder->converted);
    if (decoder->encoding)
        convert(decoder, raw, last);
    else
        convert_runs(decoder, raw, last);
    *text = (gf_span){gf_buffer_text(&decoder->converted), decoder->converted.size};
    return !decoder->converted.failed || gf_fail_memory(error);
}
