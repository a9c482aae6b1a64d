#include "corridor/walk/watch.h"
#include "core/findings.h"
#include "core/text/number.h"

#include <stdlib.h>

static bool lookout_init(gf_corridor_lookout *lookout, const gf_corridor_space *space,
                         const gf_corridor_piece *target, size_t count, double camera)
{
    const gf_corridor_region *floor = &lookout->view.floor;
    if (!gf_corridor_view_of(space, target, count, &lookout->view))
        return false;
    const double margin = camera + GF_CORRIDOR_TOUCH;
    gf_vec2 low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (size_t i = 0; i < floor->count; i++) {
        for (size_t j = 0; j < floor->items[i].shape.count; j++) {
            const gf_vec2 point = floor->items[i].shape.points[j];
            low = (gf_vec2){fmin(low.x, point.x - margin), fmin(low.y, point.y - margin)};
            high = (gf_vec2){fmax(high.x, point.x + margin), fmax(high.y, point.y + margin)};
        }
    }
    lookout->low = low;
    lookout->high = high;
    return gf_corridor_reach_from(space, floor->items, floor->count, INFINITY, &lookout->reach);
}

static void lookout_free(gf_corridor_lookout *lookout)
{
    gf_corridor_reach_free(&lookout->reach);
    gf_corridor_view_free(&lookout->view);
}

bool gf_corridor_watch_init(gf_corridor_watch *watch, const gf_corridor_layout *layout,
                            const gf_corridor_player *player, gf_findings *findings)
{
    *watch = (gf_corridor_watch){layout, player, findings};
    const gf_corridor_space *space = &watch->space;
    gf_corridor_region zone = {0};
    bool ok = gf_corridor_space_init(&watch->space, layout) &&
              gf_corridor_cover_zone(space, &layout->stage_zone, &zone) &&
              lookout_init(&watch->stage, space, zone.items, zone.count, 0);
    for (size_t i = 0; ok && i < GF_CORRIDOR_PORTALS; i++)
        ok =
            lookout_init(&watch->portals[i], space, &space->portals[i], 1, player->camera_distance);
    free(zone.items);
    return ok;
}

void gf_corridor_watch_free(gf_corridor_watch *watch)
{
    for (size_t i = 0; i < GF_CORRIDOR_PORTALS; i++)
        lookout_free(&watch->portals[i]);
    lookout_free(&watch->stage);
    gf_corridor_space_free(&watch->space);
}

static size_t index_at(const gf_corridor_watch *watch, int place)
{
    for (size_t i = watch->body_count; i-- > 0;)
        if (watch->bodies[i].instance.place == place)
            return i;
    return watch->body_count;
}

const gf_corridor_body *gf_corridor_body_at(const gf_corridor_watch *watch, int place)
{
    const size_t index = index_at(watch, place);
    return index < watch->body_count ? &watch->bodies[index] : NULL;
}

static bool is_shown(const gf_corridor_watch *watch, int place)
{
    const gf_corridor_body *body = gf_corridor_body_at(watch, place);
    return body && body->shown;
}

static void forget(gf_corridor_watch *watch, size_t index)
{
    watch->body_count--;
    memmove(&watch->bodies[index], &watch->bodies[index + 1],
            (watch->body_count - index) * sizeof *watch->bodies);
}

/* ---- Seeing */

typedef struct {
    gf_vec2 eye, target;
} sight_line;

/* Looks from within the space of `centre`, the player's main or one next to the player's sub. */
static bool sees(const gf_corridor_watch *watch, const gf_corridor_lookout *lookout, double camera,
                 gf_corridor_spot player, gf_corridor_instance centre, sight_line *line)
{
    const int from_centre = player.place - centre.place;
    const gf_corridor_pose near =
        gf_corridor_pose_of(watch->layout, (gf_corridor_instance){0, centre.heading});
    const gf_vec2 point = gf_corridor_place(
        near, gf_vec2_add(gf_corridor_seam(watch->layout, from_centre), player.at));
    if (point.x < lookout->low.x || point.x > lookout->high.x || point.y < lookout->low.y ||
        point.y > lookout->high.y)
        return false;
    const gf_corridor_piece piece =
        gf_corridor_locate(&watch->space, GF_CORRIDOR_MAIN + from_centre * centre.heading, point);
    const gf_corridor_way way = gf_corridor_way_to(&lookout->reach, &piece, 1);
    if (way.distance > camera + GF_CORRIDOR_TOUCH)
        return false;

    const gf_corridor_pose pose = gf_corridor_pose_of(watch->layout, centre);
    const gf_vec2 target =
        gf_corridor_sighted(&watch->space, &lookout->view, way.from_piece, way.from);
    *line = (sight_line){gf_corridor_place(pose, way.from), gf_corridor_place(pose, target)};
    return true;
}

/* Whether the player sees into `place`, through the portal on the player's side of it. */
static bool sees_into(const gf_corridor_watch *watch, gf_corridor_spot player, int place,
                      sight_line *line)
{
    const int direction = place > player.place ? 1 : -1;
    const int centre = player.place + (gf_corridor_is_main(player.place) ? 0 : direction);
    const int portal = place - centre + (direction > 0 ? 1 : 2);
    if (place == player.place || portal < 0 || portal >= GF_CORRIDOR_PORTALS)
        return false;
    const gf_corridor_body *body = gf_corridor_body_at(watch, centre);
    const int heading = body ? body->instance.heading : 1;
    return sees(watch, &watch->portals[heading > 0 ? portal : GF_CORRIDOR_PORTALS - 1 - portal],
                watch->player->camera_distance, player, (gf_corridor_instance){centre, heading},
                line);
}

static void report(gf_corridor_watch *watch, const char *code, double t, int place, sight_line line,
                   const char *problem)
{
    const gf_corridor_name name = gf_corridor_name_of(place);
    const gf_vec2 eye = gf_corridor_tidy2(line.eye), target = gf_corridor_tidy2(line.target);
    watch->sightings++;
    gf_find(watch->findings, GF_ERROR, code,
            GF_EVIDENCE(GF_FIGURE("t", gf_corridor_tidy(t)), GF_WORD("segment", name.text),
                        GF_FIGURE("eye_x", eye.x), GF_FIGURE("eye_y", eye.y),
                        GF_FIGURE("target_x", target.x), GF_FIGURE("target_y", target.y)),
            "At %.3f s, %s %s, from (%.2f, %.2f) on the plan.\n"
            "Run verify on the layout for the smallest repair.",
            t, name.text, problem, eye.x, eye.y);
}

static sight_line underfoot(const gf_corridor_watch *watch, gf_corridor_spot player)
{
    const gf_vec2 at = gf_vec2_add(gf_corridor_seam(watch->layout, player.place), player.at);
    return (sight_line){at, at};
}

/* ---- Coming and going */

void gf_corridor_watch_spawn(gf_corridor_watch *watch, gf_corridor_body body, double t)
{
    const int place = body.instance.place;
    size_t index = index_at(watch, place);
    if (index < watch->body_count && watch->bodies[index].removed && gf_corridor_is_main(place)) {
        const gf_vec2 seam = gf_corridor_seam(watch->layout, place);
        report(watch, "unload-overlap", t, place, (sight_line){seam, seam},
               "is spawned where its forerunner is still unloading");
    }
    /* If there is no room, the oldest that is still unloading is long out of sight. */
    if (index == GF_CORRIDOR_MAX_BODIES)
        for (index = 0; index + 1 < GF_CORRIDOR_MAX_BODIES && !watch->bodies[index].removed;)
            index++;
    if (index < watch->body_count)
        forget(watch, index);
    body.late = watch->player->load_time > 0 && !watch->seeing_void;
    body.due = body.shown ? INFINITY : t + watch->player->load_time;
    watch->bodies[watch->body_count++] = body;
}

void gf_corridor_watch_remove(gf_corridor_watch *watch, int place, double t)
{
    const size_t index = index_at(watch, place);
    if (index == watch->body_count)
        return;
    gf_corridor_body *body = &watch->bodies[index];
    body->removed = true;
    body->late = watch->player->unload_time > 0;
    body->due = t + watch->player->unload_time;
    if (!body->shown)
        forget(watch, index);
}

double gf_corridor_watch_due(const gf_corridor_watch *watch)
{
    double due = INFINITY;
    for (size_t i = 0; i < watch->body_count; i++)
        due = watch->bodies[i].due < due ? watch->bodies[i].due : due;
    return due;
}

/* A sub comes and goes with the main in front of it, so only mains are reported. */
static void witness_change(gf_corridor_watch *watch, const gf_corridor_body *body,
                           gf_corridor_spot player)
{
    const int place = body->instance.place;
    sight_line line;
    if (!body->removed && body->by_front && abs(place - player.place) == 1)
        report(watch, "late-for-sub-entry", player.t, place, underfoot(watch, player),
               "has only just loaded, with the player already in the sub");
    if (!sees_into(watch, player, place, &line))
        return;
    if (body->removed)
        report(watch, body->late ? "late-removal-visible" : "removal-visible", player.t, place,
               line, "vanishes in view");
    else
        report(watch, body->late ? "late-spawn-visible" : "spawn-visible", player.t, place, line,
               "appears in view");
}

static void settle(gf_corridor_watch *watch, gf_corridor_spot player)
{
    for (size_t i = watch->body_count; i-- > 0;) {
        gf_corridor_body *body = &watch->bodies[i];
        if (body->due > player.t)
            continue;
        if (gf_corridor_is_main(body->instance.place))
            witness_change(watch, body, player);
        body->shown = true;
        body->due = INFINITY;
        if (body->removed)
            forget(watch, i);
    }
}

static void look_for_void(gf_corridor_watch *watch, gf_corridor_spot player)
{
    const bool was_seeing = watch->seeing_void;
    watch->seeing_void = false;
    for (int direction = -1; direction <= 1 && !watch->seeing_void; direction += 2) {
        int end = player.place + direction;
        while (abs(end - player.place) <= 3 && is_shown(watch, end))
            end += direction;
        sight_line line;
        watch->seeing_void = sees_into(watch, player, end, &line);
        if (watch->seeing_void && !was_seeing)
            report(watch, "void-visible", player.t, end, line, "is not there, and the gap shows");
    }
}

static void look_for_stage(gf_corridor_watch *watch, gf_corridor_spot player, int stage)
{
    const int next = stage + (player.place > stage ? 2 : -2);
    const gf_corridor_body *body = gf_corridor_body_at(watch, next);
    const bool was_peeking = watch->peeking;
    sight_line line;
    watch->peeking = abs(player.place - next) <= 1 && body && body->shown && !body->removed &&
                     sees(watch, &watch->stage, 0, player, body->instance, &line);
    if (watch->peeking && !was_peeking)
        report(watch, "stage-visible-before-start", player.t, next, line,
               "shows its anomaly zone before its Start");
}

void gf_corridor_watch_look(gf_corridor_watch *watch, gf_corridor_spot player, int stage)
{
    settle(watch, player);
    if (!is_shown(watch, player.place)) {
        report(watch, "floor-missing", player.t, player.place, underfoot(watch, player),
               "is not there, and the player falls");
        watch->fell = true;
        return;
    }
    look_for_void(watch, player);
    look_for_stage(watch, player, stage);
}
