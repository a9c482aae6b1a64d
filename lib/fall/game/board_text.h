/* Boards as people write them: rows of text, or fumen strings (version 115). */
#ifndef GF_FALL_GAME_BOARD_TEXT_H
#define GF_FALL_GAME_BOARD_TEXT_H

#include "fall/rotation/piece.h"

enum { GF_FALL_FUMEN_WIDTH = 10, GF_FALL_FUMEN_HEIGHT = 23, GF_FALL_MAX_COMMENT = 4096 };

/* A board with its colours, and what else a fumen page holds. */
typedef struct {
    int width;                                         /* 0 if there are no rows to tell by */
    char cells[GF_FALL_MAX_HEIGHT][GF_FALL_MAX_WIDTH]; /* a piece's letter, 'X', or 0 if empty */

    int pages; /* in the whole fumen; 0 for rows of text */
    char garbage[GF_FALL_FUMEN_WIDTH + 1];
    char comment[GF_FALL_MAX_COMMENT];
    bool has_piece;
    int letter, state;
    gf_fall_cell pivot;
} gf_fall_board_text;

/* Reads either form. `page` counts from 1. */
bool gf_fall_board_text_read(const gf_source *source, int page, gf_fall_board_text *diagram,
                             gf_error *error);

/* `text` is what follows "v115@". */
bool gf_fall_fumen_decode(gf_span text, int page, gf_fall_board_text *diagram, gf_error *error);

/* Writes a page of grey cells. False, writing nothing, if the board is not of a fumen's size. */
bool gf_fall_fumen_encode(gf_buffer *out, const gf_fall_board *board, int width);

gf_fall_board gf_fall_board_from_text(const gf_fall_board_text *diagram);

/* Writes the rows from the highest filled one down. Cells take their letters from `diagram` where
 * it is given. */
void gf_fall_put_board(gf_buffer *out, const gf_fall_board *board, int width,
                       const gf_fall_board_text *diagram);

#endif
