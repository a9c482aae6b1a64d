#include "corridor/warp/views.h"
#include "corridor/sight/shortest_path.h"

#include <stdlib.h>

/* Part of a wall, as fractions of its length. */
typedef struct {
    double from, to;
} stretch;

static int by_start(const void *a, const void *b)
{
    const double first = ((const stretch *)a)->from, second = ((const stretch *)b)->from;
    return (first > second) - (first < second);
}

/* The stretches of the wall from `a` to `b` that lie along a wall of the floor, and face as it
 * does. */
static size_t find_matches(const gf_corridor_polygon *floor, gf_vec2 a, gf_vec2 b, double tolerance,
                           stretch *matches)
{
    const gf_corridor_bounds wall = gf_corridor_bounds_of((gf_vec2[]){a, b}, 2);
    size_t count = 0;
    for (size_t i = 0; i < floor->count; i++) {
        const gf_vec2 from = floor->points[i], to = gf_corridor_vertex(floor, i + 1);
        if (gf_corridor_bounds_apart(wall, gf_corridor_bounds_of((gf_vec2[]){from, to}, 2),
                                     2 * tolerance + GF_CORRIDOR_EPSILON))
            continue;
        const gf_corridor_box edge = {gf_vec2_lerp(from, to, 0.5),
                                      {gf_vec2_distance(from, to), 0},
                                      gf_corridor_normalized(gf_vec2_sub(to, from))};
        double span[2];
        if (gf_vec2_dot(edge.facing, gf_vec2_sub(b, a)) > 0 &&
            gf_corridor_sweep_box(&edge, (gf_vec2){tolerance, tolerance}, a, b, span) &&
            span[0] < 1 && span[1] > 0)
            matches[count++] = (stretch){span[0], span[1]};
    }
    qsort(matches, count, sizeof *matches, by_start);
    return count;
}

/* Adds the parts of `wall` that, moved by `pose`, lie along no wall of the floor. */
static bool add_unmatched(const gf_corridor_polygon *floor, const gf_corridor_piece *wall,
                          gf_corridor_pose pose, double tolerance, gf_corridor_region *unmatched)
{
    const gf_vec2 a = wall->shape.points[0], b = wall->shape.points[1];
    stretch matches[GF_CORRIDOR_MAX_POINTS + 1];
    size_t count = find_matches(floor, gf_corridor_transform(pose, a),
                                gf_corridor_transform(pose, b), tolerance, matches);
    matches[count++] = (stretch){1, 1};
    double done = 0;
    for (size_t i = 0; i < count; i++) {
        const gf_corridor_piece gap = {
            {2, {gf_vec2_lerp(a, b, done), gf_vec2_lerp(a, b, fmax(matches[i].from, 0))}},
            wall->cell};
        if (matches[i].from > done && gf_vec2_distance(a, b) > tolerance &&
            !GF_PUSH(unmatched, gap))
            return false;
        done = fmin(fmax(done, matches[i].to), 1);
    }
    return true;
}

static bool view_unmatched(const gf_corridor_warp_views *views, gf_corridor_pose pose,
                           double tolerance, gf_corridor_visibility *view)
{
    const gf_corridor_region *walls = &views->navmesh.walls;
    gf_corridor_region unmatched = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < walls->count; i++)
        ok = add_unmatched(&views->layout->floor, &walls->items[i], pose, tolerance, &unmatched);
    ok = ok && gf_corridor_visibility_of(&views->navmesh, unmatched.items, unmatched.count, view);
    free(unmatched.items);
    return ok;
}

bool gf_corridor_warp_views_init(gf_corridor_warp_views *views,
                                 const gf_corridor_warp_layout *layout, double tolerance,
                                 double clearance)
{
    *views = (gf_corridor_warp_views){layout, clearance};
    gf_corridor_region zone = {0};
    bool ok = gf_corridor_navmesh_of_floor(&views->navmesh, &layout->floor) &&
              gf_corridor_cover_zone(&views->navmesh, &layout->stage_zone, &zone) &&
              gf_corridor_visibility_of(&views->navmesh, zone.items, zone.count, &views->stage);
    for (size_t i = 0; ok && i < layout->warp_count; i++) {
        const gf_corridor_pose pose = gf_corridor_warp_pose(&layout->warps[i]);
        ok = view_unmatched(views, pose, tolerance, &views->unmatched[i][GF_CORRIDOR_DEPARTURE]) &&
             view_unmatched(views, gf_corridor_inverse(pose), tolerance,
                            &views->unmatched[i][GF_CORRIDOR_ARRIVAL]);
    }
    free(zone.items);
    return ok;
}

void gf_corridor_warp_views_free(gf_corridor_warp_views *views)
{
    for (size_t i = 0; i < GF_CORRIDOR_MAX_WARPS; i++)
        for (size_t end = 0; end < GF_CORRIDOR_WARP_ENDS; end++)
            gf_corridor_visibility_free(&views->unmatched[i][end]);
    gf_corridor_visibility_free(&views->stage);
    gf_corridor_navmesh_free(&views->navmesh);
}

/* Replaces `nearest` if `view` is reached sooner. */
static bool try_view(const gf_corridor_navmesh *navmesh, const gf_corridor_visibility *view,
                     const gf_corridor_approach *approach, double reach,
                     gf_corridor_difference *nearest)
{
    const gf_corridor_shortest_path path = approach->path;
    const double distance = gf_corridor_rounded(path.distance);
    if (nearest->at_once || !(path.overlap || distance < nearest->distance))
        return false;
    const gf_vec2 inwards = gf_corridor_vertex_centroid(&approach->floor);
    const double spare = path.overlap ? 0 : fmax(reach - distance, 0);
    const gf_vec2 eye = gf_vec2_lerp(
        path.to, inwards, spare > 0 ? fmin(spare / gf_vec2_distance(path.to, inwards), 1) : 0);
    *nearest = (gf_corridor_difference){
        path.overlap, distance, eye, gf_corridor_visible_point(navmesh, view, path.to_piece, eye)};
    return true;
}

bool gf_corridor_first_difference(const gf_corridor_warp_views *views, size_t warp,
                                  const gf_corridor_region stands[GF_CORRIDOR_WARP_ENDS],
                                  double reach, gf_corridor_difference *difference)
{
    *difference = (gf_corridor_difference){false, INFINITY, {GF_NULL, GF_NULL}, {GF_NULL, GF_NULL}};
    bool ok = true;
    for (gf_corridor_warp_end end = 0; ok && end < GF_CORRIDOR_WARP_ENDS; end++) {
        gf_corridor_path_tree paths;
        const gf_corridor_visibility *walls = &views->unmatched[warp][end];
        gf_corridor_approach to_wall, to_stage;
        ok = gf_corridor_path_tree_init(&views->navmesh, stands[end].items, stands[end].count,
                                        INFINITY, &paths) &&
             gf_corridor_approach_view(&paths, walls, views->clearance, &to_wall) &&
             gf_corridor_approach_view(&paths, &views->stage, views->clearance, &to_stage);
        const bool by_wall = ok && try_view(&views->navmesh, walls, &to_wall, reach, difference);
        const bool by_stage =
            ok && try_view(&views->navmesh, &views->stage, &to_stage, reach, difference);
        if (by_wall || by_stage) {
            difference->end = end;
            difference->is_stage = by_stage;
        }
        gf_corridor_path_tree_free(&paths);
    }
    if (difference->end == GF_CORRIDOR_ARRIVAL) {
        const gf_corridor_pose back =
            gf_corridor_inverse(gf_corridor_warp_pose(&views->layout->warps[warp]));
        difference->eye = gf_corridor_transform(back, difference->eye);
        difference->target = gf_corridor_transform(back, difference->target);
    }
    return ok;
}

static int by_value(const void *a, const void *b)
{
    const double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

/* The outline turns only where a ray passes a corner, so one ray is cast on each side of each. */
size_t gf_corridor_view_from(const gf_corridor_polygon *floor, gf_vec2 eye,
                             gf_vec2 outline[2 * GF_CORRIDOR_MAX_POINTS])
{
    double angles[2 * GF_CORRIDOR_MAX_POINTS];
    for (size_t i = 0; i < 2 * floor->count; i++) {
        const gf_vec2 corner = gf_vec2_sub(floor->points[i / 2], eye);
        angles[i] = atan2(corner.y, corner.x) + (i % 2 ? 1e-5 : -1e-5);
    }
    qsort(angles, 2 * floor->count, sizeof *angles, by_value);
    for (size_t i = 0; i < 2 * floor->count; i++) {
        const gf_vec2 direction = {cos(angles[i]), sin(angles[i])};
        size_t edge;
        const double depth = gf_corridor_raycast(floor, eye, direction, &edge);
        outline[i] = gf_vec2_add(eye, gf_vec2_scale(direction, isfinite(depth) ? depth : 0));
    }
    return 2 * floor->count;
}
