/* The continuous engine: the loop of the textbooks, with no frames. Position is exact, by the
 * matrix exponential, while the force is below its limit. Limits, a lagging actuator and rotation
 * take small Runge-Kutta steps. */
#include "pd/model/body.h"

#include <gsl/gsl_linalg.h>

#define RATE_TIMES_STEP 0.05
enum { MOST_PIECES = 2000 };

/* The state of either loop. `pose` is an offset from where the step began: a move, or a turn. */
typedef struct {
    gf_vec3 pose, velocity, integral, output;
} ode_state;

typedef ode_state derivative_function(const gf_pd_body *body, const gf_pd_goal *goal, ode_state at,
                                      double t, gf_vec3 *wanted);

static ode_state add_scaled(ode_state a, ode_state b, double factor)
{
    return (ode_state){gf_vec3_add(a.pose, gf_vec3_scale(b.pose, factor)),
                       gf_vec3_add(a.velocity, gf_vec3_scale(b.velocity, factor)),
                       gf_vec3_add(a.integral, gf_vec3_scale(b.integral, factor)),
                       gf_vec3_add(a.output, gf_vec3_scale(b.output, factor))};
}

static ode_state runge_kutta(derivative_function *slope, const gf_pd_body *body,
                             const gf_pd_goal *goal, ode_state from, double t, double h)
{
    gf_vec3 wanted;
    const ode_state a = slope(body, goal, from, t, &wanted);
    const ode_state b = slope(body, goal, add_scaled(from, a, h / 2), t + h / 2, &wanted);
    const ode_state c = slope(body, goal, add_scaled(from, b, h / 2), t + h / 2, &wanted);
    const ode_state d = slope(body, goal, add_scaled(from, c, h), t + h, &wanted);
    return add_scaled(from, add_scaled(add_scaled(a, d, 1), add_scaled(b, c, 1), 2), h / 6);
}

static gf_vec3 relative(const gf_pd_body *body, gf_vec3 velocity, gf_vec3 goal_velocity)
{
    return body->model->config.derivative == GF_PD_ON_ERROR ? gf_vec3_sub(velocity, goal_velocity)
                                                            : velocity;
}

/* The effort that acts, and the rates of the controller's own states. */
static gf_vec3 actuate(const gf_pd_body *body, const gf_pd_controller *controller, ode_state at,
                       gf_vec3 wanted, gf_vec3 error, ode_state *rates)
{
    const double lag = body->model->config.actuator_lag;
    const gf_vec3 limited = gf_pd_limited(body, controller, wanted);
    rates->integral =
        gf_vec3_scale(error, gf_pd_winds_up(wanted, limited, error) ? 0 : controller->gains.ki);
    rates->output = gf_vec3_scale(gf_vec3_sub(limited, at.output), lag > 0 ? 1 / lag : 0);
    return lag > 0 ? at.output : limited;
}

/* Notes the effort at the start of a stretch, and whether it is at a limit. */
static gf_vec3 note_effort(const gf_pd_body *body, gf_pd_controller *controller, gf_vec3 wanted)
{
    const gf_vec3 limited = gf_pd_limited(body, controller, wanted);
    controller->saturated = gf_pd_is_cut(wanted, limited);
    return body->model->config.actuator_lag > 0 ? controller->output : limited;
}

static ode_state linear_derivative(const gf_pd_body *body, const gf_pd_goal *goal, ode_state at,
                                   double t, gf_vec3 *wanted)
{
    const gf_pd_config *config = &body->model->config;
    const gf_vec3 error = gf_vec3_sub(gf_vec3_add(gf_vec3_sub(goal->position, body->state.position),
                                                  gf_vec3_scale(goal->velocity, t)),
                                      at.pose);
    *wanted = gf_pd_force_command(body, error, relative(body, at.velocity, goal->velocity),
                                  gf_pd_limited_integral(body, &body->linear, at.integral), 0);
    ode_state rates = {at.velocity};
    const gf_vec3 force =
        gf_vec3_add(actuate(body, &body->linear, at, *wanted, error, &rates), body->external_force);
    const gf_vec3 against = gf_vec3_add(gf_pd_along(body->model->up, config->gravity),
                                        gf_vec3_scale(at.velocity, config->damping));
    rates.velocity = gf_vec3_sub(gf_vec3_scale(force, 1 / config->mass), against);
    return rates;
}

static ode_state angular_derivative(const gf_pd_body *body, const gf_pd_goal *goal, ode_state at,
                                    double t, gf_vec3 *wanted)
{
    const gf_pd_model *model = body->model;
    const gf_vec3 spin = at.velocity;
    const gf_quat rotation =
        gf_pd_quat_product(gf_pd_quat_of_rotation_vector(at.pose), body->state.rotation);
    const gf_quat aim = gf_pd_quat_product(
        gf_pd_quat_of_rotation_vector(gf_vec3_scale(goal->angular_velocity, t)), goal->rotation);
    const gf_vec3 error = gf_pd_rotation_vector(rotation, aim);
    *wanted =
        gf_pd_torque_command(body, rotation, error, relative(body, spin, goal->angular_velocity),
                             gf_pd_limited_integral(body, &body->angular, at.integral), 0);

    ode_state rates;
    gf_vec3 torque = gf_vec3_add(actuate(body, &body->angular, at, *wanted, error, &rates),
                                 body->external_torque);
    if (model->config.gyroscopic == GF_YES)
        torque = gf_vec3_sub(
            torque, gf_vec3_cross(spin, gf_pd_apply_inertia(model->inertia, rotation, spin)));
    /* Turns do not commute, so a turn vector grows at the spin only to first order. */
    const gf_vec3 twist = gf_vec3_cross(at.pose, spin);
    rates.pose = gf_vec3_add(gf_vec3_sub(spin, gf_vec3_scale(twist, 0.5)),
                             gf_vec3_scale(gf_vec3_cross(at.pose, twist), 1.0 / 12));
    rates.velocity = gf_vec3_sub(gf_pd_apply_inverse_inertia(model->inertia, rotation, torque),
                                 gf_vec3_scale(spin, model->config.angular_damping));
    return rates;
}

static double rate_of(gf_pd_gains gains, double scale, double damping)
{
    return fmax(fmax(sqrt(gains.kp / scale), gains.kd / scale + damping), cbrt(gains.ki / scale));
}

double gf_pd_fastest_rate(const gf_pd_body *body)
{
    const gf_pd_model *model = body->model;
    const gf_pd_config *config = &model->config;
    const double least_moment = fmin(fmin(model->inertia.x, model->inertia.y), model->inertia.z);
    double rate = 0;
    if (body->linear.active)
        rate =
            rate_of(body->linear.gains, gf_pd_gain_scale(model, GF_PD_POSITION), config->damping);
    if (body->angular.active)
        rate = fmax(fmax(rate, gf_vec3_length(body->state.angular_velocity)),
                    rate_of(body->angular.gains,
                            config->rotation_mode == GF_PD_FORCE ? least_moment : 1,
                            config->angular_damping));
    return config->actuator_lag > 0 ? fmax(rate, 1 / config->actuator_lag) : rate;
}

/* Along each axis, the motion from rest obeys d/dt (x, v, a, j) = M (x, v, a, j), where j is the
 * rate of the acceleration a; constant forces and a steadily moving goal drop out. */
static void prepare_flow(gf_pd_body *body, double time)
{
    const double scale = gf_pd_gain_scale(body->model, GF_PD_POSITION);
    const gf_pd_gains gains = body->linear.gains;
    const double drag = gains.kd / scale + body->model->config.damping;
    /* In units of `time`, which keeps the entries alike in size. */
    double rates[4][4] = {
        {0, 1, 0, 0},
        {0, 0, 1, 0},
        {0, 0, 0, 1},
        {0, -gains.ki / scale * time * time * time, -gains.kp / scale * time * time, -drag * time}};
    const gsl_matrix_view from = gsl_matrix_view_array(rates[0], 4, 4);
    gsl_matrix_view to = gsl_matrix_view_array(body->flow[0], 4, 4);
    gsl_linalg_exponential_ss(&from.matrix, &to.matrix, GSL_PREC_DOUBLE);
    body->flow_time = time;
}

/* Where the loop would be after `time` if there were no limit. */
static ode_state flow_exactly(gf_pd_body *body, const gf_pd_goal *goal, ode_state from,
                              ode_state slope, double time)
{
    if (body->flow_time != time)
        prepare_flow(body, time);
    const double scale = gf_pd_gain_scale(body->model, GF_PD_POSITION);
    const gf_pd_gains gains = body->linear.gains;
    const double drag = gains.kd / scale + body->model->config.damping;
    const gf_vec3 closing = gf_vec3_sub(goal->velocity, from.velocity);
    const gf_vec3 jerk = gf_vec3_sub(
        gf_vec3_scale(gf_vec3_add(gf_vec3_scale(closing, gains.kp), slope.integral), 1 / scale),
        gf_vec3_scale(slope.velocity, drag));
    /* The velocity relative to the goal's is what obeys the homogeneous equation. */
    const gf_vec3 start[4] = {{0, 0, 0},
                              gf_vec3_scale(closing, -time),
                              gf_vec3_scale(slope.velocity, time * time),
                              gf_vec3_scale(jerk, time * time * time)};
    gf_vec3 end[3] = {{0, 0, 0}};
    for (int row = 0; row < 3; row++)
        for (int column = 1; column < 4; column++)
            end[row] = gf_vec3_add(end[row], gf_vec3_scale(start[column], body->flow[row][column]));

    ode_state to = {gf_vec3_add(end[0], gf_vec3_scale(goal->velocity, time)),
                    gf_vec3_add(gf_vec3_scale(end[1], 1 / time), goal->velocity), from.integral};
    if (gains.ki > 0) { /* the integral term is whatever accounts for the new acceleration */
        const gf_vec3 change =
            gf_vec3_add(gf_vec3_sub(gf_vec3_scale(end[2], 1 / (time * time)), slope.velocity),
                        gf_vec3_scale(gf_vec3_sub(to.velocity, from.velocity), drag));
        to.integral = gf_vec3_add(from.integral, gf_vec3_add(gf_vec3_scale(change, scale),
                                                             gf_vec3_scale(end[0], gains.kp)));
    }
    return to;
}

static int pieces_of(const gf_pd_body *body, double time, int least)
{
    return (int)gf_clamp(gf_or_default(ceil(time * gf_pd_fastest_rate(body) / RATE_TIMES_STEP), 1),
                         least, MOST_PIECES);
}

static void flow_position(gf_pd_body *body, const gf_pd_goal *goal, double time)
{
    gf_pd_controller *linear = &body->linear;
    const ode_state from = {{0, 0, 0}, body->state.velocity, linear->integral, linear->output};
    gf_vec3 wanted;
    const ode_state slope = linear_derivative(body, goal, from, 0, &wanted);
    body->state.force = note_effort(body, linear, wanted);
    const gf_pd_config *config = &body->model->config;
    const bool exact =
        !linear->saturated && config->actuator_lag == 0 && isinf(config->integral_limit);

    ode_state to = from;
    if (exact) {
        to = flow_exactly(body, goal, from, slope, time);
        linear_derivative(body, goal, to, time, &wanted);
    }
    if (!exact || gf_pd_is_cut(wanted, gf_pd_limited(body, linear, wanted))) {
        const int pieces = pieces_of(body, time, 4);
        to = from;
        for (int i = 0; i < pieces; i++)
            to = runge_kutta(linear_derivative, body, goal, to, time * i / pieces, time / pieces);
    }
    body->state.position = gf_vec3_add(body->state.position, to.pose);
    body->state.velocity = to.velocity;
    linear->integral = gf_pd_limited_integral(body, linear, to.integral);
    linear->output = to.output;
}

static void flow_rotation(gf_pd_body *body, const gf_pd_goal *goal, double time)
{
    gf_pd_state *state = &body->state;
    const int pieces = pieces_of(body, time, 1);
    for (int i = 0; i < pieces; i++) {
        const ode_state from = {
            {0, 0, 0}, state->angular_velocity, body->angular.integral, body->angular.output};
        if (i == 0) {
            gf_vec3 wanted;
            angular_derivative(body, goal, from, 0, &wanted);
            state->torque = note_effort(body, &body->angular, wanted);
        }
        const ode_state to =
            runge_kutta(angular_derivative, body, goal, from, time * i / pieces, time / pieces);
        state->rotation = gf_pd_quat_normalize(
            gf_pd_quat_product(gf_pd_quat_of_rotation_vector(to.pose), state->rotation));
        state->angular_velocity = to.velocity;
        body->angular.integral = gf_pd_limited_integral(body, &body->angular, to.integral);
        body->angular.output = to.output;
    }
}

void gf_pd_body_flow(gf_pd_body *body, double time, const gf_pd_goal *goal)
{
    if (body->linear.active)
        flow_position(body, goal, time);
    if (body->angular.active)
        flow_rotation(body, goal, time);
    body->saturated_time += body->linear.saturated || body->angular.saturated ? time : 0;
    body->last_goal = *goal;
}

/* An impulse takes no time, so a limit removes all of it, and a lagging actuator spreads it. */
static void kick(gf_pd_body *body, gf_pd_loop_kind loop, gf_vec3 jump, double inertia)
{
    const gf_pd_model *model = body->model;
    const bool turning = loop == GF_PD_ROTATION;
    gf_pd_controller *controller = turning ? &body->angular : &body->linear;
    const bool floored =
        !turning && isfinite(model->config.force_min) && gf_pd_component(jump, model->up) < 0;
    if (!controller->active || isfinite(controller->limit) || floored)
        return;
    const double lag = model->config.actuator_lag;
    const double gain = controller->gains.kd / gf_pd_gain_scale(model, loop);
    gf_vec3 *moved = lag > 0   ? &controller->output
                     : turning ? &body->state.angular_velocity
                               : &body->state.velocity;
    *moved = gf_vec3_add(*moved, gf_vec3_scale(jump, lag > 0 ? gain * inertia / lag : gain));
}

void gf_pd_body_jump(gf_pd_body *body, const gf_pd_goal *goal)
{
    const gf_pd_model *model = body->model;
    if (model->config.engine != GF_PD_CONTINUOUS || model->config.derivative != GF_PD_ON_ERROR)
        return;
    const gf_vec3 moved = gf_vec3_sub(goal->position, body->last_goal.position);
    const gf_vec3 turned = gf_pd_rotation_vector(body->last_goal.rotation, goal->rotation);
    kick(body, GF_PD_POSITION, moved, model->config.mass);
    kick(body, GF_PD_ROTATION, turned, gf_pd_component(model->inertia, model->config.axis));
}
