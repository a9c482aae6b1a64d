/* From the command line to an exit status. */
#include "cli/help/help.h"
#include "cli/session/session.h"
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
    const gf_command *command;
    for (size_t i = 0; (command = gf_tool_command(tool, i)); i++) {
        if (strcmp(command->name, name) == 0)
            return command;
        gf_suggest(&nearest, command->name);
    }
    if (nearest.best && name[0] != '-')
        (void)gf_fail(error, "unknown command '%.60s'; did you mean '%s'?", name, nearest.best);
    else
        (void)gf_fail(error, "'%.60s' is not a command, and one must come first; see '%s --help'",
                      name, tool->name);
    return NULL;
}

/* A run that a closed pipe cut short must not seem to have passed, or to have written its files. */
static int status_when_cut_short(const gf_session *session)
{
    return gf_report_is_guard(&session->report) || session->options.baseline ||
                   gf_session_makes_files(session)
               ? EXIT_PIPE_CLOSED
               : EXIT_RAN;
}

static int run_session(gf_session *session)
{
    gf_error error;
    bool ok = gf_session_prepare(session, &error) && gf_session_open_table(session, &error) &&
              gf_session_open_outputs(session, &error) && gf_session_run(session, &error);
    gf_progress_clear(&session->progress);
    ok = ok && gf_session_deliver(session, &error);

    if (gf_output_closed(session->output) && !session->analysed)
        return status_when_cut_short(session);
    if (!ok)
        return complain(session->settings.tool, &error);
    return gf_report_passed(&session->report) ? EXIT_RAN : EXIT_CHECK_FAILED;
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
        gf_fit_page_to(stdout);
        gf_put_command_help(&help, &session.settings, session.command);
        status = print(tool, &help);
    } else {
        status = run_session(&session);
    }
    gf_session_free(&session);
    return status;
}

/* Prints what is made from the tool's tables alone: its man page, or completions for a shell. */
static int print_generated(const gf_tool *tool, bool manual, const char *shell)
{
    gf_error error;
    gf_settings settings;
    gf_buffer text = {0};
    const bool ok = gf_settings_init(&settings, tool, &error) &&
                    (manual || gf_put_completion(&text, &settings, shell, &error));
    if (ok && manual)
        gf_put_manual(&text, &settings);
    gf_settings_free(&settings);
    return ok ? print(tool, &text) : complain(tool, &error);
}

int gf_main(const gf_tool *tool, int argc, char **argv)
{
    gsl_set_error_handler_off();
    gf_output_handle_signals();

    gf_buffer text = {0};
    const gf_span first = gf_span_of(argc > 1 ? argv[1] : "");
    const bool help =
        gf_span_is(first, "help") || gf_span_is(first, "--help") || gf_span_is(first, "-h");
    if (gf_span_is(first, "--version")) {
        gf_buffer_printf(&text, "%s (gamefeel) %s\n", tool->name, GF_VERSION);
        return print(tool, &text);
    }
    if (gf_span_is(first, "--man") || gf_span_is(first, "--completion"))
        return print_generated(tool, gf_span_is(first, "--man"), argc > 2 ? argv[2] : "");
    if (argc > 1 + help)
        return run_command(tool, argc - 1 - help, argv + 1 + help, help);

    gf_fit_page_to(stdout);
    gf_put_tool_help(&text, tool);
    if (help)
        return print(tool, &text);
    fputs(gf_buffer_text(&text), stderr);
    gf_buffer_free(&text);
    return GF_BAD_INPUT;
}
