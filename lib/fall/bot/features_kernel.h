/* The features of features.c, with a placement in each lane. A file defines VECTOR_BYTES and
 * EVALUATE_FUNCTION, then includes this one. What is too tall for a lane goes to the scalar
 * version.
 */
#include "fall/bot/bot.h"
#include "fall/moves/lanes.h"

enum { FLOOR = 1 << (ROWS - 1), STEP_KINDS = 2 * GF_FALL_LARGEST_STEP + 1 };

typedef struct {
    const gf_fall_setup *setup;
    const gf_fall_bot *bot;
    const gf_fall_shape *shapes;
    uint16_t columns[GF_FALL_MAX_WIDTH], wall; /* upside down */
    int tallest;                               /* the stack that a lane can evaluate */
} evaluation;

/* Every cell above one of `cells`. */
ALWAYS_INLINE lanes above(lanes cells)
{
    cells >>= 1;
#pragma GCC unroll 4
    for (int rows = 1; rows < ROWS; rows *= 2)
        cells |= cells >> rows;
    return cells;
}

/* The columns sink together, because a loop for each would mispredict a branch for each. */
static lanes wells_of(const evaluation *eval, const batch *boards)
{
    const int width = eval->setup->width;
    const lanes *columns = boards->columns, wall = (lanes){0} + eval->wall;
    lanes cells[GF_FALL_MAX_WIDTH], sum = {0}, left;
    for (int x = 0; x < width; x++) {
        cells[x] =
            (x > 0 ? columns[x - 1] : wall) & ~columns[x] & (x + 1 < width ? columns[x + 1] : wall);
        if (eval->bot->whole_wells)
            cells[x] = fill_down(cells[x], ~columns[x]);
    }
    do {
        left = (lanes){0};
        for (int x = 0; x < width; x++) {
            sum += popcount(cells[x]);
            left |= cells[x] = cells[x] << 1 & ~columns[x];
        }
    } while (nonzero(left));
    return sum;
}

static lanes diversity_of(const batch *boards, int width)
{
    lanes seen[STEP_KINDS] = {0}, kinds = {0};
    lanes before = popcount(boards->columns[0] | -boards->columns[0]);
    for (int x = 1; x < width; x++) {
        const lanes height = popcount(boards->columns[x] | -boards->columns[x]);
        const lanes kind = height - before + GF_FALL_LARGEST_STEP;
#pragma GCC unroll 5
        for (int i = 0; i < STEP_KINDS; i++)
            seen[i] |= (lanes)(kind == (uint16_t)i);
        before = height;
    }
#pragma GCC unroll 5
    for (int i = 0; i < STEP_KINDS; i++)
        kinds += seen[i] & 1;
    return kinds;
}

static void measure_features(const evaluation *eval, const batch *boards,
                             lanes features[GF_FALL_FEATURES])
{
    const int width = eval->setup->width, height = eval->setup->height;
    lanes across = {0}, upwards = {0}, hole_count = {0}, depth = {0}, holed_rows = {0};
    lanes left = (lanes){0} + eval->wall;
    for (int x = 0; x < width; x++) {
        const lanes column = boards->columns[x], holes = -column & ~column;
        across += popcount(left ^ column);
        upwards += popcount(column ^ (column >> 1 | FLOOR));
        hole_count += popcount(holes);
        depth += popcount(column & above(holes));
        holed_rows |= holes;
        left = column;
    }
    const uint16_t in_higher_rows = (uint16_t)(height > ROWS ? 2 * (height - ROWS) : 0);
    features[GF_FALL_ROW_TRANSITIONS] = across + popcount(left ^ eval->wall) + in_higher_rows;
    features[GF_FALL_COLUMN_TRANSITIONS] = upwards;
    features[GF_FALL_HOLES] = hole_count;
    features[GF_FALL_WELLS] = wells_of(eval, boards);
    features[GF_FALL_HOLE_DEPTH] = depth;
    features[GF_FALL_ROWS_WITH_HOLES] = popcount(holed_rows);
    features[GF_FALL_DIVERSITY] = diversity_of(boards, width);
}

/* Puts the board under each lane's piece, and clears rows. Returns the eroded cells. */
static lanes lock_pieces(const evaluation *eval, batch *pieces)
{
    const int width = eval->setup->width;
    lanes full = ~(lanes){0}, cells = {0};
    for (int x = 0; x < width; x++)
        full &= pieces->columns[x] | eval->columns[x];
    for (int x = 0; x < width; x++) {
        cells += popcount(pieces->columns[x] & full);
        pieces->columns[x] |= eval->columns[x];
    }
    clear_full_rows(pieces, width);
    return cells * popcount(full);
}

/* Returns a bit for each candidate that was too tall. */
static uint32_t evaluate_batch(const evaluation *eval, gf_fall_candidate *candidates, int count)
{
    batch boards;
    memset(boards.columns, 0, (size_t)eval->setup->width * sizeof(lanes));
    double values[LANES] = {0};
    uint32_t too_tall = 0;
    for (int lane = 0; lane < count; lane++) {
        const gf_fall_pose pose = candidates[lane].pose;
        const gf_fall_shape *shape = &eval->shapes[pose.state];
        if (pose.y + shape->height > eval->tallest) {
            too_tall |= UINT32_C(1) << lane;
            continue;
        }
        add_piece(&boards, lane, shape, pose.x, FLOOR >> pose.y);
        values[lane] =
            eval->bot->weights[GF_FALL_LANDING_HEIGHT] * gf_fall_landing_height(shape, pose.y);
    }

    lanes features[GF_FALL_FEATURES];
    features[GF_FALL_ERODED_CELLS] = lock_pieces(eval, &boards);
    measure_features(eval, &boards, features);
    for (int i = GF_FALL_ERODED_CELLS; i < GF_FALL_FEATURES; i++)
        for (int lane = 0; lane < LANES; lane++)
            values[lane] += eval->bot->weights[i] * features[i][lane];
    for (int lane = 0; lane < count; lane++)
        candidates[lane].value = values[lane];
    return too_tall;
}

void EVALUATE_FUNCTION(const gf_fall_setup *setup, const gf_fall_bot *bot,
                       const gf_fall_board *board, int letter, gf_fall_candidate *candidates,
                       size_t count)
{
    evaluation eval = {setup, bot, setup->pieces[letter].shapes,
                       .wall = upside_down(gf_fall_rows_below(setup->height)),
                       .tallest = setup->height < ROWS ? setup->height : ROWS - 1};
    if (gf_fall_stack_height(board, setup->width) > eval.tallest) {
        gf_fall_evaluate_scalar(setup, bot, board, letter, candidates, count);
        return;
    }
    for (int x = 0; x < setup->width; x++)
        eval.columns[x] = upside_down(board->columns[x]);
    for (size_t first = 0; first < count; first += LANES) {
        gf_fall_candidate *some = candidates + first;
        const int taken = (int)gf_min_size(count - first, LANES);
        for (uint32_t left = evaluate_batch(&eval, some, taken); left; left &= left - 1)
            gf_fall_evaluate_scalar(setup, bot, board, letter, some + __builtin_ctz(left), 1);
    }
}
