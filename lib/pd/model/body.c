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
    for (int i = 0; i < GF_PD_MAX_DELAY; i++)
        controller->queue[i] = gf_vec3_limit(effort, controller->limit);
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

static gf_vec3 command_of(gf_pd_gains gains, gf_vec3 error, gf_vec3 velocity, gf_vec3 integral)
{
    return gf_vec3_add(
        gf_vec3_sub(gf_vec3_scale(error, gains.kp), gf_vec3_scale(velocity, gains.kd)), integral);
}

gf_vec3 gf_pd_force_command(const gf_pd_body *body, gf_vec3 error, gf_vec3 velocity,
                            gf_vec3 integral)
{
    const gf_pd_config *config = &body->model->config;
    const gf_vec3 command = command_of(body->linear.gains, error, velocity, integral);
    return gf_vec3_add(gf_vec3_scale(command, config->mode == GF_PD_FORCE ? 1 : config->mass),
                       feedforward(body->model));
}

gf_vec3 gf_pd_torque_command(const gf_pd_body *body, gf_quat rotation, gf_vec3 error, gf_vec3 spin,
                             gf_vec3 integral)
{
    const gf_vec3 command = command_of(body->angular.gains, error, spin, integral);
    return body->model->config.rotation_mode == GF_PD_FORCE
               ? command
               : gf_pd_apply_inertia(body->model->inertia, rotation, command);
}

static gf_vec3 next_integral(const gf_pd_controller *controller, gf_vec3 error, double period)
{
    return gf_vec3_add(controller->integral, gf_vec3_scale(error, controller->gains.ki * period));
}

/* Limits the wanted effort, and passes it through the delay to the engine. */
static void apply_command(gf_pd_controller *controller, gf_vec3 wanted, gf_vec3 error,
                          double period, int delay)
{
    if (!gf_pd_winds_up(wanted, error, controller->limit))
        controller->integral = next_integral(controller, error, period);
    controller->saturated = gf_vec3_length(wanted) > controller->limit;
    gf_vec3 effort = gf_vec3_limit(wanted, controller->limit);
    if (delay > 0) {
        const gf_vec3 due = controller->queue[controller->oldest];
        controller->queue[controller->oldest] = effort;
        controller->oldest = (controller->oldest + 1) % delay;
        effort = due;
    }
    controller->added = gf_vec3_add(controller->added, effort);
}

static void control(gf_pd_body *body, const gf_pd_goal *goal, double period)
{
    const gf_pd_config *config = &body->model->config;
    const gf_pd_state *state = &body->state;
    const double per_second = config->derivative == GF_PD_ON_ERROR ? 1 / period : 0;
    if (body->linear.active) {
        const gf_vec3 error = gf_vec3_sub(goal->position, state->position);
        const gf_vec3 moved = gf_vec3_sub(goal->position, body->last_goal.position);
        const gf_vec3 velocity = gf_vec3_sub(state->velocity, gf_vec3_scale(moved, per_second));
        apply_command(
            &body->linear,
            gf_pd_force_command(body, error, velocity, next_integral(&body->linear, error, period)),
            error, period, config->delay_frames);
    }
    if (body->angular.active) {
        const gf_vec3 error = gf_pd_rotation_vector(state->rotation, goal->rotation);
        const gf_vec3 turned =
            per_second > 0 ? gf_pd_rotation_vector(body->last_goal.rotation, goal->rotation) : zero;
        const gf_vec3 spin =
            gf_vec3_sub(state->angular_velocity, gf_vec3_scale(turned, per_second));
        apply_command(&body->angular,
                      gf_pd_torque_command(body, state->rotation, error, spin,
                                           next_integral(&body->angular, error, period)),
                      error, period, config->delay_frames);
    }
    body->last_goal = *goal;
}

static void take_step(gf_pd_body *body, double h, bool first, bool last_of_force)
{
    if (first) {
        body->state.force = body->linear.added;
        body->state.torque = body->angular.added;
    }
    if (body->linear.active)
        gf_pd_body_move(body, body->linear.added, h);
    if (body->angular.active)
        gf_pd_body_turn(body, body->angular.added, h);
    if (last_of_force)
        body->linear.added = body->angular.added = zero;
}

/* An engine applies the sum of the forces added since its last tick, and then clears it. A
 * controller that runs once a frame therefore pushes twice as hard in a tick that follows two
 * frames, and not at all in a frame's second tick. */
void gf_pd_body_advance(gf_pd_body *body, const gf_pd_frame *frame, const gf_pd_goal *goal)
{
    body->capped = false;
    body->state.t += frame->length;
    if (body->model->config.engine == GF_PD_CONTINUOUS) {
        gf_pd_body_flow(body, frame->length, goal);
        return;
    }
    const bool per_step = body->model->timing.per_step;
    const double share = frame->length / (per_step ? frame->physics_time / frame->h : 1);
    if (!per_step) {
        control(body, goal, frame->physics_time);
        body->saturated_time += body->linear.saturated || body->angular.saturated ? share : 0;
    }
    for (int64_t tick = 0; tick < frame->ticks; tick++) {
        for (int substep = 0; substep < frame->substeps; substep++) {
            if (per_step) {
                control(body, goal, frame->h);
                body->saturated_time +=
                    body->linear.saturated || body->angular.saturated ? share : 0;
            }
            take_step(body, frame->h, tick == 0 && substep == 0,
                      per_step || substep == frame->substeps - 1);
        }
    }
}
