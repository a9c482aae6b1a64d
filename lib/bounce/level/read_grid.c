/* Levels that are grids of integers: LearnOpenGL's, or a spreadsheet's. */
#include "bounce/findings.h"
#include "bounce/level/reader.h"
#include "core/common_findings.h"
#include "core/text/number.h"

/* ---- Cells */

static const char SEPARATORS[] = ",;\"";

static bool is_separator(char c)
{
    return gf_is_space(c) || gf_span_has(gf_span_of(SEPARATORS), c);
}

/* With a `delimiter`, a blank cell keeps its place. Without, any run of separators is one. */
static bool take_cell(gf_span *line, char delimiter, gf_span *cell)
{
    if (!delimiter)
        return gf_span_token(line, SEPARATORS, cell);
    if (!gf_span_split(line, delimiter, cell))
        return false;
    while (cell->size > 0 && is_separator(*cell->data))
        *cell = gf_span_from(*cell, 1);
    while (cell->size > 0 && is_separator(cell->data[cell->size - 1]))
        cell->size--;
    return true;
}

typedef struct {
    size_t words, integers;
    bool starts_with_integer, has_digit_alone;
} word_counts;

static word_counts count_words(gf_span line)
{
    word_counts found = {0};
    int64_t value;
    for (gf_span word; gf_span_token(&line, SEPARATORS, &word); found.words++) {
        const bool is_integer = gf_parse_integer(word, &value);
        found.integers += is_integer;
        found.starts_with_integer |= is_integer && found.words == 0;
        found.has_digit_alone |= is_integer && word.size == 1;
    }
    return found;
}

static char delimiter_in(gf_span line)
{
    if (gf_span_has(line, ';'))
        return ';';
    return gf_span_has(line, ',') ? ',' : '\0';
}

/* ---- The form of the file */

/* "11 11" is more likely two pairs of bricks than two elevens. */
static bool is_grid_row(gf_span line, word_counts counts)
{
    return counts.integers == counts.words &&
           (delimiter_in(line) || (counts.has_digit_alone && counts.integers > 1));
}

bool gf_bounce_looks_like_grid(gf_bounce_lines lines)
{
    size_t grid_rows = 0, rows = 0;
    for (gf_span line; gf_bounce_next_line(&lines, &line);) {
        const word_counts counts = count_words(line);
        rows += counts.words > 0;
        grid_rows += counts.words > 0 && is_grid_row(line, counts);
    }
    return grid_rows > 0 && 2 * grid_rows >= rows;
}

/* A line that is mostly numbers is a damaged row, and no title. */
static void skip_titles(gf_bounce_reader *reader, gf_bounce_lines *lines)
{
    gf_bounce_lines ahead = *lines;
    for (gf_span line; gf_bounce_next_line(&ahead, &line);) {
        const word_counts counts = count_words(line);
        if (counts.starts_with_integer || 2 * counts.integers > counts.words)
            return;
        if (counts.words == 0)
            continue;
        gf_findings_add(reader->findings, GF_FINDING(SKIPPED_LINES),
                        GF_EVIDENCE(GF_FIGURE("first_line", ahead.place.line)),
                        "%s: '%.*s', above the grid, is taken for a title.", reader->name,
                        GF_QUOTE(line));
        *lines = ahead;
    }
}

/* The delimiter of a sheet that has blank cells for gaps, or else 0. Only a blank with a number
 * after it shows that, since other grids have trailing commas too. */
static char delimiter_of_blanks(gf_bounce_lines lines)
{
    for (gf_span line, cell; gf_bounce_next_line(&lines, &line);) {
        const char delimiter = delimiter_in(line);
        for (bool after_blank = false; take_cell(&line, delimiter, &cell);) {
            if (after_blank && cell.size > 0)
                return delimiter;
            after_blank = cell.size == 0;
        }
    }
    return '\0';
}

/* ---- Bricks */

typedef struct {
    char delimiter; /* as take_cell has it */
    size_t columns, rows;
    gf_bounce_lattice lattice;
} sheet;

static bool next_row(gf_bounce_lines *lines, char delimiter, gf_span *line)
{
    while (gf_bounce_next_line(lines, line))
        if (delimiter || count_words(*line).words > 0)
            return true;
    return false;
}

/* The first row sets the width. */
static sheet measure_sheet(gf_bounce_lines lines, gf_vec2 field)
{
    sheet grid = {delimiter_of_blanks(lines)};
    for (gf_span line, cell; next_row(&lines, grid.delimiter, &line); grid.rows++)
        while (grid.rows == 0 && take_cell(&line, grid.delimiter, &cell))
            grid.columns++;

    /* LearnOpenGL's rows are a whole number of pixels high. A smaller unit is not a pixel. */
    const double height = field.y / 2 / (double)grid.rows;
    grid.lattice = (gf_bounce_lattice){
        {0, field.y}, {field.x / (double)grid.columns, height >= 8 ? floor(height) : height}};
    return grid;
}

static bool add_row(gf_bounce_reader *reader, const sheet *grid, size_t row, gf_span line,
                    gf_place place)
{
    const bool are_hits = reader->options->grid_numbers == GF_BOUNCE_HITS;
    size_t column = 0;
    for (gf_span rest = line, cell; take_cell(&rest, grid->delimiter, &cell); column++) {
        int64_t value = 0;
        place.column = cell.data - line.data + 1;
        if (cell.size > 0 && !gf_parse_integer(cell, &value))
            return gf_fail_at(reader->error, place,
                              "'%.*s' is not a whole number; a grid holds 0 for empty, %s",
                              GF_QUOTE(cell),
                              are_hits ? "-1 for solid, or a brick's hits"
                                       : "1 for solid, and 2 or more for a brick");
        const bool is_brick = are_hits ? value != 0 : value > 0;
        const int hits = are_hits ? (int)gf_clamp((double)value, 0, INT32_MAX) : value > 1;
        if (is_brick && column < grid->columns &&
            !gf_bounce_add_cell(reader, &grid->lattice, column, row, hits, place))
            return false;
    }
    if (column != grid->columns)
        gf_findings_add(
            reader->findings, GF_BOUNCE_FINDING(RAGGED_ROW),
            GF_EVIDENCE(GF_FIGURE("line", place.line), GF_FIGURE("cells", column),
                        GF_FIGURE("columns", grid->columns)),
            "%s: row %zu has %zu cells, but the first has %zu; %s.\nMake the rows equal.",
            reader->name, row + 1, column, grid->columns,
            column < grid->columns ? "the missing ones are empty" : "the extra ones are left out");
    return true;
}

bool gf_bounce_add_grid(gf_bounce_reader *reader, gf_bounce_lines lines, gf_vec2 field)
{
    skip_titles(reader, &lines);
    const sheet grid = measure_sheet(lines, field);
    if (grid.columns == 0)
        return gf_fail_at(reader->error, lines.place, "there is no row of whole numbers");
    gf_span line;
    for (size_t row = 0; next_row(&lines, grid.delimiter, &line); row++)
        if (!add_row(reader, &grid, row, line, lines.place))
            return false;
    return true;
}
