/* The body's path in three dimensions. */
#ifndef GAMEFEEL_PD_PATH_H
#define GAMEFEEL_PD_PATH_H

#include <gamefeel/pd/config.h>

GF_BEGIN_DECLS

typedef struct {
    double t;         /* s */
    gf_vec3 position; /* length */
    gf_vec3 velocity; /* length/s */
    gf_vec3 force;    /* kg length/s^2: acts from this frame to the next */
    gf_quat rotation;
    gf_vec3 angular_velocity; /* rad/s, about the world's axes */
    gf_vec3 torque;           /* kg length^2/s^2 */
    gf_vec3 target;           /* length */
} gf_pd_state;

/* Receives each frame from t = 0; returns false to stop early. */
typedef bool gf_pd_observer(void *context, const gf_pd_state *state);

bool gf_pd_simulate(const gf_pd_config *config, const gf_run *run, gf_pd_observer *observe,
                    void *context, gf_error *error);

GF_END_DECLS

#endif
