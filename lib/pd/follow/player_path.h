/* Where the player is as time goes on: between waypoints, or along a recorded trace,
 * which streams. */
#ifndef GF_PD_FOLLOW_PLAYER_PATH_H
#define GF_PD_FOLLOW_PLAYER_PATH_H

#include "input/columns/columns.h"
#include "pd/follow/scenario.h"

extern const gf_log_type gf_pd_trace_log;

typedef struct {
    const gf_pd_scenario *scenario;
    const gf_pd_timing *timing;
    gf_pd_waypoint from, to;
    size_t taken;
    bool ended; /* `to` is the last */

    double t;
    gf_pd_pose pose;
    gf_vec3 velocity;
    double yaw_rate;

    gf_columns *trace; /* NULL for waypoints */
    double origin;     /* the trace's first time */
} gf_pd_player_path;

/* At t = 0. `trace` is NULL to follow the scenario's waypoints. Close it even if this fails. */
bool gf_pd_player_path_open(gf_pd_player_path *path, const gf_pd_scenario *scenario,
                            const gf_source *trace, const gf_pd_timing *timing, gf_error *error);
bool gf_pd_player_path_advance(gf_pd_player_path *path, double t, gf_error *error);
/* `yaw_matters` if the results depend on which way the player faces. */
void gf_pd_player_path_close(gf_pd_player_path *path, bool yaw_matters, gf_findings *findings);

#endif
