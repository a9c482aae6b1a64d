#include "corridor/mesh/plan/shapes.h"
#include "core/math/random.h"

#include <stdlib.h>

#define GRID 1e-6        /* to which lines are snap-rounded where they cross, in metres */
#define FLOAT_NOISE 2e-5 /* what 32-bit positions add to a straight line, in metres */
#define MITRE_LIMIT 20

static void remember(const char *message, void *context)
{
    gf_shapes *shapes = context;
    if (!*shapes->failure.text)
        shapes->failure = gf_format_short("%s", message);
}

void gf_shapes_need(gf_shapes *shapes, bool ok)
{
    if (!ok)
        remember("out of memory", shapes);
}

gf_shape gf_shapes_keep(gf_shapes *shapes, GEOSGeometry *made)
{
    if (made && GF_PUSH(&shapes->made, made))
        return made;
    gf_shapes_need(shapes, false);
    GEOSGeom_destroy_r(shapes->geos, made);
    return shapes->empty;
}

bool gf_shapes_open(gf_shapes *shapes, gf_error *error)
{
    *shapes = (gf_shapes){GEOS_init_r()};
    GEOSContext_setErrorMessageHandler_r(shapes->geos, remember, shapes);
    shapes->empty = gf_shapes_keep(shapes, GEOSGeom_createEmptyPolygon_r(shapes->geos));
    return shapes->empty || gf_shapes_close(shapes, error);
}

bool gf_shapes_close(gf_shapes *shapes, gf_error *error)
{
    for (size_t i = 0; i < shapes->indexes.count; i++)
        GEOSPreparedGeom_destroy_r(shapes->geos, shapes->indexes.items[i]);
    free(shapes->indexes.items);
    for (size_t i = 0; i < shapes->made.count; i++)
        GEOSGeom_destroy_r(shapes->geos, shapes->made.items[i]);
    free(shapes->made.items);
    GEOS_finish_r(shapes->geos);
    return !*shapes->failure.text ||
           gf_fail(error, "its floor plan cannot be worked out: %s", shapes->failure.text);
}

/* ---- Measuring */

bool gf_shape_is_empty(const gf_shapes *shapes, gf_shape shape)
{
    return GEOSisEmpty_r(shapes->geos, shape) != 0;
}

double gf_shape_area(const gf_shapes *shapes, gf_shape shape)
{
    double area = 0;
    GEOSArea_r(shapes->geos, shape, &area);
    return area;
}

double gf_shape_distance(gf_shapes *shapes, gf_shape shape, gf_vec2 point)
{
    double distance = INFINITY;
    if (!gf_shape_is_empty(shapes, shape))
        GEOSDistance_r(shapes->geos, shape, gf_shape_of_point(shapes, point), &distance);
    return distance;
}

int gf_shape_part_count(const gf_shapes *shapes, gf_shape shape)
{
    return gf_shape_is_empty(shapes, shape) ? 0 : GEOSGetNumGeometries_r(shapes->geos, shape);
}

gf_shape gf_shape_part(const gf_shapes *shapes, gf_shape shape, int index)
{
    return GEOSGetGeometryN_r(shapes->geos, shape, index);
}

gf_vec2 gf_shape_spot(gf_shapes *shapes, gf_shape shape)
{
    const bool is_line = GEOSGeom_getDimensions_r(shapes->geos, shape) == 1;
    gf_shape largest = shape;
    double most = -1;
    for (int i = 0; i < gf_shape_part_count(shapes, shape); i++) {
        const gf_shape part = gf_shape_part(shapes, shape, i);
        double size = 0;
        (is_line ? GEOSLength_r : GEOSArea_r)(shapes->geos, part, &size);
        largest = size > most ? part : largest;
        most = fmax(most, size);
    }
    const gf_shape point = is_line ? GF_SHAPE(shapes, InterpolateNormalized, largest, 0.5)
                                   : GF_SHAPE(shapes, PointOnSurface, largest);
    gf_vec2 spot = {0};
    GEOSGeomGetX_r(shapes->geos, point, &spot.x);
    GEOSGeomGetY_r(shapes->geos, point, &spot.y);
    return spot;
}

gf_shape_index gf_shape_indexed(gf_shapes *shapes, gf_shape shape)
{
    const gf_shape_index index = GEOSPrepare_r(shapes->geos, shape);
    gf_shapes_need(shapes, index && GF_PUSH(&shapes->indexes, index));
    return index;
}

bool gf_shape_meets(const gf_shapes *shapes, gf_shape_index index, gf_shape other)
{
    return index && GEOSPreparedIntersects_r(shapes->geos, index, other) == 1;
}

bool gf_shape_holds(const gf_shapes *shapes, gf_shape_index index, gf_vec2 point)
{
    GEOSGeometry *made = GEOSGeom_createPointFromXY_r(shapes->geos, point.x, point.y);
    const bool holds = made && gf_shape_meets(shapes, index, made);
    GEOSGeom_destroy_r(shapes->geos, made);
    return holds;
}

bool gf_shape_covers(const gf_shapes *shapes, gf_shape_index index, gf_shape other)
{
    return index && GEOSPreparedCovers_r(shapes->geos, index, other) == 1;
}

bool gf_shape_is_near(const gf_shapes *shapes, gf_shape_index index, gf_shape other,
                      double distance)
{
    return index && GEOSPreparedDistanceWithin_r(shapes->geos, index, other, distance) == 1;
}

void gf_shape_edges(gf_shapes *shapes, gf_shape shape, gf_edges *edges)
{
    for (int i = 0; i < gf_shape_part_count(shapes, shape); i++) {
        gf_shape line = gf_shape_part(shapes, shape, i);
        if (GEOSGeomTypeId_r(shapes->geos, line) == GEOS_POLYGON)
            line = GEOSGetExteriorRing_r(shapes->geos, line);
        const GEOSCoordSequence *points = GEOSGeom_getCoordSeq_r(shapes->geos, line);
        unsigned count = 0;
        if (points)
            GEOSCoordSeq_getSize_r(shapes->geos, points, &count);
        for (unsigned j = 1; j < count; j++) {
            gf_edge edge = {0};
            GEOSCoordSeq_getXY_r(shapes->geos, points, j - 1, &edge.from.x, &edge.from.y);
            GEOSCoordSeq_getXY_r(shapes->geos, points, j, &edge.to.x, &edge.to.y);
            gf_shapes_need(shapes, GF_PUSH(edges, edge));
        }
    }
}

/* ---- Making */

typedef GF_ARRAY(GEOSGeometry *) members;

static void add_member(gf_shapes *shapes, members *list, GEOSGeometry *member)
{
    if (!member || !GF_PUSH(list, member))
        gf_shapes_keep(shapes, member);
}

static gf_shape collect(gf_shapes *shapes, int type, members *list)
{
    const gf_shape all =
        GF_SHAPE(shapes, Geom_createCollection, type, list->items, (unsigned)list->count);
    free(list->items);
    return all;
}

gf_shape gf_shape_of_point(gf_shapes *shapes, gf_vec2 point)
{
    return GF_SHAPE(shapes, Geom_createPointFromXY, point.x, point.y);
}

gf_shape gf_shape_of_edges(gf_shapes *shapes, const gf_edge *edges, size_t count)
{
    members lines = {0};
    for (size_t i = 0; i < count && !*shapes->failure.text; i++) {
        const double ends[] = {edges[i].from.x, edges[i].from.y, edges[i].to.x, edges[i].to.y};
        GEOSCoordSequence *points = GEOSCoordSeq_copyFromBuffer_r(shapes->geos, ends, 2, 0, 0);
        add_member(shapes, &lines,
                   points ? GEOSGeom_createLineString_r(shapes->geos, points) : NULL);
    }
    const gf_shape merged =
        GF_SHAPE(shapes, LineMerge, collect(shapes, GEOS_MULTILINESTRING, &lines));
    return GF_SHAPE(shapes, Simplify, merged, FLOAT_NOISE);
}

static bool crosses(gf_edge a, gf_edge b)
{
    const gf_vec2 along = gf_vec2_sub(a.to, a.from), other = gf_vec2_sub(b.to, b.from),
                  between = gf_vec2_sub(b.from, a.from);
    const double sine = gf_vec2_cross(along, other);
    return fabs(gf_vec2_cross(between, other) / sine - 0.5) < 0.49 &&
           fabs(gf_vec2_cross(between, along) / sine - 0.5) < 0.49;
}

/* The lines, unless they cross so often that GEOS would take very long, as those of a mesh with
 * scrambled indices do. That is estimated from a sample of pairs. */
static gf_shape untangled(gf_shapes *shapes, gf_shape lines)
{
    enum { PAIRS = 10000, FEWEST_HITS = 50, MOST_CROSSINGS = 10000 };
    gf_edges edges = {0};
    gf_shape_edges(shapes, lines, &edges);
    const int count = (int)edges.count;
    const double all_pairs = 0.5 * count * count;
    gf_random random = gf_random_stream(1, 0);
    int hits = 0;
    for (int i = 0; all_pairs > MOST_CROSSINGS && edges.items && i < PAIRS; i++) {
        const gf_edge first = edges.items[gf_random_below(&random, count)];
        hits += crosses(first, edges.items[gf_random_below(&random, count)]);
    }
    free(edges.items);
    if (hits >= FEWEST_HITS && all_pairs * hits / PAIRS > MOST_CROSSINGS)
        remember("its faces are a tangle; export it again, or give foliage and the like to "
                 "`ignore_nodes`",
                 shapes);
    return *shapes->failure.text ? shapes->empty : lines;
}

gf_shape gf_shape_filled(gf_shapes *shapes, gf_shape ring)
{
    GEOSGeometry *shell = GEOSGeom_clone_r(shapes->geos, ring);
    return shell ? GF_SHAPE(shapes, Geom_createPolygon, shell, NULL, 0) : shapes->empty;
}

gf_shape gf_shape_loops_in(gf_shapes *shapes, gf_shape lines, gf_shape region)
{
    const gf_shape_index index = gf_shape_indexed(shapes, region);
    members filled = {0};
    for (int i = 0; i < gf_shape_part_count(shapes, lines); i++) {
        const gf_shape line = gf_shape_part(shapes, lines, i);
        if (GEOSisRing_r(shapes->geos, line) == 1 && gf_shape_covers(shapes, index, line))
            add_member(shapes, &filled, GEOSBuildArea_r(shapes->geos, line));
    }
    return GF_SHAPE(shapes, UnaryUnion, collect(shapes, GEOS_GEOMETRYCOLLECTION, &filled));
}

gf_shape gf_shape_union(gf_shapes *shapes, const gf_shape *parts, size_t count)
{
    members copies = {0};
    for (size_t i = 0; i < count; i++)
        add_member(shapes, &copies, GEOSGeom_clone_r(shapes->geos, parts[i]));
    return GF_SHAPE(shapes, UnaryUnion, collect(shapes, GEOS_GEOMETRYCOLLECTION, &copies));
}

/* Part by part, since the time of one buffer grows with the square of their number. */
gf_shape gf_shape_grown(gf_shapes *shapes, gf_shape shape, double distance)
{
    members parts = {0};
    for (int i = 0; i < gf_shape_part_count(shapes, shape); i++)
        add_member(shapes, &parts,
                   GEOSBufferWithStyle_r(shapes->geos, gf_shape_part(shapes, shape, i), distance, 1,
                                         GEOSBUF_CAP_SQUARE, GEOSBUF_JOIN_MITRE, MITRE_LIMIT));
    return GF_SHAPE(shapes, UnaryUnion, collect(shapes, GEOS_GEOMETRYCOLLECTION, &parts));
}

/* ---- A flood fill over lines, with an R-tree to find each one's neighbours */

typedef struct {
    gf_shape line;
    bool reached;
} line_state;

typedef struct {
    gf_shapes *shapes;
    members reached;
    gf_shape_index current;
    double gap;
} flood;

static void try_neighbour(void *item, void *context)
{
    line_state *state = item;
    flood *fill = context;
    if (state->reached || !gf_shape_is_near(fill->shapes, fill->current, state->line, fill->gap))
        return;
    state->reached = true;
    add_member(fill->shapes, &fill->reached, GEOSGeom_clone_r(fill->shapes->geos, state->line));
}

gf_shape gf_shape_joined_to(gf_shapes *shapes, gf_shape lines, gf_shape seed, double gap)
{
    const int count = gf_shape_part_count(shapes, lines);
    line_state *states = calloc((size_t)count + 1, sizeof *states);
    GEOSSTRtree *tree = GEOSSTRtree_create_r(shapes->geos, 10);
    flood fill = {shapes, .gap = gap};
    gf_shapes_need(shapes, states && tree);
    for (int i = 0; states && tree && i < count; i++) {
        states[i].line = gf_shape_part(shapes, lines, i);
        GEOSSTRtree_insert_r(shapes->geos, tree, states[i].line, &states[i]);
    }
    for (int i = 0; i < gf_shape_part_count(shapes, seed); i++)
        add_member(shapes, &fill.reached,
                   GEOSGeom_clone_r(shapes->geos, gf_shape_part(shapes, seed, i)));
    for (size_t i = 0; tree && i < fill.reached.count; i++) {
        const gf_shape line = fill.reached.items[i];
        double box[4] = {0};
        GEOSGeom_getExtent_r(shapes->geos, line, &box[0], &box[1], &box[2], &box[3]);
        fill.current = gf_shape_indexed(shapes, line);
        GEOSSTRtree_query_r(shapes->geos, tree,
                            GF_SHAPE(shapes, Geom_createRectangle, box[0] - gap, box[1] - gap,
                                     box[2] + gap, box[3] + gap),
                            try_neighbour, &fill);
    }
    GEOSSTRtree_destroy_r(shapes->geos, tree);
    free(states);
    return untangled(shapes, collect(shapes, GEOS_MULTILINESTRING, &fill.reached));
}

/* ---- Filling loops. The union of 100,000 triangles takes GEOS many seconds, but nearly all their
 * edges cancel in pairs. */

static int compare_points(gf_vec2 a, gf_vec2 b)
{
    return a.x != b.x ? (a.x > b.x) - (a.x < b.x) : (a.y > b.y) - (a.y < b.y);
}

static int sense_of(const gf_edge *edge)
{
    return compare_points(edge->to, edge->from);
}

static int compare_undirected(const void *first, const void *second)
{
    const gf_edge *a = first, *b = second;
    const bool a_rises = sense_of(a) > 0, b_rises = sense_of(b) > 0;
    const int order = compare_points(a_rises ? a->from : a->to, b_rises ? b->from : b->to);
    return order ? order : compare_points(a_rises ? a->to : a->from, b_rises ? b->to : b->from);
}

static void cancel_opposites(gf_edges *edges)
{
    if (edges->count > 0)
        qsort(edges->items, edges->count, sizeof *edges->items, compare_undirected);
    size_t kept = 0;
    for (size_t i = 0; i < edges->count; i++) {
        const gf_edge *edge = &edges->items[i];
        if (kept > 0 && compare_points(edges->items[kept - 1].from, edge->to) == 0 &&
            compare_points(edges->items[kept - 1].to, edge->from) == 0)
            kept--;
        else
            edges->items[kept++] = *edge;
    }
    edges->count = kept;
}

static int winding_number(const gf_edges *loops, gf_vec2 point)
{
    int turns = 0;
    for (size_t i = 0; i < loops->count; i++) {
        const gf_vec2 from = loops->items[i].from, to = loops->items[i].to;
        const int rise = (to.y > point.y) - (from.y > point.y);
        if (rise != 0 && rise * gf_vec2_cross(gf_vec2_sub(to, from), gf_vec2_sub(point, from)) > 0)
            turns += rise;
    }
    return turns;
}

gf_shape gf_shape_within(gf_shapes *shapes, gf_edges *loops)
{
    cancel_opposites(loops);
    const gf_shape lines =
        GF_SHAPE(shapes, UnaryUnionPrec,
                 untangled(shapes, gf_shape_of_edges(shapes, loops->items, loops->count)), GRID);
    const gf_shape cells = GF_SHAPE(shapes, Polygonize, &lines, 1);
    members inside = {0};
    for (int i = 0; i < gf_shape_part_count(shapes, cells); i++) {
        const gf_shape cell = gf_shape_part(shapes, cells, i);
        if (winding_number(loops, gf_shape_spot(shapes, cell)) != 0)
            add_member(shapes, &inside, GEOSGeom_clone_r(shapes->geos, cell));
    }
    return GF_SHAPE(shapes, UnaryUnion, collect(shapes, GEOS_GEOMETRYCOLLECTION, &inside));
}
