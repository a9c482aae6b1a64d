/* Walks against verify: two routes to the same answer. */
#include "corridor/walk/walk.h"
#include "unit/corridor/support.h"

static gf_corridor_walk_result wander(const gf_corridor_layout *layout,
                                      const gf_corridor_player *player, int seed,
                                      gf_findings *findings)
{
    const gf_corridor_logic logic = gf_corridor_default_logic();
    gf_corridor_rules rules = gf_corridor_default_rules();
    rules.caught_rate = 0.1;
    const gf_corridor_walk_config config = {layout, player, &logic, &rules};
    const gf_corridor_walker walker = {.corridors = 200, .turn_rate = 0.3};
    gf_corridor_walk_result result;
    gf_error error;
    ASSERT_OK(
        gf_corridor_walk(&config, &walker, &(gf_run){seed, .findings = findings}, &result, &error));
    return result;
}

TEST(no_wanderer_catches_a_layout_that_passes)
{
    int passing = 0, caught = 0;
    for (int trial = 0; trial < 150; trial++) {
        gf_random random = gf_random_stream(7, trial);
        gf_corridor_player player = gf_corridor_default_player();
        player.load_time = gf_random_between(&random, 0, 0.8);
        player.unload_time = gf_random_between(&random, 0, 0.35);
        player.camera_distance = gf_random_between(&random, 0, 5);
        gf_corridor_shape shape = default_dimensions();
        shape.jog = gf_random_between(&random, 3.5, 10);
        shape.jog_turn = gf_random_below(&random, 2);
        gf_corridor_layout layout;
        gf_error error;
        ASSERT_OK(gf_corridor_build(&shape, &layout, &error));
        turn_layout(&layout, trial);

        const bool passes = proof_of(&layout, &player, NULL).passed;
        const gf_corridor_walk_result result = wander(&layout, &player, trial, NULL);
        ASSERT(result.clean || !passes, "layout %d passes, but was caught", trial);
        ASSERT(result.max_live == 5, "%d segments were live", result.max_live);
        ASSERT(!passes || (result.resets > 0 && result.spawns - result.removals == 3),
               "walk %d leaks", trial);
        passing += passes;
        caught += !result.clean;
    }
    ASSERT(passing > 30 && caught > 30, "%d passed, %d were caught", passing, caught);
}
