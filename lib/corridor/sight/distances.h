/* The distances in a layout that decide what a player can catch, however fast the player is. */
#ifndef GF_CORRIDOR_SIGHT_DISTANCES_H
#define GF_CORRIDOR_SIGHT_DISTANCES_H

#include "corridor/sight/clearance.h"

/* These distances are rounded, so comparisons with them allow this much, in metres. */
#define GF_CORRIDOR_SLACK 5e-7

/* From where, and at what. */
typedef enum {
    GF_CORRIDOR_PAST_BACK,    /* from Back, the far end of the sub behind */
    GF_CORRIDOR_PAST_FRONT,   /* from Front, the far end of the sub ahead */
    GF_CORRIDOR_START_BEHIND, /* from Start, the same two */
    GF_CORRIDOR_START_AHEAD,
    GF_CORRIDOR_START_STAGE, /* from Start, the anomaly zone */
    GF_CORRIDOR_SIGHT_QUERIES
} gf_corridor_sight_query;

typedef struct {
    bool seen;       /* from within the trigger */
    double distance; /* the shortest walk from the trigger to a sight of it */
    gf_vec2 eye, target;
} gf_corridor_first_sight;

typedef struct {
    gf_corridor_first_sight sights[GF_CORRIDOR_SIGHT_QUERIES];
    double from_entry[GF_CORRIDOR_TRIGGERS];
    double from_start[GF_CORRIDOR_TRIGGERS];
    double front_to_exit;
    double to_next_main[GF_CORRIDOR_TRIGGERS]; /* from Back or Front, through the sub */

    /* Floor of the main or its subs that each trigger reaches through a wall; may have no points.
     */
    gf_corridor_convex through_wall[GF_CORRIDOR_TRIGGERS];
    gf_vec2 stage_before_start; /* a point of the zone that is reached without Start; else null */
} gf_corridor_distances;

/* No eye is nearer to a wall than `clearance`. */
bool gf_corridor_measure_distances(const gf_corridor_layout *layout, double clearance,
                                   gf_corridor_distances *distances, gf_error *error);

/* Two questions that the distances answer, each at a fraction of the cost of measuring them all.
 * Also false without memory. */
bool gf_corridor_stays_hidden(const gf_corridor_layout *layout, gf_corridor_sight_query query,
                              double clearance, double walk);
bool gf_corridor_loads_before_exit(const gf_corridor_layout *layout,
                                   const gf_corridor_player *player);

static inline bool gf_corridor_triggers_in_order(const gf_corridor_distances *distances)
{
    return distances->from_entry[GF_CORRIDOR_BACK] <= distances->from_entry[GF_CORRIDOR_START] &&
           distances->from_entry[GF_CORRIDOR_START] <= distances->from_entry[GF_CORRIDOR_FRONT];
}

/* How far the player can walk before the camera can see it; negative if it can at once. */
static inline double gf_corridor_unseen_distance(const gf_corridor_first_sight *sight,
                                                 const gf_corridor_player *player)
{
    return sight->distance - player->player_radius - player->camera_distance;
}

static inline bool gf_corridor_takes_at_least(double distance, const gf_corridor_player *player,
                                              double time)
{
    return distance + GF_CORRIDOR_SLACK >= player->player_speed * time;
}

/* How far from a trigger the camera can be, that long after the body touches it. */
static inline double gf_corridor_reach(const gf_corridor_player *player, double time)
{
    return player->player_radius + player->camera_distance + player->player_speed * time;
}

static inline bool gf_corridor_hidden_within(const gf_corridor_first_sight *sight, double walk)
{
    return !sight->seen && sight->distance + GF_CORRIDOR_SLACK >= walk;
}

static inline bool gf_corridor_hidden_for(const gf_corridor_first_sight *sight,
                                          const gf_corridor_player *player, double time)
{
    return gf_corridor_hidden_within(sight, gf_corridor_reach(player, time));
}

#endif
