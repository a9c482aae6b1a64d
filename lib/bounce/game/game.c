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
    game->bricks_at_serve = game->bricks_left;
    game->frame = (gf_bounce_frame){0};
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

double gf_bounce_time_to_reach(const gf_bounce_game *game)
{
    const double reach = gf_bounce_reach(&game->court->config), x = game->ball.position.x;
    return gf_bounce_paddle_side_time(&game->paddle, game->t, x, game->ball.velocity.x, reach);
}

double gf_bounce_time_to_paddle(const gf_bounce_game *game)
{
    const gf_bounce_config *config = &game->court->config;
    const gf_bounce_ball *ball = &game->ball;
    const double above_underside = ball->position.y - (config->paddle_y - config->paddle_height);
    if (ball->velocity.y >= 0 || config->floor == GF_BOUNCE_WALL_FLOOR || above_underside < 0)
        return INFINITY;
    if (!game->passing) /* rounded as the time to the floor is, in case the paddle lies on it */
        return gf_bounce_max(
            (gf_bounce_landing_y(game->court) - ball->position.y) * (1 / ball->velocity.y), 0);
    const double t = gf_bounce_time_to_reach(game);
    return t * -ball->velocity.y <= above_underside ? t : INFINITY;
}

double gf_bounce_offset_on_arrival(gf_bounce_game *game)
{
    if (!game->passing && !game->scripted && gf_bounce_player_move(game))
        game->cycle.lifetime = 0; /* next time, the same ball may be returned another way */
    return game->ball.position.x - gf_bounce_paddle_at(&game->paddle, game->t);
}

void gf_bounce_return_ball(gf_bounce_game *game, double offset, gf_bounce_contact *contact)
{
    const gf_bounce_config *config = &game->court->config;
    contact->offset = gf_clamp(offset, -gf_bounce_reach(config), gf_bounce_reach(config));
    const gf_bounce_impact impact = {contact->offset, game->ball.velocity,
                                     gf_bounce_paddle_velocity(&game->paddle, game->t),
                                     ++game->rally, gf_bounce_broken_in_life(game)};
    game->ball.velocity = gf_bounce_hit(config, impact);
    game->returned_at = game->t;
}

/* ---- Contacts */

/* False if the paddle is not there. */
static bool collide_with_paddle(gf_bounce_game *game, gf_bounce_contact *contact)
{
    const double offset = gf_bounce_offset_on_arrival(game);
    if (!game->passing && fabs(offset) > gf_bounce_reach(&game->court->config)) {
        game->passing = true;
        return false;
    }
    gf_bounce_return_ball(game, offset, contact);
    return true;
}

static void sweep_to_contact(gf_bounce_game *game, gf_bounce_contact *contact)
{
    const gf_bounce_court *court = game->court;
    gf_bounce_collision next;
    game->passing &= game->ball.velocity.y < 0;
    do {
        next =
            gf_bounce_advance_ball(court, &game->wall, &game->ball, gf_bounce_time_to_paddle(game));
        game->t += next.hit.t;
    } while (next.surface == GF_BOUNCE_PADDLE && !collide_with_paddle(game, contact));
    contact->surface = next.surface;
    contact->brick = next.hit.brick;
    if (next.surface != GF_BOUNCE_PADDLE && !gf_bounce_is_lost(court, next.surface))
        game->ball.velocity = gf_bounce_reflect(court, game->ball.velocity, next.hit.normal);
}

/* A speed-up by bricks takes effect at once. */
static void speed_up(gf_bounce_game *game)
{
    const gf_bounce_config *config = &game->court->config;
    const int64_t broken = gf_bounce_broken_in_life(game);
    const double gain = gf_bounce_speedup(config, game->rally, broken) /
                        gf_bounce_speedup(config, game->rally, broken - 1);
    game->ball.velocity.x *= config->keep_speed ? gain : 1;
    game->ball.velocity.y *= gain;
}

static void strike_brick(gf_bounce_game *game, gf_bounce_contact *contact)
{
    if (game->wall.hits_left[contact->brick] == GF_BOUNCE_SOLID)
        return;
    contact->broke = gf_bounce_wall_strike(&game->wall, (uint32_t)contact->brick);
    game->bricks_left -= contact->broke;
    game->cycle.lifetime = 0;
    if (contact->broke && game->court->config.speedup_bricks.count > 0)
        speed_up(game);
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
    if (court->config.collision == GF_BOUNCE_EXACT)
        sweep_to_contact(game, contact);
    else
        gf_bounce_step_to_contact(game, contact);
    if (contact->surface != GF_BOUNCE_LEFT && contact->surface != GF_BOUNCE_RIGHT) {
        game->turned_at = game->t;
        game->turned_x = game->ball.position.x;
    }
    if (contact->surface == GF_BOUNCE_BRICK)
        strike_brick(game, contact);
    contact->t = game->t;
    contact->position = game->ball.position;
    contact->velocity = game->ball.velocity;
    if (contact->glitch == GF_BOUNCE_BALL_ESCAPES)
        return GF_BOUNCE_ESCAPED;
    if (gf_bounce_is_lost(court, contact->surface))
        return GF_BOUNCE_LOST;
    /* The contacts of one frame share a place, without being a loop. */
    return game->frame.contacts <= 1 && has_looped(game) ? GF_BOUNCE_LOOPING : GF_BOUNCE_IN_PLAY;
}
