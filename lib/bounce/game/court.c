#include "bounce/game/court.h"
#include "bounce/law.h"

#include <stdlib.h>

bool gf_bounce_court_open(gf_bounce_court *court, const gf_bounce_config *config,
                          const gf_bounce_level *level, gf_error *error)
{
    *court = (gf_bounce_court){.config = *config, .level = level};
    if (!gf_bounce_resolve(&court->config, level, error))
        return false;
    const double radius = court->config.radius;
    court->census = gf_bounce_census_of(level);
    court->tolerance = gf_bounce_tolerance(level->field);
    court->bounds.low = (gf_vec2){radius, radius};
    court->bounds.high = gf_vec2_sub(level->field, court->bounds.low);
    court->least_slope = gf_bounce_direction(90 - config->min_slope_deg);

    court->reachable = calloc(level->brick_count + 1, sizeof *court->reachable);
    court->targets = calloc(level->brick_count + 1, sizeof *court->targets);
    if (!court->reachable || !court->targets || !gf_bounce_grid_build(&court->grid, level) ||
        !gf_bounce_mark_reachable(court))
        return gf_fail_memory(error);
    for (uint32_t i = 0; i < level->brick_count; i++)
        if (court->reachable[i] && level->bricks[i].hits > 0)
            court->targets[court->target_count++] = i;
    return true;
}

void gf_bounce_court_close(gf_bounce_court *court)
{
    gf_bounce_grid_free(&court->grid);
    free(court->reachable);
    free(court->targets);
}

/* When a coordinate reaches the end of its range that it is heading for. */
static double time_to_edge(double from, double velocity, double inverse, double low, double high)
{
    const double t = gf_bounce_max((low - from) * inverse, (high - from) * inverse);
    return velocity == 0 ? INFINITY : gf_bounce_max(t, 0);
}

gf_bounce_collision gf_bounce_advance_ball(const gf_bounce_court *court, const gf_bounce_wall *wall,
                                           gf_bounce_ball *ball, double limit)
{
    const gf_bounce_brick *bounds = &court->bounds;
    const gf_vec2 from = ball->position, velocity = ball->velocity;
    const gf_bounce_ray ray =
        gf_bounce_ray_of(from, velocity, court->config.radius, court->tolerance);
    const double side =
        time_to_edge(from.x, velocity.x, ray.inverse.x, bounds->low.x, bounds->high.x);
    const double end =
        time_to_edge(from.y, velocity.y, ray.inverse.y, bounds->low.y, bounds->high.y);

    gf_bounce_collision next = {GF_BOUNCE_PADDLE, {.t = limit}};
    if (side <= end && side <= limit)
        next = (gf_bounce_collision){velocity.x < 0 ? GF_BOUNCE_LEFT : GF_BOUNCE_RIGHT,
                                     {side, {-copysign(1, velocity.x), 0}}};
    else if (end < limit)
        next = (gf_bounce_collision){velocity.y < 0 ? GF_BOUNCE_BOTTOM : GF_BOUNCE_TOP,
                                     {end, {0, -copysign(1, velocity.y)}}};
    gf_bounce_sweep_hit hit;
    if (gf_bounce_wall_search(wall, &ray, next.hit.t, &hit))
        next = (gf_bounce_collision){GF_BOUNCE_BRICK, hit};
    ball->position = gf_bounce_closest_point(bounds, gf_bounce_ray_at(&ray, next.hit.t));
    return next;
}

/* Turns a ball that is too near level: the way that it was tending, unless that leads back into the
 * surface which it has just left. */
static gf_vec2 steepened(gf_vec2 velocity, gf_vec2 normal, gf_vec2 slope)
{
    const double speed = gf_vec2_length(velocity);
    if (fabs(velocity.y) >= speed * slope.y)
        return velocity;
    gf_vec2 turned = {copysign(speed * slope.x, velocity.x),
                      velocity.y > 0 ? speed * slope.y : -speed * slope.y};
    if (gf_vec2_dot(turned, normal) < 0)
        turned.y = -turned.y;
    return turned;
}

/* The axis along which the ball closes faster on a corner. Flipping that one always parts them. */
static gf_vec2 closing_axis(gf_vec2 velocity, gf_vec2 normal)
{
    if (normal.x == 0 || normal.y == 0)
        return normal;
    return velocity.x * normal.x < velocity.y * normal.y ? (gf_vec2){copysign(1, normal.x), 0}
                                                         : (gf_vec2){0, copysign(1, normal.y)};
}

gf_vec2 gf_bounce_reflect(const gf_bounce_court *court, gf_vec2 velocity, gf_vec2 normal)
{
    const gf_vec2 axis =
        court->config.corner == GF_BOUNCE_FLIP_CORNER ? closing_axis(velocity, normal) : normal;
    const double approach = -gf_vec2_dot(velocity, axis);
    const double push = approach > court->config.bounce_threshold ? 2 * approach : approach;
    velocity = gf_vec2_add(velocity, gf_vec2_scale(axis, push));
    return court->config.min_slope_deg > 0 ? steepened(velocity, normal, court->least_slope)
                                           : velocity;
}
