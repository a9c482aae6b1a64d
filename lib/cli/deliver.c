/* Getting a report out: the table as it comes, then the rest, the saved files and the plot. */
#include "cli/session.h"
#include "report/escape.h"

#include <stdlib.h>

enum { ROWS_SHOWN = 25, MOST_ROWS_SHOWN = 100000 };

static bool add_writer(gf_session *session, gf_row_writer *writer, gf_row_syntax syntax,
                       gf_output *output, gf_error *error)
{
    if (!output)
        return false;
    *writer = (gf_row_writer){syntax, gf_rows_columns(session->rows), output};
    return gf_rows_add_sink(session->rows, gf_row_writer_sink(writer), error);
}

static bool add_saver(gf_session *session, gf_error *error)
{
    const char *path = session->options.save;
    if (!path || !session->command->saves_rows)
        return true;
    gf_call call = {.session = session};
    return gf_call_save(&call, path, error) &&
           add_writer(session, &session->saver,
                      gf_span_ends(gf_span_of(path), ".csv") ? GF_ROWS_CSV : GF_ROWS_JSONL,
                      session->saved.items[0], error);
}

bool gf_session_open_outputs(gf_session *session, gf_error *error)
{
    session->output = gf_output_open(session->options.output, error);
    if (!session->output || !session->rows)
        return session->output != NULL;
    if (!add_saver(session, error))
        return false;

    const int64_t top = session->settings.query.top;
    switch (session->options.format) {
    case GF_FORMAT_TEXT:
        session->excerpt =
            (gf_excerpt){gf_rows_columns(session->rows), top <= MOST_ROWS_SHOWN ? top : ROWS_SHOWN};
        return gf_rows_add_sink(session->rows, gf_excerpt_sink(&session->excerpt), error);
    case GF_FORMAT_JSON:
        session->spool = gf_output_spool(error);
        return add_writer(session, &session->writer, GF_ROWS_JSON_ARRAY, session->spool, error);
    default:
        if (gf_output_is_terminal(session->output))
            session->run.progress = NULL; /* the bar would mix with the rows */
        return add_writer(session, &session->writer,
                          session->options.format == GF_FORMAT_CSV ? GF_ROWS_CSV : GF_ROWS_JSONL,
                          session->output, error);
    }
}

static bool finish_rows(gf_session *session, gf_error *error)
{
    return !session->rows ||
           (gf_rows_finish(session->rows, error) &&
            (!session->saver.output || gf_row_writer_finish(&session->saver, error)) &&
            (!session->writer.output || gf_row_writer_finish(&session->writer, error)));
}

static void print_findings(const gf_report *report)
{
    gf_buffer text = {0};
    gf_put_text_findings(&text, report, gf_wants_colour(stderr));
    fputs(gf_buffer_text(&text), stderr);
    gf_buffer_free(&text);
}

static bool write_report(gf_session *session, gf_error *error)
{
    const gf_report *report = &session->report;
    const gf_format format = session->options.format;
    if (format == GF_FORMAT_JSON)
        return gf_write_json(report, session->spool, session->output, error);

    const bool bare = format != GF_FORMAT_TEXT ||
                      (session->command->prints_blocks && session->grid.axis_count == 0);
    gf_buffer text = {0};
    if (!bare)
        gf_put_text_report(&text, report, &session->excerpt,
                           gf_wants_colour(gf_output_stream(session->output)));
    for (size_t i = 0; bare && format == GF_FORMAT_TEXT && i < report->blocks.count; i++)
        gf_put_printable(&text, report->blocks.items[i].text, true);
    const bool ok =
        gf_output_drain(session->output, &text, error) && gf_output_finish(session->output, error);
    gf_buffer_free(&text);
    if (ok && bare)
        print_findings(report);
    return ok;
}

static bool commit_saved(gf_session *session, gf_error *error)
{
    for (size_t i = 0; i < session->saved.count; i++)
        if (!gf_output_commit(session->saved.items[i], error))
            return false;
    return true;
}

static bool draw_plot(gf_session *session, gf_buffer *picture, gf_error *error)
{
    if (gf_plot_is_empty(session->plot))
        return gf_fail(error, "%s has nothing to plot here", session->command->name);
    if (gf_plot_render(session->plot, session->picture_format, session->report.findings, picture,
                       error))
        return true;
    gf_error_prefix(error, "no plot was drawn");
    return false;
}

static bool write_plot(const gf_session *session, gf_buffer *picture, gf_error *error)
{
    /* Standard output may belong to a program that is reading the results. */
    const bool in_terminal = session->picture_format == GF_TERMINAL;
    if (in_terminal && session->options.format != GF_FORMAT_TEXT && !session->options.output) {
        fputs(gf_buffer_text(picture), stderr);
        return true;
    }
    gf_output *output = gf_output_open(in_terminal ? NULL : session->options.plot, error);
    const bool ok =
        output && ((gf_output_drain(output, picture, error) && gf_output_commit(output, error)) ||
                   gf_output_closed(output));
    gf_output_free(output);
    return ok;
}

/* The plot is drawn first, since it may add a finding, but its failure is told last: it must not
 * cost the user the metrics. */
bool gf_session_deliver(gf_session *session, gf_error *error)
{
    gf_buffer picture = {0};
    gf_error plot_failure;
    const bool drawn = !session->plot || draw_plot(session, &picture, &plot_failure);
    if (session->options.save && session->saved.count == 0)
        gf_find(session->report.findings, GF_WARNING, "nothing-saved", NULL,
                "There is no result to save, so %s was not written.", session->options.save);

    bool ok = finish_rows(session, error) &&
              (!gf_report_failed(&session->report) || gf_fail_memory(error)) &&
              (session->saved.count == 0 ||
               gf_output_finish(session->saved.items[session->saved.count - 1], error));
    session->analysed = ok;
    ok = ok &&
         ((write_report(session, error) && gf_output_commit(session->output, error)) ||
          gf_output_closed(session->output)) &&
         commit_saved(session, error);
    if (ok && !drawn)
        *error = plot_failure;
    ok = ok && drawn && (!session->plot || write_plot(session, &picture, error));
    gf_buffer_free(&picture);
    return ok;
}

void gf_session_free(gf_session *session)
{
    for (size_t i = 0; i < session->saved.count; i++)
        gf_output_free(session->saved.items[i]);
    free(session->saved.items);
    gf_output_free(session->output);
    gf_output_free(session->spool);
    gf_buffer_free(&session->writer.pending);
    gf_buffer_free(&session->saver.pending);
    gf_excerpt_free(&session->excerpt);
    gf_rows_free(session->rows);
    gf_plot_free(session->plot);
    gf_checks_free(&session->checks);
    gf_report_free(&session->report);
    gf_inputs_close(&session->inputs);
    gf_options_free(&session->options);
    gf_settings_free(&session->settings);
}
