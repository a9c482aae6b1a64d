/* Polygon operations, through GEOS. Like a buffer, a workspace remembers a failure and goes on,
 * with an empty shape, so check once at the end. It owns every shape that it makes. */
#ifndef GF_CORRIDOR_MESH_PLAN_SHAPES_H
#define GF_CORRIDOR_MESH_PLAN_SHAPES_H

#include "core/math/vector.h"
#include "core/memory.h"
#include "core/text/short_text.h"

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

typedef const GEOSGeometry *gf_shape;
typedef const GEOSPreparedGeometry *gf_shape_index;

typedef struct {
    gf_vec2 from, to;
    const struct gf_corridor_face *face; /* that it was cut from, if any */
} gf_edge;

static inline gf_vec2 gf_edge_middle(gf_edge edge)
{
    return gf_vec2_lerp(edge.from, edge.to, 0.5);
}

typedef GF_ARRAY(gf_edge) gf_edges;
typedef GF_ARRAY(gf_shape) gf_shape_list;

typedef struct {
    GEOSContextHandle_t geos;
    gf_shape empty;
    GF_ARRAY(GEOSGeometry *) made;
    GF_ARRAY(gf_shape_index) indexes;
    gf_short_text failure; /* "" if there is none */
} gf_shapes;

/* The workspace must not move until it is closed. */
bool gf_shapes_open(gf_shapes *shapes, gf_error *error);
/* False, with the error, if anything has failed. */
bool gf_shapes_close(gf_shapes *shapes, gf_error *error);
/* Notes that memory ran out, unless `ok`: gf_shapes_need(shapes, GF_PUSH(...)). */
void gf_shapes_need(gf_shapes *shapes, bool ok);

/* Takes over what a GEOS function has made: GF_SHAPE(shapes, Difference, a, b). */
gf_shape gf_shapes_keep(gf_shapes *shapes, GEOSGeometry *made);
#define GF_SHAPE(shapes, operation, ...) \
    gf_shapes_keep(shapes, GEOS##operation##_r((shapes)->geos, __VA_ARGS__))

gf_shape gf_shape_of_point(gf_shapes *shapes, gf_vec2 point);
/* Edges that meet end to end become one line. */
gf_shape gf_shape_of_edges(gf_shapes *shapes, const gf_edge *edges, size_t count);
/* All that lies within anticlockwise loops of edges, by the nonzero winding rule. Sorts the edges.
 */
gf_shape gf_shape_within(gf_shapes *shapes, gf_edges *loops);
/* The polygon that a ring bounds. */
gf_shape gf_shape_filled(gf_shapes *shapes, gf_shape ring);
/* All that is bounded by those of the lines that are closed, and lie in `region`. */
gf_shape gf_shape_loops_in(gf_shapes *shapes, gf_shape lines, gf_shape region);
gf_shape gf_shape_union(gf_shapes *shapes, const gf_shape *parts, size_t count);
/* Those of the lines that a chain of them, with gaps up to `gap`, joins to `seed`; and the seed's.
 */
gf_shape gf_shape_joined_to(gf_shapes *shapes, gf_shape lines, gf_shape seed, double gap);
/* Grown on every side, or shrunk if `distance` is negative. Corners stay sharp. */
gf_shape gf_shape_grown(gf_shapes *shapes, gf_shape shape, double distance);

bool gf_shape_is_empty(const gf_shapes *shapes, gf_shape shape);
double gf_shape_area(const gf_shapes *shapes, gf_shape shape);
/* Infinite for an empty shape. */
double gf_shape_distance(gf_shapes *shapes, gf_shape shape, gf_vec2 point);
int gf_shape_part_count(const gf_shapes *shapes, gf_shape shape);
gf_shape gf_shape_part(const gf_shapes *shapes, gf_shape shape, int index);
/* A point in its largest polygon, or halfway along its longest line. */
gf_vec2 gf_shape_spot(gf_shapes *shapes, gf_shape shape);

/* For many questions about one shape. */
gf_shape_index gf_shape_indexed(gf_shapes *shapes, gf_shape shape);
bool gf_shape_meets(const gf_shapes *shapes, gf_shape_index index, gf_shape other);
bool gf_shape_holds(const gf_shapes *shapes, gf_shape_index index, gf_vec2 point);
bool gf_shape_covers(const gf_shapes *shapes, gf_shape_index index, gf_shape other);
bool gf_shape_is_near(const gf_shapes *shapes, gf_shape_index index, gf_shape other,
                      double distance);

/* Adds the edges of a shape's lines, or of its polygons' outer rings, in order. */
void gf_shape_edges(gf_shapes *shapes, gf_shape shape, gf_edges *edges);

#endif
