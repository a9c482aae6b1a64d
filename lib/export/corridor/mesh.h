/* A small scene of flat-shaded meshes, written as glTF 2.0 or Wavefront OBJ. Coordinates are
 * glTF's: metres, y up, right-handed. */
#ifndef GF_EXPORT_CORRIDOR_MESH_H
#define GF_EXPORT_CORRIDOR_MESH_H

#include "core/memory.h"

/* Anticlockwise, seen from the front. */
typedef struct {
    gf_vec3 corners[3];
} gf_face;

typedef struct {
    const char *name;
    double red, green, blue, alpha;
} gf_material;

/* One with no faces marks a place, such as a pivot. */
typedef struct {
    const char *name;
    int parent; /* an earlier node, or -1 */
    gf_vec3 translation;
    double yaw_deg; /* about y */
    size_t material;
    size_t first_face, face_count;
} gf_node;

/* Starts as {materials, count}. Like a buffer, it remembers running out of memory. */
typedef struct {
    const gf_material *materials;
    size_t material_count;
    const char *made_for; /* the engine whose importer it has been turned to suit, or NULL */
    GF_ARRAY(gf_node) nodes;
    GF_ARRAY(gf_face) faces;
    bool failed;
} gf_scene;

/* Adds a node and returns its index. Its name is not copied. */
int gf_scene_node(gf_scene *scene, gf_node node);

/* Each adds faces to the newest node, in that node's own frame. Faces of no area are left out. */
void gf_scene_face(gf_scene *scene, gf_vec3 a, gf_vec3 b, gf_vec3 c);
void gf_scene_quad(gf_scene *scene, gf_vec3 a, gf_vec3 b, gf_vec3 c, gf_vec3 d);
void gf_scene_box(gf_scene *scene, gf_vec3 size); /* centred */

/* Turns every position half a turn about y, and leaves each node's yaw as it is. */
void gf_scene_half_turn(gf_scene *scene);

void gf_scene_free(gf_scene *scene);

gf_vec3 gf_face_normal(const gf_face *face);

/* One file, with its buffer embedded. */
void gf_put_gltf(gf_buffer *out, const gf_scene *scene);

/* OBJ has no transforms, units or up axis. Nodes are baked in, a mark is a point, and the first
 * line says how the file was written. */
typedef struct {
    double per_metre;
    bool z_is_up;
} gf_obj_axes;

void gf_put_obj(gf_buffer *out, const gf_scene *scene, gf_obj_axes axes);

#endif
