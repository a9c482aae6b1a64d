/* Records from a delimited table. */
#include "core/number.h"
#include "input/records_state.h"

/* Gives each column its cell, and returns how many cells the row has, up to its last filled one. */
static size_t fill_cells(gf_records *records, gf_span line)
{
    gf_span row = gf_table_row(&records->layout, line), cell;
    size_t count = 0, used = 0;
    for (; gf_table_cell(records->layout.separator, &row, &cell); count++) {
        if (count < records->columns.count) {
            records->columns.items[count].text = cell;
            records->columns.items[count].offset = (size_t)(cell.data - line.data);
        }
        used = cell.size > 0 ? count + 1 : used;
    }
    for (; count < records->columns.count; count++) {
        records->columns.items[count].text = (gf_span){0};
        records->columns.items[count].offset = line.size;
    }
    return used;
}

/* A comment, a repeated header, or another message in the same log. */
static bool is_stray(const gf_records *records, gf_span line)
{
    const gf_table_layout *layout = &records->layout;
    double number;
    if (gf_span_starts(line, "#") && !gf_is_spreadsheet_error(line))
        return true;
    if (layout->width == 0) /* a table of words */
        return false;
    if (layout->prefixed || layout->separator == ' ' || !gf_records_has(records, 1)) {
        const gf_row_shape shape = gf_table_shape(layout->separator, gf_table_row(layout, line));
        if (shape.cells != layout->width && (layout->prefixed || shape.numbers < shape.filled))
            return true;
    }
    for (size_t i = 0; i < records->columns.count; i++)
        if (gf_table_number(layout, gf_records_text(records, (int)i), &number) != GF_CELL_TEXT)
            return false;
    return true;
}

static gf_read read_row(gf_records *records, gf_error *error)
{
    gf_span line;
    gf_read read;
    while ((read = gf_text_line(records->text, &line, error)) == GF_READ_OK) {
        const size_t used = fill_cells(records, line);
        if (used == 0)
            continue;
        if (is_stray(records, line)) {
            gf_records_skip(records);
        } else if (used > records->columns.count) {
            (void)gf_fail_at(error, gf_records_place(records, -1),
                             "the row has %zu cells and the table %zu columns; a number with a "
                             "decimal comma needs quotes, or semicolons between cells",
                             used, records->columns.count);
            return GF_READ_FAILED;
        } else if (line.data[line.size] != '\n' &&
                   gf_table_shape(records->layout.separator, line).cells < records->layout.width) {
            records->cut_at_line = gf_records_place(records, -1).line;
        } else {
            return GF_READ_OK;
        }
    }
    return read;
}

static bool name_columns(gf_records *records, gf_span line, gf_error *error)
{
    gf_span row = gf_table_row(&records->layout, line), cell;
    while (gf_table_cell(records->layout.separator, &row, &cell))
        if (!gf_records_add_column(records, cell, error))
            return false;
    records->named = true;
    return true;
}

static bool take_units(gf_records *records, gf_span line, gf_error *error)
{
    fill_cells(records, line);
    for (size_t i = 0; i < records->columns.count; i++) {
        gf_span unit = gf_records_text(records, (int)i);
        if (unit.size >= 2 && strchr("([", unit.data[0]))
            unit = (gf_span){unit.data + 1, unit.size - 2};
        if (unit.size == 0)
            continue;
        records->columns.items[i].unit = gf_arena_copy(&records->names, unit.data, unit.size);
        records->columns.items[i].seconds_per_unit = gf_seconds_per(unit);
    }
    return !records->names.failed || gf_fail_memory(error);
}

bool gf_records_start_table(gf_records *records, gf_span head, gf_error *error)
{
    const gf_table_layout *layout = &records->layout;
    records->layout = gf_table_layout_of(head);
    records->read = read_row;

    for (int64_t number = 1; number < layout->first_data_line; number++) {
        gf_span line = gf_span_of("");
        if (gf_text_line(records->text, &line, error) == GF_READ_FAILED ||
            (number == layout->header_line && !name_columns(records, line, error)) ||
            (number == layout->units_line && !take_units(records, line, error)))
            return false;
        if (number != layout->header_line && number != layout->units_line &&
            gf_table_shape(layout->separator, line).filled > 0)
            gf_records_skip_line(records, number);
    }
    while (!records->named && records->columns.count < layout->width)
        if (!gf_records_add_column(records, gf_span_of(""), error))
            return false;
    return true;
}
