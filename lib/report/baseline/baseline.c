#include "core/common_findings.h"
#include "core/text/number.h"
#include "input/text/bytes.h"
#include "report/baseline/compare.h"
#include "report/write/writers.h"

#include <inttypes.h>
#include <stdlib.h>

enum { CHIEF_OF_A_KIND = 10 };

const char *const gf_change_names[] = {"changed", "added", "missing", NULL};

bool gf_baseline_load(gf_baseline *baseline, const gf_source *source, const gf_report *report,
                      gf_error *error)
{
    baseline->file = gf_source_name(source);
    if (!gf_json_load(source, &baseline->old, error))
        return false;
    const cJSON *root = baseline->old.root;
    const char *tool = cJSON_GetStringValue(gf_member_named(root, "tool"));
    const char *command = cJSON_GetStringValue(gf_member_named(root, "command"));
    if (!tool || !command || !cJSON_IsObject(gf_member_named(root, "results")))
        return gf_fail(error, "%s: this is not a report; make a baseline with '%s %s --json'",
                       baseline->file, report->tool, report->command);
    if (strcmp(tool, report->tool) != 0 || strcmp(command, report->command) != 0)
        return gf_fail(error, "%s: this is a report of '%.60s %.60s', not of '%s %s'",
                       baseline->file, tool, command, report->tool, report->command);
    return !(cJSON_GetNumberValue(gf_member_named(root, "schema")) > GF_REPORT_SCHEMA) ||
           gf_fail(error, "%s: this report is from a later release; this one reads schema %d",
                   baseline->file, GF_REPORT_SCHEMA);
}

static bool is_table(const cJSON *node)
{
    return cJSON_IsArray(node) && (!node->child || cJSON_IsObject(node->child));
}

/* Every scalar that moved is kept, since there are only so many. */
static void compare_scalar(gf_comparison *comparison, const cJSON *old, const cJSON *is)
{
    comparison->baseline->compared++;
    if (gf_json_agrees(old, is, comparison->baseline->tolerance_percent / 100, 0))
        return;
    gf_comparison_count(comparison, GF_CHANGED);
    gf_buffer message = {0};
    gf_buffer_printf(&message, "%s ", is->string);
    gf_put_json_move(&message, old, is);
    gf_comparison_keep(comparison, (gf_change){GF_CHANGED, .name = is->string}, old, is, &message);
}

/* A side table with no rows is not in a report at all, so its absence is compared too. */
static bool compare_result(gf_comparison *comparison, const cJSON *old, const cJSON *is,
                           size_t key_count)
{
    const bool is_main = strcmp(is->string, "rows") == 0;
    if (is_table(is) && (old ? is_table(old) : !is_main))
        return gf_compare_table(comparison, is->string, old, is, is_main ? key_count : 0);
    if (!old)
        gf_comparison_skip(comparison, is->string);
    else if (strcmp(is->string, "file") != 0)
        compare_scalar(comparison, old, is);
    return true;
}

static bool note_lost_result(gf_comparison *comparison, const cJSON *old)
{
    if (is_table(old))
        return gf_compare_table(comparison, old->string, old, NULL, 0);
    if (gf_comparison_count(comparison, GF_MISSING)) {
        gf_buffer message = {0};
        gf_buffer_printf(&message, "result %s", old->string);
        gf_comparison_keep(comparison, (gf_change){GF_MISSING, .name = old->string}, old, NULL,
                           &message);
    }
    return true;
}

static bool compare_results(gf_comparison *comparison, const cJSON *old, const cJSON *is,
                            size_t key_count)
{
    bool ok = true;
    for (const cJSON *result = is->child; ok && result; result = result->next)
        ok = compare_result(comparison, gf_member_named(old, result->string), result, key_count);
    for (const cJSON *result = old->child; ok && result; result = result->next)
        ok = gf_member_named(is, result->string) || note_lost_result(comparison, result);
    return ok;
}

/* Other settings are no failure, but they are the usual reason for one. */
static void compare_settings(gf_buffer *out, const cJSON *old, const cJSON *is)
{
    for (const cJSON *setting = is->child; setting; setting = setting->next) {
        const cJSON *before = gf_member_named(old, setting->string);
        if (!before || gf_json_agrees(before, setting, 0, 0))
            continue;
        gf_buffer_printf(out, "%s%s ", out->size ? ", " : "", setting->string);
        gf_put_json_briefly(out, before, 0);
        gf_buffer_add(out, " -> ");
        gf_put_json_briefly(out, setting, 0);
    }
}

static bool conclude(const gf_comparison *comparison, const gf_report *report, gf_error *error)
{
    const gf_baseline *baseline = comparison->baseline;
    if (baseline->arena.failed || baseline->other_settings.failed || comparison->skipped.failed)
        return gf_fail_memory(error);
    if (comparison->skipped.size == 0)
        return true;
    if (baseline->compared == 0 && gf_baseline_passed(baseline))
        return gf_fail(error, "%s: it has none of this run's results; make it again with --json",
                       baseline->file);
    gf_findings_add(report->findings, GF_FINDING(BASELINE_INCOMPLETE),
                    GF_EVIDENCE(GF_WORD("names", comparison->skipped.data)),
                    "These are not in the baseline, so they were not compared: %s.\n"
                    "To guard them too, make the baseline again with --json.",
                    comparison->skipped.data);
    return true;
}

bool gf_baseline_compare(gf_baseline *baseline, const gf_report *report, const char *rows,
                         size_t key_count, gf_error *error)
{
    gf_buffer text = {0};
    gf_json now = {0};
    gf_comparison comparison = {baseline};
    gf_put_json_report(&text, report, rows);
    bool ok = (!text.failed || gf_fail_memory(error)) &&
              gf_json_parse((gf_span){text.data, text.size}, (gf_place){"this run"}, &now, error);
    gf_buffer_free(&text);
    if (ok) {
        const cJSON *old = baseline->old.root;
        compare_settings(&baseline->other_settings, gf_member_named(old, "settings"),
                         gf_member_named(now.root, "settings"));
        ok = (compare_results(&comparison, gf_member_named(old, "results"),
                              gf_member_named(now.root, "results"), key_count) ||
              gf_fail_memory(error)) &&
             conclude(&comparison, report, error);
    }
    gf_buffer_free(&comparison.skipped);
    gf_json_free(&now);
    return ok;
}

int64_t gf_baseline_total(const gf_baseline *baseline)
{
    return baseline->counts[GF_CHANGED] + baseline->counts[GF_ADDED] + baseline->counts[GF_MISSING];
}

bool gf_baseline_passed(const gf_baseline *baseline)
{
    return gf_baseline_total(baseline) == 0;
}

void gf_baseline_explain(const gf_baseline *baseline, gf_buffer *out)
{
    const gf_digits tolerance = gf_format_rounded(baseline->tolerance_percent, 6);
    if (gf_baseline_passed(baseline)) {
        gf_buffer_printf(out, "all %" PRId64 " values are within %s %%", baseline->compared,
                         tolerance.text);
        return;
    }
    const char *separator = "";
    for (int kind = 0; kind < GF_CHANGE_KINDS; kind++) {
        const int64_t count = baseline->counts[kind];
        if (count == 0)
            continue;
        gf_buffer_printf(out, "%s%" PRId64 " %s", separator, count, gf_change_names[kind]);
        if (kind == GF_CHANGED)
            gf_buffer_printf(out, " by more than %s %%", tolerance.text);
        separator = ", ";
    }
    if (baseline->other_settings.size > 0)
        gf_buffer_printf(out, "; the settings differ too: %s", baseline->other_settings.data);
}

bool gf_baseline_is_chief(const gf_baseline *baseline, size_t index)
{
    const gf_change *changes = baseline->changes.items;
    int earlier = 0;
    for (size_t i = 0; i < index; i++)
        earlier += changes[i].table && changes[i].kind == changes[index].kind;
    return !changes[index].table || earlier < CHIEF_OF_A_KIND;
}

void gf_baseline_free(gf_baseline *baseline)
{
    gf_json_free(&baseline->old);
    free(baseline->changes.items);
    gf_buffer_free(&baseline->other_settings);
    gf_arena_free(&baseline->arena);
}
