#include "core/text/span.h"

gf_span gf_span_trim(gf_span span)
{
    while (span.size > 0 && gf_is_space(span.data[0]))
        span = gf_span_from(span, 1);
    while (span.size > 0 && gf_is_space(span.data[span.size - 1]))
        span.size--;
    return span;
}

bool gf_span_is(gf_span span, const char *text)
{
    return span.size == strlen(text) && gf_span_starts(span, text);
}

bool gf_span_starts(gf_span span, const char *prefix)
{
    const size_t size = strlen(prefix);
    return size == 0 || (span.size >= size && memcmp(span.data, prefix, size) == 0);
}

static char lower(char c)
{
    return c >= 'A' && c <= 'Z' ? (char)(c - 'A' + 'a') : c;
}

bool gf_span_ends_nocase(gf_span span, const char *suffix)
{
    const size_t size = strlen(suffix);
    if (span.size < size)
        return false;
    for (size_t i = 0; i < size; i++)
        if (lower(span.data[span.size - size + i]) != lower(suffix[i]))
            return false;
    return true;
}

bool gf_span_has(gf_span span, char character)
{
    return span.size > 0 && memchr(span.data, character, span.size) != NULL;
}

bool gf_span_contains(gf_span span, const char *text)
{
    return span.size > 0 && memmem(span.data, span.size, text, strlen(text)) != NULL;
}

size_t gf_span_through(gf_span span, size_t start, const char *mark)
{
    const char *found = memmem(span.data + start, span.size - start, mark, strlen(mark));
    return found ? (size_t)(found - span.data) + strlen(mark) : span.size;
}

gf_span gf_span_unquoted(gf_span span)
{
    const bool quoted = span.size >= 2 && (span.data[0] == '"' || span.data[0] == '\'') &&
                        span.data[span.size - 1] == span.data[0];
    return quoted ? (gf_span){span.data + 1, span.size - 2} : span;
}

const char *gf_base_name(const char *path)
{
    const char *base = path;
    for (; *path; path++)
        if (*path == '/' || *path == '\\')
            base = path + 1;
    return base;
}

bool gf_span_split(gf_span *rest, char separator, gf_span *piece)
{
    if (!rest->data)
        return false;
    const char *end = memchr(rest->data, separator, rest->size);
    *piece = (gf_span){rest->data, end ? (size_t)(end - rest->data) : rest->size};
    *rest = end ? gf_span_from(*rest, piece->size + 1) : (gf_span){0};
    return true;
}

static bool parts_tokens(char c, gf_span separators)
{
    return gf_is_space(c) || (separators.size > 0 && gf_span_has(separators, c));
}

bool gf_span_token(gf_span *rest, const char *separators, gf_span *token)
{
    const gf_span others = gf_span_of(separators);
    size_t start = 0;
    while (start < rest->size && parts_tokens(rest->data[start], others))
        start++;
    size_t end = start;
    while (end < rest->size && !parts_tokens(rest->data[end], others))
        end++;
    *token = (gf_span){rest->data + start, end - start};
    *rest = gf_span_from(*rest, end);
    return token->size > 0;
}

bool gf_span_word(gf_span *rest, gf_span *word)
{
    return gf_span_token(rest, "", word);
}

static bool is_filler(char c)
{
    return c == '_' || (c <= '.' && (c == '-' || c == '.' || gf_is_space(c)));
}

static size_t skip_fillers(gf_span span, size_t at)
{
    while (at < span.size && is_filler(span.data[at]))
        at++;
    return at;
}

bool gf_name_is(gf_span typed, const char *names)
{
    const size_t first = skip_fillers(typed, 0);
    for (const char *c = names;; c++) {
        size_t at = first;
        for (; *c && *c != '|'; c++) {
            if (is_filler(*c))
                continue;
            if (at == typed.size || lower(typed.data[at]) != lower(*c))
                break;
            at = skip_fillers(typed, at + 1);
        }
        if (at == typed.size && (!*c || *c == '|'))
            return true;
        while (*c && *c != '|')
            c++;
        if (!*c)
            return false;
    }
}

int gf_name_index(gf_span typed, const char *const *names)
{
    for (int i = 0; names[i]; i++)
        if (gf_name_is(typed, names[i]))
            return i;
    return -1;
}

enum { LONGEST_NAME = 48 };

/* Lower case without fillers; returns the length. */
static size_t fold_name(gf_span name, char folded[LONGEST_NAME])
{
    size_t size = 0;
    for (size_t i = skip_fillers(name, 0); i < name.size && size < LONGEST_NAME;
         i = skip_fillers(name, i + 1))
        folded[size++] = lower(name.data[i]);
    return size;
}

/* Insertions, deletions, substitutions and swaps of neighbours. */
static size_t edit_distance(const char *a, size_t a_size, const char *b, size_t b_size)
{
    size_t cost[LONGEST_NAME + 1][LONGEST_NAME + 1] = {{0}};
    for (size_t i = 0; i <= a_size; i++) {
        for (size_t j = 0; j <= b_size; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            cost[i][j] = gf_min_size(gf_min_size(cost[i - 1][j], cost[i][j - 1]) + 1,
                                     cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = gf_min_size(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[a_size][b_size];
}

void gf_suggest(gf_suggestion *suggestion, const char *known)
{
    char typed[LONGEST_NAME] = {0}, name[LONGEST_NAME] = {0};
    const size_t typed_size = fold_name(suggestion->typed, typed);
    const size_t name_size = fold_name(gf_span_of(known), name);
    const size_t tolerated = 1 + typed_size / 4;

    size_t distance = edit_distance(typed, typed_size, name, name_size);
    const bool part_of_name = typed_size >= 3 && typed_size < name_size &&
                              (memcmp(typed, name, typed_size) == 0 ||
                               memcmp(typed, name + name_size - typed_size, typed_size) == 0);
    if (part_of_name)
        distance = gf_min_size(distance, tolerated);
    if (distance <= tolerated && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = known;
        suggestion->distance = distance;
    }
}
