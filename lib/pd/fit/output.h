/* The controller that a logged output shows, whatever the body does. */
#ifndef GF_PD_FIT_OUTPUT_H
#define GF_PD_FIT_OUTPUT_H

#include "pd/fit/problem.h"

typedef struct {
    double value, deviation; /* null if the log does not determine it */
} gf_pd_measured;

/* In the output's unit, per unit of the model's length. */
typedef struct {
    gf_pd_measured kp, kd, ki;
    gf_pd_measured acceleration; /* that one unit of output gives */
    double offset;               /* the output along the up axis with no error and no speed */
    bool exact;                  /* both regressions leave next to nothing unexplained */
} gf_pd_output_fit;

/* All is null for a log without an output. False if memory ran out. */
bool gf_pd_fit_output(const gf_pd_fit_problem *problem, gf_pd_output_fit *fit);

#endif
