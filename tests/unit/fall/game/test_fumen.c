#include "fall/game/board_text.h"
#include "unit/fall/fixtures.h"
#include "unit/harness.h"

TEST(a_written_fumen_reads_back)
{
    gf_random random = {3};
    for (int trial = 0; trial < 100; trial++) {
        const gf_fall_board board = trial ? random_board(&random, 10, 23) : (gf_fall_board){0};
        gf_buffer text = {0};
        ASSERT(gf_fall_fumen_encode(&text, &board, 10), "not written");
        const gf_fall_board again = board_of(text.data);
        ASSERT(memcmp(&board, &again, sizeof board) == 0, "%s", text.data);
        ASSERT(trial > 0 || strcmp(text.data, "v115@vhAAgH") == 0, "%s", text.data);
        gf_buffer_free(&text);
    }
}

TEST(a_fumen_page_locks_then_rises_then_mirrors)
{
    /* One grey cell at the bottom left, one at the left of the garbage row, and both flags. */
    const gf_source source = text_source("v115@bhA8IeA8IeAoFvhAAAA");
    gf_fall_board_text diagram;
    gf_error error;
    ASSERT_OK(gf_fall_board_text_read(&source, 2, &diagram, &error));
    const gf_fall_board board = gf_fall_board_from_text(&diagram),
                        expected = board_of(".........X/.........X");
    ASSERT(memcmp(&board, &expected, sizeof board) == 0, "wrong board");
    ASSERT_REFUSED(gf_fall_board_text_read(&source, 3, &diagram, &error), "the fumen has 2");
}
