/* What the text, Markdown and HTML reports all choose to show, and in what words. */
#include "report/escape.h"
#include "report/write/writers.h"

enum { FIGURE_DIGITS = 5, MANY_NULLS = 3 };

void gf_put_human_value(gf_buffer *out, gf_value value, int digits)
{
    if (value.kind == GF_VALUE_NULL)
        gf_buffer_put(out, '-');
    else if (value.kind == GF_VALUE_BOOLEAN)
        gf_buffer_add(out, value.boolean ? "yes" : "no");
    else if (value.kind == GF_VALUE_TEXT)
        gf_put_printable(out, value.text, false);
    else
        gf_value_format(out, value, digits);
}

static bool is_null(const gf_report *report, const gf_field *field)
{
    return gf_report_result(report, field).kind == GF_VALUE_NULL;
}

/* As after a run that failed. The verdict says why, and a column of dashes would only bury that. */
static bool has_many_nulls(const gf_report *report)
{
    int nulls = 0;
    for (const gf_field *field = report->result_fields; field->name; field++)
        nulls += !(field->flags & (GF_QUIET | GF_SPARSE)) && is_null(report, field);
    return nulls >= MANY_NULLS;
}

bool gf_figure_is_shown(const gf_report *report, const gf_field *field)
{
    if ((field->flags & GF_HIDE_ZERO) && gf_value_number(gf_report_result(report, field)) == 0)
        return false;
    return !(field->flags & GF_QUIET) &&
           !(is_null(report, field) && ((field->flags & GF_SPARSE) || has_many_nulls(report)));
}

void gf_put_figure(gf_buffer *out, const gf_report *report, const gf_field *field)
{
    const gf_value value = gf_report_result(report, field);
    gf_buffer_add(out, value.is_lower_bound && value.kind != GF_VALUE_NULL ? ">= " : "");
    gf_put_human_value(out, value, FIGURE_DIGITS);
    if (field->unit && value.kind != GF_VALUE_NULL && value.kind != GF_VALUE_NONE) {
        gf_buffer_put(out, ' ');
        gf_report_expand_units(report, field->unit, out);
    }
}

static bool is_consequence(const gf_finding *finding)
{
    for (size_t i = 0; i < finding->evidence_count; i++)
        if (strcmp(finding->evidence[i].name, "consequence_of") == 0)
            return true;
    return false;
}

static bool same_kind(const gf_finding *a, const gf_finding *b)
{
    return a->severity == b->severity && strcmp(a->code, b->code) == 0 && !is_consequence(a);
}

/* How many findings from `first` up to `end` are of the same kind as `like`. */
static int count_kind(const gf_findings *findings, const gf_finding *like, size_t first, size_t end)
{
    int count = 0;
    for (size_t i = first; i < end; i++)
        count += same_kind(gf_findings_at(findings, i), like);
    return count;
}

static void list_kind(const gf_findings *findings, size_t first, int most,
                      gf_finding_visitor *visit, void *context)
{
    const gf_finding *leader = gf_findings_at(findings, first);
    const int kept = count_kind(findings, leader, first, gf_findings_size(findings));
    const int shown = kept < most ? kept : most;
    const int64_t in_all = gf_findings_count(findings, leader->code);
    const char *said = "";
    for (int listed = 0; listed < shown; first++) {
        const gf_finding *finding = gf_findings_at(findings, first);
        if (!same_kind(finding, leader))
            continue;
        const bool repeated = !finding->remedy || strcmp(finding->remedy, said) == 0;
        const bool abridged = ++listed == shown && shown == most && in_all > shown;
        visit(context, &(gf_listed_finding){finding, repeated ? NULL : finding->remedy,
                                            abridged ? in_all : 0});
        said = finding->remedy ? finding->remedy : "";
        for (size_t next = first + 1;
             next < gf_findings_size(findings) && is_consequence(gf_findings_at(findings, next));
             next++)
            visit(context,
                  &(gf_listed_finding){gf_findings_at(findings, next), .is_consequence = true});
    }
}

void gf_list_findings(const gf_findings *findings, int most, gf_finding_visitor *visit,
                      void *context)
{
    for (int severity = GF_ERROR; severity >= GF_NOTE; severity--) {
        for (size_t i = 0; i < gf_findings_size(findings); i++) {
            const gf_finding *finding = gf_findings_at(findings, i);
            if ((int)finding->severity == severity && !is_consequence(finding) &&
                count_kind(findings, finding, 0, i) == 0)
                list_kind(findings, i, most, visit, context);
        }
    }
}
