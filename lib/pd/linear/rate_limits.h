/* The frame rates at which a loop goes wrong, with and without substeps. */
#ifndef GF_PD_LINEAR_RATE_LIMITS_H
#define GF_PD_LINEAR_RATE_LIMITS_H

#include "pd/linear/loop.h"

typedef enum { GF_PD_UNSTABLE, GF_PD_CHATTERING } gf_pd_instability;

/* The frame rate, nearest the timing's own, below which the instability starts: 0 if no rate is
 * that low, and null if no rate is high enough. */
double gf_pd_lowest_rate(const gf_pd_model *model, gf_pd_gains gains, const gf_pd_timing *timing,
                         gf_pd_instability instability);

/* The frame rate above which a stable loop becomes unstable, or null. */
double gf_pd_highest_rate(const gf_pd_model *model, gf_pd_gains gains);

/* The longest stable period if nothing else limited it, or null. */
double gf_pd_longest_period(const gf_pd_model *model, gf_pd_gains gains);

/* The lowest stable frame rates, as above. Where the config has no substeps, they are Unreal's. */
typedef struct {
    double one_step, substepped;
    double controlled; /* substepped, with the controller in every substep */
    enum { GF_PD_SUBSTEPS_HARM = -1, GF_PD_SUBSTEPS_IDLE, GF_PD_SUBSTEPS_HELP } effect;
} gf_pd_substep_rates;

gf_pd_substep_rates gf_pd_substep_rates_of(const gf_pd_model *model, gf_pd_gains gains);

/* Unity and Godot have a physics rate instead, and Box2D 3 always substeps. */
static inline bool gf_pd_can_substep(const gf_pd_model *model)
{
    return model->timing.substeps > 1 || isfinite(model->timing.max_substep_dt) ||
           (model->engine->physics_rate == 0 && model->engine->solver_substeps == 0);
}

#endif
