/* Counting on many boards at once. A file defines VECTOR_BYTES and PERFT_FUNCTION, then includes
 * this one.
 *
 * A piece can be dropped straight into every column of a low board, so a full batch has a full
 * batch of children for each state and column, made in a few instructions. The other children, from
 * tucks and spins, wait at their depth until they fill a batch of their own. Boards too tall for a
 * lane go to the scalar version, as do kicks other than the built-in ones. */
#include "fall/moves/lane_search.h"
#include "fall/moves/perft.h"

#include <stdlib.h>

typedef struct {
    batch waiting;
    search found;
} ply;

typedef struct {
    const gf_fall_setup *setup;
    int width, tallest, last;
    int64_t nodes;
    ply *plies; /* by depth */
} walker;

static const gf_fall_piece *piece_at(const walker *walk, int depth)
{
    return &walk->setup->pieces[walk->setup->queue.pieces[depth]];
}

/* The placements of each board. */
static lanes count_landings(const search *found, const gf_fall_piece *piece, int width)
{
    lanes total = {0};
    for (int state = 0; state < piece->distinct; state++)
        for (int x = 0; x + piece->shapes[state].width <= width; x++)
            total += popcount(landings_in(found, state, x));
    return total;
}

static void expand(walker *walk, int depth, batch *boards);

/* The children that one shape in one column gives to a batch of parents. */
typedef struct {
    const batch *parents;
    const gf_fall_shape *shape;
    int x;
    int depth; /* of the children */
} siblings;

static void count_tall_child(walker *walk, const siblings *group, int lane, int y)
{
    gf_fall_board board = {0};
    for (int x = 0; x < walk->width; x++)
        board.columns[x] = upside_down(group->parents->columns[x][lane]);
    gf_fall_place(&board, walk->width, group->shape, group->x, y);
    walk->nodes += gf_fall_perft_scalar(walk->setup, &board, group->depth);
}

static void queue_child(walker *walk, const siblings *group, int lane, unsigned landing)
{
    batch *waiting = &walk->plies[group->depth].waiting;
    const int child = copy_board(waiting, group->parents, lane, walk->width);
    add_piece(waiting, child, group->shape, group->x, landing);
    if (waiting->count == LANES)
        expand(walk, group->depth, waiting);
}

static void queue_one_by_one(walker *walk, const siblings *group, lanes landings)
{
    for (uint32_t left = nonzero(landings) & in_use(group->parents); left; left &= left - 1) {
        const int lane = __builtin_ctz(left);
        for (unsigned rows = landings[lane]; rows; rows &= rows - 1) {
            const int y = ROWS - 1 - __builtin_ctz(rows);
            if (y + group->shape->height > walk->tallest)
                count_tall_child(walk, group, lane, y);
            else
                queue_child(walk, group, lane, rows & -rows);
        }
    }
}

static void expand_together(walker *walk, const siblings *group, lanes landing)
{
    batch children;
    children.count = LANES;
    for (int x = 0; x < walk->width; x++)
        children.columns[x] = group->parents->columns[x];
    for (const gf_fall_cell *cell = group->shape->cells; cell < group->shape->cells + 4; cell++)
        children.columns[group->x + cell->x] |= landing >> cell->y;
    expand(walk, group->depth, &children);
}

static void add_children(walker *walk, const siblings *group, lanes landings)
{
    const lanes highest = landings & -landings;
    const int rows_too_high = ROWS - 1 - (walk->tallest - group->shape->height);
    const uint16_t too_high = (uint16_t)gf_fall_rows_below(rows_too_high);
    if (group->parents->count == LANES && !nonzero(highest & too_high)) {
        expand_together(walk, group, highest);
        landings ^= highest;
    }
    queue_one_by_one(walk, group, landings);
}

/* Counts everything below these boards, and empties their batch. */
static void expand(walker *walk, int depth, batch *boards)
{
    clear_full_rows(boards, walk->width);
    const gf_fall_piece *piece = piece_at(walk, depth);
    search *found = &walk->plies[depth].found;
    search_all(found, boards, piece, walk->width);
    if (depth == walk->last) {
        walk->nodes += sum_of(count_landings(found, piece, walk->width), boards->count);
    } else {
        for (int state = 0; state < piece->distinct; state++)
            for (siblings group = {boards, &piece->shapes[state], 0, depth + 1};
                 group.x + group.shape->width <= walk->width; group.x++)
                add_children(walk, &group, landings_in(found, state, group.x));
    }
    boards->count = 0;
}

static bool suits_lanes(const walker *walk, const gf_fall_board *board, int depth)
{
    const gf_fall_rules *rules = &walk->setup->config.rules;
    const gf_fall_queue *queue = &walk->setup->queue;
    const size_t left = (size_t)(queue->count - depth);
    return left > 1 && rules->timed && !walk->setup->has_own_kicks &&
           gf_fall_stack_height(board, walk->width) <= walk->tallest &&
           !(rules->count_spins && memchr(queue->pieces + depth, GF_FALL_T, left));
}

int64_t PERFT_FUNCTION(const gf_fall_setup *setup, const gf_fall_board *board, int depth)
{
    const int top = setup->config.rules.spawn_y < ROWS ? setup->config.rules.spawn_y : ROWS;
    walker walk = {setup, setup->width, top - HEADROOM, setup->queue.count - 1};
    if (!suits_lanes(&walk, board, depth))
        return gf_fall_perft_scalar(setup, board, depth);

    const size_t size = (size_t)setup->queue.count * sizeof(ply);
    walk.plies = aligned_alloc(VECTOR_BYTES, size);
    if (!walk.plies)
        return -1;
    memset(walk.plies, 0, size);
    batch *root = &walk.plies[depth].waiting;
    for (int x = 0; x < walk.width; x++)
        root->columns[x][0] = upside_down(board->columns[x]);
    root->count = 1;
    for (; depth <= walk.last; depth++)
        expand(&walk, depth, &walk.plies[depth].waiting);
    free(walk.plies);
    return walk.nodes;
}
