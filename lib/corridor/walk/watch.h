/* The world as a walking player could see it. Segments take time to load and unload, so it lags
 * behind the machine. All that could be seen to be wrong becomes a finding. */
#ifndef GF_CORRIDOR_WALK_WATCH_H
#define GF_CORRIDOR_WALK_WATCH_H

#include "corridor/sight/reach.h"
#include "corridor/sight/sight.h"

/* The player at a moment. `at` is from the seam of `place`, so it is as exact far out as near. */
typedef struct {
    double t;
    int place;
    gf_vec2 at;
} gf_corridor_spot;

typedef struct {
    gf_corridor_instance instance;
    int anomaly;
    bool by_front, shown, removed;
    double due; /* when it will come or go; else infinite */
    bool late;  /* if that is seen, the delay is to blame */
} gf_corridor_body;

/* The floor from which one thing is seen, and a box beyond which even the camera cannot see it. */
typedef struct {
    gf_corridor_view view;
    gf_corridor_reach reach;
    gf_vec2 low, high;
} gf_corridor_lookout;

enum { GF_CORRIDOR_MAX_BODIES = 64 };

typedef struct {
    const gf_corridor_layout *layout;
    const gf_corridor_player *player;
    gf_findings *findings;
    gf_corridor_space space;
    gf_corridor_lookout portals[GF_CORRIDOR_PORTALS], stage;

    gf_corridor_body bodies[GF_CORRIDOR_MAX_BODIES]; /* oldest first */
    size_t body_count;
    bool seeing_void, peeking;
    bool fell;
    int64_t sightings;
} gf_corridor_watch;

/* False if memory ran out; free it even then. It must not be moved afterwards. */
bool gf_corridor_watch_init(gf_corridor_watch *watch, const gf_corridor_layout *layout,
                            const gf_corridor_player *player, gf_findings *findings);
void gf_corridor_watch_free(gf_corridor_watch *watch);

/* The newest body at `place`, or NULL. */
const gf_corridor_body *gf_corridor_body_at(const gf_corridor_watch *watch, int place);

/* A body that is already `shown` is there at once, as at the start of a game. */
void gf_corridor_watch_spawn(gf_corridor_watch *watch, gf_corridor_body body, double t);
void gf_corridor_watch_remove(gf_corridor_watch *watch, int place, double t);

/* When something next comes or goes; infinite if nothing will. */
double gf_corridor_watch_due(const gf_corridor_watch *watch);

/* Lets all that is due come and go, then looks around. `stage` is the place of the current main. */
void gf_corridor_watch_look(gf_corridor_watch *watch, gf_corridor_spot player, int stage);

#endif
