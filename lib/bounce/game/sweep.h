/* Continuous collision detection for a round ball and one brick: a ray against their Minkowski sum,
 * by the slab method. This is the definition of a contact. */
#ifndef GF_BOUNCE_GAME_SWEEP_H
#define GF_BOUNCE_GAME_SWEEP_H

#include "core/math/vector.h"

#include <gamefeel/bounce.h>

typedef struct {
    gf_vec2 from, velocity;
    gf_vec2 inverse; /* of each part of the velocity; huge, not infinite, where that is 0 */
    double radius;
    double tolerance; /* a corner that would be cut by less than this is missed */
} gf_bounce_ray;

typedef struct {
    double t;
    gf_vec2 normal;
    uint32_t brick;
} gf_bounce_sweep_hit;

/* Unlike fmin and fmax, these are one instruction each. */
static inline double gf_bounce_min(double a, double b)
{
    return a < b ? a : b;
}

static inline double gf_bounce_max(double a, double b)
{
    return a > b ? a : b;
}

static inline gf_bounce_ray gf_bounce_ray_of(gf_vec2 from, gf_vec2 velocity, double radius,
                                             double tolerance)
{
    const double tiny = 1e-150;
    const gf_vec2 inverse = {1 / copysign(gf_bounce_max(fabs(velocity.x), tiny), velocity.x),
                             1 / copysign(gf_bounce_max(fabs(velocity.y), tiny), velocity.y)};
    return (gf_bounce_ray){from, velocity, inverse, radius, tolerance};
}

static inline gf_vec2 gf_bounce_ray_at(const gf_bounce_ray *ray, double t)
{
    return gf_vec2_add(ray->from, gf_vec2_scale(ray->velocity, t));
}

static inline gf_vec2 gf_bounce_closest_point(const gf_bounce_brick *brick, gf_vec2 point)
{
    return (gf_vec2){gf_bounce_min(gf_bounce_max(point.x, brick->low.x), brick->high.x),
                     gf_bounce_min(gf_bounce_max(point.y, brick->low.y), brick->high.y)};
}

static inline double gf_bounce_distance(const gf_bounce_brick *brick, gf_vec2 point)
{
    return gf_vec2_distance(point, gf_bounce_closest_point(brick, point));
}

/* The cross product gives the distance by which the corner is passed without the cancellation that
 * the usual quadratic suffers when the ball is small and far away. */
static inline bool gf_bounce_sweep_corner(const gf_bounce_ray *ray, gf_vec2 corner,
                                          gf_bounce_sweep_hit *hit)
{
    const gf_vec2 towards = gf_vec2_sub(corner, ray->from);
    const double speed2 = gf_vec2_dot(ray->velocity, ray->velocity);
    const double along = gf_vec2_dot(towards, ray->velocity);
    const double across = gf_vec2_cross(towards, ray->velocity);
    const double depth = ray->radius * ray->radius * speed2 - across * across;
    if (along <= 0 || depth <= 2 * ray->radius * ray->tolerance * speed2)
        return false;
    hit->t = gf_bounce_max((along - sqrt(depth)) / speed2, 0);
    const gf_vec2 outward = gf_vec2_sub(gf_vec2_scale(ray->velocity, hit->t), towards);
    hit->normal = gf_vec2_scale(outward, 1 / gf_vec2_length(outward));
    return true;
}

/* Whether the ball meets the brick; a contact after `limit` may or may not be reported. The ball's
 * centre is tested against the brick grown by the radius: first as a box, and then, if it enters at
 * a corner, as a circle. A ball that touches the brick but is leaving it does not meet it. */
static inline bool gf_bounce_sweep(const gf_bounce_ray *ray, const gf_bounce_brick *brick,
                                   double limit, gf_bounce_sweep_hit *hit)
{
    const double x0 = (brick->low.x - ray->radius - ray->from.x) * ray->inverse.x;
    const double x1 = (brick->high.x + ray->radius - ray->from.x) * ray->inverse.x;
    const double y0 = (brick->low.y - ray->radius - ray->from.y) * ray->inverse.y;
    const double y1 = (brick->high.y + ray->radius - ray->from.y) * ray->inverse.y;
    const double enter =
        gf_bounce_max(gf_bounce_max(gf_bounce_min(x0, x1), gf_bounce_min(y0, y1)), 0);
    const double leave = gf_bounce_min(gf_bounce_max(x0, x1), gf_bounce_max(y0, y1));
    if (enter > gf_bounce_min(leave, limit))
        return false;

    const gf_vec2 at = gf_bounce_ray_at(ray, enter), nearest = gf_bounce_closest_point(brick, at);
    const gf_vec2 outward = gf_vec2_sub(at, nearest);
    if (outward.x != 0 && outward.y != 0)
        return gf_bounce_sweep_corner(ray, nearest, hit);
    hit->t = enter;
    hit->normal = (gf_vec2){(outward.x > 0) - (outward.x < 0), (outward.y > 0) - (outward.y < 0)};
    return gf_vec2_dot(hit->normal, ray->velocity) < 0;
}

#endif
