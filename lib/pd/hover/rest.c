#include "pd/hover/rest.h"

#define LEAST_UPRIGHT 0.5 /* the cosine of the tilt at which a body has tipped over */
enum { MOST_SWEEPS = 20000 };

gf_pd_springs gf_pd_endless_springs(const gf_pd_springs *springs)
{
    gf_pd_springs endless = *springs;
    endless.ray_length = GF_NONE;
    endless.kerb.y = 0;
    return endless;
}

gf_vec3 gf_pd_mode_axis(const gf_pd_springs *springs, gf_quat rotation, gf_pd_hover_mode mode)
{
    if (mode == GF_PD_HEAVE)
        return gf_pd_along(springs->up, 1);
    const gf_vec3 axis =
        gf_pd_along(mode == GF_PD_ROLL ? GF_PD_X : gf_pd_side_axis(springs->up), 1);
    return springs->direction == GF_PD_RAY_BODY ? gf_pd_rotate(rotation, axis) : axis;
}

gf_pd_state gf_pd_displaced(const gf_pd_springs *springs, gf_pd_state state, gf_pd_hover_mode mode,
                            double distance, double speed)
{
    const gf_vec3 axis = gf_pd_mode_axis(springs, state.rotation, mode);
    if (mode == GF_PD_HEAVE) {
        state.position = gf_vec3_add(state.position, gf_vec3_scale(axis, distance));
        state.velocity = gf_vec3_scale(axis, speed);
    } else {
        state.rotation = gf_pd_quat_normalize(gf_pd_quat_product(
            gf_pd_quat_of_rotation_vector(gf_vec3_scale(axis, distance)), state.rotation));
        state.angular_velocity = gf_vec3_scale(axis, speed);
    }
    return state;
}

double gf_pd_mode_force(const gf_pd_springs *springs, const gf_pd_state *state,
                        gf_pd_hover_mode mode)
{
    const gf_pd_wrench wrench = gf_pd_spring_wrench(springs, state);
    return gf_vec3_dot(mode == GF_PD_HEAVE ? wrench.force : wrench.torque,
                       gf_pd_mode_axis(springs, state->rotation, mode));
}

/* At least the stiffness of a coordinate, whichever springs are at their limits. */
static double stiffness_bound(const gf_pd_springs *springs, const gf_pd_state *state,
                              gf_pd_hover_mode mode)
{
    const gf_vec3 axis = gf_pd_mode_axis(springs, state->rotation, mode);
    double bound = 0;
    for (size_t i = 0; i < springs->count; i++) {
        const gf_pd_ray ray = gf_pd_cast_ray(springs, i, state);
        const double lever =
            mode == GF_PD_HEAVE ? 1 : gf_vec3_dot(gf_vec3_cross(axis, ray.arm), ray.up);
        bound += springs->kp * lever * lever;
        bound += mode == GF_PD_HEAVE ? 0 : fabs(ray.force) * gf_vec3_length(ray.arm);
    }
    return bound;
}

/* Gauss-Seidel relaxation. Unlike Newton's method, it is not thrown by a spring that lets go, and
 * it leaves a balance as the body would. False if the body tips over. */
static bool relax(const gf_pd_springs *springs, double weight, gf_pd_state *state)
{
    const double size = springs->ride_height + fabs(gf_pd_component(state->position, springs->up));
    double moved = GF_NONE;
    for (int sweep = 0; sweep < MOST_SWEEPS && moved > 1e-14; sweep++) {
        moved = 0;
        for (gf_pd_hover_mode mode = GF_PD_HEAVE; mode < GF_PD_MODES; mode++) {
            const double force =
                gf_pd_mode_force(springs, state, mode) - (mode == GF_PD_HEAVE ? weight : 0);
            const double bound = stiffness_bound(springs, state, mode);
            const double step = bound > 0 ? force / bound : 0;
            *state = gf_pd_displaced(springs, *state, mode, step, 0);
            moved = fmax(moved, fabs(step) / (mode == GF_PD_HEAVE ? size : 1));
        }
        if (!(gf_pd_uprightness(springs, state->rotation) > LEAST_UPRIGHT))
            return false;
    }
    return moved < 1e-9;
}

static gf_pd_rest no_rest(gf_pd_footing footing)
{
    const gf_vec3 nowhere = {GF_NULL, GF_NULL, GF_NULL};
    return (gf_pd_rest){footing,
                        {.position = nowhere, .rotation = gf_pd_quat_from(nowhere, GF_NULL)},
                        GF_NULL,
                        GF_NULL};
}

gf_pd_rest gf_pd_find_rest(const gf_pd_model *model, const gf_pd_springs *springs)
{
    const gf_pd_springs endless = gf_pd_endless_springs(springs);
    const double weight = model->config.mass * model->config.gravity,
                 count = (double)springs->count;
    if (count * model->config.force_limit <= weight)
        return no_rest(GF_PD_TOO_WEAK);
    double height = springs->ride_height - weight / (count * springs->kp);
    for (size_t i = 0; i < springs->count; i++)
        height -= gf_pd_component(springs->mounts[i].at, springs->up) / count;

    gf_pd_rest rest = {
        GF_PD_RESTS,
        {.position = gf_pd_along(springs->up, height), .rotation = GF_PD_QUAT_IDENTITY},
        GF_NONE};
    if (!relax(&endless, weight, &rest.state))
        return no_rest(GF_PD_TIPS_OVER);
    for (size_t i = 0; i < springs->count; i++) {
        const gf_pd_ray ray = gf_pd_cast_ray(&endless, i, &rest.state);
        rest.clearance = fmin(rest.clearance, ray.clearance);
        if (ray.force != 0 || weight == 0)
            rest.longest_ray = fmax(rest.longest_ray, ray.distance);
    }
    if (rest.clearance <= 0)
        rest.footing = GF_PD_TOO_SOFT;
    else if (rest.longest_ray >= springs->ray_length ||
             (weight == 0 && springs->mounts[0].least == 0))
        rest.footing = GF_PD_OUT_OF_REACH;
    return rest;
}
