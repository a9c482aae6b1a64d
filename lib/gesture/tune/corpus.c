#include "gesture/tune/corpus.h"
#include "core/findings.h"
#include "gesture/log/log.h"

#include <stdlib.h>
#include <unistd.h>

const gf_field gf_gesture_score_fields[] = {
    {GF_FIELD(gf_gesture_score_config, labels), .initial = "auto", .flags = GF_PATH,
     .help = "A table of t and gesture, and of file if it serves several logs. By default "
             "NAME.labels.csv beside each log, or the labels in the log."},
    {GF_FIELD(gf_gesture_score_config, label_all), .initial = "auto", .replaces = "labels",
     .help = "The one gesture that every touch was meant to be, as in tap or swipe:left."},
    {GF_FIELD(gf_gesture_score_config, tolerance), .unit = "s", .initial = "0.1", GF_RANGE(0, 60),
     .help = "How far before or after its gesture a label may be."},
    {0},
};

typedef struct {
    gf_gesture_corpus *corpus;
    const gf_gesture_corpus_request *request;
    GF_ARRAY(gf_gesture_label_file) label_files;
    size_t given_files; /* the first of those; the rest were found beside a log */
    GF_ARRAY(const gf_source *) logs;
    gf_arena arena;
    gf_findings *findings;
    gf_error *error;
} loader;

/* ---- Which labels are a log's */

/* "play" for both logs/play.jsonl.gz and play.labels.csv. */
static gf_span stem_of(const char *path)
{
    gf_span stem = gf_span_of(gf_base_name(path));
    const char *labels = strcasestr(stem.data, "labels");
    if (labels)
        return (gf_span){stem.data, labels > stem.data ? (size_t)(labels - stem.data) - 1 : 0};
    if (gf_span_ends_nocase(stem, ".gz"))
        stem.size -= 3;
    const char *dot = memrchr(stem.data, '.', stem.size);
    return dot ? (gf_span){stem.data, (size_t)(dot - stem.data)} : stem;
}

static bool add_label_file(loader *load, const gf_source *source)
{
    if (!GF_PUSH(&load->label_files, (gf_gesture_label_file){0}))
        return gf_fail_memory(load->error);
    return gf_gesture_read_labels(source, &load->label_files.items[load->label_files.count - 1],
                                  &load->arena, load->findings, load->error);
}

static bool same_stem(const char *a, const char *b)
{
    const gf_span ours = stem_of(a), theirs = stem_of(b);
    return ours.size == theirs.size && memcmp(ours.data, theirs.data, ours.size) == 0;
}

/* How many of the logs are that file, or runs or groups of it. */
static size_t parts_of(const loader *load, const char *name)
{
    size_t count = 0;
    for (size_t i = 0; i < load->logs.count; i++)
        count += strcmp(gf_source_name(load->logs.items[i]), name) == 0;
    return count;
}

static bool names_one_log(const gf_gesture_label_file *file)
{
    for (size_t i = 1; i < file->rows.count; i++)
        if (file->rows.items[i].file != file->rows.items[0].file)
            return false;
    return true;
}

/* What follows the log's name in "play.csv, run 2"; NULL if `named` is no part of that log. */
static const char *part_in(const char *named, const gf_source *log)
{
    const char *base = gf_base_name(gf_source_name(log));
    named = gf_base_name(named);
    return gf_span_starts(gf_span_of(named), base) &&
                   gf_span_starts(gf_span_of(named + strlen(base)), ", ")
               ? named + strlen(base) + strlen(", ")
               : NULL;
}

static bool is_chosen_part(const char *part, const gf_source *log)
{
    const gf_read_options *options = gf_source_options(log);
    const char *own = part_in(gf_source_label(log), log);
    return own ? strcmp(part, own) == 0
               : strcmp(part, gf_format_short("run %d", options->run).text) == 0 ||
                     (options->group_by && strcmp(part, options->group_by) == 0);
}

/* Files get moved and converted, so a row's path need only end in the log's name, unless it is
 * another log's; and a file for one log goes by its own name too. */
static bool belongs(const loader *load, const gf_gesture_label_file *file, const char *named,
                    const gf_source *source)
{
    const char *log = gf_source_name(source);
    if (named && part_in(named, source))
        return is_chosen_part(part_in(named, source), source);
    if (parts_of(load, log) > 1)
        return false;
    if (!named)
        return load->logs.count == 1 || same_stem(log, file->name);
    if (parts_of(load, named) > 0)
        return strcmp(named, log) == 0;
    const bool piped = load->logs.count == 1 && (*log == '<' || *named == '<');
    return strcmp(gf_base_name(named), gf_base_name(log)) == 0 ||
           (names_one_log(file) && (piped || same_stem(log, named) || same_stem(log, file->name)));
}

static bool take_labels_for(const loader *load, gf_gesture_label_file *file, const gf_source *log,
                            gf_gesture_labels *labels)
{
    bool wanted = false, other_part = false;
    for (size_t i = 0; i < file->rows.count; i++) {
        gf_gesture_label_row *row = &file->rows.items[i];
        if (i == 0 || row->file != row[-1].file) {
            wanted = belongs(load, file, row->file, log);
            other_part = row->file && part_in(row->file, log);
        }
        row->placed |= wanted || other_part;
        if (wanted && !GF_PUSH(labels, row->label))
            return gf_fail_memory(load->error);
    }
    return true;
}

static bool take_sidecar_labels(loader *load, const gf_source *source, gf_gesture_labels *labels)
{
    static const char *const endings[] = {"csv", "jsonl", "json"};
    const char *log = gf_source_name(source);
    const gf_span stem = stem_of(log);
    for (size_t i = 0; i < GF_COUNT(endings) && !gf_source_plain(source).data; i++) {
        const char *path = gf_arena_printf(&load->arena, "%.*s.labels.%s",
                                           (int)(stem.data + stem.size - log), log, endings[i]);
        const gf_source sidecar = gf_source_beside(source, path);
        if (path && access(path, F_OK) == 0)
            return add_label_file(load, &sidecar) &&
                   take_labels_for(load, &load->label_files.items[load->label_files.count - 1],
                                   source, labels);
    }
    return true;
}

static bool check_all_placed(const loader *load)
{
    for (size_t f = 0; f < load->label_files.count; f++) {
        const gf_gesture_label_file *file = &load->label_files.items[f];
        for (size_t i = 0; i < file->rows.count; i++) {
            const gf_gesture_label_row *row = &file->rows.items[i];
            if (!row->placed && row->file)
                return gf_fail(
                    load->error,
                    "%s: the label at %g s is for %.200s, which is not among the logs; correct its "
                    "name, give that log too, or take its rows out",
                    file->name, row->label.t, row->file);
            if (!row->placed)
                return gf_fail(
                    load->error,
                    "%s: does not say which log it is for; give it a file column, as run writes",
                    file->name);
        }
    }
    return true;
}

/* ---- One log */

static int by_start(const void *a, const void *b)
{
    const gf_gesture_label *first = a, *second = b;
    if (first->start != second->start)
        return first->start < second->start ? -1 : 1;
    if (first->t != second->t)
        return first->t < second->t ? -1 : 1;
    return (int)first->kind - (int)second->kind;
}

static bool find_labels(loader *load, const gf_gesture_log *log,
                        const gf_gesture_recording *recording, gf_gesture_labels *labels)
{
    const gf_gesture_corpus_request *request = load->request;
    if (request->label_all)
        return gf_gesture_label_every_touch(recording, request->label_all, request->rules, labels,
                                            load->error);
    for (size_t i = 0; i < load->given_files; i++)
        if (!take_labels_for(load, &load->label_files.items[i], &log->source, labels))
            return false;
    if (labels->count == 0 && !take_sidecar_labels(load, &log->source, labels))
        return false;
    if (labels->count == 0 && log->unknown_labels > 0) {
        *load->error = log->label_error;
        return false;
    }
    if (labels->count == 0 && !gf_gesture_inline_labels(recording, labels, load->error))
        return false;
    if (labels->count == 0 && parts_of(load, log->name) > 1)
        return gf_fail(
            load->error,
            "%s: has no labels; name it so in their file column, as run does, or read one "
            "part alone, as with `run=1`",
            recording->name);
    return labels->count > 0 || ((load->logs.count > 1 || check_all_placed(load)) &&
                                 gf_fail(load->error,
                                         "%s: has no labels; give a table of t and gesture with "
                                         "`labels` (with a file column, if it is for "
                                         "several logs), or save one as %.*s.labels.csv. The "
                                         "output of run, corrected, will do. If "
                                         "every touch is a tap, give `label_all=tap`",
                                         recording->name, GF_QUOTE(stem_of(log->name))));
}

/* Labels outside the stretch that was read are left out with their touches. */
static bool attach_labels(loader *load, const gf_gesture_log *log, gf_gesture_recording *recording)
{
    const gf_read_options *options = gf_source_options(&log->source);
    const double slack = load->request->tolerance;
    const double first =
        isnan(options->from) ? -INFINITY : gf_gesture_seconds(log->stretch.first_ns) - slack;
    const double last =
        isnan(options->until) ? INFINITY : gf_gesture_seconds(log->stretch.latest_ns) + slack;
    gf_gesture_labels labels = {0};
    const bool ok = find_labels(load, log, recording, &labels);
    recording->labels = labels.items;
    for (size_t i = 0; i < labels.count; i++)
        if (labels.items[i].kind != GF_GESTURE_UNRECOGNIZED && labels.items[i].t >= first &&
            labels.items[i].start <= last)
            labels.items[recording->label_count++] = labels.items[i];
    if (labels.count > 0)
        qsort(labels.items, recording->label_count, sizeof *labels.items, by_start);
    return ok;
}

static bool read_events(loader *load, gf_gesture_log *log, gf_gesture_recording *recording)
{
    GF_ARRAY(gf_gesture_event) events = {0};
    gf_gesture_event event;
    gf_read read;
    bool ok = true;
    while (ok && (read = gf_gesture_log_next(log, &event, load->error)) == GF_READ_OK) {
        event.at = gf_gesture_log_to_dp(log, event.at);
        ok = GF_PUSH(&events, event) || gf_fail_memory(load->error);
    }
    recording->events = events.items;
    recording->event_count = events.count;
    gf_gesture_corpus *corpus = load->corpus;
    const double scale = log->scale.units_per_dp.x;
    corpus->units_per_dp =
        corpus->recordings.count == 1 || corpus->units_per_dp == scale ? scale : GF_NULL;
    return ok && read == GF_READ_END;
}

static bool add_log(loader *load, const gf_source *source)
{
    gf_findings *findings = gf_findings_new();
    if (!findings || !GF_PUSH(&load->corpus->recordings,
                              (gf_gesture_recording){.name = gf_source_label(source)})) {
        gf_findings_free(findings);
        return gf_fail_memory(load->error);
    }
    gf_gesture_recording *recording =
        &load->corpus->recordings.items[load->corpus->recordings.count - 1];
    gf_gesture_log *log = gf_gesture_log_open(source, load->request->log, findings, load->error);
    const bool ok = log && read_events(load, log, recording) && attach_labels(load, log, recording);
    gf_findings_merge(load->findings, findings, load->logs.count > 1 ? recording->name : NULL);
    gf_gesture_log_close(log);
    gf_findings_free(findings);
    return ok;
}

/* ---- All of them */

static bool is_labels(const gf_source *file)
{
    return strcasestr(gf_base_name(file->name), "labels") || gf_gesture_holds_labels(file);
}

static bool sort_files(loader *load)
{
    const gf_gesture_corpus_request *request = load->request;
    bool ok = !request->labels || add_label_file(load, request->labels);
    for (const gf_source *file = request->files; ok && file < request->files + request->count;
         file++) {
        if (request->count > 1 && is_labels(file))
            ok = (request->labels && strcmp(request->labels->name, file->name) == 0) ||
                 add_label_file(load, file);
        else
            ok = GF_PUSH(&load->logs, file) || gf_fail_memory(load->error);
    }
    load->given_files = load->label_files.count;
    if (ok && request->label_all && load->given_files > 0)
        return gf_fail(load->error,
                       "`label_all` takes the place of files of labels; give one or the other");
    return ok && (load->logs.count > 0 ||
                  gf_fail(load->error, "every file is a table of labels; give the logs too"));
}

bool gf_gesture_corpus_load(gf_gesture_corpus *corpus, const gf_gesture_corpus_request *request,
                            gf_findings *findings, gf_error *error)
{
    loader load = {corpus, request, .findings = findings, .error = error};
    bool ok = sort_files(&load);
    for (size_t i = 0; ok && i < load.logs.count; i++)
        ok = add_log(&load, load.logs.items[i]);
    ok = ok && check_all_placed(&load);

    for (size_t i = 0; i < load.label_files.count; i++)
        free(load.label_files.items[i].rows.items);
    free(load.label_files.items);
    free(load.logs.items);
    gf_arena_free(&load.arena);
    return ok;
}

void gf_gesture_corpus_free(gf_gesture_corpus *corpus)
{
    for (size_t i = 0; i < corpus->recordings.count; i++)
        gf_gesture_recording_free(&corpus->recordings.items[i]);
    free(corpus->recordings.items);
}

bool gf_gesture_recording_load(const gf_source *log, const gf_source *labels,
                               const gf_gesture_log_config *config, gf_findings *findings,
                               gf_gesture_recording *recording, gf_error *error)
{
    gf_gesture_corpus corpus = {0};
    const bool ok = gf_gesture_corpus_load(
        &corpus, &(gf_gesture_corpus_request){log, 1, labels, config}, findings, error);
    *recording =
        corpus.recordings.count > 0 ? corpus.recordings.items[0] : (gf_gesture_recording){0};
    free(corpus.recordings.items);
    return ok;
}

void gf_gesture_recording_free(gf_gesture_recording *recording)
{
    free(recording->events);
    free(recording->labels);
    *recording = (gf_gesture_recording){0};
}
