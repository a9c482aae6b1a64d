/* A corridor's main and the sub after it as floors and walls, with named triggers, portals and
 * pivots. The layout must be prepared, and `wall_height` is in metres. */
#ifndef GF_EXPORT_CORRIDOR_GREY_BOX_H
#define GF_EXPORT_CORRIDOR_GREY_BOX_H

#include "corridor/layout/axes.h"
#include "corridor/layout/layout.h"

/* Each is written so that the engine's importer puts it where the table of spawn transforms has it.
 * glTF is always in metres. */
void gf_put_grey_box_gltf(gf_buffer *out, const gf_corridor_layout *layout, double wall_height,
                          gf_corridor_axes axes);
void gf_put_grey_box_obj(gf_buffer *out, const gf_corridor_layout *layout, double wall_height,
                         gf_corridor_axes axes);

#endif
