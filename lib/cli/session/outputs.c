/* Before a command runs: where its report and its rows will go. */
#include "cli/session/session.h"

enum { ROWS_SHOWN = 25, MOST_ROWS_SHOWN = 100000 };

bool gf_session_makes_files(const gf_session *session)
{
    const gf_options *options = &session->options;
    return options->save || options->plot || options->junit || options->page;
}

/* The report gives way to a file that is sent to standard output. */
static const char *report_path(const gf_options *options)
{
    const char *const others[] = {options->save, options->junit, options->page};
    for (size_t i = 0; !options->output && i < GF_COUNT(others); i++)
        if (others[i] && gf_is_standard_output(others[i]))
            return "/dev/stderr";
    return options->output;
}

static bool add_writer(gf_session *session, gf_row_writer *writer, gf_row_syntax syntax,
                       gf_output *output, gf_error *error)
{
    *writer = (gf_row_writer){syntax, gf_rows_columns(session->rows), output};
    return gf_rows_add_sink(session->rows, gf_row_writer_sink(writer), error);
}

/* The user who asks for --top rows is shown them all. */
static bool add_excerpt(gf_session *session, gf_excerpt *excerpt, int64_t usual, gf_error *error)
{
    const int64_t top = session->settings.query.top;
    *excerpt = (gf_excerpt){gf_rows_columns(session->rows), top <= MOST_ROWS_SHOWN ? top : usual,
                            gf_rows_lead_count(session->rows)};
    return gf_rows_add_sink(session->rows, gf_excerpt_sink(excerpt), error);
}

static bool add_saver(gf_session *session, gf_error *error)
{
    const char *path = session->options.save;
    if (!path || !session->command->saves_rows)
        return true;
    gf_call call = {.session = session};
    return gf_call_save(&call, path, error) &&
           add_writer(session, &session->saver,
                      gf_span_ends_nocase(gf_span_of(path), ".csv") ? GF_ROWS_CSV : GF_ROWS_LOG,
                      session->saved.items[0], error);
}

/* A command that writes JSON Lines unasked is making a log for the next one. */
static gf_row_syntax streamed_syntax(const gf_session *session)
{
    if (session->options.format == GF_FORMAT_CSV)
        return GF_ROWS_CSV;
    return session->command->default_format == GF_FORMAT_JSONL ? GF_ROWS_LOG : GF_ROWS_JSONL;
}

static bool add_report_sink(gf_session *session, gf_error *error)
{
    switch (session->options.format) {
    case GF_FORMAT_JSON:
        session->spool = gf_output_spool(error);
        return session->spool &&
               add_writer(session, &session->writer, GF_ROWS_JSON_ARRAY, session->spool, error);
    case GF_FORMAT_CSV:
    case GF_FORMAT_JSONL:
        if (gf_output_is_terminal(session->output))
            session->run.progress = NULL; /* the bar would mix with the rows */
        return add_writer(session, &session->writer, streamed_syntax(session), session->output,
                          error);
    default:
        return add_excerpt(session, &session->excerpt, ROWS_SHOWN, error);
    }
}

bool gf_session_open_outputs(gf_session *session, gf_error *error)
{
    const gf_options *options = &session->options;
    session->output = gf_output_open(report_path(options), error);
    if (!session->output)
        return false;
    gf_fit_page_to(gf_output_stream(session->output));
    if (!session->rows)
        return true;
    if (!add_saver(session, error) || !add_report_sink(session, error))
        return false;

    /* The one row that CSV makes of scalar results is no table to any other writer. */
    if (session->rows_are_runs && session->grid.axis_count == 0 &&
        !gf_session_splits_files(session))
        return true;
    return (!options->page || add_excerpt(session, &session->page_excerpt, GF_PAGE_ROWS, error)) &&
           (!options->baseline ||
            add_writer(session, &session->rows_to_compare, GF_ROWS_JSON_ARRAY, NULL, error));
}
