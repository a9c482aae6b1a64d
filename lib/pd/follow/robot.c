#include "pd/follow/robot.h"
#include "pd/kernel/metrics.h"

static const gf_vec3 zero = {0, 0, 0};

/* Fresh controllers, for a body that stays where it is. */
static void restart(gf_pd_body *body, const gf_pd_goal *goal)
{
    const gf_pd_state state = body->state;
    gf_pd_body_start(body, body->model, goal);
    body->state = state;
}

void gf_pd_robot_drop(gf_pd_robot *robot, double ground)
{
    gf_pd_body *body = &robot->body;
    restart(body, &(gf_pd_goal){.rotation = GF_PD_QUAT_IDENTITY});
    body->linear = body->angular =
        (gf_pd_controller){.active = true}; /* no gains, and a limit of 0 */
    robot->anchor = -1;
    robot->knocked = false;
    robot->error = GF_NULL;
    robot->floor = fmin(ground, gf_pd_component(body->state.position, body->model->up));
}

void gf_pd_robot_place(gf_pd_robot *robot, const gf_pd_model *model, const gf_pd_pose *pose,
                       double ground)
{
    *robot = (gf_pd_robot){
        .body = {model,
                 {.position = pose->position,
                  .rotation = gf_pd_quat_of_rotation_vector(gf_pd_along(model->up, pose->yaw))}}};
    gf_pd_robot_drop(robot, ground);
}

void gf_pd_robot_activate(gf_pd_robot *robot, int anchor, const gf_pd_goal *goal)
{
    restart(&robot->body, goal);
    robot->anchor = anchor;
}

void gf_pd_robot_push(gf_pd_robot *robot, const gf_pd_impulse *impulse, double t)
{
    const gf_pd_model *model = robot->body.model;
    gf_pd_state *state = &robot->body.state;
    if (robot->anchor >= 0) {
        if (!robot->knocked)
            robot->twin = robot->body;
        robot->knocked = true;
        robot->knock = (gf_pd_knock){.t = t, .robot = impulse->robot, .last_away = t};
    }
    state->velocity =
        gf_vec3_add(state->velocity, gf_vec3_scale(impulse->linear, 1 / model->config.mass));
    state->angular_velocity =
        gf_vec3_add(state->angular_velocity,
                    gf_pd_apply_inverse_inertia(model->inertia, state->rotation, impulse->angular));
}

/* A swing passes through the band too, so the robot must have stayed there for a while. */
gf_pd_knock gf_pd_robot_knock_so_far(const gf_pd_robot *robot, double t)
{
    gf_pd_knock knock = robot->knock;
    const double taken = knock.last_away - knock.t;
    knock.recovery_time = t - knock.last_away > 0.1 * taken ? taken : GF_NULL;
    return knock;
}

/* A body that has diverged past any number is infinitely far. */
static void gaps_between(const gf_pd_body *body, gf_vec3 position, gf_quat rotation,
                         double gaps[GF_PD_GAPS])
{
    gaps[GF_PD_DISTANCE] = gf_or_default(gf_vec3_distance(body->state.position, position), GF_NONE);
    gaps[GF_PD_ANGLE] = 0;
    if (body->angular.active) {
        const gf_vec3 turn = gf_pd_rotation_vector(body->state.rotation, rotation);
        gaps[GF_PD_ANGLE] = gf_or_default(gf_degrees(gf_vec3_length(turn)), GF_NONE);
    }
}

static void watch_knock(gf_pd_robot *robot, double t)
{
    gf_pd_knock *knock = &robot->knock;
    double gaps[GF_PD_GAPS];
    gaps_between(&robot->body, robot->twin.state.position, robot->twin.state.rotation, gaps);
    for (int i = 0; i < GF_PD_GAPS; i++) {
        knock->peak[i] = fmax(knock->peak[i], gaps[i]);
        if (gaps[i] > GF_PD_BAND * knock->peak[i] + 1e-9 || isinf(gaps[i]))
            knock->last_away = t;
    }
}

static void fall(gf_pd_robot *robot, const gf_pd_frame *frame)
{
    gf_pd_body *body = &robot->body;
    gf_pd_state *state = &body->state;
    const gf_pd_axis up = body->model->up;
    if (gf_pd_component(state->position, up) > robot->floor ||
        gf_pd_component(state->velocity, up) > 0)
        gf_pd_body_advance(body, frame, &body->last_goal);
    const double height = gf_pd_component(state->position, up);
    if (height <= robot->floor && gf_pd_component(state->velocity, up) <= 0) {
        state->position = gf_vec3_add(gf_vec3_sub(state->position, gf_pd_along(up, height)),
                                      gf_pd_along(up, robot->floor));
        state->velocity = state->angular_velocity = zero;
    }
}

void gf_pd_robot_advance(gf_pd_robot *robot, const gf_pd_frame *frame, const gf_pd_goal *goal,
                         double t)
{
    if (robot->anchor < 0) {
        fall(robot, frame);
        return;
    }
    gf_pd_tracking *tracking = &robot->tracking;
    double gaps[GF_PD_GAPS];
    gaps_between(&robot->body, goal->position, goal->rotation, gaps);
    robot->error = gaps[GF_PD_DISTANCE];
    for (int i = 0; i < GF_PD_GAPS; i++) {
        tracking->squares[i] += gaps[i] * gaps[i] * frame->length;
        tracking->worst[i] = fmax(tracking->worst[i], gaps[i]);
    }
    gf_pd_body_advance(&robot->body, frame, goal);
    tracking->time += frame->length;
    tracking->saturated_time += robot->body.linear.saturated ? frame->length : 0;
    if (robot->knocked) {
        gf_pd_body_advance(&robot->twin, frame, goal);
        watch_knock(robot, t + frame->length);
    }
}
