/* Levels that are pasted from source code, in any language with brackets and commas. An array is a
 * level if it holds rows in brackets, a string on each line, or several cells on each line. So is a
 * string of several lines. */
#include "bounce/findings.h"
#include "bounce/level/sheet.h"
#include "core/text/number.h"

#include <stdlib.h>

enum { MOST_TOKENS = 1 << 22 };

typedef enum { OPEN, CLOSE, COMMA, WORD, STRING, TEXT_BLOCK, OTHER } token_kind;

typedef struct {
    token_kind kind;
    gf_bounce_piece piece; /* a string's is without its quotes */
} token;

typedef GF_ARRAY(token) token_list;

/* ---- Tokens */

static bool is_in_word(char c)
{
    return gf_is_letter(c) || gf_is_digit(c) || (unsigned char)c > '~' ||
           gf_span_has(gf_span_of("_.-+@$#*"), c);
}

/* A blank, a comment, or the type before a row, as in `new int[] {`. */
static size_t size_to_ignore(gf_span text)
{
    if (gf_span_starts(text, "//") || gf_span_starts(text, "# ") || gf_span_starts(text, "-- "))
        return gf_span_through(text, 0, "\n");
    if (gf_span_starts(text, "/*"))
        return gf_span_through(text, 2, "*/");
    if (gf_span_starts(text, "vec!"))
        return strlen("vec!");
    if (!gf_span_starts(text, "new ") && !gf_span_starts(text, "new["))
        return gf_is_space(*text.data);
    size_t size = 0;
    while (size < text.size && size < 80 &&
           (is_in_word(text.data[size]) || gf_span_has(gf_span_of(" []<>"), text.data[size])))
        size++;
    return size < text.size && text.data[size] == '{' ? size : 0;
}

/* A string in triple quotes or backquotes, or else 0. */
static size_t take_text_block(gf_span text, token *next)
{
    static const char *const quotes[] = {"\"\"\"", "'''", "`"};
    for (size_t i = 0; i < GF_COUNT(quotes); i++) {
        const size_t width = strlen(quotes[i]);
        const char *end = gf_span_starts(text, quotes[i])
                              ? memmem(text.data + width, text.size - width, quotes[i], width)
                              : NULL;
        if (!end)
            continue;
        const gf_span inside = {text.data + width, (size_t)(end - text.data) - width};
        next->kind = gf_span_has(inside, '\n') ? TEXT_BLOCK : STRING;
        next->piece.text = inside;
        return inside.size + 2 * width;
    }
    return 0;
}

/* Sets the token's kind and text, and returns how much it took. */
static size_t take_token(gf_span text, token *next)
{
    const size_t block_size = take_text_block(text, next);
    if (block_size > 0)
        return block_size;
    const char first = *text.data;
    size_t size = 1;
    if (first == '"' || first == '\'') {
        while (size < text.size && text.data[size] != first && text.data[size] != '\n')
            size++;
        const bool closed = size < text.size && text.data[size] == first;
        next->kind = closed ? STRING : OTHER;
        next->piece.text = (gf_span){text.data + 1, size - 1};
        next->piece.place.column++;
        return size + closed;
    }
    next->kind = gf_span_has(gf_span_of("[{("), first)   ? OPEN
                 : gf_span_has(gf_span_of("]})"), first) ? CLOSE
                 : first == ','                          ? COMMA
                 : is_in_word(first)                     ? WORD
                                                         : OTHER;
    while (next->kind == WORD && size < text.size &&
           (is_in_word(text.data[size]) || gf_span_starts(gf_span_from(text, size), "::")))
        size += text.data[size] == ':' ? 2 : 1;
    next->piece.text = (gf_span){text.data, size};
    return size;
}

/* The whole text is put in brackets of no width, so that rows may be pasted without their array. */
static bool tokenize(gf_bounce_reader *reader, gf_span text, token_list *tokens)
{
    gf_place place = {reader->name, 1, 1};
    bool ok = GF_PUSH(tokens, (token){OPEN, {gf_span_of(""), place}});
    while (ok && text.size > 0) {
        size_t size = size_to_ignore(text);
        if (tokens->count == MOST_TOKENS)
            return gf_fail_at(reader->error, place, "too many cells; a file may have %d",
                              MOST_TOKENS / 2);
        if (size == 0) {
            token next = {.piece.place = place};
            size = take_token(text, &next);
            ok = GF_PUSH(tokens, next);
        }
        place = gf_place_after(place, (gf_span){text.data, size});
        text = gf_span_from(text, size);
    }
    return (ok && GF_PUSH(tokens, (token){CLOSE, {gf_span_of(""), place}})) ||
           gf_fail_memory(reader->error);
}

/* ---- Lists and tables */

static bool is_item(const token *at)
{
    return at->kind == WORD || at->kind == STRING;
}

static bool starts_line(const token *at)
{
    return at->piece.place.line > at[-1].piece.place.line;
}

static bool is_written(const token *bracket)
{
    return bracket->piece.text.size > 0;
}

static bool is_parenthesis(const token *bracket)
{
    return gf_span_is(bracket->piece.text, "(");
}

/* Plain items and commas, in brackets. */
typedef struct {
    const token *open, *close; /* `close` is NULL if it is no such thing */
    size_t items, strings, commas, lines, on_first_line;
} item_list;

static item_list list_at(const token *open)
{
    item_list list = {open};
    if (open->kind != OPEN)
        return list;
    const token *at = open + 1;
    for (; at->kind == COMMA || (is_item(at) && (!is_item(at - 1) || starts_line(at))); at++) {
        list.commas += at->kind == COMMA;
        if (!is_item(at))
            continue;
        list.lines += list.items == 0 || starts_line(at);
        list.on_first_line += list.lines == 1;
        list.strings += at->kind == STRING;
        list.items++;
    }
    list.close = at->kind == CLOSE && is_written(at) == is_written(open) ? at : NULL;
    return list;
}

/* The list that comes after this one, as its next row. */
static item_list list_after(const item_list *row)
{
    const token *next = row->close + 1;
    if (next->kind != COMMA && !starts_line(next))
        return (item_list){0};
    return list_at(next + (next->kind == COMMA));
}

typedef struct {
    gf_bounce_reader *reader;
    const token *first, *last; /* the brackets of no width */
    gf_bounce_sheet sheet;
    gf_bounce_pieces lines;
} source_reader;

/* As in JavaScript, nothing between two commas is a blank cell. */
static bool add_row(source_reader *source, const item_list *row, bool by_line)
{
    bool first = true;
    for (const token *at = row->open + 1; at < row->close || (first && at == row->close); at++) {
        if (at->kind == COMMA && is_item(at - 1))
            continue;
        gf_bounce_piece symbol = at->piece;
        symbol.text = gf_span_trim((gf_span){symbol.text.data, is_item(at) ? symbol.text.size : 0});
        if (!gf_bounce_sheet_add(source->reader, &source->sheet, symbol,
                                 first || (by_line && starts_line(at))))
            return false;
        first = false;
    }
    return true;
}

/* Empty strings may share a line, as the blank rows above a wall often do. */
static bool has_one_string_a_line(const item_list *list)
{
    for (const token *at = list->open + 2; at < list->close; at++)
        if (at->kind == STRING && !starts_line(at) &&
            at->piece.text.size + at[-2].piece.text.size > 0)
            return false;
    return true;
}

static bool have_one_length(gf_bounce_pieces lines)
{
    size_t length = 0;
    for (size_t i = 0; i < lines.count; i++) {
        const size_t size = lines.items[i].text.size;
        if (size > 0 && length > 0 && size != length)
            return false;
        length = size > 0 ? size : length;
    }
    return true;
}

/* Each of these three leaves the sheet empty if the list does not start a level of its kind.
 * read_rows moves `list` on to the last row. */
static bool read_strings(source_reader *source, const item_list *list)
{
    const bool is_whole_paste = is_written(list->open) && list->open[-1].kind == OTHER &&
                                source->last - list->close <= 2 &&
                                list->open[1].piece.text.size > 2;
    if (list->items < 2 || (list->lines < 2 && !is_whole_paste) || list->strings < list->items ||
        is_parenthesis(list->open) || !(has_one_string_a_line(list) || is_whole_paste))
        return true;
    source->lines.count = 0;
    for (const token *at = list->open; at < list->close; at++)
        if (at->kind == STRING && !GF_PUSH(&source->lines, at->piece))
            return gf_fail_memory(source->reader->error);
    if (have_one_length(source->lines) || gf_bounce_looks_like_rows(source->reader, source->lines))
        return gf_bounce_split(source->reader, source->lines, GF_BOUNCE_ROWS, &source->sheet);
    if (is_written(list->open))
        gf_bounce_not_simulated(source->reader,
                                "the strings from line %lld, which are not like rows",
                                (long long)list->open->piece.place.line);
    return true;
}

static bool read_rows(source_reader *source, item_list *list)
{
    item_list last = *list;
    size_t rows = 1, commas = list->commas;
    for (item_list next; (next = list_after(&last)).close && next.lines <= 1; last = next, rows++)
        commas += next.commas;
    const token *before = list->open - 1, *after = last.close + 1 + (last.close[1].kind == COMMA);
    const bool enclosed = before->kind == OPEN && after->kind == CLOSE;
    const bool is_table = is_parenthesis(list->open)
                              ? enclosed && rows > 1
                              : rows > 1 || (enclosed && !is_parenthesis(before));
    if (!is_table || commas == 0) {
        *list = last;
        return true;
    }
    if (before->kind == COMMA || (after[-1].kind == COMMA && after->kind != CLOSE))
        return gf_fail_at(source->reader->error,
                          (before->kind == COMMA ? before : after)->piece.place,
                          "the row here is not a plain list of cells; write it out, or remove the "
                          "array if it is no level");
    if (enclosed && is_written(before) && !is_written(after))
        return gf_fail_at(source->reader->error, after->piece.place,
                          "the array is cut short; a closing bracket is missing");
    for (item_list row = *list; row.close && row.open <= last.open; row = list_after(&row))
        if (!add_row(source, &row, false))
            return false;
    *list = last;
    return true;
}

static bool read_flat_array(source_reader *source, const item_list *list)
{
    int64_t number;
    const bool is_even = list->items == list->lines * list->on_first_line;
    return list->on_first_line < 2 || is_parenthesis(list->open) ||
           (!is_even && !gf_parse_integer(list->open[1].piece.text, &number)) ||
           add_row(source, list, true);
}

/* The indentation that all lines share is the code's, as in Python's textwrap.dedent. */
static void dedent(gf_bounce_pieces lines, int64_t line_of_quotes)
{
    gf_bounce_piece *const end = lines.items + lines.count;
    gf_bounce_piece *const first = lines.items + (lines.items->place.line == line_of_quotes);
    size_t indent = SIZE_MAX;
    for (const gf_bounce_piece *line = first; line < end; line++)
        indent = gf_min_size(indent, line->text.size - gf_span_trim(line->text).size);
    for (gf_bounce_piece *line = first; line < end; line++) {
        line->text = gf_span_from(line->text, indent);
        line->place.column += (int64_t)indent;
    }
}

static bool read_text_block(source_reader *source, const token *block)
{
    const gf_place start = block->piece.place;
    gf_bounce_lines text = {block->piece.text, {start.name, start.line - 1, 1}};
    source->lines.count = 0;
    for (gf_span line; gf_bounce_next_line(&text, &line);)
        if (!gf_span_is(line, "\\") &&
            !GF_PUSH(&source->lines, (gf_bounce_piece){line, text.place}))
            return gf_fail_memory(source->reader->error);
    if (source->lines.count < 2)
        return true;
    dedent(source->lines, start.line);
    return !gf_bounce_looks_like_rows(source->reader, source->lines) ||
           gf_bounce_split(source->reader, source->lines, source->reader->options->format,
                           &source->sheet);
}

static bool read_list(source_reader *source, item_list *list)
{
    if (!read_strings(source, list))
        return false;
    if (source->sheet.rows > 0 || !is_written(list->open))
        return true;
    return list->lines > 1 ? read_flat_array(source, list) : read_rows(source, list);
}

/* The word before the last '=', leaving out what stands in brackets. */
static void track_name(const token *at, gf_span *word, gf_span *name)
{
    if (at->kind == WORD && (at[-1].kind != OPEN || !is_written(at - 1)) &&
        !gf_span_is(at[-1].piece.text, ":"))
        *word = at->piece.text;
    if (at->kind == OTHER && gf_span_is(at->piece.text, "="))
        *name = *word;
}

/* COLORS and levelNames, but not color_level. */
static bool names_other_data(gf_span name)
{
    static const char *const endings[] = {"colors", "colours", "palette", "names", "titles"};
    for (size_t i = 0; i < GF_COUNT(endings); i++)
        if (gf_span_ends_nocase(name, endings[i]))
            return true;
    return false;
}

/* The bracket that closes `open`, or the end of the text. */
static const token *closer_of(const source_reader *source, const token *open)
{
    const token *at = open + 1;
    for (size_t depth = 1; at < source->last; at++) {
        depth += at->kind == OPEN;
        if (at->kind == CLOSE && --depth == 0)
            break;
    }
    return at;
}

static bool is_mark(const token *at, const char *marks)
{
    return at->kind != STRING && at->piece.text.size == 1 &&
           gf_span_has(gf_span_of(marks), *at->piece.text.data);
}

/* Fills the sheet if a level starts at `*at`, and moves that to the last token that was used. */
static bool read_value(source_reader *source, gf_span name, const token **at)
{
    const token *start = *at;
    source->sheet = (gf_bounce_sheet){{source->sheet.cells.items, 0, source->sheet.cells.capacity},
                                      .format = GF_BOUNCE_GRID};
    if (start->kind == TEXT_BLOCK)
        return !is_mark(start - 1, "=:,([{") || read_text_block(source, start);
    if (start->kind == OPEN && is_written(start) && is_mark(start - 1, "=") &&
        names_other_data(name)) {
        gf_bounce_not_simulated(source->reader, "the array '%.*s'", GF_QUOTE(name));
        *at = closer_of(source, start);
        return true;
    }
    item_list list = list_at(start);
    if (!list.close)
        return true;
    const bool ok = read_list(source, &list);
    *at = list.close - 1;
    return ok;
}

static bool read_levels(source_reader *source, size_t *count)
{
    gf_span word = gf_span_of(""), name = word;
    for (const token *at = source->first; at < source->last; at++) {
        if (at > source->first)
            track_name(at, &word, &name);
        if (!read_value(source, name, &at) ||
            (source->sheet.rows > 0 && !gf_bounce_end_sheet(source->reader, &source->sheet, name)))
            return false;
        *count += source->sheet.rows > 0;
    }
    return true;
}

bool gf_bounce_read_source(gf_bounce_reader *reader, gf_span text, size_t *count)
{
    token_list tokens = {0};
    *count = 0;
    bool ok = tokenize(reader, text, &tokens);
    if (ok) {
        source_reader source = {reader, tokens.items, tokens.items + tokens.count - 1};
        ok = read_levels(&source, count);
        free(source.sheet.cells.items);
        free(source.lines.items);
    }
    free(tokens.items);
    if (ok && *count > 1)
        gf_findings_add(reader->findings, GF_BOUNCE_FINDING(ARRAYS_AS_LEVELS),
                        GF_EVIDENCE(GF_FIGURE("levels", *count)),
                        "Each of the %zu arrays of rows in %s was taken for a level.\n"
                        "To choose one, set `level`.",
                        *count, reader->name);
    return ok;
}
