#include "bounce/game/game.h"
#include "bounce/law.h"

#include <stdlib.h>

bool gf_bounce_game_open(gf_bounce_game *game, const gf_bounce_court *court)
{
    *game = (gf_bounce_game){.court = court};
    game->targets = calloc(court->target_count + 1, sizeof *game->targets);
    return gf_bounce_wall_open(&game->wall, &court->grid) && game->targets;
}

void gf_bounce_game_close(gf_bounce_game *game)
{
    gf_bounce_wall_close(&game->wall);
    free(game->targets);
}

void gf_bounce_game_start(gf_bounce_game *game, gf_random random)
{
    const gf_bounce_court *court = game->court;
    gf_bounce_wall_rebuild(&game->wall);
    memcpy(game->targets, court->targets, court->target_count * sizeof *game->targets);
    game->target_count = court->target_count;
    game->bricks_left = court->census.destructible;
    game->random = random;
    game->t = 0;
    gf_bounce_game_serve(game);
}

static gf_vec2 serve_velocity(const gf_bounce_config *config, gf_random *random)
{
    gf_vec2 heading = config->velocity;
    if (isnan(heading.x)) {
        const double side = gf_random_chance(random, 0.5) ? 1 : -1;
        heading = gf_bounce_direction(
            gf_or_default(config->serve_angle_deg, side * gf_random_between(random, 10, 45)));
    }
    return gf_bounce_at_speed(config, heading, config->speed);
}

void gf_bounce_game_serve(gf_bounce_game *game)
{
    const gf_bounce_config *config = &game->court->config;
    const double x = gf_bounce_clamp_paddle(game->court, config->position.x);
    game->ball = (gf_bounce_ball){config->position, serve_velocity(config, &game->random)};
    game->rally = 0;
    game->passing = false;
    game->paddle = (gf_bounce_paddle){x, game->t, x, config->max_paddle_speed};
    game->returned_at = game->turned_at = game->t;
    game->turned_x = x;
    game->cycle.lifetime = 0;
}

void gf_bounce_game_script(gf_bounce_game *game, double paddle_x, double paddle_vx)
{
    const double x = gf_bounce_clamp_paddle(game->court, paddle_x);
    const double wall = gf_bounce_clamp_paddle(game->court, copysign(INFINITY, paddle_vx));
    game->paddle = (gf_bounce_paddle){x, game->t, paddle_vx == 0 ? x : wall, fabs(paddle_vx)};
    game->scripted = true;
}

/* ---- The paddle */

/* How long until the ball comes down to the paddle's top or, once past that, meets its side. */
static double time_to_paddle(const gf_bounce_game *game)
{
    const gf_bounce_config *config = &game->court->config;
    const gf_bounce_ball *ball = &game->ball;
    const double above_underside = ball->position.y - (config->paddle_y - config->paddle_height);
    if (ball->velocity.y >= 0 || config->floor == GF_BOUNCE_WALL_FLOOR || above_underside < 0)
        return INFINITY;
    if (!game->passing) /* rounded as the time to the floor is, in case the paddle lies on it */
        return gf_bounce_max(
            (gf_bounce_landing_y(game->court) - ball->position.y) * (1 / ball->velocity.y), 0);
    const double t = gf_bounce_paddle_side_time(&game->paddle, game->t, ball->position.x,
                                                ball->velocity.x, gf_bounce_reach(config));
    return t * -ball->velocity.y <= above_underside ? t : INFINITY;
}

/* The ball is level with the paddle. False if the paddle is not there. */
static bool collide_with_paddle(gf_bounce_game *game, gf_bounce_contact *contact)
{
    const gf_bounce_config *config = &game->court->config;
    const double reach = gf_bounce_reach(config);
    if (!game->passing && !game->scripted && gf_bounce_player_move(game))
        game->cycle.lifetime = 0; /* next time, the same ball may be returned another way */
    const double offset = game->ball.position.x - gf_bounce_paddle_at(&game->paddle, game->t);
    if (!game->passing && fabs(offset) > reach) {
        game->passing = true;
        return false;
    }
    contact->offset = gf_clamp(offset, -reach, reach);
    const gf_bounce_impact impact = {contact->offset, game->ball.velocity,
                                     gf_bounce_paddle_velocity(&game->paddle, game->t),
                                     ++game->rally};
    game->ball.velocity = gf_bounce_hit(config, impact);
    game->returned_at = game->turned_at = game->t;
    game->turned_x = game->ball.position.x;
    return true;
}

/* ---- Walls and bricks */

static void collide_with_surface(gf_bounce_game *game, const gf_bounce_collision *next,
                                 gf_bounce_contact *contact)
{
    game->ball.velocity = gf_bounce_reflect(game->court, game->ball.velocity, next->hit.normal);
    if (next->surface == GF_BOUNCE_LEFT || next->surface == GF_BOUNCE_RIGHT)
        return;
    game->turned_at = game->t;
    game->turned_x = game->ball.position.x;
    if (next->surface != GF_BOUNCE_BRICK)
        return;
    contact->brick = next->hit.brick;
    if (game->wall.hits_left[contact->brick] == GF_BOUNCE_SOLID)
        return;
    contact->broke = gf_bounce_wall_strike(&game->wall, next->hit.brick);
    game->bricks_left -= contact->broke;
    game->cycle.lifetime = 0;
}

/* ---- Loops */

static bool is_close(gf_vec2 a, gf_vec2 b, double tolerance)
{
    return fabs(a.x - b.x) + fabs(a.y - b.y) <= tolerance;
}

/* Speed is not compared, since a loop through the paddle may speed up for ever. */
static bool is_same_heading(gf_vec2 a, gf_vec2 b)
{
    return fabs(gf_vec2_cross(a, b)) < 1e-10 * gf_vec2_dot(a, b);
}

static bool has_looped(gf_bounce_game *game)
{
    gf_bounce_cycle_detector *cycle = &game->cycle;
    const double tolerance = 10 * game->court->tolerance;
    const double paddle_x = gf_bounce_paddle_at(&game->paddle, game->t);
    if (cycle->lifetime > 0 && is_close(game->ball.position, cycle->ball.position, tolerance) &&
        is_same_heading(game->ball.velocity, cycle->ball.velocity) &&
        fabs(paddle_x - cycle->paddle_x) <= tolerance)
        return true;
    if (++cycle->age >= cycle->lifetime)
        *cycle =
            (gf_bounce_cycle_detector){game->ball, paddle_x, game->t, 0, 2 * cycle->lifetime + 2};
    return false;
}

gf_bounce_state gf_bounce_game_step(gf_bounce_game *game, gf_bounce_contact *contact)
{
    const gf_bounce_court *court = game->court;
    if (is_close(game->ball.velocity, (gf_vec2){0, 0}, 1e-3 * GF_BOUNCE_SMALLEST))
        return GF_BOUNCE_AT_REST;
    *contact = (gf_bounce_contact){.offset = GF_NULL};
    game->passing &= game->ball.velocity.y < 0;

    gf_bounce_collision next;
    do {
        next = gf_bounce_advance_ball(court, &game->wall, &game->ball, time_to_paddle(game));
        game->t += next.hit.t;
    } while (next.surface == GF_BOUNCE_PADDLE && !collide_with_paddle(game, contact));

    const bool lost =
        next.surface == GF_BOUNCE_BOTTOM && court->config.floor == GF_BOUNCE_OPEN_FLOOR;
    if (!lost && next.surface != GF_BOUNCE_PADDLE)
        collide_with_surface(game, &next, contact);
    contact->t = game->t;
    contact->surface = next.surface;
    contact->position = game->ball.position;
    contact->velocity = game->ball.velocity;
    if (lost)
        return GF_BOUNCE_LOST;
    return has_looped(game) ? GF_BOUNCE_LOOPING : GF_BOUNCE_IN_PLAY;
}
