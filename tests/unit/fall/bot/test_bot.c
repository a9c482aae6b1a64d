#include "core/text/short_text.h"
#include "fall/bot/play.h"
#include "unit/fall/fixtures.h"
#include "unit/fall/naive.h"
#include "unit/harness.h"

/* No mistake in one feature can be made up for by another. */
static gf_fall_bot odd_bot(bool whole_wells)
{
    return (gf_fall_bot){{M_PI, M_E, M_LN2, M_LN10, M_SQRT2, M_LOG2E, M_2_PI, M_LOG10E, 7},
                         whole_wells};
}

static void compare(const gf_fall_setup *setup, const gf_fall_bot *bot, const gf_fall_board *board,
                    int letter, gf_simd simd)
{
    const naive_board naive = naive_board_of(board, setup->width);
    gf_fall_candidate candidates[GF_FALL_MAX_DROPS];
    const size_t count = gf_fall_list_drops(setup, board, letter, candidates);
    gf_fall_evaluator_for(simd)(setup, bot, board, letter, candidates, count);
    for (const gf_fall_candidate *candidate = candidates; candidate < candidates + count;
         candidate++) {
        const gf_fall_shape *shape = &setup->pieces[letter].shapes[candidate->pose.state];
        const double expected = naive_value(&naive, setup->height, bot, shape, candidate->pose.x);
        ASSERT(candidate->value == expected, "%.17g, not %.17g", candidate->value, expected);
    }
}

TEST(every_feature_matches_its_cell_by_cell_definition)
{
    gf_random random = {4};
    for (int size = 0; size < 40; size++) {
        const int width = 4 + gf_random_below(&random, 13),
                  height = 4 + gf_random_below(&random, 24);
        const gf_fall_setup *setup =
            setup_with(gf_format_short("width=%d height=%d", width, height).text);
        for (int trial = 0; trial < 56; trial++) {
            const gf_fall_bot bot = odd_bot(trial % 2);
            const gf_fall_board board = random_board(&random, width, height);
            for (gf_simd simd = GF_SIMD_SCALAR; simd <= GF_SIMD_AVX2; simd++)
                compare(setup, &bot, &board, trial % 7, simd);
        }
    }
}

TEST(tucks_and_overfull_boards_have_one_value_at_every_vector_width)
{
    gf_random random = {6};
    for (int trial = 0; trial < 700; trial++) {
        const int width = trial % 50 ? 4 + gf_random_below(&random, 7) : GF_FALL_MAX_WIDTH;
        const gf_fall_setup *setup =
            setup_with(gf_format_short("width=%d height=%d spawn_y=22 clear_first=%d", width,
                                       8 + gf_random_below(&random, 12), trial % 3 == 0)
                           .text);
        const gf_fall_bot bot = odd_bot(trial % 2);
        const gf_fall_board board = random_board(&random, width, 18);
        const int letter = trial % 7;
        gf_fall_placements moves;
        gf_fall_find_placements(setup, &board, letter, gf_fall_spawn_pose(setup, letter),
                                GF_FALL_IGNORE_SPINS, &moves);
        gf_fall_candidate candidates[1024];
        size_t count = 0;
        for (gf_fall_pose pose = {0}; gf_fall_placements_take(&moves, &pose);)
            candidates[count++].pose = pose;
        for (gf_simd simd = GF_SIMD_SSE2; simd <= GF_SIMD_AVX2; simd++) {
            gf_fall_evaluator_for(simd)(setup, &bot, &board, letter, candidates, count);
            for (size_t i = 0; i < count; i++) {
                gf_fall_candidate alone = candidates[i];
                gf_fall_evaluate_scalar(setup, &bot, &board, letter, &alone, 1);
                ASSERT(alone.value == candidates[i].value, "trial %d, option %zu", trial, i);
            }
        }
    }
}

static bool keep_outcome(void *context, const gf_fall_outcome *outcome)
{
    *(gf_fall_outcome *)context = *outcome;
    return true;
}

static gf_fall_outcome outcome_of(const char *settings, const char *rows)
{
    const gf_fall_board board = board_of(rows);
    const gf_run run = gf_default_run();
    gf_fall_outcome outcome;
    gf_error error;
    ASSERT_OK(
        gf_fall_play(&setup_with(settings)->config, &board, &run, keep_outcome, &outcome, &error));
    return outcome;
}

TEST(sticking_out_loses_unless_rows_clear_first)
{
    const char *rows = "XX..XX/XXX.XX/XXX.XX/XXX.XX";
    ck_assert_int_eq(outcome_of("rules=research width=6 height=4 games=1 queue=O", rows).ending,
                     GF_FALL_TOPPED_OUT);
    ck_assert_int_eq(
        outcome_of("rules=research width=6 height=4 games=1 queue=O clear_first=true", rows).lines,
        1);
}

typedef struct {
    int64_t presses, last, shortest;
    unsigned held;
} rhythm;

static void listen(void *context, int64_t frame, unsigned buttons)
{
    rhythm *heard = context;
    if (buttons & ~heard->held & ~GF_FALL_DOWN) {
        if (heard->presses++ > 0 && frame - heard->last < heard->shortest)
            heard->shortest = frame - heard->last;
        heard->last = frame;
    }
    heard->held = buttons;
}

TEST(a_player_who_plans_ahead_meets_a_piece_with_a_charged_auto_shift)
{
    /* The second O belongs at the far wall, four columns off. It falls a row a frame, and a fresh
     * press repeats only after 16. */
    const char *rules = "rules=guideline hold=false lock_delay=0 hard_drop=false gravity=1 fps=60 "
                        "das=0.2667 arr=0.0334 entry_delay=0.5 tap_rate=4 auto_shift=true games=1 "
                        "queue=OO";
    const char *rows = "XXXX..XX../XXXX..XX..";
    ck_assert_int_eq(outcome_of(gf_format_short("%s reaction_time=0", rules).text, rows).lines, 2);
    ck_assert_int_eq(outcome_of(gf_format_short("%s reaction_time=0.02", rules).text, rows).lines,
                     0);
}

TEST(the_bot_never_presses_faster_than_its_tap_rate)
{
    static const char *const games[] = {"level=15", "rules=nes level=15 auto_shift=true",
                                        "gravity=20"};
    for (size_t i = 0; i < GF_COUNT(games); i++) {
        const gf_fall_setup *setup = setup_with(
            gf_format_short("%s fps=60 tap_rate=6 reaction_time=0 max_lines=60", games[i]).text);
        gf_fall_match match;
        gf_error error;
        ASSERT_OK(gf_fall_match_of(setup, &(gf_fall_board){0}, &match, &error));
        rhythm heard = {.shortest = INT64_MAX};
        gf_fall_game game;
        ASSERT(gf_fall_play_one(&match, &(gf_run){.seed = 1}, 0, listen, &heard, &game), "failed");
        ck_assert_int_eq(heard.shortest, 10);
        ck_assert_int_eq(game.outcome.ending, GF_FALL_CAPPED);
    }
}

TEST(games_may_be_played_without_a_sink)
{
    const gf_fall_setup *setup = setup_with("games=2 max_lines=2");
    gf_error error;
    ASSERT_OK(gf_fall_play(&setup->config, &(gf_fall_board){0}, &(gf_run){.threads = 1}, NULL, NULL,
                           &error));
}
