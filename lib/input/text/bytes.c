#include "input/text/bytes.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <zlib.h>

struct gf_bytes {
    gf_source source; /* of plain bytes in memory, what is left */
    gzFile file;      /* NULL for those; zlib passes a plain file through as it is */
};

static bool fail_system(const gf_bytes *bytes, gf_error *error)
{
    const int cause = errno;
    const bool ours = cause == EIO || cause == ENOMEM || cause == EMFILE || cause == ENFILE;
    gf_error_set(error, ours ? GF_ENVIRONMENT : GF_BAD_INPUT, "%s: cannot be read: %s",
                 gf_source_name(&bytes->source), strerror(cause));
    return false;
}

static bool check_zlib(const gf_bytes *bytes, gf_error *error)
{
    int status;
    gzerror(bytes->file, &status);
    if (status == Z_ERRNO)
        return fail_system(bytes, error);
    if (status == Z_MEM_ERROR)
        return gf_fail_memory(error);
    return status == Z_OK ||
           gf_fail(error, "%s: the gzip data is %s", gf_source_name(&bytes->source),
                   status == Z_BUF_ERROR ? "cut short" : "damaged");
}

/* zlib reads only descriptors, so bytes in memory become a file in memory. */
static int descriptor_for(const gf_source *source)
{
    const char *name = source->name ? source->name : "";
    if (!source->data)
        return strcmp(name, "-") == 0 ? dup(STDIN_FILENO) : open(name, O_RDONLY | O_CLOEXEC);
    const int file = memfd_create("gamefeel", MFD_CLOEXEC);
    if (file < 0 || pwrite(file, source->data, source->size, 0) == (ssize_t)source->size)
        return file;
    close(file);
    return -1;
}

static bool start(gf_bytes *bytes, gf_error *error)
{
    const gf_source *source = &bytes->source;
    if (source->data && (source->size < 2 || memcmp(source->data, "\x1F\x8B", 2) != 0))
        return true;
    const int descriptor = descriptor_for(source);
    if (descriptor < 0)
        return fail_system(bytes, error);
    bytes->file = gzdopen(descriptor, "rb");
    if (!bytes->file) {
        close(descriptor);
        return gf_fail_memory(error);
    }
    gzdirect(bytes->file); /* makes the first read, so that a folder is refused here */
    return check_zlib(bytes, error);
}

gf_bytes *gf_bytes_open(const gf_source *source, gf_error *error)
{
    gf_bytes *bytes = calloc(1, sizeof *bytes);
    if (!bytes) {
        (void)gf_fail_memory(error);
        return NULL;
    }
    bytes->source = gf_source_plain(source);
    gf_source_entry(source);
    if (start(bytes, error))
        return bytes;
    gf_bytes_close(bytes);
    return NULL;
}

void gf_bytes_close(gf_bytes *bytes)
{
    if (bytes && bytes->file)
        gzclose(bytes->file);
    free(bytes);
}

bool gf_bytes_read(gf_bytes *bytes, void *out, size_t room, size_t *size, gf_error *error)
{
    if (bytes->file) {
        *size = gzfread(out, 1, room, bytes->file);
        return check_zlib(bytes, error);
    }
    *size = gf_min_size(room, bytes->source.size);
    memcpy(out, bytes->source.data, *size);
    bytes->source.data = (const char *)bytes->source.data + *size;
    bytes->source.size -= *size;
    return true;
}
