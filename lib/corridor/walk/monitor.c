#include "corridor/walk/monitor.h"
#include "core/text/number.h"
#include "corridor/findings.h"

#include <stdlib.h>

static bool region_init(gf_corridor_visibility_region *region, const gf_corridor_navmesh *navmesh,
                        const gf_corridor_piece *target, size_t count, double camera,
                        double clearance)
{
    const gf_corridor_region *floor = &region->view.floor;
    if (!gf_corridor_visibility_clear_of_walls(navmesh, target, count, clearance, &region->view))
        return false;
    const double margin = camera + GF_CORRIDOR_EPSILON;
    gf_vec2 low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (size_t i = 0; i < floor->count; i++) {
        for (size_t j = 0; j < floor->items[i].shape.count; j++) {
            const gf_vec2 point = floor->items[i].shape.points[j];
            low = (gf_vec2){fmin(low.x, point.x - margin), fmin(low.y, point.y - margin)};
            high = (gf_vec2){fmax(high.x, point.x + margin), fmax(high.y, point.y + margin)};
        }
    }
    region->low = low;
    region->high = high;
    return gf_corridor_path_tree_init(navmesh, floor->items, floor->count, INFINITY,
                                      &region->paths);
}

static void region_free(gf_corridor_visibility_region *region)
{
    gf_corridor_path_tree_free(&region->paths);
    gf_corridor_visibility_free(&region->view);
}

bool gf_corridor_monitor_init(gf_corridor_monitor *monitor, const gf_corridor_layout *layout,
                              const gf_corridor_player *player, double clearance,
                              gf_findings *findings)
{
    *monitor = (gf_corridor_monitor){layout, player, findings};
    const gf_corridor_navmesh *navmesh = &monitor->navmesh;
    gf_corridor_region zone = {0};
    bool ok = gf_corridor_navmesh_init(&monitor->navmesh, layout) &&
              gf_corridor_cover_zone(navmesh, &layout->stage_zone, &zone) &&
              region_init(&monitor->stage, navmesh, zone.items, zone.count, 0, clearance);
    for (size_t i = 0; ok && i < GF_CORRIDOR_PORTALS; i++)
        ok = region_init(&monitor->portals[i], navmesh, &navmesh->portals[i], 1,
                         player->camera_distance, clearance);
    free(zone.items);
    return ok;
}

void gf_corridor_monitor_free(gf_corridor_monitor *monitor)
{
    for (size_t i = 0; i < GF_CORRIDOR_PORTALS; i++)
        region_free(&monitor->portals[i]);
    region_free(&monitor->stage);
    gf_corridor_navmesh_free(&monitor->navmesh);
}

static size_t index_at(const gf_corridor_monitor *monitor, int place)
{
    for (size_t i = monitor->segment_count; i-- > 0;)
        if (monitor->segments[i].instance.place == place)
            return i;
    return monitor->segment_count;
}

const gf_corridor_streamed *gf_corridor_streamed_at(const gf_corridor_monitor *monitor, int place)
{
    const size_t index = index_at(monitor, place);
    return index < monitor->segment_count ? &monitor->segments[index] : NULL;
}

static bool is_shown(const gf_corridor_monitor *monitor, int place)
{
    const gf_corridor_streamed *streamed = gf_corridor_streamed_at(monitor, place);
    return streamed && streamed->shown;
}

static void forget(gf_corridor_monitor *monitor, size_t index)
{
    monitor->segment_count--;
    memmove(&monitor->segments[index], &monitor->segments[index + 1],
            (monitor->segment_count - index) * sizeof *monitor->segments);
}

/* ---- Seeing */

typedef struct {
    gf_vec2 eye, target;
} sight_line;

/* Looks from within the navmesh of `centre`, the player's main or one next to the player's sub. */
static bool sees(const gf_corridor_monitor *monitor, const gf_corridor_visibility_region *region,
                 double camera, gf_corridor_spot player, gf_corridor_instance centre,
                 sight_line *line)
{
    const int from_centre = player.place - centre.place;
    const gf_corridor_pose near =
        gf_corridor_pose_of(monitor->layout, (gf_corridor_instance){0, centre.heading});
    const gf_vec2 point = gf_corridor_transform(
        near, gf_vec2_add(gf_corridor_seam(monitor->layout, from_centre), player.at));
    if (point.x < region->low.x || point.x > region->high.x || point.y < region->low.y ||
        point.y > region->high.y)
        return false;
    const gf_corridor_piece piece = gf_corridor_locate(
        &monitor->navmesh, GF_CORRIDOR_MAIN + from_centre * centre.heading, point);
    const gf_corridor_shortest_path path = gf_corridor_path_to(&region->paths, &piece, 1);
    if (path.distance > camera + GF_CORRIDOR_EPSILON)
        return false;

    const gf_corridor_pose pose = gf_corridor_pose_of(monitor->layout, centre);
    const gf_vec2 target =
        gf_corridor_visible_point(&monitor->navmesh, &region->view, path.from_piece, path.from);
    *line =
        (sight_line){gf_corridor_transform(pose, path.from), gf_corridor_transform(pose, target)};
    return true;
}

/* Whether the player sees into `place`, through the portal on the player's side of it. */
static bool sees_into(const gf_corridor_monitor *monitor, gf_corridor_spot player, int place,
                      sight_line *line)
{
    const int direction = place > player.place ? 1 : -1;
    const int centre = player.place + (gf_corridor_is_main(player.place) ? 0 : direction);
    const int portal = place - centre + (direction > 0 ? 1 : 2);
    if (place == player.place || portal < 0 || portal >= GF_CORRIDOR_PORTALS)
        return false;
    const gf_corridor_streamed *streamed = gf_corridor_streamed_at(monitor, centre);
    const int heading = streamed ? streamed->instance.heading : 1;
    return sees(monitor, &monitor->portals[heading > 0 ? portal : GF_CORRIDOR_PORTALS - 1 - portal],
                monitor->player->camera_distance, player, (gf_corridor_instance){centre, heading},
                line);
}

static void report(gf_corridor_monitor *monitor, gf_finding_type type, double t, int place,
                   sight_line line, const char *problem)
{
    const gf_corridor_name name = gf_corridor_name_of(place);
    const gf_vec2 eye = gf_corridor_rounded_point(line.eye),
                  target = gf_corridor_rounded_point(line.target);
    monitor->sightings++;
    gf_findings_add(monitor->findings, type,
                    GF_EVIDENCE(GF_FIGURE("t", gf_corridor_rounded(t)),
                                GF_WORD("segment", name.text), GF_FIGURE("eye_x", eye.x),
                                GF_FIGURE("eye_y", eye.y), GF_FIGURE("target_x", target.x),
                                GF_FIGURE("target_y", target.y)),
                    "At %.3f s, %s %s, from (%.2f, %.2f) on the plan.\n%s", t, name.text, problem,
                    eye.x, eye.y, monitor->remedy);
}

static sight_line underfoot(const gf_corridor_monitor *monitor, gf_corridor_spot player)
{
    const gf_vec2 at = gf_vec2_add(gf_corridor_seam(monitor->layout, player.place), player.at);
    return (sight_line){at, at};
}

/* ---- Coming and going */

void gf_corridor_monitor_spawn(gf_corridor_monitor *monitor, gf_corridor_streamed streamed,
                               double t)
{
    const int place = streamed.instance.place;
    size_t index = index_at(monitor, place);
    if (index < monitor->segment_count && monitor->segments[index].removed &&
        gf_corridor_is_main(place)) {
        const gf_vec2 seam = gf_corridor_seam(monitor->layout, place);
        report(monitor, GF_CORRIDOR_FINDING(UNLOAD_OVERLAP), t, place, (sight_line){seam, seam},
               "is spawned where its forerunner is still unloading");
    }
    /* If there is no room, the oldest that is still unloading is long out of sight. */
    if (index == GF_CORRIDOR_MAX_STREAMED)
        for (index = 0; index + 1 < GF_CORRIDOR_MAX_STREAMED && !monitor->segments[index].removed;)
            index++;
    if (index < monitor->segment_count)
        forget(monitor, index);
    streamed.late = monitor->player->load_time > 0 && !monitor->seeing_void;
    streamed.due = streamed.shown ? INFINITY : t + monitor->player->load_time;
    monitor->segments[monitor->segment_count++] = streamed;
}

void gf_corridor_monitor_remove(gf_corridor_monitor *monitor, int place, double t)
{
    const size_t index = index_at(monitor, place);
    if (index == monitor->segment_count)
        return;
    gf_corridor_streamed *streamed = &monitor->segments[index];
    streamed->removed = true;
    streamed->late = monitor->player->unload_time > 0;
    streamed->due = t + monitor->player->unload_time;
    if (!streamed->shown)
        forget(monitor, index);
}

double gf_corridor_monitor_due(const gf_corridor_monitor *monitor)
{
    double due = INFINITY;
    for (size_t i = 0; i < monitor->segment_count; i++)
        due = monitor->segments[i].due < due ? monitor->segments[i].due : due;
    return due;
}

/* A sub comes and goes with the main in front of it, so only mains are reported. */
static void witness_change(gf_corridor_monitor *monitor, const gf_corridor_streamed *streamed,
                           gf_corridor_spot player)
{
    const int place = streamed->instance.place;
    sight_line line;
    if (!streamed->removed && streamed->by_front && abs(place - player.place) == 1)
        report(monitor, GF_CORRIDOR_FINDING(LATE_FOR_SUB_ENTRY), player.t, place,
               underfoot(monitor, player),
               "has only just loaded, with the player already in the sub");
    if (!sees_into(monitor, player, place, &line))
        return;
    if (streamed->removed)
        report(monitor,
               streamed->late ? GF_CORRIDOR_FINDING(LATE_REMOVAL_VISIBLE)
                              : GF_CORRIDOR_FINDING(REMOVAL_VISIBLE),
               player.t, place, line, "vanishes in view");
    else
        report(monitor,
               streamed->late ? GF_CORRIDOR_FINDING(LATE_SPAWN_VISIBLE)
                              : GF_CORRIDOR_FINDING(SPAWN_VISIBLE),
               player.t, place, line, "appears in view");
}

static void settle(gf_corridor_monitor *monitor, gf_corridor_spot player)
{
    for (size_t i = monitor->segment_count; i-- > 0;) {
        gf_corridor_streamed *streamed = &monitor->segments[i];
        if (streamed->due > player.t)
            continue;
        if (gf_corridor_is_main(streamed->instance.place))
            witness_change(monitor, streamed, player);
        streamed->shown = true;
        streamed->due = INFINITY;
        if (streamed->removed)
            forget(monitor, i);
    }
}

static void look_for_void(gf_corridor_monitor *monitor, gf_corridor_spot player)
{
    const bool was_seeing = monitor->seeing_void;
    monitor->seeing_void = false;
    for (int direction = -1; direction <= 1 && !monitor->seeing_void; direction += 2) {
        int end = player.place + direction;
        while (abs(end - player.place) <= 3 && is_shown(monitor, end))
            end += direction;
        sight_line line;
        monitor->seeing_void = sees_into(monitor, player, end, &line);
        if (monitor->seeing_void && !was_seeing)
            report(monitor, GF_CORRIDOR_FINDING(VOID_VISIBLE), player.t, end, line,
                   "is not there, and the gap shows");
    }
}

static void look_for_stage(gf_corridor_monitor *monitor, gf_corridor_spot player, int stage)
{
    const int next = stage + (player.place > stage ? 2 : -2);
    const gf_corridor_streamed *streamed = gf_corridor_streamed_at(monitor, next);
    const bool was_peeking = monitor->peeking;
    sight_line line;
    monitor->peeking = abs(player.place - next) <= 1 && streamed && streamed->shown &&
                       !streamed->removed &&
                       sees(monitor, &monitor->stage, 0, player, streamed->instance, &line);
    if (monitor->peeking && !was_peeking)
        report(monitor, GF_CORRIDOR_FINDING(STAGE_VISIBLE_BEFORE_START), player.t, next, line,
               "shows its anomaly zone before its Start");
}

void gf_corridor_monitor_look(gf_corridor_monitor *monitor, gf_corridor_spot player, int stage)
{
    settle(monitor, player);
    if (!is_shown(monitor, player.place)) {
        report(monitor, GF_CORRIDOR_FINDING(FLOOR_MISSING), player.t, player.place,
               underfoot(monitor, player), "is not there, and the player falls");
        monitor->fell = true;
        return;
    }
    look_for_void(monitor, player);
    look_for_stage(monitor, player, stage);
}
