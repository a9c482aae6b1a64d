/* The trajectory of a body toward a fixed target, or along a track. */
#ifndef GF_PD_RESPONSE_TRAJECTORY_H
#define GF_PD_RESPONSE_TRAJECTORY_H

#include "pd/model/model.h"

/* The config's, or else its track's, or else the usual one. */
double gf_pd_path_duration(const gf_pd_config *config);

/* gf_pd_simulate, for a model that is already resolved. */
bool gf_pd_simulate_model(const gf_pd_model *model, gf_findings *findings, gf_pd_observer *observe,
                          void *context, gf_error *error);

/* The figures of a loop that has no gains stay null. */
typedef struct {
    int64_t frames; /* after t = 0 */
    double final_error, top_speed, peak_force;
    double initial_error_deg, final_error_deg, top_angular_velocity, peak_torque;
    gf_pd_track_result tracking; /* for the caller to fill in */
} gf_pd_trajectory_summary;

gf_pd_trajectory_summary gf_pd_trajectory_start(void);
void gf_pd_trajectory_add(gf_pd_trajectory_summary *summary, const gf_pd_model *model,
                          const gf_pd_state *state);

#endif
