/* Counting on many boards at once. A file defines VECTOR_BYTES and COUNT_FUNCTION, then includes
 * this one.
 *
 * Each 16-bit lane of a vector is one column of a different board, so a sideways move is only a
 * change of index. Columns are stored upside down, with the floor after bit 15, so that a single
 * addition lets a piece fall as far as it can: the carry runs through the free positions.
 *
 * Above a low stack a piece can take any state in any column, so the search starts from the whole
 * top row. Falls and slides then find nearly everything, and kicks are tried only into positions
 * that are still missing. Boards that are too tall for this go to the scalar version. */
#include "fall/count.h"
#include "fall/kicks.h"

#include <stdlib.h>

#ifdef __SSE2__
#include <immintrin.h>
#endif

#define FOLDED static inline __attribute__((always_inline))

typedef uint16_t lanes __attribute__((vector_size(VECTOR_BYTES)));

enum {
    LANES = VECTOR_BYTES / 2,
    ROWS = 16,
    /* A turn lowers a piece by up to two rows, so this many must be clear above the stack. */
    HEADROOM = 2,
    /* Solid columns on either side, so that no shift or kick needs a bounds check. */
    MARGIN = 8,
    SPAN = GF_FALL_MAX_WIDTH + 2 * MARGIN
};

/* The boards that wait at one depth of the tree, and the search over them. */
typedef struct {
    lanes columns[GF_FALL_MAX_WIDTH];
    lanes room[4][SPAN], reached[4][SPAN];
    lanes landings[4][GF_FALL_MAX_WIDTH];
    int count;
} batch;

typedef struct {
    const gf_fall_setup *setup;
    int width, tallest;
    int64_t nodes;
    batch *batches; /* by depth */
} walker;

/* ---- Lanes */

static inline bool any(lanes bits)
{
#if VECTOR_BYTES == 64 && defined(__AVX512F__)
    return _mm512_test_epi32_mask((__m512i)bits, (__m512i)bits) != 0;
#elif VECTOR_BYTES == 32 && defined(__AVX2__)
    return !_mm256_testz_si256((__m256i)bits, (__m256i)bits);
#else
    uint64_t words[VECTOR_BYTES / 8], all = 0;
    memcpy(words, &bits, sizeof words);
    for (size_t i = 0; i < GF_COUNT(words); i++)
        all |= words[i];
    return all != 0;
#endif
}

static inline lanes bit_counts(lanes bits)
{
    bits -= bits >> 1 & 0x5555;
    bits = (bits & 0x3333) + (bits >> 2 & 0x3333);
    bits = (bits + (bits >> 4)) & 0x0F0F;
    return (bits + (bits >> 8)) & 0x1F;
}

static inline lanes raised(lanes positions, int rows)
{
    return rows >= 0 ? positions >> rows : positions << -rows;
}

/* `positions`, which lie in `room`, and all of it that they can fall through. */
static inline lanes sunk(lanes positions, lanes room)
{
    return positions | (room & ~(room + positions));
}

/* The positions inside the stack from which a move of `rows` upwards ends in `room`. Above the top
 * row there is room, unless the column is a `wall`. */
FOLDED lanes leads_to(lanes room, int rows, bool wall)
{
    if (rows > HEADROOM && !wall)
        return ~(~room << rows);
    return raised(room, -rows);
}

static inline uint16_t upside_down(uint64_t column)
{
    unsigned bits = column & 0xFFFF;
    bits = (bits & 0x5555) << 1 | (bits >> 1 & 0x5555);
    bits = (bits & 0x3333) << 2 | (bits >> 2 & 0x3333);
    bits = (bits & 0x0F0F) << 4 | (bits >> 4 & 0x0F0F);
    return (uint16_t)(bits << 8 | bits >> 8);
}

/* ---- The search */

static void clear_full_rows(batch *boards, int width)
{
    lanes full = ~(lanes){0};
    for (int x = 0; x < width; x++)
        full &= boards->columns[x];
    while (any(full)) {
        const lanes moving = (full ^ (full - 1)) & (lanes)(full != 0); /* down to the first */
        for (int x = 0; x < width; x++)
            boards->columns[x] =
                (boards->columns[x] & ~moving) | (boards->columns[x] << 1 & moving);
        full &= ~moving;
    }
}

/* Slides and falls until one state's positions stop growing. Returns a bit for each column in which
 * some are still missing. */
static inline uint32_t slide(batch *boards, int state, int columns)
{
    const lanes *room = boards->room[state] + MARGIN;
    lanes *reached = boards->reached[state] + MARGIN;
    for (;;) {
        lanes edge = reached[0], rightwards = {0};
        for (int x = 1; x < columns; x++)
            edge = reached[x] = sunk((reached[x] | edge) & room[x], room[x]);
        lanes missing = room[columns - 1] & ~edge;
        uint32_t open = any(missing);
        for (int x = columns - 2; x >= 0; x--) {
            edge = reached[x] = sunk((reached[x] | edge) & room[x], room[x]);
            rightwards |= edge & missing;
            missing = room[x] & ~edge;
            open = open << 1 | any(missing);
        }
        if (!any(rightwards))
            return open;
    }
}

/* Finds where a shape fits, and where it can fall straight down to. */
static void drop_in(batch *boards, const gf_fall_shape *shape, int state, int columns)
{
    lanes *room = boards->room[state] + MARGIN, *reached = boards->reached[state] + MARGIN;
    const gf_fall_cell a = shape->cells[0], b = shape->cells[1], c = shape->cells[2],
                       d = shape->cells[3];
    for (int x = 0; x < columns; x++) {
        const lanes *column = boards->columns + x;
        room[x] =
            ~(column[a.x] << a.y | column[b.x] << b.y | column[c.x] << c.y | column[d.x] << d.y);
        reached[x] = room[x] & ~(room[x] + 1);
    }
}

/* One turn into a state. `table` is `kicks` as constants, but for `sign` and a common offset. */
typedef struct {
    const lanes *reached; /* in the state that it starts from */
    const gf_fall_cell *kicks, *table;
    int sign, count;
} turn;

FOLDED turn turn_into(const batch *boards, const gf_fall_piece *piece, int state, int way,
                      const gf_fall_cell *table)
{
    const int from = piece->shapes[state].turns[!way].to;
    return (turn){boards->reached[from] + MARGIN, piece->shapes[from].turns[way].kicks, table,
                  way == GF_FALL_CLOCKWISE ? 1 : -1, piece->kicks};
}

/* Where in column `x` the turn can end: a kick leads there, and no earlier one would have fitted.
 */
FOLDED lanes arrivals(turn by, const lanes *room, int x, int columns)
{
    lanes all = raised(by.reached[x - by.kicks[0].x], by.kicks[0].y);
    if (by.count == 1)
        return all;
#pragma GCC unroll 4
    for (int k = 1; k < GF_FALL_MAX_KICKS; k++) {
        lanes arriving = raised(by.reached[x - by.kicks[k].x], by.kicks[k].y);
#pragma GCC unroll 4
        for (int earlier = 0; earlier < k; earlier++) {
            const int tried = x + by.sign * (by.table[earlier].x - by.table[k].x);
            arriving &= ~leads_to(room[tried], by.sign * (by.table[earlier].y - by.table[k].y),
                                  tried < 0 || tried >= columns);
        }
        all |= arriving;
    }
    return all;
}

/* Adds what turns lead to in one state, and returns it. `open` has a bit for each column that may
 * still miss something. */
FOLDED lanes add_turns(batch *boards, const gf_fall_piece *piece, int state, int columns,
                       uint32_t open, const gf_fall_cell table[4][GF_FALL_MAX_KICKS])
{
    const lanes *room = boards->room[state] + MARGIN;
    lanes *reached = boards->reached[state] + MARGIN;
    const turn with = turn_into(boards, piece, state, GF_FALL_CLOCKWISE, table[(state + 3) % 4]);
    const turn against = turn_into(boards, piece, state, GF_FALL_ANTICLOCKWISE, table[state]);
    lanes gained = {0};
    for (; open; open &= open - 1) {
        const int x = __builtin_ctz(open);
        const lanes found =
            room[x] & ~reached[x] &
            (arrivals(with, room, x, columns) | arrivals(against, room, x, columns));
        reached[x] = sunk(reached[x] | found, room[x]);
        gained |= found;
    }
    return gained;
}

/* The same, compiled apart for each state of each table. True if anything was added. */
static bool gains_by_turns(batch *boards, const gf_fall_piece *piece, int state, int columns,
                           uint32_t open)
{
    const bool is_i = piece->shapes[0].width == 4;
#define FOR_STATE(known)                                                       \
    any(is_i ? add_turns(boards, piece, known, columns, open, gf_fall_i_kicks) \
             : add_turns(boards, piece, known, columns, open, gf_fall_kicks))
    return state == 0   ? FOR_STATE(0)
           : state == 1 ? FOR_STATE(1)
           : state == 2 ? FOR_STATE(2)
                        : FOR_STATE(3);
#undef FOR_STATE
}

static void search(batch *boards, const gf_fall_piece *piece, int width)
{
    uint32_t open[4] = {0};
    for (int state = 0; state < piece->states; state++) {
        const gf_fall_shape *shape = &piece->shapes[state];
        const int columns = width - shape->width + 1;
        drop_in(boards, shape, state, columns);
        open[state] = slide(boards, state, columns);
    }
    /* A bit for each state whose neighbours have grown since turns into it were last tried. */
    for (unsigned stale = piece->kicks > 0 ? (1U << piece->states) - 1 : 0; stale;) {
        const int state = __builtin_ctz(stale);
        const gf_fall_shape *shape = &piece->shapes[state];
        const int columns = width - shape->width + 1;
        stale &= stale - 1;
        if (open[state] && gains_by_turns(boards, piece, state, columns, open[state])) {
            open[state] = slide(boards, state, columns);
            stale |= 1U << shape->turns[0].to | 1U << shape->turns[1].to;
        }
    }
    for (int state = 0; state < piece->states; state++) {
        const int twin = piece->shapes[state].twin;
        const lanes *room = boards->room[state] + MARGIN,
                    *reached = boards->reached[state] + MARGIN;
        for (int x = 0; x + piece->shapes[state].width <= width; x++) {
            const lanes resting = reached[x] & ~(room[x] >> 1);
            boards->landings[twin][x] =
                twin == state ? resting : boards->landings[twin][x] | resting;
        }
    }
}

/* ---- The tree */

static void expand(walker *walk, int depth);

static int64_t count_landings(const batch *boards, const gf_fall_piece *piece, int width)
{
    lanes counts = {0};
    for (int state = 0; state < piece->states && piece->shapes[state].twin == state; state++)
        for (int x = 0; x + piece->shapes[state].width <= width; x++)
            counts += bit_counts(boards->landings[state][x]);
    int total = 0;
    for (int lane = 0; lane < boards->count; lane++)
        total += counts[lane];
    return total;
}

static void count_tall_child(walker *walk, int depth, int lane, const gf_fall_shape *shape, int x,
                             int y)
{
    gf_fall_board board = {0};
    for (int i = 0; i < walk->width; i++)
        board.columns[i] = upside_down(walk->batches[depth].columns[i][lane]);
    gf_fall_place(&board, walk->width, shape, x, y);
    walk->nodes += gf_fall_count_scalar(walk->setup, &board, depth + 1);
}

/* Copies one board into all the free lanes of the next depth's batch. */
static inline void fill_with_parent(walker *walk, int depth, int lane)
{
    static const uint16_t numbers[] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10,
                                       11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
                                       22, 23, 24, 25, 26, 27, 28, 29, 30, 31};
    const batch *parents = &walk->batches[depth];
    batch *children = &walk->batches[depth + 1];
    lanes number;
    memcpy(&number, numbers, sizeof number);
    const lanes taken = (lanes)(number < (uint16_t)children->count);
    for (int x = 0; x < walk->width; x++)
        children->columns[x] =
            (children->columns[x] & taken) | (~taken & parents->columns[x][lane]);
}

/* Queues every child of one board at the next depth. Siblings are alike, so a batch of them needs
 * kicks in few columns. */
static void queue_children(walker *walk, int depth, int lane, const gf_fall_piece *piece)
{
    const batch *parents = &walk->batches[depth];
    batch *children = &walk->batches[depth + 1];
    const int width = walk->width;
    fill_with_parent(walk, depth, lane);
    for (int state = 0; state < piece->states && piece->shapes[state].twin == state; state++) {
        const gf_fall_shape *shape = &piece->shapes[state];
        for (int x = 0; x + shape->width <= width; x++) {
            for (unsigned left = parents->landings[state][x][lane]; left; left &= left - 1) {
                const int y = ROWS - 1 - __builtin_ctz(left);
                if (y + shape->height > walk->tallest) {
                    count_tall_child(walk, depth, lane, shape, x, y);
                    continue;
                }
                const int child = children->count++;
#pragma GCC unroll 4
                for (int i = 0; i < 4; i++)
                    children->columns[x + shape->cells[i].x][child] |=
                        (uint16_t)((left & -left) >> shape->cells[i].y);
                if (children->count == LANES) {
                    expand(walk, depth + 1);
                    fill_with_parent(walk, depth, lane);
                }
            }
        }
    }
}

/* Searches the boards that wait at `depth`, and empties their batch. */
static void expand(walker *walk, int depth)
{
    const gf_fall_queue *queue = &walk->setup->queue;
    const gf_fall_piece *piece = &walk->setup->pieces[queue->pieces[depth]];
    batch *boards = &walk->batches[depth];
    clear_full_rows(boards, walk->width);
    search(boards, piece, walk->width);
    if (depth + 1 == queue->count)
        walk->nodes += count_landings(boards, piece, walk->width);
    else
        for (int lane = 0; lane < boards->count; lane++)
            queue_children(walk, depth, lane, piece);
    boards->count = 0;
}

static bool suits_lanes(const walker *walk, const gf_fall_board *board, int depth)
{
    const gf_fall_rules *rules = &walk->setup->config.rules;
    const gf_fall_queue *queue = &walk->setup->queue;
    const size_t left = (size_t)(queue->count - depth);
    return left > 1 && rules->timed && gf_fall_stack_height(board, walk->width) <= walk->tallest &&
           !(rules->count_spins && memchr(queue->pieces + depth, GF_FALL_T, left));
}

int64_t COUNT_FUNCTION(const gf_fall_setup *setup, const gf_fall_board *board, int depth)
{
    const int top = setup->config.rules.spawn_y < ROWS ? setup->config.rules.spawn_y : ROWS;
    walker walk = {setup, setup->width, top - HEADROOM};
    if (!suits_lanes(&walk, board, depth))
        return gf_fall_count_scalar(setup, board, depth);

    const size_t size = (size_t)setup->queue.count * sizeof(batch);
    walk.batches = aligned_alloc(VECTOR_BYTES, size);
    if (!walk.batches)
        return -1;
    memset(walk.batches, 0, size);
    for (int x = 0; x < walk.width; x++)
        walk.batches[depth].columns[x][0] = upside_down(board->columns[x]);
    walk.batches[depth].count = 1;
    for (; depth < setup->queue.count; depth++)
        expand(&walk, depth);
    free(walk.batches);
    return walk.nodes;
}
