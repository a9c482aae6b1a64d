/* The search among guesses. Each delay is followed apart: a guided fit finds the gains from afar, a
 * free replay sharpens them, and then each choice is tried the other ways until none gains. */
#include "core/parallel.h"
#include "pd/fit/fit_problem.h"
#include "pd/linear/loop.h"

enum { LONGEST_DELAY = 6, FREQUENCIES = 14, MOST_ROUNDS = 4 };

/* A delay whose guided variance is this many times the best is not worth a free search. */
#define HOPELESS 20

/* Misses with less correlation than this are noise. */
#define PATTERNLESS 0.25

typedef struct {
    const gf_pd_fit_problem *problem;
    gf_pd_guess best;
    bool failed;
    gf_pd_guess leader; /* the best of all delays in the stage before */
} branch;

static bool attempt(branch *search, gf_pd_guess guess)
{
    search->failed |= !gf_pd_solve_guess(search->problem, &guess);
    const bool sound = !guess.choices[GF_PD_FIT_SUMS] || guess.values[GF_PD_FIT_KI] > 0;
    const bool better = sound && gf_pd_evidence_for(search->problem, &guess, &search->best) > 1e-3;
    if (better)
        search->best = guess;
    return better;
}

static void note_force(void *peak, size_t row, gf_vec3 miss, gf_vec3 force)
{
    (void)row, (void)miss;
    *(double *)peak = fmax(*(double *)peak, gf_vec3_length(force));
}

/* A limit that is never reached has no slope to follow, so it starts from below the peak force.
 * Gains that were fitted without it are too low. */
static bool try_limits(branch *search)
{
    static const struct {
        double limit, gains;
    } starts[] = {{0.85, 1}, {0.6, 1.5}, {0.35, 3}};
    const gf_pd_guess from = search->best;
    double peak = 0;
    gf_pd_replay(search->problem, &from, note_force, &peak);
    bool better = false;
    for (size_t i = 0; i < GF_COUNT(starts) && isfinite(peak); i++) {
        gf_pd_guess guess = from;
        guess.choices[GF_PD_FIT_LIMITED] = true;
        guess.values[GF_PD_FIT_LIMIT] = peak * starts[i].limit;
        guess.values[GF_PD_FIT_KP] *= starts[i].gains;
        guess.values[GF_PD_FIT_KD] *= starts[i].gains;
        better |= attempt(search, guess);
    }
    return better;
}

static bool is_possible(const gf_pd_fit_problem *problem, const gf_pd_guess *guess,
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
        return answer == 0 || (answer <= 2 && guess->delay > 0);
    case GF_PD_FIT_LEAD:
        return problem->target_moves && answer <= (guess->delay > 1 ? 2 : 1);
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
    const gf_pd_guess from = search->best;
    bool better = false;
    for (int answer = 0; answer <= GF_PD_LOAD_UNKNOWN; answer++) {
        gf_pd_guess guess = from;
        guess.choices[choice] = answer;
        if (answer != from.choices[choice] && is_possible(search->problem, &guess, choice, answer))
            better |= attempt(search, guess);
    }
    return better;
}

/* Goes round the choices until each has been tried since the last gain. */
static void descend(branch *search)
{
    for (int i = 0, idle = 0; idle < GF_PD_FIT_CHOICES && i < MOST_ROUNDS * GF_PD_FIT_CHOICES; i++)
        idle = try_answers(search, (gf_pd_fit_choice)(i % GF_PD_FIT_CHOICES)) ? 1 : idle + 1;
}

/* The same guess with the best gains of a coarse grid, from one swing in the log to one in a few
 * rows. */
static gf_pd_guess scanned(const gf_pd_fit_problem *problem, gf_pd_guess guess)
{
    static const double ratios[] = {0.1, 0.4, 1, 2.5};
    const double scale = gf_pd_gain_scale(&problem->model, GF_PD_POSITION);
    gf_pd_guess best = {.variance = GF_NONE};
    for (int i = 0; i < FREQUENCIES; i++) {
        const double omega =
            pow((double)problem->count, -(double)i / (FREQUENCIES - 1)) / problem->interval;
        for (size_t n = 0; n < GF_COUNT(ratios); n++) {
            guess.values[GF_PD_FIT_KP] = scale * omega * omega;
            guess.values[GF_PD_FIT_KD] = 2 * scale * ratios[n] * omega;
            gf_pd_score_guess(problem, &guess);
            if (!(guess.variance >= best.variance))
                best = guess;
        }
    }
    return best;
}

static void fit_guided(void *branches, int64_t index, int worker)
{
    (void)worker;
    branch *search = (branch *)branches + index;
    search->best = scanned(search->problem, search->best);
    search->failed = !gf_pd_solve_guess(search->problem, &search->best);
    descend(search);
}

/* The usual games, by their choices. */
#define HOVERING [GF_PD_FIT_QUEUE] = 1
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

static bool is_playable(const gf_pd_fit_problem *problem, const gf_pd_guess *guess)
{
    for (int i = 0; i < GF_PD_FIT_CHOICES; i++)
        if (guess->choices[i] &&
            !is_possible(problem, guess, (gf_pd_fit_choice)i, guess->choices[i]))
            return false;
    return true;
}

/* An integral term starts at a tenth of the loop's pace. */
static gf_pd_guess primed(const gf_pd_fit_problem *problem, gf_pd_guess guess)
{
    const double kp = guess.values[GF_PD_FIT_KP],
                 scale = gf_pd_gain_scale(&problem->model, GF_PD_POSITION);
    guess.values[GF_PD_FIT_KI] =
        guess.choices[GF_PD_FIT_SUMS] ? 0.1 * kp * sqrt(fabs(kp) / scale) : 0;
    return guess;
}

/* A wrong choice early on is made up for by others, and then no single change gains. So this starts
 * again in each of the usual games, from the leader's gains or better ones. */
static bool try_usual_games(branch *search)
{
    const gf_pd_fit_problem *problem = search->problem;
    const double *seed = search->leader.values;
    bool better = false;
    for (size_t i = 0; i < GF_COUNT(usual_games); i++) {
        gf_pd_guess guess = {.delay = search->best.delay,
                             .values = {seed[GF_PD_FIT_KP], seed[GF_PD_FIT_KD]}};
        memcpy(guess.choices, usual_games[i], sizeof guess.choices);
        if (!is_playable(problem, &guess))
            continue;
        gf_pd_score_guess(problem, &guess);
        const gf_pd_guess coarse = scanned(problem, guess);
        branch fresh = {problem,
                        primed(problem, coarse.variance < guess.variance ? coarse : guess)};
        fresh.failed = !gf_pd_solve_guess(problem, &fresh.best);
        try_limits(&fresh);
        if (search->leader.choices[GF_PD_FIT_LIMITED]) {
            guess.choices[GF_PD_FIT_LIMITED] = true;
            guess.values[GF_PD_FIT_LIMIT] = seed[GF_PD_FIT_LIMIT];
            attempt(&fresh, primed(problem, guess));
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
    if (search->best.variance > HOPELESS * search->leader.variance) {
        gf_pd_score_guess(search->problem, &search->best);
        return;
    }
    search->failed |= !gf_pd_solve_guess(search->problem, &search->best);
    attempt(search,
            scanned(search->problem,
                    (gf_pd_guess){.delay = search->best.delay})); /* noise misleads a guided fit */
    descend(search);
}

/* Whether it makes no choice that might be standing in for another delay. How the log starts
 * cannot, once the target has moved. */
static bool is_plain(const gf_pd_fit_problem *problem, const gf_pd_guess *guess)
{
    const int harmless[GF_PD_FIT_CHOICES] = {[GF_PD_FIT_LIMITED] = 1,
                                             [GF_PD_FIT_QUEUE] = 1 + problem->target_moves,
                                             [GF_PD_FIT_MOVING] = problem->target_moves};
    for (int i = 0; i < GF_PD_FIT_CHOICES; i++)
        if (guess->choices[i] > harmless[i])
            return false;
    return true;
}

static bool is_exact(const gf_pd_fit_problem *problem, const gf_pd_guess *guess)
{
    return sqrt(guess->variance) < GF_PD_LEAST_MISS * problem->range;
}

static void fit_again(void *branches, int64_t index, int worker)
{
    (void)worker;
    branch *search = (branch *)branches + index;
    const gf_pd_guess *leader = &search->leader;
    const bool exact = is_exact(search->problem, leader);
    if (is_plain(search->problem, leader) && (exact || fabs(leader->correlation) < PATTERNLESS))
        return;
    if ((!exact || search->best.delay <= leader->delay + 1) && try_usual_games(search))
        descend(search);
}

static const gf_pd_guess *best_of(const branch *branches, int count)
{
    const gf_pd_guess *best = &branches[0].best;
    for (int i = 1; i < count; i++)
        if (gf_pd_evidence_for(branches[i].problem, &branches[i].best, best) > 0)
            best = &branches[i].best;
    return best;
}

static void run_stage(branch *branches, int count, const gf_run *run, gf_work *stage)
{
    const gf_pd_guess leader = *best_of(branches, count);
    for (int i = 0; i < count; i++)
        branches[i].leader = leader;
    gf_parallel_for(count, run->threads, stage, branches);
}

/* An unstable loop magnifies its rounding, so only a guided replay can follow it. */
static bool needs_guidance(const gf_pd_fit_problem *problem, const gf_pd_guess *guided,
                           const gf_pd_guess *unguided)
{
    const gf_pd_model model = gf_pd_model_of_guess(problem, guided);
    const gf_pd_loop loop = gf_pd_loop_of(&model, GF_PD_POSITION);
    const gf_pd_gains gains = gf_pd_gains_of(&model.config, GF_PD_POSITION, loop.scale);
    return gains.kp > 0 && gf_pd_signs_of(&loop, gains).trend == GF_PD_GROWS &&
           100 * guided->variance < unguided->variance;
}

/* Widens the outcome, so that its intervals also cover a rival that cannot be ruled out. */
static void allow_for(gf_pd_fit_outcome *outcome, const gf_pd_guess *rival)
{
    outcome->least_delay =
        rival->delay < outcome->least_delay ? rival->delay : outcome->least_delay;
    outcome->most_delay = rival->delay > outcome->most_delay ? rival->delay : outcome->most_delay;
    for (int gain = GF_PD_FIT_KP; gain <= GF_PD_FIT_KD; gain++) {
        const double reach = GF_PD_DEVIATIONS_AT_95 * rival->deviations[gain];
        gf_interval *covered = &outcome->gains[gain];
        covered->low = fmax(0, fmin(covered->low, rival->values[gain] - reach));
        covered->high = fmax(covered->high, rival->values[gain] + reach);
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
    const gf_pd_guess *best = best_of(kept, count);
    *outcome = (gf_pd_fit_outcome){*best, best->delay, best->delay, {{GF_NONE, 0}, {GF_NONE, 0}}};
    for (int i = 0; i < count; i++) {
        if (unguided[i].failed)
            return false;
        if (gf_pd_evidence_for(problem, best, &kept[i].best) < GF_PD_FIT_DOUBT)
            allow_for(outcome, &kept[i].best);
    }
    return true;
}
