/* The columns of a table: their names and units, and the vectors among them.
 *
 * A vector that is one cell, as in "(1, 2, 3) | 0.5", gets a further column for each component. One
 * that the separator cuts up, as in "0.5 (1, 2, 3)", has a column for each piece already. */
#include "input/records/column_name.h"
#include "input/records/records_state.h"

static const char *const axes[] = {"x", "y", "z", "w"};

/* Makes a column for each cell of the header, or for each piece of a vector that one cell names. */
static bool name_columns(gf_records *records, gf_span header, gf_error *error)
{
    const gf_table_layout *layout = &records->layout;
    const bool names_vectors = layout->usual.fields < layout->usual.cells &&
                               gf_table_shape(layout, header).cells == layout->usual.fields;
    gf_span row = gf_table_row(layout, header), example = gf_table_row(layout, layout->example);
    for (gf_span cell, piece; gf_table_cell(layout->separator, &row, &cell);) {
        const size_t pieces =
            names_vectors ? gf_table_field(layout->separator, &example, &piece) : 1;
        for (size_t i = 0; i < pieces; i++) {
            char path[GF_LONGEST_PATH];
            if (!gf_records_add_column(
                    records, pieces > 1 ? gf_component_name(cell, gf_span_of(axes[i]), path) : cell,
                    error))
                return false;
        }
    }
    records->named = true;
    return true;
}

static bool take_units(gf_records *records, gf_span line, gf_error *error)
{
    gf_span row = gf_table_row(&records->layout, line), cell;
    for (size_t i = 0;
         i < records->columns.count && gf_table_cell(records->layout.separator, &row, &cell); i++) {
        const gf_span unit = gf_without_brackets(cell);
        if (unit.size > 0 && !gf_span_is(unit, "-"))
            gf_records_set_unit(records, &records->columns.items[i], unit);
    }
    return !records->names.failed || gf_fail_memory(error);
}

static bool add_components(gf_records *records, size_t index, gf_span cell, gf_error *error)
{
    gf_pair parts[4];
    const size_t count = gf_vector_parts(cell, parts);
    gf_column *whole = &records->columns.items[index];
    whole->first_part = records->columns.count;
    whole->part_count = count;
    const gf_span name = gf_span_of(whole->bare_name), unit = gf_span_of(whole->unit);
    for (size_t i = 0; i < count; i++) {
        char path[GF_LONGEST_PATH];
        gf_column *part = gf_records_add_column(
            records, gf_component_name(name, parts[i].component, path), error);
        if (!part)
            return false;
        part->is_part = true;
        gf_records_set_unit(records, part, unit);
    }
    return true;
}

static bool find_vectors(gf_records *records, gf_error *error)
{
    const gf_table_layout *layout = &records->layout;
    gf_span row = gf_table_row(layout, layout->example), cell;
    for (size_t index = 0, pieces; (pieces = gf_table_field(layout->separator, &row, &cell)) > 0 &&
                                   index + pieces <= records->width;
         index += pieces) {
        if (pieces == 1 && !add_components(records, index, cell, error))
            return false;
        for (size_t i = 1; i < pieces; i++) {
            records->columns.items[index].first_part = index;
            records->columns.items[index].part_count = pieces;
            records->columns.items[index + i].is_part = true;
        }
    }
    return true;
}

bool gf_records_read_header(gf_records *records, gf_error *error)
{
    const gf_table_layout *layout = &records->layout;
    for (int64_t number = 1; number < layout->first_data_line; number++) {
        gf_span line = gf_span_of("");
        if (gf_text_line(records->text, &line, error) == GF_READ_FAILED)
            return false;
        line = gf_records_fold(records, line);
        if ((number == layout->header_line && !name_columns(records, line, error)) ||
            (number == layout->units_line && !take_units(records, line, error)))
            return false;
        if (number != layout->header_line && number != layout->units_line &&
            gf_table_shape(&(gf_table_layout){layout->separator}, line).filled > 0)
            gf_records_skip_line(records, number);
    }
    while (!records->named && records->columns.count < layout->usual.cells)
        if (!gf_records_add_column(records, gf_span_of(""), error))
            return false;
    records->width = records->columns.count;
    return find_vectors(records, error);
}
