/* Output-error simulation: running the body of a hypothesis against the targets of a log. */
#include "pd/fit/fit_problem.h"

/* The gains of an alpha-beta filter: how much of a residual a guided replay adds to its position,
 * and to its move per row. */
#define POSITION_PULL 0.6
#define VELOCITY_PULL 0.25

static gf_vec3 unknown(const gf_pd_hypothesis *hypothesis, int first)
{
    return (gf_vec3){hypothesis->values[first], hypothesis->values[first + 1],
                     hypothesis->values[first + 2]};
}

gf_pd_model gf_pd_model_of_hypothesis(const gf_pd_fit_problem *problem,
                                      const gf_pd_hypothesis *hypothesis)
{
    const int *choices = hypothesis->choices, load = choices[GF_PD_FIT_LOAD];
    gf_pd_model model = problem->model;
    gf_pd_config *config = &model.config;
    config->kp = hypothesis->values[GF_PD_FIT_KP];
    config->kd = hypothesis->values[GF_PD_FIT_KD];
    config->ki = choices[GF_PD_FIT_SUMS] ? hypothesis->values[GF_PD_FIT_KI] : 0;
    config->force_limit =
        choices[GF_PD_FIT_LIMITED] ? fabs(hypothesis->values[GF_PD_FIT_LIMIT]) : GF_NONE;
    config->delay_frames = hypothesis->delay;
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
    return gf_pd_quat_product(gf_pd_quat_of_rotation_vector(turn), from);
}

/* A row's vector, as both a position and a rotation. */
static gf_pd_goal pose_of(const gf_pd_fit_problem *problem, gf_vec3 logged)
{
    return (gf_pd_goal){logged, turns(problem) ? turned(problem->log->first_rotation, logged)
                                               : GF_PD_QUAT_IDENTITY};
}

static gf_pd_goal goal_at(const gf_pd_fit_problem *problem, const gf_pd_hypothesis *hypothesis,
                          size_t row)
{
    const int choice = hypothesis->choices[GF_PD_FIT_LEAD];
    const size_t lead =
        choice == GF_PD_LEAD_DELAY ? (size_t)hypothesis->delay : choice == GF_PD_LEAD_ONE_ROW;
    const gf_vec3 logged = problem->rows[gf_min_size(row + lead, problem->count - 1)].target;
    return pose_of(problem, gf_vec3_add(logged, unknown(hypothesis, GF_PD_FIT_TARGET)));
}

static void start(gf_pd_body *body, const gf_pd_model *model, const gf_pd_fit_problem *problem,
                  const gf_pd_hypothesis *hypothesis)
{
    const int *choices = hypothesis->choices;
    const gf_pd_goal goal = goal_at(problem, hypothesis, 0);
    const gf_pd_goal pose = pose_of(
        problem, gf_vec3_add(problem->rows[0].position, unknown(hypothesis, GF_PD_FIT_START)));
    const gf_vec3 speed =
        choices[GF_PD_FIT_MOVING] ? unknown(hypothesis, GF_PD_FIT_SPEED) : problem->first_velocity;
    gf_pd_body_start(body, model, &goal);
    body->state = (gf_pd_state){.position = pose.position,
                                .velocity = speed,
                                .rotation = pose.rotation,
                                .angular_velocity = speed};
    if (choices[GF_PD_FIT_LOAD] == GF_PD_LOAD_UNKNOWN)
        body->external_force = body->external_torque = unknown(hypothesis, GF_PD_FIT_PUSH);

    gf_pd_controller *controller = turns(problem) ? &body->angular : &body->linear;
    const gf_vec3 hover = gf_vec3_sub(
        gf_pd_along(model->up, model->config.mass * model->config.gravity), body->external_force);
    if (choices[GF_PD_FIT_SUMS])
        controller->integral = unknown(hypothesis, GF_PD_FIT_SUM);
    if (choices[GF_PD_FIT_QUEUE] != GF_PD_QUEUE_EMPTY)
        gf_pd_controller_hold(controller, choices[GF_PD_FIT_QUEUE] == GF_PD_QUEUE_WEIGHT
                                              ? hover
                                              : unknown(hypothesis, GF_PD_FIT_HELD));
}

static void guide(const gf_pd_fit_problem *problem, gf_pd_state *state, gf_vec3 residual)
{
    const gf_vec3 move = gf_vec3_scale(residual, POSITION_PULL),
                  speed = gf_vec3_scale(residual, VELOCITY_PULL / problem->interval);
    if (turns(problem)) {
        state->rotation = turned(state->rotation, move);
        state->angular_velocity = gf_vec3_add(state->angular_velocity, speed);
    } else {
        state->position = gf_vec3_add(state->position, move);
        state->velocity = gf_vec3_add(state->velocity, speed);
    }
}

void gf_pd_replay(const gf_pd_fit_problem *problem, const gf_pd_hypothesis *hypothesis,
                  gf_pd_replay_observer *observe, void *context)
{
    gf_pd_model model = gf_pd_model_of_hypothesis(problem, hypothesis);
    if (turns(problem))
        hand_to_rotation(&model);
    const int frames_per_row = problem->frames_per_row[hypothesis->choices[GF_PD_FIT_SPARSE]];
    const bool stamped = hypothesis->choices[GF_PD_FIT_STAMPED];
    gf_pd_body body;
    start(&body, &model, problem, hypothesis);
    gf_pd_frame_clock clock = gf_pd_frame_clock_start(&model.timing);
    gf_pd_state *state = &body.state;
    for (size_t i = 0; i < problem->count; i++) {
        const gf_pd_fit_row *row = &problem->rows[i];
        const gf_vec3 residual =
            turns(problem)
                ? gf_pd_rotation_vector(state->rotation, pose_of(problem, row->position).rotation)
                : gf_vec3_sub(row->position, state->position);
        if (hypothesis->guided)
            guide(problem, state, residual);
        const gf_pd_goal goal = goal_at(problem, hypothesis, i);
        for (int n = 0; n < frames_per_row * (stamped ? 1 : row->frames); n++) {
            const gf_pd_frame frame = gf_pd_frame_clock_replay(
                &clock, stamped ? row->length / frames_per_row : model.timing.frame);
            gf_pd_body_advance(&body, &frame, &goal);
            if (n == 0)
                observe(context, i, residual, turns(problem) ? state->torque : state->force);
        }
    }
}
