/* The troubles that people report with Breakout clones, one test each. */
#include "unit/bounce/scene.h"

TEST(a_nearly_level_ball_makes_the_player_wait_unless_its_slope_is_limited)
{
    /* It sinks 4.75 at 0.05 a second. */
    gf_bounce_config config = thrown((gf_vec2){5, 6}, (gf_vec2){8, -0.05});
    config.floor = GF_BOUNCE_OPEN_FLOOR;
    config.player = GF_BOUNCE_PERFECT;
    const gf_bounce_level level = LEVEL({{4, 10}, {6, 11}, 1});
    ASSERT_NEAR(played(config, level).longest_wait, 95, 1e-6);
    ck_assert(verify_finds(config, level, "shallow-angle"));

    config.min_slope_deg = 10;
    ck_assert_double_lt(played(config, level).longest_wait, 5);
    ck_assert(!verify_finds(config, level, "shallow-angle"));
}

TEST(a_vertical_ball_is_a_fixed_point_until_there_is_a_least_angle)
{
    gf_bounce_config config = thrown((gf_vec2){5, 6}, (gf_vec2){0, -8});
    config.floor = GF_BOUNCE_OPEN_FLOOR;
    config.aim_error = config.aim_percent = 0;
    const gf_bounce_level level = LEVEL({{0, 10}, {2, 11}, 1});
    const gf_bounce_summary games = played(config, level);
    ck_assert_int_eq(games.stuck_games, 1);
    ck_assert_double_lt(games.mean_contacts, 10);
    ck_assert(verify_finds(config, level, "vertical-loop"));

    config.min_angle_deg = 10;
    ck_assert_int_eq(played(config, level).cleared_games, 1);
    ck_assert(!verify_finds(config, level, "vertical-loop"));
}

TEST(a_cycle_is_detected_and_not_waited_out)
{
    /* A diagonal of the ball's room of 9.5 x 11.5, halved: a diamond round the brick. */
    const gf_bounce_config config = thrown((gf_vec2){5, 0.25}, (gf_vec2){4.75, 5.75});
    const gf_bounce_level level = LEVEL({{4, 5}, {6, 7}, 1});
    const gf_bounce_summary games = played(config, level);
    ck_assert_int_eq(games.stuck_games, 1);
    ck_assert_double_lt(games.mean_contacts, 16);
    ck_assert(verify_finds(config, level, "endless-cycle"));
}

TEST(a_brick_is_unreachable_just_when_the_gap_is_narrower_than_the_ball)
{
    gf_bounce_config config = gf_bounce_defaults();
    config.games = 3;
    config.player = GF_BOUNCE_PERFECT;
    const gf_bounce_level straight =
        LEVEL({{0, 6}, {4.75, 7}, 0}, {{5.25, 6}, {10, 7}, 0}, {{1, 9}, {9, 10}, 1});
    const gf_bounce_level diagonal =
        LEVEL({{0, 6}, {4.85, 7}, 0}, {{5.15, 7.4}, {10, 8}, 0}, {{1, 9}, {9, 10}, 1});
    config.radius = 0.2501;
    ck_assert(verify_finds(config, straight, "unreachable-brick"));
    ck_assert_int_eq(played(config, straight).stuck_games, 3);
    config.radius = 0.2499;
    ck_assert_int_eq(played(config, straight).stuck_games, 0);
    ck_assert_int_eq(played(config, diagonal).stuck_games, 0);
    config.radius = 0.28;
    ck_assert_int_eq(played(config, diagonal).stuck_games, 3);
}

TEST(long_frames_tunnel_in_a_fixed_step_engine_but_no_speed_does_here)
{
    const gf_bounce_level level = LEVEL({{0, 7}, {10, 7.1}, 5});
    gf_bounce_config config = thrown((gf_vec2){5, 2}, (gf_vec2){0, 36.1}); /* 0.6 in 1/60 s is 36 */
    ck_assert(verify_finds(config, level, "tunnelling"));
    config.velocity.y = 35.9;
    ck_assert(!verify_finds(config, level, "tunnelling"));

    config.velocity.y = 1e9;
    const recording path = traced(config, level);
    ck_assert_int_eq(path.at[0].surface, GF_BOUNCE_BRICK);
    ASSERT_NEAR(path.at[0].position.y, 6.75, 1e-12);
}

TEST(a_wall_and_the_paddle_at_one_instant_are_both_handled)
{
    gf_bounce_config config = thrown((gf_vec2){2.25, 3.25}, (gf_vec2){-4, -4});
    config.floor = GF_BOUNCE_OPEN_FLOOR;
    config.paddle_x = 0;
    const recording path = traced(config, EMPTY_LEVEL);
    const gf_bounce_surface expected[] = {GF_BOUNCE_LEFT, GF_BOUNCE_PADDLE, GF_BOUNCE_LEFT};
    for (size_t i = 0; i < GF_COUNT(expected); i++) {
        ck_assert_int_eq(path.at[i].surface, expected[i]);
        ck_assert_double_eq(path.at[i].t, 0.5);
    }
    ck_assert(path.at[2].velocity.x > 0 && path.at[2].velocity.y > 0);
}

TEST(a_seam_or_a_narrow_gap_reverses_the_ball_once_and_breaks_one_brick)
{
    const double gaps[] = {0, 0.01, 0.3, 0.49};
    for (size_t i = 0; i < GF_COUNT(gaps); i++) {
        const double half = gaps[i] / 2;
        const recording path =
            traced(thrown((gf_vec2){5, 2}, (gf_vec2){0, 8}),
                   LEVEL({{3, 6}, {5 - half, 7}, 1}, {{5 + half, 6}, {7, 7}, 1}));
        ck_assert(path.at[0].surface == GF_BOUNCE_BRICK && path.at[0].brick == 0);
        ASSERT_NEAR(path.at[0].velocity.x, 0, 1e-9);
        ASSERT_NEAR(path.at[0].velocity.y, -8, 1e-9);
        ck_assert_int_eq(path.at[1].surface, GF_BOUNCE_BOTTOM);
    }
}

TEST(a_paddle_faster_than_the_ball_sends_it_upward_from_the_side)
{
    /* The ball is level with the paddle from 0.25 s, and its edge is met at 0.5 s. */
    gf_bounce_config config = thrown((gf_vec2){7.15, 1.5}, (gf_vec2){0, -1});
    config.floor = GF_BOUNCE_OPEN_FLOOR;
    config.paddle_x = 1;
    config.paddle_vx = 10;
    recording path = traced(config, EMPTY_LEVEL);
    ck_assert_int_eq(path.at[0].surface, GF_BOUNCE_PADDLE);
    ASSERT_NEAR(path.at[0].t, 0.5, 1e-12);
    ASSERT_NEAR(path.at[0].offset, 1.15, 1e-12);
    ck_assert_double_gt(path.at[0].velocity.y, 0);
    ck_assert_int_eq(path.at[1].surface, GF_BOUNCE_RIGHT); /* the paddle does not swallow it */

    config.paddle_vx = 5; /* too late: the ball is below the paddle by then */
    path = traced(config, EMPTY_LEVEL);
    ck_assert(path.count == 1 && path.path.lost);
}
