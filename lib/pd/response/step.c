#include "pd/response/step.h"
#include "core/cpu.h"
#include "pd/kernel/axis_sim.h"
#include "pd/kernel/metrics.h"
#include "pd/response/advice.h"

bool gf_pd_check_step(const gf_pd_loop *loop, gf_error *error)
{
    if (fabs(loop->step) < 1e-12)
        return gf_fail(error,
                       "%s is 0, so there is no response to measure; give a size, up or down",
                       loop->kind == GF_PD_ROTATION ? "step_deg" : "step");
    return gf_pd_check_rest(loop, error) &&
           (isnan(loop->duration) || loop->continuous ||
            gf_pd_check_duration(&loop->timing, loop->duration, error));
}

/* Everything but the metrics. */
static inline void set_verdict(gf_pd_step_result *result, const gf_pd_loop *loop, gf_pd_gains gains,
                               gf_pd_root_test test)
{
    const double omega = gf_pd_natural_frequency(gains, loop->scale);
    result->verdict = gf_pd_verdict_of(loop, test);
    result->stable = gf_pd_is_stable(loop, test);
    result->kp = gains.kp;
    result->kd = gains.kd;
    result->natural_frequency = omega;
    result->frequency = omega * (1 / (2 * M_PI));
    result->damping_ratio = gains.kd * gf_pd_kd_unit(loop) / (2 * loop->scale * omega);
    result->fps = loop->fps;
    result->physics_rate = loop->physics_rate;
    result->tracking = (gf_pd_track_result){GF_NULL, GF_NULL, GF_NULL};
    if (!result->stable) {
        result->metrics = gf_pd_no_metrics;
        result->saturated_percent = GF_NULL;
        result->feel = GF_PD_NO_FEEL;
    }
}

static inline void set_metrics(gf_pd_step_result *result, const gf_pd_loop *loop, gf_pd_gains gains,
                               const gf_pd_tracker *tracker, bool settled, double saturated_time)
{
    result->metrics = gf_pd_metrics_of(tracker, fabs(loop->step) * loop->display_scale, settled);
    result->metrics.steady_state_error = gf_pd_sag(loop, gains) * loop->display_scale;
    result->feel = gf_pd_feel_of(&result->metrics);
    const double whole =
        gf_or_default(loop->duration, settled ? tracker->entered_band : tracker->t);
    result->saturated_percent = saturated_time < whole ? 100 * saturated_time / whole : 100;
}

/* A swing can pass through the band, but not stay in it for half its period. */
static bool has_settled(const gf_pd_loop *loop, const gf_pd_modes *modes,
                        const gf_pd_tracker *tracker)
{
    return tracker->t - tracker->entered_band >=
           fmin(0.5 / modes->frequency, gf_pd_time_constant(loop, modes));
}

gf_pd_step_result gf_pd_step_in_full(const gf_pd_model *model, const gf_pd_loop *loop,
                                     gf_pd_gains gains)
{
    const gf_pd_modes modes = gf_pd_modes_of(model, loop, gains);
    gf_pd_step_result result;
    set_verdict(&result, loop, gains, modes.test);
    if (!result.stable)
        return result;

    gf_pd_axis_sim sim;
    gf_pd_axis_sim_start(&sim, model, loop, gains);
    const double rest = sim.position + loop->step, slack = 1e-9 * loop->timing.frame;
    const double span = GF_PD_TIME_CONSTANTS_TO_REST * gf_pd_time_constant(loop, &modes);
    gf_pd_axis_sim_move_target(&sim, loop->step);
    gf_pd_tracker tracker = gf_pd_tracker_start();
    double calm_since = 0;
    const int64_t most_frames =
        isnan(loop->duration) || loop->continuous ? GF_PD_LONGEST_RUN : GF_MAX_FRAMES;
    while (sim.t < fmin(calm_since + span, loop->duration - slack) &&
           sim.clock.frames < most_frames) {
        gf_pd_axis_sim_advance(&sim);
        gf_pd_track(&tracker, sim.t, (sim.position - rest) / loop->step);
        if (gf_pd_axis_sim_disturbed(&sim))
            calm_since = sim.t;
    }
    set_metrics(&result, loop, gains, &tracker, has_settled(loop, &modes, &tracker),
                sim.body.saturated_time);
    return result;
}

void gf_pd_stepper_start(gf_pd_stepper *stepper, gf_simd simd)
{
    stepper->job.count = 0;
    stepper->frames = (gf_pd_frames_job){.lanes = stepper->lanes};
    stepper->simd = gf_simd_available(simd);
}

static int64_t periods_in(const gf_pd_loop *loop)
{
    return isnan(loop->duration)
               ? GF_PD_LONGEST_RUN
               : (int64_t)fmax(1, ceil(loop->duration / loop->wall_period - 1e-9));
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

static void collect_lane(const gf_pd_kernel_job *job, int lane,
                         const struct gf_pd_pending_step *pending)
{
    const gf_pd_loop *loop = pending->loop;
    if (job->watches_speed &&
        job->top_speed.at[lane] * fabs(loop->step) > loop->linear_speed * loop->period) {
        *pending->result = gf_pd_step_in_full(pending->model, loop, pending->gains);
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
        .trough = job->trough.at[lane],
        .trough_time = job->trough_time.at[lane] * period,
        .iae = job->iae.at[lane] * period,
        .ise = job->ise.at[lane] * period,
        .itae = job->itae.at[lane] * period * period,
    };
    set_metrics(pending->result, loop, pending->gains, &tracker, !isnan(tracker.entered_band),
                job->saturated.at[lane] * period);
}

static void flush_steady(gf_pd_stepper *stepper)
{
    gf_pd_kernel_job *job = &stepper->job;
    if (job->count == 0)
        return;
    fill_spare_lanes(job);
    gf_pd_kernels_for(stepper->simd)->steady(job);
    for (int lane = 0; lane < job->count; lane++)
        collect_lane(job, lane, &stepper->pending[lane]);
    job->count = 0;
}

/* Flushes first if the candidate cannot share the kernel with those that are waiting. */
static void prepare_job(gf_pd_stepper *stepper, const gf_pd_loop *loop, gf_pd_gains gains)
{
    gf_pd_kernel_job *job = &stepper->job;
    const bool integrates = gains.ki > 0, watches_speed = isfinite(loop->linear_speed);
    if (job->count > 0 && job->integrates == integrates &&
        stepper->pending[job->count - 1].loop == loop)
        return;
    const int64_t periods = periods_in(loop);
    if (job->count > 0 && (job->integrates != integrates || job->watches_speed != watches_speed ||
                           job->delay != loop->delay || job->periods != periods))
        flush_steady(stepper);
    job->periods = periods;
    job->delay = loop->delay;
    job->integrates = integrates;
    job->watches_speed = watches_speed;
}

static void add_steady(gf_pd_stepper *stepper, const gf_pd_model *model, const gf_pd_loop *loop,
                       gf_pd_gains gains, gf_pd_step_result *result)
{
    set_verdict(result, loop, gains, gf_pd_test_roots(loop, gains));
    if (!result->stable)
        return;

    prepare_job(stepper, loop, gains);
    gf_pd_kernel_job *job = &stepper->job;
    const int lane = job->count++;
    const gf_pd_gains scaled = gf_pd_loop_gains(loop, gains);
    const double unit = loop->per_acceleration / loop->step;
    const double up = (loop->limit - loop->gravity) * unit,
                 down = (loop->least - loop->gravity) * unit;
    job->k.at[lane] = scaled.kp;
    job->d.at[lane] = scaled.kd;
    job->i.at[lane] = scaled.ki;
    job->coast.at[lane] = loop->coast;
    job->push.at[lane] = loop->push;
    job->drag.at[lane] = loop->drag;
    job->least.at[lane] = loop->step > 0 ? down : up;
    job->most.at[lane] = loop->step > 0 ? up : down;
    job->kick.at[lane] =
        loop->kicks ? gf_pd_per_period(loop, (gf_pd_gains){.kd = gf_pd_kick_gain(loop, gains)}).kd
                    : 0;
    stepper->pending[lane] = (struct gf_pd_pending_step){result, model, loop, gains};
    if (job->count == GF_PD_LANES)
        flush_steady(stepper);
}

/* The frames kernel turns a body as if along a line, which holds for slow turns of under 180
 * degrees. */
static bool turned_too_far(const gf_pd_model *model, const gf_pd_loop *loop,
                           const gf_pd_frames_lane *lane)
{
    if (loop->kind != GF_PD_ROTATION)
        return false;
    const gf_pd_timing *timing = &model->timing;
    /* An inexact turn rule errs by the turn in one step, and a long frame makes a long step. */
    const bool stretches = model->engine->turn != GF_PD_TURN_EXACT && timing->tick == 0;
    const double stretch =
        stretches ? fmax(timing->longest_frame, timing->hitch) / timing->frame : 1;
    const double furthest = fmax(lane->tracker.peak, -lane->tracker.trough) * fabs(loop->step);
    return lane->top_speed * stretch >= loop->linear_speed || !(furthest < M_PI);
}

/* Runs the stable candidates along the track. */
static void follow_track(gf_pd_stepper *stepper)
{
    gf_pd_frames_job *job = &stepper->frames;
    int stable = 0;
    for (int i = 0; i < job->count; i++) {
        stepper->lanes[stable].gains = stepper->lanes[i].gains;
        stepper->lane_results[stable] = stepper->lane_results[i];
        stable += stepper->lane_results[i]->stable;
    }
    job->count = stable;
    job->task = GF_PD_TRACK;
    if (stable > 0)
        gf_pd_kernels_for(stepper->simd)->frames(job);
    for (int i = 0; i < stable; i++)
        stepper->lane_results[i]->tracking = stepper->lanes[i].tracking;
}

static void flush_frames(gf_pd_stepper *stepper)
{
    gf_pd_frames_job *job = &stepper->frames;
    if (job->count == 0)
        return;
    const gf_pd_loop *loop = job->loop;
    gf_pd_find_modes(job, stepper->simd);
    job->task = GF_PD_STEP;
    gf_pd_kernels_for(stepper->simd)->frames(job);
    for (int i = 0; i < job->count; i++) {
        const gf_pd_frames_lane *lane = &stepper->lanes[i];
        gf_pd_step_result *result = stepper->lane_results[i];
        set_verdict(result, loop, lane->gains, lane->modes.test);
        if (result->stable && turned_too_far(job->model, loop, lane))
            *result = gf_pd_step_in_full(job->model, loop, lane->gains);
        else if (result->stable)
            set_metrics(result, loop, lane->gains, &lane->tracker,
                        has_settled(loop, &lane->modes, &lane->tracker), lane->saturated_time);
    }
    if (job->model->config.track_count > 0)
        follow_track(stepper);
    job->count = 0;
}

static void add_frames(gf_pd_stepper *stepper, const gf_pd_model *model, const gf_pd_loop *loop,
                       gf_pd_gains gains, gf_pd_step_result *result)
{
    gf_pd_frames_job *job = &stepper->frames;
    if (job->loop != loop || job->count == GF_PD_FRAME_LANES)
        flush_frames(stepper);
    job->model = model;
    job->loop = loop;
    stepper->lanes[job->count].gains = gains;
    stepper->lane_results[job->count++] = result;
}

/* Whether the loop has the form of loop.h, with nothing added to it but its limits. */
static bool is_steady(const gf_pd_model *model, const gf_pd_loop *loop)
{
    const bool bent = loop->controller == GF_PD_DRIVE && loop->kind == GF_PD_ROTATION &&
                      model->engine->drive_error != GF_PD_DRIVE_ANGLE;
    return loop->regular && loop->lag == 0 && isinf(loop->integral_limit) && loop->parts == 1 &&
           !bent && model->config.track_count == 0;
}

void gf_pd_stepper_add(gf_pd_stepper *stepper, const gf_pd_model *model, const gf_pd_loop *loop,
                       gf_pd_gains gains, gf_pd_step_result *result)
{
    if (loop->continuous)
        *result = gf_pd_step_in_full(model, loop, gains);
    else if (is_steady(model, loop))
        add_steady(stepper, model, loop, gains, result);
    else
        add_frames(stepper, model, loop, gains, result);
}

void gf_pd_stepper_flush(gf_pd_stepper *stepper)
{
    flush_steady(stepper);
    flush_frames(stepper);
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

bool gf_pd_analyze_step(const gf_pd_model *model, const gf_pd_loop *loop, gf_pd_gains gains,
                        gf_findings *findings, gf_pd_step_result *result, gf_error *error)
{
    if (!gf_pd_check_step(loop, error))
        return false;
    *result = gf_pd_step_of(model, loop, gains);
    gf_pd_advise_step(model, loop, gains, result, findings);
    return true;
}

bool gf_pd_step(const gf_pd_config *config, const gf_run *run, gf_pd_step_result *result,
                gf_error *error)
{
    gf_pd_model model;
    gf_pd_loop loop;
    gf_pd_gains gains;
    const gf_run used = run ? *run : gf_default_run();
    return gf_pd_loop_from_config(config, used.seed, &model, &loop, &gains, error) &&
           gf_pd_analyze_step(&model, &loop, gains, used.findings, result, error);
}

void gf_pd_sweep_add(gf_pd_sweep_summary *summary, const gf_pd_step_result *result)
{
    summary->candidates++;
    if (!result)
        return;
    summary->stable_count += result->stable;
    summary->verdicts[result->verdict]++;
    const double time = result->metrics.settling_time;
    if (result->verdict == GF_PD_SETTLES &&
        (summary->best_kp == 0 ? !isnan(time) : time < summary->best_settling_time)) {
        summary->best_settling_time = time;
        summary->best_kp = result->kp;
        summary->best_kd = result->kd;
    }
    const double error = result->tracking.rms_error;
    if (result->verdict == GF_PD_SETTLES &&
        (summary->closest.kp == 0 ? !isnan(error) : error < summary->least_rms_error)) {
        summary->least_rms_error = error;
        summary->closest = (gf_pd_gains){result->kp, result->kd};
    }
}
