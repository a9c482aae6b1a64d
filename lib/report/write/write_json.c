/* The whole report as one JSON document. */
#include "report/baseline/baseline.h"
#include "report/escape.h"
#include "report/write/writers.h"

#include <inttypes.h>

/* Starts an item of the object or array that `out` ends inside. */
static void start_line(gf_buffer *out, int indent)
{
    const bool first = out->size > 0 && strchr("{[", out->data[out->size - 1]);
    gf_buffer_printf(out, "%s\n%*s", first ? "" : ",", indent, "");
}

static void start_member(gf_buffer *out, int indent, const char *name)
{
    start_line(out, indent);
    gf_put_json_string(out, name);
    gf_buffer_add(out, ": ");
}

static void close_with(gf_buffer *out, int indent, char closer)
{
    if (out->size == 0 || !strchr("{[", out->data[out->size - 1]))
        gf_buffer_printf(out, "\n%*s", indent, "");
    gf_buffer_put(out, closer);
}

static void put_text(gf_buffer *out, const char *text)
{
    gf_put_json_value(out, (gf_value){text ? GF_VALUE_TEXT : GF_VALUE_NULL, .text = text});
}

void gf_put_json_entries(gf_buffer *out, const gf_entries *entries, const char *null_word,
                         int indent)
{
    gf_buffer_put(out, '{');
    for (size_t i = 0; i < entries->count; i++) {
        const gf_entry *entry = &entries->items[i];
        start_member(out, indent + 2, entry->name);
        if (entry->value.kind == GF_VALUE_NULL)
            put_text(out, null_word);
        else if (entry->is_json && entry->value.kind == GF_VALUE_TEXT)
            gf_buffer_add(out, entry->value.text);
        else
            gf_put_json_value(out, entry->value);
    }
    close_with(out, indent, '}');
}

static void put_side_table(gf_buffer *out, const gf_side_table *table)
{
    start_member(out, 4, table->detail->name);
    gf_buffer_put(out, '[');
    for (size_t row = 0; row < gf_excerpt_size(&table->rows); row++) {
        const gf_value *cells = gf_excerpt_row(&table->rows, row);
        start_line(out, 6);
        gf_buffer_put(out, '{');
        for (size_t i = 0; table->columns[i].name; i++) {
            gf_buffer_add(out, i ? "," : "");
            gf_put_json_field(out, &table->columns[i], cells[i]);
        }
        gf_buffer_put(out, '}');
    }
    close_with(out, 4, ']');
}

static void put_results(gf_buffer *out, const gf_report *report)
{
    for (const gf_field *field = report->result_fields; field && field->name; field++) {
        start_member(out, 4, field->name);
        gf_put_json_content(out, field, gf_report_result(report, field));
    }
    for (size_t i = 0; i < report->blocks.count; i++) {
        start_member(out, 4, report->blocks.items[i].name);
        put_text(out, report->blocks.items[i].text);
    }
    gf_side_tables tables;
    out->failed |= !gf_side_tables_make(report, INT64_MAX, &tables);
    for (size_t i = 0; i < tables.count; i++)
        put_side_table(out, &tables.items[i]);
    gf_side_tables_free(&tables);
}

static void put_finding(gf_buffer *out, const gf_findings *findings, const gf_finding *finding)
{
    start_line(out, 4);
    gf_buffer_printf(out, "{\"code\":\"%s\",\"severity\":\"%s\",\"message\":", finding->code,
                     gf_severity_names[finding->severity]);
    put_text(out, finding->message);
    gf_buffer_add(out, ",\"remedy\":");
    put_text(out, finding->remedy);
    gf_buffer_printf(out, ",\"count\":%" PRId64, gf_findings_count(findings, finding->code));
    for (size_t i = 0; i < finding->evidence_count; i++) {
        const gf_evidence *evidence = &finding->evidence[i];
        if (strcmp(evidence->name, "count") == 0)
            continue;
        gf_buffer_printf(out, ",\"%s\":", evidence->name);
        if (evidence->text)
            put_text(out, evidence->text);
        else
            gf_put_json_value(out, gf_real_value(evidence->number));
    }
    gf_buffer_put(out, '}');
}

static void put_check(gf_buffer *out, const gf_check *check)
{
    start_line(out, 4);
    gf_buffer_add(out, "{\"check\":");
    put_text(out, check->condition.text);
    gf_buffer_add(out, check->each ? ",\"each\":true" : "");
    gf_buffer_printf(out, ",\"passed\":%s,\"value\":", gf_check_passed(check) ? "true" : "false");
    gf_put_json_value(out, check->value);
    gf_buffer_printf(out, ",\"tested\":%" PRId64 ",\"failed\":%" PRId64 ",\"at\":", check->tested,
                     check->failed);
    put_text(out, check->where);
    gf_buffer_put(out, '}');
}

static void put_change(gf_buffer *out, const gf_change *change)
{
    start_line(out, 6);
    gf_buffer_printf(out, "{\"kind\":\"%s\",\"table\":", gf_change_names[change->kind]);
    put_text(out, change->table);
    gf_buffer_add(out, ",\"name\":");
    put_text(out, change->name);
    gf_buffer_printf(out, ",\"row\":%s,\"old_row\":%s,\"old\":%s,\"new\":%s,\"message\":",
                     change->row ? gf_format_short("%zu", change->row).text : "null",
                     change->old_row ? gf_format_short("%zu", change->old_row).text : "null",
                     change->old ? change->old : "null", change->is ? change->is : "null");
    put_text(out, change->message);
    gf_buffer_put(out, '}');
}

static void put_baseline(gf_buffer *out, const gf_baseline *baseline)
{
    start_member(out, 2, "baseline");
    gf_buffer_put(out, '{');
    start_member(out, 4, "file");
    put_text(out, baseline->file);
    start_member(out, 4, "passed");
    gf_buffer_add(out, gf_baseline_passed(baseline) ? "true" : "false");
    start_member(out, 4, "tolerance_percent");
    gf_put_json_value(out, gf_real_value(baseline->tolerance_percent));
    start_member(out, 4, "compared");
    gf_buffer_printf(out, "%" PRId64, baseline->compared);
    for (int kind = 0; kind < GF_CHANGE_KINDS; kind++) {
        start_member(out, 4, gf_change_names[kind]);
        gf_buffer_printf(out, "%" PRId64, baseline->counts[kind]);
    }
    start_member(out, 4, "changes");
    gf_buffer_put(out, '[');
    for (size_t i = 0; i < baseline->changes.count; i++)
        put_change(out, &baseline->changes.items[i]);
    close_with(out, 4, ']');
    close_with(out, 2, '}');
}

static void put_count(gf_buffer *out, const char *name, int64_t count)
{
    gf_buffer_printf(out, ",\"%s\":%s", name,
                     count == GF_NULL_INT64 ? "null" : gf_format_short("%" PRId64, count).text);
}

static void put_input(gf_buffer *out, const gf_ledger_entry *entry)
{
    start_line(out, 4);
    gf_buffer_add(out, "{\"file\":");
    put_text(out, entry->file);
    if (strcmp(entry->label, entry->file) != 0) {
        gf_buffer_add(out, ",\"part\":");
        put_text(out, entry->label);
    }
    gf_buffer_add(out, ",\"format\":");
    put_text(out, entry->format);
    put_count(out, "rows", entry->rows);
    put_count(out, "skipped_rows", entry->skipped_rows);
    gf_buffer_add(out, ",\"unused_columns\":[");
    for (size_t i = 0; i < entry->unused_count; i++) {
        gf_buffer_add(out, i ? "," : "");
        put_text(out, entry->unused_columns[i]);
    }
    gf_buffer_add(out, "],\"columns\":{");
    for (size_t i = 0; i < entry->column_count; i++) {
        const gf_ledger_column *column = &entry->columns[i];
        gf_buffer_printf(out, "%s\"%s\":{\"name\":", i ? "," : "", column->role);
        put_text(out, column->name);
        gf_buffer_add(out, ",\"unit\":");
        put_text(out, column->unit);
        gf_buffer_printf(out, ",\"how\":\"%s\"%s}", gf_provenance_names[column->how],
                         column->unit_guessed ? ",\"unit_guessed\":true" : "");
    }
    gf_buffer_add(out, "}}");
}

static void put_before_rows(gf_buffer *out, const gf_report *report)
{
    gf_buffer_printf(out, "{\n  \"schema\": %d,\n  \"tool\": \"%s\",\n  \"command\": \"%s\"",
                     GF_REPORT_SCHEMA, report->tool, report->command);
    start_member(out, 2, "summary");
    put_text(out, report->verdict);
    start_member(out, 2, "settings");
    gf_put_json_entries(out, &report->settings, "auto", 2);
    start_member(out, 2, "resolved");
    gf_put_json_entries(out, &report->resolved, NULL, 2);
    start_member(out, 2, "inputs");
    gf_buffer_put(out, '[');
    for (const gf_ledger_entry *entry = report->ledger.first; entry; entry = entry->next)
        if (gf_input_is_listed(entry))
            put_input(out, entry);
    close_with(out, 2, ']');
    start_member(out, 2, "results");
    gf_buffer_put(out, '{');
    put_results(out, report);
    start_member(out, 4, "rows");
    gf_buffer_put(out, '[');
}

static void put_after_rows(gf_buffer *out, const gf_report *report)
{
    close_with(out, 4, ']');
    close_with(out, 2, '}');
    start_member(out, 2, "findings");
    gf_buffer_put(out, '[');
    for (size_t i = 0; i < gf_findings_size(report->findings); i++)
        put_finding(out, report->findings, gf_findings_at(report->findings, i));
    close_with(out, 2, ']');
    start_member(out, 2, "checks");
    gf_buffer_put(out, '[');
    for (size_t i = 0; report->checks && i < report->checks->list.count; i++)
        put_check(out, &report->checks->list.items[i]);
    close_with(out, 2, ']');
    if (report->baseline)
        put_baseline(out, report->baseline);
    gf_buffer_add(out, "\n}\n");
}

void gf_put_json_report(gf_buffer *out, const gf_report *report, const char *rows)
{
    put_before_rows(out, report);
    gf_buffer_add(out, rows);
    put_after_rows(out, report);
}

bool gf_write_json(const gf_report *report, gf_output *rows, gf_output *output, gf_error *error)
{
    gf_buffer out = {0};
    put_before_rows(&out, report);
    bool ok =
        !rows || (gf_output_drain(output, &out, error) && gf_output_copy(output, rows, error));
    put_after_rows(&out, report);
    ok = ok && gf_output_drain(output, &out, error);
    gf_buffer_free(&out);
    return ok;
}
