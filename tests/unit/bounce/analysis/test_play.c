/* The statistics of many games, against figures worked by hand. */
#include "unit/bounce/scene.h"

TEST(misses_follow_the_normal_distribution)
{
    /* A vertical ball that must be returned once: an error of one reach keeps 68.27 %. */
    gf_bounce_config config = thrown((gf_vec2){5, 4}, (gf_vec2){0, -8});
    config.floor = GF_BOUNCE_OPEN_FLOOR;
    config.law = GF_BOUNCE_MIRROR;
    config.max_paddle_speed = GF_NONE;
    config.aim_error = 1.15;
    config.games = 40000;
    config.lives = 1;
    const gf_bounce_level level = LEVEL({{4, 9}, {6, 10}, 1});
    const gf_bounce_summary one = played(config, level);
    ASSERT_NEAR(one.clear_percent.value, 68.27, 0.7);
    ASSERT_NEAR(one.mean_time.value, (2.75 + 7.5) / 8, 1e-12);
    config.lives = 2;
    ASSERT_NEAR(played(config, level).clear_percent.value, 100 * (1 - 0.3173 * 0.3173), 0.5);
}

TEST(falls_and_the_last_three_bricks_are_timed)
{
    const gf_bounce_config config = thrown((gf_vec2){5, 0.25}, (gf_vec2){0, 1});
    const gf_bounce_level level =
        LEVEL({{4, 2.5}, {6, 3}, 1}, {{4, 3.5}, {6, 4}, 1}, {{4, 4.5}, {6, 5}, 1},
              {{4, 5.5}, {6, 6}, 1}, {{0, 9}, {1, 10}, 0});
    const gf_run run = gf_default_run();
    const double expected[] = {2, 7, 14, 23};
    gf_bounce_summary games;
    double falls[5];
    gf_error error;
    ASSERT_OK(gf_bounce_play(&config, &level, 1, &run, &games, NULL, falls, &error));
    for (size_t i = 0; i < GF_COUNT(expected); i++)
        ASSERT_NEAR(falls[i], expected[i], 1e-12);
    ck_assert(isnan(falls[4]));
    ASSERT_NEAR(games.last_three_time, 21, 1e-12);
    ck_assert_double_eq(games.mean_contacts, 7);
}
