#include "fall/rotation/piece.h"

#include "fall/rotation/srs_kicks.h"

#include <ctype.h>

/* State 0 of each piece, from its pivot, with y up. */
static const gf_fall_cell srs_cells[GF_FALL_PIECES][4] = {
    [GF_FALL_I] = {{-1, 0}, {0, 0}, {1, 0}, {2, 0}},
    [GF_FALL_O] = {{0, 0}, {1, 0}, {0, 1}, {1, 1}},
    [GF_FALL_T] = {{-1, 0}, {0, 0}, {1, 0}, {0, 1}},
    [GF_FALL_L] = {{-1, 0}, {0, 0}, {1, 0}, {1, 1}},
    [GF_FALL_J] = {{-1, 0}, {0, 0}, {1, 0}, {-1, 1}},
    [GF_FALL_S] = {{-1, 0}, {0, 0}, {0, 1}, {1, 1}},
    [GF_FALL_Z] = {{0, 0}, {1, 0}, {-1, 1}, {0, 1}},
};

static gf_fall_cell turned(gf_fall_cell cell, int quarters)
{
    for (int i = 0; i < quarters; i++)
        cell = (gf_fall_cell){cell.y, -cell.x};
    return cell;
}

gf_fall_cell gf_fall_srs_cell(int letter, int state, int index)
{
    return turned(srs_cells[letter][index], state);
}

/* NES pieces spawn in SRS's state 2. Those with two states then turn anticlockwise (S and Z) or
 * clockwise (I). */
static gf_fall_cell nes_cell(int letter, int state, int index)
{
    const bool backwards = letter == GF_FALL_S || letter == GF_FALL_Z;
    return gf_fall_srs_cell(letter, backwards ? 2 - state : 2 + state, index);
}

static gf_fall_shape shape_of(int letter, int state, gf_fall_rotation rotation)
{
    gf_fall_shape shape = {0};
    for (int i = 0; i < 4; i++) {
        const gf_fall_cell cell = rotation == GF_FALL_TURNS_NES
                                      ? nes_cell(letter, state, i)
                                      : gf_fall_srs_cell(letter, state, i);
        shape.cells[i] = cell;
        shape.pivot.x = -cell.x > shape.pivot.x ? -cell.x : shape.pivot.x;
        shape.pivot.y = -cell.y > shape.pivot.y ? -cell.y : shape.pivot.y;
    }
    for (gf_fall_cell *cell = shape.cells; cell < shape.cells + 4; cell++) {
        *cell = (gf_fall_cell){cell->x + shape.pivot.x, cell->y + shape.pivot.y};
        shape.columns[cell->x] |= UINT64_C(1) << cell->y;
        shape.width = cell->x >= shape.width ? cell->x + 1 : shape.width;
        shape.height = cell->y >= shape.height ? cell->y + 1 : shape.height;
    }
    return shape;
}

/* Fills in the clockwise turn out of `from`, and the turn back. */
static void link_states(gf_fall_piece *piece, int from, const gf_fall_cell *kicks, int count)
{
    const int to = (from + 1) % piece->states;
    gf_fall_shape *before = &piece->shapes[from], *after = &piece->shapes[to];
    gf_fall_turn *there = &before->turns[GF_FALL_CLOCKWISE],
                 *back = &after->turns[GF_FALL_ANTICLOCKWISE];
    for (int k = 0; k < count; k++) {
        const gf_fall_cell move = {kicks[k].x + before->pivot.x - after->pivot.x,
                                   kicks[k].y + before->pivot.y - after->pivot.y};
        there->kicks[k] = move;
        back->kicks[k] = (gf_fall_cell){-move.x, -move.y};
    }
    there->to = to;
    back->to = from;
    there->count = back->count = count;
    there->in_place = there->kicks[0];
    back->in_place = back->kicks[0];
}

/* Two quarter turns, without a kick. */
static gf_fall_turn half_turn_of(const gf_fall_piece *piece, int from)
{
    const gf_fall_turn *first = &piece->shapes[from].turns[GF_FALL_CLOCKWISE];
    const gf_fall_turn *second = &piece->shapes[first->to].turns[GF_FALL_CLOCKWISE];
    const gf_fall_cell move = {first->in_place.x + second->in_place.x,
                               first->in_place.y + second->in_place.y};
    return (gf_fall_turn){second->to, first->count > 0, move, {move}};
}

gf_fall_piece gf_fall_piece_of(int letter, gf_fall_rotation rotation)
{
    const bool nes = rotation == GF_FALL_TURNS_NES;
    const bool symmetric = letter == GF_FALL_I || letter == GF_FALL_S || letter == GF_FALL_Z;
    const int kicks = letter == GF_FALL_O ? 0 : nes ? 1 : GF_FALL_SRS_KICKS;
    gf_fall_piece piece = {letter == GF_FALL_O ? 1 : nes && symmetric ? 2 : 4, .ways = 2};
    piece.distinct = symmetric ? 2 : piece.states;
    for (int state = 0; state < piece.states; state++) {
        piece.shapes[state] = shape_of(letter, state, rotation);
        piece.shapes[state].twin = state % piece.distinct;
    }
    for (int state = 0; state < piece.states; state++)
        link_states(&piece, state,
                    (letter == GF_FALL_I && !nes ? gf_fall_i_kicks : gf_fall_kicks)[state], kicks);
    for (int state = 0; state < piece.states; state++)
        piece.shapes[state].turns[GF_FALL_HALF_WAY] = half_turn_of(&piece, state);
    return piece;
}

bool gf_fall_queue_parse(const char *text, gf_fall_queue *queue, gf_error *error)
{
    static const char letters[] = GF_FALL_LETTERS;
    queue->count = 0;
    for (const char *c = text; c && *c; c++) {
        if (*c == ',' || gf_is_space(*c))
            continue;
        const char *letter = strchr(letters, toupper((unsigned char)*c));
        if (!letter)
            return gf_fail(error, "queue cannot be '%.60s'; it takes letters from %s", text,
                           letters);
        if (queue->count == GF_FALL_MAX_QUEUE)
            return gf_fail(error, "queue holds at most %d pieces", GF_FALL_MAX_QUEUE);
        queue->pieces[queue->count++] = (uint8_t)(letter - letters);
    }
    return !text || queue->count > 0 ||
           gf_fail(error, "queue is empty; it takes letters from %s", letters);
}

void gf_fall_cells_of(const gf_fall_piece *piece, gf_fall_pose pose, gf_fall_cell cells[4])
{
    for (int i = 0; i < 4; i++) {
        const gf_fall_cell cell = piece->shapes[pose.state].cells[i];
        cells[i] = (gf_fall_cell){pose.x + cell.x, pose.y + cell.y};
    }
}

gf_short_text gf_fall_cells_text(const gf_fall_cell cells[4])
{
    return gf_format_short("%d:%d %d:%d %d:%d %d:%d", cells[0].x, cells[0].y, cells[1].x,
                           cells[1].y, cells[2].x, cells[2].y, cells[3].x, cells[3].y);
}

uint64_t gf_fall_place(gf_fall_board *board, int width, const gf_fall_shape *shape, int x, int y)
{
    for (int i = 0; i < shape->width; i++)
        board->columns[x + i] |= shape->columns[i] << y;
    uint64_t full = ~UINT64_C(0);
    for (int i = 0; i < width; i++)
        full &= board->columns[i];

    for (uint64_t left = full; left;) {
        const uint64_t below = gf_fall_rows_below(gf_fall_column_height(left) - 1);
        for (int i = 0; i < width; i++)
            board->columns[i] = (board->columns[i] & below) | (board->columns[i] >> 1 & ~below);
        left &= below;
    }
    return full;
}

int gf_fall_stack_height(const gf_fall_board *board, int width)
{
    uint64_t any = 0;
    for (int x = 0; x < width; x++)
        any |= board->columns[x];
    return gf_fall_column_height(any);
}

gf_fall_spin gf_fall_spin_of(const gf_fall_board *board, int width, const gf_fall_piece *tee,
                             gf_fall_pose pose, bool far_kick)
{
    const gf_fall_shape *shape = &tee->shapes[pose.state];
    const gf_fall_cell nose = {shape->cells[3].x - shape->pivot.x,
                               shape->cells[3].y - shape->pivot.y};
    int corners = 0, in_front = 0;
    for (int quarter = 0; quarter < 4; quarter++) {
        const gf_fall_cell corner = turned((gf_fall_cell){1, 1}, quarter);
        const int x = pose.x + shape->pivot.x + corner.x, y = pose.y + shape->pivot.y + corner.y;
        const bool solid = x < 0 || x >= width || y < 0 || (board->columns[x] >> y & 1);
        corners += solid;
        in_front += solid && corner.x * nose.x + corner.y * nose.y > 0;
    }
    if (corners < 3)
        return GF_FALL_NO_SPIN;
    return in_front == 2 || far_kick ? GF_FALL_FULL_SPIN : GF_FALL_MINI_SPIN;
}
