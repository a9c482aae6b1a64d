#include "pd/kernel/axis_sim.h"

/* The continuous engine is sampled ever less often, with this many samples to each doubling. */
enum { SAMPLES_PER_DOUBLING = 2000 };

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
    const bool exact = sim->loop->kind == GF_PD_POSITION && isinf(sim->loop->least) &&
                       sim->loop->lag == 0 && isinf(sim->loop->integral_limit);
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
    controller->integral = gf_pd_along(sim->axis, gf_pd_resting_integral(loop, gains));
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
