/* A layout from a level saved as glTF or OBJ. This folder needs Assimp and GEOS, so it is linked
 * into corridorgen only, and is no part of the installed library. */
#ifndef GF_CORRIDOR_MESH_MESH_H
#define GF_CORRIDOR_MESH_MESH_H

#include "corridor/mesh/scene/options.h"

/* Whether the name ends as a mesh's does, or as that of a scene which has to be exported as one. */
bool gf_corridor_is_mesh(const char *name);

/* Reads and prepares a layout, in the frame of the main's node. */
bool gf_corridor_read_mesh(const gf_source *source, const gf_corridor_mesh_options *options,
                           gf_corridor_layout *layout, gf_findings *findings, gf_error *error);

#endif
