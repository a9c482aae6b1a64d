#include "report/output.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct gf_output {
    FILE *stream;
    const char *name; /* for messages */
    char *destination, *temporary;
    bool closed;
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

static mode_t default_mode(void)
{
    const mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

static FILE *open_beside(gf_output *output, const char *path, const struct stat *existing)
{
    /* Through a symbolic link, it is the file behind it that is replaced. */
    output->destination = existing ? realpath(path, NULL) : strdup(path);
    if (!output->destination || (existing && access(path, W_OK) != 0))
        return NULL;
    const char *slash = strrchr(output->destination, '/');
    gf_buffer pattern = {0};
    gf_buffer_printf(&pattern, "%.*s.gamefeel-XXXXXX",
                     slash ? (int)(slash + 1 - output->destination) : 0, output->destination);
    const int file = pattern.failed ? -1 : mkostemp(pattern.data, O_CLOEXEC);
    if (file < 0) {
        gf_buffer_free(&pattern);
        return NULL;
    }
    output->temporary = pattern.data;
    output->next_unfinished = unfinished;
    unfinished = output;
    fchmod(file, existing ? existing->st_mode & 0777 : default_mode());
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
