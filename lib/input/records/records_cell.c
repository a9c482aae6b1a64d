/* The values in a record's cells. */
#include "core/text/number.h"
#include "core/text/utf8.h"
#include "input/records/records_state.h"

bool gf_records_has(const gf_records *records, int column)
{
    return column >= 0 &&
           (records->columns.items[column].node || records->columns.items[column].text.size > 0);
}

gf_span gf_records_text(const gf_records *records, int column)
{
    return column >= 0 && records->columns.items[column].text.data
               ? records->columns.items[column].text
               : gf_span_of("");
}

/* Kept out of line, so that the usual JSON number costs no stack frame. */
__attribute__((noinline)) static bool parse_cell(const gf_records *records, int column,
                                                 double *number, gf_error *error)
{
    const gf_column *cell = &records->columns.items[column];
    if (cell->node && cell->node->type == cJSON_Number)
        return gf_json_number(&records->json.record, cell->node, number, error);

    const gf_span text = gf_records_text(records, column);
    gf_cell_kind kind = gf_table_number(&records->layout, text, number);
    if (kind == GF_CELL_TEXT) {
        gf_buffer folded = {0};
        kind = gf_table_number(&records->layout, gf_utf8_fold(text, &folded), number);
        gf_buffer_free(&folded);
    }
    switch (kind) {
    case GF_CELL_NUMBER:
        return true;
    case GF_CELL_AMBIGUOUS:
        return gf_fail_at(error, gf_records_place(records, column),
                          "'%.*s' in column %s could have a decimal mark or a thousands separator; "
                          "save the numbers without grouping, and with one decimal mark",
                          GF_QUOTE(text), cell->name.data);
    default:
        if (text.size == 0)
            return gf_fail_at(error, gf_records_place(records, column),
                              "column %s has no value; it needs a number", cell->name.data);
        return gf_fail_at(error, gf_records_place(records, column),
                          "column %s holds '%.*s'; it needs a finite number", cell->name.data,
                          GF_QUOTE(text));
    }
}

bool gf_records_number(const gf_records *records, int column, double *number, gf_error *error)
{
    const cJSON *node = records->columns.items[column].node;
    if (!node || node->type != cJSON_Number || !isfinite(node->valuedouble))
        return parse_cell(records, column, number, error);
    *number = node->valuedouble;
    return true;
}

bool gf_records_seconds(const gf_records *records, int column, double seconds_per_unit,
                        double *seconds, gf_error *error)
{
    const gf_span text = gf_records_text(records, column);
    if (text.size > 0 && (gf_span_has(text, ':')
                              ? gf_parse_clock(text, seconds)
                              : gf_span_ends_nocase(text, "s") && gf_parse_seconds(text, seconds)))
        return true;
    if (!gf_records_number(records, column, seconds, error))
        return false;
    const gf_column *cell = &records->columns.items[column];
    if (seconds_per_unit == 1 && cell->seconds_per_unit == 0 && *cell->unit &&
        gf_name_is(gf_span_of(cell->unit), "frame|frames|tick|ticks|step|steps|h|hours"))
        return gf_fail_at(error, gf_records_place(records, column),
                          "column %s is in %s; a time must be in s, ms, us, ns or min",
                          cell->name.data, cell->unit);
    *seconds = gf_in_seconds(*seconds, cell->seconds_per_unit > 0 ? cell->seconds_per_unit
                                                                  : seconds_per_unit);
    return isfinite(*seconds) || gf_fail_at(error, gf_records_place(records, column),
                                            "the time in column %s is too large", cell->name.data);
}
