/* A mesh file as a scene, through Assimp. */
#ifndef GF_CORRIDOR_MESH_SCENE_IMPORT_H
#define GF_CORRIDOR_MESH_SCENE_IMPORT_H

#include "corridor/mesh/scene/scene.h"

typedef struct {
    const gf_source *source;
    const char *format; /* "glb", "gltf" or "obj" */
    gf_span content;
    gf_corridor_convention convention;
} gf_corridor_mesh_file;

/* The files that a mesh names, and that were read. Each ends with a NUL, and the list with another.
 */
typedef struct {
    char paths[1 << 16];
    size_t size;
} gf_corridor_side_files;

/* All of a binary file, within the limit for a mesh. */
bool gf_corridor_load_bytes(const gf_source *source, gf_buffer *content, gf_error *error);

/* Call it only in a process of its own (isolate.h). Free the scene even if it fails. */
bool gf_corridor_import(const gf_corridor_mesh_file *file, gf_corridor_scene *scene,
                        gf_corridor_side_files *side_files, gf_error *error);

#endif
