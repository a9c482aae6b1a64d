#include "bounce/game/batch.h"
#include "bounce/game/game.h"
#include "core/parallel.h"

#include <stdlib.h>

/* ---- One game */

typedef struct {
    gf_bounce_outcome outcome;
    int64_t contacts, paddle_hits, lives_lost;
    double last_three_from, longest_wait, top_speed;
    double shallow_time, most_shallow_time; /* in this wait, and in any */
    gf_bounce_final_state final_state;
    int64_t lives_needed;
    bool finished;
    gf_bounce_sighting sightings[GF_BOUNCE_GLITCH_COUNT];
    double fall_times[]; /* if they are wanted; null for a brick that stood */
} game_result;

/* Time alone is no cap: between walls that barely admit the ball, contacts take none. */
static int64_t most_contacts(const gf_bounce_court *court)
{
    return 100000 + 1000 * court->census.hits;
}

static void count_contact(const gf_bounce_game *game, const gf_bounce_contact *contact,
                          double waiting_since, game_result *result)
{
    result->contacts++;
    result->longest_wait = gf_bounce_max(result->longest_wait, game->t - waiting_since);
    if (contact->broke && game->bricks_left == 3)
        result->last_three_from = game->t;
    result->paddle_hits += contact->surface == GF_BOUNCE_PADDLE;
    if (contact->surface == GF_BOUNCE_PADDLE ||
        (contact->broke && game->court->config.speedup_bricks.count > 0))
        result->top_speed = gf_bounce_max(result->top_speed, gf_vec2_length(contact->velocity));
    gf_bounce_sighting *seen = &result->sightings[contact->glitch];
    if (contact->glitch != GF_BOUNCE_NO_GLITCH && seen->contacts == 0)
        *seen = (gf_bounce_sighting){0, result->contacts, game->frame.approach,
                                     game->frame.contacts_since_approach,
                                     gf_bounce_paddle_at(&game->paddle, game->t)};
}

static void count_flight(gf_vec2 velocity, double duration, bool starts_wait, game_result *result)
{
    if (starts_wait)
        result->shallow_time = 0;
    if (fabs(velocity.y) < tan(GF_BOUNCE_SHALLOW_DEG * M_PI / 180) * fabs(velocity.x))
        result->shallow_time += duration;
    result->most_shallow_time = gf_bounce_max(result->most_shallow_time, result->shallow_time);
}

static gf_bounce_outcome play_to_end(gf_bounce_game *game, int64_t lives, game_result *result,
                                     double *fall_times)
{
    const gf_bounce_court *court = game->court;
    const int64_t walled_off = court->census.destructible - (int64_t)court->target_count;
    bool sent_level = false;
    gf_bounce_contact contact;
    while (game->bricks_left > walled_off) {
        const double waiting_since = game->returned_at, left_at = game->t;
        const gf_vec2 velocity = game->ball.velocity;
        const gf_bounce_state state = gf_bounce_game_step(game, &contact);
        if (state == GF_BOUNCE_AT_REST)
            return GF_BOUNCE_IN_A_LOOP;
        if (game->t > court->config.max_time || result->contacts == most_contacts(court))
            return GF_BOUNCE_CAPPED;
        count_flight(velocity, game->t - left_at, left_at == waiting_since, result);
        count_contact(game, &contact, waiting_since, result);
        if (fall_times && contact.broke)
            fall_times[contact.brick] = game->t;
        if (contact.surface == GF_BOUNCE_PADDLE)
            sent_level = contact.velocity.y == 0;
        if (state == GF_BOUNCE_ESCAPED)
            return GF_BOUNCE_OUT_OF_FIELD;
        if (state == GF_BOUNCE_LOOPING)
            return sent_level ? GF_BOUNCE_SENT_LEVEL : GF_BOUNCE_IN_A_LOOP;
        if (state == GF_BOUNCE_LOST && ++result->lives_lost == lives)
            return GF_BOUNCE_OUT_OF_LIVES;
        if (state == GF_BOUNCE_LOST)
            gf_bounce_game_serve(game);
    }
    return walled_off > 0 ? GF_BOUNCE_WALLED_OFF : GF_BOUNCE_CLEARED;
}

/* A game that ran out of lives is given more, which counts towards nothing else. */
static void count_lives_needed(gf_bounce_game *game, game_result *result)
{
    game_result more = {result->outcome, result->contacts, .lives_lost = result->lives_lost};
    if (more.outcome == GF_BOUNCE_OUT_OF_LIVES) {
        gf_bounce_game_serve(game);
        more.outcome = play_to_end(game, INT64_MAX, &more, NULL);
    }
    result->lives_needed = more.lives_lost + 1;
    result->finished = more.outcome == GF_BOUNCE_CLEARED;
}

/* ---- Tallies */

bool gf_bounce_tally_open(gf_bounce_tally *tally)
{
    *tally = (gf_bounce_tally){.times = gf_sample_new()};
    return tally->times;
}

void gf_bounce_tally_close(gf_bounce_tally *tally)
{
    gf_sample_free(tally->times);
}

static void add_glitches(gf_bounce_tally *tally, const game_result *game)
{
    for (size_t i = 0; i < GF_BOUNCE_GLITCH_COUNT; i++) {
        if (game->sightings[i].contacts == 0)
            continue;
        const int64_t earlier = tally->glitched_games[i]++;
        if (earlier < GF_BOUNCE_SIGHTINGS) {
            tally->sightings[i][earlier] = game->sightings[i];
            tally->sightings[i][earlier].game = tally->games;
        }
    }
}

static void add_game(gf_bounce_tally *tally, const game_result *game, bool has_paddle)
{
    tally->games++;
    if (tally->outcomes[game->outcome]++ == 0)
        tally->examples[game->outcome] = game->final_state;
    add_glitches(tally, game);
    tally->level_loops +=
        game->outcome == GF_BOUNCE_IN_A_LOOP && game->final_state.ball.velocity.y == 0;
    tally->long_waits += game->most_shallow_time > GF_BOUNCE_LONG_WAIT;
    gf_moments_add(&tally->shallow_times, game->most_shallow_time);
    gf_moments_add(&tally->lives_needed, (double)game->lives_needed);
    tally->unfinished += !game->finished;
    tally->contacts += game->contacts;
    tally->paddle_hits += game->paddle_hits;
    tally->lives_lost += game->lives_lost;
    tally->top_speed = gf_bounce_max(tally->top_speed, game->top_speed);
    if (has_paddle)
        gf_moments_add(&tally->longest_waits, game->longest_wait);
    if (game->outcome == GF_BOUNCE_CLEARED) {
        gf_sample_add(tally->times, game->final_state.t);
        gf_moments_add(&tally->last_three, game->final_state.t - game->last_three_from);
    }
}

static gf_estimate estimate(double value, gf_interval interval, double scale)
{
    return (gf_estimate){value, scale * interval.low, scale * interval.high};
}

static const gf_estimate UNKNOWN = {GF_NULL, GF_NULL, GF_NULL};

/* Student's interval knows nothing of the `least` that a value can be. */
static gf_estimate mean_of(const gf_moments *values, double least)
{
    gf_estimate mean = estimate(gf_moments_mean(values), gf_moments_interval(values), 1);
    mean.low = mean.low < least ? least : mean.low;
    return mean;
}

/* Capped games are right-censored: they rank above all that were cleared, with no known time. */
static gf_estimate percentile(const gf_bounce_tally *tally, double fraction)
{
    const double cleared = (double)tally->outcomes[GF_BOUNCE_CLEARED];
    const double ranked = cleared + (double)tally->outcomes[GF_BOUNCE_CAPPED];
    if (ranked == cleared)
        return estimate(gf_sample_quantile(tally->times, fraction),
                        gf_sample_quantile_interval(tally->times, fraction), 1);
    const double half = 1.96 * sqrt(fraction * (1 - fraction) / ranked);
    double times[] = {fraction, fraction - half, fraction + half};
    for (size_t i = 0; i < GF_COUNT(times); i++)
        times[i] = times[i] * ranked > cleared
                       ? GF_NULL
                       : gf_sample_quantile(tally->times, times[i] * ranked / cleared);
    return isnan(times[0]) ? UNKNOWN : (gf_estimate){times[0], times[1], times[2]};
}

gf_bounce_summary gf_bounce_tally_summary(const gf_bounce_tally *tally)
{
    const int64_t *outcomes = tally->outcomes, cleared = outcomes[GF_BOUNCE_CLEARED];
    const gf_moments *times = gf_sample_moments(tally->times);
    const double games = (double)tally->games, last_three = gf_moments_mean(&tally->last_three);
    return (gf_bounce_summary){
        .census = tally->census,
        .games_played = tally->games,
        .cleared_games = cleared,
        .lost_games = outcomes[GF_BOUNCE_OUT_OF_LIVES],
        .stuck_games = outcomes[GF_BOUNCE_SENT_LEVEL] + outcomes[GF_BOUNCE_IN_A_LOOP] +
                       outcomes[GF_BOUNCE_WALLED_OFF] + outcomes[GF_BOUNCE_OUT_OF_FIELD],
        .capped_games = outcomes[GF_BOUNCE_CAPPED],
        .clear_percent = estimate(100 * (double)cleared / games,
                                  gf_proportion_interval(cleared, tally->games), 100),
        .mean_time = mean_of(times, 0),
        .p10_time = percentile(tally, 0.1),
        .median_time = percentile(tally, 0.5),
        .p90_time = percentile(tally, 0.9),
        .last_three_time = last_three,
        .last_three_percent = 100 * last_three / gf_moments_mean(times),
        .mean_contacts = (double)tally->contacts / games,
        .mean_paddle_hits = (double)tally->paddle_hits / games,
        .mean_lives_lost = (double)tally->lives_lost / games,
        .longest_wait = tally->longest_waits.count ? tally->longest_waits.greatest : GF_NULL,
        .mean_longest_wait = gf_moments_mean(&tally->longest_waits),
        .top_speed = tally->top_speed,
        .mean_lives_needed =
            tally->unfinished < tally->games ? mean_of(&tally->lives_needed, 1) : UNKNOWN,
        .unfinished_games = tally->unfinished,
    };
}

/* ---- Many games */

/* Padded, so that two threads never write to one cache line. */
typedef struct {
    gf_bounce_game game;
    char padding[64];
} worker_game;

typedef struct {
    const gf_bounce_court *court;
    int64_t seed;
    worker_game *workers; /* one for each thread */
    gf_bounce_tally *tallies;
    size_t tally_count;
    bool plays_on;
    gf_moments *falls;
    size_t timed_bricks;
} game_batch;

static void play_game(void *context, int64_t index, int worker, void *slot)
{
    const game_batch *batch = context;
    gf_bounce_game *game = &batch->workers[worker].game;
    game_result *result = slot;
    for (size_t i = 0; i < batch->timed_bricks; i++)
        result->fall_times[i] = GF_NULL;
    gf_bounce_game_start(game, gf_random_stream(batch->seed, index));
    result->top_speed = gf_vec2_length(game->ball.velocity);
    result->outcome = play_to_end(game, batch->court->config.lives, result,
                                  batch->timed_bricks > 0 ? result->fall_times : NULL);
    result->final_state = (gf_bounce_final_state){
        game->bricks_left, game->ball, game->t, game->cycle.lifetime ? game->t - game->cycle.t : 0};
    if (batch->plays_on)
        count_lives_needed(game, result);
}

static bool tally_game(void *context, int64_t index, void *slot)
{
    (void)index;
    const game_batch *batch = context;
    const game_result *result = slot;
    for (size_t i = 0; i < batch->tally_count; i++)
        add_game(&batch->tallies[i], result, batch->court->config.floor == GF_BOUNCE_OPEN_FLOOR);
    for (size_t i = 0; i < batch->timed_bricks; i++)
        if (!isnan(result->fall_times[i]))
            gf_moments_add(&batch->falls[i], result->fall_times[i]);
    return true;
}

bool gf_bounce_play_batch(const gf_bounce_court *court, const gf_run *run, gf_bounce_tally *tallies,
                          size_t tally_count, double *fall_times, bool plays_on, gf_error *error)
{
    enum { BYTES_PER_THREAD = 1 << 20 };
    gf_run limited = *run;
    limited.threads =
        (int)gf_clamp(fmin(run->threads, (double)court->config.games), 1, GF_MAX_THREADS);
    game_batch batch = {court,   run->seed,   calloc((size_t)limited.threads, sizeof(worker_game)),
                        tallies, tally_count, plays_on};
    batch.timed_bricks = fall_times ? court->level->brick_count : 0;
    batch.falls = calloc(batch.timed_bricks + 1, sizeof *batch.falls);
    bool ok = batch.workers && batch.falls;
    for (int i = 0; ok && i < limited.threads; i++)
        ok = gf_bounce_game_open(&batch.workers[i].game, court);

    const size_t size = sizeof(game_result) + batch.timed_bricks * sizeof(double);
    const int per_thread = (int)gf_min_size(1 + BYTES_PER_THREAD / size, 1024);
    const gf_trials trials = {court->config.games, size, per_thread, play_game, tally_game, &batch};
    ok = ok ? gf_run_trials(&trials, &limited, error) : gf_fail_memory(error);
    for (size_t i = 0; ok && fall_times && i < batch.timed_bricks; i++)
        fall_times[i] = gf_moments_mean(&batch.falls[i]);
    for (size_t i = 0; i < tally_count; i++)
        gf_bounce_census_add(&tallies[i].census, court->census);

    for (int i = 0; batch.workers && i < limited.threads; i++)
        gf_bounce_game_close(&batch.workers[i].game);
    free(batch.workers);
    free(batch.falls);
    return ok;
}
