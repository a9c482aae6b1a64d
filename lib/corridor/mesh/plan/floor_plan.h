/* A segment's outline and portals, from its floors and walls. */
#ifndef GF_CORRIDOR_MESH_PLAN_FLOOR_PLAN_H
#define GF_CORRIDOR_MESH_PLAN_FLOOR_PLAN_H

#include "corridor/mesh/plan/section.h"
#include "corridor/mesh/scene/remarks.h"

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

/* The segment is in the scene's frame, and is not yet prepared. `*level` is the height of its
 * floor. */
bool gf_corridor_find_outline(const gf_corridor_outline_request *request,
                              gf_corridor_segment *segment, double *level, gf_error *error);

/* What is known of it on the way. */
typedef struct {
    const gf_corridor_outline_request *request;
    const gf_corridor_section *section;
    gf_shapes *shapes;
    double level, eye; /* the heights of the floor and the eye */
    gf_edges walls;    /* at eye height */
    gf_shape wall_lines;
    gf_corridor_room room; /* what they enclose */
    gf_shape outline;      /* of what is enclosed at any height */
    gf_edge portals[GF_CORRIDOR_PORTALS];
} gf_corridor_floor_plan;

static inline gf_short_text gf_corridor_place_of(const gf_corridor_floor_plan *plan, gf_vec2 point)
{
    return gf_corridor_in_file(plan->section->scene, point, plan->level);
}

/* The portals and the lines that are joined to them, two hairlines thick. */
gf_shape gf_corridor_barriers(gf_shapes *shapes, gf_shape lines,
                              const gf_edge portals[GF_CORRIDOR_PORTALS]);

/* A space between barriers, grown back to the walls' faces. What stands free in it is dropped, and
 * so is a wall of no thickness that juts into it. */
gf_shape gf_corridor_up_to_the_walls(gf_shapes *shapes, gf_shape space);

/* Refuses a gap in the walls, or warns of it if walls may be assumed. `detail` is a clause, or "".
 */
bool gf_corridor_open_at(const gf_corridor_floor_plan *plan, gf_vec2 point, double height,
                         const char *detail, gf_error *error);

#endif
