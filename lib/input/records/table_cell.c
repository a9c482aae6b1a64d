/* The cells of one line of a table, and the numbers in them. */
#include "core/text/number.h"
#include "input/records/keyed_line.h"
#include "input/records/log_lines.h"
#include "input/records/table_layout.h"

bool gf_is_comment(gf_span line)
{
    if (line.size == 0 || line.data[0] != '#')
        return false;
    size_t end = 1;
    while (end < line.size && line.data[end] >= 'A' && line.data[end] <= 'Z')
        end++;
    return end == 1 || end == line.size || !strchr("/!?", line.data[end]);
}

gf_span gf_table_row(const gf_table_layout *layout, gf_span line)
{
    if (layout->prefixed)
        line = gf_log_message(line, layout->separator != ' ');
    while (gf_is_comment(line) || (layout->separator == '|' && gf_span_starts(line, "|")))
        line = gf_span_from(line, 1);
    return line;
}

uint64_t gf_table_tag(const gf_table_layout *layout, gf_span line)
{
    line.size -= gf_table_row(layout, line).size;
    return gf_hash_letters(0, line);
}

static bool is_separator(char separator, char c)
{
    return separator == ' ' ? gf_is_space(c) : c == separator;
}

bool gf_table_cell(char separator, gf_span *row, gf_span *cell)
{
    if (!row->data)
        return false;
    size_t start = 0;
    while (start < row->size && gf_is_space(row->data[start]) &&
           (separator == ' ' || row->data[start] != separator))
        start++;
    if (separator == ' ' && start == row->size)
        return false;

    const bool quoted = start < row->size && row->data[start] == '"';
    bool inside = false;
    size_t end = start;
    for (; end < row->size && (inside || !is_separator(separator, row->data[end])); end++)
        inside ^= quoted && row->data[end] == '"';

    *cell = gf_span_trim((gf_span){row->data + start, end - start});
    if (quoted && cell->size >= 2 && gf_span_ends_nocase(*cell, "\""))
        *cell = gf_span_trim((gf_span){cell->data + 1, cell->size - 2});
    *row = end < row->size ? gf_span_from(*row, end + 1) : (gf_span){0};
    return true;
}

size_t gf_table_field(char separator, gf_span *row, gf_span *cell)
{
    if (!gf_table_cell(separator, row, cell))
        return 0;
    if (!gf_span_starts(*cell, "(") || gf_span_has(*cell, ')') || !gf_table_is_figure(*cell))
        return 1;
    gf_span rest = *row, piece;
    for (size_t pieces = 2;
         pieces <= 4 && gf_table_cell(separator, &rest, &piece) && gf_table_is_figure(piece);
         pieces++) {
        if (gf_span_has(piece, ')')) {
            *row = rest;
            return pieces;
        }
    }
    return 1;
}

char gf_separator_named(const char *name)
{
    static const char *const words[] = {
        "tab|tabs|\\t", "semicolon", "bar|pipe", "comma", "space|spaces|blank|blanks", NULL};
    if (strlen(name) == 1)
        return (char)(strchr("\".\n", *name) || gf_is_digit(*name) ? '\0' : *name);
    if (!*name) /* a blank or a tab, which was trimmed away */
        return ' ';
    const int index = gf_name_index(gf_span_of(name), words);
    return (char)(index < 0 ? '\0' : GF_SEPARATORS[index]);
}

gf_short_text gf_separator_name(char separator)
{
    if (separator == ' ' || separator == '\t')
        return gf_format_short("%s", separator == ' ' ? "blanks" : "tabs");
    return gf_format_short("'%c'", separator);
}

/* "1,234" and "12.500" could be either; "0,125" and "1,5" could not. */
static bool could_be_grouped(gf_span cell, char mark)
{
    if (gf_span_starts(cell, "-"))
        cell = gf_span_from(cell, 1);
    if (cell.size < 5 || cell.size > 7 || cell.data[0] == '0' || cell.data[cell.size - 4] != mark)
        return false;
    for (size_t i = cell.size - 3; i < cell.size; i++)
        if (!gf_is_digit(cell.data[i]))
            return false;
    return true;
}

/* "1,234.5", "1.234.567" or "1 234". */
static bool is_grouped(gf_span cell)
{
    size_t run = 0, groups = 0;
    for (size_t i = gf_span_starts(cell, "-"); i < cell.size; i++) {
        if (gf_is_digit(cell.data[i])) {
            run++;
            continue;
        }
        if (!strchr(",. '", cell.data[i]) || run == 0 || run > 3 || (groups > 0 && run < 3))
            return false;
        groups++;
        run = 0;
    }
    return groups > 1 ? run > 0 : groups == 1 && run == 3;
}

/* A piece of "(1.0, 2.0, 3.0)", as engines print a vector. An accountant's "(1.0)" is not one. */
static gf_span without_vector_marks(gf_span cell)
{
    cell.size -= gf_span_ends_nocase(cell, ",");
    const bool opens = gf_span_starts(cell, "("), closes = gf_span_ends_nocase(cell, ")");
    return opens == closes ? cell : (gf_span){cell.data + opens, cell.size - 1};
}

static gf_cell_kind with_point(const gf_table_layout *layout, gf_span cell)
{
    return layout->decimal_comma && !layout->decimal_point && could_be_grouped(cell, '.')
               ? GF_CELL_AMBIGUOUS
               : GF_CELL_NUMBER;
}

static gf_cell_kind with_comma(const gf_table_layout *layout, gf_span cell)
{
    const bool expected =
        layout->decimal_comma || (layout->separator == ';' && !layout->decimal_point);
    return expected || !could_be_grouped(cell, ',') ? GF_CELL_NUMBER : GF_CELL_AMBIGUOUS;
}

gf_cell_kind gf_table_number(const gf_table_layout *layout, gf_span cell, double *number)
{
    if (gf_parse_real(cell, number))
        return with_point(layout, cell);
    if (cell.size == 0 || gf_is_letter(cell.data[0]))
        return GF_CELL_TEXT;

    char pointed[64];
    cell = without_vector_marks(cell);
    if (cell.size > sizeof pointed)
        return GF_CELL_TEXT;
    char *comma = memchr(memcpy(pointed, cell.data, cell.size), ',', cell.size);
    if (comma)
        *comma = '.';
    if (!gf_parse_real((gf_span){pointed, cell.size}, number))
        return is_grouped(cell) ? GF_CELL_AMBIGUOUS : GF_CELL_TEXT;
    return comma ? with_comma(layout, cell) : with_point(layout, cell);
}

bool gf_table_is_figure(gf_span cell)
{
    static const gf_table_layout any_mark = {.decimal_comma = true, .decimal_point = true};
    double number;
    gf_pair parts[4];
    if (cell.size > 4 && (strchr("([", cell.data[0]) || cell.data[1] == '=') &&
        gf_vector_parts(cell, parts) > 0)
        return true;
    return cell.size > 0 && !gf_is_letter(cell.data[0]) &&
           (gf_table_number(&any_mark, cell, &number) != GF_CELL_TEXT ||
            (gf_span_has(cell, ':')
                 ? gf_parse_clock(cell, &number)
                 : gf_span_ends_nocase(cell, "s") && gf_parse_seconds(cell, &number)));
}

gf_row_shape gf_table_shape(const gf_table_layout *layout, gf_span line)
{
    gf_row_shape shape = {0};
    gf_span row = gf_table_row(layout, line), cell;
    for (size_t pieces; (pieces = gf_table_field(layout->separator, &row, &cell)) > 0;
         shape.fields++) {
        shape.cells += pieces;
        shape.filled += cell.size > 0 ? pieces : 0;
        if (gf_table_is_figure(cell)) {
            shape.numbers += pieces;
            shape.starts_with_number |= shape.fields == 0;
        }
    }
    return shape;
}
