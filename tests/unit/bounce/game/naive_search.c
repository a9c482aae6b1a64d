#include "unit/bounce/game/naive_search.h"

static bool is_corner(gf_bounce_sweep_hit hit)
{
    return hit.normal.x != 0 && hit.normal.y != 0;
}

bool naive_search(const gf_bounce_wall *wall, const gf_bounce_ray *ray, double limit,
                  gf_bounce_sweep_hit *hit)
{
    const gf_bounce_level *level = wall->grid->level;
    gf_bounce_sweep_hit first = {.t = INFINITY}, second = first;
    for (uint32_t brick = 0; brick < level->brick_count; brick++) {
        gf_bounce_sweep_hit next = {.brick = brick};
        if (wall->hits_left[brick] == 0 ||
            !gf_bounce_sweep(ray, &level->bricks[brick], INFINITY, &next))
            continue;
        if (next.t < first.t) {
            second = first;
            first = next;
        } else if (next.t < second.t) {
            second = next;
        }
    }

    *hit = first;
    const double instant = ray->tolerance * fmin(fabs(ray->inverse.x), fabs(ray->inverse.y));
    if (second.t < first.t + instant && is_corner(first) && is_corner(second)) {
        const gf_vec2 between = gf_vec2_add(first.normal, second.normal);
        hit->normal = gf_vec2_scale(between, 1 / gf_vec2_length(between));
        hit->brick = first.brick < second.brick ? first.brick : second.brick;
    }
    return hit->t < limit;
}
