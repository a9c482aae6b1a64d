#include "pd/fit/problem.h"
#include "pd/findings.h"
#include "pd/log/one_step.h"

#include <inttypes.h>
#include <stdlib.h>

enum { FEWEST_ROWS = 12, SEARCHED_ROWS = 3200, MOST_STEPS = 200000 };

#define LEAST_RESIDUAL 5e-6 /* as a share of the log's range */
#define FAR_TARGET 4        /* ranges from where the body starts */

#define CHOICE(member) \
    GF_FIELD(gf_pd_fit_options, member), .initial = "auto", .choices = gf_maybe_choices

const gf_field gf_pd_fit_fields[] = {
    {GF_FIELD(gf_pd_fit_options, log_every), .initial = "auto",
     GF_RANGE(1, GF_PD_MOST_FRAMES_PER_ROW),
     .help = "How many frames or physics steps pass from row to row; auto is 1, unless the "
             "engine's step fits clearly better."},
    {CHOICE(has_integral), .help = "Whether the controller has an integral term."},
    {CHOICE(has_limit), .help = "Whether the log reaches a limit on the force or torque."},
    {CHOICE(has_force_min), .help = "Whether it reaches a least force along the up axis."},
    {CHOICE(has_lag), .help = "Whether the force lags behind its command."},
    {GF_FIELD(gf_pd_fit_options, trust_config), .initial = "false",
     .help = "Take gravity, feed-forward and the derivative as given, and try no others."},
    {0},
};

gf_pd_fit_options gf_pd_default_fit_options(void)
{
    gf_pd_fit_options options = {gf_pd_default_log_options()};
    gf_fields_init(gf_pd_fit_fields, &options);
    return options;
}

/* A row may span one step, or a whole number of the engine's. The likelier comes first: the
 * engine's steps if dt was stated, and otherwise one. log_every settles it. */
static void choose_frames_per_row(gf_pd_fit_problem *problem, bool ticks_apart)
{
    const gf_pd_timing *timing = &problem->model.timing;
    const int log_every = problem->options.log_every;
    const double ratio = problem->rows.interval / (timing->tick > 0 ? timing->tick : timing->frame);
    const bool multiple = !ticks_apart && ratio > 1.5 && ratio <= GF_PD_MOST_FRAMES_PER_ROW &&
                          fabs(ratio - round(ratio)) < 0.02;
    int *choices = problem->frames_per_row;
    choices[0] = choices[1] = log_every == GF_AUTO_INT ? 1 : log_every;
    if (log_every == GF_AUTO_INT && multiple)
        choices[isnan(problem->model.given.dt) ? 1 : 0] = (int)lround(ratio);
}

/* The log's rate stands for the engine's own, unless physics_rate was given. */
static void choose_timing(gf_pd_fit_problem *problem)
{
    gf_pd_model *model = &problem->model;
    gf_pd_timing *timing = &model->timing;
    const bool row_is_tick =
        timing->per_step && fabs(problem->rows.interval / timing->tick - 1) < 1e-3;
    const bool ticks_apart = (isfinite(model->given.physics_rate) && !row_is_tick) ||
                             model->config.engine == GF_PD_CONTINUOUS;
    choose_frames_per_row(problem, ticks_apart);
    timing->jitter = timing->hitch = 0;
    if (timing->tick > 0 && !ticks_apart) {
        timing->tick = 0;
        timing->max_dt = GF_NONE;
    }
}

static bool check_timing(const gf_pd_fit_problem *problem, gf_error *error)
{
    const gf_pd_rows *rows = &problem->rows;
    const gf_pd_timing *timing = &problem->model.timing;
    if (!(rows->interval >= 1e-6 && rows->interval <= 1e3))
        return gf_fail(
            error,
            "%s: its rows are %g s apart, and must be from 1e-6 to 1000 s apart; see `time_unit`",
            problem->log->name, rows->interval);
    double work = 0;
    for (const gf_pd_row *row = rows->at; row < rows->at + rows->count; row++) {
        const double time = fmin(row->length, timing->max_dt);
        work += fmax(timing->tick > 0 ? row->length / timing->tick : 0,
                     row->frames * fmax(problem->frames_per_row[0], problem->frames_per_row[1])) *
                gf_pd_substeps_in(timing, timing->tick > 0 ? timing->tick : time);
    }
    work *= fmin(1, SEARCHED_ROWS / (double)rows->count);
    return work <= MOST_STEPS || gf_fail(error,
                                         "%s: replaying it takes %.3g physics steps; the limit is "
                                         "%d, so cut the log, or use fewer substeps",
                                         problem->log->name, work, MOST_STEPS);
}

/* Rules out what the config states, and what its controller or engine cannot have. */
static void close_choices(gf_pd_fit_problem *problem, const gf_pd_model *whole)
{
    const gf_pd_config *config = &whole->config;
    gf_pd_fit_options *options = &problem->options;
    const bool drive = config->controller == GF_PD_DRIVE,
               frameless = config->engine == GF_PD_CONTINUOUS;
    const bool delay_known = whole->given.delay_frames != GF_AUTO_INT || drive || frameless;
    problem->least_delay = config->delay_frames;
    problem->most_delay = delay_known ? config->delay_frames : GF_PD_LONGEST_SOUGHT_DELAY;
    problem->given_force_min = problem->loop == GF_PD_POSITION ? config->force_min : GF_NONE;
    if (drive)
        options->has_integral = GF_NO;
    if (drive && whole->engine->drive_unlimited)
        options->has_limit = GF_NO;
    if (drive || frameless || config->actuator_lag > 0)
        options->has_lag = GF_NO;
    if (drive || frameless || problem->loop == GF_PD_ROTATION || isfinite(config->force_min) ||
        !problem->rows.moves[whole->up])
        options->has_force_min = GF_NO;
}

static void advise_rows(const gf_pd_fit_problem *problem, gf_findings *findings)
{
    const gf_pd_rows *rows = &problem->rows;
    const double from = rows->at[0].sample.t, to = rows->at[rows->count - 1].sample.t;
    if (problem->log->count > GF_PD_MOST_ROWS)
        gf_findings_add(findings, GF_PD_FINDING(LONG_LOG),
                        GF_EVIDENCE(GF_FIGURE("from", from), GF_FIGURE("to", to)),
                        "Of %" PRId64 " samples, the %d with the most movement were fitted, from "
                        "%.10g to %.10g s.",
                        problem->log->count, GF_PD_MOST_ROWS, from, to);
    if (rows->repeats > 0)
        gf_findings_add(findings, GF_PD_FINDING(REPEATED_ROWS),
                        GF_EVIDENCE(GF_FIGURE("rows", rows->repeats),
                                    GF_FIGURE("physics_rate", 1 / rows->interval)),
                        "The body moves only %.4g times a second, and was logged more often, so "
                        "one row was kept for each physics step.",
                        1 / rows->interval);
}

/* A lone target_value is for the axis that moves most. If it lies far beyond that axis's travel, it
 * may as well be the height of a body that is slow to climb. */
static bool target_axis_is_unclear(const gf_pd_fit_problem *problem)
{
    const gf_pd_rows *rows = &problem->rows;
    const int main = rows->main, up = (int)problem->model.up;
    return problem->loop == GF_PD_POSITION && !isnan(problem->options.log.target_value) &&
           main != up && rows->moves[up] &&
           fabs(rows->at[0].sample.target[main]) > FAR_TARGET * rows->range;
}

static bool take_rows(gf_pd_log *log, gf_pd_row_layout layout, gf_pd_fit_problem *problem,
                      gf_error *error)
{
    if (!gf_pd_rows_of(log, layout, &problem->rows, error))
        return false;
    if (!target_axis_is_unclear(problem))
        return true;
    log->has_target = log->target_along_main = false;
    free(problem->rows.at);
    return gf_pd_rows_of(log, layout, &problem->rows, error);
}

bool gf_pd_pose_fit(gf_pd_log *log, const gf_pd_config *config, const gf_pd_fit_options *options,
                    const gf_run *run, gf_pd_fit_problem *problem, gf_error *error)
{
    *problem =
        (gf_pd_fit_problem){log, *options, log->angles ? GF_PD_ROTATION : GF_PD_POSITION,
                            .log_scale = gf_pd_log_scale(log, config), .threads = run->threads};
    gf_pd_config given = *config;
    if (gf_pd_fit_turns(problem) && given.axis == GF_PD_AXIS_AUTO)
        given.axis = (gf_pd_axis)log->main;
    gf_pd_model model;
    if (!gf_fields_check(gf_pd_fit_fields, options, error) ||
        !gf_pd_resolve(&given, run->seed, &model, error))
        return false;
    problem->model = gf_pd_single_axis_model(&model, problem->loop);
    const gf_pd_row_layout layout = {
        model.up, problem->log_scale,
        1 / (model.timing.tick > 0 ? model.timing.tick : model.config.dt)};
    if (!take_rows(log, layout, problem, error))
        return false;
    if (problem->rows.count < FEWEST_ROWS)
        return gf_fail(error, "%s: has %zu samples; a fit needs at least %d", log->name,
                       problem->rows.count, FEWEST_ROWS);
    problem->resolution =
        fmax(problem->rows.quantum / sqrt(12), LEAST_RESIDUAL * problem->rows.range);
    close_choices(problem, &model);
    choose_timing(problem);
    advise_rows(problem, run->findings);
    return check_timing(problem, error);
}
