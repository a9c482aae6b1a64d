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

#include <stdlib.h>

#ifdef __SSE2__
#include <immintrin.h>
#endif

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

/* The positions from which a move of `rows` upwards does not end in `room`. Above the top row
 * there is room, unless `wall`. */
static inline lanes refused(lanes room, int rows, bool wall)
{
    if (wall)
        return ~(lanes){0};
    return rows >= 0 ? ~room << rows : ~(room >> -rows);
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

/* Slides and falls until one state's positions stop growing. Returns those still missing. */
static inline lanes slide(const lanes *room, lanes *reached, int columns)
{
    for (;;) {
        lanes edge = reached[0], missing = {0}, open = {0};
        for (int x = 1; x < columns; x++)
            edge = reached[x] = sunk((reached[x] | edge) & room[x], room[x]);
        missing = room[columns - 1] & ~edge;
        for (int x = columns - 2; x >= 0; x--) {
            const lanes missing_to_the_right = room[x + 1] & ~edge;
            edge = reached[x] = sunk((reached[x] | edge) & room[x], room[x]);
            open |= edge & missing_to_the_right;
            missing |= room[x] & ~edge;
        }
        if (!any(open))
            return missing;
    }
}

/* Finds where a shape fits, and what it reaches without turning. True if anything is missing. */
static bool drop_in(batch *boards, const gf_fall_shape *shape, int state, int columns)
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
    return any(slide(room, reached, columns));
}

/* The positions in column `x` of `state` that a turn could lead to, if there is room there. */
static lanes turns_into(const batch *boards, const gf_fall_piece *piece, int state, int x,
                        int columns)
{
    const lanes *room = boards->room[state] + MARGIN;
    lanes arrivals = {0};
    for (int way = 0; way < 2; way++) {
        const int from = piece->shapes[state].turns[!way].to;
        const gf_fall_cell *kicks = piece->shapes[from].turns[way].kicks;
        for (int k = 0; k < piece->kicks; k++) {
            const int source = x - kicks[k].x;
            lanes turning = boards->reached[from][MARGIN + source];
            for (int earlier = 0; earlier < k; earlier++) {
                const int tried = source + kicks[earlier].x;
                turning &= refused(room[tried], kicks[earlier].y, tried < 0 || tried >= columns);
            }
            arrivals |= raised(turning, kicks[k].y);
        }
    }
    return arrivals;
}

/* Adds what turns lead to in one state. True if there was anything. */
static bool turn_into(batch *boards, const gf_fall_piece *piece, int state, int columns)
{
    const lanes *room = boards->room[state] + MARGIN;
    lanes *reached = boards->reached[state] + MARGIN;
    lanes gained = {0};
    for (int x = 0; x < columns; x++) {
        const lanes missing = room[x] & ~reached[x];
        if (!any(missing))
            continue;
        const lanes found = missing & turns_into(boards, piece, state, x, columns);
        reached[x] = sunk(reached[x] | found, room[x]);
        gained |= found;
    }
    if (!any(gained))
        return false;
    slide(room, reached, columns);
    return true;
}

static void search(batch *boards, const gf_fall_piece *piece, int width)
{
    bool incomplete[4] = {false};
    for (int state = 0; state < piece->states; state++) {
        const gf_fall_shape *shape = &piece->shapes[state];
        incomplete[state] = drop_in(boards, shape, state, width - shape->width + 1);
    }
    /* Go round the states until each has been tried since the last gain. */
    for (int state = 0, idle = 0; idle < piece->states; idle++) {
        if (incomplete[state] &&
            turn_into(boards, piece, state, width - piece->shapes[state].width + 1))
            idle = 0;
        state = state + 1 < piece->states ? state + 1 : 0;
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

/* Queues every child of one board at the next depth. Siblings are alike, so a batch of them needs
 * kicks in few columns. */
static void queue_children(walker *walk, int depth, int lane, const gf_fall_piece *piece)
{
    const batch *parents = &walk->batches[depth];
    batch *children = &walk->batches[depth + 1];
    const int width = walk->width;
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
                for (int i = 0; i < width; i++)
                    children->columns[i][child] = parents->columns[i][lane];
                for (int i = 0; i < 4; i++)
                    children->columns[x + shape->cells[i].x][child] |=
                        (uint16_t)((left & -left) >> shape->cells[i].y);
                if (children->count == LANES)
                    expand(walk, depth + 1);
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
