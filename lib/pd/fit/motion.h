/* The controller that a body's motion shows.
 *
 * A robust one-step regression gives first guesses. The likeliest hypothesis is then sought on
 * short windows, where a floor, a wall or a knock spoils only a few. The windows that it misses are
 * left out, and the search goes on over the free stretches between them, each shot from its own
 * start. */
#ifndef GF_PD_FIT_MOTION_H
#define GF_PD_FIT_MOTION_H

#include "pd/fit/search.h"

typedef enum { GF_PD_ROW_STILL, GF_PD_ROW_FREE, GF_PD_ROW_EXCLUDED } gf_pd_row_state;

typedef struct {
    gf_pd_candidates candidates; /* the best, and its rivals; none if the body never moves */
    gf_pd_hypothesis in_windows; /* the best, solved on short pieces of the same stretches */
    gf_pd_fit_segments stretches;
    gf_pd_row_state *states; /* of each row */

    double excluded_motion;       /* the share of the windows with movement that were left out */
    double free_travel, answered; /* the target's travel in the free rows, and as a share of all */
    bool stays_at_limit;          /* so that gains twice as large fit as well */
} gf_pd_motion_fit;

/* Free it even if this fails, which it does only if memory runs out. */
bool gf_pd_fit_motion(gf_pd_fit_problem *problem, gf_pd_motion_fit *fit);
void gf_pd_motion_fit_free(gf_pd_motion_fit *fit);

/* ---- stretches.c. Each is false if memory ran out. */

/* Replaces `windows` with those, `stride` rows apart, in which the body moves. */
bool gf_pd_moving_windows(const gf_pd_fit_problem *problem, size_t stride,
                          gf_pd_fit_segments *windows);

/* The RMS bend that a tenth of them exceed. It sorts them, the liveliest first. */
double gf_pd_lively_bend(gf_pd_fit_segments *segments);

/* Sets the rows' states and the stretches, by where the best candidate explains the log. */
bool gf_pd_find_stretches(const gf_pd_fit_problem *problem, gf_pd_motion_fit *fit,
                          double *variance);

/* Halves the stretches along which the best candidate magnifies errors, as an unstable loop does,
 * and those whose residuals have more than `most_variance`. */
bool gf_pd_split_stretches(const gf_pd_fit_problem *problem, gf_pd_motion_fit *fit,
                           double most_variance);

/* Adds a run of rows, in equal pieces of at most `longest`. */
bool gf_pd_add_segments(const gf_pd_fit_problem *problem, size_t first, size_t count,
                        size_t longest, gf_pd_fit_segments *segments);

/* Replaces `chosen` with about `most_rows` of them: the liveliest, and others from all over. */
bool gf_pd_choose_segments(const gf_pd_fit_segments *all, size_t most_rows,
                           gf_pd_fit_segments *chosen);

#endif
