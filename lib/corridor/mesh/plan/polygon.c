#include "corridor/mesh/plan/polygon.h"
#include "corridor/layout/geometry.h"

#include <stdlib.h>

#define HAIRLINE GF_CORRIDOR_HAIRLINE

enum { SPARE_POINTS = 16 }; /* for the portals' ends, and for repairs */

/* Closing a crack can leave a corner cut off by a hairline. This draws its two walls out to meet.
 */
static void sharpen(gf_edge *before, gf_edge *cut, gf_edge *after)
{
    const gf_vec2 in = gf_vec2_sub(before->to, before->from),
                  out = gf_vec2_sub(after->to, after->from);
    const double fraction =
        gf_vec2_cross(gf_vec2_sub(after->from, before->from), out) / gf_vec2_cross(in, out);
    const gf_vec2 corner = gf_vec2_lerp(before->from, before->to, fraction);
    if (gf_vec2_distance(corner, cut->from) + gf_vec2_distance(corner, cut->to) <= 4 * HAIRLINE)
        before->to = cut->from = cut->to = after->from = corner;
}

static void add_corners(gf_edges *ring, gf_corridor_polygon *polygon)
{
    const size_t count = ring->count;
    for (size_t i = 0; i < count; i++)
        sharpen(&ring->items[i], &ring->items[(i + 1) % count], &ring->items[(i + 2) % count]);
    gf_vec2 last = {0};
    for (size_t i = 0; i < count; i++)
        last = gf_vec2_distance(ring->items[i].from, ring->items[i].to) > 0 ? ring->items[i].from
                                                                            : last;
    for (size_t i = 0; i < count; i++) {
        const gf_vec2 before = polygon->count > 0 ? polygon->points[polygon->count - 1] : last;
        const gf_edge next = ring->items[i];
        if (gf_vec2_distance(next.from, next.to) > 0 &&
            gf_vec2_distance(next.from, gf_corridor_nearest_on(before, next.to, next.from)) >
                HAIRLINE / 5)
            polygon->points[polygon->count++] = next.from;
    }
}

double gf_corridor_polygon_of(gf_shapes *shapes, gf_shape shape, gf_corridor_polygon *polygon)
{
    const int most = GF_CORRIDOR_MAX_POINTS - SPARE_POINTS;
    if (GEOSGeomTypeId_r(shapes->geos, shape) != GEOS_POLYGON)
        shape = GF_SHAPE(shapes, ConvexHull, shape);
    polygon->count = 0;
    if (gf_shape_area(shapes, shape) <= 0)
        return 0;
    const gf_shape exact =
        GF_SHAPE(shapes, TopologyPreserveSimplify,
                 gf_shape_filled(shapes, GEOSGetExteriorRing_r(shapes->geos, shape)), HAIRLINE / 2);
    const int points = GEOSGetNumCoordinates_r(shapes->geos, exact);
    const gf_shape kept =
        points <= most ? exact
                       : GF_SHAPE(shapes, PolygonHullSimplify, exact, true, (double)most / points);
    gf_edges ring = {0};
    gf_shape_edges(shapes, kept, &ring);
    if (ring.count <= GF_CORRIDOR_MAX_POINTS)
        add_corners(&ring, polygon);
    free(ring.items);
    return gf_shape_area(shapes, kept) - gf_shape_area(shapes, exact);
}
