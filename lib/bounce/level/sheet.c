#include "bounce/level/sheet.h"
#include "bounce/findings.h"
#include "core/text/number.h"
#include "core/text/utf8.h"

enum { MOST_CELLS = 1 << 21 };

bool gf_bounce_sheet_add(gf_bounce_reader *reader, gf_bounce_sheet *sheet, gf_bounce_piece symbol,
                         bool starts_row)
{
    if (sheet->cells.count == MOST_CELLS)
        return gf_fail_at(reader->error, symbol.place, "too many cells; a level may have %d",
                          MOST_CELLS);
    const uint32_t column = starts_row ? 0 : sheet->cells.items[sheet->cells.count - 1].column + 1;
    sheet->rows += starts_row;
    sheet->columns += column == sheet->columns;
    return GF_PUSH(&sheet->cells, (gf_bounce_cell){symbol, column, sheet->rows - 1}) ||
           gf_fail_memory(reader->error);
}

/* ---- The default legends */

/* NONE, of Brick.NONE or Brick::NONE. */
static gf_span unqualified(gf_span name)
{
    size_t start = name.size;
    while (start > 0 && name.data[start - 1] != '.' && name.data[start - 1] != ':')
        start--;
    return gf_span_from(name, start);
}

bool gf_bounce_is_empty_mark(gf_span symbol)
{
    size_t marks = 0;
    while (marks < symbol.size && gf_span_has(gf_span_of(" \t._-0"), symbol.data[marks]))
        marks++;
    return marks == symbol.size ||
           gf_name_is(unqualified(symbol), "null|none|nil|undefined|false|empty|gap|0x0|0x00");
}

static bool is_one_character(gf_span symbol)
{
    uint32_t code;
    return symbol.size > 0 && gf_utf8_decode(symbol, &code) == symbol.size;
}

bool gf_bounce_is_solid_mark(const gf_bounce_reader *reader, gf_span symbol)
{
    const gf_span solid = reader->solid_characters;
    return is_one_character(symbol) && memmem(solid.data, solid.size, symbol.data, symbol.size);
}

/* Whether it is a grid of numbers, as LearnOpenGL's is, and not a drawing. */
static bool holds_numbers(const gf_bounce_sheet *sheet)
{
    size_t numbers = 0, words = 0;
    for (size_t i = 0; sheet->format == GF_BOUNCE_GRID && i < sheet->cells.count; i++) {
        const gf_span symbol = sheet->cells.items[i].symbol.text;
        int64_t value;
        const bool is_number = gf_parse_integer(symbol, &value),
                   is_mark = gf_bounce_is_empty_mark(symbol);
        numbers += is_number && !is_mark;
        words += !is_number && !is_mark;
    }
    return sheet->format == GF_BOUNCE_GRID && numbers >= words;
}

/* What a sheet's symbols were taken for, where the user did not say. */
typedef struct {
    gf_bounce_reader *reader;
    bool of_numbers;
    size_t bricks, solid_ones, large_numbers;
    gf_span word; /* the longest that was taken for a brick */
} interpreter;

static int hits_of_number(const interpreter *reading, int64_t value)
{
    const bool are_hits = reading->reader->options->grid_numbers == GF_BOUNCE_HITS;
    if (value == 0 || (value < 0 && !(reading->of_numbers && are_hits)))
        return GF_BOUNCE_EMPTY_CELL;
    if (are_hits || (!reading->of_numbers && value <= 9))
        return (int)gf_clamp((double)value, 0, INT32_MAX);
    return value > 1;
}

static bool default_hits(interpreter *reading, gf_bounce_piece symbol, int *hits)
{
    gf_span rest = symbol.text;
    int64_t value;
    if (gf_bounce_is_solid_mark(reading->reader, symbol.text)) {
        *hits = 0;
    } else if (gf_bounce_is_empty_mark(symbol.text)) {
        *hits = GF_BOUNCE_EMPTY_CELL;
    } else if (gf_parse_integer(symbol.text, &value)) {
        *hits = hits_of_number(reading, value);
        reading->solid_ones += value == 1 && *hits == 0;
        reading->large_numbers += value > 9;
    } else if (gf_name_is(symbol.text, "true")) {
        *hits = 1;
    } else if (gf_is_control(gf_utf8_next(&rest))) {
        return gf_fail_at(reading->reader->error, symbol.place,
                          "a control character cannot be a brick");
    } else if (reading->of_numbers) {
        return gf_fail_at(reading->reader->error, symbol.place,
                          "'%.*s' is not a whole number, as the rest of the grid is; if it is a "
                          "brick, add it to `legend`",
                          GF_QUOTE(symbol.text));
    } else {
        *hits = 1;
        reading->word = symbol.text.size > reading->word.size ? symbol.text : reading->word;
    }
    return true;
}

static void keep_assumptions(const interpreter *reading, const gf_bounce_sheet *sheet)
{
    gf_bounce_reader *reader = reading->reader;
    gf_bounce_assumptions *all = &reader->assumed;
    all->bricks += reading->bricks;
    all->solid_ones += reading->solid_ones;
    all->only_ones |= reading->solid_ones > 0 && reading->solid_ones == reading->bricks;
    all->like_coordinates |=
        sheet->columns <= 5 && sheet->rows > 2 && 2 * reading->large_numbers > sheet->cells.count;
    if (reading->word.size == 0 || sheet->format != GF_BOUNCE_GRID)
        return;
    all->word_may_be_gap |= reading->bricks == sheet->cells.count;
    if (reading->word.size > all->word.size) {
        const char *copy = gf_arena_copy(&reader->scratch, reading->word.data, reading->word.size);
        all->word = copy ? (gf_span){copy, reading->word.size} : all->word;
    }
}

void gf_bounce_report_assumptions(const gf_bounce_reader *reader)
{
    const gf_bounce_assumptions *all = &reader->assumed;
    const gf_finding_type warning = GF_BOUNCE_FINDING(LEGEND_ASSUMED),
                          note = gf_with_severity(warning, GF_NOTE);
    if (all->solid_ones > 0)
        gf_findings_add(
            reader->findings, all->only_ones ? warning : note,
            GF_EVIDENCE(GF_FIGURE("solid", all->solid_ones), GF_FIGURE("bricks", all->bricks)),
            "In %s, %zu of %zu bricks are 1s, which were taken as solid, as in LearnOpenGL.\n"
            "If 1 is an ordinary brick, set `legend=1=1`; if it is solid, `legend=1=solid`.",
            reader->name, all->solid_ones, all->bricks);
    if (all->like_coordinates)
        gf_findings_add(reader->findings, warning, NULL,
                        "In %s, each number was taken for a cell, but the rows look like the "
                        "coordinates of bricks.\nIf they are, write each as {\"rect\": [x0, y0, "
                        "x1, y1]} in a JSON level; if not, give their meanings in `legend`.",
                        reader->name);
    if (all->word.size > 0)
        gf_findings_add(reader->findings,
                        is_one_character(all->word) && !all->word_may_be_gap ? note : warning, NULL,
                        "In %s, tokens such as '%.*s' were taken for bricks of one hit.\n"
                        "Say what each stands for in `legend`.",
                        reader->name, GF_QUOTE(all->word));
}

/* ---- Geometry */

/* In a grid of numbers the first row sets the width, as it does in LearnOpenGL. */
static uint32_t width_of(const gf_bounce_sheet *sheet, bool of_numbers)
{
    uint32_t first = 0;
    while (first < sheet->cells.count && sheet->cells.items[first].row == 0)
        first++;
    return of_numbers ? first : sheet->columns;
}

/* Numbers fill the top half, in rows of whole pixels unless the unit is too large to be one. A
 * drawing hangs as the default wall does, and is squeezed if it would reach below the middle. */
static gf_bounce_lattice lattice_of(gf_vec2 field, double columns, double rows, bool of_numbers)
{
    const double height = field.y / 2 / rows;
    if (of_numbers)
        return (gf_bounce_lattice){{0, field.y},
                                   {field.x / columns, height >= 8 ? floor(height) : height}};
    return (gf_bounce_lattice){{0, field.y * 13 / 15},
                               {field.x / columns, field.y / 30 * fmin(1, 11 / rows)}};
}

static void check_row(const gf_bounce_reader *reader, const gf_bounce_cell *last, uint32_t columns)
{
    const uint32_t cells = last->column + 1;
    if (cells != columns)
        gf_findings_add(
            reader->findings, GF_BOUNCE_FINDING(RAGGED_ROW),
            GF_EVIDENCE(GF_FIGURE("line", last->symbol.place.line), GF_FIGURE("cells", cells),
                        GF_FIGURE("columns", columns)),
            "%s: row %u has %u cell%s, but the grid is %u wide; %s.\nMake the rows equal.",
            reader->name, last->row + 1, cells, gf_plural(cells), columns,
            cells < columns ? "the missing ones are empty" : "the extra ones are left out");
}

static bool add_cell(interpreter *reading, const gf_bounce_lattice *lattice,
                     const gf_bounce_cell *cell)
{
    gf_bounce_reader *reader = reading->reader;
    int hits = 1;
    if ((!gf_bounce_legend_find(&reader->legend, cell->symbol.text) &&
         !default_hits(reading, cell->symbol, &hits)) ||
        !gf_bounce_interpret(reader, cell->symbol.text, &hits))
        return false;
    if (hits == GF_BOUNCE_EMPTY_CELL)
        return true;
    reading->bricks++;
    return gf_bounce_add_cell(reader, lattice, cell->column, cell->row, hits, cell->symbol.place);
}

bool gf_bounce_add_sheet(gf_bounce_reader *reader, const gf_bounce_sheet *sheet, gf_vec2 *field)
{
    if (sheet->cells.count == 0)
        return gf_fail_at(reader->error, (gf_place){reader->name}, "there is no row of cells");
    interpreter reading = {reader, holds_numbers(sheet)};
    const uint32_t columns = width_of(sheet, reading.of_numbers);
    if (2 * columns < sheet->columns)
        return gf_fail_at(reader->error, sheet->cells.items->symbol.place,
                          "the first row has %u cell%s, and a later one %u; if it is a header, "
                          "remove it, and otherwise fill it with zeros",
                          columns, gf_plural(columns), sheet->columns);
    if (isnan(field->x))
        *field = reading.of_numbers ? GF_BOUNCE_GRID_FIELD : GF_BOUNCE_DEFAULT_FIELD;
    const gf_bounce_lattice lattice = lattice_of(*field, columns, sheet->rows, reading.of_numbers);
    const gf_bounce_cell *end = sheet->cells.items + sheet->cells.count;
    for (const gf_bounce_cell *cell = sheet->cells.items; cell < end; cell++) {
        if (cell->column < columns && !add_cell(&reading, &lattice, cell))
            return false;
        if (sheet->format == GF_BOUNCE_GRID && (cell + 1 == end || cell[1].column == 0))
            check_row(reader, cell, columns);
    }
    keep_assumptions(&reading, sheet);
    reader->rows += sheet->rows;
    return true;
}

bool gf_bounce_end_sheet(gf_bounce_reader *reader, const gf_bounce_sheet *sheet, gf_span name)
{
    gf_vec2 field = reader->options->field;
    reader->format = sheet->format;
    return gf_bounce_add_sheet(reader, sheet, &field) && gf_bounce_end_level(reader, name, field);
}
