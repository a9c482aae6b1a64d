#include "report/write/document.h"
#include "report/baseline/baseline.h"
#include "report/write/writers.h"

#include <inttypes.h>

enum { WIDEST_FIGURE = 40 };

typedef struct {
    gf_buffer *out;
    const gf_dialect *dialect;
    const gf_report *report;
    gf_buffer text; /* plain text on its way into an element */
} page;

static void begin(page *to, gf_element element)
{
    const char *tag = to->dialect->tags[element].open;
    gf_buffer_add(to->out, tag ? tag : "");
}

static void flush_text(page *to)
{
    to->dialect->put_text(to->out, gf_buffer_text(&to->text));
    to->out->failed |= to->text.failed;
    gf_buffer_clear(&to->text);
}

/* Closes the element, with whatever has been added to `to->text` as the last of its content. */
static void end(page *to, gf_element element)
{
    const char *tag = to->dialect->tags[element].close;
    flush_text(to);
    gf_buffer_add(to->out, tag ? tag : "");
}

/* An element that holds `to->text`, and then `text`. */
static void put(page *to, gf_element element, const char *text)
{
    begin(to, element);
    gf_buffer_add(&to->text, text ? text : "");
    end(to, element);
}

/* A table whose headings are "Name|>Value", where '>' marks a column of numbers. */
static void begin_table(page *to, const char *headings)
{
    begin(to, GF_TABLE);
    for (int rule = 0; rule <= 1; rule++) {
        begin(to, rule ? GF_RULE_ROW : GF_HEAD_ROW);
        for (gf_span rest = gf_span_of(headings), name; gf_span_split(&rest, '|', &name);) {
            const bool numeric = gf_span_starts(name, ">");
            name = gf_span_from(name, rule ? name.size : numeric);
            gf_buffer_append(&to->text, name.data, name.size);
            put(to, (gf_element)((rule ? GF_RULE_CELL : GF_HEAD_CELL) + numeric), NULL);
        }
        end(to, rule ? GF_RULE_ROW : GF_HEAD_ROW);
    }
}

static void put_verdicts(page *to)
{
    const gf_report *report = to->report;
    begin(to, GF_TITLE);
    gf_buffer_printf(&to->text, "%s %s%s", report->tool, report->command,
                     gf_report_is_guard(report) ? ": " : "");
    flush_text(to);
    if (gf_report_is_guard(report))
        put(to, gf_report_passed(report) ? GF_GOOD : GF_BAD,
            gf_report_passed(report) ? "passed" : "FAILED");
    end(to, GF_TITLE);
    if (report->verdict)
        put(to, GF_VERDICT, report->verdict);
    if (report->parts.count == 0)
        return;

    const size_t shown = gf_min_size(report->parts.count, (size_t)to->dialect->side_rows);
    begin_table(to, "File|Verdict");
    for (size_t i = 0; i < shown; i++) {
        begin(to, GF_ROW);
        put(to, GF_CELL, report->parts.items[i].file);
        put(to, GF_CELL, report->parts.items[i].verdict);
        end(to, GF_ROW);
    }
    end(to, GF_TABLE);
    if (shown < report->parts.count)
        put(to, GF_PARAGRAPH,
            gf_format_short("And %zu more files.", report->parts.count - shown).text);
}

static void begin_outcome(page *to, bool passed)
{
    begin(to, GF_ROW);
    begin(to, GF_CELL);
    put(to, passed ? GF_GOOD : GF_BAD, passed ? "pass" : "FAIL");
    end(to, GF_CELL);
}

static void put_changes(page *to, const gf_baseline *baseline)
{
    int64_t shown = 0;
    begin_table(to, "Since the baseline|What");
    for (size_t i = 0; i < baseline->changes.count; i++) {
        if (!gf_baseline_is_chief(baseline, i))
            continue;
        begin(to, GF_ROW);
        put(to, GF_CELL, gf_change_names[baseline->changes.items[i].kind]);
        put(to, GF_CELL, baseline->changes.items[i].message);
        end(to, GF_ROW);
        shown++;
    }
    end(to, GF_TABLE);
    if (shown < gf_baseline_total(baseline))
        put(to, GF_PARAGRAPH,
            gf_format_short("And %" PRId64 " more; --json lists more.",
                            gf_baseline_total(baseline) - shown)
                .text);
}

static void put_checks(page *to)
{
    const gf_baseline *baseline = to->report->baseline;
    const size_t count = to->report->checks ? to->report->checks->list.count : 0;
    if (count == 0 && !baseline)
        return;
    put(to, GF_HEADING, "Checks");
    begin_table(to, "Outcome|Check|Found");
    for (size_t i = 0; i < count; i++) {
        const gf_check *check = &to->report->checks->list.items[i];
        begin_outcome(to, gf_check_passed(check));
        gf_buffer_add(&to->text, check->each ? "each " : "");
        put(to, GF_CELL, check->condition.text);
        gf_check_explain(check, &to->text);
        put(to, GF_CELL, NULL);
        end(to, GF_ROW);
    }
    if (baseline) {
        begin_outcome(to, gf_baseline_passed(baseline));
        gf_buffer_add(&to->text, "baseline ");
        put(to, GF_CELL, baseline->file);
        gf_baseline_explain(baseline, &to->text);
        put(to, GF_CELL, NULL);
        end(to, GF_ROW);
    }
    end(to, GF_TABLE);
    if (baseline && !gf_baseline_passed(baseline))
        put_changes(to, baseline);
}

static void put_figures(page *to)
{
    const gf_report *report = to->report;
    int shown = 0;
    for (const gf_field *field = report->result_fields; report->results && field->name; field++) {
        if (!gf_figure_is_shown(report, field))
            continue;
        if (shown++ == 0) {
            put(to, GF_HEADING, report->parts.count > 0 ? "All files together" : "Figures");
            begin_table(to, "Result|>Value|Meaning");
        }
        begin(to, GF_ROW);
        put(to, GF_CELL, field->name);
        gf_buffer figure = {0};
        gf_put_figure(&figure, report, field);
        const bool is_prose = figure.size > WIDEST_FIGURE; /* it takes the place of the help */
        put(to, GF_NUMBER, is_prose ? NULL : figure.data);
        put(to, GF_CELL, is_prose ? figure.data : field->help);
        gf_buffer_free(&figure);
        end(to, GF_ROW);
    }
    if (shown > 0)
        end(to, GF_TABLE);
}

static void put_finding(void *context, const gf_listed_finding *listed)
{
    static const gf_element tones[] = {GF_NEUTRAL, GF_DOUBTFUL, GF_BAD};
    page *to = context;
    const gf_finding *finding = listed->finding;
    begin(to, GF_BULLET);
    if (listed->is_consequence)
        gf_buffer_add(&to->text, "and so");
    else
        put(to, tones[finding->severity], gf_severity_names[finding->severity]);
    gf_buffer_printf(&to->text, " %s: %s", finding->code, finding->message);
    if (listed->in_all > 0)
        gf_buffer_printf(&to->text, " (%" PRId64 " of this kind in all)", listed->in_all);
    flush_text(to);
    if (listed->remedy)
        put(to, GF_REMEDY, listed->remedy);
    end(to, GF_BULLET);
}

static void put_findings(page *to)
{
    if (gf_findings_size(to->report->findings) == 0)
        return;
    put(to, GF_HEADING, "Findings");
    begin(to, GF_BULLETS);
    gf_list_findings(to->report->findings, to->dialect->examples, put_finding, to);
    end(to, GF_BULLETS);
}

static void begin_excerpt(page *to, const gf_excerpt *rows, const gf_column_style *styles)
{
    gf_buffer headings = {0};
    for (size_t i = 0; rows->columns[i].name; i++) {
        const gf_field *field = &rows->columns[i];
        if (!styles[i].shown)
            continue;
        gf_buffer_printf(&headings, "%s%s%s", headings.size ? "|" : "",
                         styles[i].numeric ? ">" : "", field->name);
        if (field->unit)
            gf_report_expand_units(to->report, gf_format_short(" (%s)", field->unit).text,
                                   &headings);
    }
    begin_table(to, gf_buffer_text(&headings));
    gf_buffer_free(&headings);
}

/* A row of `cells`, or of dots if that is NULL. */
static void put_row(page *to, const gf_value *cells, const gf_column_style *styles, size_t count)
{
    begin(to, GF_ROW);
    for (size_t i = 0; i < count; i++) {
        if (styles[i].shown && cells)
            gf_put_human_value(&to->text, cells[i], styles[i].digits);
        if (styles[i].shown)
            put(to, styles[i].numeric ? GF_NUMBER : GF_CELL, cells ? NULL : "...");
    }
    end(to, GF_ROW);
}

static void put_table(page *to, const char *title, const gf_excerpt *rows, const char *fuller)
{
    const size_t count = gf_fields_count(rows->columns);
    gf_arena scratch = {0};
    gf_column_style *styles = gf_arena_alloc(&scratch, (count + 1) * sizeof *styles);
    to->out->failed |= !styles;
    if (!styles)
        return;
    for (size_t i = 0; i < count; i++)
        styles[i] = gf_excerpt_style(rows, i);

    put(to, GF_HEADING, title);
    begin_excerpt(to, rows, styles);
    for (size_t row = 0; row < gf_excerpt_size(rows); row++) {
        if (gf_excerpt_gap(rows, row) > 0)
            put_row(to, NULL, styles, count);
        put_row(to, gf_excerpt_row(rows, row), styles, count);
    }
    end(to, GF_TABLE);
    const int64_t gap = gf_excerpt_gap(rows, rows->head.count);
    if (gap > 0)
        put(to, GF_PARAGRAPH,
            gf_format_short("%" PRId64 " of %" PRId64 " rows are left out; %s gives them all.", gap,
                            rows->count, fuller)
                .text);
    gf_arena_free(&scratch);
}

static void put_tables(page *to, const gf_excerpt *rows)
{
    gf_side_tables tables;
    to->out->failed |= !gf_side_tables_make(to->report, to->dialect->side_rows, &tables);
    for (size_t i = 0; i < tables.count; i++) {
        const gf_detail *detail = tables.items[i].detail;
        if (!detail->json_only)
            put_table(to, detail->title ? detail->title : detail->name, &tables.items[i].rows,
                      "--json");
    }
    gf_side_tables_free(&tables);

    for (size_t i = 0; i < to->report->blocks.count; i++) {
        const gf_block *block = &to->report->blocks.items[i];
        put(to, GF_HEADING, block->title ? block->title : block->name);
        to->dialect->put_code(to->out, block->text);
    }
    if (rows && rows->count > 0)
        put_table(to, "Table", rows, "--format csv");
}

static void put_input(void *context, const char *sentence)
{
    put(context, GF_PARAGRAPH, sentence);
}

static void put_settings(page *to)
{
    const gf_report *report = to->report;
    begin(to, GF_FOLD);
    put(to, GF_FOLD_TITLE, "Settings");
    begin_table(to, "Parameter|Value");
    for (size_t i = 0; i < report->settings.count; i++) {
        const gf_entry *setting = &report->settings.items[i];
        begin(to, GF_ROW);
        put(to, GF_CELL, setting->name);
        gf_buffer_add(&to->text, setting->value.kind == GF_VALUE_NULL ? "auto" : "");
        gf_value_format(&to->text, setting->value, 0);
        for (size_t j = 0; j < report->resolved.count; j++) {
            const gf_entry *resolved = &report->resolved.items[j];
            if (strcmp(resolved->name, setting->name) != 0 || resolved->value.kind == GF_VALUE_NULL)
                continue;
            gf_buffer_add(&to->text, ": ");
            gf_value_format(&to->text, resolved->value, 6);
        }
        put(to, GF_CELL, NULL);
        end(to, GF_ROW);
    }
    end(to, GF_TABLE);
    end(to, GF_FOLD);
}

void gf_put_document(gf_buffer *out, const gf_dialect *dialect, const gf_report *report,
                     const gf_excerpt *rows, const char *picture)
{
    page to = {out, dialect, report};
    put_verdicts(&to);
    gf_list_inputs(&report->ledger, GF_ALL_INPUTS, put_input, &to);
    put_checks(&to);
    put_findings(&to);
    if (picture) {
        put(&to, GF_HEADING, "Plot");
        gf_buffer_add(out, picture);
    }
    put_figures(&to);
    put_tables(&to, rows);
    put(&to, GF_HEADING, "To repeat this run");
    dialect->put_code(out, report->invocation ? report->invocation : "");
    put_settings(&to);
    gf_buffer_free(&to.text);
}
