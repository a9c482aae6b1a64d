/* The bots' features, from bit counts on whole columns. A file defines WEIGH_FUNCTION, then
 * includes this one; what the wider instruction set brings is a population count in one
 * instruction.
 *
 * Every feature is a sum, or a union, of terms that depend on a column and its two neighbours. So
 * the board is surveyed once, and a placement that clears nothing costs only the columns near it.
 */
#include "fall/bot.h"

/* Where each count lies in tally.counts. */
enum { ROW_CHANGES = 0, COLUMN_CHANGES = 12, HOLES = 24, HOLE_DEPTH = 36, WELLS = 48 };

typedef struct {
    uint64_t counts;
    uint64_t rows_with_holes;
    uint64_t steps; /* bit 32 + n: two neighbours differ in height by n */
} tally;

typedef struct {
    int width;
    bool whole_wells;
    uint64_t walled[GF_FALL_MAX_WIDTH + 2]; /* column x is at x + 1, between two solid ones */
    /* Of the columns before x, and of those from x on. */
    tally before[GF_FALL_MAX_WIDTH + 1], from[GF_FALL_MAX_WIDTH + 1];
    uint64_t full_before[GF_FALL_MAX_WIDTH + 1], full_from[GF_FALL_MAX_WIDTH + 1];
} survey;

static inline uint64_t ones(uint64_t bits)
{
    return (uint64_t)__builtin_popcountll(bits);
}

static inline tally joined(tally a, tally b)
{
    return (tally){a.counts + b.counts, a.rows_with_holes | b.rows_with_holes, a.steps | b.steps};
}

/* Each walled-in cell adds 1, and 1 for each empty cell in the run beneath it. */
static inline uint64_t well_sum(uint64_t column, uint64_t walled_in, bool whole_wells)
{
    const uint64_t empty = ~column;
    for (uint64_t lower = walled_in; whole_wells && lower; lower = lower >> 1 & empty & ~walled_in)
        walled_in |= lower;
    uint64_t sum = 0;
    for (; walled_in; walled_in = walled_in >> 1 & empty)
        sum += ones(walled_in);
    return sum;
}

static inline tally column_tally(const survey *field, const uint64_t *walled, int x)
{
    const uint64_t left = walled[x], column = walled[x + 1], right = walled[x + 2];
    const int height = gf_fall_column_height(column);
    const uint64_t holes = ~column & gf_fall_rows_below(height);
    const uint64_t row_changes =
        ones(left ^ column) + (x + 1 == field->width) * ones(column ^ right);
    const uint64_t wells = well_sum(column, ~column & left & right, field->whole_wells);
    const int step = height - gf_fall_column_height(left);
    return (tally){
        row_changes << ROW_CHANGES | ones(column ^ (column << 1 | 1)) << COLUMN_CHANGES |
            ones(holes) << HOLES | ones(column & (column + 1)) << HOLE_DEPTH | wells << WELLS,
        holes,
        (uint64_t)(x > 0) << ((32 + step) & 63),
    };
}

static void survey_board(survey *field, const gf_fall_board *board, int height)
{
    const int width = field->width;
    field->walled[0] = field->walled[width + 1] = gf_fall_rows_below(height);
    memcpy(field->walled + 1, board->columns, (size_t)width * sizeof *board->columns);
    field->before[0] = field->from[width] = (tally){0};
    field->full_before[0] = field->full_from[width] = ~UINT64_C(0);
    for (int x = 0; x < width; x++) {
        field->from[x] = column_tally(field, field->walled, x);
        field->before[x + 1] = joined(field->before[x], field->from[x]);
        field->full_before[x + 1] = field->full_before[x] & board->columns[x];
    }
    for (int x = width - 1; x >= 0; x--) {
        field->from[x] = joined(field->from[x], field->from[x + 1]);
        field->full_from[x] = field->full_from[x + 1] & board->columns[x];
    }
}

static inline double worth_of(const gf_fall_bot *bot, tally total, double landing_height,
                              int eroded)
{
    const uint64_t counts = total.counts;
    return bot->landing_height * landing_height + bot->eroded_cells * eroded +
           bot->row_transitions * (int)(counts >> ROW_CHANGES & 0xFFF) +
           bot->column_transitions * (int)(counts >> COLUMN_CHANGES & 0xFFF) +
           bot->holes * (int)(counts >> HOLES & 0xFFF) + bot->wells * (int)(counts >> WELLS) +
           bot->hole_depth * (int)(counts >> HOLE_DEPTH & 0xFFF) +
           bot->rows_with_holes * (int)ones(total.rows_with_holes) +
           bot->diversity * (int)ones(total.steps >> 30 & 0x1F);
}

/* The rare placement that clears rows changes every column. */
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
    field.width = setup->width;
    field.whole_wells = bot->whole_wells;
    survey_board(&field, &after, setup->height);
    return worth_of(bot, field.from[0], pose.y + (shape->height - 1) / 2.0,
                    (int)(cells * ones(full)));
}

void WEIGH_FUNCTION(const gf_fall_setup *setup, const gf_fall_bot *bot, const gf_fall_board *board,
                    int letter, gf_fall_option *options, size_t count)
{
    survey field;
    field.width = setup->width;
    field.whole_wells = bot->whole_wells;
    survey_board(&field, board, setup->height);

    for (gf_fall_option *option = options; option < options + count; option++) {
        const gf_fall_pose pose = option->pose;
        const gf_fall_shape *shape = &setup->pieces[letter].shapes[pose.state];
        const int end = pose.x + shape->width;
        uint64_t full = field.full_before[pose.x] & field.full_from[end];
        for (int x = pose.x; x < end; x++)
            full &= field.walled[x + 1] |= shape->columns[x - pose.x] << pose.y;

        if (full) {
            option->worth = weigh_clear(setup, bot, board, shape, pose);
        } else if (pose.y + shape->height > setup->height) {
            option->worth = -INFINITY;
        } else {
            const int first = pose.x - (pose.x > 0), last = end + (end < field.width);
            tally total = joined(field.before[first], field.from[last]);
            for (int x = first; x < last; x++)
                total = joined(total, column_tally(&field, field.walled, x));
            option->worth = worth_of(bot, total, pose.y + (shape->height - 1) / 2.0, 0);
        }
        for (int x = pose.x; x < end; x++)
            field.walled[x + 1] = board->columns[x];
    }
}
