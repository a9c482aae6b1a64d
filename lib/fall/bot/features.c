/* The bots' features, from bit counts on whole columns: Dellacherie's six, hole depth and rows with
 * holes from Thiery and Scherrer's BCTS, and pattern diversity. This is the definition. */
#include "fall/bot/bot.h"

#include <stdlib.h>

static int popcount(uint64_t bits)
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
        sum += popcount(cells);
    return sum;
}

static void measure_features(const gf_fall_setup *setup, const gf_fall_board *board,
                             bool whole_wells, int features[GF_FALL_FEATURES])
{
    const uint64_t wall = gf_fall_rows_below(setup->height);
    uint64_t left = wall, holed_rows = 0, steps = 0;
    for (int x = 0; x < setup->width; x++) {
        const uint64_t column = board->columns[x];
        const uint64_t right = x + 1 < setup->width ? board->columns[x + 1] : wall;
        const int height = gf_fall_column_height(column);
        const int step = height - gf_fall_column_height(left);
        const uint64_t holes = column ^ gf_fall_rows_below(height);
        features[GF_FALL_ROW_TRANSITIONS] += popcount(left ^ column);
        features[GF_FALL_COLUMN_TRANSITIONS] += popcount(column ^ (column << 1 | 1));
        features[GF_FALL_HOLES] += popcount(holes);
        features[GF_FALL_WELLS] += wells_in(left, column, right, whole_wells);
        features[GF_FALL_HOLE_DEPTH] += popcount(column & (column + 1));
        holed_rows |= holes;
        if (x > 0 && abs(step) <= GF_FALL_LARGEST_STEP)
            steps |= UINT64_C(1) << (step + GF_FALL_LARGEST_STEP);
        left = column;
    }
    features[GF_FALL_ROW_TRANSITIONS] += popcount(left ^ wall);
    features[GF_FALL_ROWS_WITH_HOLES] = popcount(holed_rows);
    features[GF_FALL_DIVERSITY] = popcount(steps);
}

static double evaluate_placement(const gf_fall_setup *setup, const gf_fall_bot *bot,
                                 gf_fall_board board, const gf_fall_shape *shape, gf_fall_pose pose)
{
    const uint64_t full = gf_fall_place(&board, setup->width, shape, pose.x, pose.y);
    const int top = full && setup->config.rules.clear_first
                        ? gf_fall_stack_height(&board, setup->width)
                        : pose.y + shape->height;
    if (top > setup->height)
        return -INFINITY;

    int features[GF_FALL_FEATURES] = {0};
    for (int i = 0; full && i < shape->width; i++)
        features[GF_FALL_ERODED_CELLS] +=
            popcount(shape->columns[i] << pose.y & full) * popcount(full);
    measure_features(setup, &board, bot->whole_wells, features);
    double value = bot->weights[GF_FALL_LANDING_HEIGHT] * gf_fall_landing_height(shape, pose.y);
    for (int i = GF_FALL_ERODED_CELLS; i < GF_FALL_FEATURES; i++)
        value += bot->weights[i] * features[i];
    return value;
}

void gf_fall_evaluate_scalar(const gf_fall_setup *setup, const gf_fall_bot *bot,
                             const gf_fall_board *board, int letter, gf_fall_candidate *candidates,
                             size_t count)
{
    const gf_fall_shape *shapes = setup->pieces[letter].shapes;
    for (gf_fall_candidate *candidate = candidates; candidate < candidates + count; candidate++)
        candidate->value =
            evaluate_placement(setup, bot, *board, &shapes[candidate->pose.state], candidate->pose);
}
