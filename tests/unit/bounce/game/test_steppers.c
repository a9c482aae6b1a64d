/* Each stepper against the plain loop that a game would have: every frame, every brick. */
#include "unit/bounce/scene.h"

typedef struct {
    gf_bounce_config config;
    gf_bounce_level level;
    int hits[MOST_RANDOM_BRICKS]; /* negative for a solid brick */
    gf_vec2 at, velocity;
    double t;
    recording seen;
} naive_game;

static void note(naive_game *game, gf_bounce_surface surface, size_t brick)
{
    if (game->seen.count < MOST_CONTACTS)
        game->seen.at[game->seen.count++] = (gf_bounce_contact){
            game->t, surface, brick, .position = game->at, .velocity = game->velocity};
}

static double distance_to(const naive_game *game, size_t i)
{
    const gf_bounce_brick *brick = &game->level.bricks[i];
    return hypot(game->at.x - gf_clamp(game->at.x, brick->low.x, brick->high.x),
                 game->at.y - gf_clamp(game->at.y, brick->low.y, brick->high.y));
}

static bool hit_paddle(naive_game *game)
{
    const gf_bounce_config *c = &game->config;
    const double offset = game->at.x - c->paddle_x;
    if (c->floor == GF_BOUNCE_WALL_FLOOR || game->velocity.y >= 0 ||
        fabs(offset) > c->paddle_width / 2 + c->radius || game->at.y - c->radius >= c->paddle_y ||
        game->at.y + c->radius < c->paddle_y - c->paddle_height)
        return false;
    game->velocity = gf_bounce_hit(c, (gf_bounce_impact){offset, game->velocity});
    if (c->collision == GF_BOUNCE_MIN_OVERLAP)
        game->at.y = c->paddle_y + c->radius;
    note(game, GF_BOUNCE_PADDLE, 0);
    return true;
}

static bool hit_wall(naive_game *game, double *at, double *velocity, double size,
                     gf_bounce_surface low, gf_bounce_surface high)
{
    const double radius = game->config.radius;
    const bool is_low = *at < radius;
    if (!is_low && *at <= size - radius)
        return false;
    game->seen.path.lost =
        is_low && low == GF_BOUNCE_BOTTOM && game->config.floor == GF_BOUNCE_OPEN_FLOOR;
    if (game->seen.path.lost) {
        game->seen.path.lost = *velocity < 0;
        if (!game->seen.path.lost)
            return false;
    } else if (game->config.collision == GF_BOUNCE_MIN_OVERLAP) {
        *at = is_low ? radius : size - radius;
        *velocity = is_low ? fabs(*velocity) : -fabs(*velocity);
    } else {
        *velocity = -*velocity;
    }
    note(game, is_low ? low : high, 0);
    return true;
}

static void push_out(naive_game *game, const gf_bounce_brick *brick)
{
    const double r = game->config.radius;
    const double left = game->at.x + r - brick->low.x, right = brick->high.x + r - game->at.x;
    const double below = game->at.y + r - brick->low.y, above = brick->high.y + r - game->at.y;
    if (fmin(left, right) < fmin(below, above)) {
        game->at.x += left < right ? -left : right;
        game->velocity.x = copysign(game->velocity.x, left - right);
    } else {
        game->at.y += below < above ? -below : above;
        game->velocity.y = copysign(game->velocity.y, below - above);
    }
}

static void hit_bricks(naive_game *game)
{
    size_t nearest = SIZE_MAX;
    for (size_t i = 0; i < game->level.brick_count; i++) {
        if (game->hits[i] == 0 || distance_to(game, i) >= game->config.radius * (1 - 1e-8))
            continue;
        if (game->config.collision == GF_BOUNCE_MIN_OVERLAP) {
            nearest = nearest == SIZE_MAX || distance_to(game, i) < distance_to(game, nearest)
                          ? i
                          : nearest;
            continue;
        }
        game->velocity.y = -game->velocity.y;
        game->hits[i]--;
        note(game, GF_BOUNCE_BRICK, i);
        if (game->config.collision == GF_BOUNCE_FIRST_HIT)
            return;
    }
    if (nearest != SIZE_MAX) {
        push_out(game, &game->level.bricks[nearest]);
        game->hits[nearest]--;
        note(game, GF_BOUNCE_BRICK, nearest);
    }
}

static recording naively(gf_bounce_config config, gf_bounce_level level)
{
    naive_game game = {config, level, .at = config.position, .velocity = config.velocity};
    const bool once = config.collision == GF_BOUNCE_FIRST_HIT;
    for (size_t i = 0; i < level.brick_count; i++)
        game.hits[i] = level.bricks[i].hits ? level.bricks[i].hits : -1;
    while (game.seen.count < MOST_CONTACTS && !game.seen.path.lost) {
        game.at = gf_vec2_add(game.at, gf_vec2_scale(game.velocity, config.dt));
        game.t += config.dt;
        if ((hit_paddle(&game) && once) ||
            (hit_wall(&game, &game.at.x, &game.velocity.x, level.field.x, GF_BOUNCE_LEFT,
                      GF_BOUNCE_RIGHT) &&
             once) ||
            (hit_wall(&game, &game.at.y, &game.velocity.y, level.field.y, GF_BOUNCE_BOTTOM,
                      GF_BOUNCE_TOP) &&
             once) ||
            game.seen.path.lost)
            continue;
        hit_bricks(&game);
    }
    return game.seen;
}

static gf_bounce_config random_throw(gf_random *random, const gf_bounce_level *level)
{
    const gf_vec2 field = level->field;
    gf_bounce_config config =
        thrown((gf_vec2){field.x * gf_random_between(random, 0.1, 0.9), 0.14 * field.y},
               (gf_vec2){field.x * gf_random_between(random, -1, 1),
                         field.y * gf_random_between(random, 0.2, 1)});
    config.radius = field.y * gf_random_between(random, 0.004, 0.04);
    config.fps = gf_random_between(random, 20, 240);
    config.paddle_y = field.y / 12;
    config.paddle_width = field.x / 2;
    config.paddle_x = field.x * gf_random_between(random, 0.25, 0.75);
    return config;
}

TEST(each_stepper_agrees_with_a_naive_one)
{
    gf_random random = gf_random_stream(7, 0);
    gf_bounce_brick bricks[MOST_RANDOM_BRICKS];
    gf_error error;
    size_t compared = 0;
    for (int trial = 0; trial < 600; trial++) {
        const gf_bounce_level level = random_level(&random, bricks);
        gf_bounce_config config = random_throw(&random, &level);
        config.collision = (gf_bounce_collision_code)(GF_BOUNCE_FLIP_EACH + trial % 3);
        config.floor = trial % 2 ? GF_BOUNCE_OPEN_FLOOR : GF_BOUNCE_WALL_FLOOR;
        ASSERT_OK(gf_bounce_resolve(&config, &level, &error));
        const recording ours = traced(config, level), naive = naively(config, level);
        ck_assert(ours.path.escaped || ours.count == naive.count);
        for (size_t i = 0; i < ours.count - ours.path.escaped; i++, compared++) {
            const gf_bounce_contact *a = &ours.at[i], *b = &naive.at[i];
            ck_assert_msg(a->surface == b->surface && a->brick == b->brick &&
                              fabs(a->t - b->t) < 1e-7 &&
                              gf_vec2_distance(a->position, b->position) < 1e-7 * level.field.x &&
                              gf_vec2_distance(a->velocity, b->velocity) < 1e-7 * level.field.x,
                          "trial %d, contact %zu", trial, i);
        }
    }
    ck_assert_uint_gt(compared, 6000);
}

static bool is_on_a_corner(const gf_bounce_level *level, const gf_bounce_contact *contact)
{
    const gf_bounce_brick *brick = &level->bricks[contact->brick];
    const gf_vec2 at = contact->position;
    return contact->surface == GF_BOUNCE_BRICK && (at.x < brick->low.x || at.x > brick->high.x) &&
           (at.y < brick->low.y || at.y > brick->high.y);
}

TEST(with_a_tiny_step_min_overlap_follows_the_exact_path_on_faces)
{
    gf_random random = gf_random_stream(8, 0);
    const gf_bounce_level level = default_wall();
    size_t compared = 0;
    for (int trial = 0; trial < 200; trial++) {
        gf_bounce_config config = random_throw(&random, &level);
        const recording exact = traced(config, level);
        config.collision = GF_BOUNCE_MIN_OVERLAP;
        config.fps = 1e6;
        const recording stepped = traced(config, level);
        for (size_t i = 0; i < exact.count && !is_on_a_corner(&level, &exact.at[i]);
             i++, compared++) {
            ck_assert(stepped.at[i].surface == exact.at[i].surface &&
                      stepped.at[i].brick == exact.at[i].brick);
            ck_assert_double_lt(gf_vec2_distance(stepped.at[i].position, exact.at[i].position),
                                1e-3);
        }
    }
    ck_assert_uint_gt(compared, 1500);
}

TEST(a_run_and_a_callback_may_be_null)
{
    gf_bounce_config config = gf_bounce_default_config();
    const gf_bounce_level level = default_wall();
    gf_bounce_path path;
    gf_bounce_summary summary;
    gf_bounce_review review;
    gf_error error;
    config.games = 3;
    config.collision = GF_BOUNCE_FLIP_EACH;
    ASSERT_OK(gf_bounce_trace(&config, &level, NULL, NULL, NULL, &path, &error));
    ASSERT_OK(gf_bounce_play(&config, &level, 1, NULL, &summary, NULL, NULL, &error));
    ASSERT_OK(gf_bounce_verify(&config, &level, 1, NULL, &review, NULL, &error));
    ck_assert(summary.mean_contacts == played(config, level).mean_contacts);
}
