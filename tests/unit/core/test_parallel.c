#include "core/cpu.h"
#include "core/parallel.h"
#include "unit/harness.h"

#include <stdatomic.h>

enum { COUNT = 5003, THREADS = 7 };

typedef struct {
    atomic_int calls[COUNT], busy[THREADS], clashes;
    int64_t collected, stop_at, reported;
} ledger;

static void visit(void *context, int64_t index, int worker)
{
    ledger *seen = context;
    seen->clashes += seen->busy[worker]++ != 0;
    seen->calls[index]++;
    seen->busy[worker]--;
}

TEST(every_index_is_visited_once_by_a_worker_of_its_own)
{
    static const int counts[] = {0, 1, 3, COUNT};
    for (int threads = 0; threads <= THREADS; threads++) {
        for (size_t c = 0; c < GF_COUNT(counts); c++) {
            ledger seen = {0};
            gf_parallel_for(counts[c], threads, visit, &seen);
            for (int i = 0; i < COUNT; i++)
                ASSERT(seen.calls[i] == (i < counts[c]), "index %d on %d threads", i, threads);
            ck_assert_int_eq(seen.clashes, 0);
        }
    }
}

static void produce(void *context, int64_t index, int worker, void *outcome)
{
    visit(context, index, worker);
    *(int64_t *)outcome += index * index;
}

static bool collect(void *context, int64_t index, void *outcome)
{
    ledger *seen = context;
    ASSERT(index == seen->collected++ && *(int64_t *)outcome == index * index, "trial %d",
           (int)index);
    return index != seen->stop_at;
}

static void note_progress(void *context, int64_t done, int64_t total)
{
    ((ledger *)context)->reported = total == COUNT ? done : -1;
}

TEST(outcomes_are_collected_in_order_and_all_that_ran_are_collected)
{
    for (int threads = 1; threads <= THREADS; threads++) {
        ledger seen = {.stop_at = threads % 2 ? -1 : 100};
        const gf_trials trials = {COUNT, sizeof(int64_t), 16, produce, collect, &seen};
        const gf_run run = {
            .threads = threads, .progress = note_progress, .progress_context = &seen};
        gf_error error;
        ck_assert(gf_run_trials(&trials, &run, &error) == (seen.stop_at < 0));
        ck_assert(seen.stop_at < 0 ? seen.collected == COUNT
                                   : seen.collected <= 100 + 16 * threads);
        ck_assert_int_eq(seen.reported, seen.collected);
        for (int i = 0; i < COUNT; i++)
            ASSERT(seen.calls[i] == (i < seen.collected), "trial %d", i);
    }
}

TEST(simd_is_never_wider_than_asked_for_or_than_the_processor_has)
{
    const gf_run run = gf_default_run();
    ck_assert(run.seed == 1 && run.threads >= 1);
    ck_assert_int_eq(gf_simd_available(GF_SIMD_SCALAR), GF_SIMD_SCALAR);
    ck_assert_int_eq(gf_simd_available(GF_SIMD_AVX512), run.simd);
}
