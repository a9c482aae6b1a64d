/* Pieces of text that are not NUL-terminated, and names matched the way people type them. */
#ifndef GF_CORE_TEXT_SPAN_H
#define GF_CORE_TEXT_SPAN_H

#include "core/basics.h"

#include <string.h>

typedef struct {
    const char *data;
    size_t size;
} gf_span;

/* The arguments for "%.*s", cut to a length that suits a message. */
#define GF_QUOTE(span) (int)gf_min_size((span).size, 60), (span).data

static inline gf_span gf_span_of(const char *text)
{
    return (gf_span){text, strlen(text)};
}

static inline gf_span gf_span_from(gf_span span, size_t start)
{
    return (gf_span){span.data + start, span.size - start};
}

static inline bool gf_is_space(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline bool gf_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool gf_is_letter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

gf_span gf_span_trim(gf_span span);
bool gf_span_is(gf_span span, const char *text);
bool gf_span_starts(gf_span span, const char *prefix);
bool gf_span_ends_nocase(gf_span span, const char *suffix);
bool gf_span_has(gf_span span, char character);
bool gf_span_contains(gf_span span, const char *text);
/* The size of the text up to the end of `mark`, which is sought from `start`; or else of all. */
size_t gf_span_through(gf_span span, size_t start, const char *mark);
gf_span gf_span_unquoted(gf_span span); /* without one pair of ' or " around it */

/* What follows a path's last slash, of either kind, since files also come from Windows. */
const char *gf_base_name(const char *path);

/* The ending for a count of any type: "%d game%s". */
#define gf_plural(count) ((count) == 1 ? "" : "s")

/* Takes the next piece, up to `separator`, off the front of `rest`. False once none is left; an
 * empty text has one empty piece. */
bool gf_span_split(gf_span *rest, char separator, gf_span *piece);

/* Takes the next run of non-blank characters off the front of `rest`. */
bool gf_span_word(gf_span *rest, gf_span *word);
/* The same, where each of `separators` counts as a blank too. */
bool gf_span_token(gf_span *rest, const char *separators, gf_span *token);

/* Whether `typed` is one of `names` ("t|time"), ignoring case, spaces, '_', '-' and '.': so
 * "Force Limit" and "forceLimit" are both force_limit. */
bool gf_name_is(gf_span typed, const char *names);
/* The index of the first of `names`, which end with NULL, that `typed` is; else -1. */
int gf_name_index(gf_span typed, const char *const *names);

/* Finds the known name that a mistyped one most resembles: start with {typed}, offer every known
 * name, then read `best`, which stays NULL if none is close. */
typedef struct {
    gf_span typed;
    const char *best;
    size_t distance;
} gf_suggestion;

void gf_suggest(gf_suggestion *suggestion, const char *known);

#endif
