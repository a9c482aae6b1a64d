/* From a log to the rows that are fitted, and their clock. */
#include "pd/fit/fit_problem.h"
#include "pd/findings.h"

#include <inttypes.h>

enum {
    BLOCK = 200,
    BLOCKS = 16,
    MOST_ROWS = BLOCK * BLOCKS,
    FEWEST_ROWS = 12,
    MOST_FRAMES_PER_ROW = 64,
    MOST_STEPS = 200000
};

const gf_field gf_pd_fit_fields[] = {
    {GF_FIELD(gf_pd_fit_options, log_every), .initial = "auto", GF_RANGE(1, MOST_FRAMES_PER_ROW),
     .help = "How many frames or physics steps pass from row to row; auto is 1, unless the "
             "engine's step fits clearly better."},
    {0},
};

/* The first row of the stretch with the most movement, and that movement early in it. */
static int64_t liveliest_stretch(const gf_pd_log *log)
{
    double ranges[BLOCKS] = {0}, most = -1;
    int64_t best = 0;
    for (int64_t block = 0; block * BLOCK < log->count; block++) {
        gf_moments seen = {0};
        for (int64_t i = block * BLOCK; i < (block + 1) * BLOCK && i < log->count; i++)
            gf_moments_add(&seen, gf_pd_log_at(log, i)->position[log->main]);
        ranges[block % BLOCKS] = seen.greatest - seen.least;

        const int64_t first = block + 1 - BLOCKS;
        double movement = 0;
        for (int i = 0; first >= 0 && i < BLOCKS; i++)
            movement += ranges[(first + i) % BLOCKS] * (2 * BLOCKS - i);
        if (movement > most && first >= 0) {
            most = movement;
            best = first * BLOCK;
        }
    }
    return best + MOST_ROWS <= log->count || best == 0 ? best : log->count - MOST_ROWS;
}

/* A single column lies along the up axis. */
static gf_vec3 vector_of(const gf_pd_fit_problem *problem, const double values[3], double unit)
{
    const gf_vec3 logged = problem->log->axes == 1 ? gf_pd_along(problem->main, values[0])
                                                   : (gf_vec3){values[0], values[1], values[2]};
    return gf_vec3_scale(logged, 1 / unit);
}

static void take_rows(gf_pd_fit_problem *problem, int64_t first)
{
    const gf_pd_log *log = problem->log;
    const gf_vec3 last =
        vector_of(problem, gf_pd_log_at(log, first + (int64_t)problem->count - 1)->position,
                  problem->display_scale);
    if (log->has_velocity)
        problem->first_velocity =
            vector_of(problem, gf_pd_log_at(log, first)->velocity, problem->display_scale);
    for (size_t i = 0; i < problem->count; i++) {
        const gf_pd_sample *sample = gf_pd_log_at(log, first + (int64_t)i);
        gf_pd_fit_row *row = &problem->rows[i];
        *row = (gf_pd_fit_row){
            .t = sample->t,
            .position = vector_of(problem, sample->position, problem->display_scale),
            .target =
                log->has_target ? vector_of(problem, sample->target, problem->display_scale) : last,
            .force = vector_of(problem, sample->output, 1)};
        if (log->target_along_main) /* along the other axes, it is wherever the body ends */
            row->target = gf_vec3_add(
                last, gf_pd_along(problem->main,
                                  gf_pd_component(gf_vec3_sub(row->target, last), problem->main)));
        problem->target_moves |= gf_vec3_distance(row->target, problem->rows[0].target) > 0;
    }
}

static void measure_movement(gf_pd_fit_problem *problem)
{
    gf_moments seen[3] = {{0}};
    for (size_t i = 0; i < problem->count; i++)
        for (int axis = GF_PD_X; axis <= GF_PD_Z; axis++)
            gf_moments_add(&seen[axis],
                           gf_pd_component(problem->rows[i].position, (gf_pd_axis)axis));
    problem->range = seen[problem->main].greatest - seen[problem->main].least;
    double squares = 0;
    for (int axis = GF_PD_X; axis <= GF_PD_Z; axis++) {
        problem->moves[axis] = seen[axis].greatest - seen[axis].least > 1e-6 * problem->range;
        problem->axes += problem->moves[axis];
        squares += seen[axis].squares;
    }
    problem->spread = sqrt(squares / (double)problem->count / problem->axes);
}

/* Stamps are rounded, and rows get lost, so the usual interval is the whole time over the whole
 * count. */
static void measure_clock(gf_pd_fit_problem *problem)
{
    gf_pd_fit_row *rows = problem->rows;
    const size_t gaps = problem->count - 1;
    double lengths[MOST_ROWS], frames = 0;
    for (size_t i = 0; i < gaps; i++)
        lengths[i] = rows[i].length = rows[i + 1].t - rows[i].t;
    const double mean = (rows[gaps].t - rows[0].t) / (double)gaps,
                 median = gf_median(lengths, gaps);
    for (size_t i = 0; i < gaps; i++) {
        const double ratio = rows[i].length / median;
        rows[i].frames = rows[i].length < 1.5 * mean && mean > 1.1 * median
                             ? 1
                             : (int)gf_clamp(round(ratio - 0.05), 1, MOST_FRAMES_PER_ROW);
        frames += rows[i].frames;
    }
    const double rate = frames / (rows[gaps].t - rows[0].t);
    problem->interval = 1 / (fabs(rate - round(rate)) < 1e-3 * rate ? round(rate) : rate);
    for (size_t i = 0; i < gaps; i++)
        problem->uneven |= fabs(rows[i].length / (rows[i].frames * problem->interval) - 1) > 1e-5;
    rows[gaps].length = problem->interval;
    rows[gaps].frames = 1;
}

/* A row may span one step, or a whole number of the engine's. The likelier comes first: the
 * engine's steps if dt was stated, and otherwise one. log_every settles it. */
static void choose_frames_per_row(gf_pd_fit_problem *problem, int log_every, bool ticks_apart)
{
    const gf_pd_timing *timing = &problem->model.timing;
    const double ratio = problem->interval / (timing->tick > 0 ? timing->tick : timing->frame);
    const bool multiple = !ticks_apart && ratio > 1.5 && ratio <= MOST_FRAMES_PER_ROW &&
                          fabs(ratio - round(ratio)) < 0.02;
    int *choices = problem->frames_per_row;
    choices[0] = choices[1] = log_every == GF_AUTO_INT ? 1 : log_every;
    if (log_every == GF_AUTO_INT && multiple)
        choices[isnan(problem->model.given.dt) ? 1 : 0] = (int)lround(ratio);
}

/* The log's rate stands for the engine's own, unless physics_rate was given. Refuses a timing that
 * would take too long to replay. */
static bool choose_timing(gf_pd_fit_problem *problem, const gf_pd_fit_options *options,
                          gf_error *error)
{
    gf_pd_model *model = &problem->model;
    gf_pd_timing *timing = &model->timing;
    const bool ticks_apart =
        isfinite(model->given.physics_rate) || model->config.engine == GF_PD_CONTINUOUS;
    choose_frames_per_row(problem, options->log_every, ticks_apart);
    if (timing->tick > 0 && !ticks_apart) {
        timing->tick = 0;
        timing->max_dt = GF_NONE;
    }

    double work = 0;
    for (size_t i = 0; i < problem->count; i++) {
        const double length = problem->rows[i].length, time = fmin(length, timing->max_dt);
        work += fmax(timing->tick > 0 ? length / timing->tick : 0,
                     problem->rows[i].frames *
                         fmax(problem->frames_per_row[0], problem->frames_per_row[1])) *
                gf_pd_substeps_in(timing, timing->tick > 0 ? timing->tick : time);
    }
    if (!(problem->interval >= 1e-6 && problem->interval <= 1e3))
        return gf_fail(
            error,
            "%s: its rows are %g s apart, and must be from 1e-6 to 1000 s apart; see time_unit",
            problem->log->name, problem->interval);
    return work <= MOST_STEPS || gf_fail(error,
                                         "%s: replaying it takes %.3g physics steps; the limit is "
                                         "%d, so cut the log, or use fewer substeps",
                                         problem->log->name, work, MOST_STEPS);
}

bool gf_pd_fit_problem_init(const gf_pd_log *log, const gf_pd_config *config,
                            const gf_pd_fit_options *options, const gf_run *run, gf_arena *arena,
                            gf_pd_fit_problem *problem, gf_error *error)
{
    *problem = (gf_pd_fit_problem){.log = log,
                                   .loop = log->angles ? GF_PD_ROTATION : GF_PD_POSITION,
                                   .display_scale = gf_pd_log_scale(log, config)};
    gf_pd_config given = *config;
    if (log->angles && log->axes == 3 && given.axis == GF_PD_AXIS_AUTO)
        given.axis = (gf_pd_axis)log->main;
    gf_pd_model model;
    if (!gf_fields_check(gf_pd_fit_fields, options, error) ||
        !gf_pd_resolve(&given, run->seed, &model, error))
        return false;
    if (log->count < FEWEST_ROWS)
        return gf_fail(error, "%s: has %" PRId64 " samples; a fit needs at least %d", log->name,
                       log->count, FEWEST_ROWS);
    problem->model = gf_pd_single_axis_model(&model, problem->loop);
    problem->main = log->axes == 1 ? model.up : (gf_pd_axis)log->main;
    problem->count = gf_min_size((size_t)log->count, MOST_ROWS);
    if (!(problem->rows = gf_arena_alloc(arena, problem->count * sizeof *problem->rows)))
        return gf_fail_memory(error);

    take_rows(problem, liveliest_stretch(log));
    measure_movement(problem);
    measure_clock(problem);
    if (log->count > MOST_ROWS) {
        const double from = problem->rows[0].t, to = problem->rows[MOST_ROWS - 1].t;
        gf_findings_add(
            run->findings, GF_PD_FINDING(LONG_LOG),
            GF_EVIDENCE(GF_FIGURE("from", from), GF_FIGURE("to", to)),
            "Of %" PRId64
            " samples, the %d with the most movement were fitted, from %.10g to %.10g s.",
            log->count, MOST_ROWS, from, to);
    }
    return gf_pd_log_check(log, error) && choose_timing(problem, options, error);
}
