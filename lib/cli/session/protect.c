/* No output replaces a file that the run read, or another output. Files are compared, not their
 * spellings: once before the run, for those that are named, and again before anything is put in
 * place, for those that were reached on the way. */
#include "cli/session/session.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NAMED_OUTPUTS = 5 };

/* A file that is there, or a name in a folder that is. */
typedef struct {
    bool known;
    dev_t device;
    ino_t inode;
    const char *new_name;
} identity;

static identity identity_of(const char *path)
{
    struct stat status;
    const bool standard = strcmp(path, "-") == 0 || strcmp(path, "<stdin>") == 0;
    if ((standard ? fstat(STDIN_FILENO, &status) : stat(path, &status)) == 0)
        return (identity){S_ISREG(status.st_mode), status.st_dev, status.st_ino, ""};
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    gf_buffer folder = {0};
    gf_buffer_printf(&folder, "%.*s.", (int)(name - path), path);
    const bool known = stat(gf_buffer_text(&folder), &status) == 0;
    gf_buffer_free(&folder);
    return known ? (identity){true, status.st_dev, status.st_ino, name} : (identity){false};
}

/* Whether writing `output` would replace `other`. */
static bool replaces(const char *output, const char *other)
{
    if (!output || !other || gf_is_standard_output(output))
        return false;
    const identity first = identity_of(output), second = identity_of(other);
    return first.known && second.known && first.device == second.device &&
           first.inode == second.inode && strcmp(first.new_name, second.new_name) == 0;
}

static bool is_named(const char *name, const char *input)
{
    return input && strcmp(name, input) == 0;
}

typedef bool path_test(const char *subject, const char *input);

static int count_among(const gf_texts *paths, path_test *test, const char *subject)
{
    int count = 0;
    for (size_t i = 0; i < paths->count; i++)
        count += test(subject, paths->items[i]);
    return count;
}

static int count_in_parameters(const gf_session *session, path_test *test, const char *subject)
{
    int count = 0;
    for (const gf_field *field = session->settings.fields; field->name; field++) {
        const gf_value value = gf_field_get(field, session->settings.record);
        if ((field->flags & GF_PATH) && value.kind == GF_VALUE_TEXT &&
            gf_settings_used_by(&session->settings, field, session->command))
            count += test(subject, value.text);
    }
    for (const gf_grid_axis *axis = session->grid.axes;
         axis < session->grid.axes + session->grid.axis_count; axis++)
        for (int64_t i = 0; (axis->field.flags & GF_PATH) && axis->values && i < axis->count; i++)
            count += axis->values[i].kind == GF_VALUE_TEXT && test(subject, axis->values[i].text);
    return count;
}

/* All that the command line names but the configs. */
static int count_inputs(const gf_session *session, path_test *test, const char *subject)
{
    return test(subject, session->options.baseline) +
           count_among(&session->options.files, test, subject) +
           count_in_parameters(session, test, subject);
}

/* --save comes first. */
static const char *named_output(const gf_options *options, size_t index)
{
    const char *const outputs[NAMED_OUTPUTS] = {
        options->save, options->output, options->junit, options->page,
        is_named("term", options->plot) ? NULL : options->plot};
    return outputs[index];
}

static bool replaces_output(const char *output, const char *other)
{
    return other && !gf_is_standard_output(other) && replaces(output, other);
}

static bool refuse(const char *output, gf_error *error)
{
    return gf_fail(error, "%s: this run reads or writes it already; name another file", output);
}

bool gf_session_protect_files(const gf_session *session, gf_error *error)
{
    const gf_options *options = &session->options;
    for (size_t i = 0; i < NAMED_OUTPUTS; i++) {
        const char *output = named_output(options, i);
        bool clash = count_inputs(session, replaces, output) > 0 ||
                     (i > 0 && count_among(&options->configs, replaces, output) > 0);
        for (size_t j = 0; j < i; j++)
            clash |= replaces_output(output, named_output(options, j));
        if (clash)
            return refuse(output, error);
    }
    return count_inputs(session, is_named, "-") + count_among(&options->configs, is_named, "-") <=
               1 ||
           gf_fail(error, "standard input (-) is named twice, but can be read only once");
}

static bool was_read(const gf_session *session, const char *output)
{
    for (const gf_ledger_entry *entry = session->report.ledger.first; entry; entry = entry->next)
        if (!entry->is_setting && replaces(output, entry->file))
            return true;
    return false;
}

/* Only a config may replace a config, which is how one is updated. */
static bool saved_file_clashes(const gf_session *session, const char *path)
{
    const gf_options *options = &session->options;
    bool clash = was_read(session, path) || replaces(path, options->baseline) ||
                 (!session->saves_config && count_among(&options->configs, replaces, path) > 0);
    for (size_t i = 1; i < NAMED_OUTPUTS; i++)
        clash |= replaces_output(path, named_output(options, i));
    return clash;
}

bool gf_session_protect_what_was_read(const gf_session *session, gf_error *error)
{
    for (size_t i = 0; i < NAMED_OUTPUTS; i++)
        if (was_read(session, named_output(&session->options, i)))
            return refuse(named_output(&session->options, i), error);
    for (size_t i = 0; i < session->saved.count; i++) {
        const char *path = gf_output_path(session->saved.items[i]);
        if (saved_file_clashes(session, path) ||
            (i > 0 && replaces_output(path, gf_output_path(session->saved.items[0]))))
            return refuse(path, error);
    }
    return true;
}
