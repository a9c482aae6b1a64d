/* Exact visibility and shortest walks, against a closed form and against brute force. */
#include "corridor/sight/shortest_path.h"
#include "corridor/sight/visibility.h"
#include "unit/corridor/support.h"

/* An S-bend of width w and offset L is see-through, from a before the jog to b beyond it, just if
 * (L - w) max(a, b) < w^2. */
static gf_corridor_shape random_bend(gf_random *random, double *limit)
{
    gf_corridor_shape shape = default_dimensions();
    shape.width = gf_random_between(random, 1, 5);
    shape.sub_leg_length = gf_random_between(random, 0.5, 9);
    shape.trigger_inset = gf_random_between(random, 0.5, 6);
    shape.jog_turn = gf_random_below(random, 2);
    const double a = shape.trigger_inset - shape.trigger_thickness / 2 + shape.sub_leg_length;
    *limit = shape.width * shape.width / fmax(a, shape.sub_leg_length);
    return shape;
}

static gf_corridor_distances distances_turned(const gf_corridor_shape *shape, double angle)
{
    gf_corridor_layout layout;
    gf_error error;
    ASSERT_OK(gf_corridor_build(shape, &layout, &error));
    turn_layout(&layout, angle);
    return distances_of(&layout);
}

TEST(the_s_bend_rule_holds_on_both_sides_of_its_limit)
{
    static const double factors[] = {0.999, 0.9999, 1.0001, 1.001};
    for (int trial = 0; trial < 500; trial++) {
        gf_random random = gf_random_stream(1, trial);
        double limit;
        gf_corridor_shape shape = random_bend(&random, &limit);
        const double angle = trial % 2 ? gf_random_between(&random, 0, 2 * M_PI) : 0;
        for (size_t i = 0; i < GF_COUNT(factors); i++) {
            shape.jog = shape.width + limit * factors[i];
            const gf_corridor_distances distances = distances_turned(&shape, angle);
            for (int query = GF_CORRIDOR_PAST_BACK; query <= GF_CORRIDOR_PAST_FRONT; query++)
                ASSERT(distances.sights[query].seen == (factors[i] < 1),
                       "bend %d at %g of its limit", trial, factors[i]);
        }
    }
}

TEST(a_grazing_line_of_no_width_is_not_a_view)
{
    gf_corridor_shape shape = default_dimensions();
    shape.trigger_inset = 3.1; /* a = 6 */
    shape.jog = 4.5;
    ASSERT(!distances_turned(&shape, 0).sights[GF_CORRIDOR_PAST_BACK].seen, "it is seen");
}

/* With the view closed by the far leg alone, the walk to first sight is a + L - w - w^2 / b. */
TEST(the_walk_to_first_sight_matches_its_closed_form)
{
    for (int trial = 0; trial < 300; trial++) {
        gf_random random = gf_random_stream(2, trial);
        double unused;
        gf_corridor_shape shape = random_bend(&random, &unused);
        const double w = shape.width, b = shape.sub_leg_length;
        const double extra = gf_random_between(&random, 0.01, 8);
        shape.jog = w + w * w / b + extra;
        const double a = shape.trigger_inset - 0.1 + b;
        const gf_corridor_distances distances = distances_turned(&shape, trial);
        ASSERT_NEAR(distances.sights[GF_CORRIDOR_PAST_FRONT].distance, a + extra, 1e-3);
    }
}

/* ---- Brute force, which knows only the walls */

/* Spiky and far from convex; on a coarse grid, many of its points and edges line up. */
static bool random_room(gf_random *random, bool on_grid, gf_corridor_layout *layout)
{
    gf_corridor_polygon *outline = &layout->main.outline;
    outline->count = 6 + (size_t)gf_random_below(random, 30);
    for (size_t i = 0; i < outline->count; i++) {
        const double angle =
            2 * M_PI * ((double)i + gf_random_unit(random)) / (double)outline->count;
        const double radius = gf_random_between(random, 2, 12);
        gf_vec2 point = {radius * cos(angle), radius * sin(angle)};
        point.y += 3 * sin(point.x / 2); /* so that no point sees it all */
        outline->points[i] = on_grid ? (gf_vec2){round(point.x), round(point.y)} : point;
    }
    const size_t far = outline->count / 2;
    layout->main.entry = (gf_corridor_portal){outline->points[0], outline->points[1]};
    layout->main.exit = (gf_corridor_portal){outline->points[far], outline->points[far + 1]};
    layout->stage_zone.count = 0;
    for (int i = 0; i < GF_CORRIDOR_TRIGGERS; i++)
        layout->triggers[i].center = (gf_vec2){0.1, 0.2};
    gf_error error;
    return gf_corridor_prepare(layout, &error);
}

static bool crosses_a_wall(const gf_corridor_polygon *outline, gf_vec2 from, gf_vec2 to)
{
    const gf_vec2 ray = gf_vec2_sub(to, from);
    for (size_t i = 0; i < outline->count; i++) {
        const gf_vec2 start = gf_vec2_sub(outline->points[i], from);
        const gf_vec2 wall = gf_vec2_sub(gf_corridor_vertex(outline, i + 1), outline->points[i]);
        const double along_ray = gf_vec2_cross(start, wall) / gf_vec2_cross(ray, wall);
        const double along_wall = gf_vec2_cross(start, ray) / gf_vec2_cross(ray, wall);
        if (along_ray > 1e-7 && along_ray < 1 - 1e-7 && along_wall > 1e-9 && along_wall < 1 - 1e-9)
            return true;
    }
    return false;
}

static gf_vec2 random_point(gf_random *random, const gf_corridor_polygon *outline)
{
    gf_vec2 point;
    do
        point = (gf_vec2){gf_random_between(random, -30, 30), gf_random_between(random, -30, 30)};
    while (!gf_corridor_polygon_contains(outline, point));
    return point;
}

static bool is_lit(const gf_corridor_navmesh *navmesh, const gf_corridor_visibility *view,
                   gf_vec2 point)
{
    for (size_t i = 0; i < view->floor.count; i++)
        if (navmesh->cells.items[view->floor.items[i].cell].segment == GF_CORRIDOR_MAIN &&
            gf_corridor_convex_contains(&view->floor.items[i].shape, point))
            return true;
    return false;
}

/* Every piece that is said to see the target comes with a line that no wall cuts. */
static void check_witnesses(const gf_corridor_navmesh *navmesh, const gf_corridor_visibility *view,
                            const gf_corridor_polygon *outline)
{
    for (size_t i = 0; i < view->floor.count; i++) {
        const gf_corridor_piece *piece = &view->floor.items[i];
        if (navmesh->cells.items[piece->cell].segment != GF_CORRIDOR_MAIN ||
            gf_corridor_signed_area(piece->shape.points, piece->shape.count) < 1e-6)
            continue;
        const gf_vec2 eye = gf_corridor_vertex_centroid(&piece->shape);
        ASSERT(!crosses_a_wall(outline, eye, gf_corridor_visible_point(navmesh, view, i, eye)),
               "the view from (%g, %g) goes through a wall", eye.x, eye.y);
    }
}

typedef struct {
    int seen, hidden;
} tally;

/* The target is a portal, or else a box somewhere in the room. */
static void compare_with_rays(const gf_corridor_layout *layout, const gf_corridor_navmesh *navmesh,
                              bool at_portal, gf_random *random, tally *eyes)
{
    const gf_corridor_polygon *outline = &layout->main.outline;
    const gf_vec2 centre = random_point(random, outline);
    const gf_corridor_polygon box = {
        4,
        {centre, {centre.x + 1, centre.y}, {centre.x + 1, centre.y + 2}, {centre.x, centre.y + 2}}};
    gf_corridor_region target = {0};
    gf_corridor_visibility view;
    ASSERT(at_portal ? GF_PUSH(&target, navmesh->portals[GF_CORRIDOR_MAIN])
                     : gf_corridor_cover_zone(navmesh, &box, &target),
           "no memory");
    ASSERT(gf_corridor_visibility_of(navmesh, target.items, target.count, &view), "no memory");
    check_witnesses(navmesh, &view, outline);

    for (int i = 0; i < 60; i++) {
        const gf_vec2 eye = random_point(random, outline);
        const bool lit = is_lit(navmesh, &view, eye);
        for (int ray = 0; ray < 100 && !lit; ray++) {
            const double u = gf_random_unit(random), v = gf_random_unit(random);
            const gf_vec2 end =
                at_portal ? gf_vec2_lerp(layout->main.entry.left, layout->main.entry.right, u)
                          : gf_vec2_add(centre, (gf_vec2){u, 2 * v});
            ASSERT(crosses_a_wall(outline, eye, end), "a ray from (%g, %g) was missed", eye.x,
                   eye.y);
        }
        eyes->seen += lit;
        eyes->hidden += !lit;
    }
    gf_corridor_visibility_free(&view);
    free(target.items);
}

TEST(rays_never_find_a_view_that_was_missed_and_every_view_has_a_ray)
{
    gf_corridor_layout layout = default_layout();
    tally eyes = {0};
    for (int trial = 0; trial < 600; trial++) {
        gf_random random = gf_random_stream(3, trial);
        gf_corridor_navmesh navmesh;
        if (!random_room(&random, trial % 2, &layout))
            continue;
        ASSERT(gf_corridor_navmesh_init(&navmesh, &layout), "no memory");
        compare_with_rays(&layout, &navmesh, trial % 4 < 2, &random, &eyes);
        gf_corridor_navmesh_free(&navmesh);
    }
    ASSERT(eyes.seen > 4000 && eyes.hidden > 4000, "%d seen, %d hidden", eyes.seen, eyes.hidden);
}

/* Bellman and Ford's search, on every line between the room's corners that stays inside. */
static double naive_walk(const gf_corridor_polygon *outline, gf_vec2 from, gf_vec2 to)
{
    gf_corridor_polygon nodes = *outline;
    nodes.points[nodes.count++] = from;
    nodes.points[nodes.count++] = to;
    double distances[GF_CORRIDOR_MAX_POINTS] = {0};
    for (size_t i = 0; i < nodes.count; i++)
        distances[i] = i == outline->count ? 0 : INFINITY;
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t i = 0; i < nodes.count * nodes.count; i++) {
            const size_t a = i / nodes.count, b = i % nodes.count;
            const gf_vec2 start = nodes.points[a], end = nodes.points[b];
            const double distance = distances[a] + gf_vec2_distance(start, end);
            const bool is_wall = a < outline->count && b < outline->count &&
                                 ((a + 1) % outline->count == b || (b + 1) % outline->count == a);
            if (distance < distances[b] - 1e-12 &&
                (is_wall ||
                 (!crosses_a_wall(outline, start, end) &&
                  gf_corridor_polygon_contains(outline, gf_vec2_lerp(start, end, 0.5))))) {
                distances[b] = distance;
                changed = true;
            }
        }
    }
    return distances[nodes.count - 1];
}

TEST(shortest_walks_equal_a_naive_search)
{
    gf_corridor_layout layout = default_layout();
    int bent = 0;
    for (int trial = 0; trial < 400; trial++) {
        gf_random random = gf_random_stream(4, trial);
        if (!random_room(&random, false, &layout))
            continue;
        const gf_vec2 from = random_point(&random, &layout.main.outline);
        const gf_vec2 to = random_point(&random, &layout.main.outline);
        gf_corridor_navmesh navmesh;
        gf_corridor_path_tree paths;
        ASSERT(gf_corridor_navmesh_init(&navmesh, &layout), "no memory");
        const gf_corridor_piece start = gf_corridor_locate(&navmesh, GF_CORRIDOR_MAIN, from);
        const gf_corridor_piece end = gf_corridor_locate(&navmesh, GF_CORRIDOR_MAIN, to);
        ASSERT(gf_corridor_path_tree_init(&navmesh, &start, 1, INFINITY, &paths), "no memory");
        const gf_corridor_shortest_path path = gf_corridor_path_to(&paths, &end, 1);
        ASSERT_NEAR(path.distance, naive_walk(&layout.main.outline, from, to), 1e-9);
        bent += path.last_bend >= 0;
        gf_corridor_path_tree_free(&paths);
        gf_corridor_navmesh_free(&navmesh);
    }
    ASSERT(bent > 50, "only %d walks had to bend", bent);
}
