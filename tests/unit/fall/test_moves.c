#include "core/cpu.h"
#include "fall/game/picture.h"
#include "fall/moves/count.h"
#include "fixtures.h"
#include "input/json/json.h"
#include "naive.h"
#include "report/plot/plot.h"
#include "unit/harness.h"

static int64_t count_with(const gf_fall_setup *setup, const gf_fall_board *board, gf_simd simd)
{
    const gf_run run = {.threads = 1, .simd = simd};
    gf_error error;
    int64_t nodes;
    ASSERT_OK(gf_fall_count(&setup->config, board, &run, &nodes, &error));
    return nodes;
}

static const char *word(const cJSON *object, const char *name)
{
    return cJSON_GetStringValue(gf_json_member(object, name));
}

static void check_case(const cJSON *boards, const cJSON *item)
{
    char *rows = cJSON_PrintUnformatted(gf_json_member(boards, word(item, "board")));
    const gf_fall_board board = board_of(rows);
    free(rows);
    const cJSON *spawn_y = gf_json_member(item, "spawn_y");
    const gf_short_text settings =
        gf_format_short("rules=%s queue=%s spawn_y=%d", word(item, "rules"), word(item, "queue"),
                        spawn_y ? spawn_y->valueint : 19);
    const int64_t nodes = count_with(setup_with(settings.text), &board, GF_SIMD_AVX512);
    ASSERT(nodes == (int64_t)gf_json_member(item, "nodes")->valuedouble, "%s on %s: %lld",
           settings.text, word(item, "board"), (long long)nodes);
}

TEST(the_reference_counts_match)
{
    const double most_nodes = getenv("GAMEFEEL_SANITIZED") ? 4e6 : 8e7;
    gf_json json = {0};
    gf_error error;
    ASSERT_OK(gf_json_load(&(gf_source){"tests/data/fallsim/perft_cases.json"}, &json, &error));
    int checked = 0;
    for (int published = 0; published < 2; published++) {
        const cJSON *item;
        cJSON_ArrayForEach (item, gf_json_member(json.root, published ? "published" : "cases")) {
            if (gf_json_member(item, "nodes")->valuedouble > most_nodes)
                continue; /* tests/outside counts these */
            check_case(gf_json_member(json.root, "boards"), item);
            checked++;
        }
    }
    ASSERT(checked > 90, "only %d cases", checked);
    gf_json_free(&json);
}

static gf_short_text random_queue(gf_random *random, int length)
{
    gf_short_text queue = {""};
    for (int i = 0; i < length; i++)
        queue.text[i] = GF_FALL_LETTERS[gf_random_below(random, GF_FALL_PIECES)];
    return queue;
}

/* A kick with the wrong sign shows only among overhangs. */
TEST(counts_among_overhangs_match_a_naive_search)
{
    gf_random random = {1};
    for (int trial = 0; trial < 400; trial++) {
        const int width = 4 + gf_random_below(&random, 9), row = 3 + gf_random_below(&random, 18);
        const gf_fall_board board = random_board(&random, width, 19);
        const naive_board naive = naive_board_of(&board, width);
        const gf_short_text queue = random_queue(&random, 2);
        const gf_short_text settings =
            gf_format_short("width=%d spawn_y=%d queue=%s", width, row, queue.text);
        ASSERT(count_with(setup_with(settings.text), &board, GF_SIMD_SCALAR) ==
                   naive_count(&naive, queue.text, row),
               "trial %d: %s", trial, settings.text);
    }
}

TEST(every_vector_width_counts_as_the_scalar_version_does)
{
    gf_random random = {2};
    for (int trial = 0; trial < 300; trial++) {
        const int width = trial % 50 == 0 ? GF_FALL_MAX_WIDTH : 4 + gf_random_below(&random, 7);
        const int row = 6 + gf_random_below(&random, 15);
        const gf_fall_board board = random_board(&random, width, row < 16 ? row - 2 : 14);
        const gf_short_text settings =
            gf_format_short("width=%d spawn_y=%d rotation=%s queue=%s", width, row,
                            trial % 5 == 1 ? "nes" : "srs", random_queue(&random, 3).text);
        const gf_fall_setup *setup = setup_with(settings.text);
        const int64_t nodes = count_with(setup, &board, GF_SIMD_SCALAR);
        for (gf_simd simd = GF_SIMD_SSE2; simd <= gf_simd_available(GF_SIMD_AVX512); simd++)
            ASSERT(count_with(setup, &board, simd) == nodes, "trial %d: %s", trial, settings.text);
    }
}

TEST(kicks_are_the_published_ones_both_ways)
{
    static const char *const states = "0R2L";
    gf_json json = {0};
    gf_error error;
    ASSERT_OK(gf_json_load(&(gf_source){"tests/data/fallsim/perft_cases.json"}, &json, &error));
    for (int turn = 0; turn < 16; turn++) {
        const int from = turn % 4, way = turn / 4 % 2, letter = turn < 8 ? GF_FALL_I : GF_FALL_S;
        const gf_fall_piece piece = gf_fall_piece_of(letter, GF_FALL_TURNS_SRS);
        const gf_fall_shape *a = &piece.shapes[from], *b = &piece.shapes[a->turns[way].to];
        const cJSON *table =
            gf_json_member(gf_json_member(json.root, "kicks"), turn < 8 ? "I" : "JLSTZ");
        const cJSON *kicks = cJSON_GetObjectItem(
            table, gf_format_short("%c>%c", states[from], states[(from + 1 + 2 * way) % 4]).text);
        for (int k = 0; k < GF_FALL_MAX_KICKS; k++) {
            const gf_fall_cell kick = a->turns[way].kicks[k], back = b->turns[!way].kicks[k];
            const cJSON *x = cJSON_GetArrayItem(kicks, k)->child;
            ASSERT(kick.x + b->pivot.x - a->pivot.x == x->valueint &&
                       kick.y + b->pivot.y - a->pivot.y == x->next->valueint,
                   "turn %d, kick %d", turn, k);
            ASSERT(back.x == -kick.x && back.y == -kick.y, "turn %d, kick %d back", turn, k);
        }
    }
    gf_json_free(&json);
}

TEST(nes_pieces_have_their_published_cells)
{
    static const struct {
        int letter, state;
        gf_fall_cell cells[4];
    } known[] = {
        {GF_FALL_I, 0, {{-2, 0}, {-1, 0}, {0, 0}, {1, 0}}},
        {GF_FALL_I, 1, {{0, 2}, {0, 1}, {0, 0}, {0, -1}}},
        {GF_FALL_S, 0, {{0, 0}, {1, 0}, {-1, -1}, {0, -1}}},
        {GF_FALL_S, 1, {{0, 1}, {0, 0}, {1, 0}, {1, -1}}},
        {GF_FALL_Z, 0, {{-1, 0}, {0, 0}, {0, -1}, {1, -1}}},
        {GF_FALL_Z, 1, {{1, 1}, {0, 0}, {1, 0}, {0, -1}}},
        {GF_FALL_O, 0, {{-1, 0}, {0, 0}, {-1, -1}, {0, -1}}},
        {GF_FALL_T, 0, {{-1, 0}, {0, 0}, {1, 0}, {0, -1}}},
    };
    for (size_t i = 0; i < GF_COUNT(known); i++) {
        const gf_fall_shape shape =
            gf_fall_piece_of(known[i].letter, GF_FALL_TURNS_NES).shapes[known[i].state];
        for (const gf_fall_cell *cell = known[i].cells; cell < known[i].cells + 4; cell++)
            ASSERT(shape.columns[cell->x + shape.pivot.x] >> (cell->y + shape.pivot.y) & 1, "%zu",
                   i);
    }
}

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
    gf_fall_picture picture;
    gf_error error;
    ASSERT_OK(gf_fall_picture_read(&source, 2, &picture, &error));
    const gf_fall_board board = gf_fall_picture_board(&picture),
                        expected = board_of(".........X/.........X");
    ASSERT(memcmp(&board, &expected, sizeof board) == 0, "wrong board");
    ASSERT_REFUSED(gf_fall_picture_read(&source, 3, &picture, &error), "the fumen has 2");
}
