/* A bitboard flood fill: each word holds every height of the piece in one state and one column. */
#include "fall/moves/placements.h"

/* Empty columns on either side, so that no shift or kick needs a bounds check. */
enum { MARGIN = GF_FALL_LONGEST_KICK + 2, SPAN = GF_FALL_MAX_WIDTH + 2 * MARGIN };

typedef struct {
    const gf_fall_piece *piece;
    int end; /* the columns in use are MARGIN up to this */
    uint64_t room[4][SPAN], reached[4][SPAN];
    uint64_t turned[2][4][SPAN]; /* reached by a turn: with any other kick, or the fifth */
} flood;

static uint64_t raised(uint64_t positions, int rows)
{
    return rows >= 0 ? positions << rows : positions >> -rows;
}

/* Everything in `room` that lies below one of `positions` with no gap in between: a Kogge-Stone
 * occluded fill. */
static uint64_t fill_down(uint64_t positions, uint64_t room)
{
    for (int rows = 1; rows < 64; rows *= 2) {
        positions |= positions >> rows & room;
        room &= room >> rows;
    }
    return positions;
}

static void find_room(flood *fill, const gf_fall_board *board, int width)
{
    for (int state = 0; state < fill->piece->states; state++) {
        const gf_fall_shape *shape = &fill->piece->shapes[state];
        for (int x = 0; x + shape->width <= width; x++) {
            uint64_t blocked = ~gf_fall_rows_below(GF_FALL_CEILING);
            for (int i = 0; i < 4; i++)
                blocked |= board->columns[x + shape->cells[i].x] >> shape->cells[i].y;
            fill->room[state][MARGIN + x] = ~blocked;
        }
    }
}

/* Makes every move out of `fresh` positions, and adds what is new to `pending`. */
static void move_from(flood *fill, int state, int x, uint64_t fresh, uint64_t pending[4][SPAN])
{
    for (int next = x - 1; next <= x + 1; next += 2)
        pending[state][next] |= fresh & fill->room[state][next] & ~fill->reached[state][next];

    for (int way = 0; way < fill->piece->ways; way++) {
        const gf_fall_turn *turn = &fill->piece->shapes[state].turns[way];
        const int to = turn->to;
        const gf_fall_cell *kicks = turn->kicks;
        uint64_t unturned = fresh;
        for (int k = 0; k < turn->count && unturned; k++) {
            const int next = x + kicks[k].x;
            const uint64_t arrived = raised(unturned, kicks[k].y) & fill->room[to][next];
            unturned &= ~raised(arrived, -kicks[k].y);
            fill->turned[gf_fall_is_far_kick(way, k)][to][next] |= arrived;
            pending[to][next] |= arrived & ~fill->reached[to][next];
        }
    }
}

static void spread(flood *fill, gf_fall_pose start)
{
    uint64_t pending[4][SPAN] = {0};
    pending[start.state][MARGIN + start.x] = UINT64_C(1) << start.y;
    for (bool moved = true; moved;) {
        moved = false;
        for (int state = 0; state < fill->piece->states; state++) {
            for (int x = MARGIN; x < fill->end; x++) {
                if (!pending[state][x])
                    continue;
                const uint64_t fresh =
                    fill_down(pending[state][x], fill->room[state][x]) & ~fill->reached[state][x];
                pending[state][x] = 0;
                fill->reached[state][x] |= fresh;
                move_from(fill, state, x, fresh, pending);
                moved = true;
            }
        }
    }
}

/* Lists the T's placements in one column under the label of each way to arrive. */
static void label_spins(const flood *fill, const gf_fall_board *board, int state, int x,
                        gf_fall_placements *placements)
{
    const uint64_t *reached = &fill->reached[state][MARGIN + x];
    const uint64_t resting = placements->at[GF_FALL_NO_SPIN][state][x];
    const uint64_t by_turn[2] = {fill->turned[0][state][MARGIN + x],
                                 fill->turned[1][state][MARGIN + x]};
    const uint64_t otherwise = reached[-1] | reached[1] | reached[0] >> 1;
    placements->at[GF_FALL_NO_SPIN][state][x] &= otherwise | ~(by_turn[0] | by_turn[1]);
    for (int fifth = 0; fifth < 2; fifth++) {
        for (uint64_t left = resting & by_turn[fifth]; left; left &= left - 1) {
            const gf_fall_pose pose = {state, x, __builtin_ctzll(left)};
            const gf_fall_spin spin =
                gf_fall_spin_of(board, placements->width, fill->piece, pose, fifth);
            placements->at[spin][state][x] |= left & -left;
        }
    }
}

static void find_drops(const gf_fall_board *board, const gf_fall_piece *piece,
                       gf_fall_placements *placements)
{
    for (int state = 0; state < piece->distinct; state++) {
        const gf_fall_shape *shape = &piece->shapes[state];
        for (int x = 0; x + shape->width <= placements->width; x++) {
            const int y = gf_fall_drop_row(board, shape, x);
            placements->at[GF_FALL_NO_SPIN][state][x] = y < GF_FALL_CEILING ? UINT64_C(1) << y : 0;
        }
    }
}

static void clear_placements(gf_fall_placements *placements, const gf_fall_piece *piece, int width,
                             bool spins)
{
    placements->spins = spins ? GF_FALL_FULL_SPIN + 1 : 1;
    placements->states = piece->states;
    placements->width = width;
    memset(placements->at, 0, (size_t)placements->spins * sizeof placements->at[0]);
}

void gf_fall_find_placements(const gf_fall_setup *setup, const gf_fall_board *board, int letter,
                             gf_fall_pose start, gf_fall_spin_labels labels,
                             gf_fall_placements *placements)
{
    const gf_fall_piece *piece = &setup->pieces[letter];
    if (letter != GF_FALL_T)
        labels = GF_FALL_IGNORE_SPINS;
    if (setup->config.rules.timed) {
        gf_fall_flood_placements(piece, board, setup->width, start, labels, placements);
    } else {
        clear_placements(placements, piece, setup->width, false);
        find_drops(board, piece, placements);
    }
}

void gf_fall_flood_placements(const gf_fall_piece *piece, const gf_fall_board *board, int width,
                              gf_fall_pose start, gf_fall_spin_labels labels,
                              gf_fall_placements *placements)
{
    const bool spins = labels == GF_FALL_LABEL_SPINS;
    clear_placements(placements, piece, width, spins);
    if (!gf_fall_fits(board, width, &piece->shapes[start.state], start.x, start.y))
        return;

    flood fill = {piece, MARGIN + width};
    find_room(&fill, board, width);
    spread(&fill, start);
    for (int state = 0; state < piece->states; state++) {
        for (int x = 0; x < width; x++) {
            placements->at[GF_FALL_NO_SPIN][piece->shapes[state].twin][x] |=
                fill.reached[state][MARGIN + x] & ~(fill.room[state][MARGIN + x] << 1);
            if (spins)
                label_spins(&fill, board, state, x, placements);
        }
    }
    if (spins && !gf_fall_fits(board, width, &piece->shapes[start.state], start.x,
                               start.y - 1)) /* it may lock without having moved */
        placements->at[GF_FALL_NO_SPIN][start.state][start.x] |= UINT64_C(1) << start.y;
}

int gf_fall_placements_count(const gf_fall_placements *placements)
{
    int count = 0;
    for (int spin = 0; spin < placements->spins; spin++)
        for (int state = 0; state < placements->states; state++)
            for (int x = 0; x < placements->width; x++)
                for (uint64_t left = placements->at[spin][state][x]; left; left &= left - 1)
                    count++;
    return count;
}

bool gf_fall_placements_take(gf_fall_placements *placements, gf_fall_pose *pose)
{
    for (; (int)pose->spin < placements->spins; pose->spin++, pose->state = 0) {
        for (; pose->state < placements->states; pose->state++, pose->x = 0) {
            for (; pose->x < placements->width; pose->x++) {
                uint64_t *left = &placements->at[pose->spin][pose->state][pose->x];
                if (*left) {
                    pose->y = __builtin_ctzll(*left);
                    *left &= *left - 1;
                    return true;
                }
            }
        }
    }
    return false;
}
