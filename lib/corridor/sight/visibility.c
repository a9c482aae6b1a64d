/* Weak visibility by beam tracing through the navmesh, in line space.
 *
 * A line passes a gate if it has one post on its left and the other on its right. Both conditions
 * are linear in the line's three coefficients, so the lines that pass a whole sequence of gates are
 * a convex cone in that space: a beam. Each gate clips the beam, which is followed from cell to
 * cell until nothing is left of it. No ray is ever sampled. */
#include "corridor/sight/visibility.h"

#include <stdlib.h>

/* Each post is moved this far into its gate, in metres, so that grazing lines do not pass. */
#define GRAZE 1e-9

/* The edges of the cone, in order. Each post adds one at most. */
typedef GF_ARRAY(gf_corridor_line) line_stack;
typedef struct {
    size_t first, count;
} beam;

typedef struct {
    const gf_corridor_navmesh *navmesh;
    gf_corridor_visibility *view;
    gf_corridor_piece source; /* the line segment from which the beam set out */
    line_stack lines;         /* of every beam between the source and the present cell */
    bool *wholly_visible;     /* by cell */
    bool failed;
} beam_tracer;

static void push_line(beam_tracer *tracer, gf_corridor_line line)
{
    tracer->failed |= !GF_PUSH(&tracer->lines, line);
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

typedef enum { ON_THE_RIGHT = -1, ON_THE_LEFT = 1 } line_side;

/* The lines that have `post` on that side of them. */
static beam pass_post(beam_tracer *tracer, beam lines, gf_vec2 post, line_side side)
{
    size_t passing = 0;
    while (passing < lines.count &&
           (double)side * gf_corridor_side(tracer->lines.items[lines.first + passing], post) >= 0)
        passing++;
    if (passing == lines.count)
        return lines;
    const size_t first = tracer->lines.count;
    for (size_t i = 0; i < lines.count && !tracer->failed; i++) {
        const gf_corridor_line a = tracer->lines.items[lines.first + i];
        const gf_corridor_line b =
            tracer->lines.items[lines.first + (i + 1 < lines.count ? i + 1 : 0)];
        const double to_a = (double)side * gf_corridor_side(a, post);
        const double to_b = (double)side * gf_corridor_side(b, post);
        if (to_a >= 0)
            push_line(tracer, a);
        if ((to_a > 0 && to_b < 0) || (to_a < 0 && to_b > 0))
            push_line(tracer, blend(a, to_a, b, to_b));
    }
    return (beam){first, tracer->lines.count - first};
}

static gf_corridor_portal narrowed(gf_corridor_portal gate)
{
    const gf_vec2 inwards =
        gf_vec2_scale(gf_corridor_normalized(gf_vec2_sub(gate.right, gate.left)), GRAZE);
    return (gf_corridor_portal){gf_vec2_add(gate.left, inwards), gf_vec2_sub(gate.right, inwards)};
}

static beam pass_gate(beam_tracer *tracer, beam lines, gf_corridor_portal gate)
{
    gate = narrowed(gate);
    return pass_post(tracer, pass_post(tracer, lines, gate.left, ON_THE_LEFT), gate.right,
                     ON_THE_RIGHT);
}

/* An edge of an anticlockwise shape, as a gate that leads out of it. */
static gf_corridor_portal way_out(const gf_corridor_convex *shape, size_t edge)
{
    return (gf_corridor_portal){shape->points[(edge + 1) % shape->count], shape->points[edge]};
}

static void add_visible(beam_tracer *tracer, int cell, const gf_corridor_convex *shape)
{
    const gf_corridor_convex *whole = &tracer->navmesh->cells.items[cell].shape;
    const double area = gf_corridor_area(shape);
    if (tracer->wholly_visible[cell] || area <= 0)
        return;
    tracer->wholly_visible[cell] = area >= gf_corridor_area(whole);
    tracer->failed |= !GF_PUSH(&tracer->view->floor, (gf_corridor_piece){*shape, cell}) ||
                      !GF_PUSH(&tracer->view->seen, tracer->source);
}

/* Beyond its last gate, a beam lies between its leftmost and its rightmost direction. */
static void clip_cell_to_beam(beam_tracer *tracer, int cell, beam lines, gf_corridor_portal gate)
{
    const gf_vec2 leftwards = gf_corridor_left_of(gf_corridor_portal_heading(gate));
    const gf_corridor_line *edges = &tracer->lines.items[lines.first];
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
    gf_corridor_convex visible = tracer->navmesh->cells.items[cell].shape;
    gf_corridor_clip(&visible, gf_corridor_reversed(edges[leftmost]));
    gf_corridor_clip(&visible, edges[rightmost]);
    add_visible(tracer, cell, &visible);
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

static void trace_onwards(beam_tracer *tracer, int index, int from, beam lines)
{
    const gf_corridor_cell *cells = tracer->navmesh->cells.items, *cell = &cells[index];
    for (size_t edge = 0; edge < 3; edge++) {
        const int next = cell->neighbours[edge];
        if (next < 0 || next == from)
            continue;
        const size_t depth = tracer->lines.count;
        const gf_corridor_portal gate = way_out(&cell->shape, edge);
        beam passed = pass_gate(tracer, lines, gate);
        if (cells[next].segment != cell->segment) /* the two portals may differ in width */
            passed = pass_gate(tracer, passed, way_in(&cells[next], index));
        if (passed.count >= 3 && !tracer->failed) {
            if (!tracer->wholly_visible[next])
                clip_cell_to_beam(tracer, next, passed, gate);
            trace_onwards(tracer, next, index, passed);
        }
        tracer->lines.count = depth;
    }
}

/* Follows all the lines that leave a piece through one of its edges. */
static void trace_from_edge(beam_tracer *tracer, const gf_corridor_piece *piece, size_t edge)
{
    const gf_corridor_portal whole = way_out(&piece->shape, edge);
    if (gf_vec2_distance(whole.left, whole.right) < GF_CORRIDOR_EPSILON)
        return;
    const gf_corridor_portal gate = narrowed(whole);
    const gf_vec2 heading = gf_corridor_portal_heading(whole);
    const gf_corridor_line along = gf_corridor_line_along(gate.left, gf_corridor_left_of(heading));

    tracer->source = (gf_corridor_piece){{2, {whole.left, whole.right}}, piece->cell};
    tracer->lines.count = 0;
    push_line(tracer, along);
    push_line(tracer, gf_corridor_line_along(gate.left, heading));
    push_line(tracer, gf_corridor_reversed(along));
    push_line(tracer, gf_corridor_line_along(gate.right, heading));
    add_visible(tracer, piece->cell, &tracer->navmesh->cells.items[piece->cell].shape);
    trace_onwards(tracer, piece->cell, -1, (beam){0, tracer->lines.count});
}

bool gf_corridor_visibility_of(const gf_corridor_navmesh *navmesh, const gf_corridor_piece *target,
                               size_t count, gf_corridor_visibility *view)
{
    *view = (gf_corridor_visibility){0};
    beam_tracer tracer = {navmesh, view,
                          .wholly_visible = calloc(navmesh->cells.count, sizeof(bool))};
    tracer.failed = !tracer.wholly_visible;
    for (size_t i = 0; i < count; i++)
        for (size_t edge = 0; edge < target[i].shape.count && !tracer.failed; edge++)
            trace_from_edge(&tracer, &target[i], edge);
    free(tracer.wholly_visible);
    free(tracer.lines.items);
    return !tracer.failed;
}

void gf_corridor_visibility_free(gf_corridor_visibility *view)
{
    free(view->floor.items);
    free(view->seen.items);
}

/* Narrows `range`, a part of the line segment `ends`, to what lies on the left of `line`. */
static void keep_left(gf_corridor_line line, const gf_vec2 ends[2], double range[2])
{
    const double first = gf_corridor_side(line, ends[0]), last = gf_corridor_side(line, ends[1]);
    if (first < -GF_CORRIDOR_EPSILON && last > first)
        range[0] = fmax(range[0], first / (first - last));
    if (last < -GF_CORRIDOR_EPSILON && first > last)
        range[1] = fmin(range[1], first / (first - last));
}

gf_vec2 gf_corridor_visible_point(const gf_corridor_navmesh *navmesh,
                                  const gf_corridor_visibility *view, size_t piece, gf_vec2 eye)
{
    const gf_corridor_piece *seen = &view->seen.items[piece];
    const gf_vec2 *ends = seen->shape.points;
    double range[] = {0, 1};
    int here = view->floor.items[piece].cell, there = seen->cell;
    gf_vec2 gate[2];
    for (int was = here; gf_corridor_next_gate(navmesh, &here, &there, gate); was = here) {
        /* Seen from the cell that moved, a gate runs from right to left. */
        const gf_vec2 right = gate[here == was], left = gate[here != was];
        keep_left(gf_corridor_line_along(eye, gf_vec2_sub(right, eye)), ends, range);
        keep_left(gf_corridor_line_along(eye, gf_vec2_sub(eye, left)), ends, range);
    }
    return gf_vec2_lerp(ends[0], ends[1], gf_clamp((range[0] + range[1]) / 2, 0, 1));
}
