#include "pd/response/step.h"
#include "core/cpu.h"
#include "pd/kernel/metrics.h"
#include "pd/kernel/trial.h"
#include "pd/response/advice.h"

/* The slowest mode falls to a millionth in this many of its time constants. */
#define TIME_CONSTANTS_TO_REST 14

bool gf_pd_check_step(const gf_pd_loop *loop, gf_error *error)
{
    if (fabs(loop->step) < 1e-12)
        return gf_fail(error,
                       "%s is 0, so there is no response to measure; give a size, up or down",
                       loop->kind == GF_PD_ROTATION ? "step_deg" : "step");
    return isnan(loop->duration) || loop->continuous ||
           gf_pd_check_duration(&loop->timing, loop->duration, error);
}

/* Everything but the metrics. */
static inline void describe(gf_pd_step_result *result, const gf_pd_loop *loop, gf_pd_gains gains,
                            gf_pd_signs signs)
{
    const double omega = gf_pd_natural_frequency(gains, loop->scale);
    result->verdict = gf_pd_verdict_of(loop, signs);
    result->stable = gf_pd_is_stable(loop, signs);
    result->kp = gains.kp;
    result->kd = gains.kd;
    result->natural_frequency = omega;
    result->frequency = omega * (1 / (2 * M_PI));
    result->damping_ratio = gains.kd / (2 * loop->scale * omega);
    result->fps = loop->fps;
    result->physics_rate = loop->physics_rate;
    if (!result->stable) {
        result->metrics = gf_pd_no_metrics;
        result->saturated_percent = GF_NULL;
        result->feel = GF_PD_NO_FEEL;
    }
}

static inline void conclude(gf_pd_step_result *result, const gf_pd_loop *loop, gf_pd_gains gains,
                            const gf_pd_tracker *tracker, bool settled, double saturated_time)
{
    result->metrics = gf_pd_metrics_of(tracker, fabs(loop->step) * loop->shown, settled);
    result->metrics.steady_state_error = gf_pd_sag(loop, gains) * loop->shown;
    result->feel = gf_pd_feel_of(&result->metrics);
    const double whole =
        gf_or_default(loop->duration, settled ? tracker->entered_band : tracker->t);
    result->saturated_percent = saturated_time < whole ? 100 * saturated_time / whole : 100;
}

gf_pd_step_result gf_pd_step_in_full(const gf_pd_model *model, const gf_pd_loop *loop,
                                     gf_pd_gains gains)
{
    const gf_pd_modes modes = gf_pd_modes_of(model, loop, gains);
    gf_pd_step_result result;
    describe(&result, loop, gains, modes.signs);
    if (!result.stable)
        return result;

    gf_pd_trial trial;
    gf_pd_trial_start(&trial, model, loop, gains);
    const double rest = trial.position + loop->step, slack = 1e-9 * loop->timing.frame;
    const double time_constant =
        1 / fabs(modes.decay_rate) + (loop->delay + 1) * loop->timing.frame;
    gf_pd_trial_move_target(&trial, loop->step);
    gf_pd_tracker tracker = gf_pd_tracker_start();
    double calm_since = 0;
    const int64_t most_frames =
        isnan(loop->duration) || loop->continuous ? GF_PD_LONGEST_RUN : GF_MAX_FRAMES;
    while (trial.t <
               fmin(calm_since + TIME_CONSTANTS_TO_REST * time_constant, loop->duration - slack) &&
           trial.clock.frames < most_frames) {
        gf_pd_trial_advance(&trial);
        gf_pd_track(&tracker, trial.t, (trial.position - rest) / loop->step);
        if (gf_pd_trial_disturbed(&trial))
            calm_since = trial.t;
    }
    /* A swing can pass through the band, but not stay in it for half its period. */
    const double swing = fmin(0.5 / modes.frequency, time_constant);
    const bool settled = trial.t - tracker.entered_band >= swing;
    conclude(&result, loop, gains, &tracker, settled, trial.body.saturated_time);
    return result;
}

void gf_pd_stepper_start(gf_pd_stepper *stepper, gf_simd simd)
{
    stepper->job.count = 0;
    stepper->simd = gf_simd_available(simd);
}

static int64_t periods_in(const gf_pd_loop *loop)
{
    return isnan(loop->duration)
               ? GF_PD_LONGEST_RUN
               : (int64_t)fmax(1, ceil(loop->duration / loop->wall_period - 1e-9));
}

/* Flushes first if the candidate cannot share the kernel with those that are waiting. */
static void board(gf_pd_stepper *stepper, const gf_pd_loop *loop, gf_pd_gains gains)
{
    gf_pd_kernel_job *job = &stepper->job;
    const bool integrates = gains.ki > 0, watches_speed = isfinite(loop->linear_speed);
    if (job->count > 0 && job->integrates == integrates &&
        stepper->passengers[job->count - 1].loop == loop)
        return;
    const int64_t periods = periods_in(loop);
    if (job->count > 0 && (job->integrates != integrates || job->watches_speed != watches_speed ||
                           job->delay != loop->delay || job->periods != periods))
        gf_pd_stepper_flush(stepper);
    job->periods = periods;
    job->delay = loop->delay;
    job->integrates = integrates;
    job->watches_speed = watches_speed;
}

void gf_pd_stepper_add(gf_pd_stepper *stepper, const gf_pd_model *model, const gf_pd_loop *loop,
                       gf_pd_gains gains, gf_pd_step_result *result)
{
    if (loop->continuous || !loop->regular) {
        *result = gf_pd_step_in_full(model, loop, gains);
        return;
    }
    describe(result, loop, gains, gf_pd_signs_of(loop, gains));
    if (!result->stable)
        return;

    board(stepper, loop, gains);
    gf_pd_kernel_job *job = &stepper->job;
    const int lane = job->count++;
    const gf_pd_gains scaled = gf_pd_loop_gains(loop, gains);
    const double unit = loop->per_acceleration / loop->step;
    const double up = (loop->limit - loop->gravity) * unit,
                 down = (-loop->limit - loop->gravity) * unit;
    job->k.at[lane] = scaled.kp;
    job->d.at[lane] = scaled.kd;
    job->i.at[lane] = scaled.ki;
    job->coast.at[lane] = loop->coast;
    job->push.at[lane] = loop->push;
    job->drag.at[lane] = loop->drag;
    job->least.at[lane] = loop->step > 0 ? down : up;
    job->most.at[lane] = loop->step > 0 ? up : down;
    job->kick.at[lane] = loop->kicks ? scaled.kd : 0;
    stepper->passengers[lane] = (struct gf_pd_passenger){result, model, loop, gains};
    if (job->count == GF_PD_LANES)
        gf_pd_stepper_flush(stepper);
}

/* Spare lanes repeat the last candidate, so that they end when it does. */
static void fill_spare_lanes(gf_pd_kernel_job *job)
{
    gf_pd_lanes *const inputs[] = {&job->k,    &job->d,     &job->i,    &job->coast, &job->push,
                                   &job->drag, &job->least, &job->most, &job->kick};
    for (int lane = job->count; lane % GF_PD_LANE_MULTIPLE != 0; lane++)
        for (size_t i = 0; i < GF_COUNT(inputs); i++)
            inputs[i]->at[lane] = inputs[i]->at[lane - 1];
}

static void alight(const gf_pd_kernel_job *job, int lane, const struct gf_pd_passenger *passenger)
{
    const gf_pd_loop *loop = passenger->loop;
    if (job->watches_speed &&
        job->top_speed.at[lane] * fabs(loop->step) > loop->linear_speed * loop->period) {
        *passenger->result = gf_pd_step_in_full(passenger->model, loop, passenger->gains);
        return;
    }
    const double period = loop->wall_period;
    const gf_pd_tracker tracker = {
        .t = (double)job->periods * period,
        .rise_started = job->rise_started.at[lane] * period,
        .rise_ended = job->rise_ended.at[lane] * period,
        .entered_band = job->entered_band.at[lane] * period,
        .peak = job->peak.at[lane],
        .peak_time = job->peak_time.at[lane] * period,
        .iae = job->iae.at[lane] * period,
        .ise = job->ise.at[lane] * period,
        .itae = job->itae.at[lane] * period * period,
    };
    conclude(passenger->result, loop, passenger->gains, &tracker, !isnan(tracker.entered_band),
             job->saturated.at[lane] * period);
}

void gf_pd_stepper_flush(gf_pd_stepper *stepper)
{
    static void (*const kernels[])(gf_pd_kernel_job *) = {
        [GF_SIMD_SCALAR] = gf_pd_kernel_scalar,
        [GF_SIMD_SSE2] = gf_pd_kernel_sse2,
        [GF_SIMD_AVX2] = gf_pd_kernel_avx2,
        [GF_SIMD_AVX512] = gf_pd_kernel_avx512,
    };
    gf_pd_kernel_job *job = &stepper->job;
    if (job->count == 0)
        return;
    fill_spare_lanes(job);
    kernels[stepper->simd](job);
    for (int lane = 0; lane < job->count; lane++)
        alight(job, lane, &stepper->passengers[lane]);
    job->count = 0;
}

gf_pd_step_result gf_pd_step_of(const gf_pd_model *model, const gf_pd_loop *loop, gf_pd_gains gains)
{
    gf_pd_step_result result;
    gf_pd_stepper stepper;
    gf_pd_stepper_start(&stepper, GF_SIMD_SCALAR);
    gf_pd_stepper_add(&stepper, model, loop, gains, &result);
    gf_pd_stepper_flush(&stepper);
    return result;
}

bool gf_pd_step(const gf_pd_config *config, const gf_run *run, gf_pd_step_result *result,
                gf_error *error)
{
    gf_pd_model model;
    gf_pd_loop loop;
    gf_pd_gains gains;
    if (!gf_pd_open_loop(config, run->seed, &model, &loop, &gains, error) ||
        !gf_pd_check_step(&loop, error))
        return false;
    *result = gf_pd_step_of(&model, &loop, gains);
    gf_pd_advise_step(&model, &loop, gains, result, run->findings);
    return true;
}
