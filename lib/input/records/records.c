/* Opening a log of any form, and accounting for its lines. */
#include "core/common_findings.h"
#include "core/text/utf8.h"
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

static evidence weigh(gf_span head, gf_records_options options)
{
    const gf_records_form form = options.form;
    evidence found = {0};
    if (form == GF_RECORDS_DETECT || form == GF_RECORDS_TABLE)
        found.table =
            gf_table_layout_of(head, (gf_table_hints){options.separator, options.header_line});
    const bool open = form == GF_RECORDS_DETECT && !found.table.certain;
    if (open || form == GF_RECORDS_JSON)
        found.json = gf_poll_lines(head, gf_json_line_signature);
    if (open || form == GF_RECORDS_KEYED)
        found.keyed = gf_poll_lines(head, gf_keyed_line_signature);
    const bool has_rows =
        found.table.header_line > 0 || (found.table.prefixed && found.table.usual.numbers > 1);
    if (open && !has_rows && found.keyed.votes == 0 && found.json.votes == 0)
        found.keyed = gf_poll_lines(head, gf_stamped_line_signature);
    return found;
}

/* Whether so much of `head` is data that what follows it is unlikely to tell otherwise. */
static bool is_conclusive(const evidence *found, gf_span head)
{
    const int64_t enough = gf_place_after((gf_place){0}, head).line / 2;
    return found->table.certain || found->table.rows >= enough || found->json.votes >= enough ||
           found->keyed.votes >= enough;
}

static bool start_form(gf_records *records, gf_buffer *folded, gf_error *error)
{
    const gf_records_form form = records->options.form;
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
        found = weigh(head, records->options);
        if ((!found.table.certain || found.table.usual.numbers == 0) &&
            gf_ascii_run(head) < head.size) {
            const evidence plain = weigh(gf_utf8_fold(head, folded), records->options);
            if (!found.table.certain || plain.table.usual.numbers > 0)
                found = plain;
        }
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

static bool start(gf_records *records, gf_error *error)
{
    gf_buffer folded = {0};
    const bool started = start_form(records, &folded, error);
    gf_buffer_free(&folded);
    if (!started)
        return false;
    records->tally_at_start = records->tally;
    records->json_at_start = records->json;
    if (records->options.rewinds) {
        gf_text_hold(records->text);
        return true;
    }
    const gf_read first = gf_records_next(records, error); /* it may be what names the columns */
    records->primed = first == GF_READ_OK;
    return first != GF_READ_FAILED;
}

gf_records *gf_records_start(gf_text *text, gf_records_options options, gf_error *error)
{
    gf_records *records = calloc(1, sizeof *records);
    if (!records) {
        gf_text_close(text);
        (void)gf_fail_memory(error);
        return NULL;
    }
    records->text = text;
    records->options = options;
    if (options.form == GF_RECORDS_DETECT &&
        (options.separator || options.header_line != GF_AUTO_INT))
        records->options.form = GF_RECORDS_TABLE;
    if (start(records, error))
        return records;
    gf_records_close(records);
    return NULL;
}

void gf_records_rewind(gf_records *records)
{
    gf_text_rewind(records->text);
    gf_records_clear(records);
    records->tally = records->tally_at_start;
    records->line = (gf_span){0};
    records->json_started = false;
    records->json.form = records->json_at_start.form;
    records->json.wrappers = records->json_at_start.wrappers;
    records->json.cut_at_line = 0;
    for (size_t i = 0; i < records->arrays.count; i++)
        records->arrays.items[i].upcoming = records->arrays.items[i].first;
}

gf_records *gf_records_open(const gf_source *source, gf_records_form form, gf_error *error)
{
    gf_text *text = gf_text_open(source, error);
    const gf_records_options options = {form, .header_line = GF_AUTO_INT};
    return text ? gf_records_start(text, options, error) : NULL;
}

void gf_records_close(gf_records *records)
{
    if (!records)
        return;
    gf_json_stream_close(&records->json);
    gf_text_close(records->text);
    gf_arena_free(&records->names);
    gf_buffer_free(&records->joined);
    gf_buffer_free(&records->folded);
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

gf_span gf_records_fold(gf_records *records, gf_span line)
{
    gf_span folded = gf_utf8_fold(line, &records->folded);
    if (folded.data == line.data || gf_line_is_unended(line))
        return folded;
    gf_buffer_put(&records->folded, '\n');
    return records->folded.failed ? line : (gf_span){records->folded.data, folded.size};
}

gf_span gf_records_line(const gf_records *records)
{
    return records->line.data ? records->line : gf_span_of("");
}

gf_records_form gf_records_form_of(const gf_records *records)
{
    return records->form;
}

const char *gf_records_format(const gf_records *records)
{
    const char separator = records->layout.separator;
    if (records->form == GF_RECORDS_TABLE)
        return separator == ',' || separator == ';' ? "csv" : separator == '\t' ? "tsv" : "table";
    if (records->form == GF_RECORDS_KEYED)
        return "keyed";
    return records->logged_key ||
                   (records->json.text && records->json_at_start.form == GF_STREAM_LINES)
               ? "jsonl"
               : "json";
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
    if (records->tally.skipped++ == 0)
        records->tally.first_skipped_line = line;
}

void gf_records_skip(gf_records *records)
{
    gf_records_skip_line(records, gf_records_place(records, -1).line);
}

void gf_records_drop(gf_records *records)
{
    if (records->tally.dropped++ == 0)
        records->tally.first_dropped_line = gf_records_place(records, -1).line;
}

int64_t gf_records_left_out(const gf_records *records)
{
    return records->tally.skipped + records->tally.dropped;
}

void gf_records_findings(const gf_records *records, gf_findings *findings)
{
    const gf_line_tally *tally = &records->tally;
    const int64_t skipped = tally->skipped, first = tally->first_skipped_line;
    if (tally->dropped > 0)
        gf_findings_add(findings, GF_FINDING(DROPPED_ROWS),
                        GF_EVIDENCE(GF_FIGURE("count", tally->dropped),
                                    GF_FIGURE("first_line", tally->first_dropped_line)),
                        "Left out %" PRId64 " line%s that may be data, the first at line %" PRId64
                        ", for lacking something that the other rows have.\nMake it match the "
                        "others, or take it out.",
                        tally->dropped, gf_plural(tally->dropped), tally->first_dropped_line);
    if (skipped > 0)
        gf_findings_add(findings, GF_FINDING(SKIPPED_LINES),
                        GF_EVIDENCE(GF_FIGURE("count", skipped), GF_FIGURE("first_line", first)),
                        "Skipped %" PRId64 " %s no record, the first at line %" PRId64
                        ".\nIf that line is data, make it match the others.",
                        skipped, skipped == 1 ? "line that holds" : "lines that hold", first);
    if (tally->cut_at_line > 0)
        gf_findings_add(
            findings, GF_FINDING(CUT_SHORT), GF_EVIDENCE(GF_FIGURE("line", tally->cut_at_line)),
            "The log is cut short at line %" PRId64
            "; the whole records before that were used.\nFlush the log before the game exits.",
            tally->cut_at_line);
}
