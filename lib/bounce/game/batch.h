/* A batch of games on one court, played in parallel, and what they add up to. */
#ifndef GF_BOUNCE_GAME_BATCH_H
#define GF_BOUNCE_GAME_BATCH_H

#include "bounce/game/court.h"
#include "core/math/stats.h"

typedef enum {
    GF_BOUNCE_CLEARED,
    GF_BOUNCE_OUT_OF_LIVES,
    GF_BOUNCE_CAPPED,
    /* The ways to be stuck */
    GF_BOUNCE_SENT_LEVEL, /* by the paddle */
    GF_BOUNCE_IN_A_LOOP,  /* or at rest */
    GF_BOUNCE_WALLED_OFF, /* only bricks that cannot be reached are left */
    GF_BOUNCE_OUT_OF_FIELD,
    GF_BOUNCE_OUTCOME_COUNT
} gf_bounce_outcome;

/* The band on either side of level that games are commonly patched to exclude. */
#define GF_BOUNCE_SHALLOW_DEG 10.0
/* Seconds within that band, between two paddle hits, that make a wait a long one. */
#define GF_BOUNCE_LONG_WAIT 60.0

/* How a game stood when it ended. */
typedef struct {
    int64_t bricks_left;
    gf_bounce_ball ball;
    double t, period; /* of its loop, if it was in one */
} gf_bounce_final_state;

enum { GF_BOUNCE_GLITCH_COUNT = GF_BOUNCE_BALL_ESCAPES + 1, GF_BOUNCE_SIGHTINGS = 32 };

/* The first time that one game had a glitch. */
typedef struct {
    int64_t game, contacts; /* both from 1 */
    gf_bounce_ball approach;
    int64_t contacts_since_approach;
    double paddle_x;
} gf_bounce_sighting;

typedef struct {
    gf_bounce_census census;
    int64_t games, outcomes[GF_BOUNCE_OUTCOME_COUNT];
    int64_t contacts, paddle_hits, lives_lost;
    gf_sample *times; /* of the games that were cleared */
    gf_moments last_three, longest_waits;
    double top_speed;
    gf_bounce_final_state examples[GF_BOUNCE_OUTCOME_COUNT]; /* the first game to end in each way */
    int64_t level_loops;
    int64_t long_waits;       /* games that had one */
    gf_moments shallow_times; /* the most that each game spent in the band in one wait */
    gf_moments lives_needed;
    int64_t unfinished; /* whatever their lives */
    int64_t glitched_games[GF_BOUNCE_GLITCH_COUNT];
    gf_bounce_sighting sightings[GF_BOUNCE_GLITCH_COUNT]
                                [GF_BOUNCE_SIGHTINGS]; /* of the first of them */
} gf_bounce_tally;

/* False if memory ran out. Close it either way. */
bool gf_bounce_tally_open(gf_bounce_tally *tally);
void gf_bounce_tally_close(gf_bounce_tally *tally);
gf_bounce_summary gf_bounce_tally_summary(const gf_bounce_tally *tally);

/* Plays the court's games, and adds them to each of `tallies`. `fall_times` may be NULL, or gets
 * the mean time at which each brick broke. With `plays_on`, lost games go on, to count the lives
 * needed. */
bool gf_bounce_play_batch(const gf_bounce_court *court, const gf_run *run, gf_bounce_tally *tallies,
                          size_t tally_count, double *fall_times, bool plays_on, gf_error *error);

#endif
