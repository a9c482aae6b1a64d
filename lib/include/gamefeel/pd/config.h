/* The engine, the body, its controller and the frames. Units are as in gamefeel/pd.h. */
#ifndef GAMEFEEL_PD_CONFIG_H
#define GAMEFEEL_PD_CONFIG_H

#include <gamefeel/gamefeel.h>

GF_BEGIN_DECLS

typedef enum {
    GF_PD_GENERIC,
    GF_PD_CONTINUOUS,
    GF_PD_PHYSX,
    GF_PD_JOLT,
    GF_PD_RAPIER,
    GF_PD_BULLET,
    GF_PD_BOX2D,
    GF_PD_GODOT,
    GF_PD_UNREAL,
    GF_PD_UNITY,
    GF_PD_UNITY2D,
    GF_PD_GODOT_JOLT,
    GF_PD_BOX2D3
} gf_pd_engine;

typedef enum { GF_PD_UNITS_AUTO = -1, GF_PD_METRES, GF_PD_CENTIMETRES } gf_pd_units;
typedef enum { GF_PD_UP_AUTO = -1, GF_PD_Y_UP, GF_PD_Z_UP } gf_pd_up;
typedef enum { GF_PD_AXIS_AUTO = -1, GF_PD_X, GF_PD_Y, GF_PD_Z } gf_pd_axis;
typedef enum { GF_PD_CONTROL_AUTO = -1, GF_PD_PER_FRAME, GF_PD_PER_STEP } gf_pd_control;
typedef enum { GF_PD_FORCE, GF_PD_ACCELERATION } gf_pd_mode;
typedef enum { GF_PD_ON_MEASUREMENT, GF_PD_ON_ERROR } gf_pd_derivative;
typedef enum { GF_PD_POSITION, GF_PD_ROTATION } gf_pd_loop_kind;

typedef enum {
    GF_PD_EXPLICIT, /* force = kp error - kd velocity */
    GF_PD_STABLE,   /* stable PD: that force at the end of the step, by backward Euler */
    GF_PD_DRIVE     /* the engine's implicit joint drive, limited on each axis */
} gf_pd_controller_kind;

typedef struct {
    double t;         /* s */
    gf_vec3 position; /* length */
} gf_pd_track_point;

/* Start from gf_pd_default_config(). Where there are two ways to say one thing, leave the other
 * GF_AUTO. If both are set there is no error: `kp` overrides `frequency`, `kd` overrides
 * `damping_ratio`, `half_life` overrides `kd`, and `dt` overrides `fps`. */
typedef struct {
    gf_pd_engine engine;
    gf_pd_units units; /* of every length */
    gf_pd_up up;
    double gravity;   /* length/s^2 */
    double mass;      /* kg */
    double damping;   /* 1/s: the engine's drag, which acts like more kd */
    double max_speed; /* length/s */

    /* As accelerations (see `mode`), the gains have no kg. */
    double kp;                /* kg/s^2: more is stiffer, and sags less */
    double kd;                /* kg/s: more overshoots less, but needs a higher frame rate */
    double ki;                /* kg/s^3: removes sag, and adds overshoot */
    double frequency;         /* Hz: instead of kp */
    double damping_ratio;     /* instead of kd; 1 is critical */
    double half_life;         /* s: instead of kd */
    double smooth_time;       /* s: instead of both, as in Unity's SmoothDamp */
    double force_limit;       /* kg length/s^2 */
    bool gravity_feedforward; /* the weight is added to the force */
    gf_pd_derivative derivative;
    gf_pd_mode mode;

    double rotation_kp;            /* torque per radian */
    double rotation_kd;            /* torque per rad/s */
    double rotation_ki;            /* torque per rad s */
    double rotation_frequency;     /* Hz: instead of rotation_kp */
    double rotation_damping_ratio; /* instead of rotation_kd */
    double torque_limit;           /* kg length^2/s^2 */
    gf_pd_mode rotation_mode;
    gf_list inertia;             /* kg length^2: one value, or three principal ones */
    double sphere_radius;        /* length: instead of inertia */
    gf_vec3 box_size;            /* length: likewise */
    double angular_damping;      /* 1/s */
    double max_angular_velocity; /* rad/s */
    gf_maybe gyroscopic;

    double fps;            /* Hz */
    double dt;             /* s: the step itself, instead of fps and the engine's own timing */
    double physics_rate;   /* Hz: of fixed steps; GF_NONE steps once a frame */
    double max_dt;         /* s: longer frames run in slow motion */
    int substeps;          /* in each step */
    gf_maybe substepping;  /* in Unreal's way, by the next two */
    double max_substep_dt; /* s */
    int max_substeps;
    gf_pd_control control;
    int delay_frames;         /* runs of the controller before its force acts */
    double jitter_percent;    /* each frame is up to this much longer or shorter */
    double hitch, hitch_time; /* s: the length of one long frame, and when it starts */

    gf_pd_loop_kind loop; /* for gf_pd_step and gf_pd_stability */
    gf_pd_axis axis;      /* of the body, for the rotation loop */
    double step;          /* length: how far the target moves up */
    double step_deg;      /* or turns */
    double duration;      /* s */

    gf_vec3 start;          /* length */
    gf_vec3 start_velocity; /* length/s */
    gf_vec3 target;         /* length */
    gf_quat start_rotation, target_rotation;
    gf_vec3 start_rotation_deg, target_rotation_deg; /* instead, in the engine's Euler order */
    gf_vec3 start_angular_velocity;                  /* rad/s, about the world's axes */

    gf_pd_controller_kind controller; /* of both loops */
    bool kd_per_step;                 /* each kd is the share of the velocity removed in one step */
    double force_min;                 /* kg length/s^2: the least force along `up`, or GF_NONE */
    double actuator_lag; /* s: the time constant with which force and torque follow the command */
    double integral_limit, rotation_integral_limit; /* on the integral term itself, or GF_NONE */

    /* Recordings, which must outlast the call. Frames, in seconds, take the place of `fps` and are
     * repeated when they end. A track is a moving target for the position loop, from t = 0. */
    const double *frame_lengths;
    size_t frame_count;
    const gf_pd_track_point *track;
    size_t track_count;
} gf_pd_config;

gf_pd_config gf_pd_default_config(void);

/* Of either loop, in the units that the config has for it. */
typedef struct {
    double kp, kd, ki;
} gf_pd_gains;

/* ---- Presets and config files */

/* Each lays its values over `config`, which stays as it was if the call fails. The source is a
 * config file, or a report that `pdtune --json` wrote. A key that is no member, such as `mounts` or
 * `track`, gives a finding. This config holds no text, so `strings` may be NULL. */
bool gf_pd_config_read(const gf_source *source, gf_pd_config *config, gf_strings *strings,
                       gf_findings *findings, gf_error *error);
bool gf_pd_preset(const char *name, gf_pd_config *config, gf_strings *strings, gf_error *error);

GF_END_DECLS

#endif
