/* A segment's outline and portals, from its floors and walls. */
#ifndef GF_CORRIDOR_MESH_OUTLINE_H
#define GF_CORRIDOR_MESH_OUTLINE_H

#include "corridor/mesh/remarks.h"
#include "corridor/mesh/section.h"

/* A node at the middle of a portal. */
typedef struct {
    const char *name, *parameter;
    gf_vec3 at;
} gf_corridor_marker;

typedef struct {
    gf_corridor_section section;
    const char *title; /* "main" or "sub" */
    bool is_walked_backwards;
    gf_corridor_marker markers[2]; /* the entry, and the exit */
    const gf_corridor_mesh_options *options;
    gf_corridor_remarks *remarks;
} gf_corridor_outline_request;

/* The segment is in the scene's frame, and is not yet prepared. */
bool gf_corridor_find_outline(const gf_corridor_outline_request *request,
                              gf_corridor_segment *segment, gf_error *error);

/* The outer ring of a polygon, anticlockwise. One with too many points is enlarged, never cut; the
 * result is the area that this adds. */
double gf_corridor_polygon_of(gf_shapes *shapes, gf_shape shape, gf_corridor_polygon *polygon);

#endif
