/* The seven pieces under a rotation system, and the board that they are put on. */
#ifndef GF_FALL_GAME_PIECE_H
#define GF_FALL_GAME_PIECE_H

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
enum { GF_FALL_CLOCKWISE, GF_FALL_ANTICLOCKWISE };
enum { GF_FALL_MAX_KICKS = 5, GF_FALL_MAX_QUEUE = 4096 };

/* No piece's lowest row reaches this one, so that every cell fits in a column's 64 bits. */
enum { GF_FALL_CEILING = 60 };

typedef struct {
    int x, y;
} gf_fall_cell;

/* A piece in one of its states. Everything is measured from the bottom left corner of its tight
 * bounding box, so that states which cover the same cells have the same position. */
typedef struct {
    gf_fall_cell cells[4], pivot;
    int width, height;
    uint64_t columns[4];
    int twin; /* the first state with these cells */
    struct {
        int to;
        gf_fall_cell kicks[GF_FALL_MAX_KICKS]; /* moves of the corner, to try in order */
    } turns[2];
} gf_fall_shape;

typedef struct {
    int states, kicks;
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

/* Adds a piece and removes the rows that are then full. Returns those, as a bit for each. */
uint64_t gf_fall_place(gf_fall_board *board, int width, const gf_fall_shape *shape, int x, int y);
int gf_fall_stack_height(const gf_fall_board *board, int width);

/* By the three-corner rule, what a T earns by turning into `pose` with its kick number `kick`, from
 * 0. */
gf_fall_spin gf_fall_spin_of(const gf_fall_board *board, int width, const gf_fall_piece *tee,
                             gf_fall_pose pose, int kick);

#endif
