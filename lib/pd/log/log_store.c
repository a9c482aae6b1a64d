/* Where a log's samples are kept: one block in memory, and the rest in a temporary file. */
#include "pd/log/log.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

/* A block starts a little before the sample that was asked for, so that a reader can look back. */
enum { BLOCK = 1 << 13, LOOK_BACK = BLOCK / 8 };

struct gf_pd_log_store {
    FILE *file;    /* NULL while everything fits in the block */
    int64_t first; /* the index of the block's first sample */
    bool unsaved;
    int failure; /* an errno */
    gf_pd_sample block[BLOCK];
};

static void note_failure(gf_pd_log_store *store, bool ok)
{
    if (!ok && !store->failure)
        store->failure = errno ? errno : EIO;
}

static bool seek(gf_pd_log_store *store)
{
    return store->file &&
           fseeko(store->file, (off_t)store->first * (off_t)sizeof(gf_pd_sample), SEEK_SET) == 0;
}

static size_t samples_in_block(const gf_pd_log *log)
{
    return gf_min_size((size_t)(log->count - log->store->first), BLOCK);
}

static void load_block(const gf_pd_log *log, int64_t index)
{
    gf_pd_log_store *store = log->store;
    if (store->unsaved) {
        const size_t size = samples_in_block(log) * sizeof *store->block;
        store->file = store->file ? store->file : tmpfile();
        note_failure(store, seek(store) && fwrite(store->block, size, 1, store->file) == 1);
        store->unsaved = false;
    }
    store->first = index > LOOK_BACK ? index - LOOK_BACK : 0;
    const size_t size = samples_in_block(log) * sizeof *store->block;
    note_failure(store, seek(store) && fread(store->block, size, 1, store->file) == 1);
}

static gf_pd_sample *slot_of(const gf_pd_log *log, int64_t index)
{
    if (index < log->store->first || index >= log->store->first + BLOCK)
        load_block(log, index);
    return &log->store->block[index - log->store->first];
}

const gf_pd_sample *gf_pd_log_at(const gf_pd_log *log, int64_t index)
{
    return slot_of(log, index);
}

bool gf_pd_log_check(const gf_pd_log *log, gf_error *error)
{
    return !log->store || !log->store->failure ||
           gf_fail_environment(error, "%s: cannot be held in a temporary file: %s", log->name,
                               strerror(log->store->failure));
}

bool gf_pd_log_append(gf_pd_log *log, const gf_pd_sample *sample, gf_error *error)
{
    if (!log->store && !(log->store = calloc(1, sizeof *log->store)))
        return gf_fail_memory(error);
    *slot_of(log, log->count) = *sample;
    log->store->unsaved = true;
    log->count++;
    return gf_pd_log_check(log, error);
}

void gf_pd_log_close(gf_pd_log *log)
{
    if (log->store && log->store->file)
        fclose(log->store->file);
    free(log->store);
    log->store = NULL;
}
