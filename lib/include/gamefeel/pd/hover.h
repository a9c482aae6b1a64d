/* A body on ray springs: a hover car, a floating capsule, an arcade suspension.
 *
 * In every physics step each mount casts a ray down. If it meets the ground at a distance d, the
 * mount is pushed back along the ray by kp (ride_height - d) - kd (its speed along the ray). The
 * body itself touches nothing. Its x axis points forward. */
#ifndef GAMEFEEL_PD_HOVER_H
#define GAMEFEEL_PD_HOVER_H

#include <gamefeel/pd/path.h>

GF_BEGIN_DECLS

typedef enum { GF_PD_RAY_BODY, GF_PD_RAY_WORLD } gf_pd_ray_direction;

/* Start from gf_pd_default_hover_config(). The body, timing and start are those of a gf_pd_config,
 * whose kp, kd and force_limit are then for one mount. */
typedef struct {
    const char *mounts; /* lengths from the centre of mass: "[[x,y,z],...]"; NULL for one, there */
    double ride_height; /* length: of a ray whose spring gives no force */
    double clearance;   /* length: instead, how high the lowest mount is to rest */
    double ray_length;  /* length */
    gf_pd_ray_direction ray_direction;
    bool pull;    /* the springs also pull the body down */
    gf_vec2 kerb; /* lengths: from this x on, the ground has the height y */
} gf_pd_hover_config;

gf_pd_hover_config gf_pd_default_hover_config(void);

typedef enum {
    GF_PD_NO_MODE = -1,
    GF_PD_HEAVE,
    GF_PD_ROLL,
    GF_PD_PITCH,
    GF_PD_MODES
} gf_pd_hover_mode;

/* Null where they do not exist, as for a body that has no rest or a tilt that no spring resists. */
typedef struct {
    bool stable;                       /* it has a rest, and small motions about it die out */
    double rest_height;                /* length: of the centre of mass */
    double rest_clearance;             /* length: of the lowest mount */
    double rest_tilt_deg;              /* from level */
    double frequency[GF_PD_MODES];     /* Hz, undamped */
    double damping_ratio[GF_PD_MODES]; /* without the engine's drag */
    gf_pd_hover_mode limiting_mode;    /* which is unstable, or would be first at a lower rate */
    double lowest_stable_rate;         /* Hz, at which the springs are computed */
    double least_clearance;            /* length: of any mount on the path, until one goes under */
    double settling_time;              /* s */
    double kp, kd, ride_height;        /* kg/s^2, kg/s and length: as given, or as solved */
} gf_pd_hover_result;

/* `observe` gets the path, and may be NULL. */
bool gf_pd_simulate_hover(const gf_pd_config *config, const gf_pd_hover_config *hover,
                          const gf_run *run, gf_pd_observer *observe, void *context,
                          gf_pd_hover_result *result, gf_error *error);

/* As gf_pd_config_read and gf_pd_preset, for a preset such as "hover-car". `strings` keeps the
 * mounts. */
bool gf_pd_hover_config_read(const gf_source *source, gf_pd_config *config,
                             gf_pd_hover_config *hover, gf_strings *strings, gf_findings *findings,
                             gf_error *error);
bool gf_pd_hover_preset(const char *name, gf_pd_config *config, gf_pd_hover_config *hover,
                        gf_strings *strings, gf_error *error);

GF_END_DECLS

#endif
