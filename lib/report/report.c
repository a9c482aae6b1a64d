#include "core/common_findings.h"
#include "report/baseline/baseline.h"

#include <stdlib.h>

bool gf_report_init(gf_report *report, const gf_field *result_fields, gf_error *error)
{
    *report = (gf_report){.result_fields = result_fields, .findings = gf_findings_new()};
    return report->findings || gf_fail_memory(error);
}

void gf_report_free(gf_report *report)
{
    free(report->settings.items);
    free(report->resolved.items);
    free(report->parts.items);
    free(report->members.items);
    gf_arena_free(&report->ledger.arena);
    free(report->details.items);
    free(report->blocks.items);
    free(report->units.items);
    gf_findings_free(report->findings);
    gf_arena_free(&report->arena);
    *report = (gf_report){0};
}

bool gf_report_failed(const gf_report *report)
{
    return report->arena.failed || report->ledger.arena.failed ||
           gf_findings_failed(report->findings);
}

bool gf_report_is_guard(const gf_report *report)
{
    return (report->checks && report->checks->list.count > 0) || report->baseline ||
           report->verifies || report->strict || report->incomplete;
}

bool gf_report_passed(const gf_report *report)
{
    return !report->incomplete && (!report->checks || gf_checks_passed(report->checks)) &&
           (!report->baseline || gf_baseline_passed(report->baseline)) &&
           !(report->verifies && gf_findings_reach(report->findings, GF_ERROR)) &&
           !(report->strict && gf_findings_reach(report->findings, GF_WARNING));
}

void gf_report_add_entry(gf_report *report, gf_entries *entries, gf_entry entry)
{
    entry.value = gf_value_keep(entry.value, &report->arena);
    if (!GF_PUSH(entries, entry))
        report->arena.failed = true;
}

void gf_report_verdict(gf_report *report, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report->verdict = gf_arena_vprintf(&report->arena, format, arguments);
    va_end(arguments);
}

void gf_report_results(gf_report *report, const void *results)
{
    report->results = gf_fields_keep(report->result_fields, results, &report->arena);
}

void gf_report_member(gf_report *report, const char *name, const void *results)
{
    const gf_part member = {gf_arena_text(&report->arena, name), NULL,
                            gf_fields_keep(report->result_fields, results, &report->arena)};
    if (!GF_PUSH(&report->members, member))
        report->arena.failed = true;
}

gf_value gf_report_result(const gf_report *report, const gf_field *field)
{
    return report->results ? gf_field_get(field, report->results) : (gf_value){GF_VALUE_NULL};
}

bool gf_report_wants_rows(const gf_report *report)
{
    return report->rows != NULL;
}

bool gf_report_row(gf_report *report, const void *row)
{
    return !report->rows || gf_rows_push(report->rows, report->row_lead, row);
}

static void add_detail(gf_report *report, gf_detail_row added)
{
    added.row = gf_fields_keep(added.detail->columns, added.row, &report->arena);
    if (!added.row || !GF_PUSH(&report->details, added))
        report->arena.failed = true;
}

void gf_report_detail(gf_report *report, const gf_detail *detail, const void *row)
{
    add_detail(report, (gf_detail_row){detail, NULL, row});
}

void gf_report_block(gf_report *report, const char *name, const char *title, const char *text)
{
    gf_arena *arena = &report->arena;
    for (size_t i = 0; i < report->blocks.count; i++) {
        gf_block *block = &report->blocks.items[i];
        if (strcmp(block->name, name) == 0) {
            const char *joined = gf_arena_printf(arena, "%s\n%s", block->text, text);
            block->text = joined ? joined : block->text;
            return;
        }
    }
    const gf_block block = {gf_arena_text(arena, name), gf_arena_text(arena, title),
                            gf_arena_text(arena, text)};
    if (arena->failed || !GF_PUSH(&report->blocks, block))
        arena->failed = true;
}

void gf_report_table_shown(gf_report *report)
{
    report->blocks_show_rows = true;
}

static const char *unit_for(const gf_report *report, gf_span placeholder)
{
    for (size_t i = 0; report && i < report->units.count; i++)
        if (gf_span_is(placeholder, report->units.items[i].placeholder))
            return report->units.items[i].unit;
    return NULL;
}

void gf_report_unit(gf_report *report, const char *placeholder, const char *unit)
{
    if (unit_for(report, gf_span_of(placeholder)))
        return;
    const gf_unit named = {gf_arena_text(&report->arena, placeholder),
                           gf_arena_text(&report->arena, unit)};
    if (report->arena.failed || !GF_PUSH(&report->units, named))
        report->arena.failed = true;
}

void gf_report_expand_units(const gf_report *report, const char *text, gf_buffer *out)
{
    const char *open, *close;
    while ((open = strchr(text, '{')) && (close = strchr(open, '}'))) {
        const gf_span placeholder = {open + 1, (size_t)(close - open - 1)};
        const char *unit = unit_for(report, placeholder);
        gf_buffer_append(out, text, (size_t)(open - text));
        gf_buffer_append(out, unit ? unit : placeholder.data,
                         unit ? strlen(unit) : placeholder.size);
        text = close + 1;
    }
    gf_buffer_add(out, text);
}

gf_panel *gf_report_panel(gf_report *report, const char *title, const char *x_label,
                          const char *y_label)
{
    if (!report->plot)
        return NULL;
    gf_buffer x = {0}, y = {0};
    gf_report_expand_units(report, x_label, &x);
    gf_report_expand_units(report, y_label, &y);
    gf_panel *panel = gf_plot_panel(report->plot, title, gf_buffer_text(&x), gf_buffer_text(&y));
    gf_buffer_free(&x);
    gf_buffer_free(&y);
    return panel;
}

/* Where runs disagree, the heading keeps its placeholder: no one unit is true of the column. */
static void absorb_unit(gf_report *report, gf_unit theirs)
{
    gf_report_unit(report, theirs.placeholder, theirs.unit);
    for (size_t i = 0; i < report->units.count; i++) {
        gf_unit *ours = &report->units.items[i];
        if (strcmp(ours->placeholder, theirs.placeholder) != 0 || ours->unit == ours->placeholder ||
            strcmp(ours->unit, theirs.unit) == 0)
            continue;
        gf_findings_add(
            report->findings, GF_FINDING(MIXED_UNITS), NULL,
            "Some runs give %s in %s, and others in %s.\nSet the units to compare them.",
            ours->placeholder, ours->unit, theirs.unit);
        ours->unit = ours->placeholder;
    }
}

void gf_report_absorb(gf_report *report, const gf_report *run, const char *label)
{
    report->arena.failed |= run->arena.failed;
    gf_ledger_merge(&report->ledger, &run->ledger);
    gf_findings_merge(report->findings, run->findings, label);
    for (size_t i = 0; i < run->units.count; i++)
        absorb_unit(report, run->units.items[i]);
}

static gf_value combine(const gf_field *field, gf_value a, gf_value b)
{
    const double x = gf_value_number(a), y = gf_value_number(b);
    if (isnan(x) || isnan(y) || !(field->flags & (GF_SUM | GF_LARGEST | GF_SMALLEST)))
        return gf_value_equal(a, b) ? a : (gf_value){GF_VALUE_NULL};
    if (!(field->flags & GF_SUM))
        return (x < y) == ((field->flags & GF_LARGEST) != 0) ? b : a;
    return a.kind == GF_VALUE_INTEGER ? (gf_value){a.kind, .integer = a.integer + b.integer}
                                      : gf_real_value(x + y);
}

static void combine_results(gf_report *report, const gf_report *run)
{
    if (!run->results)
        return;
    if (!report->results) {
        gf_report_results(report, run->results);
        return;
    }
    for (const gf_field *field = report->result_fields; field->name; field++)
        gf_field_set(field, report->results,
                     combine(field, gf_report_result(report, field), gf_report_result(run, field)));
}

/* What every file resolved alike is kept; the rest is null. */
static void combine_resolved(gf_report *report, const gf_report *run)
{
    for (size_t i = 0; report->parts.count == 0 && i < run->resolved.count; i++)
        gf_report_add_entry(report, &report->resolved, run->resolved.items[i]);
    for (size_t i = 0; i < report->resolved.count; i++) {
        gf_entry *ours = &report->resolved.items[i];
        bool agreed = false;
        for (size_t j = 0; j < run->resolved.count; j++)
            agreed |= ours->name == run->resolved.items[j].name &&
                      gf_value_equal(ours->value, run->resolved.items[j].value);
        if (!agreed)
            ours->value.kind = GF_VALUE_NULL;
    }
}

void gf_report_absorb_file(gf_report *report, const gf_report *run, const char *file)
{
    gf_arena *arena = &report->arena;
    gf_report_absorb(report, run, file);
    report->blocks_show_rows |= run->blocks_show_rows;
    combine_results(report, run);
    combine_resolved(report, run);
    for (size_t i = 0; i < run->details.count; i++)
        add_detail(report,
                   (gf_detail_row){run->details.items[i].detail, file, run->details.items[i].row});
    for (size_t i = 0; i < run->blocks.count; i++) {
        const gf_block *block = &run->blocks.items[i];
        const char *text = gf_arena_printf(arena, "%s:\n%s", file, block->text);
        gf_report_block(report, block->name, block->title, text ? text : "");
    }
    const gf_part part = {file, gf_arena_text(arena, run->verdict),
                          run->results ? gf_fields_keep(run->result_fields, run->results, arena)
                                       : NULL};
    if (!GF_PUSH(&report->parts, part))
        arena->failed = true;
}
