/* Rows as CSV or JSON. */
#include "report/escape.h"
#include "report/write/writers.h"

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

static void make_keys(gf_row_writer *writer)
{
    for (const gf_field *column = writer->columns; column->name; column++) {
        gf_buffer_put(&writer->keys, ',');
        gf_put_json_string(&writer->keys, column->name);
        gf_buffer_append(&writer->keys, ":", sizeof ":");
    }
    writer->pending.failed |= writer->keys.failed;
}

static void put_json_row(gf_row_writer *writer, const gf_value *cells)
{
    if (writer->written == 0)
        make_keys(writer);
    gf_buffer *out = &writer->pending;
    const bool lines = writer->syntax != GF_ROWS_JSON_ARRAY;
    gf_buffer_add(out, lines ? "{" : writer->written ? ",\n      {" : "\n      {");
    const char *next_key = writer->keys.data;
    bool first = true;
    for (const gf_field *column = writer->columns; !out->failed && column->name;
         column++, cells++) {
        const gf_span key = gf_span_of(next_key);
        next_key += key.size + 1;
        if (writer->syntax == GF_ROWS_LOG && cells->kind == GF_VALUE_NULL &&
            (column->flags & GF_SPARSE))
            continue;
        gf_buffer_append(out, key.data + first, key.size - first);
        gf_put_json_content(out, column, *cells);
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
    if (!writer->output && writer->pending.size > GF_MAX_DOCUMENT_BYTES)
        return gf_fail(error, "the table is too large to compare; the limit is 64 MiB of JSON, so "
                              "narrow it with --where, --top or --shard");
    if (!writer->output)
        return !writer->pending.failed || gf_fail_memory(error);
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
    return gf_output_drain(writer->output, &writer->pending, error);
}

void gf_row_writer_free(gf_row_writer *writer)
{
    gf_buffer_free(&writer->pending);
    gf_buffer_free(&writer->keys);
}
