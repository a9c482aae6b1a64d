/* The field tables of gf_pd_config. */
#ifndef GF_PD_MODEL_CONFIG_H
#define GF_PD_MODEL_CONFIG_H

#include <gamefeel/pd.h>

#include "core/field.h"
#include "core/math/units.h"

extern const gf_field gf_pd_body_fields[], gf_pd_position_fields[], gf_pd_rotation_fields[],
    gf_pd_timing_fields[], gf_pd_loop_fields[], gf_pd_step_fields[], gf_pd_duration_fields[],
    gf_pd_path_fields[];

#define GF_PD_CONFIG_TABLES                                                               \
    gf_pd_body_fields, gf_pd_position_fields, gf_pd_rotation_fields, gf_pd_timing_fields, \
        gf_pd_loop_fields, gf_pd_step_fields, gf_pd_duration_fields, gf_pd_path_fields

extern const char *const gf_pd_engine_names[];
extern const char *const gf_pd_controller_names[];
extern const char *const gf_pd_axis_names[];
extern const char *const gf_pd_up_names[];
extern const char *const gf_pd_verdict_names[];
extern const char *const gf_pd_feel_names[];

#define GF_PD_LONGEST 1e9     /* any length */
#define GF_PD_PATH_DURATION 3 /* s, unless one is given */

bool gf_pd_check_ranges(const gf_pd_config *config, gf_error *error);

#endif
