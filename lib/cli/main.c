/* From the command line to an exit status. */
#include "cli/help/help.h"
#include "cli/session/session.h"
#include "report/escape.h"

#include <gsl/gsl_errno.h>
#include <signal.h>
#include <sys/stat.h>

enum { START_OVER = -1, EXIT_RAN = 0, EXIT_CHECK_FAILED = 1, EXIT_PIPE_CLOSED = 128 + SIGPIPE };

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

static bool blames_latin1_file(const gf_ledger *ledger, const gf_error *error)
{
    for (const gf_ledger_entry *entry = ledger->first; entry; entry = entry->next)
        if (entry->latin1 && gf_span_starts(gf_span_of(error->message), entry->file))
            return true;
    return false;
}

/* The options may be what failed, so the arguments are searched as they were typed. */
static const char *junit_path(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        if (gf_span_starts(gf_span_of(argv[i]), "--junit="))
            return argv[i] + strlen("--junit=");
        if (strcmp(argv[i], "--junit") == 0 && i + 1 < argc)
            return argv[i + 1];
    }
    return NULL;
}

static bool is_absent_or_junit(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return path[0] != '-' && path[0] != '\0';
    char opening[sizeof GF_JUNIT_OPENING] = {0};
    FILE *file = S_ISREG(status.st_mode) ? fopen(path, "re") : NULL;
    if (!file)
        return false;
    const size_t size = fread(opening, 1, sizeof opening - 1, file);
    fclose(file);
    return size > 0 && strcmp(opening, GF_JUNIT_OPENING) == 0;
}

/* So that CI does not publish the last run's passes as this one's. */
static void write_failure_as_junit(const gf_session *session, const char *path,
                                   const gf_error *failure)
{
    if (!path || !(gf_is_standard_output(path) || is_absent_or_junit(path)))
        return;
    gf_error error;
    gf_buffer text = {0};
    gf_put_junit_error(&text, session->settings.tool->name,
                       session->command ? session->command->name : "usage", failure->message);
    gf_output *output = gf_output_open(path, &error);
    if (output && gf_output_drain(output, &text, &error))
        gf_output_commit(output, &error);
    gf_output_free(output);
    gf_buffer_free(&text);
}

static int fail_session(const gf_session *session, int argc, char **argv, gf_error *error)
{
    gf_buffer message = {0};
    gf_put_with_flags(&message, &session->settings, error->message);
    if (blames_latin1_file(&session->report.ledger, error) ||
        blames_latin1_file(&session->settings.configs, error))
        gf_buffer_add(&message,
                      ". The file is not UTF-8, so name its encoding, as in --encoding cp932");
    if (!message.failed)
        gf_error_set(error, error->fault, "%s", gf_buffer_text(&message));
    gf_buffer_free(&message);
    if (!session->analysed)
        write_failure_as_junit(session, junit_path(argc, argv), error);
    return complain(session->settings.tool, error);
}

static int run_session(gf_session *session, int argc, char **argv)
{
    gf_error error;
    bool ok = gf_session_prepare(session, &error) && gf_session_open_table(session, &error) &&
              gf_session_open_outputs(session, &error) && gf_session_run(session, &error);
    gf_progress_stop(&session->progress);
    if (!ok && gf_ledger_needs_survey(&session->report.ledger) &&
        gf_session_can_start_over(session))
        return START_OVER;
    ok = ok && gf_session_deliver(session, &error);

    if (gf_output_closed(session->output) && !session->analysed)
        return status_when_cut_short(session);
    if (!ok)
        return fail_session(session, argc, argv, &error);
    return gf_report_passed(&session->report) ? EXIT_RAN : EXIT_CHECK_FAILED;
}

static int print_help(const gf_session *session, gf_help_length length)
{
    gf_buffer help = {0};
    gf_fit_page_to(stdout);
    if (length == GF_SHORT_HELP)
        gf_put_short_help(&help, &session->settings, session->command);
    else
        gf_put_command_help(&help, &session->settings, session->command);
    return print(session->settings.tool, &help);
}

static int run_command(const gf_tool *tool, int argc, char **argv, gf_help_length help)
{
    int status = START_OVER;
    for (bool survey = false; status == START_OVER; survey = true) {
        gf_error error;
        gf_session session = {.survey = survey};
        if (!gf_settings_init(&session.settings, tool, &error))
            status = complain(tool, &error);
        else if (!(session.command = find_command(tool, argv[0], &error)) ||
                 !gf_options_parse(&session.options, &session.settings, session.command, argc, argv,
                                   &error))
            status = fail_session(&session, argc, argv, &error);
        else if (help || session.options.help)
            status = print_help(&session, help ? help : session.options.help);
        else
            status = run_session(&session, argc, argv);
        gf_session_free(&session);
    }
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
        return run_command(tool, argc - 1 - help, argv + 1 + help,
                           !help                     ? GF_NO_HELP
                           : gf_span_is(first, "-h") ? GF_SHORT_HELP
                                                     : GF_FULL_HELP);

    gf_fit_page_to(stdout);
    gf_put_tool_help(&text, tool);
    if (help)
        return print(tool, &text);
    fputs(gf_buffer_text(&text), stderr);
    gf_buffer_free(&text);
    return GF_BAD_INPUT;
}
