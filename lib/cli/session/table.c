/* Which table a run writes, and what --where, --sort and --top mean for it. */
#include "cli/session/session.h"

enum { RESULTS_TABULATED = 7 };

static const gf_field file_column = {GF_FIELD(gf_common, file)};

/* A row of every scalar result is too wide to read, so the text shows the chief ones, and those
 * that the user has asked about. */
static const gf_field *narrowed(gf_session *session, const gf_field *results)
{
    const gf_query *query = &session->settings.query;
    const size_t count = gf_fields_count(results);
    gf_field *copy = gf_arena_alloc(&session->settings.arena, (count + 1) * sizeof *copy);
    for (size_t i = 0, shown = 0; copy && i < count; i++) {
        const char *name = results[i].name, *chief = session->command->tabulated;
        bool wanted = chief ? gf_name_is(gf_span_of(name), chief)
                            : !(results[i].flags & GF_QUIET) && shown++ < RESULTS_TABULATED;
        wanted |= query->sort && strstr(query->sort, name);
        for (size_t j = 0; j < query->where.count; j++)
            wanted |= strstr(query->where.items[j], name) != NULL;
        for (size_t j = 0; j < session->options.checks.count; j++)
            wanted |= strstr(session->options.checks.items[j], name) != NULL;
        for (size_t j = 0; j < session->options.each_checks.count; j++)
            wanted |= strstr(session->options.each_checks.items[j], name) != NULL;
        copy[i] = results[i];
        copy[i].flags = wanted ? copy[i].flags & ~(unsigned)GF_QUIET : copy[i].flags | GF_QUIET;
    }
    return copy ? copy : results;
}

static bool make_rows(gf_session *session, gf_error *error)
{
    const gf_command *command = session->command;
    const gf_field *body =
        command->columns_for ? command->columns_for(session->settings.record) : command->columns;
    const bool streamed =
        session->options.format == GF_FORMAT_CSV || session->options.format == GF_FORMAT_JSONL;
    session->rows_are_runs =
        session->grid.axis_count > 0 || (!body && (streamed || gf_session_splits_files(session)));
    if (session->rows_are_runs)
        body = command->results ? narrowed(session, command->results) : NULL;
    if (!body)
        return !streamed || gf_fail(error, "%s has no table; use --json", command->name);

    gf_field lead[GF_MAX_AXES + 2] = {{0}};
    size_t count = 0;
    if (gf_session_splits_files(session) && !gf_fields_find(body, gf_span_of(file_column.name)))
        lead[count++] = file_column;
    for (int i = 0; i < session->grid.axis_count; i++) {
        lead[count] = session->grid.axes[i].field;
        lead[count++].flags &= ~(unsigned)(GF_QUIET | GF_SPARSE | GF_JSON);
    }
    session->rows = gf_rows_new(lead, body, &session->checks, error);
    return session->rows != NULL;
}

static bool apply_query(gf_session *session, gf_error *error)
{
    const gf_query *query = &session->settings.query;
    if (!session->rows)
        return (query->where.count == 0 && !query->sort && query->top == GF_NONE_INT64) ||
               gf_fail(error, "%s has no table for --where, --sort or --top; --vary makes one",
                       session->command->name);
    for (size_t i = 0; i < query->where.count; i++) {
        if (!gf_rows_add_filter(session->rows, query->where.items[i], error)) {
            gf_error_prefix(error, "--where");
            return false;
        }
    }
    if (query->sort && !gf_rows_set_order(session->rows, query->sort, error)) {
        gf_error_prefix(error, "--sort");
        return false;
    }
    gf_rows_set_top(session->rows, query->top);
    return true;
}

bool gf_session_open_table(gf_session *session, gf_error *error)
{
    return make_rows(session, error) && apply_query(session, error) &&
           gf_session_add_checks(session, error);
}
