#include "corridor/sight/space.h"

#include <stdlib.h>

/* The pose that lays `portal` over `onto`, facing the same way. */
static gf_corridor_pose mate(gf_corridor_portal portal, gf_corridor_portal onto)
{
    const gf_vec2 from = gf_corridor_portal_heading(portal), to = gf_corridor_portal_heading(onto);
    gf_corridor_pose pose = {.axis = {gf_vec2_dot(from, to), gf_vec2_cross(from, to)}};
    pose.origin = gf_vec2_sub(gf_corridor_portal_centre(onto),
                              gf_corridor_place(pose, gf_corridor_portal_centre(portal)));
    return pose;
}

/* An edge of a cell. */
typedef struct {
    int cell, edge;
} side;

/* The side that is edge `index` of the outline. Each edge of an outline is in one triangle. */
static side side_of(const gf_corridor_tiling *tiling, int first_cell, size_t index)
{
    for (size_t i = 0; i < tiling->count; i++)
        for (int edge = 0; edge < 3; edge++)
            if (tiling->triangles[i].corners[edge] == index &&
                tiling->triangles[i].neighbours[edge] < 0)
                return (side){first_cell + (int)i, edge};
    return (side){first_cell, 0};
}

static bool add_segment(gf_corridor_space *space, const gf_corridor_segment *segment, int index,
                        gf_corridor_pose pose, side ends[2])
{
    const gf_corridor_polygon *outline = &segment->outline;
    const int first = (int)space->cells.count;
    gf_corridor_tiling tiling;
    gf_corridor_triangulate(outline, &tiling);
    for (size_t i = 0; i < tiling.count; i++) {
        const gf_corridor_triangle *triangle = &tiling.triangles[i];
        gf_corridor_cell cell = {gf_corridor_placed_triangle(outline, triangle, pose),
                                 .segment = index};
        for (int edge = 0; edge < 3; edge++)
            cell.neighbours[edge] =
                triangle->neighbours[edge] < 0 ? -1 : first + triangle->neighbours[edge];
        if (!GF_PUSH(&space->cells, cell))
            return false;
    }

    const size_t entry = gf_corridor_entry_edge(segment), exit = gf_corridor_exit_edge(segment);
    ends[0] = side_of(&tiling, first, entry);
    ends[1] = side_of(&tiling, first, exit);
    for (size_t i = 0, before = outline->count - 1; i < outline->count; before = i++) {
        const gf_vec2 turn[] = {outline->points[before], outline->points[i],
                                gf_corridor_vertex(outline, i + 1)};
        const bool is_jamb = i == entry || i == exit || before == entry || before == exit;
        if (!is_jamb && gf_corridor_area(turn, 3) >= 0)
            continue;
        const gf_corridor_piece bend = {{1, {gf_corridor_place(pose, turn[1])}},
                                        side_of(&tiling, first, i).cell};
        if (!GF_PUSH(&space->bends, bend))
            return false;
    }
    return tiling.count > 0;
}

static gf_corridor_piece piece_of(const gf_corridor_space *space, side of)
{
    const gf_vec2 *corners = space->cells.items[of.cell].shape.points;
    return (gf_corridor_piece){{2, {corners[of.edge], corners[(of.edge + 1) % 3]}}, of.cell};
}

static void hang_tree(gf_corridor_space *space, int index, int parent, int depth)
{
    gf_corridor_cell *cell = &space->cells.items[index];
    cell->depth = depth;
    for (int edge = 0; edge < 3; edge++) {
        if (cell->neighbours[edge] == parent)
            cell->parent_edge = edge;
        else if (cell->neighbours[edge] >= 0)
            hang_tree(space, cell->neighbours[edge], index, depth + 1);
    }
}

bool gf_corridor_space_init(gf_corridor_space *space, const gf_corridor_layout *layout)
{
    *space = (gf_corridor_space){0};
    const gf_corridor_segment *const segments[] = {&layout->sub, &layout->main, &layout->sub};
    const gf_corridor_pose poses[] = {mate(layout->sub.exit, layout->main.entry),
                                      {.axis = {1, 0}},
                                      mate(layout->sub.entry, layout->main.exit)};
    side ends[3][2];
    for (int i = 0; i < 3; i++) {
        if (!add_segment(space, segments[i], i, poses[i], ends[i]))
            return false;
        space->portals[i] = piece_of(space, ends[i][0]);
        space->portals[i + 1] = piece_of(space, ends[i][1]);
    }
    for (int i = 0; i < 2; i++) {
        const side exit = ends[i][1], entry = ends[i + 1][0];
        space->cells.items[exit.cell].neighbours[exit.edge] = entry.cell;
        space->cells.items[entry.cell].neighbours[entry.edge] = exit.cell;
    }
    hang_tree(space, 0, -1, 0);
    return true;
}

void gf_corridor_space_free(gf_corridor_space *space)
{
    free(space->cells.items);
    free(space->bends.items);
}

static bool cover(const gf_corridor_space *space, const gf_corridor_convex *shape, bool main_only,
                  gf_corridor_region *region)
{
    for (size_t i = 0; i < space->cells.count; i++) {
        const gf_corridor_cell *cell = &space->cells.items[i];
        if (main_only && cell->segment != GF_CORRIDOR_MAIN)
            continue;
        const gf_corridor_piece piece = {gf_corridor_common(&cell->shape, shape), (int)i};
        if (gf_corridor_area(piece.shape.points, piece.shape.count) > 1e-11 &&
            !GF_PUSH(region, piece))
            return false;
    }
    return true;
}

bool gf_corridor_cover_box(const gf_corridor_space *space, const gf_corridor_box *box,
                           gf_corridor_region *region)
{
    const gf_corridor_convex corners = gf_corridor_box_corners(box);
    return cover(space, &corners, false, region);
}

bool gf_corridor_cover_zone(const gf_corridor_space *space, const gf_corridor_polygon *zone,
                            gf_corridor_region *region)
{
    gf_corridor_tiling tiling;
    gf_corridor_triangulate(zone, &tiling);
    for (size_t i = 0; i < tiling.count; i++) {
        const gf_corridor_convex triangle = gf_corridor_placed_triangle(
            zone, &tiling.triangles[i], (gf_corridor_pose){.axis = {1, 0}});
        if (!cover(space, &triangle, true, region))
            return false;
    }
    return true;
}

gf_corridor_piece gf_corridor_locate(const gf_corridor_space *space, int segment, gf_vec2 point)
{
    const gf_corridor_convex wanted = {1, {point}};
    gf_corridor_piece nearest = {wanted, 0};
    double least = INFINITY;
    for (size_t i = 0; i < space->cells.count; i++) {
        const gf_corridor_cell *cell = &space->cells.items[i];
        if (cell->segment != segment)
            continue;
        if (gf_corridor_covers(&cell->shape, point))
            return (gf_corridor_piece){wanted, (int)i};
        gf_vec2 same, on_cell;
        const double gap = gf_corridor_gap(&wanted, &cell->shape, &same, &on_cell);
        if (gap < least) {
            least = gap;
            nearest = (gf_corridor_piece){{1, {on_cell}}, (int)i};
        }
    }
    return nearest;
}

bool gf_corridor_next_gate(const gf_corridor_space *space, int *a, int *b, gf_vec2 gate[2])
{
    if (*a == *b)
        return false;
    int *deeper = space->cells.items[*a].depth > space->cells.items[*b].depth ? a : b;
    const gf_corridor_cell *cell = &space->cells.items[*deeper];
    gate[0] = cell->shape.points[cell->parent_edge];
    gate[1] = cell->shape.points[(cell->parent_edge + 1) % 3];
    *deeper = cell->neighbours[cell->parent_edge];
    return true;
}

bool gf_corridor_clear(const gf_corridor_space *space, int from_cell, gf_vec2 from, int to_cell,
                       gf_vec2 to)
{
    for (gf_vec2 gate[2]; gf_corridor_next_gate(space, &from_cell, &to_cell, gate);)
        if (!gf_corridor_segments_touch(from, to, gate[0], gate[1]))
            return false;
    return true;
}
