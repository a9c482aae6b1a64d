/* Opening a log of any form, and accounting for its lines. */
#include "core/common_findings.h"
#include "input/records/records_state.h"

#include <inttypes.h>
#include <stdlib.h>

bool gf_records_form_named(const char *name, gf_records_form *form, gf_error *error)
{
    static const char *const names[] = {"json|jsonl", "csv|tsv|table", "keyed", NULL};
    *form = name ? (gf_records_form)gf_name_index(gf_span_of(name), names) : GF_RECORDS_DETECT;
    return !name || *form != GF_RECORDS_DETECT ||
           gf_fail(error,
                   "input_format cannot be '%.60s'; it takes one of json, jsonl, csv, tsv, table, "
                   "keyed, or auto",
                   name);
}

/* How strongly the start of a file suggests each form, where it does not open as JSON. */
typedef struct {
    gf_table_layout table;
    gf_line_poll json, keyed;
} evidence;

static evidence weigh(gf_span head, gf_records_form form)
{
    evidence found = {0};
    if (form == GF_RECORDS_DETECT || form == GF_RECORDS_TABLE)
        found.table = gf_table_layout_of(head);
    const bool open = form == GF_RECORDS_DETECT && !found.table.certain;
    if (open || form == GF_RECORDS_JSON)
        found.json = gf_poll_lines(head, gf_json_line_signature);
    if (open || form == GF_RECORDS_KEYED)
        found.keyed = gf_poll_lines(head, gf_keyed_line_signature);
    return found;
}

/* Whether so much of `head` is data that what follows it is unlikely to tell otherwise. */
static bool is_conclusive(const evidence *found, gf_span head)
{
    const int64_t enough = gf_place_after((gf_place){0}, head).line / 2;
    return found->table.certain || found->table.rows >= enough || found->json.votes >= enough ||
           found->keyed.votes >= enough;
}

static bool start_form(gf_records *records, gf_records_form form, gf_error *error)
{
    evidence found;
    gf_span head;
    for (size_t wanted = GF_MAX_RECORD_BYTES + 1;; wanted = GF_MAX_PREAMBLE_BYTES) {
        if (!gf_text_peek(records->text, wanted, &head, error))
            return false;
        const bool whole = head.size < wanted;
        if (whole && gf_span_trim(head).size == 0)
            return gf_fail(error, "%s: is empty", gf_text_place(records->text).name);
        if (form <= GF_RECORDS_JSON && gf_looks_like_json(head))
            return gf_records_start_json(records, head, error);
        if (!whole && !gf_span_has((gf_span){head.data, GF_MAX_RECORD_BYTES + 1}, '\n'))
            return gf_fail_at(error, gf_text_place(records->text), GF_LINE_TOO_LONG);
        found = weigh(head, form);
        if (whole || wanted == GF_MAX_PREAMBLE_BYTES || is_conclusive(&found, head))
            break;
    }
    const int64_t rows = found.table.rows * (found.table.header_line > 0 ? GF_LIKELY_DATA : 1);
    const int64_t json = found.json.votes, keyed = found.keyed.votes;
    if (json > 0 && json >= keyed && json >= rows)
        return gf_records_start_logged_json(records, found.json.example, error);
    if (form == GF_RECORDS_JSON)
        return gf_records_start_json(records, head, error);
    if (form == GF_RECORDS_KEYED || (keyed > 0 && keyed >= rows))
        return gf_records_start_keyed(records, found.keyed.example, error);
    return gf_records_start_table(records, found.table, error);
}

static bool start(gf_records *records, gf_records_form form, gf_error *error)
{
    if (!start_form(records, form, error))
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
    gf_buffer_free(&records->joined);
    free(records->arrays.items);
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
        gf_findings_add(findings, GF_FINDING(SKIPPED_LINES),
                        GF_EVIDENCE(GF_FIGURE("count", skipped), GF_FIGURE("first_line", first)),
                        "Skipped %" PRId64 " %s no record, the first at line %" PRId64
                        ".\nIf that line is data, make it match the others.",
                        skipped, skipped == 1 ? "line that holds" : "lines that hold", first);
    if (records->cut_at_line > 0)
        gf_findings_add(
            findings, GF_FINDING(CUT_SHORT), GF_EVIDENCE(GF_FIGURE("line", records->cut_at_line)),
            "The log is cut short at line %" PRId64
            "; the whole records before that were used.\nFlush the log before the game exits.",
            records->cut_at_line);
}
