/* A joint drive between the body and the world: a backward Euler step of a spring and damper on
 * each axis, with the impulse clamped on each. */
#include "pd/model/body.h"

/* One axis of the joint. `scale` is what its gains are divided by to give an acceleration. */
typedef struct {
    double inertia, scale;
    double error, velocity, goal_velocity;
} joint_axis;

static double change_along(gf_pd_controller *drive, double limit, joint_axis axis, double time)
{
    const gf_pd_gains gains = drive->gains;
    const double command = gains.kp * axis.error + gains.kd * axis.goal_velocity -
                           (gains.kd + gains.kp * time) * axis.velocity;
    const double wanted = command * gf_pd_implicit_factor(gains, axis.scale, time) / axis.scale;
    const double most = limit / axis.inertia;
    drive->saturated |= fabs(wanted) > most;
    return gf_clamp(wanted, -most, most) * time;
}

gf_vec3 gf_pd_drive_velocity(gf_pd_body *body, gf_vec3 velocity, double time)
{
    const gf_vec3 error = gf_vec3_sub(body->last_goal.position, body->state.position);
    double change[3];
    for (gf_pd_axis i = GF_PD_X; i <= GF_PD_Z; i++) {
        const joint_axis axis = {body->model->config.mass,
                                 gf_pd_gain_scale(body->model, GF_PD_POSITION),
                                 gf_pd_component(error, i), gf_pd_component(velocity, i),
                                 gf_pd_component(body->last_goal.velocity, i)};
        change[i] = change_along(&body->linear, body->linear.limit, axis, time);
    }
    return (gf_vec3){change[0], change[1], change[2]};
}

/* The drive's error over the angle itself. */
static double error_per_angle(gf_pd_drive_error kind, double angle)
{
    if (kind == GF_PD_DRIVE_ANGLE || angle == 0)
        return 1;
    return 2 * (kind == GF_PD_DRIVE_CHORD ? sin(angle / 2) : tan(angle / 2)) / angle;
}

/* About the body's principal axes, which is exact for a turn about one of them. */
gf_vec3 gf_pd_drive_spin(gf_pd_body *body, gf_quat rotation, gf_vec3 spin, double time)
{
    const gf_pd_model *model = body->model;
    const gf_quat back = gf_pd_quat_inverse(rotation);
    const gf_vec3 turn =
        gf_pd_rotate(back, gf_pd_rotation_vector(rotation, body->last_goal.rotation));
    const double angle = gf_vec3_length(turn);
    const gf_vec3 error = gf_vec3_scale(turn, error_per_angle(model->engine->drive_error, angle));
    const double jacobian =
        model->engine->drive_error == GF_PD_DRIVE_SLERP ? cos(angle / 2) / 2 : 1;
    const gf_vec3 own = gf_pd_rotate(back, spin),
                  aimed = gf_pd_rotate(back, body->last_goal.angular_velocity);
    double change[3];
    for (gf_pd_axis i = GF_PD_X; i <= GF_PD_Z; i++) {
        const double moment = gf_pd_component(model->inertia, i);
        const joint_axis axis = {
            moment, model->config.rotation_mode == GF_PD_FORCE ? moment / (jacobian * jacobian) : 1,
            gf_pd_component(error, i), gf_pd_component(own, i), gf_pd_component(aimed, i)};
        change[i] = change_along(&body->angular, body->angular.limit * jacobian, axis, time);
    }
    return gf_pd_rotate(rotation, (gf_vec3){change[0], change[1], change[2]});
}
