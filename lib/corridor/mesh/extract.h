/* The layout that a scene holds. */
#ifndef GF_CORRIDOR_MESH_EXTRACT_H
#define GF_CORRIDOR_MESH_EXTRACT_H

#include "corridor/mesh/scene/remarks.h"

typedef struct {
    gf_corridor_layout layout; /* prepared */
    gf_corridor_remarks remarks;
} gf_corridor_extraction;

bool gf_corridor_extract(gf_corridor_scene *scene, const gf_corridor_mesh_options *options,
                         gf_corridor_extraction *extraction, gf_error *error);

#endif
