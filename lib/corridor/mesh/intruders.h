/* Meshes that come and go with one segment, but stand in the corridor of another. */
#ifndef GF_CORRIDOR_MESH_INTRUDERS_H
#define GF_CORRIDOR_MESH_INTRUDERS_H

#include "corridor/layout/layout.h"
#include "corridor/mesh/scene/remarks.h"

/* Where the main or the sub stands in a scene. */
typedef struct {
    const gf_corridor_scene *scene;
    int part;
    gf_corridor_pose frame;
    double level; /* the height of its floor */
} gf_corridor_standing;

/* Names them in a remark. The layout is prepared. */
void gf_corridor_find_intruders(const gf_corridor_standing *segment,
                                const gf_corridor_layout *layout, gf_corridor_remarks *remarks);

#endif
