#include "fall/kicks/compare.h"
#include "unit/fall/fixtures.h"
#include "unit/harness.h"

/* A turn cell by cell, as a game would do it: about the middle of the piece's box, which is at
 * half-cells for the I. Coordinates are doubled while it turns. */
typedef struct {
    int test; /* that fitted; -1 if none did */
    gf_fall_cell cells[4];
} turn_result;

static bool is_free(const gf_fall_board *board, int width, const gf_fall_cell *cells)
{
    for (const gf_fall_cell *cell = cells; cell < cells + 4; cell++)
        if (cell->x < 0 || cell->x >= width || cell->y < 0 ||
            (board->columns[cell->x] >> cell->y & 1))
            return false;
    return true;
}

static void cells_in_box(int letter, int state, gf_fall_cell at, gf_fall_cell cells[4])
{
    const int half = letter == GF_FALL_I;
    for (int i = 0; i < 4; i++) {
        const gf_fall_cell first = gf_fall_srs_cell(letter, 0, i);
        gf_fall_cell doubled = {2 * first.x - half, 2 * first.y + half};
        for (int quarter = 0; quarter < state; quarter++)
            doubled = (gf_fall_cell){doubled.y, -doubled.x};
        cells[i] = (gf_fall_cell){at.x + (doubled.x + half) / 2, at.y + (doubled.y - half) / 2};
    }
}

static turn_result naive_turn(const gf_fall_board *board, int width, int letter,
                              const gf_fall_kick_difference *turn, gf_fall_cell at,
                              const gf_fall_kick_list *kicks)
{
    turn_result result;
    for (result.test = 0; result.test < kicks->count; result.test++) {
        const gf_fall_cell kick = kicks->tests[result.test];
        cells_in_box(letter, turn->to, (gf_fall_cell){at.x + kick.x, at.y + kick.y}, result.cells);
        if (is_free(board, width, result.cells))
            return result;
    }
    result.test = -1;
    cells_in_box(letter, turn->from, at, result.cells);
    return result;
}

static bool test_matters(const gf_fall_board *board, int width, int letter,
                         const gf_fall_kick_difference *turn, gf_fall_cell at,
                         const gf_fall_kick_list lists[2])
{
    const turn_result own = naive_turn(board, width, letter, turn, at, &lists[0]);
    const turn_result srs = naive_turn(board, width, letter, turn, at, &lists[1]);
    return (own.test == turn->test - 1 || srs.test == turn->test - 1) &&
           memcmp(own.cells, srs.cells, sizeof own.cells) != 0;
}

static void check_example(int letter, const gf_fall_kick_difference *found,
                          const gf_fall_kick_list lists[2])
{
    const gf_fall_kick_example *example = &found->example;
    gf_fall_cell origin[4];
    cells_in_box(letter, found->from, (gf_fall_cell){0, 0}, origin);
    const gf_fall_cell at = {example->before[0].x - origin[0].x,
                             example->before[0].y - origin[0].y};
    ASSERT(is_free(&example->board, example->width, example->before) &&
               is_free(&example->board, example->width, example->after),
           "a piece overlaps the board");
    ASSERT(test_matters(&example->board, example->width, letter, found, at, lists),
           "test %d does not show", found->test);
}

static void check_harmless(gf_random *random, int letter, const gf_fall_kick_difference *found,
                           const gf_fall_kick_list lists[2])
{
    const gf_fall_cell at = {5, 5};
    gf_fall_cell start[4];
    cells_in_box(letter, found->from, at, start);
    for (int trial = 0; trial < 3000; trial++) {
        gf_fall_board board = {{0}};
        for (int x = 0; x < 12; x++)
            board.columns[x] =
                gf_random_bits(random) & (trial % 2 ? gf_random_bits(random) : ~0U) & 0xFFF;
        for (int i = 0; i < 4; i++)
            board.columns[start[i].x] &= ~(UINT64_C(1) << start[i].y);
        ASSERT(!test_matters(&board, 12, letter, found, at, lists), "test %d is not harmless",
               found->test);
    }
}

TEST(every_example_shows_its_difference_and_no_random_board_shows_a_harmless_one)
{
    gf_random random = {1};
    int harmless = 0, harmful = 0, reachable = 0;
    for (int trial = 0; trial < 300; trial++) {
        const int letter = (2 + trial % 6) % GF_FALL_PIECES, from = gf_random_below(&random, 4),
                  way = gf_random_below(&random, 2);
        gf_fall_kick_list lists[2] = {gf_fall_srs_kicks(letter, from, way),
                                      gf_fall_srs_kicks(letter, from, way)};
        lists[0].count = 4 + gf_random_below(&random, 3);
        for (int change = 0; change < 2; change++)
            lists[0].tests[1 + gf_random_below(&random, 5)] =
                (gf_fall_cell){gf_random_below(&random, 5) - 2, gf_random_below(&random, 5) - 2};
        gf_buffer text = {0};
        gf_buffer_printf(&text, "%c: {%d%d: [", GF_FALL_LETTERS[letter], from,
                         gf_fall_state_after(from, way));
        for (int k = 0; k < lists[0].count; k++)
            gf_buffer_add(&text, gf_fall_offset_text(lists[0].tests[k]).text);
        gf_buffer_add(&text, "]}");

        const gf_fall_config config = gf_fall_default_config();
        const gf_source source = text_source(gf_buffer_text(&text));
        gf_fall_kick_comparison comparison;
        gf_error error;
        ASSERT_OK(gf_fall_compare_kicks(&config, &source, NULL, &comparison, &error));
        for (size_t i = 0; i < comparison.count; i++) {
            const gf_fall_kick_difference *found = &comparison.differences[i];
            if (found->harmless)
                check_harmless(&random, letter, found, lists);
            else
                check_example(letter, found, lists);
            harmless += found->harmless;
            harmful += !found->harmless;
            reachable += found->example.reachable;
        }
        gf_fall_kick_comparison_free(&comparison);
        gf_buffer_free(&text);
    }
    ASSERT(harmless > 50 && harmful > 300 && reachable > 0.9 * harmful,
           "%d harmless, and %d of %d harmful within reach", harmless, reachable, harmful);
}
