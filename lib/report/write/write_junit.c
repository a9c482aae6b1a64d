/* JUnit XML, which CI systems show as test results. */
#include "report/baseline/baseline.h"
#include "report/escape.h"
#include "report/write/writers.h"

#include <inttypes.h>

typedef struct {
    const gf_report *report;
    gf_buffer cases;
    int count, failures;
    gf_buffer name, message, details; /* of the case being made */
} suite;

static void put_attribute(gf_buffer *out, const char *name, const char *value)
{
    gf_buffer_printf(out, " %s=\"", name);
    gf_put_xml_text(out, value, false);
    gf_buffer_put(out, '"');
}

static void end_case(suite *tests, const char *type, bool passed)
{
    gf_buffer *out = &tests->cases;
    gf_buffer_printf(out, "    <testcase classname=\"%s.%s\"", tests->report->tool,
                     tests->report->command);
    put_attribute(out, "name", gf_buffer_text(&tests->name));
    gf_buffer_add(out, passed ? ">\n      <system-out>" : ">\n      <failure");
    if (!passed) {
        put_attribute(out, "type", type);
        put_attribute(out, "message", gf_buffer_text(&tests->message));
        gf_buffer_put(out, '>');
    }
    gf_put_xml_text(out, gf_buffer_text(&tests->message), true);
    gf_put_xml_text(out, gf_buffer_text(&tests->details), true);
    gf_buffer_printf(out, "</%s>\n    </testcase>\n", passed ? "system-out" : "failure");

    tests->count++;
    tests->failures += !passed;
    out->failed |= tests->name.failed || tests->message.failed || tests->details.failed;
    gf_buffer_free(&tests->name);
    gf_buffer_free(&tests->message);
    gf_buffer_free(&tests->details);
}

static void add_check(suite *tests, const gf_check *check)
{
    gf_buffer_printf(&tests->name, "%s%s", check->each ? "each " : "", check->condition.text);
    gf_check_explain(check, &tests->message);
    end_case(tests, "check", gf_check_passed(check));
}

static void add_baseline(suite *tests, const gf_baseline *baseline)
{
    gf_buffer_printf(&tests->name, "baseline %s", baseline->file);
    gf_baseline_explain(baseline, &tests->message);
    for (size_t i = 0; i < baseline->changes.count; i++)
        gf_buffer_printf(&tests->details, "\n%s: %s",
                         gf_change_names[baseline->changes.items[i].kind],
                         baseline->changes.items[i].message);
    end_case(tests, "baseline", gf_baseline_passed(baseline));
}

/* Named by its code, and numbered after the first: CI systems merge cases that share a name. */
static void add_finding(suite *tests, size_t index)
{
    const gf_findings *findings = tests->report->findings;
    const gf_finding *finding = gf_findings_at(findings, index);
    int ordinal = 1;
    for (size_t i = 0; i < index; i++)
        ordinal += strcmp(gf_findings_at(findings, i)->code, finding->code) == 0;
    gf_buffer_add(&tests->name, finding->code);
    if (ordinal > 1)
        gf_buffer_printf(&tests->name, " (%d)", ordinal);
    gf_buffer_add(&tests->message, finding->message);
    if (finding->remedy)
        gf_buffer_printf(&tests->details, "\n%s", finding->remedy);
    if (gf_findings_count(findings, finding->code) > 1)
        gf_buffer_printf(&tests->details, "\n%" PRId64 " of this kind in all.",
                         gf_findings_count(findings, finding->code));
    end_case(tests, gf_severity_names[finding->severity], false);
}

void gf_put_junit(gf_buffer *out, const gf_report *report)
{
    suite tests = {report};
    for (size_t i = 0; report->checks && i < report->checks->list.count; i++)
        add_check(&tests, &report->checks->list.items[i]);
    if (report->baseline)
        add_baseline(&tests, report->baseline);
    for (size_t i = 0; i < gf_findings_size(report->findings); i++)
        if (gf_findings_at(report->findings, i)->severity >=
            (report->strict ? GF_WARNING : GF_ERROR))
            add_finding(&tests, i);
    if (tests.count == 0) { /* some CI systems take an empty suite for a broken one */
        gf_buffer_add(&tests.name, "no error findings");
        gf_buffer_add(&tests.message, report->verdict ? report->verdict : "");
        end_case(&tests, "run", true);
    }

    const gf_short_text totals =
        gf_format_short("tests=\"%d\" failures=\"%d\" errors=\"0\"", tests.count, tests.failures);
    gf_buffer_printf(
        out,
        GF_JUNIT_OPENING " %s>\n"
                         "  <testsuite name=\"%s %s\" %s>\n%s  </testsuite>\n</testsuites>\n",
        totals.text, report->tool, report->command, totals.text, gf_buffer_text(&tests.cases));
    out->failed |= tests.cases.failed;
    gf_buffer_free(&tests.cases);
}

void gf_put_junit_error(gf_buffer *out, const char *tool, const char *command, const char *message)
{
    const char *totals = "tests=\"1\" failures=\"0\" errors=\"1\"";
    gf_buffer_printf(out,
                     GF_JUNIT_OPENING " %s>\n  <testsuite name=\"%s %s\" %s>\n    <testcase "
                                      "classname=\"%s.%s\" name=\"run\">\n      <error",
                     totals, tool, command, totals, tool, command);
    put_attribute(out, "message", message);
    gf_buffer_add(out, "/>\n    </testcase>\n  </testsuite>\n</testsuites>\n");
}
