/* A corridor's main and the sub after it as floors and walls, with named triggers, portals and
 * pivots. The layout must be prepared, and `wall_height` is in metres. */
#ifndef GF_EXPORT_GREY_BOX_H
#define GF_EXPORT_GREY_BOX_H

#include "corridor/layout/layout.h"

/* glTF is always in metres. */
void gf_put_grey_box_gltf(gf_buffer *out, const gf_corridor_layout *layout, double wall_height);
void gf_put_grey_box_obj(gf_buffer *out, const gf_corridor_layout *layout, double wall_height,
                         gf_length_unit unit);

#endif
