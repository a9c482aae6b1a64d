/* The bots' features, from bit counts on whole columns. A file defines WEIGH_FUNCTION, then
 * includes this one; what the wider instruction set brings is a population count in one step.
 *
 * Every feature is a sum, or a union, of terms that depend on one column, on two neighbours, or on
 * three. So the board is surveyed once, and a placement that clears nothing costs only the terms
 * that it touches. */
#include "fall/bot.h"

#define FOLDED static inline __attribute__((always_inline))

/* Where each count lies in tally.counts. */
enum { ROW_CHANGES = 0, COLUMN_CHANGES = 12, HOLES = 24, HOLE_DEPTH = 36, WELLS = 48 };

enum {
    WALL = 2,           /* solid columns on either side */
    WALL_HEIGHT = 1000, /* so that no step up to a wall counts towards diversity */
    STEP_KINDS = 5,     /* differences in height from -2 to 2 */
    SPAN = GF_FALL_MAX_WIDTH + 2 * WALL
};

typedef struct {
    uint64_t counts;
    uint64_t seen; /* a bit for each kind of step, and above those for each row with a hole */
} tally;

typedef struct {
    uint64_t columns[SPAN];
    int heights[SPAN];
    /* The terms that involve only columns before x, and only columns from x on. */
    tally before[GF_FALL_MAX_WIDTH + 1], from[GF_FALL_MAX_WIDTH + 1];
    /* The rows that are full in those columns. */
    uint64_t full_before[GF_FALL_MAX_WIDTH + 1], full_from[GF_FALL_MAX_WIDTH + 1];
} survey;

FOLDED uint64_t ones(uint64_t bits)
{
    return (uint64_t)__builtin_popcountll(bits);
}

FOLDED tally joined(tally a, tally b)
{
    return (tally){a.counts + b.counts, a.seen | b.seen};
}

FOLDED tally column_term(uint64_t column, int height)
{
    const uint64_t holes = column ^ gf_fall_rows_below(height);
    return (tally){ones(column ^ (column << 1 | 1)) << COLUMN_CHANGES | ones(holes) << HOLES |
                       ones(column & (column + 1)) << HOLE_DEPTH,
                   holes << (STEP_KINDS + 1)};
}

/* Of the first two of `columns`. */
FOLDED tally pair_term(const uint64_t *columns, const int *heights)
{
    const unsigned step = (unsigned)(heights[1] - heights[0] + STEP_KINDS / 2);
    return (tally){ones(columns[0] ^ columns[1]) << ROW_CHANGES,
                   UINT64_C(1) << (step < STEP_KINDS ? step : STEP_KINDS)};
}

/* Of `count` columns, at most 6, which follow the first of `columns`. Each walled-in cell adds 1,
 * and 1 for each empty cell in the run beneath it. The columns sink together, because a loop for
 * each would cost a mispredicted branch for each. */
FOLDED tally wells_term(const uint64_t *columns, int count, bool whole_wells)
{
    uint64_t cells[6], left = 0, sum = 0;
#pragma GCC unroll 6
    for (int i = 0; i < count; i++)
        cells[i] = columns[i] & ~columns[i + 1] & columns[i + 2];
    while (whole_wells) {
        left = 0;
#pragma GCC unroll 6
        for (int i = 0; i < count; i++) {
            const uint64_t lower = cells[i] >> 1 & ~(columns[i + 1] | cells[i]);
            cells[i] |= lower;
            left |= lower;
        }
        whole_wells = left != 0;
    }
    do {
        left = 0;
#pragma GCC unroll 6
        for (int i = 0; i < count; i++) {
            sum += ones(cells[i]);
            left |= cells[i] = cells[i] >> 1 & ~columns[i + 1];
        }
    } while (left);
    return (tally){sum << WELLS};
}

FOLDED void wall_in(survey *field, const gf_fall_setup *setup, const gf_fall_board *board)
{
    for (int i = 0; i < WALL; i++) {
        const int far = WALL + setup->width + i;
        field->columns[i] = field->columns[far] = gf_fall_rows_below(setup->height);
        field->heights[i] = field->heights[far] = WALL_HEIGHT;
    }
    for (int x = 0; x < setup->width; x++) {
        field->columns[WALL + x] = board->columns[x];
        field->heights[WALL + x] = gf_fall_column_height(board->columns[x]);
    }
}

static void survey_board(survey *field, int width, bool whole_wells)
{
    const uint64_t *columns = field->columns + WALL;
    const int *heights = field->heights + WALL;
    tally own[GF_FALL_MAX_WIDTH], pairs[GF_FALL_MAX_WIDTH + 1], wells[GF_FALL_MAX_WIDTH + 2];
    field->before[0] = field->from[width] = wells[0] = wells[width + 1] = (tally){0};
    field->full_before[0] = field->full_from[width] = ~UINT64_C(0);
    pairs[0] = pair_term(columns - 1, heights - 1);
    for (int x = 0; x < width; x++) {
        own[x] = column_term(columns[x], heights[x]);
        pairs[x + 1] = pair_term(columns + x, heights + x);
        wells[x + 1] = wells_term(columns + x - 1, 1, whole_wells);
        field->before[x + 1] = joined(joined(field->before[x], own[x]), joined(pairs[x], wells[x]));
        field->full_before[x + 1] = field->full_before[x] & columns[x];
    }
    for (int x = width - 1; x >= 0; x--) {
        field->from[x] =
            joined(joined(field->from[x + 1], own[x]), joined(pairs[x + 1], wells[x + 2]));
        field->full_from[x] = field->full_from[x + 1] & columns[x];
    }
}

FOLDED double worth_of(const gf_fall_bot *bot, tally total, double landing_height, int eroded)
{
    const uint64_t counts = total.counts;
    return bot->landing_height * landing_height + bot->eroded_cells * eroded +
           bot->row_transitions * (int)(counts >> ROW_CHANGES & 0xFFF) +
           bot->column_transitions * (int)(counts >> COLUMN_CHANGES & 0xFFF) +
           bot->holes * (int)(counts >> HOLES & 0xFFF) + bot->wells * (int)(counts >> WELLS) +
           bot->hole_depth * (int)(counts >> HOLE_DEPTH & 0xFFF) +
           bot->rows_with_holes * (int)ones(total.seen >> (STEP_KINDS + 1)) +
           bot->diversity * (int)ones(total.seen & gf_fall_rows_below(STEP_KINDS));
}

FOLDED double middle_of(const gf_fall_shape *shape, int y)
{
    return (2 * y + shape->height - 1) * 0.5;
}

/* A placement that clears rows changes every column. */
static double weigh_clear(const gf_fall_setup *setup, const gf_fall_bot *bot,
                          const gf_fall_board *board, const gf_fall_shape *shape, gf_fall_pose pose)
{
    gf_fall_board after = *board;
    const uint64_t full = gf_fall_place(&after, setup->width, shape, pose.x, pose.y);
    const int top = setup->config.rules.clear_first ? gf_fall_stack_height(&after, setup->width)
                                                    : pose.y + shape->height;
    if (top > setup->height)
        return -INFINITY;
    uint64_t cells = 0;
    for (int i = 0; i < shape->width; i++)
        cells += ones(shape->columns[i] << pose.y & full);

    survey field;
    wall_in(&field, setup, &after);
    const uint64_t *columns = field.columns + WALL;
    const int *heights = field.heights + WALL;
    tally total = pair_term(columns - 1, heights - 1);
    for (int x = 0; x < setup->width; x++)
        total = joined(joined(total, column_term(columns[x], heights[x])),
                       joined(pair_term(columns + x, heights + x),
                              wells_term(columns + x - 1, 1, bot->whole_wells)));
    return worth_of(bot, total, middle_of(shape, pose.y), (int)(cells * ones(full)));
}

/* The tally after a shape of this `width` is placed. False if that fills a row. */
FOLDED bool tally_after(const survey *field, const gf_fall_shape *shape, int width,
                        gf_fall_pose pose, bool whole_wells, tally *total)
{
    uint64_t columns[4 + 2 * WALL],
        full = field->full_before[pose.x] & field->full_from[pose.x + width];
    int heights[4 + 2 * WALL];
    *total = joined(field->before[pose.x], field->from[pose.x + width]);
#pragma GCC unroll 8
    for (int i = 0; i < width + 2 * WALL; i++) {
        columns[i] = field->columns[pose.x + i];
        heights[i] = field->heights[pose.x + i];
        if (i >= WALL && i < WALL + width) {
            full &= columns[i] |= shape->columns[i - WALL] << pose.y;
            heights[i] = 64 - __builtin_clzll(columns[i]);
            *total = joined(*total, column_term(columns[i], heights[i]));
        }
        if (i >= WALL && i <= WALL + width)
            *total = joined(*total, pair_term(columns + i - 1, heights + i - 1));
    }
    *total = joined(*total, wells_term(columns, width + 2, whole_wells));
    return full == 0;
}

void WEIGH_FUNCTION(const gf_fall_setup *setup, const gf_fall_bot *bot, const gf_fall_board *board,
                    int letter, gf_fall_option *options, size_t count)
{
    const bool whole = bot->whole_wells;
    survey field;
    wall_in(&field, setup, board);
    survey_board(&field, setup->width, whole);
    for (gf_fall_option *option = options; option < options + count; option++) {
        const gf_fall_pose pose = option->pose;
        const gf_fall_shape *shape = &setup->pieces[letter].shapes[pose.state];
        tally total;
        const bool stays = shape->width == 2   ? tally_after(&field, shape, 2, pose, whole, &total)
                           : shape->width == 3 ? tally_after(&field, shape, 3, pose, whole, &total)
                           : shape->width == 1 ? tally_after(&field, shape, 1, pose, whole, &total)
                                               : tally_after(&field, shape, 4, pose, whole, &total);
        if (!stays)
            option->worth = weigh_clear(setup, bot, board, shape, pose);
        else if (pose.y + shape->height > setup->height)
            option->worth = -INFINITY;
        else
            option->worth = worth_of(bot, total, middle_of(shape, pose.y), 0);
    }
}
