/* The cells of one line of a table, and the numbers in them. */
#include "core/number.h"
#include "input/table_layout.h"

bool gf_is_unit(gf_span word)
{
    if (word.size >= 2 && strchr("([", word.data[0]))
        word = (gf_span){word.data + 1, word.size - 2};
    return gf_seconds_per(word) > 0 ||
           gf_name_is(word, "m|cm|mm|uu|px|dp|deg|degrees|rad|radians|kg|N|Hz|%|m/s|cm/s|px/s|"
                            "deg/s|rad/s|unit|units");
}

bool gf_is_spreadsheet_error(gf_span cell)
{
    size_t end = 1;
    while (end < cell.size && cell.data[end] >= 'A' && cell.data[end] <= 'Z')
        end++;
    return gf_span_starts(cell, "#") && end > 1 && end < cell.size && strchr("/!?", cell.data[end]);
}

/* Unreal's "[2026.01.31-12.00.00:000][  7]LogTemp: Warning: ", or Android's logcat. */
static gf_span without_log_prefix(gf_span line)
{
    for (size_t i = line.size; i >= 2; i--) {
        if (line.data[i - 2] == ':' && line.data[i - 1] == ' ') {
            line = gf_span_from(line, i);
            break;
        }
    }
    const char *close;
    while (gf_span_starts(line, "[") && (close = memchr(line.data, ']', line.size)))
        line = gf_span_trim(gf_span_from(line, (size_t)(close + 1 - line.data)));
    return line;
}

gf_span gf_table_row(const gf_table_layout *layout, gf_span line)
{
    if (layout->prefixed)
        line = without_log_prefix(line);
    while ((gf_span_starts(line, "#") && !gf_is_spreadsheet_error(line)) ||
           (layout->separator == '|' && gf_span_starts(line, "|")))
        line = gf_span_from(line, 1);
    return line;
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
    if (quoted && cell->size >= 2 && gf_span_ends(*cell, "\""))
        *cell = gf_span_trim((gf_span){cell->data + 1, cell->size - 2});
    *row = end < row->size ? gf_span_from(*row, end + 1) : (gf_span){0};
    return true;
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

gf_cell_kind gf_table_number(const gf_table_layout *layout, gf_span cell, double *number)
{
    if (gf_parse_real(cell, number))
        return layout->decimal_comma && !layout->decimal_point && could_be_grouped(cell, '.')
                   ? GF_CELL_AMBIGUOUS
                   : GF_CELL_NUMBER;

    char pointed[64];
    const char *comma = cell.size > 0 ? memchr(cell.data, ',', cell.size) : NULL;
    if (!comma || cell.size > sizeof pointed || comma == cell.data + cell.size - 1)
        return GF_CELL_TEXT;
    memcpy(pointed, cell.data, cell.size);
    pointed[comma - cell.data] = '.';
    if (!gf_parse_real((gf_span){pointed, cell.size}, number))
        return GF_CELL_TEXT;
    const bool expected =
        layout->decimal_comma || (layout->separator == ';' && !layout->decimal_point);
    return expected || !could_be_grouped(cell, ',') ? GF_CELL_NUMBER : GF_CELL_AMBIGUOUS;
}

gf_row_shape gf_table_shape(char separator, gf_span row)
{
    static const gf_table_layout any_mark = {.decimal_comma = true, .decimal_point = true};
    gf_row_shape shape = {0};
    double number;
    for (gf_span cell; gf_table_cell(separator, &row, &cell); shape.cells++) {
        if (cell.size == 0)
            continue;
        shape.filled++;
        if (gf_table_number(&any_mark, cell, &number) == GF_CELL_NUMBER ||
            gf_parse_clock(cell, &number))
            shape.numbers++;
        else if (gf_is_unit(cell) || gf_span_is(cell, "-"))
            shape.units++;
    }
    return shape;
}
