/* Multiple shooting: fitting a hypothesis to segments of a log, each from a start of its own. */
#ifndef GF_PD_FIT_SHOOTING_H
#define GF_PD_FIT_SHOOTING_H

#include "pd/fit/replay.h"
#include "pd/log/regression.h"

typedef GF_ARRAY(gf_pd_fit_segment) gf_pd_fit_segments;

/* Moves the unknowns to the nearest best fit, and scores it. It gives up early once it cannot come
 * near the cost of `rival`, which may be NULL. False if memory ran out. */
bool gf_pd_solve_hypothesis(const gf_pd_fit_problem *problem, const gf_pd_fit_segments *segments,
                            const gf_pd_hypothesis *rival, gf_pd_hypothesis *hypothesis);

/* Fits only the start of each segment, and records how well that goes. False if memory ran out. */
bool gf_pd_score_segments(const gf_pd_fit_problem *problem, const gf_pd_hypothesis *hypothesis,
                          gf_pd_fit_segments *segments);

/* ---- shot.c: one segment */

enum { GF_PD_MOST_RESIDUALS = 3 * GF_PD_LONGEST_SEGMENT };

/* The relative change by which a derivative is taken. */
#define GF_PD_NUDGE 1e-7

typedef struct {
    size_t size; /* of each vector */
    double residuals[GF_PD_MOST_RESIDUALS];
    double squares;

    /* A QR factorisation of how the motion depends on the unknown states. */
    int rank, states[GF_PD_STATES];
    double basis[GF_PD_STATES][GF_PD_MOST_RESIDUALS], triangle[GF_PD_STATES][GF_PD_STATES];

    gf_pd_fit_efforts efforts;
} gf_pd_shot;

/* Moves the segment's state to its best fit, by Gauss-Newton steps. */
void gf_pd_shoot(const gf_pd_replayer *replayer, gf_pd_fit_segment *segment, gf_pd_shot *shot);

/* How the motion differs under a `nudged` hypothesis, per unit of `nudge`, beyond what another
 * start could make up for. */
void gf_pd_sensitivity(const gf_pd_replayer *nudged, double nudge, const gf_pd_fit_segment *segment,
                       const gf_pd_shot *shot, double *column);

static inline double gf_pd_dot(const double *a, const double *b, size_t size)
{
    double even = 0, odd = 0; /* two sums, which do not wait for each other */
    for (size_t i = 0; i + 1 < size; i += 2) {
        even += a[i] * b[i];
        odd += a[i + 1] * b[i + 1];
    }
    return even + odd + (size % 2 ? a[size - 1] * b[size - 1] : 0);
}

#endif
