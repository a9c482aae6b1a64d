/* --check and --check-each: what each name means, and the tests of scalar results. */
#include "cli/session/session.h"
#include "core/common_findings.h"

/* A name that is both a scalar result and a column means the result, unless rows were singled out.
 */
static bool add_check(gf_session *session, const char *text, bool each, gf_error *error)
{
    gf_check check = {.each = each, .column = -1};
    if (!gf_condition_parse(text, &check.condition, error))
        return false;
    const gf_field *columns = session->rows ? gf_rows_columns(session->rows) : NULL;
    const gf_field *column = gf_condition_field(&check.condition, columns);
    const gf_field *field = gf_condition_field(&check.condition, session->report.result_fields);
    const bool of_rows =
        column && (!field || session->rows_are_runs || session->settings.query.where.count > 0);
    if (!of_rows || session->rows_are_runs)
        check.of_members = gf_condition_field(&check.condition, session->command->results);
    if (each && check.of_members) {
        field = check.of_members;
    } else if (of_rows) {
        check.column = (int)(column - columns);
        field = column;
    } else if (field) {
        check.result = field;
    } else {
        gf_refuse_name(check.condition.name, session->report.result_fields, columns, error);
        return false;
    }
    return gf_condition_bind(&check.condition, field, error) &&
           (GF_PUSH(&session->checks.list, check) || gf_fail_memory(error));
}

static bool add_checks(gf_session *session, const gf_texts *texts, bool each, gf_error *error)
{
    for (size_t i = 0; i < texts->count; i++) {
        if (!add_check(session, texts->items[i], each, error)) {
            gf_error_prefix(error, each ? "--check-each" : "--check");
            return false;
        }
    }
    return true;
}

bool gf_session_add_checks(gf_session *session, gf_error *error)
{
    return add_checks(session, &session->options.checks, false, error) &&
           add_checks(session, &session->options.each_checks, true, error);
}

static gf_value value_in(const void *results, const gf_field *field)
{
    return results ? gf_field_get(field, results) : (gf_value){GF_VALUE_NULL};
}

void gf_session_check_results(gf_session *session, const void *results, const char *file)
{
    for (size_t i = 0; i < session->checks.list.count; i++) {
        gf_check *check = &session->checks.list.items[i];
        if (check->result &&
            gf_check_test(&session->checks, check, value_in(results, check->result)))
            check->where = file;
    }
}

static gf_short_text name_of(const char *run, const gf_part *member)
{
    return gf_format_short("%s%s%s", run ? run : "", run && member->file ? ", " : "",
                           member->file ? member->file : "");
}

/* A total is not expected of each of its parts. */
static void warn_if_hidden(gf_session *session, const gf_check *check, const void *pooled,
                           const gf_part *member, const char *run)
{
    const gf_condition *condition = &check->condition;
    const gf_value value = value_in(member->results, check->of_members);
    if ((check->of_members->flags & GF_SUM) || gf_condition_holds(condition, value) ||
        !gf_condition_holds(condition, value_in(pooled, check->of_members)))
        return;
    gf_buffer shown = {0};
    gf_value_format(&shown, value, 6);
    const gf_short_text name = name_of(run, member);
    gf_findings_add(session->report.findings, GF_FINDING(MEMBER_FAILS),
                    GF_EVIDENCE(GF_WORD("member", name.text), GF_WORD("check", condition->text)),
                    "%s holds for all together, but not for %s, where it is %s.\nTo require it of "
                    "each, give --check-each in place of --check.",
                    condition->text, name.text, shown.size > 0 ? gf_buffer_text(&shown) : "null");
    gf_buffer_free(&shown);
}

void gf_session_check_members(gf_session *session, const void *results, const gf_report *report,
                              const char *run)
{
    const gf_part whole = {.results = results};
    const size_t count = report && report->members.count > 0 ? report->members.count : 1;
    const gf_part *members = report && report->members.count > 0 ? report->members.items : &whole;
    for (size_t i = 0; i < session->checks.list.count; i++) {
        gf_check *check = &session->checks.list.items[i];
        for (const gf_part *member = members; check->of_members && member < members + count;
             member++) {
            if (!check->each)
                warn_if_hidden(session, check, results, member, run);
            else if (gf_check_test(&session->checks, check,
                                   value_in(member->results, check->of_members)) &&
                     (run || member->file))
                check->where = gf_arena_text(&session->checks.arena, name_of(run, member).text);
        }
    }
}
