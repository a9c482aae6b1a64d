/* The bots' features, from bit counts on whole columns. This is the definition. */
#include "fall/bot/bot.h"

#include <stdlib.h>

static int ones(uint64_t bits)
{
    return __builtin_popcountll(bits);
}

/* Each walled-in cell adds 1, and 1 for each empty cell in the run beneath it. */
static int wells_in(uint64_t left, uint64_t column, uint64_t right, bool whole_wells)
{
    uint64_t cells = left & ~column & right;
    for (uint64_t before = 0; whole_wells && cells != before;) {
        before = cells;
        cells |= cells >> 1 & ~column;
    }
    int sum = 0;
    for (; cells; cells = cells >> 1 & ~column)
        sum += ones(cells);
    return sum;
}

static void survey(const gf_fall_setup *setup, const gf_fall_board *board, bool whole_wells,
                   int features[GF_FALL_FEATURES])
{
    const uint64_t wall = gf_fall_rows_below(setup->height);
    uint64_t left = wall, holed_rows = 0, steps = 0;
    for (int x = 0; x < setup->width; x++) {
        const uint64_t column = board->columns[x];
        const uint64_t right = x + 1 < setup->width ? board->columns[x + 1] : wall;
        const int height = gf_fall_column_height(column);
        const int step = height - gf_fall_column_height(left);
        const uint64_t holes = column ^ gf_fall_rows_below(height);
        features[GF_FALL_ROW_TRANSITIONS] += ones(left ^ column);
        features[GF_FALL_COLUMN_TRANSITIONS] += ones(column ^ (column << 1 | 1));
        features[GF_FALL_HOLES] += ones(holes);
        features[GF_FALL_WELLS] += wells_in(left, column, right, whole_wells);
        features[GF_FALL_HOLE_DEPTH] += ones(column & (column + 1));
        holed_rows |= holes;
        if (x > 0 && abs(step) <= GF_FALL_LARGEST_STEP)
            steps |= UINT64_C(1) << (step + GF_FALL_LARGEST_STEP);
        left = column;
    }
    features[GF_FALL_ROW_TRANSITIONS] += ones(left ^ wall);
    features[GF_FALL_ROWS_WITH_HOLES] = ones(holed_rows);
    features[GF_FALL_DIVERSITY] = ones(steps);
}

static double worth_of(const gf_fall_setup *setup, const gf_fall_bot *bot, gf_fall_board board,
                       const gf_fall_shape *shape, gf_fall_pose pose)
{
    const uint64_t full = gf_fall_place(&board, setup->width, shape, pose.x, pose.y);
    const int top = full && setup->config.rules.clear_first
                        ? gf_fall_stack_height(&board, setup->width)
                        : pose.y + shape->height;
    if (top > setup->height)
        return -INFINITY;

    int features[GF_FALL_FEATURES] = {0};
    for (int i = 0; full && i < shape->width; i++)
        features[GF_FALL_ERODED_CELLS] += ones(shape->columns[i] << pose.y & full) * ones(full);
    survey(setup, &board, bot->whole_wells, features);
    double worth = bot->weights[GF_FALL_LANDING_HEIGHT] * gf_fall_landing_height(shape, pose.y);
    for (int i = GF_FALL_ERODED_CELLS; i < GF_FALL_FEATURES; i++)
        worth += bot->weights[i] * features[i];
    return worth;
}

void gf_fall_weigh_scalar(const gf_fall_setup *setup, const gf_fall_bot *bot,
                          const gf_fall_board *board, int letter, gf_fall_option *options,
                          size_t count)
{
    const gf_fall_shape *shapes = setup->pieces[letter].shapes;
    for (gf_fall_option *option = options; option < options + count; option++)
        option->worth = worth_of(setup, bot, *board, &shapes[option->pose.state], option->pose);
}
