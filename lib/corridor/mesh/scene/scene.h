/* A level as named nodes and triangles, in the plan's axes: metres, with z up. */
#ifndef GF_CORRIDOR_MESH_SCENE_SCENE_H
#define GF_CORRIDOR_MESH_SCENE_SCENE_H

#include "core/math/vector.h"
#include "core/memory.h"
#include "core/text/short_text.h"
#include "corridor/mesh/scene/options.h"

/* How the file was written. */
typedef struct {
    double per_metre;
    bool z_is_up;
    bool half_turned; /* positions are turned about the up axis, as Unity reads and writes them */
    bool has_transforms; /* OBJ has none, so its nodes have no origin */
    bool is_grey_box;    /* one of ours, whose triggers' nodes face the way that they do */
} gf_corridor_convention;

/* Beyond those of gf_corridor_part. */
enum { GF_CORRIDOR_LOOSE = GF_CORRIDOR_PARTS, GF_CORRIDOR_IGNORED };

typedef struct {
    const char *name;
    int parent; /* an earlier node, or -1 */
    gf_vec3 origin;
    gf_vec2 x_axis; /* seen from above; a unit vector */
    int part;       /* that it, or the nearest node above it, stands for */
} gf_corridor_node;

/* A point or a line of the file is a face with equal corners. */
typedef struct gf_corridor_face {
    gf_vec3 corners[3];
    int node;
    bool is_clear; /* it is hidden, or its material can be seen through */
} gf_corridor_face;

typedef struct {
    gf_corridor_convention convention;
    GF_ARRAY(gf_corridor_node) nodes;
    GF_ARRAY(gf_corridor_face) faces;
    gf_arena names;
    bool lacks_materials;         /* an OBJ names a file of them that is not there */
    int named[GF_CORRIDOR_PARTS]; /* the node for each part, or -1 */
} gf_corridor_scene;

static inline gf_vec2 gf_corridor_from_above(gf_vec3 point)
{
    return (gf_vec2){point.x, point.y};
}

/* Of any length. Which way it faces is not trusted, since a mirrored node turns that round. */
static inline gf_vec3 gf_corridor_normal_of(const gf_corridor_face *face)
{
    return gf_vec3_cross(gf_vec3_sub(face->corners[1], face->corners[0]),
                         gf_vec3_sub(face->corners[2], face->corners[0]));
}

static inline const gf_corridor_node *gf_corridor_node_of(const gf_corridor_scene *scene,
                                                          const gf_corridor_face *face)
{
    return &scene->nodes.items[face->node];
}

gf_vec3 gf_corridor_from_file(gf_corridor_convention convention, gf_vec3 point);
/* "(3, 0, -1.5)": a point as the file has it, for messages. */
gf_short_text gf_corridor_in_file(const gf_corridor_scene *scene, gf_vec2 point, double height);

/* Fills `named`, and each node's `part`. */
bool gf_corridor_find_parts(gf_corridor_scene *scene, const gf_corridor_mesh_options *options,
                            gf_error *error);

/* Whether an engine keeps a node of this name out of sight, as a collider or the like. */
bool gf_corridor_is_invisible(const char *name);

void gf_corridor_scene_free(gf_corridor_scene *scene);

#endif
