/* Findings about a design: what is wrong with it, and what to do. */
#ifndef GF_PD_RESPONSE_ADVICE_H
#define GF_PD_RESPONSE_ADVICE_H

#include "core/findings.h"
#include "pd/linear/rate_limits.h"

/* "m", "cm", or "deg" for the rotation loop. */
const char *gf_pd_unit_of(const gf_pd_model *model, gf_pd_loop_kind loop);

/* About how far the model can be trusted, and its units. */
void gf_pd_advise_model(const gf_pd_model *model, bool turning, gf_findings *findings);

/* That, and the timing. */
void gf_pd_advise_engine(const gf_pd_model *model, bool turning, gf_findings *findings);

/* About recorded frames that are too long for these gains. */
void gf_pd_advise_recording(const gf_pd_model *model, const gf_pd_loop *loop, gf_pd_gains gains,
                            gf_findings *findings);

void gf_pd_advise_fall(const gf_pd_model *model, const gf_pd_loop *loop, gf_findings *findings);

/* About the engine, and one loop's gains, given its verdict. */
void gf_pd_advise_loop(const gf_pd_model *model, const gf_pd_loop *loop, gf_pd_gains gains,
                       gf_pd_verdict verdict, gf_findings *findings);

/* About the engine, and every loop that has gains. */
void gf_pd_advise_body(const gf_pd_model *model, gf_findings *findings);

/* About the engine's own way to shorten the step: substeps, or its physics rate. */
void gf_pd_advise_rate(const gf_pd_model *model, gf_pd_gains gains,
                       const gf_pd_substep_rates *rates, gf_findings *findings);

/* All that bears on a step response. */
void gf_pd_advise_step(const gf_pd_model *model, const gf_pd_loop *loop, gf_pd_gains gains,
                       const gf_pd_step_result *result, gf_findings *findings);

#endif
