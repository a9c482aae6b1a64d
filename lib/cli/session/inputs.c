#include "cli/session/session.h"
#include "input/text/bytes.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>

static bool is_pipe(const char *path)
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

bool gf_inputs_open(gf_inputs *inputs, const gf_texts *paths, bool repeatable, gf_error *error)
{
    inputs->sources = calloc(paths->count + 1, sizeof *inputs->sources);
    if (!inputs->sources)
        return gf_fail_memory(error);
    for (size_t i = 0; i < paths->count; i++) {
        gf_source *source = &inputs->sources[inputs->count++];
        source->name = paths->items[i];
        if (is_pipe(source->name)) {
            if (repeatable && !copy_aside(source, error))
                return false;
            continue;
        }
        gf_bytes *probe = gf_bytes_open(source, error); /* fail before any output is written */
        if (!probe)
            return false;
        gf_bytes_close(probe);
    }
    return true;
}

void gf_inputs_close(gf_inputs *inputs)
{
    for (size_t i = 0; i < inputs->count; i++) {
        void *mapped;
        memcpy(&mapped, &inputs->sources[i].data, sizeof mapped);
        if (inputs->sources[i].size > 0)
            munmap(mapped, inputs->sources[i].size);
    }
    free(inputs->sources);
}
