/* An engine is a row of data: its update rule and its defaults, in SI units. */
#ifndef GF_PD_MODEL_ENGINE_H
#define GF_PD_MODEL_ENGINE_H

#include <gamefeel/pd.h>

#include "core/math/units.h"

/* How damping c enters a step h, for linear and angular velocity alike. */
typedef enum {
    GF_PD_DAMP_BEFORE,    /* v = v max(0, 1 - c h) + a h */
    GF_PD_DAMP_AFTER,     /* v = (v + a h) max(0, 1 - c h) */
    GF_PD_DAMP_FRACTION,  /* v = v (1 - min(c, 1))^h + a h */
    GF_PD_DAMP_IMPLICIT,  /* v = (v + a h) / (1 + c h) */
    GF_PD_DAMP_QUARTERED, /* four undamped quarter steps, then v /= 1 + c h */
    GF_PD_DAMP_SUBSTEPPED /* in each of the solver's own substeps, v = v / (1 + c h) + a h */
} gf_pd_damping_rule;

typedef enum {
    GF_PD_TURN_EXACT,
    GF_PD_TURN_FIRST_ORDER, /* q += w q h / 2, renormalised */
    GF_PD_TURN_BULLET       /* exact up to an eighth of a turn per step */
} gf_pd_turn_rule;

/* What a joint drive takes for the error, at an angle t from its target. */
typedef enum {
    GF_PD_DRIVE_ANGLE, /* t */
    GF_PD_DRIVE_CHORD, /* 2 sin(t / 2) */
    GF_PD_DRIVE_SLERP  /* 2 tan(t / 2), acting through the Jacobian cos(t / 2) / 2 */
} gf_pd_drive_error;

/* The order in which Euler angles about x, y and z are applied, about fixed axes. */
typedef enum {
    GF_PD_EULER_XYZ,
    GF_PD_EULER_ZXY,
    GF_PD_EULER_UNREAL /* roll, pitch, yaw; the first two turn the other way */
} gf_pd_euler_order;

typedef struct {
    gf_pd_damping_rule rule;
    gf_pd_turn_rule turn;
    gf_pd_euler_order euler;
    gf_length_unit units;
    gf_pd_up up;
    bool gyroscopic, implicit_gyroscopic;
    double gravity, damping, angular_damping;

    /* 0 where the engine has none. */
    double max_speed, max_move_per_step, max_spin, max_turn_per_step, least_turn;
    double physics_rate, max_dt, max_steps_per_frame;
    int solver_substeps;  /* which `substeps` then sets; no script can run between them */
    bool averages_forces; /* of the frames since the last fixed step; others add them up */

    gf_pd_drive_error drive_error;
    bool drive_measured, drive_unlimited;

    /* What the model rests on, if the engine itself was not run. */
    const char *unmeasured, *rotation_unmeasured;
} gf_pd_engine_row;

const gf_pd_engine_row *gf_pd_engine_row_of(gf_pd_engine engine);

/* The config's unit, or else its engine's. */
gf_length_unit gf_pd_length_unit(const gf_pd_config *config);

/* Every rule in one form: `parts` times v = (v before + a h / parts) after, x += v h / parts; and
 * then v *= last. */
typedef struct {
    double before, after, last;
    int parts;
} gf_pd_step_rule;

/* For a resolved config. */
gf_pd_step_rule gf_pd_step_rule_of(const gf_pd_config *config, double damping, double h);

#endif
