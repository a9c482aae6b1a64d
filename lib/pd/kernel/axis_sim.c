#include "pd/kernel/axis_sim.h"

/* The continuous engine is sampled ever less often, with this many samples to each doubling. */
enum { SAMPLES_PER_DOUBLING = 2000, GROWTH_FRAMES = 3000 };

static gf_pd_controller *controller_of(gf_pd_axis_sim *sim)
{
    return sim->loop->kind == GF_PD_ROTATION ? &sim->body.angular : &sim->body.linear;
}

static gf_pd_goal goal_of(const gf_pd_axis_sim *sim)
{
    const gf_vec3 place = gf_pd_along(sim->axis, sim->target);
    const gf_vec3 rate = gf_pd_along(sim->axis, sim->target_speed);
    if (sim->loop->kind == GF_PD_ROTATION)
        return (gf_pd_goal){.rotation = gf_pd_quat_of_rotation_vector(place),
                            .angular_velocity = rate};
    return (gf_pd_goal){.position = place, .rotation = GF_PD_QUAT_IDENTITY, .velocity = rate};
}

static void choose_sampling(gf_pd_axis_sim *sim, gf_pd_gains gains)
{
    gf_pd_pole poles[GF_PD_MAX_POLES];
    const double fastest = gf_pd_fastest_rate(&sim->body);
    sim->interval = 1 / (fastest * SAMPLES_PER_DOUBLING);
    /* Only the linear position loop is exact over a long interval. */
    const bool exact = sim->loop->kind == GF_PD_POSITION && isinf(sim->loop->limit);
    sim->longest_interval = exact ? GF_NONE : 50 / fastest;
    for (int i = gf_pd_poles_of(sim->loop, gains, poles); i-- > 0;)
        sim->longest_interval = fmin(sim->longest_interval, 0.004 / poles[i].frequency);
}

void gf_pd_axis_sim_start(gf_pd_axis_sim *sim, const gf_pd_model *model, const gf_pd_loop *loop,
                          gf_pd_gains gains)
{
    const bool turning = loop->kind == GF_PD_ROTATION;
    *sim = (gf_pd_axis_sim){.loop = loop,
                            .clock = gf_pd_frame_clock_start(&loop->timing),
                            .axis = turning ? model->config.axis : model->up,
                            .position = -gf_pd_sag(loop, gains)};
    const gf_pd_goal goal = goal_of(sim);
    gf_pd_body *body = &sim->body;
    gf_pd_body_start(body, model, &goal);
    body->state = (gf_pd_state){.position = gf_pd_along(sim->axis, sim->position),
                                .rotation = GF_PD_QUAT_IDENTITY};
    body->linear.active = !turning;
    body->angular.active = turning;

    gf_pd_controller *controller = controller_of(sim);
    controller->gains = gains;
    sim->effort = gf_pd_hover(loop) * loop->inertia;
    gf_pd_controller_hold(controller, gf_pd_along(sim->axis, sim->effort));
    if (gains.ki > 0)
        controller->integral =
            gf_pd_along(sim->axis, (gf_pd_hover(loop) - loop->feedforward) * loop->scale);
    if (loop->continuous)
        choose_sampling(sim, gains);
}

void gf_pd_axis_sim_move_target(gf_pd_axis_sim *sim, double distance)
{
    sim->target += distance;
    const gf_pd_goal goal = goal_of(sim);
    gf_pd_body_jump(&sim->body, &goal);
}

void gf_pd_axis_sim_push(gf_pd_axis_sim *sim, double effort)
{
    *(sim->loop->kind == GF_PD_ROTATION ? &sim->body.external_torque : &sim->body.external_force) =
        gf_pd_along(sim->axis, effort);
}

static gf_pd_frame next_frame(gf_pd_axis_sim *sim)
{
    if (!sim->loop->continuous)
        return gf_pd_frame_clock_next(&sim->clock);
    if (sim->t >= 2 * SAMPLES_PER_DOUBLING * sim->interval &&
        2 * sim->interval <= sim->longest_interval)
        sim->interval *= 2;
    sim->clock.frames++;
    sim->clock.now += sim->interval;
    return (gf_pd_frame){.length = sim->interval};
}

void gf_pd_axis_sim_advance(gf_pd_axis_sim *sim)
{
    const gf_pd_state *state = &sim->body.state;
    const gf_quat before = state->rotation;
    const gf_pd_goal goal = goal_of(sim);
    const gf_pd_frame frame = next_frame(sim);
    gf_pd_body_advance(&sim->body, &frame, &goal);

    sim->t = sim->clock.now;
    sim->target += sim->target_speed * frame.length;
    const bool turning = sim->loop->kind == GF_PD_ROTATION;
    sim->position =
        turning ? sim->position +
                      gf_pd_component(gf_pd_rotation_vector(before, state->rotation), sim->axis)
                : gf_pd_component(state->position, sim->axis);
    sim->velocity = gf_pd_component(turning ? state->angular_velocity : state->velocity, sim->axis);
    sim->effort = gf_pd_component(turning ? state->torque : state->force, sim->axis);
}

bool gf_pd_axis_sim_disturbed(const gf_pd_axis_sim *sim)
{
    const gf_pd_body *body = &sim->body;
    return body->linear.saturated || body->angular.saturated || body->capped ||
           (sim->loop->timing.hitch > 0 && !sim->clock.hitched);
}

static void rescale(gf_pd_body *body, double factor)
{
    gf_vec3 *const states[] = {&body->state.position, &body->state.velocity, &body->linear.integral,
                               &body->linear.added};
    for (size_t i = 0; i < GF_COUNT(states); i++)
        *states[i] = gf_vec3_scale(*states[i], factor);
    for (int i = 0; i < body->model->config.delay_frames; i++)
        body->linear.queue[i] = gf_vec3_scale(body->linear.queue[i], factor);
}

/* The largest Lyapunov exponent, negated. Follows a free motion with no gravity, limit or cap,
 * scaling it back to size 1 after each frame.
 */
static double measured_decay(const gf_pd_model *model, const gf_pd_loop *loop, gf_pd_gains gains)
{
    gf_pd_model linear = gf_pd_single_axis_model(model, loop->kind);
    linear.config.gravity = 0;
    linear.config.max_speed = linear.max_move_per_step = GF_NONE;

    const gf_pd_goal goal = {.rotation = GF_PD_QUAT_IDENTITY};
    gf_pd_body body;
    gf_pd_body_start(&body, &linear, &goal);
    body.state = (gf_pd_state){.position = {1, 0, 0}};
    body.linear = (gf_pd_controller){true, gains, GF_NONE};

    gf_pd_timing timing = loop->timing;
    timing.hitch = 0;
    gf_pd_frame_clock clock = gf_pd_frame_clock_start(&timing);
    const double omega = gf_pd_natural_frequency(gains, loop->scale);
    double shrunk = 0, time = 0;
    for (int frames = 0; frames < GROWTH_FRAMES; frames++) {
        const gf_pd_frame frame = gf_pd_frame_clock_next(&clock);
        gf_pd_body_advance(&body, &frame, &goal);
        const double size = hypot(hypot(body.state.position.x, body.state.velocity.x / omega),
                                  body.linear.integral.x / gains.kp);
        if (!(size > 0 && isfinite(size)))
            return size == 0 ? 1 / timing.frame : -1 / timing.frame;
        rescale(&body, 1 / size);
        if (frames >= GROWTH_FRAMES / 10) { /* by now the slowest mode leads */
            shrunk -= log(size);
            time += frame.length;
        }
    }
    return shrunk / time;
}

gf_pd_modes gf_pd_modes_of(const gf_pd_model *model, const gf_pd_loop *loop, gf_pd_gains gains)
{
    gf_pd_pole poles[GF_PD_MAX_POLES] = {{0}};
    gf_pd_poles_of(loop, gains, poles);
    gf_pd_modes modes = {gf_pd_test_roots(loop, gains), poles[0].decay_rate, poles[0].frequency};
    const bool only_a_hitch = loop->timing.jitter == 0 && loop->duty == 1;
    if (loop->regular || only_a_hitch)
        return modes;

    /* A rate too small to tell from 0 in so many frames is left to the mean period. */
    const double decay = measured_decay(model, loop, gains);
    if (fabs(decay) * loop->timing.frame * GROWTH_FRAMES > 1) {
        modes.test.trend = decay > 0 ? GF_PD_DECAYS : GF_PD_GROWS;
        modes.decay_rate = decay;
    }
    return modes;
}
