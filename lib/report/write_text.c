/* The report for a person: the verdict, the figures, the tables, then what to do. */
#include "core/utf8.h"
#include "report/escape.h"
#include "report/writers.h"

#include <inttypes.h>
#include <stdlib.h>

enum { EXAMPLES_SHOWN = 3, DETAIL_ROWS_SHOWN = 40, WIDEST_FIGURE = 18 };

#define BOLD "1"
#define DIM "2"
#define RED "1;31"
#define GREEN "1;32"

typedef struct {
    gf_buffer *out;
    const gf_report *report;
    bool colour;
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
        gf_put_wrapped(to->out, part->verdict, strlen(part->file) + 2, 4);
    }
}

static bool is_shown(const gf_report *report, const gf_field *field)
{
    return !(field->flags & GF_QUIET) &&
           !((field->flags & GF_SPARSE) && gf_report_result(report, field).kind == GF_VALUE_NULL);
}

static size_t figure_of(const gf_report *report, const gf_field *field, gf_buffer *figure)
{
    const gf_value value = gf_report_result(report, field);
    gf_buffer_clear(figure);
    gf_put_for_people(figure, value);
    if (field->unit && value.kind != GF_VALUE_NULL && value.kind != GF_VALUE_NONE) {
        gf_buffer_put(figure, ' ');
        gf_report_expand_units(report, field->unit, figure);
    }
    return gf_utf8_width(gf_span_of(gf_buffer_text(figure)));
}

static void put_figures(const page *to)
{
    const gf_report *report = to->report;
    gf_buffer figure = {0};
    size_t name_width = 0, figure_width = 0;
    for (const gf_field *field = report->result_fields; report->results && field->name; field++) {
        const size_t width = figure_of(report, field, &figure);
        if (is_shown(report, field) && strlen(field->name) > name_width)
            name_width = strlen(field->name);
        if (is_shown(report, field) && width > figure_width && width <= WIDEST_FIGURE)
            figure_width = width;
    }
    if (name_width > 0)
        start_section(to, report->parts.count > 0 ? "All files together" : NULL);

    for (const gf_field *field = report->result_fields; name_width > 0 && field->name; field++) {
        if (!is_shown(report, field))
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

/* The rows of the table that starts at detail row `first`, for one file. */
static void put_detail(const page *to, size_t first)
{
    const gf_report *report = to->report;
    const gf_detail_row *rows = report->details.items;
    const gf_field *columns = rows[first].detail->columns;
    gf_excerpt excerpt = {.columns = columns, .head_room = DETAIL_ROWS_SHOWN};
    gf_value *cells = calloc(gf_fields_count(columns) + 1, sizeof *cells);
    gf_error error;
    bool ok = cells != NULL;
    for (size_t i = first; ok && i < report->details.count; i++) {
        if (rows[i].detail != rows[first].detail || rows[i].file != rows[first].file)
            continue;
        for (size_t column = 0; columns[column].name; column++)
            cells[column] = gf_field_get(&columns[column], rows[i].row);
        ok = gf_excerpt_sink(&excerpt).write(&excerpt, cells, &error);
    }
    start_section(to, rows[first].detail->title);
    gf_put_text_table(to->out, report, &excerpt);
    to->out->failed |= !ok;
    gf_excerpt_free(&excerpt);
    free(cells);
}

static void put_blocks(const page *to)
{
    for (size_t i = 0; i < to->report->blocks.count; i++) {
        const gf_block *block = &to->report->blocks.items[i];
        start_section(to, block->title);
        gf_put_printable(to->out, block->text, true);
        if (!gf_span_ends(gf_span_of(block->text), "\n"))
            gf_buffer_put(to->out, '\n');
    }
}

static void put_finding(const page *to, const gf_finding *finding, const char *previous_remedy)
{
    static const char *const styles[] = {"1;36", "1;33", RED};
    const char *severity = gf_severity_names[finding->severity];
    put_styled(to, styles[finding->severity], severity);
    gf_buffer_printf(to->out, " [%s]: ", finding->code);
    gf_put_wrapped(to->out, finding->message, strlen(severity) + strlen(finding->code) + 5, 4);
    if (finding->remedy && !(previous_remedy && strcmp(previous_remedy, finding->remedy) == 0)) {
        gf_buffer_add(to->out, "    -> ");
        gf_put_wrapped(to->out, finding->remedy, 7, 7);
    }
}

static bool same_kind(const gf_finding *a, const gf_finding *b)
{
    return a->severity == b->severity && strcmp(a->code, b->code) == 0;
}

/* The examples of the kind that finding `first` is; nothing if an earlier one was of that kind. */
static void put_kind(const page *to, size_t first)
{
    const gf_findings *findings = to->report->findings;
    const gf_finding *leader = gf_findings_at(findings, first);
    const char *remedy = NULL;
    int examples = 0;
    for (size_t i = 0; i < gf_findings_size(findings); i++) {
        const gf_finding *finding = gf_findings_at(findings, i);
        if (!same_kind(finding, leader))
            continue;
        if (i < first)
            return;
        if (examples++ < EXAMPLES_SHOWN) {
            put_finding(to, finding, remedy);
            remedy = finding->remedy;
        }
    }
    if (examples > EXAMPLES_SHOWN)
        gf_buffer_printf(to->out, "    (%" PRId64 " of this kind in all; --json lists more)\n",
                         gf_findings_count(findings, leader->code));
}

static void put_check(const page *to, const gf_check *check)
{
    gf_buffer line = {0};
    gf_buffer_printf(&line, "%s: ", check->condition.text);
    gf_check_explain(check, &line);
    const bool passed = gf_check_passed(check);
    put_styled(to, passed ? GREEN : RED, passed ? "pass  " : "FAIL  ");
    gf_put_wrapped(to->out, gf_buffer_text(&line), 6, 6);
    gf_buffer_free(&line);
}

void gf_put_text_findings(gf_buffer *out, const gf_report *report, bool colour)
{
    const page to = {out, report, colour};
    if (gf_findings_size(report->findings) > 0)
        start_section(&to, NULL);
    for (int severity = GF_ERROR; severity >= GF_NOTE; severity--)
        for (size_t i = 0; i < gf_findings_size(report->findings); i++)
            if ((int)gf_findings_at(report->findings, i)->severity == severity)
                put_kind(&to, i);

    for (size_t i = 0; report->checks && i < report->checks->list.count; i++) {
        if (i == 0)
            start_section(&to, NULL);
        put_check(&to, &report->checks->list.items[i]);
    }
}

void gf_put_text_report(gf_buffer *out, const gf_report *report, const gf_excerpt *excerpt,
                        bool colour)
{
    const page to = {out, report, colour};
    put_verdicts(&to);
    put_figures(&to);
    for (size_t i = 0; i < report->details.count && report->parts.count == 0; i++)
        if (gf_report_starts_detail(report, i))
            put_detail(&to, i);
    put_blocks(&to);
    if (excerpt && excerpt->count > 0) {
        start_section(&to, NULL);
        gf_put_text_table(out, report, excerpt);
    }
    gf_put_text_findings(out, report, colour);
}
