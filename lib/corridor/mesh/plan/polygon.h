/* A shape as one of a layout's polygons. */
#ifndef GF_CORRIDOR_MESH_PLAN_POLYGON_H
#define GF_CORRIDOR_MESH_PLAN_POLYGON_H

#include "corridor/mesh/plan/section.h"

/* Takes its outer ring, or the convex hull of several parts. One with too many points is enlarged,
 * never cut, and the result is the area that this adds. The polygon is empty if that fails. */
double gf_corridor_polygon_of(gf_shapes *shapes, gf_shape shape, gf_corridor_polygon *polygon);

#endif
