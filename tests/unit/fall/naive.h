/* Cell-by-cell versions that share nothing with the library but its structs: the truth for the
 * tests, and the baseline for the benchmark. */
#ifndef GF_TESTS_FALL_NAIVE_H
#define GF_TESTS_FALL_NAIVE_H

#include "fall/bot/bot.h"

enum { NAIVE_ROWS = 32, NAIVE_COLUMNS = 16 };

typedef struct {
    int width;
    bool cells[NAIVE_ROWS][NAIVE_COLUMNS];
} naive_board;

naive_board naive_board_of(const gf_fall_board *board, int width);

/* By a breadth-first search over single SRS positions. The last piece is counted, not played. */
int64_t naive_count(const naive_board *board, const char *queue, int spawn_y);

/* The worth of dropping a shape straight down with its left edge in column `x`. */
double naive_value(const naive_board *board, int height, const gf_fall_bot *bot,
                   const gf_fall_shape *shape, int x);

#endif
