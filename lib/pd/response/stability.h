/* The poles and margins of a loop, and the frame rates at which it goes wrong. */
#ifndef GF_PD_RESPONSE_STABILITY_H
#define GF_PD_RESPONSE_STABILITY_H

#include "pd/linear/loop.h"

/* gf_pd_stability, for a loop that is already resolved. */
void gf_pd_analyze_stability(const gf_pd_model *model, const gf_pd_loop *loop, gf_pd_gains gains,
                             gf_findings *findings, gf_pd_stability_result *result);

#endif
