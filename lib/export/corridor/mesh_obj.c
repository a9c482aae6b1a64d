/* A scene as Wavefront OBJ. */
#include "core/math/vector.h"
#include "core/text/number.h"
#include "export/corridor/mesh.h"

/* Its value is the homogeneous coordinate w: a direction is turned, but not moved. */
typedef enum { DIRECTION, POINT } vector_kind;

/* A vector of a node, in the scene's frame. */
static gf_vec3 baked(const gf_scene *scene, int index, gf_vec3 vector, vector_kind kind)
{
    for (; index >= 0; index = scene->nodes.items[index].parent) {
        const gf_node *node = &scene->nodes.items[index];
        const double cosine = cos(gf_radians(node->yaw_deg)), sine = sin(gf_radians(node->yaw_deg));
        const gf_vec3 turned = {cosine * vector.x + sine * vector.z, vector.y,
                                cosine * vector.z - sine * vector.x};
        vector = gf_vec3_add(turned, gf_vec3_scale(node->translation, kind));
    }
    return vector;
}

static gf_digits six_places(double number)
{
    return gf_format_exact(nearbyint(number * 1e6) / 1e6 + 0.0);
}

static void put_vector(gf_buffer *out, const char *keyword, gf_vec3 vector, gf_obj_axes axes)
{
    vector = gf_vec3_scale(axes.z_is_up ? (gf_vec3){vector.x, -vector.z, vector.y} : vector,
                           axes.per_metre);
    gf_buffer_printf(out, "%s %s %s %s\n", keyword, six_places(vector.x).text,
                     six_places(vector.y).text, six_places(vector.z).text);
}

/* A name is one word on one line. */
static void put_name(gf_buffer *out, const char *name)
{
    gf_buffer_add(out, "o ");
    for (; *name; name++)
        gf_buffer_put(out, (unsigned char)*name <= ' ' || *name == '\\' ? '_' : *name);
    gf_buffer_put(out, '\n');
}

static bool has_children(const gf_scene *scene, int index)
{
    for (size_t i = 0; i < scene->nodes.count; i++)
        if (scene->nodes.items[i].parent == index)
            return true;
    return false;
}

void gf_put_obj(gf_buffer *out, const gf_scene *scene, gf_obj_axes axes)
{
    gf_buffer_add(out, "# gamefeel " GF_VERSION);
    if (scene->made_for)
        gf_buffer_printf(out, " for %s", scene->made_for);
    gf_buffer_printf(out, ": %c up, right-handed, %s to the metre\n", axes.z_is_up ? 'z' : 'y',
                     gf_format_exact(axes.per_metre).text);
    const gf_obj_axes unscaled = {1, axes.z_is_up};
    size_t vertices = 0, normals = 0;
    for (int index = 0; (size_t)index < scene->nodes.count; index++) {
        const gf_node *node = &scene->nodes.items[index];
        if (node->face_count == 0 && has_children(scene, index))
            continue;
        put_name(out, node->name);
        if (node->face_count == 0) {
            put_vector(out, "v", baked(scene, index, (gf_vec3){0}, POINT), axes);
            gf_buffer_printf(out, "p %zu\n", ++vertices);
        }
        for (size_t i = 0; i < node->face_count; i++) {
            const gf_face *face = &scene->faces.items[node->first_face + i];
            for (int corner = 0; corner < 3; corner++)
                put_vector(out, "v", baked(scene, index, face->corners[corner], POINT), axes);
            put_vector(out, "vn", baked(scene, index, gf_face_normal(face), DIRECTION), unscaled);
            vertices += 3;
            normals++;
            gf_buffer_printf(out, "f %zu//%zu %zu//%zu %zu//%zu\n", vertices - 2, normals,
                             vertices - 1, normals, vertices, normals);
        }
    }
    out->failed |= scene->failed;
}
