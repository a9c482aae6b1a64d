#include "core/parallel.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    gf_work *work;
    void *context;
    int64_t count, stride;
    atomic_int_fast64_t next;
    atomic_int workers;
} job;

static void *drain(void *argument)
{
    job *shared = argument;
    const int worker = atomic_fetch_add(&shared->workers, 1);
    for (;;) {
        const int64_t first = atomic_fetch_add(&shared->next, shared->stride);
        if (first >= shared->count)
            return NULL;
        for (int64_t i = first; i < first + shared->stride && i < shared->count; i++)
            shared->work(shared->context, i, worker);
    }
}

void gf_parallel_for(int64_t count, int threads, gf_work *work, void *context)
{
    threads = (int)gf_clamp(fmin(threads, (double)count), 1, GF_MAX_THREADS);
    job shared = {work, context, count, 1 + count / ((int64_t)threads * 64), 0, 0};

    /* A thread that cannot be started only makes the job slower. */
    pthread_t helpers[GF_MAX_THREADS];
    int started = 0;
    while (started < threads - 1 && pthread_create(&helpers[started], NULL, drain, &shared) == 0)
        started++;
    drain(&shared);
    while (started > 0)
        pthread_join(helpers[--started], NULL);
}

typedef struct {
    const gf_trials *trials;
    int64_t first;
    char *outcomes;
} batch;

static void *outcome_at(const batch *current, int64_t index)
{
    return current->outcomes + (size_t)index * current->trials->outcome_size;
}

static void produce_one(void *context, int64_t index, int worker)
{
    const batch *current = context;
    void *outcome = memset(outcome_at(current, index), 0, current->trials->outcome_size);
    current->trials->produce(current->trials->context, current->first + index, worker, outcome);
}

bool gf_run_trials(const gf_trials *trials, const gf_run *run, gf_error *error)
{
    if (trials->count <= 0)
        return true;
    int64_t size = (int64_t)(trials->per_thread ? trials->per_thread : 256) *
                   (int64_t)gf_clamp(run->threads, 1, GF_MAX_THREADS);
    if (size > trials->count)
        size = trials->count;
    batch current = {trials, 0, calloc((size_t)size, trials->outcome_size)};
    if (!current.outcomes)
        return gf_fail_memory(error);

    bool ok = true;
    for (; ok && current.first < trials->count; current.first += size) {
        if (size > trials->count - current.first)
            size = trials->count - current.first;
        gf_parallel_for(size, run->threads, produce_one, &current);
        for (int64_t i = 0; i < size; i++)
            ok &= trials->collect(trials->context, current.first + i, outcome_at(&current, i));
        if (run->progress)
            run->progress(run->progress_context, current.first + size, trials->count);
    }
    free(current.outcomes);
    return ok;
}
