/* What is known of one segment while its outline is being found. */
#ifndef GF_CORRIDOR_MESH_FLOOR_PLAN_H
#define GF_CORRIDOR_MESH_FLOOR_PLAN_H

#include "corridor/mesh/remarks.h"
#include "corridor/mesh/section.h"

enum { GF_CORRIDOR_PORTALS = 2 }; /* the entry, and the exit */

#define GF_CORRIDOR_DEEPEST_FLOOR 1.0 /* below the entry's, in metres */

/* A node at the middle of a portal. */
typedef struct {
    const char *name, *parameter;
    gf_vec3 at;
} gf_corridor_marker;

typedef struct {
    gf_corridor_section section;
    const char *title; /* "main" or "sub" */
    bool is_walked_backwards;
    gf_corridor_marker markers[GF_CORRIDOR_PORTALS];
    const gf_corridor_mesh_options *options;
    gf_corridor_remarks *remarks;
} gf_corridor_outline_request;

typedef struct {
    const gf_corridor_outline_request *request;
    const gf_corridor_section *section;
    gf_shapes *shapes;
    double level, eye; /* the heights of the floor and the eye */
    gf_edges walls;    /* at eye height */
    gf_shape wall_lines, outline;
    gf_edge portals[GF_CORRIDOR_PORTALS];
} gf_corridor_floor_plan;

static inline gf_short_text gf_corridor_place_of(const gf_corridor_floor_plan *plan, gf_vec2 point)
{
    return gf_corridor_in_file(plan->section->scene, point, plan->level);
}

static inline gf_corridor_deck gf_corridor_floor_near(const gf_corridor_floor_plan *plan,
                                                      gf_vec2 point, double reach)
{
    return (gf_corridor_deck){plan->level - GF_CORRIDOR_DEEPEST_FLOOR,
                              plan->level + GF_CORRIDOR_STEP, reach, point};
}

#endif
