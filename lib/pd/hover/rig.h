/* A body on its springs, with everything automatic worked out, and where it comes to rest. */
#ifndef GF_PD_HOVER_RIG_H
#define GF_PD_HOVER_RIG_H

#include "pd/hover/springs.h"
#include "pd/model/model.h"

extern const gf_field gf_pd_hover_fields[];

/* The parameters of a controller that ray springs lack. Giving one is an error. */
#define GF_PD_NOT_IN_HOVER                                                                  \
    "ki|gravity_feedforward|derivative|mode|controller|kd_per_step|force_min|actuator_lag|" \
    "delay_frames|rotation_kp|rotation_kd|rotation_frequency|rotation_damping_ratio"

typedef enum {
    GF_PD_RESTS,
    GF_PD_TOO_WEAK,     /* force_limit cannot carry the weight */
    GF_PD_TOO_SOFT,     /* a mount would rest under the ground */
    GF_PD_OUT_OF_REACH, /* or beyond the end of its ray */
    GF_PD_TIPS_OVER
} gf_pd_footing;

typedef struct {
    gf_pd_footing footing;
    gf_pd_state state; /* on level ground, and were the rays endless; null if there is none */
    double clearance, longest_ray; /* the least of any mount; of those that bear a load */
} gf_pd_rest;

typedef struct {
    gf_pd_model model;
    gf_pd_hover_config config;
    gf_pd_springs springs;
    gf_pd_rest rest;
} gf_pd_rig;

/* Whether the config says anything of ray springs. */
bool gf_pd_has_springs(const gf_pd_hover_config *hover);

bool gf_pd_rig_resolve(const gf_pd_config *config, const gf_pd_hover_config *hover, int64_t seed,
                       gf_pd_rig *rig, gf_error *error);

/* gf_pd_simulate_hover, of a resolved rig (path.c). */
bool gf_pd_simulate_rig(const gf_pd_rig *rig, gf_findings *findings, gf_pd_observer *observe,
                        void *context, gf_pd_hover_result *result, gf_error *error);

/* Whether the config gives the body's inertia in any way. */
static inline bool gf_pd_has_shape(const gf_pd_config *given)
{
    return given->inertia.count > 0 || !isnan(given->sphere_radius) || !isnan(given->box_size.x);
}

/* The horizontal axis that is not x. */
static inline gf_pd_axis gf_pd_side_axis(gf_pd_axis up)
{
    return up == GF_PD_Y ? GF_PD_Z : GF_PD_Y;
}

#endif
