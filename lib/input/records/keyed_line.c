#include "input/records/keyed_line.h"
#include "input/records/column_name.h"

typedef struct {
    gf_span line;
    char mark; /* between a key and its value */
    gf_pairs *pairs;
} scanner;

static char at(const scanner *in, size_t offset)
{
    return (char)(offset < in->line.size ? in->line.data[offset] : '\0');
}

static gf_span between(const scanner *in, size_t start, size_t end)
{
    return (gf_span){in->line.data + start, end - start};
}

static bool is_key_character(char c)
{
    return gf_is_letter(c) || gf_is_digit(c) || c == '_' || c == '.';
}

static size_t after_blanks(const scanner *in, size_t offset)
{
    while (gf_is_space(at(in, offset)))
        offset++;
    return offset;
}

static size_t after_word(const scanner *in, size_t offset)
{
    while (is_key_character(at(in, offset)))
        offset++;
    return offset;
}

/* Past the mark, if a key starts at `offset`; else 0. */
static size_t after_key(const scanner *in, size_t offset)
{
    if (!gf_is_letter(at(in, offset)))
        return 0;
    offset = after_word(in, offset);
    if (in->mark == '=')
        offset = after_blanks(in, offset);
    return at(in, offset) == in->mark ? offset + 1 : 0;
}

/* A comma before a digit is a decimal comma, unless the value has a point already. */
static size_t after_value(const scanner *in, size_t offset)
{
    bool marked = false;
    for (char c; (c = at(in, offset)) && !gf_is_space(c) && !strchr(";|)]}\"", c); offset++) {
        if (c == ',' && (marked || !gf_is_digit(at(in, offset + 1))))
            break;
        marked |= c == '.';
    }
    return offset;
}

static void add(scanner *in, gf_span vector, gf_span key, gf_span value)
{
    if (in->pairs->count < GF_MAX_PAIRS)
        in->pairs->items[in->pairs->count++] = (gf_pair){vector, key, value};
}

static bool starts_number(char c)
{
    return gf_is_digit(c) || c == '-' || c == '.';
}

/* "(1.0, 2.0)", "(1,0, 2,0)" or "(1,2)". Returns where it ends. */
static size_t take_tuple(scanner *in, gf_span key, size_t offset)
{
    size_t end = offset;
    bool spaced = false;
    for (; at(in, end) && !strchr(")]", at(in, end)); end++)
        spaced |= at(in, end) == ' ' && at(in, end + 1) != ')' && at(in, end + 1) != ']';
    gf_span rest = between(in, offset, end), item;
    for (size_t axis = 0;
         axis < 4 && (spaced ? gf_span_word(&rest, &item) : gf_span_split(&rest, ',', &item));
         axis++) {
        item.size -= gf_span_ends_nocase(item, ",") || gf_span_ends_nocase(item, ";");
        add(in, key, (gf_span){&"xyzw"[axis], 1}, gf_span_trim(item));
    }
    return end;
}

/* Unreal's "X=1 Y=2 Z=3" and "(X=1,Y=2,Z=3)". Returns where it ends. */
static size_t take_components(scanner *in, gf_span vector, size_t offset)
{
    for (const char *axis = "XYZW"; *axis; axis++) {
        const size_t key = after_blanks(in, offset + (at(in, offset) == ','));
        if ((at(in, key) & ~0x20) != *axis || at(in, key + 1) != '=')
            break;
        offset = after_value(in, key + 2);
        add(in, vector, between(in, key, key + 1), between(in, key + 2, offset));
    }
    return offset;
}

static size_t take_value(scanner *in, gf_span key, size_t offset)
{
    offset = after_blanks(in, offset);
    const bool bracket = at(in, offset) == '(' || at(in, offset) == '[';
    const size_t inner = bracket ? after_blanks(in, offset + 1) : offset;
    if (after_key(in, inner))
        return take_components(in, key, inner);
    if (bracket && starts_number(at(in, inner)))
        return take_tuple(in, key, inner);

    const bool quoted = at(in, offset) == '"';
    size_t end = quoted ? ++offset : after_value(in, offset);
    while (quoted && at(in, end) && at(in, end) != '"')
        end++;
    add(in, (gf_span){0}, key, between(in, offset, end));
    return end;
}

void gf_pairs_of(gf_span line, gf_pairs *pairs)
{
    scanner in = {line, gf_span_has(line, '=') ? '=' : ':', pairs};
    pairs->count = 0;
    for (size_t offset = gf_span_has(line, in.mark) ? 0 : line.size; offset < line.size;) {
        const size_t end = after_word(&in, offset), value = after_key(&in, offset);
        const gf_span word = between(&in, offset, end);
        if (value)
            offset = take_value(&in, word, value);
        else if (word.size > 0 && in.mark == '=' && gf_names_a_vector(word)) /* "Pos: X=1 Y=2" */
            offset = take_components(&in, word, end + (at(&in, end) == ':'));
        else
            offset = end + (word.size == 0);
    }
}
