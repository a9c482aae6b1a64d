/* A fit from end to end, and its result. */
#include "core/text/number.h"
#include "pd/fit/verdict.h"
#include "pd/response/advice.h"

#include <stdlib.h>

static void take_samples(const gf_pd_fit_review *review)
{
    const gf_pd_rows *rows = &review->problem->rows;
    const gf_pd_motion_fit *motion = review->motion;
    gf_pd_fitting *result = review->result;
    const int axis = rows->main;
    const double scale = review->problem->log_scale, origin = rows->origin[axis],
                 shift = motion->candidates.at[0].values[GF_PD_FIT_TARGET + axis];
    double excluded = 0;
    for (size_t i = 0; i < rows->count; i++) {
        const gf_pd_sample *row = &rows->at[i].sample;
        result->samples[i] =
            (gf_pd_fitted_sample){row->t, (origin + row->position[axis]) * scale,
                                  (origin + row->target[axis] + shift) * scale, GF_NULL,
                                  motion->states[i] == GF_PD_ROW_EXCLUDED};
        excluded += result->samples[i].excluded;
    }
    result->sample_count = rows->count;
    result->excluded_percent = 100 * excluded / (double)rows->count;
}

/* Draws the best hypothesis through the stretches, and measures what it misses. */
static void measure_misses(gf_pd_fit_review *review)
{
    const gf_pd_fit_problem *problem = review->problem;
    const gf_pd_fit_segments *stretches = &review->motion->stretches;
    const gf_pd_replayer replayer = gf_pd_replayer_of(problem, &review->motion->candidates.at[0]);
    const size_t axes = (size_t)problem->rows.axes;
    size_t main = 0;
    for (int axis = 0; axis < problem->rows.main; axis++)
        main += problem->rows.moves[axis];

    double residuals[GF_PD_MOST_RESIDUALS] = {0}, squares = 0, products = 0, bend = 0, count = 0;
    for (const gf_pd_fit_segment *in = stretches->items; in < stretches->items + stretches->count;
         in++) {
        const size_t size = in->count * axes;
        gf_pd_replay(&replayer, in, residuals, NULL);
        squares += gf_pd_dot(residuals, residuals, size);
        products += gf_pd_dot(residuals, residuals + axes, size - axes);
        bend += in->bend * (double)size;
        count += (double)size;
        gf_pd_fitted_sample *samples = review->result->samples + in->first;
        for (size_t i = 0; i < in->count; i++)
            samples[i].fitted = samples[i].logged - residuals[i * axes + main] * problem->log_scale;
    }
    /* Chance leaves some correlation in any noise, and rounding leaves more. */
    const double pattern = fabs(products) - 3 * squares / sqrt(count) -
                           1.5 * count * pow(problem->rows.quantum, 2) / 12;
    review->missed_share = sqrt(squares / bend);
    review->result->rms_error = sqrt(squares / count) * problem->log_scale;
    review->result->unexplained_percent = 100 * sqrt(fmax(0, pattern) / bend);
}

/* Per radian, or per unit of the log's own length. */
static void take_output(const gf_pd_fit_review *review)
{
    const gf_pd_fit_problem *problem = review->problem;
    const double scale = problem->loop == GF_PD_ROTATION ? 1 : problem->log_scale;
    review->result->output_kp = review->output->kp.value / scale;
    review->result->output_kd = review->output->kd.value / scale;
    review->result->output_ki = review->output->ki.value / scale;
    review->result->output_scale = review->output->acceleration.value * problem->model.config.mass;
}

static void take_structure(const gf_pd_fit_problem *problem, const gf_pd_hypothesis *best,
                           const gf_pd_model *model, gf_pd_fitting *result)
{
    const gf_pd_config *found = &model->config;
    const double scale = gf_pd_gain_scale(model, GF_PD_POSITION);
    const gf_pd_gains gains = {result->kp.value,
                               result->kd.value *
                                   (found->kd_per_step ? scale / model->timing.frame : 1)};
    result->frequency = gf_pd_natural_frequency(gains, scale) / (2 * M_PI);
    result->damping_ratio = gf_pd_damping_ratio(gains, scale);
    result->delay_frames = found->delay_frames;
    result->actuator_lag = found->actuator_lag > 0 ? found->actuator_lag : GF_NULL;
    if (isfinite(found->integral_limit) && result->ki.value > 0)
        result->integral_limit = found->integral_limit;
    /* A least force that may be 0 is that of a thruster. */
    const double doubt =
        fmax(3 * best->deviations[GF_PD_FIT_FORCE_MIN], 1e-3 * gf_pd_fit_weight(problem));
    if (isfinite(found->force_min))
        result->force_min = best->choices[GF_PD_FIT_FLOORED] && fabs(found->force_min) < doubt
                                ? 0
                                : found->force_min;
}

static double tidy(double value, double otherwise)
{
    return isnan(value) ? otherwise : gf_round_to(value, 6);
}

static void update_config(const gf_pd_fit_problem *problem, const gf_pd_model *model,
                          gf_pd_fitting *result)
{
    gf_pd_config *config = &result->config;
    const bool turning = problem->loop == GF_PD_ROTATION;

    config->axis = model->given.axis;
    gf_pd_set_gains(config, problem->loop,
                    (gf_pd_gains){tidy(result->kp.value, 0), tidy(result->kd.value, 0),
                                  tidy(result->ki.value, 0)});
    double *limit = turning ? &config->torque_limit : &config->force_limit,
           *sum_limit = turning ? &config->rotation_integral_limit : &config->integral_limit;
    *limit = tidy(result->limit.value, *limit);
    *sum_limit = tidy(result->integral_limit, *sum_limit);
    config->force_min = tidy(result->force_min, config->force_min);
    config->actuator_lag = tidy(result->actuator_lag, config->actuator_lag);
    config->delay_frames = result->delay_frames;
    config->derivative = model->config.derivative;
    config->gravity_feedforward = model->config.gravity_feedforward;
    if (model->up != problem->model.up)
        config->up = model->config.up;

    const double rate = tidy(1 / model->timing.frame, 0);
    if (!isnan(config->dt))
        config->dt = 1 / rate;
    else if (isnan(config->physics_rate) &&
             (model->engine->physics_rate > 0 || problem->rows.repeats > 0))
        config->physics_rate = rate;
    else if (problem->rows.repeats == 0)
        config->fps = rate;
}

static void conclude(gf_pd_fit_review *review)
{
    review->result->config.loop = review->problem->loop;
    review->result->log_rate = 1 / review->problem->rows.interval;
    take_output(review);
    take_samples(review);
    if (review->motion->candidates.count > 0)
        measure_misses(review);
    gf_pd_judge_fit(review);
    if (!review->result->accepted)
        return;
    const gf_pd_hypothesis *best = &review->motion->candidates.at[0];
    const gf_pd_model model = gf_pd_model_of_hypothesis(review->problem, best);
    take_structure(review->problem, best, &model, review->result);
    update_config(review->problem, &model, review->result);
    gf_pd_advise_fit(review);
}

/* A body that carries its weight moves like one that has none, but its output tells them apart. */
static bool carries_weight(const gf_pd_fit_problem *problem, const gf_pd_output_fit *output)
{
    const gf_pd_config *config = &problem->model.config;
    return !config->gravity_feedforward &&
           fabs(output->offset * output->acceleration.value / config->gravity - 1) < 0.1;
}

static bool solve(gf_pd_fit_problem *problem, gf_findings *findings, gf_pd_fitting *result,
                  gf_error *error)
{
    gf_pd_output_fit output;
    gf_pd_motion_fit *motion = calloc(1, sizeof *motion);
    result->samples = calloc(problem->rows.count, sizeof *result->samples);
    bool ok = motion && result->samples && gf_pd_fit_output(problem, &output);
    problem->carries_weight = ok && carries_weight(problem, &output);
    ok = ok && gf_pd_fit_motion(problem, motion);
    if (ok) {
        gf_pd_advise_model(&problem->model, problem->log->angles, findings);
        conclude(&(gf_pd_fit_review){problem, motion, &output, GF_NULL, result, findings});
    }
    if (motion)
        gf_pd_motion_fit_free(motion);
    free(motion);
    return ok || gf_fail_memory(error);
}

static gf_pd_fitting blank_result(const gf_pd_config *config)
{
    const gf_estimate unknown = {GF_NULL, GF_NULL, GF_NULL};
    gf_pd_fitting result = {false, unknown, unknown, unknown, unknown, .config = *config};
    result.delay_frames = GF_NULL_INT;
    result.force_min = result.actuator_lag = result.integral_limit = GF_NULL;
    result.frequency = result.damping_ratio = result.log_rate = GF_NULL;
    result.output_kp = result.output_kd = result.output_ki = result.output_scale = GF_NULL;
    result.rms_error = result.unexplained_percent = result.excluded_percent = GF_NULL;
    return result;
}

bool gf_pd_fit(const gf_source *source, const gf_pd_config *config,
               const gf_pd_fit_options *options, const gf_run *run, gf_pd_fitting *result,
               gf_error *error)
{
    const gf_pd_fit_options with = options ? *options : gf_pd_default_fit_options();
    const gf_run how = run ? *run : gf_default_run();
    *result = blank_result(config);
    gf_pd_log log;
    gf_pd_fit_problem problem = {0};
    const bool ok = gf_pd_log_read(source, &with.log, config, how.findings, &log, error) &&
                    gf_pd_pose_fit(&log, config, &with, &how, &problem, error) &&
                    solve(&problem, how.findings, result, error);
    result->unit = ok ? gf_pd_log_unit(&log, config) : NULL;
    free(problem.rows.at);
    gf_pd_log_close(&log);
    return ok;
}

void gf_pd_fitting_free(gf_pd_fitting *result)
{
    free(result->samples);
    result->samples = NULL;
    result->sample_count = 0;
}
