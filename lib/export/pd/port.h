/* The same body and controller in another engine, with that engine's defaults, units and axes. */
#ifndef GF_EXPORT_PD_PORT_H
#define GF_EXPORT_PD_PORT_H

#include "pd/hover/rig.h"

gf_pd_config gf_pd_port_config(const gf_pd_model *model, gf_pd_engine engine);

/* Its mounts are written in `mounts`. */
gf_pd_hover_config gf_pd_port_springs(const gf_pd_rig *rig, const gf_pd_hover_config *given,
                                      gf_pd_engine engine, gf_buffer *mounts);

#endif
