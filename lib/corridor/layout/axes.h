/* Between the plan and an engine's units, axes and handedness. Seen from above, a corridor bends
 * the same way in all of them. */
#ifndef GF_CORRIDOR_LAYOUT_AXES_H
#define GF_CORRIDOR_LAYOUT_AXES_H

#include "core/field.h"
#include "core/math/units.h"

#include <gamefeel/corridor.h>

extern const gf_field gf_corridor_axes_fields[];
extern const char *const gf_corridor_engine_names[];

/* The unit that `units` comes to. */
gf_length_unit gf_corridor_length_unit(gf_corridor_axes axes);
double gf_corridor_per_metre(gf_corridor_axes axes);
bool gf_corridor_y_is_up(gf_corridor_axes axes);

/* To the micrometre. */
gf_vec3 gf_corridor_to_engine(gf_corridor_axes axes, gf_vec2 point, double height);
gf_vec2 gf_corridor_from_engine(gf_corridor_axes axes, gf_vec3 point);

/* The engine's turn about its up axis that takes +x to `direction`: above -180, up to 180. */
double gf_corridor_yaw_deg(gf_corridor_axes axes, gf_vec2 direction);

#endif
