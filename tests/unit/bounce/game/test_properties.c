/* What must hold for any level, ball and law, over millions of contacts. */
#include "bounce/game/game.h"
#include "unit/bounce/game/naive_search.h"
#include "unit/bounce/scene.h"

static gf_bounce_config random_config(gf_random *random, gf_vec2 field)
{
    gf_bounce_config config = gf_bounce_defaults();
    config.law = (gf_bounce_law)gf_random_below(random, GF_BOUNCE_TABLE);
    config.player = (gf_bounce_player)gf_random_below(random, 4);
    config.radius = field.y * pow(10, gf_random_between(random, -4, -1.4));
    if (gf_random_chance(random, 0.15))
        config.radius = 0;
    config.speed = field.y * pow(10, gf_random_between(random, -1, 4));
    config.floor = gf_random_chance(random, 0.5) ? GF_BOUNCE_WALL_FLOOR : GF_BOUNCE_OPEN_FLOOR;
    config.min_slope_deg = gf_random_chance(random, 0.2) ? 15 : 0;
    if (gf_random_chance(random, 0.3)) /* these meet seams and corners exactly */
        config.serve_angle_deg = 45 * gf_random_below(random, 2);
    return config;
}

/* A bit of the path, with the wall as it stood. */
typedef void check(const gf_bounce_game *before, const gf_bounce_contact *contact);

static void play_at_random(int levels, int contacts, check *before_step, check *after_step)
{
    static gf_bounce_brick bricks[MOST_RANDOM_BRICKS];
    for (int trial = 0; trial < levels; trial++) {
        gf_random random = gf_random_stream(7, trial);
        const gf_bounce_level level = random_level(&random, bricks);
        const gf_bounce_config config = random_config(&random, level.field);
        gf_bounce_court court;
        gf_bounce_game game;
        gf_bounce_contact contact;
        gf_error error;
        ASSERT_OK(gf_bounce_court_open(&court, &config, &level, &error));
        ck_assert(gf_bounce_game_open(&game, &court));
        gf_bounce_game_start(&game, random);
        for (int i = 0; i < contacts; i++) {
            if (before_step)
                before_step(&game, NULL);
            const gf_bounce_game before = game;
            const gf_bounce_state state = gf_bounce_game_step(&game, &contact);
            if (after_step)
                after_step(&before, &contact);
            if (state == GF_BOUNCE_LOST)
                gf_bounce_game_serve(&game);
            if (game.bricks_left < court.census.destructible / 8)
                gf_bounce_game_start(&game, game.random);
        }
        gf_bounce_game_close(&game);
        gf_bounce_court_close(&court);
    }
}

static void check_motion(const gf_bounce_game *before, const gf_bounce_contact *contact)
{
    const gf_bounce_court *court = before->court;
    const double radius = court->config.radius, speed = court->config.speed;
    const gf_vec2 at = contact->position, field = court->level->field;
    ASSERT_NEAR(gf_vec2_length(contact->velocity), speed, 1e-9 * speed);
    ASSERT(at.x >= radius && at.x <= field.x - radius && at.y >= radius && at.y <= field.y - radius,
           "the ball is outside the field");
    ASSERT_NEAR(gf_vec2_distance(before->ball.position, at), speed * (contact->t - before->t),
                1e-7 * field.x);
    if (contact->surface != GF_BOUNCE_BRICK)
        return;
    ASSERT_NEAR(gf_bounce_distance(&court->level->bricks[contact->brick], at), radius,
                1e-10 * field.x);
    ASSERT(court->reachable[contact->brick] || court->level->bricks[contact->brick].hits == 0,
           "a brick that was called unreachable is hit");
}

TEST(speed_is_conserved_and_the_ball_stays_in_the_field)
{
    play_at_random(400, 5000, NULL, check_motion);
}

static double point_to_segment(gf_vec2 point, gf_vec2 a, gf_vec2 b)
{
    const gf_vec2 along = gf_vec2_sub(b, a);
    const double fraction =
        gf_vec2_dot(gf_vec2_sub(point, a), along) / fmax(gf_vec2_dot(along, along), 1e-300);
    return gf_vec2_distance(point, gf_vec2_lerp(a, b, gf_clamp(fraction, 0, 1)));
}

/* By separating axes and nearest points, which share nothing with the sweep. */
static double segment_to_brick(gf_vec2 a, gf_vec2 b, const gf_bounce_brick *brick)
{
    const gf_vec2 low = brick->low, high = brick->high;
    const gf_vec2 corners[] = {low, {high.x, low.y}, high, {low.x, high.y}};
    double least = fmin(gf_bounce_distance(brick, a), gf_bounce_distance(brick, b));
    int on_the_left = 0;
    for (int i = 0; i < 4; i++) {
        least = fmin(least, point_to_segment(corners[i], a, b));
        on_the_left += gf_vec2_cross(gf_vec2_sub(b, a), gf_vec2_sub(corners[i], a)) > 0;
    }
    const bool boxes_overlap = fmax(a.x, b.x) > low.x && fmin(a.x, b.x) < high.x &&
                               fmax(a.y, b.y) > low.y && fmin(a.y, b.y) < high.y;
    return boxes_overlap && on_the_left % 4 != 0 ? 0 : least;
}

static void check_clearance(const gf_bounce_game *before, const gf_bounce_contact *contact)
{
    const gf_bounce_level *level = before->court->level;
    const double radius = before->court->config.radius;
    const gf_vec2 a = before->ball.position, b = contact->position;
    const gf_vec2 low = {fmin(a.x, b.x) - radius, fmin(a.y, b.y) - radius};
    const gf_vec2 high = {fmax(a.x, b.x) + radius, fmax(a.y, b.y) + radius};
    for (size_t i = 0; i < level->brick_count; i++) {
        const gf_bounce_brick *brick = &level->bricks[i];
        if (brick->low.y > high.y || brick->high.y < low.y || brick->low.x > high.x ||
            brick->high.x < low.x)
            continue;
        if (before->wall.hits_left[i] != 0 || (contact->broke && contact->brick == i))
            ASSERT(segment_to_brick(a, b, brick) >= radius - 1e-10 * level->field.x,
                   "the ball enters brick %zu", i);
    }
}

TEST(the_ball_never_enters_a_brick)
{
    play_at_random(500, 2000, NULL, check_clearance);
}

static void check_search(const gf_bounce_game *game, const gf_bounce_contact *unused)
{
    const gf_bounce_court *court = game->court;
    const gf_bounce_ray ray = gf_bounce_ray_of(game->ball.position, game->ball.velocity,
                                               court->config.radius, court->tolerance);
    const gf_vec2 field = court->level->field;
    const double limit = fmin(((ray.velocity.x < 0 ? 0 : field.x) - ray.from.x) * ray.inverse.x,
                              ((ray.velocity.y < 0 ? 0 : field.y) - ray.from.y) * ray.inverse.y);
    gf_bounce_sweep_hit fast, naive;
    const bool found = gf_bounce_wall_search(&game->wall, &ray, fabs(limit), &fast);
    ASSERT(found == naive_search(&game->wall, &ray, fabs(limit), &naive),
           "only one search finds a brick");
    ASSERT(!found || (fast.brick == naive.brick && fast.t == naive.t &&
                      fast.normal.x == naive.normal.x && fast.normal.y == naive.normal.y),
           "brick %u at %.17g is not brick %u at %.17g", fast.brick, fast.t, naive.brick, naive.t);
}

TEST(the_grid_search_equals_a_naive_one)
{
    play_at_random(500, 2000, check_search, NULL);
}

TEST(every_game_ends_and_the_perfect_player_never_misses)
{
    static gf_bounce_brick bricks[MOST_RANDOM_BRICKS];
    for (int trial = 0; trial < 60; trial++) {
        gf_random random = gf_random_stream(8, trial);
        const gf_bounce_level level = random_level(&random, bricks);
        gf_bounce_config config = random_config(&random, level.field);
        config.player = GF_BOUNCE_PERFECT;
        config.games = 2;
        const gf_bounce_summary games = played(config, level);
        ck_assert_int_eq(games.cleared_games + games.stuck_games + games.capped_games, 2);
        ck_assert_double_eq(games.mean_lives_lost, 0);
    }
}
