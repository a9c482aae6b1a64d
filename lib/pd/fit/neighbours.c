/* The hypotheses that a search may move on to. */
#include "pd/fit/search.h"

#include <stdlib.h>

typedef struct {
    const gf_pd_fit_problem *problem;
    gf_pd_hypothesis from;
    gf_pd_candidates *list;
    bool may_add; /* the residuals leave room for one more unknown to pay its price */
} moves;

static void vary_timing(const moves *m, bool with_start)
{
    const gf_pd_fit_problem *problem = m->problem;
    const int *choices = m->from.choices, now = choices[GF_PD_FIT_DELAY];
    for (int delay = problem->least_delay; delay <= problem->most_delay; delay++) {
        if (problem->rows.target_moves && abs(delay - now) > 2 && delay > problem->least_delay)
            continue;
        gf_pd_hypothesis next = with(m->from, GF_PD_FIT_DELAY, delay);
        next.values[GF_PD_FIT_LAG] =
            fmax(fabs(next.values[GF_PD_FIT_LAG]) + (now - delay) * problem->rows.interval,
                 problem->rows.interval / 2);
        if (delay != now)
            add(m->list, next);
        const bool holds = may_hold_weight(problem, &next);
        for (int start = 0; with_start && start <= GF_PD_START_MOVING; start++)
            if (start != choices[GF_PD_FIT_START] && (start != GF_PD_START_HOVERING || holds) &&
                (delay == now || (!problem->rows.target_moves && start != GF_PD_START_MOVING)))
                add(m->list, with(next, GF_PD_FIT_START, start));
    }
    for (int lead = 0; problem->rows.target_moves && lead <= GF_PD_LEAD_DELAY; lead++) {
        if (lead == choices[GF_PD_FIT_LEAD] || (lead == GF_PD_LEAD_DELAY && now < 2))
            continue;
        const gf_pd_hypothesis next = with(m->from, GF_PD_FIT_LEAD, lead);
        const int made_up = possible_delay(problem, now + (lead ? 1 : -1));
        add(m->list, next);
        if (made_up != now)
            add(m->list, with(next, GF_PD_FIT_DELAY, made_up));
    }
    if (problem->rows.uneven)
        add(m->list, with(m->from, GF_PD_FIT_STAMPED, !choices[GF_PD_FIT_STAMPED]));
    if (problem->frames_per_row[0] != problem->frames_per_row[1])
        add(m->list, with(with(with(m->from, GF_PD_FIT_SPARSE, !choices[GF_PD_FIT_SPARSE]),
                               GF_PD_FIT_DELAY, problem->least_delay),
                          GF_PD_FIT_LAGS, problem->options.has_lag == GF_YES));
}

/* The weight that a hypothesis's controller adds to its command. */
static double carried(const gf_pd_fit_problem *problem, const gf_pd_hypothesis *hypothesis)
{
    const gf_pd_config config = gf_pd_model_of_hypothesis(problem, hypothesis).config;
    return config.gravity_feedforward ? config.mass * config.gravity : 0;
}

static void vary_load(const moves *m, gf_pd_hypothesis from)
{
    const gf_pd_fit_problem *problem = m->problem;
    const bool heavy = gf_pd_fit_weight(problem) != 0;
    const bool open[] = {[GF_PD_LOAD_AS_GIVEN] = true,
                         [GF_PD_LOAD_NONE] = heavy,
                         [GF_PD_LOAD_FEEDFORWARD] = heavy,
                         [GF_PD_LOAD_OTHER_UP] = heavy && problem->log->axes == 3,
                         [GF_PD_LOAD_UNKNOWN] = m->may_add && !from.choices[GF_PD_FIT_SUMS]};
    for (int load = 0; load <= GF_PD_LOAD_UNKNOWN; load++) {
        if (!open[load] || load == m->from.choices[GF_PD_FIT_LOAD])
            continue;
        gf_pd_hypothesis next = with(from, GF_PD_FIT_LOAD, load);
        const double more = carried(problem, &next) - carried(problem, &from);
        next.values[GF_PD_FIT_LIMIT] = fabs(next.values[GF_PD_FIT_LIMIT]) + more;
        next.values[GF_PD_FIT_FORCE_MIN] += more;
        add(m->list, next);
        if (more != 0 &&
            from.choices[GF_PD_FIT_LIMITED]) { /* it may have met the limit going down */
            next.values[GF_PD_FIT_LIMIT] -= 2 * more;
            add(m->list, next);
        }
        if (load != GF_PD_LOAD_UNKNOWN && from.choices[GF_PD_FIT_FLOORED] &&
            from.choices[GF_PD_FIT_LIMITED] && problem->options.has_force_min != GF_YES) {
            next.values[GF_PD_FIT_LIMIT] =
                fabs(from.values[GF_PD_FIT_LIMIT]) + gf_pd_fit_weight(problem);
            add(m->list, with(next, GF_PD_FIT_FLOORED, 0));
        }
    }
}

static void vary_limits(const moves *m)
{
    const gf_pd_fit_options *options = &m->problem->options;
    const gf_pd_hypothesis from = m->from;
    const gf_pd_config config = gf_pd_model_of_hypothesis(m->problem, &from).config;
    const double peak = from.efforts.peak_force, least = from.efforts.least_lift,
                 weight = config.mass * config.gravity, spare = peak - fmin(weight, peak / 2);
    const bool limited = from.choices[GF_PD_FIT_LIMITED], floored = from.choices[GF_PD_FIT_FLOORED];
    if (limited && options->has_limit != GF_YES)
        add(m->list, with(from, GF_PD_FIT_LIMITED, 0));
    if (m->may_add && options->has_limit != GF_NO) {
        const gf_pd_hypothesis capped =
            with_unknown(from, GF_PD_FIT_LIMIT, m->problem->plateaus[weight != 0]);
        add(m->list, capped);
        if (from.choices[GF_PD_FIT_LAGS] && options->has_lag != GF_YES) { /* which mimics a limit */
            gf_pd_hypothesis prompt =
                with(with(capped, GF_PD_FIT_LAGS, 0), GF_PD_FIT_LOAD, GF_PD_LOAD_AS_GIVEN);
            add(m->list, stiffer(with(capped, GF_PD_FIT_LAGS, 0), 1.5));
            prompt.values[GF_PD_FIT_LIMIT] = 0.9 * m->problem->plateaus[1];
            add(m->list, stiffer(prompt, 2));
        }

        add(m->list, with_unknown(stiffer(from, 2.5), GF_PD_FIT_LIMIT, peak - 0.4 * spare));
        if (!limited)
            add(m->list, with_unknown(from, GF_PD_FIT_LIMIT, peak - 0.2 * spare));
    }
    if (floored && options->has_force_min != GF_YES) {
        add(m->list, with(from, GF_PD_FIT_FLOORED, 0));
        if (options->has_limit != GF_NO && !limited)
            add(m->list, with_unknown(with(from, GF_PD_FIT_FLOORED, 0), GF_PD_FIT_LIMIT, least));
    }
    if (!floored && m->may_add && options->has_force_min != GF_NO) {
        add(m->list, with_unknown(from, GF_PD_FIT_FORCE_MIN, least + 0.3 * (weight - least)));
        if (weight > 0)
            add(m->list, with_unknown(stiffer(from, 1.3), GF_PD_FIT_FORCE_MIN, 0));
    }
}

/* A limit that acts in the first frame alone looks like a moving start. */
static void limit_the_first_frame(const moves *m)
{
    if (m->from.choices[GF_PD_FIT_START] == GF_PD_START_MOVING &&
        !m->from.choices[GF_PD_FIT_LIMITED] && m->problem->options.has_limit != GF_NO)
        add(m->list, gf_pd_limited_from_rest(m->problem, m->from));
}

/* Gains that keep the force at its limit have no slope to follow, so softer ones are tried. */
static void soften(const moves *m)
{
    const gf_pd_fit_problem *problem = m->problem;
    if (!m->from.choices[GF_PD_FIT_LIMITED] ||
        m->from.deviations[GF_PD_FIT_KP] < 0.1 * m->from.values[GF_PD_FIT_KP])
        return;
    gf_pd_hypothesis next = with(m->from, GF_PD_FIT_LOAD, GF_PD_LOAD_AS_GIVEN);
    for (int tries = 0; tries < 2; tries++) {
        next.values[GF_PD_FIT_KP] *= 0.4;
        next.values[GF_PD_FIT_KD] = 1.5 * gf_pd_usual_size(problem, &next, GF_PD_FIT_KD);
        for (int delay = problem->least_delay; delay <= problem->most_delay; delay++)
            add(m->list, with(next, GF_PD_FIT_DELAY, delay));
    }
}

static void vary_integral(const moves *m)
{
    const gf_pd_fit_problem *problem = m->problem;
    const gf_pd_hypothesis from = m->from;
    if (!from.choices[GF_PD_FIT_SUMS]) {
        if (m->may_add && problem->options.has_integral != GF_NO)
            add(m->list, with_unknown(with(from, GF_PD_FIT_LOAD, GF_PD_LOAD_AS_GIVEN), GF_PD_FIT_KI,
                                      0.05 * gf_pd_usual_size(problem, &from, GF_PD_FIT_KI)));
        return;
    }
    const gf_pd_hypothesis unlimited = with(from, GF_PD_FIT_SUM_LIMITED, 0);
    if (problem->options.has_integral != GF_YES) {
        add(m->list, with(unlimited, GF_PD_FIT_SUMS, 0));
        if (load_is_open(problem))
            vary_load(m, with(unlimited, GF_PD_FIT_SUMS, 0));
    }
    if (from.choices[GF_PD_FIT_SUM_LIMITED])
        add(m->list, unlimited);
    else if (m->may_add && isinf(problem->model.config.integral_limit))
        for (int tenths = 5; tenths < 10; tenths += 4)
            add(m->list,
                with_unknown(from, GF_PD_FIT_SUM_LIMIT, from.efforts.peak_sum * tenths / 10));
}

/* A lag and a delay look much alike. */
static void vary_lag(const moves *m)
{
    const gf_pd_fit_problem *problem = m->problem;
    const double interval = problem->rows.interval;
    const int delay = m->from.choices[GF_PD_FIT_DELAY], least = problem->least_delay;
    if (problem->options.has_lag != GF_UNKNOWN)
        return;
    if (m->from.choices[GF_PD_FIT_LAGS]) {
        const gf_pd_hypothesis prompt = with(m->from, GF_PD_FIT_LAGS, 0);
        const int longer = possible_delay(
            problem, delay + fmax(1, fabs(m->from.values[GF_PD_FIT_LAG]) / interval));
        add(m->list, prompt);
        if (longer != delay)
            add(m->list, with(prompt, GF_PD_FIT_DELAY, longer));
        if (prompt.choices[GF_PD_FIT_LEAD])
            add(m->list, with(with(prompt, GF_PD_FIT_LEAD, 0), GF_PD_FIT_DELAY,
                              possible_delay(problem, longer - 1)));
    } else if (m->may_add) {
        add(m->list, with_unknown(m->from, GF_PD_FIT_LAG, interval));
        if (delay > least)
            add(m->list, with_unknown(with(m->from, GF_PD_FIT_DELAY, least), GF_PD_FIT_LAG,
                                      (delay - least + 1) * interval));
    }
}

/* A PID loop and a PD loop with a lag are both of third order, and can have the same poles. */
static void swap_lag_and_integral(const moves *m)
{
    const gf_pd_fit_problem *problem = m->problem;
    const int *choices = m->from.choices;
    if (choices[GF_PD_FIT_SUMS] == choices[GF_PD_FIT_LAGS] ||
        problem->options.has_lag != GF_UNKNOWN || problem->options.has_integral != GF_UNKNOWN)
        return;
    const double *values = m->from.values,
                 scale = gf_pd_gain_scale(&problem->model, GF_PD_POSITION),
                 kp = values[GF_PD_FIT_KP], kd = values[GF_PD_FIT_KD],
                 time = choices[GF_PD_FIT_LAGS] ? fabs(values[GF_PD_FIT_LAG]) : scale / kd;
    gf_pd_hypothesis next = {{[GF_PD_FIT_DELAY] = problem->least_delay}};
    for (int kept = GF_PD_FIT_START; kept < GF_PD_FIT_DERIVATIVE; kept++)
        next.choices[kept] = kept == GF_PD_FIT_LOAD ? GF_PD_LOAD_AS_GIVEN : choices[kept];
    next.choices[GF_PD_FIT_LIMITED] = problem->options.has_limit == GF_YES;
    next.choices[GF_PD_FIT_FLOORED] = problem->options.has_force_min == GF_YES;
    memcpy(next.values, values, sizeof next.values);
    next.values[GF_PD_FIT_KP] = choices[GF_PD_FIT_LAGS] ? kd / time : values[GF_PD_FIT_KI] * time;
    next.values[GF_PD_FIT_KD] = choices[GF_PD_FIT_LAGS] ? scale / time : kp * time;
    add(m->list, choices[GF_PD_FIT_LAGS] ? with_unknown(next, GF_PD_FIT_KI, kp / time)
                                         : with_unknown(next, GF_PD_FIT_LAG, time));
}

/* A derivative on the error kicks, a limit cuts the kick short, and a delay moves it. Together they
 * can mimic a plain controller, so that none of them can be dropped alone. */
static void drop_the_kick(const moves *m)
{
    const int *choices = m->from.choices;
    if (!choices[GF_PD_FIT_DERIVATIVE] || !choices[GF_PD_FIT_LIMITED])
        return;
    gf_pd_hypothesis plain =
        with(with(m->from, GF_PD_FIT_DERIVATIVE, 0), GF_PD_FIT_LEAD, GF_PD_LEAD_NONE);
    plain.choices[GF_PD_FIT_LIMITED] = m->problem->options.has_limit == GF_YES;
    for (int sooner = 0; sooner < 2; sooner++)
        add(m->list, with(plain, GF_PD_FIT_DELAY,
                          possible_delay(m->problem, choices[GF_PD_FIT_DELAY] - sooner)));
}

void gf_pd_neighbours_of(const gf_pd_fit_problem *problem, const gf_pd_hypothesis *hypothesis,
                         bool with_start, gf_pd_candidates *neighbours)
{
    const moves m = {problem, *hypothesis, neighbours, hypothesis->cost > GF_PD_FIT_DOUBT};
    neighbours->count = 0;
    vary_timing(&m, with_start);
    vary_limits(&m);
    if (with_start)
        limit_the_first_frame(&m);
    soften(&m);

    vary_integral(&m);
    vary_lag(&m);
    swap_lag_and_integral(&m);
    drop_the_kick(&m);
    if (load_is_open(problem))
        vary_load(&m, m.from);
    if (problem->rows.target_moves && !problem->options.trust_config)
        add(neighbours, with(m.from, GF_PD_FIT_DERIVATIVE, !m.from.choices[GF_PD_FIT_DERIVATIVE]));
}

static void add_every_limit(const moves *m, gf_pd_hypothesis guess)
{
    const gf_pd_fit_problem *problem = m->problem;
    const bool may_cap = problem->options.has_limit != GF_NO,
               may_floor =
                   problem->options.has_force_min != GF_NO && gf_pd_fit_weight(problem) != 0;
    const double caps[] = {problem->plateaus[1], 0.6 * problem->plateaus[1]};
    for (int floored = 0; floored <= may_floor; floored++) {
        guess = floored ? with_unknown(guess, GF_PD_FIT_FORCE_MIN, 0) : guess;
        add(m->list, guess);
        for (size_t i = 0; may_cap && i < GF_COUNT(caps); i++)
            add(m->list, with_unknown(guess, GF_PD_FIT_LIMIT, caps[i]));
    }
}

void gf_pd_guesses_with_limits(const gf_pd_fit_problem *problem, const gf_pd_hypothesis *hypothesis,
                               gf_pd_candidates *guesses)
{
    const moves m = {problem, with(*hypothesis, GF_PD_FIT_START, GF_PD_START_MOVING), guesses};
    guesses->count = 0;
    add(guesses, m.from);
    swap_lag_and_integral(&m);
    for (int i = 0, count = guesses->count; i < count; i++)
        add_every_limit(&m, guesses->at[i]);
}
