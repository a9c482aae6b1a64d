#include "pd/fit/replay.h"
#include "pd/model/body.h"

/* A residual is cut off at this many times the log's range. */
#define GREATEST_RESIDUAL 100

gf_pd_replayer gf_pd_replayer_of(const gf_pd_fit_problem *problem,
                                 const gf_pd_hypothesis *hypothesis)
{
    return (gf_pd_replayer){problem, *hypothesis, gf_pd_model_of_hypothesis(problem, hypothesis)};
}

static gf_vec3 vector_of(const double values[3])
{
    return (gf_vec3){values[0], values[1], values[2]};
}

static gf_vec3 position_at(const gf_pd_rows *rows, size_t row)
{
    return vector_of(rows->at[row].sample.position);
}

static gf_quat rotation_of(const gf_pd_fit_problem *problem, gf_vec3 turn)
{
    return gf_pd_fit_turns(problem) ? gf_pd_quat_product(gf_pd_quat_of_rotation_vector(turn),
                                                         problem->log->first_rotation)
                                    : GF_PD_QUAT_IDENTITY;
}

static double span_of(const gf_pd_replayer *replayer, size_t row)
{
    const gf_pd_rows *rows = &replayer->problem->rows;
    return replayer->hypothesis.choices[GF_PD_FIT_STAMPED] ? rows->at[row].length
                                                           : rows->at[row].frames * rows->interval;
}

static gf_vec3 mean_velocity(const gf_pd_replayer *replayer, size_t from, size_t to)
{
    const gf_pd_fit_problem *problem = replayer->problem;
    const gf_vec3 a = position_at(&problem->rows, from), b = position_at(&problem->rows, to);
    double time = 0;
    for (size_t row = from; row < to; row++)
        time += span_of(replayer, row);
    return gf_vec3_scale(gf_pd_fit_turns(problem) ? gf_pd_rotation_vector(rotation_of(problem, a),
                                                                          rotation_of(problem, b))
                                                  : gf_vec3_sub(b, a),
                         1 / time);
}

static int frames_per_row(const gf_pd_replayer *replayer)
{
    return replayer->problem->frames_per_row[replayer->hypothesis.choices[GF_PD_FIT_SPARSE]];
}

/* The engine's velocity at a row. It is the backward difference where one step makes a row, and
 * nearer to the central one where several do. */
static gf_vec3 logged_velocity(const gf_pd_replayer *replayer, size_t row)
{
    const gf_pd_model *model = &replayer->model;
    if (row == 0)
        return mean_velocity(replayer, 0, 1);
    const double steps = frames_per_row(replayer) * model->timing.substeps *
                         gf_pd_step_rule_of(&model->config, 0, model->timing.frame).parts;
    return gf_vec3_lerp(mean_velocity(replayer, row - 1, row),
                        mean_velocity(replayer, row, row + 1), (steps - 1) / (2 * steps));
}

static bool starts_at_rest(const gf_pd_replayer *replayer, const gf_pd_fit_segment *segment)
{
    return segment->first == 0 &&
           replayer->hypothesis.choices[GF_PD_FIT_START] != GF_PD_START_MOVING;
}

bool gf_pd_state_is_unknown(const gf_pd_replayer *replayer, const gf_pd_fit_segment *segment,
                            int state)
{
    const gf_pd_config *config = &replayer->model.config;
    if (!replayer->problem->rows.moves[state % 3])
        return false;
    switch (state - state % 3) {
    case GF_PD_STATE_SPEED:
        return !starts_at_rest(replayer, segment);
    case GF_PD_STATE_SUM:
        return replayer->hypothesis.choices[GF_PD_FIT_SUMS];
    case GF_PD_STATE_HELD:
        return !starts_at_rest(replayer, segment) &&
               (config->actuator_lag > 0 || segment->first < (size_t)config->delay_frames);
    default:
        return true;
    }
}

static gf_vec3 push_of(const gf_pd_hypothesis *hypothesis)
{
    return hypothesis->choices[GF_PD_FIT_LOAD] == GF_PD_LOAD_UNKNOWN
               ? vector_of(&hypothesis->values[GF_PD_FIT_PUSH])
               : (gf_vec3){0, 0, 0};
}

void gf_pd_guess_state(const gf_pd_replayer *replayer, gf_pd_fit_segment *segment)
{
    const gf_pd_rows *rows = &replayer->problem->rows;
    const gf_pd_config *config = &replayer->model.config;
    const int *choices = replayer->hypothesis.choices;
    const bool resting = starts_at_rest(replayer, segment);
    const size_t first = segment->first,
                 reach = gf_min_size((size_t)rows->smoothing, segment->count - 1);
    const gf_vec3 speed =
        resting     ? (gf_vec3){0, 0, 0}
        : reach > 1 ? mean_velocity(replayer, first - gf_min_size(first, reach), first + reach)
                    : logged_velocity(replayer, first);
    const gf_vec3 hover =
        gf_vec3_sub(gf_pd_along(replayer->model.up, config->mass * config->gravity),
                    push_of(&replayer->hypothesis));
    const bool idle = resting && choices[GF_PD_FIT_START] == GF_PD_START_IDLE;
    const double summed = choices[GF_PD_FIT_SUMS] && !config->gravity_feedforward && !idle
                              ? gf_pd_gain_scale(&replayer->model, GF_PD_POSITION) / config->mass
                              : 0;
    for (int axis = 0; axis < 3; axis++) {
        const double held = gf_pd_component(hover, (gf_pd_axis)axis);
        segment->state[GF_PD_STATE_POSITION + axis] = 0;
        segment->state[GF_PD_STATE_SPEED + axis] =
            rows->moves[axis] ? gf_pd_component(speed, (gf_pd_axis)axis) : 0;
        segment->state[GF_PD_STATE_SUM + axis] =
            gf_clamp(summed * held, -0.9 * config->integral_limit, 0.9 * config->integral_limit);
        segment->state[GF_PD_STATE_HELD + axis] = idle && !config->gravity_feedforward ? 0 : held;
    }
}

static gf_vec3 target_at(const gf_pd_rows *rows, size_t row)
{
    return vector_of(rows->at[gf_min_size(row, rows->count - 1)].sample.target);
}

/* A target that moves in this row and in the next is taken to move between them too. */
static gf_pd_goal goal_at(const gf_pd_replayer *replayer, size_t row, double along)
{
    const gf_pd_rows *rows = &replayer->problem->rows;
    const int *choices = replayer->hypothesis.choices, lead = choices[GF_PD_FIT_LEAD];
    row += lead == GF_PD_LEAD_DELAY ? (size_t)choices[GF_PD_FIT_DELAY] : lead == GF_PD_LEAD_ONE_ROW;
    gf_vec3 target = target_at(rows, row);
    if (along > 0 && gf_vec3_distance(target_at(rows, row + 1), target_at(rows, row + 2)) > 0)
        target = gf_vec3_lerp(target, target_at(rows, row + 1), along);
    target = gf_vec3_add(target, vector_of(&replayer->hypothesis.values[GF_PD_FIT_TARGET]));
    return (gf_pd_goal){target, rotation_of(replayer->problem, target)};
}

typedef struct {
    const gf_pd_replayer *replayer;
    gf_pd_body body;
    gf_pd_frame_clock clock;
    gf_pd_frame frame; /* the last; without a fixed tick, the next of that length is the same */
} replay;

static void place(replay *run, gf_vec3 position, gf_vec3 velocity)
{
    run->body.state = (gf_pd_state){.position = position,
                                    .velocity = velocity,
                                    .rotation = rotation_of(run->replayer->problem, position),
                                    .angular_velocity = velocity};
}

static void advance(replay *run, size_t row)
{
    const gf_pd_replayer *replayer = run->replayer;
    const gf_pd_row *logged = &replayer->problem->rows.at[row];
    const bool stamped = replayer->hypothesis.choices[GF_PD_FIT_STAMPED];
    const int frames = frames_per_row(replayer) * (stamped ? 1 : logged->frames);
    const double length = stamped ? logged->length / frames : replayer->model.timing.frame;
    for (int n = 0; n < frames; n++) {
        const gf_pd_goal goal = goal_at(replayer, row, n > 0 ? (double)n / frames : 0);
        if (length != run->frame.length || replayer->model.timing.tick > 0)
            run->frame = gf_pd_frame_clock_replay(&run->clock, length);
        gf_pd_body_advance(&run->body, &run->frame, &goal);
    }
}

static gf_pd_controller *controller_of(replay *run)
{
    return gf_pd_fit_turns(run->replayer->problem) ? &run->body.angular : &run->body.linear;
}

/* The delay line is filled by showing the controller the rows before the segment. */
static void start(replay *run, const gf_pd_fit_segment *segment)
{
    const gf_pd_replayer *replayer = run->replayer;
    const gf_pd_rows *rows = &replayer->problem->rows;
    const gf_pd_model *model = &replayer->model;
    const size_t from =
        segment->first - gf_min_size(segment->first, (size_t)model->config.delay_frames);
    const gf_pd_goal goal =
        goal_at(replayer, from - (from > 0), 1 - 1.0 / frames_per_row(replayer));
    gf_pd_body_start(&run->body, model, &goal);
    run->body.external_force = run->body.external_torque = push_of(&replayer->hypothesis);
    run->clock = gf_pd_frame_clock_start(&model->timing);
    run->frame.length = GF_NULL;
    if (model->timing.tick > 0) {
        const double ticks = (rows->at[from].sample.t - rows->at[0].sample.t) / model->timing.tick;
        run->clock.accumulator = fmax(0, ticks - floor(ticks + 0.01)) * model->timing.tick;
    }
    controller_of(run)->integral = vector_of(&segment->state[GF_PD_STATE_SUM]);
    gf_pd_controller_hold(controller_of(run), vector_of(&segment->state[GF_PD_STATE_HELD]));
    for (size_t row = from; row < segment->first; row++) {
        place(run, position_at(rows, row), logged_velocity(replayer, row));
        advance(run, row);
    }
    place(run,
          gf_vec3_add(position_at(rows, segment->first),
                      vector_of(&segment->state[GF_PD_STATE_POSITION])),
          vector_of(&segment->state[GF_PD_STATE_SPEED]));
}

static void note_efforts(replay *run, gf_pd_fit_efforts *efforts)
{
    const gf_pd_state *state = &run->body.state;
    const gf_vec3 effort = gf_pd_fit_turns(run->replayer->problem) ? state->torque : state->force,
                  sum = controller_of(run)->integral;
    const double force = gf_vec3_length(effort),
                 lift = gf_pd_component(effort, run->body.model->up);
    if (force > efforts->peak_force)
        efforts->peak_force = force;
    if (lift < efforts->least_lift)
        efforts->least_lift = lift;
    for (gf_pd_axis axis = GF_PD_X; axis <= GF_PD_Z; axis++)
        if (fabs(gf_pd_component(sum, axis)) > efforts->peak_sum)
            efforts->peak_sum = fabs(gf_pd_component(sum, axis));
}

__attribute__((flatten)) bool gf_pd_replay(const gf_pd_replayer *replayer,
                                           const gf_pd_fit_segment *segment, double *residuals,
                                           gf_pd_fit_efforts *efforts)
{
    const gf_pd_fit_problem *problem = replayer->problem;
    const gf_pd_rows *rows = &problem->rows;
    const double greatest = GREATEST_RESIDUAL * rows->range;
    const size_t last = segment->first + segment->count - 1;
    bool coupled = gf_pd_fit_turns(problem);
    replay run;
    run.replayer = replayer;
    start(&run, segment);
    for (size_t row = segment->first;; row++) {
        const gf_vec3 logged = position_at(rows, row);
        const gf_vec3 miss =
            gf_pd_fit_turns(problem)
                ? gf_pd_rotation_vector(run.body.state.rotation, rotation_of(problem, logged))
                : gf_vec3_sub(logged, run.body.state.position);
        for (int axis = 0; axis < 3; axis++) {
            const double residual = gf_pd_component(miss, (gf_pd_axis)axis);
            if (rows->moves[axis])
                *residuals++ = fabs(residual) < greatest ? residual : greatest;
        }
        if (row == last)
            return coupled || run.body.saturated_time > 0;
        advance(&run, row);
        coupled |= run.body.capped;
        if (efforts)
            note_efforts(&run, efforts);
    }
}
