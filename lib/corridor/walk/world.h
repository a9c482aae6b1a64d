/* What every kind of walk drives: the machine, the game and the monitor, kept in step. */
#ifndef GF_CORRIDOR_WALK_WORLD_H
#define GF_CORRIDOR_WALK_WORLD_H

#include "corridor/game/game.h"
#include "corridor/machine/machine.h"
#include "corridor/walk/monitor.h"
#include "corridor/walk/walk.h"

typedef struct {
    const gf_corridor_walk_config *config;
    gf_findings *findings;
    gf_corridor_walk_result *result;
    gf_corridor_machine machine;
    gf_corridor_pool *pool;
    gf_corridor_game game;
    gf_corridor_monitor monitor;
    bool stopped; /* by a failure of the machine, or by the listener */
    bool trailing;
    bool is_sound; /* whether the layout passes gf_corridor_verify */
    gf_buffer window, removal_list;
} gf_corridor_world;

/* The eye is taken to keep `clearance` from the walls. Close it even if this fails. Nothing is live
 * until the first reset. */
bool gf_corridor_world_open(gf_corridor_world *world, const gf_corridor_walk_config *config,
                            double clearance, const gf_run *run, gf_corridor_walk_result *result,
                            gf_error *error);
void gf_corridor_world_close(gf_corridor_world *world);

static inline bool gf_corridor_world_ended(const gf_corridor_world *world)
{
    return world->stopped || world->monitor.fell;
}

/* Gives the remedy for what is seen from now on in a layout that passes. */
void gf_corridor_world_advise(gf_corridor_world *world, const char *remedy);

void gf_corridor_world_reset(gf_corridor_world *world, double t);
gf_corridor_effect gf_corridor_world_touch(gf_corridor_world *world, gf_corridor_spot player,
                                           int place, gf_corridor_trigger trigger);

/* A stretch of the walk: where the player is at each fraction of it. */
typedef gf_corridor_spot gf_corridor_stretch(const void *context, double fraction);

/* Takes the player from time `from` to the stretch's end at time `to`, and looks around there and
 * at each moment between at which something comes or goes. Gives the spot at the end. */
gf_corridor_spot gf_corridor_world_advance(gf_corridor_world *world, double from, double to,
                                           gf_corridor_stretch *stretch, const void *context);

#endif
