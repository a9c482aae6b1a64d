/* One physics step of a free body: semi-implicit Euler, with its engine's damping and caps. */
#include "pd/model/body.h"

static inline gf_vec3 capped(gf_pd_body *body, gf_vec3 velocity, double cap)
{
    if (isinf(cap))
        return velocity;
    body->capped |= gf_vec3_length(velocity) > cap;
    return gf_vec3_limit(velocity, cap);
}

gf_vec3 gf_pd_body_move(gf_pd_body *body, gf_vec3 force, double h)
{
    const gf_pd_model *model = body->model;
    const gf_pd_config *config = &model->config;
    if (h != body->move_time || body->move_rule.parts == 0) {
        body->move_time = h;
        body->move_rule = gf_pd_step_rule_of(config, config->damping, h);
        body->speed_cap = fmin(config->max_speed, model->max_move_per_step / h);
    }
    const gf_pd_step_rule rule = body->move_rule;
    const double cap = body->speed_cap, part = h / rule.parts;
    const gf_vec3 acceleration =
        gf_vec3_sub(gf_vec3_scale(gf_vec3_add(force, body->external_force), 1 / config->mass),
                    gf_pd_along(model->up, config->gravity));

    gf_vec3 velocity = body->state.velocity;
    for (int i = 0; i < rule.parts; i++) {
        velocity =
            gf_vec3_add(gf_vec3_scale(velocity, rule.before), gf_vec3_scale(acceleration, part));
        velocity = gf_vec3_scale(velocity, rule.after);
        if (config->controller == GF_PD_DRIVE) {
            const gf_vec3 change = gf_pd_drive_velocity(body, velocity, part);
            velocity = gf_vec3_add(velocity, change);
            force = gf_vec3_add(force, gf_vec3_scale(change, config->mass / h));
        }
        velocity = capped(body, velocity, cap);
        body->state.position = gf_vec3_add(body->state.position, gf_vec3_scale(velocity, part));
    }
    body->state.velocity = gf_vec3_scale(velocity, rule.last);
    return force;
}

static gf_vec3 times(gf_vec3 a, gf_vec3 b)
{
    return (gf_vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static gf_vec3 over(gf_vec3 a, gf_vec3 b)
{
    return (gf_vec3){a.x / b.x, a.y / b.y, a.z / b.z};
}

gf_vec3 gf_pd_apply_inertia(gf_vec3 inertia, gf_quat rotation, gf_vec3 vector)
{
    const gf_vec3 local = gf_pd_rotate(gf_pd_quat_inverse(rotation), vector);
    return gf_pd_rotate(rotation, times(local, inertia));
}

gf_vec3 gf_pd_apply_inverse_inertia(gf_vec3 inertia, gf_quat rotation, gf_vec3 vector)
{
    const gf_vec3 local = gf_pd_rotate(gf_pd_quat_inverse(rotation), vector);
    return gf_pd_rotate(rotation, over(local, inertia));
}

/* Rapier's: an explicit step of the angular momentum, scaled back to its old length. */
static gf_vec3 precess_explicitly(gf_vec3 spin, gf_vec3 inertia, double h)
{
    const gf_vec3 momentum = times(spin, inertia);
    const gf_vec3 moved = gf_vec3_sub(momentum, gf_vec3_scale(gf_vec3_cross(spin, momentum), h));
    const double length = gf_vec3_length(moved);
    return length > 0 ? over(gf_vec3_scale(moved, gf_vec3_length(momentum) / length), inertia)
                      : spin;
}

/* Bullet's: one Newton iteration of the implicit step, solved by Cramer's rule. */
static gf_vec3 precess_implicitly(gf_vec3 spin, gf_vec3 inertia, double h)
{
    const gf_vec3 momentum = times(spin, inertia);
    gf_vec3 column[3];
    for (int axis = GF_PD_X; axis <= GF_PD_Z; axis++) {
        const gf_vec3 unit = gf_pd_along((gf_pd_axis)axis, 1), moment = times(unit, inertia);
        column[axis] = gf_vec3_add(moment, gf_vec3_scale(gf_vec3_sub(gf_vec3_cross(spin, moment),
                                                                     gf_vec3_cross(momentum, unit)),
                                                         h));
    }
    const gf_vec3 residual = gf_vec3_scale(gf_vec3_cross(spin, momentum), h);
    const gf_vec3 minors = {gf_vec3_dot(residual, gf_vec3_cross(column[1], column[2])),
                            gf_vec3_dot(residual, gf_vec3_cross(column[2], column[0])),
                            gf_vec3_dot(residual, gf_vec3_cross(column[0], column[1]))};
    return gf_vec3_sub(
        spin,
        gf_vec3_scale(minors, 1 / gf_vec3_dot(column[0], gf_vec3_cross(column[1], column[2]))));
}

static gf_vec3 precessed(const gf_pd_body *body, gf_vec3 spin, double h)
{
    const gf_pd_model *model = body->model;
    if (model->config.gyroscopic != GF_YES)
        return spin;
    const gf_vec3 local = gf_pd_rotate(gf_pd_quat_inverse(body->state.rotation), spin);
    return gf_pd_rotate(body->state.rotation, model->engine->implicit_gyroscopic
                                                  ? precess_implicitly(local, model->inertia, h)
                                                  : precess_explicitly(local, model->inertia, h));
}

static gf_quat turn_of(const gf_pd_engine_row *engine, gf_vec3 spin, double h)
{
    const gf_vec3 turn = gf_vec3_scale(spin, h);
    const double angle = gf_vec3_length(turn);
    if (angle <= engine->least_turn)
        return GF_PD_QUAT_IDENTITY;
    if (engine->turn == GF_PD_TURN_FIRST_ORDER)
        return gf_pd_quat_from(gf_vec3_scale(turn, 0.5), 1);
    if (engine->turn == GF_PD_TURN_BULLET && angle > M_PI_4) /* the vector part is not capped */
        return gf_pd_quat_from(gf_vec3_scale(turn, sin(M_PI_4 / 2) / M_PI_4), cos(M_PI_4 / 2));
    return gf_pd_quat_of_rotation_vector(turn);
}

gf_vec3 gf_pd_body_turn(gf_pd_body *body, gf_vec3 torque, double h)
{
    const gf_pd_model *model = body->model;
    const gf_pd_config *config = &model->config;
    gf_pd_state *state = &body->state;
    const gf_pd_step_rule rule = gf_pd_step_rule_of(config, config->angular_damping, h);
    const double cap = fmin(config->max_angular_velocity, model->max_turn_per_step / h);
    const double part = h / rule.parts;
    const gf_vec3 gained =
        gf_vec3_scale(gf_pd_apply_inverse_inertia(model->inertia, state->rotation,
                                                  gf_vec3_add(torque, body->external_torque)),
                      part);

    const bool driven = config->controller == GF_PD_DRIVE;
    gf_vec3 spin = state->angular_velocity;
    for (int i = 0; i < rule.parts; i++) {
        spin = gf_vec3_scale(spin, rule.before);
        spin = model->engine->implicit_gyroscopic
                   ? gf_vec3_add(precessed(body, spin, part), gained)
                   : precessed(body, gf_vec3_add(spin, gained), part);
        spin = gf_vec3_scale(spin, rule.after);
        const gf_quat from = state->rotation;
        gf_vec3 change = {0, 0, 0};
        if (driven) {
            change = gf_pd_drive_spin(body, from, spin, part);
            spin = gf_vec3_add(spin, change);
            torque = gf_vec3_add(
                torque, gf_pd_apply_inertia(model->inertia, from, gf_vec3_scale(change, 1 / h)));
        }
        const bool cut = gf_vec3_length(spin) > cap;
        spin = capped(body, spin, cap);
        state->rotation =
            gf_pd_quat_normalize(gf_pd_quat_product(turn_of(model->engine, spin, part), from));
        if (driven && cut && config->engine == GF_PD_RAPIER) { /* it solves the joint once more */
            spin = gf_vec3_sub(spin, change);
            spin = gf_vec3_add(spin, gf_pd_drive_spin(body, from, spin, part));
        }
    }
    state->angular_velocity = gf_vec3_scale(spin, rule.last);
    return torque;
}
