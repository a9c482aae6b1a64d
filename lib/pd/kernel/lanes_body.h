/* A vector of bodies that differ only in their gains, moved frame by frame as in body.c,
 * integrate.c and drive.c; for frames_body.h. Efforts are accelerations here, and axis 0 is up.
 *
 * Each stage loops over the vectors, so the frame's own arithmetic is done once for all of them. */
#include "pd/kernel/frames.h"

#include <string.h>

enum { VECTORS = GF_PD_FRAME_LANES / WIDTH };

typedef struct {
    wide x, v, integral, output, added, queue[GF_PD_MAX_DELAY];
} axis_state;

typedef struct {
    wide k, d, i;
    wide saturated, capped; /* 1 or 0: in the last run of the controller, and in this frame */
    wide saturated_time;
    axis_state axes[3];
} body_vector;

typedef struct {
    const gf_pd_model *model;
    const gf_pd_loop *loop;
    double gravity, feedforward, limit, least, integral_limit;
    double damping, max_speed, max_move;
    gf_pd_drive_error drive_error;
    double goal[3], seen[3], goal_speed[3];
    int added_count, oldest;

    int live_count, live[VECTORS]; /* the vectors that still have a lane to run */
    body_vector bodies[VECTORS];
} fleet;

#define FOR_LIVE(index, all)    \
    for (int place_ = 0, index; \
         place_ < (all)->live_count && ((index) = (all)->live[place_], true); place_++)

INLINE wide within(wide value, wide bound)
{
    return smaller(larger(value, -bound), bound);
}

INLINE wide flagged(mask which, wide flag)
{
    return choose(which, splat(1), flag);
}

/* Cuts a vector's length to `most`, and says where that changed it. */
INLINE mask shorten(wide *vector, int axes, double most)
{
    if (axes == 1) {
        const wide whole = vector[0];
        vector[0] = within(whole, splat(most));
        return differs(whole, vector[0]);
    }
    const wide square = vector[0] * vector[0] + vector[1] * vector[1] + vector[2] * vector[2];
    const mask over = below(splat(most * most), square);
    if (any(over)) {
        const wide share = choose(over, most / root(square), splat(1));
        for (int a = 0; a < axes; a++)
            vector[a] *= share;
    }
    return over;
}

INLINE void run_scripts(fleet *all, double period, int axes)
{
    const gf_pd_config *config = &all->model->config;
    const bool stable = config->controller == GF_PD_STABLE, lags = config->actuator_lag > 0;
    const double per_kd = config->kd_per_step ? all->loop->scale / period : 1;
    const double lag_share = gf_pd_lag_share(config->actuator_lag, period);
    const int slot = config->delay_frames > 0 ? all->oldest : -1;
    FOR_LIVE(n, all)
    {
        body_vector *body = &all->bodies[n];
        const wide d = body->d * per_kd + body->k * (stable ? period : 0);
        wide error[3], integral[3], wanted[3], effort[3], winding = splat(0);
        for (int a = 0; a < axes; a++) {
            const axis_state *s = &body->axes[a];
            error[a] = all->goal[a] - s->x;
            integral[a] =
                within(s->integral + body->i * period * error[a], splat(all->integral_limit));
            wanted[a] = body->k * error[a] - d * (s->v - all->goal_speed[a]) + integral[a];
            if (stable)
                wanted[a] /= 1 + d * period;
            effort[a] = wanted[a];
        }
        wanted[0] += all->feedforward;
        effort[0] = larger(wanted[0], splat(all->least));
        body->saturated = flagged(differs(effort[0], wanted[0]), splat(0));
        body->saturated = flagged(shorten(effort, axes, all->limit), body->saturated);
        for (int a = 0; a < axes; a++)
            winding += (wanted[a] - effort[a]) * error[a];
        for (int a = 0; a < axes; a++) {
            axis_state *s = &body->axes[a];
            s->integral = choose(below(splat(0), winding), s->integral, integral[a]);
            wide due = effort[a];
            if (slot >= 0) {
                due = s->queue[slot];
                s->queue[slot] = effort[a];
            }
            if (lags)
                due = s->output += (due - s->output) * lag_share;
            if (all->added_count > 0)
                due += s->added;
            s->added = due;
        }
    }
    all->oldest = slot + 1 < config->delay_frames ? slot + 1 : 0;
}

INLINE void control_all(fleet *all, double period, int axes)
{
    for (int a = 0; a < axes; a++) {
        all->goal_speed[a] = all->loop->kicks ? (all->goal[a] - all->seen[a]) / period : 0;
        all->seen[a] = all->goal[a];
    }
    if (all->loop->controller == GF_PD_DRIVE) {
        FOR_LIVE(n, all)
        all->bodies[n].saturated = splat(0);
        return;
    }
    run_scripts(all, period, axes);
    all->added_count++;
}

/* By their Taylor series, which unlike libm give the same bits at every width. Within a quarter of
 * a turn they are good to 1e-12. */
INLINE void sine_and_cosine(wide angle, wide *sine, wide *cosine)
{
    const wide square = angle * angle;
    *sine = *cosine = splat(1);
#pragma GCC unroll 8
    for (int power = 16; power > 0; power -= 2) {
        *sine = 1 - square * (1.0 / (power * (power + 1))) * *sine;
        *cosine = 1 - square * (1.0 / (power * (power - 1))) * *cosine;
    }
    *sine *= angle;
}

/* The acceleration that a drive gives one axis over `time`. */
INLINE wide driven(const fleet *all, body_vector *body, int a, wide velocity, double time)
{
    wide error = all->goal[a] - body->axes[a].x, limit = splat(all->limit), k = body->k,
         d = body->d;
    if (all->drive_error != GF_PD_DRIVE_ANGLE) {
        wide sine, cosine;
        sine_and_cosine(error * 0.5, &sine, &cosine);
        error = 2 * sine;
        if (all->drive_error == GF_PD_DRIVE_SLERP) {
            error /= cosine;
            limit *= magnitude(cosine);
            if (all->loop->joint_share < 1) {
                k *= cosine * cosine * 0.25;
                d *= cosine * cosine * 0.25;
            }
        }
    }
    const wide braking = d + k * time;
    const wide wanted =
        (k * error + d * all->goal_speed[a] - braking * velocity) / (1 + braking * time);
    body->saturated = flagged(below(limit, magnitude(wanted)), body->saturated);
    return within(wanted, limit);
}

INLINE void move_all(fleet *all, double h, int axes)
{
    const gf_pd_step_rule rule = gf_pd_step_rule_of(&all->model->config, all->damping, h);
    const double part = rule.parts > 1 ? h / rule.parts : h;
    const double cap =
        isinf(all->max_move) ? all->max_speed : fmin(all->max_speed, all->max_move / h);
    const double share = all->added_count == 0         ? 0
                         : all->model->timing.averages ? 1.0 / all->added_count
                                                       : 1;
    const bool drive = all->loop->controller == GF_PD_DRIVE;
    const double weight = drive ? all->gravity - all->feedforward : all->gravity;
    for (int i = 1; i <= rule.parts; i++) {
        FOR_LIVE(n, all)
        {
            body_vector *body = &all->bodies[n];
            wide v[3];
            for (int a = 0; a < axes; a++) {
                const axis_state *s = &body->axes[a];
                v[a] = (s->v * rule.before + (s->added * share - (a == 0 ? weight : 0)) * part) *
                       rule.after;
                if (drive)
                    v[a] += driven(all, body, a, v[a], part) * part;
            }
            if (cap < GF_NONE)
                body->capped = flagged(shorten(v, axes, cap), body->capped);
            for (int a = 0; a < axes; a++) {
                body->axes[a].x += v[a] * part;
                body->axes[a].v = v[a] * (i == rule.parts ? rule.last : 1);
            }
        }
    }
}

INLINE void count_saturation(fleet *all, double time)
{
    FOR_LIVE(n, all)
    all->bodies[n].saturated_time += all->bodies[n].saturated * time;
}

INLINE void advance_all(fleet *all, const gf_pd_frame *frame, int axes)
{
    const gf_pd_timing *timing = &all->model->timing;
    if (!timing->per_step) {
        control_all(all, frame->physics_time, axes);
        count_saturation(all, frame->length);
    }
    for (int64_t step = 0; step < frame->ticks * frame->substeps; step++) {
        if (timing->per_step)
            control_all(all, frame->h, axes);
        move_all(all, frame->h, axes);
        if (gf_pd_clears_force(timing, frame, step))
            all->added_count = 0;
        if (timing->per_step)
            count_saturation(all, frame->length / (frame->physics_time / frame->h));
    }
}

INLINE void put(wide *vector, int lane, double value)
{
    memcpy((char *)vector + (size_t)lane % WIDTH * sizeof value, &value, sizeof value);
}

INLINE double got(const wide *vector, int lane)
{
    double value;
    memcpy(&value, (const char *)vector + (size_t)lane % WIDTH * sizeof value, sizeof value);
    return value;
}

/* Spare lanes repeat the last candidate. */
INLINE const gf_pd_frames_lane *lane_of(const gf_pd_frames_job *job, int lane)
{
    return &job->lanes[lane < job->count ? lane : job->count - 1];
}

INLINE int lanes_in(const gf_pd_frames_job *job)
{
    return (job->count + WIDTH - 1) / WIDTH * WIDTH;
}

/* At rest at a goal of 0, with no gravity, limit or cap. */
static void start_free(fleet *all, const gf_pd_frames_job *job)
{
    const gf_pd_config *config = &job->model->config;
    const gf_pd_loop *loop = job->loop;
    memset(all, 0, offsetof(fleet, bodies) + (size_t)lanes_in(job) / WIDTH * sizeof(body_vector));
    all->model = job->model;
    all->loop = loop;
    all->damping = loop->kind == GF_PD_ROTATION ? config->angular_damping : config->damping;
    all->limit = all->integral_limit = all->max_speed = all->max_move = GF_NONE;
    all->least = -GF_NONE;
    for (; all->live_count < lanes_in(job) / WIDTH; all->live_count++)
        all->live[all->live_count] = all->live_count;
    for (int lane = 0; lane < lanes_in(job); lane++) {
        body_vector *body = &all->bodies[lane / WIDTH];
        const gf_pd_gains gains = lane_of(job, lane)->gains;
        put(&body->k, lane, gains.kp / loop->scale);
        put(&body->d, lane, gains.kd / loop->scale);
        put(&body->i, lane, gains.ki / loop->scale);
    }
}

/* In hover under a goal of 0, as gf_pd_axis_sim_start has it. */
static void start_hovering(fleet *all, const gf_pd_frames_job *job)
{
    const gf_pd_model *model = job->model;
    const gf_pd_loop *loop = job->loop;
    const bool turning = loop->kind == GF_PD_ROTATION;
    start_free(all, job);
    all->gravity = turning ? 0 : model->config.gravity;
    all->feedforward = model->config.gravity_feedforward ? all->gravity : 0;
    all->limit = loop->limit;
    all->least = loop->least > -loop->limit ? loop->least : -GF_NONE;
    all->integral_limit = loop->integral_limit / loop->scale;
    all->max_speed = turning ? model->config.max_angular_velocity : model->config.max_speed;
    all->max_move = turning ? model->max_turn_per_step : model->max_move_per_step;
    all->drive_error = turning ? model->engine->drive_error : GF_PD_DRIVE_ANGLE;
    for (int lane = 0; lane < lanes_in(job); lane++) {
        axis_state *up = &all->bodies[lane / WIDTH].axes[0];
        put(&up->x, lane, -gf_pd_sag(loop, lane_of(job, lane)->gains));
        put(&up->integral, lane,
            gf_pd_resting_integral(loop, lane_of(job, lane)->gains) / loop->scale);
    }
    FOR_LIVE(n, all)
    {
        axis_state *up = &all->bodies[n].axes[0];
        up->output = splat(gf_pd_hover(loop));
        for (int slot = 0; slot < model->config.delay_frames; slot++)
            up->queue[slot] = up->output;
    }
}
