/* A navigation mesh: the floor of a main and its two subs, mated at their portals and cut into
 * triangular cells.
 *
 * The cells form a tree, so between any two there is one sequence of gates (shared edges), and
 * sight and walking both come down to passing those gates. Segments that overlap on the plan stay
 * apart here, which keeps one fault from causing others. */
#ifndef GF_CORRIDOR_SIGHT_NAVMESH_H
#define GF_CORRIDOR_SIGHT_NAVMESH_H

#include "corridor/layout/layout.h"

/* The segments. Portal i is the entry of segment i, and the last is the exit of the last. */
enum { GF_CORRIDOR_BEHIND, GF_CORRIDOR_MAIN, GF_CORRIDOR_AHEAD, GF_CORRIDOR_PORTALS = 4 };

typedef struct {
    gf_corridor_convex shape;
    int neighbours[3]; /* across the edge from each corner to the next, or -1 */
    int parent_edge, depth;
    int segment;
} gf_corridor_cell;

/* A convex part of one cell. */
typedef struct {
    gf_corridor_convex shape;
    int cell;
} gf_corridor_piece;

typedef GF_ARRAY(gf_corridor_piece) gf_corridor_region;

typedef struct {
    GF_ARRAY(gf_corridor_cell) cells;
    gf_corridor_region walls; /* line segments, with the floor on their left; not the open ends */
    gf_corridor_region bends; /* the points at which a shortest walk can turn */
    gf_corridor_piece portals[GF_CORRIDOR_PORTALS];
} gf_corridor_navmesh;

/* Those that return false have run out of memory. Free what they fill even then. */
bool gf_corridor_navmesh_init(gf_corridor_navmesh *navmesh, const gf_corridor_layout *layout);
/* Of one closed floor, which counts as the main, and has no portals. */
bool gf_corridor_navmesh_of_floor(gf_corridor_navmesh *navmesh, const gf_corridor_polygon *floor);
void gf_corridor_navmesh_free(gf_corridor_navmesh *navmesh);

/* Each adds to `region` the floor that a shape covers. */
bool gf_corridor_cover(const gf_corridor_navmesh *navmesh, const gf_corridor_convex *shape,
                       gf_corridor_region *region);
bool gf_corridor_cover_zone(const gf_corridor_navmesh *navmesh, const gf_corridor_polygon *zone,
                            gf_corridor_region *region);

/* Fills an empty `region` with the floor that a trigger covers around its centre. `beyond` is the
 * largest piece that it reaches only through a wall, and has no points if there is none. */
bool gf_corridor_cover_trigger(const gf_corridor_navmesh *navmesh, const gf_corridor_box *box,
                               gf_corridor_region *region, gf_corridor_piece *beyond);

/* The point of a segment's floor that is nearest to `point`. */
gf_corridor_piece gf_corridor_locate(const gf_corridor_navmesh *navmesh, int segment,
                                     gf_vec2 point);

/* Takes one gate off the way between two cells, by moving one of them; false once they meet. */
bool gf_corridor_next_gate(const gf_corridor_navmesh *navmesh, int *a, int *b, gf_vec2 gate[2]);

/* Whether the straight line between points of two cells stays on the floor. It may graze walls. */
bool gf_corridor_is_straight_walk(const gf_corridor_navmesh *navmesh, int from_cell, gf_vec2 from,
                                  int to_cell, gf_vec2 to);

#endif
