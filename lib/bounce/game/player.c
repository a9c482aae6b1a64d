/* A model of a player: one who follows the ball, reacts late, aims, and errs. */
#include "bounce/game/game.h"
#include "bounce/law.h"

enum { SHOTS_CONSIDERED = 8, LOOKAHEAD_BOUNCES = 8, HALVINGS = 8, CORRECTIONS_FOLLOWED = 16 };

/* The share of the paddle that is aimed with, less this many standard deviations of error. */
static const double USED_REACH = 0.98, MARGIN_DEVIATIONS = 2.5;

static gf_vec2 shot_from(const gf_bounce_game *game, double offset)
{
    const gf_bounce_impact impact = {offset, game->ball.velocity, 0, game->rally + 1,
                                     gf_bounce_broken_in_life(game)};
    return gf_bounce_hit(&game->court->config, impact);
}

/* Any brick that can still be broken, or NULL. */
static const gf_bounce_brick *pick_target(gf_bounce_game *game)
{
    while (game->target_count > 0) {
        uint32_t *pick = &game->targets[gf_random_below(&game->random, (int)game->target_count)];
        if (game->wall.hits_left[*pick] > 0)
            return &game->court->level->bricks[*pick];
        *pick = game->targets[--game->target_count];
    }
    return NULL;
}

/* The offset within `limit` that sends the ball most nearly at the brick, if the law's angle rises
 * from left to right. With any other law it is just an offset to try. This is a bisection of fixed
 * length, since it runs several times for each return. */
static double offset_towards(const gf_bounce_game *game, const gf_bounce_brick *brick, double limit)
{
    const gf_vec2 towards =
        gf_vec2_sub(gf_vec2_lerp(brick->low, brick->high, 0.5), game->ball.position);
    double offset = 0, step = limit / 2;
    for (int i = 0; i < HALVINGS; i++) {
        offset += copysign(step, gf_vec2_cross(towards, shot_from(game, offset)));
        step /= 2;
    }
    return offset;
}

/* Whether this return would hit a brick that breaks, before it comes down again. */
static bool would_score(const gf_bounce_game *game, double offset)
{
    const gf_bounce_court *court = game->court;
    gf_bounce_ball ball = {game->ball.position, shot_from(game, offset)};
    for (int i = 0; i < LOOKAHEAD_BOUNCES && ball.velocity.y != 0; i++) {
        const double drop = gf_bounce_max(ball.position.y - gf_bounce_landing_y(court), 0);
        const gf_bounce_collision next = gf_bounce_advance_ball(
            court, &game->wall, &ball, ball.velocity.y < 0 ? drop / -ball.velocity.y : INFINITY);
        if (next.surface == GF_BOUNCE_PADDLE || next.surface == GF_BOUNCE_BOTTOM)
            return false;
        if (next.surface == GF_BOUNCE_BRICK && game->wall.hits_left[next.hit.brick] > 0)
            return true;
        ball.velocity = gf_bounce_reflect(court, ball.velocity, next.hit.normal);
    }
    return false;
}

/* Considers shots straight at a brick and shots at random by turns, and takes the first that
 * scores. If none does, the last is random, which in time finds a way into any corner. */
static double aimed_offset(gf_bounce_game *game)
{
    const gf_bounce_config *config = &game->court->config;
    const double x = game->ball.position.x;
    const double usable = config->law == GF_BOUNCE_ACOS
                              ? fmin(gf_bounce_reach(config), config->max_offset)
                              : gf_bounce_reach(config);
    const double limit = fmax(USED_REACH * usable - MARGIN_DEVIATIONS * config->aim_error, 0);
    double offset = 0;
    for (int shot = 0; shot < SHOTS_CONSIDERED && limit > 0; shot++) {
        const gf_bounce_brick *brick = pick_target(game);
        if (!brick)
            return 0;
        const double wanted = shot % 2 == 0 ? offset_towards(game, brick, limit)
                                            : gf_random_between(&game->random, -limit, limit);
        offset = x - gf_bounce_clamp_paddle(game->court, x - wanted);
        if (would_score(game, offset))
            break;
    }
    return offset;
}

static void send_paddle(gf_bounce_game *game, double t, double x)
{
    gf_bounce_paddle_send(&game->paddle, t, gf_bounce_clamp_paddle(game->court, x));
}

/* Each reaction time brings a new look at the ball, which errs as the first did, and the player
 * goes by the mean of all so far. After n looks its error is 1 / sqrt(n) of the first. Of very
 * many, the earlier ones are drawn as one sum. */
static void correct_aim(gf_bounce_game *game, double commits_at, double target, double first_error)
{
    const gf_bounce_config *config = &game->court->config;
    const double corrections =
        fmin(floor((game->t - commits_at) / fmax(config->reaction_time, 1e-9)), 1e12);
    double sum = first_error, taken = 0;
    for (int left = (int)fmin(corrections, CORRECTIONS_FOLLOWED) - 1; left >= 0; left--) {
        const double number = corrections - left;
        sum += gf_random_normal(&game->random, config->aim_error * sqrt(number - taken));
        taken = number;
        send_paddle(game, fmin(commits_at + number * config->reaction_time, game->t),
                    target + sum / (number + 1));
    }
}

/* After a return, the player follows the ball to where it will turn, and after that turn commits to
 * where it will land. Each starts a reaction time late, and so may not start at all. */
bool gf_bounce_player_move(gf_bounce_game *game)
{
    const gf_bounce_config *config = &game->court->config;
    const double follows_at = game->returned_at + config->reaction_time;
    const double commits_at = game->turned_at + config->reaction_time;
    if (follows_at > game->t || config->max_paddle_speed == 0)
        return false;
    const bool errs = config->aim_error > 0;
    const double error = errs ? gf_random_normal(&game->random, config->aim_error) : 0;
    if (follows_at >= game->paddle.since)
        send_paddle(game, follows_at, game->turned_x + error);
    if (commits_at > game->t)
        return errs;

    const bool may_aim = config->aim_percent > 0 && config->law != GF_BOUNCE_MIRROR;
    const bool aims = may_aim && gf_random_chance(&game->random, config->aim_percent / 100);
    const double target = game->ball.position.x - (aims ? aimed_offset(game) : 0);
    send_paddle(game, commits_at, target + error);
    if (errs && config->corrections)
        correct_aim(game, commits_at, target, error);
    return errs || may_aim;
}
