#include "corridor/walk/route.h"
#include "corridor/sight/reach.h"
#include "corridor/sight/survey.h"

#include <stdlib.h>

static bool add_bends(gf_corridor_path *path, const gf_corridor_reach *reach, int bend,
                      double so_far)
{
    if (bend < 0)
        return true;
    const gf_corridor_way *way = &reach->to_bends[bend];
    return add_bends(path, reach, way->last_bend, so_far) &&
           GF_PUSH(path, (gf_corridor_waypoint){way->to, so_far + way->distance});
}

static double length_of(const gf_corridor_path *path)
{
    return path->items[path->count - 1].distance;
}

static bool walk_on(gf_corridor_path *path, const gf_corridor_space *space, int segment, gf_vec2 to)
{
    const gf_corridor_waypoint last = path->items[path->count - 1];
    const gf_corridor_piece start = gf_corridor_locate(space, segment, last.at);
    const gf_corridor_piece end = gf_corridor_locate(space, segment, to);
    gf_corridor_reach reach;
    bool ok = gf_corridor_reach_from(space, &start, 1, INFINITY, &reach);
    if (ok) {
        const gf_corridor_way way = gf_corridor_way_to(&reach, &end, 1);
        ok = add_bends(path, &reach, way.last_bend, last.distance) &&
             GF_PUSH(path, (gf_corridor_waypoint){to, last.distance + way.distance});
    }
    gf_corridor_reach_free(&reach);
    return ok;
}

static bool trace_main(gf_corridor_route *route, const gf_corridor_layout *layout,
                       const gf_corridor_space *space)
{
    if (!GF_PUSH(&route->main, (gf_corridor_waypoint){{0, 0}, 0}))
        return false;
    for (int i = 0; i < GF_CORRIDOR_TRIGGERS; i++) {
        if (!walk_on(&route->main, space, GF_CORRIDOR_MAIN, layout->triggers[i].center))
            return false;
        route->to_trigger[i] = length_of(&route->main);
    }
    if (!walk_on(&route->main, space, GF_CORRIDOR_MAIN, gf_corridor_stride(&layout->main)))
        return false;
    route->main_length = length_of(&route->main);
    return true;
}

static bool trace_sub(gf_corridor_route *route, const gf_corridor_layout *layout,
                      const gf_corridor_space *space)
{
    const gf_vec2 entry = gf_corridor_stride(&layout->main);
    const gf_vec2 exit = gf_corridor_middle(&space->portals[GF_CORRIDOR_PORTALS - 1].shape);
    if (!GF_PUSH(&route->sub, (gf_corridor_waypoint){entry, 0}) ||
        !walk_on(&route->sub, space, GF_CORRIDOR_AHEAD, exit))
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
    gf_corridor_survey survey;
    if (!gf_corridor_take_survey(layout, &survey, error))
        return false;
    if (!gf_corridor_triggers_in_order(&survey))
        return gf_fail(error, "the layout's triggers are not in the order Back, Start, Front, so "
                              "there is no way through it; see verify");
    gf_corridor_space space;
    const bool ok = gf_corridor_space_init(&space, layout) && trace_main(route, layout, &space) &&
                    trace_sub(route, layout, &space);
    gf_corridor_space_free(&space);
    return ok || gf_fail_memory(error);
}

void gf_corridor_route_free(gf_corridor_route *route)
{
    free(route->main.items);
    free(route->sub.items);
}

gf_vec2 gf_corridor_path_at(const gf_corridor_path *path, double distance)
{
    const gf_corridor_waypoint *from = path->items, *last = &path->items[path->count - 1];
    while (from + 1 < last && from[1].distance < distance)
        from++;
    const double length = from[1].distance - from->distance;
    return gf_vec2_lerp(from->at, from[1].at,
                        length > 0 ? (distance - from->distance) / length : 0);
}
