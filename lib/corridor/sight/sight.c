/* A line passes a gate if it has one post on its left and the other on its right. Both conditions
 * are linear in the line's three coefficients, so the lines that pass a whole sequence of gates are
 * a convex cone in that space: a beam. Each gate clips the beam, which is followed from cell to
 * cell until nothing is left of it. No ray is ever sampled. */
#include "corridor/sight/sight.h"

#include <stdlib.h>

/* Each post is moved this far into its gate, in metres, so that grazing lines do not pass. */
#define GRAZE 1e-9

/* The edges of the cone, in order. Each post adds one at most. */
typedef GF_ARRAY(gf_corridor_line) line_stack;
typedef struct {
    size_t first, count;
} beam;

typedef struct {
    const gf_corridor_space *space;
    gf_corridor_view *view;
    gf_corridor_piece source; /* the line segment from which the beam set out */
    line_stack lines;         /* of every beam between the source and the present cell */
    bool *wholly_lit;         /* by cell */
    bool failed;
} flood;

static void push_line(flood *light, gf_corridor_line line)
{
    light->failed |= !GF_PUSH(&light->lines, line);
}

/* The line between two edges of the cone that goes through the post, to which they have these
 * signed distances. */
static gf_corridor_line blend(gf_corridor_line a, double to_a, gf_corridor_line b, double to_b)
{
    const double weight = to_a / (to_a - to_b);
    const gf_vec2 normal = gf_vec2_lerp(a.normal, b.normal, weight);
    const double scale = 1 / gf_vec2_length(normal);
    return (gf_corridor_line){gf_vec2_scale(normal, scale),
                              (a.offset + (b.offset - a.offset) * weight) * scale};
}

/* The lines that have `post` on their left (`side` 1) or on their right (-1). */
static beam pass_post(flood *light, beam lines, gf_vec2 post, double side)
{
    const size_t first = light->lines.count;
    for (size_t i = 0; i < lines.count && !light->failed; i++) {
        const gf_corridor_line a = light->lines.items[lines.first + i];
        const gf_corridor_line b = light->lines.items[lines.first + (i + 1) % lines.count];
        const double to_a = side * gf_corridor_side(a, post);
        const double to_b = side * gf_corridor_side(b, post);
        if (to_a >= 0)
            push_line(light, a);
        if ((to_a > 0 && to_b < 0) || (to_a < 0 && to_b > 0))
            push_line(light, blend(a, to_a, b, to_b));
    }
    return (beam){first, light->lines.count - first};
}

static gf_corridor_portal narrowed(gf_corridor_portal gate)
{
    const gf_vec2 inwards =
        gf_vec2_scale(gf_corridor_unit(gf_vec2_sub(gate.right, gate.left)), GRAZE);
    return (gf_corridor_portal){gf_vec2_add(gate.left, inwards), gf_vec2_sub(gate.right, inwards)};
}

static beam pass_gate(flood *light, beam lines, gf_corridor_portal gate)
{
    gate = narrowed(gate);
    return pass_post(light, pass_post(light, lines, gate.left, 1), gate.right, -1);
}

/* An edge of an anticlockwise shape, as a gate that leads out of it. */
static gf_corridor_portal way_out(const gf_corridor_convex *shape, size_t edge)
{
    return (gf_corridor_portal){shape->points[(edge + 1) % shape->count], shape->points[edge]};
}

static void add_lit(flood *light, int cell, const gf_corridor_convex *shape)
{
    const gf_corridor_convex *whole = &light->space->cells.items[cell].shape;
    const double area = gf_corridor_area(shape->points, shape->count);
    if (light->wholly_lit[cell] || area <= 0)
        return;
    light->wholly_lit[cell] = area >= gf_corridor_area(whole->points, whole->count);
    light->failed |= !GF_PUSH(&light->view->floor, (gf_corridor_piece){*shape, cell}) ||
                     !GF_PUSH(&light->view->seen, light->source);
}

/* Beyond its last gate, a beam lies between its leftmost and its rightmost direction. */
static void light_cell(flood *light, int cell, beam lines, gf_corridor_portal gate)
{
    const gf_vec2 leftwards = gf_corridor_left_of(gf_corridor_portal_heading(gate));
    const gf_corridor_line *edges = &light->lines.items[lines.first];
    size_t leftmost = 0, rightmost = 0;
    double most = -INFINITY, least = INFINITY;
    for (size_t i = 0; i < lines.count; i++) {
        /* The tangent of half the angle to the gate's heading, which is precise at right angles. */
        const double turn = gf_vec2_cross(leftwards, edges[i].normal) /
                            (1 + gf_vec2_dot(leftwards, edges[i].normal));
        leftmost = turn > most ? i : leftmost;
        rightmost = turn < least ? i : rightmost;
        most = fmax(most, turn);
        least = fmin(least, turn);
    }
    gf_corridor_convex lit = light->space->cells.items[cell].shape;
    gf_corridor_clip(&lit, gf_corridor_reversed(edges[leftmost]));
    gf_corridor_clip(&lit, edges[rightmost]);
    add_lit(light, cell, &lit);
}

/* A cell's own edge towards `from`, as a gate that leads in. */
static gf_corridor_portal way_in(const gf_corridor_cell *cell, int from)
{
    size_t edge = 0;
    while (edge < 2 && cell->neighbours[edge] != from)
        edge++;
    const gf_corridor_portal out = way_out(&cell->shape, edge);
    return (gf_corridor_portal){out.right, out.left};
}

static void spread(flood *light, int index, int from, beam lines)
{
    const gf_corridor_cell *cells = light->space->cells.items, *cell = &cells[index];
    for (size_t edge = 0; edge < 3; edge++) {
        const int next = cell->neighbours[edge];
        if (next < 0 || next == from)
            continue;
        const size_t depth = light->lines.count;
        const gf_corridor_portal gate = way_out(&cell->shape, edge);
        beam passed = pass_gate(light, lines, gate);
        if (cells[next].segment != cell->segment) /* the two portals may differ in width */
            passed = pass_gate(light, passed, way_in(&cells[next], index));
        if (passed.count >= 3 && !light->failed) {
            light_cell(light, next, passed, gate);
            spread(light, next, index, passed);
        }
        light->lines.count = depth;
    }
}

/* Follows all the lines that leave a piece through one of its edges. */
static void shine(flood *light, const gf_corridor_piece *piece, size_t edge)
{
    const gf_corridor_portal whole = way_out(&piece->shape, edge);
    if (gf_vec2_distance(whole.left, whole.right) < GF_CORRIDOR_TOUCH)
        return;
    const gf_corridor_portal gate = narrowed(whole);
    const gf_vec2 heading = gf_corridor_portal_heading(whole);
    const gf_corridor_line along = gf_corridor_line_along(gate.left, gf_corridor_left_of(heading));

    light->source = (gf_corridor_piece){{2, {whole.left, whole.right}}, piece->cell};
    light->lines.count = 0;
    push_line(light, along);
    push_line(light, gf_corridor_line_along(gate.left, heading));
    push_line(light, gf_corridor_reversed(along));
    push_line(light, gf_corridor_line_along(gate.right, heading));
    add_lit(light, piece->cell, &light->space->cells.items[piece->cell].shape);
    spread(light, piece->cell, -1, (beam){0, light->lines.count});
}

bool gf_corridor_view_of(const gf_corridor_space *space, const gf_corridor_piece *target,
                         size_t count, gf_corridor_view *view)
{
    *view = (gf_corridor_view){0};
    flood light = {space, view, .wholly_lit = calloc(space->cells.count, sizeof(bool))};
    light.failed = !light.wholly_lit;
    for (size_t i = 0; i < count; i++)
        for (size_t edge = 0; edge < target[i].shape.count && !light.failed; edge++)
            shine(&light, &target[i], edge);
    free(light.wholly_lit);
    free(light.lines.items);
    return !light.failed;
}

void gf_corridor_view_free(gf_corridor_view *view)
{
    free(view->floor.items);
    free(view->seen.items);
}

/* Narrows `range`, a part of the line segment `ends`, to what lies on the left of `line`. */
static void keep_left(gf_corridor_line line, const gf_vec2 ends[2], double range[2])
{
    const double first = gf_corridor_side(line, ends[0]), last = gf_corridor_side(line, ends[1]);
    if (first < -GF_CORRIDOR_TOUCH && last > first)
        range[0] = fmax(range[0], first / (first - last));
    if (last < -GF_CORRIDOR_TOUCH && first > last)
        range[1] = fmin(range[1], first / (first - last));
}

gf_vec2 gf_corridor_sighted(const gf_corridor_space *space, const gf_corridor_view *view,
                            size_t piece, gf_vec2 eye)
{
    const gf_corridor_piece *seen = &view->seen.items[piece];
    const gf_vec2 *ends = seen->shape.points;
    double range[] = {0, 1};
    int here = view->floor.items[piece].cell, there = seen->cell;
    gf_vec2 gate[2];
    for (int was = here; gf_corridor_next_gate(space, &here, &there, gate); was = here) {
        /* Seen from the cell that moved, a gate runs from right to left. */
        const gf_vec2 right = gate[here == was], left = gate[here != was];
        keep_left(gf_corridor_line_along(eye, gf_vec2_sub(right, eye)), ends, range);
        keep_left(gf_corridor_line_along(eye, gf_vec2_sub(eye, left)), ends, range);
    }
    return gf_vec2_lerp(ends[0], ends[1], gf_clamp((range[0] + range[1]) / 2, 0, 1));
}
