#include "export/corridor/mesh.h"
#include "core/math/vector.h"

#include <stdlib.h>

int gf_scene_node(gf_scene *scene, gf_node node)
{
    node.first_face = scene->faces.count;
    node.face_count = 0;
    scene->failed |= !GF_PUSH(&scene->nodes, node);
    return (int)scene->nodes.count - 1;
}

static gf_vec3 twice_the_area(const gf_face *face)
{
    const gf_vec3 *corners = face->corners;
    return gf_vec3_cross(gf_vec3_sub(corners[1], corners[0]), gf_vec3_sub(corners[2], corners[0]));
}

gf_vec3 gf_face_normal(const gf_face *face)
{
    const gf_vec3 area = twice_the_area(face);
    return gf_vec3_scale(area, 1 / gf_vec3_length(area));
}

void gf_scene_face(gf_scene *scene, gf_vec3 a, gf_vec3 b, gf_vec3 c)
{
    const gf_face face = {{a, b, c}};
    if (scene->failed || gf_vec3_length(twice_the_area(&face)) < 1e-12)
        return;
    scene->failed = !GF_PUSH(&scene->faces, face);
    scene->nodes.items[scene->nodes.count - 1].face_count += !scene->failed;
}

void gf_scene_quad(gf_scene *scene, gf_vec3 a, gf_vec3 b, gf_vec3 c, gf_vec3 d)
{
    gf_scene_face(scene, a, b, c);
    gf_scene_face(scene, a, c, d);
}

void gf_scene_box(gf_scene *scene, gf_vec3 size)
{
    /* The bits of a corner's number say whether it is at the high end of x, y and z. */
    static const int sides[][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                   {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    gf_vec3 corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = (gf_vec3){(i & 1 ? 0.5 : -0.5) * size.x, (i & 2 ? 0.5 : -0.5) * size.y,
                               (i & 4 ? 0.5 : -0.5) * size.z};
    for (size_t i = 0; i < GF_COUNT(sides); i++)
        gf_scene_quad(scene, corners[sides[i][0]], corners[sides[i][1]], corners[sides[i][2]],
                      corners[sides[i][3]]);
}

static void half_turn(gf_vec3 *point)
{
    *point = (gf_vec3){-point->x, point->y, -point->z};
}

void gf_scene_half_turn(gf_scene *scene)
{
    for (size_t i = 0; i < scene->nodes.count; i++)
        half_turn(&scene->nodes.items[i].translation);
    for (size_t i = 0; i < 3 * scene->faces.count; i++)
        half_turn(&scene->faces.items[i / 3].corners[i % 3]);
}

void gf_scene_free(gf_scene *scene)
{
    free(scene->nodes.items);
    free(scene->faces.items);
}
