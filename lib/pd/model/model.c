#include "pd/model/model.h"

#define UNREAL_MAX_SUBSTEP_DT (1.0 / 60)
enum { UNREAL_MAX_SUBSTEPS = 6 };

static double or_none(double limit)
{
    return limit > 0 ? limit : GF_NONE;
}

void gf_pd_set_fps(gf_pd_config *config, double fps)
{
    config->fps = fps;
    config->dt = GF_AUTO;
    config->frame_count = 0;
}

gf_vec3 gf_pd_track_at(const gf_pd_config *config, double t, size_t *index)
{
    while (*index + 2 < config->track_count && config->track[*index + 1].t <= t)
        ++*index;
    const gf_pd_track_point *from = &config->track[*index], *to = from + 1;
    const double share = gf_clamp((t - from->t) / (to->t - from->t), 0, 1);
    return gf_vec3_add(from->position,
                       gf_vec3_scale(gf_vec3_sub(to->position, from->position), share));
}

static void resolve_substeps(gf_pd_config *config, const gf_pd_engine_row *engine)
{
    if (config->substepping == GF_UNKNOWN)
        config->substepping =
            !isnan(config->max_substep_dt) || config->max_substeps != GF_AUTO_INT ? GF_YES : GF_NO;
    if (config->substepping == GF_YES) {
        config->max_substep_dt = gf_or_default(config->max_substep_dt, UNREAL_MAX_SUBSTEP_DT);
        if (config->max_substeps == GF_AUTO_INT)
            config->max_substeps = UNREAL_MAX_SUBSTEPS;
    }
    if (config->substeps == GF_AUTO_INT)
        config->substeps = engine->solver_substeps > 0 ? engine->solver_substeps : 1;
}

static double usual_max_dt(const gf_pd_config *config, const gf_pd_engine_row *engine, bool direct)
{
    const bool fixed_rate = isfinite(config->physics_rate);
    const bool always_capped = config->engine == GF_PD_UNREAL; /* with async physics too */
    if (config->substepping == GF_YES && (!fixed_rate || always_capped))
        return config->max_substeps * config->max_substep_dt;
    if (direct || (config->substeps > 1 && !fixed_rate)) /* Unreal lifts its cap to substep */
        return GF_NONE;
    if (fixed_rate && engine->max_steps_per_frame > 0)
        return engine->max_steps_per_frame / config->physics_rate;
    return always_capped || fixed_rate == (engine->physics_rate > 0) ? or_none(engine->max_dt)
                                                                     : GF_NONE;
}

gf_pd_timing gf_pd_resolve_timing(gf_pd_config *config, int64_t seed)
{
    const gf_pd_engine_row *engine = gf_pd_engine_row_of(config->engine);
    const bool direct = !isnan(config->dt);
    config->fps = direct ? 1 / config->dt : gf_or_default(config->fps, 60);
    double recorded_time = 0, longest = 0;
    for (size_t i = 0; i < config->frame_count; i++) {
        recorded_time += config->frame_lengths[i];
        longest = fmax(longest, config->frame_lengths[i]);
    }
    if (config->frame_count > 0)
        config->fps = (double)config->frame_count / recorded_time;
    const double frame = direct && config->frame_count == 0 ? config->dt : 1 / config->fps;
    config->physics_rate =
        direct ? GF_NONE : gf_or_default(config->physics_rate, or_none(engine->physics_rate));
    resolve_substeps(config, engine);
    config->max_dt = gf_or_default(config->max_dt, usual_max_dt(config, engine, direct));
    if (config->controller == GF_PD_DRIVE)
        config->control = GF_PD_PER_STEP;
    if (config->control == GF_PD_CONTROL_AUTO)
        config->control = isfinite(config->physics_rate) ? GF_PD_PER_STEP : GF_PD_PER_FRAME;
    if (config->delay_frames == GF_AUTO_INT)
        config->delay_frames = 0;

    const gf_pd_timing timing = {
        .frame = frame,
        .tick = 1 / config->physics_rate,
        .max_dt = config->max_dt,
        .substeps = engine->solver_substeps > 0 ? 1 : config->substeps,
        .max_substep_dt = config->substepping == GF_YES ? config->max_substep_dt : GF_NONE,
        .per_step = config->control == GF_PD_PER_STEP,
        .averages = engine->averages_forces,
        .jitter = config->jitter_percent / 100,
        .hitch = config->hitch,
        .hitch_time = config->hitch_time,
        .seed = seed,
        .recorded = config->frame_lengths,
        .recorded_count = config->frame_count,
        .longest_frame = fmax(frame, longest) * (1 + config->jitter_percent / 100),
    };
    config->dt = timing.tick > 0 ? timing.tick : fmin(timing.frame, timing.max_dt);
    return timing;
}

static void resolve_world(gf_pd_model *model)
{
    gf_pd_config *config = &model->config;
    const gf_pd_engine_row *engine = model->engine;
    const gf_length_unit unit = gf_pd_length_unit(config);
    config->units = (gf_pd_units)unit;
    if (config->up == GF_PD_UP_AUTO)
        config->up = engine->up;
    if (config->gyroscopic == GF_UNKNOWN)
        config->gyroscopic = engine->gyroscopic ? GF_YES : GF_NO;
    model->metre = gf_units_per_metre(unit);
    model->up = config->up == GF_PD_Y_UP ? GF_PD_Y : GF_PD_Z;

    /* Through centimetres, so that 9.8 becomes exactly 980. */
    config->gravity =
        gf_or_default(config->gravity, round(engine->gravity * 100) / (100 / model->metre));
    config->damping = gf_or_default(config->damping, engine->damping);
    config->angular_damping = gf_or_default(config->angular_damping, engine->angular_damping);
    model->max_move_per_step =
        isnan(config->max_speed) ? or_none(engine->max_move_per_step * model->metre) : GF_NONE;
    model->max_turn_per_step =
        isnan(config->max_angular_velocity) ? or_none(engine->max_turn_per_step) : GF_NONE;
    config->max_speed = gf_or_default(config->max_speed, or_none(engine->max_speed * model->metre));
    config->max_angular_velocity =
        gf_or_default(config->max_angular_velocity, or_none(engine->max_spin));
    if (config->controller == GF_PD_DRIVE && engine->drive_unlimited)
        config->force_limit = config->torque_limit = GF_NONE;
}

static bool resolve_inertia(gf_pd_model *model, gf_error *error)
{
    gf_pd_config *config = &model->config;
    const double *given = config->inertia.values;
    gf_vec3 moments;
    if (config->inertia.count == 1) {
        moments = (gf_vec3){given[0], given[0], given[0]};
    } else if (config->inertia.count == 3) {
        moments = (gf_vec3){given[0], given[1], given[2]};
    } else if (config->inertia.count > 0) {
        return gf_fail(error, "inertia has %zu values; it takes one, or three",
                       config->inertia.count);
    } else if (!isnan(config->box_size.x)) {
        const gf_vec3 edge = config->box_size;
        const double x = edge.x * edge.x, y = edge.y * edge.y, z = edge.z * edge.z;
        moments = gf_vec3_scale((gf_vec3){y + z, x + z, x + y}, config->mass / 12);
    } else {
        const double radius = config->sphere_radius =
            gf_or_default(config->sphere_radius, model->metre / 2);
        moments = gf_vec3_scale((gf_vec3){1, 1, 1}, 2 * config->mass * radius * radius / 5);
    }
    model->inertia = moments;
    config->inertia.count = 3;
    memcpy(config->inertia.values, &moments, sizeof moments);

    if (config->axis == GF_PD_AXIS_AUTO) {
        config->axis = model->up;
        for (int axis = GF_PD_X; axis <= GF_PD_Z; axis++)
            if (gf_pd_component(moments, (gf_pd_axis)axis) < gf_pd_component(moments, config->axis))
                config->axis = (gf_pd_axis)axis;
    }
    return true;
}

static bool check_pair(gf_pd_gains gains, const char *prefix, gf_error *error)
{
    if (isnan(gains.kp) && !isnan(gains.kd))
        return gf_fail(error, "%skp is missing; give it, or %sfrequency", prefix, prefix);
    if (isnan(gains.kd) && !isnan(gains.kp))
        return gf_fail(error, "%skd is missing; give it (0 for none), or %sdamping_ratio", prefix,
                       prefix);
    return !isinf(gains.kp) || gf_fail(error, "half_life needs a damping_ratio above 0");
}

static bool resolve_gains(gf_pd_model *model, gf_error *error)
{
    gf_pd_config *config = &model->config;
    if (!isnan(config->half_life) && !isnan(config->damping_ratio) &&
        !(isnan(config->kp) && isnan(config->frequency)))
        return gf_fail(error, "half_life, damping_ratio and a stiffness are three ways to give two "
                              "gains; leave one out");
    const double mass = gf_pd_gain_scale(model, GF_PD_POSITION);
    const gf_pd_gains linear = gf_pd_gains_of(config, GF_PD_POSITION, mass);
    /* A joint that only turns has just one mode, by either name. */
    if (config->controller == GF_PD_DRIVE && isnan(linear.kp) && config->mode == GF_PD_ACCELERATION)
        config->rotation_mode = GF_PD_ACCELERATION;
    const double moment = gf_pd_gain_scale(model, GF_PD_ROTATION);
    const gf_pd_gains angular = gf_pd_gains_of(config, GF_PD_ROTATION, moment);
    if (!check_pair(linear, "", error) || !check_pair(angular, "rotation_", error))
        return false;

    model->has_position = !isnan(linear.kp);
    model->has_rotation = !isnan(angular.kp);
    gf_pd_set_gains(config, GF_PD_POSITION, linear);
    gf_pd_set_gains(config, GF_PD_ROTATION, angular);
    config->frequency = gf_pd_natural_frequency(linear, mass) / (2 * M_PI);
    config->damping_ratio = gf_pd_damping_ratio(linear, mass);
    config->rotation_frequency = gf_pd_natural_frequency(angular, moment) / (2 * M_PI);
    config->rotation_damping_ratio = gf_pd_damping_ratio(angular, moment);
    if (config->kd_per_step)
        config->damping_ratio = config->rotation_damping_ratio = GF_AUTO;
    return true;
}

static bool resolve_rotation(const gf_pd_model *model, const char *name, gf_quat *rotation,
                             gf_vec3 degrees, gf_quat fallback, gf_error *error)
{
    if (!isnan(degrees.x))
        *rotation = gf_pd_quat_of_euler(degrees, model->engine->euler);
    else if (isnan(rotation->w))
        *rotation = fallback;
    else
        *rotation = gf_pd_quat_normalize(*rotation);
    return isfinite(rotation->w + rotation->x + rotation->y + rotation->z) ||
           gf_fail(error, "%s has no length, so it is no rotation; no turn at all is 0,0,0,1",
                   name);
}

static bool resolve_move(gf_pd_model *model, gf_error *error)
{
    gf_pd_config *config = &model->config;
    config->step = gf_or_default(config->step, model->metre);
    if (isnan(config->target.x))
        config->target = gf_vec3_add(config->start, gf_pd_along(model->up, config->step));
    if (!resolve_rotation(model, "start_rotation", &config->start_rotation,
                          config->start_rotation_deg, GF_PD_QUAT_IDENTITY, error))
        return false;

    const gf_quat turn = gf_pd_quat_of_rotation_vector(
        gf_pd_along(model->up, gf_radians(gf_or_default(config->step_deg, 90))));
    const bool aimed = !isnan(config->target_rotation.w) || !isnan(config->target_rotation_deg.x);
    if (!resolve_rotation(model, "target_rotation", &config->target_rotation,
                          config->target_rotation_deg,
                          gf_pd_quat_product(turn, config->start_rotation), error))
        return false;
    const double apart = gf_degrees(
        gf_vec3_length(gf_pd_rotation_vector(config->start_rotation, config->target_rotation)));
    config->step_deg = gf_or_default(config->step_deg, aimed && apart > 1e-6 ? apart : 90);
    return true;
}

/* The first thing given that only a script can do, or NULL. */
static const char *scripted_setting(const gf_pd_config *config)
{
    return config->ki > 0                ? "ki"
           : config->rotation_ki > 0     ? "rotation_ki"
           : config->delay_frames > 0    ? "delay_frames"
           : config->actuator_lag > 0    ? "actuator_lag"
           : isfinite(config->force_min) ? "force_min"
                                         : NULL;
}

static bool check_controller(const gf_pd_config *config, gf_error *error)
{
    const bool plain = config->controller == GF_PD_EXPLICIT;
    if (config->engine == GF_PD_CONTINUOUS && config->delay_frames > 0)
        return gf_fail(error, "the continuous engine has no frames to delay by; use generic");
    if (config->engine == GF_PD_CONTINUOUS && (!plain || config->kd_per_step))
        return gf_fail(
            error, "the continuous engine has no steps, which `%s` is about; use `engine=generic`",
            plain ? "kd_per_step" : "controller");
    if (config->kd_per_step && !plain)
        return gf_fail(error, "`kd_per_step` is for `controller=explicit`; the others scale kd by "
                              "the step themselves");
    if (config->kd_per_step &&
        (!isnan(config->half_life) || !isnan(config->smooth_time) ||
         (isnan(config->kd) && !isnan(config->damping_ratio)) ||
         (isnan(config->rotation_kd) && !isnan(config->rotation_damping_ratio))))
        return gf_fail(error, "with `kd_per_step` the damping depends on the frame rate; give `kd` "
                              "or `rotation_kd` itself");
    if (isfinite(config->force_min) && config->force_min > config->force_limit)
        return gf_fail(error, "`force_min` (%g) is above `force_limit` (%g)", config->force_min,
                       config->force_limit);
    if (config->controller != GF_PD_DRIVE)
        return true;
    if (config->engine == GF_PD_GODOT)
        return gf_fail(error, "a joint's springs do nothing in GodotPhysics; use "
                              "`engine=godot-jolt`, or `controller=stable`");
    return !scripted_setting(config) ||
           gf_fail(error, "a joint drive has no `%s`; leave it out, or use `controller=stable`",
                   scripted_setting(config));
}

bool gf_pd_resolve_checked(const gf_pd_config *config, int64_t seed, gf_pd_model *model,
                           gf_error *error)
{
    model->given = model->config = *config;
    model->engine = gf_pd_engine_row_of(config->engine);
    model->timing = gf_pd_resolve_timing(&model->config, seed);
    resolve_world(model);
    return check_controller(config, error) && resolve_inertia(model, error) &&
           resolve_gains(model, error) && resolve_move(model, error);
}

bool gf_pd_resolve(const gf_pd_config *config, int64_t seed, gf_pd_model *model, gf_error *error)
{
    return gf_pd_check_ranges(config, error) && gf_pd_resolve_checked(config, seed, model, error);
}

gf_pd_model gf_pd_single_axis_model(const gf_pd_model *model, gf_pd_loop_kind loop)
{
    gf_pd_model straight = *model;
    gf_pd_config *config = &straight.config;
    straight.has_position = true;
    straight.has_rotation = false;
    config->force_limit = config->force_min = GF_NONE;
    if (loop == GF_PD_ROTATION) {
        config->mass = gf_pd_component(model->inertia, config->axis);
        config->mode = config->rotation_mode;
        config->gravity = 0;
        config->damping = config->angular_damping;
        config->ki = config->rotation_ki;
        config->integral_limit = config->rotation_integral_limit;
        config->max_speed = config->max_angular_velocity;
        straight.max_move_per_step = model->max_turn_per_step;
    }
    return straight;
}
