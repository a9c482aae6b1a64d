/* Levels that are drawn as text: rows of characters, and grids of integers. */
#include "bounce/reader.h"
#include "core/findings.h"
#include "core/number.h"
#include "core/utf8.h"

static bool add_at(gf_bounce_reader *reader, gf_place place, gf_bounce_brick brick)
{
    if (gf_bounce_add_brick(reader, brick))
        return true;
    gf_error_locate(reader->error, place);
    return false;
}

/* ---- Rows of characters */

static const char EMPTY[] = " ._-0";
static const char USUAL_MARKS[] = "#=*@+xXoO123456789";

/* Takes one character, of however many bytes, off the front of a line. */
static bool take_character(gf_span *line, gf_span *character)
{
    uint32_t code;
    if (line->size == 0)
        return false;
    const size_t size = gf_utf8_decode(*line, &code);
    *character = (gf_span){line->data, size ? size : 1};
    *line = gf_span_from(*line, character->size);
    return true;
}

static bool is_among(gf_span character, const char *characters)
{
    return memmem(characters, strlen(characters), character.data, character.size);
}

static size_t width_of(gf_span line)
{
    size_t width = 0;
    for (gf_span character; take_character(&line, &character);)
        width++;
    return width;
}

/* Any text could be taken for bricks, so rows must keep to the usual marks, form a block, or be
 * mostly runs of one character, as prose never is. */
bool gf_bounce_looks_like_rows(gf_bounce_lines lines, const char *solid_characters)
{
    bool usual = true, block = true;
    size_t rows = 0, width = 0, marks = 0, repeats = 0;
    for (gf_span line, character; gf_bounce_next_line(&lines, &line); rows++) {
        block &= (rows == 0 || width_of(line) == width) && !gf_span_has(line, ' ') &&
                 !gf_span_has(line, ',') && !gf_span_has(line, '\t');
        width = width_of(line);
        while (take_character(&line, &character)) {
            if (is_among(character, EMPTY))
                continue;
            usual &= is_among(character, USUAL_MARKS) || is_among(character, solid_characters);
            marks++;
            repeats +=
                line.size >= character.size && !memcmp(line.data, character.data, character.size);
        }
    }
    return usual || (block && rows > 1) || 2 * repeats >= marks;
}

/* Rows hang as the default wall does, and are squeezed if they would reach below the middle. */
bool gf_bounce_add_rows(gf_bounce_reader *reader, gf_bounce_lines lines, gf_vec2 field)
{
    double columns = 0, rows = 0;
    gf_span line, character;
    for (gf_bounce_lines counted = lines; gf_bounce_next_line(&counted, &line); rows++)
        columns = fmax(columns, (double)width_of(line));
    const gf_bounce_lattice lattice = {{0, field.y * 13 / 15},
                                       {field.x / columns, field.y / 30 * fmin(1, 11 / rows)}};

    for (size_t row = 0; gf_bounce_next_line(&lines, &line); row++)
        for (size_t column = 0; take_character(&line, &character); column++) {
            const bool solid = is_among(character, reader->options->solid_characters);
            const int hits = solid ? 0 : gf_is_digit(*character.data) ? *character.data - '0' : 1;
            if ((solid || !is_among(character, EMPTY)) &&
                !add_at(reader, lines.place, gf_bounce_lattice_brick(&lattice, column, row, hits)))
                return false;
        }
    return true;
}

/* ---- Grids of integers, as in LearnOpenGL: 0 is empty, 1 is solid, and the rest are colours */

static bool is_separator(char c)
{
    return gf_is_space(c) || c == ',' || c == ';' || c == '"';
}

static bool take_cell(gf_span *line, gf_span *cell)
{
    while (line->size > 0 && is_separator(*line->data))
        *line = gf_span_from(*line, 1);
    *cell = (gf_span){line->data, 0};
    while (cell->size < line->size && !is_separator(line->data[cell->size]))
        cell->size++;
    *line = gf_span_from(*line, cell->size);
    return cell->size > 0;
}

/* How many integers the line holds; 0 if it holds anything else. */
static size_t count_integers(gf_span line)
{
    size_t count = 0;
    int64_t value;
    for (gf_span cell; take_cell(&line, &cell); count++)
        if (!gf_parse_integer(cell, &value))
            return 0;
    return count;
}

/* "11 11" is more likely two pairs of bricks than two elevens. */
static bool is_grid_row(gf_span line)
{
    gf_span rest = line, cell;
    bool some_are_short = gf_span_has(line, ',') || gf_span_has(line, ';');
    while (take_cell(&rest, &cell))
        some_are_short |= cell.size == 1;
    return some_are_short && count_integers(line) > 1;
}

bool gf_bounce_looks_like_grid(gf_bounce_lines lines)
{
    size_t grid_rows = 0, others = 0;
    for (gf_span line, rest, cell; gf_bounce_next_line(&lines, &line);) {
        rest = line;
        if (take_cell(&rest, &cell))
            ++*(is_grid_row(line) ? &grid_rows : &others);
    }
    return grid_rows > 0 && grid_rows >= others;
}

/* The next line that has cells; a spreadsheet writes an empty row as separators alone. */
static bool next_row(gf_bounce_lines *lines, gf_span *line)
{
    gf_span rest, cell;
    while (gf_bounce_next_line(lines, line)) {
        rest = *line;
        if (take_cell(&rest, &cell))
            return true;
    }
    return false;
}

static void skip_title(gf_bounce_reader *reader, gf_bounce_lines *lines)
{
    gf_bounce_lines ahead = *lines;
    for (gf_span line, rest, cell; next_row(&ahead, &line); *lines = ahead) {
        rest = line;
        if (take_cell(&rest, &cell) && count_integers(cell) > 0)
            return;
        gf_find(reader->findings, GF_NOTE, "skipped-lines",
                GF_EVIDENCE(GF_FIGURE("line", ahead.place.line)),
                "%s: '%.*s', above the grid, is taken for a title.", reader->name, GF_QUOTE(line));
    }
}

static bool add_grid_row(gf_bounce_reader *reader, const gf_bounce_lattice *lattice, gf_span line,
                         gf_place place, size_t row, size_t columns)
{
    const bool are_hits = reader->options->grid_numbers == GF_BOUNCE_HITS;
    size_t column = 0;
    int64_t value;
    for (gf_span rest = line, cell; take_cell(&rest, &cell); column++) {
        place.column = cell.data - line.data + 1;
        if (!gf_parse_integer(cell, &value))
            return gf_fail_at(reader->error, place,
                              "'%.*s' is not a whole number; a grid holds 0 "
                              "for empty, 1 for solid, and 2 or more for a brick",
                              GF_QUOTE(cell));
        const bool is_brick = are_hits ? value != 0 : value > 0;
        const int hits = are_hits ? (int)gf_clamp((double)value, 0, INT32_MAX) : value > 1;
        if (is_brick && column < columns &&
            !add_at(reader, place, gf_bounce_lattice_brick(lattice, column, row, hits)))
            return false;
    }
    if (column != columns)
        gf_find(reader->findings, GF_WARNING, "ragged-row",
                GF_EVIDENCE(GF_FIGURE("line", place.line), GF_FIGURE("cells", column),
                            GF_FIGURE("columns", columns)),
                "%s: row %zu has %zu cells, but the first has %zu; %s.\nMake the rows equal.",
                reader->name, row + 1, column, columns,
                column < columns ? "the missing ones are empty" : "the extra ones are left out");
    return true;
}

bool gf_bounce_add_grid(gf_bounce_reader *reader, gf_bounce_lines lines, gf_vec2 field)
{
    size_t columns = 0, rows = 0;
    gf_span line;
    skip_title(reader, &lines);
    for (gf_bounce_lines counted = lines; next_row(&counted, &line); rows++)
        for (gf_span cell; rows == 0 && take_cell(&line, &cell);)
            columns++;
    if (columns == 0)
        return gf_fail_at(reader->error, lines.place, "there is no row of whole numbers");

    /* LearnOpenGL's rows are a whole number of pixels high. A smaller unit is not a pixel. */
    const double height = field.y / 2 / (double)rows;
    const gf_bounce_lattice lattice = {
        {0, field.y}, {field.x / (double)columns, height >= 8 ? floor(height) : height}};
    for (size_t row = 0; next_row(&lines, &line); row++)
        if (!add_grid_row(reader, &lattice, line, lines.place, row, columns))
            return false;
    return true;
}
