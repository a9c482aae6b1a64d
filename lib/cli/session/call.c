/* Running a command once, or once per file, and the services that it may call on. */
#include "cli/session/session.h"
#include "core/common_findings.h"

#include <stdatomic.h>

enum { MOST_FILES_OVERLAID = 12 };

bool gf_session_splits_files(const gf_session *session)
{
    return session->command->files != GF_ALL_FILES && session->inputs.parts.count > 1;
}

size_t gf_session_part_count(const gf_session *session)
{
    return gf_session_splits_files(session) ? session->inputs.parts.count : 1;
}

void gf_session_select_file(gf_session *session, size_t index)
{
    gf_common *common = session->settings.record;
    if (session->command->files != GF_ALL_FILES && index < session->inputs.parts.count)
        common->file = session->inputs.parts.items[index].label;
    session->selected_file = index;
}

gf_call gf_session_call_on(gf_session *session, const void *settings, gf_report *report,
                           const gf_input *inputs, size_t count, gf_call_purpose purpose)
{
    const gf_common *common = settings;
    gf_reading *readings = gf_arena_alloc(&report->arena, (count + 1) * sizeof *readings);
    gf_source *files =
        readings ? gf_arena_alloc(&report->arena, (count + 1) * sizeof *files) : NULL;
    gf_call call = {
        settings,          files, count, files ? readings + count : NULL, session->run, report,
        .session = session};
    call.run.seed = common->seed;
    call.run.findings = report->findings;
    if (purpose != GF_SURVEY && !session->command->saves_rows)
        call.save_path = session->options.save;
    if (!files)
        return call;

    const gf_reading shared = {&common->read, session->settings.column_parameters, &report->ledger,
                               session->command->log};
    readings[count] = shared;
    for (size_t i = 0; i < count; i++) {
        readings[i] = shared;
        readings[i].for_others = call.reading;
        readings[i].data = inputs[i].file.data;
        readings[i].size = inputs[i].file.size;
        readings[i].part = inputs[i].part;
        readings[i].label = inputs[i].label;
        readings[i].surveying = purpose == GF_SURVEY;
        readings[i].can_start_over = gf_session_can_start_over;
        readings[i].session = session;
        files[i] = gf_source_via(&readings[i], inputs[i].file.name);
    }
    return call;
}

gf_call gf_session_call(gf_session *session, const void *settings, gf_report *report)
{
    const bool split = gf_session_splits_files(session);
    const gf_input *inputs = session->inputs.parts.items;
    return gf_session_call_on(session, settings, report,
                              split ? inputs + session->selected_file : inputs,
                              split ? 1 : session->inputs.parts.count, GF_READ_WHOLE);
}

/* A command that stopped because its rows could not be written has no error of its own. */
static bool run_into(gf_session *session, gf_report *report, gf_error *error)
{
    const void *settings = session->settings.record;
    report->rows = session->rows_are_runs ? NULL : session->rows;
    report->row_lead = settings;
    gf_call call = gf_session_call(session, settings, report);
    const bool ran = (call.files || gf_fail_memory(error)) && session->command->run(&call, error);
    if (ran && session->rows_are_runs && session->share.first < session->share.end)
        gf_rows_push(session->rows, settings, report->results);
    return session->rows && gf_rows_failed(session->rows) ? gf_rows_finish(session->rows, error)
                                                          : ran;
}

static bool run_file(gf_session *session, size_t index, gf_error *error)
{
    gf_session_select_file(session, index);
    const char *file = session->inputs.parts.items[index].label;
    gf_report part;
    bool ok = gf_report_init(&part, session->command->results, error);
    const size_t earlier = session->report.parts.count;
    if (session->plot && earlier < MOST_FILES_OVERLAID) {
        part.plot = session->plot;
        gf_plot_overlay(session->plot, file);
    } else if (session->options.plot && earlier == MOST_FILES_OVERLAID) {
        gf_findings_add(session->report.findings, GF_FINDING(PLOT_ABRIDGED), NULL,
                        "The plot shows only the first %d files.", MOST_FILES_OVERLAID);
    }
    ok = ok && run_into(session, &part, error);
    if (ok) {
        gf_report_absorb_file(&session->report, &part, file);
        gf_session_check_results(session, part.results, file);
        gf_session_check_members(session, part.results, &part, file);
        if (session->rows && !session->rows_are_runs)
            gf_rows_end_part(session->rows, file);
    } else {
        gf_ledger_merge(&session->report.ledger, &part.ledger);
    }
    gf_report_free(&part);
    return ok;
}

bool gf_session_run(gf_session *session, gf_error *error)
{
    if (session->share.first == session->share.end) {
        gf_session_sit_out(session);
        return true;
    }
    if (session->grid.axis_count > 0)
        return gf_session_vary(session, error);
    if (gf_session_splits_files(session)) {
        for (size_t i = (size_t)session->share.first; i < (size_t)session->share.end; i++)
            if (!run_file(session, i, error))
                return false;
        return true;
    }
    gf_session_select_file(session, 0);
    if (!run_into(session, &session->report, error))
        return false;
    gf_session_check_results(session, session->report.results, NULL);
    gf_session_check_members(session, session->report.results, &session->report, NULL);
    return true;
}

void gf_call_resolved(gf_call *call, const void *resolved)
{
    const gf_session *session = call->session;
    if (session->grid.axis_count > 0)
        return; /* each combination has its own */
    call->report->resolved.count = 0;
    for (const gf_field *field = session->settings.fields; field->name; field++) {
        const gf_entry entry = {field->name, gf_field_get(field, resolved), false};
        if (entry.value.kind != GF_VALUE_NULL &&
            gf_field_get(field, call->settings).kind == GF_VALUE_NULL &&
            gf_settings_used_by(&session->settings, field, session->command))
            gf_report_add_entry(call->report, &call->report->resolved, entry);
    }
}

bool gf_call_varies(const gf_call *call, const char *names)
{
    return gf_cursor_axes(&(gf_cursor){.grid = &call->session->grid}, names) != 0;
}

const void *gf_call_unvaried(const gf_call *call)
{
    return call->session->unvaried;
}

void gf_call_mark_settings(gf_call *call, const void *settings, const char *label)
{
    gf_session *session = call->session;
    session->marked = gf_fields_keep(session->settings.fields, settings, &session->settings.arena);
    session->mark_label = gf_arena_text(&session->settings.arena, label);
}

void gf_call_forewarn(gf_call *call, const char *format, ...)
{
    if (atomic_exchange(&call->session->forewarned, true))
        return;
    va_list arguments;
    va_start(arguments, format);
    const char *message = gf_arena_vprintf(&call->report->arena, format, arguments);
    va_end(arguments);
    gf_buffer line = {0};
    gf_put_with_flags(&line, &call->session->settings, message ? message : "");
    fprintf(stderr, "%s: %s\n", call->session->settings.tool->name, gf_buffer_text(&line));
    gf_buffer_free(&line);
}

FILE *gf_call_save(gf_call *call, const char *path, gf_error *error)
{
    gf_session *session = call->session;
    if (session->saved.count > 0 &&
        !gf_output_finish(session->saved.items[session->saved.count - 1], error))
        return NULL;
    gf_output *output = gf_output_open(path, error);
    if (output && !GF_PUSH(&session->saved, output)) {
        gf_output_free(output);
        (void)gf_fail_memory(error);
        return NULL;
    }
    return output ? gf_output_stream(output) : NULL;
}

bool gf_call_save_text(gf_call *call, const char *text, gf_error *error)
{
    if (!call->save_path)
        return true;
    FILE *file = gf_call_save(call, call->save_path, error);
    if (file)
        fputs(text, file);
    return file;
}

bool gf_call_save_config(gf_call *call, const void *settings, gf_error *error)
{
    if (!call->save_path)
        return true;
    gf_session *session = call->session;
    session->saves_config = true;
    gf_buffer config = {0};
    gf_settings_put_config(&session->settings, settings, &config);
    const bool ok = gf_call_save(call, call->save_path, error) &&
                    gf_output_drain(session->saved.items[session->saved.count - 1], &config, error);
    gf_buffer_free(&config);
    return ok;
}
