/* Running the body of a hypothesis against the targets of one segment of a log. */
#ifndef GF_PD_FIT_REPLAY_H
#define GF_PD_FIT_REPLAY_H

#include "pd/fit/hypothesis.h"

enum { GF_PD_LONGEST_SEGMENT = 400 };

/* What a segment starts from; there are three of each, one for every axis. */
enum {
    GF_PD_STATE_POSITION = 0, /* less the logged one */
    GF_PD_STATE_SPEED = 3,
    GF_PD_STATE_SUM = 6,
    GF_PD_STATE_HELD = 9, /* the force in the delay line and the actuator */
    GF_PD_STATES = 12
};

typedef struct {
    size_t first, count;
    double bend; /* the mean square of its positions about a straight line */

    /* From the last hypothesis that was solved on it. */
    double state[GF_PD_STATES];
    double variance;      /* of its residuals */
    double amplification; /* of an error in its starting position */
} gf_pd_fit_segment;

/* A hypothesis, ready to run. */
typedef struct {
    const gf_pd_fit_problem *problem;
    gf_pd_hypothesis hypothesis;
    gf_pd_model model;
} gf_pd_replayer;

gf_pd_replayer gf_pd_replayer_of(const gf_pd_fit_problem *problem,
                                 const gf_pd_hypothesis *hypothesis);

bool gf_pd_state_is_unknown(const gf_pd_replayer *replayer, const gf_pd_fit_segment *segment,
                            int state);

/* Sets the segment's state to what the log suggests. */
void gf_pd_guess_state(const gf_pd_replayer *replayer, gf_pd_fit_segment *segment);

/* Writes the log minus the model, for each row and each axis that moves. Returns whether one axis
 * acted on another. `efforts` may be NULL, and is otherwise widened. */
bool gf_pd_replay(const gf_pd_replayer *replayer, const gf_pd_fit_segment *segment,
                  double *residuals, gf_pd_fit_efforts *efforts);

#endif
