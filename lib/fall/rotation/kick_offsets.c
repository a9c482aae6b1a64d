#include "fall/rotation/kick_offsets.h"

#include "fall/rotation/srs_kicks.h"

enum { STATES = 4 };

static gf_fall_cell minus(gf_fall_cell a, gf_fall_cell b)
{
    return (gf_fall_cell){a.x - b.x, a.y - b.y};
}

static bool is_zero(gf_fall_cell cell)
{
    return cell.x == 0 && cell.y == 0;
}

gf_fall_cell gf_fall_srs_offset(bool is_i, int state, int k)
{
    static const int i_spawn_x[GF_FALL_SRS_KICKS] = {0, -1, 2, -1, 2};
    gf_fall_cell offset = {is_i ? i_spawn_x[k] : 0, 0};
    for (int from = 0; from < state; from++)
        offset = minus(offset, (is_i ? gf_fall_i_kicks : gf_fall_kicks)[from][k]);
    return offset;
}

typedef struct {
    int count;
    gf_fall_cell of[STATES][GF_FALL_MAX_KICKS];
} offset_table;

/* A lone (0,0) is short for a row of them, as in `[(0, 0)] * 5`. */
static bool read_by_state(const gf_fall_kick_row *rows, offset_table *offsets)
{
    *offsets = (offset_table){rows[1].count};
    unsigned states = 0;
    for (int i = 0; i < STATES; i++) {
        const gf_fall_kick_row *row = &rows[i];
        const int state = row->label.state_count == 1 ? row->label.states[0] : i;
        if (row->count != offsets->count && !(row->count == 1 && is_zero(row->tests[0])))
            return false;
        memcpy(offsets->of[state], row->tests, (size_t)row->count * sizeof *row->tests);
        states |= 1U << state;
    }
    return states == (1U << STATES) - 1;
}

static bool read_by_test(const gf_fall_kick_row *rows, offset_table *offsets)
{
    *offsets = (offset_table){GF_FALL_SRS_KICKS};
    for (int k = 0; k < offsets->count; k++) {
        if (rows[k].count != STATES)
            return false;
        for (int state = 0; state < STATES; state++)
            offsets->of[state][k] = rows[k].tests[state];
    }
    return true;
}

/* Rows of kicks all start with the turn in place, and do not repeat it. Among offsets, the spawn
 * state repeats it, or for the I the others start elsewhere. A piece's four cells are no offsets.
 */
static bool are_offsets(const offset_table *offsets)
{
    int moved = 0;
    for (int state = 1; state < STATES; state++)
        moved += !is_zero(offsets->of[state][0]);
    return offsets->count > 1 && is_zero(offsets->of[0][0]) &&
           ((is_zero(offsets->of[0][1]) && is_zero(offsets->of[2][1])) ||
            (moved > 1 && offsets->count >= GF_FALL_SRS_KICKS));
}

/* The first difference only moves the pivot, and is the turn in place. */
static gf_fall_kick_row turn_of(const offset_table *offsets, gf_fall_kick_row row, int from, int to)
{
    const gf_fall_cell *left = offsets->of[from], *entered = offsets->of[to];
    row.label = (gf_fall_kick_label){row.label.pieces, {from, to}, 2, -1, .says_kick = true};
    row.from_offsets = true;
    row.count = offsets->count;
    for (int k = 0; k < row.count; k++)
        row.tests[k] = minus(minus(left[k], entered[k]), minus(left[0], entered[0]));
    return row;
}

/* How many rows stand side by side from `first`, without naming a turn or a way. */
static size_t count_table(const gf_fall_kick_row *first, const gf_fall_kick_row *end)
{
    const gf_fall_kick_row *row = first;
    while (row < end && row->table == first->table && row->label.pieces == first->label.pieces &&
           row->label.state_count < 2 && row->label.way < 0 && !row->malformed)
        row++;
    return (size_t)(row - first);
}

static bool expand_table(gf_fall_kick_rows *rows, size_t first, size_t count)
{
    gf_fall_kick_row *table = rows->items + first;
    const gf_fall_kick_row model = *table;
    offset_table offsets;
    const bool has_shape = count == STATES
                               ? read_by_state(table, &offsets)
                               : count == GF_FALL_SRS_KICKS && read_by_test(table, &offsets);
    if (!has_shape || !are_offsets(&offsets))
        return true;
    for (size_t i = 0; i < count; i++)
        table[i].count = 0;
    for (int from = 0; from < STATES; from++) {
        const int to = (from + 1) % STATES;
        if (!GF_PUSH(rows, turn_of(&offsets, model, from, to)) ||
            !GF_PUSH(rows, turn_of(&offsets, model, to, from)))
            return false;
    }
    return true;
}

bool gf_fall_expand_offsets(gf_fall_kick_rows *rows)
{
    const size_t end = rows->count;
    for (size_t first = 0; first < end;) {
        const size_t count = count_table(rows->items + first, rows->items + end);
        if (!expand_table(rows, first, count))
            return false;
        first += count > 0 ? count : 1;
    }
    return true;
}
