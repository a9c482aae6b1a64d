#include "pd/kernel/trial.h"

/* The continuous engine is sampled ever less often, with this many samples to each doubling. */
enum { SAMPLES_PER_DOUBLING = 2000, GROWTH_FRAMES = 3000 };

static gf_pd_controller *controller_of(gf_pd_trial *trial)
{
    return trial->loop->kind == GF_PD_ROTATION ? &trial->body.turner : &trial->body.mover;
}

static gf_pd_goal goal_of(const gf_pd_trial *trial)
{
    const gf_vec3 place = gf_pd_along(trial->axis, trial->target);
    const gf_vec3 rate = gf_pd_along(trial->axis, trial->target_speed);
    if (trial->loop->kind == GF_PD_ROTATION)
        return (gf_pd_goal){.rotation = gf_pd_quat_of_turn(place), .angular_velocity = rate};
    return (gf_pd_goal){.position = place, .rotation = GF_PD_NO_TURN, .velocity = rate};
}

static void choose_sampling(gf_pd_trial *trial, gf_pd_gains gains)
{
    gf_pd_pole poles[GF_PD_MAX_POLES];
    const double fastest = gf_pd_fastest_rate(&trial->body);
    trial->interval = 1 / (fastest * SAMPLES_PER_DOUBLING);
    /* Only the linear position loop is exact over a long interval. */
    const bool exact = trial->loop->kind == GF_PD_POSITION && isinf(trial->loop->limit);
    trial->longest_interval = exact ? GF_NONE : 50 / fastest;
    for (int i = gf_pd_poles_of(trial->loop, gains, poles); i-- > 0;)
        trial->longest_interval = fmin(trial->longest_interval, 0.004 / poles[i].frequency);
}

void gf_pd_trial_start(gf_pd_trial *trial, const gf_pd_model *model, const gf_pd_loop *loop,
                       gf_pd_gains gains)
{
    const bool turning = loop->kind == GF_PD_ROTATION;
    *trial = (gf_pd_trial){.loop = loop,
                           .clock = gf_pd_clock_start(&loop->timing),
                           .axis = turning ? model->config.axis : model->up,
                           .position = -gf_pd_sag(loop, gains)};
    const gf_pd_goal goal = goal_of(trial);
    gf_pd_body *body = &trial->body;
    gf_pd_body_start(body, model, &goal);
    body->state = (gf_pd_state){.position = gf_pd_along(trial->axis, trial->position),
                                .rotation = GF_PD_NO_TURN};
    body->mover.active = !turning;
    body->turner.active = turning;

    gf_pd_controller *controller = controller_of(trial);
    controller->gains = gains;
    trial->effort = gf_pd_hover(loop) * loop->inertia;
    gf_pd_controller_hold(controller, gf_pd_along(trial->axis, trial->effort));
    if (gains.ki > 0)
        controller->integral =
            gf_pd_along(trial->axis, (gf_pd_hover(loop) - loop->feedforward) * loop->scale);
    if (loop->continuous)
        choose_sampling(trial, gains);
}

void gf_pd_trial_move_target(gf_pd_trial *trial, double distance)
{
    trial->target += distance;
    const gf_pd_goal goal = goal_of(trial);
    gf_pd_body_jump(&trial->body, &goal);
}

void gf_pd_trial_push(gf_pd_trial *trial, double effort)
{
    *(trial->loop->kind == GF_PD_ROTATION ? &trial->body.outside_torque
                                          : &trial->body.outside_force) =
        gf_pd_along(trial->axis, effort);
}

static gf_pd_frame next_frame(gf_pd_trial *trial)
{
    if (!trial->loop->continuous)
        return gf_pd_clock_next(&trial->clock);
    if (trial->t >= 2 * SAMPLES_PER_DOUBLING * trial->interval &&
        2 * trial->interval <= trial->longest_interval)
        trial->interval *= 2;
    trial->clock.frames++;
    trial->clock.now += trial->interval;
    return (gf_pd_frame){.length = trial->interval};
}

void gf_pd_trial_advance(gf_pd_trial *trial)
{
    const gf_pd_state *state = &trial->body.state;
    const gf_quat before = state->rotation;
    const gf_pd_goal goal = goal_of(trial);
    const gf_pd_frame frame = next_frame(trial);
    gf_pd_body_advance(&trial->body, &frame, &goal);

    trial->t = trial->clock.now;
    trial->target += trial->target_speed * frame.length;
    const bool turning = trial->loop->kind == GF_PD_ROTATION;
    trial->position =
        turning ? trial->position +
                      gf_pd_component(gf_pd_turn_between(before, state->rotation), trial->axis)
                : gf_pd_component(state->position, trial->axis);
    trial->velocity =
        gf_pd_component(turning ? state->angular_velocity : state->velocity, trial->axis);
    trial->effort = gf_pd_component(turning ? state->torque : state->force, trial->axis);
}

bool gf_pd_trial_disturbed(const gf_pd_trial *trial)
{
    const gf_pd_body *body = &trial->body;
    return body->mover.saturated || body->turner.saturated || body->capped ||
           (trial->loop->timing.hitch > 0 && !trial->clock.hitched);
}

static void rescale(gf_pd_body *body, double factor)
{
    gf_vec3 *const states[] = {&body->state.position, &body->state.velocity, &body->mover.integral,
                               &body->mover.added};
    for (size_t i = 0; i < GF_COUNT(states); i++)
        *states[i] = gf_vec3_scale(*states[i], factor);
    for (int i = 0; i < body->model->config.delay_frames; i++)
        body->mover.queue[i] = gf_vec3_scale(body->mover.queue[i], factor);
}

/* Follows a free motion with no gravity, limit or cap, scaling it back to size 1 after each frame.
 */
static double measured_decay(const gf_pd_model *model, const gf_pd_loop *loop, gf_pd_gains gains)
{
    gf_pd_model linear = gf_pd_straightened(model, loop->kind);
    linear.config.gravity = 0;
    linear.config.max_speed = linear.max_move_per_step = GF_NONE;

    const gf_pd_goal goal = {.rotation = GF_PD_NO_TURN};
    gf_pd_body body;
    gf_pd_body_start(&body, &linear, &goal);
    body.state = (gf_pd_state){.position = {1, 0, 0}};
    body.mover = (gf_pd_controller){true, gains, GF_NONE};

    gf_pd_timing timing = loop->timing;
    timing.hitch = 0;
    gf_pd_clock clock = gf_pd_clock_start(&timing);
    const double omega = gf_pd_natural_frequency(gains, loop->scale);
    double shrunk = 0, time = 0;
    for (int frames = 0; frames < GROWTH_FRAMES; frames++) {
        const gf_pd_frame frame = gf_pd_clock_next(&clock);
        gf_pd_body_advance(&body, &frame, &goal);
        const double size = hypot(hypot(body.state.position.x, body.state.velocity.x / omega),
                                  body.mover.integral.x / gains.kp);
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
    gf_pd_modes modes = {gf_pd_signs_of(loop, gains), poles[0].decay_rate, poles[0].frequency};
    const bool only_a_hitch = loop->timing.jitter == 0 && loop->duty == 1;
    if (loop->regular || only_a_hitch)
        return modes;

    /* A rate too small to tell from 0 in so many frames is left to the mean period. */
    const double decay = measured_decay(model, loop, gains);
    if (fabs(decay) * loop->timing.frame * GROWTH_FRAMES > 1) {
        modes.signs.trend = decay > 0 ? GF_PD_DECAYS : GF_PD_GROWS;
        modes.decay_rate = decay;
    }
    return modes;
}
