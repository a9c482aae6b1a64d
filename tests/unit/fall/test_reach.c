/* The pruned search for routes, against trying every button on every frame. */
#include "fall/game/game.h"
#include "fall/moves/moves.h"
#include "fall/moves/reach.h"
#include "fixtures.h"
#include "report/plot/plot.h"
#include "unit/harness.h"

#include <search.h>
#include <stdlib.h>

typedef struct {
    const gf_fall_stage *stage;
    void *seen; /* a tree of keys */
    GF_ARRAY(gf_fall_mover) open;
    uint64_t locked[4][GF_FALL_MAX_WIDTH];
} census;

static int by_text(const void *a, const void *b)
{
    return strcmp(a, b);
}

static void visit(census *all, gf_fall_mover mover)
{
    const gf_fall_active *piece = &mover.piece;
    const gf_fall_pose pose = piece->pose;
    if (mover.locked) {
        all->locked[gf_fall_shape_of(all->stage, piece)->twin][pose.x] |= UINT64_C(1) << pose.y;
        return;
    }
    const bool falls_by_timer = !all->stage->instant;
    char *key =
        strdup(gf_format_short("%d %d %d %g %d %d %d %d %d %u %g", pose.state, pose.x, pose.y,
                               falls_by_timer ? piece->fall : 0, falls_by_timer ? piece->soft : 0,
                               piece->altitude - piece->lowest, piece->rest, piece->resets,
                               piece->touched, piece->held, mover.busy)
                   .text);
    if (*(char **)tsearch(key, &all->seen, by_text) == key)
        ASSERT(GF_PUSH(&all->open, mover), "no memory");
    else
        free(key);
}

static void try_every_tap(census *all, gf_fall_mover from)
{
    static const unsigned sides[] = {0, GF_FALL_LEFT, GF_FALL_RIGHT};
    static const unsigned turns[] = {0, GF_FALL_CW, GF_FALL_CCW};
    for (int i = 0; i < (gf_fall_hand_ready(from.busy) ? 18 : 2); i++) {
        const unsigned buttons = (i % 2 ? GF_FALL_DOWN : 0) | sides[i / 2 % 3] | turns[i / 6];
        gf_fall_mover next = from;
        next.busy = gf_fall_hand_after(all->stage->setup, from.busy, buttons);
        next.locked = gf_fall_active_step(all->stage, &next.piece, buttons);
        visit(all, next);
    }
}

/* Returns how many placements are out of reach. */
static int compare_searches(const gf_fall_game *game)
{
    gf_fall_mover start = {game->piece};
    start.piece.hang = 0;
    census all = {&game->stage};
    for (visit(&all, start); all.open.count > 0;)
        try_every_tap(&all, all.open.items[--all.open.count]);
    tdestroy(all.seen, free);
    free(all.open.items);

    gf_fall_moves moves;
    gf_fall_find_moves(game->stage.setup, &game->stage.board, start.piece.letter, start.piece.pose,
                       false, &moves);
    gf_fall_reach *reach = gf_fall_reach_new();
    gf_fall_reach_begin(reach, &game->stage, start);
    gf_fall_route route = {0};
    int lost = 0;
    for (gf_fall_pose pose = {0}; gf_fall_moves_take(&moves, &pose);) {
        const bool possible = all.locked[pose.state][pose.x] >> pose.y & 1;
        ASSERT(gf_fall_reach_route(reach, pose, &route) == possible, "state %d at %d, %d",
               pose.state, pose.x, pose.y);
        lost += !possible;
    }
    free(route.items);
    gf_fall_reach_free(reach);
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
