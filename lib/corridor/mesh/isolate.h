/* Runs a job in a process of its own, with limits on its time and memory. A damaged mesh can crash
 * Assimp, and a tangled one can keep GEOS busy for hours; here each is just an error. */
#ifndef GF_CORRIDOR_MESH_ISOLATE_H
#define GF_CORRIDOR_MESH_ISOLATE_H

#include "core/basics.h"

typedef void gf_corridor_job(const void *given, void *result);

/* The job finds its `result` zeroed, and nothing else that it changes is kept. */
bool gf_corridor_isolate(gf_corridor_job *job, const void *given, void *result, size_t size,
                         gf_error *error);

#endif
