/* Records from a delimited table. */
#include "input/records/column_name.h"
#include "input/records/records_state.h"

enum { LONGEST_QUOTED_CELL = 1 << 12 }; /* of those that span lines */

typedef struct {
    size_t cells, used; /* all of a row's, and those up to its last filled one */
} extent;

static extent fill_cells(gf_records *records, gf_span line)
{
    gf_span row = gf_table_row(&records->layout, line), cell;
    extent found = {0};
    for (; gf_table_cell(records->layout.separator, &row, &cell); found.cells++) {
        if (found.cells < records->columns.count) {
            records->columns.items[found.cells].text = cell;
            records->columns.items[found.cells].offset = (size_t)(cell.data - line.data);
        }
        found.used = cell.size > 0 ? found.cells + 1 : found.used;
    }
    for (size_t i = found.cells; i < records->columns.count; i++) {
        records->columns.items[i].text = (gf_span){0};
        records->columns.items[i].offset = line.size;
    }
    return found;
}

static bool has_open_quote(gf_span text)
{
    bool open = false;
    for (size_t i = gf_span_has(text, '"') ? 0 : text.size; i < text.size; i++)
        open ^= text.data[i] == '"';
    return open;
}

/* A spreadsheet's cell may hold line ends. The next lines are joined on only if that makes a whole
 * row, so that a stray quote cannot swallow data. */
static bool join_lines(gf_records *records, gf_span *line, gf_error *error)
{
    gf_buffer *joined = &records->joined;
    gf_buffer_clear(joined);
    gf_buffer_append(joined, line->data, line->size + 1);
    gf_span ahead;
    if (!gf_text_peek(records->text, LONGEST_QUOTED_CELL, &ahead, error))
        return false;

    size_t size = 0;
    bool open = true;
    const size_t reach = gf_min_size(ahead.size, LONGEST_QUOTED_CELL);
    for (; size < reach && (open || ahead.data[size] != '\n'); size++)
        open ^= ahead.data[size] == '"';
    gf_buffer_append(joined, ahead.data, size);
    gf_buffer_put(joined, '\n');
    if (joined->failed)
        return gf_fail_memory(error);

    const gf_span row = {joined->data, joined->size - 1};
    const gf_row_shape shape = gf_table_shape(&records->layout, row);
    const bool whole = !open && size < LONGEST_QUOTED_CELL && shape.numbers > 0 &&
                       shape.cells == records->columns.count;
    *line = whole ? row : (gf_span){joined->data, line->size};
    if (whole)
        gf_text_skip(records->text, size + (size < ahead.size));
    return true;
}

static bool holds_failed_number(const gf_records *records)
{
    for (size_t i = 0; i < records->columns.count; i++) {
        const gf_span cell = gf_records_text(records, (int)i);
        if (gf_span_starts(cell, "#") || gf_name_is(cell, "nan|nan(ind)|inf|infinity"))
            return true;
    }
    return false;
}

/* Whether a line of the usual width that has too few numbers is a record all the same, for the
 * reader to refuse. Where rows have one number among words, nothing else sets them apart. */
static bool is_damaged_row(const gf_records *records)
{
    const gf_table_layout *layout = &records->layout;
    const gf_span first = gf_records_text(records, 0);
    const bool heading =
        gf_name_is(first, gf_records_name(records, 0)) || gf_span_starts(first, "--");
    return holds_failed_number(records) || (layout->usual.numbers == 1 && layout->usual.cells > 1 &&
                                            layout->separator != ' ' && !heading);
}

/* A comment, a repeated header, a spreadsheet's total, or another message in the same log. */
static bool is_stray(const gf_records *records, gf_span line, extent row)
{
    const gf_table_layout *layout = &records->layout;
    const gf_row_shape usual = layout->usual;
    if (gf_is_comment(line))
        return true;
    if (usual.numbers == 0) /* a table of words */
        return false;
    const bool as_wide = row.cells == usual.cells;
    if (layout->prefixed && gf_table_tag(layout, line) != layout->tag)
        return true;
    if (as_wide && gf_table_is_figure(gf_records_text(records, 0)))
        return false;

    const gf_row_shape shape = gf_table_shape(layout, line);
    const bool has_words = shape.numbers < shape.filled;
    if (gf_name_is(gf_records_text(records, 0), "total|totals|sum|average"))
        return true;
    if (as_wide)
        return (shape.numbers == 0 ||
                (layout->separator == ' ' && 2 * shape.numbers < usual.numbers)) &&
               !is_damaged_row(records);
    if (shape.numbers == 0)
        return true;
    if (layout->prefixed || layout->separator == ' ')
        return has_words;
    return usual.starts_with_number ? !shape.starts_with_number && has_words
                                    : 2 * shape.numbers < usual.numbers;
}

static gf_read read_row(gf_records *records, gf_error *error)
{
    const gf_table_layout *layout = &records->layout;
    const bool may_span_lines = records->named && !layout->prefixed && layout->separator != ' ';
    gf_span line;
    gf_read read;
    while ((read = gf_text_line(records->text, &line, error)) == GF_READ_OK) {
        if (may_span_lines && has_open_quote(line) && !join_lines(records, &line, error))
            return GF_READ_FAILED;
        const extent row = fill_cells(records, line);
        if (row.used == 0 && !layout->prefixed)
            continue;
        if (is_stray(records, line, row)) {
            if (gf_span_trim(line).size > 0)
                gf_records_skip(records);
        } else if (row.used > records->columns.count) {
            (void)gf_fail_at(error, gf_records_place(records, -1),
                             "the row has %zu cells and the table %zu columns; a number with a "
                             "decimal comma needs quotes, or semicolons between cells",
                             row.used, records->columns.count);
            return GF_READ_FAILED;
        } else if (gf_line_is_unended(line) && row.cells < layout->usual.cells) {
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
        const gf_span unit = gf_without_brackets(gf_records_text(records, (int)i));
        if (unit.size > 0 && !gf_span_is(unit, "-"))
            gf_records_set_unit(records, &records->columns.items[i], unit);
    }
    return !records->names.failed || gf_fail_memory(error);
}

bool gf_records_start_table(gf_records *records, gf_table_layout layout, gf_error *error)
{
    records->layout = layout;
    records->read = read_row;
    for (int64_t number = 1; number < layout.first_data_line; number++) {
        gf_span line = gf_span_of("");
        if (gf_text_line(records->text, &line, error) == GF_READ_FAILED ||
            (number == layout.header_line && !name_columns(records, line, error)) ||
            (number == layout.units_line && !take_units(records, line, error)))
            return false;
        if (number != layout.header_line && number != layout.units_line &&
            gf_table_shape(&(gf_table_layout){layout.separator}, line).filled > 0)
            gf_records_skip_line(records, number);
    }
    while (!records->named && records->columns.count < layout.usual.cells)
        if (!gf_records_add_column(records, gf_span_of(""), error))
            return false;
    return records->columns.count > 0 ||
           gf_fail(error,
                   "%s: holds no records; it should be a table, JSON, or lines such as "
                   "t=0.1 x=2",
                   gf_text_place(records->text).name);
}
