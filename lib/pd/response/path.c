/* The path of a body toward a fixed target. */
#include "pd/model/body.h"
#include "pd/response/advice.h"

/* The continuous engine cannot see the limit being met and left again within one stretch. */
static void advance(gf_pd_body *body, gf_pd_frame frame, const gf_pd_goal *goal, gf_pd_state *row)
{
    const bool limited =
        body->model->config.engine == GF_PD_CONTINUOUS && isfinite(body->mover.limit);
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

bool gf_pd_simulate(const gf_pd_config *config, const gf_run *run, gf_pd_observer *observe,
                    void *context, gf_error *error)
{
    gf_pd_model model;
    const double duration = gf_or_default(config->duration, GF_PD_PATH_DURATION);
    if (!gf_pd_resolve(config, run->seed, &model, error) ||
        (!model.has_rotation && !gf_pd_require_gains(&model, GF_PD_POSITION, error)) ||
        !gf_pd_check_duration(&model.timing, duration, error))
        return false;
    gf_pd_advise_body(&model, run->findings);

    const gf_pd_goal goal = {model.config.target, model.config.target_rotation};
    gf_pd_body body;
    gf_pd_body_start(&body, &model, &goal);
    gf_pd_clock clock = gf_pd_clock_start(&model.timing);
    while (clock.now <= duration + 1e-3 * model.timing.frame) {
        gf_pd_state row = body.state;
        row.t = clock.now;
        advance(&body, gf_pd_clock_next(&clock), &goal, &row);
        if (!observe(context, &row))
            break;
    }
    return true;
}
