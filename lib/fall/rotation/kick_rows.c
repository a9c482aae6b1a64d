#include "fall/rotation/kick_rows.h"

#include "core/text/number.h"

enum { LONGEST_NAME = 24 /* a longer string is prose */, MOST_ROWS = 4096 };

#define OPENERS "([{"
#define CLOSERS ")]}"
#define MINUS_SIGN "\xE2\x88\x92"

/* ---- Tokens: words, signed numbers and single marks. Quotes and comments are passed over. */

static bool is_in(gf_span token, const char *marks)
{
    return token.size == 1 && token.data[0] && strchr(marks, token.data[0]);
}

static bool is_word_part(char c)
{
    return gf_is_letter(c) || gf_is_digit(c) || c == '_';
}

/* The size of the blank or comment that `text` starts with; else 0. */
static size_t filler_size(gf_span text)
{
    const char first = text.data[0];
    if (first == '#' || gf_span_starts(text, "//"))
        return gf_span_through(text, 0, "\n") - gf_span_has(text, '\n');
    if (gf_span_starts(text, "/*"))
        return gf_span_through(text, 2, "*/");
    if (gf_span_starts(text, "\"\"\""))
        return gf_span_through(text, 3, "\"\"\"");
    return first != '\n' && gf_is_space(first);
}

typedef struct {
    gf_span rest;
    char quote; /* of the short string that it is in */
} lexer;

/* Enters or leaves a short string, or passes over a long one or a colour. */
static void pass_quote(lexer *text)
{
    const char quote[] = {text->rest.data[0], '\0'};
    size_t size = 1;
    if (text->quote) {
        text->quote = '\0';
    } else {
        const gf_span string = {text->rest.data, gf_span_through(text->rest, 1, quote)};
        if (gf_span_has(string, '\n'))
            size = 1; /* an apostrophe */
        else if (string.size > LONGEST_NAME || gf_span_has(string, '#') || gf_span_has(string, '/'))
            size = string.size;
        else
            text->quote = quote[0];
    }
    text->rest = gf_span_from(text->rest, size);
}

/* Empty at the end. A line's end is a token. */
static gf_span next_token(lexer *text)
{
    while (text->rest.size > 0) {
        const size_t filler = filler_size(text->rest);
        if (filler > 0) {
            text->rest = gf_span_from(text->rest, filler);
        } else if (is_in((gf_span){text->rest.data, 1}, "\"'")) {
            pass_quote(text);
        } else {
            gf_span token = {text->rest.data, gf_span_starts(text->rest, MINUS_SIGN) ? 3 : 1};
            while (is_word_part(token.data[0]) && token.size < text->rest.size &&
                   (is_word_part(token.data[token.size]) ||
                    (gf_is_digit(token.data[0]) && token.data[token.size] == '.')))
                token.size++;
            text->rest = gf_span_from(text->rest, token.size);
            return token;
        }
    }
    return text->rest;
}

static gf_span next_on_any_line(lexer *text)
{
    gf_span token;
    do
        token = next_token(text);
    while (is_in(token, "\n"));
    return token;
}

/* ---- Brackets */

typedef struct {
    lexer text;
    gf_span passed; /* all the text up to `place` */
    gf_place place;
    gf_fall_kick_rows *rows;
    int tables;
    gf_error *error;
} scanner;

static gf_place place_of(scanner *scan, const char *at)
{
    const char *from = scan->passed.data + scan->passed.size;
    scan->place = gf_place_after(scan->place, (gf_span){from, (size_t)(at - from)});
    scan->passed.size += (size_t)(at - from);
    return scan->place;
}

/* What a bracket holds, seen from just inside it. */
typedef struct {
    bool is_leaf; /* no other bracket */
    bool is_key;  /* it stands before ':' or '=' */
    bool is_pair;
    int numbers, tokens;
    gf_fall_cell pair;
    lexer after;
} contents;

static contents look_inside(lexer text)
{
    contents inside = {.is_pair = true};
    bool y_first = false;
    int sign = 1;
    gf_span token;
    for (; (token = next_on_any_line(&text)).size > 0 && !is_in(token, OPENERS CLOSERS);
         inside.tokens++) {
        int64_t number = 0;
        if (is_in(token, "-") || gf_span_is(token, MINUS_SIGN)) {
            sign = -sign;
        } else if (gf_is_digit(token.data[0])) {
            token.size -= gf_span_ends_nocase(token, "f"); /* as in 1.0f */
            inside.is_pair &= gf_parse_integer(token, &number) && number < 1000;
            *((inside.numbers++ == 0) != y_first ? &inside.pair.x : &inside.pair.y) =
                sign * (int)(number % 1000);
            sign = 1;
        } else if (gf_name_is(token, "y|dy|row")) {
            y_first |= inside.numbers == 0;
        } else {
            inside.is_pair &= is_in(token, ",:=+") || gf_name_is(token, "x|dx|col|column");
        }
    }
    inside.is_leaf = is_in(token, CLOSERS);
    inside.after = text;
    inside.is_key = is_in(next_token(&text), ":=");
    inside.is_pair &= inside.is_leaf && !inside.is_key && inside.numbers == 2;
    return inside;
}

/* Vector2Int.zero and the like, as an item of a list. Unity's `up` is +y, and Godot's `UP` is -y.
 */
static contents named_vector(gf_span type, lexer text)
{
    static const char *const names[] = {"zero", "left", "right", "up", "down", NULL};
    static const gf_fall_cell vectors[] = {{0, 0}, {-1, 0}, {1, 0}, {0, 1}, {0, -1}};
    if (!gf_span_starts(type, "Vector") || !is_in(next_token(&text), "."))
        return (contents){0};
    const gf_span name = next_token(&text);
    const int index = gf_name_index(name, names);
    contents named = {.after = text};
    named.is_pair = index >= 0 && is_in(next_on_any_line(&text), ",]}");
    if (named.is_pair)
        named.pair = (gf_fall_cell){vectors[index].x,
                                    *name.data < 'a' ? -vectors[index].y : vectors[index].y};
    return named;
}

/* The text between one pair of brackets, or outside them all. */
typedef struct {
    gf_fall_kick_label outer;
    unsigned heading;         /* the pieces that a line of its own named */
    gf_fall_label_words seen; /* since the last pair or closing bracket */
    int table, depth;
    bool in_row;
} group;

static gf_fall_kick_label label_in(const group *open, bool of_pairs)
{
    gf_fall_kick_label outer = open->outer;
    outer.pieces = open->heading ? open->heading : outer.pieces;
    return gf_fall_label_within(outer, open->seen, of_pairs);
}

/* Adds a pair to the row, or starts one. Anything else that is in a pair's place spoils it. */
static bool add_to_row(scanner *scan, group *open, const contents *inside, gf_span bracket,
                       int table)
{
    if (!open->in_row || open->seen.named.state_count > 0) {
        const gf_fall_kick_row row = {label_in(open, true),
                                      open->seen.named.state_count > 0 ? open->table : table,
                                      place_of(scan, bracket.data)};
        if (scan->rows->count == MOST_ROWS)
            return gf_fail_at(scan->error, row.place,
                              "this is over %d rows; give only the kick table", MOST_ROWS);
        if (!GF_PUSH(scan->rows, row))
            return gf_fail_memory(scan->error);
    }
    gf_fall_kick_row *row = &scan->rows->items[scan->rows->count - 1];
    if (inside->is_pair && row->count < GF_FALL_MAX_KICKS)
        row->tests[row->count++] = inside->pair;
    else
        row->malformed |= inside->tokens > 0;
    open->in_row = true;
    open->seen = gf_fall_no_words;
    scan->text = inside->after;
    return true;
}

/* A bracket of words is part of a label, as is a key; one of sizes, as in [4][5], is not. */
static void add_to_label(scanner *scan, group *open, const contents *inside)
{
    for (gf_span token; !is_in(token = next_token(&scan->text), CLOSERS);) {
        if (token.size == 2 && token.data[0] == 'R' && gf_is_digit(token.data[1]) &&
            inside->tokens > 1)
            token = gf_span_from(token, 1); /* (R0, R1) are states, and not turns out of R */
        if (is_word_part(token.data[0]) &&
            (inside->numbers == 0 || (inside->is_key && inside->numbers == 2)))
            gf_fall_label_add_word(&open->seen, token);
    }
}

static bool scan_group(scanner *scan, group open, int table_of_rows);

/* Whether the brackets that `text` is inside begin with a pair. */
static bool opens_row(lexer text)
{
    gf_span token;
    while ((token = next_on_any_line(&text)).size > 0 && !is_in(token, OPENERS CLOSERS ":"))
        continue;
    return is_in(token, OPENERS) && look_inside(text).is_pair;
}

static bool scan_bracket(scanner *scan, group *open, gf_span bracket, int table_of_rows)
{
    const contents inside = look_inside(scan->text);
    const bool names_turn = label_in(open, true).state_count == 2;
    const bool is_bad_pair = inside.numbers > 0 ? open->in_row || names_turn
                                                : inside.tokens > 0 && open->outer.state_count == 2;
    const bool is_empty_row =
        inside.tokens == 0 && is_in(bracket, "[") && open->seen.named.state_count == 2;
    if (inside.is_pair || (inside.is_leaf && !inside.is_key && (is_empty_row || is_bad_pair)))
        return add_to_row(scan, open, &inside, bracket, table_of_rows);
    if (inside.is_leaf) {
        add_to_label(scan, open, &inside);
        return true;
    }
    const gf_place place = place_of(scan, bracket.data);
    if (open->depth == GF_MAX_NESTING)
        return gf_fail_at(scan->error, place, "brackets nest over %d deep", GF_MAX_NESTING);
    const group inner = {label_in(open, opens_row(scan->text)), .seen = gf_fall_no_words,
                         .table = ++scan->tables, .depth = open->depth + 1};
    open->seen = gf_fall_no_words;
    open->in_row = false;
    return scan_group(scan, inner, open->table);
}

/* Outside all brackets a line is a statement, a row or a heading, unless the next goes on with it.
 */
static void end_line(const scanner *scan, group *open)
{
    lexer ahead = scan->text;
    const gf_span next = next_on_any_line(&ahead);
    open->in_row = false;
    if (gf_span_is(next, "new") || (is_in(next, OPENERS "=") && !look_inside(ahead).is_pair))
        return;
    const unsigned pieces = gf_fall_label_within(gf_fall_no_words.named, open->seen, false).pieces;
    if (pieces && !open->seen.assigns)
        open->heading = pieces;
    open->seen = gf_fall_no_words;
}

/* Rows that are bare pairs in this group belong to `table_of_rows`. */
static bool scan_group(scanner *scan, group open, int table_of_rows)
{
    const gf_place start = scan->place;
    bool is_first = open.depth > 0;
    for (gf_span token; (token = next_token(&scan->text)).size > 0;
         is_first &= is_in(token, "\n")) {
        if (is_in(token, CLOSERS) && open.depth > 0)
            return true;
        const contents named =
            is_first || open.in_row ? named_vector(token, scan->text) : (contents){0};
        if (named.is_pair && !add_to_row(scan, &open, &named, token, table_of_rows))
            return false;
        if (is_in(token, OPENERS) && !scan_bracket(scan, &open, token, table_of_rows))
            return false;
        if (is_word_part(token.data[0]) && !named.is_pair)
            gf_fall_label_add_word(&open.seen, token);
        if (is_in(token, "=") && open.depth == 0) {
            open.seen.assigns = true;
            open.heading = 0;
        }
        if (is_in(token, "\n") && open.depth == 0)
            end_line(scan, &open);
        if (is_in(token, ";")) {
            open.seen = gf_fall_no_words;
            open.in_row = false;
        }
    }
    return open.depth == 0 || gf_fail_at(scan->error, start, "this bracket is never closed");
}

bool gf_fall_scan_kicks(gf_span text, gf_place start, gf_fall_kick_rows *rows, gf_error *error)
{
    scanner scan = {{text}, {text.data, 0}, start, rows, .error = error};
    return scan_group(&scan, (group){gf_fall_no_words.named, .seen = gf_fall_no_words}, 0);
}
