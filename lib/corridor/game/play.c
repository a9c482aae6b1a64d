#include "core/findings.h"
#include "core/math/stats.h"
#include "core/parallel.h"
#include "core/text/number.h"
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
    int64_t capped;
} tournament;

static bool turns_back(gf_corridor_game *game)
{
    return game->anomaly == GF_CORRIDOR_CLEAN
               ? gf_random_chance(&game->random, game->rules->false_alarm_rate)
               : !gf_random_chance(&game->random, game->pool->anomalies[game->anomaly].difficulty);
}

static void play_game(void *context, int64_t index, int worker, void *outcome)
{
    (void)worker;
    const tournament *all = context;
    gf_corridor_game game = {all->rules, all->pool, gf_random_stream(all->seed, index)};
    bool met[GF_CORRIDOR_MAX_ANOMALIES] = {0};
    score *one = outcome;
    for (; !one->won && one->corridors < all->max_corridors; one->corridors++) {
        gf_corridor_draw_stage(&game);
        if (game.anomaly != GF_CORRIDOR_CLEAN) {
            one->anomalies++;
            one->different += !met[game.anomaly];
            met[game.anomaly] = true;
        }
        if (gf_corridor_is_caught(&game)) {
            one->caught++;
            continue;
        }
        const gf_corridor_answer answer = gf_corridor_judge(&game, turns_back(&game));
        one->mistakes += answer == GF_CORRIDOR_WRONG;
        one->won = answer == GF_CORRIDOR_WON;
    }
}

static bool tally(void *context, int64_t index, void *outcome)
{
    (void)index;
    tournament *all = context;
    const score *one = outcome;
    gf_sample_add(all->lengths, (double)one->corridors);
    all->total.corridors += one->corridors;
    all->total.anomalies += one->anomalies;
    all->total.different += one->different;
    all->total.mistakes += one->mistakes;
    all->total.caught += one->caught;
    all->capped += !one->won;
    return true;
}

static void summarise(const tournament *all, gf_corridor_outcome *outcome)
{
    const gf_moments *moments = gf_sample_moments(all->lengths);
    const gf_interval interval = gf_moments_interval(moments);
    const double games = moments->count > 0 ? (double)moments->count : GF_NULL;
    outcome->mean_corridors = (double)all->total.corridors / games;
    outcome->mean_corridors_low = interval.low;
    outcome->mean_corridors_high = interval.high;
    outcome->sd_corridors = gf_moments_deviation(moments);
    outcome->mean_anomalies = (double)all->total.anomalies / games;
    outcome->mean_anomalies_seen = (double)all->total.different / games;
    outcome->mean_mistakes = (double)all->total.mistakes / games;
    outcome->mean_caught = (double)all->total.caught / games;
    outcome->capped_games = all->capped;
    for (size_t i = 0; i < GF_COUNT(outcome->percentiles); i++)
        outcome->percentiles[i] =
            moments->count > 0 ? gf_sample_quantile(all->lengths, (double)i / 100) : GF_NULL;
}

static bool play_games(tournament *all, int64_t games, double expected, const gf_run *run,
                       gf_error *error)
{
    if (!isfinite(expected)) {
        all->capped = games;
        gf_find(run->findings, GF_WARNING, "unwinnable", NULL,
                "This player can never win, so no game was played out.\n"
                "Lower miss_rate, false_alarm_rate or caught_rate, or ease the rules.");
        return true;
    }
    const double work = (double)games * fmin(expected, (double)all->max_corridors);
    if (work > GF_MAX_FRAMES)
        return gf_fail(error,
                       "these games would take about %s corridors in all; the most is %d, so lower "
                       "games or max_corridors",
                       gf_format_rounded(work, 2).text, GF_MAX_FRAMES);
    const gf_trials trials = {games, sizeof(score), 4096, play_game, tally, all};
    if (!gf_run_trials(&trials, run, error))
        return false;
    if (all->capped > 0)
        gf_find(run->findings, GF_WARNING, "capped-games",
                GF_EVIDENCE(GF_FIGURE("capped_games", all->capped)),
                "%" PRId64 " games were stopped after %" PRId64 " corridors, so the means are too "
                "low.\nRaise max_corridors.",
                all->capped, all->max_corridors);
    return true;
}

bool gf_corridor_play(const gf_corridor_rules *rules, const gf_corridor_pool *pool,
                      const gf_corridor_trials *trials, const gf_run *run,
                      gf_corridor_outcome *outcome, gf_error *error)
{
    if (!gf_fields_check(gf_corridor_trials_fields, trials, error))
        return false;
    gf_corridor_pool *resolved = gf_corridor_resolve_pool(rules, pool, error);
    if (!resolved)
        return false;
    const double expected = gf_corridor_expected(rules, resolved);
    const bool exact = isfinite(expected) && gf_corridor_expected_is_exact(rules, resolved);
    *outcome =
        (gf_corridor_outcome){.games_played = trials->games,
                              .expected_corridors = exact ? gf_round_to(expected, 14) : GF_NULL};

    tournament all = {rules, resolved, run->seed, trials->max_corridors, gf_sample_new()};
    const bool ok =
        all.lengths ? play_games(&all, trials->games, expected, run, error) : gf_fail_memory(error);
    if (ok)
        summarise(&all, outcome);
    gf_sample_free(all.lengths);
    free(resolved);
    return ok;
}
