#include "input/records/keyed_line.h"
#include "input/records/column_name.h"

typedef struct {
    gf_span line;
    char mark; /* between a key and its value */
    gf_pairs *pairs;
} scanner;

static char at(const scanner *scan, size_t offset)
{
    return (char)(offset < scan->line.size ? scan->line.data[offset] : '\0');
}

static gf_span between(const scanner *scan, size_t start, size_t end)
{
    return (gf_span){scan->line.data + start, end - start};
}

static bool is_key_character(char c)
{
    return gf_is_letter(c) || gf_is_digit(c) || c == '_' || c == '.';
}

static size_t after_blanks(const scanner *scan, size_t offset)
{
    while (gf_is_space(at(scan, offset)))
        offset++;
    return offset;
}

static size_t after_word(const scanner *scan, size_t offset)
{
    while (is_key_character(at(scan, offset)))
        offset++;
    return offset;
}

/* Past the mark, if a key starts at `offset`; else 0. */
static size_t after_key(const scanner *scan, size_t offset)
{
    if (!gf_is_letter(at(scan, offset)))
        return 0;
    offset = after_word(scan, offset);
    if (scan->mark == '=')
        offset = after_blanks(scan, offset);
    return at(scan, offset) == scan->mark ? offset + 1 : 0;
}

/* A comma before a digit is a decimal comma, unless the value has a point already. */
static size_t after_value(const scanner *scan, size_t offset)
{
    bool marked = false;
    for (char c; (c = at(scan, offset)) && !gf_is_space(c) && !strchr(";|)]}\"", c); offset++) {
        if (c == ',' && (marked || !gf_is_digit(at(scan, offset + 1))))
            break;
        marked |= c == '.';
    }
    return offset;
}

static void add(scanner *scan, gf_span vector, gf_span key, gf_span value)
{
    if (scan->pairs->count < GF_MAX_PAIRS)
        scan->pairs->items[scan->pairs->count++] = (gf_pair){vector, key, value};
}

static bool starts_number(char c)
{
    return gf_is_digit(c) || c == '-' || c == '.';
}

/* "(1.0, 2.0)", "(1,0, 2,0)" or "(1,2)". Returns where it ends. */
static size_t take_tuple(scanner *scan, gf_span key, size_t offset)
{
    size_t end = offset;
    bool spaced = false;
    for (; at(scan, end) && !strchr(")]", at(scan, end)); end++)
        spaced |= at(scan, end) == ' ' && at(scan, end + 1) != ')' && at(scan, end + 1) != ']';
    gf_span rest = between(scan, offset, end), item;
    for (size_t axis = 0;
         axis < 4 && (spaced ? gf_span_word(&rest, &item) : gf_span_split(&rest, ',', &item));
         axis++) {
        item.size -= gf_span_ends_nocase(item, ",") || gf_span_ends_nocase(item, ";");
        add(scan, key, (gf_span){&"xyzw"[axis], 1}, gf_span_trim(item));
    }
    return end;
}

/* Unreal's "X=1 Y=2 Z=3" and "(X=1,Y=2,Z=3)". Returns where it ends. */
static size_t take_components(scanner *scan, gf_span vector, size_t offset)
{
    for (const char *axis = "XYZW"; *axis; axis++) {
        const size_t key = after_blanks(scan, offset + (at(scan, offset) == ','));
        if ((at(scan, key) & ~0x20) != *axis || at(scan, key + 1) != '=')
            break;
        offset = after_value(scan, key + 2);
        add(scan, vector, between(scan, key, key + 1), between(scan, key + 2, offset));
    }
    return offset;
}

static size_t take_value(scanner *scan, gf_span key, size_t offset)
{
    offset = after_blanks(scan, offset);
    const bool bracket = at(scan, offset) == '(' || at(scan, offset) == '[';
    const size_t inner = bracket ? after_blanks(scan, offset + 1) : offset;
    if (after_key(scan, inner))
        return take_components(scan, key, inner);
    if (bracket && starts_number(at(scan, inner)))
        return take_tuple(scan, key, inner);

    const bool quoted = at(scan, offset) == '"';
    size_t end = quoted ? ++offset : after_value(scan, offset);
    while (quoted && at(scan, end) && at(scan, end) != '"')
        end++;
    add(scan, (gf_span){0}, key, between(scan, offset, end));
    return end;
}

void gf_pairs_of(gf_span line, gf_pairs *pairs)
{
    scanner scan = {line, gf_span_has(line, '=') ? '=' : ':', pairs};
    pairs->count = 0;
    for (size_t offset = gf_span_has(line, scan.mark) ? 0 : line.size; offset < line.size;) {
        const size_t end = after_word(&scan, offset), value = after_key(&scan, offset);
        const gf_span word = between(&scan, offset, end);
        if (value)
            offset = take_value(&scan, word, value);
        else if (word.size > 0 && scan.mark == '=' && gf_names_a_vector(word)) /* "Pos: X=1 Y=2" */
            offset = take_components(&scan, word, end + (at(&scan, end) == ':'));
        else
            offset = end + (word.size == 0);
    }
}
