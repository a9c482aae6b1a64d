/* Before a command runs: its settings, its grid and its files, with every misuse refused. */
#include "cli/session/session.h"
#include "core/common_findings.h"
#include "core/cpu.h"

#include <stdlib.h>

#define PROGRESS_INTERVAL 30.0
#define USUAL_TOLERANCE_PERCENT 1e-4 /* enough for another machine's last digits */

static bool count_files(const gf_session *session, gf_error *error)
{
    const gf_command *command = session->command;
    const gf_texts *files = &session->options.files;
    if (command->files == GF_NO_FILE && files->count > 0)
        return gf_fail(error, "%s takes no file, but was given '%.200s'; a config goes after -c",
                       command->name, files->items[0]);
    if (command->files == GF_ONE_FILE && files->count > 1)
        return gf_fail(error, "%s takes one %s, but was given %zu", command->name,
                       command->file_word, files->count);
    return command->files == GF_NO_FILE || command->file_optional || files->count > 0 ||
           gf_fail(error, "%s needs a %s; - reads standard input", command->name,
                   command->file_word);
}

static bool add_default_grid(gf_session *session, gf_error *error)
{
    gf_settings *settings = &session->settings;
    if (!session->command->default_grid || settings->query.vary.count > 0)
        return true;
    gf_buffer axes = {0};
    session->command->default_grid(settings->record, &axes);
    bool ok = !axes.failed;
    gf_span rest = gf_span_of(gf_buffer_text(&axes)), line;
    while (ok && gf_span_word(&rest, &line)) {
        const char *axis = gf_arena_copy(&settings->arena, line.data, line.size);
        ok = axis && GF_PUSH(&settings->query.vary, axis);
    }
    gf_buffer_free(&axes);
    return ok || gf_fail_memory(error);
}

static bool check_saving(const gf_session *session, gf_error *error)
{
    const gf_command *command = session->command;
    if (!session->options.save)
        return true;
    if (!command->saves)
        return gf_fail(error, "%s makes nothing for --save; -o writes its report to a file",
                       command->name);
    if (session->grid.axis_count > 0 || (gf_session_splits_files(session) && !command->saves_rows))
        return gf_fail(error, "--save needs a single run, without --vary or several files%s",
                       session->inputs.parts.count > session->inputs.files.count
                           ? "; choose one with --run, or with --group-by COLUMN=VALUE"
                           : "");
    return true;
}

static bool set_up_run(gf_session *session, gf_error *error)
{
    static const gf_field simd = {GF_FIELD_AS("GAMEFEEL_SIMD", gf_run, simd),
                                  .choices = gf_simd_names};
    session->run = gf_default_run();
    if (session->options.threads > 0)
        session->run.threads = session->options.threads;
    session->progress = (gf_progress){
        stderr, gf_is_capable_terminal(stderr),
        gf_format_short("%s %s", session->report.tool, session->report.command), PROGRESS_INTERVAL};
    gf_progress_start(&session->progress, &session->run);

    const char *forced = getenv(simd.name);
    gf_value level;
    if (!forced || !*forced)
        return true;
    if (!gf_field_parse(&simd, gf_span_of(forced), &session->settings.arena, &level, error))
        return false;
    gf_field_set(&simd, &session->run, level);
    session->run.simd = gf_simd_available(session->run.simd);
    return true;
}

static bool set_up_plot(gf_session *session, gf_error *error)
{
    if (session->options.plot_result && session->grid.axis_count == 0)
        return gf_fail(error, "--plot-result needs --vary");
    if (session->options.plot &&
        !gf_picture_format_of(session->options.plot, &session->picture_format, error))
        return false;
    if (session->options.plot && session->picture_format == GF_GIF && !session->command->animates)
        return gf_fail(error, "%s has no animation; give a .svg, .png or .pdf",
                       session->command->name);
    return (!session->options.plot && !session->options.page) || (session->plot = gf_plot_new()) ||
           gf_fail_memory(error);
}

static bool load_baseline(gf_session *session, gf_error *error)
{
    const gf_options *options = &session->options;
    if (!options->baseline)
        return isnan(options->tolerance_percent) ||
               gf_fail(error, "--baseline-tolerance-percent needs --baseline");
    session->baseline.tolerance_percent =
        gf_or_default(options->tolerance_percent, USUAL_TOLERANCE_PERCENT);
    return gf_baseline_load(&session->baseline, &(gf_source){options->baseline}, &session->report,
                            error);
}

/* A config serves every command, but a flag that does nothing is probably a mistake. */
static void note_unused_flags(gf_session *session)
{
    const gf_settings *settings = &session->settings;
    for (size_t i = 0; i < settings->count; i++) {
        const gf_field *field = &settings->fields[i];
        if (settings->layers[i] >= settings->layer - 1 && settings->layers[i] > 0 &&
            !gf_settings_affects(settings, field, session->command))
            gf_findings_add(session->report.findings, GF_FINDING(UNUSED_PARAMETER),
                            GF_EVIDENCE(GF_WORD("parameter", field->name)),
                            "%s has no effect on %s.\n'%s %s --help' lists the parameters that do.",
                            gf_flag_name(field->name).text, session->command->name,
                            settings->tool->name, session->command->name);
    }
}

bool gf_session_prepare(gf_session *session, gf_error *error)
{
    gf_settings *settings = &session->settings;
    gf_report *report = &session->report;
    if (!count_files(session, error) || !gf_options_apply(&session->options, settings, error) ||
        !add_default_grid(session, error) || !gf_report_init(report, NULL, error))
        return false;
    report->tool = settings->tool->name;
    report->command = session->command->name;
    report->checks = &session->checks;
    report->invocation = gf_buffer_text(&session->options.invocation);
    report->verifies = session->command->verifies;
    report->strict = session->options.strict;
    gf_settings_describe(settings, session->command, report);

    gf_ledger_merge(&report->ledger, &settings->configs);
    void *unvaried = gf_arena_alloc(&settings->arena, settings->tool->settings_size);
    if (!unvaried)
        return gf_fail_memory(error);
    session->unvaried = memcpy(unvaried, settings->record, settings->tool->settings_size);
    if (!gf_grid_parse(&session->grid, settings, error) ||
        !gf_session_protect_files(session, error) || !set_up_run(session, error) ||
        !gf_session_open_inputs(session, error) || !check_saving(session, error) ||
        !gf_session_take_share(session, error) || !set_up_plot(session, error) ||
        !load_baseline(session, error))
        return false;
    const bool varies = session->grid.axis_count > 0;
    if (varies && !session->command->results)
        return gf_fail(error, "%s has no scalar results for --vary to tabulate", report->command);
    report->result_fields = varies ? gf_vary_results(session) : session->command->results;
    report->plot = session->plot;
    note_unused_flags(session);
    return true;
}
