/* The search among guesses. Each delay is followed apart: a guided fit finds the gains from afar, a
 * free replay sharpens them, and then each choice is tried the other ways until none gains. */
#include "core/parallel.h"
#include "pd/fit_problem.h"
#include "pd/loop.h"

enum { LONGEST_DELAY = 6, FREQUENCIES = 14, MOST_ROUNDS = 4 };

/* A delay whose guided variance is this many times the best is not followed further. */
#define HOPELESS 20

typedef struct {
    const gf_pd_fit_problem *problem;
    gf_pd_guess best;
    bool failed;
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
    *(double *)peak = fmax(*(double *)peak, gf_length3(force));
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

static void fit_freely(void *branches, int64_t index, int worker)
{
    (void)worker;
    branch *search = (branch *)branches + index;
    search->best.guided = false;
    search->failed |= !gf_pd_solve_guess(search->problem, &search->best);
    attempt(search,
            scanned(search->problem,
                    (gf_pd_guess){.delay = search->best.delay})); /* noise misleads a guided fit */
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

/* Returns how many branches are left. */
static int drop_hopeless(branch *branches, int count)
{
    const double bound = HOPELESS * best_of(branches, count)->variance;
    int kept = 0;
    for (int i = 0; i < count; i++)
        if (!(branches[i].best.variance > bound) || branches[i].failed)
            branches[kept++] = branches[i];
    return kept;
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
    gf_pd_guess *best = &outcome->best;
    outcome->least_delay =
        rival->delay < outcome->least_delay ? rival->delay : outcome->least_delay;
    outcome->most_delay = rival->delay > outcome->most_delay ? rival->delay : outcome->most_delay;
    for (int gain = GF_PD_FIT_KP; gain <= GF_PD_FIT_KD; gain++)
        best->deviations[gain] =
            fmax(best->deviations[gain],
                 fabs(rival->values[gain] - best->values[gain]) / 2 + rival->deviations[gain]);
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
    if (sqrt(guided[0].best.variance) < GF_PD_LEAST_MISS * problem->range)
        count = 1; /* nothing can beat it */
    gf_parallel_for(count - 1, run->threads, fit_guided, guided + 1);
    count = drop_hopeless(guided, count);
    memcpy(unguided, guided, (size_t)count * sizeof *guided);
    gf_parallel_for(count, run->threads, fit_freely, unguided);

    const branch *kept = needs_guidance(problem, best_of(guided, count), best_of(unguided, count))
                             ? guided
                             : unguided;
    const gf_pd_guess *best = best_of(kept, count);
    *outcome = (gf_pd_fit_outcome){*best, best->delay, best->delay};
    for (int i = 0; i < count; i++) {
        if (unguided[i].failed)
            return false;
        if (gf_pd_evidence_for(problem, best, &kept[i].best) < GF_PD_FIT_DOUBT)
            allow_for(outcome, &kept[i].best);
    }
    return true;
}
