#include "pd/linear/loop.h"

/* A first-order turn falls short of the exact one by a twelfth of the angle's square, so below this
 * many radians a step it is linear to 0.02 %. */
#define LINEAR_TURN 0.05

/* Where a body is after some steps, and how fast it goes. */
typedef struct {
    double x, v;
} motion;

static motion advanced(motion body, gf_pd_step_rule rule, double acceleration, double h, int steps)
{
    const double part = h / rule.parts;
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < rule.parts; i++) {
            body.v = (body.v * rule.before + acceleration * part) * rule.after;
            body.x += body.v * part;
        }
        body.v *= rule.last;
    }
    return body;
}

/* The force acts for `pushed` steps, and the body then coasts for `idle`, which on average may be a
 * fraction. */
static motion over_period(motion body, gf_pd_step_rule rule, double acceleration, double h,
                          int pushed, double idle)
{
    const int whole = (int)fmin(idle, 1e6);
    body = advanced(advanced(body, rule, acceleration, h, pushed), rule, 0, h, whole);
    const motion next = advanced(body, rule, 0, h, 1);
    const double fraction = fmin(idle - whole, 1);
    return (motion){body.x + (next.x - body.x) * fraction, body.v + (next.v - body.v) * fraction};
}

static bool is_regular(const gf_pd_timing *timing, double ticks_per_frame)
{
    const bool steady = timing->jitter == 0 && timing->hitch == 0;
    if (timing->tick > 0 && timing->per_step) /* frames matter only by slowing time down */
        return steady ||
               fmax(timing->frame * (1 + timing->jitter), timing->hitch) <= timing->max_dt;
    return steady && fabs(ticks_per_frame - 1) < 1e-9;
}

static void set_coefficients(gf_pd_loop *loop, const gf_pd_model *model, const gf_pd_timing *timing)
{
    const gf_pd_config *config = &model->config;
    const bool turning = loop->kind == GF_PD_ROTATION;
    const double physics_time = fmin(timing->frame, timing->max_dt);
    const double tick = timing->tick > 0 ? timing->tick : physics_time, ticks = physics_time / tick;
    const int substeps = gf_pd_substeps_in(timing, tick), held = timing->per_step ? 1 : substeps;
    const double h = tick / substeps;
    const double idle = timing->per_step ? 0 : fmax(0, ticks - 1) * substeps;

    loop->regular = is_regular(timing, ticks);
    loop->period = timing->per_step ? h : tick + idle * h;
    loop->wall_period = loop->period * (timing->frame / physics_time);
    loop->physics_rate = 1 / h;
    loop->duty = timing->per_step ? 1 : 1 / ticks;
    loop->timing = !loop->regular ? *timing
                                  : (gf_pd_timing){.frame = loop->wall_period,
                                                   .max_dt = loop->period,
                                                   .substeps = held,
                                                   .max_substep_dt = GF_NONE};
    /* With several frames to a tick, the controller's own period is the frame. */
    loop->delay = ticks < 1 && !timing->per_step ? (int)lround(config->delay_frames * ticks)
                                                 : config->delay_frames;

    const gf_pd_step_rule rule =
        gf_pd_step_rule_of(config, turning ? config->angular_damping : config->damping, h);
    const motion coasting = over_period((motion){0, 1}, rule, 0, h, held, idle);
    const motion pushed = over_period((motion){0, 0}, rule, fmax(1, loop->duty), h, held, idle);
    loop->coast = coasting.x / loop->period;
    loop->drag = 1 - coasting.v;
    loop->per_acceleration = pushed.v * loop->period;
    loop->push = pushed.v > 0 ? pushed.x / loop->per_acceleration : 0;

    const double turn_rule = model->engine->turn == GF_PD_TURN_FIRST_ORDER
                                 ? LINEAR_TURN * rule.parts
                             : model->engine->turn == GF_PD_TURN_BULLET ? M_PI_4
                                                                        : GF_NONE;
    loop->linear_speed =
        rule.last *
        (turning ? fmin(config->max_angular_velocity, fmin(model->max_turn_per_step, turn_rule) / h)
                 : fmin(config->max_speed, model->max_move_per_step / h));
}

gf_pd_loop gf_pd_loop_timed(const gf_pd_model *model, gf_pd_loop_kind kind,
                            const gf_pd_timing *timing)
{
    const gf_pd_config *config = &model->config;
    const bool turning = kind == GF_PD_ROTATION;
    gf_pd_loop loop = {
        .kind = kind,
        .continuous = config->engine == GF_PD_CONTINUOUS,
        .fps = timing->frame == model->timing.frame ? config->fps : 1 / timing->frame,
        .scale = gf_pd_gain_scale(model, kind),
        .inertia = turning ? gf_pd_component(model->inertia, config->axis) : config->mass,
        .gravity = turning ? 0 : config->gravity,
        .kicks = config->derivative == GF_PD_ON_ERROR,
        .step = turning ? gf_radians(remainder(config->step_deg, 360)) : config->step,
        .display_scale = turning ? gf_degrees(1) : 1,
        .duration = config->duration,
    };
    loop.limit = (turning ? config->torque_limit : config->force_limit) / loop.inertia;
    loop.feedforward = config->gravity_feedforward ? loop.gravity : 0;
    if (!loop.continuous) {
        set_coefficients(&loop, model, timing);
        return loop;
    }
    loop.regular = true;
    loop.fps = loop.physics_rate = GF_NULL;
    loop.period = loop.wall_period = loop.coast = loop.per_acceleration = loop.duty = 1;
    loop.drag = turning ? config->angular_damping : config->damping;
    loop.linear_speed = GF_NONE;
    return loop;
}

gf_pd_loop gf_pd_loop_of(const gf_pd_model *model, gf_pd_loop_kind kind)
{
    return gf_pd_loop_timed(model, kind, &model->timing);
}

bool gf_pd_loop_from_config(const gf_pd_config *config, int64_t seed, gf_pd_model *model,
                            gf_pd_loop *loop, gf_pd_gains *gains, gf_error *error)
{
    if (!gf_pd_resolve(config, seed, model, error) ||
        !gf_pd_require_gains(model, config->loop, error))
        return false;
    *loop = gf_pd_loop_of(model, config->loop);
    *gains = gf_pd_gains_of(&model->config, config->loop, loop->scale);
    return gains->kp > 0 ||
           gf_fail(error, "%skp is 0, so nothing pulls the body to its target; it must be above 0",
                   config->loop == GF_PD_ROTATION ? "rotation_" : "");
}
