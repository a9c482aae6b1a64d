/* A scenario for `follow`: the player's path, the robots, and what happens to them.
 * docs/pdtune-engines.md gives the format. Once read, it is in the model's units and axes. */
#ifndef GF_PD_FOLLOW_SCENARIO_H
#define GF_PD_FOLLOW_SCENARIO_H

#include "pd/model/model.h"

enum { GF_PD_MOST_ROBOTS = 256 }; /* and anchors */

/* A yaw is in radians about the up axis, with 0 facing along x. A waypoint's may be null. */
typedef struct {
    gf_vec3 position;
    double yaw;
} gf_pd_pose;

typedef struct {
    double t;
    gf_pd_pose pose;
} gf_pd_waypoint;

typedef struct {
    double t;
    int robot;
    gf_vec3 linear, angular;
} gf_pd_impulse;

/* How a file's vectors become the model's. */
typedef struct {
    double scale;
    gf_pd_axis file_up, model_up;
} gf_pd_basis_change;

gf_vec3 gf_pd_into_model(const gf_pd_basis_change *space, gf_vec3 vector);

typedef struct {
    gf_pd_basis_change space;
    double length_unit;        /* the file's, in metres */
    gf_pd_waypoint *waypoints; /* or a trace */
    gf_pd_pose *anchors, *robots;
    double *releases;        /* in order */
    gf_pd_impulse *impulses; /* in order */
    size_t waypoint_count, anchor_count, robot_count, release_count, impulse_count;
    const char *trace, *frame_times; /* paths, or NULL */
    double pickup_radius, cooldown, ground;
    double duration; /* or automatic */
    gf_arena arena;
} gf_pd_scenario;

/* It opens no other file. Free the scenario's arena even if this fails. */
bool gf_pd_scenario_read(const gf_source *source, const gf_pd_model *model,
                         gf_pd_scenario *scenario, gf_error *error);

#endif
