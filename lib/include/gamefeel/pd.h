/* A PD-controlled rigid body, as a game engine would move it.
 *
 * Lengths are in the config's `units`, masses in kilograms and times in seconds, as the player's
 * clock counts them. Most members are a pdtune parameter or result of the same name. A `run` or
 * `options` may be NULL, for the default, and so may an observer or `findings`. */
#ifndef GAMEFEEL_PD_H
#define GAMEFEEL_PD_H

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

/* ---- The step response of the config's `loop`. For rotation, lengths are degrees. */

typedef enum {
    GF_PD_SETTLES,
    GF_PD_OSCILLATES,
    GF_PD_CHATTERS,
    GF_PD_DIVERGES,
    GF_PD_SHAKES,
    GF_PD_FALLS
} gf_pd_verdict;

typedef enum {
    GF_PD_NO_FEEL = -1,
    GF_PD_SNAPPY,
    GF_PD_SMOOTH,
    GF_PD_FLOATY,
    GF_PD_SPRINGY,
    GF_PD_BOUNCY
} gf_pd_feel;

/* Relative to where the body starts and where it comes to rest. Null where they do not exist. */
typedef struct {
    double rise_time;          /* s: from 10 % to 90 % of the move */
    double settling_time;      /* s: until it stays within 2 % of the move */
    double overshoot_percent;  /* of the move, past the rest position */
    double peak;               /* length: the furthest from the start, either way */
    double peak_time;          /* s */
    double steady_state_error; /* length: the target minus the rest position */
    double iae;                /* length s: the integral of the distance from rest */
    double ise;                /* length^2 s: of its square */
    double itae;               /* length s^2: of it times the time */
    double undershoot_percent; /* of the move, behind the start */
} gf_pd_metrics;

/* How the body follows the config's `track`; null without one. */
typedef struct {
    double rms_error, worst_error; /* length: of the distance to the target */
    double lag;                    /* s: the delay that best lines the body up with the target */
} gf_pd_track_result;

typedef struct {
    gf_pd_verdict verdict;
    gf_pd_feel feel;
    bool stable;
    gf_pd_metrics metrics;
    double saturated_percent; /* time at the limit, out of the duration or the settling time */
    double kp, kd;            /* as in the config, for the loop analysed */
    double frequency;         /* Hz */
    double natural_frequency; /* rad/s */
    double damping_ratio;     /* without the engine's drag */
    double fps, physics_rate; /* Hz */
    gf_pd_track_result tracking;
} gf_pd_step_result;

bool gf_pd_step(const gf_pd_config *config, const gf_run *run, gf_pd_step_result *result,
                gf_error *error);

/* ---- Stability of the loop, for moves too small to reach the limit */

enum { GF_PD_MAX_DELAY = 16, GF_PD_MAX_POLES = GF_PD_MAX_DELAY + 3 };

/* In the z plane, or in the s plane for the continuous engine. */
typedef struct {
    double real, imaginary, modulus;
    double frequency; /* Hz */
    double damping_ratio;
    double decay_rate; /* 1/s */
} gf_pd_pole;

/* Null for a drive. */
typedef struct {
    double gain_margin; /* the factor on the loop's gain that reaches the edge of stability */
    double phase_margin_deg;
    double crossover_frequency; /* Hz: where the open loop's gain is 1 */
    double delay_margin;        /* s */
} gf_pd_margins;

typedef struct {
    gf_pd_verdict verdict;
    bool stable;
    gf_pd_margins margins;
    double chatter_below_fps;                     /* Hz, or null for no such rate */
    double diverge_below_fps, diverge_above_fps;  /* likewise */
    double lowest_stable_fps;                     /* Hz: 0 if any rate is stable, null if none is */
    double longest_safe_frame, longest_safe_step; /* s */
    double least_mass;                            /* kg: at the edge of stability */
    double least_inertia;                         /* kg length^2: likewise */
    gf_maybe substepping_helps;
    double lowest_fps_one_step, lowest_fps_substepped; /* Hz */
    double kp, kd;                                     /* as in the config, for the loop analysed */
    double frequency;                                  /* Hz */
    double damping_ratio;
    double fps, physics_rate; /* Hz */
    int pole_count;
    gf_pd_pole poles[GF_PD_MAX_POLES]; /* slowest first */
    double lowest_physics_rate;        /* Hz: for an engine that steps at a fixed rate, else null */
} gf_pd_stability_result;

bool gf_pd_stability(const gf_pd_config *config, const gf_run *run, gf_pd_stability_result *result,
                     gf_error *error);

/* ---- Steady-state error. For rotation, lengths are degrees and forces are torques. */

typedef struct {
    double wind;         /* kg length/s^2: a constant force, counted in the direction of gravity */
    double target_speed; /* length/s, counted upwards */
    double tolerance;    /* length: the error allowed; GF_AUTO is a centimetre, or a degree */
} gf_pd_loads;

gf_pd_loads gf_pd_default_loads(void);

typedef enum { GF_PD_GRAVITY, GF_PD_WIND, GF_PD_RAMP, GF_PD_CAUSES } gf_pd_cause;
typedef enum {
    GF_PD_AS_IT_IS,
    GF_PD_RAISE_KP,
    GF_PD_FEED_FORWARD,
    GF_PD_INTEGRATE,
    GF_PD_ADD_DAMPING,
    GF_PD_REMEDIES
} gf_pd_remedy_kind;

/* A way to meet the tolerance, and what it does to the step response. */
typedef struct {
    gf_pd_remedy_kind remedy;
    gf_pd_gains gains;  /* all 0 if the remedy does not apply */
    double total_error; /* length */
    bool meets_tolerance;
    gf_pd_step_result step;
} gf_pd_remedy;

typedef struct {
    gf_pd_verdict verdict;
    bool stable, within_tolerance;
    double errors[GF_PD_CAUSES];    /* length: the target minus the position, in closed form */
    double simulated[GF_PD_CAUSES]; /* length: the same, simulated */
    double total_error, tolerance;  /* length: the errors' sizes added, and what was allowed */
    double error_floor; /* length: the part of the total that a higher kp does not lessen */
    double kp_required, ki_suggested; /* as in the config; null where none would do */
    gf_maybe kp_required_stable;
    gf_pd_remedy remedies[GF_PD_REMEDIES];
} gf_pd_steady_result;

bool gf_pd_steady_state(const gf_pd_config *config, const gf_pd_loads *loads, const gf_run *run,
                        gf_pd_steady_result *result, gf_error *error);

/* ---- The gains that meet a spec in its worst case */

typedef enum {
    GF_PD_ANY_FEEL = -1,
    GF_PD_WANT_SNAPPY,
    GF_PD_WANT_FLOATY,
    GF_PD_WANT_BOUNCY
} gf_pd_wanted_feel;

/* Start from gf_pd_default_spec(). A bound of GF_NONE asks nothing. */
typedef struct {
    double max_overshoot_percent;
    double max_settling_time; /* s */
    double max_error;         /* length */
    double min_phase_margin_deg;
    double min_gain_margin; /* a ratio; GF_AUTO keeps 2 as far as the rest allows */
    gf_pd_wanted_feel feel;
    bool allow_chatter;
    gf_list rates;        /* Hz: the frame rates to hold at; empty for the config's */
    gf_list masses;       /* kg: likewise */
    double integral_time; /* s: adds ki = kp / integral_time */
    double max_lag;       /* s, along the config's track */
    double max_rms_error; /* length, likewise */
} gf_pd_spec;

gf_pd_spec gf_pd_default_spec(void);

/* One rate, mass and direction. */
typedef struct {
    double fps;                      /* Hz */
    double mass;                     /* kg */
    double step;                     /* length */
    gf_pd_step_result before, after; /* `before` is all null if the config had no gains */
} gf_pd_tuned_case;

/* The worst of each over all cases; null if any case has none. */
typedef struct {
    double rise_time, settling_time; /* s */
    double overshoot_percent;
    double steady_state_error; /* length */
    double phase_margin_deg, gain_margin;
    double rms_error, worst_error; /* length */
    double lag;                    /* s */
} gf_pd_worst;

/* The least worst settling time (y, in s) that each bound on another metric (x) allows. */
enum { GF_PD_FRONT_POINTS = 120 };
typedef struct {
    size_t count;
    gf_vec2 points[GF_PD_FRONT_POINTS];
} gf_pd_pareto_front;

typedef struct {
    bool feasible;
    const char *conflicts; /* the names of demands that cannot all be met, or NULL */
    gf_pd_gains gains;     /* the nearest, if the spec cannot be met; null if none is even stable */
    double frequency;      /* Hz */
    double damping_ratio;
    gf_pd_worst before, after;
    gf_pd_tuned_case *cases;
    size_t case_count;
    gf_pd_pareto_front overshoot_front, error_front;
    void *memory; /* private */
} gf_pd_tuning;

/* Free the result even if this fails. */
bool gf_pd_tune(const gf_pd_config *config, const gf_pd_spec *spec, const gf_run *run,
                gf_pd_tuning *result, gf_error *error);
void gf_pd_tuning_free(gf_pd_tuning *result);

/* ---- The path in three dimensions */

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

/* ---- Gains in their other forms, at another rate, or for another controller */

typedef struct {
    double to_fps;                       /* Hz, or GF_NONE */
    gf_pd_controller_kind to_controller; /* by default, the config's own */
} gf_pd_convert_options;

gf_pd_convert_options gf_pd_default_convert_options(void);

typedef struct {
    gf_pd_gains gains;        /* of the config's `loop` */
    double frequency;         /* Hz */
    double natural_frequency; /* rad/s */
    double damping_ratio;
    double half_life, smooth_time; /* s */
    gf_pd_gains matched; /* with the same poles; null if none are asked for, or none exist */
    gf_pd_config config; /* with the matched gains and their setting if there are any, else these */
} gf_pd_conversion;

bool gf_pd_convert(const gf_pd_config *config, const gf_pd_convert_options *options,
                   const gf_run *run, gf_pd_conversion *result, gf_error *error);

/* ---- What a game's log shows. Lengths are in the log's own unit, and angles are degrees. */

typedef struct {
    double target_value; /* length: for a log that holds no target; else GF_AUTO */
    const char *format;  /* a word such as "csv", or NULL to detect it */
} gf_pd_log_options;

gf_pd_log_options gf_pd_default_log_options(void);

/* From best to worst. A log may end before a verdict can be reached. */
typedef enum {
    GF_PD_LOG_SETTLES,
    GF_PD_LOG_UNSETTLED,
    GF_PD_LOG_OSCILLATES,
    GF_PD_LOG_DIVERGES,
    GF_PD_LOG_FALLS
} gf_pd_log_verdict;

/* Figures that a step has even if it never comes to rest. */
typedef struct {
    double target_overshoot_percent; /* past the target, as a share of the way to it */
    double period;                   /* s: of its swings */
    double damping_ratio;            /* negative if they grow */
} gf_pd_ringing;

typedef struct {
    int64_t number;
    double t, end;             /* s: when the step began, and its last sample, on the log's clock */
    double from, rest, target; /* length */
    gf_pd_log_verdict verdict;
    gf_pd_feel feel;
    gf_pd_metrics metrics; /* its times are since `t` */
    gf_pd_ringing ringing;
} gf_pd_logged_step;

enum { GF_PD_RESPONSE_POINTS = 100 };

typedef struct {
    double t;                   /* s */
    double position, low, high; /* for a move of 1, with a 95 % band */
} gf_pd_response_point;

/* The step response that ordinary play implies, by deconvolution. */
typedef struct {
    bool found;
    gf_pd_metrics metrics;
    double spread_percent; /* the band at its furthest from the response, as a share of the move */
    gf_pd_response_point points[GF_PD_RESPONSE_POINTS];
} gf_pd_recovered_step;

typedef struct {
    gf_pd_logged_step *each_step;
    int64_t steps, samples;
    double sample_rate; /* Hz */
    gf_pd_axis axis;    /* which moves most; automatic if the column has no axis */
    gf_pd_log_verdict verdict;
    bool stable;
    gf_pd_feel feel;
    gf_pd_metrics metrics; /* the worst of each */
    gf_pd_ringing ringing;

    /* Null unless the target moves other than by steps. */
    double rms_error, worst_error; /* length: of the distance to the target */
    double lag;                    /* s: the delay that best lines the body up with the target */
    gf_pd_recovered_step recovered;
} gf_pd_analysis;

/* From `config` come the loop, a target that is given, and the frame rate for times in frames. Free
 * the analysis even if this fails. */
bool gf_pd_analyze(const gf_source *source, const gf_pd_config *config,
                   const gf_pd_log_options *options, const gf_run *run, gf_pd_analysis *analysis,
                   gf_error *error);
void gf_pd_analysis_free(gf_pd_analysis *analysis);

/* ---- The controller behind a log */

/* Whatever is automatic is found from the log. */
typedef struct {
    gf_pd_log_options log;
    int log_every; /* the steps from row to row, or GF_AUTO_INT */
    gf_maybe has_integral, has_limit, has_force_min, has_lag;
    bool trust_config; /* its gravity, feed-forward and derivative are not to be questioned */
} gf_pd_fit_options;

gf_pd_fit_options gf_pd_default_fit_options(void);

/* Along the axis that moves most, in the fit's `unit`. */
typedef struct {
    double t; /* s */
    double logged, target;
    double fitted; /* null where the body is at rest, or the row is left out */
    bool excluded; /* something other than the controller acted here */
} gf_pd_fitted_sample;

/* What the log does not determine is null. Read the run's findings too: a fit that is accepted
 * may still have a warning. */
typedef struct {
    bool accepted; /* the model explains the log, and the log determines both gains */
    gf_estimate kp, kd, ki, limit;                  /* as in the config, for the loop logged */
    double force_min, actuator_lag, integral_limit; /* likewise; null if the log shows none */
    int delay_frames;
    double frequency; /* Hz */
    double damping_ratio;
    double log_rate; /* Hz */

    /* The gains in the unit of a logged output, and the force that one such unit gives. */
    double output_kp, output_kd, output_ki, output_scale;
    bool from_output; /* kp, kd and ki come from those, and not from the motion */

    const char *unit;           /* of the samples and of rms_error: "m", "cm", "deg"... */
    double rms_error;           /* of the fit against the log */
    double unexplained_percent; /* the part of that with a pattern, against the motion */
    double excluded_percent;    /* of the rows */
    gf_pd_config config;        /* the one given, with all that was found */
    gf_pd_fitted_sample *samples;
    size_t sample_count;
} gf_pd_fitting;

/* The config's own gains and limit play no part. Its delay_frames, force_min, actuator_lag and
 * integral_limit are held where it gives them. Free the result even if this fails. */
bool gf_pd_fit(const gf_source *source, const gf_pd_config *config,
               const gf_pd_fit_options *options, const gf_run *run, gf_pd_fitting *result,
               gf_error *error);
void gf_pd_fitting_free(gf_pd_fitting *result);

/* ---- A body on ray springs: a hover car, a floating capsule, an arcade suspension
 *
 * In every physics step each mount casts a ray down. If it meets the ground at a distance d, the
 * mount is pushed back along the ray by kp (ride_height - d) - kd (its speed along the ray). The
 * body itself touches nothing. Its x axis points forward. */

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

/* ---- Presets and config files */

/* Each lays its values over `config`, which stays as it was if the call fails. The source is a
 * config file, or a report that `pdtune --json` wrote. A key that is no member, such as `mounts` or
 * `track`, gives a finding. This config holds no text, so `strings` may be NULL. */
bool gf_pd_config_read(const gf_source *source, gf_pd_config *config, gf_strings *strings,
                       gf_findings *findings, gf_error *error);
bool gf_pd_preset(const char *name, gf_pd_config *config, gf_strings *strings, gf_error *error);

/* The same for a body on ray springs, such as the preset "hover-car". `strings` keeps its mounts.
 */
bool gf_pd_hover_config_read(const gf_source *source, gf_pd_config *config,
                             gf_pd_hover_config *hover, gf_strings *strings, gf_findings *findings,
                             gf_error *error);
bool gf_pd_hover_preset(const char *name, gf_pd_config *config, gf_pd_hover_config *hover,
                        gf_strings *strings, gf_error *error);

GF_END_DECLS

#endif
