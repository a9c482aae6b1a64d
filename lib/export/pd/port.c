#include "export/pd/port.h"
#include "core/text/number.h"
#include "pd/linear/loop.h"

/* Unity and Godot have a rate of their own. Unreal's fixed step is off until the user chooses one,
 * so it can be the one that the gains were analysed at. */
static double rate_in(const gf_pd_engine_row *engine, const gf_pd_model *model)
{
    const gf_pd_loop loop = gf_pd_loop_of(model, GF_PD_POSITION);
    const bool chosen = isfinite(model->given.physics_rate) || !isnan(model->given.dt);
    if (engine->physics_rate > 0 && !chosen)
        return engine->physics_rate;
    return loop.continuous ? model->config.fps : gf_round_to(1 / loop.period, 9);
}

static double length_scale(const gf_pd_engine_row *engine, const gf_pd_model *model)
{
    return gf_units_per_metre(engine->units) / model->metre;
}

/* Of a vector in the body's axes, which keeps x forward and up up. */
static gf_vec3 in_axes_of(const gf_pd_engine_row *engine, const gf_pd_model *model, gf_vec3 v)
{
    return engine->up == model->config.up ? v : (gf_vec3){v.x, v.z, v.y};
}

/* What reaches the body of an angular drive's limit, near the target. Of its gains it is the
 * square. */
static double drive_leverage(const gf_pd_engine_row *engine, const gf_pd_config *config)
{
    return config->controller == GF_PD_DRIVE && engine->drive_error == GF_PD_DRIVE_SLERP ? 0.5 : 1;
}

static void port_body(const gf_pd_model *model, const gf_pd_engine_row *engine, gf_pd_config *to)
{
    const gf_pd_config *given = &model->given;
    const double length = length_scale(engine, model);
    const gf_vec3 inertia =
        gf_vec3_scale(in_axes_of(engine, model, model->inertia), length * length);
    to->mass = given->mass;
    to->gravity = given->gravity * length;
    to->damping = given->damping;
    to->angular_damping = given->angular_damping;
    to->max_angular_velocity = given->max_angular_velocity;
    if (gf_pd_has_shape(given))
        to->inertia = (gf_list){3, {inertia.x, inertia.y, inertia.z}};
}

static void port_position(const gf_pd_model *model, const gf_pd_engine_row *engine,
                          gf_pd_config *to)
{
    const gf_pd_config *from = &model->config;
    const double length = length_scale(engine, model);
    gf_pd_set_gains(to, GF_PD_POSITION, (gf_pd_gains){from->kp, from->kd, from->ki});
    to->mode = from->mode;
    to->force_limit = model->given.force_limit * length;
    to->force_min = from->force_min * length;
    to->integral_limit = from->integral_limit * length;
    to->gravity_feedforward = from->gravity_feedforward;
}

static void port_rotation(const gf_pd_model *model, const gf_pd_engine_row *engine,
                          gf_pd_config *to)
{
    const gf_pd_config *from = &model->config;
    const double area = pow(length_scale(engine, model), 2),
                 lever = drive_leverage(model->engine, from) / drive_leverage(engine, from);
    const double torque = from->rotation_mode == GF_PD_FORCE ? area * lever * lever : 1;
    gf_pd_set_gains(to, GF_PD_ROTATION,
                    (gf_pd_gains){from->rotation_kp * torque,
                                  from->rotation_kd * (from->kd_per_step ? 1 : torque),
                                  from->rotation_ki * torque});
    to->rotation_mode = from->rotation_mode;
    to->torque_limit = model->given.torque_limit * area * lever;
    to->rotation_integral_limit = from->rotation_integral_limit * torque;
}

gf_pd_config gf_pd_port_config(const gf_pd_model *model, gf_pd_engine engine)
{
    const gf_pd_engine_row *row = gf_pd_engine_row_of(engine);
    gf_pd_config to = gf_pd_default_config();
    to.engine = engine;
    to.fps = to.physics_rate = rate_in(row, model);
    to.controller = model->config.controller;
    to.derivative = model->config.derivative;
    to.kd_per_step = model->config.kd_per_step;
    to.actuator_lag = model->config.actuator_lag;
    port_body(model, row, &to);
    port_position(model, row, &to);
    port_rotation(model, row, &to);
    if (to.controller == GF_PD_DRIVE && engine == GF_PD_GODOT_JOLT &&
        to.mode == GF_PD_ACCELERATION) {
        to.mode = GF_PD_FORCE; /* the only one that its joint has */
        to.kp *= to.mass;
        to.kd *= to.mass;
    }
    return to;
}

gf_pd_hover_config gf_pd_port_springs(const gf_pd_rig *rig, const gf_pd_hover_config *given,
                                      gf_pd_engine engine, gf_buffer *mounts)
{
    const gf_pd_engine_row *row = gf_pd_engine_row_of(engine);
    const double length = length_scale(row, &rig->model);
    for (size_t i = 0; i < rig->springs.count; i++) {
        const gf_vec3 at =
            gf_vec3_scale(in_axes_of(row, &rig->model, rig->springs.mounts[i].at), length);
        gf_buffer_printf(mounts, "%c[%s,%s,%s]", i ? ',' : '[', gf_format_exact(at.x).text,
                         gf_format_exact(at.y).text, gf_format_exact(at.z).text);
    }
    gf_buffer_put(mounts, ']');
    gf_pd_hover_config to = *given;
    to.mounts = gf_buffer_text(mounts);
    to.ride_height *= length;
    to.clearance *= length;
    to.ray_length *= length;
    return to;
}
