#include "core/cpu.h"
#include "core/text/short_text.h"
#include "fall/moves/perft.h"
#include "input/json/json.h"
#include "unit/fall/fixtures.h"
#include "unit/fall/naive.h"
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
