/* From a spec to its cases and constraints, and evaluating gains against them. */
#include "pd/tune/tune_problem.h"
#include "core/math/bisect.h"
#include "core/parallel.h"
#include "pd/kernel/metrics.h"
#include "pd/response/step.h"

enum { MOST_CASES = 512, CHUNK = 256 };

#define LONGER_THAN_ANY_LAG 5   /* s */
#define LAGGING_PHASE_MARGIN 30 /* deg */
#define TRACKING_OVERSHOOT 10   /* % */
#define SNAPPY_TIME 0.3         /* s */

/* A stiffer drive is always quicker, so the search ends at this many steps. */
#define QUICKEST_DRIVE 6

static const char *const feel_names[] = {"snappy", "floaty", "bouncy", NULL};

#define FIELD(member) GF_FIELD(gf_pd_spec, member)
const gf_field gf_pd_spec_fields[] = {
    {FIELD(max_overshoot_percent), .initial = "none", GF_RANGE(0, 1000),
     .help = "The most overshoot in any case. Without it, a track keeps 10 as far as the other "
             "demands allow."},
    {FIELD(max_settling_time), .unit = "s", .initial = "none", GF_ABOVE(0, 1e6),
     .help = "The longest settling time."},
    {FIELD(max_error), .unit = "{length}", .initial = "none", GF_RANGE(0, GF_PD_LONGEST),
     .help = "The most steady-state error."},
    {FIELD(min_phase_margin_deg), .initial = "none", GF_RANGE(0, 180),
     .help = "The least phase margin."},
    {FIELD(min_gain_margin), .initial = "auto", .flags = GF_MAY_BE_NONE, GF_RANGE(1, 1e6),
     .help = "The least gain margin, as a ratio; auto keeps 2 as far as the other demands allow."},
    {FIELD(feel), .initial = "auto", .choices = feel_names,
     .help = "Bounds by name. Snappy: overshoot up to 5 %, settled in about 0.3 s, and by 0.5 s. "
             "Floaty: up to 2 %, in 1.5 to 2.5 s. Bouncy: 15 to 35 %, in 1 to 2 s."},
    {FIELD(allow_chatter), .initial = "false",
     .help = "Accept gains whose force reverses every frame."},
    {FIELD(rates), .unit = "Hz", .initial = "auto", GF_RANGE(0.1, 1e6),
     .help = "The frame rates to hold at; auto is fps."},
    {FIELD(masses), .unit = "kg", .initial = "auto", GF_RANGE(1e-9, 1e12),
     .help = "The lightest and heaviest mass, or a longer list; auto is mass."},
    {FIELD(integral_time), .unit = "s", .initial = "none", GF_RANGE(0.01, 100),
     .help = "Add an integral term, ki = kp / integral_time, so that a steady error fades with "
             "this time constant."},
    {FIELD(max_lag), .unit = "s", .initial = "none", GF_ABOVE(0, 1e6),
     .help = "With track, the most that the body may lag behind the target."},
    {FIELD(max_rms_error), .unit = "{length}", .initial = "none", GF_ABOVE(0, GF_PD_LONGEST),
     .help = "With track, the most RMS distance from the target."},
    {0},
};

gf_pd_spec gf_pd_default_spec(void)
{
    gf_pd_spec spec = {0};
    gf_fields_init(gf_pd_spec_fields, &spec);
    return spec;
}

static void add_constraint(gf_pd_tune_problem *problem, gf_pd_constraint which, double bound)
{
    if (isfinite(bound)) {
        problem->constraints |= GF_PD_CONSTRAINT(which);
        problem->bounds[which] = bound;
    }
}

/* A wish gives way to a constraint on the same thing. */
static void add_wish(gf_pd_tune_problem *problem, gf_pd_constraint which, double bound)
{
    if (!(problem->constraints & GF_PD_CONSTRAINT(which))) {
        problem->wishes |= GF_PD_CONSTRAINT(which);
        problem->bounds[which] = bound;
    }
}

/* A bound that is given replaces the feel's. */
static void set_constraints(gf_pd_tune_problem *problem, const gf_pd_spec *spec)
{
    static const struct {
        double least_overshoot, most_overshoot, least_time, most_time, damping_ratio;
    } feels[] = {
        [GF_PD_WANT_SNAPPY] = {GF_NONE, GF_PD_SPRINGY_FROM_PERCENT, GF_NONE, GF_PD_SNAPPY_UP_TO,
                               0.8},
        [GF_PD_WANT_FLOATY] = {GF_NONE, 2, GF_PD_FLOATY_FROM, 2.5, 1},
        [GF_PD_WANT_BOUNCY] = {GF_PD_BOUNCY_FROM_PERCENT, 35, 1, 2, 0.4},
    };
    problem->preferred_ratio = GF_NULL;
    if (spec->feel != GF_PD_ANY_FEEL) {
        const double share = spec->feel == GF_PD_WANT_BOUNCY
                                 ? fmin(1, spec->max_settling_time / feels[spec->feel].most_time)
                                 : 1;
        add_constraint(problem, GF_PD_LEAST_BOUNCE, feels[spec->feel].least_overshoot);
        add_constraint(problem, GF_PD_MOST_OVERSHOOT, feels[spec->feel].most_overshoot);
        add_constraint(problem, GF_PD_LEAST_SETTLING, feels[spec->feel].least_time * share);
        add_constraint(problem, GF_PD_MOST_SETTLING, feels[spec->feel].most_time);
        problem->preferred_ratio = feels[spec->feel].damping_ratio;
    }
    add_constraint(problem, GF_PD_NO_CHATTER, spec->allow_chatter ? GF_NONE : 0);
    add_constraint(problem, GF_PD_MOST_OVERSHOOT, spec->max_overshoot_percent);
    add_constraint(problem, GF_PD_MOST_SETTLING, spec->max_settling_time);
    add_constraint(problem, GF_PD_MOST_ERROR, spec->max_error);
    add_constraint(problem, GF_PD_LEAST_PHASE_MARGIN, spec->min_phase_margin_deg);
    add_constraint(problem, GF_PD_LEAST_GAIN_MARGIN, spec->min_gain_margin);
    add_constraint(problem, GF_PD_MOST_LAG, spec->max_lag);
    add_constraint(problem, GF_PD_MOST_RMS_ERROR, spec->max_rms_error);
    if (isnan(spec->min_gain_margin))
        add_wish(problem, GF_PD_LEAST_GAIN_MARGIN, GF_PD_USUAL_GAIN_MARGIN);
    problem->quick_enough = spec->feel == GF_PD_WANT_SNAPPY ? SNAPPY_TIME : 0;
}

/* Two kinds of best gains ring: the quickest against a lagging actuator, inside the band, and those
 * that follow a smooth track most closely, with next to no damping. */
static void wish_against_ringing(gf_pd_tune_problem *problem, const gf_pd_config *config)
{
    if (problem->wishes && config->actuator_lag > 0)
        add_wish(problem, GF_PD_LEAST_PHASE_MARGIN, LAGGING_PHASE_MARGIN);
    if (config->track_count > 0)
        add_wish(problem, GF_PD_MOST_OVERSHOOT, TRACKING_OVERSHOOT);
}

/* A step down differs from a step up only where gravity takes a share of the limit. */
static bool add_cases(gf_pd_tune_problem *problem, const gf_pd_config *config, int64_t seed,
                      gf_error *error)
{
    gf_pd_case *added = &problem->cases[problem->case_count++];
    if (!gf_pd_resolve(config, seed, &added->model, error))
        return false;
    added->loop = gf_pd_loop_of(&added->model, config->loop);
    if (added->loop.gravity > 0 && isfinite(added->loop.limit)) {
        added[1] = added[0];
        added[1].loop.step *= -1;
        problem->case_count++;
    }
    if (config->controller == GF_PD_DRIVE)
        problem->quick_enough =
            fmax(problem->quick_enough, QUICKEST_DRIVE / added->loop.physics_rate);
    return gf_pd_check_step(&added->loop, error);
}

static bool check_spec(const gf_pd_config *config, const gf_pd_spec *spec, gf_error *error)
{
    if (config->engine == GF_PD_CONTINUOUS)
        return gf_fail(error, "in the continuous engine higher gains are always quicker, so none "
                              "are best; name your engine, or use generic");
    if (config->track_count == 0 && !(isinf(spec->max_lag) && isinf(spec->max_rms_error)))
        return gf_fail(error, "`max_lag` and `max_rms_error` are about a moving target; give a log "
                              "of one as `track`");
    if (config->controller == GF_PD_DRIVE && isfinite(spec->integral_time))
        return gf_fail(error, "a joint drive has no integral term; leave out `integral_time`, or "
                              "use `controller=stable`");
    return gf_fields_check(gf_pd_spec_fields, spec, error);
}

bool gf_pd_tune_problem_init(const gf_pd_config *config, const gf_pd_spec *spec, int64_t seed,
                             gf_arena *arena, gf_pd_tune_problem *problem, gf_error *error)
{
    if (!check_spec(config, spec, error))
        return false;
    gf_list masses = spec->masses.count > 0 ? spec->masses : (gf_list){1, {config->mass}};
    if (masses.count == 2) /* settling time is not monotonic in the mass */
        masses = (gf_list){
            3, {masses.values[0], (masses.values[0] + masses.values[1]) / 2, masses.values[1]}};
    const size_t own = spec->rates.count == 0 || config->frame_count > 0,
                 rates = own + spec->rates.count;
    if (2 * rates * masses.count > MOST_CASES)
        return gf_fail(error, "rates and masses make %zu combinations; the limit is %d",
                       rates * masses.count, MOST_CASES / 2);

    *problem = (gf_pd_tune_problem){
        .cases = gf_arena_alloc(arena, 2 * rates * masses.count * sizeof(gf_pd_case)),
        .objective = config->track_count > 0 ? GF_PD_MOST_RMS_ERROR : GF_PD_MOST_SETTLING,
        .ki = config->loop == GF_PD_ROTATION ? config->rotation_ki : config->ki,
        .integral_time = spec->integral_time};
    if (!problem->cases)
        return gf_fail_memory(error);
    set_constraints(problem, spec);
    wish_against_ringing(problem, config);
    gf_pd_config one = *config;
    one.duration = GF_AUTO;
    for (size_t i = 0; i < rates * masses.count; i++) {
        if (i / masses.count >= own)
            gf_pd_set_fps(&one, spec->rates.values[i / masses.count - own]);
        one.mass = masses.values[i % masses.count];
        if (!add_cases(problem, &one, seed, error))
            return false;
        const gf_pd_loop *added = &problem->cases[problem->case_count - 1].loop;
        if (i == masses.count / 2) {
            problem->scale = added->scale;
            problem->kd_unit = gf_pd_kd_unit(added);
        }
    }
    return true;
}

typedef struct {
    const gf_pd_loop *loop;
    gf_pd_gains gains;
} margin_search;

static bool stays_stable(void *context, double factor)
{
    const margin_search *search = context;
    const gf_pd_gains gains = search->gains;
    const gf_pd_gains raised = {gains.kp * factor, gains.kd * factor, gains.ki * factor};
    return gf_pd_test_roots(search->loop, raised).trend == GF_PD_DECAYS;
}

/* The factor at which one of Jury's two conditions fails (see gf_pd_test_roots). */
static double second_order_margin(const gf_pd_loop *loop, gf_pd_gains gains)
{
    const gf_pd_gains g = gf_pd_loop_gains(loop, gains);
    const double p0 = g.kp * (loop->coast + loop->push * loop->drag), p1 = g.kp * loop->push + g.kd;
    return fmin(p0 > p1 ? loop->drag / (p0 - p1) : GF_NONE,
                2 * p1 > p0 ? (4 - 2 * loop->drag) / (2 * p1 - p0) : GF_NONE);
}

/* The gain margin, or `enough` if it is more. Root tests cost far less than a frequency scan. */
static double gain_margin_up_to(const gf_pd_loop *loop, gf_pd_gains gains, double enough)
{
    gf_pd_loop plain = *loop;
    plain.controller = GF_PD_EXPLICIT;
    plain.kd_per_step = false;
    margin_search search = {&plain, gf_pd_acting_gains(loop, gains)};
    if (loop->controller == GF_PD_DRIVE || stays_stable(&search, enough))
        return enough;
    if (plain.delay == 0 && plain.lag == 0 && gains.ki == 0)
        return fmin(enough, second_order_margin(&plain, search.gains));
    return gf_bisect(stays_stable, &search, (gf_bracket){1, enough}, GF_BISECT_GEOMETRIC, 1e-3)
        .holds;
}

/* A delay of an even number of frames chatters at any gains, so chatter is judged without the
 * delay. */
static bool chatters(gf_pd_loop loop, gf_pd_gains gains)
{
    loop.delay = 0;
    return gf_pd_test_roots(&loop, gains).chatters;
}

static double phase_margin(const gf_pd_loop *loop, gf_pd_gains gains)
{
    return loop->controller == GF_PD_DRIVE
               ? 180
               : gf_or_default(gf_pd_phase_margin_deg(loop, gains, NULL), 0);
}

static void take_case(const gf_pd_tune_problem *problem, const gf_pd_loop *loop,
                      const gf_pd_step_result *result, bool first, gf_pd_candidate *candidate)
{
    const gf_pd_metrics *metrics = &result->metrics;
    candidate->settles = !isnan(metrics->settling_time);
    if (!candidate->settles)
        return;
    const gf_pd_gains gains = candidate->gains;
    const unsigned asked = problem->constraints | problem->wishes;
    const double seen[GF_PD_CONSTRAINTS] = {
        [GF_PD_NO_CHATTER] = result->verdict == GF_PD_CHATTERS && chatters(*loop, gains),
        [GF_PD_MOST_OVERSHOOT] = gf_pd_swing_percent(metrics),
        [GF_PD_LEAST_BOUNCE] = metrics->overshoot_percent,
        [GF_PD_MOST_SETTLING] = metrics->settling_time,
        [GF_PD_LEAST_SETTLING] = metrics->settling_time,
        [GF_PD_MOST_ERROR] = fabs(metrics->steady_state_error),
        [GF_PD_LEAST_PHASE_MARGIN] =
            asked & GF_PD_CONSTRAINT(GF_PD_LEAST_PHASE_MARGIN) ? phase_margin(loop, gains) : 0,
        [GF_PD_LEAST_GAIN_MARGIN] =
            asked & GF_PD_CONSTRAINT(GF_PD_LEAST_GAIN_MARGIN)
                ? gain_margin_up_to(loop, gains, problem->bounds[GF_PD_LEAST_GAIN_MARGIN])
                : 0,
        [GF_PD_MOST_LAG] = gf_or_default(result->tracking.lag, LONGER_THAN_ANY_LAG),
        [GF_PD_MOST_RMS_ERROR] = result->tracking.rms_error,
    };
    for (int i = 0; i < GF_PD_CONSTRAINTS; i++)
        if (first || (seen[i] > candidate->worst[i]) == gf_pd_is_upper_bound((gf_pd_constraint)i))
            candidate->worst[i] = seen[i];
}

typedef struct {
    const gf_pd_tune_problem *problem;
    gf_pd_candidate *candidates;
    size_t count;
    gf_simd simd;
} evaluation;

static void evaluate_chunk(void *context, int64_t index, int worker)
{
    (void)worker;
    const evaluation *all = context;
    gf_pd_candidate *candidates = all->candidates + index * CHUNK;
    const size_t count = gf_min_size(CHUNK, all->count - (size_t)index * CHUNK);
    gf_pd_step_result results[CHUNK];
    gf_pd_stepper stepper;
    gf_pd_stepper_start(&stepper, all->simd);
    for (size_t i = 0; i < count; i++)
        candidates[i].settles = true;
    for (size_t n = 0; n < all->problem->case_count; n++) {
        const gf_pd_case *one = &all->problem->cases[n];
        for (size_t i = 0; i < count; i++)
            if (candidates[i].settles)
                gf_pd_stepper_add(&stepper, &one->model, &one->loop, candidates[i].gains,
                                  &results[i]);
        gf_pd_stepper_flush(&stepper);
        for (size_t i = 0; i < count; i++)
            if (candidates[i].settles)
                take_case(all->problem, &one->loop, &results[i], n == 0, &candidates[i]);
    }
}

void gf_pd_evaluate_candidates(const gf_pd_tune_problem *problem, gf_pd_candidate *candidates,
                               size_t count, const gf_run *run)
{
    evaluation all = {problem, candidates, count, run->simd};
    gf_parallel_for((int64_t)((count + CHUNK - 1) / CHUNK), run->threads, evaluate_chunk, &all);
}

double gf_pd_violation(const gf_pd_tune_problem *problem, const gf_pd_candidate *candidate,
                       unsigned constraints)
{
    double violation = candidate->settles ? 0 : GF_NONE;
    for (int i = 0; candidate->settles && i < GF_PD_CONSTRAINTS; i++) {
        const double bound = problem->bounds[i], worst = candidate->worst[i];
        const double over =
            gf_pd_is_upper_bound((gf_pd_constraint)i) ? worst - bound : bound - worst;
        if ((constraints & GF_PD_CONSTRAINT(i)) && over > 0)
            violation += over / (bound > 0 ? bound : 1);
    }
    return violation;
}
