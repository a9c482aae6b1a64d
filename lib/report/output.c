#include "report/output.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define DESCRIPTORS "/proc/self/fd"

struct gf_output {
    FILE *stream;
    const char *name;              /* for messages */
    char *destination, *temporary; /* the latter is NULL while the file has no name */
    bool closed, written;
    gf_output *volatile next_unfinished;
};

static gf_output *volatile unfinished;

static void remove_unfinished(int signal_number)
{
    for (const gf_output *output = unfinished; output; output = output->next_unfinished)
        unlink(output->temporary);
    raise(signal_number);
}

void gf_output_handle_signals(void)
{
    static const int fatal[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXCPU};
    const struct sigaction clean_up = {.sa_handler = remove_unfinished,
                                       .sa_flags = (int)SA_RESETHAND};
    for (size_t i = 0; i < GF_COUNT(fatal); i++) {
        struct sigaction before;
        if (sigaction(fatal[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(fatal[i], &clean_up, NULL);
    }
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

static void forget_temporary(gf_output *output)
{
    for (gf_output *volatile *link = &unfinished; *link; link = &(*link)->next_unfinished) {
        if (*link == output) {
            *link = output->next_unfinished;
            break;
        }
    }
    free(output->temporary);
    output->temporary = NULL;
}

static bool fail_writing(gf_output *output, gf_error *error)
{
    output->closed |= errno == EPIPE;
    return gf_fail_environment(error, "%s: cannot be written: %s", output->name,
                               strerror(errno ? errno : EIO));
}

static int folder_size(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

/* Makes a hidden file beside the destination: a new one if `nameless` is -1, else a link to that.
 * Returns its descriptor, or -1. */
static int name_temporary(gf_output *output, int nameless)
{
    static unsigned serial;
    char source[32];
    snprintf(source, sizeof source, DESCRIPTORS "/%d", nameless);
    gf_buffer name = {0};
    int file;
    do {
        gf_buffer_clear(&name);
        gf_buffer_printf(&name, "%.*s.gamefeel-%d-%u", folder_size(output->destination),
                         output->destination, (int)getpid(), serial++);
        if (name.failed)
            file = -1;
        else if (nameless < 0)
            file = open(name.data, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        else
            file = linkat(AT_FDCWD, source, AT_FDCWD, name.data, AT_SYMLINK_FOLLOW) ? -1 : nameless;
    } while (file < 0 && errno == EEXIST && !name.failed);
    if (file < 0) {
        gf_buffer_free(&name);
        return -1;
    }
    output->temporary = name.data;
    output->next_unfinished = unfinished;
    unfinished = output;
    return file;
}

/* A file with no name cannot be left behind, even by kill -9. Not every file system has them. */
static int open_nameless(const char *destination)
{
    gf_buffer folder = {0};
    gf_buffer_printf(&folder, "%.*s.", folder_size(destination), destination);
    const int file = !folder.failed && access(DESCRIPTORS, X_OK) == 0
                         ? open(folder.data, O_WRONLY | O_TMPFILE | O_CLOEXEC, 0666)
                         : -1;
    gf_buffer_free(&folder);
    return file;
}

static FILE *open_beside(gf_output *output, const char *path, const struct stat *existing)
{
    /* Through a symbolic link, it is the file behind it that is replaced. */
    output->destination = existing ? realpath(path, NULL) : strdup(path);
    if (!output->destination || (existing && access(path, W_OK) != 0))
        return NULL;
    int file = open_nameless(output->destination);
    if (file < 0 && (file = name_temporary(output, -1)) < 0)
        return NULL;
    if (existing)
        fchmod(file, existing->st_mode & 0777);
    FILE *stream = fdopen(file, "w");
    if (!stream)
        close(file);
    return stream;
}

static gf_output *new_output(const char *name, gf_error *error)
{
    gf_output *output = calloc(1, sizeof *output + strlen(name) + 1);
    if (output)
        output->name = memcpy(output + 1, name, strlen(name) + 1);
    else
        (void)gf_fail_memory(error);
    return output;
}

static gf_output *if_open(gf_output *output, gf_error *error)
{
    if (output->stream)
        return output;
    fail_writing(output, error);
    gf_output_free(output);
    return NULL;
}

bool gf_is_standard_output(const char *path)
{
    return strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0;
}

gf_output *gf_output_open(const char *path, gf_error *error)
{
    const bool standard = !path || gf_is_standard_output(path);
    gf_output *output = new_output(standard ? "standard output" : path, error);
    if (!output)
        return NULL;
    struct stat existing;
    if (standard)
        output->stream = stdout;
    else if (strcmp(path, "/dev/stderr") == 0)
        output->stream = stderr;
    else if (strncmp(path, "/dev/fd/", strlen("/dev/fd/")) == 0) /* the shell has opened it */
        output->stream = fopen(path, "ae");
    else if (stat(path, &existing) != 0)
        output->stream = open_beside(output, path, NULL);
    else if (S_ISREG(existing.st_mode))
        output->stream = open_beside(output, path, &existing);
    else
        output->stream = fopen(path, "we");
    return if_open(output, error);
}

gf_output *gf_output_spool(gf_error *error)
{
    const char *folder = getenv("TMPDIR");
    gf_buffer pattern = {0};
    gf_buffer_printf(&pattern, "%s/gamefeel-XXXXXX", folder && *folder ? folder : "/tmp");
    gf_output *output = new_output(gf_buffer_text(&pattern), error);
    const int file = output && !pattern.failed ? mkostemp(pattern.data, O_CLOEXEC) : -1;
    if (file >= 0) {
        unlink(pattern.data);
        output->stream = fdopen(file, "w+");
    }
    gf_buffer_free(&pattern);
    return output ? if_open(output, error) : NULL;
}

const char *gf_output_path(const gf_output *output)
{
    return output->destination ? output->name : NULL;
}

bool gf_output_has_sent(const gf_output *output)
{
    return output && output->written && !output->destination;
}

FILE *gf_output_stream(const gf_output *output)
{
    return output->stream;
}

bool gf_output_is_terminal(const gf_output *output)
{
    return output->stream && isatty(fileno(output->stream));
}

bool gf_output_write(gf_output *output, const void *bytes, size_t size, gf_error *error)
{
    output->written |= size > 0;
    return size == 0 || fwrite(bytes, 1, size, output->stream) == size ||
           fail_writing(output, error);
}

bool gf_output_drain(gf_output *output, gf_buffer *buffer, gf_error *error)
{
    const bool ok = (!buffer->failed || gf_fail_memory(error)) &&
                    gf_output_write(output, buffer->data, buffer->size, error);
    gf_buffer_clear(buffer);
    return ok;
}

bool gf_output_copy(gf_output *output, gf_output *spool, gf_error *error)
{
    if (fflush(spool->stream) != 0 || fseek(spool->stream, 0, SEEK_SET) != 0)
        return fail_writing(spool, error);
    char block[1 << 16];
    for (size_t size; (size = fread(block, 1, sizeof block, spool->stream)) > 0;)
        if (!gf_output_write(output, block, size, error))
            return false;
    return !ferror(spool->stream) || fail_writing(spool, error);
}

static bool is_standard(const FILE *stream)
{
    return stream == stdout || stream == stderr;
}

bool gf_output_finish(gf_output *output, gf_error *error)
{
    FILE *stream = output->stream;
    if (!stream)
        return true;
    if (fflush(stream) != 0 || ferror(stream))
        return fail_writing(output, error);
    if (is_standard(stream))
        return true;
    if (output->destination && !output->temporary && name_temporary(output, fileno(stream)) < 0)
        return fail_writing(output, error);
    output->stream = NULL;
    return fclose(stream) == 0 || fail_writing(output, error);
}

bool gf_output_commit(gf_output *output, gf_error *error)
{
    if (!gf_output_finish(output, error))
        return false;
    if (output->temporary && rename(output->temporary, output->destination) != 0)
        return fail_writing(output, error);
    forget_temporary(output);
    return true;
}

void gf_output_free(gf_output *output)
{
    if (!output)
        return;
    if (output->stream && !is_standard(output->stream))
        fclose(output->stream);
    if (output->temporary)
        unlink(output->temporary);
    forget_temporary(output);
    free(output->destination);
    free(output);
}

bool gf_output_closed(const gf_output *output)
{
    return output && output->closed;
}
