/* Small motions about the rest: the modes of heave, roll and pitch, and whether the sampled springs
 * keep them stable. */
#ifndef GF_PD_HOVER_MODES_H
#define GF_PD_HOVER_MODES_H

#include "pd/hover/rig.h"

extern const char *const gf_pd_hover_mode_names[];

typedef enum {
    GF_PD_MODE_DECAYS,
    GF_PD_MODE_IS_FREE, /* no spring resists it */
    GF_PD_MODE_SWINGS,  /* for ever */
    GF_PD_MODE_DIVERGES,
    GF_PD_MODE_TOPPLES /* its stiffness is negative, so that no rate helps */
} gf_pd_mode_trend;

/* Where the coordinates are coupled, a mode has the name of the one that it moves most. */
typedef struct {
    double frequency[GF_PD_MODES], damping_ratio[GF_PD_MODES];
    gf_pd_mode_trend trend[GF_PD_MODES];
    bool stable;
    gf_pd_hover_mode limiting;
    double rate, lowest_stable_rate; /* at which the springs are computed */
} gf_pd_hover_modes;

/* All null for a rig that has no rest. */
bool gf_pd_find_hover_modes(const gf_pd_rig *rig, gf_pd_hover_modes *modes, gf_error *error);

#endif
