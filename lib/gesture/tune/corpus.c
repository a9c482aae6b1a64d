#include "gesture/tune/corpus.h"
#include "core/findings.h"
#include "gesture/read/log.h"

#include <stdlib.h>
#include <unistd.h>

typedef GF_ARRAY(gf_gesture_label) label_list;

typedef struct {
    gf_gesture_corpus *corpus;
    GF_ARRAY(gf_gesture_label_file) label_files;
    GF_ARRAY(const gf_source *) logs;
    gf_findings *findings;
    gf_error *error;
} loader;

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
                                  &load->corpus->arena, load->findings, load->error);
}

static bool is_a_log(const loader *load, const char *name)
{
    for (size_t i = 0; i < load->logs.count; i++)
        if (strcmp(load->logs.items[i]->name, name) == 0)
            return true;
    return false;
}

static bool names_one_log(const gf_gesture_label_file *file)
{
    for (size_t i = 1; i < file->rows.count; i++)
        if (file->rows.items[i].file != file->rows.items[0].file)
            return false;
    return true;
}

/* Files get moved, so a row's path need only end in the log's name, unless it is another log's. */
static bool belongs(const loader *load, const gf_gesture_label_file *file, const char *named,
                    const char *log)
{
    if (named && is_a_log(load, named))
        return strcmp(named, log) == 0;
    if (named && strcmp(gf_base_name(named), gf_base_name(log)) == 0)
        return true;
    const gf_span ours = stem_of(log), theirs = stem_of(file->name);
    const bool paired = load->logs.count == 1 || (ours.size == theirs.size &&
                                                  memcmp(ours.data, theirs.data, ours.size) == 0);
    return paired && (!named || names_one_log(file));
}

static bool take_labels_for(const loader *load, const gf_gesture_label_file *file, const char *log,
                            label_list *labels)
{
    bool wanted = false;
    for (size_t i = 0; i < file->rows.count; i++) {
        const gf_gesture_label_row *row = &file->rows.items[i];
        if (i == 0 || row->file != row[-1].file)
            wanted = belongs(load, file, row->file, log);
        if (wanted && !GF_PUSH(labels, row->label))
            return gf_fail_memory(load->error);
    }
    return true;
}

static bool take_sidecar_labels(loader *load, const char *log, label_list *labels)
{
    static const char *const endings[] = {"csv", "jsonl", "json"};
    const gf_span stem = stem_of(log);
    for (size_t i = 0; i < GF_COUNT(endings); i++) {
        const char *path = gf_arena_printf(&load->corpus->arena, "%.*s.labels.%s",
                                           (int)(stem.data + stem.size - log), log, endings[i]);
        if (path && access(path, F_OK) == 0)
            return add_label_file(load, &(gf_source){.name = path}) &&
                   take_labels_for(load, &load->label_files.items[load->label_files.count - 1], log,
                                   labels);
    }
    return true;
}

/* Some logs repeat a label on every event of its touch. */
static bool continues_touch(const gf_gesture_event *previous, const gf_gesture_event *event)
{
    const bool was_down = previous->phase == GF_PHASE_DOWN || previous->phase == GF_PHASE_MOVE;
    return event->phase == GF_PHASE_DOWN ? was_down && previous->id != event->id
                                         : event->phase != GF_PHASE_WHEEL;
}

static bool take_inline_labels(const gf_gesture_recording *recording, label_list *labels,
                               gf_error *error)
{
    for (size_t i = 0; i < recording->event_count; i++) {
        const gf_gesture_event *event = &recording->events[i];
        const double t = gf_gesture_seconds(event->time_ns);
        const uint32_t repeated = i > 0 && continues_touch(event - 1, event) ? event[-1].labels : 0;
        const uint32_t kinds = event->labels & ~repeated;
        for (gf_gesture_kind kind = 0; kinds >> kind; kind++)
            if (kinds >> kind & 1 && !GF_PUSH(labels, (gf_gesture_label){t, t, kind}))
                return gf_fail_memory(error);
    }
    return true;
}

static int by_start(const void *a, const void *b)
{
    const gf_gesture_label *first = a, *second = b;
    if (first->start != second->start)
        return first->start < second->start ? -1 : 1;
    if (first->t != second->t)
        return first->t < second->t ? -1 : 1;
    return (int)first->kind - (int)second->kind;
}

static bool attach_labels(loader *load, gf_gesture_recording *recording, size_t given_files)
{
    label_list labels = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < given_files; i++)
        ok = take_labels_for(load, &load->label_files.items[i], recording->name, &labels);
    ok = ok && (labels.count > 0 || take_sidecar_labels(load, recording->name, &labels));
    ok = ok && (labels.count > 0 || take_inline_labels(recording, &labels, load->error));
    recording->labels = labels.items;
    if (!ok)
        return false;
    if (labels.count == 0)
        return gf_fail(load->error,
                       "%s: has no labels; give a table of t and gesture with --labels (with a "
                       "file column, if it is for several logs), or save one as %.*s.labels.csv. "
                       "The output of run, corrected, will do",
                       recording->name, GF_QUOTE(stem_of(recording->name)));

    for (size_t i = 0; i < labels.count; i++)
        if (labels.items[i].kind != GF_GESTURE_UNRECOGNIZED)
            labels.items[recording->label_count++] = labels.items[i];
    qsort(labels.items, recording->label_count, sizeof *labels.items, by_start);
    return true;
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

static bool add_log(loader *load, const gf_source *source, const gf_gesture_log_config *config,
                    size_t given_files)
{
    gf_findings *findings = gf_findings_new();
    if (!findings ||
        !GF_PUSH(&load->corpus->recordings, (gf_gesture_recording){.name = source->name})) {
        gf_findings_free(findings);
        return gf_fail_memory(load->error);
    }
    gf_gesture_recording *recording =
        &load->corpus->recordings.items[load->corpus->recordings.count - 1];
    gf_gesture_log *log = gf_gesture_log_open(source, config, findings, load->error);
    const bool ok =
        log && read_events(load, log, recording) && attach_labels(load, recording, given_files);
    gf_findings_merge(load->findings, findings, load->logs.count > 1 ? source->name : NULL);
    gf_gesture_log_close(log);
    gf_findings_free(findings);
    return ok;
}

static bool is_labels(const gf_source *file)
{
    return strcasestr(gf_base_name(file->name), "labels") || gf_gesture_holds_labels(file);
}

bool gf_gesture_corpus_load(gf_gesture_corpus *corpus, const gf_source *files, size_t count,
                            const char *labels_path, const gf_gesture_log_config *config,
                            gf_findings *findings, gf_error *error)
{
    loader load = {.corpus = corpus, .findings = findings, .error = error};
    bool ok = !labels_path || add_label_file(&load, &(gf_source){.name = labels_path});
    for (size_t i = 0; ok && i < count; i++) {
        if (count > 1 && is_labels(&files[i]))
            ok = (labels_path && strcmp(labels_path, files[i].name) == 0) ||
                 add_label_file(&load, &files[i]);
        else
            ok = GF_PUSH(&load.logs, &files[i]) || gf_fail_memory(error);
    }
    ok = ok && (load.logs.count > 0 ||
                gf_fail(error, "every file is a table of labels; give the logs too"));
    const size_t given_files = load.label_files.count;
    for (size_t i = 0; ok && i < load.logs.count; i++)
        ok = add_log(&load, load.logs.items[i], config, given_files);

    for (size_t i = 0; i < load.label_files.count; i++)
        free(load.label_files.items[i].rows.items);
    free(load.label_files.items);
    free(load.logs.items);
    return ok;
}

void gf_gesture_corpus_free(gf_gesture_corpus *corpus)
{
    for (size_t i = 0; i < corpus->recordings.count; i++) {
        free(corpus->recordings.items[i].events);
        free(corpus->recordings.items[i].labels);
    }
    free(corpus->recordings.items);
    gf_arena_free(&corpus->arena);
}
