#include "fall/moves/perft.h"

#include "core/cpu.h"
#include "core/parallel.h"

#include <stdlib.h>

/* Some minutes of work for one core. */
#define MOST_NODES 2e12

/* Up to this many pieces, the first placements alone are enough to share among threads. */
enum { SHORT_QUEUE = 5 };

static void placements_at(const gf_fall_setup *setup, const gf_fall_board *board, int depth,
                          gf_fall_placements *placements)
{
    const int letter = setup->queue.pieces[depth];
    gf_fall_find_placements(
        setup, board, letter, gf_fall_spawn_pose(setup, letter),
        setup->config.rules.count_spins ? GF_FALL_LABEL_SPINS : GF_FALL_IGNORE_SPINS, placements);
}

static uint64_t place_at(const gf_fall_setup *setup, gf_fall_board *board, int depth,
                         gf_fall_pose pose)
{
    const gf_fall_shape *shape = &setup->pieces[setup->queue.pieces[depth]].shapes[pose.state];
    return gf_fall_place(board, setup->width, shape, pose.x, pose.y);
}

int64_t gf_fall_perft_scalar(const gf_fall_setup *setup, const gf_fall_board *board, int depth)
{
    if (depth == setup->queue.count)
        return 1;
    gf_fall_placements placements;
    placements_at(setup, board, depth, &placements);
    if (depth + 1 == setup->queue.count)
        return gf_fall_placements_count(&placements);

    int64_t nodes = 0;
    for (gf_fall_pose pose = {0}; gf_fall_placements_take(&placements, &pose);) {
        gf_fall_board next = *board;
        place_at(setup, &next, depth, pose);
        nodes += gf_fall_perft_scalar(setup, &next, depth + 1);
    }
    return nodes;
}

/* ---- Sharing the tree among threads */

typedef struct {
    gf_fall_board board;
    size_t branch;
} subtree;

typedef struct {
    const gf_fall_setup *setup;
    int64_t (*count)(const gf_fall_setup *, const gf_fall_board *, int);
    int depth; /* of every subtree */
    GF_ARRAY(subtree) subtrees;
    gf_fall_branches *branches;
    gf_error *error;
} perft_job;

static bool split_tree(perft_job *job, const gf_fall_board *board, int depth)
{
    if (depth == job->depth)
        return GF_PUSH(&job->subtrees, (subtree){*board, job->branches->count - 1});
    gf_fall_placements placements;
    placements_at(job->setup, board, depth, &placements);
    for (gf_fall_pose pose = {0}; gf_fall_placements_take(&placements, &pose);) {
        gf_fall_board next = *board;
        const int lines = __builtin_popcountll(place_at(job->setup, &next, depth, pose));
        if ((depth == 0 && !GF_PUSH(job->branches, (gf_fall_branch){pose, lines})) ||
            !split_tree(job, &next, depth + 1))
            return false;
    }
    return true;
}

static void count_subtree(void *context, int64_t index, int worker, void *outcome)
{
    (void)worker;
    const perft_job *job = context;
    *(int64_t *)outcome = job->count(job->setup, &job->subtrees.items[index].board, job->depth);
}

static bool add_subtree(void *context, int64_t index, void *outcome)
{
    const perft_job *job = context;
    const int64_t nodes = *(const int64_t *)outcome;
    job->branches->items[job->subtrees.items[index].branch].nodes += nodes;
    return nodes >= 0 || gf_fail_memory(job->error);
}

static bool check_queue(const gf_fall_setup *setup, gf_error *error)
{
    if (setup->queue.count == 0)
        return gf_fail(error, "there is nothing to count; give a queue");
    double estimate = 1;
    for (int depth = 0; depth < setup->queue.count; depth++) {
        gf_fall_placements placements;
        placements_at(setup, &(gf_fall_board){0}, depth, &placements);
        estimate *= gf_fall_placements_count(&placements);
        if (estimate > MOST_NODES || depth == GF_FALL_MAX_DEPTH)
            return gf_fail(error,
                           "a queue of %d pieces has too many sequences to count; its first %d are "
                           "within the limits of %d pieces and about %g sequences",
                           setup->queue.count, depth, GF_FALL_MAX_DEPTH, MOST_NODES);
    }
    return true;
}

bool gf_fall_perft_divide(const gf_fall_setup *setup, const gf_fall_board *board, const gf_run *run,
                          gf_fall_branches *branches, gf_error *error)
{
    static int64_t (*const versions[])(const gf_fall_setup *, const gf_fall_board *, int) = {
        [GF_SIMD_SCALAR] = gf_fall_perft_scalar,
        [GF_SIMD_SSE2] = gf_fall_perft_sse2,
        [GF_SIMD_AVX2] = gf_fall_perft_avx2,
        [GF_SIMD_AVX512] = gf_fall_perft_avx512,
    };
    if (!gf_fall_check_board(setup, board, error) || !check_queue(setup, error))
        return false;
    perft_job job = {setup, versions[gf_simd_available(run->simd)],
                     setup->queue.count > SHORT_QUEUE ? 2 : 1, .branches = branches,
                     .error = error};
    bool ok = split_tree(&job, board, 0) || gf_fail_memory(error);
    const gf_trials trials = {
        (int64_t)job.subtrees.count, sizeof(int64_t), 16, count_subtree, add_subtree, &job};
    ok = ok && gf_run_trials(&trials, run, error);
    free(job.subtrees.items);
    return ok;
}

bool gf_fall_count(const gf_fall_config *config, const gf_fall_board *board, const gf_run *run,
                   int64_t *nodes, gf_error *error)
{
    const gf_run how = gf_fall_run_or_default(run);
    gf_fall_setup *setup = gf_fall_setup_new(config, NULL, how.findings, error);
    gf_fall_branches branches = {0};
    const bool ok = setup && gf_fall_perft_divide(setup, board ? board : &(gf_fall_board){0}, &how,
                                                  &branches, error);
    *nodes = 0;
    for (size_t i = 0; i < branches.count; i++)
        *nodes += branches.items[i].nodes;
    free(branches.items);
    gf_fall_setup_free(setup);
    return ok;
}
