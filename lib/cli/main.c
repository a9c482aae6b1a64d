/* From the command line to an exit status. */
#include "cli/help.h"
#include "cli/session.h"
#include "report/escape.h"

#include <gsl/gsl_errno.h>
#include <signal.h>

enum { EXIT_RAN = 0, EXIT_CHECK_FAILED = 1, EXIT_PIPE_CLOSED = 128 + SIGPIPE };

static int complain(const gf_tool *tool, const gf_error *error)
{
    gf_buffer message = {0};
    gf_put_printable(&message, error->message, false);
    fprintf(stderr, "%s: %s\n", tool->name,
            message.failed ? "out of memory" : gf_buffer_text(&message));
    gf_buffer_free(&message);
    return (int)error->fault;
}

/* Prints and frees `text`. */
static int print(const gf_tool *tool, gf_buffer *text)
{
    gf_error error;
    gf_output *output = gf_output_open(NULL, &error);
    const bool ok =
        output && ((gf_output_drain(output, text, &error) && gf_output_commit(output, &error)) ||
                   gf_output_closed(output));
    gf_output_free(output);
    gf_buffer_free(text);
    return ok ? EXIT_RAN : complain(tool, &error);
}

static const gf_command *find_command(const gf_tool *tool, const char *name, gf_error *error)
{
    gf_suggestion nearest = {.typed = gf_span_of(name)};
    for (const gf_command *const *command = tool->commands; *command; command++) {
        if (strcmp((*command)->name, name) == 0)
            return *command;
        gf_suggest(&nearest, (*command)->name);
    }
    if (strcmp(name, gf_presets_command.name) == 0)
        return &gf_presets_command;
    gf_suggest(&nearest, gf_presets_command.name);
    if (nearest.best && name[0] != '-')
        (void)gf_fail(error, "unknown command '%.60s'; did you mean '%s'?", name, nearest.best);
    else
        (void)gf_fail(error, "'%.60s' is not a command, and one must come first; see '%s --help'",
                      name, tool->name);
    return NULL;
}

static bool is_guard(const gf_session *session)
{
    return session->checks.list.count > 0 || session->command->verifies || session->options.strict;
}

static int verdict_status(const gf_session *session)
{
    const gf_findings *findings = session->report.findings;
    const bool failed = !gf_checks_passed(&session->checks) ||
                        (session->command->verifies && gf_findings_reach(findings, GF_ERROR)) ||
                        (session->options.strict && gf_findings_reach(findings, GF_WARNING));
    return failed ? EXIT_CHECK_FAILED : EXIT_RAN;
}

static int run_session(gf_session *session)
{
    gf_error error;
    bool ok = gf_session_prepare(session, &error) && gf_session_open_table(session, &error) &&
              gf_session_open_outputs(session, &error) && gf_session_run(session, &error);
    gf_progress_clear(&session->progress);
    ok = ok && gf_session_deliver(session, &error);

    /* A guard that was cut off before its last row must not seem to have passed. */
    if (gf_output_closed(session->output) && !session->analysed)
        return is_guard(session) ? EXIT_PIPE_CLOSED : EXIT_RAN;
    return ok ? verdict_status(session) : complain(session->settings.tool, &error);
}

static int run_command(const gf_tool *tool, int argc, char **argv, bool help_only)
{
    gf_error error;
    gf_session session = {.command = find_command(tool, argv[0], &error)};
    int status;
    if (!session.command || !gf_settings_init(&session.settings, tool, &error) ||
        !gf_options_parse(&session.options, &session.settings, session.command, argc, argv,
                          &error)) {
        status = complain(tool, &error);
    } else if (help_only || session.options.help) {
        gf_buffer help = {0};
        gf_put_command_help(&help, &session.settings, session.command);
        status = print(tool, &help);
    } else {
        status = run_session(&session);
    }
    gf_session_free(&session);
    return status;
}

int gf_main(const gf_tool *tool, int argc, char **argv)
{
    gsl_set_error_handler_off();
    gf_output_handle_signals();

    gf_buffer text = {0};
    const char *first = argc > 1 ? argv[1] : "";
    if (strcmp(first, "help") == 0 && argc > 2)
        return run_command(tool, argc - 2, argv + 2, true);
    if (strcmp(first, "--version") == 0) {
        gf_buffer_printf(&text, "%s (gamefeel) %s\n", tool->name, GF_VERSION);
        return print(tool, &text);
    }
    if (argc > 1 && strcmp(first, "help") != 0 && strcmp(first, "--help") != 0 &&
        strcmp(first, "-h") != 0)
        return run_command(tool, argc - 1, argv + 1, false);

    gf_put_tool_help(&text, tool);
    if (argc > 1)
        return print(tool, &text);
    fputs(gf_buffer_text(&text), stderr);
    gf_buffer_free(&text);
    return GF_BAD_INPUT;
}
