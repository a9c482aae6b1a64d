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

bool gf_pd_simulate_model(const gf_pd_model *model, gf_findings *findings, gf_pd_observer *observe,
                          void *context, gf_error *error)
{
    const double duration = gf_or_default(model->config.duration, GF_PD_PATH_DURATION);
    if ((!model->has_rotation && !gf_pd_require_gains(model, GF_PD_POSITION, error)) ||
        !gf_pd_check_duration(&model->timing, duration, error))
        return false;
    gf_pd_advise_body(model, findings);

    const gf_pd_goal goal = {model->config.target, model->config.target_rotation};
    gf_pd_body body;
    gf_pd_body_start(&body, model, &goal);
    gf_pd_frame_clock clock = gf_pd_frame_clock_start(&model->timing);
    while (clock.now <= duration + 1e-3 * model->timing.frame) {
        gf_pd_state row = body.state;
        row.t = clock.now;
        advance(&body, gf_pd_frame_clock_next(&clock), &goal, &row);
        if (!observe(context, &row))
            break;
    }
    return true;
}

bool gf_pd_simulate(const gf_pd_config *config, const gf_run *run, gf_pd_observer *observe,
                    void *context, gf_error *error)
{
    gf_pd_model model;
    return gf_pd_resolve(config, run->seed, &model, error) &&
           gf_pd_simulate_model(&model, run->findings, observe, context, error);
}

gf_pd_trajectory_summary gf_pd_trajectory_start(void)
{
    return (gf_pd_trajectory_summary){-1,      GF_NULL, GF_NULL, GF_NULL,
                                      GF_NULL, GF_NULL, GF_NULL, GF_NULL};
}

void gf_pd_trajectory_add(gf_pd_trajectory_summary *summary, const gf_pd_model *model,
                          const gf_pd_state *state)
{
    const gf_pd_config *config = &model->config;
    summary->frames++;
    if (model->has_position) {
        summary->final_error = gf_vec3_distance(state->position, config->target);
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
