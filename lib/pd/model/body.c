/* The controllers, and when in a frame they run. */
#include "pd/model/body.h"

static const gf_vec3 zero = {0, 0, 0};

static gf_vec3 feedforward(const gf_pd_model *model)
{
    const gf_pd_config *config = &model->config;
    return gf_pd_along(model->up, config->gravity_feedforward ? config->mass * config->gravity : 0);
}

void gf_pd_controller_hold(gf_pd_controller *controller, gf_vec3 effort)
{
    controller->output = gf_vec3_limit(effort, controller->limit);
    for (int i = 0; i < GF_PD_MAX_DELAY; i++)
        controller->queue[i] = controller->output;
}

void gf_pd_body_start(gf_pd_body *body, const gf_pd_model *model, const gf_pd_goal *goal)
{
    const gf_pd_config *config = &model->config;
    *body = (gf_pd_body){
        .model = model,
        .state = {.position = config->start,
                  .velocity = config->start_velocity,
                  .rotation = config->start_rotation,
                  .angular_velocity = config->start_angular_velocity},
        .linear = {model->has_position, {config->kp, config->kd, config->ki}, config->force_limit},
        .angular = {model->has_rotation,
                    {config->rotation_kp, config->rotation_kd, config->rotation_ki},
                    config->torque_limit},
        .last_goal = *goal,
    };
    gf_pd_controller_hold(&body->linear, feedforward(model));
}

/* Along one axis, where `scale` turns an acceleration into the command's unit. */
static double command_along(const gf_pd_config *config, gf_pd_gains gains, double scale,
                            double error, double velocity, double integral, double period)
{
    if (config->controller == GF_PD_STABLE)
        return (error * gains.kp - velocity * (gains.kd + gains.kp * period) + integral) *
               gf_pd_implicit_factor(gains, scale, period);
    const double kd = config->kd_per_step ? gains.kd * scale / period : gains.kd;
    return error * gains.kp - velocity * kd + integral;
}

static gf_vec3 command_of(const gf_pd_config *config, gf_pd_gains gains, gf_vec3 scale,
                          gf_vec3 error, gf_vec3 velocity, gf_vec3 integral, double period)
{
    return (gf_vec3){
        command_along(config, gains, scale.x, error.x, velocity.x, integral.x, period),
        command_along(config, gains, scale.y, error.y, velocity.y, integral.y, period),
        command_along(config, gains, scale.z, error.z, velocity.z, integral.z, period)};
}

gf_vec3 gf_pd_force_command(const gf_pd_body *body, gf_vec3 error, gf_vec3 velocity,
                            gf_vec3 integral, double period)
{
    const gf_pd_config *config = &body->model->config;
    const double scale = gf_pd_gain_scale(body->model, GF_PD_POSITION);
    const gf_vec3 command = command_of(config, body->linear.gains, (gf_vec3){scale, scale, scale},
                                       error, velocity, integral, period);
    return gf_vec3_add(gf_vec3_scale(command, config->mode == GF_PD_FORCE ? 1 : config->mass),
                       feedforward(body->model));
}

gf_vec3 gf_pd_torque_command(const gf_pd_body *body, gf_quat rotation, gf_vec3 error, gf_vec3 spin,
                             gf_vec3 integral, double period)
{
    const gf_pd_config *config = &body->model->config;
    const gf_pd_gains gains = body->angular.gains;
    const gf_vec3 inertia = body->model->inertia;
    if (config->rotation_mode == GF_PD_ACCELERATION)
        return gf_pd_apply_inertia(
            inertia, rotation,
            command_of(config, gains, (gf_vec3){1, 1, 1}, error, spin, integral, period));
    if (config->controller == GF_PD_EXPLICIT && !config->kd_per_step)
        return command_of(config, gains, inertia, error, spin, integral, period);
    /* The others need the inertia, which is a number only about a principal axis. */
    const gf_quat back = gf_pd_quat_inverse(rotation);
    return gf_pd_rotate(rotation,
                        command_of(config, gains, inertia, gf_pd_rotate(back, error),
                                   gf_pd_rotate(back, spin), gf_pd_rotate(back, integral), period));
}

gf_vec3 gf_pd_limited(const gf_pd_body *body, const gf_pd_controller *controller, gf_vec3 wanted)
{
    const double least = body->model->config.force_min;
    if (controller == &body->linear && isfinite(least)) {
        if (body->model->up == GF_PD_Y)
            wanted.y = gf_clamp(wanted.y, least, GF_NONE);
        else
            wanted.z = gf_clamp(wanted.z, least, GF_NONE);
    }
    return isinf(controller->limit) ? wanted : gf_vec3_limit(wanted, controller->limit);
}

gf_vec3 gf_pd_limited_integral(const gf_pd_body *body, const gf_pd_controller *controller,
                               gf_vec3 integral)
{
    const gf_pd_config *config = &body->model->config;
    return gf_pd_clamp_axes(integral, controller == &body->linear
                                          ? config->integral_limit
                                          : config->rotation_integral_limit);
}

static double lag_share(gf_pd_body *body, double period)
{
    if (period != body->lag_period) {
        body->lag_period = period;
        body->lag_share = gf_pd_lag_share(body->model->config.actuator_lag, period);
    }
    return body->lag_share;
}

/* One run of a script: its command goes through the limits, the delay and the actuator's lag. */
static void run_script(gf_pd_body *body, gf_pd_controller *controller, gf_vec3 error,
                       gf_vec3 velocity, double period)
{
    const gf_pd_config *config = &body->model->config;
    const gf_vec3 integral = gf_pd_limited_integral(
        body, controller,
        gf_vec3_add(controller->integral, gf_vec3_scale(error, controller->gains.ki * period)));
    const gf_vec3 wanted =
        controller == &body->linear
            ? gf_pd_force_command(body, error, velocity, integral, period)
            : gf_pd_torque_command(body, body->state.rotation, error, velocity, integral, period);
    gf_vec3 effort = gf_pd_limited(body, controller, wanted);
    if (!gf_pd_winds_up(wanted, effort, error))
        controller->integral = integral;
    controller->saturated = gf_pd_is_cut(wanted, effort);
    if (config->delay_frames > 0) {
        const gf_vec3 due = controller->queue[controller->oldest];
        controller->queue[controller->oldest] = effort;
        controller->oldest =
            controller->oldest + 1 < config->delay_frames ? controller->oldest + 1 : 0;
        effort = due;
    }
    if (config->actuator_lag > 0)
        effort =
            gf_vec3_add(controller->output, gf_vec3_scale(gf_vec3_sub(effort, controller->output),
                                                          lag_share(body, period)));
    controller->output = effort;
    controller->added = gf_vec3_add(controller->added, effort);
}

/* A script knows the goal's rates only from its moves. */
static void look_at(gf_pd_body *body, const gf_pd_goal *goal, double period)
{
    gf_pd_goal *seen = &body->last_goal;
    seen->velocity = seen->angular_velocity = zero;
    if (body->model->config.derivative == GF_PD_ON_ERROR) {
        seen->velocity = gf_vec3_scale(gf_vec3_sub(goal->position, seen->position), 1 / period);
        if (body->angular.active)
            seen->angular_velocity =
                gf_vec3_scale(gf_pd_rotation_vector(seen->rotation, goal->rotation), 1 / period);
    }
    seen->position = goal->position;
    if (body->angular.active)
        seen->rotation = goal->rotation;
}

static void control(gf_pd_body *body, const gf_pd_goal *goal, double period)
{
    const gf_pd_state *state = &body->state;
    const gf_pd_goal *seen = &body->last_goal;
    look_at(body, goal, period);
    body->added_count++;
    if (body->model->config.controller == GF_PD_DRIVE) { /* which acts within the step */
        body->linear.added =
            body->linear.active && body->linear.limit > 0 ? feedforward(body->model) : zero;
        body->linear.saturated = body->angular.saturated = false;
        return;
    }
    if (body->linear.active)
        run_script(body, &body->linear, gf_vec3_sub(seen->position, state->position),
                   gf_vec3_sub(state->velocity, seen->velocity), period);
    if (body->angular.active)
        run_script(body, &body->angular, gf_pd_rotation_vector(state->rotation, seen->rotation),
                   gf_vec3_sub(state->angular_velocity, seen->angular_velocity), period);
}

static void take_step(gf_pd_body *body, double h, bool first, bool last_of_force)
{
    const double share =
        body->model->timing.averages && body->added_count > 1 ? 1.0 / body->added_count : 1;
    gf_vec3 force = gf_vec3_scale(body->linear.added, share);
    gf_vec3 torque = gf_vec3_scale(body->angular.added, share);
    if (body->linear.active)
        force = gf_pd_body_move(body, force, h);
    if (body->angular.active)
        torque = gf_pd_body_turn(body, torque, h);
    if (first) {
        body->state.force = force;
        body->state.torque = torque;
    }
    if (last_of_force) {
        body->linear.added = body->angular.added = zero;
        body->added_count = 0;
    }
}

static void count_saturation(gf_pd_body *body, double time)
{
    body->saturated_time += body->linear.saturated || body->angular.saturated ? time : 0;
}

/* Flattened, since a fit runs it millions of times, and a call passes vectors through memory. */
__attribute__((flatten)) void gf_pd_body_advance(gf_pd_body *body, const gf_pd_frame *frame,
                                                 const gf_pd_goal *goal)
{
    const gf_pd_timing *timing = &body->model->timing;
    body->capped = false;
    body->state.t += frame->length;
    if (body->model->config.engine == GF_PD_CONTINUOUS) {
        gf_pd_body_flow(body, frame->length, goal);
        return;
    }
    if (!timing->per_step) {
        control(body, goal, frame->physics_time);
        count_saturation(body, frame->length);
    }
    for (int64_t step = 0; step < frame->ticks * frame->substeps; step++) {
        if (timing->per_step)
            control(body, goal, frame->h);
        take_step(body, frame->h, step == 0, gf_pd_clears_force(timing, frame, step));
        if (timing->per_step)
            count_saturation(body, frame->length / (frame->physics_time / frame->h));
    }
}
