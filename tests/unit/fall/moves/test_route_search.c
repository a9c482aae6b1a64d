/* The pruned search for routes, against trying every button on every frame. */
#include "core/text/short_text.h"
#include "fall/game/game.h"
#include "fall/moves/placements.h"
#include "fall/moves/route_search.h"
#include "unit/fall/fixtures.h"
#include "unit/harness.h"

#include <search.h>
#include <stdlib.h>

typedef struct {
    const gf_fall_playfield *playfield;
    void *seen; /* a tree of keys */
    GF_ARRAY(gf_fall_steered_piece) open;
    uint64_t locked[4][GF_FALL_MAX_WIDTH];
} exhaustive_search;

static int by_text(const void *a, const void *b)
{
    return strcmp(a, b);
}

static void visit(exhaustive_search *all, gf_fall_steered_piece steered)
{
    const gf_fall_falling_piece *piece = &steered.piece;
    const gf_fall_pose pose = piece->pose;
    if (steered.locked) {
        all->locked[gf_fall_shape_of(all->playfield, piece)->twin][pose.x] |= UINT64_C(1) << pose.y;
        return;
    }
    const bool falls_by_timer = !all->playfield->instant;
    char *key =
        strdup(gf_format_short("%d %d %d %g %d %d %d %d %d %u %g", pose.state, pose.x, pose.y,
                               falls_by_timer ? piece->fall : 0, falls_by_timer ? piece->soft : 0,
                               piece->altitude - piece->lowest, piece->rest, piece->resets,
                               piece->touched, piece->held, steered.busy)
                   .text);
    if (*(char **)tsearch(key, &all->seen, by_text) == key)
        ASSERT(GF_PUSH(&all->open, steered), "no memory");
    else
        free(key);
}

static void try_every_tap(exhaustive_search *all, gf_fall_steered_piece from)
{
    static const unsigned sides[] = {0, GF_FALL_LEFT, GF_FALL_RIGHT};
    static const unsigned turns[] = {0, GF_FALL_CW, GF_FALL_CCW};
    for (int i = 0; i < (gf_fall_hand_ready(from.busy) ? 18 : 2); i++) {
        const unsigned buttons = (i % 2 ? GF_FALL_DOWN : 0) | sides[i / 2 % 3] | turns[i / 6];
        gf_fall_steered_piece next = from;
        next.busy = gf_fall_hand_after(all->playfield->setup, from.busy, buttons);
        next.locked = gf_fall_step_piece(all->playfield, &next.piece, buttons);
        visit(all, next);
    }
}

/* Returns how many placements are out of reach. */
static int compare_searches(const gf_fall_game *game)
{
    gf_fall_steered_piece start = {game->piece};
    start.piece.hang = 0;
    exhaustive_search all = {&game->playfield};
    for (visit(&all, start); all.open.count > 0;)
        try_every_tap(&all, all.open.items[--all.open.count]);
    tdestroy(all.seen, free);
    free(all.open.items);

    gf_fall_placements moves;
    gf_fall_find_placements(game->playfield.setup, &game->playfield.board, start.piece.letter,
                            start.piece.pose, GF_FALL_IGNORE_SPINS, &moves);
    gf_fall_route_search *search = gf_fall_route_search_new();
    gf_fall_route_search_begin(search, &game->playfield, start);
    gf_fall_route route = {0};
    int lost = 0;
    for (gf_fall_pose pose = {0}; gf_fall_placements_take(&moves, &pose);) {
        const bool possible = all.locked[pose.state][pose.x] >> pose.y & 1;
        ASSERT(gf_fall_find_route(search, pose, &route) == possible, "state %d at %d, %d",
               pose.state, pose.x, pose.y);
        lost += !possible;
    }
    free(route.items);
    gf_fall_route_search_free(search);
    return lost;
}

TEST(the_search_finds_what_any_taps_can_reach)
{
    static const char *const games[] = {"rules=nes level=18 tap_rate=6 fps=60",
                                        "rules=nes level=19 tap_rate=12 fps=60",
                                        "rules=nes level=29 tap_rate=20 fps=60",
                                        "gravity=20 tap_rate=6 lock_delay=0.2 reset_limit=4",
                                        "gravity=1 lock_delay=0.1 lock_reset=step"};
    gf_random random = {7};
    for (size_t i = 0; i < GF_COUNT(games); i++) {
        int lost = 0;
        for (int trial = 0; trial < 8; trial++) {
            const gf_fall_board board = random_board(&random, 10, 12);
            const gf_fall_game game = gf_fall_game_of(setup_with(games[i]), &board, random);
            lost += compare_searches(&game);
        }
        ASSERT(lost > 0, "%s is too slow to tell the searches apart", games[i]);
    }
}

/* The number of placements within reach. Each route is played, and must end on its target. */
static int count_routes(const gf_fall_game *game, int *placements)
{
    gf_fall_placements moves;
    gf_fall_find_placements(game->playfield.setup, &game->playfield.board, game->piece.letter,
                            game->piece.pose, GF_FALL_IGNORE_SPINS, &moves);
    *placements = gf_fall_placements_count(&moves);
    gf_fall_route_search *search = gf_fall_route_search_new();
    gf_fall_route_search_begin(search, &game->playfield, (gf_fall_steered_piece){game->piece});
    gf_fall_route route = {0};
    int found = 0;
    for (gf_fall_pose pose = {0}; gf_fall_placements_take(&moves, &pose);) {
        if (!gf_fall_find_route(search, pose, &route))
            continue;
        gf_fall_game played = *game;
        for (const gf_fall_action *step = route.items; step < route.items + route.count; step++) {
            hold_for(&played, step->first, 1);
            hold_for(&played, step->rest, step->frames - 1);
        }
        frames_until_lock(&played, GF_FALL_DOWN, GF_FALL_DOWN, 1);
        const gf_fall_pose end = played.last.pose;
        ASSERT(end.x == pose.x && end.y == pose.y && end.state % 2 == pose.state % 2,
               "went astray");
        found++;
    }
    free(route.items);
    gf_fall_route_search_free(search);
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
        gf_fall_route_search *search = gf_fall_route_search_new();
        gf_fall_route route = {0};
        gf_fall_route_search_begin(search, &game.playfield, (gf_fall_steered_piece){game.piece});
        ASSERT(gf_fall_find_route(search, (gf_fall_pose){1, 1, 0}, &route), "at %g G", speeds[i]);
        free(route.items);
        gf_fall_route_search_free(search);
    }
}
