#include "report/excerpt.h"

#include <stdlib.h>

enum { RESULT_DIGITS = 4, PARAMETER_DIGITS = 6, MOST_DIGITS = 13 };

/* Too wide for a person, whom the verdicts have told. */
const gf_detail gf_per_file = {"per_file", "Each file", .json_only = true};

static bool keep_row(void *context, const gf_value *cells, gf_error *error)
{
    gf_excerpt *excerpt = context;
    gf_value *copy = gf_cells_copy(cells, gf_fields_count(excerpt->columns));
    if (!copy)
        return gf_fail_memory(error);
    if (excerpt->count >= excerpt->head_room) {
        gf_value **slot = &excerpt->tail[(excerpt->count - excerpt->head_room) % GF_EXCERPT_TAIL];
        free(*slot);
        *slot = copy;
    } else if (!GF_PUSH(&excerpt->head, copy)) {
        free(copy);
        return gf_fail_memory(error);
    }
    excerpt->count++;
    return true;
}

gf_row_sink gf_excerpt_sink(gf_excerpt *excerpt)
{
    return (gf_row_sink){keep_row, excerpt};
}

size_t gf_excerpt_size(const gf_excerpt *excerpt)
{
    return gf_min_size((size_t)excerpt->count, excerpt->head.count + GF_EXCERPT_TAIL);
}

const gf_value *gf_excerpt_row(const gf_excerpt *excerpt, size_t index)
{
    if (index < excerpt->head.count)
        return excerpt->head.items[index];
    const size_t row = (size_t)excerpt->count - (gf_excerpt_size(excerpt) - index);
    return excerpt->tail[(row - excerpt->head.count) % GF_EXCERPT_TAIL];
}

int64_t gf_excerpt_gap(const gf_excerpt *excerpt, size_t index)
{
    return index == excerpt->head.count ? excerpt->count - (int64_t)gf_excerpt_size(excerpt) : 0;
}

void gf_excerpt_free(gf_excerpt *excerpt)
{
    for (size_t i = 0; i < excerpt->head.count; i++)
        free(excerpt->head.items[i]);
    free(excerpt->head.items);
    for (size_t i = 0; i < GF_EXCERPT_TAIL; i++)
        free(excerpt->tail[i]);
}

gf_column_style gf_excerpt_style(const gf_excerpt *excerpt, size_t column)
{
    const gf_field *field = &excerpt->columns[column];
    bool filled = !(field->flags & GF_SPARSE);
    double largest = 0;
    for (size_t row = 0; row < gf_excerpt_size(excerpt); row++) {
        const gf_value value = gf_excerpt_row(excerpt, row)[column];
        filled |= value.kind != GF_VALUE_NULL;
        largest = fmax(largest, fabs(gf_value_number(value)));
    }
    double digits = column < excerpt->lead_count ? PARAMETER_DIGITS : RESULT_DIGITS;
    if (field->unit && strcmp(field->unit, "s") == 0 && largest >= 1) /* keep the milliseconds */
        digits = gf_clamp(floor(log10(largest)) + 4, digits, MOST_DIGITS);
    return (gf_column_style){
        .shown = filled && !(field->flags & GF_QUIET),
        .numeric = field->type != GF_TEXT && field->type != GF_BOOLEAN && !field->choices,
        .digits = (int)digits,
    };
}

/* The table for `detail`, which is started if there is none; NULL if memory ran out. */
static gf_side_table *table_for(gf_side_tables *tables, const gf_detail *detail,
                                const gf_field *fields, bool by_file, int64_t head_room)
{
    for (size_t i = 0; i < tables->count; i++)
        if (tables->items[i].detail == detail)
            return &tables->items[i];

    const size_t lead = by_file && !gf_fields_find(fields, gf_span_of("file"));
    const size_t count = gf_fields_count(fields);
    gf_field *columns = calloc(lead + count + 1, sizeof *columns);
    if (!columns ||
        !GF_PUSH(tables, (gf_side_table){detail, columns, {columns, head_room, lead}})) {
        free(columns);
        return NULL;
    }
    if (lead)
        columns[0] = (gf_field){.name = "file", .type = GF_TEXT};
    for (size_t i = 0; i < count; i++)
        columns[lead + i] = fields[i];
    return &tables->items[tables->count - 1];
}

static bool add_record(gf_side_table *table, const char *file, const void *record)
{
    const size_t count = table ? gf_fields_count(table->columns) : 0;
    gf_value *cells = table ? calloc(count + 1, sizeof *cells) : NULL;
    if (!cells)
        return false;
    cells[0] = (gf_value){table->rows.lead_count ? GF_VALUE_TEXT : GF_VALUE_NULL, .text = file};
    for (size_t i = table->rows.lead_count; record && i < count; i++)
        cells[i] = gf_field_get(&table->columns[i], record);
    gf_error ignored;
    const bool ok = keep_row(&table->rows, cells, &ignored);
    free(cells);
    return ok;
}

bool gf_side_tables_make(const gf_report *report, int64_t head_room, gf_side_tables *tables)
{
    *tables = (gf_side_tables){0};
    bool ok = true;
    for (size_t i = 0; ok && i < report->details.count; i++) {
        const gf_detail_row *row = &report->details.items[i];
        ok = add_record(
            table_for(tables, row->detail, row->detail->columns, row->file != NULL, head_room),
            row->file, row->row);
    }
    for (size_t i = 0; ok && i < report->parts.count; i++)
        ok = add_record(table_for(tables, &gf_per_file, report->result_fields, true, head_room),
                        report->parts.items[i].file, report->parts.items[i].results);
    return ok;
}

void gf_side_tables_free(gf_side_tables *tables)
{
    for (size_t i = 0; i < tables->count; i++) {
        gf_excerpt_free(&tables->items[i].rows);
        free(tables->items[i].columns);
    }
    free(tables->items);
}
