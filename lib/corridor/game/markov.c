/* The exact mean length of a game, as the time to absorption of a Markov chain on the count and
 * the run of clean corridors. It is solved by state elimination.
 *
 * With p the chance of a right answer it comes to (p^-goal - 1) / (1 - p) for the plain rules. The
 * chain also covers the final gate and forced anomalies, and since it never subtracts, it stays
 * accurate when a win is very unlikely. */
#include "corridor/game/game.h"

enum { MOST_RUNS = 33 };

/* What follows a state, until the game is won or the count is lost. */
typedef struct {
    double corridors, won;
    double lost[MOST_RUNS]; /* by the clean run with which the next attempt starts */
} absorption;

typedef struct {
    const gf_corridor_rules *rules;
    int runs;     /* the clean runs that differ: one, unless anomalies are forced */
    double found; /* the chance that an anomaly is answered rightly */
    double missed;
} chain;

static void add_scaled(absorption *sum, const absorption *part, double weight, int runs)
{
    if (weight == 0) /* the part may be endless */
        return;
    sum->corridors += weight * part->corridors;
    sum->won += weight * part->won;
    for (int run = 0; run < runs; run++)
        sum->lost[run] += weight * part->lost[run];
}

static double anomaly_chance(const chain *game, int run)
{
    return run >= game->rules->force_after ? 1 : game->rules->anomaly_rate;
}

static int after_clean(const chain *game, int run)
{
    return run + 1 < game->runs ? run + 1 : 0;
}

/* One corridor, given what follows each right answer. */
static absorption step(const chain *game, int run, const absorption *if_found,
                       const absorption *if_clean)
{
    const double anomalous = anomaly_chance(game, run), alarm = game->rules->false_alarm_rate;
    absorption result = {.corridors = 1};
    result.lost[0] += anomalous * game->missed;
    result.lost[after_clean(game, run)] += (1 - anomalous) * alarm;
    add_scaled(&result, if_found, anomalous * game->found, game->runs);
    add_scaled(&result, if_clean, (1 - anomalous) * (1 - alarm), game->runs);
    return result;
}

/* A state that may lead back to itself is repeated until it leads to a win or to a lower run. */
static absorption repeated(const absorption *once, int lower_runs)
{
    double leaves = once->won;
    for (int run = 0; run < lower_runs; run++)
        leaves += once->lost[run];
    absorption result = {.corridors = leaves > 0 ? 0 : INFINITY};
    add_scaled(&result, once, leaves > 0 ? 1 / leaves : 0, lower_runs);
    return result;
}

static void at_goal(const chain *game, absorption *from)
{
    const absorption won = {.won = 1}, nothing = {0};
    const absorption once = step(game, 0, &nothing, &won);
    const absorption gate = repeated(&once, game->runs);
    for (int run = 0; run < game->runs; run++)
        from[run] = game->rules->final_gate ? step(game, run, &gate, &won) : won;
}

static double found_chance(const gf_corridor_anomaly *anomaly)
{
    return (1 - anomaly->caught_rate) * (1 - anomaly->difficulty);
}

static chain chain_of(const gf_corridor_rules *rules, const gf_corridor_pool *pool)
{
    double total = 0, found = 0, missed = 0;
    for (const gf_corridor_anomaly *one = pool->anomalies; one < pool->anomalies + pool->count;
         one++) {
        total += one->weight;
        found += one->weight * found_chance(one);
        missed += one->weight * (one->caught_rate + (1 - one->caught_rate) * one->difficulty);
    }
    return (chain){rules, rules->force_after < MOST_RUNS ? rules->force_after + 1 : 1,
                   found / total, missed / total};
}

double gf_corridor_expected_corridors(const gf_corridor_rules *rules, const gf_corridor_pool *pool)
{
    const chain game = chain_of(rules, pool);
    absorption from[MOST_RUNS] = {0};
    at_goal(&game, from);
    for (int count = rules->goal; count > 0; count--) {
        const absorption after_anomaly = from[0];
        for (int run = 0; run < game.runs; run++)
            from[run] = step(&game, run, &after_anomaly, &from[after_clean(&game, run)]);
    }
    /* Folds each run's attempt into those of the lower runs, until only the first is left. */
    for (int last = game.runs - 1; last > 0; last--) {
        const absorption onwards = repeated(&from[last], last);
        for (int run = 0; run < last; run++)
            add_scaled(&from[run], &onwards, from[run].lost[last], last);
    }
    return gf_or_default(repeated(&from[0], 0).corridors, INFINITY);
}

bool gf_corridor_expected_is_exact(const gf_corridor_rules *rules, const gf_corridor_pool *pool)
{
    double least = 1, most = 0;
    for (size_t i = 0; i < pool->count; i++) {
        if (pool->anomalies[i].weight > 0) {
            least = fmin(least, found_chance(&pool->anomalies[i]));
            most = fmax(most, found_chance(&pool->anomalies[i]));
        }
    }
    return rules->repeats || least == most;
}
