/* The search among hypotheses: multi-start coordinate descent over the discrete choices. Each
 * delay is followed apart: a guided fit finds the gains from afar, a free replay sharpens them, and
 * then each choice is tried the other ways until none gains. */
#include "core/parallel.h"
#include "pd/fit/fit_problem.h"
#include "pd/linear/loop.h"

enum { LONGEST_DELAY = 6, FREQUENCIES = 14, MOST_ROUNDS = 4 };

/* A delay whose guided variance is this many times the best is not worth a free search. */
#define PRUNE_RATIO 20

/* Residuals with less correlation than this are noise. */
#define PATTERNLESS 0.25

typedef struct {
    const gf_pd_fit_problem *problem;
    gf_pd_hypothesis best;
    bool failed;
    gf_pd_hypothesis leader; /* the best of all delays in the stage before */
} branch;

static bool attempt(branch *search, gf_pd_hypothesis hypothesis)
{
    search->failed |= !gf_pd_solve_hypothesis(search->problem, &hypothesis);
    const bool sound = !hypothesis.choices[GF_PD_FIT_SUMS] || hypothesis.values[GF_PD_FIT_KI] > 0;
    const bool better =
        sound && gf_pd_evidence_for(search->problem, &hypothesis, &search->best) > 1e-3;
    if (better)
        search->best = hypothesis;
    return better;
}

static void note_force(void *peak, size_t row, gf_vec3 residual, gf_vec3 force)
{
    (void)row, (void)residual;
    *(double *)peak = fmax(*(double *)peak, gf_vec3_length(force));
}

/* A limit that is never reached has no slope to follow, so it starts from below the peak force.
 * Gains that were fitted without it are too low. */
static bool try_limits(branch *search)
{
    static const struct {
        double limit, gains;
    } starts[] = {{0.85, 1}, {0.6, 1.5}, {0.35, 3}};
    const gf_pd_hypothesis from = search->best;
    double peak = 0;
    gf_pd_replay(search->problem, &from, note_force, &peak);
    bool better = false;
    for (size_t i = 0; i < GF_COUNT(starts) && isfinite(peak); i++) {
        gf_pd_hypothesis hypothesis = from;
        hypothesis.choices[GF_PD_FIT_LIMITED] = true;
        hypothesis.values[GF_PD_FIT_LIMIT] = peak * starts[i].limit;
        hypothesis.values[GF_PD_FIT_KP] *= starts[i].gains;
        hypothesis.values[GF_PD_FIT_KD] *= starts[i].gains;
        better |= attempt(search, hypothesis);
    }
    return better;
}

static bool is_possible(const gf_pd_fit_problem *problem, const gf_pd_hypothesis *hypothesis,
                        gf_pd_fit_choice choice, int answer)
{
    const bool weighs = problem->model.config.gravity > 0;
    switch (choice) {
    case GF_PD_FIT_LOAD:
        return answer == GF_PD_LOAD_AS_GIVEN ||
               (answer == GF_PD_LOAD_UNKNOWN && problem->log->has_target) ||
               (weighs && answer < GF_PD_LOAD_UNKNOWN &&
                (answer != GF_PD_LOAD_OTHER_UP || problem->log->axes == 3));
    case GF_PD_FIT_QUEUE:
        return answer == GF_PD_QUEUE_EMPTY ||
               (answer <= GF_PD_QUEUE_UNKNOWN && hypothesis->delay > 0);
    case GF_PD_FIT_LEAD:
        return problem->target_moves &&
               answer <= (hypothesis->delay > 1 ? GF_PD_LEAD_DELAY : GF_PD_LEAD_ONE_ROW);
    case GF_PD_FIT_STAMPED:
        return answer <= problem->uneven;
    case GF_PD_FIT_SPARSE:
        return answer <= (problem->frames_per_row[0] != problem->frames_per_row[1]);
    case GF_PD_FIT_DERIVATIVE:
        return answer <= problem->target_moves;
    default:
        return answer <= 1;
    }
}

static bool try_answers(branch *search, gf_pd_fit_choice choice)
{
    if (choice == GF_PD_FIT_LIMITED && !search->best.choices[choice])
        return try_limits(search);
    const gf_pd_hypothesis from = search->best;
    bool better = false;
    for (int answer = 0; answer <= GF_PD_LOAD_UNKNOWN; answer++) {
        gf_pd_hypothesis hypothesis = from;
        hypothesis.choices[choice] = answer;
        if (answer != from.choices[choice] &&
            is_possible(search->problem, &hypothesis, choice, answer))
            better |= attempt(search, hypothesis);
    }
    return better;
}

/* Goes round the choices until each has been tried since the last gain. */
static void descend(branch *search)
{
    for (int i = 0, idle = 0; idle < GF_PD_FIT_CHOICES && i < MOST_ROUNDS * GF_PD_FIT_CHOICES; i++)
        idle = try_answers(search, (gf_pd_fit_choice)(i % GF_PD_FIT_CHOICES)) ? 1 : idle + 1;
}

/* The same hypothesis with the best gains of a coarse grid, from one swing in the log to one in a
 * few rows. */
static gf_pd_hypothesis scanned(const gf_pd_fit_problem *problem, gf_pd_hypothesis hypothesis)
{
    static const double ratios[] = {0.1, 0.4, 1, 2.5};
    const double scale = gf_pd_gain_scale(&problem->model, GF_PD_POSITION);
    gf_pd_hypothesis best = {.variance = GF_NONE};
    for (int i = 0; i < FREQUENCIES; i++) {
        const double omega =
            pow((double)problem->count, -(double)i / (FREQUENCIES - 1)) / problem->interval;
        for (size_t n = 0; n < GF_COUNT(ratios); n++) {
            hypothesis.values[GF_PD_FIT_KP] = scale * omega * omega;
            hypothesis.values[GF_PD_FIT_KD] = 2 * scale * ratios[n] * omega;
            gf_pd_score_hypothesis(problem, &hypothesis);
            if (!(hypothesis.variance >= best.variance))
                best = hypothesis;
        }
    }
    return best;
}

static void fit_guided(void *branches, int64_t index, int worker)
{
    (void)worker;
    branch *search = (branch *)branches + index;
    search->best = scanned(search->problem, search->best);
    search->failed = !gf_pd_solve_hypothesis(search->problem, &search->best);
    descend(search);
}

/* The usual games, by their choices. */
#define HOVERING [GF_PD_FIT_QUEUE] = GF_PD_QUEUE_WEIGHT
#define CARRIED [GF_PD_FIT_LOAD] = GF_PD_LOAD_FEEDFORWARD
#define ON_ERROR [GF_PD_FIT_DERIVATIVE] = 1
#define SUMMING [GF_PD_FIT_SUMS] = 1
static const int usual_games[][GF_PD_FIT_CHOICES] = {
    {0},
    {HOVERING},
    {[GF_PD_FIT_LOAD] = GF_PD_LOAD_NONE},
    {CARRIED},
    {CARRIED, ON_ERROR},
    {ON_ERROR},
    {HOVERING, ON_ERROR},
    {SUMMING},
    {HOVERING, SUMMING},
};

static bool is_playable(const gf_pd_fit_problem *problem, const gf_pd_hypothesis *hypothesis)
{
    for (int i = 0; i < GF_PD_FIT_CHOICES; i++)
        if (hypothesis->choices[i] &&
            !is_possible(problem, hypothesis, (gf_pd_fit_choice)i, hypothesis->choices[i]))
            return false;
    return true;
}

/* An integral term starts at a tenth of the loop's pace. */
static gf_pd_hypothesis primed(const gf_pd_fit_problem *problem, gf_pd_hypothesis hypothesis)
{
    const double kp = hypothesis.values[GF_PD_FIT_KP],
                 scale = gf_pd_gain_scale(&problem->model, GF_PD_POSITION);
    hypothesis.values[GF_PD_FIT_KI] =
        hypothesis.choices[GF_PD_FIT_SUMS] ? 0.1 * kp * sqrt(fabs(kp) / scale) : 0;
    return hypothesis;
}

/* A wrong choice early on is made up for by others, and then no single change gains. So this starts
 * again in each of the usual games, from the leader's gains or better ones. */
static bool try_usual_games(branch *search)
{
    const gf_pd_fit_problem *problem = search->problem;
    const double *seed = search->leader.values;
    bool better = false;
    for (size_t i = 0; i < GF_COUNT(usual_games); i++) {
        gf_pd_hypothesis hypothesis = {.delay = search->best.delay,
                                       .values = {seed[GF_PD_FIT_KP], seed[GF_PD_FIT_KD]}};
        memcpy(hypothesis.choices, usual_games[i], sizeof hypothesis.choices);
        if (!is_playable(problem, &hypothesis))
            continue;
        gf_pd_score_hypothesis(problem, &hypothesis);
        const gf_pd_hypothesis coarse = scanned(problem, hypothesis);
        branch fresh = {
            problem, primed(problem, coarse.variance < hypothesis.variance ? coarse : hypothesis)};
        fresh.failed = !gf_pd_solve_hypothesis(problem, &fresh.best);
        try_limits(&fresh);
        if (search->leader.choices[GF_PD_FIT_LIMITED]) {
            hypothesis.choices[GF_PD_FIT_LIMITED] = true;
            hypothesis.values[GF_PD_FIT_LIMIT] = seed[GF_PD_FIT_LIMIT];
            attempt(&fresh, primed(problem, hypothesis));
        }
        search->failed |= fresh.failed;
        better |= attempt(search, fresh.best);
    }
    return better;
}

static void fit_freely(void *branches, int64_t index, int worker)
{
    (void)worker;
    branch *search = (branch *)branches + index;
    search->best.guided = false;
    if (search->best.variance > PRUNE_RATIO * search->leader.variance) {
        gf_pd_score_hypothesis(search->problem, &search->best);
        return;
    }
    search->failed |= !gf_pd_solve_hypothesis(search->problem, &search->best);
    attempt(search, scanned(search->problem,
                            (gf_pd_hypothesis){
                                .delay = search->best.delay})); /* noise misleads a guided fit */
    descend(search);
}

/* Whether it makes no choice that might be standing in for another delay. How the log starts
 * cannot, once the target has moved. */
static bool is_plain(const gf_pd_fit_problem *problem, const gf_pd_hypothesis *hypothesis)
{
    const int harmless[GF_PD_FIT_CHOICES] = {
        [GF_PD_FIT_LIMITED] = 1,
        [GF_PD_FIT_QUEUE] = problem->target_moves ? GF_PD_QUEUE_UNKNOWN : GF_PD_QUEUE_WEIGHT,
        [GF_PD_FIT_MOVING] = problem->target_moves};
    for (int i = 0; i < GF_PD_FIT_CHOICES; i++)
        if (hypothesis->choices[i] > harmless[i])
            return false;
    return true;
}

static bool is_exact(const gf_pd_fit_problem *problem, const gf_pd_hypothesis *hypothesis)
{
    return sqrt(hypothesis->variance) < GF_PD_LEAST_RESIDUAL * problem->range;
}

static void fit_again(void *branches, int64_t index, int worker)
{
    (void)worker;
    branch *search = (branch *)branches + index;
    const gf_pd_hypothesis *leader = &search->leader;
    const bool exact = is_exact(search->problem, leader);
    if (is_plain(search->problem, leader) && (exact || fabs(leader->correlation) < PATTERNLESS))
        return;
    if ((!exact || search->best.delay <= leader->delay + 1) && try_usual_games(search))
        descend(search);
}

static const gf_pd_hypothesis *best_of(const branch *branches, int count)
{
    const gf_pd_hypothesis *best = &branches[0].best;
    for (int i = 1; i < count; i++)
        if (gf_pd_evidence_for(branches[i].problem, &branches[i].best, best) > 0)
            best = &branches[i].best;
    return best;
}

static void run_stage(branch *branches, int count, const gf_run *run, gf_work *stage)
{
    const gf_pd_hypothesis leader = *best_of(branches, count);
    for (int i = 0; i < count; i++)
        branches[i].leader = leader;
    gf_parallel_for(count, run->threads, stage, branches);
}

/* An unstable loop magnifies its rounding, so only a guided replay can follow it. */
static bool needs_guidance(const gf_pd_fit_problem *problem, const gf_pd_hypothesis *guided,
                           const gf_pd_hypothesis *unguided)
{
    const gf_pd_model model = gf_pd_model_of_hypothesis(problem, guided);
    const gf_pd_loop loop = gf_pd_loop_of(&model, GF_PD_POSITION);
    const gf_pd_gains gains = gf_pd_gains_of(&model.config, GF_PD_POSITION, loop.scale);
    return gains.kp > 0 && gf_pd_test_roots(&loop, gains).trend == GF_PD_GROWS &&
           100 * guided->variance < unguided->variance;
}

/* Widens the outcome, so that its intervals also cover a rival that cannot be ruled out. */
static void allow_for(gf_pd_fit_outcome *outcome, const gf_pd_hypothesis *rival)
{
    outcome->least_delay =
        rival->delay < outcome->least_delay ? rival->delay : outcome->least_delay;
    outcome->most_delay = rival->delay > outcome->most_delay ? rival->delay : outcome->most_delay;
    for (int gain = GF_PD_FIT_KP; gain <= GF_PD_FIT_KD; gain++) {
        const double half_width = GF_PD_DEVIATIONS_AT_95 * rival->deviations[gain];
        gf_interval *covered = &outcome->gains[gain];
        covered->low = fmax(0, fmin(covered->low, rival->values[gain] - half_width));
        covered->high = fmax(covered->high, rival->values[gain] + half_width);
    }
}

bool gf_pd_search_fit(const gf_pd_fit_problem *problem, const gf_run *run,
                      gf_pd_fit_outcome *outcome)
{
    const gf_pd_config *given = &problem->model.given;
    const bool known = given->delay_frames != GF_AUTO_INT || given->engine == GF_PD_CONTINUOUS;
    int count = known ? 1 : LONGEST_DELAY + 1;
    branch guided[LONGEST_DELAY + 1], unguided[LONGEST_DELAY + 1];
    for (int i = 0; i < count; i++)
        guided[i] = (branch){
            problem, {.delay = known ? problem->model.config.delay_frames : i, .guided = true}};
    fit_guided(guided, 0, 0);
    if (is_plain(problem, &guided[0].best) && is_exact(problem, &guided[0].best))
        count = 1; /* nothing can beat it */
    gf_parallel_for(count - 1, run->threads, fit_guided, guided + 1);
    memcpy(unguided, guided, (size_t)count * sizeof *guided);
    run_stage(unguided, count, run, fit_freely);
    run_stage(unguided, count, run, fit_again);

    const branch *kept = needs_guidance(problem, best_of(guided, count), best_of(unguided, count))
                             ? guided
                             : unguided;
    const gf_pd_hypothesis *best = best_of(kept, count);
    *outcome = (gf_pd_fit_outcome){*best, best->delay, best->delay, {{GF_NONE, 0}, {GF_NONE, 0}}};
    for (int i = 0; i < count; i++) {
        if (unguided[i].failed)
            return false;
        if (gf_pd_evidence_for(problem, best, &kept[i].best) < GF_PD_FIT_DOUBT)
            allow_for(outcome, &kept[i].best);
    }
    return true;
}
