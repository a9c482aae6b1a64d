/* The FILE arguments, and the runs and groups in them. */
#include "cli/session/session.h"
#include "core/common_findings.h"
#include "input/text/bytes.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>

bool gf_is_pipe(const char *path)
{
    struct stat status;
    return strcmp(path, "-") == 0 || (stat(path, &status) == 0 && S_ISFIFO(status.st_mode));
}

static bool copy_all(const gf_source *source, gf_output *spool, size_t *total, gf_error *error)
{
    gf_bytes *bytes = gf_bytes_open(source, error);
    char block[1 << 16];
    size_t size = 1;
    bool ok = bytes != NULL;
    for (*total = 0; ok && size > 0; *total += size)
        ok = gf_bytes_read(bytes, block, sizeof block, &size, error) &&
             gf_output_write(spool, block, size, error);
    gf_bytes_close(bytes);
    return ok;
}

/* The copy is a nameless file mapped into memory, so that its size is no burden. */
static bool copy_aside(gf_source *source, gf_error *error)
{
    gf_output *spool = gf_output_spool(error);
    size_t size = 0;
    bool ok = spool && copy_all(source, spool, &size, error);
    if (ok && size == 0) {
        source->data = "";
    } else if (ok) {
        FILE *stream = gf_output_stream(spool);
        const void *mapped = fflush(stream) == 0
                                 ? mmap(NULL, size, PROT_READ, MAP_PRIVATE, fileno(stream), 0)
                                 : MAP_FAILED;
        ok = mapped != MAP_FAILED || gf_fail_environment(error, "%s: cannot be held: %s",
                                                         gf_source_name(source), strerror(errno));
        *source = (gf_source){source->name, ok ? mapped : NULL, ok ? size : 0};
    }
    gf_output_free(spool);
    return ok;
}

static bool open_file(gf_source *source, bool repeatable, gf_error *error)
{
    if (gf_is_pipe(source->name))
        return !repeatable || copy_aside(source, error);
    gf_bytes *probe = gf_bytes_open(source, error); /* fail before any output is written */
    gf_bytes_close(probe);
    return probe != NULL;
}

static bool add_part(gf_session *session, const gf_source *file, gf_log_part part, gf_error *error)
{
    gf_arena *arena = &session->settings.arena;
    const char *column = ((const gf_common *)session->settings.record)->read.group_by;
    const char *label = gf_source_name(file);
    if (part.group && column)
        label = gf_arena_printf(arena, "%s, %.*s=%s", label, (int)strcspn(column, "="), column,
                                part.group);
    if (label && part.run > 0)
        label = gf_arena_printf(arena, "%s, run %d", label, part.run);
    part.group = gf_arena_text(arena, part.group);
    return (!arena->failed && GF_PUSH(&session->inputs.parts, (gf_input){*file, part, label})) ||
           gf_fail_memory(error);
}

/* Only the command knows how to read its log, so it is run with a reader that lists the parts and
 * then fails. Any other failure will be met again in the real run. */
static bool add_surveyed_parts(gf_session *session, const gf_source *file, gf_error *error)
{
    gf_report scratch;
    if (!gf_report_init(&scratch, session->command->results, error))
        return false;
    gf_error ignored;
    gf_call call = gf_session_call_on(session, session->settings.record, &scratch,
                                      &(gf_input){*file}, 1, GF_SURVEY);
    if (call.files)
        session->command->run(&call, &ignored);

    const gf_ledger_entry *entry = call.files ? gf_source_entry(call.files) : NULL;
    const size_t count = entry ? entry->part_count : 0;
    bool ok = count > 0 || add_part(session, file, (gf_log_part){0}, error);
    int runs = 0;
    for (size_t i = 0; ok && i < count; i++) {
        ok = add_part(session, file, entry->parts[i], error);
        runs = entry->parts[i].run > runs ? entry->parts[i].run : runs;
    }
    if (runs > 1)
        gf_findings_add(session->report.findings, GF_FINDING(SEVERAL_RUNS),
                        GF_EVIDENCE(GF_FIGURE("runs", runs)),
                        "%s holds %d runs, and each was taken as a file of its own.\nTo read only "
                        "the last, give `run=%d`.",
                        gf_source_name(file), runs, runs);
    gf_report_free(&scratch);
    return ok;
}

/* Shards must agree on the parts, so none of them may wait to meet a second run. */
static bool surveys(const gf_session *session)
{
    const gf_common *common = session->settings.record;
    return session->command->log &&
           (session->survey || common->read.group_by ||
            (session->settings.query.shard && session->command->files == GF_EACH_FILE));
}

bool gf_session_open_inputs(gf_session *session, gf_error *error)
{
    gf_inputs *inputs = &session->inputs;
    const gf_texts *paths = &session->options.files;
    const bool surveying = surveys(session);
    for (size_t i = 0; i < paths->count; i++) {
        if (!GF_PUSH(&inputs->files, (gf_source){paths->items[i]}))
            return gf_fail_memory(error);
        gf_source *file = &inputs->files.items[i];
        if (!open_file(file, surveying || session->grid.axis_count > 0, error) ||
            !(surveying ? add_surveyed_parts(session, file, error)
                        : add_part(session, file, (gf_log_part){0}, error)))
            return false;
    }
    /* So that the report lists them first. */
    for (size_t i = 0; i < inputs->parts.count && !gf_session_splits_files(session); i++)
        gf_ledger_enter(&session->report.ledger, gf_source_name(&inputs->parts.items[i].file),
                        inputs->parts.items[i].label);
    return true;
}

void gf_inputs_close(gf_inputs *inputs)
{
    for (size_t i = 0; i < inputs->files.count; i++) {
        void *mapped;
        memcpy(&mapped, &inputs->files.items[i].data, sizeof mapped);
        if (inputs->files.items[i].size > 0)
            munmap(mapped, inputs->files.items[i].size);
    }
    free(inputs->files.items);
    free(inputs->parts.items);
}

static bool names_a_pipe(const gf_texts *paths)
{
    for (size_t i = 0; i < paths->count; i++)
        if (gf_is_pipe(paths->items[i]))
            return true;
    return false;
}

static bool has_sent(const gf_session *session)
{
    return gf_output_has_sent(session->output) ||
           (session->saved.count > 0 && gf_output_has_sent(session->saved.items[0]));
}

bool gf_session_can_start_over(const void *context)
{
    const gf_session *session = context;
    const gf_options *options = &session->options;
    for (const gf_field *field = session->settings.fields; field->name; field++) {
        const gf_value value = gf_field_get(field, session->settings.record);
        if ((field->flags & GF_PATH) && value.kind == GF_VALUE_TEXT && gf_is_pipe(value.text))
            return false;
    }
    return session->command->log && !surveys(session) && !names_a_pipe(&options->files) &&
           !names_a_pipe(&options->configs) &&
           !(options->baseline && gf_is_pipe(options->baseline)) && !has_sent(session);
}
