#include "pd/model/engine.h"

#define BOX2D_ROTATION "Box2D's source; it turns only in its plane"

static const gf_pd_engine_row engines[] = {
    [GF_PD_GENERIC] = {GF_PD_DAMP_BEFORE, .up = GF_PD_Z_UP, .gravity = 9.8},
    [GF_PD_CONTINUOUS] = {GF_PD_DAMP_BEFORE, .up = GF_PD_Z_UP, .gravity = 9.8, .gyroscopic = true},
    [GF_PD_PHYSX] = {GF_PD_DAMP_AFTER, .gravity = 9.8, .angular_damping = 0.05, .max_spin = 100,
                     .drive_error = GF_PD_DRIVE_SLERP, .drive_measured = true},
    [GF_PD_JOLT] = {GF_PD_DAMP_AFTER, .gravity = 9.8, .damping = 0.05, .angular_damping = 0.05,
                    .max_speed = 500, .max_spin = 15 * M_PI, .least_turn = 1e-6,
                    .drive_error = GF_PD_DRIVE_CHORD, .drive_measured = true},
    [GF_PD_RAPIER] = {GF_PD_DAMP_QUARTERED, GF_PD_TURN_FIRST_ORDER, .gyroscopic = true,
                      .gravity = 9.8, .max_speed = 400, .max_turn_per_step = M_PI_4,
                      .drive_measured = true},
    [GF_PD_BULLET] = {GF_PD_DAMP_FRACTION, GF_PD_TURN_BULLET, .gyroscopic = true,
                      .implicit_gyroscopic = true, .gravity = 9.8},
    [GF_PD_BOX2D] = {GF_PD_DAMP_IMPLICIT, .gravity = 9.8, .max_move_per_step = 2,
                     .max_turn_per_step = M_PI_2, .rotation_unmeasured = BOX2D_ROTATION},
    [GF_PD_GODOT] = {GF_PD_DAMP_BEFORE, .euler = GF_PD_EULER_ZXY, .gravity = 9.8, .damping = 0.1,
                     .angular_damping = 0.1, .physics_rate = 60, .max_steps_per_frame = 8},
    [GF_PD_UNREAL] = {GF_PD_DAMP_AFTER, GF_PD_TURN_FIRST_ORDER, GF_PD_EULER_UNREAL, GF_CENTIMETRES,
                      GF_PD_Z_UP, .gravity = 9.8, .damping = 0.01, .max_spin = 20 * M_PI,
                      .max_dt = 1.0 / 30, .averages_forces = true,
                      .unmeasured = "Chaos's documented behaviour"},
    [GF_PD_UNITY] = {GF_PD_DAMP_AFTER, .euler = GF_PD_EULER_ZXY, .gravity = 9.81,
                     .angular_damping = 0.05, .max_spin = 7, .drive_error = GF_PD_DRIVE_SLERP,
                     .physics_rate = 50, .max_dt = 1.0 / 3,
                     .unmeasured = "the measured PhysX, with Unity's documented defaults"},
    [GF_PD_UNITY2D] = {GF_PD_DAMP_IMPLICIT, .euler = GF_PD_EULER_ZXY, .gravity = 9.81,
                       .angular_damping = 0.05, .max_move_per_step = 2, .max_turn_per_step = M_PI_2,
                       .physics_rate = 50, .max_dt = 1.0 / 3,
                       .unmeasured = "the measured Box2D, with Unity's documented defaults"},
    [GF_PD_GODOT_JOLT] = {GF_PD_DAMP_BEFORE, .euler = GF_PD_EULER_ZXY, .gravity = 9.8,
                          .damping = 0.1, .angular_damping = 0.1, .max_speed = 500,
                          .max_spin = 15 * M_PI, .least_turn = 1e-6, .physics_rate = 60,
                          .max_steps_per_frame = 8, .drive_error = GF_PD_DRIVE_CHORD,
                          .drive_measured = true, .drive_unlimited = true},
    [GF_PD_BOX2D3] = {GF_PD_DAMP_SUBSTEPPED, .gravity = 9.8, .max_speed = 400,
                      .max_turn_per_step = M_PI_4, .solver_substeps = 4,
                      .rotation_unmeasured = BOX2D_ROTATION},
};

const gf_pd_engine_row *gf_pd_engine_row_of(gf_pd_engine engine)
{
    return &engines[engine];
}

_Static_assert((int)GF_PD_METRES == GF_METRES && (int)GF_PD_CENTIMETRES == GF_CENTIMETRES,
               "gf_pd_units is the installed name of gf_length_unit");

gf_length_unit gf_pd_length_unit(const gf_pd_config *config)
{
    return config->units == GF_PD_UNITS_AUTO ? engines[config->engine].units
                                             : (gf_length_unit)config->units;
}

gf_pd_step_rule gf_pd_step_rule_of(const gf_pd_config *config, double damping, double h)
{
    switch (engines[config->engine].rule) {
    case GF_PD_DAMP_BEFORE:
        return (gf_pd_step_rule){fmax(0, 1 - damping * h), 1, 1, 1};
    case GF_PD_DAMP_AFTER:
        return (gf_pd_step_rule){1, fmax(0, 1 - damping * h), 1, 1};
    case GF_PD_DAMP_FRACTION:
        return (gf_pd_step_rule){pow(1 - fmin(damping, 1), h), 1, 1, 1};
    case GF_PD_DAMP_IMPLICIT:
        return (gf_pd_step_rule){1, 1 / (1 + damping * h), 1, 1};
    case GF_PD_DAMP_SUBSTEPPED:
        return (gf_pd_step_rule){1 / (1 + damping * h / config->substeps), 1, 1, config->substeps};
    default:
        return (gf_pd_step_rule){1, 1, 1 / (1 + damping * h), 4};
    }
}
