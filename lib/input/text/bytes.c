#include "input/text/bytes.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

struct gf_bytes {
    gf_source source; /* of a source in memory, what is left */
    int file;         /* -1 for memory */
    bool gzip, inside_member;
    z_stream stream; /* its input fields also track `packed` for plain sources */
    unsigned char packed[1 << 16];
};

const char *gf_source_name(const gf_source *source)
{
    if (!source->name)
        return "<memory>";
    return strcmp(source->name, "-") == 0 ? "<stdin>" : source->name;
}

static bool fail_system(const gf_bytes *bytes, gf_error *error)
{
    const int cause = errno;
    const bool ours = cause == EIO || cause == ENOMEM || cause == EMFILE || cause == ENFILE;
    gf_error_set(error, ours ? GF_ENVIRONMENT : GF_BAD_INPUT, "%s: cannot be read: %s",
                 gf_source_name(&bytes->source), strerror(cause));
    return false;
}

static bool read_raw(gf_bytes *bytes, void *out, size_t room, size_t *size, gf_error *error)
{
    if (bytes->file < 0) {
        *size = gf_min_size(room, bytes->source.size);
        memcpy(out, bytes->source.data, *size);
        bytes->source.data = (const char *)bytes->source.data + *size;
        bytes->source.size -= *size;
        return true;
    }
    ssize_t got;
    do
        got = read(bytes->file, out, room);
    while (got < 0 && errno == EINTR);
    *size = got < 0 ? 0 : (size_t)got;
    return got >= 0 || fail_system(bytes, error);
}

/* Refills `packed` with at least `least` bytes, unless the source ends first. */
static bool refill(gf_bytes *bytes, size_t least, gf_error *error)
{
    size_t filled = 0, size;
    do {
        if (!read_raw(bytes, bytes->packed + filled, sizeof bytes->packed - filled, &size, error))
            return false;
        filled += size;
    } while (size > 0 && filled < least);
    bytes->stream.next_in = bytes->packed;
    bytes->stream.avail_in = (uInt)filled;
    return true;
}

static bool start(gf_bytes *bytes, gf_error *error)
{
    if (!bytes->source.data) {
        const char *name = bytes->source.name ? bytes->source.name : "";
        bytes->file = strcmp(name, "-") == 0 ? dup(STDIN_FILENO) : open(name, O_RDONLY | O_CLOEXEC);
        if (bytes->file < 0)
            return fail_system(bytes, error);
    }
    if (!refill(bytes, 4, error))
        return false;
    if (bytes->stream.avail_in >= 4 && memcmp(bytes->packed, "PK\3\4", 4) == 0)
        return gf_fail(error, "%s: is a zip archive or a spreadsheet; unpack it, or save it as CSV",
                       gf_source_name(&bytes->source));
    if (bytes->stream.avail_in < 2 || memcmp(bytes->packed, "\x1F\x8B", 2) != 0)
        return true;
    bytes->gzip = inflateInit2(&bytes->stream, 16 + MAX_WBITS) == Z_OK;
    return bytes->gzip || gf_fail_memory(error);
}

gf_bytes *gf_bytes_open(const gf_source *source, gf_error *error)
{
    gf_bytes *bytes = calloc(1, sizeof *bytes);
    if (!bytes) {
        (void)gf_fail_memory(error);
        return NULL;
    }
    bytes->source = *source;
    bytes->file = -1;
    if (start(bytes, error))
        return bytes;
    gf_bytes_close(bytes);
    return NULL;
}

void gf_bytes_close(gf_bytes *bytes)
{
    if (!bytes)
        return;
    if (bytes->gzip)
        inflateEnd(&bytes->stream);
    if (bytes->file >= 0)
        close(bytes->file);
    free(bytes);
}

static bool read_gzip(gf_bytes *bytes, void *out, size_t room, size_t *size, gf_error *error)
{
    z_stream *stream = &bytes->stream;
    stream->next_out = out;
    stream->avail_out = (uInt)room;
    while (stream->avail_out == room) {
        if (stream->avail_in == 0 && !refill(bytes, 1, error))
            return false;
        if (stream->avail_in == 0 && !bytes->inside_member)
            break;
        const int status = inflate(stream, Z_NO_FLUSH);
        bytes->inside_member = status != Z_STREAM_END;
        if (status == Z_STREAM_END)
            inflateReset(stream); /* another member may follow */
        else if (status != Z_OK)
            return gf_fail(error, "%s: the gzip data is %s", gf_source_name(&bytes->source),
                           status == Z_BUF_ERROR ? "cut short" : "damaged");
    }
    *size = room - stream->avail_out;
    return true;
}

bool gf_bytes_read(gf_bytes *bytes, void *out, size_t room, size_t *size, gf_error *error)
{
    if (bytes->gzip)
        return read_gzip(bytes, out, room, size, error);
    if (bytes->stream.avail_in == 0)
        return read_raw(bytes, out, room, size, error);
    *size = gf_min_size(room, bytes->stream.avail_in);
    memcpy(out, bytes->stream.next_in, *size);
    bytes->stream.next_in += *size;
    bytes->stream.avail_in -= (uInt)*size;
    return true;
}
