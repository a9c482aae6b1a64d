/* The seven pieces under a rotation system, and the board that they are put on. */
#ifndef GF_FALL_ROTATION_PIECE_H
#define GF_FALL_ROTATION_PIECE_H

#include "core/text/short_text.h"
#include "fall/config.h"

/* A piece is its index in these letters. */
#define GF_FALL_LETTERS "IOTLJSZ"
enum {
    GF_FALL_I,
    GF_FALL_O,
    GF_FALL_T,
    GF_FALL_L,
    GF_FALL_J,
    GF_FALL_S,
    GF_FALL_Z,
    GF_FALL_PIECES
};
enum { GF_FALL_CLOCKWISE, GF_FALL_ANTICLOCKWISE, GF_FALL_HALF_WAY, GF_FALL_WAYS };
enum { GF_FALL_SRS_KICKS = 5, GF_FALL_MAX_KICKS = 12, GF_FALL_MAX_QUEUE = 4096 };

/* No piece's lowest row reaches this one, so that every cell fits in a column's 64 bits. */
enum { GF_FALL_CEILING = 60 };

/* Its moves are those of the corner of the piece's tight bounding box. */
typedef struct {
    int to, count;
    gf_fall_cell in_place;                 /* without a kick */
    gf_fall_cell kicks[GF_FALL_MAX_KICKS]; /* to try in order */
} gf_fall_turn;

/* A piece in one of its states. Everything is measured from the bottom left corner of its tight
 * bounding box, so that states which cover the same cells have the same position. */
typedef struct {
    gf_fall_cell cells[4], pivot;
    int width, height;
    uint64_t columns[4];
    int twin; /* the first state with these cells */
    gf_fall_turn turns[GF_FALL_WAYS];
} gf_fall_shape;

typedef struct {
    int states;
    int ways;     /* that a player turns it; every piece has a half turn, for replays */
    int distinct; /* this many states come first, and any others cover the same cells as those */
    gf_fall_shape shapes[4]; /* clockwise from the spawn state */
} gf_fall_piece;

gf_fall_piece gf_fall_piece_of(int letter, gf_fall_rotation rotation);

/* A cell of an SRS piece, as an offset from its pivot. */
gf_fall_cell gf_fall_srs_cell(int letter, int state, int index);

typedef struct {
    int count;
    uint8_t pieces[GF_FALL_MAX_QUEUE];
} gf_fall_queue;

/* NULL is an empty queue. Case, spaces and commas do not matter. */
bool gf_fall_queue_parse(const char *text, gf_fall_queue *queue, gf_error *error);

typedef enum { GF_FALL_NO_SPIN, GF_FALL_MINI_SPIN, GF_FALL_FULL_SPIN } gf_fall_spin;

typedef struct {
    int state, x, y;
    gf_fall_spin spin;
} gf_fall_pose;

void gf_fall_cells_of(const gf_fall_piece *piece, gf_fall_pose pose, gf_fall_cell cells[4]);
/* "4:0 5:0 6:0 5:1" */
gf_short_text gf_fall_cells_text(const gf_fall_cell cells[4]);

/* The number of rows up to the highest filled cell. A column's top bit is never set. */
static inline int gf_fall_column_height(uint64_t column)
{
    return 63 - __builtin_clzll(column << 1 | 1);
}

static inline uint64_t gf_fall_rows_below(int y)
{
    return (UINT64_C(1) << y) - 1;
}

static inline bool gf_fall_fits(const gf_fall_board *board, int width, const gf_fall_shape *shape,
                                int x, int y)
{
    if (x < 0 || x + shape->width > width || y < 0 || y >= GF_FALL_CEILING)
        return false;
    uint64_t overlap = 0;
    for (int i = 0; i < shape->width; i++)
        overlap |= board->columns[x + i] >> y & shape->columns[i];
    return overlap == 0;
}

/* Turns `pose` by the first kick that fits, and returns its number, from 0; -1 if none does. */
static inline int gf_fall_try_turn(const gf_fall_board *board, int width,
                                   const gf_fall_piece *piece, int way, gf_fall_pose *pose)
{
    const gf_fall_turn *turn = &piece->shapes[pose->state].turns[way];
    for (int k = 0; k < turn->count; k++) {
        const gf_fall_pose turned = {turn->to, pose->x + turn->kicks[k].x,
                                     pose->y + turn->kicks[k].y};
        if (gf_fall_fits(board, width, &piece->shapes[turn->to], turned.x, turned.y)) {
            *pose = turned;
            return k;
        }
    }
    return -1;
}

/* The fifth kick of a quarter turn makes any T-spin a full one. */
static inline bool gf_fall_is_far_kick(int way, int kick)
{
    return way != GF_FALL_HALF_WAY && kick == GF_FALL_SRS_KICKS - 1;
}

/* Adds a piece and removes the rows that are then full. Returns those, as a bit for each. */
uint64_t gf_fall_place(gf_fall_board *board, int width, const gf_fall_shape *shape, int x, int y);
int gf_fall_stack_height(const gf_fall_board *board, int width);

/* By the three-corner rule, what a T earns by turning into `pose`. */
gf_fall_spin gf_fall_spin_of(const gf_fall_board *board, int width, const gf_fall_piece *tee,
                             gf_fall_pose pose, bool far_kick);

#endif
