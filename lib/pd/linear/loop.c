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

/* The force acts for `pushed` steps. For `more`, which on average may be a fraction, the body then
 * has the acceleration `later`. */
static motion over_period(motion body, gf_pd_step_rule rule, double acceleration, double later,
                          double h, int pushed, double more)
{
    const int whole = (int)fmin(more, 1e6);
    body = advanced(advanced(body, rule, acceleration, h, pushed), rule, later, h, whole);
    const motion next = advanced(body, rule, later, h, 1);
    const double fraction = fmin(more - whole, 1);
    return (motion){body.x + (next.x - body.x) * fraction, body.v + (next.v - body.v) * fraction};
}

static void set_timing(gf_pd_loop *loop, const gf_pd_timing *timing, double ticks_per_frame,
                       int held)
{
    const bool varies = timing->jitter > 0 || timing->recorded_count > 0,
               steady = !varies && timing->hitch == 0;
    if (timing->tick > 0 && timing->per_step) { /* frames matter only by slowing time down */
        loop->regular = steady || fmax(timing->longest_frame, timing->hitch) <= timing->max_dt;
    } else {
        loop->uneven = varies || fabs(ticks_per_frame - 1) >= 1e-9;
        loop->regular = steady && !loop->uneven;
    }
    loop->timing = !loop->regular ? *timing
                                  : (gf_pd_timing){.frame = loop->wall_period,
                                                   .max_dt = loop->period,
                                                   .substeps = held,
                                                   .max_substep_dt = GF_NONE};
}

/* A drive acts after the damping, and afresh in each part of a step, so that a part is its period.
 * Returns the rule of one part. */
static gf_pd_step_rule set_drive(gf_pd_loop *loop, gf_pd_step_rule rule)
{
    loop->parts = rule.parts;
    loop->own_period = loop->period /= rule.parts;
    loop->wall_period /= rule.parts;
    loop->velocity_share = rule.before * rule.after;
    loop->load_share = rule.after;
    loop->gravity = (loop->gravity - loop->feedforward) * rule.after;
    loop->feedforward = 0;
    loop->uneven = false; /* no period makes it unstable */
    return (gf_pd_step_rule){loop->velocity_share, 1, pow(rule.last, 1.0 / rule.parts), 1};
}

static void set_coefficients(gf_pd_loop *loop, const gf_pd_model *model, const gf_pd_timing *timing)
{
    const gf_pd_config *config = &model->config;
    const bool turning = loop->kind == GF_PD_ROTATION;
    const double physics_time = fmin(timing->frame, timing->max_dt);
    const double tick = timing->tick > 0 ? timing->tick : physics_time, ticks = physics_time / tick;
    const int substeps = gf_pd_substeps_in(timing, tick), held = timing->per_step ? 1 : substeps;
    const double h = tick / substeps;
    const double more = timing->per_step ? 0 : fmax(0, ticks - 1) * substeps;

    loop->period = timing->per_step ? h : tick + more * h;
    loop->own_period = timing->per_step ? h : physics_time;
    loop->wall_period = loop->period * (timing->frame / physics_time);
    loop->physics_rate = 1 / h;
    loop->duty = timing->per_step || timing->averages ? 1 : 1 / ticks;
    loop->lag = config->actuator_lag > 0 ? gf_pd_lag_share(config->actuator_lag, loop->period) : 0;
    set_timing(loop, timing, ticks, held);
    /* With several frames to a tick, the controller's own period is the frame. */
    loop->delay = ticks < 1 && !timing->per_step ? (int)lround(config->delay_frames * ticks)
                                                 : config->delay_frames;

    const gf_pd_step_rule rule =
        gf_pd_step_rule_of(config, turning ? config->angular_damping : config->damping, h);
    const gf_pd_step_rule felt = loop->controller == GF_PD_DRIVE ? set_drive(loop, rule) : rule;
    const double part = h / loop->parts;
    const motion coasting = over_period((motion){0, 1}, felt, 0, 0, part, held, more);
    const motion pushed =
        over_period((motion){0, 0}, felt, fmax(1, loop->duty), timing->averages, part, held, more);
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
    const bool slerp = turning && config->controller == GF_PD_DRIVE &&
                       model->engine->drive_error == GF_PD_DRIVE_SLERP;
    gf_pd_loop loop = {
        .kind = kind,
        .continuous = config->engine == GF_PD_CONTINUOUS,
        .fps = timing->frame == model->timing.frame ? config->fps : 1 / timing->frame,
        .controller = config->controller,
        .kd_per_step = config->kd_per_step,
        .integral_limit = turning ? config->rotation_integral_limit : config->integral_limit,
        .parts = 1,
        .joint_share = slerp && config->rotation_mode == GF_PD_FORCE ? 0.25 : 1,
        .velocity_share = 1,
        .load_share = 1,
        .scale = gf_pd_gain_scale(model, kind),
        .inertia = turning ? gf_pd_component(model->inertia, config->axis) : config->mass,
        .gravity = turning ? 0 : config->gravity,
        .kicks = config->derivative == GF_PD_ON_ERROR,
        .step = turning ? gf_radians(remainder(config->step_deg, 360)) : config->step,
        .display_scale = turning ? gf_degrees(1) : 1,
        .duration = config->duration,
    };
    loop.limit =
        (turning ? config->torque_limit : config->force_limit) / loop.inertia / (slerp ? 2 : 1);
    loop.least = turning || isinf(config->force_min)
                     ? -loop.limit
                     : fmax(-loop.limit, config->force_min / loop.inertia);
    loop.feedforward = config->gravity_feedforward ? loop.gravity : 0;
    if (!loop.continuous) {
        set_coefficients(&loop, model, timing);
        return loop;
    }
    loop.regular = true;
    loop.fps = loop.physics_rate = GF_NULL;
    loop.period = loop.wall_period = loop.coast = loop.per_acceleration = loop.duty = 1;
    loop.drag = turning ? config->angular_damping : config->damping;
    loop.lag = config->actuator_lag > 0 ? 1 / config->actuator_lag : 0;
    loop.linear_speed = GF_NONE;
    return loop;
}

gf_pd_loop gf_pd_loop_of(const gf_pd_model *model, gf_pd_loop_kind kind)
{
    return gf_pd_loop_timed(model, kind, &model->timing);
}

gf_pd_gains gf_pd_gains_acting_as(const gf_pd_loop *loop, gf_pd_gains acting)
{
    if (loop->controller == GF_PD_EXPLICIT)
        return (gf_pd_gains){acting.kp, acting.kd / gf_pd_kd_unit(loop), acting.ki};
    const double h = loop->own_period, braking = acting.kd / loop->velocity_share;
    const double factor = loop->joint_share * (1 - braking * h / loop->scale);
    return (gf_pd_gains){acting.kp / factor, (braking - acting.kp * h) / factor,
                         acting.ki / factor};
}

bool gf_pd_check_rest(const gf_pd_loop *loop, gf_error *error)
{
    return loop->least < gf_pd_hover(loop) || loop->least == -loop->limit ||
           gf_fail(error,
                   "`force_min` is not below the body's weight, %g, so nothing can bring the body "
                   "down or to rest; pdtune simulate shows what it does",
                   gf_pd_hover(loop) * loop->inertia);
}

bool gf_pd_loop_from_config(const gf_pd_config *config, int64_t seed, gf_pd_model *model,
                            gf_pd_loop *loop, gf_pd_gains *gains, gf_error *error)
{
    if (!gf_pd_resolve(config, seed, model, error) ||
        !gf_pd_require_gains(model, config->loop, error))
        return false;
    *loop = gf_pd_loop_of(model, config->loop);
    *gains = gf_pd_gains_of(&model->config, config->loop, loop->scale);
    return gains->kp > 0
               ? gf_pd_check_rest(loop, error)
               : gf_fail(error,
                         "%skp is 0, so nothing pulls the body to its target; it must be above 0",
                         config->loop == GF_PD_ROTATION ? "rotation_" : "");
}
