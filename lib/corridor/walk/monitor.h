/* A monitor of what a walking player could see. Segments take time to load and unload, so it lags
 * behind the machine. All that could be seen to be wrong becomes a finding. */
#ifndef GF_CORRIDOR_WALK_MONITOR_H
#define GF_CORRIDOR_WALK_MONITOR_H

#include "corridor/sight/clearance.h"
#include "corridor/sight/shortest_path.h"

/* The player at a moment. `at` is from the seam of `place`, so it is as exact far out as near. */
typedef struct {
    double t;
    int place;
    gf_vec2 at;
} gf_corridor_spot;

/* A segment that is loading, loaded or unloading. */
typedef struct {
    gf_corridor_instance instance;
    int anomaly;
    bool by_front, shown, removed;
    double due; /* when it will come or go; else infinite */
    bool late;  /* if that is seen, the delay is to blame */
} gf_corridor_streamed;

/* The floor from which one thing is seen, and a box beyond which even the camera cannot see it. */
typedef struct {
    gf_corridor_visibility view;
    gf_corridor_path_tree paths;
    gf_vec2 low, high;
} gf_corridor_visibility_region;

enum { GF_CORRIDOR_MAX_STREAMED = 64 };

typedef struct {
    const gf_corridor_layout *layout;
    const gf_corridor_player *player;
    gf_findings *findings;
    const char *remedy; /* for what is seen from now on */
    gf_corridor_navmesh navmesh;
    gf_corridor_visibility_region portals[GF_CORRIDOR_PORTALS], stage;

    gf_corridor_streamed segments[GF_CORRIDOR_MAX_STREAMED]; /* oldest first */
    size_t segment_count;
    bool seeing_void, peeking;
    bool fell;
    int64_t sightings;
} gf_corridor_monitor;

/* The eye is taken to keep `clearance` from the walls. False if memory ran out; free it even then.
 * It must not be moved afterwards. */
bool gf_corridor_monitor_init(gf_corridor_monitor *monitor, const gf_corridor_layout *layout,
                              const gf_corridor_player *player, double clearance,
                              gf_findings *findings);
void gf_corridor_monitor_free(gf_corridor_monitor *monitor);

/* The newest segment at `place`, or NULL. */
const gf_corridor_streamed *gf_corridor_streamed_at(const gf_corridor_monitor *monitor, int place);

/* A segment that is already `shown` is there at once, as at the start of a game. */
void gf_corridor_monitor_spawn(gf_corridor_monitor *monitor, gf_corridor_streamed streamed,
                               double t);
void gf_corridor_monitor_remove(gf_corridor_monitor *monitor, int place, double t);

/* When something next comes or goes; infinite if nothing will. */
double gf_corridor_monitor_due(const gf_corridor_monitor *monitor);

/* Lets all that is due come and go, then looks around. `stage` is the place of the current main. */
void gf_corridor_monitor_look(gf_corridor_monitor *monitor, gf_corridor_spot player, int stage);

#endif
