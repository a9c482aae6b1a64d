/* Walks against verify: two routes to the same answer. */
#include "corridor/walk/walk.h"
#include "support.h"

static gf_corridor_walked wander(const gf_corridor_layout *layout, const gf_corridor_player *player,
                                 int seed, gf_findings *findings)
{
    const gf_corridor_logic logic = gf_corridor_default_logic();
    gf_corridor_rules rules = gf_corridor_default_rules();
    rules.caught_rate = 0.1;
    const gf_corridor_outing outing = {layout, player, &logic, &rules};
    const gf_corridor_walker walker = {.corridors = 200, .turn_rate = 0.3};
    gf_corridor_walked walked;
    gf_error error;
    ASSERT_OK(
        gf_corridor_walk(&outing, &walker, &(gf_run){seed, .findings = findings}, &walked, &error));
    return walked;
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
        const gf_corridor_walked walked = wander(&layout, &player, trial, NULL);
        ASSERT(walked.clean || !passes, "layout %d passes, but was caught", trial);
        ASSERT(walked.max_live == 5, "%d segments were live", walked.max_live);
        ASSERT(!passes || (walked.resets > 0 && walked.spawns - walked.removals == 3),
               "walk %d leaks", trial);
        passing += passes;
        caught += !walked.clean;
    }
    ASSERT(passing > 30 && caught > 30, "%d passed, %d were caught", passing, caught);
}

TEST(engine_axes_keep_a_left_turn_a_left_turn)
{
    /* The plan's y is to the left of its x. */
    static const gf_vec3 left_of_x[] = {[GF_CORRIDOR_PLAN] = {0, 1, 0},
                                        [GF_CORRIDOR_UNREAL] = {0, -100, 0},
                                        [GF_CORRIDOR_UNITY] = {0, 0, 1},
                                        [GF_CORRIDOR_GODOT] = {0, 0, -1}};
    static const double yaw_to_the_left[] = {90, -90, -90, 90};
    for (gf_corridor_engine engine = 0; engine < GF_COUNT(left_of_x); engine++) {
        const gf_corridor_axes axes = {engine, GF_CORRIDOR_ENGINE_UNITS};
        const gf_vec3 left = gf_corridor_to_engine(axes, (gf_vec2){0, 1}, 0);
        ASSERT_NEAR(gf_vec3_distance(left, left_of_x[engine]), 0, 0);
        ASSERT_NEAR(gf_corridor_from_engine(axes, left).y, 1, 0);
        ASSERT_NEAR(gf_corridor_yaw_deg(axes, (gf_vec2){0, 1}), yaw_to_the_left[engine], 0);
    }
}
