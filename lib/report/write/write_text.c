/* The report for a person: the verdict, the figures, the tables, then what to do. */
#include "core/text/utf8.h"
#include "report/baseline/baseline.h"
#include "report/escape.h"
#include "report/write/writers.h"

#include <inttypes.h>

enum { EXAMPLES_SHOWN = 3, DETAIL_ROWS_SHOWN = 40, WIDEST_FIGURE = 18 };

#define BOLD "1"
#define DIM "2"
#define RED "1;31"
#define GREEN "1;32"

typedef struct {
    gf_buffer *out;
    const gf_report *report;
    bool colour;
    int inputs_shown;
} page;

static void set_style(const page *to, const char *style)
{
    if (to->colour)
        gf_buffer_printf(to->out, "\033[%sm", style);
}

static void put_styled(const page *to, const char *style, const char *text)
{
    set_style(to, style);
    gf_buffer_add(to->out, text);
    set_style(to, "0");
}

static void start_section(const page *to, const char *title)
{
    if (to->out->size > 0)
        gf_buffer_put(to->out, '\n');
    if (title) {
        put_styled(to, BOLD, title);
        gf_buffer_put(to->out, '\n');
    }
}

static void put_verdicts(const page *to)
{
    const gf_report *report = to->report;
    if (report->verdict) {
        set_style(to, BOLD);
        gf_put_wrapped(to->out, report->verdict, 0, 0);
        set_style(to, "0");
    }
    for (size_t i = 0; i < report->parts.count && i < DETAIL_ROWS_SHOWN; i++) {
        const gf_part *part = &report->parts.items[i];
        if (!part->verdict)
            continue;
        gf_put_printable(to->out, part->file, false);
        gf_buffer_add(to->out, ": ");
        gf_put_wrapped(to->out, part->verdict, gf_utf8_width(gf_span_of(part->file)) + 2, 4);
    }
    if (report->parts.count > DETAIL_ROWS_SHOWN)
        gf_buffer_printf(to->out, "... and %zu more files; --json gives the results of each\n",
                         report->parts.count - DETAIL_ROWS_SHOWN);
}

static size_t figure_of(const gf_report *report, const gf_field *field, gf_buffer *figure)
{
    gf_buffer_clear(figure);
    gf_put_figure(figure, report, field);
    return gf_utf8_width(gf_span_of(gf_buffer_text(figure)));
}

static void put_figures(const page *to)
{
    const gf_report *report = to->report;
    gf_buffer figure = {0};
    size_t name_width = 0, figure_width = 0;
    for (const gf_field *field = report->result_fields; report->results && field->name; field++) {
        const size_t width = figure_of(report, field, &figure);
        if (gf_figure_is_shown(report, field) && strlen(field->name) > name_width)
            name_width = strlen(field->name);
        if (gf_figure_is_shown(report, field) && width > figure_width && width <= WIDEST_FIGURE)
            figure_width = width;
    }
    if (name_width > 0)
        start_section(to, report->parts.count > 0 ? "All files together" : NULL);

    for (const gf_field *field = report->result_fields; name_width > 0 && field->name; field++) {
        if (!gf_figure_is_shown(report, field))
            continue;
        const size_t width = figure_of(report, field, &figure);
        gf_buffer_printf(to->out, "  %-*s  ", (int)name_width, field->name);
        if (!field->help || width > figure_width) {
            gf_put_wrapped(to->out, gf_buffer_text(&figure), name_width + 4, name_width + 4);
            continue;
        }
        const size_t column = name_width + figure_width + 6;
        gf_buffer_printf(to->out, "%s%*s", gf_buffer_text(&figure), (int)(figure_width - width + 2),
                         "");
        set_style(to, DIM);
        gf_put_wrapped(to->out, field->help, column, column);
        set_style(to, "0");
    }
    gf_buffer_free(&figure);
}

static void put_details(const page *to)
{
    gf_side_tables tables;
    to->out->failed |= !gf_side_tables_make(to->report, DETAIL_ROWS_SHOWN, &tables);
    for (size_t i = 0; i < tables.count; i++) {
        if (tables.items[i].detail->json_only)
            continue;
        start_section(to, tables.items[i].detail->title);
        gf_put_text_table(to->out, to->report, &tables.items[i].rows, "--json");
    }
    gf_side_tables_free(&tables);
}

static void put_blocks(const page *to)
{
    for (size_t i = 0; i < to->report->blocks.count; i++) {
        const gf_block *block = &to->report->blocks.items[i];
        start_section(to, block->title);
        gf_put_printable(to->out, block->text, true);
        if (!gf_span_ends_nocase(gf_span_of(block->text), "\n"))
            gf_buffer_put(to->out, '\n');
    }
}

static void put_finding(void *context, const gf_listed_finding *listed)
{
    static const char *const styles[] = {"1;36", "1;33", RED};
    const page *to = context;
    const gf_finding *finding = listed->finding;
    const char *severity = gf_severity_names[finding->severity];
    if (listed->is_consequence) {
        gf_buffer_printf(to->out, "    so [%s]: ", finding->code);
        gf_put_wrapped(to->out, finding->message, strlen(finding->code) + 11, 7);
        return;
    }
    put_styled(to, styles[finding->severity], severity);
    gf_buffer_printf(to->out, " [%s]: ", finding->code);
    gf_put_wrapped(to->out, finding->message, strlen(severity) + strlen(finding->code) + 5, 4);
    if (listed->remedy) {
        gf_buffer_add(to->out, "    -> ");
        gf_put_wrapped(to->out, listed->remedy, 7, 7);
    }
    if (listed->in_all > 0)
        gf_buffer_printf(to->out, "    (%" PRId64 " of this kind in all; --json lists more)\n",
                         listed->in_all);
}

/* Writes and frees `line`. */
static void put_outcome(const page *to, bool passed, gf_buffer *line)
{
    put_styled(to, passed ? GREEN : RED, passed ? "pass  " : "FAIL  ");
    gf_put_wrapped(to->out, gf_buffer_text(line), 6, 6);
    gf_buffer_free(line);
}

static void put_check(const page *to, const gf_check *check)
{
    gf_buffer line = {0};
    gf_buffer_printf(&line, "%s%s: ", check->each ? "each " : "", check->condition.text);
    gf_check_explain(check, &line);
    put_outcome(to, gf_check_passed(check), &line);
}

static void put_baseline(const page *to, const gf_baseline *baseline)
{
    gf_buffer line = {0};
    gf_buffer_printf(&line, "baseline %s: ", baseline->file);
    gf_baseline_explain(baseline, &line);
    put_outcome(to, gf_baseline_passed(baseline), &line);

    int64_t left = gf_baseline_total(baseline);
    for (size_t i = 0; i < baseline->changes.count; i++) {
        if (!gf_baseline_is_chief(baseline, i))
            continue;
        gf_buffer_printf(to->out, "      %-9s", gf_change_names[baseline->changes.items[i].kind]);
        gf_put_wrapped(to->out, baseline->changes.items[i].message, 15, 15);
        left--;
    }
    if (left > 0)
        gf_buffer_printf(to->out, "      (and %" PRId64 " more; --json lists more)\n", left);
}

static void put_input(void *context, const char *sentence)
{
    page *to = context;
    if (to->inputs_shown++ == 0)
        start_section(to, NULL);
    gf_put_wrapped(to->out, sentence, 0, 4);
}

static void put_judgement(page to, gf_input_choice inputs)
{
    const gf_report *report = to.report;
    gf_list_inputs(&report->ledger, inputs, put_input, &to);
    if (gf_findings_size(report->findings) > 0)
        start_section(&to, NULL);
    gf_list_findings(report->findings, EXAMPLES_SHOWN, put_finding, &to);

    const size_t checks = report->checks ? report->checks->list.count : 0;
    if (checks > 0 || report->baseline)
        start_section(&to, NULL);
    for (size_t i = 0; i < checks; i++)
        put_check(&to, &report->checks->list.items[i]);
    if (report->baseline)
        put_baseline(&to, report->baseline);
}

void gf_put_text_findings(gf_buffer *out, const gf_report *report, bool colour)
{
    put_judgement((page){out, report, colour}, GF_INPUTS_WITH_GUESSES);
}

void gf_put_text_report(gf_buffer *out, const gf_report *report, const gf_excerpt *rows,
                        bool colour)
{
    const page to = {out, report, colour};
    put_verdicts(&to);
    put_figures(&to);
    put_details(&to);
    put_blocks(&to);
    if (rows && rows->count > 0) {
        start_section(&to, NULL);
        gf_put_text_table(out, report, rows, "--format csv");
    }
    put_judgement(to, GF_ALL_INPUTS);
}
