#include "naive.h"

#include <stdlib.h>

typedef struct {
    int state, x, y;
} position;

typedef struct {
    gf_fall_cell at[4];
} tetromino;

naive_board naive_board_of(const gf_fall_board *board, int width)
{
    naive_board naive = {width};
    for (int y = 0; y < NAIVE_ROWS; y++)
        for (int x = 0; x < width; x++)
            naive.cells[y][x] = board->columns[x] >> y & 1;
    return naive;
}

static bool is_full(const naive_board *board, int y)
{
    for (int x = 0; x < board->width; x++)
        if (!board->cells[y][x])
            return false;
    return true;
}

static int clear_rows(naive_board *board, int rows)
{
    int kept = 0;
    for (int y = 0; y < rows; y++)
        if (!is_full(board, y) && kept++ != y)
            memcpy(board->cells[kept - 1], board->cells[y], sizeof board->cells[y]);
    memset(board->cells + kept, 0, (rows - kept) * sizeof board->cells[0]);
    return rows - kept;
}

/* ---- Moves, with SRS in its other form: a kick is the difference of two states' offsets */

static const tetromino shapes[] = {
    {{{-1, 0}, {0, 0}, {1, 0}, {2, 0}}},  {{{0, 0}, {1, 0}, {0, 1}, {1, 1}}},
    {{{-1, 0}, {0, 0}, {1, 0}, {0, 1}}},  {{{-1, 0}, {0, 0}, {1, 0}, {1, 1}}},
    {{{-1, 0}, {0, 0}, {1, 0}, {-1, 1}}}, {{{-1, 0}, {0, 0}, {0, 1}, {1, 1}}},
    {{{0, 0}, {1, 0}, {-1, 1}, {0, 1}}},
};

static const gf_fall_cell offsets[3][4][5] = {
    {{{0, 0}, {-1, 0}, {2, 0}, {-1, 0}, {2, 0}},
     {{-1, 0}, {0, 0}, {0, 0}, {0, 1}, {0, -2}},
     {{-1, 1}, {1, 1}, {-2, 1}, {1, 0}, {-2, 0}},
     {{0, 1}, {0, 1}, {0, 1}, {0, -1}, {0, 2}}},
    {{{0, 0}}, {{0, -1}}, {{-1, -1}}, {{-1, 0}}},
    {{{0, 0}},
     {{0, 0}, {1, 0}, {1, -1}, {0, 2}, {1, 2}},
     {{0, 0}},
     {{0, 0}, {-1, 0}, {-1, -1}, {0, 2}, {-1, 2}}},
};

typedef struct {
    const naive_board *board;
    tetromino states[4];
    bool seen[4][NAIVE_ROWS][NAIVE_COLUMNS];
    position queue[4 * NAIVE_ROWS * NAIVE_COLUMNS];
    int count;
} search;

static bool fits(const search *open, position at)
{
    for (int i = 0; i < 4; i++) {
        const gf_fall_cell cell = open->states[at.state].at[i];
        const int x = at.x + cell.x, y = at.y + cell.y;
        if (x < 0 || x >= open->board->width || y < 0 || y >= NAIVE_ROWS ||
            open->board->cells[y][x])
            return false;
    }
    return true;
}

static bool try_position(search *open, position at)
{
    if (!fits(open, at))
        return false;
    if (!open->seen[at.state][at.y][at.x])
        open->queue[open->count++] = at;
    open->seen[at.state][at.y][at.x] = true;
    return true;
}

/* The same number for any two positions that cover the same cells. */
static uint64_t footprint(const search *open, position at)
{
    int indices[4], least = INT32_MAX;
    for (int i = 0; i < 4; i++) {
        const gf_fall_cell cell = open->states[at.state].at[i];
        indices[i] = (at.y + cell.y) * NAIVE_COLUMNS + at.x + cell.x;
        least = indices[i] < least ? indices[i] : least;
    }
    uint64_t key = (uint64_t)least << 52;
    for (int i = 0; i < 4; i++)
        key |= UINT64_C(1) << (indices[i] - least);
    return key;
}

static void try_turns(search *open, position at, int letter)
{
    const gf_fall_cell(*table)[5] = offsets[letter < 2 ? letter : 2];
    for (int quarters = 1; quarters < 4; quarters += 2) {
        const int to = (at.state + quarters) % 4;
        for (int k = 0; k < 5; k++)
            if (try_position(open, (position){to, at.x + table[at.state][k].x - table[to][k].x,
                                              at.y + table[at.state][k].y - table[to][k].y}))
                break;
    }
}

static int64_t count_after(const search *open, position at, const char *queue, int spawn_y)
{
    naive_board after = *open->board;
    for (const gf_fall_cell *cell = open->states[at.state].at; cell < open->states[at.state].at + 4;
         cell++)
        after.cells[at.y + cell->y][at.x + cell->x] = true;
    clear_rows(&after, NAIVE_ROWS);
    return naive_count(&after, queue, spawn_y);
}

int64_t naive_count(const naive_board *board, const char *queue, int spawn_y)
{
    const int letter = (int)strcspn(GF_FALL_LETTERS, (char[]){queue[0], '\0'});
    search open;
    open.board = board;
    open.count = 0;
    memset(open.seen, 0, sizeof open.seen);
    open.states[0] = shapes[letter];
    for (int state = 1; state < 4; state++)
        for (int i = 0; i < 4; i++)
            open.states[state].at[i] =
                (gf_fall_cell){open.states[state - 1].at[i].y, -open.states[state - 1].at[i].x};

    uint64_t placed[GF_COUNT(open.queue)];
    int placements = 0;
    int64_t nodes = 0;
    try_position(&open, (position){0, (board->width - 1) / 2, spawn_y});
    for (int next = 0; next < open.count; next++) {
        const position at = open.queue[next];
        try_position(&open, (position){at.state, at.x - 1, at.y});
        try_position(&open, (position){at.state, at.x + 1, at.y});
        try_turns(&open, at, letter);
        if (try_position(&open, (position){at.state, at.x, at.y - 1}))
            continue;
        int known = 0;
        placed[placements] = footprint(&open, at);
        while (placed[known] != placed[placements])
            known++;
        if (known < placements)
            continue;
        placements++;
        nodes += queue[1] ? count_after(&open, at, queue + 1, spawn_y) : 1;
    }
    return nodes;
}

/* ---- Features, each by its own definition */

static bool is_solid(const naive_board *board, int x, int y)
{
    return x < 0 || x >= board->width || y < 0 || board->cells[y][x];
}

static int row_transitions(const naive_board *board, int height)
{
    int changes = 0;
    for (int y = 0; y < height; y++)
        for (int x = 0; x <= board->width; x++)
            changes += is_solid(board, x - 1, y) != is_solid(board, x, y);
    return changes;
}

static int column_transitions(const naive_board *board, int height)
{
    int changes = 0;
    for (int x = 0; x < board->width; x++)
        for (int y = 0; y <= height; y++)
            changes += is_solid(board, x, y - 1) != is_solid(board, x, y);
    return changes;
}

static int wells(const naive_board *board, int height, bool whole)
{
    int sum = 0;
    for (int x = 0; x < board->width; x++) {
        for (int y = height - 1; y >= 0; y--) {
            if (board->cells[y][x] || !is_solid(board, x - 1, y) || !is_solid(board, x + 1, y))
                continue;
            int depth = 1;
            while (!is_solid(board, x, y - depth))
                depth++;
            sum += whole ? depth * (depth + 1) / 2 : depth;
            y -= whole ? depth : 0;
        }
    }
    return sum;
}

typedef struct {
    int holes, depth, rows, diversity;
} surface;

static surface survey(const naive_board *board, int height)
{
    surface found = {0};
    bool holed[NAIVE_ROWS] = {false}, steps[5] = {false};
    for (int x = 0, before = 0; x < board->width; x++) {
        int top = 0, uncounted = 0;
        for (int y = height - 1; y >= 0; y--) {
            if (board->cells[y][x]) {
                top = top ? top : y + 1;
                uncounted++;
            } else if (top) {
                found.holes++;
                found.depth += uncounted;
                found.rows += !holed[y];
                holed[y] = true;
                uncounted = 0;
            }
        }
        if (x > 0 && abs(top - before) <= 2 && !steps[top - before + 2]) {
            steps[top - before + 2] = true;
            found.diversity++;
        }
        before = top;
    }
    return found;
}

static bool overlaps(const naive_board *board, const gf_fall_shape *shape, int x, int y)
{
    for (int i = 0; i < 4; i++)
        if (is_solid(board, x + shape->cells[i].x, y + shape->cells[i].y))
            return true;
    return false;
}

double naive_value(const naive_board *board, int height, const gf_fall_bot *bot,
                   const gf_fall_shape *shape, int x)
{
    int y = height, cells = 0;
    while (!overlaps(board, shape, x, y - 1))
        y--;
    if (y + shape->height > height)
        return -INFINITY;
    naive_board after = *board;
    for (int i = 0; i < 4; i++)
        after.cells[y + shape->cells[i].y][x + shape->cells[i].x] = true;
    for (int i = 0; i < 4; i++)
        cells += is_full(&after, y + shape->cells[i].y);
    const int eroded = cells > 0 ? cells * clear_rows(&after, height) : 0;
    const double *weights = bot->weights;
    const surface found = survey(&after, height);
    return weights[GF_FALL_LANDING_HEIGHT] * (y + (shape->height - 1) / 2.0) +
           weights[GF_FALL_ERODED_CELLS] * eroded +
           weights[GF_FALL_ROW_TRANSITIONS] * row_transitions(&after, height) +
           weights[GF_FALL_COLUMN_TRANSITIONS] * column_transitions(&after, height) +
           weights[GF_FALL_HOLES] * found.holes +
           weights[GF_FALL_WELLS] * wells(&after, height, bot->whole_wells) +
           weights[GF_FALL_HOLE_DEPTH] * found.depth +
           weights[GF_FALL_ROWS_WITH_HOLES] * found.rows +
           weights[GF_FALL_DIVERSITY] * found.diversity;
}
