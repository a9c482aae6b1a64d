#include "corridor/survey.h"
#include "corridor/reach.h"
#include "corridor/sight.h"

#include <stdlib.h>

enum { BACK = GF_CORRIDOR_BACK, START = GF_CORRIDOR_START, FRONT = GF_CORRIDOR_FRONT };
enum { END_BEHIND, ENTRY, EXIT, END_AHEAD };

typedef struct {
    gf_corridor_space space;
    gf_corridor_region triggers[GF_CORRIDOR_TRIGGERS], zone;
    gf_corridor_reach from[GF_CORRIDOR_TRIGGERS];
    gf_corridor_view behind, ahead, stage;
} site;

static bool site_init(site *at, const gf_corridor_layout *layout)
{
    const gf_corridor_space *space = &at->space;
    bool ok = gf_corridor_space_init(&at->space, layout);
    for (int i = 0; ok && i < GF_CORRIDOR_TRIGGERS; i++)
        ok = gf_corridor_cover_box(space, &layout->triggers[i], &at->triggers[i]) &&
             gf_corridor_reach_from(space, at->triggers[i].items, at->triggers[i].count,
                                    &at->from[i]);
    return ok && gf_corridor_cover_zone(space, &layout->stage_zone, &at->zone) &&
           gf_corridor_view_of(space, at->zone.items, at->zone.count, &at->stage) &&
           gf_corridor_view_of(space, &space->portals[END_BEHIND], 1, &at->behind) &&
           gf_corridor_view_of(space, &space->portals[END_AHEAD], 1, &at->ahead);
}

static void site_free(site *at)
{
    for (int i = 0; i < GF_CORRIDOR_TRIGGERS; i++) {
        gf_corridor_reach_free(&at->from[i]);
        free(at->triggers[i].items);
    }
    gf_corridor_view_free(&at->behind);
    gf_corridor_view_free(&at->ahead);
    gf_corridor_view_free(&at->stage);
    free(at->zone.items);
    gf_corridor_space_free(&at->space);
}

static gf_corridor_glimpse glimpse_of(const site *at, int trigger, const gf_corridor_view *view)
{
    const gf_corridor_way way =
        gf_corridor_way_to(&at->from[trigger], view->floor.items, view->floor.count);
    if (!isfinite(way.distance))
        return (gf_corridor_glimpse){false, INFINITY, {GF_NULL, GF_NULL}, {GF_NULL, GF_NULL}};
    return (gf_corridor_glimpse){
        way.overlap, gf_corridor_tidy(way.distance), gf_corridor_tidy2(way.to),
        gf_corridor_tidy2(gf_corridor_sighted(&at->space, view, way.to_piece, way.to))};
}

static double walk_to(const site *at, int trigger, const gf_corridor_piece *target, size_t count)
{
    return gf_corridor_tidy(gf_corridor_way_to(&at->from[trigger], target, count).distance);
}

static void measure(const site *at, gf_corridor_survey *survey)
{
    const gf_corridor_piece *portals = at->space.portals;
    *survey = (gf_corridor_survey){
        .glimpses = {[GF_CORRIDOR_PAST_BACK] = glimpse_of(at, BACK, &at->behind),
                     [GF_CORRIDOR_PAST_FRONT] = glimpse_of(at, FRONT, &at->ahead),
                     [GF_CORRIDOR_START_BEHIND] = glimpse_of(at, START, &at->behind),
                     [GF_CORRIDOR_START_AHEAD] = glimpse_of(at, START, &at->ahead),
                     [GF_CORRIDOR_START_STAGE] = glimpse_of(at, START, &at->stage)},
        .front_to_exit = walk_to(at, FRONT, &portals[EXIT], 1),
        .to_next_main = {[BACK] = walk_to(at, BACK, &portals[END_BEHIND], 1),
                         [FRONT] = walk_to(at, FRONT, &portals[END_AHEAD], 1)},
    };
    for (int i = 0; i < GF_CORRIDOR_TRIGGERS; i++) {
        survey->from_entry[i] = walk_to(at, i, &portals[ENTRY], 1);
        survey->from_start[i] = walk_to(at, START, at->triggers[i].items, at->triggers[i].count);
    }
}

bool gf_corridor_take_survey(const gf_corridor_layout *layout, gf_corridor_survey *survey,
                             gf_error *error)
{
    site at = {0};
    const bool ok = site_init(&at, layout);
    if (ok)
        measure(&at, survey);
    site_free(&at);
    return ok || gf_fail_memory(error);
}
