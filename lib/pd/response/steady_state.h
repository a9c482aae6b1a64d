/* Steady-state error: its causes, in closed form and simulated, and its remedies. */
#ifndef GF_PD_RESPONSE_STEADY_STATE_H
#define GF_PD_RESPONSE_STEADY_STATE_H

#include "pd/kernel/axis_sim.h"

typedef struct {
    double wind, target_speed, tolerance;
} gf_pd_loads;

extern const gf_field gf_pd_load_fields[];

typedef enum { GF_PD_GRAVITY, GF_PD_WIND, GF_PD_RAMP, GF_PD_CAUSES } gf_pd_cause;
typedef enum {
    GF_PD_AS_IT_IS,
    GF_PD_RAISE_KP,
    GF_PD_FEED_FORWARD,
    GF_PD_INTEGRATE,
    GF_PD_ADD_DAMPING,
    GF_PD_REMEDIES
} gf_pd_remedy_kind;

/* A way to meet the tolerance, and what it does to the step response. */
typedef struct {
    gf_pd_remedy_kind remedy;
    gf_pd_gains gains;
    double total_error;
    bool meets_tolerance;
    gf_pd_step_result step;
} gf_pd_remedy;

typedef struct {
    gf_pd_verdict verdict;
    bool stable, within_tolerance;
    double errors[GF_PD_CAUSES], simulated[GF_PD_CAUSES]; /* the target minus the position */
    double total_error, tolerance, kp_required, ki_suggested;
    double error_floor; /* the part of the error that a higher kp does not lessen */
    gf_maybe kp_required_stable;
    gf_pd_remedy remedies[GF_PD_REMEDIES]; /* one that does not apply has a kp of 0 */
} gf_pd_steady_result;

/* Receives the error over time as one cause is switched on. */
typedef void gf_pd_error_observer(void *context, gf_pd_cause cause, double t, double error);

/* `observe` may be NULL. */
bool gf_pd_steady_state(const gf_pd_model *model, const gf_pd_loop *loop, gf_pd_gains gains,
                        const gf_pd_loads *loads, gf_findings *findings,
                        gf_pd_error_observer *observe, void *context, gf_pd_steady_result *result,
                        gf_error *error);

#endif
