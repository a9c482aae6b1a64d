/* Statistics over a batch of games, in constant memory. Survival is the Kaplan-Meier estimate, in
 * which a capped game is right-censored: it counts for as long as it was played. */
#ifndef GF_FALL_BOT_STATISTICS_H
#define GF_FALL_BOT_STATISTICS_H

#include "fall/game/setup.h"

/* The running totals of games that were played under one setup, which must outlive it. */
typedef struct gf_fall_tally gf_fall_tally;

gf_fall_tally *gf_fall_tally_new(const gf_fall_setup *setup);
void gf_fall_tally_free(gf_fall_tally *tally);
void gf_fall_tally_add(gf_fall_tally *tally, const gf_fall_outcome *game);

gf_fall_statistics gf_fall_statistics_of(const gf_fall_tally *tally);

/* One level of the life table. */
typedef struct {
    int level;
    double rows_per_frame;
    int64_t reached;           /* the games at risk */
    int64_t ended, topped_out; /* of those, here; the difference is censored */
    double survival_percent;   /* to the end of this level */
} gf_fall_survival;

/* A cursor just before the first level. Each call of the second moves it up a level, and is false
 * once no game got that far. Games without timing have no levels. */
gf_fall_survival gf_fall_survival_start(const gf_fall_tally *tally);
bool gf_fall_survival_next(const gf_fall_tally *tally, gf_fall_survival *row);

/* Corner `step`, from 1, of the survival curve by lines as a staircase of `steps` equal steps: x is
 * the lines, and y the percentage of games that go on beyond them. */
gf_vec2 gf_fall_survival_by_lines(const gf_fall_tally *tally, int step, int steps);

#endif
