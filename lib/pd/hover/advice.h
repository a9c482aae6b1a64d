/* Findings about a body on ray springs. */
#ifndef GF_PD_HOVER_ADVICE_H
#define GF_PD_HOVER_ADVICE_H

#include "core/findings.h"
#include "pd/hover/modes.h"

/* What happened on a path. A time is null if it never came. */
typedef struct {
    double least_clearance, bottomed_at, overturned_at;
    double touched_at, airborne_at; /* a ray first met the ground; after that, none did */
    double settling_time;
} gf_pd_ride;

/* About the engine, the rest and the modes. */
void gf_pd_advise_rig(const gf_pd_rig *rig, const gf_pd_hover_modes *modes, gf_findings *findings);

/* For a rig that is stable. */
void gf_pd_advise_ride(const gf_pd_rig *rig, const gf_pd_ride *ride, gf_findings *findings);

#endif
