#include "corridor/walk/route.h"
#include "corridor/sight/distances.h"
#include "corridor/sight/shortest_path.h"

#include <stdlib.h>

static bool add_bends(gf_corridor_polyline *path, const gf_corridor_path_tree *paths, int bend,
                      double so_far)
{
    if (bend < 0)
        return true;
    const gf_corridor_shortest_path *shortest = &paths->to_bends[bend];
    return add_bends(path, paths, shortest->last_bend, so_far) &&
           GF_PUSH(path, (gf_corridor_waypoint){shortest->to, so_far + shortest->distance});
}

static double length_of(const gf_corridor_polyline *path)
{
    return path->items[path->count - 1].distance;
}

static bool walk_on(gf_corridor_polyline *path, const gf_corridor_navmesh *navmesh, int segment,
                    gf_vec2 to)
{
    const gf_corridor_waypoint last = path->items[path->count - 1];
    const gf_corridor_piece start = gf_corridor_locate(navmesh, segment, last.at);
    const gf_corridor_piece end = gf_corridor_locate(navmesh, segment, to);
    gf_corridor_path_tree paths;
    bool ok = gf_corridor_path_tree_init(navmesh, &start, 1, INFINITY, &paths);
    if (ok) {
        const gf_corridor_shortest_path shortest = gf_corridor_path_to(&paths, &end, 1);
        ok = add_bends(path, &paths, shortest.last_bend, last.distance) &&
             GF_PUSH(path, (gf_corridor_waypoint){to, last.distance + shortest.distance});
    }
    gf_corridor_path_tree_free(&paths);
    return ok;
}

static bool route_main(gf_corridor_route *route, const gf_corridor_layout *layout,
                       const gf_corridor_navmesh *navmesh)
{
    if (!GF_PUSH(&route->main, (gf_corridor_waypoint){{0, 0}, 0}))
        return false;
    for (int i = 0; i < GF_CORRIDOR_TRIGGERS; i++) {
        if (!walk_on(&route->main, navmesh, GF_CORRIDOR_MAIN, layout->triggers[i].center))
            return false;
        route->to_trigger[i] = length_of(&route->main);
    }
    if (!walk_on(&route->main, navmesh, GF_CORRIDOR_MAIN, gf_corridor_stride(&layout->main)))
        return false;
    route->main_length = length_of(&route->main);
    return true;
}

static bool route_sub(gf_corridor_route *route, const gf_corridor_layout *layout,
                      const gf_corridor_navmesh *navmesh)
{
    const gf_vec2 entry = gf_corridor_stride(&layout->main);
    const gf_vec2 exit =
        gf_corridor_vertex_centroid(&navmesh->portals[GF_CORRIDOR_PORTALS - 1].shape);
    if (!GF_PUSH(&route->sub, (gf_corridor_waypoint){entry, 0}) ||
        !walk_on(&route->sub, navmesh, GF_CORRIDOR_AHEAD, exit))
        return false;
    for (size_t i = 0; i < route->sub.count; i++)
        route->sub.items[i].at = gf_vec2_sub(route->sub.items[i].at, entry);
    route->sub_length = length_of(&route->sub);
    return true;
}

bool gf_corridor_route_init(gf_corridor_route *route, const gf_corridor_layout *layout,
                            gf_error *error)
{
    *route = (gf_corridor_route){0};
    gf_corridor_distances distances;
    if (!gf_corridor_measure_distances(layout, 0, &distances, error))
        return false;
    if (!gf_corridor_triggers_in_order(&distances))
        return gf_fail(error, "the layout's triggers are not in the order Back, Start, Front, so "
                              "there is no way through it; see verify");
    gf_corridor_navmesh navmesh;
    const bool ok = gf_corridor_navmesh_init(&navmesh, layout) &&
                    route_main(route, layout, &navmesh) && route_sub(route, layout, &navmesh);
    gf_corridor_navmesh_free(&navmesh);
    return ok || gf_fail_memory(error);
}

void gf_corridor_route_free(gf_corridor_route *route)
{
    free(route->main.items);
    free(route->sub.items);
}

gf_vec2 gf_corridor_polyline_at(const gf_corridor_polyline *path, double distance)
{
    const gf_corridor_waypoint *from = path->items, *last = &path->items[path->count - 1];
    while (from + 1 < last && from[1].distance < distance)
        from++;
    const double length = from[1].distance - from->distance;
    return gf_vec2_lerp(from->at, from[1].at,
                        length > 0 ? (distance - from->distance) / length : 0);
}
