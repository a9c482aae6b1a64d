#include "input/json/json_scan.h"

static gf_token bad(size_t at, const char *problem)
{
    return (gf_token){GF_TOKEN_BAD, at, at + 1, problem};
}

static gf_token ended(gf_span text, size_t unfinished)
{
    return (gf_token){GF_TOKEN_END, unfinished, text.size, NULL};
}

/* Past the comment at `at`, or `at` itself if none starts there. A Markdown fence counts.
 * One that is never closed gives SIZE_MAX. */
static size_t after_comment(gf_span text, size_t at)
{
    const gf_span rest = gf_span_from(text, at);
    if (gf_span_starts(rest, "/*")) {
        const char *close = memmem(rest.data + 2, rest.size - 2, "*/", 2);
        return close ? (size_t)(close + 2 - text.data) : SIZE_MAX;
    }
    if (gf_span_starts(rest, "//") || gf_span_starts(rest, "#") || gf_span_starts(rest, "```")) {
        const char *line_end = memchr(rest.data, '\n', rest.size);
        return line_end ? (size_t)(line_end - text.data) : text.size;
    }
    return at;
}

static const char *escape_problem(gf_span escape)
{
    if (escape.size >= 2 && !strchr("\"\\/bfnrtu", escape.data[1]))
        return "unknown escape in a string; write a backslash as \\\\";
    if (escape.size < 6 || escape.data[1] != 'u')
        return NULL;
    for (size_t i = 2; i < 6; i++)
        if (!strchr("0123456789abcdefABCDEF", escape.data[i]))
            return "\\u must be followed by four hexadecimal digits; write a backslash as \\\\";
    return gf_span_starts(escape, "\\u0000") ? "a string cannot hold \\u0000" : NULL;
}

static gf_token string_at(gf_span text, size_t start)
{
    for (size_t at = start + 1; at < text.size; at++) {
        const char c = text.data[at];
        if (c == '"')
            return (gf_token){GF_TOKEN_STRING, start, at + 1, NULL};
        if (c == '\n')
            return bad(start, "this string is not closed on its line; a quote may be missing");
        if (c == '\\') {
            const char *problem = escape_problem(gf_span_from(text, at));
            if (problem)
                return bad(at, problem);
            at++;
        }
    }
    return ended(text, start);
}

static bool is_word_character(char c)
{
    return gf_is_digit(c) || gf_is_letter(c) || c == '-' || c == '+' || c == '.' || c == '_';
}

static const char *word_problem(gf_span word)
{
    const size_t sign = word.data[0] == '-';
    if (word.size > sign && gf_is_digit(word.data[sign]))
        return NULL;
    if (gf_span_is(word, "true") || gf_span_is(word, "false") || gf_span_is(word, "null"))
        return NULL;
    if (gf_name_is(word, "nan|inf|infinity"))
        return "NaN and Infinity are not JSON; give a finite number";
    if (word.data[sign < word.size ? sign : 0] == '.' || word.data[0] == '+')
        return "a JSON number starts with a digit or a minus sign, as in 0.5";
    return "not JSON: keys and text need double quotes, and the only bare words are true, false "
           "and null";
}

static gf_token word_at(gf_span text, size_t start)
{
    size_t end = start;
    while (end < text.size && is_word_character(text.data[end]))
        end++;
    const char *problem = word_problem((gf_span){text.data + start, end - start});
    return (gf_token){problem ? GF_TOKEN_BAD : GF_TOKEN_WORD, start, end, problem};
}

static const char *character_problem(char c)
{
    if (c == '<')
        return "this looks like XML; export the file as JSON";
    return c == '\'' || c == '\xE2' ? "JSON needs straight double quotes (\")"
                                    : "this character cannot stand here in JSON";
}

gf_token gf_json_token(gf_span text, size_t at)
{
    while (at < text.size) {
        const char c = text.data[at];
        if (c == '"')
            return string_at(text, at);
        if (c == ',' || c == ':' || c == '{' || c == '}' || c == '[' || c == ']')
            return (gf_token){GF_TOKEN_MARK, at, at + 1, NULL};
        if (is_word_character(c))
            return word_at(text, at);
        const size_t next = gf_is_space(c) ? at + 1 : after_comment(text, at);
        if (next == at)
            return bad(at, character_problem(c));
        if (next == SIZE_MAX)
            return ended(text, at);
        at = next;
    }
    return ended(text, text.size);
}

/* What the grammar allows next. */
typedef enum { VALUE, KEY, COLON, COMMA } expectation;

typedef struct {
    expectation expected;
    bool may_close;
    int depth;
    char closers[GF_MAX_NESTING];
} grammar;

static const char *expectation_problem(const grammar *state)
{
    switch (state->expected) {
    case VALUE:
        return "a value is missing here";
    case KEY:
        return "a key in double quotes is missing here";
    case COLON:
        return "a colon is missing after the key";
    default:
        return state->closers[state->depth - 1] == '}' ? "a comma or } is missing before this"
                                                       : "a comma or ] is missing before this";
    }
}

/* Moves past one token, whose first character is `c`; returns the problem if it does not fit. */
static const char *advance(grammar *state, gf_token_kind kind, char c)
{
    const char closer = (char)(state->depth > 0 ? state->closers[state->depth - 1] : 0);
    if (state->may_close && c == closer) {
        state->depth--;
        state->expected = COMMA;
    } else if (state->expected == VALUE && (c == '{' || c == '[')) {
        if (state->depth == GF_MAX_NESTING)
            return "nested too deeply; the limit is 64 levels";
        state->closers[state->depth++] = c == '{' ? '}' : ']';
        state->expected = c == '{' ? KEY : VALUE;
    } else if (state->expected == VALUE && kind != GF_TOKEN_MARK) {
        state->expected = COMMA;
    } else if (state->expected == KEY && kind == GF_TOKEN_STRING) {
        state->expected = COLON;
    } else if (state->expected == COLON && c == ':') {
        state->expected = VALUE;
    } else if (state->expected == COMMA && c == ',') {
        state->expected = closer == '}' ? KEY : VALUE;
    } else {
        return expectation_problem(state);
    }
    state->may_close = state->expected != COLON && c != ':';
    return NULL;
}

gf_token gf_json_scan(gf_span text, char *clean)
{
    grammar state = {.expected = VALUE};
    gf_token previous = {GF_TOKEN_END, 0, 0, NULL};
    do {
        const gf_token token = gf_json_token(text, previous.end);
        if (token.kind == GF_TOKEN_END || token.kind == GF_TOKEN_BAD)
            return token;
        const char first = text.data[token.start];
        const char *problem = advance(&state, token.kind, first);
        if (problem)
            return bad(token.start, problem);
        if (clean) {
            for (size_t i = previous.end; i < token.start; i++)
                clean[i] = clean[i] == '\n' ? '\n' : ' ';
            if ((first == '}' || first == ']') && gf_token_is(previous, text, ','))
                clean[previous.start] = ' ';
        }
        previous = token;
    } while (state.depth > 0);
    return previous;
}

size_t gf_json_offset_of(gf_span text, size_t ordinal)
{
    gf_token token = gf_json_token(text, 0);
    while (token.kind != GF_TOKEN_END && token.kind != GF_TOKEN_BAD) {
        const gf_token next = gf_json_token(text, token.end);
        const bool is_value = token.kind == GF_TOKEN_MARK
                                  ? gf_token_is(token, text, '{') || gf_token_is(token, text, '[')
                                  : !gf_token_is(next, text, ':');
        if (is_value && ordinal-- == 0)
            break;
        token = next;
    }
    return token.start;
}
