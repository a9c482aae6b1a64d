/* Monte Carlo estimates of how long a game lasts, beside the exact mean from markov.c. */
#include "core/math/stats.h"
#include "core/parallel.h"
#include "core/text/number.h"
#include "corridor/findings.h"
#include "corridor/game/game.h"
#include "corridor/layout/fields.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    int64_t corridors, anomalies, different, mistakes, caught;
    bool won;
} score;

typedef struct {
    const gf_corridor_rules *rules;
    const gf_corridor_pool *pool;
    int64_t seed, max_corridors;
    gf_sample *lengths;
    score total;
    int64_t games, capped;
} simulation;

static bool turns_back(gf_corridor_game *game)
{
    return game->anomaly == GF_CORRIDOR_CLEAN
               ? gf_random_chance(&game->random, game->rules->false_alarm_rate)
               : !gf_random_chance(&game->random, game->pool->anomalies[game->anomaly].difficulty);
}

static void play_game(void *context, int64_t index, int worker, void *outcome)
{
    (void)worker;
    const simulation *sim = context;
    gf_corridor_game game = {sim->rules, sim->pool, gf_random_stream(sim->seed, index)};
    bool met[GF_CORRIDOR_MAX_ANOMALIES] = {0};
    score *played = outcome;
    for (; !played->won && played->corridors < sim->max_corridors; played->corridors++) {
        gf_corridor_draw_stage(&game);
        if (game.anomaly != GF_CORRIDOR_CLEAN) {
            played->anomalies++;
            played->different += !met[game.anomaly];
            met[game.anomaly] = true;
        }
        if (gf_corridor_is_caught(&game)) {
            played->caught++;
            continue;
        }
        const gf_corridor_answer answer = gf_corridor_judge(&game, turns_back(&game));
        played->mistakes += answer == GF_CORRIDOR_WRONG;
        played->won = answer == GF_CORRIDOR_WON;
    }
}

static bool tally(void *context, int64_t index, void *outcome)
{
    (void)index;
    simulation *sim = context;
    const score *played = outcome;
    gf_sample_add(sim->lengths, (double)played->corridors);
    sim->total.corridors += played->corridors;
    sim->total.anomalies += played->anomalies;
    sim->total.different += played->different;
    sim->total.mistakes += played->mistakes;
    sim->total.caught += played->caught;
    sim->capped += !played->won;
    return true;
}

static void summarise(const simulation *sim, gf_corridor_outcome *outcome)
{
    const gf_moments *moments = gf_sample_moments(sim->lengths);
    const gf_interval interval = gf_moments_interval(moments);
    const double games = moments->count > 0 ? (double)moments->count : GF_NULL;
    outcome->mean_corridors = (double)sim->total.corridors / games;
    outcome->mean_corridors_low = interval.low;
    outcome->mean_corridors_high = interval.high;
    outcome->sd_corridors = gf_moments_deviation(moments);
    outcome->mean_anomalies = (double)sim->total.anomalies / games;
    outcome->mean_anomalies_seen = (double)sim->total.different / games;
    outcome->mean_mistakes = (double)sim->total.mistakes / games;
    outcome->mean_caught = (double)sim->total.caught / games;
    outcome->games_played = sim->games;
    outcome->capped_games = sim->capped;
    const int64_t won = moments->count - sim->capped;
    for (int percent = 0; percent <= 100; percent++) {
        const bool is_known = won > 0 && percent * moments->count <= 100 * won;
        outcome->percentiles[percent] =
            is_known ? gf_sample_quantile(sim->lengths, percent / 100.0) : GF_NULL;
    }
}

/* Games that mostly end at the cap show only that they do, and a second's worth of them shows it.
 */
static int64_t games_worth_playing(const simulation *sim, int64_t games, double expected,
                                   gf_findings *findings)
{
    enum { FUTILE_RATIO = 3, CORRIDORS_A_SECOND = 10000000 };
    const int64_t enough = (CORRIDORS_A_SECOND + sim->max_corridors - 1) / sim->max_corridors;
    if (expected < FUTILE_RATIO * (double)sim->max_corridors || games <= enough)
        return games;
    gf_findings_add(findings, GF_CORRIDOR_FINDING(FUTILE_GAMES),
                    GF_EVIDENCE(GF_FIGURE("expected_corridors", expected)),
                    "A game takes about %s corridors, so most would be stopped at %" PRId64
                    ". Only %" PRId64 " of %" PRId64 " were played.\n"
                    "Lower `goal`, `miss_rate` or `false_alarm_rate`.",
                    gf_format_rounded(expected, 3).text, sim->max_corridors, enough, games);
    return enough;
}

static bool play_games(simulation *sim, int64_t games, double expected, const gf_run *run,
                       gf_error *error)
{
    if (!isfinite(expected)) {
        sim->capped = sim->games = games;
        gf_findings_add(
            run->findings, GF_CORRIDOR_FINDING(UNWINNABLE), NULL,
            "This player can never win, so no game was played out.\n"
            "Lower `miss_rate`, `false_alarm_rate` or `caught_rate`, or ease the rules.");
        return true;
    }
    const double work = (double)games * fmin(expected, (double)sim->max_corridors);
    if (work > GF_MAX_FRAMES)
        return gf_fail(error,
                       "these games would take about %s corridors in all; the most is %d, so lower "
                       "games or max_corridors",
                       gf_format_rounded(work, 2).text, GF_MAX_FRAMES);
    sim->games = games_worth_playing(sim, games, expected, run->findings);
    const gf_trials trials = {sim->games, sizeof(score), 4096, play_game, tally, sim};
    if (!gf_run_trials(&trials, run, error))
        return false;
    if (sim->capped > 0)
        gf_findings_add(run->findings, GF_CORRIDOR_FINDING(CAPPED_GAMES),
                        GF_EVIDENCE(GF_FIGURE("capped_games", sim->capped)),
                        "%" PRId64 " games were stopped after %" PRId64
                        " corridors, so the means are too "
                        "low.\nRaise `max_corridors`.",
                        sim->capped, sim->max_corridors);
    return true;
}

bool gf_corridor_play(const gf_corridor_rules *rules, const gf_corridor_pool *pool,
                      const gf_corridor_trials *trials, const gf_run *run,
                      gf_corridor_outcome *outcome, gf_error *error)
{
    const gf_run usual = gf_default_run();
    run = run ? run : &usual;
    if (!gf_fields_check(gf_corridor_trials_fields, trials, error))
        return false;
    gf_corridor_pool *resolved = gf_corridor_resolve_pool(rules, pool, error);
    if (!resolved)
        return false;
    const double expected = gf_corridor_expected_corridors(rules, resolved);
    const bool exact = isfinite(expected) && gf_corridor_expected_is_exact(rules, resolved);
    *outcome =
        (gf_corridor_outcome){.expected_corridors = exact ? gf_round_to(expected, 14) : GF_NULL};

    simulation sim = {rules, resolved, run->seed, trials->max_corridors, gf_sample_new()};
    const bool ok =
        sim.lengths ? play_games(&sim, trials->games, expected, run, error) : gf_fail_memory(error);
    if (ok)
        summarise(&sim, outcome);
    gf_sample_free(sim.lengths);
    free(resolved);
    return ok;
}
