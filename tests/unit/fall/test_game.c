/* The rules of timed play, and the faults that people report in their own games. */
#include "fall/game/game.h"
#include "fall/moves/moves.h"
#include "fall/moves/reach.h"
#include "fixtures.h"
#include "report/plot/plot.h"
#include "unit/harness.h"

#define TRIPLE_SLOT "XX......../X........./X.XXXXXXXX/X..XXXXXXX/X.XXXXXXXX"
#define LEDGE "....X....."

static gf_fall_game game_with(const char *settings, const char *rows)
{
    const gf_fall_board board = board_of(rows);
    return gf_fall_game_of(setup_with(settings), &board, (gf_random){1});
}

static bool is_resting(const gf_fall_game *game)
{
    return !gf_fall_can_move(&game->stage, &game->piece, 0, -1);
}

static void hold_for(gf_fall_game *game, unsigned buttons, int frames)
{
    for (int i = 0; i < frames; i++)
        gf_fall_game_step(game, buttons);
}

static void land(gf_fall_game *game)
{
    do
        gf_fall_game_step(game, 0);
    while (!is_resting(game));
}

/* Frames until the piece locks, while these two sets of buttons take turns every `period`. */
static int life(gf_fall_game *game, unsigned a, unsigned b, int period)
{
    int frame = 0;
    while (game->outcome.pieces == 0 && ++frame < 100000)
        gf_fall_game_step(game, frame % period ? 0 : frame / period % 2 ? a : b);
    return frame;
}

TEST(contact_to_lock_takes_the_lock_delay_at_every_speed)
{
    static const double speeds[] = {1.0 / 60, 0.1, 1, 3, 20};
    for (size_t i = 0; i < GF_COUNT(speeds); i++) {
        gf_fall_game game = game_with(gf_format_short("gravity=%g", speeds[i]).text, "");
        land(&game);
        ck_assert_int_eq(life(&game, 0, 0, 1), 30);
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
    ck_assert_int_eq(life(&game, 0, 0, 1), 1 + 30);
    game = game_with("queue=I height=4", "XXXXXXXXX./XXXXXXXXX./XXXXXXXXX.");
    ASSERT(is_resting(&game), "it is in the air");
    ck_assert_int_eq(life(&game, 0, 0, 1), 1 + 30);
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
        const gf_fall_setup *setup = game.stage.setup;
        land(&game);
        const double stall = life(&game, GF_FALL_LEFT, GF_FALL_RIGHT, 30) / setup->config.clock.fps;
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
            const int frames = life(&game, pair[0], pair[1], trial < 28 ? 2 : 25);
            ASSERT(frames < 1800, "%s, trial %d: %d frames", rules[i], trial, frames);
        }
    }
    gf_fall_game endless = game_with("queue=O reset_limit=none", "");
    ck_assert_int_eq(life(&endless, GF_FALL_LEFT, GF_FALL_RIGHT, 20), 100000);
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

/* The number of placements within reach. Each route is played, and must end on its target. */
static int count_routes(const gf_fall_game *game, int *placements)
{
    gf_fall_moves moves;
    gf_fall_find_moves(game->stage.setup, &game->stage.board, game->piece.letter, game->piece.pose,
                       false, &moves);
    *placements = gf_fall_moves_count(&moves);
    gf_fall_reach *reach = gf_fall_reach_new();
    gf_fall_reach_begin(reach, &game->stage, (gf_fall_mover){game->piece});
    gf_fall_route route = {0};
    int found = 0;
    for (gf_fall_pose pose = {0}; gf_fall_moves_take(&moves, &pose);) {
        if (!gf_fall_reach_route(reach, pose, &route))
            continue;
        gf_fall_game played = *game;
        for (const gf_fall_gesture *step = route.items; step < route.items + route.count; step++) {
            hold_for(&played, step->first, 1);
            hold_for(&played, step->rest, step->frames - 1);
        }
        life(&played, GF_FALL_DOWN, GF_FALL_DOWN, 1);
        const gf_fall_pose end = played.last.pose;
        ASSERT(end.x == pose.x && end.y == pose.y && end.state % 2 == pose.state % 2,
               "went astray");
        found++;
    }
    free(route.items);
    gf_fall_reach_free(reach);
    return found;
}

TEST(routes_can_be_played_and_slow_gravity_loses_nothing)
{
    static const char *const games[] = {"gravity=0.001 lock_delay=10 reset_limit=100", "gravity=2",
                                        "rules=nes level=19 auto_shift=true",
                                        "gravity=20 auto_shift=true arr=0"};
    gf_random random = {5};
    for (int trial = 0; trial < 120; trial++) {
        const gf_fall_board board = random_board(&random, 10, 12);
        const gf_fall_game game = gf_fall_game_of(setup_with(games[trial % 4]), &board, random);
        int placements;
        const int found = count_routes(&game, &placements);
        ASSERT(trial % 4 ? found > 0 : found == placements, "trial %d: %d of %d", trial, found,
               placements);
    }
}

TEST(the_t_spin_triple_is_within_reach_at_every_speed)
{
    static const double speeds[] = {1.0 / 60, 0.2, 1, 5, 20};
    for (size_t i = 0; i < GF_COUNT(speeds); i++) {
        gf_fall_game game =
            game_with(gf_format_short("queue=T gravity=%g", speeds[i]).text, TRIPLE_SLOT);
        gf_fall_reach *reach = gf_fall_reach_new();
        gf_fall_route route = {0};
        gf_fall_reach_begin(reach, &game.stage, (gf_fall_mover){game.piece});
        ASSERT(gf_fall_reach_route(reach, (gf_fall_pose){1, 1, 0}, &route), "at %g G", speeds[i]);
        free(route.items);
        gf_fall_reach_free(reach);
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
    ;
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
    ck_assert_int_eq(30 + life(&game, 0, 0, 1), 96 + 19 * 48);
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
        life(&game, GF_FALL_DOWN, GF_FALL_DOWN, 1);
        ck_assert_int_eq(game.level, start + reaches);
        ck_assert_int_eq(game.outcome.score, (int64_t)40 * (game.level + 1));
    }
}

TEST(a_bag_bounds_droughts_and_floods)
{
    gf_fall_dealer dealer = gf_fall_dealer_of(setup_with(""), (gf_random){1});
    int last[GF_FALL_PIECES] = {0}, drought = 0, run = 0, flood = 0;
    for (int i = 1; i <= 100000; i++) {
        const int letter = gf_fall_deal(&dealer);
        drought = (int)fmax(drought, i - last[letter] - 1);
        last[letter] = i;
        run = letter == GF_FALL_S || letter == GF_FALL_Z ? run + 1 : 0;
        flood = (int)fmax(flood, run);
    }
    ck_assert_int_eq(drought, 12);
    ck_assert_int_eq(flood, 4);
}

static double repeat_rate(const char *settings)
{
    enum { PIECES = 100000 };
    gf_random timing = {2};
    gf_fall_dealer dealer = gf_fall_dealer_of(setup_with(settings), (gf_random){1});
    int repeats = 0;
    for (int i = 0, before = -1; i < PIECES; i++) {
        for (int frames = 20 + gf_random_below(&timing, 30); frames > 0; frames--)
            gf_fall_dealer_tick(&dealer);
        const int letter = gf_fall_deal(&dealer);
        repeats += letter == before;
        before = letter;
    }
    return (double)repeats / PIECES;
}

TEST(randomizers_repeat_a_piece_as_often_as_their_rules_imply)
{
    ASSERT_NEAR(repeat_rate("randomizer=uniform"), 1.0 / 7, 0.004);
    ASSERT_NEAR(repeat_rate("randomizer=nes"), 2.0 / 8 / 7, 0.006);
    ASSERT_NEAR(repeat_rate("randomizer=tgm"), pow(4.0 / 7, 3) / 7, 0.005);

    gf_fall_dealer nes = {.shifter = GF_FALL_NES_POWER_ON};
    int period = 0;
    do
        gf_fall_dealer_tick(&nes);
    while (++period < 70000 && nes.shifter != GF_FALL_NES_POWER_ON);
    ck_assert_int_eq(period, 32767);
}
