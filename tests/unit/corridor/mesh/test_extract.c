/* Layouts from scenes that are built here, as a designer would build them from a plan. */
#include "corridor/layout/layout.h"
#include "corridor/mesh/extract.h"
#include "unit/corridor/support.h"

static gf_corridor_scene scene;
static gf_corridor_pose placement; /* of the whole level */

static gf_vec3 placed(gf_vec2 point, double height)
{
    const gf_vec2 at = gf_corridor_transform(placement, point);
    return (gf_vec3){(float)at.x, (float)at.y, (float)height};
}

static int add_node(const char *name, int parent, gf_vec2 at)
{
    ck_assert(
        GF_PUSH(&scene.nodes, (gf_corridor_node){name, parent, placed(at, 0), placement.axis}));
    return (int)scene.nodes.count - 1;
}

static void add_quad(gf_vec3 a, gf_vec3 b, gf_vec3 c, gf_vec3 d)
{
    const int node = (int)scene.nodes.count - 1;
    ck_assert(GF_PUSH(&scene.faces, (gf_corridor_face){{a, b, c}, node}));
    ck_assert(GF_PUSH(&scene.faces, (gf_corridor_face){{a, c, d}, node}));
}

static void add_box(const char *name, int parent, gf_corridor_box box, double low, double high)
{
    const gf_vec2 *at = (gf_corridor_convex[])
    {
        gf_corridor_box_corners(&box)
        } -> points;
    add_node(name, parent, box.center);
    for (int i = 0; i < 4; i++)
        add_quad(placed(at[i], low), placed(at[(i + 1) % 4], low), placed(at[(i + 1) % 4], high),
                 placed(at[i], high));
    add_quad(placed(at[0], low), placed(at[3], low), placed(at[2], low), placed(at[1], low));
    add_quad(placed(at[0], high), placed(at[1], high), placed(at[2], high), placed(at[3], high));
}

/* Each wall is a box of its own thickness, on a floor of overlapping triangles. */
static int add_segment(const gf_corridor_segment *segment, const char *name, const char *exit,
                       gf_random *random)
{
    const gf_corridor_polygon *outline = &segment->outline;
    const int root = add_node(name, -1, (gf_vec2){0});
    add_node(exit, root, gf_corridor_stride(segment));
    gf_corridor_triangulation floor;
    ck_assert(gf_corridor_triangulate(outline, &floor));
    add_node("Floor", root, (gf_vec2){0});
    for (size_t i = 0; i < floor.count; i++) {
        const size_t *corners = floor.triangles[i].corners;
        const gf_vec3 first = placed(outline->points[corners[0]], 0);
        const gf_vec2 b = outline->points[corners[1]], c = outline->points[corners[2]];
        add_quad(first, placed(b, 0), placed(c, 0), placed(gf_vec2_lerp(b, c, 0.3), 0));
    }
    for (size_t i = 0; i < outline->count; i++) {
        const gf_vec2 from = outline->points[i], to = gf_corridor_vertex(outline, i + 1);
        const gf_vec2 along = gf_corridor_normalized(gf_vec2_sub(to, from));
        const double thickness = gf_random_between(random, 0.05, 0.5);
        const gf_vec2 centre = gf_vec2_sub(
            gf_vec2_lerp(from, to, 0.5), gf_vec2_scale(gf_corridor_left_of(along), thickness / 2));
        if (i != gf_corridor_entry_edge(segment) && i != gf_corridor_exit_edge(segment))
            add_box("Wall", root,
                    (gf_corridor_box){centre, {gf_vec2_distance(from, to), thickness}, along}, 0,
                    3);
    }
    return root;
}

static gf_corridor_layout random_level(gf_random *random)
{
    static const char *const triggers[] = {"Trigger_Back", "Trigger_Start", "Trigger_Front"};
    gf_corridor_shape shape = default_dimensions();
    shape.width = gf_random_between(random, 2, 3.5);
    shape.jog = gf_random_between(random, 4, 12);
    shape.hall_length = gf_random_between(random, 22, 40);
    shape.hall_turn = gf_random_below(random, 2);
    shape.jog_turn = gf_random_below(random, 2);
    gf_corridor_layout layout;
    gf_error error;
    ck_assert_msg(gf_corridor_build(&shape, &layout, &error), "%s", error.message);
    layout.stage_zone.count = 0;

    const double angle = gf_random_between(random, 0, 2 * M_PI);
    scene = (gf_corridor_scene){{.per_metre = 1, .has_transforms = true}};
    placement =
        (gf_corridor_pose){{gf_random_between(random, -50, 50), 7}, {cos(angle), sin(angle)}};
    add_segment(&layout.sub, "Sub", "Sub_Exit", random);
    const int root = add_segment(&layout.main, "Main", "Main_Exit", random);
    for (int i = 0; i < GF_CORRIDOR_TRIGGERS; i++)
        add_box(triggers[i], root, layout.triggers[i], 0, 3);
    return layout;
}

static gf_corridor_layout extracted(void)
{
    static gf_corridor_extraction extraction;
    gf_corridor_mesh_options options = {0};
    gf_error error;
    gf_fields_init(gf_corridor_mesh_fields, &options);
    ck_assert_msg(gf_corridor_extract(&scene, &options, &extraction, &error), "%s", error.message);
    gf_corridor_scene_free(&scene);
    return extraction.layout;
}

static void assert_same_outline(const gf_corridor_polygon *found, const gf_corridor_polygon *drawn)
{
    ck_assert_uint_eq(found->count, drawn->count);
    for (size_t i = 0; i < drawn->count; i++) {
        double least = INFINITY;
        for (size_t j = 0; j < found->count; j++)
            least = fmin(least, gf_vec2_distance(found->points[j], drawn->points[i]));
        ASSERT_NEAR(least, 0, 5e-4);
    }
}

TEST(a_level_of_boxes_at_any_angle_gives_back_its_plan)
{
    const gf_corridor_player player = gf_corridor_default_player();
    for (int trial = 0; trial < 60; trial++) {
        gf_random random = gf_random_stream(1, trial);
        const gf_corridor_layout drawn = random_level(&random), found = extracted();
        assert_same_outline(&found.main.outline, &drawn.main.outline);
        assert_same_outline(&found.sub.outline, &drawn.sub.outline);
        const gf_corridor_proof wanted = proof_of(&drawn, &player, NULL),
                                got = proof_of(&found, &player, NULL);
        ck_assert_int_eq(got.errors, wanted.errors);
        ASSERT_NEAR(got.unseen_distance, wanted.unseen_distance, 0.01);
    }
}

/* Whatever stands about, no place that an eye can be in is lost from the outline. */
TEST(clutter_never_shrinks_the_outline_past_its_own_footprint)
{
    for (int trial = 0; trial < 30; trial++) {
        gf_random random = gf_random_stream(2, trial);
        const gf_corridor_layout drawn = random_level(&random);
        const gf_corridor_polygon *outline = &drawn.main.outline;
        const gf_vec2 end = gf_corridor_stride(&drawn.main);
        gf_corridor_convex tall[8] = {0};
        for (int i = 0; i < 8; i++) {
            const double angle = gf_random_between(&random, 0, M_PI),
                         top = i % 2 ? 3 : gf_random_between(&random, 0.5, 2.99);
            const gf_corridor_box box = {
                {end.x / 2 + gf_random_between(&random, -1.7, 1.7), end.y * (0.2 + 0.08 * i)},
                {0.6, 0.4},
                {cos(angle), sin(angle)}};
            add_box("Crate", scene.nodes.items[scene.nodes.count - 1].parent, box, 0, top);
            if (top == 3)
                tall[i] = gf_corridor_box_corners(
                    &(gf_corridor_box){box.center, {0.602, 0.402}, box.facing});
        }
        const gf_corridor_layout found = extracted();
        for (int i = 0; i < 2000; i++) {
            const gf_vec2 point = {end.x / 2 + gf_random_between(&random, -2, 2),
                                   end.y * gf_random_unit(&random)};
            double to_wall, in_crate = 0;
            gf_corridor_nearest_edge(outline, point, &to_wall);
            for (int j = 1; j < 8; j += 2)
                in_crate += gf_corridor_convex_contains(&tall[j], point);
            if (to_wall > 1e-3 && !in_crate)
                ck_assert(gf_corridor_polygon_contains(&found.main.outline, point) ==
                          gf_corridor_polygon_contains(outline, point));
        }
    }
}

/* A screen stands against the hall's wall, in two parts. Level lines pass between them. */
TEST(a_screen_with_a_slit_at_any_height_hides_nothing)
{
    for (int trial = 0; trial < 30; trial++) {
        gf_random random = gf_random_stream(3, trial);
        const gf_corridor_layout drawn = random_level(&random);
        const gf_vec2 middle = gf_vec2_scale(gf_corridor_stride(&drawn.main), 0.5);
        size_t edge;
        const double to_wall =
            gf_corridor_raycast(&drawn.main.outline, middle, (gf_vec2){1, 0}, &edge);
        const gf_corridor_box screen = {{middle.x + to_wall, middle.y}, {1, 0.3}, {1, 0}};
        const double sill = gf_random_between(&random, 0.01, 2.9),
                     slit = trial % 3 ? gf_random_between(&random, 0.002, 0.05) : 0;
        const int main = scene.nodes.items[scene.nodes.count - 1].parent;
        add_box("Under", main, screen, 0, sill);
        add_box("Over", main, screen, sill + slit, 3);
        const gf_corridor_layout found = extracted();
        const gf_vec2 in_screen = {screen.center.x - 0.25, screen.center.y};
        ck_assert(gf_corridor_polygon_contains(&found.main.outline, in_screen) == (slit > 0));
    }
}
