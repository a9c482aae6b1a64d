/* Work spread over threads, with results that do not depend on how many there are. */
#ifndef GF_CORE_PARALLEL_H
#define GF_CORE_PARALLEL_H

#include "core/basics.h"

/* Calls `work` once for each index below `count`, in any order, on up to `threads` threads.
 * `worker` is below `threads`, and no two calls that run at once share it. */
typedef void gf_work(void *context, int64_t index, int worker);
void gf_parallel_for(int64_t count, int threads, gf_work *work, void *context);

/* Independent trials whose outcomes are combined in order: games, combinations, files. */
typedef struct {
    int64_t count;
    size_t outcome_size;
    int per_thread; /* trials that each thread runs between two rounds of `collect`; 0 for 256 */
    /* On any thread. `outcome` starts zeroed. */
    void (*produce)(void *context, int64_t index, int worker, void *outcome);
    /* On the calling thread, in order of index. After it returns false no more trials start, but
     * it still receives those that have run, so that it can release what they hold. */
    bool (*collect)(void *context, int64_t index, void *outcome);
    void *context;
} gf_trials;

/* Runs the trials on `run->threads` threads, and reports progress. False if memory ran out, or if
 * `collect` returned false, in which case `error` is left to it. */
bool gf_run_trials(const gf_trials *trials, const gf_run *run, gf_error *error);

#endif
