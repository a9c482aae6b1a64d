/* Steady-state error: its causes, in closed form and simulated, and its remedies. */
#ifndef GF_PD_RESPONSE_STEADY_STATE_H
#define GF_PD_RESPONSE_STEADY_STATE_H

#include "pd/kernel/axis_sim.h"

extern const gf_field gf_pd_load_fields[];

/* Receives the error over time as one cause is switched on. */
typedef void gf_pd_error_observer(void *context, gf_pd_cause cause, double t, double error);

/* gf_pd_steady_state, for a loop that is already resolved. `observe` may be NULL. */
bool gf_pd_analyze_steady_state(const gf_pd_model *model, const gf_pd_loop *loop, gf_pd_gains gains,
                                const gf_pd_loads *loads, gf_findings *findings,
                                gf_pd_error_observer *observe, void *context,
                                gf_pd_steady_result *result, gf_error *error);

#endif
