/* Meshes. A file is read as the tool reads it, in a process of its own. Any other input is a list
 * of triangles, which are added to a small sound level in this process, where the sanitizers see
 * all. */
#include "corridor/mesh/extract.h"
#include "corridor/mesh/mesh.h"
#include "fuzz/support.h"

enum { MAIN, SUB, MAIN_EXIT, SUB_EXIT, BACK, START, FRONT, ZONE, NODES };
enum { TRIANGLE_BYTES = 10, MOST_TRIANGLES = 40 };

static void add_quad(gf_corridor_scene *scene, int node, gf_vec3 from, gf_vec3 to)
{
    const gf_vec3 b = {to.x, from.y, from.z}, d = {from.x, to.y, to.z};
    REQUIRE(GF_PUSH(&scene->faces, (gf_corridor_face){{from, b, to}, node}));
    REQUIRE(GF_PUSH(&scene->faces, (gf_corridor_face){{from, to, d}, node}));
}

/* Two straight segments, 10 m by 2 m. */
static gf_corridor_scene sound_level(void)
{
    static const char *const names[] = {"Main",          "Sub",          "Main_Exit",
                                        "Sub_Exit",      "Trigger_Back", "Trigger_Start",
                                        "Trigger_Front", "Stage_Zone"};
    static const double x[] = {0, 10, 10, 20, 1, 3, 8, 5};
    gf_corridor_scene scene = {{.per_metre = 1, .has_transforms = true}};
    for (int node = 0; node < NODES; node++) {
        REQUIRE(GF_PUSH(&scene.nodes, (gf_corridor_node){names[node], -1, {x[node]}, {1, 0}}));
        add_quad(&scene, node, (gf_vec3){x[node], -1},
                 (gf_vec3){x[node] + (node <= SUB ? 10 : 0.5), 1});
        for (int side = -1; node <= SUB && side <= 1; side += 2)
            add_quad(&scene, node, (gf_vec3){x[node], side}, (gf_vec3){x[node] + 10, side, 3});
    }
    return scene;
}

static void extract_with(const uint8_t *data, size_t size, gf_corridor_mesh_options *options)
{
    static gf_corridor_extraction extraction;
    gf_corridor_scene scene = sound_level();
    for (size_t i = 0; i < gf_min_size(size / TRIANGLE_BYTES, MOST_TRIANGLES);
         i++, data += TRIANGLE_BYTES) {
        gf_corridor_face face = {.node = data[0] % NODES, .is_clear = data[0] > 240};
        for (int j = 0; j < 3; j++)
            face.corners[j] = (gf_vec3){data[1 + 3 * j] / 10.0 - 2, (int8_t)data[2 + 3 * j] / 40.0,
                                        data[3 + 3 * j] % 32 / 10.0};
        REQUIRE(GF_PUSH(&scene.faces, face));
    }
    options->assume_walls = size % 2;
    gf_error error;
    const bool ok = gf_corridor_extract(&scene, options, &extraction, &error);
    REQUIRE(ok || (size >= TRIANGLE_BYTES && error.fault == GF_BAD_INPUT));
    gf_corridor_scene_free(&scene);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const gf_span content = {(const char *)data, size};
    const char *name = gf_span_starts(content, "glTF")  ? "fuzz.glb"
                       : gf_span_starts(content, "{\"") ? "fuzz.gltf"
                       : gf_span_starts(content, "# g") ? "fuzz.obj"
                                                        : NULL;
    gf_corridor_mesh_options options = {0};
    gf_corridor_layout layout;
    gf_error error;
    gf_fields_init(gf_corridor_mesh_fields, &options);
    if (!name)
        extract_with(data, size, &options);
    else if (!gf_corridor_read_mesh(&(gf_source){name, data, size}, &options, &layout, NULL,
                                    &error))
        REQUIRE(error.fault == GF_BAD_INPUT && strncmp(error.message, name, strlen(name)) == 0);
    return 0;
}
