#include "fall/game/kick_text.h"

#include "core/text/number.h"

#include <ctype.h>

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

static size_t size_through(gf_span text, size_t from, const char *end)
{
    const char *found = memmem(text.data + from, text.size - from, end, strlen(end));
    return found ? (size_t)(found - text.data) + strlen(end) : text.size;
}

/* The size of the blank or comment that `text` starts with; else 0. */
static size_t filler_size(gf_span text)
{
    const char first = text.data[0];
    if (first == '#' || gf_span_starts(text, "//"))
        return size_through(text, 0, "\n") - gf_span_has(text, '\n');
    if (gf_span_starts(text, "/*"))
        return size_through(text, 2, "*/");
    if (gf_span_starts(text, "\"\"\""))
        return size_through(text, 3, "\"\"\"");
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
        const gf_span string = {text->rest.data, size_through(text->rest, 1, quote)};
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
                   is_word_part(token.data[token.size]))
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

/* ---- Labels */

typedef struct {
    gf_fall_kick_label named;
    bool starts_with_l; /* its first state is a lone L, which may be the piece */
    bool assigns;
} label;

static const label no_label = {{.way = -1}};

static void add_state(gf_fall_kick_label *named, int state)
{
    if (named->state_count < 2)
        named->states[named->state_count] = state;
    named->state_count++;
}

static int state_named(gf_span word)
{
    static const char *const names[] = {"0|north|spawn|up|zero", "1|r|90|east|right",
                                        "2|south|reverse|down|two", "3|l|270|west|left", NULL};
    return gf_name_index(word, names);
}

static int state_lettered(char letter)
{
    static const char letters[] = "01230R2LNESW";
    const char *found = strchr(letters, toupper((unsigned char)letter));
    return found ? (int)(found - letters) % 4 : -1;
}

/* Only a J or a Z tells a run of letters from a word such as "list". */
static unsigned pieces_named(gf_span word)
{
    static const char letters[] = GF_FALL_LETTERS;
    if (gf_name_is(word, "long|bar|straight"))
        return 1U << GF_FALL_I;
    unsigned pieces = 0;
    for (size_t i = 0; i < word.size; i++) {
        const char *letter = strchr(letters, toupper((unsigned char)word.data[i]));
        if (!letter)
            return 0;
        pieces |= 1U << (letter - letters);
    }
    return word.size == 1 || (pieces & (1U << GF_FALL_J | 1U << GF_FALL_Z)) ? pieces : 0;
}

/* One part of an identifier. A letter that begins a type's name, as in IList, is no piece. */
static void add_part(label *seen, gf_span part, bool may_be_piece)
{
    gf_fall_kick_label *named = &seen->named;
    const int state = state_named(part);
    const bool is_turn = part.size == 2 &&
                         (!islower((unsigned char)part.data[1]) || gf_is_digit(part.data[0])) &&
                         state_lettered(part.data[0]) >= 0 && state_lettered(part.data[1]) >= 0;
    seen->starts_with_l |= named->state_count == 0 && gf_name_is(part, "l");
    if (is_turn) {
        add_state(named, state_lettered(part.data[0]));
        add_state(named, state_lettered(part.data[1]));
    } else if (state >= 0) {
        add_state(named, state);
    } else if (gf_name_is(part, "ccw|counter|anti|counterclockwise|anticlockwise")) {
        named->way = GF_FALL_ANTICLOCKWISE;
    } else if (gf_name_is(part, "cw|clockwise") && named->way < 0) {
        named->way = GF_FALL_CLOCKWISE;
    } else if (gf_name_is(part, "180|half")) {
        named->way = GF_FALL_HALF_WAY;
    } else if (may_be_piece) {
        named->pieces |= pieces_named(part);
    }
}

/* Splits at underscores and where the case changes: JLSTZWallKicks is JLSTZ, Wall and Kicks. */
static void add_word(label *seen, gf_span word)
{
    const bool says_kick = strcasestr(gf_format_short("%.*s", GF_QUOTE(word)).text, "kick");
    seen->named.says_kick |= says_kick;
    const unsigned char *c = (const unsigned char *)word.data;
    for (size_t start = 0, end = 1; end <= word.size; end++) {
        const bool turns_upper =
            end < word.size && isupper(c[end]) &&
            (islower(c[end - 1]) ||
             (isupper(c[end - 1]) && end + 1 < word.size && islower(c[end + 1])));
        if (end < word.size && c[end] != '_' && !turns_upper)
            continue;
        start += c[start] == '_';
        const bool begins_type = turns_upper && end == 1 && isupper(c[0]) && !says_kick;
        if (end > start)
            add_part(seen, (gf_span){word.data + start, end - start}, !begins_type);
        start = end;
    }
}

/* What `seen` adds to the labels around it. A lone L is a piece if it stands among pieces, or
 * before the rows of no other piece. */
static gf_fall_kick_label within(gf_fall_kick_label outer, label seen, bool of_pairs)
{
    gf_fall_kick_label own = seen.named;
    if (seen.starts_with_l && own.state_count == 1 &&
        (own.pieces || (!outer.pieces && !of_pairs))) {
        own.pieces |= 1U << GF_FALL_L;
        own.state_count = 0;
    }
    for (int i = 0; i < own.state_count; i++)
        add_state(&outer, own.states[i < 2 ? i : 0]);
    outer.pieces = own.pieces ? own.pieces : outer.pieces;
    outer.way = own.way >= 0 ? own.way : outer.way;
    outer.says_kick |= own.says_kick;
    return outer;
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

/* The text between one pair of brackets, or outside them all. */
typedef struct {
    gf_fall_kick_label outer;
    unsigned heading; /* the pieces that a line of its own named */
    label seen;       /* since the last pair or closing bracket */
    int table, depth;
    bool in_row;
} group;

static gf_fall_kick_label label_in(const group *open, bool of_pairs)
{
    gf_fall_kick_label outer = open->outer;
    outer.pieces = open->heading ? open->heading : outer.pieces;
    return within(outer, open->seen, of_pairs);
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
    open->seen = no_label;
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
            add_word(&open->seen, token);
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
    const bool is_empty_row =
        inside.tokens == 0 && is_in(bracket, "[") && open->seen.named.state_count == 2;
    if (inside.is_pair || (inside.is_leaf && !inside.is_key &&
                           (is_empty_row || (inside.numbers > 0 && (open->in_row || names_turn)))))
        return add_to_row(scan, open, &inside, bracket, table_of_rows);
    if (inside.is_leaf) {
        add_to_label(scan, open, &inside);
        return true;
    }
    const gf_place place = place_of(scan, bracket.data);
    if (open->depth == GF_MAX_NESTING)
        return gf_fail_at(scan->error, place, "brackets nest over %d deep", GF_MAX_NESTING);
    const group inner = {label_in(open, opens_row(scan->text)), .seen = no_label,
                         .table = ++scan->tables, .depth = open->depth + 1};
    open->seen = no_label;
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
    const unsigned pieces = within(no_label.named, open->seen, false).pieces;
    if (pieces && !open->seen.assigns)
        open->heading = pieces;
    open->seen = no_label;
}

/* Rows that are bare pairs in this group belong to `table_of_rows`. */
static bool scan_group(scanner *scan, group open, int table_of_rows)
{
    const gf_place start = scan->place;
    for (gf_span token; (token = next_token(&scan->text)).size > 0;) {
        if (is_in(token, CLOSERS) && open.depth > 0)
            return true;
        if (is_in(token, OPENERS) && !scan_bracket(scan, &open, token, table_of_rows))
            return false;
        if (is_word_part(token.data[0]))
            add_word(&open.seen, token);
        if (is_in(token, "=") && open.depth == 0) {
            open.seen.assigns = true;
            open.heading = 0;
        }
        if (is_in(token, "\n") && open.depth == 0)
            end_line(scan, &open);
        if (is_in(token, ";")) {
            open.seen = no_label;
            open.in_row = false;
        }
    }
    return open.depth == 0 || gf_fail_at(scan->error, start, "this bracket is never closed");
}

bool gf_fall_scan_kicks(gf_span text, gf_place start, gf_fall_kick_rows *rows, gf_error *error)
{
    scanner scan = {{text}, {text.data, 0}, start, rows, .error = error};
    return scan_group(&scan, (group){no_label.named, .seen = no_label}, 0);
}
