/* The placements of one piece on a batch of low boards.
 *
 * Above a low stack a piece can take any state in any column, so a search starts from the whole top
 * row. Falls and slides then find nearly everything, and turns are tried only into the columns
 * where some board still misses a position. */
#ifndef GF_FALL_MOVES_LANE_SEARCH_H
#define GF_FALL_MOVES_LANE_SEARCH_H

#include "fall/moves/lanes.h"
#include "fall/rotation/srs_kicks.h"

enum {
    /* A turn lowers a piece by up to two rows, so this many must be clear above the stack. */
    HEADROOM = 2,
    /* Solid columns on either side, so that no shift or kick needs a bounds check. */
    MARGIN = 3,
    SPAN = GF_FALL_MAX_WIDTH + 2 * MARGIN
};

/* Positions by state and column. It starts zeroed, and serves one piece. */
typedef struct {
    lanes room[4][SPAN], reached[4][SPAN];
    /* A bit for each column that misses a position, and for each that may gain by another try. */
    uint32_t open[4], stale[4];
} search;

/* The boards' columns, lowered by 0 to 3 rows: what a shape's cell in that row runs into. */
typedef struct {
    lanes by_row[4][GF_FALL_MAX_WIDTH];
} obstacles;

/* Finds where a shape fits, and where it gets by falling and by one sweep in each direction. */
ALWAYS_INLINE void drop_in(search *found, const obstacles *blocked, const gf_fall_shape *shape,
                           int state, int columns)
{
    lanes *room = found->room[state] + MARGIN, *reached = found->reached[state] + MARGIN;
    const lanes *under[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        under[i] = blocked->by_row[shape->cells[i].y] + shape->cells[i].x;
    lanes edge = {0};
    for (int x = 0; x < columns; x++) {
        const lanes vacant = ~(under[0][x] | under[1][x] | under[2][x] | under[3][x]);
        room[x] = vacant;
        edge = reached[x] = fill_down((edge | 1) & vacant, vacant);
    }
    uint32_t open = 0;
    for (int x = columns - 1; x >= 0; x--) {
        const lanes vacant = room[x];
        edge = reached[x] = fill_down((reached[x] | edge) & vacant, vacant);
        open = open << 1 | (nonzero(vacant ^ edge) != 0);
    }
    found->open[state] = found->stale[state] = open;
}

/* The positions inside the stack from which a move of `rows` upwards ends in `room`. Above the top
 * row there is room, unless the column is a `wall`. */
ALWAYS_INLINE lanes leads_to(lanes room, int rows, bool wall)
{
    if (rows > HEADROOM && !wall)
        return ~(~room << rows);
    return raised(room, -rows);
}

/* Where in column `x` of a state an SRS turn can end: a kick leads there, and no earlier one would
 * have fitted. */
ALWAYS_INLINE lanes by_kicks(const search *found, bool is_i, int state, int way, int x, int columns)
{
    const int from = (state + (way == GF_FALL_CLOCKWISE ? 3 : 1)) % 4;
    const lanes *reached = found->reached[from] + MARGIN + x,
                *room = found->room[state] + MARGIN + x;
    lanes all = {0};
#pragma GCC unroll 5
    for (int k = 0; k < GF_FALL_SRS_KICKS; k++) {
        const gf_fall_cell kick = gf_fall_srs_kick(is_i, from, way, k);
        lanes arriving = raised(reached[-kick.x], kick.y);
#pragma GCC unroll 4
        for (int earlier = 0; earlier < k; earlier++) {
            const gf_fall_cell other = gf_fall_srs_kick(is_i, from, way, earlier);
            const int aside = other.x - kick.x;
            arriving &=
                ~leads_to(room[aside], other.y - kick.y,
                          (aside < 0 && x + aside < 0) || (aside > 0 && x + aside >= columns));
        }
        all |= arriving;
    }
    return all;
}

/* The same for a piece that turns in place, or not at all. */
ALWAYS_INLINE lanes by_plain_turn(const search *found, const gf_fall_piece *piece, int state,
                                  int way, int x)
{
    const int from = piece->shapes[state].turns[!way].to;
    const gf_fall_cell move = piece->shapes[from].turns[way].kicks[0];
    return raised(found->reached[from][MARGIN + x - move.x], move.y);
}

/* The usual kicks move a shape's corner by at most one column, and the others by at most three. */
typedef enum { PLAIN_TURNS, USUAL_KICKS, I_KICKS } turning;

/* Tries every move into the stale columns of a state. Returns a bit for each column that gained. */
ALWAYS_INLINE uint32_t retry(search *found, const gf_fall_piece *piece, turning kind, int state,
                             int columns)
{
    const lanes *room = found->room[state] + MARGIN;
    lanes *reached = found->reached[state] + MARGIN;
    uint32_t gained = 0, closed = 0;
    for (uint32_t left = found->stale[state] & found->open[state]; left; left &= left - 1) {
        const int x = __builtin_ctz(left);
        lanes arrivals = reached[x - 1] | reached[x + 1];
#pragma GCC unroll 2
        for (int way = 0; way < 2; way++)
            arrivals |= kind == PLAIN_TURNS
                            ? by_plain_turn(found, piece, state, way, x)
                            : by_kicks(found, kind == I_KICKS, state, way, x, columns);
        const lanes vacant = room[x], before = reached[x];
        const lanes after = reached[x] = fill_down((before | arrivals) & vacant, vacant);
        gained |= (uint32_t)(nonzero(after ^ before) != 0) << x;
        closed |= (uint32_t)(nonzero(after ^ vacant) == 0) << x;
    }
    found->open[state] &= ~closed;
    return gained;
}

ALWAYS_INLINE uint32_t widened(uint32_t columns)
{
    return columns | columns << 1 | columns >> 1;
}

/* Retries each state in turn until none gains. It is compiled apart for each state and kind of
 * turn, so that every kick is a constant. */
ALWAYS_INLINE void settle(search *found, const gf_fall_piece *piece, turning kind, int width)
{
    for (uint32_t pending = 1; pending;) {
#pragma GCC unroll 4
        for (int state = 0; state < 4; state++) {
            const gf_fall_shape *shape = &piece->shapes[state];
            const uint32_t beside =
                widened(retry(found, piece, kind, state, width - shape->width + 1));
            const uint32_t kicked_into = kind == USUAL_KICKS ? beside : widened(widened(beside));
            found->stale[state] = beside;
            found->stale[shape->turns[GF_FALL_CLOCKWISE].to] |= kicked_into;
            found->stale[shape->turns[GF_FALL_ANTICLOCKWISE].to] |= kicked_into;
        }
        pending = 0;
        for (int state = 0; state < 4; state++)
            pending |= found->stale[state] & found->open[state];
    }
}

/* Finds every position within reach. Of two states with the same cells, the first has those of
 * both. */
static void search_all(search *found, const batch *boards, const gf_fall_piece *piece, int width)
{
    obstacles blocked;
    for (int x = 0; x < width; x++)
#pragma GCC unroll 4
        for (int row = 0; row < 4; row++)
            blocked.by_row[row][x] = boards->columns[x] << row;
    for (int state = 0; state < piece->states; state++)
        drop_in(found, &blocked, &piece->shapes[state], state,
                width - piece->shapes[state].width + 1);
    if (piece->shapes[0].turns[GF_FALL_CLOCKWISE].count < GF_FALL_SRS_KICKS)
        settle(found, piece, PLAIN_TURNS, width);
    else if (piece->shapes[0].width == 4)
        settle(found, piece, I_KICKS, width);
    else
        settle(found, piece, USUAL_KICKS, width);
    for (int state = 0; state < piece->states; state++) {
        const int twin = piece->shapes[state].twin;
        for (int x = MARGIN; twin != state && x < MARGIN + width; x++)
            found->reached[twin][x] |= found->reached[state][x];
    }
}

/* The placements in one column of a distinct state. */
ALWAYS_INLINE lanes landings_in(const search *found, int state, int x)
{
    return floors_of(found->reached[state][MARGIN + x]);
}

#endif
