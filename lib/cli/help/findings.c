/* The `findings` command of every tool. */
#include "cli/help/help.h"
#include "cli/session/session.h"
#include "core/common_findings.h"

typedef struct {
    const char *code;
    gf_severity severity;
    const char *meaning, *scope;
} finding_row;

static const gf_field columns[] = {
    {GF_FIELD(finding_row, code)},
    {GF_FIELD(finding_row, severity), .choices = gf_severity_names, .help = "at its gravest"},
    {GF_FIELD(finding_row, meaning)},
    {GF_FIELD(finding_row, scope), .flags = GF_QUIET, .help = "the tool's name, or all"},
    {0},
};

static void list(gf_call *call, const gf_finding_type *types, const char *scope, gf_buffer *text)
{
    for (const gf_finding_type *type = types; type && type->code; type++)
        gf_report_row(call->report,
                      &(finding_row){type->code, type->severity, type->meaning, scope});
    gf_list_finding_types(&(gf_listing){text, NULL, gf_put_help_item}, types);
}

static bool list_findings(gf_call *call, gf_error *error)
{
    const gf_tool *tool = call->session->settings.tool;
    gf_buffer own = {0}, common = {0};
    list(call, tool->findings, tool->name, &own);
    list(call, gf_common_findings, "all", &common);
    gf_report_verdict(call->report,
                      "Each finding, at its gravest. --strict fails on a warning or an error.");
    if (call->session->options.query.where.count == 0) {
        gf_report_block(call->report, "own", "Of this tool", gf_buffer_text(&own));
        gf_report_block(call->report, "common", "Of any tool", gf_buffer_text(&common));
        gf_report_table_shown(call->report);
    }
    const bool ok = !own.failed && !common.failed;
    gf_buffer_free(&own);
    gf_buffer_free(&common);
    return ok || gf_fail_memory(error);
}

const gf_command gf_findings_command = {
    .name = "findings",
    .summary = "List the codes that a report can hold.",
    .ignores = "seed",
    .columns = columns,
    .run = list_findings,
};
