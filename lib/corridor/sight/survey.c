#include "corridor/sight/survey.h"
#include "corridor/sight/reach.h"
#include "corridor/sight/sight.h"

#include <stdlib.h>

enum { BACK = GF_CORRIDOR_BACK, START = GF_CORRIDOR_START, FRONT = GF_CORRIDOR_FRONT };
enum { END_BEHIND, ENTRY, EXIT, END_AHEAD };

typedef enum { SUB_BEHIND, SUB_AHEAD, STAGE, TARGETS } target;

static const struct {
    int trigger;
    target at;
} outlooks[GF_CORRIDOR_OUTLOOKS] = {
    [GF_CORRIDOR_PAST_BACK] = {BACK, SUB_BEHIND},
    [GF_CORRIDOR_PAST_FRONT] = {FRONT, SUB_AHEAD},
    [GF_CORRIDOR_START_BEHIND] = {START, SUB_BEHIND},
    [GF_CORRIDOR_START_AHEAD] = {START, SUB_AHEAD},
    [GF_CORRIDOR_START_STAGE] = {START, STAGE},
};

/* The floor, and as much as has been found out about walking and seeing on it. */
typedef struct {
    const gf_corridor_layout *layout;
    gf_corridor_space space;
    gf_corridor_region triggers[GF_CORRIDOR_TRIGGERS], zone;
    gf_corridor_reach from[GF_CORRIDOR_TRIGGERS];
    gf_corridor_view views[TARGETS];
} site;

static bool find_reach(site *at, int trigger, double horizon)
{
    gf_corridor_region *floor = &at->triggers[trigger];
    return gf_corridor_cover_box(&at->space, &at->layout->triggers[trigger], floor) &&
           gf_corridor_reach_from(&at->space, floor->items, floor->count, horizon,
                                  &at->from[trigger]);
}

static bool find_view(site *at, target of)
{
    const gf_corridor_space *space = &at->space;
    if (of == STAGE)
        return gf_corridor_cover_zone(space, &at->layout->stage_zone, &at->zone) &&
               gf_corridor_view_of(space, at->zone.items, at->zone.count, &at->views[of]);
    return gf_corridor_view_of(space, &space->portals[of == SUB_BEHIND ? END_BEHIND : END_AHEAD], 1,
                               &at->views[of]);
}

static void site_free(site *at)
{
    for (int i = 0; i < GF_CORRIDOR_TRIGGERS; i++) {
        gf_corridor_reach_free(&at->from[i]);
        free(at->triggers[i].items);
    }
    for (int i = 0; i < TARGETS; i++)
        gf_corridor_view_free(&at->views[i]);
    free(at->zone.items);
    gf_corridor_space_free(&at->space);
}

static gf_corridor_glimpse glimpse_of(const site *at, gf_corridor_outlook outlook)
{
    const gf_corridor_reach *reach = &at->from[outlooks[outlook].trigger];
    const gf_corridor_view *view = &at->views[outlooks[outlook].at];
    const gf_corridor_way way = gf_corridor_way_to(reach, view->floor.items, view->floor.count);
    if (way.distance >= reach->horizon)
        return (gf_corridor_glimpse){false, INFINITY, {GF_NULL, GF_NULL}, {GF_NULL, GF_NULL}};
    return (gf_corridor_glimpse){
        way.overlap, gf_corridor_tidy(way.distance), gf_corridor_tidy2(way.to),
        gf_corridor_tidy2(gf_corridor_sighted(&at->space, view, way.to_piece, way.to))};
}

static double walk_to(const site *at, int trigger, const gf_corridor_piece *goal, size_t count)
{
    return gf_corridor_tidy(gf_corridor_way_to(&at->from[trigger], goal, count).distance);
}

static void measure(const site *at, gf_corridor_survey *survey)
{
    const gf_corridor_piece *portals = at->space.portals;
    *survey = (gf_corridor_survey){
        .front_to_exit = walk_to(at, FRONT, &portals[EXIT], 1),
        .to_next_main = {[BACK] = walk_to(at, BACK, &portals[END_BEHIND], 1),
                         [FRONT] = walk_to(at, FRONT, &portals[END_AHEAD], 1)},
    };
    for (gf_corridor_outlook i = 0; i < GF_CORRIDOR_OUTLOOKS; i++)
        survey->glimpses[i] = glimpse_of(at, i);
    for (int i = 0; i < GF_CORRIDOR_TRIGGERS; i++) {
        survey->from_entry[i] = walk_to(at, i, &portals[ENTRY], 1);
        survey->from_start[i] = walk_to(at, START, at->triggers[i].items, at->triggers[i].count);
    }
}

bool gf_corridor_take_survey(const gf_corridor_layout *layout, gf_corridor_survey *survey,
                             gf_error *error)
{
    site at = {layout};
    bool ok = gf_corridor_space_init(&at.space, layout);
    for (int i = 0; ok && i < GF_CORRIDOR_TRIGGERS; i++)
        ok = find_reach(&at, i, INFINITY);
    for (target i = 0; ok && i < TARGETS; i++)
        ok = find_view(&at, i);
    if (ok)
        measure(&at, survey);
    site_free(&at);
    return ok || gf_fail_memory(error);
}

/* A little further than the player, or the camera, can get in that time. */
static double horizon_of(const gf_corridor_player *player, double time)
{
    return player->player_radius + player->camera_distance + player->player_speed * time + 0.01;
}

bool gf_corridor_stays_hidden(const gf_corridor_layout *layout, gf_corridor_outlook outlook,
                              const gf_corridor_player *player, double time)
{
    site at = {layout};
    bool hidden = gf_corridor_space_init(&at.space, layout) &&
                  find_reach(&at, outlooks[outlook].trigger, horizon_of(player, time)) &&
                  find_view(&at, outlooks[outlook].at);
    if (hidden) {
        const gf_corridor_glimpse glimpse = glimpse_of(&at, outlook);
        hidden = gf_corridor_hidden_for(&glimpse, player, time);
    }
    site_free(&at);
    return hidden;
}

bool gf_corridor_loads_before_exit(const gf_corridor_layout *layout,
                                   const gf_corridor_player *player)
{
    site at = {layout};
    const bool loads =
        gf_corridor_space_init(&at.space, layout) &&
        find_reach(&at, FRONT, horizon_of(player, player->load_time)) &&
        gf_corridor_lasts(walk_to(&at, FRONT, &at.space.portals[EXIT], 1) - player->player_radius,
                          player, player->load_time);
    site_free(&at);
    return loads;
}
