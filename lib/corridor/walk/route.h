/* The way that a brisk player takes: through the centres of the portals and triggers, and tight
 * round every corner between them. */
#ifndef GF_CORRIDOR_WALK_ROUTE_H
#define GF_CORRIDOR_WALK_ROUTE_H

#include "corridor/layout/layout.h"

typedef struct {
    gf_vec2 at;
    double distance; /* from the entry */
} gf_corridor_waypoint;

typedef GF_ARRAY(gf_corridor_waypoint) gf_corridor_polyline;

/* Each path is in its segment's own frame. */
typedef struct {
    gf_corridor_polyline main, sub;
    double to_trigger[GF_CORRIDOR_TRIGGERS];
    double main_length, sub_length;
} gf_corridor_route;

/* Refuses a layout whose triggers are out of order. Free the route even then. */
bool gf_corridor_route_init(gf_corridor_route *route, const gf_corridor_layout *layout,
                            gf_error *error);
void gf_corridor_route_free(gf_corridor_route *route);

gf_vec2 gf_corridor_polyline_at(const gf_corridor_polyline *path, double distance);

#endif
