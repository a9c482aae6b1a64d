/* Cutting lines of bare text into cells: characters, or tokens between blanks or commas. */
#include "bounce/findings.h"
#include "bounce/level/sheet.h"
#include "core/common_findings.h"
#include "core/text/number.h"
#include "core/text/utf8.h"

#include <ctype.h>
#include <stdlib.h>

static const char SEPARATORS[] = ",;\"";

static gf_bounce_pieces without_first(gf_bounce_pieces lines, size_t count)
{
    return (gf_bounce_pieces){lines.items + count, lines.count - count};
}

static gf_bounce_piece part_of(gf_bounce_piece line, gf_span part)
{
    line.place.column += part.data - line.text.data;
    return (gf_bounce_piece){part, line.place};
}

/* ---- Characters */

static bool take_character(gf_span *line, gf_span *character)
{
    if (line->size == 0)
        return false;
    const char *start = line->data;
    gf_utf8_next(line);
    *character = (gf_span){start, (size_t)(line->data - start)};
    return true;
}

static size_t length_of(gf_span text)
{
    size_t length = 0;
    for (gf_span character; take_character(&text, &character);)
        length++;
    return length;
}

/* Any text could be taken for bricks, so rows must keep to the usual marks, form a block, or be
 * mostly runs of one character, as prose never is. */
bool gf_bounce_looks_like_rows(const gf_bounce_reader *reader, gf_bounce_pieces lines)
{
    bool usual = true, block = lines.count > 1;
    size_t marks = 0, repeats = 0;
    for (size_t i = 0; i < lines.count; i++) {
        gf_span line = lines.items[i].text, character;
        block = block && (i == 0 || length_of(line) == length_of(lines.items[i - 1].text)) &&
                !gf_span_has(line, ' ') && !gf_span_has(line, ',') && !gf_span_has(line, '\t');
        while (take_character(&line, &character)) {
            if (gf_bounce_is_empty_mark(character))
                continue;
            usual &= gf_span_has(gf_span_of("#=*@+xXoO123456789"), *character.data) ||
                     gf_bounce_is_solid_mark(reader, character);
            marks++;
            repeats +=
                line.size >= character.size && !memcmp(line.data, character.data, character.size);
        }
    }
    return usual || block || 2 * repeats >= marks;
}

static bool add_characters(gf_bounce_reader *reader, gf_bounce_pieces lines, gf_bounce_sheet *sheet)
{
    for (const gf_bounce_piece *line = lines.items; line < lines.items + lines.count; line++) {
        gf_span rest = line->text, character = rest; /* an empty line is one blank cell */
        take_character(&rest, &character);
        do {
            if (!gf_bounce_sheet_add(reader, sheet, part_of(*line, character),
                                     character.data == line->text.data))
                return false;
        } while (take_character(&rest, &character));
    }
    return true;
}

/* ---- Tokens */

static bool is_separator(char c)
{
    return gf_is_space(c) || gf_span_has(gf_span_of(SEPARATORS), c);
}

/* With a `delimiter`, a blank cell keeps its place. Without, any run of separators is one. */
static bool take_token(gf_span *line, char delimiter, gf_span *token)
{
    if (!delimiter)
        return gf_span_token(line, SEPARATORS, token);
    if (!gf_span_split(line, delimiter, token))
        return false;
    while (token->size > 0 && is_separator(*token->data))
        *token = gf_span_from(*token, 1);
    while (token->size > 0 && is_separator(token->data[token->size - 1]))
        token->size--;
    return true;
}

static char delimiter_in(gf_span line)
{
    if (gf_span_has(line, ';'))
        return ';';
    return gf_span_has(line, ',') ? ',' : '\0';
}

/* The delimiter of a spreadsheet that has blank cells for gaps, or else 0. Only a blank with a
 * token after it shows that, since other grids have trailing commas too. */
static char delimiter_of_blanks(gf_bounce_pieces lines)
{
    for (size_t i = 0; i < lines.count; i++) {
        gf_span line = lines.items[i].text, token;
        const char delimiter = delimiter_in(line);
        for (bool after_blank = false; take_token(&line, delimiter, &token);) {
            if (after_blank && token.size > 0)
                return delimiter;
            after_blank = token.size == 0;
        }
    }
    return '\0';
}

static bool add_tokens(gf_bounce_reader *reader, gf_bounce_pieces lines, gf_bounce_sheet *sheet)
{
    const char delimiter = delimiter_of_blanks(lines);
    for (const gf_bounce_piece *line = lines.items; line < lines.items + lines.count; line++) {
        gf_span rest = line->text, token;
        for (bool first = true; take_token(&rest, delimiter, &token); first = false)
            if (!gf_bounce_sheet_add(reader, sheet, part_of(*line, token), first))
                return false;
    }
    return true;
}

/* ---- What the lines hold, if they are taken as words */

typedef struct {
    size_t words, codes; /* a code is a number, or a symbol whose meaning is known */
    size_t longest;      /* word, in characters */
    bool starts_with_code;
    bool has_number_alone; /* a digit by itself, or a negative number: no drawing has those */
    bool has_empty_mark, has_mixed_word, has_legend_word;
} word_counts;

static void count_words(const gf_bounce_reader *reader, gf_span line, word_counts *counts)
{
    for (gf_span word; gf_span_token(&line, SEPARATORS, &word); counts->words++) {
        int64_t value;
        const size_t length = length_of(word);
        const bool is_number = gf_parse_integer(word, &value);
        const bool in_legend = gf_bounce_legend_find(&reader->legend, word);
        const bool is_mark = length == 1 && gf_bounce_is_empty_mark(word);
        const bool is_code = is_number || in_legend || is_mark;
        counts->codes += is_code;
        counts->starts_with_code |= (is_number || in_legend) && counts->words == 0;
        counts->has_number_alone |= is_number && (length == 1 || *word.data == '-');
        counts->has_empty_mark |= is_mark;
        counts->has_mixed_word |= memcmp(word.data, word.data + 1, word.size - 1) != 0;
        counts->has_legend_word |= in_legend && length > 1;
        counts->longest = length > counts->longest ? length : counts->longest;
    }
}

static word_counts words_of(const gf_bounce_reader *reader, gf_span line)
{
    word_counts counts = {0};
    count_words(reader, line, &counts);
    return counts;
}

static bool is_numeric(gf_span line)
{
    int64_t value;
    for (gf_span word; gf_span_token(&line, SEPARATORS, &word);)
        if (!gf_parse_integer(word, &value))
            return false;
    return true;
}

typedef struct {
    word_counts all;
    size_t rows, numeric_rows, grid_rows, delimited_rows; /* of those that have a word */
    bool is_table; /* each has as many words as the next; single characters line up, too */
} text_profile;

static text_profile profile_of(const gf_bounce_reader *reader, gf_bounce_pieces lines)
{
    text_profile text = {.is_table = true};
    size_t words = 0, length = 0;
    bool same_length = true;
    for (size_t i = 0; i < lines.count; i++) {
        const gf_span line = lines.items[i].text;
        const word_counts counts = words_of(reader, line);
        if (counts.words == 0)
            continue;
        count_words(reader, line, &text.all);
        text.is_table &= counts.words > 1 && (text.rows == 0 || counts.words == words);
        same_length &= text.rows == 0 || length_of(line) == length;
        words = counts.words;
        length = length_of(line);
        text.rows++;
        text.numeric_rows += is_numeric(line);
        text.delimited_rows += delimiter_in(line) != '\0';
        text.grid_rows +=
            is_numeric(line) && (delimiter_in(line) || (counts.has_number_alone && words > 1));
    }
    text.is_table &= text.rows > 0 && (same_length || text.all.longest > 1);
    return text;
}

/* A level uses a few words many times over, as prose and logs do not. */
static bool has_small_vocabulary(gf_bounce_pieces lines, size_t words)
{
    gf_span known[64];
    size_t count = 0;
    for (size_t i = 0; i < lines.count; i++)
        for (gf_span line = lines.items[i].text, word; gf_span_token(&line, SEPARATORS, &word);) {
            size_t k = 0;
            while (k < count &&
                   !(known[k].size == word.size && !memcmp(known[k].data, word.data, word.size)))
                k++;
            if (k == GF_COUNT(known))
                return false;
            known[k] = word;
            count += k == count;
        }
    return 3 * count <= words;
}

/* ---- Characters or tokens */

typedef enum { NO_LEVEL, CHARACTERS, TOKENS } cell_kind;

/* "11 11" may be two pairs of bricks or two elevens, and "# # #" three cells or five. */
static cell_kind guess_kind(const gf_bounce_reader *reader, const text_profile *text)
{
    const bool may_be_codes = text->numeric_rows == text->rows && text->all.has_mixed_word;
    const cell_kind kind = may_be_codes && text->all.longest == 2 ? TOKENS : CHARACTERS;
    gf_findings_add(
        reader->findings,
        gf_with_severity(GF_BOUNCE_FINDING(CELLS_ASSUMED), may_be_codes ? GF_WARNING : GF_NOTE),
        NULL,
        "In %s, %s.\nTo settle it, set `input_format=grid` if each word is one cell, or "
        "`input_format=rows` if each character is.",
        reader->name,
        kind == TOKENS ? "each number was taken for one cell"
                       : "each character was taken for a cell, and each space for a gap");
    return kind;
}

static cell_kind kind_of(const gf_bounce_reader *reader, gf_bounce_pieces lines,
                         gf_bounce_format format)
{
    if (format == GF_BOUNCE_GRID)
        return TOKENS;
    if (gf_bounce_legend_find(&reader->legend, gf_span_of(" ")))
        return CHARACTERS;
    const text_profile text = profile_of(reader, lines);
    const word_counts *all = &text.all;
    /* Where gaps have a mark of their own, a space is no gap. */
    const bool marks_its_gaps = text.is_table && all->longest == 1 && all->has_empty_mark;
    const bool delimited = text.rows > 0 && text.delimited_rows == text.rows;
    if (marks_its_gaps || all->has_legend_word || (delimited && all->longest == 1))
        return TOKENS;
    if (format == GF_BOUNCE_ROWS)
        return CHARACTERS;
    if (text.grid_rows > 0 && 2 * text.grid_rows >= text.rows)
        return TOKENS;
    if (gf_bounce_looks_like_rows(reader, lines))
        return text.is_table && (all->longest == 1 || text.numeric_rows == text.rows)
                   ? guess_kind(reader, &text)
                   : CHARACTERS;
    if ((text.is_table && text.rows > 1 && all->longest <= 3) ||
        (all->longest > 1 && all->words > text.rows && has_small_vocabulary(lines, all->words)))
        return TOKENS;
    return reader->legend.count > 0 ? CHARACTERS : NO_LEVEL;
}

/* ---- Lines above the cells */

/* Above a grid of numbers. A line that is mostly numbers is a damaged row, and no title. */
static size_t count_titles(const gf_bounce_reader *reader, gf_bounce_pieces lines)
{
    const text_profile text = profile_of(reader, lines);
    size_t count = 0;
    for (size_t i = 0; 2 * text.numeric_rows >= text.rows && i < lines.count; i++) {
        const gf_bounce_piece *line = &lines.items[i];
        const word_counts counts = words_of(reader, line->text);
        if (counts.starts_with_code || 2 * counts.codes > counts.words)
            break;
        if (counts.words == 0)
            continue;
        const bool fits_the_grid =
            counts.words == words_of(reader, lines.items[lines.count - 1].text).words;
        gf_findings_add(reader->findings,
                        fits_the_grid && counts.longest == 1 ? GF_FINDING(DROPPED_ROWS)
                                                             : GF_FINDING(SKIPPED_LINES),
                        GF_EVIDENCE(GF_FIGURE("first_line", line->place.line)),
                        "%s: '%.*s', above the grid, is taken for a title.%s", reader->name,
                        GF_QUOTE(line->text),
                        fits_the_grid ? "\nIf it is a row, add its symbols to `legend`." : "");
        count = i + 1;
    }
    return count;
}

static bool split_cells(gf_bounce_reader *reader, gf_bounce_pieces lines, gf_bounce_format format,
                        gf_bounce_sheet *sheet)
{
    const cell_kind kind = kind_of(reader, lines, format);
    if (kind == NO_LEVEL)
        return gf_fail_at(
            reader->error, (gf_place){reader->name},
            "is not a level in JSON, Tiled's or LBreakout's form, nor rows of cells; to "
            "read it anyway, set `input_format=rows` if each character is a cell, or "
            "`input_format=grid` if each word is");
    sheet->format =
        kind == CHARACTERS || format == GF_BOUNCE_ROWS ? GF_BOUNCE_ROWS : GF_BOUNCE_GRID;
    return kind == CHARACTERS
               ? add_characters(reader, lines, sheet)
               : add_tokens(reader, without_first(lines, count_titles(reader, lines)), sheet);
}

/* Whether the first `count` lines are two numbers, which are the rows and columns of the rest. */
static bool is_size_header(const gf_bounce_reader *reader, gf_bounce_pieces lines, size_t count,
                           gf_bounce_format format)
{
    int64_t sizes[2];
    size_t found = 0;
    for (size_t i = 0; i < count; i++)
        for (gf_span line = lines.items[i].text, word; gf_span_token(&line, SEPARATORS, &word);)
            if (found == GF_COUNT(sizes) || !gf_parse_integer(word, &sizes[found++]))
                return false;
    gf_error ignored;
    gf_bounce_reader quiet = *reader;
    quiet.findings = NULL;
    quiet.error = &ignored;
    gf_bounce_sheet rest = {0};
    const bool ok =
        found == GF_COUNT(sizes) && split_cells(&quiet, without_first(lines, count), format, &rest);
    free(rest.cells.items);
    return ok && rest.columns > 2 &&
           ((sizes[0] == rest.rows && sizes[1] == rest.columns) ||
            (sizes[1] == rest.rows && sizes[0] == rest.columns));
}

bool gf_bounce_split(gf_bounce_reader *reader, gf_bounce_pieces lines, gf_bounce_format format,
                     gf_bounce_sheet *sheet)
{
    for (size_t count = 1; count <= 2 && count < lines.count; count++)
        if (is_size_header(reader, lines, count, format)) {
            gf_findings_add(reader->findings, GF_FINDING(SKIPPED_LINES),
                            GF_EVIDENCE(GF_FIGURE("first_line", lines.items->place.line)),
                            "%s starts with its numbers of rows and columns, which are not bricks.",
                            reader->name);
            return split_cells(reader, without_first(lines, count), format, sheet);
        }
    return split_cells(reader, lines, format, sheet);
}

/* Cells that are copied from a spreadsheet have as many tabs on each line, and may be blank. */
static gf_span with_commas_for_tabs(gf_bounce_reader *reader, gf_span text)
{
    size_t width = 0;
    for (gf_span rest = text, line; gf_span_split(&rest, '\n', &line);) {
        size_t tabs = 0;
        for (size_t i = 0; i < line.size; i++)
            tabs += line.data[i] == '\t';
        if (line.size > 0 && (tabs < 2 || (width > 0 && tabs != width) || delimiter_in(line) ||
                              gf_span_has(line, ' ')))
            return text;
        width = line.size > 0 ? tabs : width;
    }
    char *copy = gf_arena_copy(&reader->scratch, text.data, text.size);
    for (char *tab = copy; tab && (tab = strchr(tab, '\t'));)
        *tab = ',';
    return copy ? (gf_span){copy, text.size} : text;
}

/* ---- A file of bare text */

/* "Level 2", "; stage 3" or "[Round 1]". */
static bool is_heading(gf_span line)
{
    gf_span word, number;
    return gf_span_token(&line, "#;/[-=:", &word) && gf_name_is(word, "level|stage|round") &&
           gf_span_token(&line, "#]-=:", &number) && gf_is_digit(*number.data);
}

/* Without the marks around it. */
static gf_span title_in(gf_span heading)
{
    while (!gf_is_letter(*heading.data))
        heading = gf_span_from(heading, 1);
    while (gf_span_has(gf_span_of(" #]-=:,;"), heading.data[heading.size - 1]))
        heading.size--;
    return heading;
}

/* '#' is a brick too, so a comment needs a word: three different small letters in a row. */
static bool is_comment(gf_span line)
{
    if (!gf_span_starts(line, "# ") && !gf_span_starts(line, "; ") && !gf_span_starts(line, "// "))
        return false;
    for (const char *c = line.data; c + 2 < line.data + line.size; c++)
        if (islower((unsigned char)c[0]) && islower((unsigned char)c[1]) &&
            islower((unsigned char)c[2]) && c[0] != c[1] && c[1] != c[2] && c[0] != c[2])
            return line.data[line.size - 1] != '#';
    return false;
}

static bool end_level(gf_bounce_reader *reader, gf_bounce_pieces lines, gf_span name)
{
    if (lines.count == 0)
        return gf_fail_at(reader->error, (gf_place){reader->name},
                          "no row of cells follows the last heading or comment");
    gf_bounce_sheet sheet = {0};
    const bool ok = gf_bounce_split(reader, lines, reader->options->format, &sheet) &&
                    gf_bounce_end_sheet(reader, &sheet, name);
    free(sheet.cells.items);
    return ok;
}

/* Each heading starts a level. */
bool gf_bounce_read_cells(gf_bounce_reader *reader, gf_bounce_lines text)
{
    enum { MOST_LINES = 1 << 20 };
    gf_bounce_pieces lines = {0};
    gf_span name = gf_span_of("");
    bool ok = true;
    text.rest = with_commas_for_tabs(reader, text.rest);
    for (gf_span line; ok && gf_bounce_next_line(&text, &line);) {
        const gf_bounce_piece row = {line, {text.place.name, text.place.line, 1}};
        if (is_heading(line)) {
            ok = lines.count == 0 || end_level(reader, lines, name);
            lines.count = 0;
            name = title_in(line);
        } else if (is_comment(line)) {
            gf_bounce_not_simulated(reader, "comments");
        } else if (lines.count == MOST_LINES) {
            ok = gf_fail_at(reader->error, text.place, "too many rows; a level may have %d",
                            MOST_LINES);
        } else {
            ok = GF_PUSH(&lines, row) || gf_fail_memory(reader->error);
        }
    }
    ok = ok && end_level(reader, lines, name);
    free(lines.items);
    return ok;
}
