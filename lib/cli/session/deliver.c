/* After a command has run: the report, the saved files, and the plot and pages beside them. */
#include "cli/session/session.h"
#include "core/common_findings.h"
#include "report/escape.h"

#include <stdlib.h>

/* What is made beside the report. A failure here is told last, and only the first: it must not cost
 * the user the metrics, nor the other files. */
typedef struct {
    gf_buffer picture, svg;
    bool failed;
    gf_error failure;
} extras;

static void note_failure(extras *made, const gf_error *error)
{
    if (!made->failed)
        made->failure = *error;
    made->failed = true;
}

static bool finish_rows(gf_session *session, gf_error *error)
{
    return !session->rows ||
           (gf_rows_finish(session->rows, error) &&
            (!session->saver.output || gf_row_writer_finish(&session->saver, error)) &&
            (!session->writer.output || gf_row_writer_finish(&session->writer, error)));
}

static bool compare_with_baseline(gf_session *session, gf_error *error)
{
    if (!session->options.baseline)
        return true;
    if (!gf_baseline_compare(&session->baseline, &session->report,
                             gf_buffer_text(&session->rows_to_compare.pending),
                             session->rows ? gf_rows_lead_count(session->rows) : 0, error))
        return false;
    session->report.baseline = &session->baseline;
    return true;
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

    const bool bare = format == GF_FORMAT_TEXT
                          ? session->command->prints_blocks && session->grid.axis_count == 0
                          : format != GF_FORMAT_MARKDOWN;
    const gf_query *query = &session->settings.query;
    const bool queried = query->where.count > 0 || query->sort || query->top != GF_NONE_INT64;
    const gf_excerpt *rows = report->blocks_show_rows && !queried ? NULL : &session->excerpt;
    gf_buffer text = {0};
    if (format == GF_FORMAT_MARKDOWN)
        gf_put_markdown(&text, report, rows);
    else if (!bare)
        gf_put_text_report(&text, report, rows, gf_wants_colour(gf_output_stream(session->output)));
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

static void draw(gf_session *session, gf_picture_format format, gf_buffer *picture, extras *made)
{
    gf_error error;
    if (gf_plot_render(session->plot, format, session->report.findings, picture, &error))
        return;
    gf_buffer_free(picture);
    gf_error_prefix(&error, "no plot was drawn");
    note_failure(made, &error);
}

static void draw_plots(gf_session *session, extras *made)
{
    const bool empty = !session->plot || gf_plot_is_empty(session->plot);
    if (session->options.plot && empty && session->share.first < session->share.end) {
        gf_error error;
        (void)gf_fail(&error, "%s has nothing to plot here", session->command->name);
        note_failure(made, &error);
    }
    if (session->options.plot && !empty)
        draw(session, session->picture_format, &made->picture, made);
    if (session->options.page && !empty)
        draw(session, GF_SVG, &made->svg, made);
}

/* Empties `content`. */
static void write_extra(const char *path, gf_buffer *content, extras *made)
{
    gf_error error;
    gf_output *output = gf_output_open(path, &error);
    if (!(output && gf_output_drain(output, content, &error) && gf_output_commit(output, &error)) &&
        !gf_output_closed(output))
        note_failure(made, &error);
    gf_output_free(output);
    gf_buffer_free(content);
}

static void write_extras(const gf_session *session, extras *made)
{
    const gf_options *options = &session->options;
    gf_buffer text = {0};
    if (options->junit) {
        gf_put_junit(&text, &session->report);
        write_extra(options->junit, &text, made);
    }
    if (options->page) {
        gf_put_html(&text, &session->report, &session->page_excerpt, made->svg.data);
        write_extra(options->page, &text, made);
    }
    /* Standard output may belong to a program that is reading the results. */
    const char *terminal =
        options->format == GF_FORMAT_TEXT || options->output ? "/dev/stdout" : "/dev/stderr";
    if (made->picture.size > 0)
        write_extra(session->picture_format == GF_TERMINAL ? terminal : options->plot,
                    &made->picture, made);
}

static void note_encodings(gf_report *report)
{
    for (const gf_ledger_entry *entry = report->ledger.first; entry; entry = entry->next)
        if (entry->latin1)
            gf_findings_add(report->findings,
                            gf_with_severity(GF_FINDING(NOT_UTF8),
                                             entry->characters_are_data ? GF_WARNING : GF_NOTE),
                            GF_EVIDENCE(GF_WORD("file", entry->file)),
                            "%s is not UTF-8, so it was read as Latin-1.\nName its encoding, as in "
                            "`encoding=cp932` for Japanese Windows, or cp1252 for Western.",
                            entry->file);
}

bool gf_session_deliver(gf_session *session, gf_error *error)
{
    if (!gf_session_protect_what_was_read(session, error))
        return false;
    extras made = {0};
    note_encodings(&session->report);
    draw_plots(session, &made); /* first, since it may add a finding */
    if (session->settings.query.where.count > 0 && gf_rows_matched(session->rows) == 0)
        gf_findings_add(
            session->report.findings, GF_FINDING(NO_ROWS_MATCH), NULL,
            "No row meets every --where.\nLoosen one, or use --sort to see the nearest.");
    if (session->options.save && session->saved.count == 0)
        gf_findings_add(session->report.findings, GF_FINDING(NOTHING_SAVED), NULL,
                        "There is no result to save, so %s was not written.",
                        session->options.save);
    gf_findings_reword(session->report.findings, gf_put_with_flags, &session->settings);

    session->analysed = finish_rows(session, error) && compare_with_baseline(session, error) &&
                        (!gf_report_failed(&session->report) || gf_fail_memory(error)) &&
                        (session->saved.count == 0 ||
                         gf_output_finish(session->saved.items[session->saved.count - 1], error));
    const bool ok = session->analysed &&
                    ((write_report(session, error) && gf_output_commit(session->output, error)) ||
                     gf_output_closed(session->output)) &&
                    commit_saved(session, error);
    if (ok)
        write_extras(session, &made);
    if (ok && made.failed)
        *error = made.failure;
    gf_buffer_free(&made.picture);
    gf_buffer_free(&made.svg);
    return ok && !made.failed;
}

void gf_session_free(gf_session *session)
{
    for (size_t i = 0; i < session->saved.count; i++)
        gf_output_free(session->saved.items[i]);
    free(session->saved.items);
    gf_output_free(session->output);
    gf_output_free(session->spool);
    gf_row_writer_free(&session->writer);
    gf_row_writer_free(&session->saver);
    gf_row_writer_free(&session->rows_to_compare);
    gf_excerpt_free(&session->excerpt);
    gf_excerpt_free(&session->page_excerpt);
    gf_baseline_free(&session->baseline);
    gf_rows_free(session->rows);
    gf_plot_free(session->plot);
    gf_checks_free(&session->checks);
    gf_report_free(&session->report);
    gf_inputs_close(&session->inputs);
    gf_options_free(&session->options);
    gf_settings_free(&session->settings);
}
