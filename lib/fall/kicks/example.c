/* Filling a cell can only make a test fail. So if any board lets one table choose its test i and
 * the other its test j, the board does that is solid but for the piece's start and those two ends.
 * Trying every i and j on such a cave decides the question; a shaft then makes it a real board. */
#include "fall/kicks/example.h"

#include "fall/moves/placements.h"

#include <stdlib.h>

enum {
    START_X = 12,
    START_Y = 8,
    SOLID_ROWS = 24,
    USUAL_WIDTH = 10,
    LONGEST_SLIDE = 4,
    THICKEST_ROOF = 4
};

typedef enum { NO_EXAMPLE, CLOSED, REACHABLE, CHANGES_PLACEMENTS } quality;

typedef struct {
    gf_fall_board board;
    int width;
    gf_fall_pose start;
} position;

static void carve(gf_fall_board *board, const gf_fall_shape *shape, int x, int y)
{
    for (int i = 0; i < shape->width; i++)
        board->columns[x + i] &= ~(shape->columns[i] << y);
}

static void carve_test(position *cave, const gf_fall_piece *piece, int way, int test)
{
    const gf_fall_turn *turn = &piece->shapes[cave->start.state].turns[way];
    if (test >= 0)
        carve(&cave->board, &piece->shapes[turn->to], cave->start.x + turn->kicks[test].x,
              cave->start.y + turn->kicks[test].y);
}

/* A test of -1 stands for a turn that fails. */
static position cave_for(const gf_fall_kick_question *question, int own_test, int srs_test)
{
    position cave = {.width = GF_FALL_MAX_WIDTH, .start = {question->from, START_X, START_Y}};
    for (int x = 0; x < cave.width; x++)
        cave.board.columns[x] = gf_fall_rows_below(SOLID_ROWS);
    carve(&cave.board, &question->srs->shapes[question->from], START_X, START_Y);
    carve_test(&cave, question->own, question->way, own_test);
    carve_test(&cave, question->srs, question->way, srs_test);
    return cave;
}

/* The cave as a board of ordinary size, without a full row. If it is `open`, the piece can come
 * down `slide` columns away, and slide to its start. */
static position dig_out(position cave, const gf_fall_shape *shape, int roof, bool open, int slide)
{
    uint64_t hollow = 0;
    for (int x = 0; x < cave.width; x++)
        hollow |= ~cave.board.columns[x] & gf_fall_rows_below(SOLID_ROWS);
    const int bottom = __builtin_ctzll(hollow), top = gf_fall_column_height(hollow) + roof;
    for (int step = 0; open && step <= abs(slide); step++)
        carve(&cave.board, shape, START_X + (slide < 0 ? -step : step), START_Y);
    for (int y = START_Y; open && y < top; y++)
        carve(&cave.board, shape, START_X + slide, y);

    int left = 0, right = cave.width - 1;
    while (cave.board.columns[left] == gf_fall_rows_below(SOLID_ROWS))
        left++;
    while (cave.board.columns[right] == gf_fall_rows_below(SOLID_ROWS))
        right--;
    const int span = right - left + 3; /* with a wall, and a column for the gaps */
    position real = {.width = span > USUAL_WIDTH ? span : USUAL_WIDTH};
    left -= (real.width - span) / 2;
    real.start = (gf_fall_pose){cave.start.state, START_X - left, START_Y - bottom};
    uint64_t full = ~UINT64_C(0);
    for (int x = 0; x < real.width; x++)
        full &= real.board.columns[x] =
            (cave.board.columns[left + x] & gf_fall_rows_below(top)) >> bottom;
    real.board.columns[real.width - 1] &= ~full;
    return real;
}

static bool turns_by(const position *at, const gf_fall_piece *piece, int way, int test,
                     gf_fall_pose *pose)
{
    *pose = at->start;
    return gf_fall_try_turn(&at->board, at->width, piece, way, pose) == test;
}

static bool same_cells(const gf_fall_piece *piece, gf_fall_pose a, gf_fall_pose b)
{
    return a.x == b.x && a.y == b.y && piece->shapes[a.state].twin == piece->shapes[b.state].twin;
}

static gf_fall_pose dropped(const position *at, const gf_fall_piece *piece, gf_fall_pose pose)
{
    while (gf_fall_fits(&at->board, at->width, &piece->shapes[pose.state], pose.x, pose.y - 1))
        pose.y--;
    return pose;
}

static bool placements_differ(const gf_fall_kick_question *question, const position *at)
{
    const gf_fall_pose above = {0, 0, gf_fall_stack_height(&at->board, at->width) + 4};
    gf_fall_placements own, srs;
    gf_fall_flood_placements(question->own, &at->board, at->width, above, GF_FALL_IGNORE_SPINS,
                             &own);
    gf_fall_flood_placements(question->srs, &at->board, at->width, above, GF_FALL_IGNORE_SPINS,
                             &srs);
    return memcmp(own.at[GF_FALL_NO_SPIN], srs.at[GF_FALL_NO_SPIN], sizeof own.at[0]) != 0;
}

typedef struct {
    const gf_fall_kick_question *question;
    int own_test, srs_test;
    quality best;
    gf_fall_kick_example *example;
} example_search;

/* Whether each piece takes its test here, and they end apart. */
static bool parts_ways(const example_search *search, const position *at, gf_fall_pose *own,
                       gf_fall_pose *srs)
{
    const gf_fall_kick_question *question = search->question;
    return turns_by(at, question->own, question->way, search->own_test, own) &&
           turns_by(at, question->srs, question->way, search->srs_test, srs) &&
           !same_cells(question->srs, *own, *srs);
}

static void consider(example_search *search, position at, bool open)
{
    const gf_fall_piece *piece = search->question->srs;
    gf_fall_pose own, srs;
    if (search->best == CHANGES_PLACEMENTS || !parts_ways(search, &at, &own, &srs))
        return;
    const bool lands_apart = !same_cells(piece, dropped(&at, piece, own), dropped(&at, piece, srs));
    const quality found = !open || !lands_apart                      ? CLOSED
                          : placements_differ(search->question, &at) ? CHANGES_PLACEMENTS
                                                                     : REACHABLE;
    if (found <= search->best)
        return;
    search->best = found;
    gf_fall_kick_example *example = search->example;
    *example = (gf_fall_kick_example){GF_FALL_LETTERS[search->question->letter], at.width, at.board,
                                      .reachable = open};
    gf_fall_cells_of(piece, at.start, example->before);
    gf_fall_cells_of(piece, lands_apart ? dropped(&at, piece, own) : own, example->after);
    gf_fall_cells_of(piece, lands_apart ? dropped(&at, piece, srs) : srs, example->srs_after);
}

static void try_tests(example_search *search)
{
    const gf_fall_shape *shape = &search->question->srs->shapes[search->question->from];
    const position cave = cave_for(search->question, search->own_test, search->srs_test);
    gf_fall_pose own, srs;
    if (!parts_ways(search, &cave, &own, &srs))
        return;
    for (int roof = 0; roof <= THICKEST_ROOF; roof++)
        for (int i = 0; i <= 2 * LONGEST_SLIDE; i++)
            consider(search, dig_out(cave, shape, roof, true, i % 2 ? (i + 1) / 2 : -i / 2), true);
    consider(search, dig_out(cave, shape, 2 * THICKEST_ROOF, false, 0), false);
}

bool gf_fall_find_kick_example(const gf_fall_kick_question *question, gf_fall_kick_example *example)
{
    const int own_count = question->own->shapes[question->from].turns[question->way].count;
    example_search search = {question, .example = example};
    for (search.own_test = -1; search.own_test < own_count; search.own_test++)
        for (search.srs_test = -1; search.srs_test < GF_FALL_SRS_KICKS; search.srs_test++)
            if (search.own_test == question->test || search.srs_test == question->test)
                try_tests(&search);
    return search.best != NO_EXAMPLE;
}
