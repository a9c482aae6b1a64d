/* The hypotheses that a search starts from. */
#include "pd/fit/search.h"
#include "pd/log/one_step.h"

#include <gsl/gsl_sort_double.h>
#include <stdlib.h>

enum { FEWEST_ON_PLATEAU = 3 };

#define NEAR_PLATEAU 0.03 /* as a share of it, or of the weight */

/* The force that the smoothed motion needs at a row, if the body has that weight. */
static gf_vec3 force_at(const gf_pd_fit_problem *problem, const gf_pd_filter *filter, size_t row,
                        double weight)
{
    const gf_pd_rows *rows = &problem->rows;
    const gf_pd_config *config = &problem->model.config;
    double force[3] = {0};
    for (int axis = 0; axis < 3; axis++) {
        for (size_t k = 0; rows->moves[axis] && k < filter->size; k++) {
            const size_t near = (size_t)gf_clamp((double)(row + k) - (double)(filter->size - 1) / 2,
                                                 1, (double)rows->count - 2);
            force[axis] += filter->weights[k] * config->mass *
                           (gf_pd_row_acceleration(rows, near, axis) +
                            config->damping * gf_pd_row_speed(rows, near, axis));
        }
    }
    force[problem->model.up] += weight;
    return (gf_vec3){force[0], force[1], force[2]};
}

/* The commonest size among the larger forces: the middle of the shortest interval that holds an
 * eighth of them. `sizes` has room for a number for each row. */
static double find_plateau(const gf_pd_fit_problem *problem, const gf_pd_filter *filter,
                           double weight, double *sizes)
{
    const size_t count = problem->rows.count - 2;
    for (size_t i = 0; i < count; i++)
        sizes[i] = gf_or_default(gf_vec3_length(force_at(problem, filter, i + 1, weight)), 0);
    gsl_sort(sizes, 1, count);
    const double high = sizes[count - FEWEST_ON_PLATEAU - count / 100];
    size_t first = 0;
    while (sizes[first] < fmin(high, (high + weight) / 2))
        first++;
    const size_t width = FEWEST_ON_PLATEAU - 1 + (count - first) / 8;
    size_t best = first;
    for (size_t i = first; i + width < count; i++)
        best = sizes[i + width] - sizes[i] < sizes[best + width] - sizes[best] ? i : best;
    return sizes[best + width / 2];
}

/* Marks the rows that are on a plateau, or in free fall. */
static bool find_limited_rows(gf_pd_fit_problem *problem)
{
    gf_pd_rows *rows = &problem->rows;
    const gf_pd_filter filter = gf_pd_filter_of(rows, (rows->smoothing + 1) / 2);
    const double weight = gf_pd_fit_weight(problem), *plateaus = problem->plateaus;
    double *sizes = malloc(rows->count * sizeof *sizes);
    if (!sizes)
        return false;
    for (int heavy = 0; heavy < 2; heavy++)
        problem->plateaus[heavy] = find_plateau(problem, &filter, heavy * weight, sizes);
    free(sizes);
    for (size_t i = 0; i < rows->count; i++) {
        const gf_vec3 force = force_at(problem, &filter, i, weight),
                      weightless = gf_vec3_sub(force, gf_pd_along(problem->model.up, weight));
        rows->at[i].limited =
            gf_vec3_length(force) > (1 - NEAR_PLATEAU) * plateaus[1] ||
            fabs(gf_vec3_length(weightless) / plateaus[0] - 1) < NEAR_PLATEAU ||
            fabs(gf_pd_component(force, problem->model.up)) < NEAR_PLATEAU * weight;
    }
    return true;
}

/* Adds what the user says that there is. */
static gf_pd_hypothesis as_stated(const gf_pd_fit_problem *problem, gf_pd_hypothesis guess)
{
    const gf_pd_fit_options *options = &problem->options;
    guess.choices[GF_PD_FIT_SUMS] |= options->has_integral == GF_YES;
    guess.choices[GF_PD_FIT_FLOORED] |= options->has_force_min == GF_YES;
    if (options->has_lag == GF_YES && !guess.choices[GF_PD_FIT_LAGS])
        guess = with_unknown(guess, GF_PD_FIT_LAG, 2 * problem->rows.interval);
    if (options->has_limit == GF_YES)
        guess = with_unknown(guess, GF_PD_FIT_LIMIT, problem->plateaus[1]);
    return guess;
}

static gf_pd_hypothesis guess_from(const gf_pd_fit_problem *problem,
                                   const gf_pd_one_step_model *model)
{
    const gf_pd_config *config = &problem->model.config;
    const double *c = model->law.coefficients, interval = problem->rows.interval;
    gf_pd_gains felt = {c[GF_PD_TERM_ERROR], -c[GF_PD_TERM_SPEED] - config->damping,
                        c[GF_PD_TERM_SUM]};
    if (!(felt.kp > 0)) {
        const double pace = 2 / (interval * (double)gf_pd_fit_window(problem));
        felt = (gf_pd_gains){pace * pace, pace};
    }
    const gf_pd_gains gains = gf_pd_gains_for(problem, felt, interval / problem->frames_per_row[0]);
    const bool on_error = c[GF_PD_TERM_TARGET_SPEED] > fabs(felt.kd) / 2;
    gf_pd_hypothesis guess = {{[GF_PD_FIT_DELAY] = possible_delay(problem, model->alignment.delay),
                               [GF_PD_FIT_START] = GF_PD_START_MOVING,
                               [GF_PD_FIT_LEAD] = model->alignment.lead,
                               [GF_PD_FIT_STAMPED] = problem->rows.stamped,
                               [GF_PD_FIT_DERIVATIVE] = on_error &&
                                                        config->derivative != GF_PD_ON_ERROR &&
                                                        !problem->options.trust_config,
                               [GF_PD_FIT_SUMS] = gains.ki > 0},
                              {gains.kp, gains.kd, fmax(0, gains.ki)}};
    if (c[GF_PD_TERM_JERK] < 0 && problem->options.has_lag != GF_NO)
        guess =
            with_unknown(guess, GF_PD_FIT_LAG, interval / log1p(-interval / c[GF_PD_TERM_JERK]));
    return as_stated(problem, guess);
}

static void add_with_loads(const gf_pd_fit_problem *problem, gf_pd_hypothesis guess,
                           gf_pd_candidates *guesses)
{
    add(guesses, guess);
    if (!load_is_open(problem) || gf_pd_fit_weight(problem) == 0)
        return;
    add(guesses, with(guess, GF_PD_FIT_LOAD, GF_PD_LOAD_NONE));
    if (problem->log->axes == 3)
        add(guesses, with(guess, GF_PD_FIT_LOAD, GF_PD_LOAD_OTHER_UP));
}

static void add_with_limits(const gf_pd_fit_problem *problem, gf_pd_hypothesis guess,
                            gf_pd_candidates *guesses)
{
    const bool heavy = gf_pd_fit_weight(problem) != 0;
    if (problem->options.has_limit != GF_NO) {
        const gf_pd_hypothesis limited = with_unknown(guess, GF_PD_FIT_LIMIT, problem->plateaus[1]);
        add(guesses, limited);
        add(guesses, stiffer(limited, 2));
        if (heavy && load_is_open(problem) && !guess.choices[GF_PD_FIT_SUMS]) {
            add(guesses, with(limited, GF_PD_FIT_LOAD, GF_PD_LOAD_FEEDFORWARD));
            add(guesses, with_unknown(with(guess, GF_PD_FIT_LOAD, GF_PD_LOAD_NONE), GF_PD_FIT_LIMIT,
                                      problem->plateaus[0]));
        }
    }
    if (heavy && problem->options.has_force_min != GF_NO) {
        add(guesses, with_unknown(guess, GF_PD_FIT_FORCE_MIN, 0));
        add(guesses, with_unknown(stiffer(guess, 5), GF_PD_FIT_FORCE_MIN, 0));
    }
}

/* The textbook's controller on a throttle has a limit, a least force and a derivative on the error.
 * A search that adds one thing at a time would not reach it. */
static void add_thruster(const gf_pd_fit_problem *problem, gf_pd_hypothesis guess,
                         gf_pd_candidates *guesses)
{
    const gf_pd_fit_options *options = &problem->options;
    if (gf_pd_fit_weight(problem) == 0 || options->has_limit == GF_NO ||
        options->has_force_min == GF_NO)
        return;
    guess = with_unknown(with_unknown(guess, GF_PD_FIT_LIMIT, problem->plateaus[1]),
                         GF_PD_FIT_FORCE_MIN, 0);
    guess.choices[GF_PD_FIT_DELAY] = problem->least_delay;
    for (int other = 0; other <= (problem->rows.target_moves && !options->trust_config); other++)
        add(guesses, with(guess, GF_PD_FIT_DERIVATIVE, other));
}

bool gf_pd_first_guesses(gf_pd_fit_problem *problem, gf_pd_candidates *guesses)
{
    gf_pd_rows *rows = &problem->rows;
    const gf_pd_fit_options *options = &problem->options;
    const bool lags = options->has_lag != GF_NO || problem->model.config.actuator_lag > 0;
    const unsigned optional = (options->has_integral != GF_NO ? GF_PD_TERM(SUM) : 0) |
                              (lags ? GF_PD_TERM(JERK) : 0) |
                              (rows->target_moves ? GF_PD_TERM(TARGET_SPEED) : 0);
    const int least = problem->least_delay / problem->frames_per_row[0],
              most = problem->most_delay / problem->frames_per_row[0];
    gf_pd_one_step_model plain, summing, rich, unlimited;
    if (!gf_pd_find_one_step_model(rows, least, least, 0, &plain) ||
        !gf_pd_find_one_step_model(rows, least, least, optional & GF_PD_TERM(SUM), &summing) ||
        !gf_pd_find_one_step_model(rows, least, most, optional, &rich))
        return false;
    gf_pd_bound_noise(rows, 2 * rich.law.scale /
                                gf_pd_filter_of(rows, rows->smoothing).acceleration_noise);
    if (!find_limited_rows(problem) ||
        !gf_pd_find_one_step_model(rows, least, most, optional & GF_PD_TERM(SUM), &unlimited))
        return false;
    guesses->count = 0;
    add_with_limits(problem, guess_from(problem, &unlimited), guesses);
    add_thruster(problem, guess_from(problem, &unlimited), guesses);
    add_with_loads(problem, guess_from(problem, &plain), guesses);
    add_with_loads(problem, guess_from(problem, &rich), guesses);
    if (summing.law.terms != rich.law.terms && summing.law.terms & GF_PD_TERM(SUM))
        add(guesses, guess_from(problem, &summing));
    return true;
}

/* The force of the body's first move, if it was at rest until then. */
static double first_force(const gf_pd_fit_problem *problem, const gf_pd_hypothesis *hypothesis)
{
    const gf_pd_rows *rows = &problem->rows;
    const gf_pd_model model = gf_pd_model_of_hypothesis(problem, hypothesis);
    gf_vec3 speed = {0, 0, 0};
    for (size_t row = 1; row < rows->count && gf_vec3_length(speed) == 0; row++)
        speed = (gf_vec3){gf_pd_row_speed(rows, row, 0), gf_pd_row_speed(rows, row, 1),
                          gf_pd_row_speed(rows, row, 2)};
    const gf_vec3 acceleration = gf_vec3_add(gf_vec3_scale(speed, 1 / rows->interval),
                                             gf_pd_along(model.up, model.config.gravity));
    return model.config.mass * gf_vec3_length(acceleration);
}

gf_pd_hypothesis gf_pd_limited_from_rest(const gf_pd_fit_problem *problem, gf_pd_hypothesis from)
{
    return with_unknown(with(from, GF_PD_FIT_START, GF_PD_START_IDLE), GF_PD_FIT_LIMIT,
                        first_force(problem, &from));
}

static void add_from_rest(const gf_pd_fit_problem *problem, gf_pd_hypothesis guess,
                          gf_pd_candidates *guesses)
{
    add(guesses, with(guess, GF_PD_FIT_START, GF_PD_START_IDLE));
    if (may_hold_weight(problem, &guess))
        add(guesses, with(guess, GF_PD_FIT_START, GF_PD_START_HOVERING));
}

static void add_with_integral(const gf_pd_fit_problem *problem, gf_pd_hypothesis guess,
                              gf_pd_candidates *guesses)
{
    add(guesses, guess);
    if (problem->options.has_integral == GF_NO ||
        guess.choices[GF_PD_FIT_LOAD] != GF_PD_LOAD_AS_GIVEN)
        return;
    add_from_rest(
        problem,
        with_unknown(guess, GF_PD_FIT_KI, 0.1 * gf_pd_usual_size(problem, &guess, GF_PD_FIT_KI)),
        guesses);
}

/* Critically damped guesses whose kp gives the first force, or more than that under a limit. */
static void add_from_first_force(const gf_pd_fit_problem *problem, gf_pd_fit_load load,
                                 gf_pd_candidates *guesses)
{
    gf_pd_hypothesis guess = {{[GF_PD_FIT_LOAD] = (int)load}};
    const double stiffness =
        first_force(problem, &guess) / (problem->model.config.mass * problem->rows.range);
    const gf_pd_gains gains =
        gf_pd_gains_for(problem, (gf_pd_gains){stiffness, 2 * sqrt(stiffness)},
                        problem->rows.interval / problem->frames_per_row[0]);
    guess.values[GF_PD_FIT_KP] = gains.kp;
    guess.values[GF_PD_FIT_KD] = gains.kd;
    for (int delay = problem->least_delay; delay <= possible_delay(problem, 1); delay++) {
        guess = as_stated(problem, with(guess, GF_PD_FIT_DELAY, delay));
        add_with_integral(problem, guess, guesses);
        if (problem->options.has_limit != GF_NO)
            add_with_integral(problem, gf_pd_limited_from_rest(problem, stiffer(guess, 2)),
                              guesses);
    }
}

void gf_pd_add_guesses_from_rest(const gf_pd_fit_problem *problem, gf_pd_candidates *guesses)
{
    const int moving = guesses->count;
    add_from_first_force(problem, GF_PD_LOAD_AS_GIVEN, guesses);
    if (load_is_open(problem) && gf_pd_fit_weight(problem) != 0)
        add_from_first_force(problem, GF_PD_LOAD_NONE, guesses);
    for (int i = 0; i < moving; i++) {
        const gf_pd_hypothesis guess = guesses->at[i];
        add_from_rest(problem, guess, guesses);
        if (problem->options.has_limit != GF_NO && !guess.choices[GF_PD_FIT_LIMITED] &&
            !guess.choices[GF_PD_FIT_FLOORED])
            add(guesses, gf_pd_limited_from_rest(problem, guess));
    }
}
