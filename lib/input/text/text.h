/* A source as a stream of UTF-8 text with '\n' line ends, whatever way it was saved: gzip, a byte
 * order mark, UTF-16, Latin-1, CRLF. Every reader starts here. Memory stays bounded by the most
 * that the caller asks to see at once. */
#ifndef GF_INPUT_TEXT_TEXT_H
#define GF_INPUT_TEXT_TEXT_H

#include "input/reading.h"

typedef struct gf_text gf_text;

/* A position in a file, counted from 1. A line or column of 0 is left out of messages. */
typedef struct {
    const char *name;
    int64_t line, column;
} gf_place;

gf_text *gf_text_open(const gf_source *source, gf_error *error);
void gf_text_close(gf_text *text);
const gf_source *gf_text_source(const gf_text *text);

/* The unread text: at least `wanted` bytes unless the source ends first, and perhaps more. Spans
 * from this stream are followed by a NUL or a '\n', and last until the next call on it. */
bool gf_text_peek(gf_text *text, size_t wanted, gf_span *ahead, gf_error *error);
gf_span gf_text_at_hand(const gf_text *text); /* as much as there is without reading more */
void gf_text_skip(gf_text *text, size_t size);

/* Takes the next line, without its end. A line over 1 MiB is an error. */
#define GF_LINE_TOO_LONG "the line is too long; the limit is 1 MiB"
gf_read gf_text_line(gf_text *text, gf_span *line, gf_error *error);

/* Peeks at all the rest, which must be within the 64 MiB limit for a document. */
bool gf_text_rest(gf_text *text, gf_span *rest, gf_error *error);

/* For a first look: remembers this point, and goes back to it once. In between, reading fails after
 * 16 MiB. */
void gf_text_hold(gf_text *text);
void gf_text_rewind(gf_text *text);

gf_place gf_text_place(const gf_text *text);      /* of the first unread character */
gf_place gf_text_line_place(const gf_text *text); /* of the line that was taken last */

/* The place that is reached from `start` by reading `passed`. */
gf_place gf_place_after(gf_place start, gf_span passed);

/* Puts "file:line:column: " in front of an error's message. */
void gf_error_locate(gf_error *error, gf_place place);
#define gf_fail_at(error, place, ...) \
    (gf_error_set(error, GF_BAD_INPUT, __VA_ARGS__), gf_error_locate(error, place), false)

#endif
