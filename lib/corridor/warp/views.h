/* Where the view at one end of a warp differs from the view at the other.
 *
 * Lay the floor at the landing over the floor at the trigger. A ray is as long on both unless the
 * first wall that it meets is on only one of them. So the views from a point are equal just when no
 * such unmatched wall can be seen from it, at either end, which is a question of weak visibility.
 */
#ifndef GF_CORRIDOR_WARP_VIEWS_H
#define GF_CORRIDOR_WARP_VIEWS_H

#include "corridor/sight/clearance.h"

typedef enum {
    GF_CORRIDOR_DEPARTURE,
    GF_CORRIDOR_ARRIVAL,
    GF_CORRIDOR_WARP_ENDS
} gf_corridor_warp_end;

/* The floor from which each thing that gives a warp away is seen. */
typedef struct {
    const gf_corridor_warp_layout *layout;
    double clearance;
    gf_corridor_navmesh navmesh;
    gf_corridor_visibility stage;
    gf_corridor_visibility unmatched[GF_CORRIDOR_MAX_WARPS][GF_CORRIDOR_WARP_ENDS];
} gf_corridor_warp_views;

/* Walls within `tolerance` of each other match, and no eye is within `clearance` of one. False if
 * memory ran out; free the views even then. */
bool gf_corridor_warp_views_init(gf_corridor_warp_views *views,
                                 const gf_corridor_warp_layout *layout, double tolerance,
                                 double clearance);
void gf_corridor_warp_views_free(gf_corridor_warp_views *views);

/* The nearest place from which the two views differ. Its points are at the trigger's end. */
typedef struct {
    bool at_once;    /* from where the player stands */
    double distance; /* of the shortest walk there; infinite if there is none */
    gf_vec2 eye, target;
    gf_corridor_warp_end end; /* at which the target is */
    bool is_stage;
} gf_corridor_difference;

/* For a player who stands anywhere in `stands`, at each end. If it is less than `reach` away, the
 * eye is moved on from where the difference first shows, so that it has some width. False if memory
 * ran out. */
bool gf_corridor_first_difference(const gf_corridor_warp_views *views, size_t warp,
                                  const gf_corridor_region stands[GF_CORRIDOR_WARP_ENDS],
                                  double reach, gf_corridor_difference *difference);

/* The outline of what is seen from one point of a floor, anticlockwise. Returns its count. */
size_t gf_corridor_view_from(const gf_corridor_polygon *floor, gf_vec2 eye,
                             gf_vec2 outline[2 * GF_CORRIDOR_MAX_POINTS]);

#endif
