/* The whole report as one JSON document. */
#include "report/escape.h"
#include "report/writers.h"

#include <inttypes.h>

enum { SCHEMA = 1 };

const char *const gf_severity_names[] = {"note", "warning", "error", NULL};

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

static void put_record(gf_buffer *out, const char *file, const gf_field *fields, const void *record)
{
    start_line(out, 6);
    gf_buffer_put(out, '{');
    if (file) {
        gf_buffer_add(out, "\"file\":");
        gf_put_json_string(out, file);
    }
    for (const gf_field *field = fields; record && field && field->name; field++) {
        gf_buffer_add(out, file || field != fields ? "," : "");
        gf_put_json_field(out, field, gf_field_get(field, record));
    }
    gf_buffer_put(out, '}');
}

static void put_details(gf_buffer *out, const gf_report *report)
{
    const gf_detail_row *rows = report->details.items;
    for (size_t first = 0; first < report->details.count; first++) {
        if (!gf_report_starts_detail(report, first))
            continue;
        start_member(out, 4, rows[first].detail->name);
        gf_buffer_put(out, '[');
        for (size_t i = first; i < report->details.count; i++)
            if (rows[i].detail == rows[first].detail)
                put_record(out, rows[i].file, rows[i].detail->columns, rows[i].row);
        close_with(out, 4, ']');
    }
}

static void put_results(gf_buffer *out, const gf_report *report)
{
    for (const gf_field *field = report->result_fields; field && field->name; field++) {
        const gf_value value = gf_report_result(report, field);
        start_member(out, 4, field->name);
        if ((field->flags & GF_JSON) && value.kind == GF_VALUE_TEXT)
            gf_buffer_add(out, value.text);
        else
            gf_put_json_value(out, value);
    }
    put_details(out, report);
    for (size_t i = 0; i < report->blocks.count; i++) {
        start_member(out, 4, report->blocks.items[i].name);
        put_text(out, report->blocks.items[i].text);
    }
    if (report->parts.count == 0)
        return;
    start_member(out, 4, "per_file");
    gf_buffer_put(out, '[');
    for (size_t i = 0; i < report->parts.count; i++)
        put_record(out, report->parts.items[i].file, report->result_fields,
                   report->parts.items[i].results);
    close_with(out, 4, ']');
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
    gf_buffer_printf(out, ",\"passed\":%s,\"value\":", gf_check_passed(check) ? "true" : "false");
    gf_put_json_value(out, check->value);
    gf_buffer_printf(out, ",\"tested\":%" PRId64 ",\"failed\":%" PRId64 ",\"at\":", check->tested,
                     check->failed);
    put_text(out, check->where);
    gf_buffer_put(out, '}');
}

static void put_before_rows(gf_buffer *out, const gf_report *report)
{
    gf_buffer_printf(out, "{\n  \"schema\": %d,\n  \"tool\": \"%s\",\n  \"command\": \"%s\"",
                     SCHEMA, report->tool, report->command);
    start_member(out, 2, "summary");
    put_text(out, report->verdict);
    start_member(out, 2, "settings");
    gf_put_json_entries(out, &report->settings, "auto", 2);
    start_member(out, 2, "resolved");
    gf_put_json_entries(out, &report->resolved, NULL, 2);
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
    gf_buffer_add(out, "\n}\n");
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
