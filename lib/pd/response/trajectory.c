#include "pd/response/trajectory.h"
#include "pd/model/body.h"
#include "pd/response/advice.h"

/* The continuous engine cannot see the limit being met and left again within one stretch. */
static void advance(gf_pd_body *body, gf_pd_frame frame, const gf_pd_goal *goal, gf_pd_state *row)
{
    const bool limited = body->model->config.engine == GF_PD_CONTINUOUS &&
                         (isfinite(body->linear.limit) || isfinite(body->model->config.force_min));
    const int stretches =
        limited ? (int)gf_clamp(ceil(frame.length * gf_pd_fastest_rate(body) * 4), 1, 100) : 1;
    frame.length /= stretches;
    for (int i = 0; i < stretches; i++) {
        gf_pd_body_advance(body, &frame, goal);
        if (i == 0) {
            row->force = body->state.force;
            row->torque = body->state.torque;
        }
    }
}

double gf_pd_path_duration(const gf_pd_config *config)
{
    return gf_or_default(config->duration, config->track_count > 0
                                               ? config->track[config->track_count - 1].t
                                               : GF_PD_PATH_DURATION);
}

static void start_hovering(gf_pd_body *body, const gf_pd_loop *loop)
{
    const gf_pd_axis up = body->model->up;
    const gf_pd_gains gains = body->linear.gains;
    body->state.position = gf_vec3_sub(body->last_goal.position,
                                       gf_pd_along(up, gains.kp > 0 ? gf_pd_sag(loop, gains) : 0));
    body->state.velocity = (gf_vec3){0, 0, 0};
    body->linear.integral = gf_pd_along(up, gains.kp > 0 ? gf_pd_resting_integral(loop, gains) : 0);
    gf_pd_controller_hold(&body->linear, gf_pd_along(up, gf_pd_hover(loop) * loop->inertia));
}

bool gf_pd_simulate_model(const gf_pd_model *model, gf_findings *findings, gf_pd_observer *observe,
                          void *context, gf_error *error)
{
    const gf_pd_config *config = &model->config;
    const bool tracks = config->track_count > 0;
    const double duration = gf_pd_path_duration(config);
    if (((tracks || !model->has_rotation) && !gf_pd_require_gains(model, GF_PD_POSITION, error)) ||
        !gf_pd_check_duration(&model->timing, duration, error))
        return false;
    gf_pd_advise_body(model, findings);

    /* A track is followed as the frames kernel follows it: from hover, in the loop's own periods.
     */
    const gf_pd_loop loop = gf_pd_loop_of(model, GF_PD_POSITION);
    const gf_pd_timing *timing = tracks ? &loop.timing : &model->timing;
    gf_pd_goal goal = {tracks ? config->track[0].position : config->target,
                       config->target_rotation};
    gf_pd_body body;
    gf_pd_body_start(&body, model, &goal);
    if (tracks)
        start_hovering(&body, &loop);
    size_t waypoint = 0;
    gf_pd_frame_clock clock = gf_pd_frame_clock_start(timing);
    while (clock.now <= duration + 1e-3 * timing->frame) {
        gf_pd_state row = body.state;
        row.t = clock.now;
        if (tracks)
            goal.position = gf_pd_track_at(config, clock.now, &waypoint);
        row.target = goal.position;
        advance(&body, gf_pd_frame_clock_next(&clock), &goal, &row);
        if (observe && !observe(context, &row))
            break;
    }
    return true;
}

bool gf_pd_simulate(const gf_pd_config *config, const gf_run *run, gf_pd_observer *observe,
                    void *context, gf_error *error)
{
    const gf_run used = run ? *run : gf_default_run();
    gf_pd_model model;
    return gf_pd_resolve(config, used.seed, &model, error) &&
           gf_pd_simulate_model(&model, used.findings, observe, context, error);
}

gf_pd_trajectory_summary gf_pd_trajectory_start(void)
{
    return (gf_pd_trajectory_summary){-1,      GF_NULL, GF_NULL,
                                      GF_NULL, GF_NULL, GF_NULL,
                                      GF_NULL, GF_NULL, {GF_NULL, GF_NULL, GF_NULL}};
}

void gf_pd_trajectory_add(gf_pd_trajectory_summary *summary, const gf_pd_model *model,
                          const gf_pd_state *state)
{
    const gf_pd_config *config = &model->config;
    summary->frames++;
    if (model->has_position) {
        summary->final_error = gf_vec3_distance(state->position, state->target);
        summary->top_speed = fmax(summary->top_speed, gf_vec3_length(state->velocity));
        summary->peak_force = fmax(summary->peak_force, gf_vec3_length(state->force));
    }
    if (model->has_rotation) {
        summary->final_error_deg = gf_degrees(
            gf_vec3_length(gf_pd_rotation_vector(state->rotation, config->target_rotation)));
        summary->initial_error_deg =
            gf_or_default(summary->initial_error_deg, summary->final_error_deg);
        summary->top_angular_velocity =
            fmax(summary->top_angular_velocity, gf_vec3_length(state->angular_velocity));
        summary->peak_torque = fmax(summary->peak_torque, gf_vec3_length(state->torque));
    }
}
