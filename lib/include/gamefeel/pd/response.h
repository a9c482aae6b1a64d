/* What given gains do: the step response, stability and steady-state error. */
#ifndef GAMEFEEL_PD_RESPONSE_H
#define GAMEFEEL_PD_RESPONSE_H

#include <gamefeel/pd/config.h>

GF_BEGIN_DECLS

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

GF_END_DECLS

#endif
