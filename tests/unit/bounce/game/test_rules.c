/* The rules of a game, against figures worked by hand. */
#include "unit/bounce/scene.h"

TEST(a_corner_is_round)
{
    /* Half a radius off the corner, the normal is 30 degrees from the path. */
    const recording path =
        traced(thrown((gf_vec2){4.875, 2}, (gf_vec2){0, 8}), LEVEL({{5, 6}, {7, 7}, 1}));
    ASSERT_NEAR(path.at[0].position.y, 6 - 0.25 * sqrt(3) / 2, 1e-12);
    ASSERT_NEAR(path.at[0].velocity.x, -4 * sqrt(3), 1e-12);
    ASSERT_NEAR(path.at[0].velocity.y, -4, 1e-12);
}

TEST(an_inside_corner_hits_both_bricks_and_sends_the_ball_back)
{
    const recording path = traced(thrown((gf_vec2){2, 2}, (gf_vec2){4, 4}),
                                  LEVEL({{3, 6}, {6, 7}, 1}, {{6, 3}, {7, 6}, 1}));
    ck_assert(path.at[0].brick == 0 && path.at[1].brick == 1 && path.at[0].t == path.at[1].t);
    ck_assert(path.at[1].velocity.x == -4 && path.at[1].velocity.y == -4);
}

TEST(a_ball_that_slides_along_a_row_does_not_catch_on_its_seams)
{
    const recording path = traced(thrown((gf_vec2){0.3, 7.75}, (gf_vec2){3, 0}), default_wall());
    for (size_t i = 0; i < path.count; i++)
        ck_assert_int_le(path.at[i].surface, GF_BOUNCE_RIGHT);
    ck_assert(path.path.looped);
}

TEST(a_ball_wedged_in_a_channel_of_its_own_width_is_stuck_at_once)
{
    const gf_bounce_summary games =
        played(thrown((gf_vec2){5, 6}, (gf_vec2){3, 4}),
               LEVEL({{4, 4}, {4.75, 8}, 0}, {{5.25, 4}, {6, 8}, 0}, {{1, 9}, {2, 10}, 1}));
    ck_assert_int_eq(games.stuck_games, 1);
    ck_assert_double_lt(games.mean_contacts, 10);
}

TEST(speed_ups_come_at_their_hits_and_stop_at_the_limit)
{
    gf_bounce_config config = thrown((gf_vec2){5, 6}, (gf_vec2){0, -8});
    config.floor = GF_BOUNCE_OPEN_FLOOR;
    config.speedup_percent = 50;
    config.speedup_hits = (gf_list){3, {2, 4, 5}};
    config.max_speed = 17;
    const recording path = traced(config, EMPTY_LEVEL);
    const double speeds[] = {8, 12, 12, 16, 17, 17};
    for (size_t i = 0; i < GF_COUNT(speeds); i++)
        ASSERT_NEAR(path.at[2 * i].velocity.y, speeds[i], 1e-12);
}

TEST(a_loop_that_speeds_up_for_ever_is_still_a_loop)
{
    gf_bounce_config config = thrown((gf_vec2){5, 6}, (gf_vec2){0, -8});
    config.floor = GF_BOUNCE_OPEN_FLOOR;
    config.law = GF_BOUNCE_MIRROR;
    config.player = GF_BOUNCE_PERFECT;
    config.speedup_percent = 5;
    const gf_bounce_summary games = played(config, LEVEL({{0, 10}, {2, 11}, 1}));
    ck_assert_int_eq(games.stuck_games, 1);
    ck_assert_double_lt(games.mean_contacts, 10);
}

TEST(a_rally_under_a_low_brick_ends_however_slow_the_player)
{
    /* The ball takes 0.2 s each way between the paddle and the solid brick. */
    gf_bounce_config config = thrown((gf_vec2){5, 2}, (gf_vec2){0, 8});
    const gf_bounce_level level = LEVEL({{3, 3.1}, {7, 4}, 0}, {{0, 10}, {10, 11}, 1});
    config.floor = GF_BOUNCE_OPEN_FLOOR;
    config.games = 50;
    config.reaction_time = 0.3;
    const gf_bounce_summary following = played(config, level);
    ck_assert_int_eq(following.cleared_games + following.lost_games, 50);
    config.reaction_time = 0.5;
    ck_assert_int_eq(played(config, level).stuck_games, 50);
}

TEST(a_player_arrives_just_when_reaction_and_speed_allow)
{
    /* The ball lands 3 to the right after 1 s, and the reach is 1.15. */
    gf_bounce_config config = thrown((gf_vec2){5, 5.25}, (gf_vec2){3, -4});
    config.floor = GF_BOUNCE_OPEN_FLOOR;
    config.reaction_time = 0.5;
    config.max_paddle_speed = 3.71;
    ASSERT_NEAR(traced(config, EMPTY_LEVEL).at[0].t, 1, 1e-12);
    config.max_paddle_speed = 3.69; /* 0.005 short, which its side makes up at 0.69 a second */
    ASSERT_NEAR(traced(config, EMPTY_LEVEL).at[0].t, 1 + 0.005 / 0.69, 1e-12);
    config.max_paddle_speed = 3.5;
    ck_assert_int_eq(traced(config, EMPTY_LEVEL).at[0].surface, GF_BOUNCE_BOTTOM);
}

TEST(the_library_checks_what_it_is_given)
{
    gf_bounce_config config = gf_bounce_defaults();
    gf_error error;
    ASSERT_REFUSED(gf_bounce_resolve(&config, &LEVEL({{2, 6}, {1, 7}, 1}), &error), "x0 < x1");
    config.lives = 0;
    ASSERT_REFUSED(gf_bounce_resolve(&config, &EMPTY_LEVEL, &error), "lives");
}
