/* A scene of axis-aligned boxes, in Unreal's coordinates: z is up. */
#ifndef GF_FALL_COLLISION_SCENE_H
#define GF_FALL_COLLISION_SCENE_H

#include "fall/collision/project.h"

#define GF_FALL_WORLD_LIMIT 1e8
enum { GF_FALL_MAX_BOXES = 100000 };

typedef struct {
    const char *name;
    gf_vec3 low, high;
    const gf_fall_profile *body;
    gf_maybe solid; /* whether a piece is meant to land on it; a drop decides if it is unknown */
} gf_fall_box;

/* Starts as {0}. */
typedef struct {
    gf_fall_project *project; /* its own, which the boxes point into */
    GF_ARRAY(gf_fall_box) boxes;
    gf_arena arena;
} gf_fall_scene;

/* Reads the project that `ini` names, or the classic one, and then the boxes unless `source` is
 * NULL. Free the scene, even after a failure. */
bool gf_fall_scene_read(const gf_source *source, const char *ini, const gf_reading *reading,
                        gf_findings *findings, gf_fall_scene *scene, gf_error *error);
void gf_fall_scene_free(gf_fall_scene *scene);

#endif
