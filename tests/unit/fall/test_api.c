#include "unit/harness.h"

#include <gamefeel/fall.h>

#define SCENE                                                                              \
    "[{\"name\": \"ledge\", \"min\": [0, -50, 0], \"max\": [1000, 50, 200], \"profile\": " \
    "\"FieldBlock\"}]"

TEST(a_trace_and_a_drop_meet_the_same_ledge)
{
    gf_fall_config config = gf_fall_default_config();
    config.query.channel = "TetriminoBlock";
    const gf_source scene = text_source(SCENE);
    gf_error error;
    gf_fall_hits *hits;
    ASSERT_OK((hits = gf_fall_trace(&config, &scene, (gf_fall_segment){{50, 0, 250}, {GF_AUTO}},
                                    NULL, &error)));
    ASSERT(hits->hit == GF_YES && hits->blocker->distance == 50 &&
               strstr(hits->blocker->reason, "FieldBlock blocks"),
           "the trace");
    gf_fall_hits_free(hits);

    gf_fall_drops *drops;
    ASSERT_OK((drops = gf_fall_drop(&config, &scene, NULL, &error)));
    ASSERT(drops->landed_right == 3 && drops->landings[0].row == 2 &&
               strcmp(drops->landings[0].stopped_by, "ledge") == 0,
           "the drop");
    gf_fall_drops_free(drops);
    config.query.channel = "Gone";
    ASSERT(!gf_fall_drop(&config, NULL, NULL, &error) &&
               !gf_fall_trace(&config, &scene, (gf_fall_segment){{0, 0, 1}}, NULL, &error),
           "no such channel");
}

TEST(a_curve_and_a_board_are_read_from_memory)
{
    gf_fall_config config = gf_fall_default_config();
    const gf_source table = text_source("level,interval,lock_delay\n1,0.1,0.4\n"),
                    rows = text_source("XX..XX/XX..XX");
    gf_error error;
    gf_fall_curve_timing curve;
    ASSERT_OK(gf_fall_time_curve(&config, &table, NULL, &curve, &error));
    ASSERT(curve.levels == 1 && curve.rows[0].real.frames_per_row == 7 &&
               curve.rows[0].lock_delay == 0.4,
           "the curve");
    gf_fall_curve_timing_free(&curve);

    gf_fall_board board;
    gf_fall_statistics games;
    ASSERT_OK(gf_fall_board_read(&rows, 1, &board, &config.well.width, &error));
    config.well.queue = "O";
    config.player.games = 2;
    ASSERT_OK(gf_fall_summarise_games(&config, &board, NULL, NULL, NULL, &games, &error));
    ASSERT(games.games_played == 2 && games.mean_lines.value == 2, "an O clears both rows");
}

TEST(a_config_whose_later_members_are_zero_works)
{
    const gf_fall_config usual = gf_fall_defaults();
    gf_fall_config config = {usual.clock,   usual.speed, usual.frames, usual.gravity,
                             {10, 20, "T"}, usual.rules, {0.2, 10},    usual.player};
    config.rules.rotation = GF_FALL_TURNS_NES;
    config.rules.y_down = GF_NO;
    gf_error error;
    gf_fall_timing timing;
    int64_t with_nes, with_srs;
    const gf_fall_board slot = {{31, 16, 5, 7, 7, 7, 7, 7, 7, 7}}; /* of a T-spin triple */
    ASSERT_OK(gf_fall_time(&config, NULL, NULL, NULL, NULL, &timing, &error));
    ASSERT_OK(gf_fall_play(&config, NULL, NULL, NULL, NULL, &error));
    ASSERT_OK(gf_fall_count(&config, &slot, NULL, &with_nes, &error));
    config.rules.rotation = GF_FALL_TURNS_SRS;
    ASSERT_OK(gf_fall_count(&config, &slot, NULL, &with_srs, &error));
    ASSERT(with_srs > with_nes, "kicks reach more: %lld against %lld", (long long)with_srs,
           (long long)with_nes);
}

TEST(a_fall_config_is_laid_over_its_preset)
{
    gf_error error;
    gf_strings *strings = gf_strings_new();
    gf_findings *findings = gf_findings_new();
    gf_fall_config config = gf_fall_default_config();
    const gf_source
        saved = text_source(
            "{\"preset\": \"casual\", \"rules\": \"nes\", \"das\": \"100ms\", \"page\": 2}"),
        bad = text_source("{\"games\": 3, \"width\": -1}");
    ASSERT_OK(gf_fall_preset("classic", &config, strings, &error));
    ASSERT_OK(gf_fall_config_read(&saved, &config, strings, findings, &error));
    ASSERT(config.blocks.ray_length == 100 && config.hands.tap_rate == 4 &&
               config.rules.das == 0.1 && strcmp(config.rules.rules, "nes") == 0,
           "a value was not read");
    ASSERT(gf_findings_count(findings, "unused-parameter") == 1, "page was not named");
    ASSERT_REFUSED(gf_fall_config_read(&bad, &config, strings, NULL, &error), "width");
    ASSERT_REFUSED(gf_fall_preset("casul", &config, strings, &error), "casual");
    ASSERT(config.player.games == gf_fall_default_config().player.games, "games was changed");
    gf_findings_free(findings);
    gf_strings_free(strings);
}
