#include "fall/bot/statistics.h"

#include "core/math/stats.h"

#include <stdlib.h>

struct gf_fall_tally {
    const gf_fall_setup *setup;
    gf_sample *lines;
    gf_moments score, end_level;
    int64_t games, capped, pieces, denied;
    int64_t ended_at[GF_FALL_MAX_LEVEL + 1], topped_out_at[GF_FALL_MAX_LEVEL + 1]; /* by level */
    int64_t capped_at[GF_FALL_MAX_LEVEL + 1];
};

gf_fall_tally *gf_fall_tally_new(const gf_fall_setup *setup)
{
    gf_fall_tally *tally = calloc(1, sizeof *tally);
    if (!tally)
        return NULL;
    tally->setup = setup;
    tally->lines = gf_sample_new();
    if (tally->lines)
        return tally;
    free(tally);
    return NULL;
}

void gf_fall_tally_free(gf_fall_tally *tally)
{
    if (tally)
        gf_sample_free(tally->lines);
    free(tally);
}

void gf_fall_tally_add(gf_fall_tally *tally, const gf_fall_outcome *game)
{
    gf_sample_add(tally->lines, (double)game->lines);
    gf_moments_add(&tally->score, (double)game->score);
    tally->games++;
    tally->capped += game->ending == GF_FALL_CAPPED;
    tally->pieces += game->pieces;
    tally->denied += game->denied;
    if (game->end_level != GF_NULL_INT) {
        gf_moments_add(&tally->end_level, game->end_level);
        tally->ended_at[game->end_level]++;
        tally->capped_at[game->end_level] += game->ending == GF_FALL_CAPPED;
        tally->topped_out_at[game->end_level] += game->ending == GF_FALL_TOPPED_OUT;
    }
}

gf_fall_survival gf_fall_survival_start(const gf_fall_tally *tally)
{
    return (gf_fall_survival){tally->setup->config.rules.level - 1,
                              .reached = tally->end_level.count, .survival_percent = 100};
}

bool gf_fall_survival_next(const gf_fall_tally *tally, gf_fall_survival *row)
{
    if (row->ended == row->reached)
        return false;
    const gf_fall_setup *setup = tally->setup;
    row->level++;
    row->rows_per_frame =
        setup->config.clock.dt / gf_fall_curve_at(&setup->curve, row->level)->interval;
    row->reached -= row->ended;
    row->ended = tally->ended_at[row->level];
    row->topped_out = tally->topped_out_at[row->level];
    row->survival_percent *= 1 - (double)row->topped_out / (double)row->reached;
    return true;
}

/* Games are capped at the most lines, so the estimate is the empirical curve, cut off there. */
gf_vec2 gf_fall_survival_by_lines(const gf_fall_tally *tally, int step, int steps)
{
    const double uncapped = 1 - (double)tally->capped / (double)tally->games;
    return (gf_vec2){gf_sample_quantile(tally->lines, (step - 0.5) / steps),
                     100 * (1 - fmin((double)step / steps, uncapped))};
}

static int median_survival_level(const gf_fall_tally *tally)
{
    for (gf_fall_survival row = gf_fall_survival_start(tally); gf_fall_survival_next(tally, &row);)
        if (row.survival_percent <= 50 + 1e-9)
            return row.level;
    return GF_NULL_INT;
}

/* Null if a capped game, which would have gone further, could have moved it. */
static int median_end_level(const gf_fall_tally *tally)
{
    int64_t games = 0;
    for (int level = 0; tally->end_level.count > 0 && level <= GF_FALL_MAX_LEVEL; level++) {
        if (tally->capped_at[level] > 0 &&
            2 * (games + tally->ended_at[level] - tally->capped_at[level]) < tally->end_level.count)
            return GF_NULL_INT;
        games += tally->ended_at[level];
        if (2 * games >= tally->end_level.count)
            return level;
    }
    return GF_NULL_INT;
}

/* By Student's t, for something that is never negative. */
static gf_estimate estimate_mean(const gf_moments *moments)
{
    const gf_interval interval = gf_moments_interval(moments);
    return (gf_estimate){gf_moments_mean(moments), interval.low < 0 ? 0 : interval.low,
                         interval.high};
}

gf_fall_statistics gf_fall_statistics_of(const gf_fall_tally *tally)
{
    const bool timed = tally->setup->config.rules.timed;
    return (gf_fall_statistics){
        .games_played = tally->games,
        .capped_games = tally->capped,
        .mean_lines = estimate_mean(gf_sample_moments(tally->lines)),
        .mean_score = estimate_mean(&tally->score),
        .median_lines =
            2 * tally->capped < tally->games ? gf_sample_quantile(tally->lines, 0.5) : GF_NULL,
        .mean_pieces = (double)tally->pieces / (double)tally->games,
        .mean_end_level = gf_moments_mean(&tally->end_level),
        .median_end_level = median_end_level(tally),
        .unplayable_level = median_survival_level(tally),
        .denied_percent = timed ? 100 * (double)tally->denied / (double)tally->pieces : GF_NULL,
    };
}
