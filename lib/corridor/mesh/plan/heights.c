/* A plane sweep over the heights. A line of sight may rise or fall, so only what is solid at every
 * height hides anything. Upright walls change only at the heights of their corners, so one slice
 * settles each layer between two such heights. */
#include "corridor/mesh/plan/heights.h"
#include "corridor/layout/geometry.h"

#include <stdlib.h>

#define HAIRLINE GF_CORRIDOR_HAIRLINE

/* Where there is no ceiling. */
#define HEADROOM 1.35 /* times the eye's height: a jump may see over walls that are lower */
#define COPING 0.25   /* times their height above the eye: how far a roof's slab may top them */

/* Each about half a second's work: faces that are sliced, and corners that GEOS is given. */
#define MOST_FACES 1e8
#define MOST_CORNERS 2.5e4

typedef struct {
    double low, high;
} range;

typedef struct {
    range heights;
    bool settled;
} layer;

typedef struct {
    gf_corridor_floor_plan *plan;
    gf_corridor_air_columns air;
    GF_ARRAY(layer) layers; /* from the floor up */
    double top;             /* of the air, or if there is no ceiling, of the level */
    bool has_ceiling;
    gf_edges boundary, walls; /* of the outline, and of the latest slice */
    double effort;            /* as a share of what is allowed */

    double highest_closed;
    range gap; /* the lowest layer that is open to the outside; infinitely high if none is */
    gf_vec2 gap_place;
} sweep;

static int by_low_end(const void *a, const void *b)
{
    const double first = ((const range *)a)->low, second = ((const range *)b)->low;
    return (first > second) - (first < second);
}

static double middle_of(range heights)
{
    return (heights.low + heights.high) / 2;
}

/* ---- The layers */

/* Of either segment, since each may be seen over the walls of the other. */
static double highest_point(const gf_corridor_section *section)
{
    gf_corridor_section both = *section;
    both.parts |= 1U << GF_CORRIDOR_PART_MAIN | 1U << GF_CORRIDOR_PART_SUB;
    double highest = -INFINITY;
    for (size_t i = 0; i < 3 * both.scene->faces.count; i++)
        if (gf_corridor_hides(&both, &both.scene->faces.items[i / 3]))
            highest = fmax(highest, both.scene->faces.items[i / 3].corners[i % 3].z);
    return highest;
}

static void find_top(sweep *work)
{
    work->top = work->plan->eye;
    for (size_t i = 0; i < work->air.count; i++)
        work->top = fmax(work->top, work->air.items[i].ceiling);
    work->has_ceiling = isfinite(work->top);
    if (!work->has_ceiling)
        work->top = highest_point(work->plan->section);
}

/* None is thinner than a crack that is closed. */
static void find_layers(sweep *work)
{
    const gf_corridor_section *section = work->plan->section;
    GF_ARRAY(range) corners = {0};
    double low = work->plan->level;
    gf_shapes_need(section->shapes, GF_PUSH(&corners, (range){work->top}));
    for (size_t i = 0; i < 3 * section->scene->faces.count; i++) {
        const gf_corridor_face *face = &section->scene->faces.items[i / 3];
        const double height = face->corners[i % 3].z;
        if (height > low && height < work->top && gf_corridor_hides(section, face))
            gf_shapes_need(section->shapes, GF_PUSH(&corners, (range){height}));
    }
    if (!corners.items)
        return;
    qsort(corners.items, corners.count, sizeof *corners.items, by_low_end);
    for (size_t i = 0; i < corners.count; i++) {
        if (corners.items[i].low - low < 2 * HAIRLINE)
            continue;
        gf_shapes_need(section->shapes,
                       GF_PUSH(&work->layers, (layer){{low, corners.items[i].low}}));
        low = corners.items[i].low;
    }
    free(corners.items);
}

static void slice_at(sweep *work, double height)
{
    work->walls.count = 0;
    gf_corridor_slice(work->plan->section, height, GF_CORRIDOR_OPAQUE, &work->walls);
    work->effort += (double)work->plan->section->scene->faces.count / MOST_FACES;
}

/* ---- The quick case: walls stand all along the outline, whatever else stands in it or behind. */

typedef GF_ARRAY(range) range_list;

/* Adds the stretch of `edge` that `wall` lies along, in metres from its start, if there is one. */
static bool add_stretch(gf_shapes *shapes, gf_corridor_pose to_edge, double length, gf_edge wall,
                        range_list *stretches)
{
    const gf_vec2 a = gf_corridor_transform(to_edge, wall.from),
                  b = gf_corridor_transform(to_edge, wall.to);
    if (fabs(a.y) > HAIRLINE || fabs(b.y) > HAIRLINE || fmax(a.x, b.x) < 0 ||
        fmin(a.x, b.x) > length)
        return false;
    gf_shapes_need(shapes, GF_PUSH(stretches, (range){fmin(a.x, b.x), fmax(a.x, b.x)}));
    return true;
}

static bool cover_all(range_list *stretches, double length)
{
    double covered = 0;
    if (stretches->count > 0)
        qsort(stretches->items, stretches->count, sizeof *stretches->items, by_low_end);
    for (size_t i = 0; i < stretches->count && stretches->items[i].low <= covered + HAIRLINE; i++)
        covered = fmax(covered, stretches->items[i].high);
    return covered + HAIRLINE >= length;
}

/* Narrows `same` to the heights around `height` at which the face has no corner. */
static void narrow(range *same, const gf_corridor_face *face, double height)
{
    for (int i = 0; i < 3; i++) {
        if (face->corners[i].z > height)
            same->high = fmin(same->high, face->corners[i].z);
        else
            same->low = fmax(same->low, face->corners[i].z);
    }
}

/* Whether walls and portals line the whole outline, and over what heights those faces do. */
static bool is_lined(sweep *work, double height, range *same)
{
    const gf_corridor_floor_plan *plan = work->plan;
    range_list stretches = {0};
    bool lined = true;
    slice_at(work, height);
    *same = (range){-INFINITY, INFINITY};
    for (size_t i = 0; lined && i < work->boundary.count; i++) {
        const gf_edge edge = work->boundary.items[i];
        const gf_vec2 run = gf_vec2_sub(edge.to, edge.from);
        const double length = gf_vec2_length(run);
        const gf_corridor_pose to_edge =
            gf_corridor_inverse((gf_corridor_pose){edge.from, gf_corridor_normalized(run)});
        stretches.count = 0;
        for (int j = 0; j < GF_CORRIDOR_PORTALS; j++)
            add_stretch(plan->shapes, to_edge, length, plan->portals[j], &stretches);
        for (size_t j = 0; j < work->walls.count; j++)
            if (add_stretch(plan->shapes, to_edge, length, work->walls.items[j], &stretches))
                narrow(same, work->walls.items[j].face, height);
        lined = cover_all(&stretches, length);
        work->effort += (double)work->walls.count / MOST_FACES;
    }
    free(stretches.items);
    return lined;
}

/* The edges of two faces may part towards either end, as those of a diamond window do. */
static bool settle_if_lined(sweep *work, layer *chosen)
{
    range same, unused;
    if (!is_lined(work, middle_of(chosen->heights), &same) ||
        !is_lined(work, same.low + HAIRLINE / 2, &unused) ||
        !is_lined(work, same.high - HAIRLINE / 2, &unused))
        return false;
    for (size_t i = 0; i < work->layers.count; i++) {
        const double middle = middle_of(work->layers.items[i].heights);
        work->layers.items[i].settled |= middle >= same.low && middle <= same.high;
    }
    work->highest_closed = fmax(work->highest_closed, middle_of(chosen->heights));
    return true;
}

/* ---- The general case: the spaces between the walls of one slice */

/* Whether the eye looks straight up or down into it, so that it is not the inside of a solid. */
static bool holds_air(const sweep *work, gf_shape space, double height)
{
    gf_shapes *shapes = work->plan->shapes;
    const gf_shape_index index = gf_shape_indexed(shapes, space);
    for (size_t i = 0; i < work->air.count; i++) {
        const gf_corridor_air_column *column = &work->air.items[i];
        if (column->floor < height && height < column->ceiling &&
            gf_shape_holds(shapes, index, column->place))
            return true;
    }
    return false;
}

/* The outside is what reaches the horizon, or under a sky box, both sides of a portal. */
static bool is_outside(const gf_corridor_floor_plan *plan, gf_shape space, gf_shape horizon)
{
    for (int i = 0; i < GF_CORRIDOR_PORTALS; i++) {
        const gf_edge portal = plan->portals[i];
        const gf_vec2 middle = gf_edge_middle(portal),
                      step = gf_vec2_scale(gf_corridor_left_of(gf_corridor_normalized(
                                               gf_vec2_sub(portal.to, portal.from))),
                                           2 * HAIRLINE);
        if (gf_shape_distance(plan->shapes, space, gf_vec2_add(middle, step)) == 0 &&
            gf_shape_distance(plan->shapes, space, gf_vec2_sub(middle, step)) == 0)
            return true;
    }
    return GEOSIntersects_r(plan->shapes->geos, horizon, space) == 1;
}

static void note_gap(sweep *work, range heights, gf_shape outside)
{
    gf_shapes *shapes = work->plan->shapes;
    if (heights.low >= work->gap.low)
        return;
    work->gap = heights;
    work->gap_place =
        gf_shape_spot(shapes, GF_SHAPE(shapes, Intersection, outside,
                                       GF_SHAPE(shapes, Boundary, work->plan->outline)));
}

static void trace_boundary(sweep *work)
{
    gf_shapes *shapes = work->plan->shapes;
    work->boundary.count = 0;
    gf_shape_edges(shapes, GF_SHAPE(shapes, Simplify, work->plan->outline, HAIRLINE / 5),
                   &work->boundary);
}

static void add_space(sweep *work, gf_shape space, const gf_edge portals[GF_CORRIDOR_PORTALS])
{
    gf_corridor_floor_plan *plan = work->plan;
    const gf_shape added = gf_corridor_up_to_the_walls(plan->shapes, space);
    plan->outline = GF_SHAPE(plan->shapes, Union, plan->outline, added);
    for (int i = 0; i < GF_CORRIDOR_PORTALS; i++) {
        if (gf_shape_distance(plan->shapes, added, portals[i].from) < 2 * HAIRLINE)
            plan->portals[i].from = portals[i].from;
        if (gf_shape_distance(plan->shapes, added, portals[i].to) < 2 * HAIRLINE)
            plan->portals[i].to = portals[i].to;
    }
    trace_boundary(work);
}

/* Adds each space with air in it that reaches out of the outline. Gives the outside, if that is one
 * of them, and else NULL. */
static gf_shape add_spaces(sweep *work, double height, gf_shape barriers,
                           const gf_edge portals[GF_CORRIDOR_PORTALS])
{
    gf_corridor_floor_plan *plan = work->plan;
    gf_shapes *shapes = plan->shapes;
    const gf_shape all = GF_SHAPE(shapes, Union, GF_SHAPE(shapes, Envelope, barriers),
                                  GF_SHAPE(shapes, Envelope, plan->outline));
    const gf_shape world = gf_shape_grown(shapes, GF_SHAPE(shapes, Envelope, all), 1);
    const gf_shape spaces = GF_SHAPE(shapes, Difference, world, barriers);
    const gf_shape_index inner = gf_shape_indexed(shapes, plan->outline),
                         outer = gf_shape_indexed(
                             shapes, gf_shape_grown(shapes, plan->outline, HAIRLINE / 4));
    gf_shape outside = NULL;
    for (int i = 0; i < gf_shape_part_count(shapes, spaces); i++) {
        const gf_shape space = gf_shape_part(shapes, spaces, i);
        if (!gf_shape_meets(shapes, inner, space) || gf_shape_covers(shapes, outer, space) ||
            !holds_air(work, space, height))
            continue;
        if (is_outside(plan, space, GF_SHAPE(shapes, Boundary, world)))
            outside = space;
        else
            add_space(work, space, portals);
    }
    work->effort +=
        (GEOSGetNumCoordinates_r(shapes->geos, barriers) + (double)work->boundary.count) /
        MOST_CORNERS;
    return outside;
}

/* Walls that are not joined to the portals matter only if the others leave the air open, as they do
 * in a hall that is higher than its doors. */
static void add_spaces_at(sweep *work, range heights, double height)
{
    const gf_corridor_floor_plan *plan = work->plan;
    gf_shapes *shapes = plan->shapes;
    slice_at(work, height);
    const gf_edge portals[] = {gf_corridor_widened(plan->portals[0], &work->walls),
                               gf_corridor_widened(plan->portals[1], &work->walls)};
    const gf_shape lines = gf_shape_of_edges(shapes, work->walls.items, work->walls.count);
    const gf_shape joined = gf_corridor_barriers(shapes, lines, portals);
    work->effort += (double)work->walls.count / 4 / MOST_CORNERS;
    gf_shape outside = add_spaces(work, height, joined, portals);
    if (outside)
        outside = add_spaces(
            work, height, GF_SHAPE(shapes, Union, joined, gf_shape_grown(shapes, lines, HAIRLINE)),
            portals);
    if (outside)
        note_gap(work, heights, outside);
    else
        work->highest_closed = fmax(work->highest_closed, height);
}

static bool any_leans(const gf_edges *walls)
{
    for (size_t i = 0; i < walls->count; i++) {
        const gf_vec3 normal = gf_corridor_normal_of(walls->items[i].face);
        if (fabs(normal.z) > 1e-4 * gf_vec3_length(normal))
            return true;
    }
    return false;
}

/* A face that leans is furthest out at one end of the layer. */
static void settle(sweep *work, layer *chosen)
{
    const range heights = chosen->heights;
    chosen->settled = true;
    if (settle_if_lined(work, chosen))
        return;
    add_spaces_at(work, heights, middle_of(heights));
    if (heights.high - heights.low > 4 * HAIRLINE && any_leans(&work->walls)) {
        add_spaces_at(work, heights, heights.low + HAIRLINE / 2);
        add_spaces_at(work, heights, heights.high - HAIRLINE / 2);
    }
}

/* ---- The whole */

/* The layer in the middle of the tallest run of those that are not settled, and that run's height.
 * Taking these first spreads the slices evenly, should there not be time for them all. */
static layer *next_layer(const sweep *work, double *tallest)
{
    layer *layers = work->layers.items, *next = NULL;
    *tallest = 0;
    for (size_t first = 0, last = 0; last < work->layers.count; last++) {
        if (layers[last].settled) {
            first = last + 1;
        } else if (layers[last].heights.high - layers[first].heights.low > *tallest) {
            const double middle = (layers[first].heights.low + layers[last].heights.high) / 2;
            *tallest = layers[last].heights.high - layers[first].heights.low;
            for (next = next && next >= &layers[first] ? next : &layers[first];
                 next->heights.high < middle;)
                next++;
        }
    }
    return next;
}

/* With no ceiling, the walls end somewhere, and what is higher than that may be seen over them. */
static bool report_wall_tops(const sweep *work, gf_error *error)
{
    const gf_corridor_floor_plan *plan = work->plan;
    const gf_corridor_outline_request *request = plan->request;
    const double end = fmin(work->gap.low, work->top), rise = work->top - end;
    if (rise > fmax(COPING * (end - plan->eye), 0))
        return gf_corridor_open_at(
            plan, work->gap_place, middle_of(work->gap),
            gf_format_short(", and no ceiling of its own hides the level's top at %.3g m",
                            work->top - plan->level)
                .text,
            error);
    if (rise > 0 || end - plan->level < HEADROOM * request->options->eye_height)
        gf_corridor_remark(request->remarks,
                           gf_with_severity(GF_CORRIDOR_FINDING(WALL_ASSUMED), GF_NOTE),
                           request->title,
                           "The %s has no ceiling, and its walls end %.2f m above its floor. They "
                           "were taken to hide all that is behind them.",
                           request->title, end - plan->level);
    return true;
}

static bool report_gap(const sweep *work, gf_error *error)
{
    const gf_corridor_floor_plan *plan = work->plan;
    const double height = middle_of(work->gap);
    if (!work->has_ceiling && height > fmax(work->highest_closed, plan->eye))
        return report_wall_tops(work, error);
    return isinf(height) || gf_corridor_open_at(plan, work->gap_place, height, "", error);
}

bool gf_corridor_sweep_heights(gf_corridor_floor_plan *plan, gf_error *error)
{
    const gf_corridor_outline_request *request = plan->request;
    sweep work = {plan, .highest_closed = plan->eye, .gap = {INFINITY, INFINITY}};
    gf_corridor_find_air(plan->section, plan->room, &work.air);
    find_top(&work);
    find_layers(&work);
    trace_boundary(&work);
    double unsettled;
    for (layer *next; (next = next_layer(&work, &unsettled)) && work.effort < 1;)
        settle(&work, next);
    if (unsettled > 0)
        gf_corridor_remark(request->remarks, GF_CORRIDOR_FINDING(WALL_ASSUMED), request->title,
                           "The %s's walls are too detailed to slice at every height, so a gap in "
                           "them that is under %.3f m high may have been missed.\n"
                           "Export plainer walls, for a proof that rests on them.",
                           request->title, unsettled + HAIRLINE);
    const bool ok = report_gap(&work, error);
    free(work.air.items);
    free(work.layers.items);
    free(work.boundary.items);
    free(work.walls.items);
    return ok;
}
