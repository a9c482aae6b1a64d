#include "pd/hover/springs.h"

double gf_pd_ground_height(const gf_pd_springs *springs, double x)
{
    return x >= springs->kerb.x ? springs->kerb.y : 0;
}

/* The ground is two levels, with an upright face between them. As in an engine, a ray that starts
 * under it meets nothing. */
static double distance_to_ground(const gf_pd_springs *springs, const gf_pd_ray *ray)
{
    const double height = gf_pd_component(ray->origin, springs->up),
                 descent = gf_pd_component(ray->up, springs->up);
    if (isinf(springs->ray_length))
        return height / descent;
    if (ray->clearance < 0)
        return GF_NULL;

    const double to_own_level = descent > 0 ? ray->clearance / descent : GF_NONE;
    const double to_face = (ray->origin.x - springs->kerb.x) / ray->up.x;
    const bool on_kerb = ray->origin.x >= springs->kerb.x;
    double distance = to_own_level;
    if ((on_kerb ? ray->up.x > 0 : ray->up.x < 0) && to_face < to_own_level) {
        const double above_other = height - to_face * descent - (on_kerb ? 0 : springs->kerb.y);
        distance = to_face + (above_other <= 0 ? 0 : descent > 0 ? above_other / descent : GF_NONE);
    }
    return distance <= springs->ray_length ? distance : GF_NULL;
}

gf_pd_ray gf_pd_cast_ray(const gf_pd_springs *springs, size_t mount, const gf_pd_state *state)
{
    const gf_pd_mount *spring = &springs->mounts[mount];
    gf_pd_ray ray = {.arm = gf_pd_rotate(state->rotation, spring->at),
                     .up = gf_pd_along(springs->up, 1)};
    if (springs->direction == GF_PD_RAY_BODY)
        ray.up = gf_pd_rotate(state->rotation, ray.up);
    ray.origin = gf_vec3_add(state->position, ray.arm);
    ray.clearance =
        gf_pd_component(ray.origin, springs->up) - gf_pd_ground_height(springs, ray.origin.x);
    ray.distance = distance_to_ground(springs, &ray);
    if (isnan(ray.distance))
        return ray;

    const gf_vec3 velocity =
        gf_vec3_add(state->velocity, gf_vec3_cross(state->angular_velocity, ray.arm));
    ray.force = gf_clamp(springs->kp * (springs->ride_height - ray.distance) -
                             springs->kd * gf_vec3_dot(velocity, ray.up),
                         spring->least, spring->most);
    return ray;
}

gf_pd_wrench gf_pd_spring_wrench(const gf_pd_springs *springs, const gf_pd_state *state)
{
    gf_pd_wrench sum = {0};
    for (size_t i = 0; i < springs->count; i++) {
        const gf_pd_ray ray = gf_pd_cast_ray(springs, i, state);
        const gf_vec3 force = gf_vec3_scale(ray.up, ray.force);
        sum.force = gf_vec3_add(sum.force, force);
        sum.torque = gf_vec3_add(sum.torque, gf_vec3_cross(ray.arm, force));
    }
    return sum;
}
