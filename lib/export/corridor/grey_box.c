#include "export/corridor/grey_box.h"
#include "export/corridor/mesh.h"

enum { MAIN_PLACE, SUB_PLACE };

enum { FLOOR, WALL, TRIGGER, ZONE };
static const gf_material materials[] = {
    [FLOOR] = {"Floor", 0.35, 0.35, 0.35, 1},
    [WALL] = {"Wall", 0.7, 0.7, 0.7, 1},
    [TRIGGER] = {"Trigger", 0.9, 0.6, 0, 0.3},
    [ZONE] = {"Zone", 0.35, 0.7, 0.9, 0.3},
};

#define ZONE_LIFT 0.01 /* keeps it from flickering against the floor */

static const gf_corridor_axes gltf_axes = {GF_CORRIDOR_GODOT, GF_METRES};

static gf_vec3 raised(gf_vec2 point, double height)
{
    return gf_corridor_to_engine(gltf_axes, point, height);
}

static void add_floor(gf_scene *scene, const gf_corridor_polygon *polygon, double height)
{
    gf_corridor_triangulation triangulation;
    gf_corridor_triangulate(polygon, &triangulation);
    for (size_t i = 0; i < triangulation.count; i++) {
        const size_t *corners = triangulation.triangles[i].corners;
        gf_scene_face(scene, raised(polygon->points[corners[0]], height),
                      raised(polygon->points[corners[1]], height),
                      raised(polygon->points[corners[2]], height));
    }
}

/* They face inwards. */
static void add_walls(gf_scene *scene, const gf_corridor_segment *segment, double height)
{
    const gf_corridor_polygon *outline = &segment->outline;
    for (size_t i = 0; i < outline->count; i++) {
        const gf_vec2 a = outline->points[i], b = gf_corridor_vertex(outline, i + 1);
        if (i != gf_corridor_entry_edge(segment) && i != gf_corridor_exit_edge(segment))
            gf_scene_quad(scene, raised(b, 0), raised(a, 0), raised(a, height), raised(b, height));
    }
}

static gf_node placed(const char *name, int parent, gf_vec2 at, double height, gf_vec2 facing)
{
    return (gf_node){name, parent, raised(at, height), gf_corridor_yaw_deg(gltf_axes, facing)};
}

static int add_segment(gf_scene *scene, const gf_corridor_layout *layout, int place, double height)
{
    static const struct {
        const char *root, *floor, *walls, *exit, *pivot;
    } names[] = {{"Main", "Main_Floor", "Main_Walls", "Main_Exit", "Main_Pivot"},
                 {"Sub", "Sub_Floor", "Sub_Walls", "Sub_Exit", "Sub_Pivot"}};
    const gf_corridor_segment *segment = gf_corridor_segment_at(layout, place);
    const int root = gf_scene_node(
        scene, (gf_node){names[place].root, -1, raised(gf_corridor_seam(layout, place), 0)});
    gf_scene_node(scene, (gf_node){names[place].floor, root, .material = FLOOR});
    add_floor(scene, &segment->outline, 0);
    gf_scene_node(scene, (gf_node){names[place].walls, root, .material = WALL});
    add_walls(scene, segment, height);
    gf_scene_node(scene, placed(names[place].exit, root, gf_corridor_stride(segment), 0,
                                gf_corridor_portal_heading(segment->exit)));
    gf_scene_node(scene, placed(names[place].pivot, root, gf_corridor_pivot(layout, place + 2), 0,
                                layout->triggers[GF_CORRIDOR_FRONT].facing));
    return root;
}

static void add_contents(gf_scene *scene, const gf_corridor_layout *layout, int root, double height)
{
    static const char *const names[] = {"Trigger_Back", "Trigger_Start", "Trigger_Front"};
    for (int i = 0; i < GF_CORRIDOR_TRIGGERS; i++) {
        const gf_corridor_box *box = &layout->triggers[i];
        gf_node node = placed(names[i], root, box->center, height / 2, box->facing);
        node.material = TRIGGER;
        gf_scene_node(scene, node);
        gf_scene_box(scene, (gf_vec3){box->size.x, height, box->size.y});
    }
    if (layout->stage_zone.count > 0) {
        gf_scene_node(scene, (gf_node){"Stage_Zone", root, .material = ZONE});
        add_floor(scene, &layout->stage_zone, ZONE_LIFT);
    }
}

static gf_scene build_scene(const gf_corridor_layout *layout, double wall_height,
                            gf_corridor_engine engine)
{
    gf_scene scene = {materials, GF_COUNT(materials)};
    const int main_node = add_segment(&scene, layout, MAIN_PLACE, wall_height);
    add_contents(&scene, layout, main_node, wall_height);
    add_segment(&scene, layout, SUB_PLACE, wall_height);
    /* Unity's importers change handedness by negating x, where its own axes negate z. */
    if (engine == GF_CORRIDOR_UNITY) {
        scene.made_for = gf_corridor_engine_names[engine];
        gf_scene_half_turn(&scene);
    }
    return scene;
}

void gf_put_grey_box_gltf(gf_buffer *out, const gf_corridor_layout *layout, double wall_height,
                          gf_corridor_axes axes)
{
    gf_scene scene = build_scene(layout, wall_height, axes.engine);
    gf_put_gltf(out, &scene);
    gf_scene_free(&scene);
}

void gf_put_grey_box_obj(gf_buffer *out, const gf_corridor_layout *layout, double wall_height,
                         gf_corridor_axes axes)
{
    gf_scene scene = build_scene(layout, wall_height, axes.engine);
    /* Unreal's importer only negates y, so it takes the file's z as up. */
    gf_put_obj(out, &scene,
               (gf_obj_axes){gf_corridor_per_metre(axes), axes.engine == GF_CORRIDOR_UNREAL});
    gf_scene_free(&scene);
}
