/* The rules of timed play, and the faults that people report in their own games. */
#include "core/text/short_text.h"
#include "unit/fall/fixtures.h"
#include "unit/harness.h"

#define LEDGE "....X....."

static bool is_resting(const gf_fall_game *game)
{
    return !gf_fall_can_move(&game->playfield, &game->piece, 0, -1);
}

static void land(gf_fall_game *game)
{
    do
        gf_fall_game_step(game, 0);
    while (!is_resting(game));
}

TEST(contact_to_lock_takes_the_lock_delay_at_every_speed)
{
    static const double speeds[] = {1.0 / 60, 0.1, 1, 3, 20};
    for (size_t i = 0; i < GF_COUNT(speeds); i++) {
        gf_fall_game game = game_with(gf_format_short("gravity=%g", speeds[i]).text, "");
        land(&game);
        ck_assert_int_eq(frames_until_lock(&game, 0, 0, 1), 30);
    }
}

TEST(a_piece_slid_off_a_ledge_waits_a_whole_interval)
{
    gf_fall_game game = game_with("queue=O gravity=1/20 timer=frames", LEDGE);
    land(&game);
    hold_for(&game, 0, 15);
    hold_for(&game, GF_FALL_RIGHT, 1);
    hold_for(&game, 0, 18);
    ck_assert_int_eq(game.piece.pose.y, 1);
    hold_for(&game, 0, 1);
    ck_assert_int_eq(game.piece.pose.y, 0);
}

TEST(at_20g_a_piece_is_on_the_stack_at_once_and_keeps_its_whole_delay)
{
    gf_fall_game game = game_with("curve=tgm level=500", "");
    ASSERT(is_resting(&game), "it is in the air");
    ck_assert_int_eq(frames_until_lock(&game, 0, 0, 1), 1 + 30);
    game = game_with("queue=I height=4", "XXXXXXXXX./XXXXXXXXX./XXXXXXXXX.");
    ASSERT(is_resting(&game), "it is in the air");
    ck_assert_int_eq(frames_until_lock(&game, 0, 0, 1), 1 + 30);
}

TEST(an_upward_kick_clears_the_fall_timer_if_the_rules_say_so)
{
    for (int clears = 0; clears < 2; clears++) {
        gf_fall_game game = game_with(
            gf_format_short("queue=I gravity=1/10 timer=frames kick_clears_fall=%d", clears).text,
            "");
        game.piece.pose.y = 1;
        hold_for(&game, 0, 9);
        hold_for(&game, GF_FALL_CW, 1);
        ck_assert_int_eq(game.piece.climbs, 1);
        ck_assert_int_eq(is_resting(&game), !clears);
    }
}

TEST(no_rule_set_lets_a_piece_live_for_ever)
{
    static const char *const rules[] = {"", "reset_renewal=false", "lock_reset=step",
                                        "lock_reset=piece", "rules=nes level=5"};
    for (size_t i = 0; i < GF_COUNT(rules); i++) {
        gf_fall_game game = game_with(gf_format_short("queue=O %s", rules[i]).text, "");
        const gf_fall_setup *setup = game.playfield.setup;
        land(&game);
        const double stall =
            frames_until_lock(&game, GF_FALL_LEFT, GF_FALL_RIGHT, 30) / setup->config.clock.fps;
        ASSERT_NEAR(stall, gf_fall_longest_stall(setup), 1e-9);

        /* To and fro over a gap, and kicking upwards, by every piece. */
        for (int trial = 0; trial < 7 * 8; trial++) {
            static const unsigned pairs[][2] = {
                {GF_FALL_RIGHT, GF_FALL_LEFT},
                {GF_FALL_CW, GF_FALL_CCW},
                {GF_FALL_CW, GF_FALL_CW},
                {GF_FALL_CCW | GF_FALL_LEFT, GF_FALL_CW | GF_FALL_RIGHT}};
            game = game_with(
                gf_format_short("queue=%c %s", GF_FALL_LETTERS[trial % 7], rules[i]).text, LEDGE);
            land(&game);
            const unsigned *pair = pairs[trial / 7 % 4];
            const int frames = frames_until_lock(&game, pair[0], pair[1], trial < 28 ? 2 : 25);
            ASSERT(frames < 1800, "%s, trial %d: %d frames", rules[i], trial, frames);
        }
    }
    gf_fall_game endless = game_with("queue=O reset_limit=none", "");
    ck_assert_int_eq(frames_until_lock(&endless, GF_FALL_LEFT, GF_FALL_RIGHT, 20), 100000);
}

TEST(turning_against_a_wall_does_not_slow_the_fall)
{
    for (int letter = 0; letter < GF_FALL_PIECES; letter++) {
        gf_fall_game idle =
            game_with(gf_format_short("queue=%c gravity=0.1", GF_FALL_LETTERS[letter]).text, "");
        gf_fall_game busy = idle;
        for (int frame = 0; frame < 140; frame++) {
            gf_fall_game_step(&idle, 0);
            gf_fall_game_step(&busy, GF_FALL_LEFT | (frame % 2 ? GF_FALL_CW : 0));
            ck_assert_int_eq(busy.piece.altitude, idle.piece.altitude);
        }
    }
}

/* The last kick goes down by two, so a table with y the wrong way up cannot do this. */
TEST(a_t_spin_triple_scores)
{
    gf_fall_game game = game_with("queue=T gravity=20 level=2", TRIPLE_SLOT);
    hold_for(&game, GF_FALL_LEFT, 20);
    hold_for(&game, GF_FALL_CW, 1);
    hold_for(&game, GF_FALL_HARD_DROP, 1);
    ck_assert_int_eq(game.last.lines, 3);
    ck_assert_int_eq(game.outcome.score, 3200); /* at level 2 */
}

TEST(hold_works_once_between_locks)
{
    gf_fall_game game = game_with("queue=IOT", "");
    for (int press = 0; press < 2; press++) {
        hold_for(&game, GF_FALL_HOLD, 1);
        hold_for(&game, 0, 1);
        ck_assert_int_eq(game.piece.letter, GF_FALL_O);
    }
    hold_for(&game, GF_FALL_HARD_DROP, 1);
    hold_for(&game, GF_FALL_HOLD, 1);
    ck_assert_int_eq(game.piece.letter, GF_FALL_I);
}

TEST(the_nes_keeps_its_published_timing)
{
    gf_fall_game game = game_with("rules=nes queue=TT", "");
    const int start = game.piece.pose.x;
    for (int frame = 1; frame <= 30; frame++) {
        gf_fall_game_step(&game, GF_FALL_LEFT);
        ck_assert_int_eq(start - game.piece.pose.x,
                         1 + (frame >= 17) + (frame >= 23) + (frame >= 29));
    }
    /* The first piece hangs, falls 18 rows, and locks on the fall that fails. */
    ck_assert_int_eq(30 + frames_until_lock(&game, 0, 0, 1), 96 + 19 * 48);
    ck_assert_int_eq(game.wait, 10);
}

TEST(the_nes_delays_the_first_level_up_after_a_high_start)
{
    static const int firsts[][2] = {{0, 10}, {9, 100}, {15, 100}, {18, 130}, {19, 140}};
    for (size_t i = 0; i < 2 * GF_COUNT(firsts); i++) {
        const int start = firsts[i / 2][0], reaches = i % 2;
        gf_fall_game game =
            game_with(gf_format_short("rules=nes queue=I level=%d", start).text, "XXX....XXX");
        game.outcome.lines = firsts[i / 2][1] - 2 + reaches;
        frames_until_lock(&game, GF_FALL_DOWN, GF_FALL_DOWN, 1);
        ck_assert_int_eq(game.level, start + reaches);
        ck_assert_int_eq(game.outcome.score, (int64_t)40 * (game.level + 1));
    }
}
