/* Rows as CSV or JSON, and the excerpt of them that a person is shown. */
#include "report/escape.h"
#include "report/writers.h"

#include <stdlib.h>

enum { FLUSH_AT = 1 << 15 };

static void put_csv_header(gf_row_writer *writer)
{
    for (const gf_field *column = writer->columns; column->name; column++) {
        gf_put_csv_value(&writer->pending, (gf_value){GF_VALUE_TEXT, .text = column->name});
        gf_buffer_put(&writer->pending, column[1].name ? ',' : '\n');
    }
}

static void put_csv_row(gf_row_writer *writer, const gf_value *cells)
{
    if (writer->written == 0)
        put_csv_header(writer);
    for (const gf_field *column = writer->columns; column->name; column++) {
        gf_put_csv_value(&writer->pending, *cells++);
        gf_buffer_put(&writer->pending, column[1].name ? ',' : '\n');
    }
}

static void put_json_row(gf_row_writer *writer, const gf_value *cells)
{
    gf_buffer *out = &writer->pending;
    const bool lines = writer->syntax == GF_ROWS_JSONL;
    gf_buffer_add(out, lines ? "{" : writer->written ? ",\n      {" : "\n      {");
    bool first = true;
    for (const gf_field *column = writer->columns; column->name; column++, cells++) {
        if (lines && cells->kind == GF_VALUE_NULL && (column->flags & GF_SPARSE))
            continue;
        if (!first)
            gf_buffer_put(out, ',');
        gf_put_json_field(out, column, *cells);
        first = false;
    }
    gf_buffer_add(out, lines ? "}\n" : "}");
}

static bool write_row(void *context, const gf_value *cells, gf_error *error)
{
    gf_row_writer *writer = context;
    if (writer->syntax == GF_ROWS_CSV)
        put_csv_row(writer, cells);
    else
        put_json_row(writer, cells);
    writer->written++;
    return (writer->pending.size < FLUSH_AT && !writer->pending.failed) ||
           gf_output_drain(writer->output, &writer->pending, error);
}

gf_row_sink gf_row_writer_sink(gf_row_writer *writer)
{
    return (gf_row_sink){write_row, writer};
}

bool gf_row_writer_finish(gf_row_writer *writer, gf_error *error)
{
    if (writer->syntax == GF_ROWS_CSV && writer->written == 0)
        put_csv_header(writer);
    const bool ok = gf_output_drain(writer->output, &writer->pending, error);
    gf_buffer_free(&writer->pending);
    return ok;
}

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

void gf_excerpt_free(gf_excerpt *excerpt)
{
    for (size_t i = 0; i < excerpt->head.count; i++)
        free(excerpt->head.items[i]);
    free(excerpt->head.items);
    for (size_t i = 0; i < GF_EXCERPT_TAIL; i++)
        free(excerpt->tail[i]);
}
