#include "input/text/text.h"
#include "core/memory.h"
#include "input/text/bytes.h"
#include "input/text/decode.h"
#include "input/text/normalize.h"

#include <inttypes.h>
#include <stdlib.h>

enum { CHUNK = 1 << 16 };
#define MOST_HELD (2 * GF_MAX_PREAMBLE_BYTES)

struct gf_text {
    gf_source source;
    gf_bytes *bytes;
    gf_decoder decoder;
    gf_normalizer normalizer;
    bool ended;
    gf_place place;
    int64_t last_line;

    char *window; /* decoded text, of which [start, end) is unread */
    size_t start, end, capacity;

    bool holding; /* the text from `held` on is kept, to be read again */
    size_t held;
    gf_place held_place;

    bool failed; /* for good, so that going back and reading on meets the same error */
    gf_error failure;

    size_t raw_size; /* bytes read but not yet decoded */
    char raw[CHUNK];
};

gf_place gf_place_after(gf_place start, gf_span passed)
{
    const char *line_end;
    while (passed.size > 0 && (line_end = memchr(passed.data, '\n', passed.size))) {
        start.line++;
        start.column = 1;
        passed = gf_span_from(passed, (size_t)(line_end + 1 - passed.data));
    }
    start.column += (int64_t)passed.size;
    return start;
}

void gf_error_locate(gf_error *error, gf_place place)
{
    if (place.line > 0 && place.column > 0)
        gf_error_prefix(error, "%s:%" PRId64 ":%" PRId64, place.name, place.line, place.column);
    else if (place.line > 0)
        gf_error_prefix(error, "%s:%" PRId64, place.name, place.line);
    else
        gf_error_prefix(error, "%s", place.name);
}

gf_text *gf_text_open(const gf_source *source, gf_error *error)
{
    gf_text *text = calloc(1, sizeof *text);
    if (!text) {
        (void)gf_fail_memory(error);
        return NULL;
    }
    text->source = *source;
    text->place = (gf_place){gf_source_name(source), 1, 1};
    text->bytes = gf_bytes_open(source, error);
    if (text->bytes)
        return text;
    free(text);
    return NULL;
}

void gf_text_close(gf_text *text)
{
    if (!text)
        return;
    gf_bytes_close(text->bytes);
    gf_decoder_close(&text->decoder);
    free(text->window);
    free(text);
}

gf_span gf_text_at_hand(const gf_text *text)
{
    return text->window ? (gf_span){text->window + text->start, text->end - text->start}
                        : gf_span_of("");
}

static bool make_room(gf_text *text, size_t room, gf_error *error)
{
    if (!text->holding && text->start > 0 && text->start >= text->end - text->start) {
        memmove(text->window, text->window + text->start, text->end - text->start);
        text->end -= text->start;
        text->start = 0;
    }
    return gf_reserve(&text->window, &text->capacity, text->end + room, 1) || gf_fail_memory(error);
}

static bool open_decoder(gf_text *text, gf_span first_bytes, gf_error *error)
{
    if (gf_span_starts(first_bytes, "PK\3\4"))
        return gf_fail(error, "%s: is a zip archive or a spreadsheet; unpack it, or save it as CSV",
                       text->place.name);
    return gf_decoder_open(&text->decoder, gf_source_options(&text->source)->encoding, first_bytes,
                           error);
}

static bool check_decoded(const gf_text *text, gf_error *error)
{
    gf_ledger_entry *entry = text->decoder.met_latin1 ? gf_source_entry(&text->source) : NULL;
    if (entry)
        entry->latin1 = true;
    if (!text->normalizer.binary && !text->decoder.misfit)
        return true;
    const gf_place end = gf_place_after(text->place, gf_text_at_hand(text));
    if (text->normalizer.binary)
        return gf_fail_at(error, end,
                          "holds a NUL byte, so it is binary or damaged; only text can be read");
    return gf_fail_at(error, end, "this is not %s text; check `encoding`", text->decoder.encoding);
}

static bool decode_chunk(gf_text *text, gf_error *error)
{
    size_t size;
    if (!gf_bytes_read(text->bytes, text->raw + text->raw_size, CHUNK - text->raw_size, &size,
                       error))
        return false;
    text->ended = size == 0;

    gf_span raw = {text->raw, text->raw_size + size}, decoded;
    if ((!text->decoder.unit && !open_decoder(text, raw, error)) ||
        !gf_decode(&text->decoder, &raw, text->ended, &decoded, error) ||
        !make_room(text, GF_NORMALIZED_SIZE(decoded.size) + 1, error))
        return false;
    text->end += gf_normalize(&text->normalizer, decoded, text->ended, text->window + text->end);
    text->window[text->end] = '\0';
    memmove(text->raw, raw.data, raw.size);
    text->raw_size = raw.size;

    return check_decoded(text, error);
}

static bool decode_more(gf_text *text, gf_error *error)
{
    if (text->holding && text->start - text->held > MOST_HELD)
        return gf_fail(error, "%s: too much text to go back over", text->place.name);
    text->failed = text->failed || !decode_chunk(text, &text->failure);
    if (text->failed)
        *error = text->failure;
    return !text->failed;
}

const gf_source *gf_text_source(const gf_text *text)
{
    return &text->source;
}

void gf_text_hold(gf_text *text)
{
    text->holding = true;
    text->held = text->start;
    text->held_place = text->place;
}

void gf_text_rewind(gf_text *text)
{
    text->holding = false;
    text->start = text->held;
    text->place = text->held_place;
}

bool gf_text_peek(gf_text *text, size_t wanted, gf_span *ahead, gf_error *error)
{
    while (text->end - text->start < wanted && !text->ended)
        if (!decode_more(text, error))
            return false;
    *ahead = gf_text_at_hand(text);
    return true;
}

void gf_text_skip(gf_text *text, size_t size)
{
    text->place = gf_place_after(text->place, (gf_span){gf_text_at_hand(text).data, size});
    text->start += size;
}

gf_read gf_text_line(gf_text *text, gf_span *line, gf_error *error)
{
    gf_span ahead = gf_text_at_hand(text);
    const char *end = memchr(ahead.data, '\n', ahead.size);
    while (!end && !text->ended && ahead.size <= GF_MAX_RECORD_BYTES) {
        const size_t searched = ahead.size;
        if (!gf_text_peek(text, searched + 1, &ahead, error))
            return GF_READ_FAILED;
        end = memchr(ahead.data + searched, '\n', ahead.size - searched);
    }
    *line = (gf_span){ahead.data, end ? (size_t)(end - ahead.data) : ahead.size};
    if (line->size > GF_MAX_RECORD_BYTES) {
        (void)gf_fail_at(error, text->place, GF_LINE_TOO_LONG);
        return GF_READ_FAILED;
    }
    if (ahead.size == 0)
        return GF_READ_END;
    text->start += line->size + (end != NULL);
    text->last_line = text->place.line++;
    text->place.column = 1;
    return GF_READ_OK;
}

bool gf_text_rest(gf_text *text, gf_span *rest, gf_error *error)
{
    return gf_text_peek(text, GF_MAX_DOCUMENT_BYTES + 1, rest, error) &&
           (rest->size <= GF_MAX_DOCUMENT_BYTES ||
            gf_fail(error, "%s: is too large; the limit for a file that is read whole is 64 MiB",
                    text->place.name));
}

gf_place gf_text_place(const gf_text *text)
{
    return text->place;
}

gf_place gf_text_line_place(const gf_text *text)
{
    return (gf_place){text->place.name, text->last_line, 1};
}
