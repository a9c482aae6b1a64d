/* The features of weigh.c, with a placement in each lane. A file defines VECTOR_BYTES and
 * WEIGH_FUNCTION, then includes this one. What is too tall for a lane goes to the scalar version.
 */
#include "fall/bot/bot.h"
#include "fall/moves/lanes.h"

enum { FLOOR = 1 << (ROWS - 1), STEP_KINDS = 2 * GF_FALL_LARGEST_STEP + 1 };

typedef struct {
    const gf_fall_setup *setup;
    const gf_fall_bot *bot;
    const gf_fall_shape *shapes;
    uint16_t columns[GF_FALL_MAX_WIDTH], wall; /* upside down */
    int tallest;                               /* the stack that a lane can weigh */
} scales;

/* Every cell above one of `cells`. */
FOLDED lanes above(lanes cells)
{
    cells >>= 1;
#pragma GCC unroll 4
    for (int rows = 1; rows < ROWS; rows *= 2)
        cells |= cells >> rows;
    return cells;
}

/* The columns sink together, because a loop for each would mispredict a branch for each. */
static lanes wells_of(const scales *on, const batch *boards)
{
    const int width = on->setup->width;
    const lanes *columns = boards->columns, wall = (lanes){0} + on->wall;
    lanes cells[GF_FALL_MAX_WIDTH], sum = {0}, left;
    for (int x = 0; x < width; x++) {
        cells[x] =
            (x > 0 ? columns[x - 1] : wall) & ~columns[x] & (x + 1 < width ? columns[x + 1] : wall);
        if (on->bot->whole_wells)
            cells[x] = sunk(cells[x], ~columns[x]);
    }
    do {
        left = (lanes){0};
        for (int x = 0; x < width; x++) {
            sum += ones(cells[x]);
            left |= cells[x] = cells[x] << 1 & ~columns[x];
        }
    } while (nonzero(left));
    return sum;
}

static lanes diversity_of(const batch *boards, int width)
{
    lanes seen[STEP_KINDS] = {0}, kinds = {0};
    lanes before = ones(boards->columns[0] | -boards->columns[0]);
    for (int x = 1; x < width; x++) {
        const lanes height = ones(boards->columns[x] | -boards->columns[x]);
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

static void survey(const scales *on, const batch *boards, lanes features[GF_FALL_FEATURES])
{
    const int width = on->setup->width, height = on->setup->height;
    lanes across = {0}, upwards = {0}, hole_count = {0}, depth = {0}, holed_rows = {0};
    lanes left = (lanes){0} + on->wall;
    for (int x = 0; x < width; x++) {
        const lanes column = boards->columns[x], holes = -column & ~column;
        across += ones(left ^ column);
        upwards += ones(column ^ (column >> 1 | FLOOR));
        hole_count += ones(holes);
        depth += ones(column & above(holes));
        holed_rows |= holes;
        left = column;
    }
    const uint16_t in_higher_rows = (uint16_t)(height > ROWS ? 2 * (height - ROWS) : 0);
    features[GF_FALL_ROW_TRANSITIONS] = across + ones(left ^ on->wall) + in_higher_rows;
    features[GF_FALL_COLUMN_TRANSITIONS] = upwards;
    features[GF_FALL_HOLES] = hole_count;
    features[GF_FALL_WELLS] = wells_of(on, boards);
    features[GF_FALL_HOLE_DEPTH] = depth;
    features[GF_FALL_ROWS_WITH_HOLES] = ones(holed_rows);
    features[GF_FALL_DIVERSITY] = diversity_of(boards, width);
}

/* Puts the board under each lane's piece, and clears rows. Returns the eroded cells. */
static lanes lock_pieces(const scales *on, batch *pieces)
{
    const int width = on->setup->width;
    lanes full = ~(lanes){0}, cells = {0};
    for (int x = 0; x < width; x++)
        full &= pieces->columns[x] | on->columns[x];
    for (int x = 0; x < width; x++) {
        cells += ones(pieces->columns[x] & full);
        pieces->columns[x] |= on->columns[x];
    }
    clear_full_rows(pieces, width);
    return cells * ones(full);
}

/* Returns a bit for each option that was too tall. */
static uint32_t weigh_batch(const scales *on, gf_fall_option *options, int count)
{
    batch boards;
    memset(boards.columns, 0, (size_t)on->setup->width * sizeof(lanes));
    double worths[LANES] = {0};
    uint32_t too_tall = 0;
    for (int lane = 0; lane < count; lane++) {
        const gf_fall_pose pose = options[lane].pose;
        const gf_fall_shape *shape = &on->shapes[pose.state];
        if (pose.y + shape->height > on->tallest) {
            too_tall |= UINT32_C(1) << lane;
            continue;
        }
        add_piece(&boards, lane, shape, pose.x, FLOOR >> pose.y);
        worths[lane] =
            on->bot->weights[GF_FALL_LANDING_HEIGHT] * gf_fall_landing_height(shape, pose.y);
    }

    lanes features[GF_FALL_FEATURES];
    features[GF_FALL_ERODED_CELLS] = lock_pieces(on, &boards);
    survey(on, &boards, features);
    for (int i = GF_FALL_ERODED_CELLS; i < GF_FALL_FEATURES; i++)
        for (int lane = 0; lane < LANES; lane++)
            worths[lane] += on->bot->weights[i] * features[i][lane];
    for (int lane = 0; lane < count; lane++)
        options[lane].worth = worths[lane];
    return too_tall;
}

void WEIGH_FUNCTION(const gf_fall_setup *setup, const gf_fall_bot *bot, const gf_fall_board *board,
                    int letter, gf_fall_option *options, size_t count)
{
    scales on = {setup, bot, setup->pieces[letter].shapes,
                 .wall = upside_down(gf_fall_rows_below(setup->height)),
                 .tallest = setup->height < ROWS ? setup->height : ROWS - 1};
    if (gf_fall_stack_height(board, setup->width) > on.tallest) {
        gf_fall_weigh_scalar(setup, bot, board, letter, options, count);
        return;
    }
    for (int x = 0; x < setup->width; x++)
        on.columns[x] = upside_down(board->columns[x]);
    for (size_t first = 0; first < count; first += LANES) {
        gf_fall_option *some = options + first;
        const int taken = (int)gf_min_size(count - first, LANES);
        for (uint32_t left = weigh_batch(&on, some, taken); left; left &= left - 1)
            gf_fall_weigh_scalar(setup, bot, board, letter, some + __builtin_ctz(left), 1);
    }
}
