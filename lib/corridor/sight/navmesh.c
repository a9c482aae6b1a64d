#include "corridor/sight/navmesh.h"

#include <stdlib.h>

/* The pose that lays `portal` over `onto`, facing the same way. */
static gf_corridor_pose mate(gf_corridor_portal portal, gf_corridor_portal onto)
{
    const gf_vec2 from = gf_corridor_portal_heading(portal), to = gf_corridor_portal_heading(onto);
    gf_corridor_pose pose = {.axis = {gf_vec2_dot(from, to), gf_vec2_cross(from, to)}};
    pose.origin = gf_vec2_sub(gf_corridor_portal_centre(onto),
                              gf_corridor_transform(pose, gf_corridor_portal_centre(portal)));
    return pose;
}

enum { ENTRY, EXIT, ENDS };

/* An edge of a cell. */
typedef struct {
    int cell, edge;
} cell_edge;

/* The side that is edge `index` of the outline. Each edge of an outline is in one triangle. */
static cell_edge cell_edge_of(const gf_corridor_triangulation *triangulation, int first_cell,
                              size_t index)
{
    for (size_t i = 0; i < triangulation->count; i++)
        for (int edge = 0; edge < 3; edge++)
            if (triangulation->triangles[i].corners[edge] == index &&
                triangulation->triangles[i].neighbours[edge] < 0)
                return (cell_edge){first_cell + (int)i, edge};
    return (cell_edge){first_cell, 0};
}

/* `doors` are the outline's edges that are portals, or SIZE_MAX. */
static bool add_floor(gf_corridor_navmesh *navmesh, const gf_corridor_polygon *outline, int index,
                      gf_corridor_pose pose, const size_t doors[ENDS], cell_edge ends[ENDS])
{
    const int first = (int)navmesh->cells.count;
    gf_corridor_triangulation triangulation;
    gf_corridor_triangulate(outline, &triangulation);
    for (size_t i = 0; i < triangulation.count; i++) {
        const gf_corridor_triangle *triangle = &triangulation.triangles[i];
        gf_corridor_cell cell = {gf_corridor_placed_triangle(outline, triangle, pose),
                                 .segment = index};
        for (int edge = 0; edge < 3; edge++)
            cell.neighbours[edge] =
                triangle->neighbours[edge] < 0 ? -1 : first + triangle->neighbours[edge];
        if (!GF_PUSH(&navmesh->cells, cell))
            return false;
    }

    const size_t entry = doors[ENTRY], exit = doors[EXIT];
    ends[ENTRY] = cell_edge_of(&triangulation, first, entry);
    ends[EXIT] = cell_edge_of(&triangulation, first, exit);
    for (size_t i = 0, before = outline->count - 1; i < outline->count; before = i++) {
        const gf_vec2 turn[] = {outline->points[before], outline->points[i],
                                gf_corridor_vertex(outline, i + 1)};
        const bool is_jamb = i == entry || i == exit || before == entry || before == exit;
        if (!is_jamb && gf_corridor_signed_area(turn, 3) >= 0)
            continue;
        const gf_corridor_piece bend = {{1, {gf_corridor_transform(pose, turn[1])}},
                                        cell_edge_of(&triangulation, first, i).cell};
        if (!GF_PUSH(&navmesh->bends, bend))
            return false;
    }
    return triangulation.count > 0;
}

static gf_corridor_piece piece_of(const gf_corridor_navmesh *navmesh, cell_edge where)
{
    const gf_vec2 *corners = navmesh->cells.items[where.cell].shape.points;
    return (gf_corridor_piece){{2, {corners[where.edge], corners[(where.edge + 1) % 3]}},
                               where.cell};
}

static void root_tree(gf_corridor_navmesh *navmesh, int index, int parent, int depth)
{
    gf_corridor_cell *cell = &navmesh->cells.items[index];
    cell->depth = depth;
    for (int edge = 0; edge < 3; edge++) {
        if (cell->neighbours[edge] == parent)
            cell->parent_edge = edge;
        else if (cell->neighbours[edge] >= 0)
            root_tree(navmesh, cell->neighbours[edge], index, depth + 1);
    }
}

static bool find_walls(gf_corridor_navmesh *navmesh)
{
    const gf_corridor_piece *ends[] = {&navmesh->portals[0],
                                       &navmesh->portals[GF_CORRIDOR_PORTALS - 1]};
    for (int cell = 0; (size_t)cell < navmesh->cells.count; cell++) {
        for (int edge = 0; edge < 3; edge++) {
            if (navmesh->cells.items[cell].neighbours[edge] >= 0)
                continue;
            const gf_corridor_piece wall = piece_of(navmesh, (cell_edge){cell, edge});
            bool is_wall = true;
            for (size_t i = 0; i < GF_COUNT(ends); i++)
                is_wall &= ends[i]->shape.count == 0 || ends[i]->cell != cell ||
                           gf_vec2_distance(ends[i]->shape.points[0], wall.shape.points[0]) > 0;
            if (is_wall && !GF_PUSH(&navmesh->walls, wall))
                return false;
        }
    }
    return true;
}

bool gf_corridor_navmesh_init(gf_corridor_navmesh *navmesh, const gf_corridor_layout *layout)
{
    *navmesh = (gf_corridor_navmesh){0};
    const gf_corridor_segment *const segments[] = {&layout->sub, &layout->main, &layout->sub};
    const gf_corridor_pose poses[] = {mate(layout->sub.exit, layout->main.entry),
                                      {.axis = {1, 0}},
                                      mate(layout->sub.entry, layout->main.exit)};
    cell_edge ends[3][ENDS];
    for (int i = 0; i < 3; i++) {
        const size_t doors[] = {gf_corridor_entry_edge(segments[i]),
                                gf_corridor_exit_edge(segments[i])};
        if (!add_floor(navmesh, &segments[i]->outline, i, poses[i], doors, ends[i]))
            return false;
        navmesh->portals[i] = piece_of(navmesh, ends[i][ENTRY]);
        navmesh->portals[i + 1] = piece_of(navmesh, ends[i][EXIT]);
    }
    for (int i = 0; i < 2; i++) {
        const cell_edge exit = ends[i][EXIT], entry = ends[i + 1][ENTRY];
        navmesh->cells.items[exit.cell].neighbours[exit.edge] = entry.cell;
        navmesh->cells.items[entry.cell].neighbours[entry.edge] = exit.cell;
    }
    root_tree(navmesh, 0, -1, 0);
    return find_walls(navmesh);
}

bool gf_corridor_navmesh_of_floor(gf_corridor_navmesh *navmesh, const gf_corridor_polygon *floor)
{
    *navmesh = (gf_corridor_navmesh){0};
    cell_edge unused[ENDS];
    if (!add_floor(navmesh, floor, GF_CORRIDOR_MAIN, (gf_corridor_pose){.axis = {1, 0}},
                   (size_t[]){SIZE_MAX, SIZE_MAX}, unused))
        return false;
    root_tree(navmesh, 0, -1, 0);
    return find_walls(navmesh);
}

void gf_corridor_navmesh_free(gf_corridor_navmesh *navmesh)
{
    free(navmesh->cells.items);
    free(navmesh->walls.items);
    free(navmesh->bends.items);
}

typedef enum { ALL_SEGMENTS, MAIN_ONLY } extent;

static bool cover(const gf_corridor_navmesh *navmesh, const gf_corridor_convex *shape,
                  extent within, gf_corridor_region *region)
{
    for (size_t i = 0; i < navmesh->cells.count; i++) {
        const gf_corridor_cell *cell = &navmesh->cells.items[i];
        if (within == MAIN_ONLY && cell->segment != GF_CORRIDOR_MAIN)
            continue;
        const gf_corridor_piece piece = {gf_corridor_intersection(&cell->shape, shape), (int)i};
        if (gf_corridor_area(&piece.shape) > 1e-11 && !GF_PUSH(region, piece))
            return false;
    }
    return true;
}

bool gf_corridor_cover(const gf_corridor_navmesh *navmesh, const gf_corridor_convex *shape,
                       gf_corridor_region *region)
{
    return cover(navmesh, shape, ALL_SEGMENTS, region);
}

/* The cells form a tree, so the one way between two of them must have every gate in the box. */
static bool box_joins(const gf_corridor_navmesh *navmesh, const gf_corridor_box *box, int a, int b)
{
    const gf_vec2 margin = {GF_CORRIDOR_EPSILON, GF_CORRIDOR_EPSILON};
    double span[2];
    for (gf_vec2 gate[2]; gf_corridor_next_gate(navmesh, &a, &b, gate);)
        if (!gf_corridor_sweep_box(box, margin, gate[0], gate[1], span) || span[0] > 1 ||
            span[1] < 0)
            return false;
    return true;
}

bool gf_corridor_cover_trigger(const gf_corridor_navmesh *navmesh, const gf_corridor_box *box,
                               gf_corridor_region *region, gf_corridor_piece *beyond)
{
    const gf_corridor_convex corners = gf_corridor_box_corners(box);
    const int home = gf_corridor_locate(navmesh, GF_CORRIDOR_MAIN, box->center).cell;
    const bool ok = cover(navmesh, &corners, ALL_SEGMENTS, region);
    size_t kept = 0;
    *beyond = (gf_corridor_piece){0};
    for (size_t i = 0; i < region->count; i++) {
        const gf_corridor_piece piece = region->items[i];
        if (box_joins(navmesh, box, home, piece.cell))
            region->items[kept++] = piece;
        else if (gf_corridor_area(&piece.shape) > gf_corridor_area(&beyond->shape))
            *beyond = piece;
    }
    region->count = kept;
    return ok;
}

bool gf_corridor_cover_zone(const gf_corridor_navmesh *navmesh, const gf_corridor_polygon *zone,
                            gf_corridor_region *region)
{
    gf_corridor_triangulation triangulation;
    gf_corridor_triangulate(zone, &triangulation);
    for (size_t i = 0; i < triangulation.count; i++) {
        const gf_corridor_convex triangle = gf_corridor_placed_triangle(
            zone, &triangulation.triangles[i], (gf_corridor_pose){.axis = {1, 0}});
        if (!cover(navmesh, &triangle, MAIN_ONLY, region))
            return false;
    }
    return true;
}

gf_corridor_piece gf_corridor_locate(const gf_corridor_navmesh *navmesh, int segment, gf_vec2 point)
{
    const gf_corridor_convex wanted = {1, {point}};
    gf_corridor_piece nearest = {wanted, 0};
    double least = INFINITY;
    for (size_t i = 0; i < navmesh->cells.count; i++) {
        const gf_corridor_cell *cell = &navmesh->cells.items[i];
        if (cell->segment != segment)
            continue;
        if (gf_corridor_convex_contains(&cell->shape, point))
            return (gf_corridor_piece){wanted, (int)i};
        gf_vec2 same, on_cell;
        const double gap = gf_corridor_convex_distance(&wanted, &cell->shape, &same, &on_cell);
        if (gap < least) {
            least = gap;
            nearest = (gf_corridor_piece){{1, {on_cell}}, (int)i};
        }
    }
    return nearest;
}

bool gf_corridor_next_gate(const gf_corridor_navmesh *navmesh, int *a, int *b, gf_vec2 gate[2])
{
    if (*a == *b)
        return false;
    int *deeper = navmesh->cells.items[*a].depth > navmesh->cells.items[*b].depth ? a : b;
    const gf_corridor_cell *cell = &navmesh->cells.items[*deeper];
    gate[0] = cell->shape.points[cell->parent_edge];
    gate[1] = cell->shape.points[(cell->parent_edge + 1) % 3];
    *deeper = cell->neighbours[cell->parent_edge];
    return true;
}

bool gf_corridor_is_straight_walk(const gf_corridor_navmesh *navmesh, int from_cell, gf_vec2 from,
                                  int to_cell, gf_vec2 to)
{
    for (gf_vec2 gate[2]; gf_corridor_next_gate(navmesh, &from_cell, &to_cell, gate);)
        if (!gf_corridor_segments_touch(from, to, gate[0], gate[1]))
            return false;
    return true;
}
