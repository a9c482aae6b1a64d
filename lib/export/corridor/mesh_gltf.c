/* A scene as glTF 2.0, with its one buffer embedded in base64. */
#include "core/math/vector.h"
#include "core/text/number.h"
#include "export/corridor/mesh.h"
#include "report/escape.h"

enum { FLOAT_COMPONENT = 5126, ARRAY_BUFFER = 34962 };

/* Each vertex is a position and a normal, of three floats each. */
enum { VECTOR_BYTES = 12, VERTEX_BYTES = 2 * VECTOR_BYTES, FACE_BYTES = 3 * VERTEX_BYTES };

static void start_item(gf_buffer *out, size_t index, const char *name)
{
    gf_buffer_add(out, index > 0 ? ",\n    {\"name\": " : "\n    {\"name\": ");
    gf_put_json_string(out, name);
}

static void put_vector(gf_buffer *out, const char *key, gf_vec3 vector)
{
    gf_buffer_printf(out, ", \"%s\": [%s, %s, %s]", key, gf_format_exact(vector.x + 0.0).text,
                     gf_format_exact(vector.y + 0.0).text, gf_format_exact(vector.z + 0.0).text);
}

/* glTF forbids an empty list, so this writes nothing if there are no children. */
static void put_children(gf_buffer *out, const char *key, const gf_scene *scene, int parent)
{
    size_t count = 0;
    for (size_t i = 0; i < scene->nodes.count; i++) {
        if (scene->nodes.items[i].parent != parent)
            continue;
        if (count++ == 0)
            gf_buffer_printf(out, ", \"%s\": [%zu", key, i);
        else
            gf_buffer_printf(out, ", %zu", i);
    }
    gf_buffer_add(out, count > 0 ? "]" : "");
}

static void put_nodes(gf_buffer *out, const gf_scene *scene)
{
    gf_buffer_add(out, "  \"scene\": 0,\n  \"scenes\": [{\"name\": \"Scene\"");
    put_children(out, "nodes", scene, -1);
    gf_buffer_add(out, "}],\n  \"nodes\": [");
    for (size_t i = 0, meshes = 0; i < scene->nodes.count; i++) {
        const gf_node *node = &scene->nodes.items[i];
        const double half = gf_radians(node->yaw_deg) / 2;
        start_item(out, i, node->name);
        put_vector(out, "translation", node->translation);
        if (node->yaw_deg != 0)
            gf_buffer_printf(out, ", \"rotation\": [0, %s, 0, %s]", gf_format_exact(sin(half)).text,
                             gf_format_exact(fabs(node->yaw_deg) == 180 ? 0 : cos(half)).text);
        if (node->face_count > 0)
            gf_buffer_printf(out, ", \"mesh\": %zu", meshes++);
        put_children(out, "children", scene, (int)i);
        gf_buffer_put(out, '}');
    }
    gf_buffer_add(out, "\n  ]");
}

static void put_materials(gf_buffer *out, const gf_scene *scene)
{
    gf_buffer_add(out, ",\n  \"materials\": [");
    for (size_t i = 0; i < scene->material_count; i++) {
        const gf_material *material = &scene->materials[i];
        start_item(out, i, material->name);
        gf_buffer_printf(
            out,
            ", \"doubleSided\": true, \"alphaMode\": \"%s\", \"pbrMetallicRoughness\": "
            "{\"baseColorFactor\": [%s, %s, %s, %s], \"metallicFactor\": 0}}",
            material->alpha < 1 ? "BLEND" : "OPAQUE", gf_format_exact(material->red).text,
            gf_format_exact(material->green).text, gf_format_exact(material->blue).text,
            gf_format_exact(material->alpha).text);
    }
    gf_buffer_add(out, "\n  ]");
}

static void put_meshes(gf_buffer *out, const gf_scene *scene)
{
    gf_buffer_add(out, ",\n  \"meshes\": [");
    for (size_t i = 0, meshes = 0; i < scene->nodes.count; i++) {
        const gf_node *node = &scene->nodes.items[i];
        if (node->face_count == 0)
            continue;
        start_item(out, meshes, node->name);
        gf_buffer_printf(
            out,
            ", \"primitives\": [{\"attributes\": {\"POSITION\": %zu, \"NORMAL\": %zu}, "
            "\"material\": %zu}]}",
            2 * meshes, 2 * meshes + 1, node->material);
        meshes++;
    }
    gf_buffer_add(out, "\n  ]");
}

/* The bounds must be those of the floats as stored. */
static void put_bounds(gf_buffer *out, const gf_face *faces, size_t count)
{
    float low[] = {INFINITY, INFINITY, INFINITY}, high[] = {-INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < 3 * count; i++) {
        const gf_vec3 corner = faces[i / 3].corners[i % 3];
        const float stored[] = {(float)corner.x, (float)corner.y, (float)corner.z};
        for (int axis = 0; axis < 3; axis++) {
            low[axis] = fminf(low[axis], stored[axis]);
            high[axis] = fmaxf(high[axis], stored[axis]);
        }
    }
    put_vector(out, "min", (gf_vec3){low[0], low[1], low[2]});
    put_vector(out, "max", (gf_vec3){high[0], high[1], high[2]});
}

static void put_accessors(gf_buffer *out, const gf_scene *scene)
{
    gf_buffer_add(out, ",\n  \"accessors\": [");
    for (size_t i = 0, written = 0; i < scene->nodes.count; i++) {
        const gf_node *node = &scene->nodes.items[i];
        for (size_t part = 0; part < 2 && node->face_count > 0; part++) {
            start_item(out, written++, node->name);
            gf_buffer_printf(out,
                             ", \"bufferView\": 0, \"byteOffset\": %zu, \"componentType\": %d, "
                             "\"type\": \"VEC3\", \"count\": %zu",
                             node->first_face * FACE_BYTES + part * VECTOR_BYTES, FLOAT_COMPONENT,
                             3 * node->face_count);
            if (part == 0)
                put_bounds(out, &scene->faces.items[node->first_face], node->face_count);
            gf_buffer_put(out, '}');
        }
    }
    gf_buffer_add(out, "\n  ]");
}

/* Three little-endian floats, which in base64 need no padding. */
static void put_encoded(gf_buffer *out, gf_vec3 vector)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const float floats[] = {(float)vector.x, (float)vector.y, (float)vector.z};
    uint32_t words[3];
    memcpy(words, floats, sizeof words);
    for (int first = 0; first < VECTOR_BYTES; first += 3) {
        uint32_t group = 0;
        for (int byte = first; byte < first + 3; byte++)
            group = group << 8 | (words[byte / 4] >> (byte % 4 * 8) & 0xFF);
        for (int shift = 18; shift >= 0; shift -= 6)
            gf_buffer_put(out, digits[group >> shift & 0x3F]);
    }
}

static void put_data(gf_buffer *out, const gf_scene *scene)
{
    const size_t size = scene->faces.count * FACE_BYTES;
    gf_buffer_printf(out,
                     ",\n  \"bufferViews\": [{\"buffer\": 0, \"byteLength\": %zu, \"byteStride\": "
                     "%d, \"target\": %d}],\n  \"buffers\": [{\"byteLength\": %zu, \"uri\": "
                     "\"data:application/octet-stream;base64,",
                     size, VERTEX_BYTES, ARRAY_BUFFER, size);
    for (size_t i = 0; i < 3 * scene->faces.count; i++) {
        const gf_face *face = &scene->faces.items[i / 3];
        put_encoded(out, face->corners[i % 3]);
        put_encoded(out, gf_face_normal(face));
    }
    gf_buffer_add(out, "\"}]");
}

void gf_put_gltf(gf_buffer *out, const gf_scene *scene)
{
    gf_buffer_add(out,
                  "{\n  \"asset\": {\"version\": \"2.0\", \"generator\": \"gamefeel " GF_VERSION);
    if (scene->made_for)
        gf_buffer_printf(out, " for %s", scene->made_for);
    gf_buffer_add(out, "\"},\n");
    put_nodes(out, scene);
    if (scene->faces.count > 0) {
        put_materials(out, scene);
        put_meshes(out, scene);
        put_accessors(out, scene);
        put_data(out, scene);
    }
    gf_buffer_add(out, "\n}\n");
    out->failed |= scene->failed;
}
