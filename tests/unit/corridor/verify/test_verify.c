/* Verifying, repairing and solving layouts. */
#include "corridor/layout/shape.h"
#include "corridor/verify/repair.h"
#include "unit/corridor/support.h"

static gf_corridor_layout built(const gf_corridor_shape *shape)
{
    gf_corridor_layout layout;
    gf_error error;
    ASSERT_OK(gf_corridor_build(shape, &layout, &error));
    return layout;
}

static gf_corridor_player random_player(gf_random *random)
{
    gf_corridor_player player = gf_corridor_default_player();
    player.player_speed = gf_random_between(random, 1, 15);
    player.load_time = gf_random_between(random, 0, 2);
    player.unload_time = gf_random_between(random, 0, 0.5);
    player.player_radius = gf_random_between(random, 0, 0.5);
    player.camera_distance = gf_random_between(random, 0, 5);
    return player;
}

TEST(the_margins_do_not_depend_on_which_way_the_plan_is_drawn)
{
    const gf_corridor_player player = gf_corridor_default_player();
    for (int degrees = 0; degrees < 360; degrees += 5) {
        gf_corridor_layout layout = default_layout();
        turn_layout(&layout, gf_radians(degrees));
        const gf_corridor_proof proof = proof_of(&layout, &player, NULL);
        ASSERT(proof.passed, "it fails at %d degrees", degrees);
        ASSERT_NEAR(proof.max_load_time, 0.725, 1e-6);
        ASSERT_NEAR(proof.max_unseen_load_time, 2.225, 1e-6);
    }
}

TEST(each_limit_is_the_last_value_that_passes)
{
    const gf_corridor_layout layout = default_layout();
    gf_corridor_player player = gf_corridor_default_player();
    player.player_radius = 0.3;
    player.camera_distance = 2;
    player.unload_time = 0.1;
    const gf_corridor_proof proof = proof_of(&layout, &player, NULL);
    double *const settings[] = {&player.load_time, &player.unload_time, &player.player_speed};
    const double limits[] = {proof.max_load_time, proof.max_unload_time, proof.max_player_speed};
    for (size_t i = 0; i < GF_COUNT(limits); i++) {
        const double usual = *settings[i];
        *settings[i] = limits[i];
        ASSERT(proof_of(&layout, &player, NULL).passed, "limit %zu fails", i);
        *settings[i] = limits[i] * 1.0001;
        ASSERT(!proof_of(&layout, &player, NULL).passed, "more than limit %zu passes", i);
        *settings[i] = usual;
    }
}

static bool hides_after(gf_corridor_layout layout, gf_corridor_repair repair,
                        const gf_corridor_player *player)
{
    ASSERT(gf_corridor_apply_repair(&layout, repair), "the repair cannot be made");
    gf_corridor_distances distances;
    gf_error error;
    ASSERT_OK(gf_corridor_measure_distances(&layout, gf_corridor_eye_clearance(player), &distances,
                                            &error));
    return gf_corridor_hidden_for(&distances.sights[GF_CORRIDOR_PAST_FRONT], player,
                                  player->load_time);
}

TEST(a_repair_cures_the_fault_and_a_centimetre_less_does_not)
{
    for (int trial = 0; trial < 40; trial++) {
        gf_random random = gf_random_stream(5, trial);
        const gf_corridor_player player = random_player(&random);
        gf_corridor_shape shape = default_dimensions();
        shape.jog = gf_random_between(&random, 3.1, 4.4);
        gf_corridor_layout layout = built(&shape);
        turn_layout(&layout, trial);
        gf_corridor_repair repair =
            gf_corridor_repair_sight(&layout, &player, GF_CORRIDOR_PAST_FRONT, player.load_time);
        ASSERT(repair.edit != GF_CORRIDOR_NO_EDIT && hides_after(layout, repair, &player),
               "layout %d is not cured", trial);
        repair.length -= 0.01;
        ASSERT(!hides_after(layout, repair, &player), "layout %d needs less", trial);
    }
}

TEST(a_jog_of_any_length_is_repaired_to_what_the_s_bend_rule_asks)
{
    gf_corridor_player player = gf_corridor_default_player();
    player.load_time = 0;
    for (int tenths = 1; tenths <= 45; tenths++) {
        gf_corridor_shape shape = default_dimensions();
        shape.jog = tenths / 10.0;
        gf_corridor_layout layout = built(&shape);
        turn_layout(&layout, tenths);
        const gf_corridor_repair repair =
            gf_corridor_repair_sight(&layout, &player, GF_CORRIDOR_PAST_FRONT, 0);
        const double wanted = 3 + 9 / 5.9; /* Front's far face is 5.9 m before the jog */
        ASSERT(fabs(shape.jog + repair.length - wanted) < 0.01, "a jog of %g m gets %g m more",
               shape.jog, repair.length);
    }
}

/* A sub 3 m wide whose centre line is half a cosine wave. */
static gf_corridor_layout with_curved_sub(size_t steps, double length, double offset)
{
    gf_corridor_layout layout = default_layout();
    gf_corridor_segment *sub = &layout.sub;
    sub->outline.count = 2 * (steps + 1);
    for (size_t i = 0; i <= steps; i++) {
        const double part = (double)i / (double)steps;
        const double y = offset * (1 - cos(gf_radians(180 * part))) / 2;
        sub->outline.points[i] = (gf_vec2){length * part, y - 1.5};
        sub->outline.points[2 * steps + 1 - i] = (gf_vec2){length * part, y + 1.5};
    }
    sub->exit = (gf_corridor_portal){{length, offset + 1.5}, {length, offset - 1.5}};
    return layout;
}

TEST(a_shallow_curve_gets_a_short_repair_after_which_it_passes)
{
    gf_corridor_player player = gf_corridor_default_player();
    player.load_time = 0;
    for (int trial = 0; trial < 40; trial++) {
        gf_random random = gf_random_stream(7, trial);
        const double length = gf_random_between(&random, 9, 30);
        const double offset = gf_random_between(&random, -4, 4);
        gf_corridor_layout layout = with_curved_sub(1 + (size_t)trial / 2, length, offset);
        turn_layout(&layout, trial);
        gf_corridor_repair repair =
            gf_corridor_repair_sight(&layout, &player, GF_CORRIDOR_PAST_FRONT, 0);
        /* A straight sub of 9 m needs the most, 5.31 m, and its own shape may take twice that. */
        ASSERT(repair.length <= 2 * 5.31, "layout %d needs %g m", trial, repair.length);
        gf_corridor_layout repaired = layout;
        ASSERT(gf_corridor_apply_repair(&repaired, repair) &&
                   proof_of(&repaired, &player, NULL).passed,
               "layout %d is not cured", trial);
        repair.length -= 0.01;
        ASSERT(!hides_after(layout, repair, &player), "layout %d needs less", trial);
    }
}

static bool is_spotless(const gf_corridor_shape *shape, const gf_corridor_player *player)
{
    gf_corridor_layout layout;
    gf_error error;
    if (!gf_corridor_build(shape, &layout, &error))
        return false;
    const gf_corridor_distances distances = distances_of(&layout);
    return proof_of(&layout, player, NULL).passed &&
           distances.sights[GF_CORRIDOR_START_STAGE].distance >= player->camera_distance;
}

TEST(a_solved_shape_passes_and_no_dimension_can_shrink)
{
    for (int trial = 0; trial < 8; trial++) {
        gf_random random = gf_random_stream(6, trial);
        const gf_corridor_player player = random_player(&random);
        gf_corridor_shape shape = gf_corridor_default_shape();
        gf_error error;
        shape.width = gf_random_between(&random, 1.5, 6);
        ASSERT_OK(gf_corridor_solve(&shape, &player, &error));
        ASSERT(is_spotless(&shape, &player), "shape %d fails", trial);
        double *const lengths[] = {&shape.hall_length, &shape.leg_length, &shape.jog,
                                   &shape.sub_leg_length, &shape.trigger_inset};
        for (size_t i = 0; i < GF_COUNT(lengths); i++) {
            *lengths[i] -= 0.02;
            ASSERT(!is_spotless(&shape, &player), "length %zu of shape %d can shrink", i, trial);
            *lengths[i] += 0.02;
        }
    }
}

/* For a point player, the sub needs (L - w) b >= w^2, so L + 2b is least at b = w / sqrt(2). The
 * main needs a margin of w^2 / d at each end of its stage, for a leg d longer than Start's place,
 * which is least at d = w. */
TEST(the_solver_finds_the_optimum_that_calculus_gives)
{
    const gf_corridor_player player = gf_corridor_default_player();
    gf_corridor_shape shape = gf_corridor_default_shape();
    gf_error error;
    ASSERT_OK(gf_corridor_solve(&shape, &player, &error));
    const double w = 3, start = 2.9, stage = 14;
    const double best = (w + 2 * sqrt(2) * w) + (2 * (start + w) + stage + 3 * w) + 2 * w;
    ASSERT_NEAR(gf_corridor_shape_length(&shape), best + 0.02, 0.02);
}
