#include "input/records/keyed_line.h"
#include "core/text/number.h"
#include "input/records/column_name.h"

/* Words that make the label after them another quantity. */
#define QUALIFIERS "target|goal|desired|delta|frame|angular"

#define LOG_LEVELS "LogTemp|Display|Warning|Error|Verbose|Info|Debug"

typedef struct {
    gf_span line;
    bool has_equals;
    gf_pair *pairs;
    size_t count, room;
    bool blanks_mark;
} scanner;

/* Unreal's FVector and FRotator: the letters that it prints, and what they stand for. */
typedef struct {
    const char *letters;
    const char *components[4];
} lettering;

static const lettering axes = {"XYZW", {"x", "y", "z", "w"}};
static const lettering rotator = {"PYR", {"pitch", "yaw", "roll"}};

/* ---- Tokens. Each function takes an offset in the line, and returns where its token ends. */

static char at(const scanner *scan, size_t offset)
{
    return (char)(offset < scan->line.size ? scan->line.data[offset] : '\0');
}

static gf_span between(const scanner *scan, size_t start, size_t end)
{
    return (gf_span){scan->line.data + start, end - start};
}

static size_t after_blanks(const scanner *scan, size_t offset)
{
    while (gf_is_space(at(scan, offset)))
        offset++;
    return offset;
}

static size_t after_word(const scanner *scan, size_t offset)
{
    for (char c; gf_is_letter(c = at(scan, offset)) || gf_is_digit(c) || c == '_' || c == '.';)
        offset++;
    return offset;
}

static bool opens_bracket(char c)
{
    return c == '(' || c == '[';
}

/* A word, with its index or its unit. */
static size_t after_key(const scanner *scan, size_t offset)
{
    enum { LONGEST_SUFFIX = 16 };
    const size_t end = after_word(scan, offset), open = end + (at(scan, end) == ' ');
    if (!opens_bracket(at(scan, open)))
        return end;
    size_t close = open;
    while (close < open + LONGEST_SUFFIX && !strchr(")]", at(scan, close)))
        close++;
    if (!at(scan, close))
        return end;
    const gf_span suffix = between(scan, open, close + 1);
    return gf_is_unit(suffix) || (open == end && gf_index_in(suffix) >= 0) ? close + 1 : end;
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

static bool starts_number(const scanner *scan, size_t offset)
{
    offset += at(scan, offset) == '-';
    return gf_is_digit(at(scan, offset + (at(scan, offset) == '.')));
}

/* 0 unless a number with a point starts there. */
static size_t after_decimal(const scanner *scan, size_t offset)
{
    size_t end = offset;
    while (gf_is_digit(at(scan, end)) || at(scan, end) == '.')
        end++;
    double number;
    const gf_span text = between(scan, offset, end);
    return gf_span_has(text, '.') && gf_parse_real(text, &number) ? end : 0;
}

/* Where the value of "X=1" starts; 0 if the text is not that letter's. */
static size_t after_letter(const scanner *scan, size_t offset, char letter)
{
    offset = after_blanks(scan, offset + (at(scan, offset) == ','));
    return (at(scan, offset) & ~0x20) == letter && at(scan, offset + 1) == '='
               ? after_blanks(scan, offset + 2)
               : 0;
}

/* All three letters are needed for a rotator, since P= also starts the terms of a PID. */
static const lettering *lettering_at(const scanner *scan, size_t offset)
{
    if (after_letter(scan, offset, 'X'))
        return &axes;
    for (const char *letter = rotator.letters; *letter; letter++) {
        offset = after_letter(scan, offset, *letter);
        if (offset == 0)
            return NULL;
        offset = after_value(scan, offset);
    }
    return &rotator;
}

/* Past "(", "[" or "Vector3(", if one comes next. */
static size_t inside_bracket(const scanner *scan, size_t offset)
{
    offset = after_blanks(scan, offset);
    const size_t open =
        gf_span_starts(gf_span_from(scan->line, gf_min_size(offset, scan->line.size)), "Vec")
            ? after_word(scan, offset)
            : offset;
    return opens_bracket(at(scan, open)) ? after_blanks(scan, open + 1) : offset;
}

/* Past the mark, if a pair starts at `offset`; else 0. */
static size_t after_mark(const scanner *scan, size_t offset)
{
    if (!gf_is_letter(at(scan, offset)))
        return 0;
    const size_t end = after_key(scan, offset);
    if (scan->has_equals && at(scan, after_blanks(scan, end)) == '=')
        return after_blanks(scan, end) + 1;
    if (scan->blanks_mark && at(scan, end) == ' ')
        return starts_number(scan, inside_bracket(scan, end)) ? end + 1 : 0;
    if (at(scan, end) != ':')
        return 0;
    const size_t inner = inside_bracket(scan, end + 1);
    return !scan->has_equals || starts_number(scan, inner) || lettering_at(scan, inner) ? end + 1
                                                                                        : 0;
}

static bool starts_pair(const scanner *scan, size_t offset)
{
    const size_t end = after_word(scan, offset);
    return after_mark(scan, offset) || (at(scan, end) == ' ' && after_mark(scan, end + 1) &&
                                        gf_name_is(between(scan, offset, end), QUALIFIERS));
}

/* ---- Pairs */

static bool are_equal(gf_span a, gf_span b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

static void add(scanner *scan, gf_pair pair, const char *component, gf_span value)
{
    pair.component = gf_span_of(component);
    pair.value = value;
    for (size_t i = 0; pair.name.size < pair.label.size && i < scan->count; i++)
        if (are_equal(scan->pairs[i].name, pair.name) &&
            are_equal(scan->pairs[i].component, pair.component))
            pair.name = pair.label;
    if (scan->count < scan->room)
        scan->pairs[scan->count++] = pair;
}

/* "(1.0, 2.0)", "(1,0, 2,0)" or "(1,2)", from just inside the bracket. */
static size_t take_tuple(scanner *scan, gf_pair pair, size_t offset)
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
        add(scan, pair, axes.components[axis], gf_span_trim(item));
    }
    return end;
}

static size_t take_lettered(scanner *scan, gf_pair pair, const lettering *kind, size_t offset)
{
    for (size_t i = 0, start;
         kind->letters[i] && (start = after_letter(scan, offset, kind->letters[i])); i++) {
        offset = after_value(scan, start);
        add(scan, pair, kind->components[i], between(scan, start, offset));
    }
    return offset;
}

static size_t take_value(scanner *scan, gf_pair pair, size_t offset)
{
    const bool after_colon = at(scan, offset - 1) == ':';
    const size_t inner = inside_bracket(scan, offset);
    offset = after_blanks(scan, offset);
    const lettering *kind = lettering_at(scan, inner);
    if (kind) {
        if (after_colon && !gf_names_a_vector(pair.name)) /* "Warning: X=1 Y=2" */
            pair.name.size = 0;
        return take_lettered(scan, pair, kind, inner);
    }
    if (starts_pair(scan, inner))
        return inner;
    if (inner > offset && starts_number(scan, inner))
        return take_tuple(scan, pair, inner);

    if (after_colon && scan->count == 0 && gf_name_is(pair.name, LOG_LEVELS) &&
        after_decimal(scan, offset))
        pair.name = gf_span_of(GF_OPENING_NUMBER);

    const bool quoted = at(scan, offset) == '"';
    size_t end = quoted ? ++offset : after_value(scan, offset);
    while (quoted && at(scan, end) && at(scan, end) != '"')
        end++;
    add(scan, pair, "", between(scan, offset, end));
    return end;
}

/* `before` is the last word that was no part of a pair. */
static gf_pair labelled(gf_span before, gf_span key)
{
    if (before.size == 0 || before.data + before.size + 1 != key.data || key.data[-1] != ' ')
        return (gf_pair){key, key};
    const gf_span both = {before.data, before.size + 1 + key.size};
    const bool qualifies = gf_name_is(before, "frame")
                               ? gf_name_is(key, "time")
                               : gf_name_is(before, QUALIFIERS) && !gf_name_is(key, "t");
    return (gf_pair){both, qualifies ? both : key};
}

/* "0.016 X=1", "[0.016] X=1", and before a vector "0.016: (1, 2)" or "0.016(1, 2)". */
static size_t take_opening_number(scanner *scan)
{
    const size_t start = at(scan, 0) == '[' ? after_blanks(scan, 1) : 0,
                 end = after_decimal(scan, start);
    if (end == 0 || !strchr(" :,](", at(scan, end)) ||
        (at(scan, end) == ':' && at(scan, end + 1) != ' '))
        return 0;
    const gf_span name = gf_span_of(GF_OPENING_NUMBER);
    add(scan, (gf_pair){name, name}, "", between(scan, start, end));
    const size_t open = at(scan, end) == ':' ? end + 2 : end;
    return at(scan, open) == '(' && starts_number(scan, open + 1)
               ? take_tuple(scan, (gf_pair){0}, open + 1)
               : end;
}

/* As in "Time 0.1 Position (1, 2, 3)". Without such a vector, the line is a table's row. */
static bool has_unmarked_vector(const scanner *scan)
{
    for (size_t open = 2; open < scan->line.size; open++) {
        if (at(scan, open) != '(' || at(scan, open - 1) != ' ' || !starts_number(scan, open + 1))
            continue;
        size_t start = open - 1;
        while (start > 0 && gf_is_letter(at(scan, start - 1)))
            start--;
        if (gf_names_a_vector(between(scan, start, open - 1)))
            return true;
    }
    return false;
}

void gf_pairs_of(gf_span line, gf_pairs *pairs)
{
    scanner scan = {line, gf_span_has(line, '='), pairs->items, 0, GF_MAX_PAIRS};
    scan.blanks_mark = gf_span_has(line, '(') && has_unmarked_vector(&scan);
    const bool marked = scan.has_equals || scan.blanks_mark || gf_span_has(line, ':');
    gf_span before = {0};
    for (size_t offset = take_opening_number(&scan); marked && offset < line.size;) {
        const size_t end = after_word(&scan, offset);
        if (!gf_is_letter(at(&scan, offset))) {
            offset = end + (end == offset);
            continue;
        }
        const gf_span word = between(&scan, offset, end);
        const size_t value = after_mark(&scan, offset);
        const lettering *kind = lettering_at(&scan, value ? offset : end);
        if (value && kind == &rotator) {
            offset = take_lettered(&scan, (gf_pair){0}, kind, offset);
        } else if (value) {
            offset = take_value(
                &scan, labelled(before, between(&scan, offset, after_key(&scan, offset))), value);
        } else if (kind && gf_names_a_vector(word)) { /* "Pos X=1 Y=2" */
            offset = take_lettered(&scan, labelled(before, word), kind, end);
        } else {
            before = word;
            offset = end;
        }
    }
    pairs->count = scan.count;
}

size_t gf_vector_parts(gf_span text, gf_pair parts[4])
{
    scanner scan = {text, true, parts, 0, 4};
    const size_t inner = inside_bracket(&scan, 0);
    const lettering *kind = lettering_at(&scan, inner);
    if (!kind && (inner == 0 || !starts_number(&scan, inner)))
        return 0;
    const size_t end = kind ? take_lettered(&scan, (gf_pair){0}, kind, inner)
                            : take_tuple(&scan, (gf_pair){0}, inner);
    return scan.count >= 2 && after_blanks(&scan, end) + (inner > 0) == text.size ? scan.count : 0;
}
