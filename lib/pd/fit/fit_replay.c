/* Running the body of a guess against the targets of a log. */
#include "pd/fit/fit_problem.h"

/* How much of a miss a guided replay adds to its position, and to its move per row. */
#define POSITION_PULL 0.6
#define VELOCITY_PULL 0.25

static gf_vec3 unknown(const gf_pd_guess *guess, int first)
{
    return (gf_vec3){guess->values[first], guess->values[first + 1], guess->values[first + 2]};
}

gf_pd_model gf_pd_model_of_guess(const gf_pd_fit_problem *problem, const gf_pd_guess *guess)
{
    const int *choices = guess->choices, load = choices[GF_PD_FIT_LOAD];
    gf_pd_model model = problem->model;
    gf_pd_config *config = &model.config;
    config->kp = guess->values[GF_PD_FIT_KP];
    config->kd = guess->values[GF_PD_FIT_KD];
    config->ki = choices[GF_PD_FIT_SUMS] ? guess->values[GF_PD_FIT_KI] : 0;
    config->force_limit =
        choices[GF_PD_FIT_LIMITED] ? fabs(guess->values[GF_PD_FIT_LIMIT]) : GF_NONE;
    config->delay_frames = guess->delay;
    if (choices[GF_PD_FIT_DERIVATIVE])
        config->derivative =
            config->derivative == GF_PD_ON_ERROR ? GF_PD_ON_MEASUREMENT : GF_PD_ON_ERROR;
    if (load == GF_PD_LOAD_NONE || load == GF_PD_LOAD_UNKNOWN)
        config->gravity = 0;
    if (load == GF_PD_LOAD_FEEDFORWARD)
        config->gravity_feedforward = !config->gravity_feedforward;
    if (load == GF_PD_LOAD_OTHER_UP) {
        config->up = config->up == GF_PD_Y_UP ? GF_PD_Z_UP : GF_PD_Y_UP;
        model.up = config->up == GF_PD_Y_UP ? GF_PD_Y : GF_PD_Z;
    }
    model.timing.frame = problem->interval / problem->frames_per_row[choices[GF_PD_FIT_SPARSE]];
    model.timing.jitter = model.timing.hitch = 0;
    return model;
}

/* A log of quaternions is replayed by the rotation loop itself, since turns about a moving axis do
 * not add up like lengths. */
static bool turns(const gf_pd_fit_problem *problem)
{
    return problem->log->angles && problem->log->axes == 3;
}

static void hand_to_rotation(gf_pd_model *model)
{
    gf_pd_config *config = &model->config;
    gf_pd_set_gains(config, GF_PD_ROTATION, (gf_pd_gains){config->kp, config->kd, config->ki});
    config->torque_limit = config->force_limit;
    model->has_rotation = true;
    model->has_position = false;
}

static gf_quat turned(gf_quat from, gf_vec3 turn)
{
    return gf_pd_quat_product(gf_pd_quat_of_turn(turn), from);
}

/* A row's vector, as both a position and a rotation. */
static gf_pd_goal pose_of(const gf_pd_fit_problem *problem, gf_vec3 logged)
{
    return (gf_pd_goal){logged, turns(problem) ? turned(problem->log->first_rotation, logged)
                                               : GF_PD_NO_TURN};
}

static gf_pd_goal goal_at(const gf_pd_fit_problem *problem, const gf_pd_guess *guess, size_t row)
{
    const int choice = guess->choices[GF_PD_FIT_LEAD];
    const size_t lead = (size_t)(choice == 2 ? guess->delay : choice);
    const gf_vec3 logged = problem->rows[gf_min_size(row + lead, problem->count - 1)].target;
    return pose_of(problem, gf_vec3_add(logged, unknown(guess, GF_PD_FIT_TARGET)));
}

static void start(gf_pd_body *body, const gf_pd_model *model, const gf_pd_fit_problem *problem,
                  const gf_pd_guess *guess)
{
    const int *choices = guess->choices;
    const gf_pd_goal goal = goal_at(problem, guess, 0);
    const gf_pd_goal pose =
        pose_of(problem, gf_vec3_add(problem->rows[0].position, unknown(guess, GF_PD_FIT_START)));
    const gf_vec3 speed =
        choices[GF_PD_FIT_MOVING] ? unknown(guess, GF_PD_FIT_SPEED) : problem->first_velocity;
    gf_pd_body_start(body, model, &goal);
    body->state = (gf_pd_state){.position = pose.position,
                                .velocity = speed,
                                .rotation = pose.rotation,
                                .angular_velocity = speed};
    if (choices[GF_PD_FIT_LOAD] == GF_PD_LOAD_UNKNOWN)
        body->outside_force = body->outside_torque = unknown(guess, GF_PD_FIT_PUSH);

    gf_pd_controller *controller = turns(problem) ? &body->turner : &body->mover;
    const gf_vec3 hover = gf_vec3_sub(
        gf_pd_along(model->up, model->config.mass * model->config.gravity), body->outside_force);
    if (choices[GF_PD_FIT_SUMS])
        controller->integral = unknown(guess, GF_PD_FIT_SUM);
    if (choices[GF_PD_FIT_QUEUE])
        gf_pd_controller_hold(
            controller, choices[GF_PD_FIT_QUEUE] == 1 ? hover : unknown(guess, GF_PD_FIT_HELD));
}

static void guide(const gf_pd_fit_problem *problem, gf_pd_state *state, gf_vec3 miss)
{
    const gf_vec3 move = gf_vec3_scale(miss, POSITION_PULL),
                  speed = gf_vec3_scale(miss, VELOCITY_PULL / problem->interval);
    if (turns(problem)) {
        state->rotation = turned(state->rotation, move);
        state->angular_velocity = gf_vec3_add(state->angular_velocity, speed);
    } else {
        state->position = gf_vec3_add(state->position, move);
        state->velocity = gf_vec3_add(state->velocity, speed);
    }
}

void gf_pd_replay(const gf_pd_fit_problem *problem, const gf_pd_guess *guess,
                  gf_pd_replay_observer *observe, void *context)
{
    gf_pd_model model = gf_pd_model_of_guess(problem, guess);
    if (turns(problem))
        hand_to_rotation(&model);
    const int frames_per_row = problem->frames_per_row[guess->choices[GF_PD_FIT_SPARSE]];
    const bool stamped = guess->choices[GF_PD_FIT_STAMPED];
    gf_pd_body body;
    start(&body, &model, problem, guess);
    gf_pd_clock clock = gf_pd_clock_start(&model.timing);
    gf_pd_state *state = &body.state;
    for (size_t i = 0; i < problem->count; i++) {
        const gf_pd_fit_row *row = &problem->rows[i];
        const gf_vec3 miss =
            turns(problem)
                ? gf_pd_turn_between(state->rotation, pose_of(problem, row->position).rotation)
                : gf_vec3_sub(row->position, state->position);
        if (guess->guided)
            guide(problem, state, miss);
        const gf_pd_goal goal = goal_at(problem, guess, i);
        for (int n = 0; n < frames_per_row * (stamped ? 1 : row->frames); n++) {
            const gf_pd_frame frame = gf_pd_clock_replay(
                &clock, stamped ? row->length / frames_per_row : model.timing.frame);
            gf_pd_body_advance(&body, &frame, &goal);
            if (n == 0)
                observe(context, i, miss, turns(problem) ? state->torque : state->force);
        }
    }
}
