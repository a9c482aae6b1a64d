/* Opening a log of any form, and finding its columns. */
#include "core/findings.h"
#include "core/number.h"
#include "input/records_state.h"

#include <inttypes.h>
#include <stdlib.h>

bool gf_records_form_named(const char *name, gf_records_form *form, gf_error *error)
{
    static const char *const names[] = {"json|jsonl", "csv|tsv|table", "keyed"};
    *form = GF_RECORDS_DETECT;
    for (size_t i = 0; name && i < GF_COUNT(names); i++)
        if (gf_name_is(gf_span_of(name), names[i]))
            *form = (gf_records_form)i;
    return !name || *form != GF_RECORDS_DETECT ||
           gf_fail(error,
                   "input_format cannot be '%.60s'; it takes one of json, jsonl, csv, tsv, table, "
                   "keyed, or auto",
                   name);
}

static bool start(gf_records *records, gf_records_form form, gf_error *error)
{
    gf_span head;
    if (!gf_text_peek(records->text, GF_MAX_RECORD_BYTES + 1, &head, error))
        return false;
    if (gf_span_trim(head).size == 0 && head.size <= GF_MAX_RECORD_BYTES)
        return gf_fail(error, "%s: is empty", gf_text_place(records->text).name);
    if (form == GF_RECORDS_DETECT)
        form = gf_looks_like_json(head) ? GF_RECORDS_JSON
               : gf_looks_keyed(head)   ? GF_RECORDS_KEYED
                                        : GF_RECORDS_TABLE;
    const bool started = form == GF_RECORDS_JSON    ? gf_records_start_json(records, head, error)
                         : form == GF_RECORDS_KEYED ? gf_records_start_keyed(records, head, error)
                                                    : gf_records_start_table(records, head, error);
    if (!started)
        return false;

    const gf_read first = gf_records_next(records, error); /* it may be what names the columns */
    records->primed = first == GF_READ_OK;
    return first != GF_READ_FAILED;
}

gf_records *gf_records_adopt(gf_text *text, gf_records_form form, gf_error *error)
{
    gf_records *records = calloc(1, sizeof *records);
    if (!records) {
        gf_text_close(text);
        (void)gf_fail_memory(error);
        return NULL;
    }
    records->text = text;
    if (start(records, form, error))
        return records;
    gf_records_close(records);
    return NULL;
}

gf_records *gf_records_open(const gf_source *source, gf_records_form form, gf_error *error)
{
    gf_text *text = gf_text_open(source, error);
    return text ? gf_records_adopt(text, form, error) : NULL;
}

void gf_records_close(gf_records *records)
{
    if (!records)
        return;
    gf_json_stream_close(&records->json);
    gf_text_close(records->text);
    gf_arena_free(&records->names);
    free(records->columns.items);
    free(records);
}

gf_read gf_records_next(gf_records *records, gf_error *error)
{
    if (!records->primed)
        return records->read(records, error);
    records->primed = false;
    return GF_READ_OK;
}

/* Takes the unit off "x (cm)", "x [cm]", "time_ms" or "timeMs". */
static gf_span split_unit(gf_span *name)
{
    for (size_t i = name->size; i-- > 1;) {
        const char c = name->data[i];
        const bool bracket =
            (c == '(' && gf_span_ends(*name, ")")) || (c == '[' && gf_span_ends(*name, "]"));
        const bool capital = c >= 'A' && c <= 'Z' && name->data[i - 1] >= 'a';
        if (!bracket && !capital && c != '_' && c != ' ' && c != '/')
            continue;
        const gf_span unit = {name->data + i + !capital, name->size - i - !capital - bracket};
        if (bracket || gf_is_unit(unit)) {
            *name = gf_span_trim((gf_span){name->data, i});
            return gf_span_trim(unit);
        }
    }
    return gf_span_of("");
}

gf_column *gf_records_add_column(gf_records *records, gf_span name, gf_error *error)
{
    if (records->columns.count == GF_MAX_COLUMNS) {
        (void)gf_fail_at(error, gf_records_place(records, -1), "too many columns; the limit is %d",
                         GF_MAX_COLUMNS);
        return NULL;
    }
    const gf_digits number = gf_exact((double)records->columns.count + 1);
    if (name.size == 0)
        name = gf_span_of(number.text);
    gf_column column = {.name = gf_arena_copy(&records->names, name.data, name.size)};
    const gf_span unit = split_unit(&name);
    column.bare_name = gf_arena_copy(&records->names, name.data, name.size);
    column.unit = gf_arena_copy(&records->names, unit.data, unit.size);
    column.seconds_per_unit = gf_seconds_per(unit);
    if (!records->names.failed && GF_PUSH(&records->columns, column))
        return &records->columns.items[records->columns.count - 1];
    (void)gf_fail_memory(error);
    return NULL;
}

size_t gf_records_column_count(const gf_records *records)
{
    return records->columns.count;
}

bool gf_records_have_names(const gf_records *records)
{
    return records->named;
}

const char *gf_records_name(const gf_records *records, int column)
{
    return records->columns.items[column].name;
}

const char *gf_records_unit(const gf_records *records, int column)
{
    return records->columns.items[column].unit;
}

static int find_one(const gf_records *records, gf_span name)
{
    for (size_t i = 0; i < records->columns.count; i++)
        if (gf_name_is(name, records->columns.items[i].name))
            return (int)i;
    for (size_t i = 0; i < records->columns.count; i++)
        if (gf_name_is(name, records->columns.items[i].bare_name))
            return (int)i;
    return -1;
}

int gf_records_find(const gf_records *records, const char *names)
{
    gf_span rest = gf_span_of(names), name;
    int column = -1;
    while (column < 0 && gf_span_split(&rest, '|', &name))
        column = find_one(records, name);
    return column;
}

bool gf_records_require(const gf_records *records, const char *chosen, const char *usual,
                        const char *option, int *column, gf_error *error)
{
    const char *names = chosen ? chosen : usual;
    int64_t number;
    *column = gf_records_find(records, names);
    if (*column < 0 && chosen && gf_parse_integer(gf_span_of(chosen), &number) && number >= 1 &&
        number <= (int64_t)records->columns.count)
        *column = (int)number - 1;
    if (*column >= 0)
        return true;

    const char *file = gf_text_place(records->text).name;
    if (records->columns.count == 0)
        return gf_fail(error, "%s: holds no records", file);
    gf_buffer known = {0};
    for (size_t i = 0; i < records->columns.count && known.size < 400; i++)
        gf_buffer_printf(&known, "%s%.40s", i ? ", " : "", records->columns.items[i].name);
    gf_error_set(error, GF_BAD_INPUT, "%s: has no column '%.*s'; its columns are %s%s%s", file,
                 (int)strcspn(names, "|"), names, gf_buffer_text(&known),
                 option ? ". Choose one by name or number with " : "", option ? option : "");
    gf_buffer_free(&known);
    return false;
}

gf_place gf_records_place(const gf_records *records, int column)
{
    const gf_column *cell = column < 0 ? NULL : &records->columns.items[column];
    if (records->json.record.text.data)
        return gf_json_place(&records->json.record, cell ? cell->node : NULL);
    gf_place place = gf_text_line_place(records->text);
    place.column += cell ? (int64_t)cell->offset : 0;
    return place;
}

void gf_records_skip_line(gf_records *records, int64_t line)
{
    if (records->skipped++ == 0)
        records->first_skipped_line = line;
}

void gf_records_skip(gf_records *records)
{
    gf_records_skip_line(records, gf_records_place(records, -1).line);
}

void gf_records_findings(const gf_records *records, gf_findings *findings)
{
    const int64_t skipped = records->skipped, first = records->first_skipped_line;
    if (skipped > 0)
        gf_find(findings, GF_NOTE, "skipped-lines",
                GF_EVIDENCE(GF_FIGURE("count", skipped), GF_FIGURE("first_line", first)),
                "Skipped %" PRId64 " %s no record, the first at line %" PRId64
                ".\nIf that line is data, make it match the others.",
                skipped, skipped == 1 ? "line that holds" : "lines that hold", first);
    if (records->cut_at_line > 0)
        gf_find(findings, GF_WARNING, "cut-short",
                GF_EVIDENCE(GF_FIGURE("line", records->cut_at_line)),
                "The log is cut short at line %" PRId64
                "; the whole records before that were used.\nFlush the log before the game exits.",
                records->cut_at_line);
}
