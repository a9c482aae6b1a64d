/* Walks against verify: two routes to the same answer. */
#include "core/memory.h"
#include "unit/corridor/support.h"

/* Writes a simulated player's steps as a trace, at top speed. */
typedef struct {
    gf_buffer text;
    gf_vec2 last;
    double t, speed;
} recorder;

static bool record_step(void *context, gf_vec2 position)
{
    recorder *trace = context;
    if (!isnan(position.x)) {
        trace->t += gf_or_default(gf_vec2_distance(trace->last, position), 0) / trace->speed;
        gf_buffer_printf(&trace->text, "%.9f,%.9f,%.9f\n", trace->t, position.x, position.y);
    }
    trace->last = position;
    return true;
}

/* The wanderer fires triggers in their order along the corridor, as the proof assumes. */
static gf_corridor_walk_result wander(gf_corridor_walk_config config, int seed)
{
    gf_corridor_rules rules = *config.rules;
    rules.caught_rate = 0.1;
    config.rules = &rules;
    const gf_corridor_walker walker = {.corridors = 100, .turn_rate = 0.3};
    gf_corridor_walk_result result;
    gf_error error;
    ASSERT_OK(gf_corridor_walk(&config, &walker, &(gf_run){seed}, &result, &error));
    return result;
}

/* A trace fires whatever trigger its positions touch, and assumes nothing. */
static bool trace_is_clean(gf_corridor_walk_config config, int seed)
{
    recorder trace = {.speed = config.player->player_speed};
    gf_corridor_walk_config recorded = config;
    recorded.on_step = record_step;
    recorded.context = &trace;
    gf_buffer_add(&trace.text, "t (s),x,y\n");
    gf_corridor_walk_result result;
    gf_error error;
    ASSERT_OK(gf_corridor_walk(&recorded, &(gf_corridor_walker){NULL, 4, 0.2}, &(gf_run){seed},
                               &result, &error));
    const gf_source source = text_source(gf_buffer_text(&trace.text));
    ASSERT_OK(gf_corridor_replay(&config, NULL, &source, NULL, NULL, &result, &error));
    gf_buffer_free(&trace.text);
    return result.clean;
}

static gf_corridor_player random_player(gf_random *random)
{
    gf_corridor_player player = gf_corridor_default_player();
    player.load_time = gf_random_between(random, 0, 0.7);
    player.unload_time = gf_random_between(random, 0, 0.2);
    player.player_radius = gf_random_chance(random, 0.5) ? gf_random_between(random, 0, 0.35) : 0;
    player.camera_distance = gf_random_chance(random, 0.5) ? gf_random_between(random, 0.35, 4) : 0;
    return player;
}

/* Half have a Start that slants towards the last main, and may be far longer than the corridor is
 * wide. */
static gf_corridor_layout random_layout(gf_corridor_pivot_rule pivot, gf_random *random)
{
    gf_corridor_shape shape = default_dimensions();
    shape.jog = gf_random_between(random, 3.5, 10);
    shape.jog_turn = gf_random_below(random, 2);
    shape.leg_length = 16;
    shape.start_gap = 6;
    gf_corridor_layout layout;
    gf_error error;
    ASSERT_OK(gf_corridor_build(&shape, &layout, &error));
    if (gf_random_chance(random, 0.5)) {
        const double slant =
            gf_random_between(random, 0.95, 1.25) * (shape.jog_turn == GF_CORRIDOR_LEFT ? -1 : 1);
        layout.triggers[GF_CORRIDOR_START].facing = (gf_vec2){cos(slant), sin(slant)};
        layout.triggers[GF_CORRIDOR_START].size.y = gf_random_between(random, 6, 120);
    }
    if (pivot == GF_CORRIDOR_ON_PORTAL)
        layout.triggers[GF_CORRIDOR_BACK].center.x += gf_random_between(random, -2.5, 1);
    turn_layout(&layout, gf_random_between(random, 0, 2 * M_PI));
    return layout;
}

TEST(no_walk_finds_a_fault_in_a_layout_that_passes)
{
    const gf_corridor_rules rules = gf_corridor_default_rules();
    int passing = 0, caught = 0, caught_only_by_trace = 0;
    for (int trial = 0; trial < 200; trial++) {
        gf_random random = gf_random_stream(7, trial);
        gf_corridor_logic logic = gf_corridor_default_logic();
        logic.pivot = trial % 2 ? GF_CORRIDOR_ON_PORTAL : GF_CORRIDOR_ON_FRONT;
        const gf_corridor_player player = random_player(&random);
        const gf_corridor_layout layout = random_layout(logic.pivot, &random);
        const gf_corridor_walk_config config = {&layout, &player, &logic, &rules};
        gf_corridor_proof proof;
        gf_error error;
        ASSERT_OK(gf_corridor_verify(&layout, &player, &logic, NULL, &proof, &error));

        const gf_corridor_walk_result result = wander(config, trial);
        /* The steps touch the corners, where no round player's eye could be. */
        const bool replays =
            gf_corridor_eye_clearance(&player) > 0 || trace_is_clean(config, trial);
        ASSERT(!proof.passed || (result.clean && replays), "layout %d passes, but was caught",
               trial);
        ASSERT(!proof.passed || (result.max_live == 5 && result.spawns - result.removals == 3),
               "walk %d leaks", trial);
        passing += proof.passed;
        caught += !result.clean;
        caught_only_by_trace += result.clean && !replays;
    }
    ASSERT(passing > 50 && caught > 20 && caught_only_by_trace > 2,
           "%d passed, %d were caught, and %d more by a trace", passing, caught,
           caught_only_by_trace);
}

TEST(a_logic_that_was_filled_without_its_pivot_means_front)
{
    const gf_corridor_player player = gf_corridor_default_player();
    const gf_corridor_rules rules = gf_corridor_default_rules();
    gf_corridor_logic logic = gf_corridor_default_logic();
    gf_corridor_layout layout = default_layout();
    gf_corridor_proof proof;
    gf_corridor_walk_result result;
    gf_error error;
    memset(&logic.pivot, 0x55, sizeof logic.pivot);
    ASSERT_OK(gf_corridor_walk(&(gf_corridor_walk_config){&layout, &player, &logic, &rules}, NULL,
                               NULL, &result, &error));
    layout.triggers[GF_CORRIDOR_BACK].center.x -= 0.5;
    ASSERT_OK(gf_corridor_verify(&layout, &player, &logic, NULL, &proof, &error));
    ASSERT(result.clean && result.corridors == 10 && !proof.passed, "the pivot is not Front");
}
