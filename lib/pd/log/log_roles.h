/* The columns of a body's log, and the forms that its positions and targets may take. */
#ifndef GF_PD_LOG_LOG_ROLES_H
#define GF_PD_LOG_LOG_ROLES_H

#include "input/columns/columns.h"

/* The roles of gf_pd_body_log. */
enum {
    GF_PD_ROLE_TIME,
    GF_PD_ROLE_POSITION,
    GF_PD_ROLE_TARGET,
    GF_PD_ROLE_VELOCITY,
    GF_PD_ROLE_FORCE,
    GF_PD_ROLE_OUTPUT
};

typedef enum {
    GF_PD_LENGTHS,
    GF_PD_ONE_ANGLE,
    GF_PD_QUATERNIONS,
    GF_PD_EULER_ANGLES, /* about x, y and z, in the engine's order */
    GF_PD_ROTATORS      /* Unreal's roll, pitch and yaw */
} gf_pd_log_form;

typedef struct {
    bool turning, target_given, path_only; /* what the user said */
    gf_pd_log_form form;
    int axes, named_axis; /* see gf_pd_log */
} gf_pd_log_shape;

/* The `bind` of a gf_log_request, whose context is a gf_pd_log_shape. */
bool gf_pd_bind_roles(void *context, gf_columns *columns, gf_error *error);

#endif
