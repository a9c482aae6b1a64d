/* Statics: where a body on ray springs comes to rest. It is held from sliding and yawing, which no
 * spring resists, and so has three coordinates: its height, its roll and its pitch. */
#ifndef GF_PD_HOVER_REST_H
#define GF_PD_HOVER_REST_H

#include "pd/hover/rig.h"

gf_pd_rest gf_pd_find_rest(const gf_pd_model *model, const gf_pd_springs *springs);

/* The same springs with endless rays, over level ground. */
gf_pd_springs gf_pd_endless_springs(const gf_pd_springs *springs);

/* The direction of a coordinate in the world: up, or an axis at right angles to the rays. */
gf_vec3 gf_pd_mode_axis(const gf_pd_springs *springs, gf_quat rotation, gf_pd_hover_mode mode);

/* The state moved along one coordinate, and given a speed along it. */
gf_pd_state gf_pd_displaced(const gf_pd_springs *springs, gf_pd_state state, gf_pd_hover_mode mode,
                            double distance, double speed);

/* The springs' generalised force on one coordinate: a force, or a torque. */
double gf_pd_mode_force(const gf_pd_springs *springs, const gf_pd_state *state,
                        gf_pd_hover_mode mode);

#endif
