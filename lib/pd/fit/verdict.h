/* Weighing what the motion and the output show, and saying what the log leaves open. */
#ifndef GF_PD_FIT_VERDICT_H
#define GF_PD_FIT_VERDICT_H

#include "pd/fit/motion.h"
#include "pd/fit/output.h"

typedef struct {
    const gf_pd_fit_problem *problem;
    const gf_pd_motion_fit *motion;
    const gf_pd_output_fit *output;
    double missed_share; /* the residuals, against how much the stretches bend */
    gf_pd_fitting *result;
    gf_findings *findings;
} gf_pd_fit_review;

/* Sets `accepted`, the gains and the limit, or says why there are none. */
void gf_pd_judge_fit(const gf_pd_fit_review *review);

/* Notes what an accepted fit found, and what it had to assume. */
void gf_pd_advise_fit(const gf_pd_fit_review *review);

#endif
