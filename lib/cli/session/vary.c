/* Running a command over a --vary grid: combinations on every core, rows in order. */
#include "cli/session/vary_plot.h"
#include "core/common_findings.h"
#include "core/parallel.h"

#include <inttypes.h>
#include <stdalign.h>
#include <stdlib.h>

enum { BATCH_FROM = 257, CHUNK = 512, PER_THREAD = 16, MOST_OVERLAID = 12 };

typedef struct {
    int64_t combinations, invalid_combinations;
} totals;

static const gf_field totals_fields[] = {
    {GF_FIELD(totals, combinations), .flags = GF_QUIET},
    {GF_FIELD(totals, invalid_combinations), .flags = GF_QUIET},
    {0},
};

typedef struct {
    gf_session *session;
    gf_cursor *cursors; /* one for each worker, and then the collector's */
    gf_cursor *collector;
    gf_share share; /* of the combinations, for the file in hand */
    int inner_threads;
    bool overlaid;
    gf_vary_plot plot;
    totals totals;
    void *summary;
    gf_error first_invalid, *error;
    bool stopped;
} job;

/* One combination, run by the command's own function. */
typedef struct {
    bool valid;
    gf_report report;
    gf_error error;
} single;

/* Up to CHUNK combinations, run by its batch function. */
typedef struct {
    bool valid[CHUNK];
    alignas(max_align_t) char results[];
} chunk;

static bool uses_batch(const gf_session *session)
{
    return session->command->batch &&
           (session->command->default_grid || session->grid.count >= BATCH_FROM);
}

const gf_field *gf_vary_results(const gf_session *session)
{
    return uses_batch(session) && session->command->default_grid ? session->command->batch->summary
                                                                 : totals_fields;
}

static void run_single(job *work, const gf_cursor *cursor, single *outcome)
{
    gf_session *session = work->session;
    if (!gf_report_init(&outcome->report, session->command->results, &outcome->error) ||
        !gf_cursor_check(cursor, &outcome->error))
        return;
    if (work->overlaid) {
        outcome->report.plot = session->plot;
        gf_plot_overlay(session->plot, gf_cursor_label(cursor).text);
    }
    gf_call call = gf_session_call(session, cursor->settings, &outcome->report);
    call.run.threads = work->inner_threads;
    call.run.progress = NULL;
    outcome->valid = (call.files || gf_fail_memory(&outcome->error)) &&
                     session->command->run(&call, &outcome->error);
}

static void produce_single(void *context, int64_t index, int worker, void *outcome)
{
    job *work = context;
    gf_cursor_seek(&work->cursors[worker], work->share.first + index);
    run_single(work, &work->cursors[worker], outcome);
}

static gf_short_text label_of(const job *work)
{
    const gf_common *common = work->collector->settings;
    const gf_short_text values = gf_cursor_label(work->collector);
    return gf_session_splits_files(work->session)
               ? gf_format_short("%s, %s", common->file, values.text)
               : values;
}

static void note_invalid(job *work, const gf_error *why)
{
    if (why->fault == GF_ENVIRONMENT) {
        *work->error = *why;
        work->stopped = true;
    }
    if (work->totals.invalid_combinations++ == 0)
        work->first_invalid = *why;
    const bool kept = work->totals.invalid_combinations <= GF_EXAMPLES_PER_CODE;
    const gf_command *command = work->session->command;
    gf_report *report = &work->session->report;
    report->incomplete = command->verifies || command->judges_all;
    gf_findings_add(report->findings,
                    gf_with_severity(GF_FINDING(INVALID_COMBINATION),
                                     report->incomplete ? GF_ERROR : GF_WARNING),
                    NULL, "%s: %s.\nIts row is null. Narrow the grid to leave it out.",
                    kept ? label_of(work).text : "", why->message);
}

/* A log with a second run is no fault of the combination. */
static void note_failed_run(job *work, const single *done)
{
    gf_ledger_merge(&work->session->report.ledger, &done->report.ledger);
    note_invalid(work, &done->error);
    if (gf_ledger_needs_survey(&done->report.ledger)) {
        *work->error = done->error;
        work->stopped = true;
    }
}

/* Passes on the row at the collector, and moves the collector on. `run` is NULL in a batch. */
static void emit(job *work, const void *results, const gf_report *run)
{
    gf_rows *rows = work->session->rows;
    const void *settings = work->collector->settings;
    work->totals.combinations++;
    if (work->plot.count > 0)
        gf_vary_plot_add(&work->plot, work->collector,
                         gf_rows_match(rows, settings, results) ? results : NULL);
    if ((work->session->options.each_checks.count > 0 || (run && run->members.count > 0)) &&
        gf_rows_match(rows, settings, results))
        gf_session_check_members(work->session, results, results ? run : NULL, label_of(work).text);
    if (!gf_rows_push(rows, settings, results))
        work->stopped = !gf_rows_finish(rows, work->error);
    gf_cursor_next(work->collector);
}

static bool collect_single(void *context, int64_t index, void *outcome)
{
    (void)index;
    job *work = context;
    single *done = outcome;
    if (!work->stopped) {
        if (done->valid)
            gf_report_absorb(&work->session->report, &done->report, label_of(work).text);
        else
            note_failed_run(work, done);
        emit(work, done->valid ? done->report.results : NULL, &done->report);
    }
    gf_report_free(&done->report);
    return !work->stopped;
}

static size_t chunk_length(const job *work, int64_t index)
{
    return gf_min_size(CHUNK, (size_t)(work->share.end - work->share.first - index * CHUNK));
}

static void produce_chunk(void *context, int64_t index, int worker, void *outcome)
{
    job *work = context;
    chunk *done = outcome;
    gf_run run = {.threads = 1, .simd = work->session->run.simd};
    gf_cursor_seek(&work->cursors[worker], work->share.first + index * CHUNK);
    work->session->command->batch->run(&work->cursors[worker], chunk_length(work, index), &run,
                                       done->results, done->valid);
}

/* The batch function gives no reason, so the first few are run again to learn it. */
static void explain_invalid(job *work)
{
    single outcome = {.error = {GF_BAD_INPUT, "the settings do not fit together"}};
    if (work->totals.invalid_combinations < GF_EXAMPLES_PER_CODE)
        run_single(work, work->collector, &outcome);
    note_invalid(work, &outcome.error);
    gf_report_free(&outcome.report);
}

static bool collect_chunk(void *context, int64_t index, void *outcome)
{
    job *work = context;
    const gf_batch *batch = work->session->command->batch;
    const chunk *done = outcome;
    for (size_t i = 0, count = chunk_length(work, index); i < count && !work->stopped; i++) {
        const void *results = done->valid[i] ? done->results + i * batch->results_size : NULL;
        if (!results)
            explain_invalid(work);
        batch->tally(work->summary, results);
        emit(work, results, NULL);
    }
    return !work->stopped;
}

static bool run_grid(job *work, size_t file, gf_error *error)
{
    gf_session *session = work->session;
    work->share = gf_session_share_of(session, file);
    const int64_t count = work->share.end - work->share.first;
    if (count <= 0)
        return true;
    gf_session_select_file(session, file);
    for (gf_cursor *cursor = work->cursors; cursor <= work->collector; cursor++)
        memcpy(cursor->settings, session->settings.record, session->settings.tool->settings_size);
    gf_cursor_seek(work->collector, work->share.first);

    gf_trials trials = {count, sizeof(single), PER_THREAD, produce_single, collect_single, work};
    gf_run run = session->run;
    if (uses_batch(session)) {
        trials.count = (count + CHUNK - 1) / CHUNK;
        trials.outcome_size = sizeof(chunk) + CHUNK * session->command->batch->results_size;
        trials.produce = produce_chunk;
        trials.collect = collect_chunk;
    } else if (work->overlaid || count < run.threads) {
        /* One at a time, each with all the threads. */
        work->inner_threads = run.threads;
        run.threads = trials.per_thread = 1;
    }
    return gf_run_trials(&trials, &run, error);
}

static bool start(job *work, gf_error *error)
{
    gf_session *session = work->session;
    gf_arena *arena = &session->settings.arena;
    const size_t cursors = (size_t)session->run.threads + 1;
    work->cursors = gf_arena_alloc(arena, cursors * sizeof *work->cursors);
    for (size_t i = 0; work->cursors && i < cursors; i++) /* apart, to share no cache line */
        work->cursors[i] = (gf_cursor){
            .settings = gf_arena_alloc(arena, session->settings.tool->settings_size + 128),
            .grid = &session->grid};
    if (uses_batch(session))
        work->summary = gf_arena_alloc(arena, session->command->batch->summary_size);
    if (!work->cursors || arena->failed)
        return gf_fail_memory(error);
    work->collector = &work->cursors[cursors - 1];
    if (uses_batch(session) && session->command->batch->prepare) {
        gf_call call = gf_session_call(session, session->settings.record, &session->report);
        if (!(call.files || gf_fail_memory(error)) ||
            !session->command->batch->prepare(&call, session->settings.record, arena, error))
            return false;
    }

    work->overlaid = session->plot && session->command->overlays && !uses_batch(session) &&
                     !session->options.plot_result && !gf_session_splits_files(session) &&
                     session->grid.axis_count == 1 && session->grid.count <= MOST_OVERLAID;
    return work->overlaid || gf_vary_plot_start(&work->plot, session, error);
}

static void report_grid(job *work)
{
    gf_session *session = work->session;
    gf_report *report = &session->report;
    gf_buffer names = {0};
    for (int i = 0; i < session->grid.axis_count; i++)
        gf_buffer_printf(&names, "%s%s",
                         i == 0                             ? ""
                         : i + 1 < session->grid.axis_count ? ", "
                                                            : " and ",
                         session->grid.axes[i].field.name);
    const gf_short_text kept =
        gf_format_short(" --where keeps %" PRId64 ".", gf_rows_matched(session->rows));
    const gf_short_text invalid =
        gf_format_short(" %" PRId64 " could not be run.", work->totals.invalid_combinations);
    gf_report_verdict(report, "Made %" PRId64 " run%s, varying %s.%s%s", work->totals.combinations,
                      gf_plural(work->totals.combinations), gf_buffer_text(&names),
                      work->totals.invalid_combinations > 0 ? invalid.text : "",
                      session->settings.query.where.count > 0 ? kept.text : "");
    gf_buffer_free(&names);

    if (uses_batch(session)) {
        gf_call call = gf_session_call(session, session->settings.record, report);
        session->command->batch->report(&call, work->summary);
    }
    gf_report_results(report,
                      report->result_fields == totals_fields ? &work->totals : work->summary);
    gf_vary_plot_finish(&work->plot);
    gf_session_check_results(session, report->results, NULL);
}

bool gf_session_vary(gf_session *session, gf_error *error)
{
    job work = {.session = session, .inner_threads = 1, .error = error};
    if (!start(&work, error))
        return false;
    for (size_t file = 0; file < gf_session_part_count(session); file++)
        if (!run_grid(&work, file, error))
            return false;
    /* With no valid combination, the fault is not in the grid. A shard cannot tell. */
    if (work.totals.invalid_combinations == work.totals.combinations &&
        !session->settings.query.shard) {
        *error = work.first_invalid;
        return false;
    }
    report_grid(&work);
    return true;
}
